"""A statement as numbers: how far a point is from meeting the assumptions and from breaking the claim."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import FUNCTIONS, ball
from lagreg.prover.core.reading import Comparison, Formula, formula
from lagreg.prover.core.regions import NULL, Workspace
from lagreg.prover.core.statements import Statement

Vector = Sequence[arb]
Function = Callable[[Vector], arb]
Solved = Mapping[sp.Symbol, sp.Expr]


TIE = 1e-300  # The margin by which a tie breaks a strict inequality.
_MAX_NODES = 2_000  # of the solution of an equation

# SymPy must compute nothing here: (10*x)^(10^9) alone would never end.
_add, _mul, _pow, _log, _exp = (partial(f, evaluate=False) for f in (sp.Add, sp.Mul, sp.Pow, sp.log, sp.exp))


def _minus(a: sp.Expr, b: sp.Expr) -> sp.Expr:
    return _add(a, _mul(-1, b))


def _over(a: sp.Expr, b: sp.Expr) -> sp.Expr:
    return _mul(a, _pow(b, -1))


def _degree(expr: sp.Expr, x: sp.Symbol) -> float:
    if expr == x or not expr.has(x):
        return expr == x
    if expr.is_Add or expr.is_Mul:
        return (max if expr.is_Add else sum)([_degree(part, x) for part in expr.args])
    return 2 * _degree(expr.base, x) if expr.is_Pow and expr.exp == 2 else math.inf


def _quadratic_roots(expr: sp.Expr, x: sp.Symbol) -> list[sp.Expr]:
    """From its values at -1, 0 and 1, if the degree is at most 2."""
    if (degree := _degree(expr, x)) > 2:
        return []
    below, c, above = (substituted(expr, {x: sp.Integer(k)}) for k in (-1, 0, 1))
    if degree == 1:
        return [_over(c, _minus(c, above))]
    twice_a, b = _add(above, below, _mul(-2, c)), _mul(sp.S.Half, _minus(above, below))
    root = _pow(_add(_pow(b, 2), _mul(-2, twice_a, c)), sp.S.Half)
    return [_over(_minus(_mul(sign, root), b), twice_a) for sign in (1, -1)]


def _isolated(expr: sp.Expr, value: sp.Expr, x: sp.Symbol) -> list[sp.Expr]:
    """Values of x that may solve expr = value, by undoing the operations around x."""
    if expr == x:
        return [value]
    inner = [part for part in expr.args if part.has(x)]
    if len(inner) != 1:
        return _quadratic_roots(_minus(expr, value), x)
    others = [part for part in expr.args if not part.has(x)]
    if expr.is_Add or expr.is_Mul:
        values = [_minus(value, _add(*others)) if expr.is_Add else _over(value, _mul(*others))]
    elif expr.is_Pow and expr.base.has(x):
        root = _pow(value, 1 / expr.exp if expr.exp.is_Rational else _pow(expr.exp, -1))
        values = [root, _mul(-1, root)] if expr.exp.is_Integer and expr.exp.is_even else [root]
    elif expr.is_Pow:
        values = [_over(_log(value), _log(expr.base))]
    else:
        values = {sp.exp: [_log(value)], sp.log: [_exp(value)], sp.Abs: [value, _mul(-1, value)]}.get(
            expr.func, []
        )
    return list(islice((found for each in values for found in _isolated(inner[0], each, x)), 2))


def substituted(expr: sp.Expr, values: Solved) -> sp.Expr:
    if not expr.has(*values):
        return expr
    if expr.is_Symbol or isinstance(expr, sp.Piecewise):
        return expr.xreplace(values)
    return expr.func(*(substituted(part, values) for part in expr.args), evaluate=False)


def _size(expr: sp.Expr) -> int:
    return sum(1 for _ in islice(sp.preorder_traversal(expr), _MAX_NODES))


def _solutions(equations: Sequence[Comparison], solved: Solved, workspace: Workspace) -> Iterator[Solved]:
    """Ways to meet the equations, each giving some symbols in terms of the others."""
    workspace.spend(0)
    if not equations or any(_size(value) > _MAX_NODES / 10 for value in solved.values()):
        yield solved
        return
    left, right = (substituted(side, solved) for side in (equations[0].left, equations[0].right))
    gap = _minus(left, right)
    symbols = sp.ordered(gap.free_symbols) if _size(gap) < _MAX_NODES else []
    options = [(x, value) for x in symbols for value in _isolated(gap, sp.S.Zero, x)]
    options.sort(key=lambda pair: (bool(pair[0].is_integer), pair[0] not in (left, right), _size(pair[1])))
    for x, value in options[:2]:
        earlier = {y: substituted(old, {x: value}) for y, old in solved.items()}
        yield from _solutions(equations[1:], earlier | {x: value}, workspace)
    if not options:
        yield from _solutions(equations[1:], solved, workspace)


def _products(equation: Comparison) -> int:
    """How far an equation is from linear. Solving the linear ones first keeps the others solvable."""
    nodes = (node for side in (equation.left, equation.right) for node in sp.preorder_traversal(side))
    varying = ((node, sum(bool(part.free_symbols) for part in node.args)) for node in nodes)
    return sum(count > node.is_Mul for node, count in varying if not node.is_Add)


def landscapes(statement: Statement, workspace: Workspace) -> list["Landscape"]:
    equations = [part for part in statement.hypotheses if isinstance(part, Comparison) and part.signs == NULL]
    equations.sort(key=_products)
    return [Landscape(statement, solved) for solved in islice(_solutions(equations, {}, workspace), 4)]


class Landscape:
    """Functions of the symbols that the equations leave free."""

    def __init__(self, statement: Statement, solved: Solved) -> None:
        self.solved = solved
        self.free = [x for x in statement.variables if x not in solved]
        self.nodes = 0
        self.claim = Condition(self, formula(statement.claim))
        self.conditions = [Condition(self, part) for part in statement.hypotheses]
        relations = [part.whole for whole in (self.claim, *self.conditions) for part in whole.comparisons()]
        sides = [side for r in relations if isinstance(r, Comparison) for side in (r.left, r.right)]
        self.constants = [side for side in sides if not side.free_symbols and ball(side).is_finite()]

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
        a, b, signs = sum(left, arb(0)), sum(right, arb(0)), self.whole.signs
        gap = a - b
        if not gap.is_finite():
            return math.nan
        if not (gap > 0 or gap < 0):
            return math.nan if gap.rad() > 1e-40 * (1 + abs(a).mid()) else 0.0 if 0 in signs else -TIE
        sign = 1 if gap > 0 else -1
        terms = ([*left, *(-term for term in right)], [a, -b], [gap, arb(-sign)])[style]
        against = sum((abs(term) for term in terms if term * sign < 0), arb(0)).mid()
        # The logarithm of a ratio neither flattens out nor overflows, however far the tie is.
        size = float((abs(gap).mid() / (against if against > 0 else 1)).log1p().log1p())
        return max(size, 2 * TIE) * (1 if sign in signs else -1)
