"""The three changes: a claim is lost, a claim lacks a hypothesis, a definition lacks a part."""

from collections.abc import Sequence

from lagreg.claims.fidelity import is_the_papers
from lagreg.claims.impact.conditions import Condition
from lagreg.claims.impact.definitions import attempts_without, is_reached
from lagreg.claims.impact.hypotheses import attempt_without
from lagreg.claims.impact.tracing import Attempt, Traced, attempt, trace
from lagreg.claims.record import Claim, Kind
from lagreg.claims.runner import on_all_cores

SUPPOSED = "it is supposed lost"


def _attempts(claims: list[Claim]) -> list[Attempt]:
    found = on_all_cores(attempt, claims)
    return [found[claim][0] for claim in claims]


def _is_unchecked(claim: Claim) -> bool:
    """The suite vouches for the paper's steps, and nothing does for a user's."""
    is_provable = claim.kind in (Kind.STEP, Kind.RESULT)
    return claim.kind is Kind.MISTAKE or (is_provable and not is_the_papers(claim))


def lost_with(claim: Claim) -> list[Claim]:
    """The claim and what it only repeats: other proofs use (33), where a reader would say Theorem 4.1."""
    repeated = list(claim.uses) if claim.kind is Kind.RESTATEMENT else []
    if claim.kind is Kind.RESULT:
        stated = {part.written for part in claim.parts}
        cited = (each.claim for each in claim.citations if not each.values and each.claim.states is not None)
        repeated = [each for each in cited if {part.written for part in each.parts} <= stated]
    return list(dict.fromkeys([claim, *(each for premise in repeated for each in lost_with(premise))]))


def if_lost(claim: Claim, goals: Sequence[Claim]) -> dict[Claim, Traced]:
    return trace(goals, dict.fromkeys(lost_with(claim), Attempt(SUPPOSED)), _is_unchecked, _attempts)


def if_dropped(condition: Condition, goals: Sequence[Claim]) -> dict[Claim, Traced]:
    owner = condition.owner
    if owner.kind is Kind.DEFINITION:

        def doubted(claim: Claim) -> bool:
            return claim.states is not None and (is_reached(claim, owner) or _is_unchecked(claim))

        with attempts_without(condition) as run:
            return trace(goals, {}, doubted, run)
    # A claim that is still proved implies what it said before, so the proofs above it stand.
    attempts, below = attempt_without(condition)
    traced = trace(goals, attempts, _is_unchecked, _attempts)
    return {
        goal: each._replace(path=each.path + below[1:]) if each.path[-1:] == [owner] else each
        for goal, each in traced.items()
    }
