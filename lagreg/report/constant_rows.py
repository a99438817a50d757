"""The rows of `lagreg constants`, as scripts get them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import prod
from types import ModuleType
from typing import Any

import sympy as sp

from lagreg.arithmetic.enclosure import certify
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import words
from lagreg.claims.ids import named
from lagreg.model import constants
from lagreg.model.catalogue import CATALOGUE, Constant, parameters_of, value_ball
from lagreg.model.envelopes import MAX_POWER, MAX_SCALE, scale_parameter
from lagreg.model.supposed import NOTHING, Supposition, released
from lagreg.prover.ties import equals
from lagreg.report.constant_formulas import formula_of, label_of
from lagreg.report.tables import Bound, Math, Row
from lagreg.typesetting import terminal

Grid = dict[str, dict[str, sp.Rational]]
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
    given: Mapping[str, Sequence[Any]],
    select: Sequence[str] = (),
    digits: int = 15,
    supposition: Supposition = NOTHING,
) -> list[Row]:
    """A row for each constant and each combination of the values given for its own parameters.

    `select` keeps the constants with these names or equation numbers.
    """
    grid, rows = checked_grid(given), []
    for constant in selected(select):
        formula, known = supposition.formula(constant), constant.sharp
        sharp = known and known.formula
        used = [
            name for name in grid if name in parameters_of(sp.Tuple(formula, constant.formula, sharp or 0))
        ]
        for point in product(*(grid[name] for name in used)):
            chosen = dict(zip(used, point, strict=True))
            values = {name: grid[name][text] for name, text in chosen.items()}
            paper, note = value_of(constant, formula, values, digits)
            best, sharp_note = (
                (None, "no sharp value known") if sharp is None else value_of(constant, sharp, values, digits)
            )
            rows.append(
                {
                    "name": constant.name,
                    "claim": constant.claim,
                    "formula": _math(formula, supposition.book),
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
                    "label": terminal.phrase(label_of(constant)),
                    "symbol": constant.symbol or None,
                    "result": constant.result,
                    "value_in_paper": constant.printed,
                }
            )
            if supposition.given:
                rows[-1] |= _supposed(constant, supposition, paper, values, digits)
    return rows


def _supposed(
    constant: Constant, supposition: Supposition, value: Bound | None, values: dict[str, Any], digits: int
) -> Row:
    if not supposition.moves(constant):
        return {"supposed": False, "was": None, "was_formula": None}
    was, _ = value_of(constant, constant.formula, values, digits)
    if value and was and value.enclosure.ends(digits) == was.enclosure.ends(digits):
        was = None
    # No claim stands beside a supposed value.
    unproved = dict.fromkeys(["sharpness", "valid_by", "tight_by"]) | {"value_in_paper": False}
    return unproved | {"supposed": True, "was": was, "was_formula": _math(constant.formula)}


def checked_grid(given: Mapping[str, Sequence[Any]]) -> Grid:
    grid = {name: _checked(name, values) for name, values in given.items() if values}
    if prod(map(len, grid.values())) > MAX_GRID:
        raise InputError(f"the grid of {', '.join(grid)} is too large: the limit is {MAX_GRID} points")
    return grid


def _checked(name: str, values: Sequence[Any]) -> dict[str, sp.Rational]:
    """Each value as it was typed, with the number it stands for."""
    numbers = {str(value).strip(): scale_parameter(value, name) for value in values}
    fits, rule = _RANGES.get(name, (lambda number: True, ""))
    for text, number in numbers.items():
        if not fits(number):
            raise InputError(f"{name} = {text}: it must be {rule}")
    return numbers


def selected(select: Sequence[str]) -> list[Constant]:
    known = [key for constant in CATALOGUE for key in (constant.name, constant.claim)]
    keys = {named(text, known): text for text in select}
    if None in keys:
        raise InputError(f"constant {keys[None]!r}: give a name or an equation number from the full table")
    return [c for c in CATALOGUE if not keys or c.name in keys or c.claim in keys]


def value_of(
    constant: Constant, formula: sp.Expr, values: dict[str, sp.Rational], digits: int
) -> tuple[Bound | None, str | None]:
    if missing := [name for name in parameters_of(formula) if name not in values]:
        return None, "needs " + ", ".join(missing)
    if "s" in values and values["s"] <= constant.least_s:
        return None, f"needs s > {constant.least_s}"
    formula = released(formula)
    value = certify(lambda: value_ball(formula, values), digits, partial(equals, formula, values))
    return Bound(value, constant.rounding), None


@cache
def _math(formula: sp.Expr, book: ModuleType = constants) -> Math:
    """Text that stands alone, and LaTeX that names other constants."""
    return Math(re.sub(r"\bE\b", "exp(1)", sp.sstr(released(formula))), formula_of(formula, book))


def pick_columns(rows: list[Row], columns: str | None) -> list[Row]:
    """The columns named in a list, or by default all. The mark `supposed` always stays."""
    names = list(rows[0]) if columns is None else words(columns) or [columns]
    for name in names:
        if name not in rows[0]:
            raise InputError(f"column {name!r}: it must be one of {', '.join(rows[0])}")
    names += ["supposed"] * ("supposed" in rows[0])
    return [{name: row[name] for name in names} for row in rows]
