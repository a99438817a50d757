"""What statements are written in, beyond SymPy's arithmetic: binders, functions, laws, connectives.

Each is a SymPy object that never evaluates itself. A list of conditions means their conjunction.
"""

import re
from collections.abc import Callable
from functools import cache, partial, reduce
from string import Formatter
from typing import Any, ClassVar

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


def latex_name(name: str) -> str:
    """`name` with nothing that TeX or HTML would act on: such characters turn into their wide forms."""
    inert = re.sub(r"[\\{}$&#^%~<>\"]", lambda match: chr(ord(match[0]) + 0xFEE0), name)
    return inert.replace("_", r"\_")


_SPACE = re.compile(r"(?<!\\)\\[ ,;!]|\s")
_BETWEEN = r"[,;:=<>&]|\\\\|\\(?:le|ge|in|sim|mid|mapsto)\b"
_OPENS = re.compile(rf"(?:[{{(\[]|\\langle|\\\||{{cases}}|{_BETWEEN})$")
_CLOSES = re.compile(rf"[\])}}]|\\right|\\middle|{_BETWEEN}")


@cache
def _exposed(template: str, states: bool) -> frozenset[str]:
    """The fields of a LaTeX template that no bracket or separator sets apart, as in `2 {0}`."""
    edge = "," if states else "*"
    marked = "".join(
        text + ("" if field is None else f"@{field}@") for text, field, _, _ in Formatter().parse(template)
    )
    # Braces that only group a base, as in {x}^2, do not show.
    marked = re.sub(r"(?<![_^]){(@\d+@)}(?=[_^])", r"\1", marked)
    pieces = _SPACE.sub("", edge + marked + edge).split("@")
    return frozenset(
        pieces[i]
        for i in range(1, len(pieces) - 1, 2)
        if not (_OPENS.search(pieces[i - 1]) and _CLOSES.match(pieces[i + 1]))
    )


class Form(sympy.Basic):
    """A node that prints by templates over its arguments."""

    text: ClassVar[str]
    latex: ClassVar[str]

    def __new__(cls, *args: Any) -> Any:
        return sympy.Basic.__new__(cls, *map(expression, args))

    def _parts(self, show: Callable[[Any], str]) -> list[str]:
        return [", ".join(map(show, arg)) if isinstance(arg, sympy.Tuple) else show(arg) for arg in self.args]

    def _sympystr(self, printer: Any) -> str:
        return _filled(self.text, self._parts(printer._print))

    def _latex(self, printer: Any) -> str:
        parts, exposed = self._parts(printer._print), _exposed(self.latex, isinstance(self, Formula))
        for i, arg in enumerate(self.args):
            if str(i) in exposed and isinstance(arg, sympy.Expr) and not arg.is_Symbol:
                parts[i] = f"{{{parts[i]}}}" if isinstance(arg, Form) else rf"\left({parts[i]}\right)"
        return _filled(self.latex, parts)


def _filled(template: str, parts: list[str]) -> str:
    return template.format(*parts, all=", ".join(parts), rest=", ".join(parts[1:]))


class Value(Form, sympy.Expr):
    """A number, a function or a law."""

    is_commutative = True
    is_number = False

    def __call__(self, *args: Any) -> Any:
        return Apply(self, *args)


class Formula(Form, Boolean):
    """Something that is true or false."""


def _form(name: str, base: type, text: str, latex: str, **more: Any) -> Any:
    return type(name, (base,), {"text": text, "latex": latex, **more})


def is_compound(written: Any) -> bool:
    """Whether it is a formula that needs brackets inside another."""
    return isinstance(written, Connective | sympy.And | sympy.Or | sympy.Implies)


def is_formula(written: Any) -> bool:
    return isinstance(written, Boolean) and not isinstance(written, sympy.Symbol)


class Connective(Formula):
    is_Boolean, precedence = True, 0  # so that SymPy's own connectives bracket it

    def _joined(self, word: str, brackets: str, show: Callable[[Any], str]) -> str:
        if not self.args:
            return show(sympy.false if isinstance(self, Or) else sympy.true)
        return word.join(brackets.format(show(a)) if is_compound(a) else show(a) for a in self.args)

    def _sympystr(self, printer: Any) -> str:
        return self._joined(self.text, "({})", printer._print)

    def _latex(self, printer: Any) -> str:
        return self._joined(self.latex, r"\left({}\right)", printer._print)


