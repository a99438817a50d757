"""What a reader calls a claim, and whose it is."""

import re
from enum import StrEnum
from pathlib import Path

from lagreg.claims.fidelity import is_the_papers, mark
from lagreg.claims.record import Claim, Kind

_NUMBERED = {"thm": "Theorem", "lem": "Lemma", "cor": "Corollary", "prop": "Proposition", "rem": "Remark"}
_NUMBERED |= {"alg": "Algorithm", "tab": "Table"}
_UNNUMBERED = {"aux": "Added step", "lib": "General fact", "cite": "Textbook theorem"}
_UNNUMBERED |= {"def": "Definition", "ext": "Extension"}
_NAMES = "Azuma Bayes Cauchy Chernoff Fubini Gershgorin Gibbs Gram Hoeffding Jensen KL Loewner Morrison MSE"
_NAMES += " Newton ONS Pinsker Schwarz Sherman Taylor"
_SPELLED = {name.lower(): name for name in _NAMES.split()}
_FOLDERS = ("library", "vocabulary", "paper", "extensions")


class Origin(StrEnum):
    PAPER = "paper"  # stated in the paper, with a number or in its running text
    ADDED = "added"  # a step or a shorthand that fills in a proof, an extension, or a claim of a user's
    LIBRARY = "library"  # general mathematics


def is_users(claim: Claim) -> bool:
    return not is_the_papers(claim)


def origin(claim: Claim) -> Origin:
    folders = () if is_users(claim) else reversed(Path(claim.source[0]).parent.parts)
    folder = next((name for name in folders if name in _FOLDERS), None)
    if folder == "library":
        return Origin.LIBRARY
    is_notation = folder == "vocabulary" and claim.kind is Kind.DEFINITION
    is_remark = folder == "paper" and claim.kind in (Kind.REMARK, Kind.MISTAKE) and not is_auxiliary(claim)
    return Origin.PAPER if mark(claim) or is_notation or is_remark else Origin.ADDED


def equation_number(claim: Claim) -> int | None:
    found = re.fullmatch(r"eq-(\d+)", claim.id)
    return int(found[1]) if found else None


def label(claim: Claim) -> str:
    """Theorem 4.1, (127), Appendix D.3 (diameter), Added step (loss above); or the id that a user chose."""
    found = re.fullmatch(r"([a-z]+)-((?:[A-Z]\.)?\d[\d.]*)(?:-(.+))?", claim.id)
    prefix, number, rest = found.groups("") if found else ("", "", "")
    words = _words(rest)
    if prefix in _NUMBERED or prefix == "eq":
        name = f"({number})" if prefix == "eq" else f"{_NUMBERED[prefix]} {number}"
        return f"{name} {words}".strip()
    if is_users(claim):
        return claim.id
    if prefix == "step":
        return f"{'Section' if number[0].isdigit() else 'Appendix'} {number} ({words})"
    prefix, _, rest = claim.id.partition("-")
    return f"{_UNNUMBERED[prefix]} ({_words(rest)})" if prefix in _UNNUMBERED else claim.id


def _words(slug: str) -> str:
    return " ".join(_SPELLED.get(word, word) for word in slug.split("-"))


def is_auxiliary(claim: Claim) -> bool:
    return claim.id.startswith(("aux-", "lib-"))


def is_extension(claim: Claim) -> bool:
    return claim.id.startswith("ext-")
