"""Refutes comparisons of polynomials with 0, by eliminating unknowns.

An equation that is linear in an unknown removes it at once. The others get values one after another. Where
no value is left for one, the comparisons that clash are divided by each other, which gives some of lower
degree. Whenever that needs the sign of a polynomial, there is a case for each sign.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx, fmpq_poly

from lagreg.kernel import theorems as kernel
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation import line
from lagreg.logic.refutation.reading import Form
from lagreg.logic.refutation.signs import Polynomial, Refuted, Sign, Summand, by_cases
from lagreg.logic.refutation.simplex import ABOVE, AT_LEAST, EQUAL, NOUGHT, UNEQUAL, Simplex, satisfies


class Undecided(Exception):
    """The search gives up."""


class Possible(Undecided):
    """It has met a point at which all the comparisons hold, up to rounding."""


class _Split(Exception):
    """The sign of a polynomial is needed."""


class Budget:
    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Undecided


def _coefficients(polynomial: Polynomial, x: int) -> list[Polynomial]:
    unknown, found = polynomial.context().gen(x), []
    while polynomial:
        polynomial, last = divmod(polynomial, unknown)
        found.append(last)
    return found


def _name(polynomial: Polynomial) -> str:
    """The same for positive multiples."""
    return str(polynomial / abs(polynomial.leading_coefficient()))


class _Case:
    def __init__(self, unknowns: Sequence[Term], budget: Budget, style: int) -> None:
        self.unknowns, self.budget, self.style = unknowns, budget, style
        self.known: dict[str, Sign] = {}  # the strongest on each polynomial
        self.active: list[Sign] = []  # all that is known follows from these, and from solved equations
        self.pending: list[Sign] = []
        self.order: list[int] = []
        self.values: list[fmpq] = []  # of the first unknowns in that order
        self.simplex = Simplex()
        self.factorings: dict[str, list[tuple[Polynomial, int, str, str]]] = {}

    def refute(self) -> Refuted:
        try:
            while True:
                while self.pending:
                    self._add(self.pending.pop())
                if not self._eliminate():
                    self._resolve(*self._clash())
        except Refuted as refuted:
            return refuted
        except _Split as split:
            (polynomial,) = split.args
        cases = []
        for signed, kind in ((polynomial, ABOVE), (-polynomial, ABOVE), (polynomial, EQUAL)):
            case, supposed = copy(self), Sign(signed, kind, self.unknowns)
            case.known, case.active, case.values = dict(self.known), list(self.active), list(self.values)
            case.pending, case.simplex = [*self.pending, supposed], Simplex(self.simplex)
            if supposed not in (outcome := case.refute()).grounds:
                return outcome
            cases.append((supposed, outcome))
        return by_cases(cases[0][0], cases)

    def _derived(self, polynomial: Polynomial, kind: str, *summands: Summand, scale: Summand = (1,)) -> Sign:
        self.budget.spend(len(polynomial))
        return Sign(polynomial, kind, self.unknowns, summands, scale)

    def _factors(self, polynomial: Polynomial) -> list[tuple[Polynomial, int, str, str]]:
        """Each irreducible factor, its exponent, its name, and the name of its negative."""
        if (name := str(polynomial)) not in self.factorings:
            factors = [(polynomial, 1)] if polynomial.total_degree() == 1 else polynomial.factor()[1]
            self.factorings[name] = [(f, n, _name(f), _name(-f)) for f, n in factors]
        return self.factorings[name]

    def _settled(self, *names: str) -> Sign | None:
        found = (self.known.get(name) for name in names)
        return next((sign for sign in found if sign and sign.kind in (ABOVE, EQUAL)), None)

    def _signs(self, polynomial: Polynomial) -> Summand:
        """The polynomial as a number times positive factors, or as a multiple of one that is 0."""
        signs, rest = [], polynomial
        for factor, exponent, *names in self._factors(polynomial):
            if (sign := self._settled(*names)) is None:
                raise _Split(factor)
            if sign.kind == EQUAL:
                return polynomial / sign.polynomial, sign
            signs += [sign] * exponent
            rest /= sign.polynomial**exponent
        return rest.leading_coefficient(), *signs

    def _stripped(self, sign: Sign) -> Sign:
        """Without the factors whose signs are settled."""
        signs, rest = [], sign.polynomial
        for _, exponent, *names in self._factors(rest):
            if (factor := self._settled(*names)) is None or factor is sign:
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
        old = self.known.get(name := _name(polynomial))
        if old and old in self.active:
            if old.kind == kind or (old.kind == ABOVE and kind != EQUAL):
                return False
            if kind == ABOVE and old.kind != EQUAL:
                self.active.remove(old)
        if not old or old.kind == kind or kind in (ABOVE, EQUAL):
            self.known[name] = sign
        self.active.append(sign)
        if self.order:
            del self.values[self._level(sign) :]
        if kind != UNEQUAL:
            self._relax(sign)
        return True

    def _relax(self, sign: Sign) -> None:
        """Looks for a contradiction in which each monomial counts as an unknown of its own."""
        form = [(exponents if any(exponents) else (), w) for exponents, w in sign.polynomial.terms()]
        if summands := self.simplex.add(form, sign.kind, sign):
            total = sum(weight * each.polynomial for weight, each in summands)
            absurd = self._derived(total, AT_LEAST if total else ABOVE, *summands)
            raise Refuted(absurd.grounds, lambda: absurd.theorem)

    def _replace(self, old: Sign, new: Sign) -> None:
        self.active.remove(old)
        self.pending.append(new)

    def _division(self, dividend: Polynomial, divisor: Polynomial, x: int) -> tuple[Any, ...]:
        """Positive factors, whose product with the dividend is quotient * divisor + remainder."""
        *lower, leading = _coefficients(divisor, x)
        weight, *signs = self._signs(leading)
        size, unknown = leading / weight, divisor.context().gen(x)
        factors, quotient, remainder = [], 0 * divisor, dividend
        while (excess := remainder.degrees()[x] - len(lower)) >= 0:
            step = remainder // unknown ** (excess + len(lower)) * unknown**excess / weight
            quotient, remainder = size * quotient + step, size * remainder - step * divisor
            factors += signs
            self.budget.spend(len(remainder))
        return factors, quotient, remainder

    def _reduced(self, sign: Sign, equation: Sign, x: int) -> Sign:
        factors, quotient, remainder = self._division(sign.polynomial, equation.polynomial, x)
        return self._derived(remainder, sign.kind, (1, sign, *factors), (-quotient, equation))

    def _shortened(self, sign: Sign, x: int) -> bool:
        """Settles the sign of the leading coefficient. If that is 0, the term is dropped."""
        weight, *signs = self._signs(leading := _coefficients(sign.polynomial, x)[-1])
        if not signs or signs[0].kind != EQUAL:
            return False
        power = leading.context().gen(x) ** sign.degrees[x]
        shorter = sign.polynomial - leading * power
        self._replace(sign, self._derived(shorter, sign.kind, (1, sign), (-weight * power, *signs)))
        return True

    def _eliminate(self) -> bool:
        """Solves the equation that is likely to make the others grow least."""
        choices = []
        uses = cache(
            lambda x: sum(s.degrees[x] ** 2 * len(s.polynomial) for s in self.active if s.degrees[x])
        )
        for i, equation in enumerate(self.active):
            for x, degree in enumerate(equation.degrees if equation.kind == EQUAL else ()):
                if degree == 1:
                    leading = equation.polynomial.derivative(x)
                    choices.append(
                        (not leading.is_constant(), len(leading), len(equation.polynomial) > 2, uses(x), i, x)
                    )
        if not choices:
            return False
        *_, i, x = min(choices)
        if not self._shortened(equation := self.active[i], x):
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
        terms = sum(map(len, slopes))
        return [(degree, total, terms), (total, terms), (terms, degree), (degree, -terms)][self.style]

    def _clash(self) -> tuple[int, list[Sign], list[fmpq_poly]]:
        """The first unknown for which no value is left, and comparisons that leave none."""
        if not self.order:
            self.order = sorted(range(len(self.unknowns)), key=self._difficulty, reverse=True)
        point = [NOUGHT] * len(self.order)
        levels: list[list[Sign]] = [[] for _ in point]
        for sign in self.active:
            levels[self._level(sign)].append(sign)
        for level, (x, signs) in enumerate(zip(self.order, levels, strict=True)):
            if level == len(self.values):
                self.budget.spend(sum(len(sign.polynomial) for sign in signs))
                signs.sort(key=lambda sign: (sign.degrees[x], sign.kind != EQUAL, len(sign.polynomial)))
                lines = [fmpq_poly([c(*point) for c in _coefficients(s.polynomial, x)]) for s in signs]
                found = line.solve([(each, sign.kind) for each, sign in zip(lines, signs, strict=True)])
                if isinstance(found, list):
                    return x, [signs[i] for i in found], [lines[i] for i in found]
                self.values.append(found)
            point[x] = self.values[level]
        raise Possible

    def _resolve(self, x: int, clash: list[Sign], lines: list[fmpq_poly]) -> None:
        """Learns something that makes the clash simpler."""
        for sign in clash:
            if (stripped := self._stripped(sign)) is not sign:
                return self._replace(sign, stripped)
            factors = self._factors(sign.polynomial)
            if len(factors) > 1 or factors[0][1] > 1 or sign.kind == UNEQUAL:
                raise _Split(min((factor for factor, *_ in factors), key=lambda f: (f.degrees()[x], len(f))))
        if any(self._shortened(sign, x) for sign in clash):
            return None
        pairs = [(p, q) for q in clash for p in clash if p is not q and p.degrees[x] >= q.degrees[x]]
        for p, q in pairs:
            if q.kind == EQUAL:
                return self._replace(p, self._reduced(p, q, x))
        for p, q in pairs:
            if p.degrees[x] == q.degrees[x]:
                factors, quotient, remainder = self._division(p.polynomial, q.polynomial, x)
                weight, *signs = self._signs(-quotient)
                kind = ABOVE if ABOVE in (p.kind, q.kind) else AT_LEAST
                if weight > 0 and self._add(
                    self._derived(remainder, kind, (1, p, *factors), (weight, q, *signs))
                ):
                    return None
        divisions = [(p, q.polynomial) for p, q in pairs]
        divisions += [(p, p.polynomial.derivative(x)) for p in clash if p.degrees[x] > 1]
        for p, divisor in divisions:
            factors, quotient, remainder = self._division(p.polynomial, divisor, x)
            weight, *signs = self._signs(-remainder)
            if not remainder or (signs and signs[0].kind == EQUAL):
                summands, kind = [(1, p, *factors), *([(weight, *signs)] if remainder else [])], p.kind
            elif weight > 0 or p.kind == EQUAL:
                way = 1 if weight > 0 else -1
                summands, kind, quotient = [(way, p, *factors), (way * weight, *signs)], ABOVE, way * quotient
            else:
                continue
            multiple = self._derived(quotient * divisor, kind, *summands)
            self._signs(divisor)
            if self._add(multiple):
                return None
        unknown = clash[0].polynomial.context().gen(x)
        bounds = [-each[0] / each[1] for each in lines if each.degree() == 1]
        cuts = [line.between(min(bounds), max(bounds))] if len(set(bounds)) > 1 else []
        for cut, _ in [(c, None) for c in cuts] + line.places(lines):
            self._signs(unknown - cut)
        raise Undecided


def contradiction(
    relations: Sequence[tuple[Term, Form, str]], unknowns: Sequence[Term], budget: Budget, style: int = 0
) -> tuple[list[Term], Callable[[], Theorem]]:
    """Some of the relations, and a way to prove that they do not all hold."""
    used = sorted({x for _, form, _ in relations for monomial, _ in form for x in monomial})
    ring = fmpq_mpoly_ctx.get(("x", len(used)), "degrevlex")
    case, signs = _Case([unknowns[x] for x in used], budget, style), []
    for formula, form, kind in relations:
        polynomial = ring.from_dict({tuple(map(monomial.count, used)): weight for monomial, weight in form})
        signs.append(Sign(polynomial, kind, case.unknowns))
        signs[-1].formula = formula
    case.pending = sorted(signs, key=lambda sign: (sign.polynomial.total_degree(), sign.kind != ABOVE))[::-1]
    refuted = case.refute()
    formulas = [sign.formula for sign in signs if sign in refuted.grounds]
    return formulas, cache(lambda: kernel.discharge(refuted.prove(), *formulas))
