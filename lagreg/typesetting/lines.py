"""Text that is written once, and rendered in any format. A part that is a plain `str` is words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_SCRIPT = r"\{[^{}]{1,40}\}|\([^()]{1,40}\)|[^\W_²³]{1,4}(?![^\W_²³])|[+*⋆∞]"
# A letter with scripts, as words spell it: C_B, C_{B,s}, T^(1/2s).
SCRIPTED = re.compile(
    rf"(?:(?<![A-Za-z_/-])(?P<base>[A-Za-z])|(?P<other>[Α-ω)\]⌋⌉|\d]))(?=[_^])"
    rf"(?:_(?P<below>{_SCRIPT}))?(?:\^(?P<above>{_SCRIPT}))?(?<=[^_^])(?![_^])"
)
# A lone letter is a variable, unless it is a word, labels a line or an appendix, or is part of a name.
LONE = re.compile(
    r"(?<![A-Za-z_'’.\\-])(?<!Appendix )(?<!(?<![\wΑ-ω])\((?=.\)))([B-HJ-Zb-z])(?![A-Za-z\d_'’]|\.\w)"
)


class Tex(str):
    """A formula in LaTeX."""


class Code(str):
    """Something to type."""


class Strong(str):
    """Words in bold."""


class Ref(str):
    """The name of a claim, which links to it where a format can."""

    id: str

    def __new__(cls, text: str, id: str = "") -> "Ref":
        ref = super().__new__(cls, text)
        ref.id = id
        return ref


class Line(NamedTuple):
    parts: tuple[str, ...]
    inner: tuple["Line", ...] = ()  # indented beneath it
    heading: int = 0  # its level, from 1, if it is one


def line(*parts: str, inner: Iterable[Line] = ()) -> Line:
    return Line(parts, tuple(inner))


def heading(*parts: str, level: int = 1) -> Line:
    return Line(parts, (), level)


def with_formulas(text: str) -> list[str]:
    """The parts of a text whose formulas stand between dollar signs."""
    return [Tex(piece) if i % 2 else piece for i, piece in enumerate(text.split("$")) if piece]


def listed(items: Sequence[str], last: str = " and ") -> list[str]:
    """The parts of "a, b and c"."""
    joints = [*[", "] * (len(items) - 2), last][: len(items) - 1]
    return [part for item, joint in zip(items, [*joints, ""], strict=False) for part in (item, joint) if part]


def flattened(lines: Iterable[Line], depth: int = 0) -> Iterator[tuple[int, Line]]:
    """Each line in order, with its depth."""
    for each in lines:
        yield depth, each
        yield from flattened(each.inner, depth + 1)


def scripted(words: str) -> Iterator[tuple[str, str, str]]:
    """Words in pieces, each with its subscript and superscript. Most have neither."""
    done = 0
    for found in SCRIPTED.finditer(words):
        below, above = (_bare(found[name] or "") for name in ("below", "above"))
        if below or above:
            yield words[done : found.start()], "", ""
            yield found["base"] or found["other"], below, above
            done = found.end()
    yield words[done:], "", ""


def _bare(script: str) -> str:
    return script[1:-1] if script.startswith(("{", "(")) else script
