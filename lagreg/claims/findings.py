"""The record of a finding."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from lagreg.typesetting.lines import with_formulas

if TYPE_CHECKING:
    from lagreg.claims.record import Claim


class FindingKind(StrEnum):
    """From the gravest down."""

    ERROR = "error"
    GAP = "gap"
    NOTATION = "notation"
    IMPROVEMENT = "improvement"


@dataclass(frozen=True)
class Finding:
    """A place in a text, and what checking it showed. A claim of the same ledger can be given by its id."""

    label: str
    severity: int  # orders the findings of one kind; 1 is the gravest
    where: str  # the equations and results that this names show the finding
    written: str
    explanation: str
    repair: str
    evidence: Sequence[Claim | str] = ()
    repaired: Sequence[Claim | str] = ()
    affects: Sequence[Claim | str] = ()
    confirmed: bool = True
    kind: FindingKind = FindingKind.GAP
    source: tuple[str, int] = ("", 0)
    summary: str = ""  # one line on what was found
    latex: bool = False  # whether its text holds formulas between dollar signs

    def parts(self, text: str) -> list[str]:
        """One of its texts, as words and formulas."""
        return with_formulas(text) if self.latex else [text]

    @property
    def gist(self) -> str:
        """The summary, or else the first sentence of the explanation."""
        return self.summary or re.split(r"(?<=[.!?])\s+(?=[A-Z])", self.explanation)[0]
