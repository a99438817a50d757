"""A statement as nested lines: what it supposes, and then a relation a line."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import sympy

from lagreg.statements import forms
from lagreg.typesetting.formulas import Formulas, chains, conjuncts, is_compound, quantifier
from lagreg.typesetting.lines import Line, Tex, line, listed
from lagreg.typesetting.shapes import WIDE, width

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

    def _lines(self, formula: Any) -> list[Line]:
        return [each for chain in chains([formula]) for each in self._line(chain)] or [line("nothing more")]

    def _line(self, chain: Sequence[Any]) -> list[Line]:
        formula = chain[0]
        if len(chain) == 1 and isinstance(formula, forms.Implies | sympy.Implies):
            *before, last = self._supposing("if", conjuncts(formula.args[0]) or [sympy.true], ", then")
            before = [each._replace(parts=("if",)) for each in before]
            return [*before, _holding(last.parts, self._lines(formula.args[1]))]
        if len(chain) == 1 and isinstance(formula, forms.ForAll):
            variables, condition = self.ranging(formula)
            parts = [quantifier(formula), Tex(variables), *([" with ", Tex(condition)] if condition else [])]
            return [_holding([*parts, ":"], self._lines(formula.args[2]))]
        if len(chain) == 1 and isinstance(formula, forms.Exists):
            opening = [quantifier(formula), Tex(self.bound(formula)), ":"]
            return [_holding(opening, self._lines(formula.args[1]))]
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
