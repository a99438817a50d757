"""Instances of universal facts, at the terms that a problem mentions."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from lagreg.logic.algebra import either, implies, negation, subtract
from lagreg.logic.binders import at, opened
from lagreg.logic.lifting import ground_terms, head_and_arguments
from lagreg.logic.terms import ZERO, Term, fits, is_number, variable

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
                offset = ZERO if arg is x else subtract(arg, x) if is_number(arg.sort) else arg
                if x in arg.free and offset.free <= universal.free:
                    found.append((slot, offset))
    return found


def _skolemised(formulas: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """For each denied universal, the fact that a new constant witnesses its failure, if it fails."""
    lemmas, witnesses, pending = [], [], list(formulas)
    while pending:
        for universal, asserted in _universals(pending.pop(), True):
            if not asserted:
                witness = _witness(universal)
                failure = negation(at(universal, witness)[0])
                lemmas.append(either(universal, failure))
                witnesses.append(witness)
                pending.append(failure)
    return lemmas, witnesses


_WITNESSES: dict[Term, Term] = {}


def _witness(universal: Term) -> Term:
    if universal not in _WITNESSES:
        name = f"!{universal.key}"
        while (witness := variable(name, universal.data[0].sort)) in _WITNESSES.values():
            name += "'"
        _WITNESSES[universal] = witness
    return _WITNESSES[universal]


def instances(formulas: Sequence[Term], points: Sequence[Term]) -> list[Term]:
    """Valid lemmas that tie each quantified subformula to instances of it, `points` among them."""
    lemmas, witnesses = _skolemised(formulas)
    pending = [u for f in (*formulas, *lemmas) for u, asserted in _universals(f, True) if asserted]
    skolemised = {universal for universal in pending if _WITNESSES.get(universal) in witnesses}
    skolemised -= {u for f in formulas for u, asserted in _universals(f, True) if asserted}
    pending = [universal for universal in dict.fromkeys(pending) if universal not in skolemised]
    if not pending:
        return lemmas
    ground = ground_terms(*formulas, *lemmas)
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
                lemmas += [implies(universal, instance), *_skolemised([instance])[0]]
                pending += [u for u, asserted in _universals(instance, True) if asserted and u not in pending]
    return lemmas
