"""Shows side conditions with no hint, from the facts at hand."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import islice

from lagreg.audit.logic.algebra import (
    both,
    negation,
    operands,
)
from lagreg.audit.logic.binders import (
    at,
    expansion,
    finite_if,
    spelled_out,
    unfolded,
)
from lagreg.audit.logic.needs import has_needs, kind_of, kinds_in, told_of
from lagreg.audit.logic.solver import entails
from lagreg.audit.logic.sufficient import sufficient
from lagreg.audit.logic.terms import TRUE, Signature, Term, subterms, variable
from lagreg.audit.logic.transcendental import follows_by_prover

EFFORTS = (2, 4)  # how many sets of facts are tried, in two rounds
SHORT = 40  # subterms


@cache
def _simple_parts(fact: Term) -> list[Term]:
    """What a fact says without sums and means, once its names are written out."""
    parts = operands("and", spelled_out(fact))
    totals = ("sum", "integral", "mean", "sup", "fn")
    return [part for part in parts if not any(x.op in totals for x in subterms(part, under_binders=True))]


@cache
def _is_short(fact: Term) -> bool:
    parts = list(subterms(fact, under_binders=True))
    return len(parts) <= SHORT and all(part.op != "forall" for part in parts)


@dataclass(frozen=True)
class Situation:
    facts: tuple[Term, ...]
    known: tuple[Term, ...]  # side conditions that hold
    points: tuple[Term, ...]
    unfolding: frozenset[Signature]
    pending: frozenset[Term] = frozenset()  # the properties that led here; none may rest on itself
    effort: int | None = None  # a limit, where the condition is only one way to another

    def unmet(self, condition: Term) -> list[Term]:
        """Empty if the condition follows. Otherwise a need that does not, and those that it comes down to."""
        if condition.op == "and":
            return next(filter(None, map(self.unmet, condition.args)), [])
        if condition.op == "forall":
            x = variable(f"!at{len(self.points)}", condition.data[0].sort)
            return replace(self, points=(*self.points, x)).unmet(at(condition, x)[0])
        if condition.op == "or" and has_needs(condition):
            case = both(*(negation(part) for part in condition.args if not has_needs(part)))
            inner = replace(self, facts=(*self.facts, *operands("and", unfolded(case, self.unfolding))))
            return inner._unless_one(filter(has_needs, condition.args)) or []
        formula = condition.args[0] if condition.op == "need" else condition
        if formula.op in ("and", "forall") or (formula.op == "or" and has_needs(formula)):
            return self.unmet(formula)
        if kind_of(formula):
            lacking = self._unless_property(formula)
            return [] if lacking is None else [condition, *lacking]
        return [] if self._follows(formula) else [condition]

    def _unless_one(self, options: Iterator[Term]) -> list[Term] | None:
        """None if one of the options follows, and otherwise what the first lacks."""
        first: list[Term] = []
        for option in options:
            if not (lacking := self.unmet(option)):
                return None
            first = first or lacking
        return first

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

        # A domain that is only a matter of signs is seen sooner than it is found among the facts.
        is_easy = formula.op == "call" and told_of(expansion(formula), "has_sup") is TRUE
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
        problems, tried = self._problems(formula), 0
        for effort in [self.effort] if self.effort else EFFORTS:
            if any(map(self._quickly, islice(problems, effort - tried))):
                return True
            if replace(self, effort=effort)._unless_one(sufficient(formula)) is None:
                return True
            tried = effort
        if self.effort:
            return False
        facts, goal = next(self._views(formula, self._told(None)))
        return (
            any(map(self._quickly, problems))
            or entails(facts, goal, self.points)
            or follows_by_prover(facts, goal, lambda part: self._quickly((facts, part)))
        )
