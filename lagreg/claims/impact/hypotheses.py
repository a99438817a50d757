"""The proof of a claim without one hypothesis, which the steps that only inherit it lose too."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import sympy

from lagreg.claims.impact.conditions import Condition, hypotheses_of
from lagreg.claims.impact.tracing import Attempt, attempt
from lagreg.claims.record import Claim
from lagreg.statements.reading import read


def attempt_without(hypothesis: Condition) -> tuple[Attempt, list[Claim]]:
    """What becomes of the proof, and if it breaks, the path down to the step that misses the hypothesis."""
    dropped, letters = read(hypothesis.written), {x.data for x in read(hypothesis.written).free}

    def kept(claim: Claim) -> list[sympy.Basic]:
        return [each.written for each in hypotheses_of(claim) if read(each.written) is not dropped]

    def variant(claim: Claim, instead: Mapping[Claim, Claim]) -> Claim:
        return replace(claim, given=kept(claim), by=lambda: claim.rules, uses=(), instead=dict(instead))

    @cache
    def proved(claim: Claim) -> tuple[Attempt, list[Claim]]:
        cited = (each.claim for each in claim.citations if letters.isdisjoint(each.values))
        heirs = {each: variant(each, {}) for each in cited if len(kept(each)) < len(hypotheses_of(each))}
        found, oracles = attempt(variant(claim, heirs)), frozenset[str]()
        if found.gap:
            plain = attempt(variant(claim, {})) if heirs else found
            return (found, [claim]) if plain.gap else (plain, [])
        for heir in list(heirs):
            below, path = proved(heir)
            oracles |= below.oracles
            if below.gap:  # the claim's other hypotheses may still give it what it asks
                del heirs[heir]
                if (found := attempt(variant(claim, heirs))).gap:
                    return below, [claim, *path]
        return Attempt(oracles=oracles | found.oracles), []

    return proved(hypothesis.owner)
