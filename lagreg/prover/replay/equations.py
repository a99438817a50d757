"""That a term equals its normal form. The reader has computed the value; this only gives the reason."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Abs, Max, Min, exp, inverse, log, power
from lagreg.kernel.notation import ONE, ZERO, And, Eq, If, Implies, Not
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import Term, node, number
from lagreg.logic.elementary import HALF, equal_images, exp_of_zero, inverse_of_exp, power_bounds
from lagreg.logic.exponentials import Lemma, exp_of_multiple, power_order, raised, rational_power
from lagreg.logic.facts import Fact, axiom, chain, congruent, follows, lemma, proved, reflexive, rewritten
from lagreg.prover.core import functions, quotients
from lagreg.prover.core.quotients import Atom, Quotient, Unproved
from lagreg.prover.core.reading import Reader, formula, is_modest
from lagreg.prover.core.regions import NONNEGATIVE, NONZERO, NULL, POSITIVE, Signs
from lagreg.prover.core.writing import flat, numeral, written


@lemma
def _only_inverse(x: Term, y: Term) -> Fact:
    return follows(Implies(Eq(x * y, ONE), Eq(inverse(x), y)), axiom(axioms.reciprocal, x))


@lemma
def _only_log(x: Term, y: Term) -> Fact:
    return follows(
        Implies(Eq(exp(y), x), Eq(log(x), y)), axiom(axioms.logarithm, y), equal_images("log", exp(y), x)
    )


@cache
def _only_root(degree: int) -> Lemma:
    @lemma
    def at(x: Term, y: Term) -> Fact:
        premises = And(ZERO <= x, ZERO <= y, Eq(raised(x, degree), raised(y, degree)))
        return follows(Implies(premises, Eq(x, y)), power_order(degree)(x, y), power_order(degree)(y, x))

    return at


@lemma
def _modulus(x: Term) -> Fact:
    return follows(And(ZERO <= Abs(x), Eq(Abs(x) * Abs(x), x * x)), axiom(axioms.modulus, x))


@lemma
def _extremes(x: Term, y: Term) -> Fact:
    goal = And(Eq(Min(x, y), HALF * (x + y - Abs(x - y))), Eq(Max(x, y), HALF * (x + y + Abs(x - y))))
    return follows(goal, axiom(axioms.extremes, x, y), axiom(axioms.modulus, x - y))


def _then(*equations: Fact) -> Fact:
    """From a = b, b = c and so on."""
    useful = [each for each in equations if each.formula.args[0] is not each.right]
    return reduce(chain, useful or equations[:1])


def _exp_of_sum(parts: list[Fact]) -> Fact:
    """From each exp(a) = b, that exp of the sum is the product."""

    def joined(first: Fact, second: Fact) -> Fact:
        split = axiom(axioms.exp_of_sum, *(each.formula.args[0].args[0] for each in (first, second)))
        return rewritten(split, Eq(split.formula.args[0], first.right * second.right), first, second)

    return reduce(joined, parts) if parts else exp_of_zero()


def _multiple(equation: Fact, k: int) -> Fact:
    """From exp(a) = b, that exp(k a) = b^k."""
    if k == 1:
        return equation
    rule = exp_of_multiple(k)(equation.formula.args[0].args[0])
    return rewritten(rule, Eq(rule.formula.args[0], raised(equation.right, k)), equation)


class Equations:
    """`show` proves the sign of a quotient, and `derive` any formula, in the reader's region."""

    def __init__(
        self, reader: Reader, show: Callable[[Quotient, Signs], Fact], derive: Callable[[Term], Fact]
    ) -> None:
        self.reader, self.show, self.derive = reader, show, derive
        self.normals: dict[Term, Fact] = {}
        self.begun: set[Term] = set()

    def equal(self, term: Term, value: Quotient) -> Fact:
        """That a term is a quotient which differs from its normal form only by algebra."""

        def prove() -> Fact:
            if same(term, written(value)):
                return reflexive(term)
            inner, reasons, polynomial = self._with_normal_parts(term)
            first = congruent(term, inner, *reasons)
            return _then(first, self._identity(inner, written(value), polynomial - flat(value)))

        return Fact(Eq(term, written(value)), prove)

    def _with_normal_parts(self, whole: Term) -> tuple[Term, list[Fact], Quotient]:
        """The term with normal forms under its sums and products, the equations for them, and its value."""
        reasons: list[Fact] = []

        @cache
        def visit(term: Term) -> tuple[Term, Quotient]:
            if term.op not in ("add", "mul", "monomial"):
                value = self.reader.value(term)
                if same(term, written(value)):
                    return term, flat(value)
                reasons.append(self._normal(term))
                return written(value), flat(value)
            parts, values = zip(*map(visit, term.args), strict=True) if term.args else ((), ())
            value = sum(values, quotients.ZERO) if term.op == "add" else quotients.product(values)
            return node(term.op, *parts, data=term.data), value if term.data is None else value**term.data

        inner, polynomial = visit(whole)
        return inner, reasons, polynomial

    def _identity(self, left: Term, right: Term, gap: Quotient) -> Fact:
        """left = right, as `gap`, their difference, is a combination of what defines its atoms."""
        multiples: list[tuple[Term, Fact]] = []
        scale = quotients.ONE
        while gap != quotients.ZERO:
            reason, defining, rest, factor = self._lowered(gap)
            multiples.append((written(scale * ((gap - rest * factor) / defining)), reason))
            gap, scale = rest, scale * factor
        sums = [
            node("add", right, *(w * ((r.formula.args[side]) - r.right) for w, r in multiples))
            for side in (0, 1)
        ]
        trivial = follows(Eq(left, sums[0]))
        if not multiples:
            return follows(Eq(left, right))
        return follows(Eq(left, right), rewritten(trivial, Eq(left, sums[1]), *(r for _, r in multiples)))

    def _lowered(self, gap: Quotient) -> tuple[Fact, Quotient, Quotient, Quotient]:
        """An equation, the difference d of its sides, and a simpler r and f with gap = f r modulo d."""
        degrees = dict(zip(gap.atoms, map(int, gap.top.degrees()), strict=True))
        for atom, degree in degrees.items():
            if atom.kind == "inverse":
                x, inner = written(atom.argument), atom.argument
                reason = follows(
                    Eq(x * inverse(x), ONE), axiom(axioms.reciprocal, x), self.show(inner, NONZERO)
                )
                rest = gap.replaced({atom: quotients.ONE / inner}) * inner**degree
                return reason, inner * atom.term - 1, rest, atom.term**degree
        for first, second in combinations(degrees, 2):
            if found := functions.common_base(first, second):
                atom, k = (first, found[1]) if found[1] > 1 else (second, found[2])
                rest = gap.replaced({atom: found[0].term ** k})
                return self._as_power(atom, found[0], k), atom.term - found[0].term ** k, rest, quotients.ONE
        for atom, degree in degrees.items():
            if atom.kind in ("root", "abs") and degree >= (atom.label or 2):
                k, value = functions.least_power(atom)
                term = written(atom.term)
                reason = follows(
                    Eq(raised(term, k), raised(term.args[0], 1 if atom.label else 2)),
                    self._meaning(term, atom.argument),
                )
                value = flat(atom.argument) ** (1 if atom.label else 2)
                return reason, atom.term**k - value, functions.lowered(gap, atom, k, value), quotients.ONE
        raise Unproved("two normal forms differ")

    def _meaning(self, term: Term, argument: Quotient) -> Fact:
        """That an absolute value or a positive rational power is not negative, and what its power is."""
        if term.op == "abs":
            return _modulus(*term.args)
        rule = rational_power(term.args[1].data)(term.args[0])
        return follows(rule.formula.args[1], rule, self.show(argument, NONNEGATIVE))

    def _as_power(self, atom: Atom, base: Atom, k: int) -> Fact:
        term, small = written(atom.term), written(base.term)
        if atom.kind == "exp":
            return follows(Eq(term, raised(small, k)), exp_of_multiple(k)(small.args[0]))
        reasons = [self._meaning(each, atom.argument) for each in (term, small)]
        rule = _only_root(atom.label)(term, raised(small, k))
        return follows(Eq(term, raised(small, k)), rule, *reasons, self.show(base.term**k, NONNEGATIVE))

    def _normal(self, term: Term) -> Fact:
        """That an operation, other than a sum or a product, gives the reader's value."""
        if term not in self.normals:
            if term in self.begun:
                raise Unproved("a normal form is not stable")
            self.begun.add(term)
            value = self.reader.value(term)
            if term.op == "if":
                fact = self._chosen(term, value)
            else:
                args = [self.reader.value(arg) for arg in term.args]
                inner = node(term.op, *map(written, args))
                fact = congruent(
                    term, inner, *(self.equal(*pair) for pair in zip(term.args, args, strict=True))
                )
                if not same(inner, written(value)):
                    fact = _then(fact, self._applied(inner, args, value))
            self.normals[term] = proved(Fact(Eq(term, written(value)), lambda: fact).theorem)
        return self.normals[term]

    def _by_way_of(self, step: Fact, value: Quotient) -> Fact:
        return _then(step, self.equal(step.right, value))

    def _chosen(self, term: Term, value: Quotient) -> Fact:
        test, then, otherwise = term.args
        truth, rule = self.reader.truth(formula(test)), axiom(axioms.choice, *term.args)
        if truth in (quotients.ZERO, quotients.ONE):
            branch, reason = (then, test) if truth == quotients.ONE else (otherwise, Not(test))
            return self._by_way_of(follows(Eq(term, branch), rule, self.derive(reason)), value)
        raise Unproved("a condition is open")

    def _applied(self, term: Term, args: list[Quotient], value: Quotient) -> Fact:
        x, target = args[0], written(value)
        match term.op:
            case "inverse":
                product = self._identity(term.args[0] * target, ONE, flat(x) * flat(value) - 1)
                return follows(Eq(term, target), _only_inverse(term.args[0], target), product)
            case "exp":
                return self._by_way_of(self._exp(x), value)
            case "log":
                return self._by_way_of(self._log(x), value)
            case "abs":
                return self._root(term, x, 2, flat(x) ** 2, value)
            case "min" | "max":
                rule = _extremes(*term.args)
                return self._by_way_of(follows(rule.formula.args[term.op == "max"], rule), value)
            case "power":
                return self._power(term, x, args[1], value)
        raise Unproved(f"{term.op} has no certificate")

    def _root(
        self, term: Term, argument: Quotient, degree: int, raised_to: Quotient, value: Quotient
    ) -> Fact:
        """Two terms that are not negative, and have the same power, are equal."""
        target, meaning = written(value), self._meaning(term, argument)
        powers = self._identity(raised(target, degree), written(raised_to), flat(value) ** degree - raised_to)
        reasons = _only_root(degree)(term, target), meaning, self.show(value, NONNEGATIVE)
        return follows(
            Eq(term, target),
            *reasons,
            follows(Eq(raised(term, degree), raised(target, degree)), meaning, powers),
        )

    def _power(self, term: Term, base: Quotient, exponent: Quotient, value: Quotient) -> Fact:
        (x, y), ratio = term.args, exponent.value
        if ratio is not None and is_modest(base, ratio):
            if ratio.q > 1 and ratio > 0:
                return self._root(term, base, int(ratio.q), flat(base) ** int(ratio.p), value)
            if ratio.q == 1:
                whole = axiom(axioms.whole_power, x, numeral(abs(ratio)))
                return self._by_way_of(follows(Eq(term, raised(x, int(ratio.p))), whole), value)
            step = follows(
                Eq(term, inverse(power(x, numeral(-ratio)))), _opposite_power(x, y), self.show(base, POSITIVE)
            )
            return self._by_way_of(step, value)
        if self.reader.region.signs(base) == NULL:
            rule = _power_of_zero(x, y)
            step = follows(
                rule.formula.args[1], rule, self.show(base, NULL), self.show(exponent, NONNEGATIVE)
            )
            return self._by_way_of(step, value)
        step = follows(Eq(term, exp(y * log(x))), axiom(axioms.real_power, x, y), self.show(base, POSITIVE))
        return self._by_way_of(step, value)

    def _exp(self, x: Quotient) -> Fact:
        """exp(x) as a product, with a factor for each summand."""
        parts = []
        for summand in x.summands():
            base, degree, k = functions.exp_of_summand(summand)
            if degree is None:
                parts.append(_multiple(reflexive(exp(written(base))), k))
                continue
            share, inner = number(Fraction(1, degree)), written(base)
            root = Eq(exp(share * log(inner)), power(inner, share))
            parts.append(
                _multiple(follows(root, axiom(axioms.real_power, inner, share), self.show(base, POSITIVE)), k)
            )
        whole = _exp_of_sum(parts)
        gap = sum(map(flat, x.summands()), -flat(x))
        exponents = self._identity(whole.formula.args[0].args[0], written(x), gap)
        return rewritten(whole, Eq(exp(written(x)), whole.right), exponents)

    def _log(self, x: Quotient) -> Fact:
        """log(x) as a sum, with a summand for each factor."""
        signed, rest = functions.signed_factors(self.reader.region, x)
        powers = signed if rest == quotients.ONE else [*signed, (rest, 1)]
        whole = _exp_of_sum([_multiple(self._as_exp(factor), k) for factor, k in powers])
        total = whole.formula.args[0].args[0]
        return follows(Eq(log(written(x)), total), _only_log(written(x), total), self._by_way_of(whole, x))

    def _as_exp(self, factor: Quotient) -> Fact:
        """exp(...) = factor."""
        term, atom = written(factor), factor.atom
        if atom and atom.kind == "exp":
            return reflexive(term)
        if atom and atom.kind == "root":
            goal, rule = Eq(exp(term.args[1] * log(term.args[0])), term), axiom(axioms.real_power, *term.args)
            return follows(goal, rule, self.show(atom.argument, POSITIVE))
        return follows(Eq(exp(log(term)), term), axiom(axioms.logarithm, term), self.show(factor, POSITIVE))


@lemma
def _opposite_power(x: Term, y: Term) -> Fact:
    reasons = [axiom(axioms.real_power, x, z) for z in (y, -y)]
    reasons += [inverse_of_exp(-y * log(x)), equal_images("inverse", power(x, -y), exp(-y * log(x)))]
    return follows(Implies(ZERO < x, Eq(power(x, y), inverse(power(x, -y)))), *reasons)


@lemma
def _power_of_zero(x: Term, y: Term) -> Fact:
    step = If(ZERO < y, ONE, ZERO)
    goal = Implies(And(Eq(x, ZERO), ZERO <= y), Eq(power(x, y), ONE - step))
    return follows(goal, power_bounds(x, y), axiom(axioms.choice, *step.args))
