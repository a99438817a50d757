"""Which of some formulas contradict each other, by the connectives and polynomial arithmetic."""

from collections.abc import Sequence
from functools import partial

from lagreg.kernel.notation import FALSE
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import assume
from lagreg.logic.refutation import STEPS
from lagreg.logic.refutation.budget import Budget, Undecided
from lagreg.logic.refutation.cases import Derivation
from lagreg.logic.refutation.outside import INTERPRETED, z3_core

__all__ = ["INTERPRETED", "core"]

QUICK_STEPS = 40_000


def core(formulas: Sequence[Term], quickly: bool = False) -> list[Term] | None:
    """Some of the formulas that cannot all hold. No theorem is made, so this is only a proposal."""
    premises = [(formula, partial(assume, formula)) for formula in formulas]
    try:
        return Derivation(FALSE, premises, Budget(QUICK_STEPS if quickly else STEPS)).needed
    except Undecided as outcome:
        return None if quickly or outcome.is_final else z3_core(formulas)
