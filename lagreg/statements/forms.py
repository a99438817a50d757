"""What statements are written in, beyond SymPy's arithmetic: binders, functions, laws, connectives.

Each is a SymPy object that never evaluates itself. A list of conditions means their conjunction.
"""

import re
from functools import cache, partial, reduce
from typing import Any, ClassVar, NamedTuple

import sympy
from sympy.logic.boolalg import Boolean

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE, Signature, Sort, can_be_drawn


def expression(value: Any) -> sympy.Basic:
    """`value` as a SymPy object. Text is refused, since SymPy would execute it."""
    if isinstance(value, list):
        return And(*value)
    if isinstance(value, tuple):
        return sympy.Tuple(*map(expression, value))
    return sympy.sympify(value, strict=True)


class Spelling(NamedTuple):
    """How a variable or a defined name is typeset."""

    latex: str | None = None
    applied: str | None = None  # a template for a function at its arguments
    inline: bool = False  # the body is printed, never the name
    is_set: bool = False  # K(u) = 1 is printed as u ∈ K
    means: str = ""  # what a variable stands for, or what a where line calls a name
    layout: Any = None  # gives a template and its values, for a name that no one template suits


DEFINITIONS: dict[Signature, Any] = {}  # the claim that introduces each name


class Form(sympy.Basic):
    """A node that prints by a template over its arguments."""

    text: ClassVar[str]

    def __new__(cls, *args: Any) -> Any:
        return sympy.Basic.__new__(cls, *map(expression, args))

    def _sympystr(self, printer: Any) -> str:
        show = printer._print
        parts = [", ".join(map(show, x)) if isinstance(x, sympy.Tuple) else show(x) for x in self.args]
        return self.text.format(*parts, all=", ".join(parts), rest=", ".join(parts[1:]))


class Value(Form, sympy.Expr):
    """A number, a function or a law."""

    is_commutative = True
    is_number = False

    def __call__(self, *args: Any) -> Any:
        return Apply(self, *args)


class Formula(Form, Boolean):
    """Something that is true or false."""


def _form(name: str, base: type, text: str, **more: Any) -> Any:
    return type(name, (base,), {"text": text, **more})


def is_compound(written: Any) -> bool:
    """Whether it is a formula that needs brackets inside another."""
    return isinstance(written, Connective | sympy.And | sympy.Or | sympy.Implies)


def is_formula(written: Any) -> bool:
    return isinstance(written, Boolean) and not isinstance(written, sympy.Symbol)


class Connective(Formula):
    is_Boolean, precedence = True, 0  # so that SymPy's own connectives bracket it

    def _sympystr(self, printer: Any) -> str:
        show = printer._print
        if not self.args:
            return str(show(sympy.false if isinstance(self, Or) else sympy.true))
        return self.text.join(f"({show(x)})" if is_compound(x) else show(x) for x in self.args)


And = _form("And", Connective, " and ")
Or = _form("Or", Connective, " or ")
Implies = _form("Implies", Connective, " implies ")
Not = _form("Not", Formula, "not ({0})")
ForAll = _form("ForAll", Formula, "(for all {0} with {1}: {2})")
Exists = _form("Exists", Formula, "(for some {0}: {1})")
Defines = _form("Defines", Formula, "{0} := {1}", rel_op="==")
Support = _form("Support", Formula, "{1} in support({0})")

FiniteSupport = _form("FiniteSupport", Formula, "FiniteSupport({0})")
Continuous = _form("Continuous", Formula, "Continuous({0})")
Integrable = _form("Integrable", Formula, "Integrable[{0} ~ {1}]({2})")
# Measurable(x, law, body), or Measurable((x, y), (law, law), body) for the product of the σ-algebras.
Measurable = _form("Measurable", Formula, "Measurable[{0} ~ {1}]({2})")
SupExists = _form("SupExists", Formula, "SupExists[{0}: {1}]({2})")

