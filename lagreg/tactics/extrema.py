"""Rules for suprema, infima and largest indices."""

from typing import Any

from lagreg.logic.algebra import (
    at_most,
    below,
    between,
    both,
    coefficient,
    implies,
    maximum,
    mul,
    negation,
)
from lagreg.logic.binders import at, bind, for_all, opened
from lagreg.logic.terms import ONE, REAL, TRUE, ZERO, number
from lagreg.tactics.context import Context, ProofError, Rule, brief


def bounded(term: Any, by: Any, member: Any, symbol: Any, *rules: Rule) -> Rule:
    """A Sup is at most `by` and at least each of its values; for an Inf, the other way round.

    `member` shows that the range is not empty, and `rules` that the value at an arbitrary `symbol` in
    the range is bounded by `by`. Without both, nothing is known of a Sup or an Inf.
    """

    def run(context: Context) -> None:
        direction, supremum = coefficient(context.read(term))
        if supremum.op != "sup" or abs(direction) != 1:
            raise ProofError(f"expected Sup or Inf, found {brief(supremum)}; is an unfold missing?")
        sort, limit = supremum.data[0].sort, mul(number(direction), context.read(by, REAL))
        context.require(at(supremum, context.read(member, sort))[1], "membership of the range")
        x = context.child(TRUE).fresh(symbol, supremum, limit)
        if x.sort != sort:
            raise ProofError(f"{symbol} must be of sort {sort}")
        value, condition = at(supremum, x)
        context.prove(at_most(value, limit), rules, [condition], [x])
        context.note(bind("has_sup", [x], value, condition))
        context.add(at_most(supremum, limit), for_all([x], implies(condition, at_most(value, supremum))))
        context.points = [*context.points, context.read(member)]

    return Rule(run, rules)


def largest(term: Any) -> Rule:
    """A Largest index is 0 or meets its condition, and no later index in range does."""

    def run(context: Context) -> None:
        index = context.read_binder(term, "largest")
        (j,), (condition,) = opened(index)
        high = index.args[1]
        context.add(
            between(ZERO, index, maximum(high, ZERO)),
            implies(at_most(ONE, index), at(index, index)[0]),
            for_all([j], implies(both(below(index, j), at_most(j, high)), negation(condition))),
        )

    return Rule(run)
