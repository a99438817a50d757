"""Typed terms, definitions and substitution. No constructor simplifies.

Every term denotes something: 1/0 is 0, and the rest is as `axioms` describes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from itertools import count
from typing import Any
from zlib import crc32

Sort = str | tuple[Any, ...]  # also ("function", result, *parameters) and ("law", sort of a point)
REAL, INTEGER, BOOLEAN = "real", "integer", "boolean"  # an integer is also a real
SEQUENCE: Sort = ("function", REAL, INTEGER)
LAW: Sort = ("law", REAL)

# For each binder, how many of its leading arguments see the bound variables.
BINDERS = {
    **dict.fromkeys(["fn", "forall", "sum", "integral", "largest", "derivative", "smooth"], 1),
    **dict.fromkeys(["mean", "product", "bind", "integrable", "measurable"], 1),
    **dict.fromkeys(["sup", "has_sup"], 2),
}


class Rejected(Exception):
    """A term is ill-formed, or a rule does not apply."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


@dataclass(frozen=True, eq=False, slots=True, init=False, repr=False)
class Term:
    """One node, made by `variable` or `node`. Nodes with the same parts are one object."""

    op: str
    args: tuple[Term, ...]
    data: Any  # a number's value, a variable's name, an exponent, a signature, a binder's variables
    sort: Sort
    free: frozenset[Term]
    key: int  # a hash that is the same in every process; nothing rests on it

    @property
    def scoped(self) -> tuple[Term, ...]:
        return self.args[: BINDERS.get(self.op, 0)]

    @property
    def unscoped(self) -> tuple[Term, ...]:
        return self.args[BINDERS.get(self.op, 0) :]

    def __add__(self, other: Term) -> Term:
        return node("add", self, other)

    def __mul__(self, other: Term) -> Term:
        return node("mul", self, other)

    def __neg__(self) -> Term:
        return number(-1) * self

    def __sub__(self, other: Term) -> Term:
        return self + -other

    def __le__(self, other: Term) -> Term:
        return node("le", self, other)

    def __lt__(self, other: Term) -> Term:
        return node("not", other <= self)

    def __call__(self, *args: Term) -> Term:
        return node("apply", self, *args)


@dataclass(frozen=True, eq=False, repr=False)
class Signature:
    """A name for a term in some parameters. With no body it is primitive, and nothing is known of it."""

    name: str
    parameters: tuple[Term, ...]
    read_body: Callable[[], Term] | None  # called once, when the body is first needed
    declared_sort: Sort | None = None
    recursive: bool = False
    age: int = field(default_factory=count().__next__, init=False)

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def body(self) -> Term:
        """It speaks only of the parameters and of earlier names, so a definition adds no truth."""
        if self.read_body is None:
            raise Rejected(f"{self.name} has no body")
        body = self.read_body()
        require(are_variables(self.parameters), f"the parameters of {self.name} must be distinct variables")
        require(body.free <= set(self.parameters), f"{self.name} has a variable that is no parameter")
        bound = [x for part in subterms(body) if part.op in BINDERS for x in part.data]
        require(not any(x.data.startswith("$") for x in (*bound, *self.parameters)), "a name starts with $")
        require(fits(body.sort, self.declared_sort or body.sort), f"{self.name} has another sort")
        newest = max((part.data.age for part in subterms(body) if part.op == "call"), default=-1)
        require(newest < self.age + bool(self.recursive), f"{self.name} is defined in a circle")
        return vars(self).setdefault("body", body)  # the first stands, should reading it ask for it

    @property
    def sort(self) -> Sort:
        return self.declared_sort or self.body.sort


def is_number(sort: Sort) -> bool:
    return sort in (REAL, INTEGER)


def fits(actual: Sort, wanted: Sort) -> bool:
    return actual == wanted or (actual, wanted) == (INTEGER, REAL)


