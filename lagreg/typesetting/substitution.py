"""Substitution in written statements, which decides no relation and captures no variable."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import sympy

from lagreg.statements import forms

_ARITHMETIC = (sympy.Add, sympy.Mul, sympy.Pow)


def rebuilt(written: Any, args: Sequence[Any]) -> Any:
    if all(new is old for new, old in zip(args, written.args, strict=True)):
        return written
    if isinstance(written, sympy.And | sympy.Or | sympy.Implies | sympy.Not):
        return getattr(forms, type(written).__name__)(*args)
    is_plain = isinstance(written, (*_ARITHMETIC, forms.Form, sympy.Tuple))
    return written.func(*args) if is_plain else written.func(*args, evaluate=False)


def bound_by(written: Any) -> tuple[Any, ...]:
    if type(written) not in forms.BINDING:
        return ()
    return tuple(written.args[0]) if isinstance(written.args[0], sympy.Tuple) else written.args[:1]


def _scope(written: Any) -> range:
    """The arguments that see the bound variables."""
    return range(1 if type(written) in forms.CONDITIONED else len(written.args) - 1, len(written.args))


@lru_cache(maxsize=1 << 16)
def free(written: Any) -> frozenset[Any]:
    if written.is_Symbol:
        return frozenset([written])
    bound, parts = bound_by(written), list(enumerate(written.args))
    own = (free(arg).difference(bound if i in _scope(written) else ()) for i, arg in parts[bool(bound) :])
    return frozenset().union(*own)


def substituted(written: Any, values: Mapping[Any, Any]) -> Any:
    values = {x: value for x, value in values.items() if x in free(written) and value != x}
    if not values or written.is_Symbol:
        return values.get(written, written)
    if isinstance(written, sympy.Piecewise):
        return substituted(forms.as_if(written), values)
    if not (bound := bound_by(written)):
        return rebuilt(written, [substituted(arg, values) for arg in written.args])
    taken = {x.name for part in (written, *values.values()) for x in free(part)}
    renamed = {x: _apart(x, taken | {y.name for y in bound if y != x}) for x in bound}
    inner = {**values, **renamed}
    args = [substituted(x, inner if i in _scope(written) else values) for i, x in enumerate(written.args)]
    return rebuilt(written, [substituted(written.args[0], renamed), *args[1:]])


def _apart(x: Any, taken: set[str]) -> Any:
    return _apart(type(x)(x.name + "'", **x.assumptions0), taken) if x.name in taken else x


def applied(function: Any, *args: Any) -> Any:
    if type(function) is not forms.Fn:
        return forms.Apply(function, *args)
    return substituted(function.args[1], dict(zip(bound_by(function), args, strict=True)))


@lru_cache(maxsize=1 << 14)
def unfolded(written: Any) -> Any:
    """With functions that are applied on the spot worked out, and inline names replaced by their bodies."""
    if isinstance(written, sympy.Piecewise):
        return unfolded(forms.as_if(written))
    written = rebuilt(written, [unfolded(arg) for arg in written.args])
    if (
        type(written) is sympy.Eq
        and type(written.lhs) is forms.If
        and (*written.lhs.args[1:], written.rhs) == (1, 0, 1)
    ):
        return written.lhs.args[0]
    if type(written) is forms.Apply and type(written.args[0]) is forms.Fn:
        return unfolded(applied(*written.args))
    if hasattr(written, "definition") and written.spelling.inline:
        name, body = written.definition.equation.args
        return unfolded(substituted(body, dict(zip(name.args, written.args, strict=True))))
    return written
