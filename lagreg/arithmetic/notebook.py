"""The tables as which results show in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any


def html_table(rows: Iterable[Sequence[Any]], header: Sequence[str] = ()) -> str:
    """Each cell as text. The classes keep a notebook from reading dollar signs in it as mathematics."""

    def line(cells: Sequence[Any], tag: str) -> str:
        opening = f'<{tag} style="text-align: left; white-space: pre-wrap">'
        return "<tr>" + "".join(f"{opening}{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    lines = [*([line(header, "th")] if header else []), *(line(row, "td") for row in rows)]
    return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(lines)}</table>'
