"""What a run of Coq accepted, kept for the report. A line holds only for the very statement that Coq saw."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from lagreg.arithmetic.errors import InputError
from lagreg.claims.record import Claim
from lagreg.claims.runner import premises_of
from lagreg.coq import library
from lagreg.coq.certify import PROVABLE, Certification
from lagreg.coq.project import RECORD
from lagreg.coq.vocabulary import Vocabulary

_WORDS = {True: "certified", False: "not-certified"}


def _fingerprint(claim: Claim) -> str:
    citations = [each for each in premises_of([claim], beneath=True) if each.is_cited]
    stated = [claim, *sorted(citations, key=lambda citation: citation.id)]
    vocabulary = Vocabulary(stated)
    texts = [claim.id, *map(vocabulary.statement, stated), *map(vocabulary.definition, vocabulary.signatures)]
    texts += library.theories().values()
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()


def record_text(found: Certification) -> str:
    claims = [*found.theorems, *found.reasons]
    lines = (
        f"{_fingerprint(c)} {_WORDS[c in found.theorems]} {c.id!a}" for c in claims if c.kind in PROVABLE
    )
    return "\n".join(
        ["# The SHA-256 of a statement with its definitions and citations, and its fate.", *lines]
    )


def read_record(folder: str) -> dict[str, bool]:
    try:
        lines = (Path(folder).expanduser() / RECORD).read_text(encoding="ascii").splitlines()
    except (OSError, ValueError):
        raise InputError(f"--coq {folder!r}: it must be a folder that `lagreg certify --out` wrote") from None
    return {words[0]: words[1] == _WORDS[True] for words in map(str.split, lines) if len(words) > 2}


def fates(record: dict[str, bool], claims: Iterable[Claim]) -> dict[Claim, bool]:
    """Whether Coq accepted each claim that it has seen as it now stands."""
    keys = {claim: _fingerprint(claim) for claim in claims if claim.kind in PROVABLE}
    return {claim: record[key] for claim, key in keys.items() if key in record}
