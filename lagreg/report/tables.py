"""Rows of results as a terminal table, JSON, CSV, Markdown or LaTeX."""

import csv
import io
import json
import re
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from lagreg.arithmetic.enclosure import Enclosure, check_digits
from lagreg.arithmetic.errors import InputError
from lagreg.report import latex as latex_tables
from lagreg.report import terminal as terminal_tables
from lagreg.report.phrases import number_formula, prose
from lagreg.typesetting import markdown, terminal
from lagreg.typesetting.lines import Line, Ref, Tex, line

Row = dict[str, Any]
SCRIPT_FORMATS = ("json", "csv")


@dataclass(frozen=True)
class Bound:
    """A cell that is printed as one number, rounded so that it stays a valid bound."""

    enclosure: Enclosure
    rounding: Literal["down", "up"]


@dataclass(frozen=True)
class Math:
    """A cell that is `text` for scripts, and is typeset from `latex` for readers."""

    text: str
    latex: str


class Number(str):
    """A cell that is a number already written out, such as 1e6."""


@dataclass(frozen=True)
class Column:
    """How a field is shown to a reader. Both texts are our own, with formulas between dollar signs."""

    heading: str
    meaning: str = ""
    shown: Callable[[Any], Any] = lambda cell: cell


@dataclass(frozen=True)
class Table:
    """A table for a reader. The first `keys` columns tell its rows apart."""

    rows: list[Row]
    columns: Mapping[str, Column] = field(default_factory=dict)
    keys: int = 1

    @property
    def names(self) -> list[str]:
        """The fields that some row fills."""
        return [name for name in _fields(self.rows) if any(_filled(row.get(name)) for row in self.rows)]

    @property
    def header(self) -> list[Line]:
        return [
            prose(self.columns[name].heading) if name in self.columns else line(name) for name in self.names
        ]

    @property
    def body(self) -> list[list[Any]]:
        shown = {name: self.columns.get(name, Column(name)).shown for name in self.names}
        return [
            [None if row.get(name) is None else show(row[name]) for name, show in shown.items()]
            for row in self.rows
        ]

    @property
    def numeric(self) -> list[bool]:
        return [any(map(is_number, column)) for column in zip(*self.body, strict=True)]

    @property
    def legend(self) -> list[Line]:
        columns = [self.columns[name] for name in self.names if name in self.columns]
        return [prose(f"{column.heading}: {column.meaning}.") for column in columns if column.meaning]


Block = Line | Table


def render(
    rows: list[Row],
    format: str,
    digits: int = 15,
    columns: Mapping[str, Column] | None = None,
    above: Sequence[Line] = (),
) -> str:
    """The rows as text with no final newline. Scripts get neither the headings of `columns` nor `above`.

    A cell is a str, int, bool, None, Enclosure, Bound or Math, or a list or dict of those.
    """
    digits = check_digits(digits)
    format = format.strip().lower()
    if format == "json":
        return json.dumps({"schema": 1, "rows": _json(rows, digits)}, indent=2)
    if format == "csv":
        return _csv(rows, digits)
    return write([*above, Table(rows, columns or {})], format, digits)


def write(blocks: Sequence[Block], format: str, digits: int = 15) -> str:
    """Lines and tables for a reader, each table with its legend. Here a cell may also be a Line."""
    if format not in _WRITERS:
        raise InputError(f"format {format!r}: it must be table, json, csv, markdown or latex")
    document, table = _WRITERS[format]
    pieces = [latex_tables.PACKAGES] if format == "latex" else []
    for piece in in_order(blocks):
        pieces.append(table(piece, check_digits(digits)) if isinstance(piece, Table) else document(piece))
    return "\n\n".join(piece.strip("\n") for piece in pieces)


def digits_for(format: str, asked: int | None, to_read: int = 6) -> int:
    return asked if asked is not None else 15 if format in SCRIPT_FORMATS else to_read


