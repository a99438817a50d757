"""Our own words. Each page ends with the meaning of those that it uses, whoever wrote the passage."""

import re

from lagreg.claims.fidelity import MEANINGS
from lagreg.claims.verdicts import Verdict

BADGES: dict[str, str] = {
    Verdict.PROVED: "Follows for all values from the definitions, and from any cited theorems that it lists.",
    Verdict.TESTED: "Held in every example tried, but is not proved, or rests on a claim that is not.",
    Verdict.CITED: "A known theorem, taken on trust and tested on examples.",
    Verdict.REFUTED: "False or undefined in an example, computed with rigorous bounds on the rounding.",
    Verdict.UNDECIDED: "Neither a proof nor a counterexample was found, nor enough examples.",
    Verdict.DEFINED: "A definition, or a hypothesis that has a name.",
    Verdict.REMARK: "Prose, with nothing to check.",
} | {str(fidelity): meaning for fidelity, meaning in MEANINGS.items()}

# Each word, the pattern that finds it, and its meaning.
_WORDS = [
    ("instance", r"instances?", "A choice of numbers for the variables of a statement: an example."),
    (
        "informative",
        r"informative",
        "Said of an example that meets the hypotheses and is not trivial.",
    ),
    (
        "slack",
        r"slack",
        "The gap between the sides of an inequality. A percentage is of the larger side.",
    ),
    ("twin", r"twins?", "A statement made false on purpose, to see that the examples expose it."),
    ("model-labelled", r"model-labelled", "Judged by a language model, and not by a proof or a person."),
    ("evaluator", r"evaluators?", "The routine that computes a defined term in examples. No proof uses it."),
    ("oracle", r"oracles?", "A program whose answer a proof takes without checking it."),
    ("Z3", r"Z3", "A program that decides formulas of logic and polynomial arithmetic."),
    ("Arb", r"Arb", "A library that computes with intervals, so that rounding errors are bounded."),
    ("Coq", r"Coq", "A widely used proof assistant, which checks the proofs again, apart from lagreg."),
]
_OF_THE_PAPER = [
    (
        "box",
        r"box(?:es)?",
        "A product of intervals. “The box” is Θ(r) in (16): all θ with |θ_j| ≤ r_j.",
    ),
    ("ray", r"ray", "The paper’s class (29): the multiples θ = ar of the radii, with |a| ≤ 1."),
]
_UNREAD = re.compile(r"<(math|pre|code)\b.*?</\1>|<[^>]*>", re.DOTALL)


def words_in(html: str, of_paper: bool) -> list[tuple[str, str]]:
    words = _WORDS + _OF_THE_PAPER * of_paper
    text = " ".join(set(re.findall(r"[\w-]+", _UNREAD.sub(" ", html))))
    return [(word, meaning) for word, pattern, meaning in words if re.search(rf"(?i)\b{pattern}\b", text)]


def badges_in(html: str) -> list[tuple[str, str]]:
    return [(word, meaning) for word, meaning in BADGES.items() if f'class="badge {word}"' in html]