And = _form("And", Connective, " and ", r" \;\wedge\; ")
Or = _form("Or", Connective, " or ", r" \;\vee\; ")
Implies = _form("Implies", Connective, " implies ", r" \;\Rightarrow\; ")
Not = _form("Not", Formula, "not ({0})", r"\neg\left({0}\right)")
ForAll = _form(
    "ForAll", Formula, "(for all {0} with {1}: {2})", r"\left(\forall\, {0} \text{{ with }} {1}:\ {2}\right)"
)
Exists = _form("Exists", Formula, "(for some {0}: {1})", r"\left(\exists\, {0}:\ {1}\right)")
Defines = _form("Defines", Formula, "{0} := {1}", r"{0} := {1}", rel_op="==")
Support = _form("Support", Formula, "{1} in support({0})", r"{1} \in \operatorname{{supp}}\, {0}")

FiniteSupport = _form("FiniteSupport", Formula, "FiniteSupport({0})", r"{0} \text{{ has finite support}}")
Continuous = _form("Continuous", Formula, "Continuous({0})", r"{0} \text{{ is continuous}}")
Integrable = _form(
    "Integrable",
    Formula,
    "Integrable[{0} ~ {1}]({2})",
    r"\mathbb{{E}}_{{{0} \sim {1}}}\left[{2}\right] \text{{ exists}}",
)

# Measurable(x, law, body), or Measurable((x, y), (law, law), body) for the product of the σ-algebras.
Measurable = _form(
    "Measurable",
    Formula,
    "Measurable[{0} ~ {1}]({2})",
    r"\left({0} \mapsto {2}\right) \text{{ is measurable for }} \left({1}\right)",
)
SupExists = _form(
    "SupExists", Formula, "SupExists[{0}: {1}]({2})", r"\sup_{{{0}:\ {1}}}\left[{2}\right] \text{{ exists}}"
)

Apply = _form("Apply", Value, "{0}({rest})", r"{0}\left({rest}\right)")
Fn = _form("Fn", Value, "({0} -> {1})", r"\left({0} \mapsto {1}\right)")
If = _form(
    "If", Value, "({1} if {0} else {2})", r"\begin{{cases}}{1} & {0}\\{2} & \text{{otherwise}}\end{{cases}}"
)
Sum = _form("Sum", Value, "Sum[{0}={1}..{2}]({3})", r"\sum_{{{0}={1}}}^{{{2}}}\left[{3}\right]")
Integral = _form(
    "Integral", Value, "Integral[{0}={1}..{2}]({3})", r"\int_{{{1}}}^{{{2}}}\left[{3}\right]\,d{0}"
)
Mean = _form("Mean", Value, "E[{0} ~ {1}]({2})", r"\mathbb{{E}}_{{{0} \sim {1}}}\left[{2}\right]")
Sup = _form("Sup", Value, "sup[{0}: {1}]({2})", r"\sup_{{{0}:\ {1}}}\left[{2}\right]")
Inf = _form("Inf", Value, "inf[{0}: {1}]({2})", r"\inf_{{{0}:\ {1}}}\left[{2}\right]")
Largest = _form(
    "Largest",
    Value,
    "max({{0}} | {{{0}=1..{1}: {2}}})",
    r"\max\left(\{{0\}} \cup \left\{{1 \le {0} \le {1} : {2}\right\}}\right)",
)
Derivative = _form(
    "Derivative", Value, "D[{0}={1}]({2})", r"\left.\partial_{{{0}}}\left[{2}\right]\right|_{{{0}={1}}}"
)

Point = _form("Point", Value, "Point({0})", r"\delta_{{{0}}}")
Bernoulli = _form("Bernoulli", Value, "Bernoulli({0})", r"\operatorname{{Ber}}\left({0}\right)")
Uniform = _form("Uniform", Value, "Uniform({0}, {1})", r"\operatorname{{Unif}}\left[{0}, {1}\right]")
Product = _form("Product", Value, "Product[{0}=1..{1}]({2})", r"\bigotimes_{{{0}=1}}^{{{1}}} {2}")
Bind = _form("Bind", Value, "({0} ~ {1}; {2})", r"\left({0} \sim {1};\ {2}\right)")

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


def named_form(signature: Signature, states: bool, latex: str | None) -> Any:
    """The class of applications of a defined or primitive term."""
    name = signature.name
    default = r"\operatorname{{" + latex_name(name) + r"}}\left({all}\right)"
    base = Formula if states else Value
    text = re.sub("[{}]", r"\g<0>\g<0>", name) + "({all})"
    return _form(name, base, text, latex or default, signature=signature)
