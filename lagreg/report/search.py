"""Finds lemmas and definitions, by words or by the shape of a formula."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import FUNCTIONS, parse_integer
from lagreg.claims import ledger
from lagreg.claims.ids import named
from lagreg.claims.modules import paper_folder
from lagreg.claims.record import Claim, Kind
from lagreg.claims.resemblance import ALIKE, Match, resembling
from lagreg.report.names import is_users
from lagreg.report.patterns import patterns
from lagreg.report.reference import FOLDERS, Entry, entries, place, python_names
from lagreg.report.wording import Fields, ranked

LIMIT = 10
MAX_LENGTH = 300
_OF_FORMULAS = re.compile(r"[<>=≤≥+*/^()\[\]|²³√∑Σ∫]|\b(?:log|exp|sum) \w(?:_\w)?\b|\bsum_\w ")
_NO_WORDS = {*FUNCTIONS, "sum", "mean", "int", "integral", "sin", "cos"}
_FEW = 5  # statements that are only alike fill the list up to so many
_SHARE = 0.4  # of the best score, below which a match of words is noise


def search(text: str, claims: str | Path | None = None, limit: int = LIMIT) -> list[Entry]:
    """The claims that words or a formula describe, best first. `claims` is a file or folder of your own."""
    if not isinstance(text, str) or not re.search(r"\w", text) or len(text) > MAX_LENGTH:
        raise InputError(
            f"cannot search for {text!r:.60}: give words or a formula, in at most {MAX_LENGTH} characters"
        )
    limit = parse_integer(limit, "the limit")
    offered = (ledger.load(claims) if claims else ledger.paper()).claims
    id = named(text.strip(), [claim.id for claim in offered])
    found = {claim: "id" for claim in offered if claim.id == id}
    offered = [claim for claim in offered if claim.kind not in (Kind.REMARK, Kind.MISTAKE)]
    if not (found and re.search(r"\d", text)):
        shapes = _by_shape(text, offered) if _OF_FORMULAS.search(text) else None
        others = dict.fromkeys(_by_words(text, offered), "words") if shapes is None else shapes
        found = {**found, **others, **found}
    return [entry._replace(match=found[entry.claim]) for entry in entries(list(found)[:limit])]


def _standing(claim: Claim) -> float:
    """What was made to be used again comes before a step of one proof."""
    if is_users(claim) or place(claim)[0] in FOLDERS or claim.kind is Kind.RESULT:
        return 1
    return 0.7 if claim.id.startswith("aux-") else 0.8


def _by_shape(text: str, claims: Sequence[Claim]) -> dict[Claim, str] | None:
    """None for words that only look like a formula, such as det(A) or "regret (minimax)"."""
    try:
        formulas, sides = patterns(text)
    except InputError:
        if {word.lower() for word in re.findall(r"[^\W\d_]{3,}|KL|tr", text)} - _NO_WORDS:
            return None
        raise
    matches = [match for formula in formulas for match in resembling(formula, claims)]
    sides = [] if any(match.gives or match.contains for match in matches) else sides
    partly = (match for side in sides for match in resembling(side, claims) if match.contains)
    matches += [Match(x.claim, max(x.likeness, ALIKE), contains=False, gives=False) for x in partly]
    matches.sort(key=lambda x: (not x.gives, not x.contains, -(x.likeness + 0.2) * _standing(x.claim) ** 2))
    found: dict[Claim, str] = {}
    for match in matches:
        if match.gives or match.contains or (match.likeness >= ALIKE and len(found) < _FEW):
            found.setdefault(
                match.claim, "gives" if match.gives else "contains" if match.contains else "alike"
            )
    return found


def _by_words(text: str, claims: Sequence[Claim]) -> list[Claim]:
    usual = tomllib.loads((paper_folder() / "names.toml").read_text(encoding="utf-8"))
    aliases, names = defaultdict(list), python_names(claims)
    for name, ids in usual["names"].items():
        for rank, id in enumerate(ids):
            aliases[id].append((1.3 - rank / 20, name))

    def fields(claim: Claim) -> Fields:
        own = [(1, claim.title), (0.9, claim.id.partition("-")[2] if "-" in claim.id[:5] else claim.id)]
        own += [(0.7, names.get(claim, "")), (0.4, claim.note), (0.3, " ".join(place(claim)[-2:]))]
        own += [(0.8, claim.signature.name), (0.5, "definition")] if claim.signature else []
        return [*own, *([] if is_users(claim) else aliases[claim.id])]

    scores = ranked(text, {claim: fields(claim) for claim in claims}, usual["synonyms"])
    scores = {claim: score * _standing(claim) for claim, score in scores.items()}
    best = sorted(scores, key=lambda claim: -scores[claim])
    called = [claim for claim in claims if claim.signature and text.strip() == names.get(claim)]
    called.sort(key=_standing, reverse=True)
    return [*called, *(claim for claim in best if scores[claim] >= _SHARE * scores[best[0]])]
