"""The name of a constant, and its formula with the constants that it is built from under their names."""

from collections.abc import Iterable
from functools import cache
from types import ModuleType

import sympy as sp

from lagreg.model import constants
from lagreg.model.catalogue import PARAMETERS, Constant, named_values
from lagreg.model.supposed import Held, held, released
from lagreg.typesetting.lines import Line, Ref, Tex, line, listed
from lagreg.typesetting.notation import Notation
from lagreg.typesetting.shorthands import Shorthand, folded

# Any other constant is plainer written out, or occurs in a later formula only by chance.
_BUILDING_BLOCKS = {"kappa", "block_dimension", "block_information", "strong_level", "power_block"}
_BUILDING_BLOCKS |= {"mixture_spectrum", "exponential_spectrum"}


@cache
def _names(book: ModuleType) -> list[Shorthand]:
    values = {
        constant.tagged: value for constant, value in named_values(book) if constant.name in _BUILDING_BLOCKS
    }
    values[r"\kappa_{B/2}"] = book.kappa(PARAMETERS["B"] / 2)
    return [Shorthand(latex, value) for latex, value in values.items() if not value.is_Rational]


@cache
def short_formula(formula: sp.Expr, book: ModuleType = constants) -> sp.Expr:
    """The names stand for their values in `book`."""
    others = [name for name in _names(book) if name.value != formula]
    # SymPy multiplies out 1/(2κ), which leaves no κ to find.
    formula = formula.xreplace({1 / (2 * x.value): 1 / (2 * x) for x in others if x.latex == r"\kappa_B"})
    digamma = sp.Function("digamma")  # the paper's ψ is another function
    short = folded(formula.replace(sp.polygamma, lambda _, argument: digamma(argument)), others)
    return released(short.xreplace({x: held(short_formula(x.value, book)) for x in short.atoms(Held)}))


@cache
def formula_of(formula: sp.Expr, book: ModuleType = constants) -> Tex:
    return Tex(Notation().show(short_formula(formula, book), small=True))


def label_of(constant: Constant) -> list[str]:
    """C_B in (45), Theorem 4.5. A value that the paper states is its own name."""
    symbol = (
        formula_of(constant.formula) if constant.printed and not constant.symbol else Tex(constant.symbol)
    )
    name = [part for word in (constant.which, symbol) if word for part in (word, " ")]
    in_a_result = not constant.result.startswith(("Section", "Appendix"))
    return [*name, "in ", Ref(constant.displays, constant.stated_in), f", {constant.result}" * in_a_result]


def where(formulas: Iterable[sp.Expr], book: ModuleType = constants) -> list[Line]:
    """What these formulas name, unless it is one of them."""
    shown, missing = list(formulas), []
    for formula in shown:
        for name in _names(book):
            if short_formula(formula, book).has(name) and name.value not in shown:
                shown.append(name.value)
                missing.append(Tex(f"{name.latex} = {formula_of(name.value, book)}"))
    return [line("Here ", *listed(missing), ".")] if missing else []
