"""The kernel's terms in Coq, part for part.

An integer term has two translations: in Z where it is an index, and in R elsewhere, with `IZR` at its leaves.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from lagreg.coq.syntax import Expr, NotExportable, fun, local, name, numeral, remembered
from lagreg.kernel.calculus import is_wave
from lagreg.kernel.notation import Fn
from lagreg.kernel.terms import (
    BINDERS,
    BOOLEAN,
    INTEGER,
    REAL,
    Signature,
    Sort,
    Term,
    node,
    subterms,
    widened,
)

IZR = name("IZR")
_TYPES = {REAL: "R", INTEGER: "Z", BOOLEAN: "Prop"}
_ON_REALS = {
    "add": "Rplus",
    "mul": "Rmult",
    "inverse": "Rinv",
    "abs": "Rabs",
    "min": "Rmin",
    "max": "Rmax",
    "exp": "exp",
    "log": "ln",
    "pi": "PI",
    "power": "power",
    "floor": "floor",
    "monomial": "pow",
    "le": "Rle",
    "not": "not",
    "and": "and",
    "or": "or",
    "eq": "@eq",
    "forall": "@all",
    "sum": "Sum",
    "largest": "Largest",
    "sup": "@Sup",
    "has_sup": "@HasSup",
    "integral": "Integral",
    "derivative": "Derivative",
    "smooth": "Smooth",
    "continuous": "Continuous",
    "point": "@Point",
    "bernoulli": "Bernoulli",
    "uniform": "Uniform",
    "product": "Product",
    "bind": "Bind",
    "mean": "@Mean",
    "integrable": "@Integrable",
    "measurable": "@Measurable",
    "support": "@Support",
    "finite": "@Finite",
}
_ON_INTEGERS = {
    "add": "Z.add",
    "mul": "Z.mul",
    "abs": "Z.abs",
    "min": "Z.min",
    "max": "Z.max",
    "monomial": "Zpower_nat",
}
_BORN_WHOLE = ("variable", "number", "floor", "largest", "call", "apply")


@cache
def type_text(sort: Sort) -> str:
    if sort[0] == "function":
        return f"({' -> '.join(map(type_text, (*sort[2:], sort[1])))})"
    return f"(Law {type_text(sort[1])})" if sort[0] == "law" else _TYPES[str(sort)]


@cache
def type_of(sort: Sort) -> Expr:
    return name(type_text(sort))


@cache
def natural(n: int) -> Expr:
    return name(f"{n}%nat") if n > 40 else name("S")(natural(n - 1)) if n else name("O")


def any_value(sort: Sort) -> Expr:
    if sort[0] == "function":
        return fun([local("ignored", type_of(each)) for each in sort[2:]], any_value(sort[1]))
    if sort[0] == "law":
        return name("@Point")(type_of(sort[1]), any_value(sort[1]))
    return name("True") if sort == BOOLEAN else numeral(0) if sort == INTEGER else IZR(numeral(0))


class Primitive(NamedTuple):
    """A name with no definition. It is a parameter of all that speaks of it."""

    label: str
    sort: Sort
    age: int = -1


def label_of(x: Expr) -> str:
    """What the author calls a variable."""
    return str(x.data.label if isinstance(x.data, Primitive) else getattr(x.data, "data", x.data))


def _primitive(term: Term) -> Primitive | None:
    if term.op == "special" and not is_wave(term):
        return Primitive(term.data, ("function", REAL, *[REAL] * len(term.args)))
    if term.op == "call" and term.data.read_body is None:
        sorts = [x.sort for x in term.data.parameters]
        return Primitive(
            term.data.name, ("function", term.sort, *sorts) if sorts else term.sort, term.data.age
        )
    return None


@cache
def primitives_of(term: Term, within: Signature | None = None) -> tuple[Expr, ...]:
    """Those in the term, and beneath its defined names."""
    found: set[Expr] = set()
    for part in subterms(term):
        if primitive := _primitive(part):
            found.add(local(primitive, type_of(primitive.sort)))
        elif part.op == "call" and part.data is not within:
            found.update(primitives_of(part.data.body, part.data))
    return tuple(sorted(found, key=lambda x: (x.data.label, x.data.age)))


@cache
def defined_name(signature: Signature) -> Expr:
    return name(signature)(*primitives_of(signature.body, signature))


class Shape(NamedTuple):
    """A term as a function of its parts. Sums and connectives have two, and a binder's body is a `fn`."""

    build: Callable[..., Expr]
    parts: Sequence[Term]
    sorts: Sequence[Sort]  # those in which the parts are translated


def halves(term: Term) -> tuple[Term, ...]:
    """Sums and products nest to the left, and connectives to the right."""
    if len(term.args) <= 2:
        return term.args
    if term.op in ("add", "mul"):
        return node(term.op, *term.args[:-1]), term.args[-1]
    return term.args[0], node(term.op, *term.args[1:])


