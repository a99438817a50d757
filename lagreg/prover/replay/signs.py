"""The rules of signs, and what they show of a quotient at a glance."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, reduce
from typing import NamedTuple

from lagreg.kernel import axioms
from lagreg.kernel.axioms import inverse
from lagreg.kernel.notation import ONE, ZERO, And, Eq, Implies, Or
from lagreg.kernel.terms import Term, node, number
from lagreg.logic.enclosures import Enclosure, Enclosures, by, tightest
from lagreg.logic.exponentials import Lemma, rational_power
from lagreg.logic.facts import TRUTH, Fact, assumed, axiom, congruent, follows, lemma, supposing
from lagreg.prover.core import quotients
from lagreg.prover.core.quotients import Atom, Quotient, factors
from lagreg.prover.core.regions import (
    ANY,
    NONNEGATIVE,
    POSITIVE,
    Signs,
    linear_forms,
    plus,
    times,
)
from lagreg.prover.core.writing import flat, numeral, relation, written

_BITS = (64, 600)
_MOST_CASES = 4  # factors of unknown sign


class Signed(NamedTuple):
    """A term, and the fact that it has one of some signs."""

    term: Term
    signs: Signs
    fact: Fact


def signed(term: Term, signs: Signs, *reasons: Fact) -> Signed:
    return Signed(term, signs, follows(relation(term, signs), *reasons))


def supposed(term: Term, signs: Signs) -> Signed:
    return Signed(term, signs, assumed(relation(term, signs)))


@cache
def _rule(op: str, left: Signs, right: Signs, result: Signs) -> Lemma:
    """Each inference is proved once for variables, so that no search meets a large term."""

    @lemma
    def at(a: Term, b: Term) -> Fact:
        whole, reasons = _OPERATIONS[op](a, b), [axiom(axioms.reciprocal, a)] if op == "inverse" else []
        premises = And(relation(a, left), relation(b if op in ("add", "mul") else a, right))
        return follows(Implies(premises, relation(whole, result)), *reasons)

    return at


_OPERATIONS: dict[str, Callable[[Term, Term], Term]] = {
    "add": Term.__add__,
    "mul": Term.__mul__,
    "same": lambda a, _: a,
    "square": lambda a, _: a * a,
    "inverse": lambda a, _: inverse(a),
}


def _inferred(op: str, a: Signed, b: Signed, signs: Signs) -> Signed:
    term = _OPERATIONS[op](a.term, b.term)
    goal = relation(term, signs)
    premises = [each.fact for each in (a, b) if each.signs != ANY]
    if signs == ANY:
        return Signed(term, ANY, TRUTH)
    return Signed(
        term,
        signs,
        Fact(goal, lambda: follows(goal, _rule(op, a.signs, b.signs, signs)(a.term, b.term), *premises)),
    )


def weakened(a: Signed, signs: Signs) -> Fact:
    return (a if a.signs == signs else _inferred("same", a, a, signs)).fact


def both(a: Signed, b: Signed) -> Signed:
    """Of two facts about one term."""
    return (
        a if a.signs <= b.signs else b if b.signs <= a.signs else _inferred("same", a, b, a.signs & b.signs)
    )


def total(parts: Iterable[Signed]) -> Signed:
    return reduce(lambda a, b: _inferred("add", a, b, plus(a.signs, b.signs)), parts)


def multiplied(powers: Iterable[tuple[Signed, int]], scale: Term = ONE) -> Signed:
    parts = [_power(base, k) for base, k in powers]
    if scale is not ONE or not parts:
        parts.append(signed(scale, frozenset([(scale.data > 0) - (scale.data < 0)])))
    return reduce(lambda a, b: _inferred("mul", a, b, times(a.signs, b.signs)), parts)


def _power(base: Signed, k: int) -> Signed:
    if k < 0:
        return _power(_inferred("inverse", base, base, base.signs), -k)
    if k % 2 == 0:
        half = _power(base, k // 2)
        return _inferred("square", half, half, frozenset(map(abs, half.signs)))
    return base if k == 1 else multiplied([(base, 1), (base, k - 1)])


@cache
def _covering(whole: Signs, parts: tuple[Signs, ...]) -> Lemma:
    return lemma(lambda a: follows(Implies(relation(a, whole), Or(*(relation(a, part) for part in parts)))))


def by_cases(goal: Term, whole: Signed, cases: Mapping[Signs, Fact]) -> Fact:
    """The goal, which each fact shows when the term is supposed to have those signs."""
    branches = [supposing(relation(whole.term, signs), fact) for signs, fact in cases.items()]
    return follows(goal, whole.fact, _covering(whole.signs, tuple(cases))(whole.term), *branches)


@cache
def _nonzero_image(degree: int | None) -> Lemma:
    """A root of that degree, or an absolute value, is 0 just where its argument is."""

    @lemma
    def at(x: Term) -> Fact:
        if degree is None:
            image, domain, meaning = node("abs", x), TRUTH.formula, axiom(axioms.modulus, x)
        else:
            image, domain = node("power", x, number(Fraction(1, degree))), ZERO <= x
            meaning = rational_power(Fraction(1, degree))(x)
        return follows(Implies(domain, And(ZERO <= image, Eq(Eq(x, ZERO), Eq(image, ZERO)))), meaning)

    return at


@cache
def _constants(bits: int) -> Enclosures:
    return Enclosures(bits)


class _Ranges(Enclosures):
    def __init__(self, knowledge: Knowledge, known: dict[Term, Enclosure]) -> None:
        super().__init__(_BITS[0], known)
        self.knowledge = knowledge
        self.arguments: dict[Term, Quotient] = {}

    def __call__(self, term: Term) -> Enclosure:
        return super().__call__(term) if term.free or term in self.known else _constants(self.bits)(term)

    def of(self, quotient: Quotient) -> Term:
        """The quotient as a term, whose logs, roots and inverses then know the signs of their arguments."""
        for atom in flat(quotient).atoms:
            if atom.argument and written(atom.argument) not in self.arguments:
                self.arguments[self.of(atom.argument)] = atom.argument
        return written(quotient)

    def sign_known(self, x: Term, side: int, strictly: bool) -> Fact | None:
        signs = frozenset([side] if strictly else [side, 0])
        found = (
            self.knowledge.product(self.arguments[x], self.knowledge.plain) if x in self.arguments else None
        )
        return weakened(found, signs) if found and found.signs <= signs else None


def _sign_of(term: Term, enclosure: Enclosure) -> Signed:
    found = Signed(term, ANY, TRUTH)
    for side, end in enclosure.items():
        if end.value >= 0:
            found = both(found, signed(term, frozenset([side] if end.value else [side, 0]), end.fact))
    return found


class Knowledge:
    """The signs of some irreducible polynomials, and of some products that say nothing of one factor."""

    def __init__(
        self, table: Mapping[Quotient, Signed] = {}, products: Sequence[tuple[Quotient, Signed]] = ()
    ) -> None:
        self.table, self.products = dict(table), list(products)
        self.absurdity: Fact | None = None
        self._plain: dict[Quotient, Signed] = {}
        self._with_range: dict[Quotient, Signed] = {}

    def learning(self, *constraints: tuple[Quotient, Signed]) -> Knowledge:
        if self.absurdity:
            return self
        new = Knowledge(self.table)
        for constraint in [*constraints, *self.products]:
            new._learn(*constraint)
        return new

    def _learn(self, quotient: Quotient, known: Signed) -> None:
        scale, powers = factors(quotient)
        if len(powers) == 1 and powers[0][1] == 1:
            factor = powers[0][0]
            found = multiplied([(known, 1)], numeral(1 / scale))
            self._note(factor, Signed(written(factor), found.signs, found.fact))
            return
        if not (clash := both(self.product(quotient, self.plain), known)).signs:
            self.absurdity = clash.fact
            return
        for factor, _ in powers:
            now = self.plain(factor)
            lost = frozenset(
                s for s in now.signs if not self._denies(quotient, known, factor, frozenset([s])).signs
            )
            if lost:
                kept, goal = now.signs - lost, relation(now.term, now.signs - lost)
                cases = {lost: self._denies(quotient, known, factor, lost).fact, kept: assumed(goal)}
                self._note(factor, Signed(now.term, kept, by_cases(goal, now, cases)))
        if not self.product(quotient, self.plain).signs <= known.signs:
            self.products.append((quotient, known))

    def _denies(self, quotient: Quotient, known: Signed, factor: Quotient, signs: Signs) -> Signed:
        case = supposed(written(factor), signs)
        return both(self.product(quotient, lambda f: case if f == factor else self.plain(f)), known)

    def _note(self, factor: Quotient, known: Signed) -> None:
        self.table[factor] = both(self.table[factor], known) if factor in self.table else known
        self._plain.clear()
        if not (now := self.plain(factor)).signs:
            self.absurdity = now.fact

    def product(self, quotient: Quotient, of_factor: Callable[[Quotient], Signed]) -> Signed:
        scale, powers = factors(quotient)
        return multiplied(((of_factor(factor), k) for factor, k in powers), numeral(scale))

    def plain(self, factor: Quotient) -> Signed:
        """The signs that the table and the signs of the monomials leave to an irreducible polynomial."""
        if factor not in self._plain:
            term = written(factor)
            found = self._of_atom(factor.atom) if factor.atom else self._of_monomials(factor)
            for bits in () if factor.variables else _BITS:
                if len(found.signs) > 1:
                    found = both(found, _sign_of(term, _constants(bits)(term)))
            found = Signed(term, found.signs, found.fact)
            self._plain[factor] = both(found, self.table[factor]) if factor in self.table else found
        return self._plain[factor]

    def _of_monomials(self, polynomial: Quotient) -> Signed:
        parts: list[Signed] = []
        for scale, powers in polynomial.monomials:
            parts.append(multiplied(((self.plain(atom.term), k) for atom, k in powers), numeral(scale)))
            if plus(parts[0].signs, parts[-1].signs) == ANY:
                return Signed(written(polynomial), ANY, TRUTH)
        return total(parts)

    def _of_atom(self, atom: Atom) -> Signed:
        term = written(atom.term)
        if atom.kind == "exp":
            return signed(term, POSITIVE, axiom(axioms.exp_above_tangent, term.args[0]))
        if atom.kind == "step":
            return signed(term, NONNEGATIVE, axiom(axioms.choice, *term.args))
        if atom.kind in ("root", "abs"):
            inner = self.product(atom.argument, self.plain)
            if atom.kind == "abs" or inner.signs <= NONNEGATIVE:
                signs = frozenset(map(abs, inner.signs))
                return signed(term, signs, _nonzero_image(atom.label)(term.args[0]), inner.fact)
        return Signed(term, ANY, TRUTH)

    @cached_property
    def ranges(self) -> _Ranges:
        """With bounds on atoms, from the constraints that have them as a summand."""
        bounds: dict[Term, Enclosure] = {}
        for factor, known in [*self.table.items()] * 2:
            own = tightest(
                *(by(known.term, side, 0, known.fact) for side in (1, -1) if -side not in known.signs)
            )
            for atom, slope, rest in linear_forms(factor) if own else ():
                x, divisor = written(atom.term), written(slope)
                ranges = _Ranges(self, dict(bounds))
                ranges.found[marked := node("add", known.term)] = own
                found = ranges(
                    (marked + ranges.of(rest))
                    * (inverse(divisor) if slope.atoms else written(quotients.ONE / slope))
                )
                if slope.atoms and found:
                    one = follows(
                        Eq(divisor * inverse(divisor), ONE),
                        axiom(axioms.reciprocal, divisor),
                        self.product(slope, self.plain).fact,
                    )
                    cancelled = congruent(x * (divisor * inverse(divisor)), x * ONE, one)
                    found = tightest(
                        *(by(x, side, end.value, end.fact, cancelled) for side, end in found.items())
                    )
                bounds[x] = tightest(found, bounds.get(x, {}))
        return _Ranges(self, bounds)

    def ranged(self, factor: Quotient) -> Signed:
        if factor not in self._with_range:
            found = self.plain(factor)
            self._with_range[factor] = both(found, _sign_of(found.term, self.ranges(self.ranges.of(factor))))
        return self._with_range[factor]

    def glance(self, quotient: Quotient, signs: Signs) -> Fact | None:
        goal = relation(written(quotient), signs)
        if self.absurdity:
            return follows(goal, self.absurdity)
        for of_factor in (self.plain, self.ranged):
            if (found := self.product(quotient, of_factor)).signs <= signs:
                return Fact(goal, lambda: weakened(found, signs))
        own = dict(factors(quotient)[1])
        for product, known in self.products:
            others = [factor for factor, _ in factors(product)[1]]
            open_ = [f for f in dict.fromkeys([*own, *others]) if len(self.ranged(f).signs) > 1]
            if len(open_) > _MOST_CASES or own.keys().isdisjoint(others):
                continue
            if fact := self._by_product(goal, (quotient, signs), (product, known), open_, {}):
                return fact
        return None

    def _by_product(
        self,
        goal: Term,
        wanted: tuple[Quotient, Signs],
        given: tuple[Quotient, Signed],
        open_: Sequence[Quotient],
        chosen: dict[Quotient, Signed],
    ) -> Fact | None:
        """Each choice of signs for the open factors either gives what is wanted or breaks what is given."""
        found, other = (
            self.product(q, lambda f: chosen.get(f) or self.ranged(f)) for q, _ in (wanted, given)
        )
        if found.signs <= wanted[1]:
            return weakened(found, wanted[1])
        if not (clash := both(other, given[1])).signs:
            return clash.fact
        if not open_:
            return None
        whole, cases = self.ranged(open_[0]), {}
        for signs in (frozenset([sign]) for sign in sorted(whole.signs)):
            case = {open_[0]: supposed(whole.term, signs)}
            if (fact := self._by_product(goal, wanted, given, open_[1:], chosen | case)) is None:
                return None
            cases[signs] = fact
        return by_cases(goal, whole, cases)
