"""Rules for derivatives, and for integrals through an antiderivative."""

from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.notation import And, Between, Eq, Fn
from lagreg.kernel.terms import REAL, Rejected, Term, inside
from lagreg.logic.facts import Fact, axiom, conclusion_of, conjuncts, follows, rewritten
from lagreg.logic.totals import function_of, throughout
from lagreg.tactics.context import Context, ProofError, Rule, brief


def _differentiated(function: Term, point: Term) -> tuple[Term, Fact, Term]:
    """A condition, that it makes the function smooth at the point with a slope, and that slope."""
    try:
        rule = axiom(axioms.smooth_by_parts, function, point)
    except Rejected:
        raise ProofError(f"cannot differentiate {brief(function.args[0])}; is an unfold missing?") from None
    denied, conclusion = rule.formula.args
    return denied.args[0], rule, conclusion.args[1].args[1]


def differentiate(term: Any) -> Rule:
    """The value of a Derivative, or of a second one: Derivative(x, a, Derivative(y, x, f(y)))."""

    def run(context: Context) -> None:
        derivative = context.read_binder(term, "derivative")
        condition, rule, slope = _differentiated(function_of(derivative), derivative.args[1])
        context.add(follows(Eq(derivative, slope), rule, context.require(condition, "smoothness")))

    return Rule(run)


def integrate(term: Any, symbol: Any, antiderivative: Any, *rules: Rule) -> Rule:
    """An Integral as the increase of `antiderivative`, an expression in `symbol`.

    It must be smooth on the closed interval, and `rules` show that its derivative is the integrand.
    """

    def run(context: Context) -> None:
        integral = context.read_binder(term, "integral")
        low, high = integral.unscoped
        x, primitive = context.child().fresh(symbol, integral), context.read(antiderivative, REAL)
        if x.sort != REAL:
            raise ProofError(f"{symbol} must be a real symbol")
        in_order, between = context.require(low <= high, "the order of the limits"), Between(low, x, high)
        (condition, rule, slope), (body,) = _differentiated(Fn([x], primitive), x), inside(integral, x)
        shown = context.prove(And(condition, Eq(slope, body)), rules, [between], [x])
        smooth, has_slope = conjuncts(conclusion_of(rule, shown))
        is_body = rewritten(has_slope, Eq(has_slope.formula.args[0], body), follows(Eq(slope, body), shown))
        each = throughout(x, between, follows(And(smooth.formula, is_body.formula), smooth, is_body))
        theorem = axiom(axioms.fundamental_theorem, function_of(integral), Fn([x], primitive), low, high)
        exists, value = conjuncts(conclusion_of(theorem, in_order, each))
        context.note(exists)
        context.add(value)

    return Rule(run, rules)


def trigonometry(angle: Any = 0) -> Rule:
    """sin and cos at 0; that sin is 0 at π, and positive at an `angle` between; π as an arctangent."""

    def run(context: Context) -> None:
        context.add(axiom(axioms.waves, context.read(angle, REAL)))
        context.add(axiom(axioms.arctangent))

    return Rule(run)
