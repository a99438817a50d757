"""A region of the plan, together with the facts that hold in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import FALSE, Not
from lagreg.kernel.terms import Rejected, Term, substitute
from lagreg.kernel.theorems import Theorem
from lagreg.logic import slopes
from lagreg.logic.facts import (
    Fact,
    assumed,
    conjuncts,
    cut,
    follows,
    for_each,
    instance,
    proved,
    rewritten,
    supposing,
)
from lagreg.prover.core.algebra import Clause, Problem, clauses_of
from lagreg.prover.core.functions import rebuild
from lagreg.prover.core.quotients import Quotient, Unproved, factors
from lagreg.prover.core.reading import Comparison, Formula, Junction, Reader, Split, formula, members
from lagreg.prover.core.regions import ABSURD, ANY, Constraint, Goal, Proof, Region, Signs, Unmet
from lagreg.prover.core.writing import relation, stated, written
from lagreg.prover.replay.equations import Equations
from lagreg.prover.replay.signs import Knowledge, Signed, by_cases, signed, supposed, total

Replay = Callable[[Proof], Theorem]  # its hypotheses are among the constraints of the goal's region
_MOST_OPEN = 12  # side conditions that wait for each other


class Scope:
    """Everything here is lazy: until a theorem is asked for, only the regions are computed."""

    def __init__(
        self,
        region: Region,
        replay: Replay,
        parent: Scope | None = None,
        constraints: Sequence[tuple[Quotient, Signed]] = (),
        junctions: Sequence[Fact] = (),
    ) -> None:
        self.region, self.replay, self.parent, self.constraints = region, replay, parent, constraints
        self.junctions: list[Fact] = [*(parent.junctions if parent else ()), *junctions]
        self.open: list[Constraint] = parent.open if parent else []
        self.used: set[int] = set()  # the region's reasons that have been taken up
        if parent and parent.region is region:
            self.equations: Equations = parent.equations
        else:
            self.equations = Equations(Reader(region), self.show, self.derive)

    @cached_property
    def knowledge(self) -> Knowledge:
        return (self.parent.knowledge if self.parent else Knowledge()).learning(*self.constraints)

    def _read(self, fact: Fact) -> tuple[Quotient, Signed]:
        whole = formula(fact.formula)
        if not isinstance(whole, Comparison):
            raise Unproved("a case has several conditions")
        value = self.equations.reader.gap(whole)
        return value, self.moved(Signed(whole.left - whole.right, whole.signs, fact), value)

    def moved(self, known: Signed, value: Quotient) -> Signed:
        """The same fact, about a quotient that equals the term."""
        goal = relation(written(value), known.signs)
        fact = Fact(
            goal,
            lambda: rewritten(
                follows(relation(known.term, known.signs), known.fact),
                goal,
                self.equations.equal(known.term, value),
            ),
        )
        return Signed(written(value), known.signs, fact)

    def knowing(self, *facts: Fact) -> Scope:
        """The same region, with more comparisons known in it."""
        return Scope(self.region, self.replay, self, [self._read(fact) for fact in facts])

    def learning(self, *constraints: tuple[Quotient, Signed]) -> Scope:
        return Scope(self.region, self.replay, self, constraints)

    def where(self, quotient: Quotient, known: Signed) -> Scope:
        """The part of the region where a quotient has these signs."""
        region = self.equations.reader.region.given([(quotient, known.signs)])
        return Scope(region, self.replay, self, [(quotient, known)])

    def given(self, fact: Fact) -> Scope:
        """The part of the region where a fact holds."""
        whole, reader = formula(fact.formula), self.equations.reader
        if isinstance(whole, Comparison):
            return self.where(*self._read(fact))
        constraint = reader.constraint(whole)
        return Scope(reader.region.given([constraint]), self.replay, self, junctions=[fact])

    def along(self, condition: Fact) -> Scope:
        """The part of the region where each half of a conjunction holds."""
        return reduce(Scope.given, conjuncts(condition), self)

    def has_slope(self, f: Term, a: Term, b: Term) -> Fact:
        return slopes.has_slope(f, a, b, lambda needed, between: self.along(between).derive(needed))

    def cases(self, goal: Term, quotient: Quotient, parts: Mapping[Signs, Callable[[Scope], Fact]]) -> Fact:
        term, covered = written(quotient), frozenset[int]().union(*parts)
        facts = {signs: prove(self.where(quotient, supposed(term, signs))) for signs, prove in parts.items()}
        return by_cases(goal, Signed(term, covered, self.show(quotient, covered)), facts)

    def split(self, goal: Term, split: Split, prove: Callable[[Scope], Fact]) -> Fact:
        possible = self.equations.reader.region.signs(split.term)
        return self.cases(goal, split.term, {signs: prove for signs in split.parts if signs & possible})

    def derive(self, goal: Term) -> Fact:
        """Any formula that is not far from what is known."""

        def prove() -> Fact:
            try:
                return self.knowledge.absurdity or self._derived(formula(goal))
            except Split as split:
                return self.split(goal, split, lambda scope: scope.derive(goal))

        return Fact(goal, prove)

    def _derived(self, whole: Formula) -> Fact:
        read = self.equations.reader.gap
        if isinstance(whole, Comparison):
            gap, value = whole.left - whole.right, read(whole)
            equation = self.equations.equal(gap, value)
            return rewritten(self.show(value, whole.signs), relation(gap, whole.signs), equation)
        if whole.every:
            return follows(whole.formula, *(self.derive(part.formula) for part in whole.parts))
        if not whole.parts:
            return self.show(*ABSURD)
        first, *rest = whole.parts
        if isinstance(first, Comparison) and self.region.signs(read(first)) <= first.signs:
            return self.derive(first.formula)
        denial, scope = assumed(Not(first.formula)), self
        for part in members(formula(denial.formula)):
            scope = scope.given(follows(part.formula, denial))
        return supposing(denial.formula, scope.derive(Junction(False, tuple(rest)).formula))

    def show(self, quotient: Quotient, signs: Signs) -> Fact:
        return Fact(stated((quotient, signs)), lambda: self._shown(quotient, signs))

    def _shown(self, quotient: Quotient, signs: Signs) -> Fact:
        self.region.workspace.spend(0.05)
        if fact := self.knowledge.glance(quotient, signs):
            return fact
        if (quotient, signs) not in self.open and len(self.open) < _MOST_OPEN:
            self.open.append((quotient, signs))
            try:
                for attempt in (self._normalised, self._by_reasons, self._by_algebra, self._by_search):
                    with suppress(Unproved, Rejected):
                        known = Signed(written(quotient), signs, proved(attempt(quotient, signs).theorem))
                        self.knowledge = self.knowledge.learning((quotient, known))
                        return known.fact
            finally:
                self.open.pop()
        raise Unmet((quotient, signs))

    def _glance(self, quotient: Quotient, signs: Signs) -> Fact:
        if fact := self.knowledge.glance(quotient, signs):
            return Fact(stated((quotient, signs)), lambda: fact)
        raise Unmet((quotient, signs))

    def _normalised(self, quotient: Quotient, signs: Signs) -> Fact:
        value = rebuild(self.region, quotient)
        known = self._glance(value, signs)
        return rewritten(known, stated((quotient, signs)), self.equations.equal(written(quotient), value))

    def _by_reasons(self, quotient: Quotient, signs: Signs) -> Fact:
        """By the side conditions that the plan has proved of these factors."""
        related = [quotient, *(product for product, _ in self.knowledge.products)]
        wanted = {
            factor
            for each in related
            for factor, _ in factors(each)[1]
            if len(self.knowledge.ranged(factor).signs) > 1
        }
        wanted |= {atom.term for factor in wanted for atom in factor.atoms}
        wanted |= {atom.argument for factor in wanted for atom in factor.atoms if atom.kind == "root"}
        for term, reason in self._reasons():
            if id(reason) not in self.used and any(factor in wanted for factor, _ in factors(term)[1]):
                self.used.add(id(reason))
                with suppress(Unproved, Rejected):
                    if isinstance(reason, Proof):
                        term, known = self.adopted(reason)
                    else:
                        parts = [(part, self.region.signs(part)) for part in reason]
                        known = self.moved(
                            total(Signed(written(q), s, self.show(q, s)) for q, s in parts), term
                        )
                    known = Signed(known.term, known.signs, proved(known.fact.theorem))
                    self.knowledge = self.knowledge.learning((term, known))
                    return self._glance(quotient, signs)
        raise Unmet((quotient, signs))

    def _reasons(self) -> Iterator[tuple[Quotient, Proof | Sequence[Quotient]]]:
        if self.parent:
            yield from self.parent._reasons()
        if not self.parent or self.parent.region is not self.region:
            yield from list(self.region.reasons)

    def _table(self) -> dict[Quotient, Signs]:
        known = [*self.knowledge.table.items(), *self.knowledge.products]
        return {term: each.signs for term, each in known if term.bottom.is_one()}

    def _by_algebra(self, quotient: Quotient, signs: Signs) -> Fact:
        region = Region(self.region.workspace, self._table())
        problem = Problem(Goal(region, quotient, signs), region.constraints)
        for fact in self.junctions:
            with suppress(Unproved):
                problem.state(*clauses_of(fact, problem.reader))
        return self.refuted((quotient, signs), problem.solve("", "cells", 20).move[1])

    def _by_search(self, quotient: Quotient, signs: Signs) -> Fact:
        workspace = self.region.workspace
        goal = Goal.of(workspace.empty.given(self._table().items()), (quotient, signs))
        if (proof := workspace.search(goal, True)) is None:
            raise Unmet((quotient, signs))
        return self.learning(self.adopted(proof))._glance(quotient, signs)

    def refuted(self, claim: Constraint, clauses: Sequence[Clause]) -> Fact:
        """A claim, from clauses that contradict each other if it fails."""
        facts = [Fact(clause.formula, partial(self._clause, clause)) for clause in clauses]
        absurd = cut(follows(FALSE, *(assumed(fact.formula) for fact in facts)).theorem, facts)
        cases = {ANY - claim[1]: proved(absurd), claim[1]: assumed(stated(claim))}
        return by_cases(stated(claim), signed(written(claim[0]), ANY), cases)

    def _clause(self, clause: Clause) -> Fact:
        if clause.source is None:
            return self.show(*clause.options[0])
        parts = members(formula(clause.source.formula), every=False)
        cases = []
        for part, option in zip(parts, clause.options, strict=True):
            if not option[0].atoms and not self.region.signs(option[0]) <= option[1]:
                cases.append(self.derive(Not(part.formula)))
            else:
                cases.append(supposing(part.formula, self.knowing(assumed(part.formula)).show(*option)))
        return follows(clause.formula, clause.source, *cases)

    def adopted(self, proof: Proof) -> tuple[Quotient, Signed]:
        """What a proof shows, once this scope has been shown to lie in its region."""
        goal = proof.step.goal
        constraints = [self.show(*constraint) for constraint in goal.region.constraints]
        fact = Fact(stated(goal.claim), lambda: cut(self.replay(proof), constraints))
        return goal.term, Signed(written(goal.term), goal.signs, fact)

    def adopted_at(self, proof: Proof, values: Mapping[Term, Term]) -> Fact:
        """What a proof shows, with values for some variables."""
        theorem, goal = self.replay(proof), proof.step.goal
        hypotheses = [each for each in map(stated, goal.region.constraints) if each in theorem.hypotheses]
        there = instance(
            for_each([*values], proved(kernel.discharge(theorem, *hypotheses))), *values.values()
        )
        return follows(
            there.formula.args[-1], there, *(self.derive(substitute(each, values)) for each in hypotheses)
        )
