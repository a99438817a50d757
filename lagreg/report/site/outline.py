"""The proof of a result as its page tells it. The graph and the list of steps both come from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lagreg.claims.record import Claim, Kind
from lagreg.claims.runner import premises_of
from lagreg.report.proof import is_folded


def _stated(claim: Claim) -> list[Claim]:
    return [premise for premise in claim.premises if premise.kind is not Kind.DEFINITION]


@dataclass(frozen=True)
class Outline:
    """`steps` are those of the result's own proof, premises first, and the result last."""

    steps: Sequence[Claim]

    def folds(self, claim: Claim) -> bool:
        return is_folded(claim, self.steps[-1])

    @cached_property
    def passages(self) -> list[tuple[bool, list[Claim]]]:
        """The steps, in runs that are folded away or not."""
        return [(folded, list(run)) for folded, run in groupby(self.steps, self.folds)]

    @cached_property
    def premises(self) -> dict[Claim, list[Claim]]:
        """For each claim in plain view, the others that it uses, directly or through folded ones."""
        reached: dict[Claim, list[Claim]] = {}

        def nearest(claim: Claim) -> list[Claim]:
            if claim not in reached:
                found = (c for p in _stated(claim) for c in (nearest(p) if self.folds(p) else [p]))
                reached[claim] = list(dict.fromkeys(found))
            return reached[claim]

        own = {step: nearest(step) for step in self.steps if not self.folds(step)}
        return {claim: [] for used in own.values() for claim in used} | own

    @cached_property
    def quoted(self) -> list[Claim]:
        """The claims in plain view that are proved elsewhere."""
        return [claim for claim in self.premises if claim not in self.steps]

    @cached_property
    def lemmas(self) -> list[Claim]:
        """The folded claims that the steps use, and that are proved elsewhere."""
        used = dict.fromkeys(premise for step in self.steps for premise in _stated(step))
        return [claim for claim in used if self.folds(claim) and claim not in self.steps]

    @cached_property
    def listed(self) -> list[Claim]:
        return [*self.quoted, *self.lemmas, *self.steps]

    @cached_property
    def beneath(self) -> set[Claim]:
        return set(premises_of(self.steps[-1:], beneath=True)) - {self.steps[-1]}
