"""Moves of calculus, and the changes of variable and splits that prepare for them."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, groupby

import numpy as np
from flint import fmpq

from lagreg.prover.core import calculus, functions, rules
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, factors, number, product
from lagreg.prover.core.regions import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Goal,
    Step,
)
from lagreg.prover.search import shapes
from lagreg.prover.search.plain_moves import Move, bisections, fresh, move
from lagreg.prover.search.samples import Cloud
from lagreg.prover.search.shapes import attempt, curved, distinct, solutions


class Slope:
    """The goal's term over a positive divisor, seen as a function of one variable."""

    def __init__(self, goal: Goal, cloud: Cloud, x: Atom, divisor: Quotient) -> None:
        self.goal, self.cloud, self.x, self.divisor = goal, cloud, x, divisor
        self.term = goal.term / divisor
        roots = [(atom.argument, POSITIVE) for atom in curved(self.term, x) if atom.kind == "root"]
        self.smooth = goal.region.given(roots) if roots else goal.region
        self.slope = calculus.derivative(self.smooth, self.term, x)
        unsigned = [f for f, k in factors(self.slope)[1] if k % 2 and len(goal.region.signs(f) - NULL) > 1]
        atoms = distinct(atom for factor in unsigned for atom in curved(factor, x))
        # Simple slopes go first: few curved atoms of low degree, then few monomials.
        degree = sum(
            int(k) for f in unsigned for a, k in zip(f.atoms, f.top.degrees(), strict=True) if a in atoms
        )
        self.size = 3 * len(atoms) + degree + sum(len(f.top) for f in unsigned) / 4
        goal.region.workspace.spend(0.3 + 0.02 * len(self.slope.top))

    def at(self, end: Quotient, share: float = 0.0) -> Cloud:
        """The cloud with x moved to `end`, or to that share of the way back."""
        target = self.cloud.values(end)[0]
        return self.cloud.moved(self.x, target + share * (self.cloud.columns[self.x] - target))

    def start(self, end: Quotient) -> tuple[int, bool] | None:
        """If the claim seems to hold at `end`: the side of the limit, if any, and whether it is tight."""
        there, side = self.at(end), 0
        if np.isfinite(there.values(self.term)[0]).mean() < 0.3:
            there, side = self.at(end, 1e-9), self.cloud.sign(self.x.term - end)
            value = there.values(self.term)[0]
            tight = np.abs(value) < 1e-3 * np.abs(self.cloud.values(self.term)[0])
            settled = tight | (np.abs(value - self.at(end, 1e-7).values(self.term)[0]) < 1e-2 * value)
            return (side, tight.mean() > 0.5) if side and settled.mean() > 0.3 else None
        return None if there.breaks((self.term, NONNEGATIVE)) else (0, not there.signs(self.term).any())

    def rises_from(self, end: Quotient) -> bool:
        away = self.cloud.signs(self.x.term - end)
        if (away * self.cloud.signs(self.slope) < 0).any() or not away.any():
            return False
        return not any((away * self.at(end, share).signs(self.slope) < 0).any() for share in (0.5, 0.05))


def _coefficients(goal: Goal, x: Atom) -> list[Quotient]:
    """Divisors that may simplify a slope: what multiplies each power of the curved atoms."""
    atoms = tuple(atom for atom in goal.term.atoms if atom in curved(goal.term, x))
    found = []
    for chosen in distinct([*((atom,) for atom in atoms if atom.kind == "log"), atoms]):
        for monomial, rest in shapes.collected(goal.term, chosen).items():
            exps = product(a.term**k for a, k in monomial.monomials[0][1] if a.kind != "log")
            found.append(product(f**k for f, k in factors(rest * exps)[1] if x in f.variables))
    if x in goal.term.atoms:
        rest = max(shapes.collected(goal.term, (x,)).items(), key=lambda pair: pair[0].top.total_degree())[1]
        found.append(product(f**k for f, k in factors(rest)[1] if x in f.variables))
    return [divisor for divisor in distinct(found) if divisor != ONE][-6:] if atoms else []


def bounds(goal: Goal, x: Atom) -> list[Quotient]:
    constraints = sorted(goal.region.table, key=lambda term: -len(term.variables))
    return distinct(
        end for term in constraints if x in term.variables for end in solutions(goal.region, term, x)
    )


