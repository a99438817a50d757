"""The letters of Section 5, and shorthand for vectors."""

from ...vocabulary.notation import *

d = symbols("d", integer=True)
w, g, u1, feature = map(sequence, ["w", "g", "u_1", "feature"])
K = function("K", v)
X = function("X", t, i)


def row(table: Any, index: Any) -> Any:
    return Fn(i, table(index, i))


def minus(left: Any, right: Any) -> Any:
    return Fn(i, left(i) - right(i))


def squared_norm(size: Any, vector: Any) -> Any:
    return dot(size, vector, vector)


def each(index: Any, last: Any, statement: Any) -> Any:
    """The statement at every index from 1 to `last`."""
    return ForAll(index, [index >= 1, Le(index, last)], statement)


def entrywise(statement: Any) -> Any:
    return ForAll((i, k), [i >= 1, i <= d, k >= 1, k <= d], statement)


def is_mark(value: Any) -> Any:
    return Or(Eq(value, 0), Eq(value, 1))


def are_marks(values: Any) -> Any:
    return each(m, T, is_mark(values(m)))


def are_signs(values: Any) -> Any:
    return each(m, T, Or(Eq(values(m), -1), Eq(values(m), 1)))
