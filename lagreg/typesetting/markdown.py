"""Lines as Markdown, with formulas between dollars."""

import re
from collections.abc import Iterable, Sequence

from lagreg.typesetting.lines import Code, Line, Strong, Tex, flattened


def escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|$#~&!]", r"\\\g<0>", re.sub(r"\s+", " ", text))


def phrase(parts: Sequence[str]) -> str:
    return "".join(map(_part, parts))


def _part(part: str) -> str:
    if isinstance(part, Tex):
        return f"${part.strip()}$"
    if isinstance(part, Code):
        fence = "`" * (1 + max(map(len, re.findall("`+", part)), default=0))
        padding = " " * (len(fence) > 1)
        return f"{fence}{padding}{' '.join(part.split())}{padding}{fence}"
    if isinstance(part, Strong):
        return re.sub(r"\S.*\S|\S", r"**\g<0>**", escape(part))
    return escape(part)


def document(lines: Iterable[Line]) -> str:
    """Inner lines make a list."""
    shown = []
    for depth, line in flattened(lines):
        text = re.sub(r"^(\d*)([-+.)])(?= |$)", r"\1\\\2", phrase(line.parts).strip())
        start = "#" * line.heading + " " if line.heading else "  " * (depth - 1) + "- " * bool(depth)
        shown += [*[""] * (not depth or bool(line.heading)), start + text]
    return "\n".join(shown).lstrip("\n")
