"""The one reading of a list."""

from collections.abc import Iterable
from typing import Any


def listed(values: Any) -> list[Any]:
    """The items of a collection, or the one value given in its place."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
