"""Ways to show that a term is measurable in one draw, or in two independent ones."""

from collections.abc import Iterator

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Finite, Support
from lagreg.kernel.notation import TRUE, And, Fn, ForAll, Implies, Need, Over
from lagreg.kernel.regularity import has_continuum, measurability
from lagreg.kernel.terms import REAL, Term, is_number, node, substitute, variable
from lagreg.logic.facts import Fact, axiom, follows
from lagreg.logic.normal import at, opened, simplified
from lagreg.logic.totals import function_of, variables_of
from lagreg.tactics.conditions.ways import Way, by_oracle, by_rule


def measurable_if(formula: Term) -> Iterator[Way]:
    """For a formula with its names written out."""
    return _in_one_draw(formula) if len(formula.data) == 1 else _in_two_draws(formula)


def sections_of(fact: Fact) -> list[Fact]:
    """What is measurable in two draws is so in each, with the other one held fixed."""
    if fact.formula.op != "measurable" or len(fact.formula.data) == 1:
        return []
    rules = [_sections(order) for order in (fact.formula, _transposed(fact.formula))]
    consequences = (rule.formula.args[0].args[1] for rule in rules)
    return [simplified(follows(each.args[1], fact, *rules)) for each in consequences]


def _transposed(formula: Term) -> Term:
    return node("measurable", formula.args[0], *formula.unscoped[::-1], data=formula.data[::-1])


def _sections(formula: Term) -> Fact:
    return axiom(axioms.sections, *formula.unscoped, function_of(formula))


def _composed(formula: Term) -> Iterator[Way]:
    body = formula.args[0]
    if body.op != "apply" or body.args[0] not in formula.data:  # a coordinate has no simpler parts
        yield by_rule(axiom(axioms.composed_by_parts, function_of(formula), *formula.unscoped))


def _in_one_draw(formula: Term) -> Iterator[Way]:
    (x,), (body,), law, f = *opened(formula), formula.args[1], function_of(formula)
    by_parts = by_rule(axiom(axioms.measurable_by_parts, law, f))
    comes_first = has_continuum(law) or not is_number(body.sort)
    if comes_first:
        yield by_parts
    if is_number(body.sort):
        rule = axiom(axioms.integrable_is_measurable, law, f)
        yield Way(Need(Finite(law))).beside(axiom(axioms.finitely_many_outcomes, law, f), rule)
        ways = [*_composed(formula), Way(Need(Over(("integrable", law), x, body))).beside(rule)]
        yield from ways[::-1] if body.op == "apply" else ways
    if law.op == "product" and body.op == "apply" and body.args[0] is x and x not in body.args[1].free:
        rule = axiom(axioms.coordinate, law.args[1], function_of(law), body.args[1])
        (j,), (factor,) = opened(law)
        y = variable("?point", REAL)
        yield Way(ForAll([j], Need(Over(("measurable", factor), y, y)))).beside(rule)
    if body.op == "mean" and x not in body.args[1].free:
        (y,), inner = variables_of(body), body.args[1]
        jointly = node("measurable", *at(body, y), law, inner, data=(x, y))
        exist = ForAll([x], Implies(Support(law, x), Need(Over(("integrable", inner), y, jointly.args[0]))))
        yield Way(And(Need(jointly), exist)).beside(_sections(jointly))
    if not comes_first:
        yield by_parts
    if law.op == "variable":
        yield by_oracle("measurability", _but_for_the_point(x, body, law), formula)


def _but_for_the_point(x: Term, body: Term, law: Term) -> Term:
    """The axiom's condition, but that the law measures its own points, as every ordinary law does."""
    other = variable("?law", law.sort)
    point = measurability(x, frozenset([x]), x, other)

    def granted(part: Term) -> Term:
        if part.op in ("and", "or", "forall"):
            return node(part.op, *map(granted, part.args), data=part.data)
        return TRUE if part is point else part

    return substitute(granted(measurability(body, frozenset([x]), x, other)), {other: law})


def _in_two_draws(formula: Term) -> Iterator[Way]:
    points, (body,) = opened(formula)
    straight = node("measurable", body, *formula.unscoped, data=points)
    turned = _sections(_transposed(straight))
    orders = [(*each.data, *each.unscoped, each) for each in (straight, _transposed(straight))]
    for x, y, first, second, _ in orders:
        if y not in body.free:
            rule = axiom(axioms.first_draw, first, second, Fn([x], body))
            yield Way(Need(Over(("measurable", first), x, body))).beside(rule, turned)
            return
    for x, y, first, second, order in orders:
        each = ForAll([x], Implies(Support(first, x), Need(Over(("measurable", second), y, body))))
        yield Way(And(Need(Finite(first)), each)).beside(_sections(order), turned)
    yield from _composed(straight)
    if body.op == "apply":
        yield Way(Need(_transposed(straight))).beside(turned)
