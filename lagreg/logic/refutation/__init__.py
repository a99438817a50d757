"""Certificates for what follows by the connectives and polynomial arithmetic."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import And, Implies, Not
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation.budget import Budget, Undecided
from lagreg.logic.refutation.cases import Derivation
from lagreg.logic.refutation.outside import z3_core

STEPS, LAST_STEPS = 100_000, 300_000


def _derivation(goal: Term, premises: Sequence[Theorem], steps: int) -> Derivation:
    return Derivation(
        goal, [(p.conclusion, partial(lambda theorem: theorem, p)) for p in premises], Budget(steps)
    )


def settled(goal: Term, premises: Sequence[Theorem]) -> Theorem | None:
    """The goal from a few premises. It rests on the oracle `z3` if no certificate is found."""
    try:
        return _derivation(goal, premises, STEPS).theorem()
    except Undecided as outcome:
        if outcome.is_final:
            return None
    if (found := z3_core([*(premise.conclusion for premise in premises), Not(goal)])) is None:
        return None
    needed = [premise for premise in premises if premise.conclusion in found]
    with suppress(Undecided):
        return _derivation(goal, needed, LAST_STEPS).theorem()
    implication = Implies(And(*(premise.conclusion for premise in needed)), goal)
    return kernel.deduce(goal, kernel.oracle("z3", implication), *needed)
