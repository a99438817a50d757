"""A statement laid out as nested lines of mathematics, one relation a line."""

from functools import cache
from typing import NamedTuple

import sympy
from markupsafe import Markup

from lagreg.claims.record import Claim
from lagreg.typesetting import html, lines
from lagreg.typesetting.mathml import mathml


class Line(NamedTuple):
    shown: Markup
    inner: tuple["Line", ...] = ()


def statement_lines(claim: Claim) -> tuple[Line, ...]:
    def shown(line: lines.Line) -> Line:
        return Line(html.phrase(line.parts), tuple(map(shown, line.inner)))

    return tuple(map(shown, claim.lines))


@cache
def definitions_in(claim: Claim) -> list[Claim]:
    """The definitions of the terms in a statement, in the order in which they appear."""
    if claim.statement is None:
        return []
    whole = sympy.Tuple(*(written for written, _ in claim.hypotheses), claim.statement)
    found = (getattr(node, "definition", claim) for node in sympy.preorder_traversal(whole))
    return [definition for definition in dict.fromkeys(found) if definition is not claim]


@cache
def defined_term(definition: Claim) -> Markup:
    assert definition.signature is not None
    return mathml(definition.notation().term(definition))
