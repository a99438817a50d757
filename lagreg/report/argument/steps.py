"""The steps of a proof that its certificate marks, each with what it really rests on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lagreg.claims.record import Claim
from lagreg.kernel.notation import ONE
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import Term, subterms
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import is_about_witness
from lagreg.statements import forms
from lagreg.statements.assertions import peeled
from lagreg.statements.reading import transcribed

Frame = tuple[Term, ...]  # the variables that a rule fixes, and the formulas that it supposes
CALCULUS = ("monotone", "concave")


class Reason(NamedTuple):
    """A premise at some values, a definition, a known inequality, an oracle, or a method."""

    kind: str
    subject: Any = None
    values: tuple[tuple[Term, Term], ...] = ()


@dataclass(eq=False)
class Step:
    """The kernel has proved its formulas from the hypotheses of the claim and those in its scope."""

    kind: str
    formulas: list[Term]
    scope: tuple[Frame, ...]
    theorem: Theorem
    reasons: list[Reason] = field(default_factory=list)
    uses: list[Step] = field(default_factory=list)


def premises_of(theorem: Theorem) -> list[Theorem]:
    return [each for each in theorem.arguments if type(each) is Theorem]


def since_labels(theorem: Theorem) -> Iterator[Theorem]:
    """What is beneath a theorem, down to the nearest labels. The checker's own lemmas are not opened."""
    seen, stack = set(), premises_of(theorem)[::-1]
    while stack:
        if (each := stack.pop()) not in seen:
            seen.add(each)
            yield each
            is_lemma = each.rule == "generalise" and each.arguments[1].data[0] == "?" and not each.hypotheses
            if each.rule != "label" and (not is_lemma or each.arguments[0].rule == "label"):
                stack += premises_of(each)[::-1]


def labels_beneath(theorem: Theorem) -> list[Theorem]:
    """At any depth, each after those beneath it."""
    nearest = (each for each in since_labels(theorem) if each.rule == "label")
    return list(dict.fromkeys(each for label in nearest for each in (*labels_beneath(label), label)))


def _known(relation: Term) -> Iterator[str]:
    """Which fact about exp or log a relation is, that a step of arithmetic has used."""
    for part in subterms(relation, under_binders=False):
        if part.op == "exp" and same(relation, ONE + part.args[0] <= part):
            yield "exp above tangent"
        elif part.op == "log" and same(relation, part <= part.args[0] - ONE):
            yield "log below tangent"


class Reader:
    def __init__(self, claim: Claim) -> None:
        self._premises = {each.id: each for each in claim.premises}
        self._asserted = {each.assertion.formula for each in claim.premises if each.states is not None}
        layers = (transcribed(layer.premise) for layer in peeled(claim.statement)[0])
        self._granted = {claim.assertion.hypothesis, *layers, *self._asserted}
        self._steps: dict[Theorem, Step] = {}

    def step(self, label: Theorem) -> Step:
        if label not in self._steps:
            self._steps[label] = self._read(label)
        return self._steps[label]

    def _read(self, label: Theorem) -> Step:
        _, kind, source, *scope = label.arguments
        step = Step(kind, [label.conclusion], self._scope(label, scope), label)
        if kind in ("suppose", "routine", "known"):
            step.reasons = [Reason(kind, source if kind == "known" else None)]
            return step
        if kind == "prover":
            inner = labels_beneath(label)
            step.reasons = [Reason("slope", label)] * any(each.arguments[1] in CALCULUS for each in inner)
            step.reasons += [Reason(*each.arguments[1:3]) for each in inner if each.arguments[1] == "known"]
            step.reasons += [Reason("laws"), *(Reason("oracle", name) for name in sorted(label.oracles))]
            return step
        beneath = list(since_labels(label))
        step.uses = [self.step(each) for each in beneath if each.rule == "label"]
        if kind == "use":
            step.reasons.append(self._instance(self._premises[source], beneath))
        else:
            step.reasons.append(
                Reason(
                    kind,
                    self._premises[source] if kind == "offer" else source if kind == "termwise" else None,
                )
            )
        for each in beneath:
            step.reasons += self._reasons(each)
        return step

    def _scope(self, label: Theorem, frames: list[Frame]) -> tuple[Frame, ...]:
        """What the rule says that it supposes, and anything else that the kernel says it does."""
        unsaid = label.hypotheses.difference(self._granted, *frames)
        more = sorted((each for each in unsaid if not is_about_witness(each)), key=lambda each: each.key)
        return (*frames, tuple(more)) if more else tuple(frames)

    def _instance(self, premise: Claim, beneath: list[Theorem]) -> Reason:
        variables = premise.assertion.variables
        for each in beneath:
            is_of_premise = each.hypotheses == {premise.assertion.formula}
            if each.rule == "instantiate" and is_of_premise and len(each.arguments) == len(variables) + 1:
                pairs = zip(variables, each.arguments[1:], strict=True)
                return Reason("use", premise, tuple((x, value) for x, value in pairs if value is not x))
        return Reason("use", premise)

    def _reasons(self, theorem: Theorem) -> Iterator[Reason]:
        match theorem.rule, *theorem.arguments:
            case "axiom", "definition", call if not call.data.is_domain:
                definition = forms.DEFINITIONS[call.data]
                if call.sort[0] != "law" or definition.id in self._premises:  # or else only to see it finite
                    yield Reason("definition", definition)
            case "arithmetic", *summands:
                relations = dict.fromkeys(relation for _, *factors in summands for relation in factors)
                yield from (Reason("known", name) for relation in relations for name in _known(relation))
            case "axiom", "exp_of_sum" | "logarithm" | "real_power", *_:
                yield Reason("laws")
            case "instantiate", lemma, *_ if not lemma.hypotheses and any(
                part.op in ("exp", "log") for part in subterms(lemma.conclusion)
            ):
                yield Reason("laws")
            case "oracle", name, _:
                yield Reason("oracle", name)


def last_step(claim: Claim, theorem: Theorem) -> Step | None:
    """The one that gives the claim's conclusion. What shows the claim to be defined is left out."""
    labels = (each for each in since_labels(theorem) if each.rule == "label")
    return next(
        (Reader(claim).step(each) for each in labels if each.arguments[1:3] == ("goal", claim.id)), None
    )
