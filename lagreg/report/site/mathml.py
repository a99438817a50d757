"""LaTeX as MathML that wraps across lines, and that holds no markup but mathematics."""

import html
import re
from functools import cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUTS = {"mfrac", "msqrt", "mroot", "mspace", "mtable", "mtr", "mtd"}
_LAYOUTS |= {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_ATTRIBUTES = {"accent", "form", "linethickness", "lspace", "mathvariant", "rspace", "stretchy", "width"}
_RELATIONS, _SUMMING = set("=≠<>≤≥≔⇒"), set("+−∧∨")


@cache
def mathml(latex: str) -> Markup:
    """Browsers do not break a formula, so it is cut before its outermost relations and signs."""
    try:
        (row,) = convert_to_element(
            latex.replace(r"\operatorname", r"\mathrm").replace(":=", r"\coloneqq "), display="block"
        )
    except Exception:  # a definition's own `latex` can be anything, and the converter has no base error
        return Markup("<code>{}</code>").format(latex)
    sides: list[list[str]] = [[""]]
    for node in row:
        sign = _text(node) if node.tag == "mo" and sides[-1][-1] else ""
        if sign in _RELATIONS:
            sides.append([""])
        elif sign in _SUMMING and not sides[-1][-1].endswith("</mo>"):
            sides[-1].append("")
        if sign and not sides[-1][-1]:
            node.set("form", "infix")
        sides[-1][-1] += _markup(node)
    pieces = ("<wbr>".join(f'<math displaystyle="true">{term}</math>' for term in side) for side in sides)
    return Markup("".join(f'<span class="side">{piece}</span>' for piece in pieces))


def _text(node: Element) -> str:
    return html.unescape(node.text or "")


def _markup(node: Element) -> str:
    """Only known tags and attributes pass, since LaTeX can ask for links and styles."""
    variants = {child.get("mathvariant") if child.tag == "mi" else None for child in node}
    if len(node) > 1 and variants in ({"normal"}, {"italic"}):  # the converter spells a word out
        return _word("".join(map(_text, node)), italic=variants == {"italic"})
    tag, text = node.tag if node.tag in _TOKENS | _LAYOUTS else "mrow", _text(node)
    if tag in ("mi", "mo") and len(text) > 1 and text[0].isalpha():
        return _word(text)
    if text == ":":
        tag = "mo"
    attributes = {name: value for name, value in node.items() if name in _ATTRIBUTES}
    if tag == "mi" and re.fullmatch("[Α-Ω]", text):
        attributes["mathvariant"] = "normal"
    shown = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{shown}>{escape(text) if tag in _TOKENS else ''.join(map(_markup, node))}</{tag}>"


def _word(text: str, italic: bool = False) -> str:
    return f'<mi class="{"word variable" if italic else "word"}">{escape(text)}</mi>'
