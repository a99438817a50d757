"""A statement as numbers: how far a point is from meeting the assumptions and from breaking the claim."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any

from flint import arb

from lagreg.kernel.axioms import exp, inverse, log, power
from lagreg.kernel.notation import ZERO
from lagreg.kernel.terms import Term, node, number, substitute, subterms
from lagreg.logic.constants import operation_on_balls
from lagreg.logic.elementary import HALF
from lagreg.prover.core.reading import Comparison, Formula, formula
from lagreg.prover.core.regions import NULL, Workspace
from lagreg.prover.core.statements import Statement, value_at
from lagreg.prover.search.exact import expression

Vector = Sequence[arb]
Function = Callable[[Vector], arb]
Solved = Mapping[Term, Term]

TIE = 1e-300  # The margin by which a tie breaks a strict inequality.
_MAX_NODES = 2_000  # of the solution of an equation


@cache
def _degree(term: Term, x: Term) -> float:
    if term is x or x not in term.free:
        return term is x
    if term.op in ("add", "mul"):
        return (max if term.op == "add" else sum)([_degree(part, x) for part in term.args])
    return 2 * _degree(term.args[0], x) if term.op == "monomial" and term.data == 2 else math.inf


def _quadratic_roots(term: Term, x: Term) -> list[Term]:
    """From its values at -1, 0 and 1, if the degree is at most 2."""
    if (degree := _degree(term, x)) > 2:
        return []
    below, c, above = (substitute(term, {x: number(k)}) for k in (-1, 0, 1))
    if degree == 1:
        return [c * inverse(c - above)]
    twice_a, b = above + below - number(2) * c, HALF * (above - below)
    root = power(b * b - number(2) * twice_a * c, HALF)
    return [(signed - b) * inverse(twice_a) for signed in (root, -root)]


def _isolated(term: Term, value: Term, x: Term) -> list[Term]:
    """Values of x that may solve term = value, by undoing the operations around x."""
    if term is x:
        return [value]
    inner = [part for part in term.args if x in part.free]
    if len(inner) != 1:
        return _quadratic_roots(term - value, x)
    others = [part for part in term.args if x not in part.free]
    match term.op:
        case "add":
            values = [value - node("add", *others)]
        case "mul":
            values = [value * inverse(node("mul", *others))]
        case "monomial" if term.data:
            root = power(value, number(Fraction(1, term.data)))
            values = [root] if term.data % 2 else [root, -root]
        case "power":
            values = [
                power(value, inverse(*others))
                if inner[0] is term.args[0]
                else log(value) * inverse(log(*others))
            ]
        case op:
            values = {
                "inverse": [inverse(value)],
                "exp": [log(value)],
                "log": [exp(value)],
                "abs": [value, -value],
            }.get(op, [])
    return list(islice((found for each in values for found in _isolated(inner[0], each, x)), 2))


@cache
def _size(term: Term) -> int:
    return 1 + sum(map(_size, term.args))


def _solutions(
    equations: Sequence[Comparison], solved: Solved, statement: Statement, workspace: Workspace
) -> Iterator[Solved]:
    """Ways to meet the equations, each giving some variables in terms of the others."""
    workspace.spend(0)
    if not equations or any(_size(value) > _MAX_NODES / 10 for value in solved.values()):
        yield solved
        return
    left, right = (substitute(side, solved) for side in (equations[0].left, equations[0].right))
    gap = left - right
    variables = [x for x in statement.variables if x in gap.free and _size(gap) < _MAX_NODES]
    options = [(x, value) for x in variables for value in _isolated(gap, ZERO, x)]
    options.sort(key=lambda pair: (statement.is_whole(pair[0]), pair[0] not in (left, right), _size(pair[1])))
    for x, value in options[:2]:
        earlier = {y: substitute(old, {x: value}) for y, old in solved.items()}
        yield from _solutions(equations[1:], earlier | {x: value}, statement, workspace)
    if not options:
        yield from _solutions(equations[1:], solved, statement, workspace)


def _products(equation: Comparison) -> int:
    """How far an equation is from linear. Solving the linear ones first keeps the others solvable."""
    parts = (part for part in subterms(equation.left, equation.right) if part.op != "add")
    return sum(sum(bool(arg.free) for arg in part.args) > (part.op == "mul") for part in parts)


def landscapes(statement: Statement, workspace: Workspace) -> list["Landscape"]:
    equations = [part for part in statement.hypotheses if isinstance(part, Comparison) and part.signs == NULL]
    equations.sort(key=_products)
    return [
        Landscape(statement, solved) for solved in islice(_solutions(equations, {}, statement, workspace), 4)
    ]


def _once(function: Function) -> Function:
    """The same function, computed once for a point that it is given twice in a row."""
    last: list[Any] = [None, None]

    def remembered(point: Vector) -> arb:
        if point is not last[0]:
            last[:] = point, function(point)
        return last[1]

    return remembered


class Landscape:
    """Functions of the variables that the equations leave free."""

    def __init__(self, statement: Statement, solved: Solved) -> None:
        self.solved = solved
        self.free = [x for x in statement.variables if x not in solved]
        self.nodes = 0
        self.exponents: dict[Term, Function] = {}  # cosh has its argument twice, and may be nested
        self.claim = Condition(self, formula(statement.claim))
        self.conditions = [Condition(self, part) for part in statement.hypotheses]
        relations = [part.whole for whole in (self.claim, *self.conditions) for part in whole.comparisons()]
        sides = [side for r in relations if isinstance(r, Comparison) for side in (r.left, r.right)]
        closed = [side for side in sides if not side.free and _size(side) < _MAX_NODES]
        self.constants = [expression(side, {}) for side in closed if value_at(side, {}).is_finite()]

    def compile(self, term: Term) -> Function:
        self.nodes += 1
        if not term.free:
            value = value_at(term, {})
            return lambda _: value
        if term in self.solved:
            return self.compile(self.solved[term])
        if term in self.exponents:
            return self.exponents[term]
        if term.op == "variable":
            index = self.free.index(term)
            return lambda point: point[index]
        if term.op == "if":
            self.nodes, whole = self.nodes + 100, substitute(term, self.solved)
            return lambda point: value_at(whole, dict(zip(self.free, point, strict=True)))
        function, parts = operation_on_balls(term), [self.compile(part) for part in term.args]
        if term.op == "exp" and term.args[0].args:
            parts = [self.exponents.setdefault(term.args[0], _once(parts[0]))]
        if len(parts) == 2 and term.op in ("add", "mul"):
            a, b = parts
            return (
                (lambda point: a(point) + b(point))
                if term.op == "add"
                else (lambda point: a(point) * b(point))
            )
        return lambda point: function(*[part(point) for part in parts])


class Condition:
    """A formula, with a margin that is positive where it holds and negative where it fails."""

    def __init__(self, landscape: Landscape, whole: Formula) -> None:
        self.whole = whole
        if isinstance(whole, Comparison):
            self.parts = []
            self.left, self.right = (
                [landscape.compile(term) for term in (side.args if side.op == "add" else [side])]
                for side in (whole.left, whole.right)
            )
            variables = substitute(whole.formula, landscape.solved).free
            self.indices = [index for index, x in enumerate(landscape.free) if x in variables]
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
