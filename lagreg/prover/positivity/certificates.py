"""Signs of polynomials, as facts of the kernel. These polynomials may be larger than a quotient's."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import prod
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import ONE, ZERO, Not
from lagreg.kernel.terms import Term, node
from lagreg.logic.exponentials import raised
from lagreg.logic.facts import Fact, assumed, follows, instance, lemma
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.core.regions import NONNEGATIVE, NULL, Signs
from lagreg.prover.core.writing import numeral, relation

_PIECE, _MOST_PIECES = 100, 30  # monomials of a weight


class Known(NamedTuple):
    """That a polynomial is zero, at least zero or positive, with the lines that say why."""

    value: fmpq_mpoly
    signs: Signs
    fact: Fact
    lines: tuple[str, ...] = ()


Summand = tuple[fmpq | fmpq_mpoly | int, Sequence[Known]]  # a weight, and factors


def deduced(goal: Term, *facts: Fact) -> Fact:
    return Fact(goal, lambda: kernel.deduce(goal, *(fact.theorem for fact in facts)))


@lemma
def _square(x: Term) -> Fact:
    return follows(ZERO <= x * x)


class Ring:
    """Polynomials in some terms of the kernel."""

    def __init__(self, unknowns: Sequence[Term]) -> None:
        self.unknowns, self.context = unknowns, fmpq_mpoly_ctx.get(("a", len(unknowns)), "lex")
        self.gens, self.one = self.context.gens(), self.context.constant(1)

    def term(self, value: fmpq_mpoly) -> Term:
        """Nested by variable, so that the kernel can put in sums and multiply out cheaply."""

        def nested(monomials: Iterable[Any], i: int) -> Term:
            if i == len(self.unknowns):
                return numeral(next(iter(monomials))[1])
            parts = [
                nested(group, i + 1) * raised(self.unknowns[i], int(k)) if k else nested(group, i + 1)
                for k, group in groupby(monomials, key=lambda monomial: monomial[0][i])
            ]
            return node("add", *parts) if len(parts) > 1 else parts[0]

        return nested(value.terms(), 0) if value else ZERO

    def supposed(self, value: fmpq_mpoly, signs: Signs) -> Known:
        return Known(value, signs, assumed(relation(self.term(value), signs)))

    def square(self, base: fmpq_mpoly) -> Known:
        return Known(base**2, NONNEGATIVE, _square(self.term(base)))

    def combined(
        self,
        value: fmpq_mpoly,
        signs: Signs,
        summands: Sequence[Summand],
        multiplier: Sequence[Known] = (),
        equations: Sequence[Known] = (),
        lines: Sequence[str] = (),
    ) -> Known:
        """The value, times positive factors, is the total of the summands where the equations hold."""
        rest = prod((each.value for each in multiplier), start=value)
        rest -= sum(weight * prod(each.value for each in factors) for weight, factors in summands)
        parts = list(summands)
        for equation in equations:
            weight, rest = divmod(rest, equation.value)
            parts += [(weight, [equation])]
        if rest:
            raise Unproved("a certificate does not add up")
        parts = [(piece, factors) for weight, factors in parts for piece in self._pieces(self.one * weight)]
        goal = relation(self.term(value), signs)
        used = [*multiplier, *(each for _, factors in parts for each in factors)]

        def formulas(factors: Sequence[Known]) -> list[Term]:
            return [each.fact.formula for each in sorted(factors, key=lambda each: len(each.value))]

        def sign(factors: Sequence[Known]) -> fmpq_mpoly:
            """To the kernel, p = 0 stands for -p."""
            return -self.one if factors and factors[0].signs == NULL else self.one

        def prove() -> Fact:
            absurd = kernel.arithmetic(
                (ONE, *formulas(multiplier), Not(goal) if signs == NONNEGATIVE else goal.args[0]),
                *((self.term(weight * sign(factors)), *formulas(factors)) for weight, factors in parts),
            )
            facts = dict.fromkeys(each.fact for each in used)
            return deduced(goal, Fact(absurd.conclusion, lambda: absurd), *facts)

        reasons = dict.fromkeys([*lines, *(line for each in used for line in each.lines)])
        return Known(value, signs, Fact(goal, prove), tuple(reasons))

    def _pieces(self, weight: fmpq_mpoly) -> list[fmpq_mpoly]:
        """The kernel refuses large products."""
        terms = list(weight.terms())
        if len(terms) > _MOST_PIECES * _PIECE:
            raise Unproved("a certificate is too large")
        return [self.context.from_dict(dict(terms[i : i + _PIECE])) for i in range(0, len(terms), _PIECE)]

    def applied(
        self, lemma: Fact, form: fmpq_mpoly, values: Sequence[Known], conditions: Sequence[Known] = ()
    ) -> Known:
        """A form at some values, by a lemma that it is at least 0 where its variables are."""
        value = form.compose(*(each.value for each in values), ctx=self.context)
        goal = ZERO <= self.term(value)

        def prove() -> Fact:
            weak = [
                each if 0 in each.signs else self.combined(each.value, NONNEGATIVE, [(1, [each])])
                for each in (*values, *conditions)
            ]
            there = instance(lemma, *(self.term(each.value) for each in values))
            return deduced(goal, there, *(each.fact for each in weak))

        return Known(value, NONNEGATIVE, Fact(goal, prove))
