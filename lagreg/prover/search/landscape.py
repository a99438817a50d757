"""A statement as numbers: how far a point is from meeting the assumptions and from breaking the claim."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import FUNCTIONS, ball
from lagreg.prover.core.context import NULL
from lagreg.prover.core.reading import Comparison, Formula, formula
from lagreg.prover.core.statements import Statement

Vector = Sequence[arb]
Function = Callable[[Vector], arb]
Solved = Mapping[sp.Symbol, sp.Expr]


def _isolated(expr: sp.Expr, value: sp.Expr, x: sp.Symbol) -> list[sp.Expr]:
    """Values of x that may solve expr = value, by undoing the operations around x."""
    if expr == x:
        return [value]
    inner = [part for part in expr.args if part.has(x)]
    if len(inner) != 1:
        slope = (expr - value).diff(x)
        bend, rest = slope.diff(x), (expr - value).subs(x, 0)
        if not expr.is_polynomial(x) or slope == 0 or bend.has(x):
            return []
        slope = slope.subs(x, 0)
        return (
            [-rest / slope]
            if bend == 0
            else [(k * sp.sqrt(slope**2 - 2 * bend * rest) - slope) / bend for k in (1, -1)]
        )
    others = [part for part in expr.args if not part.has(x)]
    if expr.is_Add or expr.is_Mul:
        values = [value - sp.Add(*others) if expr.is_Add else value / sp.Mul(*others)]
    elif expr.is_Pow and expr.base.has(x):
        root = sp.Pow(value, 1 / expr.exp, evaluate=expr.exp == -1)
        values = [root, -root] if expr.exp.is_even else [root]
    elif expr.is_Pow:
        values = [sp.log(value) / sp.log(expr.base)]
    else:
        values = {
            sp.exp: [sp.log(value)],
            sp.log: [sp.exp(value, evaluate=False)],
            sp.Abs: [value, -value],
        }.get(expr.func, [value])
    return [solution for each in values for solution in _isolated(inner[0], each, x)]


def substituted(expr: sp.Expr, values: Solved) -> sp.Expr:
    """The expression with values put in, and nothing computed, as that might never end."""
    if not expr.has(*values):
        return expr
    if expr.is_Symbol or isinstance(expr, sp.Piecewise):
        return expr.xreplace(values)
    return expr.func(*(substituted(part, values) for part in expr.args), evaluate=False)


def _solutions(equations: Sequence[Comparison], solved: Solved) -> Iterator[Solved]:
    """Ways to meet the equations, each giving some symbols in terms of the others."""
    if not equations:
        yield solved
        return
    left, right = (substituted(side, solved) for side in (equations[0].left, equations[0].right))
    gap = sp.Add(left, sp.Mul(-1, right, evaluate=False), evaluate=False)
    options = [(x, value) for x in sp.ordered(gap.free_symbols) for value in _isolated(gap, sp.S.Zero, x)]
    options.sort(
        key=lambda pair: (
            bool(pair[0].is_integer),
            pair[0] not in (left, right),
            len(pair[1].atoms(sp.Function, sp.Pow)),
        )
    )
    for x, value in options[:2]:
        yield from _solutions(
            equations[1:], {y: substituted(old, {x: value}) for y, old in solved.items()} | {x: value}
        )
    if not options:
        yield from _solutions(equations[1:], solved)


def landscapes(statement: Statement) -> list["Landscape"]:
    equations = [part for part in statement.hypotheses if isinstance(part, Comparison) and part.signs == NULL]
    return [Landscape(statement, solved) for solved in islice(_solutions(equations, {}), 4)]


class Landscape:
    """Functions of the symbols that the equations leave free."""

    def __init__(self, statement: Statement, solved: Solved) -> None:
        self.solved = solved
        self.free = [x for x in statement.variables if x not in solved]
        self.nodes = 0
        self.claim = Condition(self, formula(statement.claim))
        self.conditions = [Condition(self, part) for part in statement.hypotheses]

    def compile(self, expr: sp.Expr) -> Function:
        self.nodes += 1
        if not expr.free_symbols:
            value = ball(expr)
            return lambda _: value
        if expr in self.solved:
            return self.compile(self.solved[expr])
        if expr.is_Symbol:
            index = self.free.index(expr)
            return lambda point: point[index]
        if expr.func not in FUNCTIONS:
            self.nodes += 100
            return lambda point: ball(
                substituted(expr, self.solved), dict(zip(self.free, point, strict=True))
            )
        function, parts = FUNCTIONS[expr.func], [self.compile(part) for part in expr.args]
        if len(parts) == 2 and (expr.is_Add or expr.is_Mul):
            a, b = parts
            return (lambda point: a(point) + b(point)) if expr.is_Add else (lambda point: a(point) * b(point))
        return lambda point: function(*[part(point) for part in parts])


class Condition:
    """A formula, with a margin that is positive where it holds and negative where it fails."""

    def __init__(self, landscape: Landscape, whole: Formula) -> None:
        self.whole = whole
        if isinstance(whole, Comparison):
            self.parts = []
            self.left, self.right = (
                [landscape.compile(term) for term in sp.Add.make_args(side)]
                for side in (whole.left, whole.right)
            )
            symbols = {
                y
                for side in (whole.left, whole.right)
                for x in side.free_symbols
                for y in landscape.solved.get(x, x).free_symbols
            }
            self.indices = [index for index, x in enumerate(landscape.free) if x in symbols]
        else:
            self.parts = [Condition(landscape, part) for part in whole.parts]
            self.indices = sorted({index for part in self.parts for index in part.indices})

    def comparisons(self) -> list["Condition"]:
        return (
            [self]
            if isinstance(self.whole, Comparison)
            else [c for part in self.parts for c in part.comparisons()]
        )

    def gap(self, point: Vector) -> arb:
        return sum(term(point) for term in self.left) - sum(term(point) for term in self.right)

    def margin(self, point: Vector, style: int = 0) -> float:
        """The gap relative to the summands (style 0), to the two sides (1), or to 1 (2). NaN if undefined."""
        if not isinstance(self.whole, Comparison):
            margins = [part.margin(point, style) for part in self.parts]
            if self.whole.every:
                return math.nan if any(map(math.isnan, margins)) else min(margins, default=1.0)
            return max(
                (margin for margin in margins if not math.isnan(margin)),
                default=math.nan if margins else -1.0,
            )
        left, right = [term(point) for term in self.left], [term(point) for term in self.right]
        a, b, signs = sum(left), sum(right), self.whole.signs
        gap = a - b
        if not gap.is_finite():
            return math.nan
        if not (gap > 0 or gap < 0):
            return math.nan if gap.rad() > 1e-40 else 0.0 if 0 in signs else -TIE
        scale = (sum(map(abs, left + right)), abs(a) + abs(b), abs(gap) + 1)[style]
        size = abs(gap) / scale
        # Far from a tie the ratio flattens out, so let the distance from 1 keep the slope.
        size = (
            float(size)
            if size < 0.5
            else 0.5 + math.log1p(min(-float(((1 - size).abs_upper() * 2 + 1e-80).log()), 1e9)) / 20
        )
        return max(size, 2 * TIE) * (1 if (1 if gap > 0 else -1) in signs else -1)


TIE = 1e-300  # The margin by which a tie breaks a strict inequality.
