"""Letters and shorthand for vectors and matrices, and instances of them."""

from flint import arb, arb_mat, fmpq_mat

from ..notation import *

M, H, Z = (function(name, i, k) for name in "MHZ")
g, w = sequence("g"), sequence("w")


def row(table: Any, index: Any) -> Any:
    return Fn(i, table(index, i))


def column(table: Any, index: Any) -> Any:
    return Fn(m, table(m, index))


def unit(index: Any, length: Any = 1) -> Any:
    return Fn(m, If(Eq(m, index), length, 0))


def minus(left: Any, right: Any) -> Any:
    return Fn(i, left(i) - right(i))


def trace(size: Any, matrix: Any) -> Any:
    return Sum(j, 1, size, matrix(j, j))


def coordinatewise(size: Any, statement: Any) -> Any:
    """The statement at each j from 1 to `size`."""
    return ForAll(j, [j >= 1, Le(j, size)], statement)


def entrywise(size: Any, statement: Any) -> Any:
    """The statement at each i and k from 1 to `size`."""
    return ForAll((i, k), [i >= 1, Le(i, size), k >= 1, Le(k, size)], statement)


def symmetric(size: Any, matrix: Any) -> Any:
    return entrywise(size, Eq(matrix(i, k), matrix(k, i)))


def block(matrix: Any, places: Any) -> Any:
    """The value of these rows and columns, which is exact if their entries are."""
    values = [matrix(a, b) for a in places for b in places]
    kind = arb_mat if any(isinstance(value, arb) for value in values) else fmpq_mat
    return kind(len(places), len(places), values)


def with_values(instances: Instances, **values: Any) -> Instances:
    """The same instances, with these values for some variables."""
    drawn = None if instances.strategy is None else instances.strategy.map(lambda instance: instance | values)
    return Instances([example | values for example in instances.examples], drawn)


_VECTORS = {"u": [1, -2, "1/2"], "v": [2, -1, 3], "w": [1, 3, -1], "g": [-1, "1/2", 2], "a": 2, "c": "1/2"}
_OTHERS = {**_VECTORS, "j": 1, "t": 1, "N": 2, "Z": [[1, 2, -1], [3, "1/2", 1]], "H": M}
MATRICES = Instances(
    [
        {**_OTHERS, "n": size, "M": rows}
        for size, rows in [
            (3, [[4, 1, -1], [1, 3, "1/2"], [-1, "1/2", 2]]),
            (2, [[2, 1], [1, 3]]),
            (1, [["1/3"]]),
            (2, [[2, 0], [0, 2]]),
            (2, [[1, 2], [2, 4]]),
            (2, [[1, 0], [0, 0]]),
            (3, [[0, 1, 2], [1, 0, -1], [2, -1, 0]]),
            (3, [[1, 2, 3], [0, 1, 0], [5, -1, 0]]),
        ]
    ]
)
UPDATES = with_values(MATRICES, H=Fn((i, k), M(i, k) + c * w(i) * w(k)))
