"""A sum is compared with the differences of a potential, which add up to its increase."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from lagreg.kernel.notation import ONE, ZERO, Eq, Fn, Over
from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE, Term, substitute, variable
from lagreg.logic.facts import Fact, for_each, instance, supposing
from lagreg.logic.normal import normal
from lagreg.logic.tidy import operands
from lagreg.tactics.context import Context, ProofError, Rule
from lagreg.tactics.induction import induction
from lagreg.tactics.ranges import peel
from lagreg.tactics.relations import Relation, relation_in
from lagreg.tactics.termwise import compare, opens


@cache
def _differences_add_up() -> Fact:
    f, (j, m, n) = variable("?f", SEQUENCE), (variable(f"?{name}", INTEGER) for name in "jmn")
    total, ordered = Over(("sum", m, n), j, f(j) - f(j - ONE)), m - ONE <= n
    found = Context().prove(Eq(total, f(n) - f(m - ONE)), [induction(n, m - ONE, peel(total))], [ordered])
    return for_each([f, m, n], supposing(ordered, found))


def by_potential(
    context: Context,
    x: Term,
    relation: Relation,
    potential: Term,
    ends: tuple[Term, Term],
    rules: Iterable[Rule],
) -> None:
    """Adds the relation, with the potential's increase between the ends for its terms outside the sums."""
    steps = Over(("sum", *ends), x, potential - substitute(potential, {x: x - ONE}))
    compare(context, x, [relation._replace(right=relation.right + context.read(steps))], opens(x), rules)
    context.add(instance(_differences_add_up(), Fn([x], potential), *ends), kind="telescope")


def telescope(symbol: Any, closed_form: Any, *rules: Rule) -> Rule:
    """Compares the goal's first sum with the increase of `closed_form`, an expression F in `symbol` j.

    `rules` show the goal's relation between the terms at j, with F(j) − F(j − 1) on the other side.
    """

    def run(context: Context) -> None:
        x, form = context.fresh(symbol), context.read(closed_form, REAL)
        relations = [r for r in map(relation_in, operands("and", context.goal)) if r and r.totals(opens(x))]
        if x.sort != INTEGER or not relations:
            raise ProofError(f"the goal must be linear in sums for {symbol}: ", context.goal)
        for relation in relations:
            low, high = relation.totals(opens(x))[0].unscoped
            is_left = Relation("eq", relation.left, ZERO).totals(opens(x))
            by_potential(context, x, relation, form if is_left else normal(-form), (low, high), rules)

    return Rule(run, rules)
