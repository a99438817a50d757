"""Sums, integrals and means are monotone and linear: compare them by comparing what is inside."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any, NamedTuple

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Extent, Max, Min
from lagreg.kernel.notation import ONE, ZERO, And, Converges, Eq, Fn, If, Need, Or, Range, range_of
from lagreg.kernel.terms import INTEGER, Term, inside, is_number, node
from lagreg.logic.facts import Fact, axiom, follows, rewritten, supposing
from lagreg.logic.tidy import operands
from lagreg.logic.totals import TOTALS, constant, equal_inside, linear, signed_inside
from lagreg.tactics.context import Context, ProofError, Rule, brief

_Chosen = Callable[[Term], bool]
_COMPARISONS = {"le": Term.__le__, "lt": Term.__lt__, "eq": Eq}


class _Relation(NamedTuple):
    kind: str
    left: Term
    right: Term


def _relation(formula: Term) -> _Relation | None:
    if formula.op in ("le", "eq") and is_number(formula.args[0].sort):
        return _Relation(formula.op, *formula.args)
    if formula.op == "not" and formula.args[0].op == "le":
        return _Relation("lt", *formula.args[0].args[::-1])
    return None


def _linear_in(term: Term, chosen: _Chosen) -> list[Term]:
    """The chosen binders in which `term` is affine. In a product, those of one factor only."""
    if chosen(term):
        return [term]
    parts = term.args if term.op in ("add", "mul") else term.args[1:] if term.op == "if" else ()
    found = [binders for part in parts if (binders := _linear_in(part, chosen))]
    return [binder for binders in (found[:1] if term.op == "mul" else found) for binder in binders]


def _replaced(term: Term, chosen: _Chosen, by: Callable[[Term], Term], affine: bool) -> Term:
    """`term` with `by` applied to those binders. Its constant part is dropped unless `affine`."""
    if chosen(term):
        return by(term)
    if not _linear_in(term, chosen):
        return term if affine else ZERO
    if term.op == "mul":
        linear = next(factor for factor in term.args if _linear_in(factor, chosen))
        return node("mul", *(_replaced(f, chosen, by, affine) if f is linear else f for f in term.args))
    parts = [_replaced(part, chosen, by, affine) for part in term.args[term.op == "if" :]]
    return If(term.args[0], *parts) if term.op == "if" else node("add", *parts)


@dataclass
class _Opening:
    """Totals of one kind, looked into at x. If their ranges differ, each is 0 outside its own."""

    x: Term
    totals: list[Term]
    chosen: _Chosen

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

    def restated(self, relation: _Relation, by: Callable[[Term], Term]) -> Term:
        sides = (_replaced(side, self.chosen, by, self.whole[0] == "mean") for side in relation[1:])
        return _COMPARISONS[relation.kind](*sides)

    def _widened(self, total: Term, exist: Fact) -> Fact:
        over, f = range_of(total), Fn([self.x], inside(total, self.x)[0])
        rule = axiom(axioms.widening, over, f, *self.whole[1:])
        covers = follows(self.whole[1] <= total.args[1]), follows(total.args[2] <= self.whole[2])
        return follows(rule.formula.args[1], rule, exist, *covers)

    def summed(self, relation: _Relation, pointwise: Fact, exist: Fact) -> Fact:
        """The relation between the totals, from that at x."""
        x, over = self.x, self.whole
        totals = list(
            dict.fromkeys(total for side in relation[1:] for total in _linear_in(side, self.chosen))
        )

        def weight(by: Callable[[Term], Term], affine: bool) -> Term:
            left, right = (_replaced(side, self.chosen, by, affine) for side in relation[1:])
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
            here = follows(_COMPARISONS[relation.kind](ZERO, gap), *reasons)
            sign = signed_inside(over, x, gap, here, strictly=relation.kind == "lt")
        sides = (value.right, ZERO) if relation.kind == "eq" else (ZERO, value.right)
        sign = rewritten(sign, _COMPARISONS[relation.kind](*sides), value)
        narrowed = [
            follows(each.formula.args[-1] if each.formula.op == "and" else each.formula, each)
            for each in wide
        ]
        return follows(self.restated(relation, lambda total: total), sign, *narrowed)


def termwise(symbols: Any, *rules: Rule, over: Sequence[Any] = ()) -> Rule:
    """The goal's relations between sums, integrals or means, from the same relations at one point.

    An integer symbol opens the sums; their ranges may differ, and terms outside any sum are left to
    the other facts. Another symbol opens the integrals, or the means over one law. `over` names the
    ones to open, if not all. A tuple of symbols opens one level after another.
    """
    if isinstance(symbols, tuple):
        inner = [termwise(symbols[1:], *rules)] if len(symbols) > 1 else rules
        return termwise(symbols[0], *inner, over=over)

    def run(context: Context) -> None:
        x, named = context.fresh(symbols), [context.read(term) for term in over]

        def chosen(term: Term) -> bool:
            opens = term.op in TOTALS and term.data[0].sort == x.sort
            return opens and (not named or term in named)

        def opened(relation: _Relation) -> list[Term]:
            return [*_linear_in(relation.left, chosen), *_linear_in(relation.right, chosen)]

        relations = [r for r in map(_relation, operands("and", context.goal)) if r and opened(r)]
        totals = [total for relation in relations for total in opened(relation)]
        if len({total.args[1] if total.op == "mean" else total.op for total in totals}) != 1:
            kind = "sums" if x.sort == INTEGER else "integrals, or means over one law,"
            raise ProofError(f"the goal must be linear in {kind} for {symbols}: {brief(context.goal)}")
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
            context.add(summed)

    return Rule(run, rules)
