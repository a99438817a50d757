"""What supposed constants must meet: what later proofs need of them, and the bounds that are proved."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import sympy as sp
from flint import arb

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.model import constants, sharp
from lagreg.model.catalogue import CATALOGUE, PARAMETERS, Constant, parameters_of, value_ball
from lagreg.model.supposed import Supposition, released

_SIDES = {"above": operator.gt, "at least": operator.ge, "below": operator.lt, "at most": operator.le}
# Where a parameter is not given, a supposition speaks of all its values. These stand in for them.
_TRIED = {
    "B": ("1", "1/10", "10"),
    "alpha": ("1", "1/10", "10"),
    "s": ("2", "3/5", "11/10", "10"),
    "mu": ("1", "1/10"),
    "tau": ("1", "10"),
}
# These are added to a bound. All others are factors.
_ADDED = {"mixture_dimension", "design_information", "block_information", "ray_information", "ray_upper"}
_HALF, _B, _s = constants.HALF, PARAMETERS["B"], PARAMETERS["s"]


class Limit(NamedTuple):
    side: str
    bound: Any
    why: str = ""
    verdict: str = "is out of range"


def check(supposition: Supposition, grid: Mapping[str, Sequence[sp.Rational]]) -> None:
    """Refuses values that break a limit at these parameters, themselves or through what follows."""
    others = [c for c in CATALOGUE if c not in supposition.given and supposition.moves(c)]
    limits = _limits(supposition.book)
    # The ranges of the given values come first, as all else is built on them.
    for constant in [*supposition.given, *others]:
        for limit in _range(constant):
            _require(supposition, constant, limit, grid)
    for constant in CATALOGUE if supposition.given else ():
        for limit in [*_sharpness(constant), *limits.get(constant.name, ())]:
            if supposition.moves(constant) or constant.name in limits:
                _require(supposition, constant, limit, grid)


def _range(constant: Constant) -> list[Limit]:
    needs = {
        "gram_conditioning": Limit("below", 1, "at 1 the exponent of (121) vanishes"),
        "gram_rate": Limit("at most", 1, "the constant of (45) is derived for no larger rate"),
        "block_dimension": Limit("at least", 1, "the corollaries take J ≤ T/2 from it"),
        "block_single": Limit("at least", 1, "the corollaries take J ≤ T/2 from it"),
        "strong_dimension": Limit("at least", 2, "Corollary 4.9 takes J ≤ T/2 from it"),
        "strong_level": Limit("above", 1, "Corollary 4.6 says so"),
        "strong_share": Limit("below", _HALF, "no level a_B gives ½, and ext-51-sharp rules out more"),
        "exponential_block": Limit("below", _HALF / 2, "from there on (129) gives no lower constant"),
        "exponential_signal": Limit("at least", 1, "(127) needs Λ ≥ 1"),
        "power_signal": Limit("at least", 2, "(133) needs M ≥ 2"),
    }
    sign = Limit("at least" if constant.name in _ADDED else "above", 0)
    return [needs[constant.name], sign] if constant.name in needs else [sign]


def _sharpness(constant: Constant) -> list[Limit]:
    known = constant.sharp
    if not known or known.sharpness != "proved":
        return []
    return [_proved("at least" if constant.rounding == "up" else "at most", known.formula, known.tight_by)]


def _proved(side: str, bound: Any, *claims: Any) -> Limit:
    return Limit(side, bound, "see " + " and ".join(f"`lagreg audit {id}`" for id in claims), "is ruled out")


def _limits(book: Any) -> dict[str, list[Limit]]:
    """Bounds that are not the sharp value of a row, and those that one constant sets on another."""
    eighth, coins = sp.Rational(1, 8), "with two equal lags, the chance decays no faster"
    spectrum = sharp.MIXTURE_SPECTRUM * sharp.power_spectrum_upper(_s)
    crossing = "that is the upper constant beside it"
    return {
        "gram_rate": [Limit("at most", 4 * _coin_rate(book.GRAM_CONDITIONING / 2), coins, "is ruled out")],
        "ray_tail_rate": [Limit("at most", _coin_rate(_HALF / 2), coins, "is ruled out")],
        "finite_lower": [_proved("at most", sharp.MIXTURE_SPECTRUM, "ext-51-sharp")],
        "exponential_lower": [_proved("at most", eighth, "ext-exponential-constant")],
        "exponential_upper": [_proved("at least", eighth, "ext-exponential-constant")],
        "power_block": [Limit("at most", book.strong_level(_B) ** (-_HALF / _s), "(136) needs that")],
        "power_lower": [
            _proved("at most", spectrum, "ext-33-half-spectrum", "ext-polynomial-spectrum-upper"),
            Limit("at most", book.power_upper(_s), crossing, "is ruled out"),
        ],
        "profile_lower": [Limit("at most", book.profile_upper(_s), crossing, "is ruled out")],
    }


def _coin_rate(share: Any) -> sp.Expr:
    """Of n fair coins, at most this share show heads with the chance exp(−n · rate + o(n))."""
    return sp.log(2) + share * sp.log(share) + (1 - share) * sp.log(1 - share)


def _require(supposition: Supposition, constant: Constant, limit: Limit, grid: Mapping[str, Any]) -> None:
    value, bound = released(supposition.formula(constant)), released(sp.S(limit.bound))
    for point in _points(constant, parameters_of(sp.Tuple(value, bound)), grid):
        with precision(64):
            found, edge = value_ball(value, point), value_ball(bound, point)
        if not _SIDES[limit.side](found, edge):
            with precision(2048):
                found, edge = value_ball(value, point), value_ball(bound, point)
                tie = limit.side.startswith("at ") and found.overlaps(edge) and found.is_finite()
                if not (tie or _SIDES[limit.side](found, edge)):
                    is_given = constant in supposition.given
                    raise InputError(_refusal(constant, is_given, limit, found, edge, point, grid))


def _points(constant: Constant, names: list[str], grid: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for values in product(*(grid.get(name) or map(sp.Rational, _TRIED[name]) for name in names)):
        point = dict(zip(names, values, strict=True))
        if "s" not in point or point["s"] > constant.least_s:
            yield point
            if constant.name == "kappa" and "B" in point:  # the converse uses it at B/2
                yield point | {"B": point["B"] / 2}


def _refusal(
    constant: Constant, is_given: bool, limit: Limit, found: arb, edge: arb, point: Any, grid: Any
) -> str:
    name = f"{constant.name} in {constant.displays}" + ", as it would follow," * (not is_given)
    at = f"at {', '.join(f'{letter} = {value}' for letter, value in point.items())} " * bool(point)
    untold = " and ".join(letter for letter in point if not grid.get(letter))
    hint = f". With no value given, it is supposed for every {untold}" * bool(untold)
    if not found.is_finite():
        return f"{name} has no value: {at}it is undefined, or too large{hint}"
    value, bound = (re.sub(r"(\.\d*?)0+\b", r"\1", x.str(6, radius=False)).rstrip(".") for x in (found, edge))
    instead, why = f", not {value}" * (value != bound), f" ({limit.why})" * bool(limit.why)
    return f"{name} {limit.verdict}: {at}it must be {limit.side} {bound}{instead}{why}{hint}"
