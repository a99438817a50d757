"""Values for a lemma whose functions are related at each point, and whose conclusion is about their totals.

The terms of the goal's totals are tried in turn. They fit if the relation is tight at a few numbers.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import permutations
from random import Random
from typing import TYPE_CHECKING, Any

from lagreg.kernel.notation import ONE, Fn, range_of
from lagreg.kernel.terms import Term, subterms, variable
from lagreg.logic.elementary import HALF
from lagreg.logic.monomials import monomials
from lagreg.logic.normal import at, normal
from lagreg.logic.tidy import negative, operands, product
from lagreg.logic.totals import TOTALS
from lagreg.tactics.context import Context
from lagreg.tactics.relations import relation_in, replaced

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_MOST_TERMS, _SAMPLES, _CLOSE = 14, 3, 1e-9
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda *xs: sum(xs),
    "mul": lambda *xs: math.prod(xs),
    "inverse": lambda x: 1 / x,
    "power": math.pow,
    "exp": math.exp,
    "log": math.log,
    "abs": abs,
    "min": min,
    "max": max,
    "le": lambda a, b: a <= b + _CLOSE,
    "not": lambda p: not p,
    "and": lambda *ps: all(ps),
    "or": lambda *ps: any(ps),
}


def _sampled(term: Term, given: dict[Term, Any], seed: int) -> Any:
    """The value where each unknown number lies between 0 and 1."""
    if term in given or term.op == "number":
        return given[term] if term in given else float(term.data)
    if term.op not in (*_OPERATIONS, "monomial"):
        return Random(term.key + seed).random()
    args = [_sampled(arg, given, seed) for arg in term.args]
    return args[0] ** term.data if term.op == "monomial" else _OPERATIONS[term.op](*args)


def _fits(relation: Term, terms: dict[Term, Term]) -> bool:
    gaps = [r.gap for r in map(relation_in, subterms(relation)) if r and terms.keys() <= set(subterms(r.gap))]
    with suppress(ArithmeticError, ValueError):
        for seed in range(_SAMPLES):
            given = {call: _sampled(term, {}, seed) for call, term in terms.items()}
            if not any(abs(_sampled(gap, given, seed)) < _CLOSE for gap in gaps) or not _sampled(
                relation, given, seed
            ):
                return False
        return True
    return False


def _terms(goal: Term, totals: list[Term], x: Term) -> list[Term]:
    """The totals' terms, what moves in each part of them, and their combination in the goal."""
    bodies = [at(total, x)[0] for total in totals]
    combined = [term.args[0] for term in subterms(goal, under_binders=False) if term.op == "exp"]
    for term in [*(relation.gap for relation in [relation_in(goal)] if relation), *combined]:
        bodies.append(
            normal(replaced(term, totals.__contains__, lambda total: at(total, x)[0], affine=False))
        )
    for body in list(bodies):  # Jensen's inequality for exp compares the total of its argument
        factors = operands("mul", body)
        bodies += [product(f.args[0], *(g for g in factors if g is not f)) for f in factors if f.op == "exp"]
    bodies += [body.args[0] for body in bodies if body.op == "power" and body.args[1] is HALF]
    moving = [
        product(*(f for f in operands("mul", part) if x in f.free))
        for body in bodies
        for part in monomials(body)
    ]
    return list(dict.fromkeys([*bodies, ONE, *map(negative, bodies), *moving]))[:_MOST_TERMS]


def _patterns(claim: "Claim") -> tuple[list[Term], list[Term]]:
    """The totals in its conclusion, and its universal hypotheses."""
    totals = [part for part in subterms(claim.conclusion, under_binders=False) if part.op in TOTALS]
    return totals, [h for _, whole in claim.hypotheses for h in operands("and", whole) if h.op == "forall"]


def is_pointwise(claim: "Claim") -> bool:
    totals, universals = _patterns(claim)
    return len(totals) > 1 and len(universals) == 1 and all(total.args[0].op == "apply" for total in totals)


def by_terms(claim: "Claim", context: Context) -> Iterator[dict[Term, Term]]:
    if not is_pointwise(claim):
        return
    patterns, universals = _patterns(claim)
    x, kind = variable("?term", patterns[0].data[0].sort), patterns[0].op
    calls = [at(pattern, x)[0] for pattern in patterns]
    relation = max(operands("or", at(universals[0], x)[0]), key=lambda option: calls[0] in subterms(option))

    def totals_in(*formulas: Term) -> list[Term]:
        parts = subterms(*formulas, under_binders=False)
        return [part for part in parts if part.op == kind and part.data[0].sort == x.sort]

    for over in dict.fromkeys(map(range_of, totals_in(context.goal))):
        totals = [total for total in totals_in(context.goal, *context.facts) if range_of(total) == over]
        for chosen in permutations(_terms(context.goal, totals, x), len(calls)):
            terms = dict(zip(calls, chosen, strict=True))
            if set(map(negative, chosen)).isdisjoint(chosen) and _fits(relation, terms):
                functions = {call.args[0]: normal(Fn([x], term)) for call, term in terms.items()}
                yield dict(zip(patterns[0].unscoped, over[1:], strict=True)) | functions
