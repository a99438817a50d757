"""The settings of a command as mathematics, for the titles of tables and figures."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy as sp

from lagreg.arithmetic.decimals import decimal_text
from lagreg.arithmetic.parser import parse_number
from lagreg.model.envelopes import Envelope, Exponential, Finite, Polynomial
from lagreg.model.source import Theta, read_theta
from lagreg.model.summed import Stretched
from lagreg.typesetting.lines import Line, Tex, line, with_formulas
from lagreg.typesetting.notation import Notation

_MOST_ENTRIES = 6
_RESULTS = {"thm": "Theorem", "cor": "Corollary"}


def prose(text: str) -> Line:
    """Our own words, with formulas between dollar signs. It is not for a user's text."""
    return line(*with_formulas(text))


def inline(formula: sp.Expr) -> str:
    """A formula of the model, to be put into `prose`."""
    return f"${Notation(shorthands=[]).show(formula, small=True)}$"


def place(id: str) -> str:
    """(46) or Corollary 4.8, where no proofs are loaded."""
    kind, _, number = id.partition("-")
    return f"({number})" if kind == "eq" else f"{_RESULTS[kind]} {number}"


def number_formula(text: str) -> Tex:
    """A decimal or an interval, with powers of ten."""
    text = re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", text)
    text = re.sub(r"(?<![\d.])1 \\times ", "", text)
    return Tex(text.replace(" (", r"\ (").replace("%", r"\%").replace("inf", r"\infty"))


def exact_formula(value: Any) -> Tex:
    """A rational number as a decimal if that is exact, and otherwise as a fraction."""
    number = sp.Rational(parse_number(value, "a parameter"))
    decimal = decimal_text(number, 20, "nearest")
    return number_formula(decimal) if Fraction(decimal) == number else Tex(f"{number.p}/{number.q}")


def _factor(value: sp.Rational) -> str:
    formula = exact_formula(value)
    return "" if value == 1 else f"({formula})" if "/" in formula else rf"{formula}\,"


def _entries(first: Sequence[Any], count: int) -> str:
    """A sequence that is zero after `count` entries."""
    rest = [r"\ldots"] if count > _MOST_ENTRIES else ["0", r"\ldots"]
    return f"({', '.join([*map(exact_formula, first[: min(count, _MOST_ENTRIES)]), *rest])})"


def envelope_formula(envelope: Envelope) -> Tex:
    match envelope:
        case Exponential():
            return Tex(f"r_j = {_factor(envelope.A)}e^{{-{_factor(envelope.alpha)}j}}")
        case Polynomial():
            return Tex(f"r_j = {_factor(envelope.A)}j^{{-{exact_formula(envelope.s)}}}")
        case Stretched():
            drop = f"{_factor(envelope.alpha)}j^{{{exact_formula(envelope.beta)}}}"
            return Tex(rf"r_j = {_factor(envelope.A)}\exp(-{drop})")
        case Finite():
            radii = [envelope.radius(j + 1) for j in range(_MOST_ENTRIES)]
            return Tex(f"r = {_entries(radii, envelope.lags)}")
    radius = envelope.radius(sp.Symbol("j", positive=True))
    return Tex(f"r_j = {Notation(radius).formula(radius)}")


def theta_formula(theta: Theta) -> Tex:
    named = {
        "corner": r"\theta = r",
        "zero": r"\theta = 0",
        "random": r"\theta_j \sim \mathrm{Unif}[-r_j, r_j]",
    }
    given = read_theta(theta)
    return Tex(named[given] if isinstance(given, str) else rf"\theta = {_entries(given, len(given))}")


def setting(envelope: Envelope, theta: Theta | None = None) -> Line:
    """The line above a table. It names B only where the user gave it."""
    parts: list[str] = ["Envelope " if envelope.is_ordered else "Radii ", envelope_formula(envelope)]
    if envelope.given_B is not None:
        parts += [", with ", Tex(f"B = {exact_formula(envelope.given_B)}")]
    if theta is not None:
        parts += [", at ", theta_formula(theta)]
    return line(*parts, ".")
