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
_TALL = {"mfrac", "mtable", "munder", "munderover"}
_OPERATORS, _WITH_LIMITS = {"∑", "⨂", "sup", "inf", "min"}, {"msub": "munder", "msubsup": "munderover"}
_ATTRIBUTES = {"accent", "form", "linethickness", "lspace", "mathvariant", "rspace", "stretchy", "width"}
_SPELLINGS = {r"\operatorname": r"\mathrm", r"\arg": r"\mathrm{arg}\,", ":=": r"\coloneqq "}
_RELATIONS, _SUMMING = set("=≠<>≤≥≔⇒"), set("+−∧∨")


@cache
def mathml(latex: str) -> Markup:
    """Browsers do not break a formula, so it is cut before its outermost relations and signs."""
    try:
        (row,) = convert_to_element(_respelled(latex), display="block")
    except Exception:  # a definition's own `latex` can be anything, and the converter has no base error
        return Markup("<code>{}</code>").format(latex)
    _typeset(row)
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


def _respelled(latex: str) -> str:
    for command, known in _SPELLINGS.items():
        latex = latex.replace(command, known)
    return latex


def _text(node: Element) -> str:
    return html.unescape(node.text or "")


def _typeset(parent: Element) -> None:
    """The spacing and sizes that TeX would choose, where the converter leaves others."""
    for before, node in zip([None, *parent], parent, strict=False):
        _typeset(node)
        text = _text(node)
        if text in (":", ";", "⪯"):
            node.tag = "mo"
        elif text == "/":
            node.attrib |= {"lspace": "0", "rspace": "0"}
        elif text == "−" and before is not None and before.tag == "mo" and _text(before) not in ")]|":
            node.set("form", "prefix")
        elif re.fullmatch("[Α-Ω]", text):
            node.set("mathvariant", "normal")
        elif node.tag in _WITH_LIMITS and _text(node[0]) in _OPERATORS:
            node.tag = _WITH_LIMITS[node.tag]
    if not any(inner.tag in _TALL or _text(inner) == "∫" for inner in parent.iter()):
        for fence in parent.findall("mo[@fence]"):  # a bracket that can stretch is set wider
            fence.set("stretchy", "false")


def _markup(node: Element) -> str:
    """Only known tags and attributes pass, since LaTeX can ask for links and styles."""
    variants = {child.get("mathvariant") if child.tag == "mi" else None for child in node}
    if node.tag == "mrow" and len(node) > 1 and variants in ({"normal"}, {"italic"}):
        return _word("".join(map(_text, node)), italic=variants == {"italic"})  # it comes letter by letter
    tag, text = node.tag if node.tag in _TOKENS | _LAYOUTS else "mrow", _text(node)
    if tag in ("mi", "mo") and len(text) > 1 and text[0].isalpha():
        return _word(text)
    shown = "".join(f' {name}="{escape(value)}"' for name, value in node.items() if name in _ATTRIBUTES)
    return f"<{tag}{shown}>{escape(text) if tag in _TOKENS else ''.join(map(_markup, node))}</{tag}>"


def _word(text: str, italic: bool = False) -> str:
    return f'<mi class="{"word variable" if italic else "word"}">{escape(text)}</mi>'