def widened(sort: Sort) -> Sort:
    return REAL if sort == INTEGER else sort


def are_variables(terms: Sequence[Term]) -> bool:
    return type(terms) is tuple and len({x for x in terms if x.op == "variable"}) == len(terms)


def can_be_drawn(sort: Sort) -> bool:
    """Laws are on numbers, and on real functions of integers."""
    return is_number(sort) or (sort[:2] == ("function", REAL) and set(sort[2:]) == {INTEGER})


def _all_fit(actual: Sequence[Sort], wanted: Sequence[Sort]) -> bool:
    return len(actual) == len(wanted) and all(map(fits, actual, wanted))


# The sorts of the bound variables, of the arguments, and of the result.
_FIXED: dict[str, tuple[list[Sort], list[Sort], Sort]] = {
    **dict.fromkeys(["inverse", "exp", "log"], ([], [REAL], REAL)),
    **dict.fromkeys(["not", "need"], ([], [BOOLEAN], BOOLEAN)),  # need(p) is p, marked as yet to be shown
    "pi": ([], [], REAL),
    "power": ([], [REAL, REAL], REAL),
    "floor": ([], [REAL], INTEGER),
    "le": ([], [REAL, REAL], BOOLEAN),
    "bernoulli": ([], [REAL], LAW),
    "uniform": ([], [REAL, REAL], LAW),
    "integral": ([REAL], [REAL, REAL, REAL], REAL),
    "derivative": ([REAL], [REAL, REAL], REAL),
    "smooth": ([REAL], [REAL, REAL], BOOLEAN),
    "largest": ([INTEGER], [BOOLEAN, INTEGER], INTEGER),
    "product": ([INTEGER], [LAW, INTEGER], ("law", SEQUENCE)),
}


def _sort(op: str, data: Any, sorts: list[Sort]) -> Sort | None:
    """The sort of a node over arguments of these sorts, or None if there is no such node."""
    if op in BINDERS and not (data and are_variables(data)):
        return None
    bound = [x.sort for x in data] if op in BINDERS else []
    if op in _FIXED:
        variables, wanted, result = _FIXED[op]
        return result if bound == variables and _all_fit(sorts, wanted) else None
    joined = INTEGER if all(sort == INTEGER for sort in sorts) else REAL
    match op, bound, [widened(sort) for sort in sorts]:
        case "number", _, [] if type(data) is Fraction:
            return INTEGER if data.denominator == 1 else REAL
        case "add" | "mul" | "special", _, wide if set(wide) <= {REAL}:
            return REAL if op == "special" else joined
        case ("abs", _, ["real"]) | ("min" | "max", _, ["real", "real"]):
            return joined
        case "monomial", _, ["real"] if type(data) is int and data >= 0:
            return joined
        case "and" | "or", _, wide if set(wide) <= {BOOLEAN}:
            return BOOLEAN
        case "eq", _, [left, right] if left == right:
            return BOOLEAN
        case "if", _, ["boolean", then, otherwise] if then == otherwise:
            return sorts[1] if sorts[1] == sorts[2] else REAL
        case "call", _, _ if _all_fit(sorts, [x.sort for x in data.parameters]):
            return data.sort
        case "apply", _, [("function", result, *wanted), *_] if _all_fit(sorts[1:], wanted):
            return result
        case "fn", _, [result]:
            return ("function", result, *bound)
        case ("forall", [_], ["boolean"]) | ("has_sup", [_], ["real", "boolean"]):
            return BOOLEAN
        case "sup", [_], ["real", "boolean"]:
            return REAL
        case "sum", ["integer"], ["real", _, _] if sorts[1:] == [INTEGER, INTEGER]:
            return joined
        case "point", _, [value] if can_be_drawn(value):
            return ("law", value)
        case ("finite", _, [("law", _)]) | ("continuous", _, [("function", "real", *_)]):
            return BOOLEAN
        case "support", _, [("law", drawn), _] if fits(sorts[1], drawn):
            return BOOLEAN
        case "mean" | "integrable", [x], ["real", ("law", drawn)] if x == drawn:
            return REAL if op == "mean" else BOOLEAN
        case "bind" | "measurable", [x], [body, ("law", drawn)] if x == drawn:
            return BOOLEAN if op == "measurable" else body if body[0] == "law" else None
        case "measurable", [x, y], ["real", ("law", first), ("law", second)] if (x, y) == (first, second):
            return BOOLEAN
    return None


