"""Reads `--set NAME=VALUE`, and says above a table what was supposed."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled
from lagreg.arithmetic.parser import parse_expression
from lagreg.claims.ids import named
from lagreg.model import constants, limits
from lagreg.model.catalogue import CATALOGUE, PARAMETERS, Constant, arguments_of
from lagreg.model.supposed import Supposition
from lagreg.report.constant_formulas import formula_of, label_of
from lagreg.typesetting import terminal
from lagreg.typesetting.lines import Line, Strong, line

_MAX_LENGTH, _MAX_DIGITS, _MAX_NUMBER = 300, 100, 10**6
_LETTERS = {
    **PARAMETERS,
    **{greek: PARAMETERS[spelled(greek)] for greek in "αμτ"},
    **dict.fromkeys(["kappa_B", "κ_B", "kappa", "κ"], constants.kappa(PARAMETERS["B"])),
    "e": sp.E,
}


def read_supposition(settings: Sequence[str], grid: Mapping[str, Sequence[sp.Rational]]) -> Supposition:
    """`grid` has the values of the parameters at which it will be used."""
    given: dict[Constant, sp.Expr] = {}
    for setting in settings:
        name, _, text = setting.partition("=")
        if not (name.strip() and text.strip()) or len(setting) > _MAX_LENGTH:
            raise InputError(
                f"--set {setting[:60]!r}: write NAME=VALUE, such as 121=1/2, within {_MAX_LENGTH} characters"
            )
        if (constant := _constant(name.strip())) in given:
            raise InputError(f"{constant.name} is set twice")
        given[constant] = _value(constant, text)
    supposition = Supposition(given)
    limits.check(supposition, grid)
    return supposition


def _constant(text: str) -> Constant:
    names = [constant.name for constant in CATALOGUE]
    # The number 46 means the C_B of (46) alone.
    rows = [constant for constant in CATALOGUE if constant.name != "block_single"]
    if name := named(text, names):
        return CATALOGUE[names.index(name)]
    place = named(text, [key for constant in rows for key in (constant.claim, constant.result)])
    found = [c for c in rows if place in (c.claim, c.result) or _plain(text) in _spellings(c)]
    found = found or [c for c in CATALOGUE if c.tagged and _plain(text) == _plain(c.tagged)]
    # Where a symbol is used again, as a_B is in (50), the later value follows from the first.
    if len(found) == 1 or (found and not place and len({(c.source, c.symbol) for c in found}) == 1):
        return found[0]
    if found:
        choices = "; ".join(f"{c.name}, the {terminal.phrase(label_of(c))}" for c in found)
        raise InputError(f"--set {text!r} could mean several constants. Name one: {choices}")
    if spelled(text) in PARAMETERS:
        raise InputError(f"--set {text!r}: that is a parameter, and not a constant")
    close = get_close_matches(text, names)
    hint = f"Did you mean {' or '.join(close)}? " * bool(close)
    raise InputError(
        f"--set {text!r}: there is no such constant. {hint}`lagreg constants --columns name,label` lists them"
    )


def _plain(text: str) -> str:
    """C_B^{(46)} and "C_B in (46)" as CB46. The case tells c from C."""
    text = re.sub(r"\\star|[⋆∗]", "*", spelled(text))
    return re.sub(r"\b(?:in|of|eq|the)\b|[^\w*]|_", "", text)


def _spellings(constant: Constant) -> set[str]:
    symbol, label = _plain(constant.symbol), terminal.phrase(label_of(constant))
    letter = re.sub(r"(?<=[Cca])(?:B|s|alpha).*?(?=\*|$)", "", symbol) if symbol[:5] != "kappa" else symbol
    words = {symbol, letter, constant.which + symbol, constant.which + letter}
    words |= {"exponent"} if constant.which == "rate" else set()
    number = constant.number
    spellings = {each for word in words for each in (word, f"{word}{number}", f"{number}{word}")}
    return (spellings | {_plain(label), _plain(label.partition("),")[0])}) - {""}


def _value(constant: Constant, text: str) -> sp.Expr:
    value = parse_expression(text, f"the value of {constant.name}", _LETTERS)
    allowed = dict.fromkeys([PARAMETERS["B"], *arguments_of(getattr(constants, constant.own_name))])
    if others := sorted(map(str, value.free_symbols - set(allowed))):
        raise InputError(
            f"the value of {constant.name} may depend on {', '.join(map(str, allowed))}, "
            f"but not on {', '.join(others)}"
        )
    if value.args and any(abs(number) > _MAX_NUMBER for number in value.atoms(sp.Rational)):
        raise InputError(f"the value of {constant.name}: the numbers in a formula must be at most 1e6")
    if any(max(abs(number.p), number.q) > 10**_MAX_DIGITS for number in value.atoms(sp.Rational)):
        raise InputError(f"the value of {constant.name}: a number may have at most {_MAX_DIGITS} digits")
    return value


def supposing(supposition: Supposition) -> list[Line]:
    """The warning that stands above every table for a reader."""
    parts = [
        part
        for constant, value in supposition.given.items()
        for part in ("; ", *label_of(constant), " becomes ", formula_of(value, supposition.book))
    ]
    return [line(Strong("Supposed, not proved:"), " ", *parts[1:], ".")] if parts else []
