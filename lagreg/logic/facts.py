"""Formulas with a way to prove them. A search offers many, and only those that it uses become theorems."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from inspect import signature
from typing import Any

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import FALSE, TRUE, Eq, Implies, Not
from lagreg.kernel.sameness import code
from lagreg.kernel.terms import REAL, Rejected, Term, inside, node, substitute, variable
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation import settled


class Fact:
    __slots__ = ("_prove", "_theorem", "formula")

    def __init__(self, formula: Term, prove: Callable[[], Theorem | Fact]) -> None:
        self.formula = formula
        self._prove: Any = prove
        self._theorem: Theorem | None = None

    @property
    def theorem(self) -> Theorem:
        """Its conclusion is the formula, as the kernel has checked."""
        if self._theorem is None:
            found = self._prove()
            found = found.theorem if isinstance(found, Fact) else found
            self._theorem = found if found.conclusion is self.formula else kernel.deduce(self.formula, found)
            self._prove = None
        return self._theorem

    @property
    def right(self) -> Term:
        """The right side of an equation."""
        return self.formula.args[1]


def proved(theorem: Theorem) -> Fact:
    return Fact(theorem.conclusion, lambda: theorem)


def assumed(formula: Term) -> Fact:
    return Fact(formula, lambda: kernel.assume(formula))


def axiom(schema: Callable[..., Term], *values: Any) -> Fact:
    return proved(kernel.axiom(schema.__name__, *values))


def deduced(goal: Term, premises: Sequence[Theorem]) -> Theorem | None:
    if kernel.is_absurd([-code(goal), *(code(premise.conclusion) for premise in premises)]):
        return kernel.deduce(goal, *premises)
    return None


def follows(goal: Term, *facts: Fact) -> Fact:
    """The goal, by the connectives and polynomial arithmetic."""

    def prove() -> Theorem:
        premises = [fact.theorem for fact in facts]
        if theorem := deduced(goal, premises) or settled(goal, premises):
            return theorem
        raise Rejected("no certificate was found for a step")

    return Fact(goal, prove)


TRUTH = follows(TRUE)


def conclusion_of(rule: Fact, *premises: Fact) -> Fact:
    """What an implication concludes. One whose premise is TRUE is no exception."""
    return follows(rule.formula.args[-1], rule, *premises)


def conjuncts(*facts: Fact) -> list[Fact]:
    return [
        part
        for fact in facts
        for part in (
            [follows(arg, fact) for arg in fact.formula.args] if fact.formula.op == "and" else [fact]
        )
    ]


def supposing(case: Term, fact: Fact) -> Fact:
    """That the case implies a fact which was shown from `assumed(case)`."""
    return Fact(Implies(case, fact.formula), lambda: kernel.discharge(fact.theorem, case))


_WITNESSES: dict[Term, Term] = {}  # each supposition that `witness` made, and its variable


def witness(universal: Term, x: Term) -> Fact:
    """If the universal formula fails, it fails at x. This is only supposed, until it is `released`."""
    supposition = node("or", universal, Not(inside(universal, x)[0]))
    _WITNESSES[supposition] = x
    return assumed(supposition)


def witness_in(supposition: Term) -> Term | None:
    return _WITNESSES.get(supposition)


def released(theorem: Theorem) -> Theorem:
    """The theorem without what was supposed of each witness that it no longer speaks of."""
    for supposition in sorted(filter(_WITNESSES.get, theorem.hypotheses), key=lambda term: term.key):
        x, goal = _WITNESSES[supposition], theorem.conclusion
        if not any(x in other.free for other in (goal, *theorem.hypotheses - {supposition})):
            reasons = kernel.discharge(theorem, supposition), kernel.assume(Not(goal))
            always = kernel.generalise(kernel.deduce(supposition.args[1].args[0], *reasons), x)
            absurd = kernel.deduce(FALSE, always, *reasons)
            return released(kernel.deduce(goal, kernel.discharge(absurd, Not(goal))))
    return theorem


def for_each(variables: Sequence[Term], fact: Fact) -> Fact:
    def closed(x: Term, inner: Fact) -> Fact:
        return Fact(
            node("forall", inner.formula, data=(x,)), lambda: kernel.generalise(released(inner.theorem), x)
        )

    for x in reversed(variables):
        fact = closed(x, fact)
    return fact


def instance(universal: Fact, *values: Term) -> Fact:
    return proved(kernel.instantiate(universal.theorem, *values)) if values else universal


def cut(theorem: Theorem, facts: Iterable[Fact]) -> Theorem:
    """The theorem, with those of its hypotheses removed that are among the facts."""
    used = {fact.formula: fact for fact in facts if fact.formula in theorem.hypotheses}
    if not used:
        return theorem
    premises = [fact.theorem for fact in used.values()]
    return kernel.deduce(theorem.conclusion, kernel.discharge(theorem, *used), *premises)


def rewritten(fact: Fact, goal: Term, *equations: Fact) -> Fact:
    return Fact(goal, lambda: kernel.rewrite(fact.theorem, goal, *(each.theorem for each in equations)))


def reflexive(term: Term) -> Fact:
    return follows(Eq(term, term))


def congruent(left: Term, right: Term, *equations: Fact) -> Fact:
    """Two terms are equal that differ, part for part, only by the equations."""
    return rewritten(reflexive(left), Eq(left, right), *equations)


def chain(first: Fact, second: Fact) -> Fact:
    """From a = b and b = c."""
    return rewritten(first, Eq(first.formula.args[0], second.right), second)


def labelled(fact: Fact, kind: str, text: str = "", *notes: tuple[Term, ...]) -> Fact:
    return Fact(fact.formula, lambda: kernel.label(fact.theorem, kind, text, *notes))


def lemma(statement: Callable[..., Fact]) -> Callable[..., Fact]:
    """A fact about real numbers, which is proved once for variables and then used at any terms."""
    variables = [variable(f"?{name}", REAL) for name in signature(statement).parameters]

    @cache
    def general() -> tuple[Term, Fact]:
        fact = statement(*variables)
        return fact.formula, for_each(variables, fact)

    @wraps(statement)
    @cache
    def at(*values: Term) -> Fact:
        formula, universal = general()
        here = substitute(formula, dict(zip(variables, values, strict=True)))
        return Fact(here, lambda: instance(universal, *values))

    return at
