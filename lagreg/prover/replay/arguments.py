"""From a whole statement to the goals of the search, and from their proofs back to one theorem."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import And, Not
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import Fact, assumed, follows, for_each, instance, proved, supposing
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.core.reading import Formula, Junction, Split, complexity, formula, members
from lagreg.prover.core.regions import ABSURD, Goal, Proof, Workspace
from lagreg.prover.core.rules import restated
from lagreg.prover.core.statements import Statement
from lagreg.prover.replay.moves import Replayer
from lagreg.prover.replay.scopes import Scope

_MAX_SPLITS = 12


@dataclass
class Argument:
    """`solve` finds the proof of a goal or raises. It is also told what stopped the reading, if anything."""

    statement: Statement
    solve: Callable[[Goal, Unproved | None], Proof]

    @property
    def conclusion(self) -> Term:
        return And(self.statement.conditions, self.statement.claim)

    def fact(self, workspace: Workspace) -> Fact:
        """The search runs now, and the replay when the theorem is asked for."""
        facts = [
            (part, follows(part.formula, assumed(whole)))
            for whole in dict.fromkeys([*self.statement.domains, *self.statement.assumptions])
            for part in members(formula(whole))
        ]
        facts.sort(key=lambda pair: (isinstance(pair[0], Junction), complexity(pair[1].formula)))
        return self._assuming(
            [fact for _, fact in facts], [], _MAX_SPLITS, Scope(workspace.empty, Replayer())
        )

    def _assuming(
        self, pending: Sequence[Fact], unread: list[Fact] | None, splits: int, scope: Scope
    ) -> Fact:
        """A hypothesis that cannot be read is tried once more after the others, and then dropped."""
        for i, fact in enumerate(pending):
            try:
                scope = scope.given(fact)
            except Unproved as error:
                if isinstance(error, Split) and splits:
                    return scope.split(
                        self.conclusion,
                        error,
                        partial(self._assuming, pending[i:], unread, splits - 1),
                    )
                unread = None if unread is None else [*unread, fact]
        if unread:
            return self._assuming(unread, None, splits, scope)
        claim = self._concluding(formula(self.statement.claim), splits, scope)
        return follows(self.conclusion, claim, scope.derive(self.statement.conditions))

    def _concluding(self, claim: Formula, splits: int, scope: Scope) -> Fact:
        try:
            if isinstance(claim, Junction) and claim.every:
                return follows(
                    claim.formula, *(self._concluding(part, splits, scope) for part in claim.parts)
                )
            if isinstance(claim, Junction) and claim.parts:
                denial, rest = Not(claim.parts[0].formula), formula(Junction(False, claim.parts[1:]).formula)
                inner = self._concluding(rest, splits, scope.given(assumed(denial)))
                return follows(claim.formula, supposing(denial, inner))
            reader = scope.equations.reader
            term, signs = ABSURD if isinstance(claim, Junction) else reader.constraint(claim)
            plain = reader.region.signs(term) <= signs
            proof = self.solve((Goal.of if plain else restated)(reader.region, (term, signs)), None)
        except Unproved as error:
            if isinstance(error, Split) and splits:
                return scope.split(claim.formula, error, partial(self._concluding, claim, splits - 1))
            proof = self.solve(Goal.of(scope.equations.reader.region, ABSURD), error)
            return Fact(claim.formula, lambda: scope.adopted(proof)[1].fact)
        return Fact(claim.formula, lambda: scope.learning(scope.adopted(proof)).derive(claim.formula))

    def theorem(self, fact: Fact, values: Sequence[Term]) -> Theorem:
        """That the hypotheses which the fact needs imply it, with these values for the variables."""
        given = dict.fromkeys([*self.statement.domains, *self.statement.assumptions])
        closed = kernel.discharge(fact.theorem, *(each for each in given if each in fact.theorem.hypotheses))
        return instance(for_each(self.statement.variables, proved(closed)), *values).theorem
