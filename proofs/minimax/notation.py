"""Symbols, abbreviations and instances that the chains of this folder share."""

from typing import Any

from sympy import Rational, symbols

from lagreg.language import Bernoulli, Eq, Fn, ForAll, If, Instances, Mean, Product, Sum, define, function, sequence

from ..vocabulary.logistic import sigma
from ..vocabulary.source import signs
from ..vocabulary.symbols import T, U, Y, i, j, t, x, y

HALF = Rational(1, 2)

d, tau, M = symbols("d tau M", integer=True)
K, L, W, delta, heat, kappa, mu, q, u, w = symbols("K L W delta heat kappa mu q u w", real=True)
f, g, eps, rho, logits = map(sequence, ["f", "g", "eps", "rho", "logits"])
phi, G = function("phi", x, y), function("G", U)

feature = define(
    "def-feature", "The input that lag j sees in round t", "z", (U, t, j), If(j <= t, U(t + 1 - j), 0)
)
coins = define(
    "def-coins",
    "Independent marks with the given logits",
    "Coins",
    (logits, T),
    Product(t, T, Bernoulli(sigma(logits(t)))),
)


def over_inputs(body: Any, inputs: Any = U) -> Any:
    return Mean(inputs, signs(T), body)


def over_coins(body: Any, size: Any = T) -> Any:
    return Mean(Y, coins(logits, size), body)


def slope(z: Any) -> Any:
    """σ′(z)."""
    return sigma(z) * (1 - sigma(z))


def dot(left: Any, right: Any, size: Any) -> Any:
    return Sum(i, 1, size, left(i) * right(i))


def times(left: Any, right: Any) -> Any:
    return Fn(i, left(i) * right(i))


def updated(values: Any, index: Any, value: Any) -> Any:
    return Fn(i, If(Eq(i, index), value, values(i)))


def each_lag(condition: Any, size: Any = T) -> Any:
    return ForAll(j, [j >= 1, j <= size], condition)


def are_signs(values: Any) -> Any:
    return each_lag(Eq(values(j) ** 2, 1))


def varied(first: dict[str, Any], *changes: dict[str, Any]) -> Instances:
    """An example, and others that differ from it as stated."""
    return Instances([first, *({**first, **change} for change in changes)])
