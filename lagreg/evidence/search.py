"""Looks for a counterexample among a claim's instances, and counts those that say something."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import isqrt
from typing import TYPE_CHECKING

from lagreg.evidence.draws import draws, instances_of, smallest
from lagreg.evidence.equations import Solved
from lagreg.evidence.fitting import fitted
from lagreg.evidence.hunt import Stages, hunt
from lagreg.evidence.subjects import Instance
from lagreg.evidence.trials import Trial, needed, shown, trial
from lagreg.evidence.values import Truth

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

BATCHES = 10  # how long the standard profile draws before it gives up
_FITTED = -1  # in the place of a seed


@dataclass
class Evidence:
    """Counts are of distinct instances, and are those of the relation that has the fewest."""

    cases: int = 0
    conditional: int = 0  # further cases, which assume another claim
    met: int = 0  # instances that meet the hypotheses, informative or not
    assumes: set[str] = field(default_factory=set)
    least_slack: float | None = None
    counterexample: Trial | None = None
    replay: dict[str, str] | None = None  # what to change in the default instance to reach it
    audited: tuple[str, ...] = ()  # the arguments of the audit that met it, if the search did not
    obstacle: str = ""  # why an instance did not count, of those that met the most hypotheses

    @property
    def total(self) -> int:
        return self.cases + self.conditional


def candidates(
    claim: Claim, are_too_few: Callable[[], bool] = lambda: True, effort: int = 1
) -> Iterator[tuple[Instance, int | None]]:
    """The examples and the draws, and if those are too few, instances that are fitted to the hypotheses."""
    yield from draws(instances_of(claim), BATCHES * effort)
    if are_too_few():
        yield from ((instance, _FITTED) for instance in fitted(claim))


def _can_be_typed(value: object) -> bool:
    return not (callable(value) or getattr(value, "args", None) or isinstance(value, Solved))


def _replay(claim: Claim, instance: Instance) -> dict[str, str] | None:
    default, names = default_instance(claim), needed(claim, instance)
    untypable = [n for n in names if not _can_be_typed(instance[n])]
    if any(instance[name] != default.get(name) for name in untypable):
        return None
    return {name: shown(instance[name]) for name in names if name not in untypable}


def search(
    claim: Claim, wanted: int, effort: int = 1, shrink: bool = True, beyond: Stages = (), proved: bool = False
) -> Evidence:
    """Evaluates every example, then draws until `wanted * effort` instances have been informative.

    If they all hold, it hunts `beyond` them. What it meets there is not counted.
    Against a claim that is `proved`, a failure that can be excused is no evidence.
    """
    evidence, instances = Evidence(), instances_of(claim)
    free, total = [0] * len(claim.parts), [0] * len(claim.parts)
    seen, tried, furthest = set(), [], 0
    for instance, seed in candidates(claim, lambda: min(total) < wanted, effort):
        if seed is not None and min(total) >= wanted * effort:
            break
        if (identity := tuple(shown(instance[name]) for name in needed(claim, instance))) in seen:
            continue
        seen.add(identity)
        outcome = trial(claim, instance)
        if proved and outcome.fails and outcome.is_excusable:
            continue
        tried.append((instance, outcome))
        if outcome.fails:
            if shrink and seed is not None and seed != _FITTED:
                instance = smallest(instances, seed, lambda candidate: trial(claim, candidate).fails)
            evidence.counterexample = trial(claim, instance)
            evidence.replay = _replay(claim, instance) if shrink else None
            break
        evidence.met += not outcome.unmet
        if outcome.unmet and outcome.hypotheses_met >= furthest:
            evidence.obstacle, furthest = outcome.unmet, outcome.hypotheses_met
        for i, (part, reading) in enumerate(zip(claim.parts, outcome.readings, strict=False)):
            if reading.truth is Truth.UNKNOWN:
                evidence.obstacle = reading.note or f"the balls of {part.written} overlap"
                furthest = outcome.hypotheses_met
            if reading.informative:
                total[i] += 1
                free[i] += not reading.assumes
                evidence.assumes.update(reading.assumes)
                if (slack := reading.relative_slack) is not None and part.written.rel_op not in ("==", "!="):
                    evidence.least_slack = min(
                        slack, 2 if evidence.least_slack is None else evidence.least_slack
                    )
    if beyond and not evidence.counterexample and (found := hunt(claim, tried, beyond, isqrt(effort))):
        evidence.counterexample, far = found
        evidence.replay = None if far is None else _replay(claim, far)
    evidence.cases, evidence.conditional = min(free), min(total) - min(free)
    return evidence


def default_instance(claim: Claim) -> Instance:
    """The first example, or else the first drawn instance that says something."""
    first: Instance | None = None
    telling: list[bool] = []
    for instance, seed in candidates(claim, lambda: not any(telling)):
        first = first or instance
        readings = [] if seed is None else trial(claim, instance).readings
        telling.extend(reading.informative for reading in readings)
        if seed is None or (readings and all(r.informative or r.truth is Truth.FALSE for r in readings)):
            return instance
    return first or {}
