"""Where TeX may break a formula: best before a relation, then before a sign, and last within a product."""

import re
from collections.abc import Iterator, Sequence

from lagreg.typesetting.shapes import RELATION, TOKEN, WIDE, width

_OPENING, _CLOSING = r"\{$|\\left(?![a-z])|\\begin$", r"\}$|\\right(?![a-z])|\\end$"
_TALL = re.compile(r"\\(?:frac|sum|prod|int|sup|inf|bigotimes|begin)(?![a-z])")
_SPACED = re.compile(r"\\(?:left|log|exp|sum|int|sup|inf|max|min|operatorname)(?![a-z])")
_PENALTIES = {rf"{RELATION}|\\Rightarrow": 50, "[-+]": 200, ",": 300, r"\\,|\\cdot$": 1200}
_FOR_WORDS, _FOR_A_BRACKET = 150, 500
_AFTER_OPENING = 9000  # a last resort, for nested means with no other joint


def breakable(latex: str, depth: int | None = 0) -> str:
    """TeX does not break within \\left and \\right, so those get a fixed size. `depth` counts them."""
    depth = depth if width(latex) > WIDE else None
    pieces, shown = list(_pieces(TOKEN.findall(latex))), ""
    for before, (first, *rest), after in zip([[""], *pieces], pieces, [*pieces[1:], [""]], strict=False):
        inside, cost = "".join(rest[:-1]), _FOR_A_BRACKET * (depth or 0)
        penalty = next((cost + own for sign, own in _PENALTIES.items() if re.match(sign, first)), None)
        if rest and first.startswith(r"\left"):
            shown += _bracketed(first[5:], inside, rest[-1][6:], depth)
        elif before == [r"\text"] and depth is not None:
            gap = rf"}}\penalty{cost + _FOR_WORDS}\ \text{{"
            shown += f"{{{inside.replace(' ', gap)}}}"
        elif rest:
            shown += first + (breakable(inside, None) if first == "{" else inside) + rest[-1]
        elif first == r"\," and _SPACED.match(after[0]):  # TeX leaves room there by itself
            shown += " " if depth is None else rf"\penalty{penalty} "
        elif depth is None or penalty is None or not shown.strip() or before[0] in "_^":
            shown += first
        else:
            shown += rf",\penalty{penalty} " if first == "," else rf"\penalty{penalty} {first}\nobreak "
    return shown.replace(r"\text{}", "")


def _pieces(tokens: Sequence[str]) -> Iterator[list[str]]:
    """Each token by itself, and each group whole."""
    piece, level = [], 0
    for token in tokens:
        piece.append(token)
        level += bool(re.match(_OPENING, token)) - bool(re.match(_CLOSING, token))
        if level <= 0:
            yield piece
            piece, level = [], 0
    yield from ([token] for token in piece)


def _bracketed(left: str, inside: str, right: str, depth: int | None) -> str:
    is_tall = _TALL.search(re.sub(r"[_^]\{[^{}]*\}", "", inside))
    if depth is None or width(inside) <= WIDE:
        if is_tall or r"\middle" in inside or "." in (left, right):
            return rf"\mathopen{{}}\left{left} {breakable(inside, None)}\right{right}"
        return rf"\mathopen{{{left}}}{{{breakable(inside, None)}}}\mathclose{{{right}}}"
    size = r"\bigg" if is_tall else r"\big"
    parts = (
        size + "m" + x[0][7:] if x[0].startswith(r"\middle") else "".join(x)
        for x in _pieces(TOKEN.findall(inside))
    )
    opening = rf"{size}l{left}\penalty{_AFTER_OPENING} "
    return rf"{opening}{breakable(''.join(parts), depth + 1)}{size}r{right} "
