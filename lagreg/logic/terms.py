"""The typed, shared terms that proofs and evaluation work on.

SymPy expressions are read into these once, because SymPy's own substitution cancels x/x and
compares transcendental numbers in floating point. Every term denotes something: 1/0 is 0, and what
is otherwise undefined has an unspecified value. `definedness` keeps such values out of statements.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any
from zlib import crc32

Sort = str | tuple[Any, ...]  # also ("function", *parameter sorts) and ("law", sort of a point)
REAL, INTEGER, BOOLEAN = "real", "integer", "boolean"
SEQUENCE: Sort = ("function", INTEGER)

# For each binder, how many of its leading arguments see the bound variables.
BINDERS = {
    **dict.fromkeys(["fn", "forall", "sum", "integral", "mean", "largest", "derivative"], 1),
    **dict.fromkeys(["product", "bind", "integrable"], 1),
    **dict.fromkeys(["sup", "has_sup"], 2),
}
COMMUTATIVE = {"add", "mul", "and", "or", "min", "max", "eq"}


@dataclass(frozen=True, eq=False, slots=True)
class Term:
    """One node. Equal terms are the same object, also when they name bound variables differently."""

    op: str
    args: tuple[Term, ...]
    data: Any  # a number's value, a variable's name, a call's signature, a binder's variables
    sort: Sort
    free: frozenset[Term]
    height: int  # depth of nested binders, which names the bound variables
    key: int  # orders arguments, the same in every process

    @property
    def scoped(self) -> tuple[Term, ...]:
        return self.args[: BINDERS.get(self.op, 0)]

    @property
    def unscoped(self) -> tuple[Term, ...]:
        return self.args[BINDERS.get(self.op, 0) :]


@dataclass(eq=False)
class Signature:
    """A named term: its parameters, its sort, and what it stands for unless it is primitive."""

    name: str
    parameters: tuple[Term, ...]
    read_body: Callable[[], Term] | None
    declared_sort: Sort | None = None
    recursive: bool = False
    evaluator: Callable[..., Any] | None = None
    is_domain: bool = False  # it names the condition under which another name is defined

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def body(self) -> Term | None:
        return self.read_body() if self.read_body else None

    @property
    def sort(self) -> Sort:
        return self.declared_sort or self.expansion.sort

    @property
    def expansion(self) -> Term:
        assert self.body is not None
        return self.body

    @property
    def is_abbreviation(self) -> bool:
        return self.read_body is not None and not self.recursive and not self.is_domain


_NODES: dict[tuple[Any, ...], Term] = {}


def node(op: str, args: tuple[Term, ...], sort: Sort, data: Any = None) -> Term:
    """The node with exactly these parts; `algebra` and `binders` build normal forms from it."""
    if op in COMMUTATIVE:
        args = tuple(sorted(args, key=lambda arg: arg.key))
    identity = (op, args, sort, data)
    if identity in _NODES:
        return _NODES[identity]
    count = BINDERS.get(op, 0)
    inner = frozenset[Term]().union(*(arg.free for arg in args[:count])).difference(data if count else ())
    free = inner.union(*(arg.free for arg in args[count:]))
    height = max((arg.height + (i < count) for i, arg in enumerate(args)), default=0)
    label = hash(data) if op == "number" else crc32(repr(None if count else data).encode())
    key = hash((crc32(op.encode()), label, *(arg.key for arg in args)))
    term = _NODES[identity] = Term(op, args, data, sort, free, height, key)
    if op == "variable":
        object.__setattr__(term, "free", frozenset([term]))
    return term


def number(value: int | Fraction) -> Term:
    return node("number", (), INTEGER if value.denominator == 1 else REAL, Fraction(value))


def variable(name: str, sort: Sort) -> Term:
    return node("variable", (), sort, name)


ZERO, ONE = number(0), number(1)
TRUE, FALSE = node("and", (), BOOLEAN), node("or", (), BOOLEAN)


def is_number(sort: Sort) -> bool:
    return sort in (REAL, INTEGER)


def fits(actual: Sort, wanted: Sort) -> bool:
    return actual == wanted or (actual, wanted) == (INTEGER, REAL)


def subterms(*terms: Term, under_binders: bool = False) -> Iterator[Term]:
    """Each distinct subterm once, parents first."""
    seen, stack = set(), list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args if under_binders else term.unscoped))
