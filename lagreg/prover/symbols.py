"""What the prover's SymPy input may have that a claim's may not, and what its symbols declare."""

from collections.abc import Iterable, Mapping
from functools import cache

import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.terms import INTEGER, REAL, Term, subterms, variable
from lagreg.prover.core.regions import Signs
from lagreg.statements import forms
from lagreg.statements.reading import transcribed

_KNOWN = {"variable", "number", "pi", "add", "mul", "monomial", "inverse", "power", "exp", "log", "abs"}
_KNOWN |= {"min", "max", "floor", "if", "le", "eq", "not", "and", "or"}
_UNDEFINED = sp.Pow(0, -1, evaluate=False)
_CONNECTIVES = {sp.And: forms.And, sp.Or: forms.Or}


def variables_for(symbols: Iterable[sp.Symbol]) -> dict[sp.Symbol, Term]:
    """Symbols that share a name are told apart by primes."""
    found: dict[sp.Symbol, Term] = {}
    for x in sorted(
        symbols, key=lambda x: (x.name, getattr(x, "dummy_index", 0), sorted(x.assumptions0.items()))
    ):
        name = x.name if x.name.isidentifier() and x.name != "pi" else repr(x.name)
        while any(name == other.data for other in found.values()):
            name += "'"
        found[x] = variable(name, INTEGER if x.is_integer else REAL)
    return found


def declared_signs(x: sp.Symbol) -> Signs:
    if x.is_real is False:
        raise InputError(f"the symbol {x} is declared not to be real")
    declared = {-1: x.is_extended_negative, 0: x.is_zero, 1: x.is_extended_positive}
    return frozenset(sign for sign, can in declared.items() if can is not False)


def in_variables(tree: sp.Basic, variables: Mapping[sp.Symbol, Term]) -> Term:
    """The tree as a term. What has no real value, such as a Piecewise where no piece applies, is 1/0."""

    @cache
    def plain(part: sp.Basic) -> sp.Basic:
        if part in variables:
            return sp.Symbol(variables[part].data, **{str(variables[part].sort): True})
        if part in (sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I):
            return _UNDEFINED
        if isinstance(part, sp.Piecewise):
            rest = _UNDEFINED
            for value, test in reversed(part.args):
                rest = plain(value) if test is sp.true else forms.If(plain(test), plain(value), rest)
            return rest
        args = tuple(map(plain, part.args))
        if isinstance(part, sp.log) and len(args) == 2:
            top, bottom = (sp.log(arg, evaluate=False) for arg in args)
            return sp.Mul(top, sp.Pow(bottom, -1, evaluate=False), evaluate=False)
        # SymPy's own constructors would evaluate.
        return (
            part if args == part.args else sp.Basic.__new__(_CONNECTIVES.get(type(part), type(part)), *args)
        )

    term = transcribed(plain(tree))
    if any(part.op not in _KNOWN for part in subterms(term)):
        raise InputError(f"the prover does not know a function in {tree}")
    return term