class Overloaded(NamedTuple):
    """A global with a type class, at one sort."""

    word: str
    sort: Sort

    def __str__(self) -> str:
        return self.word


def _head(word: str, points: Sort, sort: Sort) -> Expr:
    """A global of the theories at this sort. One whose word starts with @ takes the type of the points."""
    if word in ("Bind", "MeasurableKernel", "Continuous"):
        return name(Overloaded(word, sort))
    return name(word)(type_of(points)) if word.startswith("@") else name(word)


def _binder(term: Term) -> Shape:
    bodies, ends = [Fn(term.data, arg) for arg in term.scoped], term.unscoped
    parts = [*bodies, *ends] if term.op in ("derivative", "smooth") else [*ends, *bodies]
    is_counted = term.op in ("sum", "largest", "product")
    sorts = [part.sort if is_counted else widened(part.sort) for part in parts]
    if term.op == "measurable" and len(term.data) == 2:
        return Shape(name("@JointlyMeasurable")(*(type_of(x.sort) for x in term.data)), parts, sorts)
    is_kernel = term.op == "measurable" and term.args[0].sort[0] == "law"
    word = "MeasurableKernel" if is_kernel else _ON_REALS[term.op]
    return Shape(_head(word, term.data[0].sort, ("function", term.sort, *sorts)), parts, sorts)


def _chain(term: Term, sort: Sort, head: Expr) -> Shape:
    units = {"add": numeral(0), "mul": numeral(1), "and": name("True"), "or": name("False")}
    if not term.args:
        return Shape(IZR(units[term.op]) if sort == REAL else units[term.op], (), ())
    return Shape(head if len(term.args) > 1 else lambda only: only, halves(term), [sort] * len(halves(term)))


def _own_shape(term: Term, sort: Sort) -> Shape:
    op, args = term.op, term.args
    wide = [widened(arg.sort) for arg in args]
    if op == "variable":
        return Shape(local(term, type_of(term.sort)), (), ())
    if op == "number":
        top, bottom = numeral(term.data.numerator), numeral(term.data.denominator)
        return Shape(top if sort == INTEGER else name("Rmult")(IZR(top), name("Rinv")(IZR(bottom))), (), ())
    if op == "need":
        return Shape(lambda only: only, args, wide)
    if op == "if":
        return Shape(lambda p, a, b: name("@If")(p, type_of(sort), a, b), args, [BOOLEAN, sort, sort])
    if op == "apply":
        return Shape(lambda head, *rest: head(*rest), args, [args[0].sort, *args[0].sort[2:]])
    if op in ("call", "special"):
        sorts = [x.sort for x in term.data.parameters] if op == "call" else wide
        if primitive := _primitive(term):
            return Shape(local(primitive, type_of(primitive.sort)), args, sorts)
        return Shape(defined_name(term.data) if op == "call" else name(term.data), args, sorts)
    if op not in _ON_REALS:
        raise NotExportable(f"{op} has no definition in Coq")
    if op in BINDERS:
        return _binder(term)
    is_index = sort == INTEGER and op in _ON_INTEGERS
    head = name(_ON_INTEGERS[op] if is_index else _ON_REALS[op])
    if op in ("add", "mul", "and", "or"):
        return _chain(term, sort, head)
    if op == "monomial":
        return Shape(lambda base: head(base, natural(term.data)), args, [sort])
    if wide and not is_index:
        points = wide[0][1] if op in ("support", "finite") else wide[0]
        head = _head(head.data, points, ("function", term.sort, *wide))
    return Shape(head, args, [INTEGER] * len(args) if is_index else wide)


def is_born_whole(term: Term) -> bool:
    """Whether its translation in R is `IZR` of that in Z."""
    return term.sort == INTEGER and term.op in _BORN_WHOLE


def shape(term: Term, sort: Sort) -> Shape:
    if sort == REAL and is_born_whole(term):
        whole = _own_shape(term, INTEGER)
        return whole._replace(build=lambda *parts: IZR(whole.build(*parts)))
    if sort == INTEGER and term.op == "sum":
        return Shape(name("floor"), [term], [REAL])
    return _own_shape(term, sort)


@remembered
def translated(term: Term, sort: Sort = BOOLEAN) -> Expr:
    if term.op == "fn":
        return fun(variables(term.data), translated(term.args[0], term.sort[1]))
    build, parts, sorts = shape(term, sort)
    return build(*[translated(part, each) for part, each in zip(parts, sorts, strict=True)])


def variables(terms: Sequence[Term]) -> list[Expr]:
    return [translated(x, x.sort) for x in terms]
