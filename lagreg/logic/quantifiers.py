"""Instances of universal facts, at the terms that a problem mentions."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache

from lagreg.kernel.notation import ZERO
from lagreg.kernel.terms import Term, fits, is_number, variable
from lagreg.logic.facts import Fact, assumed, supposing, witness
from lagreg.logic.lifting import ground_terms, head_and_arguments
from lagreg.logic.normal import at, opened, reached, specialised
from lagreg.logic.tidy import either, implies, negation, subtract

MAX_INSTANCES = 400
_TRIGGERING = {
    "apply",
    "call",
    "sum",
    "integral",
    "mean",
    "log",
    "exp",
    "support",
    "integrable",
    "measurable",
    "continuous",
}
_Slot = tuple[Hashable, int]


def _universals(formula: Term, asserted: bool) -> Iterator[tuple[Term, bool]]:
    """The outermost universal formulas, each with whether it is asserted or denied."""
    if formula.op == "forall":
        yield formula, asserted
    elif formula.op in ("and", "or", "not"):
        for part in formula.args:
            yield from _universals(part, asserted != (formula.op == "not"))


def _slots(term: Term) -> Iterator[tuple[_Slot, Term]]:
    if term.op in _TRIGGERING:
        head, args = head_and_arguments(term)
        for position, arg in enumerate(args):
            yield (args[0] if term.op == "apply" else head, position), arg


@cache
def _triggers(universal: Term) -> list[tuple[_Slot, Term]]:
    """The places where the bound variable stands as an argument, and the offset added to it there."""
    (x,), (body,) = opened(universal)
    parts, found = [body], []
    while parts:
        for term in ground_terms(parts.pop()):
            parts += opened(term)[1] if term.op == "forall" else ()
            for slot, arg in _slots(term):
                offset = (
                    ZERO
                    if arg is x
                    else subtract(arg, x)
                    if is_number(arg.sort) and is_number(x.sort)
                    else arg
                )
                if x in arg.free and offset.free <= universal.free:
                    found.append((slot, offset))
    return found


def values_for(universal: Term, terms: Iterable[Term]) -> list[Term]:
    """The values at which a universal formula speaks of one of the terms."""
    filled = [pair for term in sorted(terms, key=lambda term: term.key) for pair in _slots(term)]
    values = [
        arg if k is ZERO else subtract(arg, k)
        for slot, k in _triggers(universal)
        for place, arg in filled
        if place == slot
    ]
    return [value for value in dict.fromkeys(values) if fits(value.sort, universal.data[0].sort)]


def _witness(universal: Term) -> Term:
    return variable(f"!{universal.key}", universal.data[0].sort)


@cache
def _failure(universal: Term) -> Fact:
    """That a new constant witnesses the failure of a universal formula, if it fails."""
    x = _witness(universal)
    return reached(either(universal, negation(at(universal, x)[0])), witness(universal, x))


@cache
def _instance(universal: Term, value: Term) -> Fact:
    here = specialised(assumed(universal), value)
    return Fact(implies(universal, here.formula), lambda: supposing(universal, here))


def _skolemised(formulas: Sequence[Term]) -> tuple[list[Fact], list[Term]]:
    lemmas, witnesses, pending = [], [], list(formulas)
    while pending:
        for universal, asserted in _universals(pending.pop(), True):
            if not asserted:
                lemmas.append(_failure(universal))
                witnesses.append(_witness(universal))
                pending.append(negation(at(universal, witnesses[-1])[0]))
    return lemmas, witnesses


def instances(formulas: Sequence[Term], points: Sequence[Term]) -> list[Fact]:
    """Valid lemmas that tie each quantified subformula to instances of it, `points` among them."""
    lemmas, witnesses = _skolemised(formulas)
    stated = [*formulas, *(lemma.formula for lemma in lemmas)]
    pending = [u for f in stated for u, asserted in _universals(f, True) if asserted]
    skolemised = {universal for universal in pending if _witness(universal) in witnesses}
    skolemised -= {u for f in formulas for u, asserted in _universals(f, True) if asserted}
    pending = [universal for universal in dict.fromkeys(pending) if universal not in skolemised]
    if not pending:
        return lemmas
    ground = ground_terms(*stated)
    filled = defaultdict(list)
    for term in ground:
        for slot, arg in _slots(term):
            filled[slot].append(arg)
    for universal in pending:  # grows as nested quantifiers come to light
        sort, triggers = universal.data[0].sort, _triggers(universal)
        values = [*points, *witnesses]
        values += [arg if k is ZERO else subtract(arg, k) for slot, k in triggers for arg in filled[slot]]
        if not triggers or not is_number(sort):
            values += [term for term in ground if term.op == "variable" and term.sort == sort]
        for value in dict.fromkeys(values):
            if fits(value.sort, sort) and len(lemmas) < MAX_INSTANCES:
                instance = at(universal, value)[0]
                lemmas += [_instance(universal, value), *_skolemised([instance])[0]]
                pending += [u for u, asserted in _universals(instance, True) if asserted and u not in pending]
    return lemmas
