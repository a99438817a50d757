"""The balls that evaluators get. Arb answers False to a comparison that it cannot decide; these do not."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import arb

from lagreg.evidence.values import Structured, Table, Unresolved, exact

_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}
_ARITHMETIC = [f"__{side}{name}__" for name in ("add", "sub", "mul", "truediv", "pow") for side in ("", "r")]


class Ball(arb):
    """An `arb` whose operations give a `Ball`, and whose comparisons are certain or raise `Unresolved`."""

    def __bool__(self) -> bool:
        return bool(self != 0)


@dataclass(frozen=True)
class _Converting:
    """A function for callers whose balls are of another kind than its own."""

    function: Callable[..., Any]
    kind: type[arb]

    def __call__(self, *points: Any) -> Any:
        own = arb if self.kind is Ball else Ball
        return converted(self.function(*converted(points, own)), self.kind)


def converted(value: Any, kind: type[arb]) -> Any:
    """The same value, with every ball that can be had from it a `Ball`, or every one a plain `arb`."""
    if isinstance(value, arb):
        return kind(value)
    if isinstance(value, list | tuple):
        return type(value)([converted(entry, kind) for entry in value])
    if isinstance(value, Structured):
        return Table(converted(value.rows, kind)) if type(value) is Table and value.has_balls else value
    if isinstance(value, _Converting):
        return value if value.kind is kind else value.function
    return _Converting(value, kind) if callable(value) else value


def _comparison(name: str) -> Callable[[Ball, Any], Any]:
    confirms, denies = (getattr(arb, f"__{each}__") for each in (name, _OPPOSITE[name]))

    def compare(left: Ball, right: Any) -> Any:
        right = exact(right) if isinstance(right, Fraction) else right
        if (answer := confirms(left, right)) is False and not denies(left, right):
            raise Unresolved("an evaluator compares balls that overlap")
        return answer

    return compare


def _operation(name: str) -> Any:
    original = getattr(arb, name)

    def operate(*arguments: Any, **options: Any) -> Any:
        return converted(original(*arguments, **options), Ball)

    return staticmethod(operate) if isinstance(vars(arb)[name], staticmethod) else operate


for _name in _OPPOSITE:
    setattr(Ball, f"__{_name}__", _comparison(_name))
for _name in [*_ARITHMETIC, "__neg__", "__pos__", "__abs__", *(n for n in vars(arb) if n[0] != "_")]:
    if callable(getattr(arb, _name)):
        setattr(Ball, _name, _operation(_name))
