"""Rows of results as a terminal table, JSON, CSV, Markdown or LaTeX."""

import csv
import io
import json
import re
import shutil
import sys
from dataclasses import dataclass
from typing import Any, Literal

from lagreg.arithmetic.enclosure import Enclosure, check_digits
from lagreg.arithmetic.errors import InputError
from lagreg.report import latex, terminal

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
    digits = check_digits(digits)
    format = format.strip().lower()
    if format == "json":
        return json.dumps({"schema": 1, "rows": _json(rows, digits)}, indent=2)
    if format not in _WRITERS:
        raise InputError(f"format {format!r}: it must be table, json, csv, markdown or latex")
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return _WRITERS[format](columns, [[row.get(name) for name in columns] for row in rows], digits)


def render_sections(sections: list[tuple[str, str, list[Row]]], format: str, digits: int = 15) -> str:
    """Several tables, each a name, a title and rows. JSON and CSV get one table, with a column `table`."""
    if format not in _HEADINGS:
        return render([{"table": name} | row for name, _, rows in sections for row in rows], format, digits)
    heading = _HEADINGS[format]
    return "\n\n".join(heading.format(title) + render(rows, format, digits) for _, title, rows in sections)


def cell_text(cell: Any, digits: int = 15) -> str:
    """A cell as plain text."""
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case int() if cell >= 10**18 and str(cell).rstrip("0") == "1":
            return f"1e{len(str(cell)) - 1}"
        case Enclosure():
            return cell.text(digits)
        case Bound(enclosure, rounding):
            return enclosure.ends(digits)[rounding == "up"]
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
    shown = [i for i in range(len(columns)) if any(row[i] is not None for row in body)]
    numeric = _numeric_columns(columns, body)
    header, *lines = [[_one_line(row[i], digits) for i in shown] for row in [columns, *body]]
    # A pipe gets one line a row, so that grep finds whole rows.
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    return terminal.layout(header, lines, [numeric[i] for i in shown], room)


def _csv(columns: list[str], body: list[list[Any]], digits: int) -> str:
    def field(cell: Any) -> str:
        text = str(cell) if type(cell) is int else cell_text(cell, digits)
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


_HEADINGS = {"table": "{}\n\n", "markdown": "### {}\n\n"}
_WRITERS = {"table": _table, "csv": _csv, "markdown": _markdown, "latex": _latex}
