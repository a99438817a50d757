"""Shows side conditions with no hint, from the facts at hand."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import islice

from lagreg.logic.algebra import (
    at_most,
    below,
    both,
    equal,
    negation,
    operands,
)
from lagreg.logic.binders import (
    at,
    expansion,
    finite_if,
    spelled_out,
    unfolded,
)
from lagreg.logic.needs import bare, has_needs, kind_of, kinds_in, told_of
from lagreg.logic.signs import POSITIVE, sign
from lagreg.logic.solver import entails
from lagreg.logic.sufficient import sufficient
from lagreg.logic.terms import TRUE, ZERO, Signature, Term, subterms, variable
from lagreg.logic.transcendental import follows_by_prover

EFFORTS = (0, 2, 4)  # how many sets of facts are tried in each round
SHORT = 40  # subterms


@cache
def _simple_parts(fact: Term) -> list[Term]:
    """What a fact says without sums and means, once its names are written out."""
    if fact.op == "and":
        return [part for conjunct in fact.args for part in _simple_parts(conjunct)]
    if fact.op == "call" and fact.data.is_abbreviation:
        return _simple_parts(expansion(fact))
    return [] if _has_totals(fact) else operands("and", spelled_out(fact))


@cache
def _has_totals(term: Term) -> bool:
    if term.op == "call" and term.data.is_abbreviation and _has_totals(term.data.expansion):
        return True
    return term.op in ("sum", "integral", "mean", "sup") or any(map(_has_totals, term.args))


@cache
def _is_short(fact: Term) -> bool:
    parts = list(subterms(fact, under_binders=True))
    return len(parts) <= SHORT and all(part.op != "forall" for part in parts)


def _gives(fact: Term, formula: Term) -> bool:
    """Whether the fact is the formula, or a bound that settles the sign that the formula asks for."""
    return fact is formula or formula in _signs_from(fact)


@cache
def _signs_from(fact: Term) -> list[Term]:
    if fact.op == "le":
        (low, term), strict = fact.args, sign(fact.args[0]) == POSITIVE
    elif fact.op == "not" and fact.args[0].op == "le":
        (term, low), strict = fact.args[0].args, True
    else:
        return []
    positive = [below(ZERO, term), negation(equal(term, ZERO))]
    return [at_most(ZERO, term), *positive * strict] if sign(low) else []


@dataclass(frozen=True)
class Situation:
    facts: tuple[Term, ...]
    known: tuple[Term, ...]  # side conditions that hold
    points: tuple[Term, ...]
    unfolding: frozenset[Signature]
    shown: set[Term]  # the same without their marks, and those that have followed here
    pending: frozenset[Term] = frozenset()  # the properties that led here; none may rest on itself
    effort: int | None = None  # a limit, where the condition is only one way to another

    def unmet(self, condition: Term) -> list[Term]:
        """Empty if the condition follows. Otherwise a need that does not, and those that it comes down to."""
        if condition.op == "and":
            return next(filter(None, map(self.unmet, condition.args)), [])
        if bare(condition) in self.shown:
            return []
        lacking = self._unmet(condition)
        self.shown.update(() if lacking else [bare(condition)])
        return lacking

    def _unmet(self, condition: Term) -> list[Term]:
        if condition.op == "forall":
            x = variable(f"!at{len(self.points)}", condition.data[0].sort)
            return replace(self, points=(*self.points, x), shown=set(self.shown)).unmet(at(condition, x)[0])
        if condition.op == "or" and has_needs(condition):
            case = both(*(negation(part) for part in condition.args if not has_needs(part)))
            facts = (*self.facts, *operands("and", unfolded(case, self.unfolding)))
            inner = replace(self, facts=facts, shown=set(self.shown))
            return inner._unless_one(filter(has_needs, condition.args)) or []
        formula = condition.args[0] if condition.op == "need" else condition
        if formula.op in ("and", "forall") or (formula.op == "or" and has_needs(formula)):
            return self.unmet(formula)
        if kind_of(formula):
            lacking = self._unless_property(formula)
            return [] if lacking is None else [condition, *lacking]
        return [] if self._follows(formula) else [condition]

    def _unless_one(self, options: Iterator[Term]) -> list[Term] | None:
        """None if one of the options follows, and otherwise the fullest account of what one lacks."""
        fullest: list[Term] = []
        for option in options:
            if not (lacking := self.unmet(option)):
                return None
            fullest = max(fullest, lacking, key=len)
        return fullest

    @cached_property
    def _simple(self) -> list[Term]:
        return list(dict.fromkeys(part for fact in self.facts for part in _simple_parts(fact)))

    def _views(self, formula: Term, told: list[Term]) -> Iterator[tuple[list[Term], Term]]:
        """The facts and the formula as the proof has them, and then with every name written out."""
        for view in (partial(unfolded, names=self.unfolding), spelled_out):
            yield operands("and", *map(view, (*self.facts, *told))), view(formula)

    def _told(self, kind: Hashable | None) -> list[Term]:
        return operands("and", *(told_of(known, kind) for known in self.known))

    def _unless_property(self, formula: Term) -> list[Term] | None:
        told = self._told(kind := kind_of(formula))
        enough = [formula, finite_if(formula.args[1]) if kind == "integrable" else formula]
        if formula in told or not set(enough).isdisjoint(self.facts):
            return None

        def is_fact() -> bool:
            mentioned = told or any(kind in kinds_in(spelled_out(fact)) for fact in self.facts)
            return bool(mentioned) and any(map(self._quickly, self._views(formula, told)))

        # Short of a supremum or an unknown law, a property is seen sooner than it is found among the facts.
        unknown_law = kind == "integrable" and formula.args[1].op == "variable"
        is_easy = not unknown_law and told_of(formula, "has_sup") is TRUE
        if not is_easy and is_fact():
            return None
        ways = iter(()) if formula in self.pending else sufficient(formula)
        lacking = replace(self, pending=self.pending | {formula})._unless_one(ways)
        return None if lacking is not None and is_easy and is_fact() else lacking

    def _quickly(self, problem: tuple[Sequence[Term], Term]) -> bool:
        return entails(*problem, self.points, quickly=True)

    def _problems(self, formula: Term) -> Iterator[tuple[Sequence[Term], Term]]:
        """The formula beside more and more of the facts."""
        goal = spelled_out(formula)
        near = goal.free.union(
            *(fact.free for fact in self._simple if fact.free & goal.free & {*self.points})
        )
        yield [fact for fact in self._simple if fact.free <= near], goal
        yield [fact for fact in self.facts if _is_short(fact)], unfolded(formula, self.unfolding)
        yield self._simple, goal
        yield from self._views(formula, self._told(None))

    def _follows(self, formula: Term) -> bool:
        """From the cheapest way to the dearest."""
        if any(_gives(fact, formula) for fact in self._simple):
            return True
        problems, tried = self._problems(formula), 0
        for effort in [self.effort] if self.effort is not None else EFFORTS:
            if any(map(self._quickly, islice(problems, effort - tried))):
                return True
            if replace(self, effort=effort)._unless_one(sufficient(formula)) is None:
                return True
            tried = effort
        if self.effort is not None:
            return False
        facts, goal = next(self._views(formula, self._told(None)))
        return (
            any(map(self._quickly, problems))
            or entails(facts, goal, self.points)
            or follows_by_prover(facts, goal, lambda part: self._quickly((facts, part)))
        )
