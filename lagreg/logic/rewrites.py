"""The equations by which a term gets its normal form. Each holds for all values, and comes with its proof."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from math import floor

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Finite, inverse
from lagreg.kernel.notation import ONE, TRUE, ZERO, And, Eq, If, Implies, Or, range_of
from lagreg.kernel.sameness import LARGEST_POWER
from lagreg.kernel.terms import BOOLEAN, INTEGER, Term, inside, node, number
from lagreg.logic import elementary, tidy
from lagreg.logic.facts import (
    TRUTH,
    Fact,
    assumed,
    axiom,
    conclusion_of,
    congruent,
    follows,
    for_each,
    instance,
    lemma,
    rewritten,
    supposing,
)
from lagreg.logic.names import definition, is_abbreviated
from lagreg.logic.signs import POSITIVE, bounds, evident, sign
from lagreg.logic.totals import by_branches, constant, function_of, lifted, taken


def _equal(term: Term, value: Term, reasons: Callable[[], Iterable[Fact]] = tuple) -> Fact:
    return Fact(goal := Eq(term, value), lambda: follows(goal, *reasons()))


@lemma
def _cancelling(x: Term) -> Fact:
    return follows(Implies(ZERO < x, Eq(x * inverse(x), ONE)), axiom(axioms.reciprocal, x))


def _product(term: Term) -> Fact | None:
    """What is positive cancels, and a power of an exponential is one."""
    rational, powers = tidy.powers(term)
    for base, n in powers.items():
        x = base.args[0] if base.args else base
        if base.op == "inverse" and x in powers and sign(x) == POSITIVE:
            step, used = conclusion_of(_cancelling(x), bounds(x)), {base: n - 1, x: powers[x] - 1}
        elif base.op == "exp" and n > 1:
            step, used = elementary.power_of_exp(x, number(n)), {base: 0}
        else:
            continue
        rest = tidy.from_powers(rational, powers | used)
        return congruent(rest * step.formula.args[0], rest * step.right, step)
    return None


def _inverse(term: Term) -> Fact | None:
    (x,), (rational, powers) = term.args, tidy.powers(*term.args)
    factors = [base for base, n in powers.items() for _ in range(n)]
    if rational != 1 and factors:
        return elementary.inverse_of_product(number(rational), tidy.from_powers(Fraction(1), powers))
    if half := len(factors) // 2:
        return elementary.inverse_of_product(tidy.product(*factors[:half]), tidy.product(*factors[half:]))
    if x.op in ("inverse", "exp"):
        return (elementary.inverse_of_exp if x.op == "exp" else elementary.inverse_of_inverse)(*x.args)
    return None


def _power(term: Term) -> Fact | None:
    base, exponent = term.args
    if exponent.op == "number" and exponent.sort == INTEGER and -LARGEST_POWER <= exponent.data < 0:
        n = number(-exponent.data)
        return _equal(term, inverse(node("power", base, n)), lambda: [axiom(axioms.whole_power, base, n)])
    if base.op == "exp":
        return elementary.power_of_exp(*base.args, exponent)
    return _equal(term, ONE, lambda: [elementary.power_bounds(*term.args)]) if base is ONE else None


def _log(term: Term) -> Fact | None:
    (x,) = term.args
    if x.op == "exp":
        return _equal(term, x.args[0], lambda: [axiom(axioms.logarithm, *x.args)])
    return elementary.log_of_one() if x is ONE else None


def _absolute(term: Term) -> Fact | None:
    (x,) = term.args
    if sign(x) or x.op == "number":
        return _equal(term, x if sign(x) else -x, lambda: [axiom(axioms.modulus, x), bounds(x)])
    return None


def _floor(term: Term) -> Fact | None:
    (x,) = term.args
    if (n := number(floor(x.data)) if x.op == "number" else x).sort != INTEGER:
        return None
    gaps = (term, n), (n, term)
    return _equal(term, n, lambda: [axiom(axioms.whole_part, x), *(axiom(axioms.discrete, *g) for g in gaps)])


def _extreme(term: Term) -> Fact | None:
    for small, large in (term.args, term.args[::-1]):
        if order := evident(tidy.at_most(small, large)):
            value = small if term.op == "min" else large
            return _equal(term, value, lambda: [order, axiom(axioms.extremes, small, large)])  # noqa: B023
    return None


def _choice(term: Term) -> Fact | None:
    condition, then, otherwise = term.args
    if case := evident(condition) or evident(tidy.negation(condition)):
        return _equal(term, then if case.formula is condition else otherwise, lambda: [taken(term, case)])
    if then is otherwise:
        return _equal(term, then, lambda: [axiom(axioms.choice, *term.args)])
    if term.sort == BOOLEAN:
        return _equal(term, And(Implies(condition, then), Or(condition, otherwise)))
    if condition.op == "not":
        return by_branches(term, If(condition.args[0], otherwise, then), lambda case, _: taken(term, case))
    return None


def _need(term: Term) -> Fact | None:
    (condition,) = term.args
    if condition.op == "and":
        return _equal(term, And(*(node("need", part, data=term.data) for part in condition.args)))
    found = next(filter(None, map(evident, tidy.operands("or", condition))), None)
    return found and _equal(term, TRUE, lambda: [found])


def _application(term: Term) -> Fact | None:
    if term.args[0].op == "fn":
        return _equal(term, inside(*term.args)[0])
    return lifted(term, 0) if term.args[0].op == "if" else None


def _function(term: Term) -> Fact | None:
    """The function x -> f(x) is f."""
    f, *points = term.args[0].args if term.args[0].op == "apply" else (term,)
    if tuple(points) != term.data or f.sort != term.sort or not f.free.isdisjoint(points):
        return None
    return _equal(term, f, lambda: [axiom(axioms.extensionality, term, f), for_each(points, TRUTH)])


def _universal(term: Term) -> Fact | None:
    (x,), (body,) = term.data, term.args

    def both_ways() -> list[Fact]:
        return [supposing(term, instance(assumed(term), x)), supposing(body, for_each([x], assumed(body)))]

    return None if x in body.free else _equal(term, body, both_ways)


def _mean(term: Term) -> Fact | None:
    (x,), (body, law) = term.data, term.args
    if x not in body.free:
        return _equal(term, body, lambda: [constant(range_of(term), x, body)])
    if law.op in ("point", "bernoulli"):
        return axiom(
            axioms.point_mean if law.op == "point" else axioms.bernoulli_mean, *law.args, function_of(term)
        )
    if law.op == "bind":
        return axiom(axioms.bind_mean, law.args[1], function_of(law), function_of(term))
    return lifted(term, 1) if law.op == "if" else None


def _total(term: Term) -> Fact | None:
    return (
        _equal(term, ZERO, lambda: [constant(range_of(term), term.data[0], ZERO)])
        if term.args[0] is ZERO
        else None
    )


@cache
def finitely(law: Term) -> Fact | None:
    """That a law has finitely many outcomes, if its shape shows it."""
    goal = Finite(law)
    if law.op in ("point", "bernoulli") or (law.op == "uniform" and law.args[0] is law.args[1]):
        return Fact(goal, lambda: axiom(axioms.finite, law))
    if law.op == "if" and all(branches := list(map(finitely, law.args[1:]))):
        return Fact(goal, lambda: follows(goal, lifted(goal, 0), *filter(None, branches)))
    if law.op in ("product", "bind"):
        first, then = finitely(law.args[1]) if law.op == "bind" else TRUTH, finitely(law.args[0])
        if first and then:
            return Fact(
                goal, lambda: conclusion_of(axiom(axioms.finite, law), first, for_each(law.data, then))
            )
    if is_abbreviated(law):
        takes_laws = any(arg.sort[0] == "law" for arg in law.args)
        if finitely(definition(law).right if takes_laws else law.data.body):
            return Fact(goal, lambda: _finitely_by_definition(law))
    return None


def _finitely_by_definition(law: Term) -> Fact:
    equation = definition(law)
    return rewritten(finitely(equation.right) or TRUTH, Finite(law), equation)


def _finite(term: Term) -> Fact | None:
    few = finitely(*term.args)
    return few and follows(Eq(term, TRUE), few)


def _integrable(term: Term) -> Fact | None:
    (x,), (body, law) = term.data, term.args
    if x not in body.free:
        return _equal(term, TRUE, lambda: [axiom(axioms.constant, ("mean", law), body, x)])
    few = finitely(law)
    return few and _equal(
        term, TRUE, lambda: [few, axiom(axioms.finitely_many_outcomes, law, function_of(term))]
    )


def _continuous(term: Term) -> Fact | None:
    is_discrete = set(term.args[0].sort[2:]) == {INTEGER}
    return (
        _equal(term, TRUE, lambda: [axiom(axioms.continuous_by_parts, *term.args)]) if is_discrete else None
    )


def _support(term: Term) -> Fact | None:
    law = term.args[0]
    if law.op == "bind" and law.args[1].op != "bernoulli":
        return (few := finitely(law.args[1])) and conclusion_of(axiom(axioms.support, *term.args), few)
    if law.op not in ("point", "bernoulli", "uniform", "product", "bind"):
        return lifted(term, 0) if law.op == "if" else None
    equation = axiom(axioms.support, *term.args)
    if law.op != "bernoulli":
        return equation
    outcomes = [(option.args[0], option.args[1], evident(option.args[1])) for option in equation.right.args]
    simpler = Or(*(node("and", outcome, TRUE if sure else possible) for outcome, possible, sure in outcomes))
    known = (follows(Eq(possible, TRUE), sure) for _, possible, sure in outcomes if sure)
    return rewritten(equation, Eq(term, simpler), *known)


REWRITES: dict[str, Callable[[Term], Fact | None]] = {
    **dict.fromkeys(["mul", "monomial"], _product),
    **dict.fromkeys(["min", "max"], _extreme),
    **dict.fromkeys(["sum", "integral"], _total),
    "inverse": _inverse,
    "power": _power,
    "exp": lambda term: elementary.exp_of_zero() if term.args[0] is ZERO else None,
    "log": _log,
    "abs": _absolute,
    "floor": _floor,
    "if": _choice,
    "need": _need,
    "apply": _application,
    "fn": _function,
    "forall": _universal,
    "mean": _mean,
    "finite": _finite,
    "integrable": _integrable,
    "continuous": _continuous,
    "support": _support,
}
