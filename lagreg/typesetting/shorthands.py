"""Short names for expressions, such as N for T − J + 1. Each is put only for a part that equals it."""

from collections.abc import Iterable, Sequence
from typing import Any

import sympy

from lagreg.statements import forms
from lagreg.statements.text import as_text
from lagreg.typesetting.substitution import bound_by, free, rebuilt, unfolded


class Shorthand(sympy.Dummy):
    latex: str
    value: Any

    def __new__(cls, latex: str, value: Any) -> Any:
        short = super().__new__(cls, latex, real=True)
        short.latex, short.value = latex, unfolded(forms.expression(value))
        return short


SHORTHANDS: list[Shorthand] = []


def shorthand(latex: str, value: Any) -> None:
    """Prints `latex` wherever `value` occurs, with a line that says what it stands for."""
    short = Shorthand(latex, value)
    if not short.value.is_Atom and all(short.value != other.value for other in SHORTHANDS):
        SHORTHANDS.append(short)


def folded(written: Any, shorthands: Sequence[Shorthand], whole: bool = True) -> Any:
    """An equal expression that uses the shorthands. Unless `whole`, it is not merely one of them."""
    if not written.args:
        return written
    if isinstance(written, sympy.Expr | forms.Form):
        found = (_with(written, short) for short in shorthands if free(short.value) <= free(written))
        for shorter in _plainest(each for each in found if each is not None):
            if whole or not isinstance(shorter, Shorthand):
                return folded(shorter, shorthands)
    if bound := bound_by(written):
        shorthands = [short for short in shorthands if free(short.value).isdisjoint(bound)]
    return rebuilt(written, [folded(arg, shorthands) for arg in written.args])


def _plainest(candidates: Iterable[Any]) -> list[Any]:
    return sorted(
        candidates, key=lambda each: (sum(1 for _ in sympy.preorder_traversal(each)), as_text(each))
    )


def _with(written: Any, short: Shorthand) -> Any:
    if written == short.value:
        return short
    if short.value.is_Add:
        return _in_sum(written, short, short.value) if written.is_Add else None
    if written.is_Add and short.value.is_Pow and short.value.exp == -1 and short.value.base.is_Add:
        return _in_sum(written, 1 / short, short.value.base)
    return _in_product(written, short) if written.is_Mul or written.is_Pow else None


def _in_sum(total: Any, short: Any, value: Any) -> Any:
    """If a multiple of each term of the value is among those of the sum."""
    terms, own = total.as_coefficients_dict(), value.as_coefficients_dict()
    ratios = {terms.get(term, 0) / share for term, share in own.items()}
    ratio = ratios.pop()
    if ratios or not ratio:
        return None
    return sympy.Add(ratio * short, *(share * term for term, share in terms.items() if term not in own))


def _in_product(product: Any, short: Shorthand) -> Any:
    """If a whole power of it divides the product, and leaves a coefficient that is no worse."""
    (share, rest), (own_share, own_rest) = product.as_coeff_Mul(), short.value.as_coeff_Mul()
    powers, own = (_powers(each) for each in (rest, own_rest))
    ratios = {sympy.S(powers.get(base, 0)) / exponent for base, exponent in own.items()}
    ratio = ratios.pop()
    if ratios or not ratio or not ratio.is_Integer or not (share.is_Rational and own_share.is_Rational):
        return None
    left = share / own_share**ratio
    if abs(left.p * left.q) > abs(share.p * share.q):
        return None
    return sympy.Mul(left, short**ratio, *(base**n for base, n in powers.items() if base not in own))


def _powers(product: Any) -> dict[Any, Any]:
    powers: dict[Any, Any] = {}
    for factor in sympy.Mul.make_args(product):
        base, n = factor.args if factor.is_Pow and factor.exp.is_Integer else (factor, sympy.S.One)
        powers[base] = powers.get(base, 0) + n
    return powers
