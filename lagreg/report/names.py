"""What a reader calls a claim, and whose it is."""

import re
from enum import StrEnum
from functools import cache
from pathlib import Path

from lagreg.claims.modules import paper_folder, real_path
from lagreg.claims.record import Claim

_NUMBERED = {"thm": "Theorem", "lem": "Lemma", "cor": "Corollary", "prop": "Proposition", "rem": "Remark"}
_NUMBERED |= {"alg": "Algorithm", "tab": "Table"}
_UNNUMBERED = {"aux": "Added step", "lib": "General fact", "cite": "Textbook theorem"}
_UNNUMBERED |= {"def": "Definition", "ext": "Extension"}


class Origin(StrEnum):
    PAPER = "paper"  # stated in the paper, with a number or in its running text
    ADDED = "added"  # a step or a shorthand that fills in a proof, an extension, or a claim of a user's
    LIBRARY = "library"  # general mathematics


@cache
def _folder(file: str) -> str | None:
    """The top folder of proofs/ that holds the file."""
    path, proofs = Path(real_path(file)), real_path(paper_folder())
    return path.relative_to(proofs).parts[0] if path.is_relative_to(proofs) else None


def is_users(claim: Claim) -> bool:
    return _folder(claim.source[0]) is None


def origin(claim: Claim) -> Origin:
    folder = _folder(claim.source[0])
    if folder == "library":
        return Origin.LIBRARY
    is_shorthand = folder == "paper" and claim.id.startswith("def-")
    in_paper = folder in ("paper", "vocabulary") and not is_auxiliary(claim) and not is_shorthand
    return Origin.PAPER if in_paper else Origin.ADDED


def equation_number(claim: Claim) -> int | None:
    found = re.fullmatch(r"eq-(\d+)", claim.id)
    return int(found[1]) if found else None


def label(claim: Claim) -> str:
    """Theorem 4.1, (127), Appendix D.3 (diameter), Added step (loss above); or the id that a user chose."""
    found = re.fullmatch(r"([a-z]+)-((?:[A-Z]\.)?\d[\d.]*)(?:-(.+))?", claim.id)
    prefix, number, rest = found.groups("") if found else ("", "", "")
    words = rest.replace("-", " ")
    if prefix in _NUMBERED or prefix == "eq":
        name = f"({number})" if prefix == "eq" else f"{_NUMBERED[prefix]} {number}"
        return f"{name} {words}".strip()
    if is_users(claim):
        return claim.id
    if prefix == "step":
        return f"{'Section' if number[0].isdigit() else 'Appendix'} {number} ({words})"
    prefix, _, rest = claim.id.partition("-")
    return f"{_UNNUMBERED[prefix]} ({rest.replace('-', ' ')})" if prefix in _UNNUMBERED else claim.id


def is_auxiliary(claim: Claim) -> bool:
    return claim.id.startswith(("aux-", "lib-"))


def is_extension(claim: Claim) -> bool:
    return claim.id.startswith("ext-")
