"""Values that break the goal at one place of a proof. They say nothing against the claim."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, product, starmap
from typing import Any

import sympy

from lagreg.arithmetic.precision import precision
from lagreg.claims.record import Claim, Kind
from lagreg.evidence.draws import draws, instances_of
from lagreg.evidence.fitting import fitted
from lagreg.evidence.hunt import hunt
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.subjects import Instance
from lagreg.evidence.trials import BITS, Values, trial
from lagreg.evidence.values import Truth, Undefined, Unresolved
from lagreg.kernel.notation import FALSE, TRUE, Eq
from lagreg.kernel.terms import INTEGER, Term, is_number, node, variable
from lagreg.logic.normal import normal
from lagreg.prover.tactic import MAX_UNKNOWNS, counterexample
from lagreg.statements.reading import read
from lagreg.statements.writing import size
from lagreg.tactics.automation.nearby import SOME_STEPS, instances_at_hand
from lagreg.tactics.context import Context
from lagreg.tactics.transcendental import is_scalar, unknowns

_STEPS, _HUNT = 20_000, [(300, 20_000)]
_OWN, _RETRIES = 30, 4
_GUESSES = (1, 2, 0)  # for a number that the proof has fixed


@dataclass(frozen=True)
class Breach:
    """The goal certainly fails at the instance."""

    instance: Instance
    terms: Mapping[Term, Term]  # the variable for each term that is read as an unknown number
    facts: Sequence[Term] = ()  # what those numbers meet

    @property
    def is_about_variables(self) -> bool:
        return all(term.op == "variable" for term in self.terms)

    def value(self, term: Term) -> tuple[Any, bool]:
        """None if it has none, and whether it is certain."""
        term, interpreter = _renamed(normal(term), self.terms), Interpreter(_STEPS, wary=True)
        with precision(BITS), suppress(Unresolved, Undefined, RecursionError):
            if all(x.data in self.instance for x in term.free):
                values = Values(self.instance, interpreter)
                return interpreter.value(term, {x: values[x] for x in term.free}), not interpreter.marks
        return None, False

    def certainly(self, formula: Term, truth: Truth = Truth.TRUE) -> bool:
        return self.value(formula) == (truth, True)

    def stands(self, goal: Term, facts: Sequence[Term]) -> bool:
        return self.certainly(goal, Truth.FALSE) and all(self.value(x)[0] is not Truth.FALSE for x in facts)


def _renamed(term: Term, names: Mapping[Term, Term]) -> Term:
    if term in names or not names or not term.args or term.scoped:
        return names.get(term, term)
    return node(term.op, *(_renamed(arg, names) for arg in term.args), data=term.data)


def _instances(case: Claim, claim: Claim) -> Iterator[Instance]:
    """An author's instances say which values the evaluators expect, so then no others are tried."""
    if not claim.instances:
        yield from chain(fitted(case), (instance for instance, _ in draws(instances_of(case), 1)))
    for own, _ in islice(draws(claim.instances, 1), _OWN) if claim.instances else ():
        fixed = [name for name, x in case.variables.items() if name not in own and is_number(x.sort)]
        for guess in islice(product(_GUESSES, repeat=len(fixed)), 9):
            if case.variables.keys() <= {*own, *fixed}:
                yield own | dict(zip(fixed, guess, strict=True))


def by_values(claim: Claim, supposed: Sequence[Any], written: Any, facts: Sequence[Term]) -> Breach | None:
    """Values of the variables that meet what is supposed, as far as can be checked, and break the goal."""
    case, tried, found = Claim(claim.id, "", Kind.STEP, supposed, written), [], []
    for instance in _instances(case, claim):
        tried.append((instance, outcome := trial(case, instance, _STEPS)))
        if outcome.fails and Breach(instance, {}).stands(case.conclusion, facts):
            found.append((len(str(outcome.shown)), instance))
        if len(found) == _RETRIES:
            break
    if found:  # the shortest to write down
        return Breach(min(found, key=lambda pair: pair[0])[1], {})
    far = (hunt(case, tried, _HUNT, 1) or (None, None))[1]
    return Breach(far, {}) if far and Breach(far, {}).stands(case.conclusion, facts) else None


def _bearing_on(goal: Term, facts: Sequence[Term]) -> list[Term]:
    """The facts between numbers that are linked to the goal, less those with an unknown of their own."""
    own = {fact: set(unknowns(fact)) for fact in facts if is_scalar(fact)}
    chosen, near = [], set(unknowns(goal))
    for fact in [*own] * 3:
        if fact not in chosen and near & own[fact] and len(near | own[fact]) <= MAX_UNKNOWNS:
            chosen.append(fact)
            near |= own[fact]
    for fact in chosen[::-1] * 2:
        if fact in chosen and own[fact].difference(
            unknowns(goal), *(own[x] for x in chosen if x is not fact)
        ):
            chosen.remove(fact)
    return chosen


def by_unknowns(context: Context, goal: Term) -> Breach | None:
    """The same by the prover, to which a sum, a mean or a name is just some number."""
    if not is_scalar(goal):
        return None
    chosen = _bearing_on(goal, [*context.facts, *(each.formula for each in instances_at_hand(context, goal))])
    parts = dict.fromkeys(part for formula in (goal, *chosen) for part in unknowns(formula))
    ordered = enumerate(sorted(parts, key=size))
    names = {x: x if x.op == "variable" else variable(f"?unknown{i}", x.sort) for i, x in ordered}
    further: list[Term] = []
    for _ in range(_RETRIES):
        point = counterexample([_renamed(fact, names) for fact in (*chosen, *further)], _renamed(goal, names))
        if point is None:
            break
        found = Breach({x.data: point.get(x, sympy.S.One) for x in names.values()}, names, chosen)
        values = {term: read(found.instance[x.data]) for term, x in names.items()}
        there = replace(context, steps=SOME_STEPS).child(TRUE, list(starmap(Eq, values.items())))
        if found.stands(goal, []) and all(map(found.certainly, chosen)) and not there.shown(FALSE):
            return found
        # Other facts exclude these numbers. They often fix the terms at the first indices.
        further = [value < x for x, value in values.items() if x.sort == INTEGER]
        if not further:
            break
    return None
