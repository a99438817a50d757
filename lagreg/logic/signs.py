"""Signs and bounds that the shape of a term settles, whatever its variables are."""

from collections.abc import Iterator, Sequence
from functools import cache

from lagreg.kernel import axioms
from lagreg.kernel.axioms import inverse
from lagreg.kernel.notation import ONE, TRUE, ZERO, And, Eq, Implies, Not, range_of
from lagreg.kernel.terms import Term, inside, node
from lagreg.logic import elementary
from lagreg.logic.facts import TRUTH, Fact, axiom, congruent, follows, for_each, instance, lemma, rewritten
from lagreg.logic.names import definition, is_abbreviated
from lagreg.logic.totals import TOTALS, body_of, function_of, signed_inside

UNKNOWN, NONNEGATIVE, POSITIVE = 0, 1, 2


def _meaning(term: Term) -> Term:
    """Looks through names and applications. The arguments are ignored, which only loses signs."""
    if is_abbreviated(term):
        return _meaning(term.data.body)
    if term.op == "apply" and (function := _meaning(term.args[0])).op == "fn":
        return _meaning(function.args[0])
    return term


@cache
def sign(term: Term) -> int:
    term = _meaning(term)
    args = term.args
    match term.op:
        case "number":
            return POSITIVE if term.data > 0 else NONNEGATIVE if term.data == 0 else UNKNOWN
        case "exp" | "pi":
            return POSITIVE
        case "add":
            return min(map(sign, args)) and max(map(sign, args))
        case "mul" | "min":
            return min(map(sign, args))
        case "max":
            return max(map(sign, args))
        case "if":
            return min(map(sign, args[1:]))
        case "inverse" | "mean":
            return sign(args[0])
        case "monomial":
            return sign(args[0]) or (NONNEGATIVE if term.data % 2 == 0 else UNKNOWN)
        case "abs":
            return sign(args[0]) or NONNEGATIVE
        case "largest":
            return NONNEGATIVE
        case "power":
            return POSITIVE if sign(args[0]) == POSITIVE else UNKNOWN
        case "sum" | "integral" | "floor":
            return min(sign(args[0]), NONNEGATIVE)
        case "log":
            return NONNEGATIVE if _at_least_one(args[0]) else UNKNOWN
    return UNKNOWN


def _at_least_one(term: Term) -> bool:
    return term.op == "add" and ONE in term.args and sign(term) == POSITIVE


def at_most_one(term: Term) -> bool:
    term = _meaning(term)
    return term.op == "inverse" and _at_least_one(term.args[0])


def _below_one(term: Term) -> bool:
    summands = _meaning(term).args[0].args if at_most_one(term) else ()
    return any(part is not ONE and sign(part) == POSITIVE for part in summands)


def _nonzero(term: Term) -> Term:
    return Not(Eq(term, ZERO))


@lemma
def _strict_sign(x: Term) -> Fact:
    return follows(Implies(ZERO < x, And(ZERO <= x, _nonzero(x))))


@lemma
def _product_sign(x: Term, y: Term) -> Fact:
    kept = (Implies(And(has(x), has(y)), has(x * y)) for has in (ZERO.__le__, ZERO.__lt__, _nonzero))
    return follows(And(*kept))


def product_signs(factors: Sequence[Term]) -> Iterator[Fact]:
    """Lemmas by which a product is nonnegative, positive or nonzero if each factor is."""
    whole, *others = factors
    for factor in others:
        yield _product_sign(whole, factor)
        whole *= factor


@lemma
def _inverse_size(x: Term) -> Fact:
    sizes = And(Implies(ONE <= x, inverse(x) <= ONE), Implies(ONE < x, inverse(x) < ONE))
    return follows(sizes, axiom(axioms.reciprocal, x))


def _bounds(term: Term) -> Term:
    positive = [ZERO < term, _nonzero(term)] * (sign(term) == POSITIVE)
    small = [term <= ONE] * at_most_one(term) + [term < ONE] * _below_one(term)
    return And(*[ZERO <= term] * bool(sign(term)), *positive, *small)


@cache
def bounds(term: Term) -> Fact:
    """All that its shape says of how a term compares with 0 and 1."""
    if not sign(term):
        return TRUTH
    return Fact(goal := _bounds(term), lambda: _through_name(term) or follows(goal, *_reasons(term)))


def _through_name(term: Term) -> Fact | None:
    if is_abbreviated(term):
        general = term.data(*term.data.parameters)
        if term is not general:
            return instance(for_each(term.data.parameters, bounds(general)), *term.args)
        equation = definition(term)
    elif term.op == "apply" and term.args[0].op == "fn":
        return bounds(inside(*term.args)[0])
    elif term.op == "apply":
        head = definition(term.args[0])
        equation = congruent(term, head.right(*term.args[1:]), head)
    else:
        return None
    stated = _bounds(term)
    same_parts = _replaced(stated, term, equation.right)
    return rewritten(follows(same_parts, bounds(equation.right)), stated, equation)


def _replaced(formula: Term, old: Term, new: Term) -> Term:
    if formula is old or formula.op == "number":
        return new if formula is old else formula
    return node(formula.op, *(_replaced(arg, old, new) for arg in formula.args))


def _reasons(term: Term) -> Iterator[Fact]:
    args, is_positive = term.args, sign(term) == POSITIVE
    yield from [_strict_sign(term)] * is_positive
    if term.op in TOTALS:
        x, body = body_of(term)
        yield signed_inside(range_of(term), x, body, bounds(body), strictly=is_positive)
    elif term.op == "largest":
        yield axiom(axioms.largest, function_of(term), args[1])
    else:
        yield from map(bounds, args[term.op == "if" :])
    match term.op:
        case "pi":
            yield axiom(axioms.digits_of_pi)
        case "exp":
            yield axiom(axioms.exp_above_tangent, *args)
        case "monomial" if not sign(args[0]):
            yield axiom(axioms.square, node("monomial", args[0], data=term.data // 2))
        case "mul" | "monomial":
            yield from product_signs(args * (term.data or 1))
        case "power":
            yield elementary.power_bounds(*args)
        case "floor":
            yield from (axiom(axioms.whole_part, *args), axiom(axioms.discrete, ZERO, term))
        case "log":
            yield from (elementary.log_bounds(*args), *map(bounds, args[0].args))
        case "inverse":
            yield elementary.inverse_sign(*args)
            yield from (_inverse_size(*args), *map(bounds, args[0].args)) if at_most_one(term) else ()


def evident(formula: Term) -> Fact | None:
    """The formula, if it compares a term with 0 or 1 and holds by the shape of that term."""
    relation = formula.args[0] if formula.op == "not" else formula
    if relation.op not in ("le", "eq"):
        return TRUTH if formula is TRUE else None
    left, right = relation.args
    if relation.op == "eq":
        subject = left if right is ZERO else right
        holds = relation is not formula and ZERO in relation.args and sign(subject) == POSITIVE
    elif relation is formula:
        subject = right if left is ZERO else left
        holds = bool(sign(right)) if left is ZERO else right is ONE and at_most_one(left)
    else:
        subject = left if right is ZERO else right
        holds = sign(left) == POSITIVE if right is ZERO else left is ONE and _below_one(right)
    return Fact(formula, lambda: bounds(subject)) if holds else None
