"""Breaks a long formula into lines, at its weakest operators. Only white space changes."""

import re
from itertools import accumulate

WIDTH = 106
# After what a line may end, from the weakest up, and how far the lines that follow are indented.
_BREAKS = [
    (r"^(?:forall|exists|fun) .*?(?:,|=>) ", 0),
    (r" -> ", 0),
    (r" \\/ ", 0),
    (r" /\\ ", 0),
    (r" (?:<=|<|=|<>) ", 2),
    (r" [-+] ", 0),
    (r" [*/] ", 0),
    (r" ", 2),
]


def _outermost(text: str) -> str:
    """The text with all that is inside brackets, or under a later quantifier, blotted out."""
    depths = accumulate({"(": 1, ")": -1}.get(letter, 0) for letter in text)  # below 0 after a last bracket
    outer = "".join("#" if depth else letter for letter, depth in zip(text, depths, strict=True))
    return re.sub(r"(?<= )(?:forall|exists|fun) .*", lambda scope: "#" * len(scope[0]), outer)


def wrapped(text: str, indent: int) -> str:
    """The first line is taken to start at `indent`."""
    if indent + len(text) <= WIDTH:
        return text
    outer = _outermost(text.rstrip(" -></\\=+*"))
    for pattern, deeper in _BREAKS:
        if cuts := [found.end() for found in re.finditer(pattern, outer)]:
            pieces = [text[start:end].rstrip() for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
            return _filled(pieces, indent, indent + deeper, is_tight=pattern != " -> " and pattern[0] != "^")
    return f"({wrapped(text[1:], indent + 1)}" if text.startswith("(") else text


def _filled(pieces: list[str], indent: int, later: int, is_tight: bool) -> str:
    text = last = wrapped(pieces[0], indent)
    used = indent + len(text)
    for piece in pieces[1:]:
        if is_tight and "\n" not in last and used + 1 + len(piece) <= WIDTH:
            text, used = f"{text} {piece}", used + 1 + len(piece)
        else:
            last, used = wrapped(piece, later), later + len(piece)
            text += f"\n{' ' * later}{last}"
    return text
