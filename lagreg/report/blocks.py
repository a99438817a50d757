"""A paper in plain text, cut into its paragraphs and displayed formulas."""

import re
from dataclasses import dataclass

from lagreg.claims.ids import PREFIXES
from lagreg.typesetting.lines import Line, Tex, line

_RESULT = re.compile(
    r"(Theorem|Lemma|Corollary|Proposition|Remark) ((?:\d+|[A-Z])\.\d+)(?=\.?$| \(.*\)\.$)",
)
_NUMBER = re.compile(r"\((\d{1,4})\)$")
_ROW = re.compile(r"(?:\s*\$[^$]+\$)+\s*(?:\(\d{1,4}\))?")  # of an aligned group: only formulas, and a number

# What the plain-text form garbles, and what would need a package or keep a formula from breaking.
_RESPELLED = {
    r"\\\\\|": r"\\|",
    r"\\argmin": r"\\operatorname{argmin}",
    r"\\mathrel\{:=\}": ":=",
    r"^\\boxed\{(.*)\}(\.?)$": r"\1\2",
    r"\\underbrace\{(.*?)\}_\{\\text\{(.*?)\}\}": r"\1\\ \\text{(\2)}",
    r"\\boxed|\\displaystyle|\\hskip [\d.]+pt|^\\q?quad": "",
}


@dataclass(frozen=True)
class Block:
    text: str  # as the file has it, with the line breaks before it
    rows: tuple[str, ...] = ()  # of a display, in LaTeX
    label: str = ""  # "(127)", or "Theorem 4.1" for the heading of that result

    @property
    def id(self) -> str:
        word, _, number = self.label.partition(" ")
        return f"{PREFIXES[word.lower()]}-{number}" if number else word and f"eq-{word[1:-1]}"

    @property
    def body(self) -> str:
        return " $ ".join(self.rows) or self.text.strip().removeprefix(self.label)

    @property
    def is_heading(self) -> bool:
        return not self.rows and (bool(self.label) or self.body == "Proof.")

    @property
    def continues(self) -> bool:
        """Whether it is a later line of a chain, whose left side is in the block before."""
        return bool(self.rows and re.match(r"[=<>]|\\[lg]eq?\b", self.rows[0]))

    @property
    def lines(self) -> list[Line]:
        """Typeset. This trusts the formulas."""
        if self.rows:
            *rows, last = map(_tex, self.rows)
            return [*map(line, rows), line(last, *["\N{NO-BREAK SPACE} ", self.label] * bool(self.label))]
        pieces = re.sub(r"(?<=\$) (?=[,.;:)-])| ∎", "", self.text.strip().replace("\t", "; ")).split("$")
        return [line(*(_tex(piece) if i % 2 else piece for i, piece in enumerate(pieces)))]


def _tex(formula: str) -> Tex:
    for pattern, spelling in _RESPELLED.items():
        formula = re.sub(pattern, spelling, formula)
    return Tex(formula.strip())


def _formula(typed: str) -> str | None:
    """A display is either a row of formulas between dollar signs, or bare LaTeX."""
    if _ROW.fullmatch(typed):
        typed = " ".join(typed.split("$")[1::2])
    elif "$" in typed or not re.search(r"[\\_^=<>]", typed):
        return None
    return typed.replace(r"\displaystyle", " ").strip()


def blocks_of(text: str) -> list[Block]:
    blocks: list[Block] = []
    for gap, whole in re.findall(r"(\n*)(.+)", "\n".join(map(str.rstrip, text.rstrip().splitlines()))):
        typed, last = whole.strip(), blocks[-1] if blocks else Block("")
        unnumbered = bool(last.rows) and not last.label
        if _NUMBER.match(typed) and unnumbered:
            blocks[-1] = Block(last.text + gap + whole, last.rows, typed)
        elif heading := _RESULT.match(typed):
            blocks.append(Block(gap + whole, label=heading[0]))
        elif formula := _formula(typed):
            number = _NUMBER.search(typed) if "$" in typed else None
            joins = unnumbered and r"\displaystyle" in typed and r"\displaystyle" in last.text
            above = blocks.pop() if joins else Block("")
            blocks.append(
                Block(above.text + gap + whole, (*above.rows, formula), number[0] if number else "")
            )
        else:
            blocks.append(Block(gap + whole))
    return blocks
