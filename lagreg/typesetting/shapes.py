"""What can be seen of a formula from its LaTeX: how wide it is, and how tightly it holds together."""

import re
from enum import IntEnum
from functools import lru_cache
from string import Formatter

WIDE = 26  # characters; a piece that is no wider fits on a telephone, and is not broken
TOKEN = re.compile(r"\\(?:left|right|middle)(?![a-z])\s*(?:\\[a-zA-Z]+|\\.|.)|\\[a-zA-Z]+|\\.|.", re.DOTALL)
RELATION = r"[=<>]|\\(?:le|ge|leq|geq|ne|neq|in|notin|sim|ll|preceq|succeq|subseteq|mapsto)(?![a-z])"
_UNSEEN = re.compile(r"[{}^_ ]|\\(?:math[a-z]+|operatorname|text|wide[a-z]+|hat|begin|end|[,;!])")
_RUNS_ON = re.compile(r"\\(?:sum|prod|int|sup|inf|arg|min|max|bigotimes|log)(?![a-z])")
_FUNCTION = re.compile(r"\\(?:min|max|log)(?:[_^](?:\{\}|\w))*\(\)")
_SCRIPT = r"[_^](?:\{\}|\\[a-zA-Z]+|\w)"
_SIDE_BY_SIDE = re.compile(r"(?<!\\hat)(?<!\\bar)(?<!\\widehat)(?<!\\nabla)(?<=\S) +[\w\\(]")

_SPACE = re.compile(r"(?<!\\)\\[ ,;!]|\s")
_BETWEEN = rf"[,;:&]|\\\\|\\mid\b|{RELATION}"
_OPENS = re.compile(rf"(?:[{{(\[|]|\\langle|\\lfloor|\\lceil|{{cases}}|\\text{{[^{{}}]*}}|{_BETWEEN})$")
_CLOSES = re.compile(rf"[\])}}]|\\right|\\middle|\\text|{_BETWEEN}")


class Rank(IntEnum):
    SUM = 1
    OPEN = 2  # a sum over an index or the like, which would swallow the next factor
    PRODUCT = 3
    RAISED = 4  # it cannot take an exponent
    ATOM = 5


def opens(token: str) -> bool:
    return token in ("{", "(", "[", r"\{") or (token.startswith(r"\left") and token != r"\leftarrow")


def closes(token: str) -> bool:
    return token in ("}", ")", "]", r"\}") or (token.startswith(r"\right") and token != r"\rightarrow")


def skeleton(latex: str) -> str:
    """What stands outside all braces and brackets, with {} or () for each."""
    depth, kept = 0, []
    for token in TOKEN.findall(latex):
        if depth == 0:
            kept.append("{}" if token == "{" else "()" if opens(token) else token)
        depth += opens(token) - closes(token)
    return "".join(kept)


@lru_cache(maxsize=1 << 14)
def rank(latex: str) -> Rank:
    outside = _FUNCTION.sub("f()", skeleton(latex))
    if re.search(rf"(?<![_^])[-+,](?<!\\,)|\\text|{RELATION}", outside):
        return Rank.SUM
    if _RUNS_ON.search(outside):
        return Rank.OPEN
    if re.search(r"\\,|\\cdot|/|^\d+(?![\d.]|$|\^)|(?<=.)\\frac|\\frac\{\}\{\}.", outside):
        return Rank.PRODUCT
    if _SIDE_BY_SIDE.search(re.sub(_SCRIPT, "", outside)):
        return Rank.PRODUCT
    if re.search(r"\\log|\\exp", skeleton(latex)):  # log(x)^y could be log(x^y)
        return Rank.RAISED
    is_raised = re.search(r"\\frac|\\sqrt|\\begin|(?:\^(?:\{\}|\\?\w+)|')(?:_(?:\{\}|\\?\w+))?$", outside)
    return Rank.RAISED if is_raised else Rank.ATOM


def bracketed(latex: str, least: Rank, brackets: str = "()") -> str:
    """In brackets, unless it holds together at least so tightly."""
    return latex if rank(latex) >= least else rf"\left{brackets[0]}{latex}\right{brackets[1]}"


def width(latex: str) -> int:
    """Roughly, in characters. A sign counts double for the space around it."""
    shown = re.sub(r"\\text\{([^{}]*)\}", lambda words: "0" * len(words[1]), latex)
    seen = sum(not _UNSEEN.fullmatch(token) for token in TOKEN.findall(shown))
    return seen + len(re.findall(rf"[-+]|\\(?:log|exp|max|min|sum)|{RELATION}", shown))


@lru_cache(maxsize=1 << 10)
def fields(template: str) -> frozenset[str]:
    return frozenset(name for name, _, _ in places(template))


@lru_cache(maxsize=1 << 10)
def places(template: str) -> list[tuple[str, Rank, bool]]:
    """Each field of a template in turn, the rank that spares it brackets, and whether it is in a script."""
    marked = "".join(
        text + ("" if field is None else f"@{field}@") for text, field, _, _ in Formatter().parse(template)
    )
    # Braces that only group a base, as in {x}^2, do not show.
    marked = re.sub(r"(?<![_^]){(@\w+@)}(?=[_^])", r"\1", marked)
    edge = "," if re.search(rf"\\text|{RELATION}", skeleton(marked)) else "*"
    pieces = (edge + marked + edge).split("@")
    found = []
    for i in range(1, len(pieces), 2):
        before, after = _SPACE.sub("", pieces[i - 1]), _SPACE.sub("", pieces[i + 1])
        is_apart = _OPENS.search(before) and _CLOSES.match(after)
        needed = Rank.SUM if is_apart else Rank.ATOM if after.startswith(("^", "_", "'")) else Rank.RAISED
        is_small = bool(re.search(r"[_^]\{\}$", skeleton("".join(pieces[:i])).replace("^()", "^{}")))
        is_small &= sum(opens(token) - closes(token) for token in TOKEN.findall("".join(pieces[:i]))) > 0
        found.append((pieces[i], needed, is_small))
    return found
