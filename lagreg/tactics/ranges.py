"""Rules that rearrange the range of a sum, an integral or a mean. Each adds one equation."""

from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.notation import ONE, ZERO, And, Between, Eq, ForAll, Need, Over, range_of
from lagreg.kernel.terms import INTEGER, Term, number
from lagreg.logic.facts import axiom, conclusion_of
from lagreg.logic.normal import joined, with_normal_right
from lagreg.logic.totals import function_of
from lagreg.tactics.conditions.ways import Way, by_oracle
from lagreg.tactics.context import Context, ProofError, Rule
from lagreg.tactics.rewriting import decided


def reindex(term: Any, scale: Any, shift: Any) -> Rule:
    """Puts scale*k + shift for the variable. The scale is -1, or 1 for a sum, or positive for an integral."""

    def run(context: Context) -> None:
        total = context.read_binder(term, "sum", "integral")
        sort = total.data[0].sort
        a, b = context.read(scale, sort), context.read(shift, sort)
        if a is number(-1):
            return context.add(axiom(axioms.reindexing, range_of(total), function_of(total), a, b))
        is_allowed = context.require(Eq(a, ONE) if sort == INTEGER else ZERO < a, "the scale of a reindexing")
        rule = axiom(axioms.reindexing, range_of(total), function_of(total), ONE if sort == INTEGER else a, b)
        context.add(conclusion_of(rule, is_allowed))

    return Rule(run)


def _product_parts(mean: Term) -> tuple[Term, Term, Term]:
    """The size and the factors of the Product, and the function."""
    if (law := mean.args[1]).op != "product":
        raise ProofError(law, " is no Product; is an unfold missing?")
    return law.args[1], function_of(law), function_of(mean)


def redraw(term: Any, index: Any) -> Rule:
    """Independence: under a Product, one coordinate may be drawn again."""

    def run(context: Context) -> None:
        mean, i = context.read_binder(term, "mean"), context.read(index, INTEGER)
        parts, law = _product_parts(mean), mean.args[1]
        in_range = context.require(Between(ONE, i, parts[0]), "the range of the coordinate")
        rule = axiom(axioms.independence, *parts, i)
        goal, exists = rule.formula.args[1], Need(Over(("integrable", law), mean.data[0], mean.args[0]))
        ways = (
            Way(ForAll(law.data, Need(axioms.Finite(law.args[0])))).beside(rule, in_range),
            by_oracle("independence", And(exists, in_range.formula), goal),  # the axiom is for finite laws
        )
        equation = with_normal_right(context.require_routine(goal, "integrability", ways))
        context.add(joined(equation, decided(equation.right, context)))

    return Rule(run)


def peel(term: Any) -> Rule:
    """Splits off the last term of a sum, or the last coordinate of a mean over a Product, if there is one.

    A mean over Uniform(a, b) becomes an integral.
    """

    def run(context: Context) -> None:
        total = context.read_binder(term, "sum", "mean")
        if total.op == "sum":
            context.add(axiom(axioms.last_term, function_of(total), *total.unscoped))
        elif total.args[1].op == "uniform":
            context.add(axiom(axioms.uniform_mean, *total.args[1].args, function_of(total)))
        else:
            context.add(axiom(axioms.last_coordinate, *_product_parts(total)))

    return Rule(run)
