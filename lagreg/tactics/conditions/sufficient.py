"""What is enough for a sign or a property, by the shape of its terms."""

from collections.abc import Iterator
from contextlib import suppress

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Extent, Finite
from lagreg.kernel.notation import (
    ONE,
    TRUE,
    ZERO,
    And,
    Converges,
    Eq,
    Exists,
    ForAll,
    Implies,
    Need,
    Not,
    Or,
    Range,
    Within,
    range_of,
)
from lagreg.kernel.terms import INTEGER, REAL, Rejected, Term, inside, node, number, variable
from lagreg.logic import elementary
from lagreg.logic.facts import (
    Fact,
    assumed,
    axiom,
    congruent,
    follows,
    for_each,
    instance,
    lemma,
    proved,
    released,
    witness,
)
from lagreg.logic.normal import expanding, expansion, opened, spelled_out, unfolding
from lagreg.logic.signs import POSITIVE, bounds, product_signs, sign
from lagreg.logic.tidy import coefficient, operands
from lagreg.logic.totals import function_of, lifted, linear, signed_inside
from lagreg.tactics.conditions.integrability import integrable_if
from lagreg.tactics.conditions.measurability import measurable_if
from lagreg.tactics.conditions.ways import Way, by_rule


def _signed(term: Term, strictly: bool) -> Term:
    return Need(ZERO < term if strictly else ZERO <= term)


@lemma
def _quotient_sign(x: Term, y: Term) -> Fact:
    return follows(Implies(ZERO < x, And(Implies(ZERO <= x * y, ZERO <= y), Implies(ZERO < x * y, ZERO < y))))


def _inside(over: Range, x: Term, body: Term, strictly: bool, beside: Term = TRUE) -> Way:
    """The sign of a total, from that of its body."""
    each = ForAll([x], Implies(Within(over, x), _signed(body, strictly)))

    def reasons(known: Fact) -> list[Fact]:
        guard = assumed((Within if strictly else Extent)(over, x))
        here = follows(_signed(body, strictly), instance(follows(each, known), x), guard)
        return [signed_inside(over, x, body, here, known, strictly=strictly)]

    return Way(And(beside, each), reasons)


def _under_one_mean(total: Term, mean: Term, strictly: bool) -> Way:
    (x,), over, parts = opened(mean)[0], range_of(mean), [coefficient(part) for part in total.args]
    is_alike = [part.op == "mean" and part.args[1] is mean.args[1] for _, part in parts]
    means = [
        (number(w), inside(part, x)[0]) for (w, part), alike in zip(parts, is_alike, strict=True) if alike
    ]
    rest = node("add", *(part for part, alike in zip(total.args, is_alike, strict=True) if not alike))
    exist = And(*(Need(Converges(over, x, body)) for _, body in means))
    way = _inside(over, x, node("add", rest, *(weight * body for weight, body in means)), strictly, exist)
    return Way(way.condition, lambda known: [*way.reasons(known), linear(over, x, rest, means, known)[1]])


def _combined(total: Term, strictly: bool) -> Iterator[Way]:
    """A difference has a sign if it does over a common divisor, or under a common mean."""
    for taken in (part for weight, part in map(coefficient, total.args) if weight < 0):
        for factor in operands("mul", taken):
            if factor.op == "inverse" and sign(factor) == POSITIVE and (mean := factor.args[0]).op == "mean":
                cleared = node("add", *(mean * part for part in total.args))
                yield Way(_signed(cleared, strictly)).beside(_quotient_sign(mean, total), bounds(mean))
        if taken.op == "mean":
            yield _under_one_mean(total, taken, strictly)


def _by_factors(term: Term) -> list[Fact]:
    if term.op == "inverse":
        return [elementary.inverse_sign(*term.args)]
    return list(product_signs(term.args * (term.data or 1)))


def _positive_if(term: Term, strictly: bool) -> Iterator[Way]:
    """Ways to the sign of a term, from the signs of its parts."""
    args = term.args
    match term.op:
        case "mul" | "monomial" | "inverse":
            yield Way(And(*(_signed(arg, strictly) for arg in args)), lambda _: _by_factors(term))
        case "min":
            yield Way(And(*(_signed(arg, strictly) for arg in args)))
        case "add":
            yield from _combined(term, strictly)
            for chosen in args if strictly else [None]:
                yield Way(And(*(_signed(part, part is chosen) for part in args)))
        case "max":
            yield from (Way(_signed(arg, strictly)) for arg in args)
        case "power":
            yield Way(_signed(args[0], True), lambda _: [elementary.power_bounds(*args)])
        case "log":
            yield Way(
                Need(ONE < args[0] if strictly else ONE <= args[0]), lambda _: [elementary.log_bounds(*args)]
            )
        case "if":
            yield Way(
                And(Implies(args[0], _signed(args[1], strictly)), Or(args[0], _signed(args[2], strictly)))
            )
        case "mean" | "sum":
            (x,), (body,) = opened(term)
            filled = Need(args[1] <= args[2]) if term.op == "sum" and strictly else TRUE
            yield _inside(range_of(term), x, body, strictly, filled)


