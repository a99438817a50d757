"""A statement as nested lines: what it supposes, and then a relation a line."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import sympy

from lagreg.statements import forms
from lagreg.typesetting.formulas import Formulas, chains, conjuncts, is_compound, is_member, quantifier
from lagreg.typesetting.lines import Line, Tex, line, listed
from lagreg.typesetting.shapes import WIDE, width
from lagreg.typesetting.substitution import bound_by, free

_ONE_LINE = 70


class Layout(Formulas):
    def laid_out(self, given: Sequence[Any], statement: Any) -> list[Line]:
        if not (supposed := conjuncts(*given)):
            return self._lines(statement)
        *opening, last = self._supposing("Suppose", supposed, ". Then")
        return [*opening, line(*last.parts, inner=self._lines(statement))]

    def _supposing(self, word: str, formulas: Sequence[Any], then: str) -> list[Line]:
        """The last line is to hold what follows from them."""
        groups = chains(formulas)
        if not any(len(chain) == 1 and is_compound(chain[0]) for chain in groups):
            shown = [Tex(self.chain(chain)) for chain in groups]
            if len(shown) == 1 or (
                sum(map(width, shown)) <= 2 * _ONE_LINE and max(map(width, shown)) <= _ONE_LINE
            ):
                return [line(f"{word} ", *listed(shown), then)]
        inner: list[Line] = []
        for is_short, run in groupby(
            groups, lambda chain: len(chain) > 1 and width(self.chain(chain)) <= WIDE
        ):
            found = [each for chain in run for each in self._line(chain)]
            inner += [line(*listed([each.parts[0] for each in found]))] if is_short else found
        return [line(f"{word} that", inner=inner), line(then.lstrip(",. "))]

    def _lines(self, formula: Any, known: Sequence[Any] = ()) -> list[Line]:
        """`known` are the ranges of the quantifiers just outside, which need no repeating."""
        news = [part for part in conjuncts(formula) if part not in known]
        return [each for chain in chains(news) for each in self._line(chain, known)] or [line("nothing more")]

    def _quantified(self, formula: Any, known: Sequence[Any]) -> Line:
        bound, (*condition, body) = bound_by(formula), formula.args[1:]
        if (
            not condition
            and len(bound) == 1
            and len(parts := conjuncts(body)) > 1
            and _is_range(parts[0], *bound)
        ):
            condition, body = parts[:1], forms.And(*parts[1:])
        variables, more = self.ranging(forms.ForAll(formula.args[0], condition, body))
        opening = [quantifier(formula), Tex(variables), *([" with ", Tex(more)] if more else []), ":"]
        known = [part for part in known if free(part).isdisjoint(bound)]
        return _holding(opening, self._lines(body, [*known, *conjuncts(*condition)]))

    def _line(self, chain: Sequence[Any], known: Sequence[Any] = ()) -> list[Line]:
        formula = chain[0]
        if len(chain) == 1 and isinstance(formula, forms.Implies | sympy.Implies):
            *before, last = self._supposing("if", conjuncts(formula.args[0]) or [sympy.true], ", then")
            before = [each._replace(parts=("if",)) for each in before]
            return [*before, _holding(last.parts, self._lines(formula.args[1]))]
        if len(chain) == 1 and isinstance(formula, forms.ForAll | forms.Exists):
            return [self._quantified(formula, known)]
        if len(chain) == 1 and isinstance(formula, forms.Defines) and forms.is_formula(formula.args[0]):
            return [_holding([Tex(self.show(formula.args[0])), " means that"], self._lines(formula.args[1]))]
        return [line(Tex(self.chain(chain)))]


def _holding(opening: Sequence[str], inner: list[Line]) -> Line:
    """What is short goes on the same line."""
    parts = [*opening, " ", *inner[0].parts]
    size = sum(width(part) if isinstance(part, Tex) else len(part) for part in parts)
    if len(inner) == 1 and not inner[0].inner and size <= _ONE_LINE:
        return line(*parts)
    return line(*opening, inner=inner)


def _is_range(formula: Any, x: Any) -> bool:
    """Such as x > 0 or x ∈ K."""
    return bool(
        formula.is_Relational and (formula.lhs.args[1:] == (x,) if is_member(formula) else formula.lhs == x)
    )


def where_lines(meanings: Sequence[str], clauses: Sequence[Sequence[str]]) -> list[Line]:
    """One sentence. If its equations are too long for a line, they stand beneath each other."""
    if len(meanings) < 2 or sum(map(width, meanings)) <= _ONE_LINE:
        parts = _joined([listed(meanings), *clauses], "; ")
        return [line("where ", *parts)] if parts else []
    rows: list[list[str]] = [[]]
    for meaning in meanings:
        if rows[-1] and sum(map(width, [*rows[-1], meaning])) > _ONE_LINE:
            rows.append([])
        rows[-1].append(meaning)
    ends = [*[","] * (len(rows) - 1), ";" * bool(clauses)]
    inner = [line(*_joined([[each] for each in row], ", "), end) for row, end in zip(rows, ends, strict=True)]
    return [line("where", inner=[*inner, *[line(*_joined(clauses, "; "))] * bool(clauses)])]


def _joined(phrases: Sequence[Sequence[str]], mark: str) -> list[str]:
    return [part for phrase in phrases if phrase for part in (mark, *phrase)][1:]
