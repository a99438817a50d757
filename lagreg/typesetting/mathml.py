"""LaTeX as MathML that wraps across lines, and that holds no markup but mathematics."""

import html
import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from lagreg.typesetting.shapes import WIDE

_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUTS = {"mfrac", "msqrt", "mroot", "mspace", "mtable", "mtr", "mtd"}
_LAYOUTS |= {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_TALL = {"mfrac", "mtable", "munder", "munderover"}
_OPERATORS, _WITH_LIMITS = {"∑", "⨂", "sup", "inf", "min"}, {"msub": "munder", "msubsup": "munderover"}
_ATTRIBUTES = {"accent", "form", "linethickness", "lspace", "mathvariant", "rspace", "stretchy", "width"}
_ATTRIBUTES |= {"columnalign", "maxsize", "minsize", "symmetric"}
_WORD_FONTS = ({"normal"}, {"italic"})
_SPELLINGS = {r"\operatorname": r"\mathrm", r"\arg": r"\mathrm{arg}\,", ":=": r"\coloneqq "}
_RELATIONS, _SUMMING = set("=≠<>≤≥≔⇒⇔⇎∈∉∼↦≪⊆≈≍→"), set("+−∪∩·×")
SIGNS = _RELATIONS | _SUMMING | {"⪯", "⪰"}
_OPENING, _CLOSING, _STOPS = set("([{⌊⌈⟨"), set(")]}⌋⌉⟩"), set(",;:.")
_SCRIPTED = ("msub", "msup", "msubsup")
_PIECE = '<math displaystyle="true"><mrow>{}</mrow></math>'  # with no mrow, Firefox breaks it anywhere
_LAST_RESORT, _NEVER = 100, 1000  # as depths
_Joint = IntEnum("_Joint", ["PAUSE", "RELATION", "SUM", "FACTOR"])
_unescaped = cache(html.unescape)
_Run = list[tuple[tuple[int, int], Element]]


def parsed(latex: str) -> Element | None:
    for command, known in _SPELLINGS.items():
        latex = latex.replace(command, known)
    try:
        (row,) = convert_to_element(latex, display="block")
    except Exception:  # a definition's own `latex` can be anything, and the converter has no base error
        return None
    _typeset(row)
    return row


def mathml(latex: str, before: str = "", after: str = "") -> Markup:
    """The formula, with the punctuation that must stay on its first and last lines."""
    if (row := _sides(latex)) is None:
        return Markup("{}<code>{}</code>{}").format(before, latex, after)
    sides = [list(side) for side in row]
    sides[0][0] = f"<mtext>{escape(before)}</mtext>" * bool(before) + sides[0][0]
    sides[-1][-1] += f"<mtext>{escape(after)}</mtext>" * bool(after)
    shown = ["<wbr>".join(map(_PIECE.format, side)) for side in sides]
    return Markup("".join(f'<span class="side">{side}</span>' for side in shown) if shown[1:] else shown[0])


@cache
def _sides(latex: str) -> list[list[str]] | None:
    """Browsers do not break a formula, so a wide one is cut into pieces, in a list for each side."""
    if (row := parsed(latex)) is None:
        return None
    if _width(row) <= WIDE:
        return [["".join(map(_markup, row))]]
    run = list(_jointed([word for whole in _opened(row) for word in _split(whole)]))
    is_relation = min((joint for joint, _ in run[1:]), default=None) == (0, _Joint.RELATION)
    return [_pieces(side) for side in (_cut(run) if is_relation else [run])]


def _jointed(nodes: list[Element]) -> Iterator[tuple[tuple[int, int], Element]]:
    """Each node, with how firmly it holds to the one before: by its depth in brackets, and then by kind."""
    depth, last, takes_operand = 0, Element("mo"), False
    for node in nodes:
        sign, previous = _sign(node), _sign(last)
        follows_term = last.tag != "mo" or previous in _CLOSING or previous == "|"
        if node.tag == "mspace" or sign in _CLOSING | _STOPS or text_of(node)[:1] in _STOPS:
            joint = (_NEVER, 0)
        elif text_of(last).endswith("\xa0") or previous in _STOPS:
            joint = (depth, _Joint.PAUSE)
        elif sign in SIGNS and follows_term:
            joint = (depth, _Joint.SUM if sign in _SUMMING else _Joint.RELATION)
            node.set("form", "infix")
        else:
            is_factor = (last.tag == "mspace" and not takes_operand) or previous == "/"
            joint = (depth, _Joint.FACTOR) if is_factor else (_LAST_RESORT + depth, 0)
        yield joint, node
        depth, last = depth + (sign in _OPENING) - (sign in _CLOSING), node
        if node.tag != "mspace":  # a large operator, or a word such as log
            takes_operand = node.tag.startswith("munder") or (node.tag != "mn" and len(text_of(node)) > 1)


def _sign(node: Element) -> str:
    """Its operator or bracket, which may carry a script."""
    base = node[0] if node.tag in _SCRIPTED else node
    return text_of(base) if base.tag == "mo" else ""


def _cut(run: _Run) -> list[_Run]:
    weakest = min(joint for joint, _ in run[1:])
    starts = [i for i, (joint, _) in enumerate(run) if i == 0 or joint == weakest]
    return [run[start:end] for start, end in pairwise([*starts, len(run)])]


def _pieces(run: _Run) -> list[str]:
    if sum(_width(node) for _, node in run) <= WIDE or all(depth == _NEVER for (depth, _), _ in run[1:]):
        return ["".join(_markup(node) for _, node in run)]
    return [piece for part in _cut(run) for piece in _pieces(part)]


def _width(node: Element) -> float:
    if node.tag in ("mfrac", "mtable"):
        return max(map(_width, node), default=0)
    if node.tag.startswith(("msub", "msup", "munder")):
        return _width(node[0]) + 0.7 * max(map(_width, node[1:]))
    return len(text_of(node)) + (text_of(node) in SIGNS) + sum(map(_width, node))


def _opened(row: Element) -> Iterator[Element]:
    """The nodes of a row, with wide brackets taken apart. Those then have a fixed size."""
    for node in row:
        is_scripted = node.tag in _SCRIPTED
        group = node[0] if is_scripted else node
        if group.tag != "mrow" or _width(group) <= WIDE or group.find("mtable") is not None:
            yield node
            continue
        for fence in group.findall("mo[@fence]"):
            if fence.get("stretchy") != "false":
                fence.attrib |= {"stretchy": "true", "symmetric": "true", "minsize": "2em", "maxsize": "2em"}
        *first, last = _opened(group)
        if is_scripted:
            node[0] = last
        yield from (*first, node if is_scripted else last)


def _split(node: Element) -> Iterator[Element]:
    """Words, one by one."""
    if node.tag != "mtext":
        yield node
        return
    for word in re.findall("[^\xa0]*\xa0|[^\xa0]+", text_of(node)):
        (piece := Element("mtext")).text = word
        yield piece


def text_of(node: Element) -> str:
    text = _unescaped(node.text or "")
    return "∼" if (node.tag, text) == ("mi", "~") else text


def _typeset(parent: Element) -> None:
    """The spacing and sizes that TeX would choose, where the converter leaves others."""
    for before, node in zip([None, *parent], parent, strict=False):
        _typeset(node)
        text = text_of(node)
        if node.tag == "mrow" and len(node) > 1 and {x.get("mathvariant") for x in node} in _WORD_FONTS:
            node.attrib, node.text = (
                {"mathvariant": node[0].attrib["mathvariant"]},
                "".join(map(text_of, node)),
            )
            node.tag, node[:] = "mi", []  # a word comes letter by letter
        elif node.tag == "mi" and text in (":", ";", "⪯", "⪰", "∼"):
            node.tag, node.text = "mo", text
        elif text in ("/", "|", "‖") and node.tag == "mo":
            node.attrib |= {"lspace": "0", "rspace": "0"}
        elif text == "−" and before is not None and before.tag == "mo" and text_of(before) not in ")]|":
            node.set("form", "prefix")
        elif re.fullmatch("[Α-Ω]", text):
            node.set("mathvariant", "normal")
        elif node.tag in _WITH_LIMITS and text_of(node[0]) in _OPERATORS:
            node.tag = _WITH_LIMITS[node.tag]
        for script in node[1:] if node.tag.startswith(("msub", "msup", "munder")) else ():
            for sign in script.iter("mo"):
                sign.attrib |= {"lspace": "0", "rspace": "0"}
    if not any(inner.tag in _TALL or text_of(inner) == "∫" for inner in parent.iter()):
        for fence in parent.findall("mo[@fence]"):  # a bracket that can stretch is set wider
            fence.set("stretchy", "false")


def _markup(node: Element) -> str:
    """Only known tags and attributes pass, since LaTeX can ask for links and styles."""
    tag, text = node.tag if node.tag in _TOKENS | _LAYOUTS else "mrow", text_of(node)
    if tag in ("mi", "mo") and len(text) > 1 and text[0].isalpha():
        return _word(text, italic=node.get("mathvariant") == "italic")
    shown = "".join(f' {name}="{escape(value)}"' for name, value in node.items() if name in _ATTRIBUTES)
    return f"<{tag}{shown}>{escape(text) if tag in _TOKENS else ''.join(map(_markup, node))}</{tag}>"


def _word(text: str, italic: bool = False) -> str:
    return f'<mi class="{"word variable" if italic else "word"}">{escape(text)}</mi>'
