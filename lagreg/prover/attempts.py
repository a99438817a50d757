"""One attempt on a statement: the search for a proof and for points, and then the kernel's theorem."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lagreg.kernel import axioms
from lagreg.kernel.notation import And, Implies
from lagreg.kernel.terms import Rejected, Term, number, substitute
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import Fact, axiom, follows, proved
from lagreg.prover import wholes
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.core.regions import Exhausted, Goal, Proof, Unmet, Workspace, show
from lagreg.prover.core.statements import Point, Statement
from lagreg.prover.positivity.moves import Positivity
from lagreg.prover.replay.arguments import Argument
from lagreg.prover.search.engine import MAX_DEPTH, Search
from lagreg.prover.search.points import PointSearch

TIME_LIMIT = 60
WORK = 2_000  # Units of work in an effort of 1. A unit is about a millisecond, but is counted, not timed.
_MOST_CUTS = 20  # of a statement about whole numbers into cases


class NoProof(Exception):
    """Why the search gave up."""


@dataclass(frozen=True)
class Plan:
    """The proofs that the search has found, and their replay at values for the statement's variables."""

    proofs: Sequence[Proof]
    replay: Callable[[Sequence[Term]], Theorem | None]
    cases: Sequence[tuple[str, "Plan"]] = ()

    @property
    def outline(self) -> tuple[str, ...]:
        lines = [line for proof in self.proofs for line in _outline(proof)]
        for case, plan in self.cases:
            lines += [f"If {_shortened(case)}:", *(f"  {line}" for line in plan.outline)]
        return tuple(lines)


