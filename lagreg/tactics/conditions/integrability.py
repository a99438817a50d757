"""Ways to show that a mean exists. Nothing is presumed of a law or a function."""

from collections.abc import Iterator

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Abs, Finite, Support
from lagreg.kernel.notation import (
    ONE,
    TRUE,
    ZERO,
    And,
    Fn,
    ForAll,
    Implies,
    Need,
    Not,
    Or,
    Over,
    Within,
    range_of,
)
from lagreg.kernel.regularity import has_continuum
from lagreg.kernel.terms import Term, node
from lagreg.logic import elementary
from lagreg.logic.facts import Fact, assumed, axiom, congruent, follows, lemma, supposing
from lagreg.logic.normal import opened
from lagreg.logic.signs import at_most_one, bounds, sign
from lagreg.logic.tidy import negative, operands, product
from lagreg.logic.totals import function_of, linear, scaled, taken, throughout
from lagreg.tactics.conditions.ways import Way, by_rule


def integrable_if(formula: Term) -> Iterator[Way]:
    """For a formula with its names written out. The simplest way comes first."""
    law, f = formula.args[1], function_of(formula)
    if not has_continuum(law):
        yield Way(Need(Finite(law)), lambda _: [axiom(axioms.finitely_many_outcomes, law, f)])
    yield by_rule(axiom(axioms.bounded_by_parts, law, f))
    (x,), (body,) = opened(formula)
    factors = operands("mul", body)
    if fixed := [factor for factor in factors if x not in factor.free]:
        yield _combination(law, x, [(product(*fixed), product(*(f for f in factors if f not in fixed)))])
        return
    for factor in factors:
        if way := _by_factor(law, x, factor, product(*(other for other in factors if other is not factor))):
            yield way


def _exists(law: Term, x: Term, body: Term) -> Term:
    return Over(("integrable", law), x, body)


def _combination(law: Term, x: Term, parts: list[tuple[Term, Term]]) -> Way:
    condition = And(*(Need(_exists(law, x, body)) for _, body in parts))
    return Way(condition, lambda known: linear(("mean", law), x, ZERO, parts, known)[:1])


def _below(law: Term, x: Term, body: Term, bound: Term, *reasons: Fact) -> list[Fact]:
    smaller = throughout(x, Support(law, x), follows(Abs(body) <= Abs(bound), *reasons))
    return [axiom(axioms.domination, law, Fn([x], body), Fn([x], bound)), smaller]


def _dominated(law: Term, x: Term, body: Term, bound: Term) -> Way:
    condition = And(Need(_exists(law, x, bound)), Need(Over(("measurable", law), x, body)))
    return Way(condition, lambda _: _below(law, x, body, bound))


@lemma
def _scaled(x: Term, y: Term, bound: Term) -> Fact:
    return follows(Implies(Abs(y) <= bound, Abs(x * y) <= Abs(bound * x)))


def _by_factor(law: Term, x: Term, factor: Term, rest: Term) -> Way | None:
    op, args, whole = factor.op, factor.args, _exists(law, x, rest * factor)
    is_steady = all(x not in arg.free for arg in (args[:1] if op == "if" else factor.unscoped))
    if op == "add":
        return _combination(law, x, [(ONE, rest * part) for part in args])
    if op in ("abs", "min", "max") and rest is ONE:
        return _dominated(law, x, factor, args[0] if op == "abs" else Abs(args[0]) + Abs(args[1]))
    if op == "if" and is_steady:
        then, otherwise = (_exists(law, x, rest * branch) for branch in args[1:])
        cases = (args[0], then), (Not(args[0]), otherwise)
        alike = [
            supposing(case, congruent(whole, part, taken(factor, assumed(case)))) for case, part in cases
        ]
        return Way(And(Implies(args[0], Need(then)), Or(args[0], Need(otherwise)))).beside(*alike)
    if op in ("sum", "mean") and is_steady:
        (y,), (inner,), over = *opened(factor), range_of(factor)
        each = ForAll([y], Implies(Within(over, y), Need(_exists(law, x, rest * inner))))
        moved = scaled(over, y, rest, inner)
        return Way(
            And(Need(Finite(args[1])) if op == "mean" else TRUE, each),
            lambda _: [
                axiom(axioms.exchange, over, ("mean", law), Fn([y, x], rest * inner)),
                congruent(_exists(law, x, moved.formula.args[0]), _exists(law, x, moved.right), moved),
            ],
        )
    values = _values(factor)
    if all(x not in v.free or at_most_one(v) or (v.op == "exp" and sign(negative(*v.args))) for v in values):
        bound = node("add", ONE, *(Abs(value) for value in values if x not in value.free))
        small = follows(Abs(factor) <= bound, *(f for v in values if x in v.free for f in _small(v)))
        return Way(
            And(Need(Over(("measurable", law), x, factor)), Need(_exists(law, x, rest))),
            lambda known: [
                *linear(("mean", law), x, ZERO, [(bound, rest)], known)[:1],
                axiom(axioms.integrable_is_measurable, law, Fn([x], rest)),
                axiom(axioms.composed_by_parts, Fn([x], rest * factor), law),
                *_below(law, x, rest * factor, bound * rest, _scaled(rest, factor, bound), small),
            ],
        )
    return None


def _values(term: Term) -> list[Term]:
    return [value for branch in term.args[1:] for value in _values(branch)] if term.op == "if" else [term]


def _small(term: Term) -> list[Fact]:
    """Why a term lies between 0 and 1."""
    decays = [elementary.exp_bounds(*term.args), bounds(negative(*term.args))] if term.op == "exp" else []
    return [bounds(term), *decays]
