"""Lay out a table for a terminal of a given width. A number is never broken across lines."""

import textwrap
from itertools import zip_longest

_GAP = "  "
_NARROWEST = 18  # text wraps down to this width, and no further


def column_groups(widths: list[int], keys: int, room: int, gap: float) -> list[list[int]]:
    """The columns of the fewest tables that fit, evenly shared. Each repeats the first `keys`."""
    groups = _filled(widths, keys, room, gap)
    while len(groups) > 1 and room > 0 and len(evener := _filled(widths, keys, room, gap)) == len(groups):
        groups, room = evener, room - 1
    return groups


def _filled(widths: list[int], keys: int, room: int, gap: float) -> list[list[int]]:
    groups = [list(range(min(keys + 1, len(widths))))]
    for i in range(keys + 1, len(widths)):
        if sum(widths[j] + gap for j in groups[-1]) + widths[i] > room:
            groups.append(list(range(keys)))
        groups[-1].append(i)
    return groups


def split_layout(header: list[str], lines: list[list[str]], numeric: list[bool], room: int, keys: int) -> str:
    """The columns that do not fit in `room` go into further tables."""
    widths = [max(map(len, column)) for column in zip(header, *lines, strict=True)]
    least = [width if right else min(width, _NARROWEST) for width, right in zip(widths, numeric, strict=True)]
    return "\n\n".join(
        layout(
            [header[i] for i in own], [[x[i] for i in own] for x in lines], [numeric[i] for i in own], room
        )
        for own in column_groups(least, keys, room, len(_GAP))
    )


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
