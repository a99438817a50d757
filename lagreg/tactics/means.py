"""A mean exists if it is dominated by one that does."""

from typing import Any

from lagreg.logic.algebra import absolute, at_most, equal, need
from lagreg.logic.binders import at, bind, domain
from lagreg.logic.integrability import integrable, law_of, measurable
from lagreg.logic.terms import REAL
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
            raise ProofError(f"{symbol} must be of sort {total.data[0].sort}")
        (body,), bound, law = at(total, x), context.read(other, REAL), law_of(total)
        context.require_routine(need(bind("integrable", [x], bound, law)), "integrability of the bound")
        inside = [domain(total, x)]
        if context.child(context.goal, inside, [x]).unmet(measurable(body, x, law)):
            context.prove(equal(body, bound), rules, inside, [x])
        else:
            context.prove(at_most(absolute(body), absolute(bound)), rules, inside, [x])
        context.note(integrable(total))

    return Rule(run, rules)
