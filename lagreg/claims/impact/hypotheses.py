"""The proof of a claim without one hypothesis, which the steps that only inherit it lose too."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import sympy

from lagreg.claims.impact.conditions import Condition, hypotheses_of
from lagreg.claims.impact.tracing import Attempt, attempt
from lagreg.claims.record import Claim
from lagreg.statements.reading import read


def attempt_without(hypothesis: Condition) -> tuple[dict[Claim, Attempt], list[Claim]]:
    """The claim's new proof and those beneath it; and if it breaks, the path to the step that does."""
    attempts: dict[Claim, Attempt] = {}
    dropped, letters = read(hypothesis.written), {x.data for x in read(hypothesis.written).free}

    def kept(claim: Claim) -> list[sympy.Basic]:
        return [each.written for each in hypotheses_of(claim) if read(each.written) is not dropped]

    def variant(claim: Claim, instead: Mapping[Claim, Claim]) -> Claim:
        return replace(claim, given=kept(claim), by=lambda: claim.rules, uses=(), instead=dict(instead))

    @cache
    def broken(claim: Claim) -> list[Claim]:
        cited = (each.claim for each in claim.citations if letters.isdisjoint(each.values))
        heirs = {each: variant(each, {}) for each in cited if len(kept(each)) < len(hypotheses_of(each))}
        below: list[Claim] = []
        while True:
            found = attempt(variant(claim, heirs))
            if found.gap and not below and heirs and not (plain := attempt(variant(claim, {}))).gap:
                found, heirs = plain, {}
            attempts[claim] = attempts[below[-1]] if found.gap and below else found
            if found.gap:
                return [claim, *below]
            needed = (each for i, each in enumerate(claim.premises) if each in heirs and i not in found.idle)
            if not (below := next(filter(None, map(broken, needed)), [])):
                return []
            del heirs[below[0]]  # the claim's other hypotheses may still give that step what it asks

    path = broken(owner := hypothesis.owner)
    return {claim: each for claim, each in attempts.items() if claim is owner or not each.gap}, path
