"""The file of each claim's page."""

import re
from collections.abc import Iterable

from lagreg.claims.record import Claim


def page_names(claims: Iterable[Claim]) -> dict[Claim, str]:
    """Any text can be an id, and some file systems ignore case."""
    names: dict[Claim, str] = {}
    taken: set[str] = set()
    for claim in claims:
        stem = re.sub(r"[^\w.-]+", "_", claim.id, flags=re.ASCII)[:80]
        while stem.lower() in taken:
            stem += "_"
        taken.add(stem.lower())
        names[claim] = f"claim-{stem}.html"
    return names