def landmarks(goal: Goal, x: Atom) -> list[Quotient]:
    """Values of x at which an inequality is often tight."""
    region, atoms = goal.region, curved(goal.term, x)
    inner = [atom.argument - int(atom.kind != "exp") for atom in atoms]
    inner += [ratio - 1 for ratio in shapes.log_ratios(goal.term)]
    inner += [a.argument - b.argument for a, b in combinations(curved(goal.term)[:6], 2) if a.kind == b.kind]
    inner += [atom.argument for atom in atoms if atom.kind != "exp"]
    others = [y.term for y in goal.term.variables if y is not x]
    found = [end for term in inner for end in solutions(region, term, x)]
    return distinct([ZERO, ONE, *others, *found, number(fmpq(1, 2))])[:14]


def _monotone(slope: Slope, ends: list[Quotient]) -> list[tuple[float, Move]]:
    goal, x, found = slope.goal, slope.x, []
    critical = solutions(goal.region, slope.slope, x) if not slope.cloud.sign(slope.slope) else []
    for end in distinct([*ends, *critical]):
        goal.region.workspace.spend(0.2)
        if slope.rises_from(end) and (start := slope.start(end)):
            side, tight = start
            steep = tight and goal.signs == POSITIVE
            if steep and not goal.region.holds(x.term - end, NONZERO):
                if goal.region.settle(x.term - end) != NULL and len(goal.term.variables) > 1:
                    found.append((slope.size + 9, move(rules.cases, goal, x.term - end, (NULL, NONZERO))))
                continue
            left = 0 if tight else len(curved(goal.term)) + 1 + 4 * len(curved(end))
            found.append((slope.size + left, _scaled(slope, calculus.monotone, x, end, side, steep)))
    return sorted(found, key=lambda pair: pair[0])[:2]


def _scaled(slope: Slope, rule: Callable[..., Step], *arguments: object) -> Move:
    if slope.divisor == ONE:
        return move(rule, slope.goal, *arguments)
    return move(rules.divided, slope.goal, slope.divisor, lambda goal: rule(goal, *arguments))


def _concave(slope: Slope, ends: list[Quotient]) -> Iterator[Move]:
    cloud, x = slope.cloud, slope.x
    bend = attempt(calculus.derivative, slope.smooth, slope.slope, x)
    if bend is None or cloud.sign(bend) >= 0:
        return
    starts = [(end, start[0]) for end in ends if (start := slope.start(end))]
    lows, highs = ([pair for pair in starts if cloud.sign(x.term - pair[0]) == sign] for sign in (1, -1))
    if lows and highs:
        yield _scaled(slope, calculus.concave, x, lows[0][0], highs[0][0], (lows[0][1], highs[0][1]))


def _simple_between(low: float, high: float) -> Quotient:
    middle, slack = Fraction((low + high) / 2), (high - low) / 2
    guesses = (middle.limit_denominator(4**k) for k in range(12))
    best = next((guess for guess in guesses if abs(guess - middle) < slack), middle)
    return number(fmpq(best.numerator, best.denominator))


