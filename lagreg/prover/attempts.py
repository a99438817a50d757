"""One attempt on a statement: the search for a proof and for points, and then the kernel's theorem."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lagreg.kernel.terms import Rejected, Term, node
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import Fact
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.core.regions import Exhausted, Goal, Proof, Unmet, Workspace, show
from lagreg.prover.core.statements import Point, Statement
from lagreg.prover.positivity.moves import Positivity
from lagreg.prover.replay.arguments import Argument
from lagreg.prover.search.engine import MAX_DEPTH, Search
from lagreg.prover.search.points import PointSearch

TIME_LIMIT = 60
WORK = 2_000  # Units of work in an effort of 1. A unit is about a millisecond, but is counted, not timed.


class NoProof(Exception):
    """Why the search gave up."""


@dataclass(frozen=True)
class Plan:
    """The proofs that the search has found, and their replay at values for the statement's variables."""

    proofs: Sequence[Proof]
    replay: Callable[[Sequence[Term]], Theorem | None]

    @property
    def outline(self) -> tuple[str, ...]:
        return tuple(line for proof in self.proofs for line in _outline(proof))


class Attempt:
    """The stages of one decision share a deadline, and what the search has learnt."""

    def __init__(
        self, seconds: float = TIME_LIMIT, effort: float = 1, prune: bool = True, last_resort: bool = False
    ) -> None:
        self.seconds, self.work, self.search = seconds, effort * WORK, Search(prune)
        self.positivity, self.last_resort = Positivity(self.search, self.work), last_resort
        self.workspace = Workspace(self.search, math.inf, seconds)

    def plan(self, statement: Statement, share: float = 1, depth: int = MAX_DEPTH) -> Plan:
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
                with np.errstate(all="ignore"):
                    if (point := refuter.find(share * self.work)) is not None:
                        return point
            except Exhausted as error:
                return NoProof(f"No verdict: {error}.")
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


def generalised(formulas: Sequence[Term], variable_for: Callable[[Term], Term | None]) -> list[Term]:
    """The formulas with a variable in place of each part that is given one."""

    @cache
    def visit(term: Term) -> Term:
        found = variable_for(term)
        return node(term.op, *map(visit, term.args), data=term.data) if found is None else found

    return list(map(visit, formulas))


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
