"""Patterns in a term that suggest a move: its two sides, its logarithms, and where it vanishes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from flint import fmpq

from lagreg.prover.core import functions
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, Unproved, factors, product
from lagreg.prover.core.regions import NONNEGATIVE, NONZERO, POSITIVE, Region

T = TypeVar("T")


def attempt(make: Callable[..., T], *arguments: object) -> T | None:
    try:
        return make(*arguments)
    except Unproved:
        return None


def distinct(items: Iterable[T | None]) -> list[T]:
    return [item for item in dict.fromkeys(items) if item is not None]


def curved(term: Quotient, x: Atom | None = None) -> list[Atom]:
    """The exps, logs and roots in a term that vary, or that vary with x."""
    atoms = (atom for atom in term.all_atoms if atom.kind in ("exp", "log", "root"))
    return [atom for atom in atoms if (x in atom.variables if x else atom.variables)]


@lru_cache(maxsize=20_000)
def collected(term: Quotient, atoms: tuple[Atom, ...]) -> dict[Quotient, Quotient]:
    """The numerator as a polynomial in some atoms: each monomial in those, and its coefficient."""
    groups: dict[tuple[int, ...], dict[tuple[int, ...], fmpq]] = defaultdict(dict)
    chosen = [atom in atoms for atom in term.atoms]
    for powers, coefficient in term.top.terms():
        inner = tuple(int(k) * keep for k, keep in zip(powers, chosen, strict=True))
        groups[inner][tuple(int(k) - j for k, j in zip(powers, inner, strict=True))] = coefficient
    ring = term.top.context()
    return {
        term.polynomial(ring.term(1, key)): term.polynomial(ring.from_dict(rest))
        for key, rest in groups.items()
    }


def of_kind(term: Quotient, *kinds: str) -> tuple[Atom, ...]:
    return tuple(atom for atom in term.atoms if atom.kind in kinds)


def sides(region: Region, term: Quotient) -> tuple[Quotient, Quotient] | None:
    """Positive a and b with numerator a - b, where b has none of the outermost exponentials of a."""
    exps = tuple(atom for atom in of_kind(term, "exp") if atom.variables)
    for atoms in distinct([exps, *((atom,) for atom in exps), term.atoms]):
        parts = [monomial * rest for monomial, rest in collected(term, atoms).items()]
        if len(parts) == 2:
            for a, b in (parts, parts[::-1]):
                if region.signs(a) <= NONNEGATIVE or region.signs(-b) <= NONNEGATIVE:
                    return a, -b
    return None


def _log_groups(term: Quotient) -> Iterator[dict[Atom, fmpq]]:
    """Sums of logarithms that share a multiplier, such as p*(log(p) - log(q))."""
    logs = of_kind(term, "log")
    by_polynomial: dict[Quotient, dict[Atom, fmpq]] = defaultdict(dict)
    by_monomial: dict[Quotient, dict[Atom, fmpq]] = defaultdict(dict)
    for monomial, rest in collected(term, logs).items():
        if log := monomial.atom:
            lead = rest.top.leading_coefficient()
            by_polynomial[rest / lead][log] = lead
            for inner, coefficient in collected(rest, rest.atoms).items():
                by_monomial[inner][log] = coefficient.value
    yield from by_polynomial.values()
    yield from by_monomial.values()


@lru_cache(maxsize=20_000)
def log_ratios(term: Quotient) -> list[Quotient]:
    """Each r such that log(r), written out as a sum, is part of the term."""
    ratios = []
    for group in _log_groups(term):
        for logs in (group, {log: k for log, k in group.items() if log.variables}):
            unit = fmpq(0)
            for coefficient in logs.values():
                unit = unit.gcd(coefficient)
            powers = [(log.argument, int((k / unit).p)) for log, k in logs.items()]
            if len(powers) > 1 and all(abs(k) <= 6 or (not base.atoms and abs(k) < 30) for base, k in powers):
                ratios.append(attempt(product, (base**k for base, k in powers)))
    return [ratio for ratio in distinct(ratios) if ratio.variables]


def single_ratios(region: Region, terms: list[Quotient]) -> list[Quotient]:
    """The positive terms whose logarithms matter most to some terms."""
    ratios: list[Quotient | None] = []
    for term in terms:
        for part in [term, *(atom.argument for atom in curved(term))]:
            ratios += log_ratios(part)
            if of_kind(part, "exp") and (pair := sides(region, part)):
                ratios.append(pair[0] / pair[1])
        ratios += [
            atom.argument if atom.kind == "log" else atom.term for atom in curved(term) if atom.kind != "root"
        ]
    return _positive(region, ratios)


def pair_ratios(region: Region, terms: list[Quotient]) -> list[Quotient]:
    """Ratios that compare two logarithms or two exponentials, or a logarithm with a bound."""
    atoms = distinct(atom for term in terms for atom in term.all_atoms)
    logs = [atom.argument for atom in atoms if atom.kind == "log"]
    exps = distinct(m for term in terms for m in collected(term, of_kind(term, "exp")) if m.atoms)
    exps = distinct([*exps, *(atom.term for atom in atoms if atom.kind == "exp")])
    ratios = [a / b for group in (logs, exps) for a, b in combinations(group[:7], 2)]
    for inner in logs:
        if inner.variables and len(inner.top) <= 3:
            ratios += [inner / part for part in inner.summands()]
            ratios += [
                inner / end
                for end in region.range(inner)
                if isinstance(end, fmpq) and end > 0 and end.height_bits() < 24
            ]
    return _positive(region, ratios)


def is_positive(region: Region, term: Quotient) -> bool:
    """Whether a term is plainly defined and positive."""
    return region.signs(term) <= POSITIVE and region.signs(term.denominator) <= NONZERO


def _positive(region: Region, ratios: Iterable[Quotient | None]) -> list[Quotient]:
    kept: list[Quotient] = []
    for ratio in distinct(ratios):
        if ratio.variables and ONE / ratio not in kept and is_positive(region, ratio):
            kept.append(ratio)
    return kept


def solutions(region: Region, term: Quotient, x: Atom, depth: int = 3) -> list[Quotient]:
    """Values of x, in closed form, that may make the term zero."""
    found: list[Quotient] = []
    for factor, _ in factors(term.numerator)[1]:
        if x in factor.variables and depth:
            found += attempt(lambda f: list(_factor_solutions(region, f, x, depth - 1)), factor) or []
    return distinct(found)


def _factor_solutions(region: Region, term: Quotient, x: Atom, depth: int) -> Iterator[Quotient]:
    moving = tuple(atom for atom in term.atoms if x in atom.variables)
    parts = collected(term, moving)
    if len(moving) == 1:
        for value in _polynomial_roots(region, moving[0], parts):
            if moving[0] is x:
                yield value
            elif (inner := attempt(_inverse, region, moving[0], value)) is not None:
                yield from solutions(region, moving[0].argument - inner, x, depth)
    elif all(atom.kind == "log" for atom in moving):
        for ratio in log_ratios(term):
            if x in ratio.variables:
                logarithm = functions.log(region, ratio)
                lead = next(atom for atom in logarithm.atoms if x in atom.variables)
                value = logarithm - term / term.partial(lead) * logarithm.partial(lead)
                if x not in value.variables:
                    yield from solutions(region, ratio - functions.exp(region, value), x, depth)
    elif (
        of_kind(term, "exp") and (pair := sides(region, term)) and region.signs(pair[0] * pair[1]) <= POSITIVE
    ):
        yield from solutions(region, functions.log(region, pair[0] / pair[1]), x, depth)


def _polynomial_roots(region: Region, atom: Atom, parts: dict[Quotient, Quotient]) -> list[Quotient]:
    by_degree = {int(monomial.top.total_degree()): rest for monomial, rest in parts.items()}
    degree, constant = max(by_degree), by_degree.get(0, ZERO)
    if degree == 1:
        return [-constant / by_degree[1]]
    if set(by_degree) == {0, degree} and degree <= 6:
        centre, square = ZERO, -constant / by_degree[degree]
    elif degree == 2:
        centre = -by_degree[1] / by_degree[2] / 2
        square = centre**2 - constant / by_degree[2]
    else:
        return []
    if not region.signs(square) <= NONNEGATIVE:
        return []
    root = functions.root(region, square, degree)
    return [centre + root, centre - root]


def _inverse(region: Region, atom: Atom, value: Quotient) -> Quotient | None:
    if atom.kind == "exp":
        return functions.log(region, value) if region.holds(value, POSITIVE) else None
    if atom.kind == "log":
        return functions.exp(region, value)
    return value**atom.label if atom.kind == "root" else None
