"""Numbers and the values of an instance, set as mathematics."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy
from flint import arb, fmpq

from lagreg.arithmetic.decimals import decimal_text
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.precision import precision
from lagreg.claims.record import Claim
from lagreg.evidence.equations import Solved
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.subjects import Instance
from lagreg.evidence.trials import BITS, Values, is_term, shown
from lagreg.evidence.values import Known, Structured, Table, Undefined, Unresolved, fraction
from lagreg.kernel.terms import SEQUENCE, Sort, is_number, variable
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


def signed_value(value: Any, is_computed: bool = True, as_decimal: bool = False) -> tuple[str, str]:
    """The number, after the sign that says whether it was rounded."""
    if not isinstance(value, arb) and (
        len(text := exactly(fraction(value), as_decimal)) <= _LONG or not is_computed
    ):
        return "=", text
    return r"\approx", number(Enclosure.of(value))


def _listed(rows: Sequence[Any], is_computed: bool, goes_on: bool = False) -> tuple[str, str]:
    """A vector, or a matrix if its rows are few, short and of one length."""
    entries = [
        (_listed if isinstance(entry, tuple) else signed_value)(entry, is_computed)
        for entry in rows[:_ENTRIES]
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


def equation_of(symbol: Any, letters: Notation, term: Any) -> tuple[Tex, Notation]:
    """r_j = A j^(−s), and the notation of its right side."""
    left, right = symbol, term if spelling_of(symbol).is_set else _unfolded(term)
    if isinstance(right, forms.Fn) and not spelling_of(symbol).is_set:
        left, right = forms.Apply(symbol, *bound_by(right)), right.args[1]
    notation = Notation(right)
    return Tex(f"{letters.formula(left)} = {notation.formula(right)}"), notation


def _as_term(symbol: Any, term: Any, instance: Instance, said: Said, letters: Notation) -> Phrase:
    """r_j = A j^(−s), with the values of its letters unless those have been said."""
    for x in (x for x in free(term) if x.name == symbol.name):  # its namesake in the step above
        primed = type(x)(f"{x.name}'", **x.assumptions0)
        term, instance = substituted(term, {x: primed}), {**instance, primed.name: instance[x.name]}
    equation, notation = equation_of(symbol, letters, term)
    where = [(" ", *each.parts) for _, each in flattened(notation.where())]
    values = joined(list(_each(free(term), instance, said, notation)), " and ")
    return (equation, *joined(where, ""), *((" with ", *values) if values else ()))


def _value(symbol: Any, instance: Instance, said: Said, letters: Notation) -> Phrase:
    name, instance = _origin(symbol.name, instance)
    x, given = read(symbol), instance[name]
    letter, is_known = letters.formula(symbol), isinstance(given, Known)
    with suppress(Unresolved, Undefined):
        if is_number(x.sort) or not is_term(given):
            value = Values(instance, Interpreter())[variable(name, x.sort)]
            if shown_as := _in_numbers(value, given, is_known or is_term(given), x.sort):
                return (Tex(" ".join([letter, *shown_as])),)
    if is_known:
        return _as_term(symbol, given.written, given.outer, said, letters)
    if is_term(term := getattr(given, "as_term", given)):
        return _as_term(symbol, term, instance, said, letters)
    if isinstance(given, Solved):
        raw = forms.symbol(given.start.data, x.sort)
        start = () if given.otherwise is None else _value(raw, {raw.name: given.otherwise}, said, letters)
        equations = joined([(letters.formula(each),) for each in given.written], " and ")
        return (*equations, *[", starting from "] * bool(start), *start)
    return (letter, " is ", shown(given) if isinstance(given, Structured) else Code(shown(given)))


def _in_numbers(value: Any, given: Any, is_computed: bool, sort: Sort) -> tuple[str, str] | None:
    if is_number(sort):
        return signed_value(value, is_computed, as_decimal=isinstance(given, str) and "." in given)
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


def symbols_in(claim: Claim, instance: Instance) -> dict[str, tuple[Any, Notation]]:
    """The claim's variables and those that their values are written in, each with its notation."""
    letters = claim.notation()
    written = forms.And(*claim.given, claim.informative, True if claim.statement is None else claim.statement)
    found = [(x, letters) for x in sorted(free(written), key=str)]
    for x, letters in found:
        if is_term(term := instance.get(x.name)):
            new = free(term).difference(y for y, _ in found)
            notation = equation_of(x, letters, term)[1] if new else letters
            found += [(y, notation) for y in sorted(new, key=str)]
    return {x.name: (x, letters) for x, letters in found}


def _origin(name: str, instance: Instance) -> tuple[str, Instance]:
    """Where a value that was handed down unchanged comes from."""
    while isinstance(given := instance[name], Known) and isinstance(given.written, str | sympy.Symbol):
        name, instance = str(given.written), given.outer
    return name, instance


def standalone(names: Iterable[str], instance: Instance) -> dict[str, str]:
    """The values as text that `--at` reads. A term that was handed down brings the values of its letters."""
    texts, places = dict.fromkeys(names, ""), {name: _place(name, instance) for name in instance}

    def text(name: str, outer: Instance) -> str:
        name, outer = _origin(name, outer)
        if isinstance(given := outer[name], Known):
            if isinstance(given.value, int | fmpq):
                return str(given.value)
            given, outer = forms.expression(given.written), given.outer
        if is_term(given) and outer is not instance:
            given = substituted(given, {x: brought(x, outer) for x in sorted(free(given), key=str)})
        return shown(given)

    def brought(x: Any, outer: Instance) -> Any:
        name, place = x.name, _place(x.name, outer)
        while places.setdefault(name, place) != place:
            name += "'"
        if name not in texts:
            is_list = isinstance((origin := _origin(x.name, outer))[1][origin[0]], list | tuple)
            texts[name] = f"[{text(x.name, outer)}]" if is_list else text(x.name, outer)
        return type(x)(name, **x.assumptions0)

    for name in list(texts):
        texts[name] = text(name, instance)
    return texts


def _place(name: str, instance: Instance) -> tuple[str, int]:
    name, instance = _origin(name, instance)
    return name, id(instance)


def typeset_values(claim: Claim, instance: Instance) -> Phrase:
    """Such as: T = 10^6, r_j = A e^(−αj) with A = 1/2 and α = 1/2."""
    if claim.statement is None:
        return ()
    with precision(BITS):
        phrases = list(_each(free(forms.And(*claim.given, claim.statement)), instance, {}, claim.notation()))
    return joined(phrases, "; " if any(len(phrase) > 1 for phrase in phrases) else ", ")
