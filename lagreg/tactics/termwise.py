"""Sums, integrals and means are monotone and linear: compare them by comparing what is inside."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Extent, Max, Min
from lagreg.kernel.notation import ONE, ZERO, And, Converges, Eq, Fn, If, Need, Or, Range, range_of
from lagreg.kernel.terms import INTEGER, Term, inside, node
from lagreg.logic import tidy
from lagreg.logic.facts import Fact, axiom, follows, rewritten, supposing
from lagreg.logic.monomials import quotient
from lagreg.logic.normal import normal
from lagreg.logic.tidy import operands
from lagreg.logic.totals import TOTALS, constant, equal_inside, linear, signed_inside
from lagreg.tactics.context import Context, ProofError, Rule
from lagreg.tactics.relations import COMPARISONS, Chosen, Relation, linear_in, relation_in, replaced


@dataclass
class _Opening:
    """Totals of one kind, looked into at x. If their ranges differ, each is 0 outside its own."""

    x: Term
    totals: list[Term]
    chosen: Chosen

    @cached_property
    def ranges(self) -> list[Range]:
        return list(dict.fromkeys(map(range_of, self.totals)))

    @cached_property
    def guard(self) -> Term:
        extents = [Extent(over, self.x) for over in self.ranges]
        return Or(*extents) if len(extents) > 1 else extents[0]

    @cached_property
    def whole(self) -> Range:
        if len(self.ranges) == 1:
            return self.ranges[0]
        kinds, lows, highs = zip(*self.ranges, strict=True)
        return kinds[0], reduce(Min, lows), reduce(Max, highs)

    @property
    def exist(self) -> Term:
        return And(
            *(Need(Converges(range_of(total), self.x, inside(total, self.x)[0])) for total in self.totals)
        )

    def inside(self, total: Term) -> Term:
        (body,) = inside(total, self.x)
        return body if len(self.ranges) == 1 else If(Extent(range_of(total), self.x), body, ZERO)

    def restated(self, relation: Relation, by: Callable[[Term], Term]) -> Term:
        sides = (replaced(side, self.chosen, by, self.whole[0] == "mean") for side in relation[1:])
        return COMPARISONS[relation.kind](*sides)

    def _widened(self, total: Term, exist: Fact) -> Fact:
        over, f = range_of(total), Fn([self.x], inside(total, self.x)[0])
        rule = axiom(axioms.widening, over, f, *self.whole[1:])
        covers = follows(self.whole[1] <= total.args[1]), follows(total.args[2] <= self.whole[2])
        return follows(rule.formula.args[1], rule, exist, *covers)

    def summed(self, relation: Relation, pointwise: Fact, exist: Fact) -> Fact:
        """The relation between the totals, from that at x."""
        x, over = self.x, self.whole
        totals = list(dict.fromkeys(total for side in relation[1:] for total in linear_in(side, self.chosen)))

        def weight(by: Callable[[Term], Term], affine: bool) -> Term:
            left, right = (replaced(side, self.chosen, by, affine) for side in relation[1:])
            return right - left

        weights = [weight(lambda other: ONE if other is total else ZERO, False) for total in totals]  # noqa: B023
        start = weight(lambda _: ZERO, over[0] == "mean")
        wide = [self._widened(total, exist) for total in totals if len(self.ranges) > 1]
        parts = [(w, self.inside(total)) for w, total in zip(weights, totals, strict=True)]
        value = linear(over, x, start, parts, exist, *wide)[1]
        gap = node("add", start, *(w * body for w, body in parts))
        reasons = (supposing(self.guard, pointwise),) if wide else (pointwise,)
        if relation.kind == "eq":
            vanishes = equal_inside(over, x, follows(Eq(gap, ZERO), *reasons))
            sign = rewritten(vanishes, Eq(vanishes.formula.args[0], ZERO), constant(over, x, ZERO))
        else:
            here = follows(COMPARISONS[relation.kind](ZERO, gap), *reasons)
            sign = signed_inside(over, x, gap, here, strictly=relation.kind == "lt")
        sides = (value.right, ZERO) if relation.kind == "eq" else (ZERO, value.right)
        sign = rewritten(sign, COMPARISONS[relation.kind](*sides), value)
        narrowed = [
            follows(each.formula.args[-1] if each.formula.op == "and" else each.formula, each)
            for each in wide
        ]
        return follows(self.restated(relation, lambda total: total), sign, *narrowed)


def opens(x: Term, named: Sequence[Term] = ()) -> Chosen:
    """The totals that x can run through: those named, if any are, and those that were made at x."""

    def chosen(term: Term) -> bool:
        fits = term.op in TOTALS and term.data[0].sort == x.sort
        return fits and (not named or term in named or term.data[0] is x)

    return chosen


def compare(
    context: Context, x: Term, relations: Sequence[Relation], chosen: Chosen, rules: Iterable[Rule]
) -> None:
    """Adds the relations between the chosen totals. Outside a mean, their other terms are left out."""
    totals = [total for relation in relations for total in relation.totals(chosen)]
    if len({total.args[1] if total.op == "mean" else total.op for total in totals}) != 1:
        kind = "sums" if x.sort == INTEGER else "integrals, or means over one law,"
        raise ProofError(f"the goal must be linear in {kind} for {x.data}: ", context.goal)
    if totals[0].op != "mean":  # a strict inequality survives a mean, but not an empty range
        relations = [r._replace(kind="le") if r.kind == "lt" else r for r in relations]
    opening = _Opening(x, totals, chosen)
    exist = context.require_routine(opening.exist, "integrability")
    each = context.prove(
        And(*(opening.restated(r, opening.inside) for r in relations)), rules, [opening.guard], [x]
    )
    for r in relations:
        here = follows(opening.restated(r, opening.inside), each)
        summed = Fact(opening.restated(r, lambda total: total), partial(opening.summed, r, here, exist))
        context.add(summed, kind="termwise")


def spread(relation: Relation, x: Term, chosen: Chosen, exactly: bool) -> Relation | None:
    """With the terms outside the totals shared evenly over the range, if `exactly` without a division."""
    total, rest = relation.totals(chosen)[0], relation.rest(chosen)
    if total.op == "mean" or rest is ZERO:
        return None
    size = tidy.add(tidy.subtract(*total.unscoped[::-1]), ONE if total.op == "sum" else ZERO)
    share = quotient(rest, size) if exactly else rest * axioms.inverse(size)
    if share is None:
        return None
    even = node(total.op, normal(share), *total.unscoped, data=(x,))
    return relation._replace(right=relation.right + even)


def termwise(symbols: Any, *rules: Rule, over: Sequence[Any] = ()) -> Rule:
    """The goal's relations between sums, integrals or means, from the same relations at one point.

    An integer symbol opens the sums, whose ranges may differ. Another symbol opens the integrals, or the
    means over one law. `over` names the ones to open, if not all. A tuple of symbols opens one level after
    another. Terms outside are shared evenly over the range, or else left to the other facts.
    """
    if isinstance(symbols, tuple):
        inner = [termwise(symbols[1:], *rules)] if len(symbols) > 1 else rules
        return termwise(symbols[0], *inner, over=over)

    def run(context: Context) -> None:
        x, named = context.fresh(symbols), [context.read(term) for term in over]
        chosen = opens(x, named)
        plain = [r for r in map(relation_in, operands("and", context.goal)) if r and r.totals(chosen)]
        exact, divided = ([spread(r, x, chosen, exactly) or r for r in plain] for exactly in (True, False))
        failures = []
        for relations in dict.fromkeys(map(tuple, (exact, plain, divided if exact == plain else exact))):
            try:
                return compare(context, x, relations, chosen, rules)
            except ProofError as failure:
                failures.append(failure)
        is_alone = exact == plain and all(len(r.totals(chosen)) == 1 for r in plain)
        raise failures[-1 if is_alone else 0]  # one total is meant to be compared with its share

    return Rule(run, rules)