_NODES: dict[tuple[Any, ...], Term] = {}
_shared = cache(frozenset.copy)  # few sets of variables occur, so each is kept once


def _made(op: str, args: tuple[Term, ...], data: Any, sort: Sort) -> Term:
    term, scoped, fill = object.__new__(Term), BINDERS.get(op, 0), object.__setattr__
    free = frozenset([term]) if op == "variable" else _shared(frozenset())
    for position, arg in enumerate(args):
        own = _shared(arg.free.difference(data)) if position < scoped else arg.free
        free = free if own <= free else own if free <= own else _shared(free | own)
    label = hash(data) if op == "number" else crc32(repr(None if scoped else data).encode())
    key = hash((crc32(op.encode()), label, *[arg.key for arg in args]))
    for name, value in zip(Term.__match_args__, (op, args, data, sort, free, key), strict=True):
        fill(term, name, value)
    return term


def node(op: str, *args: Term, data: Any = None) -> Term:
    if (term := _NODES.get((op, args, data))) is None:
        if (sort := _sort(op, data, [arg.sort for arg in args])) is None:
            raise Rejected(f"{op} does not apply to {', '.join(str(arg.sort) for arg in args) or data}")
        term = _NODES[op, args, data] = _made(op, args, data, sort)
    return term


def variable(name: str, sort: Sort) -> Term:
    if (name, sort) not in _NODES:
        _NODES[name, sort] = _made("variable", (), name, sort)
    return _NODES[name, sort]


def number(value: int | Fraction) -> Term:
    return node("number", data=Fraction(value))


def subterms(*terms: Term, under_binders: bool = True) -> Iterator[Term]:
    """Each distinct subterm once, parents first."""
    seen, stack = set(), list(reversed(terms))
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args if under_binders else term.unscoped))


def apart(variables: Sequence[Term], taken: frozenset[Term]) -> tuple[Term, ...]:
    """The variables, with primes on those that are taken."""
    renamed: list[Term] = []
    for x in variables:
        while x in taken or x in renamed:
            x = variable(x.data + "'", x.sort)
        renamed.append(x)
    return tuple(renamed)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Simultaneous substitution for variables. A bound variable is renamed where it would capture."""
    chosen = {x: value for x, value in values.items() if x in term.free and value is not x}
    require(all(fits(value.sort, x.sort) for x, value in chosen.items()), "a value has the wrong sort")
    return _substituted(term, frozenset(chosen), chosen)


def _substituted(term: Term, changed: frozenset[Term], done: dict[Term, Term]) -> Term:
    if term not in done and not term.free.isdisjoint(changed):
        data, scoped = term.data, []
        if term.op in BINDERS:
            inner = {x: done[x] for x in term.free & changed if x not in data}
            data = apart(data, (term.free - changed).union(*(value.free for value in inner.values())))
            scoped = [substitute(arg, inner | dict(zip(term.data, data, strict=True))) for arg in term.scoped]
        unscoped = [_substituted(arg, changed, done) for arg in term.unscoped]
        done[term] = node(term.op, *scoped, *unscoped, data=data)
    return done.get(term, term)


def inside(binder: Term, *values: Term) -> tuple[Term, ...]:
    """The scoped arguments of a binder, with `values` for its variables."""
    return tuple(substitute(arg, dict(zip(binder.data, values, strict=True))) for arg in binder.scoped)
