"""Rules for derivatives, and for integrals through an antiderivative."""

from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.notation import And, Between, Eq, Fn
from lagreg.kernel.terms import REAL, Rejected, Term, inside, substitute, subterms
from lagreg.logic.antiderivatives import antiderivative_of
from lagreg.logic.facts import Fact, axiom, conclusion_of, conjuncts, follows, rewritten
from lagreg.logic.names import Name, is_abbreviated
from lagreg.logic.normal import at, joined, simplifying, unfolded, unfolding
from lagreg.logic.totals import function_of, throughout
from lagreg.tactics.context import Context, ProofError, Rule


def _differentiated(function: Term, point: Term) -> tuple[Term, Fact, Term]:
    """A condition, that it makes the function smooth at the point with a slope, and that slope."""
    try:
        rule = axiom(axioms.smooth_by_parts, function, point)
    except Rejected:
        raise ProofError("cannot differentiate ", function.args[0], "; is an unfold missing?") from None
    denied, conclusion = rule.formula.args
    return denied.args[0], rule, conclusion.args[1].args[1]


def _hiding(term: Term, *moving: Term) -> frozenset[Name]:
    """The names that hide how a term depends on the variables, or on that of a derivative in it."""
    variables = {*moving, *(part.data[0] for part in subterms(term) if part.op == "derivative")}
    names = frozenset(part.data for part in subterms(term) if is_abbreviated(part) and part.free & variables)
    return names and names | _hiding(unfolded(term, names), *moving)


def slope_of(derivative: Term, context: Context) -> Fact:
    plain = unfolding(derivative, _hiding(derivative))
    condition, rule, slope = _differentiated(function_of(plain.right), plain.right.args[1])
    return joined(plain, follows(Eq(plain.right, slope), rule, context.require(condition, "smoothness")))


def differentiate(term: Any) -> Rule:
    """The value of a Derivative, or of a second one: Derivative(x, a, Derivative(y, x, f(y)))."""
    return Rule(lambda context: context.add(slope_of(context.read_binder(term, "derivative"), context)))


def integrate(term: Any, symbol: Any = None, antiderivative: Any = None, *rules: Rule) -> Rule:
    """An Integral as the increase of `antiderivative`, an expression in `symbol`, or of an elementary one.

    It must be smooth on the closed interval, and `rules` show that its derivative is the integrand.
    """

    def run(context: Context) -> None:
        integral = context.read_binder(term, "integral")
        low, high = integral.unscoped
        x = context.new_variable(REAL) if symbol is None else context.child().fresh(symbol, integral)
        primitive = antiderivative_of(at(integral, x)[0], x) if antiderivative is None else antiderivative
        if primitive is None:
            raise ProofError("no antiderivative is known for ", integral, "; give one")
        primitive = context.read(primitive, REAL)
        if x.sort != REAL:
            raise ProofError(f"{symbol} must be a real symbol")
        in_order, between = context.require(low <= high, "the order of the limits"), Between(low, x, high)
        names = _hiding(primitive, x)
        plain, written_out = unfolded(primitive, names), Rule(lambda inner: inner.unfold(names))
        (condition, rule, slope), (body,) = _differentiated(Fn([x], plain), x), inside(integral, x)
        shown = context.prove(And(condition, Eq(slope, body)), [written_out, *rules], [between], [x])
        smooth, has_slope = conjuncts(conclusion_of(rule, shown))
        is_body = rewritten(has_slope, Eq(has_slope.formula.args[0], body), follows(Eq(slope, body), shown))
        each = throughout(x, between, follows(And(smooth.formula, is_body.formula), smooth, is_body))
        theorem = axiom(axioms.fundamental_theorem, function_of(integral), Fn([x], plain), low, high)
        exists, value = conjuncts(conclusion_of(theorem, in_order, each))
        ends = [simplifying(substitute(primitive, {x: end}), names) for end in (low, high)]
        context.note(exists)
        context.add(value, *(ends if names else ()))

    return Rule(run, rules)


def trigonometry(angle: Any = 0) -> Rule:
    """sin and cos at 0; that sin is 0 at π, and positive at an `angle` between; π as an arctangent."""

    def run(context: Context) -> None:
        context.add(axiom(axioms.waves, context.read(angle, REAL)))
        context.add(axiom(axioms.arctangent))

    return Rule(run)
