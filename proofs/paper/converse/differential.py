"""Random vectors X(Θ, D), where Θ is uniform on the half box: their covariance and differential entropy."""

from collections.abc import Callable
from itertools import pairwise, product
from math import prod

from flint import arb, fmpq

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.quadrature import COARSE, FINE, estimate, independent, uniform
from lagreg.evidence.values import Table

from .notation import *

X = function("X", theta, D, j)
PRIOR = half_box(r, J)
SETTING = (r, J, family, base)
CONTINUOUS_FAMILY = [FINITE_DATA, ForAll(D, [], Continuous(Fn(theta, family(theta, D))))]
CONTINUOUS_VECTOR = ForAll((D, j), [], Continuous(Fn(theta, X(theta, D, j))))
FAMILY_ON_BOX = ForAll(theta, Support(PRIOR, theta), probability(base, member(theta)))
PARAMETER = Fn((theta, D, j), theta(j))
ERROR = Fn((theta, D, j), theta(j) - estimator(D, j))

# The density of X on a box of the given centre, before it is divided by the volume.
_Piece = tuple[list[Any], Callable[[Table], Any]]


def joint(term: Any) -> Any:
    """The expectation over the parameter theta and the data D."""
    return Mean(theta, PRIOR, Mean(D, base, family(theta, D) * term))


def mean_square(vector: Any) -> Any:
    """E‖X‖²."""
    return joint(Sum(j, 1, J, vector(theta, D, j) ** 2))


def _pieces(size: int, densities: Any, base_law: Any, vector: Any) -> list[_Piece]:
    """One piece for each outcome D. Only X = Θ + shift(D) is evaluated, as a probe checks."""

    def piece(chance: Any, data: Any) -> _Piece:
        centre = entries(lambda lag: vector(Table(()), data, lag), size)
        probe = Table(tuple(fmpq(1, lag + 6) for lag in range(size)))
        if not all(vector(probe, data, lag) - probe(lag) == shift for lag, shift in enumerate(centre, 1)):
            raise Unresolved("the entropy is computed only for an exact shift of the parameter")
        return list(centre), lambda point: chance * densities(point, data)

    return [piece(*atom) for atom in base_law(FINE)]


def _times_log(mass: arb) -> arb:
    return mass if mass.is_zero() else mass * mass.log()


def _mass_and_entropy(widths: Any, pieces: list[_Piece], order: int) -> tuple[Any, Any]:
    """∫p and −∫p log p for the sum p of the pieces, cell by cell so that p is smooth on each."""
    cuts = [
        sorted({centre[axis] + side * fmpq(width) / 2 for centre, _ in pieces for side in (-1, 1)})
        for axis, width in enumerate(widths)
    ]
    mass = entropy = arb(0)
    for cell in product(*map(pairwise, cuts)):
        present = [
            (centre, height)
            for centre, height in pieces
            if all(
                abs(sum(ends) - 2 * mid) < width
                for ends, mid, width in zip(cell, centre, widths, strict=True)
            )
        ]
        volume = prod(high - low for low, high in cell)
        for share, point in independent([uniform(*ends, order) for ends in cell]) if present else ():
            value = arb(0)
            for centre, height in present:
                value += height(Table(tuple(y - mid for y, mid in zip(point.rows, centre, strict=True))))
            value /= prod(widths)
            mass += volume * share * value
            entropy -= volume * share * _times_log(value)
    return mass, entropy


def _spread(given_data: bool) -> Callable[..., Enclosure]:
    def evaluator(radii: Any, size: int, *rest: Any) -> Enclosure:
        if not all(fraction(width) > 0 for width in entries(radii, size)):
            raise Unresolved("the entropy is computed only on a box with an interior")
        pieces = _pieces(size, *rest)
        groups = [[piece] for piece in pieces] if given_data else [pieces]

        def entropy(order: int) -> Any:
            parts = (_mass_and_entropy(entries(radii, size), group, order) for group in groups)
            return sum(own + _times_log(mass) for mass, own in parts)

        found = Enclosure.of(estimate(entropy(COARSE), entropy(FINE)).exp())
        return Enclosure(found.lower, found.upper, "numerical")

    return evaluator


_SINGULAR = "The exponential is 0 for a singular law."
spread = primitive(
    "def-spread",
    "The exponential of the differential entropy of X(Θ, D)",
    "spread",
    (*SETTING, X),
    x,
    evaluator=_spread(given_data=False),
    latex=r"e^{{h\left({4}\right)}}",
    note=_SINGULAR,
)
spread_given_data = primitive(
    "def-spread-given-data",
    "The exponential of the conditional differential entropy of X(Θ, D) given D",
    "spread_given_data",
    (*SETTING, X),
    x,
    evaluator=_spread(given_data=True),
    latex=r"e^{{h\left({4} \mid D\right)}}",
    note=_SINGULAR,
)


def centred(vector: Any) -> Any:
    return Fn((theta, D, j), vector(theta, D, j) - joint(vector(theta, D, j)))


def products(vector: Any) -> Any:
    """The matrix E XXᵀ."""
    return Fn((i, k), joint(vector(theta, D, i) * vector(theta, D, k)))


covariance = define(
    "def-covariance",
    "The covariance matrix of X(Θ, D)",
    "Cov",
    (*SETTING, X),
    products(centred(X)),
    latex=r"\operatorname{{Cov}}\left({4}\right)",
)

# Each coordinate is seen through one sign, which leans its way with strength a. The estimator
# weighs that sign by c, and the first sign by p.
_unit = 2 * theta(j) / r(j)
_NOISY_SIGNS = {
    "base": Bind(Y, Product(j, J, FAIR), Point(Fn((i, j), 2 * Y(j) - 1))),
    "family": Fn((theta, D), exp(Sum(j, 1, J, log(1 + a * D(1, j) * (3 * _unit - _unit**3) / 2)))),
    "estimator": Fn((D, j), r(j) * (c * D(1, j) + p * D(1, 1))),
    "X": ERROR,
    "r": [1],
    "J": 1,
    "a": "9/10",
    "c": "9/50",
    "p": 0,
}


def noisy_signs(*changes: dict[str, Any], strength: Any = ("17/20", "19/20")) -> Instances:
    """The usual instance, these changes to it, and random ones in one dimension."""
    drawn = st.fixed_dictionaries(
        {
            "r": st.lists(rationals("1/10", 5), min_size=1, max_size=1),
            "a": rationals(*strength),
            "c": rationals("4/25", "1/5"),
        }
    )
    return Instances([_NOISY_SIGNS | change for change in ({}, *changes)], drawn.map(_NOISY_SIGNS.__or__))


def _one_sign(lean: Any, strength: str) -> dict[str, Any]:
    return {"family": Fn((theta, D), 1 + D(1, 1) * lean.subs(j, 1)), "a": strength}


# Densities that vanish. Under the first two the sign −1 needs Θ < 0, or never occurs; they are smooth
# enough to test an equation. Under the others the sign is certain once Θ is far enough from 0.
_ONE_SIDED, _SATURATED = 1 - a * Min(_unit, 0) ** 6, Max(-1, Min(1, a * (3 * _unit - _unit**3) / 2))
SMOOTH_ZEROS = [_one_sign(_ONE_SIDED, strength) for strength in ("1/20", "0")]
ZEROS = [_one_sign(_SATURATED, "5/4"), _one_sign(_SATURATED, "3/2") | {"r": [3]}, *SMOOTH_ZEROS]

PLANE = {"r": [2, "1/2"], "J": 2, "p": "1/50"}
SIGNS = noisy_signs(ZEROS[0])
