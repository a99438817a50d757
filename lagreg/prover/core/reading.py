"""From the kernel's terms to quotients. Each division, log and power is shown to be defined."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from flint import fmpq

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.notation import Not
from lagreg.kernel.terms import Term, node, subterms
from lagreg.prover.core import functions
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, Unproved, number, product, variable
from lagreg.prover.core.regions import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Constraint,
    Region,
    Signs,
    Unmet,
)
from lagreg.prover.core.writing import written


class Split(Unproved):
    """Reading can go on once the sign of a term is known."""

    def __init__(self, term: Quotient, parts: Sequence[Signs]) -> None:
        super().__init__(f"the sign of {term} is not known")
        self.term, self.parts = term, parts


@dataclass(frozen=True)
class Comparison:
    """`left - right` has one of `signs`, as `formula` says."""

    left: Term
    right: Term
    signs: Signs
    formula: Term


@dataclass(frozen=True)
class Junction:
    """All of the parts hold, or if not `every`, one of them does."""

    every: bool
    parts: tuple["Formula", ...]

    @property
    def formula(self) -> Term:
        return node("and" if self.every else "or", *(part.formula for part in self.parts))


Formula = Comparison | Junction


@lru_cache(maxsize=20_000)
def formula(term: Term, truth: bool = True) -> Formula:
    """A formula, or its negation, with negations moved inward and like junctions joined."""
    if term.op in ("not", "need"):
        return formula(term.args[0], truth == (term.op == "need"))
    if term.op in ("le", "eq"):
        signs = NONPOSITIVE if term.op == "le" else NULL
        left, right = term.args
        return Comparison(left, right, signs if truth else ANY - signs, term if truth else Not(term))
    if term.op not in ("and", "or"):
        raise InputError("the prover takes relations, and their And, Or, Not and Implies")
    every, parts = (term.op == "and") == truth, sorted(term.args, key=complexity)
    joined = tuple(inner for part in parts for inner in members(formula(part, truth), every))
    return joined[0] if len(joined) == 1 else Junction(every, joined)


def members(whole: Formula, every: bool = True) -> tuple[Formula, ...]:
    return whole.parts if isinstance(whole, Junction) and whole.every == every else (whole,)


@lru_cache(maxsize=20_000)
def complexity(term: Term) -> int:
    """A formula that is simpler than another may be what makes the other defined."""
    plain = ("number", "variable", "pi", "add", "mul", "le", "eq", "not", "and", "or")
    return sum(part.op not in plain for part in subterms(term))


def is_modest(base: Quotient, ratio: fmpq) -> bool:
    """Whether a power is small enough to multiply out."""
    power = int(abs(ratio.p))
    if base.value is not None:
        return ratio.q <= functions.SMALL and power * base.value.height_bits() < 20_000
    return ratio.q <= functions.SMALL and (
        power <= 2 or (power <= 64 and comb(len(base.top) + power - 1, power) < 400)
    )


class Reader:
    """Reads terms in a region, which grows by the constraints that define floors."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.values: dict[Term, Quotient] = {}

    def value(self, term: Term) -> Quotient:
        if term not in self.values:
            self.region.workspace.spend(0.03)
            self.values[term] = self._by_operation(term)
        return self.values[term]

    def familiar(self, quotient: Quotient) -> Term:
        """A quotient as a term, which then need not be read part by part."""
        if (term := written(quotient)) not in self.values:
            self.values[term] = functions.rebuild(self.region, quotient)
        return term

    def _by_operation(self, term: Term) -> Quotient:
        if term.op == "if":
            test, then, otherwise = term.args
            return self.choose(
                self.truth(formula(test)), lambda: self.value(then), lambda: self.value(otherwise)
            )
        match term.op, [self.value(arg) for arg in term.args]:
            case "variable", _:
                return variable(term.data).term
            case "number", _:
                return number(fmpq(term.data.numerator, term.data.denominator))
            case "pi", _:
                return Atom.of("pi").term
            case "add", parts:
                return self.region.total(parts)
            case "mul", parts:
                return product(parts)
            case "monomial" | "inverse", [x]:
                return self.power(x, -ONE if term.op == "inverse" else number(term.data))
            case "power", [x, y]:
                return self.power(x, y)
            case "exp" | "log" | "abs", [x]:
                return functions.BY_KIND[term.op](self.region, x)
            case "min" | "max", [x, y]:
                return (x + y + functions.absolute(self.region, x - y) * (1 if term.op == "max" else -1)) / 2
            case "floor", [x]:
                return self.floor(x)
        raise InputError(f"the prover does not know the operation {term.op}")

    def floor(self, x: Quotient) -> Quotient:
        if x.value is not None:
            return number(x.value.floor())
        low, high = self.region.range(x)
        if isinstance(low, fmpq) and isinstance(high, fmpq) and low.floor() == high.floor():
            return number(low.floor())
        whole = variable(f"⌊{x}⌋").term
        constraints = [(x - whole, NONNEGATIVE), (whole + 1 - x, POSITIVE)]
        constraints += [(whole - low.floor(), NONNEGATIVE)] if isinstance(low, fmpq) else []
        self.region = self.region.given(constraints)
        return whole

    def power(self, base: Quotient, exponent: Quotient) -> Quotient:
        """A whole power takes any base. Other powers need a base of at least 0, and 0^0 is 1."""
        region, ratio = self.region, exponent.value
        if ratio is None or ratio.q > 1:
            region.require(base, POSITIVE if ratio is not None and ratio < 0 else NONNEGATIVE)
        elif ratio < 0:
            region.require(base, NONZERO)
        if ratio is not None and is_modest(base, ratio):
            return (functions.root(region, base, int(ratio.q)) if ratio.q > 1 else base) ** int(ratio.p)
        if region.holds(base, POSITIVE, thorough=True):
            return functions.exp(region, exponent * functions.log(region, base))
        if ratio is not None and ratio.q == 1 and region.holds(base, NEGATIVE):
            return self.power(-base, exponent) * (-1) ** int(ratio.p % 2)
        if not region.holds(base, NULL):
            raise Split(base, [NEGATIVE, NULL, POSITIVE])
        region.require(exponent, NONNEGATIVE)
        return ONE - functions.step(region, exponent)

    def choose(
        self, test: Quotient, then: Callable[[], Quotient], otherwise: Callable[[], Quotient]
    ) -> Quotient:
        """One of two terms, as `test` is 1 or 0. The one that is not chosen need not be defined."""
        if test in (ZERO, ONE):
            return then() if test == ONE else otherwise()
        try:
            return test * then() + (ONE - test) * otherwise()
        except Unmet as error:
            steps = [atom.argument for atom in test.atoms if atom.kind == "step"]
            raise Split(steps[0], [POSITIVE, NONPOSITIVE]) from error

    def truth(self, whole: Formula) -> Quotient:
        """A term that is 1 where the formula holds and 0 elsewhere."""
        if isinstance(whole, Comparison):
            gap, signs = self.gap(whole), whole.signs
            above, below = (functions.step(self.region, side) for side in (gap, -gap))
            level = int(0 in signs)
            return above * ((1 in signs) - level) + below * ((-1 in signs) - level) + level
        if not whole.parts:
            return ONE if whole.every else ZERO
        branches = [
            lambda: self.truth(Junction(whole.every, whole.parts[1:])),
            lambda: ZERO if whole.every else ONE,
        ]
        return self.choose(self.truth(whole.parts[0]), *(branches if whole.every else branches[::-1]))

    def gap(self, comparison: Comparison) -> Quotient:
        sides = [self.value(comparison.left), -self.value(comparison.right)]
        return functions.merged(self.region.total(sides))

    def constraint(self, whole: Formula) -> Constraint:
        return (
            (self.truth(whole), POSITIVE) if isinstance(whole, Junction) else (self.gap(whole), whole.signs)
        )
