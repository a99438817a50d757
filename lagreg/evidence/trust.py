"""Whose answers can refute a claim.

A function may branch on a plain `arb` or a float of its own, and nothing in its answer would show it.
"""

import dis
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, starmap
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

_MARKER = "certified_evaluators.py"  # in the paper's folder, and so in any copy of it
_HARMLESS = {"abs", "max", "min"}


@dataclass(frozen=True)
class certified:
    """An evaluator whose author vouches that no plain `arb` is compared in it, and that no float decides."""

    function: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


@cache
def _is_of_the_paper(module: str | None) -> bool:
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    return file is not None and any((folder / _MARKER).exists() for folder in Path(file).resolve().parents)


def _leaks(before: dis.Instruction, step: dis.Instruction) -> bool:
    """Whether this step might reach a number from elsewhere, make a float, or catch `Unresolved`."""
    match step.opname, step.argrepr.rstrip("="):
        case "LOAD_GLOBAL", _:
            return step.argval not in _HARMLESS
        case "LOAD_CONST", _:
            return not isinstance(step.argval, int | None)
        case "BINARY_OP", "**":
            literal = before.opname in ("LOAD_CONST", "LOAD_SMALL_INT") and not step.is_jump_target
            return not (literal and isinstance(before.argval, int) and before.argval >= 0)
        case "BINARY_OP", sign:
            return sign == "/"
    return step.opname in ("IMPORT_NAME", "LOAD_ATTR", "LOAD_METHOD", "PUSH_EXC_INFO")


@cache
def _is_formula(code: CodeType) -> bool:
    return not code.co_freevars and not any(starmap(_leaks, pairwise(dis.get_instructions(code))))


def is_trusted(function: Callable[..., Any]) -> bool:
    if isinstance(function, certified) or _is_of_the_paper(getattr(function, "__module__", None)):
        return True
    return (
        isinstance(function, FunctionType)
        and not (function.__defaults__ or function.__kwdefaults__)
        and _is_formula(function.__code__)
        and not any(name in function.__globals__ for name in function.__code__.co_names)
    )
