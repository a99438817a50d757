"""Rules for derivatives, and for integrals through an antiderivative."""

from typing import Any

from lagreg.logic.algebra import (
    add,
    at_most,
    between,
    both,
    choice,
    equal,
    inverse,
    log,
    mul,
    negative,
    power,
    subtract,
)
from lagreg.logic.binders import at, bind, opened, substitute
from lagreg.logic.conditions import differentiand, smooth
from lagreg.logic.integrability import integrable
from lagreg.logic.terms import ONE, REAL, TRUE, ZERO, Term, number
from lagreg.tactics.context import Context, ProofError, Rule, brief


def _slope(term: Term, x: Term) -> Term:
    """The derivative in x, right wherever `smooth` holds."""
    if x not in term.free:
        return ZERO
    args = term.args
    match term.op:
        case "variable":
            return ONE
        case "add":
            return add(*(_slope(arg, x) for arg in args))
        case "mul":
            return add(*(mul(_slope(arg, x), *args[:i], *args[i + 1 :]) for i, arg in enumerate(args)))
        case "monomial":
            return mul(number(term.data), *[args[0]] * (term.data - 1), _slope(args[0], x))
        case "inverse":
            return negative(mul(term, term, _slope(args[0], x)))
        case "exp":
            return mul(term, _slope(args[0], x))
        case "log":
            return mul(inverse(args[0]), _slope(args[0], x))
        case "power":
            base, exponent = args
            by_base = mul(exponent, power(base, subtract(exponent, ONE)), _slope(base, x))
            return add(by_base, mul(term, log(base), _slope(exponent, x)))
        case "if" if x not in args[0].free:
            return choice(args[0], _slope(args[1], x), _slope(args[2], x))
        case "sum" if all(x not in limit.free for limit in term.unscoped):
            (j,), (summand,) = opened(term)
            return bind("sum", [j], _slope(summand, x), *term.unscoped)
    raise ProofError(f"cannot differentiate {brief(term)}; is an unfold missing?")


def _derivative(term: Term, context: Context) -> Term:
    x, body, order = differentiand(term)
    slope, here = body, {x: term.args[1]}
    for _ in range(order):
        slope = _slope(slope, x)
    context.require(substitute(smooth(body, x), here), "smoothness")
    return substitute(slope, here)


def differentiate(term: Any) -> Rule:
    """The value of a Derivative, or of a second one: Derivative(x, a, Derivative(y, x, f(y)))."""

    def run(context: Context) -> None:
        derivative = context.read_binder(term, "derivative")
        context.add(equal(derivative, _derivative(derivative, context)))

    return Rule(run)


def integrate(term: Any, symbol: Any, antiderivative: Any, *rules: Rule) -> Rule:
    """An Integral as the increase of `antiderivative`, an expression in `symbol`.

    It must be smooth on the closed interval, and `rules` show that its derivative is the integrand.
    """

    def run(context: Context) -> None:
        integral = context.read_binder(term, "integral")
        low, high = integral.unscoped
        x, primitive = context.child(TRUE).fresh(symbol, integral), context.read(antiderivative, REAL)
        if x.sort != REAL:
            raise ProofError(f"{symbol} must be a real symbol")
        context.require(at_most(low, high), "the order of the limits")
        goal = both(smooth(primitive, x), equal(_slope(primitive, x), at(integral, x)[0]))
        context.prove(goal, rules, [between(low, x, high)], [x])
        context.note(integrable(integral))
        context.add(equal(integral, subtract(*(substitute(primitive, {x: end}) for end in (high, low)))))

    return Rule(run, rules)
