"""Coq's terms, which are also its proofs, and their text with each shared part written once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

remembered = lru_cache(maxsize=1 << 15)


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


def text(expr: Expr, naming: Callable[[Any], str], known: Mapping[Expr, str]) -> str:
    """What is used twice is named by a `let`, as far out as it can stand. Variables are numbered."""
    top, uses, numbers = _Scope(0), Counter[_Placed](), count()
    top.parts = {x: _Placed(x, label=label) for x, label in known.items()}
    binders, depths = dict.fromkeys(known, top), count(1)

    def place(part: Expr) -> _Placed:
        scope = top
        for x in part.free:
            scope = binders[x] if binders[x].depth > scope.depth else scope
        if (placed := scope.parts.get(part)) is None:
            if part.op == "fun":
                placed = place_fun(part)
            else:
                label = naming(part.data) if part.op == "name" else ""
                placed = _Placed(part, [place(arg) for arg in part.args], label=label)
            scope.parts[part] = placed
            uses.update(placed.args)
        return placed

    def place_fun(part: Expr) -> _Placed:
        x, body = part.args
        kind, bound = place(x.args[0]), _Placed(x, label=f"x{next(numbers)}")
        hidden, binders[x] = binders.get(x, top), (inner := _Scope(next(depths), {x: bound}))
        placed = _Placed(part, [bound, kind, place(body)], inner)
        binders[x] = hidden
        return placed

    pieces: list[str] = []

    def write_scope(scope: _Scope, body: _Placed) -> None:
        for placed in scope.parts.values():
            if uses[placed] > 1 and not placed.label:
                pieces.append(f"let {(label := f't{next(numbers)}')} := ")
                write(placed)
                pieces.append(" in\n")
                placed.label = label
        write(body)

    def write(placed: _Placed) -> None:
        if placed.label:
            pieces.append(placed.label)
            return
        op, data = placed.expr.op, placed.expr.data
        pieces.append(f"\n(*{data}*)(" if op == "step" else "(")
        if op == "numeral":  # Coq reads a long decimal in quadratic time
            pieces.append(f"({data:#x})%Z")
        elif placed.scope:
            pieces.append(f"fun {placed.args[0].label} : ")
            write(placed.args[1])
            pieces.append(" => ")
            write_scope(placed.scope, placed.args[2])
        else:
            for i, arg in enumerate(placed.args):
                pieces.append("" if i == 0 else f" {data} " if op == "cast" else " ")
                write(arg)
        pieces.append(")")

    write_scope(top, place(expr))
    return "".join(pieces)


def step_around(written: str, offset: int) -> int | None:
    """The innermost marked step whose text holds this offset."""
    depth = 0
    for i in reversed(range(min(offset, len(written)))):
        depth += {")": 1, "(": -1}.get(written[i], 0)
        if depth < 0 and written.endswith("*)", 0, i):
            return int(written[written.rindex("(*", 0, i) + 2 : i - 2])
        depth = max(depth, 0)
    return None
