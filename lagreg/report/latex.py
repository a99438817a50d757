"""Lay out a table for pdfLaTeX, so that it fits the page of the article class."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from lagreg.report.terminal import column_groups
from lagreg.typesetting import latex, terminal
from lagreg.typesetting.lines import Line, Tex

PACKAGES = "% Needs \\usepackage{amsmath,amssymb,booktabs,longtable}"
# Widths are estimates, counted in digits of \footnotesize.
_ROOM, _GAP = 81, 1.5
_WIDTHS = dict.fromkeys("ijlft.,;:[]' ", 0.62) | dict.fromkeys("rs()-", 0.8) | dict.fromkeys("_^{}", 0)
_WIDTHS |= dict.fromkeys("mw+−=≤≥<>%∑ABCDEFGHKLMNOPQRSTUVWXYZΓΛℛℬ𝒟", 1.55)
_NARROWEST = 10  # text wraps down to this width, and no further
_LONGEST_FORMULA, _LONGEST_NUMBER = 23, 45  # longer ones may break
_LINES_A_PAGE = 25  # a longer table may break across pages


class Cell(NamedTuple):
    latex: str
    width: int
    unbreakable: int
    """The width of its longest piece."""


def _width(text: str) -> int:
    return ceil(sum(_WIDTHS.get(char, 1) for char in text))


def _in_text_style(text: str) -> str:
    return text.replace("$\\displaystyle ", "$")


def number_cell(text: str, formula: str) -> Cell:
    width = _width(re.sub(r"e(-?)", r"+00\1", text).replace("-", "−"))
    if width > _LONGEST_NUMBER:
        formula = re.sub(r"\d{5}(?=\d)|,", r"\g<0>\\allowbreak ", formula)
    return Cell(f"${formula}$", width, min(width, _LONGEST_NUMBER))


def text_cell(parts: Sequence[str]) -> Cell:
    # TeX does not break a line between \left and \right.
    parts = [Tex(re.sub(r"\\(left|right)\b", "", x)) if isinstance(x, Tex) else x for x in parts]
    parts = [
        re.sub(r"(?<=[a-z]) (?=\w\.\d)", "\N{NO-BREAK SPACE}", x) if type(x) is str else x for x in parts
    ]
    pieces = [min(_width(terminal.phrase([x])) + 1, _LONGEST_FORMULA) for x in parts if isinstance(x, Tex)]
    pieces += [_width(word) + 1 for x in parts if not isinstance(x, Tex) for word in re.split("[ -]", x)]
    longest = min(max(pieces, default=0), _LONGEST_NUMBER)
    return Cell(_in_text_style(latex.phrase(parts)), max(_width(terminal.phrase(parts)), longest), longest)


def notes(lines: list[Line]) -> str:
    """The text around a table, in the table's size."""
    return f"{{\\footnotesize\n{_in_text_style(latex.document(lines))}}}"


def layout(header: list[Cell], lines: list[list[Cell]], numeric: list[bool], keys: int) -> str:
    """As many columns as fit, and the rest in further tables that repeat the first `keys`."""
    columns = list(zip(header, *lines, strict=True))
    least = [
        max(top.unbreakable, *(max(cell.unbreakable, min(cell.width, _NARROWEST)) for cell in rest))
        for top, *rest in columns
    ]
    return "\n\n".join(
        _table([columns[i] for i in group], [least[i] for i in group], [numeric[i] for i in group])
        for group in column_groups(least, keys, _ROOM, _GAP)
    )


def _total(widths: Sequence[int]) -> float:
    return sum(widths) + _GAP * (len(widths) - 1)


def _fitted(columns: list[tuple[Cell, ...]], natural: list[int], least: list[int]) -> list[int]:
    """Each step narrows the column in which the least text wraps."""
    widths = [min(width, _ROOM) for width in natural]
    while _total(widths) > _ROOM and (loose := [i for i, width in enumerate(widths) if width > least[i]]):
        widths[min(loose, key=lambda i: sum(c.width // widths[i] for c in columns[i]) / widths[i])] -= 1
    return widths


def _table(columns: list[tuple[Cell, ...]], least: list[int], numeric: list[bool]) -> str:
    natural = [max(1, *(cell.width for cell in column)) for column in columns]
    widths = _fitted(columns, natural, least)
    rows = list(zip(*columns, strict=True))
    height = sum(max(ceil(cell.width / w) for cell, w in zip(row, widths, strict=True)) for row in rows)
    long = height > _LINES_A_PAGE
    if long or widths != natural:
        # With every width fixed, a longtable is right after one run.
        room = max(_ROOM, _total(widths)) + 0.5
        shape = "".join(rf"p{{{width / room:.3f}\linewidth}}" for width in widths)
        starts, end = (
            [r"\raggedleft " if right else r"\raggedright " for right in numeric],
            r"\tabularnewline",
        )
    else:
        shape, starts, end = "".join("lr"[right] for right in numeric), [""] * len(widths), r"\\"
    top, *rest = [
        " & ".join(start + cell.latex for start, cell in zip(starts, row, strict=True)) + f" {end}"
        for row in rows
    ]
    head, name = [r"\toprule", top, r"\midrule"], "longtable" if long else "tabular"
    body = (
        [*head, r"\endhead", r"\bottomrule", r"\endfoot", *rest] if long else [*head, *rest, r"\bottomrule"]
    )
    table = "\n".join([rf"\begin{{{name}}}{{@{{}}{shape}@{{}}}}", *body, rf"\end{{{name}}}"])
    look = r"\footnotesize\renewcommand{\arraystretch}{1.1}\setlength{\tabcolsep}{3pt}"
    if long:
        return f"{{{look}\\LTpre=\\medskipamount\\LTpost=\\medskipamount\n{table}}}"
    return f"\\par\\nopagebreak\\medskip{{\\centering{look}\n{table}\\par}}\\medskip"