def _cuts(slope: Slope) -> Iterator[Move]:
    """Cut a line so that the term turns at most once on each piece, and never on an outer piece."""
    x, column = slope.x, slope.cloud.columns[slope.x]
    points = sorted(
        (value, sign) for value, sign in zip(column, slope.cloud.signs(slope.slope), strict=True) if sign
    )
    runs = [[value for value, _ in run] for _, run in groupby(points, key=lambda point: point[1])]
    if 1 < len(runs) < 7:
        # Cut off an end that bisection cannot reach; failing that, part the first turn from the others.
        run = (
            runs[-1]
            if _is_open_end(slope, 1)
            else runs[0 if _is_open_end(slope, -1) or len(runs) == 2 else 1]
        )
        if len(run) > 3:
            cut = _simple_between(run[len(run) // 4], run[3 * len(run) // 4])
            yield move(rules.cases, slope.goal, x.term - cut, (NONPOSITIVE, NONNEGATIVE))


def _is_open_end(slope: Slope, side: int) -> bool:
    """Whether bisection would fail at this end: it is infinite, or the term is singular or tight there."""
    end = slope.goal.region.atom_range(slope.x)[side > 0]
    if not isinstance(end, fmpq):
        return True
    return slope.start(number(end)) != (0, False)


def _fewer_variables(goal: Goal) -> Iterator[Move]:
    """Name a combination of variables, if the goal then has fewer of them."""
    region, term, u = goal.region, goal.term, fresh(goal)
    inner = [atom.argument for atom in curved(term)]
    mixed = [a / b for a, b in combinations((x.term for x in term.variables[:3]), 2)]
    mixed += [
        part / rest
        for whole in inner
        if len(whole.top) == 2
        for part, rest in [list(whole.numerator.summands())]
    ]
    for definition in distinct([*inner, *shapes.log_ratios(term), *mixed])[:10]:
        if len(definition.variables) < 2 or not all(
            region.signs(f) <= NONZERO for f, _ in factors(definition.denominator)[1]
        ):
            continue
        for x in definition.variables:
            for inverse in solutions(region, definition - u.term, x)[:1]:
                step = attempt(rules.rename, goal, x, u, definition, inverse)
                if step and _live_variables(step.subgoals[0]) < len(term.variables):
                    yield move(lambda found: found, step)
                    return


def _live_variables(goal: Goal) -> int:
    unsigned = (f for f, _ in factors(goal.term)[1] if len(goal.region.signs(f) - NULL) > 1)
    return len(distinct(x for factor in unsigned for x in factor.variables))


def _inversions(goal: Goal) -> Iterator[Move]:
    """Bring infinity to 0, where limits are taken."""
    region, u = goal.region, fresh(goal)
    for x in goal.term.variables:
        atoms = curved(goal.term, x)
        if not atoms or all(isinstance(end, fmpq) for end in region.atom_range(x)):
            continue
        if all(atom.kind != "exp" or atom.argument != atom.argument.partial(x) * x.term for atom in atoms):
            if region.signs(x.term) in (POSITIVE, NEGATIVE):
                yield move(rules.rename, goal, x, u, ONE / x.term, ONE / u.term)
        elif len(goal.term.variables) == 1:
            sign = 1 if isinstance(region.atom_range(x).low, fmpq) else -1
            yield move(
                rules.rename,
                goal,
                x,
                u,
                functions.exp(region, x.term * -sign),
                Atom.of("log", u.term).term * -sign,
            )


def _contrapositions(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    for term, signs in goal.region.constraints:
        if curved(term) and signs != NONZERO and (goal.term.variables or not cloud.size):
            yield move(rules.contrapose, goal, term)


def deep_moves(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    region, variables = goal.region, goal.term.variables
    if not cloud.size or not variables or goal.signs not in (POSITIVE, NONNEGATIVE):
        yield from _contrapositions(goal, cloud)
        return
    if len(variables) > 1 and curved(goal.term):
        yield from _fewer_variables(goal)
    ends = {x: distinct([*bounds(goal, x), *landmarks(goal, x)]) for x in variables}
    slopes, unsigned = [], []
    for x in variables:
        for divisor in [ONE, *_coefficients(goal, x)]:
            if (sign := cloud.sign(divisor)) and region.holds(divisor * sign, POSITIVE):
                slopes.append(attempt(Slope, goal, cloud, x, divisor * sign))
            elif not curved(divisor):
                unsigned += [f for f, _ in factors(divisor)[1] if len(region.signs(f)) > 1]
    ranked = sorted(distinct(slopes), key=lambda slope: slope.size)
    rising = [pair for slope in ranked for pair in _monotone(slope, ends[slope.x])]
    yield from (rise for _, rise in sorted(rising, key=lambda pair: pair[0])[:4])
    for slope in ranked[:4]:
        yield from _concave(slope, ends[slope.x])
    for factor in distinct(unsigned)[:2]:
        yield move(rules.cases, goal, factor, [frozenset([sign]) for sign in sorted(region.signs(factor))])
    yield from bisections(goal, cloud, 600)
    if len(variables) == 1:
        for slope in ranked[:2]:
            yield from _cuts(slope)
    yield from _inversions(goal)
    yield from _contrapositions(goal, cloud)
    gaps = [x.term - end for x in variables if curved(goal.term, x) for end in ends[x][:6]]
    for gap in [gap for gap in gaps if not cloud.sign(gap) and region.signs(gap) == ANY][:2]:
        yield move(rules.cases, goal, gap, (NEGATIVE, NULL, POSITIVE))
