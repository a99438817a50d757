"""Statements as LaTeX."""

import re
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter, greek_letters_set

from lagreg.statements.forms import Form, If, Integral, Mean, Sum, is_formula, latex_name

_LETTER = re.compile(r"([A-Za-z]+)(?:_?\d+|_[A-Za-z])?")
_OPERATOR = re.compile(r"\\(?:sum|int|sup|inf|arg|bigotimes)(?![a-z])")


def _runs_on(factor: Any) -> bool:
    """Whether it prints as a sum or the like that would swallow the next factor."""
    return isinstance(factor, Form) and bool(_OPERATOR.match(factor.latex)) and "\\right]" not in factor.latex


class _Printer(LatexPrinter):
    def _print(self, written: Any, **options: Any) -> str:
        if isinstance(written, If) and written.args[1:] == (1, 0):
            return rf"\mathbf{{1}}\left\{{{self._print(written.args[0])}\right\}}"
        return str(super()._print(written, **options))

    def _print_Relational(self, relation: Any) -> str:
        if not is_formula(relation.lhs):
            return str(super()._print_Relational(relation))
        sign = " = " if relation.rel_op == "==" else r" \neq "
        return sign.join(rf"\left({self._print(side)}\right)" for side in relation.args)

    def _print_Symbol(self, symbol: Any, style: str = "plain") -> str:
        """SymPy would pass a name through as LaTeX, and set a word as a product of letters."""
        letter = _LETTER.fullmatch(symbol.name)
        if letter and (len(letter[1]) == 1 or letter[1].lower() in greek_letters_set):
            return str(super()._print_Symbol(symbol, style))
        return rf"\mathit{{{latex_name(symbol.name)}}}"

    def _as_ordered_terms(self, total: Any, order: Any = None) -> list[Any]:
        """T - J + 1, where SymPy has -J + T + 1."""
        terms = super()._as_ordered_terms(total, order)
        first = next((i for i, term in enumerate(terms) if not term.could_extract_minus_sign()), 0)
        return [terms.pop(first), *terms]

    def _print_Mul(self, product: Any) -> str:
        """Half a long logarithm or sum is written with a factor in front, not as one tall fraction."""
        share, rest = product.as_coeff_Mul()
        tall = any(
            isinstance(factor, sympy.log | Sum | Mean | Integral) for factor in rest.as_ordered_factors()
        )
        if tall and share.is_Rational and not share.is_Integer and sympy.fraction(rest, exact=True)[1] == 1:
            return rf"{self._print(share)}\,{self._print(rest)}"
        return str(super()._print_Mul(product))

    def _print_ExpBase(self, power: Any, exp: str | None = None) -> str:
        """A long fraction is too small to read in an exponent."""
        exponent = self._print(power.args[0])
        if r"\frac" in exponent and len(exponent) > 20:
            return str(self._do_exponent(rf"\exp\left({exponent}\right)", exp))
        return str(super()._print_ExpBase(power, exp))

    def _needs_mul_brackets(self, factor: Any, first: bool = False, last: bool = False) -> bool:
        return (_runs_on(factor) and not last) or bool(super()._needs_mul_brackets(factor, first, last))

    def _helper_print_standard_power(self, power: Any, template: str) -> str:
        base = power.base
        if isinstance(base, Form) and (_OPERATOR.match(base.latex) or "^" in base.latex):
            return template % (rf"\left({self._print(base)}\right)", self._print(power.exp))
        return str(super()._helper_print_standard_power(power, template))


def as_latex(written: sympy.Basic) -> str:
    return str(_Printer({"mul_symbol": r"\,"}).doprint(written))
