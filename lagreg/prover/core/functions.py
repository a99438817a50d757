"""Division, exp, log, roots and limits of quotients, in a region.

Each function takes terms that are defined in the region, proves that its result is defined there
too, and returns the result in normal form. It raises Unproved when it cannot.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

from flint import fmpq, fmpz

from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, Unproved, factors, number, product
from lagreg.prover.core.regions import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    Region,
)

SMALL = 24  # Larger powers and roots are kept as exp(c * log(x)), to keep degrees low.


def divide(region: Region, top: Quotient, bottom: Quotient) -> Quotient:
    region.require(bottom, NONZERO)
    return top / bottom


def _primes(value: fmpq) -> list[tuple[Quotient, int]]:
    """The small prime factors of a positive rational, and what is left of it, with their powers."""
    parts = [(value.p, 1), (value.q, -1)]
    return [(number(p), sign * int(k)) for whole, sign in parts for p, k in _smooth(whole)]


def _smooth(whole: fmpz) -> list[tuple[fmpz, int]]:
    found = []
    for prime in (2, 3, 5, 7, 11, 13):
        count = 0
        while whole % prime == 0:
            whole, count = whole // prime, count + 1
        found.append((fmpz(prime), count))
    return [(p, k) for p, k in [*found, (whole, 1)] if k and p != 1]


def signed_factors(region: Region, term: Quotient) -> tuple[list[tuple[Quotient, int]], Quotient]:
    """Powers of factors that are at least 0, and the rest of the product."""
    coefficient, powers = factors(term)
    signed, rest = _primes(abs(coefficient)), number(1 if coefficient > 0 else -1)
    for factor, power in powers:
        signs = region.settle(factor)
        if signs <= NONNEGATIVE:
            signed.append((factor, power))
        elif signs <= NONPOSITIVE:
            signed.append((-factor, power))
            rest *= (-1) ** (power % 2)
        elif power % 2 == 0:
            signed.append((Atom.of("abs", factor).term, power))
        else:
            rest *= factor**power
    return signed, rest


def log(region: Region, term: Quotient) -> Quotient:
    region.require(term, POSITIVE)
    if term == ZERO:
        raise Unproved("log(0) is undefined")
    signed, rest = signed_factors(region, term)  # No factor of a positive term is zero.
    total = ZERO if rest == ONE else Atom.of("log", rest).term
    for factor, power in signed:
        atom = factor.atom
        if atom and atom.kind == "exp":
            total += atom.argument * power
        elif atom and atom.kind == "root":
            total += log(region, atom.argument) * fmpq(power, atom.label)
        else:
            total += Atom.of("log", factor).term * power
    return total


def exp_of_summand(summand: Quotient) -> tuple[Quotient, int | None, int]:
    """A base, n and k such that exp(summand) is root(base, n)^k, or with no n, exp(base)^k."""
    scale = summand.top.leading_coefficient()
    unit = summand / scale
    if unit.atom and unit.atom.kind == "log" and max(abs(scale.p), scale.q) <= SMALL:
        return unit.atom.argument, int(scale.q), int(scale.p)
    power = int(scale.p) if abs(scale.p) <= 4 else 1 if scale > 0 else -1
    return summand / power, None, power


def exp(region: Region, term: Quotient) -> Quotient:
    return product(
        (root(region, base, degree) if degree else Atom.of("exp", base).term) ** power
        for base, degree, power in map(exp_of_summand, term.summands())
    )


def root(region: Region, term: Quotient, degree: int) -> Quotient:
    region.require(term, NONNEGATIVE)
    if degree == 1 or term == ZERO:
        return term
    signed, rest = signed_factors(region, term)
    if not region.holds(rest, NONNEGATIVE):  # It may be negative where another factor is zero.
        return Atom.of("root", term, degree).term
    result = ONE if rest == ONE else Atom.of("root", rest, degree).term
    for factor, power in signed:
        share, atom = fmpq(abs(power), degree), factor.atom
        whole, part = divmod(int(share.p), int(share.q))
        if atom and atom.kind == "exp":
            piece = exp(region, atom.argument * share)
        elif atom and atom.kind == "root":
            piece = Atom.of("root", atom.argument, atom.label * int(share.q)).term ** int(share.p)
        else:
            piece = factor**whole * (Atom.of("root", factor, int(share.q)).term ** part if part else ONE)
        result = result * piece if power > 0 else result / piece
    return result


def absolute(region: Region, term: Quotient) -> Quotient:
    if (signs := region.settle(term)) <= NONNEGATIVE or signs <= NONPOSITIVE:
        return term if signs <= NONNEGATIVE else -term
    coefficient, powers = factors(term)
    result = number(abs(coefficient))
    for factor, power in powers:
        signs = region.settle(factor) if power % 2 else POSITIVE
        size = (
            factor
            if signs <= NONNEGATIVE
            else -factor
            if signs <= NONPOSITIVE
            else Atom.of("abs", factor).term
        )
        result *= size**power
    return result


def step(region: Region, term: Quotient) -> Quotient:
    signs = region.settle(term)
    return ONE if signs <= POSITIVE else ZERO if signs <= NONPOSITIVE else Atom.of("step", term).term


BY_KIND = {"exp": exp, "log": log, "abs": absolute, "step": step}


def apply(region: Region, atom: Atom, argument: Quotient) -> Quotient:
    """The function of an atom, at another argument."""
    if atom.kind == "root":
        return root(region, argument, atom.label)
    return BY_KIND[atom.kind](region, argument)


def rebuild(region: Region, term: Quotient, values: Mapping[Atom, Quotient] | None = None) -> Quotient:
    """Any term, proved to be defined and put in normal form, with `values` for some variables."""
    images = dict(values or {})

    def of(part: Quotient) -> Quotient:
        region.workspace.spend(0.03 * len(part.top))
        for atom in part.atoms:
            if atom.argument and atom not in images:
                if values and any(variable in values for variable in atom.variables):
                    images[atom] = apply(region, atom, of(atom.argument))
                else:
                    if atom not in region.rebuilt:
                        region.rebuilt[atom] = apply(region, atom, of(atom.argument))
                    images[atom] = region.rebuilt[atom]
        changed = {atom: images[atom] for atom in part.atoms if images.get(atom, atom.term) != atom.term}
        top = part.replaced(changed)
        return top if part.bottom.is_one() else divide(region, top, part.denominator.replaced(changed))

    return merged(of(term))


def common_base(first: Atom, second: Atom) -> tuple[Atom, int, int] | None:
    """An atom of which both atoms are small powers, and those powers."""
    if first.kind == second.kind == "root" and first.argument == second.argument:
        ratio = fmpq(second.label, first.label)
        base = Atom.of("root", first.argument, first.label * int(ratio.p))
    elif first.kind == second.kind == "exp" and first.argument.atoms == second.argument.atoms:
        ratio = (first.argument / second.argument).value
        if ratio is None or ratio < 0:
            return None
        base = Atom.of("exp", first.argument / ratio.p)
    else:
        return None
    return (base, int(ratio.p), int(ratio.q)) if max(ratio.p, ratio.q) <= SMALL // 2 else None


@lru_cache(maxsize=20_000)
def merged(term: Quotient) -> Quotient:
    """The same value, with exp(x/2) and exp(x) in one base, and sqrt(x)^2 and |x|^2 multiplied out."""
    for first, second in combinations(term.atoms, 2):
        if found := common_base(first, second):
            images = {first: found[0].term ** found[1], second: found[0].term ** found[2]}
            return merged(term.replaced(images) / term.denominator.replaced(images))
    for atom, *degrees in zip(term.atoms, term.top.degrees(), term.bottom.degrees(), strict=True):
        if atom.kind in ("root", "abs") and max(degrees) >= (atom.label or 2):
            power = least_power(atom)
            return merged(lowered(term, atom, *power) / lowered(term.denominator, atom, *power))
    return term


def least_power(atom: Atom) -> tuple[int, Quotient]:
    """The degree at which a root or an absolute value disappears, and what is left."""
    return (atom.label, atom.argument) if atom.kind == "root" else (2, atom.argument**2)


def lowered(term: Quotient, atom: Atom, degree: int, value: Quotient) -> Quotient:
    """The numerator, with `value` for the atom to that degree."""
    total = ZERO
    for coefficient, powers in term.monomials:
        parts = (
            a.term ** (k % degree) * value ** (k // degree) if a is atom else a.term**k for a, k in powers
        )
        total += product(parts) * coefficient
    return total


def limit(region: Region, term: Quotient, u: Atom) -> Quotient:
    """The limit as u falls to 0, of a term that is defined for small u > 0.

    Each atom but log(u) must converge. It then does so as fast as some power of u, so that a
    coefficient of a power of log(u) which tends to 0 takes that power of log(u) with it.
    """
    log_u, images = Atom.of("log", u.term), {u: ZERO}
    for atom in term.atoms:
        if u not in atom.variables or atom in (u, log_u):
            continue
        if atom.kind == "step":
            raise Unproved("a step is not continuous")
        if atom.kind == "exp" and u not in (power := atom.argument / log_u.term).variables:
            region.require(power, POSITIVE)
            images[atom] = ZERO
        else:
            images[atom] = apply(region, atom, limit(region, atom.argument, u))
    top, bottom = term.replaced(images), term.denominator.replaced(images)
    if log_u in top.atoms or log_u in bottom.atoms:
        raise Unproved("the limit is not finite")
    return divide(region, top, bottom)
