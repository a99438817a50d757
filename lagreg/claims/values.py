"""Numbers and the values of an instance, set as mathematics."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy
from flint import arb

from lagreg.arithmetic.decimals import decimal_text
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.precision import precision
from lagreg.claims.record import Claim
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.subjects import Instance
from lagreg.evidence.trials import BITS, Values, shown
from lagreg.evidence.values import Known, Structured, Table, Undefined, Unresolved, fraction
from lagreg.kernel.terms import SEQUENCE, Sort, is_number
from lagreg.statements import forms
from lagreg.statements.reading import read
from lagreg.typesetting.letters import spelling_of
from lagreg.typesetting.lines import Code, Tex, flattened
from lagreg.typesetting.notation import Notation
from lagreg.typesetting.substitution import bound_by, free, substituted

Phrase = tuple[str, ...]  # the parts of a line
Said = dict[str, Phrase]  # the latest value that each letter was given

DIGITS = 6
_LONG = 14  # characters of a computed number, beyond which it is rounded
_ENTRIES, _GLIMPSE = 12, 3  # of a list, and of a sequence that a proof builds


def scientific(text: str, digits: int) -> Tex:
    """Decimal text with powers of ten. No zeros pad a whole number beyond `digits` digits."""
    if (whole := re.fullmatch(r"(-?\d)(\d*?)(0+)", text)) and len(text.lstrip("-")) > digits:
        first, rest, zeros = whole.groups()
        text = f"{first}.{rest}".rstrip(".") + f"e{len(rest + zeros)}"
    text = re.sub(r"(?<![\d.])1e(-?\d+)", r"10^{\1}", text)
    return Tex(re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", text).replace("inf", r"\infty"))


def number(enclosure: Enclosure, digits: int = DIGITS) -> Tex:
    """One number if that many digits are known, and otherwise the interval."""
    return scientific(enclosure.text(digits), digits)


def exactly(value: Fraction | int, as_decimal: bool = False) -> Tex:
    """1/2, 0.51, 2000 or 10^22, with nothing rounded."""
    size, bottom = value.numerator.bit_length() + value.denominator.bit_length(), value.denominator
    if pow(10, size, bottom) or (1 < bottom <= 16 and not as_decimal):
        return Tex(f"{exactly(value.numerator)}/{exactly(bottom)}")
    text = decimal_text(value, size + 1, "nearest")
    return scientific(text, 5 if text.endswith("00000") else len(text))


def _entry(value: Any, is_computed: bool, as_decimal: bool = False) -> tuple[str, str]:
    """The number, after the sign that says whether it was rounded."""
    if not isinstance(value, arb) and (
        len(text := exactly(fraction(value), as_decimal)) <= _LONG or not is_computed
    ):
        return "=", text
    return r"\approx", number(Enclosure.of(value))


def _listed(rows: Sequence[Any], is_computed: bool, goes_on: bool = False) -> tuple[str, str]:
    """A vector, or a matrix if its rows are few, short and of one length."""
    entries = [
        (_listed if isinstance(entry, tuple) else _entry)(entry, is_computed) for entry in rows[:_ENTRIES]
    ]
    sign = "=" if all(sign == "=" for sign, _ in entries) else r"\approx"
    widths = {len(row) if isinstance(row, tuple) and tuple not in map(type, row) else 0 for row in rows}
    if 1 < len(rows) <= 5 and len(widths) == 1 and 0 < min(widths) <= 5:
        body = r" \\ ".join(text[1:-1].replace(",", " &") for _, text in entries)
        return sign, rf"\begin{{pmatrix}} {body} \end{{pmatrix}}" if "[" not in body else _row(entries, False)
    return sign, _row(entries, goes_on or len(rows) > _ENTRIES)


def _row(entries: Sequence[tuple[str, str]], goes_on: bool) -> str:
    texts = [*(text for _, text in entries), *[r"\dots"] * goes_on]
    return f"({', '.join(texts or ['0'])})"


def _unfolded(term: Any) -> Any:
    """A named function by its formula, if that names nothing else."""
    equation = getattr(getattr(term, "definition", None), "equation", None)
    if equation is None or term.definition.definitions or not isinstance(equation.args[1], forms.Fn):
        return term
    name, body = equation.args
    return substituted(body, dict(zip(name.args, term.args, strict=True)))


def _as_term(symbol: Any, term: Any, instance: Instance, said: Said, letters: Notation) -> Phrase:
    """r_j = A j^(−s), with the values of its letters unless those have been said."""
    for x in (x for x in free(term) if x.name == symbol.name):  # its namesake in the step above
        primed = type(x)(f"{x.name}'", **x.assumptions0)
        term, instance = substituted(term, {x: primed}), {**instance, primed.name: instance[x.name]}
    left, right = symbol, term if spelling_of(symbol).is_set else _unfolded(term)
    if isinstance(right, forms.Fn) and not spelling_of(symbol).is_set:
        left, right = forms.Apply(symbol, *bound_by(right)), right.args[1]
    notation = Notation(right)
    equation = Tex(f"{letters.formula(left)} = {notation.formula(right)}")
    where = [(" ", *each.parts) for _, each in flattened(notation.where())]
    values = joined(list(_each(free(term), instance, said, notation)), " and ")
    return (equation, *joined(where, ""), *((" with ", *values) if values else ()))


def _value(symbol: Any, instance: Instance, said: Said, letters: Notation) -> Phrase:
    x, name = read(symbol), symbol.name
    while isinstance(given := instance[name], Known) and isinstance(given.written, str | sympy.Symbol):
        name, instance = str(given.written), given.outer
    letter, is_known = letters.formula(symbol), isinstance(given, Known)
    is_term = isinstance(given, sympy.Basic) and not given.is_Rational
    with suppress(Unresolved, Undefined):
        if is_number(x.sort) or not is_term:
            value = Values({**instance, x.data: given}, Interpreter())[x]
            if shown_as := _in_numbers(value, given, is_known or is_term, x.sort):
                return (Tex(" ".join([letter, *shown_as])),)
    if is_known:
        return _as_term(symbol, given.written, given.outer, said, letters)
    if is_term:
        return _as_term(symbol, given, instance, said, letters)
    return (letter, " is ", shown(given) if isinstance(given, Structured) else Code(shown(given)))


def _in_numbers(value: Any, given: Any, is_computed: bool, sort: Sort) -> tuple[str, str] | None:
    if is_number(sort):
        return _entry(value, is_computed, as_decimal=isinstance(given, str) and "." in given)
    if isinstance(value, Table):
        return _listed(value.rows, is_computed)
    if is_computed and sort == SEQUENCE and not isinstance(value, Structured):
        return _listed([value(i) for i in range(1, _GLIMPSE + 1)], is_computed, goes_on=True)
    return None


def _each(symbols: Iterable[Any], instance: Instance, said: Said, letters: Notation) -> Iterator[Phrase]:
    """Numbers first, so that a term need not repeat them."""
    for symbol in sorted(symbols, key=lambda x: (not is_number(forms.sort_of(x)), x.name)):
        phrase = _value(symbol, instance, said, letters) if symbol.name in instance else ()
        if phrase != said.get(symbol.name, ())[: len(phrase)]:
            said[symbol.name] = phrase
            yield phrase


def joined(phrases: Sequence[Phrase], separator: str) -> Phrase:
    return tuple(part for phrase in phrases for part in (separator, *phrase))[1:]


def typeset_values(claim: Claim, instance: Instance) -> Phrase:
    """Such as: T = 10^6, r_j = A e^(−αj) with A = 1/2 and α = 1/2."""
    if claim.statement is None:
        return ()
    with precision(BITS):
        phrases = list(_each(free(forms.And(*claim.given, claim.statement)), instance, {}, claim.notation()))
    return joined(phrases, "; " if any(len(phrase) > 1 for phrase in phrases) else ", ")
