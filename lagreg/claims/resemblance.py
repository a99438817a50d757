"""Finds the statements that have the shape of a formula. Names of variables play no part."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from math import log, sqrt
from typing import NamedTuple

from lagreg.claims.record import Claim
from lagreg.kernel.terms import BOOLEAN, Term, subterms, variable
from lagreg.logic.normal import normal, substituted
from lagreg.logic.tidy import coefficient, operands
from lagreg.statements.reading import read
from lagreg.statements.writing import size
from lagreg.tactics.matching import Matcher
from lagreg.tactics.relations import relation_in

Feature = tuple[str, ...]  # operations, each within the one before; the first may be the side of a relation

ALIKE = 0.5  # the likeness from which a statement is worth a look
_DEPTH = 3
_SILENT = {
    "variable",
    "number",
    "add",
    "mul",
    "apply",
    "fn",
    "and",
    "or",
    "not",
    "forall",
    "need",
    "le",
    "eq",
}
_SIDES = ("smaller", "larger", "equal")


class Match(NamedTuple):
    claim: Claim
    likeness: float  # from 0 to 1: how far the same operations are nested alike, on the same sides
    contains: bool  # the formula occurs in the statement, with some terms for its variables
    gives: bool  # the formula is a conclusion of the statement, with some terms for the statement's variables


def _features(term: Term, above: Feature = ()) -> Iterator[Feature]:
    if relation := relation_in(term):
        for side, sign in ((relation.left, 1), (relation.right, -1)):
            for part in operands("add", side):
                name = _SIDES[2 if relation.kind == "eq" else sign * coefficient(part)[0] < 0]
                yield from _features(part, (name,))
        return
    if term.op not in _SILENT:
        is_named = term.op in ("call", "special", "monomial")
        above = (*above, f"{term.op} {term.data}" if is_named else term.op)[-_DEPTH:]
        yield from (above[start:] for start in range(len(above)))
    for arg in term.args:
        yield from _features(arg, above)


@cache
def _profile(term: Term) -> frozenset[Feature]:
    return frozenset(_features(term))


def _conclusions(claim: Claim) -> list[Term]:
    """Each relation that it states. A definition states its name, and its body."""
    if claim.equation is not None:
        return [read(side) for side in claim.equation.args]
    return [read(part.written) for part in claim.parts]


def _fits(pattern: Term, terms: Iterable[Term]) -> bool:
    """Whether one of the terms is the pattern, with some terms for its variables."""
    names = {x: variable(f"?{x.data}", x.sort) for x in pattern.free}
    pattern = substituted(pattern, names)
    alike = (term for term in terms if term.op == pattern.op)
    return any(True for term in alike for _ in Matcher(pattern.free).matches(pattern, term, {}))


def _operations(term: Term) -> set[Feature]:
    return {feature for feature in _profile(term) if len(feature) == 1}


def resembling(formula: Term, claims: Iterable[Claim]) -> list[Match]:
    """The claims that share something with a relation or a term, best first. What is rare counts for more."""
    formula, stated = normal(formula), {claim: _conclusions(claim) for claim in claims}
    seen = Counter(each for parts in stated.values() for each in frozenset().union(*map(_profile, parts)))

    def weight(features: frozenset[Feature]) -> float:
        return sum(sorted(log(1 + len(stated) / (1 + seen[feature])) for feature in features))

    def likeness(part: Term) -> float:
        shared = weight(_profile(formula) & _profile(part))
        return shared and shared / sqrt(weight(_profile(formula)) * weight(_profile(part)))

    def match(claim: Claim, parts: list[Term]) -> Match:
        wider = (part for part in parts if _operations(formula) <= _operations(part))
        narrower = (part for part in parts if likeness(part) >= ALIKE)  # 0 ≤ Σ u gives too much
        gives = formula.sort == BOOLEAN and any(_fits(part, [formula]) for part in narrower)
        return Match(claim, max(map(likeness, parts)), _fits(formula, subterms(*wider)), gives)

    def rank(found: Match) -> tuple[bool, float, int]:
        return not (found.contains or found.gives), -found.likeness, sum(map(size, stated[found.claim]))

    matches = (match(claim, parts) for claim, parts in stated.items() if parts)
    return sorted((found for found in matches if any(found[1:])), key=rank)
