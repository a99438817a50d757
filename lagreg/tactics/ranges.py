"""Rules that rearrange the range of a sum, an integral or a mean. Each adds one equation."""

from typing import Any

from lagreg.logic.algebra import (
    absolute,
    add,
    at_most,
    below,
    between,
    both,
    choice,
    either,
    equal,
    implies,
    inverse,
    mul,
    need,
    negative,
    operands,
    subtract,
)
from lagreg.logic.binders import apply, at, bind, domain, finite_if, for_all, opened, temporaries
from lagreg.logic.integrability import bounded, integrable, law_of
from lagreg.logic.terms import INTEGER, ONE, REAL, SEQUENCE, TRUE, ZERO, Term, node
from lagreg.tactics.context import Context, ProofError, Rule, brief
from lagreg.tactics.rewriting import decided

_TOTALS = ("sum", "integral", "mean")


def _exchangeable(outer: Term, x: Term, inner: Term, y: Term, core: Term) -> Term:
    """One of the two ranges is finite and each term has a mean, or else the integrand is bounded."""

    def termwise(few: Term, point: Term, other: Term, variable: Term) -> Term:
        exists = TRUE if other.op == "sum" else need(bind("integrable", [variable], core, law_of(other)))
        is_finite = TRUE if few.op == "sum" else need(finite_if(law_of(few)))
        return both(is_finite, for_all([point], implies(domain(few, point), exists)))

    size = bind(outer.op, [x], bind(inner.op, [y], absolute(core), *inner.unscoped), *outer.unscoped)
    return either(termwise(outer, x, inner, y), termwise(inner, y, outer, x), bounded(size))


def swap(term: Any) -> Rule:
    """Fubini: exchanges a sum, integral or mean with one inside it whose range does not depend on it."""

    def run(context: Context) -> None:
        outer = context.read_binder(term, *_TOTALS)
        (x,), (body,) = opened(outer)
        factors = operands("mul", body)
        movable = [f for f in factors if f.op in _TOTALS and all(x not in a.free for a in f.unscoped)]
        if not movable:
            raise ProofError(f"nothing in {brief(outer)} can be exchanged with it")
        inner = next((factor for factor in movable if x in factor.free), movable[0])
        (y,), (core,) = opened(inner)
        core = mul(core, *(factor for factor in factors if factor is not inner))
        swapped = bind(inner.op, [y], bind(outer.op, [x], core, *outer.unscoped), *inner.unscoped)
        context.require_routine(_exchangeable(outer, x, inner, y, core), "integrability")
        context.add(equal(outer, swapped))

    return Rule(run)


def reindex(term: Any, scale: Any, shift: Any) -> Rule:
    """Puts scale*k + shift for the variable. The scale is -1, or 1 for a sum, or positive for an integral."""

    def run(context: Context) -> None:
        total = context.read_binder(term, "sum", "integral")
        sort = total.data[0].sort
        a, b = context.read(scale, sort), context.read(shift, sort)
        reflects = a is negative(ONE)
        if not reflects:
            context.require(equal(a, ONE) if sort == INTEGER else below(ZERO, a), "the scale of a reindexing")
            a = ONE if sort == INTEGER else a
        (k,) = temporaries([sort])
        limits = [mul(subtract(limit, b), inverse(a)) for limit in total.unscoped]
        moved = bind(total.op, [k], at(total, add(mul(a, k), b))[0], *(limits[::-1] if reflects else limits))
        context.add(equal(total, moved if reflects else mul(a, moved)))

    return Rule(run)


def _with_new_draw(mean: Term, i: Term, others: Term) -> Term:
    """The mean with coordinate i drawn by itself, and the rest drawn from `others`."""
    x, draw, k = temporaries([SEQUENCE, REAL, INTEGER])
    updated = bind("fn", [k], choice(equal(k, i), draw, apply(x, k)))
    return bind("mean", [x], bind("mean", [draw], at(mean, updated)[0], at(mean.args[1], i)[0]), others)


def _read_product_mean(context: Context, term: Any) -> Term:
    mean = context.read_binder(term, "mean")
    if mean.args[1].op != "product":
        raise ProofError(f"{brief(mean.args[1])} is no Product; is an unfold missing?")
    context.require_routine(need(integrable(mean)), "integrability")
    return mean


def redraw(term: Any, index: Any) -> Rule:
    """Independence: under a Product, one coordinate may be drawn again."""

    def run(context: Context) -> None:
        mean, i = _read_product_mean(context, term), context.read(index, INTEGER)
        context.require(between(ONE, i, mean.args[1].args[1]), "the range of the coordinate")
        context.add(equal(mean, decided(_with_new_draw(mean, i, mean.args[1]), context)))

    return Rule(run)


def peel(term: Any) -> Rule:
    """Splits off the last term of a sum, or the last coordinate of a mean over a Product, if there is one.

    A mean over Uniform(a, b) becomes an integral.
    """

    def run(context: Context) -> None:
        total = context.read_binder(term, "sum", "mean")
        (x,), (body,) = opened(total)
        if total.op == "sum":
            low, high = total.unscoped
            shorter = bind("sum", [x], body, low, subtract(high, ONE))
            value = choice(at_most(low, high), add(shorter, at(total, high)[0]), ZERO)
        elif total.args[1].op == "uniform":
            low, high = total.args[1].args
            average = mul(bind("integral", [x], body, low, high), inverse(subtract(high, low)))
            value = choice(below(low, high), average, at(total, low)[0])
        else:
            law = _read_product_mean(context, term).args[1]
            size = law.args[1]
            fewer = node("product", (law.args[0], subtract(size, ONE)), law.sort, law.data)
            nothing = bind("fn", temporaries([INTEGER]), ZERO)
            value = choice(at_most(ONE, size), _with_new_draw(total, size, fewer), at(total, nothing)[0])
        context.add(equal(total, value))

    return Rule(run)
