"""Polynomials in several unknowns: their coefficients in one, their factors, and keys for them."""

from functools import cache, lru_cache
from typing import Any

from flint import fmpq

Polynomial = Any  # flint's fmpq_mpoly


def coefficients(polynomial: Polynomial, x: int) -> list[Polynomial]:
    unknown, found = polynomial.context().gen(x), []
    while polynomial:
        polynomial, last = divmod(polynomial, unknown)
        found.append(last)
    return found


def bernstein(polynomial: Polynomial, x: int, first: Polynomial, second: Polynomial = 1) -> list[fmpq]:
    """Its weights on first**k * second**(degree - k). Those two are linear, and x is the only unknown."""
    weights = []
    for k in reversed(range(polynomial.degrees()[x] + 1)):
        basis = first**0 * second**k
        weights.append((polynomial % first).leading_coefficient() / (basis % first).leading_coefficient())
        polynomial = (polynomial - weights[-1] * basis) / first
    return weights


@cache
def _probe(size: int) -> list[fmpq]:
    return [fmpq(pow(7, 9 + i, 1009)) for i in range(size)]


class Ray:
    """The positive multiples of a polynomial. Its text would do as a key, but flint leaks memory for that."""

    __slots__ = ("_hash", "polynomial")

    def __init__(self, polynomial: Polynomial) -> None:
        self.polynomial = polynomial / abs(polynomial.leading_coefficient())
        size = polynomial.context().nvars()
        self._hash = hash((size, self.polynomial(*_probe(size)).numerator))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: Any) -> bool:
        return bool(self.polynomial == other.polynomial)


@lru_cache(maxsize=4096)
def factors(ray: Ray) -> list[tuple[Polynomial, int, Ray, Ray]]:
    """Each irreducible factor, its exponent, its ray and the opposite one."""
    polynomial = ray.polynomial
    slopes = (polynomial.derivative(x) for x, degree in enumerate(polynomial.degrees()) if degree == 1)
    if any(slope.is_constant() for slope in slopes):  # then it is irreducible, which is dear to find out
        keeps_sign = polynomial.total_degree() == 1 or polynomial.leading_coefficient() > 0
        own, opposite = (ray, Ray(-polynomial))[:: 1 if keeps_sign else -1]
        return [(own.polynomial, 1, own, opposite)]
    return [(factor, exponent, Ray(factor), Ray(-factor)) for factor, exponent in polynomial.factor()[1]]
