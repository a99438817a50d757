"""What the kernel's terms mean, written apart from the kernel and the interpreter, in exact arithmetic.

A law is a list of weights and points. A quantifier runs over a few values, among them all that the tests'
ranges and laws reach.
"""

import itertools
import math
from fractions import Fraction

from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE

WHOLE = range(-7, 9)
GRID = [Fraction(k, 2) for k in range(-4, 5)]


class Unknown(Exception):
    """The value is not rational, or needs a limit."""


class Entries(dict):
    def __call__(self, k):
        return self.get(k, 0)


def _coin(chance):
    p = min(max(chance, 0), 1)
    return [(w, x) for w, x in ((1 - p, 0), (p, 1)) if w]


def _alike(a, b):
    return all(a(k) == b(k) for k in WHOLE) if callable(a) else a == b


def _power(x, y):
    if y.denominator != 1:
        raise Unknown
    return Fraction(x) ** y if x or y >= 0 else 0


_OPERATIONS = {
    "add": lambda *xs: sum(xs),
    "mul": lambda *xs: math.prod(xs),
    "inverse": lambda x: 1 / Fraction(x) if x else 0,
    "power": _power,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": math.floor,
    "if": lambda p, a, b: a if p else b,
    "le": lambda a, b: a <= b,
    "eq": _alike,
    "not": lambda p: not p,
    "need": bool,
    "and": lambda *ps: all(ps),
    "or": lambda *ps: any(ps),
    "apply": lambda f, *xs: f(*xs),
    "point": lambda x: [(1, x)],
    "bernoulli": _coin,
    "support": lambda law, x: any(_alike(point, x) for _, point in law),
    "finite": lambda law: True,
}


def _between(low, high):
    return range(int(low), int(high) + 1)


def _product(factor, n):
    draws = itertools.product(*map(factor, _between(1, n)))
    return [(math.prod(w for w, _ in each), Entries(enumerate((x for _, x in each), 1))) for each in draws]


_BINDERS = {
    "fn": lambda f: f,
    "sum": lambda f, low, high: sum(map(f, _between(low, high))),
    "largest": lambda p, n: max(filter(p, _between(1, n)), default=0),
    "mean": lambda f, law: sum(w * f(x) for w, x in law),
    "bind": lambda then, law: [(v * w, y) for v, x in law for w, y in then(x)],
    "product": _product,
    "integrable": lambda f, law: True,
    "measurable": lambda f, *laws: True,
}


def value(term, at):
    op = term.op
    if op in ("number", "variable"):
        return term.data if op == "number" else at[term]
    if op in _OPERATIONS:
        return _OPERATIONS[op](*(value(arg, at) for arg in term.args))
    if op == "monomial":
        return value(term.args[0], at) ** term.data
    if op == "call" and term.data.read_body and not term.data.recursive:
        return value(
            term.data.body, dict(zip(term.data.parameters, (value(a, at) for a in term.args), strict=True))
        )

    def body(*points):
        return value(term.args[0], at | dict(zip(term.data, points, strict=True)))

    if op == "forall" and term.data[0].sort in (INTEGER, REAL):
        return all(map(body, WHOLE if term.data[0].sort == INTEGER else GRID))
    if op in _BINDERS:
        return _BINDERS[op](body, *(value(arg, at) for arg in term.unscoped))
    raise Unknown


def drawn(random, sort):
    if sort in (INTEGER, REAL):
        return random.choice(range(-1, 4) if sort == INTEGER else GRID)
    if sort == SEQUENCE:
        return Entries({k: random.choice(GRID) for k in WHOLE})
    raise Unknown


def truths(formula, random, hypotheses=(), points=12):
    """Its truth at each of some random points where the hypotheses hold, and where that can be told."""
    variables = sorted(formula.free.union(*(each.free for each in hypotheses)), key=lambda x: x.key)
    found = []
    for _ in range(points):
        try:
            at = {x: drawn(random, x.sort) for x in variables}
            if all(value(each, at) for each in hypotheses):
                found.append(value(formula, at))
        except Unknown:
            break
    return found
