"""Certificates for what follows by the connectives and polynomial arithmetic."""

from collections.abc import Sequence

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import And, Implies, Not
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation.cases import Search
from lagreg.logic.refutation.nonlinear import Undecided
from lagreg.logic.smt import core


def settled(goal: Term, premises: Sequence[Theorem]) -> Theorem | None:
    """The goal from a few premises. It rests on the oracle `z3` if no certificate is found."""
    for style in range(4):
        try:
            return Search(premises, 50_000, style).prove(goal)
        except Undecided:
            continue
    formulas = [premise.conclusion for premise in premises]
    if core([*formulas, Not(goal)]) is None:
        return None
    return kernel.deduce(goal, kernel.oracle("z3", Implies(And(*formulas), goal)), *premises)
