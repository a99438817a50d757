"""Monotonicity and positivity: an inequality comes down to inequalities between the parts of its sides."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from lagreg.kernel import axioms
from lagreg.kernel.axioms import exp, inverse, log, power
from lagreg.kernel.notation import ONE, ZERO, And, Eq, Implies
from lagreg.kernel.terms import Term, node, number, subterms
from lagreg.logic import elementary
from lagreg.logic.facts import Fact, axiom, follows, lemma
from lagreg.logic.monomials import monomials
from lagreg.logic.normal import normal
from lagreg.logic.signs import product_signs, sign
from lagreg.logic.tidy import add, coefficient, from_powers, negative, operands, powers, product, subtract

Pair = tuple[Term, Term]


class Reduction(NamedTuple):
    """The goal follows by the lemmas, if each pair is in order and the conditions hold."""

    pairs: Sequence[Pair]
    lemmas: Sequence[Fact] = ()
    conditions: Sequence[Term] = ()


@lemma
def _product_order(a: Term, b: Term, c: Term, d: Term) -> Fact:
    weak = And(a <= b, ZERO <= b, ZERO <= c, c <= d)
    strict = And(Implies(And(a < b, ZERO < c), a * c < b * d), Implies(And(c < d, ZERO < b), a * c < b * d))
    return follows(Implies(weak, And(a * c <= b * d, ZERO <= b * d, strict)))


@lemma
def _scaled_order(a: Term, b: Term, c: Term) -> Fact:
    orders = Implies(And(a <= b, ZERO <= c), a * c <= b * c), Implies(And(a < b, ZERO < c), a * c < b * c)
    return follows(And(*orders))


@lemma
def _inverse_order(x: Term, y: Term) -> Fact:
    order = Implies(And(ZERO < x, ZERO < y), elementary.same_order(x, y, inverse(y), inverse(x)))
    return follows(order, axiom(axioms.reciprocal, x), axiom(axioms.reciprocal, y))


@lemma
def _power_order(x: Term, y: Term, a: Term, b: Term) -> Fact:
    order = elementary.same_order(a * log(x), b * log(y), power(x, a), power(y, b))
    meanings = axiom(axioms.real_power, x, a), axiom(axioms.real_power, y, b)
    return follows(
        Implies(And(ZERO < x, ZERO < y), order), *meanings, elementary.exp_order(a * log(x), b * log(y))
    )


@lemma
def _root_order(x: Term, y: Term) -> Fact:
    root = power(y, elementary.HALF)
    below = And(Implies(x * x <= y, x <= root), Implies(x * x < y, x < root))
    goal = Implies(ZERO <= y, And(below, Implies(ZERO <= x, elementary.same_order(y, x * x, root, x))))
    return follows(goal, elementary.square_root(y), elementary.power_bounds(y, elementary.HALF))


def _likeness(a: Term, b: Term) -> tuple[bool, int]:
    shared = set(subterms(a)).intersection(subterms(b))
    return (a.op, a.data) == (b.op, b.data), sum(part.op != "number" for part in shared)


def _paired(
    lefts: Sequence[Term], rights: Sequence[Term], strictly_alike: bool
) -> tuple[list[Pair], list[Term], list[Term]]:
    """Those that look most alike in pairs, and the others of each side."""
    pairs, lefts, rights = [], list(lefts), list(rights)
    while lefts and rights:
        a, b = max(
            ((a, b) for a in lefts for b in rights),
            key=lambda pair: _likeness(*(coefficient(x)[1] for x in pair)),
        )
        if strictly_alike and (not a.args or (a.op, a.data) != (b.op, b.data)):
            break
        pairs.append((a, b))
        lefts.remove(a)
        rights.remove(b)
    return pairs, lefts, rights


def reductions(gap: Term) -> Iterator[Reduction]:
    """Ways to show that the gap is not negative."""
    terms = operands("add", gap)
    large = [term for term in terms if coefficient(term)[0] > 0]
    small = [negative(term) for term in terms if coefficient(term)[0] < 0]
    yield from _of_extremes(gap, terms)
    if len(terms) == 1:
        yield from _of_sign(gap)
    elif len(small) == len(large) == 1:
        yield from _of_products(small[0], large[0])
    else:
        yield from _of_common_factor(gap)
        pairs, small, large = _paired(small, large, strictly_alike=False)
        yield Reduction([*pairs, *((term, ZERO) for term in small), *((ZERO, term) for term in large)])


def inversions(gap: Term) -> Iterator[Reduction]:
    for term in gap.args if gap.op == "add" else ():
        yield from _by_inverting(gap, term)


def _of_common_factor(gap: Term) -> Iterator[Reduction]:
    parts = [powers(part) for part in monomials(gap)]
    shared = {base: min(each.get(base, 0) for _, each in parts) for base in parts[0][1]} if parts else {}
    if any(shared.values()):
        common = from_powers(Fraction(1), shared)
        rest = add(
            *(
                from_powers(c, each | {base: each.get(base, 0) - n for base, n in shared.items()})
                for c, each in parts
            )
        )
        yield Reduction([(ZERO, common), (ZERO, rest)], [_scaled_order(ZERO, rest, common)])


def _of_extremes(gap: Term, terms: Sequence[Term]) -> Iterator[Reduction]:
    for term in terms:
        weight, part = coefficient(term)
        if part.op in ("abs", "min", "max"):
            values = (part.args[0], negative(part.args[0])) if part.op == "abs" else part.args
            each = [(ZERO, add(subtract(gap, term), product(number(weight), value))) for value in values]
            if (weight < 0) == (part.op != "min"):
                yield Reduction(each)
                return
            yield from (Reduction([pair]) for pair in each)


def _of_sign(term: Term) -> Iterator[Reduction]:
    rational, exponents = powers(term)
    factors = [from_powers(Fraction(1), {base: n}) for base, n in exponents.items()]
    if len(factors) > 1:
        turnable = [None] if rational > 0 else [factor for factor in factors if not sign(factor)]
        for turned in turnable:
            signed = [negative(factor) if factor is turned else factor for factor in factors]
            yield Reduction([(ZERO, factor) for factor in signed], list(product_signs(signed)))
    elif factors:
        ((base, n),) = exponents.items()
        if n > 1 and rational > 0:
            yield Reduction([(ZERO, base)], list(product_signs([base] * n)))
        elif base.op in ("inverse", "log") or (base.op in ("power", "floor") and rational > 0):
            low, high = [ONE if base.op == "log" else ZERO, base.args[0]][:: 1 if rational > 0 else -1]
            yield Reduction(
                [(low, high)], conditions=[ZERO < base.args[0]] * (base.op == "log" and rational < 0)
            )
            if base.op == "power":
                yield Reduction([], conditions=[ZERO < base.args[0]])


def _of_products(small: Term, large: Term) -> Iterator[Reduction]:
    (a, lefts), (b, rights) = powers(small), powers(large)
    shared = {base: min(n, rights[base]) for base, n in lefts.items() if base in rights}
    lefts, rights = (
        {base: n - shared.get(base, 0) for base, n in side.items() if n > shared.get(base, 0)}
        for side in (lefts, rights)
    )
    small, large = from_powers(a / b, lefts), from_powers(Fraction(1), rights)
    if shared:
        common = from_powers(Fraction(1), shared)
        yield Reduction([(ZERO, common), (small, large)], [_scaled_order(small, large, common)])
        yield Reduction([(common, ZERO), (large, small)], [_scaled_order(large, small, -common)])
        return
    below, above = ([base for base, n in side.items() for _ in range(n)] for side in (lefts, rights))
    pairs, left_over, right_over = _paired(below, above, strictly_alike=True)
    if left_over or right_over or a != b:
        pairs.insert(0, (product(number(a / b), *left_over), product(*right_over)))
    if len(pairs) > 1:
        lemmas, (low, high) = [], pairs[0]
        for c, d in pairs[1:]:
            lemmas.append(_product_order(low, high, c, d))
            low, high = low * c, high * d
        yield Reduction([*pairs, (ZERO, pairs[0][1]), *((ZERO, c) for c, _ in pairs[1:])], lemmas)
    elif sum(lefts.values()) == sum(rights.values()) > 1 and len(lefts) == len(rights) == 1 and a == b:
        (x,), (y,) = lefts, rights
        lemmas = [
            _product_order(*(node("monomial", z, data=n) for z in (x, y)), x, y) for n in range(1, lefts[x])
        ]
        yield Reduction([(x, y), (ZERO, x)], lemmas)
    else:
        yield from _of_functions(small, large)


def _of_functions(small: Term, large: Term) -> Iterator[Reduction]:
    if small is ONE and large.op == "power":
        small = power(large.args[0], ZERO)
    elif large is ONE and small.op == "power":
        large = power(small.args[0], ZERO)
    if small.op != large.op or not small.args:
        return
    (x, *exponent), (y, *other) = small.args, large.args
    match small.op:
        case "exp" | "floor":
            yield Reduction([(x, y)], [axiom(axioms.discrete, small, large)] if small.op == "floor" else [])
        case "log":
            yield Reduction([(x, y)], conditions=[ZERO < x])
        case "inverse":
            yield Reduction([(y, x)], [_inverse_order(y, x)], [ZERO < y])
        case "min" | "max":
            yield from (
                Reduction(list(zip(small.args, ends, strict=True))) for ends in (large.args, large.args[::-1])
            )
        case "power":
            (a,), (b,) = exponent, other
            order = _power_order(x, y, a, b)
            if a is b:
                yield Reduction(
                    [(ZERO, x), (x, y), (ZERO, a)],
                    [order, _scaled_order(log(x), log(y), a)],
                    [Implies(Eq(x, ZERO), ZERO < a)],
                )
            yield Reduction([(a * log(x), b * log(y))], [order], [ZERO < x, ZERO < y])


def _by_inverting(gap: Term, term: Term) -> Iterator[Reduction]:
    """Takes exponentials, logarithms or squares of both sides, to free one factor of a term of the gap."""
    rational, exponents = powers(term)
    for part in (base for base, n in exponents.items() if n == 1 and base.args):
        turn, inner = 1 if rational > 0 else -1, part.args[0]
        weight = from_powers(abs(rational), exponents | {part: 0})
        rest = normal(number(turn) * subtract(term, gap) * inverse(weight))
        if part.op == "log":
            pair, conditions = (exp(rest), inner), [ZERO < inner]
            lemmas = [elementary.exp_order(rest, part), axiom(axioms.logarithm, inner)]
        elif part.op == "exp":
            pair, conditions = (log(rest), inner), [ZERO < rest]
            lemmas = [elementary.exp_order(log(rest), inner), axiom(axioms.logarithm, rest)]
        elif part.op == "power" and part.args[1] is elementary.HALF:
            pair, conditions = (rest * rest, inner), [ZERO <= inner, *[ZERO <= rest] * (turn < 0)]
            lemmas = [_root_order(rest, inner)]
        else:
            continue
        low, high = pair[::turn]
        scaled = _scaled_order(*(rest, part)[::turn], weight)
        yield Reduction([(low, high)], [*lemmas, scaled], [ZERO < weight, *conditions])
