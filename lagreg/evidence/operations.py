"""Arithmetic and logic on values: exact where that is cheap, and never surer than the balls."""

from collections.abc import Callable, Iterable
from typing import Any

from flint import arb, fmpq

from lagreg.arithmetic import balls
from lagreg.evidence.values import (
    Number,
    Truth,
    Undefined,
    Unresolved,
    at_most,
    greatest,
    is_zero,
    least,
)

MAX_EXACT_BITS = 20_000
_LONGEST = arb(2) ** MAX_EXACT_BITS


def finite(value: arb) -> arb:
    """Arb's NaN would not always spread: its power 0 is 1."""
    if not value.is_finite():
        raise Unresolved("a ball reaches outside the domain of a function")
    return value


def _inverse(x: Number) -> Number:
    if x == 0:
        raise Undefined("division by zero")
    return finite(1 / x) if isinstance(x, arb) else 1 / fmpq(x)


def _log(x: Number) -> Number:
    if x <= 0:
        raise Undefined("logarithm of a number that is not positive")
    return 0 if x == 1 else finite(arb(x).log())


def power(base: Number, exponent: Number) -> Number:
    whole = exponent.contains_integer() if isinstance(exponent, arb) else exponent.denominator == 1
    if (base == 0 and exponent < 0) or (base < 0 and not whole):
        raise Undefined("power outside its domain")
    if (
        isinstance(base, arb)
        or isinstance(exponent, arb)
        or max(abs(exponent.numerator), exponent.denominator) > 200
    ):
        return finite(balls.power(arb(base), arb(exponent)))
    if whole:
        return fmpq(base) ** int(exponent.numerator)
    # A rational root stays exact, so that ties are decided.
    root = fmpq(
        *(fmpq(part).p.root(int(exponent.denominator)) for part in (base.numerator, base.denominator))
    )
    if root ** int(exponent.denominator) == base:
        return root ** int(exponent.numerator)
    return arb(base) ** arb(exponent)


def floor(x: Number) -> int:
    if isinstance(x, arb) and not abs(x) < _LONGEST:
        raise Unresolved("a whole number is too long to write out")
    whole = x.floor().unique_fmpz() if isinstance(x, arb) else fmpq(x).floor()
    if whole is None:
        raise Unresolved("a ball straddles an integer")
    return int(whole)


def _bernoulli(p: Number) -> Callable[[int], list[tuple[Number, int]]]:
    chance = least(greatest(p, 0), 1)  # as the rules read it
    return lambda order: [(weight, y) for weight, y in [(1 - chance, 0), (chance, 1)] if not is_zero(weight)]


def compact(value: Any) -> Any:
    """A fraction can double its length at each step of a recursion; a ball cannot."""
    bits = value.height_bits() if type(value) is fmpq else value.bit_length() if type(value) is int else 0
    return arb(value) if bits > MAX_EXACT_BITS else value


STRICT: dict[str, Callable[..., Any]] = {
    "exp": lambda x: 1 if x == 0 else arb(x).exp(),
    "min": least,
    "max": greatest,
    "le": at_most,
    "point": lambda value: lambda order: [(1, value)],
    "bernoulli": _bernoulli,
    "inverse": _inverse,
    "log": _log,
    "power": power,
    "floor": floor,
    "abs": abs,
    "pi": arb.pi,
    "not": Truth.negated,
}


def joined(truth_of: Callable[[Any], Truth], parts: Iterable[Any], deciding: Truth) -> Truth:
    """A part that decides the whole excuses the others from being defined, and one left open might."""
    truths, unresolved, undefined = [deciding.negated()], None, None
    for part in parts:
        try:
            if (truth := truth_of(part)) is deciding:
                return deciding
            truths.append(truth)
        except Unresolved as error:
            unresolved = unresolved or error
        except Undefined as error:
            undefined = error
    truth = min(truths) if deciding is Truth.FALSE else max(truths)
    if unresolved or (undefined and truth is not deciding.negated()):
        raise unresolved or Unresolved("a ball straddles a condition")
    if undefined:
        undefined.excusable = True
        raise undefined
    return truth