Apply = _form("Apply", Value, "{0}({rest})")
Fn = _form("Fn", Value, "({0} -> {1})")
If = _form("If", Value, "({1} if {0} else {2})")
Sum = _form("Sum", Value, "Sum[{0}={1}..{2}]({3})")
Integral = _form("Integral", Value, "Integral[{0}={1}..{2}]({3})")
Mean = _form("Mean", Value, "E[{0} ~ {1}]({2})")
Sup = _form("Sup", Value, "sup[{0}: {1}]({2})")
Inf = _form("Inf", Value, "inf[{0}: {1}]({2})")
Largest = _form("Largest", Value, "max({{0}} | {{{0}=1..{1}: {2}}})")
Derivative = _form("Derivative", Value, "D[{0}={1}]({2})")

Point = _form("Point", Value, "Point({0})")
Bernoulli = _form("Bernoulli", Value, "Bernoulli({0})")
Uniform = _form("Uniform", Value, "Uniform({0}, {1})")
Product = _form("Product", Value, "Product[{0}=1..{1}]({2})")
Bind = _form("Bind", Value, "({0} ~ {1}; {2})")

# The forms whose first argument is a bound variable, or several.
CONDITIONED = (ForAll, Sup, Inf, SupExists)
_DRAWING = (Mean, Integrable, Measurable, Bind)
BINDING = (*CONDITIONED, *_DRAWING, Exists, Fn, Sum, Integral, Largest, Derivative, Product)

# SymPy's own versions try to decide themselves, slowly and in floating point.
Eq, Ne, Le, Lt, Max, Min, Abs, floor, ceiling = (
    partial(getattr(sympy, name), evaluate=False)
    for name in ("Eq", "Ne", "Le", "Lt", "Max", "Min", "Abs", "floor", "ceiling")
)


def indicator(condition: Any) -> Any:
    return If(condition, 1, 0)


def as_if(piecewise: sympy.Piecewise) -> Any:
    *cases, last = piecewise.args
    return reduce(lambda rest, case: If(case.cond, case.expr, rest), reversed(cases), last.expr)


class Variable(sympy.Symbol):
    """A symbol for a function or a law."""

    sort: ClassVar[Sort]

    def __call__(self, *args: Any) -> Any:
        return Apply(self, *args)


def sort_of(symbol: sympy.Symbol) -> Sort:
    return symbol.sort if isinstance(symbol, Variable) else INTEGER if symbol.is_integer else REAL


@cache
def _variables_of(sort: Sort) -> Any:
    return type("Variable", (Variable,), {"sort": sort})


def symbol(name: str, sort: Sort) -> Any:
    return sympy.Symbol(name, **{sort: True}) if isinstance(sort, str) else _variables_of(sort)(name)


def sequence(name: str) -> Any:
    """A real function of one integer. A vector is a sequence read at 1..n."""
    return _variables_of(SEQUENCE)(name)


def function(name: str, *like: sympy.Symbol) -> Any:
    """A real function of arguments that have the sorts of `like`."""
    if any(sort_of(symbol)[0] == "law" for symbol in like):
        raise InputError(f"the function {name} cannot take a law; use define for a term in a law")
    return _variables_of(("function", REAL, *map(sort_of, like)))(name)


def law_on(sort: Sort) -> Sort:
    if not can_be_drawn(sort):
        raise InputError("a law must be on numbers, or on sequences and other functions of integers")
    return ("law", sort)


def law(name: str, like: sympy.Symbol, *, indexed: bool = False) -> Any:
    """A probability law on things that have the sort of `like`; if `indexed`, one for each integer."""
    sort = law_on(sort_of(like))
    return _variables_of(("function", sort, INTEGER) if indexed else sort)(name)


def named_form(signature: Signature, states: bool, spelling: Spelling) -> Any:
    """The class of applications of a defined or primitive term."""
    text = re.sub("[{}]", r"\g<0>\g<0>", signature.name) + "({all})"
    return _form(signature.name, Formula if states else Value, text, signature=signature, spelling=spelling)
