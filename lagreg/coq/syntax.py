"""Coq's terms, which are also its proofs, and their text with each shared part written once."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

remembered = lru_cache(maxsize=1 << 15)
_DEPTH = 1_000_000  # a proof is written by recursion, and may be as deep as it is long


class NotExportable(Exception):
    """A claim rests on something that has no counterpart in Coq."""


class Expr:
    """One node. Nodes with the same parts are one object."""

    __slots__ = ("__weakref__", "args", "data", "free", "op")

    op: str  # name, numeral, variable, apply, fun, cast or step
    args: tuple[Expr, ...]
    data: Any
    free: frozenset[Expr]  # with the variables of their types

    def __call__(self, *args: Expr) -> Expr:
        return _node("apply", (self, *args)) if args else self


_NODES: WeakValueDictionary[Hashable, Expr] = WeakValueDictionary()
_CLOSED: frozenset[Expr] = frozenset()


def _node(op: str, args: tuple[Expr, ...], data: Hashable = None) -> Expr:
    # The key holds no part alive, so that a whole proof is freed at once.
    if (expr := _NODES.get(key := (op, data, *map(id, args)))) is None:
        expr, free = Expr(), _CLOSED
        for arg in args:
            free = free if arg.free <= free else arg.free if free <= arg.free else free | arg.free
        free = free | {expr} if op == "variable" else free - {args[0]} if op == "fun" else free
        expr.op, expr.args, expr.data, expr.free = op, args, data, free
        _NODES[key] = expr
    return expr


def numeral(value: int) -> Expr:
    """A number in Z."""
    return _node("numeral", (), value)


def name(label: Hashable) -> Expr:
    """A global: its text, or a definition or a claim, whose name is chosen when it is written."""
    return _node("name", (), label)


def local(label: Hashable, kind: Expr) -> Expr:
    return _node("variable", (kind,), label)


def fun(variables: Sequence[Expr], body: Expr) -> Expr:
    for x in reversed(variables):
        body = _node("fun", (x, body))
    return body


def checked(proof: Expr, statement: Expr, sign: str = ":") -> Expr:
    return _node("cast", (proof, statement), sign)


def marked(proof: Expr, step: int) -> Expr:
    return _node("step", (proof,), step)


def spine(expr: Expr) -> tuple[Expr, tuple[Expr, ...]]:
    """What is applied, and all its arguments."""
    if expr.op != "apply":
        return expr, ()
    head, first = spine(expr.args[0])
    return head, first + expr.args[1:]


def operands(expr: Expr, label: str) -> tuple[Expr, ...]:
    """The arguments, if the global of this name is what is applied."""
    head, args = spine(expr)
    return args if head.op == "name" and head.data == label else ()


def rewritten(expr: Expr, change: Callable[[Expr], Expr | None]) -> Expr:
    """The term with `change` tried at each part, from the top. None means to go on to its parts."""
    done: dict[Expr, Expr] = {}

    def visit(part: Expr) -> Expr:
        if part not in done:
            done[part] = change(part) or _node(part.op, tuple(map(visit, part.args)), part.data)
        return done[part]

    return visit(expr)


@dataclass(eq=False)
class _Scope:
    """What stands directly under one `fun`: the parts whose innermost variable it binds."""

    depth: int
    parts: dict[Expr, _Placed] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class _Placed:
    expr: Expr
    args: Sequence[_Placed] = ()
    scope: _Scope | None = None  # that of a `fun`
    label: str = ""
    uses: int = 0


class _Layout:
    """What is used twice is named by a `let`, as far out as it can stand. Variables are numbered."""

    def __init__(self, naming: Callable[[Any], str], known: Mapping[Expr, str]) -> None:
        self._naming, self._numbers = naming, count(1)
        self.top = _Scope(0, {x: _Placed(x, label=label) for x, label in known.items()})
        self._binders = dict.fromkeys(known, self.top)
        self.pieces: list[str] = []

    def place(self, expr: Expr) -> _Placed:
        scope = self.top
        for x in expr.free:
            if (binder := self._binders[x]).depth > scope.depth:
                scope = binder
        if (placed := scope.parts.get(expr)) is None:
            if expr.op == "fun":
                placed = self._place_fun(expr)
            elif expr.op == "name":
                placed = _Placed(expr, label=self._naming(expr.data))
            else:
                placed = _Placed(expr, [self.place(arg) for arg in expr.args])
            scope.parts[expr] = placed
        placed.uses += 1
        return placed

    def _place_fun(self, expr: Expr) -> _Placed:
        (x, body), number = expr.args, next(self._numbers)
        kind, bound = self.place(x.args[0]), _Placed(x, label=f"x{number}")
        hidden, inner = self._binders.get(x, self.top), _Scope(number, {x: bound})
        self._binders[x] = inner
        placed = _Placed(expr, [bound, kind, self.place(body)], inner)
        self._binders[x] = hidden
        return placed

    def write_scope(self, scope: _Scope, body: _Placed) -> None:
        for placed in scope.parts.values():
            if placed.uses > 1 and not placed.label:
                self.pieces.append(f"let {(label := f't{next(self._numbers)}')} := ")
                self._write(placed)
                self.pieces.append(" in\n")
                placed.label = label
        self._write(body)

    def _write(self, placed: _Placed) -> None:
        op, data, put = placed.expr.op, placed.expr.data, self.pieces.append
        if placed.label or op == "numeral":  # Coq reads a long decimal in quadratic time
            return put(placed.label or f"({data:#x})%Z")
        put(f"\n(*{data}*)(" if op == "step" else "(")
        if placed.scope:
            put(f"fun {placed.args[0].label} : ")
            self._write(placed.args[1])
            put(" => ")
            self.write_scope(placed.scope, placed.args[2])
        else:
            self._write(placed.args[0])
            for arg in placed.args[1:]:
                put(f" {data} " if op == "cast" else " ")
                self._write(arg)
        return put(")")


def text(expr: Expr, naming: Callable[[Any], str], known: Mapping[Expr, str]) -> str:
    """`naming` gives the names of globals, and `known` those of the free variables."""
    layout, limit = _Layout(naming, known), sys.getrecursionlimit()
    sys.setrecursionlimit(_DEPTH)
    try:
        layout.write_scope(layout.top, layout.place(expr))
    finally:
        sys.setrecursionlimit(limit)
    return "".join(layout.pieces)


def digest(written: str) -> str:
    """The end of a name that is to be the same wherever this text is."""
    return sha256(written.encode()).hexdigest()[:12]


def step_around(written: str, offset: int) -> int | None:
    """The innermost marked step whose text holds this offset."""
    depth = 0
    for i in reversed(range(min(offset, len(written)))):
        depth += {")": 1, "(": -1}.get(written[i], 0)
        if depth < 0 and written.endswith("*)", 0, i):
            return int(written[written.rindex("(*", 0, i) + 2 : i - 2])
        depth = max(depth, 0)
    return None
