"""A mean exists if it is dominated by one that does."""

from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Abs
from lagreg.kernel.notation import Eq, Fn, Need, Over, law_of, range_of
from lagreg.kernel.terms import REAL, inside, node
from lagreg.logic.facts import Fact, axiom, conclusion_of, follows
from lagreg.logic.totals import equal_inside, throughout
from lagreg.statements.reading import sort_text
from lagreg.tactics.conditions.ways import Way
from lagreg.tactics.context import Context, ProofError, Rule


def dominate(term: Any, symbol: Any, other: Any, *rules: Rule) -> Rule:
    """A Mean or an Integral exists, if that of `other`, an expression in `symbol`, does.

    `rules` show that the body is at most `other` in modulus. If it is not evidently measurable, they must
    show that the two are equal.
    """

    def run(context: Context) -> None:
        total = context.read_binder(term, "mean", "integral")
        x = context.child(context.goal).fresh(symbol, total)
        if x.sort != total.data[0].sort:
            raise ProofError(f"{symbol} must be of sort {sort_text(total.data[0].sort)}")
        (body,), bound, law = inside(total, x), context.read(other, REAL), law_of(range_of(total))
        over, drawn = ("integrable", law), node("support", law, x)
        exists = context.require_routine(Need(Over(over, x, bound)), "integrability of the bound")
        is_measurable = Need(Over(("measurable", law), x, body))
        if isinstance(found := context.by_routine(is_measurable, [Way(is_measurable)]), Fact):
            is_below = throughout(x, drawn, context.prove(Abs(body) <= Abs(bound), rules, [drawn], [x]))
            rule = axiom(axioms.domination, law, Fn([x], body), Fn([x], bound))
            context.note(context.marked(conclusion_of(rule, found, exists, is_below)))
        else:
            alike = equal_inside(over, x, context.prove(Eq(body, bound), rules, [drawn], [x]))
            context.note(follows(Over(over, x, body), alike, exists))

    return Rule(run, rules)
