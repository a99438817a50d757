"""Certificates: the kernel's steps behind a claim, as data that can be read, changed and checked again."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from lagreg.arithmetic.errors import InputError
from lagreg.claims import ledger
from lagreg.claims.record import Claim, Kind
from lagreg.kernel.terms import Rejected, Term, require
from lagreg.kernel.theorems import RULES, Theorem
from lagreg.statements.reading import transcribed
from lagreg.tactics.context import ProofError
from lagreg.tactics.goals import theorem_of

# The end of a subproof, a side condition, and the prover's steps. They serve the printed argument.
INNER_LABELS = {
    "goal",
    "subgoal",
    "reduced",
    "routine",
    "prover",
    "known",
    "monotone",
    "concave",
    "value",
    "slope",
}


class Earlier(int):
    """An argument that stands for the theorem of an earlier step."""


class Step(NamedTuple):
    """A rule of the kernel, and its arguments: earlier steps, terms, text, and tuples of the last two."""

    rule: str
    arguments: tuple[Any, ...]

    @property
    def premises(self) -> list[int]:
        return [int(each) for each in self.arguments if type(each) is Earlier]

    @property
    def is_authors(self) -> bool:
        """Whether it marks what one of the author's rules gave."""
        return self.rule == "label" and self.arguments[1] not in INNER_LABELS


class Line(NamedTuple):
    """A fact that one of the author's rules gave, and the earlier lines that it really used."""

    rule: str
    source: str
    formula: Term
    uses: list[int]


def accepted(claim: Claim, theorem: Theorem) -> Theorem:
    """The theorem, if it is the claim, and supposes only what the claim's premises assert."""
    asserted = {premise.assertion.formula for premise in claim.premises if premise.states is not None}
    require(
        type(theorem) is Theorem and theorem.conclusion is claim.assertion.obligation, "it is not the claim"
    )
    require(theorem.hypotheses <= asserted, "it supposes what no premise asserts")
    return theorem


def accepted_theorem(claim: Claim, withheld: Claim | None = None) -> Theorem:
    """By the claim's own rules. Raises `ProofError` if they break, or if the kernel refuses a step."""
    try:
        return accepted(claim, theorem_of(claim, withheld))
    except (Rejected, OverflowError) as error:
        raise ProofError(f"the kernel refuses a step: {error}") from None


@dataclass(frozen=True, repr=False)
class Certificate:
    claim: Claim
    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        return f"<certificate of {self.claim.id}: {len(self.steps)} steps>"

    def theorems(self) -> list[Theorem]:
        """What each step gives. No tactic runs: only the kernel, which raises `Rejected` at a wrong step."""
        made: list[Theorem] = []
        for step in self.steps:
            require(
                step.rule in RULES and all(0 <= i < len(made) for i in step.premises), "there is no such step"
            )
            made.append(RULES[step.rule](*(made[a] if type(a) is Earlier else a for a in step.arguments)))
        return made

    def check(self) -> Theorem:
        require(self.steps, "there are no steps")
        return accepted(self.claim, self.theorems()[-1])

    def outline(self) -> list[Line]:
        """The proof as its author wrote it, less what was idle. The last line is the claim."""
        lines: list[Line] = []
        beneath: list[frozenset[int]] = []
        for i, (step, theorem) in enumerate(zip(self.steps, self.theorems(), strict=True), 1):
            used = frozenset[int]().union(*(beneath[premise] for premise in step.premises))
            if step.is_authors or i == len(self.steps):
                rule, source = step.arguments[1:3] if step.is_authors else ("claim", self.claim.id)
                lines.append(Line(rule, source, theorem.conclusion, sorted(used)))
                used = frozenset([len(lines) - 1])
            beneath.append(used)
        return lines


def theorems_beneath(theorem: Theorem) -> dict[Theorem, Earlier]:
    """Each theorem beneath this one once, premises first, with its place."""
    places: dict[Theorem, Earlier] = {}
    stack = [theorem]
    while stack:
        if missing := [a for a in stack[-1].arguments if type(a) is Theorem and a not in places]:
            stack += reversed(missing)
        else:
            places.setdefault(stack.pop(), Earlier(len(places)))
    return places


def idle_hypotheses(claim: Claim, theorem: Theorem) -> frozenset[int]:
    """The places in `given` that no step supposes. A conjunction is used if a part of it is."""
    steps = theorems_beneath(theorem) if claim.given else ()
    used = {step.conclusion for step in steps if step.rule == "label" and step.arguments[1] == "suppose"}
    parts = ({term, *(term.args if term.op == "and" else ())} for term in map(transcribed, claim.given))
    return frozenset(place for place, each in enumerate(parts) if used.isdisjoint(each))


def steps_of(theorem: Theorem) -> tuple[Step, ...]:
    places = theorems_beneath(theorem)
    return tuple(
        Step(t.rule, tuple(places[a] if type(a) is Theorem else a for a in t.arguments)) for t in places
    )


def certificate(claim: Claim | str | int) -> Certificate:
    """That of a claim, or of an id in the paper. Raises `ProofError` if the claim's proof breaks."""
    claim = claim if isinstance(claim, Claim) else ledger.claim(claim)
    if claim.kind not in (Kind.STEP, Kind.RESULT):
        raise InputError(f"{claim.id} has no proof of its own: its kind is {claim.kind}")
    return Certificate(claim, steps_of(accepted_theorem(claim)))
