"""Lines as plain Unicode text."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from xml.etree.ElementTree import Element

from lagreg.typesetting.lines import Code, Line, Tex, flattened
from lagreg.typesetting.mathml import SIGNS, parsed, text_of
from lagreg.typesetting.shapes import WIDE

_TIE = "\N{NO-BREAK SPACE}"
_ABOVE, _BELOW = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"), str.maketrans("0123456789+", "₀₁₂₃₄₅₆₇₈₉₊")
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304"}
_BRACKETED = re.compile(r"\([^()]*\)|\{[^{}]*\}|\[[^][]*\]|⟨[^⟨⟩]*⟩")


def phrase(parts: Sequence[str]) -> str:
    return _tied(parts).replace(_TIE, " ")


def document(lines: Iterable[Line], width: int = 110, underlined: bool = False) -> str:
    shown = []
    for depth, line in flattened(lines):
        margin = "  " * depth
        rows = textwrap.wrap(
            _tied(line.parts),
            max(width, len(margin) + 24),
            initial_indent=margin,
            subsequent_indent=margin + "    ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        if line.heading and underlined:
            rows.append("=-"[line.heading > 1] * max(map(len, rows), default=0))
        shown += [*[""] * bool(line.heading), *(rows or [""])]
    return "\n".join(shown).replace(_TIE, " ").lstrip("\n")


def _tied(parts: Sequence[str]) -> str:
    """With ties where a line should not break. A command is never broken."""
    shown = (_formula(part) if isinstance(part, Tex) else part for part in parts)
    return "".join(x.replace(" ", _TIE) if isinstance(x, Code) else x for x in shown)


@cache
def _formula(latex: str) -> str:
    row = parsed(latex)
    return (
        latex
        if row is None
        else _kept_whole(re.sub(rf"[ {_TIE}]{{2,}}", lambda gap: min(gap[0]), _row(row)).strip())
    )


def _kept_whole(text: str) -> str:
    return text.replace(" ", _TIE) if len(text) <= WIDE else text


def _row(row: Element, small: bool = False) -> str:
    shown, nodes = "", [*row, Element("mtext")]
    texts = [_node(node, small) for node in nodes]
    for (node, text), (after, following) in pairwise(zip(nodes, texts, strict=True)):
        is_sign = node.tag == "mo" and text in SIGNS
        if is_sign and not small and shown.rstrip(" " + _TIE)[-1:] not in ("", *"([{⟨,:", *SIGNS):
            text = f" {text}{_TIE}"
        elif is_sign and not small and not shown and text in "=≤≥<>":  # a later row of a chain
            text += _TIE
        elif text in (",", ";", ":") and not small:
            text = " : " if text == ":" and following != " " else f"{text} "
        elif not is_sign and not _ends_a_term(after):
            text = {"1/2": "½", "1/4": "¼"}.get(text, f"({text})") if node.tag == "mfrac" else text
            text += _TIE * _needs_space(node, following)
        shown += text
    return shown


def _ends_a_term(node: Element) -> bool:
    return node.tag == "mtext" or node.get("form") == "postfix" or text_of(node) in (*SIGNS, *",;:)]}‖")


def _needs_space(node: Element, following: str) -> bool:
    """After log, a large operator or a script, which would run into a letter."""
    base = node[0] if node.tag.startswith(("msub", "msup", "munder")) else node
    if text_of(base) in ("∑", "∏", "∫", "⨂", "sup", "inf"):
        return True
    if node.tag == "mi" and following.startswith(("log", "exp", "sin", "cos")):
        return True
    if node.tag == "mn":
        return bool(re.match("[A-Za-z]{2}|[∑∫]", following))
    return (following[:1].isalnum() or following[:1] in "∑∫") and (base is not node or len(text_of(node)) > 1)


def _node(node: Element, small: bool) -> str:
    match node.tag, list(node):
        case "mspace", _:
            return "" if node.get("width", "").startswith("neg") else " "
        case "mtext", _:
            return text_of(node).replace(_TIE, " ")
        case "mfrac", (top, bottom):
            return _grouped(_node(top, small), r"[+−/∑]|log\S?\s") + "/" + _grouped(_node(bottom, small))
        case "msqrt", _:
            return "√" + _grouped(_row(node, small), r"^(?!\d+$|.$)")
        case "mover", (base, accent) if text_of(accent) in _ACCENTS:
            return _node(base, small) + _ACCENTS[text_of(accent)]
        case (("msub" | "munder"), (base, below)):
            return _node(base, small) + _script("_", below)
        case (("msup" | "mover"), (base, above)):
            return _node(base, small) + _script("^", above)
        case (("msubsup" | "munderover"), (base, below, above)):
            scripts = [_script("_", below), _script("^", above)]
            return _node(base, small) + "".join(scripts[:: -1 if scripts[1][:1] in "′″‴" else 1])
        case "mtable", rows:
            return "; ".join(", ".join(_row(cell, small) for cell in cells) for cells in rows)
        case _, []:
            return "𝟙" if (text_of(node), node.get("mathvariant")) == ("1", "bold") else text_of(node)
    return _kept_whole(_row(node, small))


def _grouped(text: str, loose: str = r"[\s+−/·]|^\d+[^\d.]") -> str:
    """In brackets, if something loose shows outside all brackets."""
    outside = text
    while (inner := _BRACKETED.sub("\0", outside)) != outside:
        outside = inner
    return f"({text})" if re.search(loose, outside) else text


def _script(mark: str, script: Element) -> str:
    text = _node(script, small=True).strip().replace(" ", _TIE)
    if re.fullmatch("[′″‴]+", text):
        return text
    if re.fullmatch(r"−?\d+" if mark == "^" else r"\d+|\+", text):
        return text.translate(_ABOVE if mark == "^" else _BELOW)
    if text == "⊤":
        return "ᵀ"
    return mark + (text if len(text) == 1 or re.fullmatch(r"\([^()]*\)", text) else f"{{{text}}}")
