"""Lay out a table for a terminal of a given width. A number is never broken across lines."""

import textwrap
from itertools import zip_longest

_GAP = "  "
_NARROWEST = 24  # text wraps down to this width, and no further


def layout(header: list[str], lines: list[list[str]], numeric: list[bool], room: int) -> str:
    """Columns if they fit in `room` once long text is wrapped, and otherwise a block for each row."""
    widths = [max(map(len, column)) for column in zip(header, *lines, strict=True)]
    while (excess := sum(widths) + len(_GAP) * (len(widths) - 1) - room) > 0:
        width, widest = max(((w, i) for i, w in enumerate(widths) if not numeric[i]), default=(0, 0))
        if width <= _NARROWEST:
            return "\n\n".join(_block(header, line) for line in lines)
        widths[widest] = max(width - max(excess // 4, 1), _NARROWEST)
    rule = ["-" * width for width in widths]
    return "\n".join(_row(line, widths, numeric) for line in [header, rule, *lines])


def _row(cells: list[str], widths: list[int], numeric: list[bool]) -> str:
    wrapped = [
        [cell] if len(cell) <= width else textwrap.wrap(cell, width)
        for cell, width in zip(cells, widths, strict=True)
    ]
    formats = [f"{'>' if right else '<'}{width}" for width, right in zip(widths, numeric, strict=True)]
    lines = zip_longest(*wrapped, fillvalue="")
    return "\n".join(_GAP.join(map(format, line, formats)).rstrip() for line in lines)


def _block(header: list[str], cells: list[str]) -> str:
    width = max(map(len, header))
    return "\n".join(f"{name:<{width}}{_GAP}{cell}" for name, cell in zip(header, cells, strict=True) if cell)