class Attempt:
    """The stages of one decision share a deadline, and what the search has learnt."""

    def __init__(
        self, seconds: float = TIME_LIMIT, effort: float = 1, prune: bool = True, last_resort: bool = False
    ) -> None:
        # A tactic waits longer for a short proof, which is cheaper to check.
        self.seconds, self.work, self.search = seconds, effort * WORK, Search(prune, 1 if last_resort else 3)
        self.positivity, self.last_resort = Positivity(self.search, self.work), last_resort
        self.workspace = Workspace(self.search, math.inf, seconds)

    def plan(self, statement: Statement, share: float = 1, depth: int = MAX_DEPTH) -> Plan:
        named, floors = wholes.with_named_floors(statement)
        if not any(map(named.is_whole, named.variables)):
            return self._in_reals(statement, share, depth)
        cuts = iter(range(math.ceil(_MOST_CUTS * share) if depth > 1 else 0))
        plan = self._in_cases(named, wholes.whole_forms(named), cuts, share, depth)

        def replay(values: Sequence[Term]) -> Theorem | None:
            at = dict(zip(statement.variables, values, strict=True))
            there = [substitute(floor, at) for floor in floors.values()]
            bounds = [axiom(axioms.whole_part, *floor.args) for floor in there]
            return _joined(statement, values, [plan.replay([*values, *there])], bounds)

        return replace(plan, replay=replay)

    def _in_cases(
        self, statement: Statement, forms: list[Term], cuts: Iterator[int], share: float, depth: int
    ) -> Plan:
        """Where a real point breaks the claim, cut out the fractions around it. Each cut uses up a form."""
        try:
            return self._in_reals(statement, min(share, 0.05), 1)
        except NoProof as error:
            if depth <= 1:
                raise
            failure = error
        point = self._point(PointSearch(replace(statement, kinds={}), self.workspace, breaking=True), 0.03)
        if point is None:
            return self._in_reals(statement, share, depth)
        for form in forms:
            if (below := wholes.fraction_at(form, point)) is not None and next(cuts, None) is not None:
                break
        else:
            raise failure
        later = forms.copy()
        later.remove(form)
        cases = [
            (text, self._in_cases(case, later, cuts, share, depth))
            for text, case in wholes.either_side(statement, form, below).items()
        ]

        def replay(values: Sequence[Term]) -> Theorem | None:
            whole = substitute(form, dict(zip(statement.variables, values, strict=True)))
            theorems = [plan.replay(values) for _, plan in cases]
            return _joined(statement, values, theorems, [axiom(axioms.discrete, whole, number(below))])

        return Plan((), replay, cases)

    def _point(self, search: PointSearch, share: float) -> Point | None:
        try:
            with np.errstate(all="ignore"):
                return search.find(share * self.work)
        except Exhausted as error:
            raise NoProof(f"No verdict: {error}.") from None

    def _in_reals(self, statement: Statement, share: float, depth: int) -> Plan:
        proofs: list[Proof] = []

        def solve(goal: Goal, obstacle: Unproved | None) -> Proof:
            proof = self.positivity.or_search(goal, depth, self.last_resort and share >= 1)
            if proof is None or proof.step.goal != goal:
                raise NoProof(_shortened(_failure(goal, obstacle)))
            proofs.append(proof)
            return proof

        self.workspace.work, argument = share * self.work, Argument(statement, solve)
        try:
            with np.errstate(all="ignore"):
                fact = argument.fact(self.workspace)
        except Exhausted as error:
            self.search.forget_failures()
            raise NoProof(f"No verdict: {error}.") from None
        except RecursionError:
            raise NoProof("No verdict: the statement has too many nested cases.") from None
        finally:
            self.workspace.work = math.inf  # The search for points keeps its own count.
        return Plan(proofs, lambda values: argument.theorem(fact, values) if self._checks(fact) else None)

    def either(self, statement: Statement) -> Plan | Point | NoProof:
        """A proof or a counterexample, by turns and with growing effort, or else why there is no proof."""
        refuter = PointSearch(statement, self.workspace, breaking=True)
        for share, depth in ((0.05, 1), (1, MAX_DEPTH)):
            try:
                return self.plan(statement, share, depth)
            except NoProof as error:
                failure = error
            try:
                if (point := self._point(refuter, min(share, 0.5))) is not None:
                    return point
            except NoProof as error:
                return error
        return failure

    def _checks(self, fact: Fact) -> bool:
        """The replay may come much later than the search, so it has limits of its own."""
        self.workspace.work, self.workspace.deadline = max(self.work, WORK), time.monotonic() + self.seconds
        try:
            with np.errstate(all="ignore"):
                return fact.theorem is not None
        except (Unproved, Rejected, Exhausted, RecursionError):
            return False
        finally:
            self.workspace.rest()


def _joined(
    statement: Statement, values: Sequence[Term], theorems: Sequence[Theorem | None], reasons: Sequence[Fact]
) -> Theorem | None:
    """The statement at these values, from the theorems of its cases."""
    if None in theorems:
        return None
    whole = Implies(
        And(*statement.domains, *statement.assumptions), And(statement.conditions, statement.claim)
    )
    there = substitute(whole, dict(zip(statement.variables, values, strict=True)))
    return follows(there, *(proved(theorem) for theorem in theorems if theorem), *reasons).theorem


def _failure(goal: Goal, obstacle: Unproved | None) -> str:
    if isinstance(obstacle, Unmet):
        return f"The claim may be undefined: {obstacle}."
    return f"No verdict: {obstacle}." if obstacle else f"No proof was found of {show(goal.claim)}."


def _shortened(text: str) -> str:
    return text if len(text) <= 160 else f"{text[:100]} ... {text[-55:]}"


def _outline(proof: Proof, indent: str = "") -> Iterator[str]:
    while not proof.step.reason:
        (proof,) = proof.parts
    claim, reason = _shortened(show(proof.step.goal.claim)), _shortened(proof.step.reason)
    yield f"{indent}{claim}, {reason}{':' if proof.parts or proof.step.lines else ''}"
    yield from (f"{indent}  {line}" for line in proof.step.lines)
    for part in proof.parts:
        yield from _outline(part, f"{indent}  ")
