"""When two terms count as the same: their polynomials multiply out alike, at every depth.

Also immaterial are the names of bound variables, the application of a `fn`, the order and nesting of
conjunctions, and double negations. Each term gets a whole number, its code, and -code is its negation.
"""

from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache, reduce
from types import MappingProxyType

from flint import fmpq

from lagreg.kernel.notation import And, Implies, Or
from lagreg.kernel.terms import BINDERS, BOOLEAN, Term, inside, is_number

Polynomial = Mapping[tuple[int, ...], fmpq]  # a monomial lists the codes of its factors, in order
_Bound = tuple[Term, ...]  # the variables bound around a term, innermost first
LARGEST_POWER, LARGEST_PRODUCT = 1000, 100_000

_CODES: dict[Hashable, int] = {}
_CONJUNCTS: dict[int, frozenset[int]] = {}


def _coded(*parts: Hashable) -> int:
    return _CODES.setdefault(parts, len(_CODES) + 1)


def conjuncts(formula: int) -> frozenset[int] | None:
    return _CONJUNCTS.get(formula)


def _conjunction(formulas: Iterable[int]) -> int:
    parts = frozenset(part for formula in formulas for part in _CONJUNCTS.get(formula, [formula]))
    if len(parts) == 1 or (parts and -TRUTH in parts):
        return -TRUTH if -TRUTH in parts else min(parts)
    _CONJUNCTS[whole := _coded("and", parts)] = parts
    return whole


TRUTH: int = _conjunction([])


def plus(polynomials: Iterable[Polynomial]) -> Polynomial:
    total: dict[tuple[int, ...], fmpq] = {}
    for each in polynomials:
        for monomial, weight in each.items():
            total[monomial] = total.get(monomial, 0) + weight
    return {monomial: weight for monomial, weight in total.items() if weight}


def times(left: Polynomial, right: Polynomial) -> Polynomial:
    if sum(map(len, left)) * len(right) > LARGEST_PRODUCT:
        raise OverflowError("a product is too large to multiply out")
    return plus({tuple(sorted(m + n)): a * b for n, b in right.items()} for m, a in left.items())


def product(polynomials: Iterable[Polynomial]) -> Polynomial:
    return reduce(times, polynomials, {(): fmpq(1)})


def constant(expanded: Polynomial) -> fmpq | None:
    return None if any(expanded) else expanded.get((), fmpq(0))


def polynomial(term: Term, bound: _Bound = ()) -> Polynomial:
    """A number term multiplied out, in its parts that are no sum or product."""
    return _polynomial(term, () if term.free.isdisjoint(bound) else bound)


@lru_cache(maxsize=1 << 14)
def _polynomial(term: Term, bound: _Bound) -> Polynomial:
    op = term.op
    expanded: Polynomial | None = None
    args = [polynomial(arg, bound) for arg in term.args] if op in _RING else []
    last = constant(args[-1]) if op in ("inverse", "power") else None
    if op == "number":
        expanded = {(): fmpq(term.data.numerator, term.data.denominator)} if term.data else {}
    elif op in ("add", "mul", "monomial"):
        expanded = plus(args) if op == "add" else product(args * (term.data if op == "monomial" else 1))
    elif op == "inverse" and last:
        expanded = {(): 1 / last}
    elif op == "power" and last is not None and last.q == 1 and 0 <= last <= LARGEST_POWER:
        expanded = product([args[0]] * int(last.p))
    elif _is_redex(term):
        return polynomial(inside(*term.args)[0], bound)
    return MappingProxyType({(_atom(term, bound),): fmpq(1)} if expanded is None else expanded)


_RING = ("add", "mul", "monomial", "inverse", "power")


def _is_redex(term: Term) -> bool:
    return term.op == "apply" and term.args[0].op == "fn"


def _of_polynomial(expanded: Polynomial) -> int:
    return _coded("polynomial", str(sorted(expanded.items())))


def _atom(term: Term, bound: _Bound) -> int:
    if term.op == "variable":
        return _coded("bound", bound.index(term)) if term in bound else _coded("free", term)
    if term.op in BINDERS:
        scoped = [code(arg, term.data + bound) for arg in term.scoped]
        outer = [code(arg, bound) for arg in term.unscoped]
        return _coded(term.op, tuple(x.sort for x in term.data), *scoped, *outer)
    args = [code(arg, bound) for arg in term.args]
    return _coded(term.op, term.data, *(sorted(args) if term.op in ("min", "max", "eq") else args))


def code(term: Term, bound: _Bound = ()) -> int:
    return _code(term, () if term.free.isdisjoint(bound) else bound)


@cache
def _code(term: Term, bound: _Bound) -> int:
    if is_number(term.sort):
        return _of_polynomial(_polynomial(term, bound))
    match term.op, term.args:
        case "need" | "not", (formula,):
            return code(formula, bound) * (-1 if term.op == "not" else 1)
        case "and" | "or", parts:
            sign = 1 if term.op == "and" else -1
            return sign * _conjunction(sign * code(part, bound) for part in parts)
        case "if", (condition, then, otherwise) if term.sort == BOOLEAN:
            return code(And(Implies(condition, then), Or(condition, otherwise)), bound)
        case "eq", (left, right) if left.sort == BOOLEAN:
            return code(And(Implies(left, right), Implies(right, left)), bound)
        case "le" | "eq", (left, right) if is_number(left.sort):
            gap = gap_between(left, right, bound)
            if (value := constant(gap)) is not None:
                return TRUTH if (value >= 0 if term.op == "le" else value == 0) else -TRUTH
            flips = term.op == "eq" and gap[min(gap)] < 0
            return _coded(term.op, _of_polynomial(gap_between(right, left, bound) if flips else gap))
        case "eq", (left, right) if code(left, bound) == code(right, bound):
            return TRUTH
    return code(inside(*term.args)[0], bound) if _is_redex(term) else _atom(term, bound)


def gap_between(left: Term, right: Term, bound: _Bound = ()) -> Polynomial:
    """right - left."""
    return plus([polynomial(right, bound), {m: -weight for m, weight in polynomial(left, bound).items()}])


def same(left: Term, right: Term) -> bool:
    return left is right or code(left) == code(right)
