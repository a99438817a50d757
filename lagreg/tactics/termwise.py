"""Sums, integrals and means are monotone and linear: compare them by comparing what is inside."""

from collections.abc import Callable, Sequence
from typing import Any

from lagreg.logic.algebra import add, at_most, below, both, choice, either, equal, mul, need, operands
from lagreg.logic.binders import at, extent
from lagreg.logic.integrability import integrable
from lagreg.logic.terms import INTEGER, ZERO, Term, is_number
from lagreg.tactics.context import Context, ProofError, Rule, brief

_Relation = tuple[Callable[[Term, Term], Term], Term, Term]


def _relation(formula: Term) -> _Relation | None:
    if formula.op in ("le", "eq") and is_number(formula.args[0].sort):
        return at_most if formula.op == "le" else equal, *formula.args  # type: ignore[return-value]
    if formula.op == "not" and formula.args[0].op == "le":
        return below, formula.args[0].args[1], formula.args[0].args[0]
    return None


def _linear_in(term: Term, chosen: Callable[[Term], bool]) -> list[Term]:
    """The chosen binders in which `term` is affine. In a product, those of one factor only."""
    if chosen(term):
        return [term]
    parts = term.args if term.op in ("add", "mul") else term.args[1:] if term.op == "if" else ()
    found = [binders for part in parts if (binders := _linear_in(part, chosen))]
    return [binder for binders in (found[:1] if term.op == "mul" else found) for binder in binders]


def _replaced(term: Term, chosen: Callable[[Term], bool], by: Callable[[Term], Term], affine: bool) -> Term:
    """`term` with `by` applied to those binders. Its constant part is dropped unless `affine`."""
    if chosen(term):
        return by(term)
    if not _linear_in(term, chosen):
        return term if affine else ZERO
    if term.op == "mul":
        linear = next(factor for factor in term.args if _linear_in(factor, chosen))
        return mul(*(_replaced(f, chosen, by, affine) if f is linear else f for f in term.args))
    parts = [_replaced(part, chosen, by, affine) for part in term.args[term.op == "if" :]]
    return choice(term.args[0], *parts) if term.op == "if" else add(*parts)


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
            opens = term.op in ("sum", "integral", "mean") and term.data[0].sort == x.sort
            return opens and (not named or term in named)

        def opened(relation: _Relation) -> list[Term]:
            return [*_linear_in(relation[1], chosen), *_linear_in(relation[2], chosen)]

        relations = [r for r in map(_relation, operands("and", context.goal)) if r and opened(r)]
        targets = [binder for relation in relations for binder in opened(relation)]
        measures = {binder.args[1] if binder.op == "mean" else binder.op for binder in targets}
        if len(measures) != 1:
            kind = "sums" if x.sort == INTEGER else "integrals, or means over one law,"
            raise ProofError(f"the goal must be linear in {kind} for {symbols}: {brief(context.goal)}")
        exist = both(*(need(integrable(binder)) for binder in targets if binder.op != "sum"))
        context.require_routine(exist, "integrability")
        is_mean = targets[0].op == "mean"
        ranges = {binder: extent(binder, x) for binder in targets}

        def inside(binder: Term) -> Term:
            body = at(binder, x)[0]
            return body if len(set(ranges.values())) == 1 else choice(ranges[binder], body, ZERO)

        def restated(by: Callable[[Term], Term]) -> Term:
            # A strict inequality survives a mean, but not an empty range.
            return both(
                *(
                    (at_most if compare is below and not is_mean else compare)(
                        *(_replaced(side, chosen, by, is_mean) for side in sides)
                    )
                    for compare, *sides in relations
                )
            )

        context.prove(restated(inside), rules, [either(*ranges.values())], [x])
        context.add(restated(lambda binder: binder))

    return Rule(run, rules)
