"""Numbers, sums, products, powers and the elementary functions, as LaTeX that can break across lines."""

import re
from collections.abc import Sequence
from typing import Any

import sympy

from lagreg.statements import forms
from lagreg.typesetting.shapes import WIDE, Rank, bracketed, skeleton, width
from lagreg.typesetting.shorthands import Shorthand
from lagreg.typesetting.substitution import free

_FENCES = {
    sympy.Abs: ("|", "|"),
    sympy.floor: (r"\lfloor ", r"\rfloor "),
    sympy.ceiling: (r"\lceil ", r"\rceil "),
}
_WORDS = {"zeta": r"\zeta", "polygamma": r"\operatorname{polygamma}", "polylog": r"\operatorname{Li}"}
_WORDS |= {name: "\\" + name for name in ("sin", "cos", "sinh", "cosh", "tanh")}
_LONGEST_EXPONENT = 14


class Arithmetic:
    """`small` is the style of a subscript or an exponent, in which a fraction takes a slash."""

    def show(self, written: Any, small: bool = False) -> str:
        if written.is_Add:
            return self._sum(written, small)
        if written.is_Integer:
            return _whole(written.p)
        if written.is_Mul or written.is_Rational or (written.is_Pow and _is_reciprocal(written)):
            return self._product(written, small)
        if written.is_Pow:
            return self._power(written.base, written.exp, small)
        if not written.args:
            return str(sympy.latex(written))
        return self._function(written, small)

    def listing(self, parts: Sequence[Any], small: bool = False) -> str:
        shown = [self.show(part, small) for part in parts]
        # The body of a function, or a phrase, would run on past the comma.
        apart = (
            rf"\left({x}\right)" if parts[1:] and re.search(r"\\mapsto|\\text", skeleton(x)) else x
            for x in shown
        )
        return ("," if small else ", ").join(apart)

    def _sum(self, total: Any, small: bool) -> str:
        """T − J + 1, but 1 + x."""
        terms = sorted(_ordered(total), key=lambda term: (term.is_Rational, _is_negative(term)))
        *others, last = terms
        is_lead = last == 1 or (last.is_Rational and not any(term.is_Symbol for term in others))
        if is_lead and not total.is_integer and not any(map(_is_negative, terms)):
            terms = [last, *others]
        first = terms.pop(next((i for i, term in enumerate(terms) if not _is_negative(term)), 0))
        shown = [self.show(term, small) for term in (first, *terms)]
        return "".join([shown[0], *(f" - {x[1:]}" if x[0] == "-" else f" + {x}" for x in shown[1:])])

    def _product(self, product: Any, small: bool) -> str:
        share, rest = product.as_coeff_Mul()
        factors = sorted((x for x in (_ordered(rest) if rest.is_Mul else [rest]) if x != 1), key=_place)
        above = [self.show(x, small) for x in factors if not _is_reciprocal(x)]
        below = [self._power(x.base, -x.exp, small) for x in factors if _is_reciprocal(x)]
        p, q = (_whole(abs(share.p)), _whole(share.q)) if share.is_Rational else (self.show(abs(share)), "1")
        return "-" * bool(share < 0) + _quotient(p, above, q, below, small, bool(share < 0))

    def _power(self, base: Any, exponent: Any, small: bool) -> str:
        shown = self.show(base, small)
        if exponent == 1:
            return shown
        if exponent == sympy.S.Half and width(shown) <= WIDE:
            return rf"\sqrt{{{shown}}}"
        raised = self.show(exponent, small=True)
        if isinstance(base, sympy.log) and exponent.is_Integer:
            return shown.replace(r"\log", rf"\log^{{{raised}}}", 1)
        return f"{bracketed(shown, Rank.ATOM)}^{{{raised}}}"

    def _function(self, written: Any, small: bool) -> str:
        kind, args = type(written), written.args
        if kind is sympy.exp:
            exponent = self.show(args[0], small=True)
            if width(exponent) <= _LONGEST_EXPONENT and r"\sum" not in exponent:
                return f"e^{{{exponent}}}"
            return rf"\exp\left({self.show(args[0], small)}\right)"
        if kind is sympy.Max and len(args) == 2 and 0 in args:
            return rf"\left[{self.show(args[args[0] == 0], small)}\right]_{{+}}"
        if kind is sympy.Sum:  # a series, in a table of constants
            index, low, high = (self.show(x, small=True) for x in args[1])
            return rf"\sum_{{{index}={low}}}^{{{high}}} {bracketed(self.show(args[0]), Rank.OPEN)}"
        if kind is sympy.polylog:
            return (
                rf"\operatorname{{Li}}_{{{self.show(args[0], True)}}}\left({self.show(args[1], small)}\right)"
            )
        inside = self.listing(args, small)
        if kind in _FENCES:
            return rf"\left{_FENCES[kind][0]}{inside}\right{_FENCES[kind][1]}".rstrip()
        if kind in (sympy.Max, sympy.Min):
            return rf"\{kind.__name__.lower()}\left\{{{inside}\right\}}"
        if kind is sympy.log:
            is_bare = re.fullmatch(r"(?:\d+|\\?[A-Za-z]+)'*(?:_\{[^{}]*\})?", inside)
            return rf"\log {inside}" if is_bare else rf"\log\left({inside}\right)"
        return _WORDS.get(kind.__name__, rf"\operatorname{{{kind.__name__}}}") + rf"\left({inside}\right)"


