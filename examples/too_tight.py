"""A claim of one's own that is refuted: the first case of (95) with 1.44, just under 1/log 2."""

from sympy import Rational, log, symbols

from lagreg import step

s = symbols("s", real=True)
too_tight = step(
    "too-tight",
    "A weak lag's scale is at most 1.44 times its share of the spectrum",
    given=[s >= 0, s <= 1],
    states=s <= Rational(144, 100) * log(1 + s),
)
