"""The files of proofs. A lemma needs only statements, so that all files can be compiled side by side."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lagreg.claims.record import Claim
from lagreg.coq.library import needed_by
from lagreg.coq.proofs import Proof
from lagreg.coq.syntax import step_around

# Coq takes a second or two to load its libraries, and its memory grows with the length of a file.
_CHARACTERS = 1_500_000
_HEADER_LINES = 2


@dataclass(frozen=True, eq=False)
class Part:
    """Its proofs are numbered from `first`, and so it has a name that no other part has."""

    first: int
    proofs: Mapping[Claim, Proof]

    @property
    def module(self) -> str:
        return f"Part{self.first:04}"

    @property
    def path(self) -> str:
        return f"proofs/{self.module}.v"

    @cached_property
    def _passages(self) -> dict[Claim, str]:
        """Each proof, after the small lemmas that it is the first to use."""
        passages, written = {}, set[str]()
        for claim, proof in self.proofs.items():
            new = (text for name, text in proof.lemmas.items() if name not in written)
            passages[claim] = "\n".join(["", *new, proof.text])
            written.update(proof.lemmas)
        return passages

    @property
    def text(self) -> str:
        body = "".join(self._passages.values())
        theories = " ".join(needed_by(body))
        return f"From Lagreg Require Statements.\nFrom Lagreg Require Import {theories}.\n{body}"

    def step_at(self, line: int, column: int) -> tuple[Claim, int | None] | None:
        """The claim and the step that are written here. A small lemma counts as the first step to use it."""
        line -= _HEADER_LINES
        for claim, passage in self._passages.items():
            length = passage.count("\n")
            if 0 < line <= length:
                proof = self.proofs[claim]
                if (own := line - length + proof.text.count("\n")) > 0:
                    return claim, proof.step_at(own, column)
                lemma = re.findall(r"^Lemma (\w+)", "\n".join(passage.split("\n")[:line]), re.M)[-1]
                return claim, step_around(proof.text, proof.text.find(lemma))
            line -= length
        return None

    def around(self, claim: Claim) -> list["Part"]:
        """Those before and after a proof, so that many refusals do not mean many passes over the rest."""
        proofs, i = list(self.proofs.items()), list(self.proofs).index(claim)
        sides = Part(self.first, dict(proofs[:i])), Part(self.first + i + 1, dict(proofs[i + 1 :]))
        return [side for side in sides if side.proofs]


def divided(proofs: Mapping[Claim, Proof], jobs: int) -> list[Part]:
    size = min(_CHARACTERS, sum(len(proof.text) for proof in proofs.values()) // jobs)
    groups: list[tuple[int, dict[Claim, Proof]]] = []
    for number, (claim, proof) in enumerate(proofs.items(), 1):
        if not groups or sum(len(each.text) for each in groups[-1][1].values()) > size:
            groups.append((number, {}))
        groups[-1][1][claim] = proof
    return [Part(*group) for group in groups]
