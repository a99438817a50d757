"""What a reader calls a claim, and the file of its page."""

import re
from collections.abc import Iterable

from lagreg.claims.record import Claim

_TITLES = {"thm": "Theorem", "lem": "Lemma", "cor": "Corollary", "prop": "Proposition", "rem": "Remark"}
_TITLES |= {"alg": "Algorithm", "tab": "Table"}


def equation_number(claim: Claim) -> int | None:
    found = re.fullmatch(r"eq-(\d+)", claim.id)
    return int(found[1]) if found else None


def label(claim: Claim) -> str:
    """Theorem 4.1, (127), or else the id."""
    prefix, _, number = claim.id.partition("-")
    if prefix in _TITLES and re.fullmatch(r"([A-Z]\.)?[\d.]+", number):
        return f"{_TITLES[prefix]} {number}"
    return claim.id if equation_number(claim) is None else f"({number})"


def is_auxiliary(claim: Claim) -> bool:
    return claim.id.startswith(("aux-", "lib-"))


def is_extension(claim: Claim) -> bool:
    return claim.id.startswith("ext-")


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
