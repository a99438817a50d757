"""Rows of results as a terminal table, JSON, CSV, Markdown or LaTeX."""

import csv
import io
import json
import re
import shutil
import sys
from dataclasses import dataclass
from typing import Any, Literal

from lagreg.arithmetic.decimals import decimal_text
from lagreg.arithmetic.enclosure import Enclosure, check_digits
from lagreg.arithmetic.errors import InputError
from lagreg.report import latex

Row = dict[str, Any]


@dataclass(frozen=True)
class Bound:
    """A cell that is printed as one number, rounded so that it stays a valid bound."""

    enclosure: Enclosure
    rounding: Literal["down", "up"]


@dataclass(frozen=True)
class Math:
    """A cell that is set as `latex` in LaTeX and as `text` everywhere else."""

    text: str
    latex: str


def render(rows: list[Row], format: str, digits: int = 15) -> str:
    """The rows as text with no final newline.

    A cell is a str, int, bool, None, Enclosure, Bound or Math, or a list or dict of those.
    """
    check_digits(digits)
    format = format.strip().lower()
    if format == "json":
        return json.dumps({"schema": 1, "rows": _json(rows, digits)}, indent=2)
    if format not in _WRITERS:
        raise InputError(f"format {format!r}: it must be table, json, csv, markdown or latex")
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return _WRITERS[format](columns, [[row.get(name) for name in columns] for row in rows], digits)


def cell_text(cell: Any, digits: int = 15) -> str:
    """A cell as plain text."""
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case Enclosure():
            return cell.text(digits)
        case Bound(enclosure, rounding):
            return decimal_text(enclosure.upper if rounding == "up" else enclosure.lower, digits, rounding)
        case Math():
            return cell.text
        case list() | tuple():
            return ", ".join(cell_text(item, digits) for item in cell)
        case dict():
            return ", ".join(f"{name} = {cell_text(item, digits)}" for name, item in cell.items())
    return str(cell)


def _json(cell: Any, digits: int) -> Any:
    match cell:
        case Enclosure():
            # Two more digits keep the outward rounding from costing any of those asked for.
            lower, upper = cell.ends(digits + 2)
            level = {} if cell.level is None else {"level": cell.level}
            return {"lower": lower, "upper": upper, "basis": cell.basis, **level}
        case Bound():
            return _json(cell.enclosure, digits)
        case Math():
            return cell.text
        case list() | tuple():
            return [_json(item, digits) for item in cell]
        case dict():
            return {name: _json(item, digits) for name, item in cell.items()}
    return cell


def _is_number(cell: Any) -> bool:
    return isinstance(cell, int | Enclosure | Bound) and not isinstance(cell, bool)


def _numeric_columns(columns: list[str], body: list[list[Any]]) -> list[bool]:
    return [any(_is_number(row[i]) for row in body) for i in range(len(columns))]


def _one_line(cell: Any, digits: int) -> str:
    """Line breaks and control characters would break a row, or drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", cell_text(cell, digits))


def _table(columns: list[str], body: list[list[Any]], digits: int) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    shown = [i for i in range(len(columns)) if any(row[i] is not None for row in body)]
    numeric = _numeric_columns(columns, body)
    for i in shown:
        table.add_column(Text(columns[i]), justify="right" if numeric[i] else "left", overflow="fold")
    for row in body:
        table.add_row(*(Text(_one_line(row[i], digits)) for i in shown))
    # A pipe gets one line a row, so that grep finds whole rows.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1_000_000
    out = io.StringIO()
    Console(file=out, width=width, color_system=None, force_jupyter=False).print(table)
    return "\n".join(line.rstrip() for line in out.getvalue().splitlines())


def _csv(columns: list[str], body: list[list[Any]], digits: int) -> str:
    def field(cell: Any) -> str:
        text = cell_text(cell, digits)
        # A spreadsheet would run text that starts like a formula.
        runs = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-[\d./]+(e-?\d+)?", text)
        return "'" + text if runs else text

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([field(cell) for cell in row] for row in [columns, *body])
    return out.getvalue().removesuffix("\n")


def _markdown(columns: list[str], body: list[list[Any]], digits: int) -> str:
    def field(cell: Any) -> str:
        text = _one_line(cell, digits)
        if isinstance(cell, Math):
            return f"`{text}`"
        return text if _is_number(cell) else re.sub(r"[\\`*|<\[&$~]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)

    rule = ["---:" if numeric else "---" for numeric in _numeric_columns(columns, body)]
    header, *lines = [[field(cell) for cell in row] for row in [columns, *body]]
    return "\n".join("| " + " | ".join(line) + " |" for line in [header, rule, *lines])


def _latex(columns: list[str], body: list[list[Any]], digits: int) -> str:
    def field(cell: Any) -> str:
        if isinstance(cell, Math):
            return f"${cell.latex}$"
        text = _one_line(cell, digits)
        return latex.number(text) if _is_number(cell) else latex.escape(text)

    header, *lines = [[field(cell) for cell in row] for row in [columns, *body]]
    return latex.tabular(header, lines, _numeric_columns(columns, body))


_WRITERS = {"table": _table, "csv": _csv, "markdown": _markdown, "latex": _latex}
