"""What the solver is told about the terms that it treats as unknown numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Extent
from lagreg.kernel.notation import FALSE, ONE, TRUE, ZERO, Between, Eq, range_of
from lagreg.kernel.terms import BINDERS, INTEGER, Term, is_number, subterms
from lagreg.logic import elementary
from lagreg.logic.constants import enclosed
from lagreg.logic.facts import Fact, assumed, axiom, congruent, follows, supposing
from lagreg.logic.lifting import aligned, ground_terms, head_and_arguments
from lagreg.logic.normal import simplified
from lagreg.logic.refutation.z3_encoding import INTERPRETED
from lagreg.logic.signs import POSITIVE, at_most_one, bounds, sign
from lagreg.logic.tidy import add, at_most, below, both, either, equal, implies, subtract
from lagreg.logic.totals import body_of, constant, equal_inside


def _if_empty(total: Term) -> Fact:
    over, (low, high) = range_of(total), total.unscoped
    empty = at_most(add(subtract(high, low), ONE if total.op == "sum" else ZERO), ZERO)

    def prove() -> Fact:
        x, body = body_of(total)
        absurd = follows(FALSE, assumed(empty), assumed(Extent(over, x)))
        vanishes = equal_inside(over, x, follows(Eq(body, ZERO), absurd))
        return supposing(empty, follows(Eq(total, ZERO), vanishes, constant(over, x, ZERO)))

    return Fact(implies(empty, equal(total, ZERO)), prove)


def _discrete(m: Term, n: Term) -> Fact:
    return Fact(either(at_most(m, n), at_most(add(n, ONE), m)), lambda: axiom(axioms.discrete, m, n))


def _by_operation(term: Term) -> Iterator[Fact]:
    x, *rest = term.args
    match term.op:
        case "inverse":
            yield from (axiom(axioms.reciprocal, x), elementary.inverse_sign(x))
        case "abs" | "min" | "max":  # these spare the search a division into cases
            values = (x, -x) if term.op == "abs" else term.args
            yield from (follows(term <= value if term.op == "min" else value <= term) for value in values)
        case "if" if all(branch.op == "number" for branch in rest):
            low, high = sorted(rest, key=lambda branch: branch.data)
            yield follows(Between(low, term, high))
        case "floor":
            yield axiom(axioms.whole_part, x)
        case "exp" | "log":
            yield elementary.exp_bounds(x) if term.op == "exp" else elementary.log_bounds(x)
        case "power":
            yield elementary.power_bounds(x, *rest)
            yield from [elementary.square_root(x)] * (rest[0] is elementary.HALF)
        case "sum" | "integral":
            yield _if_empty(term)
            if term.data[0] not in x.free:
                yield simplified(constant(range_of(term), term.data[0], x))
        case "le" | "eq" if x.sort == rest[0].sort == INTEGER:
            # The solver works over the reals; this is all that it learns of whole numbers.
            yield from (_discrete(x, rest[0]), _discrete(rest[0], x))


@cache
def facts_about(term: Term) -> list[Fact]:
    facts = list(_by_operation(term)) if term.args else []
    if is_number(term.sort) and term.op not in INTERPRETED - {"monomial"} and sign(term):
        signed = (below if sign(term) == POSITIVE else at_most)(ZERO, term)
        facts.append(
            Fact(both(signed, at_most(term, ONE) if at_most_one(term) else TRUE), lambda: bounds(term))
        )
    if term.op in ("exp", "log", "power", "pi") and not term.free and (ends := enclosed(term)):
        facts.append(ends)
    return [fact for fact in facts if fact.formula is not TRUE]


@cache
def _congruence(left: Term, right: Term) -> Fact | None:
    """Equal arguments give equal values; exp and log also keep order."""
    if left.op in ("exp", "log"):
        return (elementary.exp_order if left.op == "exp" else elementary.log_order)(*left.args, *right.args)
    pairs = zip(head_and_arguments(left)[1], head_and_arguments(right)[1], strict=True)
    differing = [(a, b) for a, b in pairs if a is not b]
    alike = both(*(equal(a, b) for a, b in differing))

    def prove() -> Fact:
        first, second = (aligned(side) if side.op in BINDERS else side for side in (left, right))
        return supposing(
            alike, congruent(first, second, *(follows(Eq(a, b), assumed(alike)) for a, b in differing))
        )

    return None if alike is FALSE else Fact(implies(alike, equal(left, right)), prove)


def _may_agree(left: Term, right: Term) -> bool:
    """False for a pair whose congruence needs two functions to be equal that nothing equates."""
    pairs = zip(head_and_arguments(left)[1], head_and_arguments(right)[1], strict=True)
    return all(
        a is b
        or isinstance(a.sort, str)
        or (a.op != "variable" and head_and_arguments(a)[0] == head_and_arguments(b)[0])
        for a, b in pairs
    )


def supports_of_binds(formulas: Sequence[Term]) -> dict[Term, Fact]:
    """What the support is after a draw from a law that may be known to have finitely many outcomes."""
    parts = (part for formula in formulas for part in _supports_in(formula))
    return {fact.formula: fact for fact in (simplified(axiom(axioms.support, *part.args)) for part in parts)}


@cache
def _supports_in(formula: Term) -> tuple[Term, ...]:
    if formula.op in ("and", "or", "not"):
        return tuple(part for arg in formula.args for part in _supports_in(arg))
    return (formula,) if formula.op == "support" and formula.args[0].op == "bind" else ()


def background(formulas: Sequence[Term]) -> list[Fact]:
    """Valid facts about the terms of `formulas`."""
    terms = ground_terms(*formulas)
    equates_functions = any(t.op in ("eq", "if") and not isinstance(t.args[1].sort, str) for t in terms)
    by_head = defaultdict(list)
    for term in terms:
        if term.op not in INTERPRETED and term.args:
            by_head[head_and_arguments(term)[0]].append(term)
    pairs = (pair for group in by_head.values() for pair in combinations(group, 2))
    congruences = [
        fact for pair in pairs if (equates_functions or _may_agree(*pair)) and (fact := _congruence(*pair))
    ]
    stated = subterms(*(fact.formula for fact in congruences), under_binders=False)
    whole = (term for term in stated if term.op == "eq")
    return [*congruences, *(fact for term in dict.fromkeys((*terms, *whole)) for fact in facts_about(term))]
