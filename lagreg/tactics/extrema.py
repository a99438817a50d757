"""Rules for suprema, infima and largest indices."""

from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.terms import REAL, inside, number
from lagreg.logic.facts import axiom, conclusion_of, conjuncts
from lagreg.logic.tidy import coefficient
from lagreg.logic.totals import function_of, throughout
from lagreg.statements.reading import sort_text
from lagreg.tactics.context import Context, ProofError, Rule


def bounded(term: Any, by: Any, member: Any, symbol: Any, *rules: Rule) -> Rule:
    """A Sup is at most `by` and at least each of its values; for an Inf, the other way round.

    `member` shows that the range is not empty, and `rules` that the value at an arbitrary `symbol` in
    the range is bounded by `by`. Without both, nothing is known of a Sup or an Inf.
    """

    def run(context: Context) -> None:
        direction, supremum = coefficient(context.read(term))
        if supremum.op != "sup" or abs(direction) != 1:
            raise ProofError("expected Sup or Inf, found ", supremum, "; is an unfold missing?")
        sort, limit = supremum.data[0].sort, number(direction) * context.read(by, REAL)
        belongs = context.require(
            inside(supremum, point := context.read(member, sort))[1], "membership of the range"
        )
        x = context.child().fresh(symbol, supremum, limit)
        if x.sort != sort:
            raise ProofError(f"{symbol} must be of sort {sort_text(sort)}")
        value, condition = inside(supremum, x)
        is_bound = throughout(x, condition, context.prove(value <= limit, rules, [condition], [x]))
        rule = axiom(axioms.supremum, function_of(supremum), function_of(supremum, 1), point, limit)
        exists, *sizes = conjuncts(conclusion_of(rule, belongs, is_bound))
        context.note(exists)
        context.add(*sizes)
        context.points = [*context.points, point]

    return Rule(run, rules)


def largest(term: Any) -> Rule:
    """A Largest index is 0 or meets its condition, and no later index in range does."""

    def run(context: Context) -> None:
        index = context.read_binder(term, "largest")
        context.add(axiom(axioms.largest, function_of(index), index.args[1]))

    return Rule(run)
