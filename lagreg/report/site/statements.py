"""A statement laid out as nested lines of mathematics, one relation a line."""

from functools import cache
from typing import Any, NamedTuple

import sympy
from markupsafe import Markup

from lagreg.claims.record import Claim
from lagreg.report.site.mathml import mathml
from lagreg.statements import forms
from lagreg.statements.latex import as_latex

_RISING = (sympy.LessThan, sympy.StrictLessThan)


class Line(NamedTuple):
    """A relation, or the condition under which the `inner` lines hold."""

    shown: Markup
    inner: tuple["Line", ...] = ()


@cache
def statement_lines(claim: Claim) -> tuple[Line, ...]:
    if claim.statement is None:
        return ()
    lines, given = _lines(claim.statement), [written for written, _ in claim.hypotheses]
    return (Line(_phrase("Given", _listed(given)), lines),) if given else lines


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
    return _math(definition(*(sympy.Symbol(x.data) for x in definition.signature.parameters)))


def _math(written: Any) -> Markup:
    return mathml(as_latex(written))


def _phrase(*parts: str) -> Markup:
    words = Markup('<span class="words">{}</span>')
    return Markup(" ").join(part if isinstance(part, Markup) else words.format(part) for part in parts)


def _conjuncts(formula: Any) -> list[Any]:
    if isinstance(formula, forms.And | sympy.And):
        return [part for arg in formula.args for part in _conjuncts(arg)]
    return [formula]


def _listed(formulas: Any) -> Markup:
    *most, last = [_math(part) for formula in formulas for part in _conjuncts(formula)] or [_math(sympy.true)]
    item = Markup('<span class="item">{}{}</span>')
    return Markup(" ").join([*(item.format(part, ",") for part in most), item.format(last, "")])


def _lines(formula: Any) -> tuple[Line, ...]:
    """a ≤ b and then b ≤ c share a line."""
    chains: list[list[Any]] = []
    for part in _conjuncts(formula):
        last = chains[-1][-1] if chains else None
        if isinstance(last, _RISING) and isinstance(part, _RISING) and last.rhs == part.lhs:
            chains[-1].append(part)
        else:
            chains.append([part])
    return tuple(_chained(*chain) if len(chain) > 1 else _line(*chain) for chain in chains)


def _chained(first: Any, *rest: Any) -> Line:
    signs = {"<": "<", "<=": r"\leq"}
    return Line(mathml(as_latex(first) + "".join(f" {signs[r.rel_op]} {as_latex(r.rhs)}" for r in rest)))


def _line(formula: Any) -> Line:
    args = formula.args
    if isinstance(formula, forms.Implies | sympy.Implies):
        return Line(_phrase("if", _listed(args[:1]), "then"), _lines(args[1]))
    if isinstance(formula, forms.ForAll):
        condition = () if args[1] == forms.And() else ("with", _listed(args[1:2]))
        variables = args[0] if isinstance(args[0], sympy.Tuple) else args[:1]
        return Line(_phrase("for all", _listed(variables), *condition), _lines(args[2]))
    if isinstance(formula, forms.Defines) and isinstance(args[0], forms.Formula):
        return Line(_phrase(_math(args[0]), "means"), _lines(args[1]))
    return Line(_math(formula))