def _has_sign_if(term: Term, strictly: bool) -> Iterator[Way]:
    spelled = spelled_out(term)
    alike = congruent(_signed(term, strictly), _signed(spelled, strictly), unfolding(term, None))
    return (way if spelled is term else way.beside(alike) for way in _positive_if(spelled, strictly))


def _has_supremum_if(formula: Term) -> Iterator[Way]:
    """One over the integers of a range exists if the lower end is among them."""
    ((x,), (_, member)), f, p = opened(formula), function_of(formula), function_of(formula, 1)
    order = [part.args for part in operands("and", member) if part.op == "le" and x.sort == INTEGER]
    for high in [high for low, high in order if low is x and x not in high.free][:1]:
        for low in (low for low, end in order if end is x and x not in low.free and low.sort == INTEGER):
            few = for_each([x], follows(Implies(member, And(low <= x, x <= high))))
            yield Way(Need(p(low))).beside(axiom(axioms.finitely_many_values, f, p, low, high), few)
    yield _bounded_above(formula, x)


def _bounded_above(formula: Term, x: Term) -> Way:
    """A set has a supremum if it has a member and an upper bound."""
    points = variable(f"{x.data} member", x.sort), variable(f"{x.data} bound", REAL)
    rule = axiom(axioms.supremum, function_of(formula), function_of(formula, 1), *points)
    exist = [Exists(*pair) for pair in zip(points, rule.formula.args[0].args[0].args, strict=True)]
    named = [witness(some.args[0], point) for some, point in zip(exist, points, strict=True)]
    return Way(
        Need(And(*exist)), lambda known: [proved(released(follows(formula, rule, known, *named).theorem))]
    )


def _finite_if(law: Term) -> Iterator[Way]:
    if law.op in ("uniform", "product", "bind"):
        way = by_rule(axiom(axioms.finite, law))
        yield way._replace(condition=Need(way.condition))
    elif law.op == "if":
        yield Way(Need((equation := lifted(Finite(law), 0)).right)).beside(equation)
    elif law.op == "call":
        yield Way(Need(Finite(expansion(law)))).beside(
            congruent(Finite(law), Finite(expansion(law)), expanding(law))
        )


def _regular_if(formula: Term) -> Iterator[Way]:
    """For a formula with its names written out."""
    match formula.op:
        case "and":
            yield Way(formula)
        case "integrable":
            yield from integrable_if(formula)
        case "measurable":
            yield from measurable_if(formula)
        case "continuous" if formula.args[0].op != "variable":
            with suppress(Rejected):
                yield by_rule(axiom(axioms.continuous_by_parts, *formula.args))
        case "smooth":
            with suppress(Rejected):
                yield by_rule(axiom(axioms.smooth_by_parts, function_of(formula), formula.args[1]))


def sufficient(formula: Term) -> Iterator[Way]:
    match formula.op, formula.args:
        case "call", _ if formula.data.is_domain:
            yield Way(expansion(formula)).beside(expanding(formula))
        case "finite", (law,):
            yield from _finite_if(law)
        case "continuous" | "integrable" | "measurable" | "smooth", _:
            yield from (way.beside(unfolding(formula, None)) for way in _regular_if(spelled_out(formula)))
        case "has_sup", _:
            yield from _has_supremum_if(formula)
        case "or", options:
            yield from (Way(Need(option)) for option in options)
        case "le", (low, term) if low is ZERO:
            yield from _has_sign_if(term, strictly=False)
        case "not", (denied,) if denied.op == "le" and denied.args[1] is ZERO:
            yield from _has_sign_if(denied.args[0], strictly=True)
        case "not", (denied,) if denied.op == "eq" and ZERO in denied.args:
            term = denied.args[denied.args[0] is ZERO]
            if term.op in ("mul", "monomial", "inverse"):
                yield Way(
                    And(*(Need(Not(Eq(factor, ZERO))) for factor in term.args)), lambda _: _by_factors(term)
                )
            else:
                yield from _has_sign_if(term, strictly=True)
