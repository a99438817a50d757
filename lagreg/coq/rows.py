"""A run of Coq as rows, and in words."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lagreg.claims.modules import paper_folder
from lagreg.claims.record import Claim
from lagreg.claims.runner import premises_of
from lagreg.coq.certify import Certification
from lagreg.report.tables import Row
from lagreg.report.verdicts import named_results


def certified_row(found: Certification, claim: Claim) -> Row:
    theorem = found.theorems.get(claim)
    return {
        "id": claim.id,
        "certified": theorem is not None,
        "theorem": theorem.name if theorem else None,
        "assumes": sorted(citation.id for citation in theorem.citations) if theorem else [],
        "reason": found.reasons.get(claim),
    }


def merely_tested(found: Certification, claims: Sequence[Claim]) -> list[Claim]:
    """A user's steps that give no proof, and for which none was found."""
    unproved = (claim for claim in claims if claim in found.unproved and not claim.by)
    return [claim for claim in unproved if not Path(claim.source[0]).is_relative_to(paper_folder())]


def complaints(found: Certification, claims: Sequence[Claim]) -> Iterator[str]:
    """Where the failures start, also if that is beneath the claims that were asked for."""
    lost = premises_of([claim for claim in claims if claim in found.reasons], beneath=True)
    yield from (f"{c.id} is not certified: {why}" for c, why in found.faults.items() if c in lost)


def tally(found: Certification, claims: Sequence[Claim]) -> str:
    groups = {"claims": claims, "named results": named_results(claims)}
    counts = [f"{sum(c in found.theorems for c in g)} of {len(g)} {name}" for name, g in groups.items() if g]
    cited = {each for c in claims if c in found.theorems for each in found.theorems[c].citations}
    return f"Coq accepts {', with '.join(counts)}" + (
        f", given {len(cited)} cited theorems." if cited else "."
    )
