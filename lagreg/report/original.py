"""The passages of the paper, found in the reader's own plain-text copy.

We ship none of its text. proofs/paper/passages.toml has the length and the fingerprint of each passage in
the version that we read. They find a passage that has no number, and show when a numbered one has changed.
"""

import hashlib
import json
import re
import sys
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from textwrap import shorten

from lagreg.arithmetic.errors import InputError
from lagreg.claims.fidelity import is_the_papers
from lagreg.claims.modules import paper_folder
from lagreg.claims.record import Claim
from lagreg.report.blocks import Block, blocks_of
from lagreg.typesetting.lines import Code, Line, Strong, line

TITLE = "Sharp Minimax Regret for Infinite-Memory Logistic Prediction"
_LARGEST, _MOST_LINES = 2_000_000, 20_000  # over ten times the paper's bytes and lines


@dataclass(frozen=True)
class Passage:
    blocks: Sequence[Block]
    differs: bool = False  # from the version that we read

    @property
    def text(self) -> str:
        return "".join(block.text for block in self.blocks).strip()


@dataclass(frozen=True)
class Copy:
    passages: Mapping[str, Passage] = field(default_factory=dict)

    def passage(self, claim: Claim) -> Passage | None:
        return self.passages[claim.id] if claim.id in self.passages and is_the_papers(claim) else None

    def text(self, claim: Claim) -> str | None:
        passage = self.passage(claim)
        return passage.text if passage else None

    def lines(self, claim: Claim) -> list[Line]:
        """Only a passage that we have read is typeset. In any other, a formula could be any TeX at all."""
        if not (passage := self.passage(claim)):
            return []
        if passage.differs:
            typed = [line(Code(row)) for row in passage.text.expandtabs(1).splitlines() if row]
            return [
                line(Strong("In your copy,"), " which differs here from the version we read:", inner=typed)
            ]
        typeset = [each for block in passage.blocks for each in block.lines]
        if len(typeset) == 1:
            return [line(Strong("In the paper:"), " ", *typeset[0].parts)]
        return [line(Strong("In the paper:"), inner=typeset)]


def fingerprint(blocks: Sequence[Block]) -> str:
    """It ignores the width of spaces, and the numbers of results and equations."""
    bare = [(bool(block.rows), block.body.split()) for block in blocks]
    return hashlib.sha256(json.dumps(bare).encode()).hexdigest()[:24]


@cache
def _known() -> dict[str, tuple[int, str]]:
    table = tomllib.loads((paper_folder() / "paper" / "passages.toml").read_text(encoding="utf-8"))
    return {id: (length, digest) for id, (length, digest) in table.items()}


def _text_of(path: str) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    if data.startswith(b"%PDF"):
        raise InputError("it is a PDF; give the paper as plain text, with its formulas in LaTeX")
    if len(data) > _LARGEST:
        raise InputError(f"it has more than {_LARGEST:,} bytes, so it is not the paper as plain text")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("it is not text in UTF-8; save it as that, with its formulas in LaTeX") from None
    if len(text.splitlines()) > _MOST_LINES:
        raise InputError(f"it has more than {_MOST_LINES:,} lines, so it is not the paper")
    # Control characters could drive a terminal.
    hidden = {
        ord(c): None for c in set(text) if unicodedata.category(c) in ("Cc", "Cf") and c not in "\t\r\n"
    }
    return text.translate(hidden)


def _check_title(text: str) -> None:
    opening = " ".join(text[:5000].split())
    if not opening:
        raise InputError("it is empty")
    # Within a line, the title may be a citation in another paper.
    spaced = r"\W+".join(re.findall(r"\w+", TITLE))
    if not re.search(rf"^\W*{spaced}\W*$", "\n".join(text.strip().splitlines()[:10]), re.I | re.M):
        raise InputError(f'it is not the paper "{TITLE}": it starts "{opening[:60]}"')


def _numbered(blocks: Sequence[Block], start: int, length: int) -> Sequence[Block]:
    """A statement ends before its proof and before the next result, whatever length we expect."""
    rest = blocks[start + 1 : start + length]
    end = next((i for i, block in enumerate(rest) if block.is_heading), len(rest))
    lead = blocks[start - 1 : start] if blocks[start].continues else []
    return [*lead, blocks[start], *rest[:end]]


def _passages(blocks: Sequence[Block], known: Mapping[str, tuple[int, str]]) -> dict[str, Passage]:
    starts = {
        (length, fingerprint(blocks[start : start + length])): start
        for length in {length for length, _ in known.values()}
        for start in range(len(blocks))
    }
    numbered: dict[str, int] = {}
    for here, block in enumerate(blocks):
        if block.id and numbered.setdefault(block.id, here) != here:
            raise InputError(f"it has {block.label} twice")
    found = {}
    for id, (length, digest) in known.items():
        start = starts.get((length, digest))
        if id in numbered:
            here = numbered[id]
            passage = _numbered(blocks, here, length)
            differs = fingerprint(passage) != digest
            moved = blocks[start] if differs and start is not None else None
            if moved and moved.id and known.get(moved.id) != known[id]:
                raise InputError(
                    "it is a version with other numbers: "
                    f"its {moved.label} is {blocks[here].label} in the version that lagreg checks"
                )
            found[id] = Passage(passage, differs)
        elif start is not None and not re.fullmatch(r"eq-\d+|[a-z]+-\w+\.\d+", id):
            found[id] = Passage(blocks[start : start + length])
    if not found.keys() & numbered.keys():
        raise InputError(
            "it has none of the paper's numbered results and equations; "
            "a result must start a line, and an equation's number must end one"
        )
    return found


def read_paper(path: str | None) -> Copy:
    """Warns on standard error of what the copy lacks or has changed. With no path, the copy is empty."""
    if path is None:
        return Copy()
    try:
        text = _text_of(path)
        _check_title(text)
        passages = _passages(blocks_of(text), _known())
    except InputError as error:
        raise InputError(f"--paper {path!r}: {error}") from None
    warnings = {
        "lacks {} of the passages that lagreg knows": [id for id in _known() if id not in passages],
        "differs from the version that lagreg checks in {} of its passages": [
            id for id, passage in passages.items() if passage.differs
        ],
    }
    for warning, ids in warnings.items():
        if ids:
            listed = shorten(", ".join(ids), 60, placeholder=" ...")
            print(f"lagreg: {path!r} {warning.format(len(ids))}: {listed}", file=sys.stderr)
    return Copy(passages)
