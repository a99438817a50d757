"""Hands a scalar step to the prover, with every other term as an unknown real number."""

from collections.abc import Callable, Iterator, Sequence

from lagreg.kernel.notation import ONE, ZERO, And, InDomain, Need
from lagreg.kernel.terms import INTEGER, Term, is_number
from lagreg.logic.background import facts_about
from lagreg.logic.facts import Fact, conjuncts
from lagreg.logic.needs import bare
from lagreg.logic.normal import normal, simplified
from lagreg.logic.solver import entails
from lagreg.logic.tidy import at_most, below, both
from lagreg.prover.tactic import MAX_UNKNOWNS, SCALAR, proof

Shown = Callable[[Term], Fact | None]  # a formula, if it follows from all that is known


def _scalar_parts(term: Term) -> list[Term]:
    """The term's scalar nodes, down to and including its unknowns."""
    inner = term.args if term.op in SCALAR else ()
    return list(dict.fromkeys([term, *(part for arg in inner for part in _scalar_parts(arg))]))


def unknowns(term: Term) -> list[Term]:
    return [part for part in _scalar_parts(term) if part.op not in SCALAR]


def is_scalar(formula: Term) -> bool:
    return all(is_number(part.sort) for part in unknowns(formula))


def _usable(facts: Sequence[Fact], shown: Shown) -> list[Fact]:
    """The scalar facts that are known to be defined, and why: the prover reads no others."""
    usable: dict[Term, Fact] = {}
    for fact in facts:
        if is_scalar(fact.formula):
            domains = And(*(Need(InDomain(part)) for part in _scalar_parts(fact.formula)))
            if defined := shown(bare(normal(domains))):
                usable |= {each.formula: each for each in (fact, *conjuncts(defined))}
    return list(usable.values())


def _is_transcendental(*formulas: Term) -> bool:
    return any(part.op in ("exp", "log", "power") for formula in formulas for part in _scalar_parts(formula))


def _own_bounds(terms: Sequence[Term]) -> list[Fact]:
    facts = conjuncts(*(simplified(fact) for term in terms for fact in facts_about(term)))
    return [fact for fact in facts if fact.formula.op != "or"]


def follows_from_these(reasons: Sequence[Fact], goal: Term, shown: Shown) -> Fact | None:
    if (found := entails(reasons, goal)) or not is_scalar(goal):
        return found
    bounds = _own_bounds(unknowns(both(goal, *(reason.formula for reason in reasons))))
    return proof(goal, _usable([*reasons, *bounds], shown))


def _known_signs(terms: Sequence[Term], shown: Shown) -> Iterator[Fact]:
    for term in terms:
        if term.op != "variable" and (weak := shown(at_most(ZERO, term))):
            yield shown(at_most(ONE, term) if term.sort == INTEGER else below(ZERO, term)) or weak


def follows_by_prover(facts: Sequence[Fact], goal: Term, shown: Shown, share: float = 1) -> Fact | None:
    """Tries the facts about the goal's own unknowns, and then also those that mention any of them."""
    if not is_scalar(goal):
        return None
    scalar = {fact: unknowns(fact.formula) for fact in facts if is_scalar(fact.formula)}
    own = unknowns(goal)
    near = list(
        dict.fromkeys([*own, *(x for xs in scalar.values() if not set(own).isdisjoint(xs) for x in xs)])
    )
    for allowed in (own, near) if near != own else (own,):
        chosen = [fact for fact, xs in scalar.items() if set(xs) <= set(allowed)]
        if len(allowed) <= MAX_UNKNOWNS and _is_transcendental(goal, *(fact.formula for fact in chosen)):
            known = [*chosen, *_own_bounds(allowed), *_known_signs(allowed, shown)]
            if found := proof(goal, _usable(known, shown), share):
                return found
    return None
