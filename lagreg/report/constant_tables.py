"""The table of constants for a reader: a row for each constant, and a column for each value of B."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import sympy as sp

from lagreg.model.catalogue import Constant, parameters_of
from lagreg.model.supposed import NOTHING, Supposition
from lagreg.report.constant_formulas import formula_of, label_of, where
from lagreg.report.constant_rows import Grid, checked_grid, selected, value_of
from lagreg.report.phrases import exact_formula, place, prose
from lagreg.report.suppositions import supposing
from lagreg.report.tables import Block, Column, Row, Table
from lagreg.typesetting.lines import Ref, Tex, line, listed

_LETTERS = {"B": "B", "alpha": r"\alpha", "s": "s", "mu": r"\mu", "tau": r"\tau"}
_CHOICE = "Where a proof leaves a constant free, as in (45), (47), (49), (54), (58) and (135), we chose one."
# Numbers that the paper prints, and that are rows only so that they can be set.
_INPUTS = {"gram_conditioning", "gram_rate", "exponential_block", "ray_tail_rate"}
_SIGNS = {
    r"\^\{\(\d+\)\}": "A superscript names the display of a constant: $C_B^{(46)}$ is the $C_B$ in (46).",
    "Li": r"$\operatorname{Li}_2$ is the dilogarithm.",
}
# Each is printed if the table has one of its displays.
_NOTES = {
    (32,): "The sharp value in (32) compares its two ends.",
    (42, 114): "In (42) and (114), $B$ stands for $B_0$.",
    (46,): "Theorem 4.5 uses one $C_B$ in (45) and (46). Its proof allows a value for each, and the larger "
    "serves both. Later constants are built on the separate values.",
    (60, 67): r"The factors in (60) and (67) are those that $\asymp$ hides.",
    (60,): r"In (60) both lower factors need $M_T \ge 1$.",
}
_FIELDS = {
    "paper": Column("Value", "from the paper's proof made explicit; the paper states few of these values"),
    "sharp": Column("Sharp value", "the best possible"),
    "label": Column("Constant"),
    "claim": Column("Display", shown=place),
    "formula": Column("Formula"),
    "sharp_formula": Column("Sharp formula"),
    "symbol": Column("Symbol", shown=Tex),
    "supposed": Column("Supposed"),
    "was": Column("Was", "the value with nothing supposed"),
    "was_formula": Column("Formula was"),
    "status": Column("Status"),
} | {name: Column(f"${letter}$") for name, letter in _LETTERS.items()}


def constant_blocks(
    given: Mapping[str, Sequence[Any]], select: Sequence[str], digits: int, supposition: Supposition = NOTHING
) -> list[Block]:
    grid, constants = checked_grid(given), selected(select)
    if supposition.given and not select:
        constants = [c for c in constants if c in supposition.given or supposition.moves(c)]
    elif not select:
        constants = [c for c in constants if c.name not in _INPUTS]
    varied = [name for name in grid if len(grid[name]) > 1] or [name for name in grid if name == "B"]
    points = [dict(zip(grid, texts, strict=True)) for texts in product(*grid.values())]
    headings = [_equations({name: point[name] for name in varied}) or "Value" for point in points]
    rows, formulas, reasons = [], [], set()
    for constant in constants:
        for row, formula in _rows_if(constant, supposition) if supposition.given else _rows_of(constant):
            for heading, point in zip(headings, points, strict=True):
                row[heading], reason = value_of(constant, formula, _numbers(grid, point), digits)
                reasons.add(reason)
            rows.append(row)
            formulas.append(formula)
    columns = _FIELDS | {heading: Column(heading) for heading in headings}
    used = parameters_of(sp.Tuple(*formulas))
    fixed = _equations({name: points[0][name] for name in used if name in grid and name not in varied})
    notes = [
        *_about(formulas, supposition),
        *(note for numbers, note in _NOTES.items() if any(c.number in numbers for c in constants)),
        *_blanks({reason for reason in reasons if reason}),
    ]
    return [
        *supposing(supposition),
        *map(prose, _reading(bool(select)) if supposition.given else _introduction(constants)),
        prose("Numbers are rounded in the direction that keeps the statement true."),
        *[prose(f"Throughout, {fixed}.")] * bool(fixed),
        Table(rows, columns),
        *where(map(supposition.formula, constants) if supposition.given else formulas, supposition.book),
        *map(prose, notes),
    ]


def chosen_blocks(rows: list[Row], select: Sequence[str], supposition: Supposition) -> list[Block]:
    """The fields that --columns names."""
    formulas = [supposition.formula(c) for c in selected(select) if "formula" in rows[0]]
    formulas += [c.sharp.formula for c in selected(select) if c.sharp and "sharp_formula" in rows[0]]
    notes = [*where(formulas, supposition.book), *map(prose, _about(formulas, supposition))]
    return [*supposing(supposition), Table(rows, _FIELDS), *notes]


def _about(formulas: Sequence[sp.Expr], supposition: Supposition) -> list[str]:
    shown = " ".join(formula_of(formula, supposition.book) for formula in formulas)
    return [note for pattern, note in _SIGNS.items() if re.search(pattern, shown)]


def _numbers(grid: Grid, point: Mapping[str, str]) -> dict[str, sp.Rational]:
    return {name: grid[name][text] for name, text in point.items()}


def _equations(values: Mapping[str, str]) -> str:
    return ", ".join(f"${_LETTERS[name]} = {exact_formula(text)}$" for name, text in values.items())


def _rows_of(constant: Constant) -> Iterator[tuple[Row, sp.Expr]]:
    """The constant, and beneath it the sharp value if that is another."""
    shown = line(formula_of(constant.formula), *_if_sharp(constant))
    yield {"label": line(*label_of(constant)), "formula": shown}, constant.formula
    sharp = constant.sharp
    if not sharp or sharp.formula == constant.formula:
        return
    label = line("– seems sharp, not proved")
    if sharp.valid_by and sharp.tight_by:
        label = line("– ", Ref("sharp", sharp.tight_by), " ", Ref("value", sharp.valid_by))
    yield {"label": label, "formula": formula_of(sharp.formula)}, sharp.formula


def _rows_if(constant: Constant, supposition: Supposition) -> Iterator[tuple[Row, sp.Expr]]:
    """The constant as it would be, and beneath it what it was. No claim is named."""
    formula, moves = supposition.formula(constant), supposition.moves(constant)
    shown, before = formula_of(formula, supposition.book), formula_of(constant.formula)
    status = "unchanged" if not moves else "supposed" if constant in supposition.given else "would follow"
    yield {"label": line(*label_of(constant)), "status": status, "formula": shown}, formula
    if moves:
        yield (
            {"label": "– was", "formula": "the same formula" if before == shown else before},
            constant.formula,
        )


def _reading(is_selection: bool) -> list[str]:
    return [
        "A value that would follow is what the paper's proofs would then give.",
        *["Constants that are not listed stay as they are."] * (not is_selection),
    ]


def _if_sharp(constant: Constant) -> list[str]:
    sharp = constant.sharp
    is_sharp = sharp and sharp.formula == constant.formula
    return [", ", Ref("sharp", sharp.tight_by)] if is_sharp and sharp and sharp.tight_by else []


def _introduction(constants: list[Constant]) -> list[str]:
    printed = list(dict.fromkeys(place(constant.claim) for constant in constants if constant.printed))
    sentences = [f"The paper states the constants of {''.join(listed(printed))}."] if printed else []
    if not all(constant.printed for constant in constants):
        others = "The others have" if printed else "These constants have"
        sentences += [
            f"{others} no value in the paper: ours are what its proofs give, made explicit.",
            _CHOICE,
        ]
    if any(constant.sharp for constant in constants):
        sentences.append("A sharp value is one that we show to hold and to be the best possible.")
    return sentences


def _blanks(reasons: set[str]) -> list[str]:
    """`reasons` are the notes of the JSON, such as "needs B, s" and "needs s > 1"."""
    needs = {need for reason in reasons for need in reason.removeprefix("needs ").split(", ")}
    missing = [f"${letter}$" for name, letter in _LETTERS.items() if name in needs]
    causes = [f"a value of {''.join(listed(missing))}"] if missing else []
    causes += [f"${need}$" for need in sorted(needs) if ">" in need]
    return [f"Rows without a number need {', or '.join(causes)}."] if causes else []
