"""Certificates for what follows by the connectives and polynomial arithmetic."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import And, Implies, Not
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation.budget import Budget, Undecided
from lagreg.logic.refutation.cases import Derivation, Proof
from lagreg.logic.refutation.z3_encoding import z3_core

QUICK_STEPS, STEPS, LAST_STEPS = 40_000, 100_000, 300_000


class Plan(NamedTuple):
    """The premises that a goal needs, and the way to its theorem from theirs."""

    needed: list[Term]
    theorem: Callable[[], Theorem]


def planned(goal: Term, premises: dict[Term, Proof], steps: int | None = None) -> Plan | None:
    """Where the search gives up, Z3 is asked which premises matter, unless `steps` is a limit."""
    try:
        found = Derivation(goal, list(premises.items()), Budget(steps or STEPS))
        return Plan(found.needed, found.theorem)
    except Undecided as outcome:
        if steps or outcome.is_final:
            return None
    except OverflowError:
        pass
    if (core := z3_core([*premises, Not(goal)])) is None:
        return None
    needed = {formula: prove for formula, prove in premises.items() if formula in core}
    return Plan(list(needed), partial(_from_core, goal, needed))


def _from_core(goal: Term, premises: dict[Term, Proof]) -> Theorem:
    with suppress(Undecided):
        return Derivation(goal, list(premises.items()), Budget(LAST_STEPS)).theorem()
    word = kernel.oracle("z3", Implies(And(*premises), goal))
    return kernel.deduce(goal, word, *(prove() for prove in premises.values()))


def settled(goal: Term, premises: Sequence[Theorem]) -> Theorem | None:
    """The goal from a few premises. It rests on the oracle `z3` if no certificate is found."""
    plan = planned(goal, {each.conclusion: partial(lambda theorem: theorem, each) for each in premises})
    return plan and plan.theorem()
