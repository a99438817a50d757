"""What the solver is told about the terms that it treats as unknown numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.precision import precision
from lagreg.logic.algebra import (
    add,
    at_most,
    below,
    between,
    both,
    choice,
    either,
    equal,
    implies,
    maximum,
    mul,
    subtract,
)
from lagreg.logic.lifting import ground_terms, head_and_arguments
from lagreg.logic.scalars import Scalars
from lagreg.logic.signs import POSITIVE, at_most_one, sign
from lagreg.logic.terms import (
    FALSE,
    INTEGER,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Term,
    is_number,
    node,
    number,
    subterms,
)

INTERPRETED = {"number", "add", "mul", "monomial", "abs", "min", "max", "if", "le", "eq", "not", "and", "or"}
CONSTANT_DIGITS = 12


def _same_order(a: Term, b: Term, image_a: Term, image_b: Term) -> Term:
    return both(
        equal(at_most(a, b), at_most(image_a, image_b)), equal(at_most(b, a), at_most(image_b, image_a))
    )


def _unreduced_product(left: Term, right: Term) -> Term:
    return node("mul", (left, right), REAL)


def _constant_bounds(term: Term) -> Term:
    scalars = Scalars()
    expr = scalars.expression(term)
    if scalars.unknowns:
        return TRUE
    with precision(128):
        value = ball(expr) * 10**CONSTANT_DIGITS
        if not abs(value) < 1e30:
            return TRUE
        ends = value.lower().floor().unique_fmpz(), value.upper().ceil().unique_fmpz()
    low, high = (number(Fraction(int(end), 10**CONSTANT_DIGITS)) for end in ends)
    return between(low, term, high)


def _by_operation(term: Term) -> Iterator[Term]:
    x, *rest = term.args
    match term.op:
        case "inverse":
            yield choice(equal(x, ZERO), equal(term, ZERO), equal(_unreduced_product(x, term), ONE))
            yield _same_order(x, ZERO, term, ZERO)
        case "floor":
            yield both(at_most(term, x), below(x, add(term, ONE)))
        case "exp":
            yield both(at_most(add(ONE, x), term), _same_order(x, ZERO, term, ONE))
        case "log":
            facts = both(at_most(term, subtract(x, ONE)), _same_order(x, ONE, term, ZERO))
            yield implies(below(ZERO, x), facts)
        case "power":
            yield implies(below(ZERO, x), below(ZERO, term))
            yield implies(both(equal(x, ZERO), below(ZERO, rest[0])), equal(term, ZERO))
            yield implies(either(equal(rest[0], ZERO), equal(x, ONE)), equal(term, ONE))
            if rest[0] is number(Fraction(1, 2)):
                yield implies(at_most(ZERO, x), equal(_unreduced_product(term, term), x))
        case "sum" | "integral":
            length = add(subtract(rest[1], rest[0]), ONE if term.op == "sum" else ZERO)
            yield implies(at_most(length, ZERO), equal(term, ZERO))
            if term.data[0] not in x.free:
                yield equal(term, mul(maximum(length, ZERO), x))
        case "le" | "eq" if x.sort == rest[0].sort == INTEGER:
            # The solver works over the reals; this is all that it learns of whole numbers.
            for a, b in ((x, rest[0]), (rest[0], x)):
                yield either(at_most(a, b), at_most(add(b, ONE), a))


@cache
def axioms_of(term: Term) -> Term:
    facts = list(_by_operation(term)) if term.args else []
    if is_number(term.sort) and term.op not in INTERPRETED - {"monomial"} and sign(term):
        facts.append(below(ZERO, term) if sign(term) == POSITIVE else at_most(ZERO, term))
    if at_most_one(term):
        facts.append(at_most(term, ONE))
    if term.op in ("exp", "log", "power", "pi") and not term.free:
        facts.append(_constant_bounds(term))
    return both(*facts)


@cache
def _congruence(left: Term, right: Term) -> Term:
    """Equal arguments give equal values; exp and log also keep order."""
    if left.op == "exp":
        return _same_order(left.args[0], right.args[0], left, right)
    if left.op == "log":
        (a,), (b,) = left.args, right.args
        order = implies(both(below(ZERO, a), below(ZERO, b)), _same_order(a, b, left, right))
        return both(order, implies(equal(a, b), equal(left, right)))
    same = both(*map(equal, head_and_arguments(left)[1], head_and_arguments(right)[1]))
    return TRUE if same is FALSE else implies(same, equal(left, right))


def _may_agree(left: Term, right: Term) -> bool:
    """False for a pair whose congruence needs two functions to be equal that nothing equates."""
    pairs = zip(head_and_arguments(left)[1], head_and_arguments(right)[1], strict=True)
    return all(
        a is b
        or isinstance(a.sort, str)
        or (a.op != "variable" and head_and_arguments(a)[0] == head_and_arguments(b)[0])
        for a, b in pairs
    )


def axioms(formulas: Sequence[Term]) -> list[Term]:
    """Valid facts about the terms of `formulas`."""
    terms = ground_terms(*formulas)
    equates_functions = any(t.op in ("eq", "if") and not isinstance(t.args[1].sort, str) for t in terms)
    by_head = defaultdict(list)
    for term in terms:
        if term.op not in INTERPRETED and term.args:
            by_head[head_and_arguments(term)[0]].append(term)
    pairs = (pair for group in by_head.values() for pair in combinations(group, 2))
    congruences = [_congruence(*pair) for pair in pairs if equates_functions or _may_agree(*pair)]
    whole = (term for term in subterms(*congruences) if term.op == "eq")
    return [fact for fact in (*congruences, *map(axioms_of, (*terms, *whole))) if fact is not TRUE]
