"""A paper in plain text, cut into its paragraphs and displayed formulas."""

import re
from dataclasses import dataclass

from lagreg.claims.ids import PREFIXES

_RESULT = re.compile(
    r"(Theorem|Lemma|Corollary|Proposition|Remark) ((?:\d+|[A-Z])\.\d+)(?=\.?$| \(.*\)\.$)",
)
_NUMBER = re.compile(r"\((\d{1,4})\)$")
_ROW = re.compile(r"(?:\s*\$[^$]+\$)+\s*(?:\(\d{1,4}\))?")  # of an aligned group: only formulas, and a number


@dataclass(frozen=True)
class Block:
    text: str  # as the file has it
    rows: tuple[str, ...] = ()  # of a display, in LaTeX
    label: str = ""  # "(127)", or "Theorem 4.1" for the heading of that result

    @property
    def id(self) -> str:
        word, _, number = self.label.partition(" ")
        return f"{PREFIXES[word.lower()]}-{number}" if number else word and f"eq-{word[1:-1]}"

    @property
    def body(self) -> str:
        return " $ ".join(self.rows) or self.text.removeprefix(self.label)

    @property
    def is_heading(self) -> bool:
        return not self.rows and (bool(self.label) or self.text == "Proof.")

    @property
    def continues(self) -> bool:
        """Whether it is a later line of a chain, whose left side is in the block before."""
        return bool(self.rows and re.match(r"[=<>]|\\[lg]eq?\b", self.rows[0]))


def _formula(line: str) -> str | None:
    """A display is either a row of formulas between dollar signs, or bare LaTeX."""
    if _ROW.fullmatch(line):
        line = " ".join(line.split("$")[1::2])
    elif "$" in line or not re.search(r"[\\_^=<>]", line):
        return None
    return line.replace(r"\displaystyle", " ").strip()


def blocks_of(text: str) -> list[Block]:
    blocks: list[Block] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        last = blocks[-1] if blocks else Block("")
        unnumbered = bool(last.rows) and not last.label
        formula = _formula(line)
        if _NUMBER.match(line) and unnumbered:
            blocks[-1] = Block(f"{last.text}\n{line}", last.rows, line)
        elif heading := _RESULT.match(line):
            blocks.append(Block(line, label=heading[0]))
        elif not formula:
            blocks.append(Block(line))
        else:
            number = _NUMBER.search(line) if "$" in line else None
            block = Block(line, (formula,), number[0] if number else "")
            if unnumbered and r"\displaystyle" in line and r"\displaystyle" in last.text:
                block = Block(f"{blocks.pop().text}\n{line}", (*last.rows, formula), block.label)
            blocks.append(block)
    return blocks
