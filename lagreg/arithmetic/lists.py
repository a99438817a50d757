"""The one reading of a list: text, a sequence, an iterator, an array, or a table of one column."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number

MAX_ITEMS = 10**7  # taken from an iterator, which may never end

_BRACKETED = re.compile(r"\[(.*)\]|\{(.*)\}|\(([^()]*)\)", re.DOTALL)
# A space before a number, or before a sign that touches one: "0.7 -0.4" is a list, and "1 - 0.4" is not.
_GAP = re.compile(r"(?<=[\d.)⁰¹²³⁴-⁹])\s+(?=[-+−–]?[\d.(])")


def listed(values: Any) -> list[Any]:
    """The items of a collection, or the one value given in its place."""
    if hasattr(values, "__array__"):  # a table would give its labels
        values = np.asarray(values).flat
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str | bytes) else [values]


def words(texts: Any) -> list[str]:
    """The names in one text or several, which commas or spaces separate."""
    return [word for text in listed(texts) for word in str(text).replace(",", " ").split()]


def in_order(values: Any, name: str) -> list[Any] | NDArray[Any]:
    """The entries of a list of numbers, or the rows of a matrix. Each keeps its type."""
    if isinstance(values, list | tuple):
        return list(values)
    if isinstance(values, str):
        return _split(values, name)
    if isinstance(values, set | frozenset):
        raise InputError(f"{name}: a set has no order and drops repeats; give a list")
    if isinstance(values, Mapping):
        first = int(0 not in values)
        keys = range(first, first + len(values))
        if set(values) != set(keys):
            raise InputError(f"{name}: the keys of a dict must count 1, 2, 3, ...; or give a list")
        return [values[key] for key in keys]
    if hasattr(values, "__array__"):
        if np.ma.is_masked(values):
            raise InputError(f"{name}: some entries are masked; give a number for each")
        array = np.atleast_1d(np.asarray(values))
        return array[:, 0] if array.shape[1:] == (1,) else array
    items = listed(islice(values, MAX_ITEMS + 1) if isinstance(values, Iterator) else values)
    if len(items) > MAX_ITEMS:
        raise InputError(f"{name}: too many entries; the limit is {MAX_ITEMS:,}")
    return items


def entries(values: Any, name: str) -> list[Any]:
    """The entries of a flat list of numbers."""
    items = in_order(values, name)
    if isinstance(items, list):
        return items
    if items.ndim > 1:
        raise InputError(f"{name}: a table of shape {items.shape} is no list; give one column")
    # As Python floats, narrower ones would print as other decimals.
    return items.tolist() if items.dtype == float else list(items)


def floats(values: Any, name: str) -> NDArray[np.float64]:
    """A list of numbers, each in any form that the parser reads, as a float array."""
    items = entries(values, name)
    numbers: list[Any] = [x if type(x) is float and abs(x) <= 1e300 else parse_number(x, name) for x in items]
    if any(abs(number) > 1e300 for number in numbers):
        raise InputError(f"{name} must be at most 1e300 in size")
    return np.array(numbers, dtype=float)


def real_array(values: Any, name: str) -> NDArray[Any]:
    """Data, such as inputs or features, as an array. It may be long, so no entry is parsed."""
    items = in_order(values, name)
    try:
        array = np.asarray(items)
        if array.dtype == object:
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be an array of real numbers, not {values!r:.60}") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must be real numbers, not {values!r:.60}")
    return array


def _split(text: str, name: str) -> list[str]:
    inside = _BRACKETED.fullmatch(text.strip())
    body = ("".join(inside.groups("")) if inside else text).strip().removesuffix(",")
    items = [item.strip() for part in body.split(",") for item in _GAP.split(part)] if body else []
    # 0,7 0,4 may have decimal commas, and 1 000 or 1,000 may be one number.
    if 0 < body.count(",") < len(items) - 1 or any(re.fullmatch(r"0\d\d", item) for item in items[1:]):
        raise InputError(
            f"{name} {text!r:.60} is ambiguous: put commas or spaces between numbers, "
            "not both, and neither inside a number"
        )
    return items
