"""The letters of probability: a law mu, one law for each coordinate, and a sequence U of draws."""

from ..notation import *

U = sequence("U")
mu, laws = law("mu", x), letter(law("laws", x, indexed=True), r"\mu")
f, g, F, G = function("f", x), function("g", x), function("F", U), function("G", U)
FAIR = Bernoulli(Rational(1, 2))
_entry = letter(symbols("entry", integer=True), "l")


def within(index: Any, size: Any) -> Any:
    return And(Le(1, index), Le(index, size))


def updated(values: Any, index: Any, value: Any) -> Any:
    """The sequence with one entry replaced, as `peel` and `redraw` write it."""
    return Fn(_entry, If(Eq(_entry, index), value, values(_entry)))


def jointly(body: Any, size: Any = n) -> Any:
    """The mean over independent draws U(j) from laws(j)."""
    return Mean(U, Product(j, size, laws(j)), body)
