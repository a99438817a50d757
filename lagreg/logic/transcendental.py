"""Hands a scalar step to the prover, with every other term as an unknown real number."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.logic.algebra import at_most, below, both, operands
from lagreg.logic.axioms import axioms_of
from lagreg.logic.conditions import own_domain
from lagreg.logic.scalars import Scalars, is_scalar, scalar_parts, unknowns
from lagreg.logic.solver import entails
from lagreg.logic.terms import INTEGER, ONE, ZERO, Term
from lagreg.prover import decide

Oracle = Callable[[Term], bool]  # whether a formula follows from all that is known
MAX_UNKNOWNS = 12


@cache
def _proves(hypotheses: tuple[Term, ...], goal: Term) -> bool:
    scalars = Scalars()
    claim, *assumptions = map(scalars.expression, (goal, *hypotheses))
    try:
        return len(scalars.unknowns) <= MAX_UNKNOWNS and bool(decide.implies(claim, assumptions))
    except InputError:  # beyond the prover's limits of size
        return False


def _usable(facts: Sequence[Term], holds: Oracle) -> tuple[Term, ...]:
    """The prover reads a hypothesis as also saying that it is defined, so that must be known."""
    scalar = (fact for fact in dict.fromkeys(facts) if is_scalar(fact))
    return tuple(fact for fact in scalar if holds(both(*map(own_domain, scalar_parts(fact)))))


def _is_transcendental(*formulas: Term) -> bool:
    return any(part.op in ("exp", "log", "power") for formula in formulas for part in scalar_parts(formula))


def _own_bounds(terms: Sequence[Term]) -> list[Term]:
    facts = (fact for term in terms for fact in operands("and", axioms_of(term)))
    return [fact for fact in facts if fact.op != "or"]


def follows_from_these(reasons: Sequence[Term], goal: Term, holds: Oracle) -> bool:
    if entails(reasons, goal):
        return True
    bounds = _own_bounds(unknowns(both(goal, *reasons)))
    return is_scalar(goal) and _proves(_usable([*reasons, *bounds], holds), goal)


def _known_signs(terms: Sequence[Term], holds: Oracle) -> Iterator[Term]:
    for term in terms:
        strict = at_most(ONE, term) if term.sort == INTEGER else below(ZERO, term)
        if term.op != "variable" and holds(at_most(ZERO, term)):
            yield strict if holds(strict) else at_most(ZERO, term)


def follows_by_prover(facts: Sequence[Term], goal: Term, holds: Oracle) -> bool:
    """Tries the facts about the goal's own unknowns, and then also those that mention any of them."""
    if not is_scalar(goal):
        return False
    scalar = [fact for fact in facts if is_scalar(fact)]
    own = unknowns(goal)
    near = list(
        dict.fromkeys(
            [*own, *(x for f in scalar if not set(own).isdisjoint(unknowns(f)) for x in unknowns(f))]
        )
    )
    for allowed in (own, near) if near != own else (own,):
        chosen = [fact for fact in scalar if set(unknowns(fact)) <= set(allowed)]
        if len(allowed) <= MAX_UNKNOWNS and _is_transcendental(goal, *chosen):
            known = [*chosen, *_own_bounds(allowed), *_known_signs(allowed, holds)]
            if _proves(_usable(known, holds), goal):
                return True
    return False


def counterexample(hypotheses: Sequence[Term], goal: Term) -> dict[str, sympy.Expr] | None:
    """Values of the variables that the prover offers against a scalar statement. They are only a lead."""
    scalars = Scalars()
    claim, *assumptions = map(scalars.expression, (goal, *hypotheses))
    if any(term.op != "variable" for term in scalars.unknowns):
        return None
    point = decide.prove(claim, assumptions).counterexample
    if point is None:
        return None
    values = {term: point.get(symbol.name, sympy.S.Zero) for term, symbol in scalars.unknowns.items()}
    return {term.data: sympy.floor(x) if term.sort == INTEGER else x for term, x in values.items()}
