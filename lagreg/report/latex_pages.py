"""Tables too large for a page, as several booktabs tables that each fit one of the article class."""

from collections.abc import Sequence

from lagreg.model.catalogue import PARAMETERS
from lagreg.report.latex import escape
from lagreg.report.tables import Row, cell_text, render

ROWS_A_PAGE = 28
_CHARACTERS_A_LINE = 73
_OPENING = r"\begin{center}\footnotesize\renewcommand{\arraystretch}{1.6}\setlength{\tabcolsep}{3pt}"
# The width of a formula cannot be told from its text, so these columns are grouped in advance.
_ABOUT_A_CONSTANT = [
    ("formula", "depends_on", "rounding"),
    ("sharp_formula", "sharpness"),
    ("valid_by", "tight_by"),
]


def pages(rows: list[Row], digits: int, heading: str = "") -> list[str]:
    """The rows with all their columns, a page at a time."""
    top = [_OPENING, *([escape(heading) + r"\par\nopagebreak\smallskip"] if heading else [])]
    return [
        "\n".join([*top, render(rows[start : start + ROWS_A_PAGE], "latex", digits), r"\end{center}"])
        for start in range(0, len(rows), ROWS_A_PAGE)
    ]


def fitted_pages(rows: list[Row], keys: Sequence[str], digits: int, heading: str = "") -> list[str]:
    """As many columns beside `keys` as fit the width of the text, and the rest in further tables."""

    def width(name: str) -> int:
        return 2 + max(len(name), *(len(cell_text(row.get(name), digits)) for row in rows))

    groups: list[list[str]] = []
    for name in dict.fromkeys(name for row in rows for name in row if name not in keys):
        if not groups or sum(map(width, [*keys, *groups[-1], name])) > _CHARACTERS_A_LINE:
            groups.append([])
        groups[-1].append(name)
    return [page for group in groups for page in pages(_columns(rows, keys, group), digits, heading)]


def constant_pages(rows: list[Row], digits: int) -> list[str]:
    """The values, the formulas, what is sharp and why, and the notes. Fixed parameters head the values."""
    given = {name: {row[name] for row in rows} - {None} for name in PARAMETERS if name in rows[0]}
    keys = ["name", *(name for name, values in given.items() if len(values) > 1)]
    fixed = ", ".join(f"{name} = {min(values)}" for name, values in given.items() if len(values) == 1)
    return [
        *fitted_pages(_columns(rows, keys, ["claim", "paper", "sharp"]), keys, digits, fixed),
        *(page for group in _ABOUT_A_CONSTANT for page in pages(_columns(rows, ["name"], group), digits)),
        *pages(_columns(rows, keys, ["note"]), digits),
    ]


def _columns(rows: list[Row], keys: Sequence[str], names: Sequence[str]) -> list[Row]:
    """One row for each value of the keys, if it has anything in these columns."""
    filled = (row for row in rows if any(row.get(name) is not None for name in names))
    distinct = {tuple(row[key] for key in keys): row for row in filled}
    return [{name: row.get(name) for name in (*keys, *names)} for row in distinct.values()]
