"""The tables of constants and rates, as HTML."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from markupsafe import Markup

from lagreg.model.catalogue import CATALOGUE
from lagreg.report.constant_tables import constant_blocks
from lagreg.report.rate_rows import rate_tables
from lagreg.report.rate_tables import rate_blocks
from lagreg.report.site.plots import SETTING
from lagreg.report.tables import Block, Math, Table, cell_parts, cell_text, in_order, is_number, paragraphs
from lagreg.typesetting import html
from lagreg.typesetting.lines import Tex

_GIVEN = {
    "B": ["0.5", "1", "2"],
    "alpha": [SETTING["alpha"]],
    "s": [SETTING["s"]],
    "mu": ["0.5"],
    "tau": ["1"],
}
_RATES = SETTING | {"epsilon": "0.01"}
_DIGITS = 4


def constants_page(links: html.Links) -> dict[str, Any]:
    """The values of the template constants.html."""
    rates = rate_blocks(rate_tables(digits=_DIGITS, **_RATES), **_RATES)
    return {
        "constants": _document(constant_blocks(_GIVEN, [], _DIGITS), links),
        "constants_options": " ".join(f"--{name} {x}" for name, values in _GIVEN.items() for x in values),
        "rates": _document(rates, links),
        "rates_options": " ".join(f"--{name} {x}" for name, x in (_RATES | {"digits": _DIGITS}).items()),
    }


def constants_of(ids: Collection[str], links: html.Links) -> Markup:
    """The constants of these displays, or nothing if they have none."""
    names = [constant.name for constant in CATALOGUE if constant.claim in ids]
    return _document(constant_blocks(_GIVEN, names, _DIGITS), links) if names else Markup()


def _document(blocks: Sequence[Block], links: html.Links) -> Markup:
    pieces = in_order(blocks)
    return Markup("\n").join(
        _table(x, links) if isinstance(x, Table) else html.document(paragraphs(x), links) for x in pieces
    )


def _table(table: Table, links: html.Links) -> Markup:
    head = Markup().join(
        Markup('<th class="{}">{}</th>').format("number" * numeric, html.phrase(heading.parts))
        for heading, numeric in zip(table.header, table.numeric, strict=True)
    )
    rows = Markup("\n").join(
        Markup("<tr>{}</tr>").format(Markup().join(_cell(cell, links) for cell in row)) for row in table.body
    )
    whole = '<div class="scroll"><table class="data">\n<thead><tr>{}</tr></thead>\n{}\n</table></div>'
    return Markup(whole).format(head, rows)


def _cell(cell: Any, links: html.Links) -> Markup:
    if is_number(cell):
        text = cell_text(cell, _DIGITS)
        text = re.sub(r"(?<![\d.])1×", "", re.sub(r"e(-?\d+)", r"×10^{\1}", text)).replace("-", "−")
        return Markup('<td class="number">{}</td>').format(html.words(text))
    kind = "formula" if isinstance(cell, Tex | Math) else "prose"
    return Markup('<td class="{}">{}</td>').format(kind, html.phrase(cell_parts(cell, _DIGITS), links))
