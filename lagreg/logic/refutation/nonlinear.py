"""Refutes comparisons of polynomials with 0, by eliminating unknowns.

An equation that is linear in an unknown removes it at once. The others get values one after another. Where
no value is left for one, the comparisons that clash are divided by each other, which gives some of lower
degree. Whenever that needs the sign of a polynomial, there is a case for each sign.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from itertools import product
from math import prod
from typing import Any, NoReturn

from flint import fmpq, fmpq_mpoly_ctx, fmpq_poly

from lagreg.kernel import theorems as kernel
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation import line
from lagreg.logic.refutation.budget import Budget, Possible, Undecided
from lagreg.logic.refutation.polynomials import Polynomial, Ray, bernstein, coefficients, factors
from lagreg.logic.refutation.reading import Atom
from lagreg.logic.refutation.signs import Refuted, Sign, Summand, by_cases
from lagreg.logic.refutation.simplex import ABOVE, AT_LEAST, EQUAL, NOUGHT, UNEQUAL, satisfies

DEEPEST = 60
SHARES = 5_000, 50_000  # of steps for each order: a bad one can cost a thousand times what a good one does
# Orders of the unknowns, by the degree in one, and the degree and the terms of its coefficients.
_Order = Callable[[int, int, int], tuple[int, ...]]
_ORDERS: list[_Order] = [
    lambda degree, total, terms: (degree, total, terms),
    lambda degree, total, terms: (degree, -terms),
    lambda degree, total, terms: (total, terms),
    lambda degree, total, terms: (terms, degree),
]


class _Split(Exception):
    """The sign of a polynomial is needed."""


class _Case:
    def __init__(self, unknowns: Sequence[Term], signs: list[Sign], budget: Budget, rank: _Order) -> None:
        self.unknowns, self.pending, self.budget, self.rank = unknowns, signs, budget, rank
        self.known: dict[Ray, Sign] = {}  # the strongest on each polynomial
        self.active: list[Sign] = []  # all that is known follows from these, and from solved equations
        self.order: list[int] = []
        self.values: list[fmpq] = []  # of the first unknowns in that order

    def refute(self, depth: int = 0) -> Refuted:
        try:
            while True:
                while self.pending:
                    self._add(self.pending.pop())
                if not self._eliminate():
                    self._resolve(*self._clash())
        except Refuted as refuted:
            return refuted.with_traceback(None)  # which would keep the whole case alive
        except _Split as split:
            (polynomial,) = split.args
        if depth == DEEPEST:
            raise Undecided
        cases = []
        for signed, kind in ((polynomial, ABOVE), (-polynomial, ABOVE), (polynomial, EQUAL)):
            case, supposed = copy(self), Sign(signed, kind, self.unknowns)
            case.known, case.active, case.values = dict(self.known), [*self.active], [*self.values]
            case.pending = [*self.pending, supposed]
            supposed.grounds = 1 << depth
            if not (outcome := case.refute(depth + 1)).grounds & supposed.grounds:
                return outcome
            cases.append((supposed, outcome))
        return by_cases(cases[0][0], cases)

    def _derived(self, polynomial: Polynomial, kind: str, *summands: Summand, scale: Summand = (1,)) -> Sign:
        self.budget.spend(len(polynomial))
        return Sign(polynomial, kind, self.unknowns, summands, scale)

    def _settled(self, *rays: Ray) -> Sign | None:
        found = (self.known.get(ray) for ray in rays)
        return next((sign for sign in found if sign and sign.kind in (ABOVE, EQUAL)), None)

    def _signs(self, polynomial: Polynomial) -> Summand:
        """The polynomial as a number times positive factors, or as a multiple of one that is 0."""
        signs, rest = [], polynomial
        for factor, exponent, *rays in factors(Ray(polynomial)):
            if (sign := self._settled(*rays)) is None:
                raise _Split(factor)
            if sign.kind == EQUAL:
                return polynomial / sign.polynomial, sign
            signs += [sign] * exponent
            rest /= sign.polynomial**exponent
        return rest.leading_coefficient(), *signs

    def _stripped(self, sign: Sign) -> Sign:
        """Without the factors whose signs are settled."""
        signs, rest = [], sign.polynomial
        for _, exponent, *rays in factors(sign.ray):
            if (factor := self._settled(*rays)) is None or factor is sign:
                continue
            if factor.kind == EQUAL:
                multiple = (-sign.polynomial / factor.polynomial, factor)
                return self._derived(0 * rest, sign.kind, (1, sign), multiple)
            signs += [factor] * exponent
            rest /= factor.polynomial**exponent
        return self._derived(rest, sign.kind, (1, sign), scale=(1, *signs)) if signs else sign

    def _add(self, sign: Sign) -> bool:
        """Whether it is news."""
        self.budget.spend(5)
        sign = sign if sign.polynomial.is_constant() else self._stripped(sign)
        polynomial, kind = sign.polynomial, sign.kind
        if polynomial.is_constant():
            if satisfies((polynomial.leading_coefficient(), NOUGHT), kind):
                return False
            raise Refuted(sign.grounds, lambda: sign.theorem)
        old = self.known.get(sign.ray)
        if old and old in self.active:
            if old.kind == kind or (old.kind == ABOVE and kind != EQUAL):
                return False
            if kind == ABOVE and old.kind != EQUAL:
                self.active.remove(old)
        if not old or old.kind == kind or kind in (ABOVE, EQUAL):
            self.known[sign.ray] = sign
        self.active.append(sign)
        if self.order:
            del self.values[self._level(sign) :]
        return True

    def _replace(self, old: Sign, new: Sign) -> None:
        self.active.remove(old)
        self.pending.append(new)

    def _division(self, dividend: Polynomial, divisor: Polynomial, x: int) -> tuple[Any, ...]:
        """Positive factors, whose product with the dividend is quotient * divisor + remainder."""
        *lower, leading = coefficients(divisor, x)
        weight, *signs = self._signs(leading)
        size, unknown = leading / weight, divisor.context().gen(x)
        scale, quotient, remainder = [], 0 * divisor, dividend
        while (excess := remainder.degrees()[x] - len(lower)) >= 0:
            self.budget.spend(len(remainder) * (1 + len(divisor) // 8))
            step = remainder // unknown ** (excess + len(lower)) * unknown**excess / weight
            quotient, remainder = size * quotient + step, size * remainder - step * divisor
            scale += signs
        return scale, quotient, remainder

    def _reduced(self, sign: Sign, equation: Sign, x: int) -> Sign:
        scale, quotient, remainder = self._division(sign.polynomial, equation.polynomial, x)
        return self._derived(remainder, sign.kind, (1, sign, *scale), (-quotient, equation))

    def _shortened(self, sign: Sign, x: int) -> bool:
        """Settles the sign of the leading coefficient. If that is 0, the term is dropped."""
        weight, *signs = self._signs(leading := coefficients(sign.polynomial, x)[-1])
        if not signs or signs[0].kind != EQUAL:
            return False
        power = leading.context().gen(x) ** sign.degrees[x]
        shorter = sign.polynomial - leading * power
        self._replace(sign, self._derived(shorter, sign.kind, (1, sign), (-weight * power, *signs)))
        return True

    def _eliminate(self) -> bool:
        """Solves the equation that is likely to make the others grow least."""

        @cache
        def uses(x: int) -> int:
            return sum(sign.degrees[x] ** 2 * len(sign.polynomial) for sign in self.active if sign.degrees[x])

        def growth(choice: tuple[Sign, int]) -> tuple[int, ...]:
            leading = choice[0].polynomial.derivative(choice[1])
            return not leading.is_constant(), len(leading), len(choice[0].polynomial) > 2, uses(choice[1])

        equations = (sign for sign in self.active if sign.kind == EQUAL)
        choices = [(sign, x) for sign in equations for x, degree in enumerate(sign.degrees) if degree == 1]
        if not choices:
            return False
        equation, x = min(choices, key=growth)
        if not self._shortened(equation, x):
            for sign in [sign for sign in self.active if sign.degrees[x] and sign is not equation]:
                self._replace(sign, self._reduced(sign, equation, x))
            self.active.remove(equation)
            self.order, self.values = [], []
        return True

    def _level(self, sign: Sign) -> int:
        return max(i for i, x in enumerate(self.order) if sign.degrees[x])

    def _difficulty(self, x: int) -> tuple[int, ...]:
        holders = [sign for sign in self.active if sign.degrees[x]]
        slopes = [sign.polynomial.derivative(x) for sign in holders]
        degree = max((sign.degrees[x] for sign in holders), default=0)
        total = max((slope.total_degree() for slope in slopes), default=0)
        return self.rank(degree, total, sum(map(len, slopes)))

    def _clash(self) -> tuple[int, list[Sign]]:
        """The first unknown for which no value is left, and comparisons that leave none."""
        if not self.order:
            self.order = sorted(range(len(self.unknowns)), key=self._difficulty, reverse=True)
        point = [NOUGHT] * len(self.order)
        levels: list[list[Sign]] = [[] for _ in point]
        for sign in self.active:
            levels[self._level(sign)].append(sign)
        for level, (x, signs) in enumerate(zip(self.order, levels, strict=True)):
            if level == len(self.values):
                self.budget.spend(sum(len(sign.polynomial) + sign.degrees[x] ** 2 for sign in signs))
                signs.sort(key=lambda sign: (sign.degrees[x], sign.kind != EQUAL, len(sign.polynomial)))
                lines = [fmpq_poly([c(*point) for c in coefficients(s.polynomial, x)]) for s in signs]
                comparisons = [(each, sign.kind) for each, sign in zip(lines, signs, strict=True)]
                if isinstance(found := line.solve(comparisons), list):
                    return x, [signs[i] for i in found]
                self.values.append(found)
            point[x] = self.values[level]
        raise Possible(all(satisfies((s.polynomial(*point), NOUGHT), s.kind) for s in self.active))

    def _resolve(self, x: int, clash: list[Sign]) -> None:
        """Learns something that makes the clash simpler."""
        for sign in clash:
            if (stripped := self._stripped(sign)) is not sign:
                return self._replace(sign, stripped)
            found = [factor for factor, exponent, *_ in factors(sign.ray) for _ in range(exponent)]
            if len(found) > 1 or sign.kind == UNEQUAL:
                raise _Split(min(found, key=lambda factor: (factor.degrees()[x], len(factor))))
        if any(self._shortened(sign, x) for sign in clash):
            return None
        pairs = [(p, q) for q in clash for p in clash if p is not q and p.degrees[x] >= q.degrees[x]]
        for p, q in pairs:
            if q.kind == EQUAL:
                return self._replace(p, self._reduced(p, q, x))
        if any(self._cancel(p, q, x) for p, q in pairs if p.degrees[x] == q.degrees[x]):
            return None
        if all(sum(p.degrees) == p.degrees[x] for p in clash) and any(p.degrees[x] > 2 for p in clash):
            self._bisect(x, clash)
        divisions = [(p, q.polynomial) for p, q in pairs]
        divisions += [(p, p.polynomial.derivative(x)) for p in clash if p.degrees[x] > 1]
        if not any(self._drop_remainder(p, divisor, x) for p, divisor in divisions):
            raise Undecided

    def _bisect(self, x: int, clash: list[Sign]) -> NoReturn:
        """Narrows the interval of a lone unknown, until Bernstein's coefficients show a polynomial's sign."""
        lows: dict[fmpq, Sign] = {}
        highs: dict[fmpq, Sign] = {}
        for sign in self.active:
            if sign.kind == ABOVE and sum(sign.degrees) == sign.degrees[x] == 1:
                offset, slope = (each.leading_coefficient() for each in coefficients(sign.polynomial, x))
                (lows if slope > 0 else highs)[-offset / slope] = sign
        low, high = max(lows, default=None), min(highs, default=None)
        ends = [sign for sign in (lows.get(low), highs.get(high)) if sign]
        for p, way in product(clash if ends else (), (1, -1)):
            weights = bernstein(way * p.polynomial, x, *(end.polynomial for end in ends))
            if (way > 0 or p.kind == EQUAL) and max(weights) <= 0:
                terms = [
                    (-w, *ends[:1] * k, *ends[1:] * (p.degrees[x] - k)) for k, w in enumerate(weights) if w
                ]
                self._add(self._derived(0 * p.polynomial, ABOVE, (way, p), *terms))
        raise _Split(clash[0].polynomial.context().gen(x) - line.between(low, high))

    def _cancel(self, p: Sign, q: Sign, x: int) -> bool:
        """Adds two inequalities whose leading terms have opposite signs, as Fourier and Motzkin do."""
        scale, quotient, remainder = self._division(p.polynomial, q.polynomial, x)
        weight, *signs = self._signs(-quotient)
        kind = ABOVE if ABOVE in (p.kind, q.kind) else AT_LEAST
        return weight > 0 and self._add(self._derived(remainder, kind, (1, p, *scale), (weight, q, *signs)))

    def _drop_remainder(self, p: Sign, divisor: Polynomial, x: int) -> bool:
        """If p >= 0 >= the remainder, then quotient * divisor >= 0, which tells the sign of the quotient."""
        scale, quotient, remainder = self._division(p.polynomial, divisor, x)
        weight, *signs = self._signs(-remainder) if remainder else (0,)
        vanishes = not remainder or any(sign.kind == EQUAL for sign in signs)
        way = 1 if vanishes or weight > 0 else -1
        if way < 0 and p.kind != EQUAL:
            return False
        self._signs(divisor)
        summands = [(way, p, *scale), *([(way * weight, *signs)] if remainder else [])]
        return self._add(self._derived(way * quotient * divisor, p.kind if vanishes else ABOVE, *summands))


def _binding(atoms: list[Atom]) -> list[Atom]:
    """Without those that can be met, whatever the rest, by moving one unknown."""
    ways = defaultdict(list)
    for atom in atoms:
        for x, way in atom.pulls:
            ways[x].append(way)
    free = {x for x, each in ways.items() if each == [0] or set(each) in ({1}, {-1})}
    return _binding([atom for atom in atoms if not any(x in free for x, _ in atom.pulls)]) if free else atoms


def _linked_to_products(atoms: list[Atom]) -> list[Atom]:
    """Without the linear ones that share no unknown with the rest, since the simplex method has met them."""
    linked, size = {x for atom in atoms for x, way in atom.pulls if way is None}, 0
    while size < (size := len(linked)):
        linked.update(x for atom in atoms if any(y in linked for y, _ in atom.pulls) for x, _ in atom.pulls)
    return [atom for atom in atoms if atom.pulls[0][0] in linked]


def contradiction(
    atoms: list[Atom], unknowns: dict[int, Term], budget: Budget
) -> tuple[list[Atom], Callable[[], Theorem]]:
    """Some of the comparisons, and a way to prove that they do not all hold."""
    atoms = _linked_to_products(_binding(atoms))
    present = {x for atom in atoms for x, _ in atom.pulls}
    used = [x for x in unknowns if x in present]
    ring = fmpq_mpoly_ctx.get(("x", len(used)), "degrevlex")
    terms, signs = [unknowns[x] for x in used], {}
    one, gens = ring.constant(1), dict(zip(used, ring.gens(), strict=True))
    for atom in atoms:
        polynomial = sum(prod([gens[x] for x in monomial], start=one) * w for monomial, w in atom.form)
        signs[sign := Sign(polynomial, atom.kind, terms)] = atom
        sign.formula, sign.grounds = atom.formula, 1 << DEEPEST + len(signs)
    simplest_first = sorted(signs, key=lambda sign: (sign.polynomial.total_degree(), sign.kind != ABOVE))
    for steps, rank in product(SHARES, _ORDERS):
        try:
            refuted = _Case(terms, simplest_first[::-1], Budget(steps, budget), rank).refute()
            break
        except Possible:
            raise
        except Undecided:
            budget.spend(0)  # ends the search if more than the share has run out
    else:
        raise Undecided
    clash = [atom for sign, atom in signs.items() if sign.grounds & refuted.grounds]
    return clash, lambda: kernel.discharge(refuted.prove(), *(atom.formula for atom in clash))