def _ordered(written: Any) -> Sequence[Any]:
    """The terms of a sum, or the factors of a product."""
    try:
        return list(written.as_ordered_terms() if written.is_Add else written.as_ordered_factors())
    except ArithmeticError:  # SymPy orders them by evaluating their constants
        return list(written.args)


def _whole(n: int) -> str:
    digits = str(n)
    head = digits.rstrip("0")
    if len(digits) - len(head) < 5:
        return digits
    power = f"10^{{{len(digits) - len(head)}}}"
    return head[:-1] + power if head in ("1", "-1") else rf"{head} \cdot {power}"


def _is_negative(term: Any) -> bool:
    return bool(term.as_coeff_Mul()[0] < 0)


def _is_reciprocal(factor: Any) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp < 0)


def _place(factor: Any) -> float:
    """Constants first, then letters, and last what runs on to the right."""
    base = factor.base if factor.is_Pow else factor
    if type(base) in forms.BINDING:
        return 5
    if isinstance(base, sympy.log):
        return 4
    if base is sympy.E or not free(base):
        return 1 if base is sympy.E or isinstance(base, sympy.exp) else 0
    if isinstance(base, Shorthand):
        return 1 if base.latex[0] in "Cc\\" else 2
    if base.is_Symbol:
        return 2
    is_data = type(base) is forms.Apply and str(base.args[0])[0].isupper()
    return 3.5 if is_data or factor.is_Pow else 3  # θ_j U_t, and n_j r_j²


def _joined(number: str, factors: Sequence[str], alone: Rank = Rank.SUM) -> str:
    """A product. A factor that stands by itself needs only the rank `alone`."""
    if number == "1" and len(factors) <= 1:
        return bracketed(factors[0], alone) if factors else number
    shown = number if number != "1" else ""
    for i, factor in enumerate(factors, 1):
        factor = bracketed(factor, Rank.OPEN if i == len(factors) else Rank.PRODUCT)
        shown += "" if not shown else r" \cdot " if factor[0].isdigit() else "" if shown.isdigit() else r"\,"
        shown += factor
    return shown


def _quotient(p: str, above: list[str], q: str, below: list[str], small: bool, signed: bool) -> str:
    if q == "1" and not below:
        return _joined(p, above, Rank.OPEN if signed else Rank.SUM)
    top, bottom = _joined(p, above), _joined(q, below)
    if small or width(bottom) > WIDE:
        return f"{bracketed(top, Rank.PRODUCT)}/{bracketed(bottom, Rank.RAISED)}"
    # What is tall or long stands after the fraction, where it can break.
    is_long = width(top) > (WIDE if below else 10)
    tall = r"\\sum|\\int|\\frac" + r"|\\log" * (not below)
    after = [x for x in above if is_long or re.search(tall, x)]
    top = _joined(p, [x for x in above if x not in after])
    return _joined(rf"\frac{{{top}}}{{{bottom}}}", after)
