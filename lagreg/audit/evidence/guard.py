"""Runs code that came with a claim so that it cannot decide what its balls leave open, or hide a float.

Arb answers False to a comparison that it cannot decide. An evaluator can make balls of its own, out of the
reach of any wrapper, so the operators of the types themselves are replaced for the length of the call.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from types import FrameType
from typing import Any

from flint import acb, arb, arb_mat, fmpq

from lagreg.audit.evidence.values import Unresolved, exact

# These are written for Arb's own comparisons, and bound the errors of their floats.
_LIBRARY = tuple(
    f"lagreg.{part}." for part in ["arithmetic", "audit", "model", "predictors", "prover", "regret"]
)
_GO_BETWEENS = {*sys.stdlib_module_names, "mpmath", "numpy", "scipy", "sympy"}
_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}
_ARITHMETIC = [f"__{side}{name}__" for name in ("add", "sub", "mul", "truediv", "pow") for side in ("", "r")]
OVERLAP = "an evaluator compares balls that overlap"


@dataclass
class Conduct:
    """What one call did."""

    watched: bool = True
    used_floats: bool = False
    met_overlap: bool = False  # kept in case the call catches the exception


_current: ContextVar[Conduct | None] = ContextVar("conduct", default=None)


def _culprit() -> tuple[Conduct, FrameType] | None:
    """The call and the code that asked for this operation, unless that is the library or another thread."""
    frame = sys._getframe(2)
    while (module := frame.f_globals.get("__name__", "")).partition(".")[0] in _GO_BETWEENS and frame.f_back:
        frame = frame.f_back
    conduct = _current.get()
    return (conduct, frame) if conduct and (module == __name__ or not module.startswith(_LIBRARY)) else None


def _note(number: float, conduct: Conduct, frame: FrameType) -> None:
    """Only a float such as 0.5, typed as it stands, has not been rounded."""
    typed = number in frame.f_code.co_consts and abs(number) < 2**53
    conduct.used_floats |= not (typed and Fraction(str(number)) == number)


def _comparison(kind: type, name: str) -> Callable[..., Any]:
    confirms, denies = (getattr(kind, f"__{each}__") for each in (name, _OPPOSITE[name]))

    def compare(left: Any, right: Any) -> Any:
        if isinstance(right, float) and (culprit := _culprit()):
            _note(right, *culprit)
            right = Fraction(right) if isfinite(right) else arb(right)
        right = exact(right) if type(right) is Fraction else right  # or fmpq(1, 2) would differ from it
        answer = confirms(left, right)
        if answer is False and not denies(left, right) and (culprit := _culprit()):
            culprit[0].met_overlap = True
            raise Unresolved(OVERLAP)
        return answer

    return compare


def _operation(original: Callable[..., Any]) -> Callable[..., Any]:
    def operate(ball: arb, other: Any) -> Any:
        if isinstance(other, float) and (culprit := _culprit()):
            _note(other, *culprit)
        return original(ball, other)

    return operate


def _initialise(ball: arb, mid: Any = None, rad: Any = None, original: Any = arb.__init__) -> None:
    if isinstance(mid, float) and (culprit := _culprit()):
        _note(mid, *culprit)
    original(ball, mid, rad)


def _rounding(original: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def convert(number: Any) -> Any:
        if culprit := _culprit():
            culprit[0].used_floats = True
        return original(number)

    return convert


def _is_nonzero(ball: arb) -> bool:
    return _culprit() is None or bool(ball != 0)


def _replacements() -> Iterator[tuple[type, str, Any]]:
    for kind, names in {arb: _OPPOSITE, fmpq: _OPPOSITE, acb: ("eq", "ne"), arb_mat: ("eq", "ne")}.items():
        yield from ((kind, f"__{name}__", _comparison(kind, name)) for name in names)
    for name in [*_ARITHMETIC, "max", "min"]:
        yield arb, name, _operation(getattr(arb, name))
    for kind in (arb, fmpq, Fraction):
        yield kind, "__float__", _rounding(kind.__float__)
    yield arb, "_mpf_", property(_rounding(arb._mpf_.__get__))
    yield arb, "__init__", _initialise
    yield arb, "__bool__", _is_nonzero


_REPLACEMENTS = [(kind, name, new, vars(kind).get(name)) for kind, name, new in _replacements()]
# The wheels of python-flint allow it. A build from source may not.
_REPLACEABLE = not arb.__flags__ & 1 << 8


def guarded(function: Callable[..., Any], arguments: Sequence[Any]) -> tuple[Any, Conduct]:
    """What the function returns, and how it came by it. The caller holds the turn at Arb's precision."""
    replacements = _REPLACEMENTS if _REPLACEABLE and not _current.get() else ()
    token = _current.set(conduct := Conduct(_REPLACEABLE))
    try:
        for kind, name, new, _ in replacements:
            setattr(kind, name, new)
        return function(*arguments), conduct
    finally:
        for kind, name, _, old in replacements:
            if old is not None:
                setattr(kind, name, old)
            elif name in vars(kind):
                delattr(kind, name)
        _current.reset(token)
