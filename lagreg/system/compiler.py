"""Numba's compiler, with its cache where one can be kept."""

from collections.abc import Callable
from typing import Any

from numba import njit


def cached_njit(**options: Any) -> Callable[[Any], Any]:
    def compiled(function: Any) -> Any:
        try:
            return njit(cache=True, **options)(function)
        except RuntimeError:  # no folder can be written, so each run compiles
            return njit(**options)(function)

    return compiled
