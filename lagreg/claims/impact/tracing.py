"""Follows a change up to the results, and proves again only what decides their fate."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from lagreg.claims.certificates import accepted_theorem, theorems_beneath
from lagreg.claims.record import Claim, Kind
from lagreg.system.pools import lasting
from lagreg.tactics.context import ProofError

# Steps that are tried for one result before looking for a break. No answer depends on the number of cores.
_AT_ONCE = 6


class Attempt(NamedTuple):
    """What became of one proof, with its premises taken for granted."""

    gap: str | None = None
    idle: frozenset[int] = frozenset()  # the places of the premises that its certificate does without
    oracles: frozenset[str] = frozenset()


class Traced(NamedTuple):
    path: list[Claim]  # from a result down to a step with no proof; empty if there is none
    gap: str | None
    oracles: frozenset[str]


Attempts = Callable[[list[Claim]], Iterable[Attempt]]


def attempt(claim: Claim) -> Attempt:
    """No instance is evaluated, so no evaluator has a say."""
    if claim.kind not in (Kind.STEP, Kind.RESULT):
        return Attempt("it has no proof of its own")
    try:
        with lasting():
            theorem = accepted_theorem(claim)
    except ProofError as error:
        return Attempt(str(error))
    axioms = (each.arguments for each in theorems_beneath(theorem) if each.rule == "axiom")
    opened = {values[0].data for name, *values in axioms if name == "definition"}
    used = [
        each.signature in opened if each.states is None else each.assertion.formula in theorem.hypotheses
        for each in claim.premises
    ]
    return Attempt(None, frozenset(i for i, is_used in enumerate(used) if not is_used), theorem.oracles)


def _beneath(goal: Claim, known: Mapping[Claim, Attempt]) -> dict[Claim, list[Claim]]:
    """A shortest path to all that the goal may rest on, the nearest first."""
    paths = {goal: [goal]}
    for claim in (pending := [goal]):
        idle = known.get(claim, Attempt()).idle
        for each in [*(p for i, p in enumerate(claim.premises) if i not in idle), *claim.definitions]:
            if each not in paths:
                paths[each] = [*paths[claim], each]
                pending.append(each)
    return paths


def trace(
    goals: Sequence[Claim], given: Mapping[Claim, Attempt], doubted: Callable[[Claim], bool], run: Attempts
) -> dict[Claim, Traced]:
    """A goal survives once all doubted steps beneath it are proved, and breaks once each certificate on a
    path down to a broken step is seen to rest on the next."""
    known, traced, doubted = dict(given), dict[Claim, Traced](), cache(doubted)
    while len(traced) < len(set(goals)):
        wanted: list[Claim] = []
        for goal in (each for each in goals if each not in traced):
            paths = _beneath(goal, known)
            path = next((way for end, way in paths.items() if end in known and known[end].gap), [])
            if path:
                unknown = [
                    each for each in path if each not in known and each.kind in (Kind.STEP, Kind.RESULT)
                ]
            else:
                unknown = [each for each in paths if each not in known and doubted(each)][:_AT_ONCE]
            wanted += unknown
            if not unknown:
                oracles = frozenset[str]().union(*(known[each].oracles for each in paths if each in known))
                traced[goal] = Traced(path, known[path[-1]].gap if path else None, oracles)
        wanted = list(dict.fromkeys(wanted))
        known |= zip(wanted, run(wanted), strict=True)
    return {goal: traced[goal] for goal in goals}
