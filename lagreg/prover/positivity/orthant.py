"""That a form is at least 0 where its variables are, by successive differences.

One variable is least, and the others exceed it by new variables; then one of those is least, and so on. A
case is closed once no coefficient is negative, if need be after taking away multiples of the conditions
and of squares.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, permutations
from math import comb, factorial, prod

from flint import fmpq, fmpq_mpoly

from lagreg.kernel.notation import FALSE, ZERO, And, Not, Or
from lagreg.kernel.terms import REAL, Term, variable
from lagreg.logic.facts import Fact, assumed, follows, for_each, supposing
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.core.regions import NONNEGATIVE, NULL, Signs, Workspace
from lagreg.prover.positivity.certificates import Known, Ring, Summand, deduced
from lagreg.prover.positivity.linear import weights

Conditions = Sequence[tuple[fmpq_mpoly, Signs]]

_MOST_ROUNDS = 5  # of ordering all the variables
_MOST_MONOMIALS = 20_000  # in all cases together: the kernel checks about 5,000 a second
_MOST_ROWS, _FEW_ROWS = 900, 130
_GENERIC = (2, 3, 7, 19, 53, 131, 311)


class Negative(Unproved):
    """The form is negative at a corner of some case."""


@cache
def orthant(size: int) -> Ring:
    return Ring([variable(f"?y{i}", REAL) for i in range(size)])


def check_size(degree: int, size: int) -> None:
    """Before a form of this degree in so many variables is multiplied out."""
    if comb(int(degree) + size - 1, size - 1) > _MOST_MONOMIALS:
        raise Unproved("a form is too large")


def monomials(gens: Sequence[fmpq_mpoly], degree: int) -> list[fmpq_mpoly]:
    return [prod(part, start=gens[0] ** 0) for part in combinations_with_replacement(gens, degree)]


@cache
def _gap(size: int, i: int, j: int) -> Known:
    ring = orthant(size)
    return ring.supposed(ring.gens[j] - ring.gens[i], NONNEGATIVE)


@cache
def _one_is_least(size: int, first: int) -> Fact:
    among = range(first, size)
    return follows(Or(*(And(*(_gap(size, i, j).fact.formula for j in among if j != i)) for i in among)))


def _supposing(premises: Sequence[Term], fact: Fact) -> Fact:
    return reduce(lambda shown, premise: supposing(premise, shown), premises, fact)


class Differences:
    """`lemma` says that the form is at least 0 wherever the variables are and the conditions hold."""

    def __init__(
        self, workspace: Workspace, form: fmpq_mpoly, conditions: Conditions, with_squares: bool
    ) -> None:
        self.with_squares = with_squares
        self.squares: list[tuple[fmpq_mpoly, fmpq_mpoly]] = []  # of the last case, each with its multiplier
        self.workspace, self.size = workspace, form.context().nvars()
        self.ring = orthant(self.size)
        self.variables = [self.ring.supposed(y, NONNEGATIVE) for y in self.ring.gens]
        self.lemmas: dict[str, Fact] = {}
        self.monomials = self.cases = self.depth = 0
        self.lemma = self._lemma(form, conditions, 0)

    def _lemma(self, form: fmpq_mpoly, conditions: Conditions, depth: int) -> Fact:
        """Cases that differ by a symmetry come here with the same polynomials."""
        key = str((form, sorted(map(str, conditions)), depth))
        if key not in self.lemmas:
            self.workspace.spend(0.1 + 0.005 * len(form) * self.size)
            self.monomials += len(form)
            if self.monomials > _MOST_MONOMIALS:
                raise Unproved("too many cases")
            given = [self.ring.supposed(*condition) for condition in conditions]
            for y in ([int(i == j) for j in range(self.size)] for i in range(self.size)):
                if form(*y) < 0 and all(f(*y) == 0 or (f(*y) > 0 and 1 in signs) for f, signs in conditions):
                    raise Negative
            fact = self._closed(form, given, depth) or self._divided(form, given, depth)
            premises = [each.fact.formula for each in (*self.variables, *given)]
            self.lemmas[key] = for_each(self.ring.unknowns, _supposing(premises, fact))
        return self.lemmas[key]

    def _first(self, depth: int) -> int:
        """The variables before this one have been put in order in the present round."""
        return depth % max(self.size - 1, 1)

    def _closed(self, form: fmpq_mpoly, given: Sequence[Known], depth: int) -> Fact | None:
        summands: list[Summand] = []
        if min(form.coeffs(), default=0) < 0:
            if self._first(depth) or not (self.with_squares or (given and depth)):
                return None
            if (taken := self._taken_away(form, given)) is None:
                return None
            summands += taken
        rest = form - sum(w * prod(each.value for each in factors) for w, factors in summands)
        summands += [(c, self._factors(powers)) for powers, c in rest.terms()]
        self.cases, self.depth = self.cases + 1, max(self.depth, depth)
        return Fact(
            ZERO <= self.ring.term(form), lambda: self.ring.combined(form, NONNEGATIVE, summands).fact
        )

    def _taken_away(self, form: fmpq_mpoly, given: Sequence[Known]) -> list[Summand] | None:
        """Multiples of the conditions and of squares, without which no coefficient is negative."""
        degree = int(form.total_degree())
        if (rows := comb(degree + self.size - 1, degree)) > _MOST_ROWS:
            raise Unproved("the linear program is too large")
        options = [
            (m, each)
            for each in given
            if each.value.total_degree() <= degree
            for m in monomials(self.ring.gens, degree - int(each.value.total_degree()))
        ]
        bases = list(self._binomials(form, rows <= _FEW_ROWS)) if self.with_squares else []
        columns = [m * each.value for m, each in options] + [m * base**2 for m, base in bases]
        self.workspace.spend(5 + rows * len(options) / 2000 + len(bases) / 20)
        found = weights(form, columns, [each.signs == NULL for _, each in options] + [False] * len(bases))
        if found is None:
            return None
        self.squares = [(w * m, base) for w, (m, base) in zip(found[len(options) :], bases, strict=True) if w]
        parts = [(w * m, each) for w, (m, each) in zip(found, options, strict=False) if w]
        parts += [(m, self.ring.square(base)) for m, base in self.squares]
        return [
            (m, [each]) if each.signs == NULL else (m.coeffs()[0], [each, *self._factors(m.monoms()[0])])
            for m, each in parts
        ]

    def _binomials(self, form: fmpq_mpoly, everywhere: bool) -> Iterator[tuple[fmpq_mpoly, fmpq_mpoly]]:
        """Each m and b for which m b^2 >= 0 is AM-GM for two monomials. Chains give other weights."""
        table, term = form.to_dict(), self.ring.context.term
        points = (
            [m.monoms()[0] for m in monomials(self.ring.gens, int(form.total_degree()))]
            if everywhere
            else table
        )
        classes = defaultdict(list)
        for point in points:
            classes[tuple(k % 2 for k in point)].append(point)
        for p, q in (pair for alike in classes.values() for pair in combinations(alike, 2)):
            middle = table.get(tuple((j + k) // 2 for j, k in zip(p, q, strict=True)), 0)
            ratios = [fmpq(1)] * (everywhere or middle < 0)
            ratios += (
                [-middle / table[p] / 2, -2 * table[q] / middle]
                if middle < 0 < min(table.get(p, 0), table.get(q, 0))
                else []
            )
            for ratio in dict.fromkeys(ratios):
                common = list(map(min, p, q))
                first, second = (
                    term(1, [(k - j) // 2 for j, k in zip(common, end, strict=True)]) for end in (p, q)
                )
                yield term(1, common), first - second * ratio

    def _factors(self, powers: Sequence[int]) -> list[Known]:
        return [y for y, k in zip(self.variables, powers, strict=True) for _ in range(k)]

    def _divided(self, form: fmpq_mpoly, given: Sequence[Known], depth: int) -> Fact:
        if depth >= (2 if given or self.with_squares else _MOST_ROUNDS) * (self.size - 1):
            raise Unproved("a coefficient stays negative")
        check_size(form.total_degree(), self.size)
        self.workspace.spend(len(form) * factorial(self.size - self._first(depth)) / 3000)
        first, gens, cases = self._first(depth), self.ring.gens, []
        denial = assumed(Not(goal := ZERO <= self.ring.term(form)))
        for least in range(first, self.size):

            def images(order: Sequence[int], y: Sequence[fmpq_mpoly], least: int = least) -> list[fmpq_mpoly]:
                above = {j: y[first] + y[first + 1 + place] for place, j in enumerate(order)}
                return [y[j] if j < first else y[first] if j == least else above[j] for j in range(self.size)]

            others = [j for j in range(first, self.size) if j != least]
            order = min(permutations(others), key=lambda order: form(*images(order, _GENERIC)))
            there = images(order, gens)
            inner, gaps = form.compose(*there), [_gap(self.size, least, j) for j in order]
            lemma = self._lemma(
                inner, [(each.value.compose(*there), each.signs) for each in given], depth + 1
            )
            values = [*self.variables[:first], self.variables[least], *gaps]
            fact = self.ring.applied(lemma, inner, values, given).fact
            case = [gap.fact.formula for gap in gaps]
            cases.append(deduced(Not(And(*case)), _supposing(case, fact), denial))
        absurd = deduced(FALSE, _one_is_least(self.size, first), *cases)
        return deduced(goal, supposing(denial.formula, absurd))
