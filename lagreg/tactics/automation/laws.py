"""The laws of logarithms, exponentials, powers and sums, at the terms of a problem."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations

from sympy import primefactors

from lagreg.kernel import axioms
from lagreg.kernel.axioms import exp, inverse, log, power
from lagreg.kernel.notation import ONE, ZERO, And, Eq, Implies
from lagreg.kernel.sameness import code, same
from lagreg.kernel.terms import INTEGER, Term, number, subterms
from lagreg.logic import elementary, tidy
from lagreg.logic.facts import Fact, assumed, axiom, congruent, follows, lemma, supposing
from lagreg.logic.normal import normal, simplified
from lagreg.logic.totals import function_of

_MOST_ALIKE = 12  # terms of one kind that are compared in pairs
_LARGEST_FACTORED = 10**6


def _undone(x: Term) -> Fact:
    return axiom(axioms.logarithm, x)


@lemma
def _log_of(x: Term, y: Term) -> Fact:
    case = assumed(Eq(x, exp(y)))
    return supposing(case.formula, follows(Eq(log(x), y), congruent(log(x), log(exp(y)), case), _undone(y)))


@lemma
def _log_of_product(x: Term, y: Term) -> Fact:
    reasons = (
        _log_of(x * y, log(x) + log(y)),
        axiom(axioms.exp_of_sum, log(x), log(y)),
        _undone(x),
        _undone(y),
    )
    return follows(
        Implies(And(ZERO < x, ZERO < y), And(ZERO < x * y, Eq(log(x * y), log(x) + log(y)))), *reasons
    )


@lemma
def _log_of_inverse(x: Term) -> Fact:
    case = assumed(ZERO < x)
    unit = follows(Eq(x * inverse(x), ONE), axiom(axioms.reciprocal, x), case)
    reasons = (
        congruent(log(x * inverse(x)), log(ONE), unit),
        elementary.log_of_one(),
        elementary.inverse_sign(x),
    )
    return supposing(
        ZERO < x, follows(Eq(log(inverse(x)), -log(x)), _log_of_product(x, inverse(x)), case, *reasons)
    )


@lemma
def _log_of_power(x: Term, y: Term) -> Fact:
    reasons = axiom(axioms.real_power, x, y), _log_of(power(x, y), y * log(x))
    return follows(Implies(ZERO < x, Eq(log(power(x, y)), y * log(x))), *reasons)


@lemma
def _power_of_sum(x: Term, y: Term, z: Term) -> Fact:
    meanings = (axiom(axioms.real_power, x, exponent) for exponent in (y, z, y + z))
    goal = Implies(ZERO < x, Eq(power(x, y + z), power(x, y) * power(x, z)))
    return follows(goal, *meanings, axiom(axioms.exp_of_sum, y * log(x), z * log(x)))


@lemma
def _power_of_product(x: Term, y: Term, z: Term) -> Fact:
    case = assumed(And(ZERO < x, ZERO < y))
    logs = follows(Eq(log(x * y), log(x) + log(y)), _log_of_product(x, y), case)
    split = axiom(axioms.exp_of_sum, z * log(x), z * log(y))
    meanings = (axiom(axioms.real_power, base, z) for base in (x, y, x * y))
    reasons = congruent(exp(z * log(x * y)), exp(z * (log(x) + log(y))), logs), _log_of_product(x, y)
    goal = Eq(power(x * y, z), power(x, z) * power(y, z))
    return supposing(case.formula, follows(goal, case, split, *reasons, *meanings))


def _halves(term: Term) -> tuple[Term, Term] | None:
    """Two factors of a product, or of a rational number."""
    rational, exponents = tidy.powers(term)
    if rational != 1 and exponents:
        return (number(rational), tidy.from_powers(Fraction(1), exponents)) if rational > 0 else None
    if sum(exponents.values()) > 1:
        base = next(iter(exponents))
        return base, tidy.from_powers(rational, exponents | {base: exponents[base] - 1})
    if exponents or not 0 < rational.numerator * rational.denominator < _LARGEST_FACTORED or rational == 1:
        return None
    part = Fraction(1, primefactors(rational.denominator)[0]) if rational.denominator > 1 else None
    part = part or Fraction(primefactors(rational.numerator)[0])
    return None if part == rational else (number(part), number(rational / part))


@cache
def _of_logarithm(x: Term) -> list[Fact]:
    if halves := _halves(x):
        return [_log_of_product(*halves), *_of_logarithm(halves[0]), *_of_logarithm(halves[1])]
    if x.op == "number" and 0 < x.data < 1 == x.data.numerator:
        return [_log_of_inverse(number(1 / x.data))]
    if x.op in ("inverse", "power"):
        return [(_log_of_inverse if x.op == "inverse" else _log_of_power)(*x.args), *_of_logarithm(x.args[0])]
    return []


def _of_power(term: Term, near: set[Term]) -> Iterator[Fact]:
    base, exponent = term.args
    if exponent.sort == INTEGER:
        earlier = normal(exponent - ONE)
        yield from [axiom(axioms.whole_power, base, earlier)] * (normal(power(base, earlier)) in near)
    elif halves := _halves(base):
        yield _power_of_product(*halves, exponent)
        yield from (fact for half in halves for fact in _of_power(power(half, exponent), near))
    if any(other.op == "exp" for other in near):
        yield axiom(axioms.real_power, base, exponent)


def _sums_of_exponents(
    exponents: Sequence[Term], products: set[frozenset[Term]], known: set[int]
) -> Iterator[tuple[Term, Term]]:
    """The pairs whose sum is an exponent too, or whose powers are multiplied."""
    for a, b in combinations_with_replacement(exponents[:_MOST_ALIKE], 2):
        if code(a + b) in known or frozenset((a, b)) in products:
            yield a, b


def laws(formulas: Sequence[Term]) -> list[Fact]:
    terms = list(subterms(*formulas, under_binders=False))
    near, found = set(terms), []
    exponents: dict[Term | None, list[Term]] = defaultdict(list)  # by their base, with None for e
    products: dict[Term | None, set[frozenset[Term]]] = defaultdict(set)
    for term in terms:
        if term.op == "log":
            found += _of_logarithm(term.args[0])
        elif term.op in ("exp", "power"):
            exponents[term.args[0] if term.op == "power" else None].append(term.args[-1])
            found += (
                _of_power(term, near)
                if term.op == "power"
                else [
                    _undone(part.args[0]) for part in tidy.operands("add", term.args[0]) if part.op == "log"
                ]
            )
        elif term.op in ("mul", "monomial"):
            raised = [
                f
                for f, n in tidy.powers(term)[1].items()
                for _ in range(min(n, 2))
                if f.op in ("exp", "power")
            ]
            for a, b in permutations(raised, 2):
                if a.args[:-1] == b.args[:-1]:
                    products[a.args[0] if a.op == "power" else None].add(frozenset((a.args[-1], b.args[-1])))
    for base, own in exponents.items():
        own += [ONE] if base else [part for x in own for part in tidy.operands("add", x) if part.op == "log"]
        known = {code(x) for x in (*own, ZERO, *([number(-1)] if base else []))}
        for a, b in _sums_of_exponents(list(dict.fromkeys(own)), products[base], known):
            found.append(_power_of_sum(base, a, b) if base else axiom(axioms.exp_of_sum, a, b))
    sums = [term for term in terms if term.op == "sum"]
    for long, short in permutations(sums[:_MOST_ALIKE], 2):
        if long.args[:2] == short.args[:2] and same(long.args[2], short.args[2] + ONE):
            found.append(axiom(axioms.last_term, function_of(long), *long.unscoped))
    return [simplified(fact) for fact in found]
