"""Which instances are worth showing: those at which a relation says something."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from lagreg.evidence.draws import draws, instances_of
from lagreg.evidence.subjects import Instance, Part
from lagreg.evidence.trials import Reading, Trial, trial
from lagreg.kernel.notation import ZERO

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_TRIES = 40


def says_it_vanishes(part: Part) -> bool:
    return part.sides is not None and ZERO in part.sides and part.written.rel_op == "=="


def both_vanish(reading: Reading) -> bool:
    return all(side and side.lower <= 0 <= side.upper for side in (reading.lhs, reading.rhs))


def telling(claim: Claim, outcome: Trial) -> set[int]:
    """The places of the relations that apply, are decided, hold, and are more than 0 = 0."""
    return {
        i
        for i, (part, reading) in enumerate(zip(claim.parts, outcome.readings, strict=False))
        if reading.informative and (says_it_vanishes(part) or not both_vanish(reading))
    }


def covering(claim: Claim, wanted: Collection[int]) -> Iterator[tuple[Instance, Trial, tuple[int, ...]]]:
    """Some of the claim's own instances, each with the `wanted` relations that it is the first to tell of."""
    left, instances = set(wanted), islice(draws(instances_of(claim), batches=1), _TRIES)
    while left and (drawn := next(instances, None)):
        outcome = trial(claim, drawn[0])
        if not outcome.fails and (told := left & telling(claim, outcome)):
            left -= told
            yield drawn[0], outcome, tuple(sorted(told))