def in_order(blocks: Sequence[Block]) -> list[Table | list[Line]]:
    """The tables that have rows, and the runs of lines between them, legends included."""
    whole = [b for block in blocks for b in ([block, *block.legend] if isinstance(block, Table) else [block])]
    pieces: list[Any] = []
    for block in whole:
        if isinstance(block, Line) and pieces and isinstance(pieces[-1], list):
            pieces[-1].append(block)
        else:
            pieces.append(block if isinstance(block, Table) else [block])
    return [piece for piece in pieces if not isinstance(piece, Table) or piece.names]


def paragraphs(lines: list[Line]) -> list[Line]:
    """On a page, the sentences between two headings run on."""
    joined: list[Line] = []
    for each in lines:
        runs_on = joined and not any(x.heading or x.inner for x in (joined[-1], each))
        joined.append(line(*joined.pop().parts, " ", *each.parts) if runs_on else each)
    return joined


def _fields(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _filled(cell: Any) -> bool:
    return cell is not None and not (isinstance(cell, str | list) and not cell)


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


def is_number(cell: Any) -> bool:
    return isinstance(cell, int | Enclosure | Bound | Number) and not isinstance(cell, bool)


def cell_parts(cell: Any, digits: int) -> Sequence[str]:
    """A cell for the typesetter."""
    match cell:
        case Line():
            return cell.parts
        case Math():
            return [Tex(cell.latex)]
        case Tex() | Ref():
            return [cell]
    # Line breaks and control characters would break a row, or drive the terminal.
    return [re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", cell_text(cell, digits))]


def _texts(table: Table, digits: int, phrase: Callable[[Sequence[str]], str]) -> list[list[str]]:
    def text(cell: Any) -> str:
        return cell_text(cell, digits) if is_number(cell) else phrase(cell_parts(cell, digits))

    return [list(map(text, table.header)), *(list(map(text, row)) for row in table.body)]


def _terminal(table: Table, digits: int) -> str:
    header, *lines = _texts(table, digits, terminal.phrase)
    # A pipe gets one line a row, so that grep finds whole rows.
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    if table.columns:
        return terminal_tables.split_layout(header, lines, table.numeric, room, table.keys)
    return terminal_tables.layout(header, lines, table.numeric, room)


def _terminal_lines(lines: list[Line]) -> str:
    return terminal.document(lines, min(shutil.get_terminal_size().columns, 100))


def _csv(rows: list[Row], digits: int) -> str:
    def field(cell: Any) -> str:
        text = str(cell) if type(cell) is int else cell_text(cell, digits)
        # A spreadsheet would run text that starts like a formula.
        runs = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-[\d./]+(e-?\d+)?", text)
        return "'" + text if runs else text

    names, out = _fields(rows), io.StringIO()
    lines: list[list[Any]] = [names, *([row.get(name) for name in names] for row in rows)]
    csv.writer(out, lineterminator="\n").writerows([field(cell) for cell in row] for row in lines)
    return out.getvalue().removesuffix("\n")


def _markdown(table: Table, digits: int) -> str:
    rule = ["---:" if numeric else "---" for numeric in table.numeric]
    header, *lines = _texts(table, digits, lambda parts: re.sub(r"(?<!\\)\|", r"\\|", markdown.phrase(parts)))
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, rule, *lines])


def _latex_cell(cell: Any, digits: int) -> latex_tables.Cell:
    if is_number(cell):
        return latex_tables.number_cell(text := cell_text(cell, digits), number_formula(text))
    return latex_tables.text_cell(cell_parts(cell, digits))


def _latex(table: Table, digits: int) -> str:
    header = [_latex_cell(heading, digits) for heading in table.header]
    lines = [[_latex_cell(cell, digits) for cell in row] for row in table.body]
    return latex_tables.layout(header, lines, table.numeric, table.keys)


_WRITERS: dict[str, tuple[Callable[[list[Line]], str], Callable[[Table, int], str]]] = {
    "table": (_terminal_lines, _terminal),
    "markdown": (lambda lines: markdown.document(paragraphs(lines)), _markdown),
    "latex": (lambda lines: latex_tables.notes(paragraphs(lines)), _latex),
}
