"""Guesses at antiderivatives and at the closed forms of sums. Whoever uses one must check it."""

from fractions import Fraction
from itertools import permutations

from lagreg.kernel.axioms import exp, inverse, log, power
from lagreg.kernel.calculus import slope
from lagreg.kernel.notation import ONE, ZERO
from lagreg.kernel.terms import Rejected, Term, node, number
from lagreg.logic.monomials import monomials
from lagreg.logic.normal import normal, substituted
from lagreg.logic.tidy import add, from_powers, powers, subtract

_HIGHEST_DEGREE = 6


def _rate(term: Term, x: Term) -> Term | None:
    """The slope of a term that is linear in x."""
    try:
        rate = normal(slope(term, x))
    except Rejected:
        return None
    return None if x in rate.free or rate is ZERO else rate


def _as_powers(term: Term, x: Term) -> tuple[Term, dict[Term, Term]]:
    """A product as a constant, and the exponent of each base that moves. `exp(1)` stands for e."""
    constant, exponents = ONE, dict[Term, Term]()

    def take(factor: Term, exponent: Term) -> None:
        nonlocal constant
        if x not in factor.free | exponent.free:
            constant *= _raised(factor, exponent)
        elif factor.op in ("mul", "monomial") and x in factor.free:
            for arg in factor.args:
                take(arg, exponent * number(factor.data or 1))
        elif factor.op in ("inverse", "power"):
            take(factor.args[0], exponent * (factor.args[1] if factor.op == "power" else number(-1)))
        elif factor.op == "exp" and factor.args[0] is not ONE:
            take(exp(ONE), exponent * factor.args[0])
        else:
            exponents[factor] = normal(exponents.get(factor, ZERO) + exponent)

    take(term, ONE)
    return normal(constant), exponents


def _raised(base: Term, exponent: Term) -> Term:
    return base if normal(exponent) is ONE else power(base, normal(exponent))


def _degree(exponent: Term) -> int | None:
    is_small = exponent.op == "number" and exponent.data in range(_HIGHEST_DEGREE + 1)
    return int(exponent.data) if is_small else None


def _of_monomial(term: Term, x: Term) -> Term | None:
    constant, exponents = _as_powers(term, x)
    if not exponents:
        return constant * x
    degree = _degree(exponents.get(x, ZERO))
    growing = {base: exponent for base, exponent in exponents.items() if x not in base.free}
    if (
        growing and exponents.keys() <= {x, *growing} and degree is not None
    ):  # by parts, until the power is gone
        rate = _rate(node("add", *(exponent * log(base) for base, exponent in growing.items())), x)
        grown = node("mul", constant, *(_raised(base, exponent) for base, exponent in growing.items()))
        lower = rate and degree and _of_monomial(normal(grown * _raised(x, number(degree - 1))), x)
        return rate and (term - (number(degree) * lower if lower else ZERO)) * inverse(rate)
    logs = [base for base in exponents if base.op == "log" and exponents[base] is ONE]
    bases = {base: exponent for base, exponent in exponents.items() if base not in logs}
    (base, exponent), *others = bases.items() or [(logs[0].args[0], ZERO)]
    if others or x in exponent.free or logs not in ([], [log(base)]) or not (rate := _rate(base, x)):
        return None
    if (higher := normal(exponent + ONE)) is ZERO:
        return constant * inverse(rate) * log(base) * (log(base) * number(Fraction(1, 2)) if logs else ONE)
    rest = log(base) - inverse(higher) if logs else ONE
    return constant * inverse(rate) * inverse(higher) * _raised(base, higher) * rest


def antiderivative_of(term: Term, x: Term) -> Term | None:
    """For sums of powers, exponentials and logarithms of linear terms."""
    parts = [_of_monomial(part, x) for part in monomials(term)]
    return normal(node("add", ZERO, *filter(None, parts))) if all(parts) else None


def ratio_of(term: Term, x: Term) -> Term | None:
    """The quotient of the terms at x + 1 and x, if it is a constant other than 1."""
    exponents = _as_powers(term, x)[1]
    rates = {base: x not in base.free and _rate(exponent, x) for base, exponent in exponents.items()}
    if not rates or not all(rates.values()):
        return None
    return normal(node("mul", ONE, *(_raised(base, rate) for base, rate in rates.items() if rate)))


def _geometric(term: Term, x: Term) -> Term | None:
    """For a geometric term, or x times one."""
    rational, exponents = powers(term)
    is_weighted = exponents.get(x) == 1
    plain = from_powers(rational, exponents | {x: 0}) if is_weighted else term
    if not (ratio := ratio_of(plain, x)):
        return None
    share = inverse(ratio - ONE)
    return substituted(plain, {x: add(x, ONE)}) * share * (x - share if is_weighted else ONE)


def _reciprocal(term: Term, x: Term) -> Term | None:
    """For c/(u(x - 1) u(x)), with u linear."""
    constant, exponents = _as_powers(term, x)
    for early, late in permutations(exponents, 2) if set(exponents.values()) == {number(-1)} else ():
        if len(exponents) == 2 and (rate := _rate(late, x)) and subtract(late, early) is rate:
            return -constant * inverse(rate * late)
    return None


def antidifference_of(term: Term, x: Term) -> Term | None:
    """F with F(x) - F(x - 1) the term, for sums of polynomials, geometric terms and partial fractions."""
    found, parts = ZERO, list(monomials(term))
    for part in list(parts):
        if closed := _geometric(part, x) or _reciprocal(part, x):
            found = add(found, normal(closed))
            parts.remove(part)
    while parts:
        rational, exponents = powers(max(parts, key=lambda part: powers(part)[1].get(x, 0)))
        if any(x in base.free and base is not x for base in exponents):
            return None
        degree = exponents.get(x, 0) + 1
        step = from_powers(rational / degree, exponents | {x: degree})
        found = add(found, step)
        parts = list(monomials(add(*parts, subtract(substituted(step, {x: subtract(x, ONE)}), step))))
    return found
