"""How each statement compares with the paper's. The marks are data, in proofs/paper/marks/."""

import filecmp
import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from lagreg.claims.declare import DECLARED
from lagreg.claims.modules import paper_folder, real_path
from lagreg.claims.record import Claim


class Fidelity(StrEnum):
    SAME = "same"
    STRONGER = "stronger"
    NARROWER = "narrower"
    REPAIRED = "repaired"


MEANINGS = {
    Fidelity.SAME: "It says what the paper says, perhaps in another form, or with values for the constants.",
    Fidelity.STRONGER: "It implies the paper's statement, and assumes less or concludes more.",
    Fidelity.NARROWER: "In some respect it assumes more than the paper, or concludes less.",
    Fidelity.REPAIRED: "The paper's statement needs a repair, which a finding records and this one makes.",
}
CAVEAT = "The marks are model-labelled: a language model compared the two texts, and no proof checks that."


@dataclass(frozen=True)
class Mark:
    fidelity: Fidelity
    difference: str | None


@cache
def marks() -> dict[str, Mark | None]:
    """By id. None is for a step that the paper relies on and does not state."""
    return {
        id: None if name == "unstated" else Mark(Fidelity(name), difference or None)
        for file in sorted((paper_folder() / "paper" / "marks").glob("*.toml"))
        for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for id, difference in table.items()
    }


@cache
def _holds_the_paper(folder: Path) -> bool:
    """A checkout's proofs/ beside an installed lagreg is an exact copy, and counts. An edited one is not."""
    ours = paper_folder().resolve()
    if folder == ours or not (folder / "paper" / "marks").is_dir():
        return folder == ours
    files, theirs = ({file.relative_to(top) for file in top.rglob("*.py")} for top in (ours, folder))
    return files == theirs and all(filecmp.cmp(ours / file, folder / file, shallow=False) for file in files)


@cache
def _is_in_the_paper(file: str) -> bool:
    return any(map(_holds_the_paper, Path(real_path(file)).parents))


def is_the_papers(claim: Claim) -> bool:
    """An id does not tell, since a user's claim or a changed copy of ours may have the same."""
    return claim in DECLARED and _is_in_the_paper(claim.source[0])


def mark(claim: Claim) -> Mark | None:
    return marks()[claim.id] if claim.id in marks() and is_the_papers(claim) else None


def mark_fields(claim: Claim) -> dict[str, str | None]:
    if found := mark(claim):
        return {"fidelity": str(found.fidelity), "difference": found.difference}
    return {"fidelity": None, "difference": None}
