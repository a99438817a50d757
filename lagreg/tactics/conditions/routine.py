"""Shows side conditions with no hint, from the facts at hand."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice

from lagreg.kernel.notation import TRUE, ZERO
from lagreg.kernel.terms import Term, subterms, variable
from lagreg.logic.facts import Fact, assumed, conjuncts, follows, for_each, supposing
from lagreg.logic.names import is_abbreviated
from lagreg.logic.needs import bare, has_needs, kind_of, kinds_in, telling, told_of
from lagreg.logic.normal import (
    Names,
    at,
    expanding,
    expansion,
    normal,
    reached,
    restored,
    simplified,
    spelled_out,
    unfolded,
)
from lagreg.logic.refutation import QUICK_STEPS
from lagreg.logic.signs import POSITIVE, bounds, sign
from lagreg.logic.solver import entails
from lagreg.logic.tidy import at_most, below, both, equal, negation
from lagreg.tactics.conditions.measurability import sections_of
from lagreg.tactics.conditions.sufficient import sufficient
from lagreg.tactics.conditions.ways import Way
from lagreg.tactics.transcendental import follows_by_prover

EFFORTS = (0, 2, 4)  # how many sets of facts are tried in each round
SHORT = 40  # subterms
Lacking = list[Term]  # a need that does not follow, and those that it comes down to
_Problem = tuple[Sequence[Fact], Names]  # facts, and the names that are unfolded in them


def _simple_parts(fact: Fact) -> list[Fact]:
    """What a fact says without sums and means, once its names are written out."""
    formula = fact.formula
    if formula.op == "and":
        return [part for conjunct in conjuncts(fact) for part in _simple_parts(conjunct)]
    if is_abbreviated(formula):
        return _simple_parts(follows(expansion(formula), fact, expanding(formula)))
    return [] if _has_totals(formula) else conjuncts(simplified(fact, None))


@cache
def _has_totals(term: Term) -> bool:
    if is_abbreviated(term) and _has_totals(normal(term.data.body)):
        return True
    return term.op in ("sum", "integral", "mean", "sup") or any(map(_has_totals, term.args))


@cache
def _is_short(formula: Term) -> bool:
    parts = list(subterms(formula))
    return len(parts) <= SHORT and all(part.op != "forall" for part in parts)


@cache
def _signs_from(formula: Term) -> dict[Term, Term]:
    """The signs that a lower bound settles, each with that bound."""
    if formula.op == "le":
        (low, term), strict = formula.args, sign(formula.args[0]) == POSITIVE
    elif formula.op == "not" and formula.args[0].op == "le":
        (term, low), strict = formula.args[0].args, True
    else:
        return {}
    positive = [below(ZERO, term), negation(equal(term, ZERO))]
    return dict.fromkeys([at_most(ZERO, term), *positive * strict] if sign(low) else [], low)


@dataclass(frozen=True)
class Situation:
    facts: tuple[Fact, ...]
    known: tuple[Fact, ...]  # side conditions that hold
    points: tuple[Term, ...]
    unfolding: Names
    shown: dict[Term, Fact]  # the same by their formulas without marks, and those that have followed here
    pending: frozenset[Term] = frozenset()  # the properties that led here; none may rest on itself
    effort: int | None = None  # a limit, where the condition is only one way to another

    def show(self, condition: Term) -> Fact | Lacking:
        """A condition in normal form."""
        if condition.op == "and":
            parts = []
            for part in condition.args:
                if not isinstance(found := self.show(part), Fact):
                    return found
                parts.append(found)
            return follows(condition, *parts)
        if bare(condition) not in self.shown:
            if not isinstance(found := self._show(condition), Fact):
                return found
            self.shown[bare(condition)] = found
        return follows(condition, self.shown[bare(condition)])

    def _show(self, condition: Term) -> Fact | Lacking:
        if condition.op == "forall":
            x = variable(f"!at{len(self.points)}", condition.data[0].sort)
            found = replace(self, points=(*self.points, x), shown=dict(self.shown)).show(at(condition, x)[0])
            return reached(condition, for_each([x], found)) if isinstance(found, Fact) else found
        if condition.op == "or" and has_needs(condition):
            case = both(*(negation(part) for part in condition.args if not has_needs(part)))
            facts = (*self.facts, *conjuncts(simplified(assumed(case), self.unfolding)))
            inner = replace(self, facts=facts, shown=dict(self.shown))
            found = inner.by_one(condition, (Way(part) for part in condition.args if has_needs(part)))
            return follows(condition, supposing(case, found)) if isinstance(found, Fact) else found
        formula = condition.args[0] if condition.op == "need" else condition
        if formula.op in ("and", "forall") or (formula.op == "or" and has_needs(formula)):
            return self.show(formula)
        found = self._property(formula) if kind_of(formula) else self._follows(formula) or []
        return found if isinstance(found, Fact) else [condition, *found]

    def by_one(self, goal: Term, ways: Iterable[Way]) -> Fact | Lacking:
        """The goal by one of the ways, or else the fullest account of what one lacks."""
        fullest: Lacking = []
        for way in ways:
            if isinstance(found := self.show(normal(way.condition)), Fact):
                return _along(way, restored(found, way.condition), goal)
            fullest = max(fullest, found, key=len)
        return fullest

    @cached_property
    def _simple(self) -> dict[Term, Fact]:
        return {part.formula: part for fact in self.facts for part in _simple_parts(fact)}

    def _views(self, told: list[Fact]) -> Iterator[_Problem]:
        """The facts as the proof has them, and then with every name written out."""
        for names in (self.unfolding, None):
            yield conjuncts(*(simplified(fact, names) for fact in (*self.facts, *told))), names

    def _told(self, kind: Hashable | None) -> list[Fact]:
        return conjuncts(*(telling(known, kind) for known in self.known))

    def _property(self, formula: Term) -> Fact | Lacking:
        told = self._told(kind := kind_of(formula))
        if stated := next((fact for fact in (*told, *self.facts) if fact.formula is formula), None):
            return stated

        def as_fact() -> Fact | None:
            if kind == "measurable" and len(formula.data) == 1:
                told.extend([section for fact in (*told, *self.facts) for section in sections_of(fact)])
            mentioned = told or any(kind in kinds_in(spelled_out(fact.formula)) for fact in self.facts)
            return self._quickly(formula, self._views(told)) if mentioned else None

        # Short of a supremum or an unknown law, a property is seen sooner than it is found among the facts.
        law = formula.args[1] if kind == "integrable" else TRUE
        finite = {fact.formula.args[0] for fact in self.facts if fact.formula.op == "finite"}
        is_known = all(x.sort[0] != "law" for x in law.free - finite)
        is_easy = law in finite or (is_known and told_of(formula, "has_sup") is TRUE)
        is_easy &= kind != "measurable" or formula.args[0].op != "apply"
        if not is_easy and (stated := as_fact()):
            return stated
        ways = iter(()) if formula in self.pending else sufficient(formula)
        found = replace(self, pending=self.pending | {formula}).by_one(formula, ways)
        return found if isinstance(found, Fact) or not is_easy else as_fact() or found

    def _quickly(self, formula: Term, problems: Iterable[_Problem]) -> Fact | None:
        for facts, names in problems:
            if found := entails(facts, unfolded(formula, names), self.points, steps=QUICK_STEPS):
                return restored(found, formula, names)
        return None

    def _problems(self, formula: Term) -> Iterator[_Problem]:
        """More and more of the facts."""
        own = spelled_out(formula).free
        near = own.union(*(simple.free for simple in self._simple if simple.free & own & {*self.points}))
        yield [fact for simple, fact in self._simple.items() if simple.free <= near], None
        yield [fact for fact in self.facts if _is_short(fact.formula)], self.unfolding
        yield list(self._simple.values()), None
        yield from self._views(self._told(None))

    def _follows(self, formula: Term) -> Fact | None:
        """From the cheapest way to the dearest."""
        if formula in self._simple:
            return self._simple[formula]
        for simple, fact in self._simple.items():
            if low := _signs_from(simple).get(formula):
                return follows(formula, fact, bounds(low))
        problems, tried = self._problems(formula), 0
        for effort in [self.effort] if self.effort is not None else EFFORTS:
            if found := self._quickly(formula, islice(problems, effort - tried)):
                return found
            if isinstance(
                by_shape := replace(self, effort=effort).by_one(formula, sufficient(formula)), Fact
            ):
                return by_shape
            tried = effort
        if self.effort is not None or (found := self._quickly(formula, problems)):
            return found
        (facts, names), goal = next(self._views(self._told(None))), unfolded(formula, self.unfolding)
        found = entails(facts, goal, self.points) or follows_by_prover(
            facts, goal, lambda part: entails(facts, part, self.points, steps=QUICK_STEPS)
        )
        return found and restored(found, formula, names)


def _along(way: Way, known: Fact, goal: Term) -> Fact:
    return Fact(goal, lambda: follows(goal, known, *way.reasons(known)))
