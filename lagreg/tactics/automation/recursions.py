"""One plain induction, on a whole number with a known start, where a fact may be a recursion."""

from collections.abc import Iterator
from functools import partial

from lagreg.kernel import axioms
from lagreg.kernel.notation import ONE, ZERO, Eq
from lagreg.kernel.terms import INTEGER, Term, substitute, subterms
from lagreg.logic.facts import Fact, assumed, axiom, congruent, follows, supposing
from lagreg.logic.normal import joined, normal, substituted, with_normal_right
from lagreg.logic.totals import function_of
from lagreg.tactics.automation.totals import Plan, everywhere
from lagreg.tactics.context import Context, Rule
from lagreg.tactics.induction import induction
from lagreg.tactics.relations import relation_in
from lagreg.tactics.rewriting import decided


def by_induction(context: Context, goal: Term) -> Iterator[Plan]:
    is_repeated = any(part.op in ("sum", "power", "call") for part in subterms(goal))
    if not is_repeated and not any(formula.op == "forall" for formula in context.facts):
        return
    for bound in filter(None, map(relation_in, context.facts)):
        start, n = normal(bound.left + (ONE if bound.kind == "lt" else ZERO)), bound.right
        is_whole = n.sort == start.sort == INTEGER and n in goal.free - start.free
        if bound.kind != "eq" and is_whole:
            yield [induction(n, start, Rule(partial(_two_cases, n, start)))]


def _one_back(n: Term, term: Term, context: Context) -> Fact | None:
    """A sum up to n without its last term."""
    if term.op != "sum" or n not in term.args[2].free:
        return None
    equation = with_normal_right(axiom(axioms.last_term, function_of(term), *term.unscoped))
    return joined(equation, decided(equation.right, context))


def _two_cases(n: Term, start: Term, context: Context) -> None:
    goal, before = context.goal, normal(n - ONE)

    def at_start(inner: Context) -> None:
        inner.restate_goal(
            with_normal_right(congruent(goal, substitute(goal, {n: start}), assumed(Eq(n, start))))
        )

    def from_before(inner: Context) -> None:
        inner.add(inner.require(substituted(goal, {n: before}), "the case before"))
        inner.restate_goal(everywhere(partial(_one_back, n), goal, inner))

    cases = {Eq(n, start): at_start, start < n: from_before}
    shown = [supposing(case, context.prove(goal, [Rule(run)], [case])) for case, run in cases.items()]
    context.add(follows(goal, *shown, context.require(start <= n, "the start")))
