"""The formula behind a function that was written as `Fn`, for evaluators that need more than its values."""

from typing import Any

from flint import fmpq

from lagreg.kernel.terms import Term

_JOINED = {"add": " + ", "mul": "*", "power": "^"}
_CALLED = ("exp", "log", "abs", "floor", "min", "max")


class _NoFormula(Exception):
    pass


def formula_of(function: Any, variable: str) -> str | None:
    """Text for `parse_expression`, if the function is elementary and its parameters are exact numbers."""
    try:
        return _applied(getattr(function, "function", function), [variable])
    except _NoFormula:
        return None


def _applied(function: Any, points: list[str]) -> str:
    if not hasattr(function, "written"):
        raise _NoFormula
    term, scope = function.written
    return _text(term, scope, points)


def _text(term: Term, scope: dict[Term, Any], points: list[str] | None = None) -> str:
    """A number, or with `points` a function at those. In the scope, text stands for a number."""
    match term.op:
        case "variable" if points:
            return _applied(scope[term], points)
        case "variable" if isinstance(scope[term], str | int | fmpq):
            return f"({scope[term]})"
        case "fn" if points:
            return _text(term.args[0], scope | dict(zip(term.data, points, strict=True)))
        case "apply":
            return _text(term.args[0], scope, [_text(point, scope) for point in term.args[1:]])
        case "call" if term.data.read_body:
            arguments = [_text(argument, scope) for argument in term.args]
            return _text(term.data.body, dict(zip(term.data.parameters, arguments, strict=True)), points)
        case "number":
            return f"({term.data})"
        case "pi":
            return "pi"
        case "inverse" | "monomial":
            return f"({_text(term.args[0], scope)}^({term.data or -1}))"
        case op if op in _JOINED or op in _CALLED:
            parts = [_text(argument, scope) for argument in term.args]
            return f"({_JOINED[op].join(parts)})" if op in _JOINED else f"{op}({', '.join(parts)})"
    raise _NoFormula
