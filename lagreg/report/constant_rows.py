"""The rows of `lagreg constants`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import prod
from typing import Any

import sympy as sp

from lagreg.arithmetic.enclosure import certify
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import words
from lagreg.claims.ids import named
from lagreg.model import constants
from lagreg.model.catalogue import CATALOGUE, PARAMETERS, Constant, parameters_of, value_ball
from lagreg.model.envelopes import MAX_POWER, MAX_SCALE, scale_parameter
from lagreg.prover.ties import equals
from lagreg.report.tables import Bound, Math, Row

MAX_GRID = 1000
_RANGES = {
    "s": (
        lambda s: 1 <= (s - sp.S.Half) * MAX_SCALE and s <= MAX_POWER,
        f"above 1/2, by 1e-100 or more, and at most {MAX_POWER}",
    ),
    "mu": (lambda mu: mu <= 1, "at most 1"),
    "tau": (lambda tau: tau >= 1, "at least 1"),
}


def constant_rows(
    given: Mapping[str, Sequence[Any]], select: Sequence[str] = (), digits: int = 15
) -> list[Row]:
    """A row for each constant and each combination of the values given for its own parameters.

    `select` keeps the constants with these names or equation numbers.
    """
    grid = {name: _checked(name, values) for name, values in given.items() if values}
    if prod(map(len, grid.values())) > MAX_GRID:
        raise InputError(f"the grid of {', '.join(grid)} is too large: the limit is {MAX_GRID} points")
    rows = []
    for constant in _selected(select):
        formula, known = constant.formula, constant.sharp
        sharp = known and known.formula
        used = [name for name in grid if name in parameters_of(sp.Tuple(formula, sharp or 0))]
        for point in product(*(grid[name] for name in used)):
            chosen = dict(zip(used, point, strict=True))
            values = {name: grid[name][text] for name, text in chosen.items()}
            paper, note = _value(constant, formula, values, digits)
            best, sharp_note = (
                (None, "no sharp value known") if sharp is None else _value(constant, sharp, values, digits)
            )
            rows.append(
                {
                    "name": constant.name,
                    "claim": constant.claim,
                    "formula": _math(formula),
                    "depends_on": parameters_of(formula),
                    **{name: chosen.get(name) for name in grid},
                    "paper": paper,
                    "sharp": best,
                    "sharp_formula": None if sharp is None else _math(sharp),
                    "sharpness": known and known.sharpness,
                    "valid_by": known and known.valid_by,
                    "tight_by": known and known.tight_by,
                    "rounding": constant.rounding,
                    "note": note or sharp_note,
                }
            )
    return rows


def _checked(name: str, values: Sequence[Any]) -> dict[str, sp.Rational]:
    """Each value as it was typed, with the number it stands for."""
    numbers = {str(value).strip(): scale_parameter(value, name) for value in values}
    fits, rule = _RANGES.get(name, (lambda number: True, ""))
    for text, number in numbers.items():
        if not fits(number):
            raise InputError(f"{name} = {text}: it must be {rule}")
    return numbers


def _selected(select: Sequence[str]) -> list[Constant]:
    known = [key for constant in CATALOGUE for key in (constant.name, constant.claim)]
    keys = {named(text, known): text for text in select}
    if None in keys:
        raise InputError(f"constant {keys[None]!r}: give a name or an equation number from the full table")
    return [c for c in CATALOGUE if not keys or c.name in keys or c.claim in keys]


def _value(
    constant: Constant, formula: sp.Expr, values: dict[str, sp.Rational], digits: int
) -> tuple[Bound | None, str | None]:
    if missing := [name for name in parameters_of(formula) if name not in values]:
        return None, "needs " + ", ".join(missing)
    if "s" in values and values["s"] <= constant.least_s:
        return None, f"needs s > {constant.least_s}"
    value = certify(lambda: value_ball(formula, values), digits, partial(equals, formula, values))
    return Bound(value, constant.rounding), None


@cache
def _math(formula: sp.Expr) -> Math:
    """Text that stands alone, and LaTeX that is shortened with the symbols of earlier rows."""
    short, definition = formula, ""
    for meaning, part, replacement, symbol in _abbreviations():
        if formula == meaning:
            definition = f"{symbol} = "
        else:
            short = short.xreplace({part: replacement})
    short = short.replace(sp.polygamma, lambda _, argument: sp.Function("psi")(argument))
    latex = sp.latex(short).replace(r"\operatorname", r"\mathrm")  # so that amsmath is not needed
    return Math(re.sub(r"\bE\b", "exp(1)", sp.sstr(formula)), definition + latex)


@cache
def _abbreviations() -> list[tuple[sp.Expr, sp.Expr, sp.Expr, str]]:
    """What a symbol means, the subexpression in which that shows, and that subexpression in the symbol."""
    B = PARAMETERS["B"]
    level, information = constants.strong_level(B), constants.block_information(B)
    a, C, kappa, half = (sp.Symbol(name) for name in ("a_B", "C_{46}", r"\kappa_B", r"\kappa_{B/2}"))
    bits, log2 = sp.log(B) / sp.log(2), sp.Symbol(r"\log_{2}{B}")
    return [
        (level, level, a, a.name),
        (information, 2 * information, 2 * C, C.name),
        (constants.kappa(B), 1 / constants.kappa(B), 1 / kappa, kappa.name),
        (constants.kappa(B / 2), 1 / constants.kappa(B / 2), 1 / half, half.name),
        (bits, bits, log2, log2.name),
    ]


def pick_columns(rows: list[Row], columns: str | None, narrow: bool) -> list[Row]:
    """The columns named in a list, or by default those that fit a terminal or all."""
    if columns is None and narrow:
        hidden = ("formula", "depends_on", "sharp_formula", "rounding", "note")
        return [
            {name: cell for name, cell in row.items() if name not in hidden}
            | {"sharp": row["sharp"] or row["sharp_formula"], "formula": row["formula"]}
            for row in rows
        ]
    names = list(rows[0]) if columns is None else words(columns) or [columns]
    for name in names:
        if name not in rows[0]:
            raise InputError(f"column {name!r}: it must be one of {', '.join(rows[0])}")
    return [{name: row[name] for name in names} for row in rows]
