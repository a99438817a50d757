"""The steps of a proof that its certificate marks, each with what it really rests on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lagreg.claims.record import Claim
from lagreg.kernel.notation import ONE
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import Term, is_number, substitute, subterms
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import witness_in
from lagreg.logic.names import names_in
from lagreg.logic.normal import normal, unfolded
from lagreg.statements import forms
from lagreg.statements.assertions import peeled
from lagreg.statements.reading import transcribed
from lagreg.statements.writing import is_negative

Frame = tuple[Term, ...]  # the variables that a rule fixes, and the formulas that it supposes
GOALS = ("goal", "subgoal")  # the author's, and the automation's
CALCULUS = ("monotone", "concave")


class Reason(NamedTuple):
    """A premise or a known inequality at some values, a definition, an oracle, or a method."""

    kind: str
    subject: Any = None
    values: tuple[Any, ...] = ()


@dataclass(eq=False)
class Step:
    """The kernel has proved its formulas from the hypotheses of the claim and those in its scope."""

    kind: str
    formulas: list[Term]
    scope: tuple[Frame, ...]
    source: str = ""
    reasons: list[Reason] = field(default_factory=list)
    uses: list[Step] = field(default_factory=list)

    def has(self, *kinds: str) -> bool:
        return any(reason.kind in kinds for reason in self.reasons)

    def values_of(self, kind: str) -> list[tuple[Any, ...]]:
        return [reason.values for reason in self.reasons if reason.kind == kind]

    def holds_in(self, other: Step) -> bool:
        """Whether all that it supposes is supposed there too."""
        return self.scope == other.scope[: len(self.scope)]


def since_labels(theorem: Theorem) -> Iterator[Theorem]:
    """What is beneath a theorem, down to the nearest labels. The checker's own lemmas are not opened."""
    seen, stack = set(), [theorem]
    while stack:
        if (each := stack.pop()) not in seen:
            seen.add(each)
            yield from [each] * (each is not theorem)
            is_lemma = each.rule == "generalise" and each.arguments[1].data[0] == "?" and not each.hypotheses
            if each is theorem or not (is_lemma or each.rule == "label"):
                stack += [premise for premise in reversed(each.arguments) if type(premise) is Theorem]


def labels_beneath(theorem: Theorem) -> list[Theorem]:
    """At any depth, each after those beneath it."""
    nearest = (each for each in since_labels(theorem) if each.rule == "label")
    return list(dict.fromkeys(each for label in nearest for each in (*labels_beneath(label), label)))


def as_printed(term: Term) -> Term:
    """Its normal form, without the names that are always printed as what they stand for."""
    definitions = filter(None, map(forms.DEFINITIONS.get, names_in(term)))
    inline = frozenset(each.signature for each in definitions if each.form.spelling.inline)
    return as_printed(unfolded(normal(term), inline)) if inline else normal(term)


def _calls(formulas: Iterable[Term]) -> set[Term]:
    return {part for part in subterms(*map(as_printed, formulas)) if part.op == "call"}


def in_the_open(*terms: Term) -> Iterator[Term]:
    """The parts that no exp or log encloses."""
    for term in terms:
        is_plain = term.op in (
            "and",
            "or",
            "not",
            "le",
            "eq",
            "add",
            "mul",
            "monomial",
            "inverse",
            "min",
            "max",
            "if",
        )
        yield from in_the_open(*term.args) if is_plain else [term] * (term.op != "number")


def _tangents(relation: Term) -> Iterator[Reason]:
    """If a relation that a step of arithmetic has used is a tangent to exp or log."""
    for part in subterms(relation, under_binders=False):
        if part.op == "exp" and same(relation, ONE + part.args[0] <= part):
            yield Reason("known", "exp above tangent", part.args)
        elif part.op == "log" and same(relation, part <= part.args[0] - ONE):
            yield Reason("known", "log below tangent", part.args)


def _reasons(theorem: Theorem) -> Iterator[Reason]:
    step: tuple[Any, ...] = theorem.rule, *theorem.arguments
    match step:
        case "axiom", "definition", call if not call.data.is_domain:
            yield Reason("definition", forms.DEFINITIONS[call.data])
        case "axiom", "exp_of_sum" | "logarithm" | "real_power", *_:
            yield Reason("laws")
        case "instantiate", lemma, *values if lemma.rule == "generalise" and not lemma.hypotheses:
            if (inner := lemma.arguments[0]).rule == "label" and inner.arguments[1] == "known":
                yield Reason("known", inner.arguments[2], tuple(values))
            elif any(part.op in ("exp", "log") for part in subterms(lemma.conclusion)):
                yield Reason("laws")
        case "arithmetic", *summands:
            yield from (reason for _, *factors in summands for each in factors for reason in _tangents(each))
            if all(len(each) == 2 and each[0].op == "number" for each in summands):
                yield Reason("combination", None, tuple(summands))
        case "oracle", name, _:
            yield Reason("oracle", name)


def _provers_reasons(label: Theorem) -> Iterator[Reason]:
    """The prover works in variables of its own, and its label says what they stand for."""
    unknowns, inner = dict(zip(*label.arguments[3:], strict=True)), labels_beneath(label)
    yield from (Reason("laws"), *(Reason("oracle", name) for name in sorted(label.oracles)))
    yield from (Reason("known", each.arguments[2]) for each in inner if each.arguments[1] == "known")
    if any(each.arguments[1] in CALCULUS for each in inner):
        yield Reason("slope", label)
    for kind, name, values in (reason for each in since_labels(label) for reason in _reasons(each)):
        if kind == "known" and name == "log between tangents":
            is_ours = values[0].free <= unknowns.keys()
            yield Reason(kind, name, (normal(substitute(values[0], unknowns)),) if is_ours else ())


def _instances(universal: Term, count: int, beneath: list[Theorem]) -> Iterator[tuple[Term, ...]]:
    """The values that are put for its leading quantifiers."""
    yield from [()] * (count == 0)
    for each in beneath if count else ():
        if (
            each.rule == "instantiate"
            and len(each.arguments) == 2
            and same(each.arguments[0].conclusion, universal)
        ):
            for rest in _instances(normal(each.conclusion), count - 1, beneath):
                yield each.arguments[1], *rest


class _Reader:
    def __init__(self, claim: Claim) -> None:
        self._premises = {each.id: each for each in claim.premises}
        asserted = (each.assertion.formula for each in claim.premises if each.states is not None)
        layers = (transcribed(layer.premise) for layer in peeled(claim.statement)[0])
        self._granted = {claim.assertion.hypothesis, *layers, *asserted}
        self._steps: dict[Theorem, Step] = {}

    def step(self, label: Theorem) -> Step:
        if label not in self._steps:
            self._steps[label] = self._read(label)
        return self._steps[label]

    def _read(self, label: Theorem) -> Step:
        _, kind, source, *frames = label.arguments
        step = Step(kind, [label.conclusion], self._scope(label, frames), source, [Reason(kind)])
        if kind == "prover":
            step.reasons = list(_provers_reasons(label))
        if kind == "suppose":
            step.reasons = [Reason(kind, None, (label.conclusion,))]
        if kind in ("suppose", "routine", "prover"):
            return step
        beneath = list(since_labels(label))
        step.uses = [self.step(each) for each in beneath if each.rule == "label"]
        found = dict.fromkeys(reason for each in beneath for reason in _reasons(each))
        if kind == "use":  # the rest only shows that the premise applies
            step.reasons = [self._instance(self._premises[source], beneath)]
            step.reasons += [reason for reason in found if reason.kind == "oracle"]
        elif kind in ("termwise", "induction"):
            step.reasons = [Reason(kind, None, self._opened_by(step)), *found]
        elif kind == "bounded":
            is_inf = any(
                part.op == "sup" and is_negative(part.args[0]) for part in subterms(label.conclusion)
            )
            step.reasons = [Reason("inf" if is_inf else "sup"), *found]
        elif kind == "obtain":
            supposed = (each.conclusion for each in beneath if each.rule == "assume")
            step.reasons = [Reason(kind, None, tuple(filter(None, map(witness_in, supposed)))), *found]
        else:
            step.reasons += found
        for inner in step.uses if kind == "integrate" else ():  # the other parts say that it is smooth
            if inner.kind in GOALS and not inner.holds_in(step) and inner.formulas[0].op == "and":
                inner.formulas = [inner.formulas[0].args[-1]]
        _keep_what_shows(step)
        self._name_values(step, beneath)
        return step

    def _name_values(self, step: Step, beneath: list[Theorem]) -> None:
        """A premise that was offered at all values gives way to those that the solver has tried."""
        for offer in [each for each in step.uses if each.kind == "use" and not each.values_of("use")[0]]:
            premise, formula = self._premises[offer.source], offer.formulas[0]
            variables = [x for x in premise.variables.values() if is_number(x.sort)]
            if formula.op == "forall" and variables and formula.data[0] is variables[0]:
                for values in _instances(normal(formula), len(variables), beneath):
                    pairs = tuple(
                        pair for pair in zip(variables, values, strict=True) if pair[0] is not pair[1]
                    )
                    step.reasons.append(Reason("use", premise, pairs))
                    step.uses = [each for each in step.uses if each is not offer]

    def _scope(self, label: Theorem, frames: list[Frame]) -> tuple[Frame, ...]:
        """What the rule says that it supposes, and anything else that the kernel says it does."""
        unsaid = label.hypotheses.difference(self._granted, *frames)
        more = sorted((each for each in unsaid if not witness_in(each)), key=lambda each: each.key)
        return (*frames, tuple(more)) if more else tuple(frames)

    @staticmethod
    def _opened_by(step: Step) -> Frame:
        depth = len(step.scope)
        return next(
            (each.scope[depth] for each in step.uses if each.kind in GOALS and each.scope[depth:]), ()
        )

    @staticmethod
    def _instance(premise: Claim, beneath: list[Theorem]) -> Reason:
        variables = premise.assertion.variables
        for each in beneath:
            is_of_premise = each.hypotheses == {premise.assertion.formula}
            if each.rule == "instantiate" and is_of_premise and len(each.arguments) == len(variables) + 1:
                pairs = zip(variables, each.arguments[1:], strict=True)
                return Reason("use", premise, tuple((x, value) for x, value in pairs if value is not x))
        return Reason("use", premise)


def _keep_what_shows(step: Step) -> None:
    """A name is unfolded wherever it occurs, and a tangent often gives only a sign. Neither is a reason."""
    inner = [each for each in step.uses if each.kind == "reduced"]
    for each in inner:
        step.reasons += [reason for reason in each.reasons if reason.kind == "definition"]
        each.reasons = [reason for reason in each.reasons if reason.kind != "definition"]
    used = [x for each in step.uses for one in (each.uses if each in inner else [each]) for x in one.formulas]

    def shows(reason: Reason) -> bool:
        if reason.kind == "definition" and step.kind not in ("reduced", "unfold"):
            return any(call.data is reason.subject.signature for call in _calls(step.formulas) ^ _calls(used))
        if reason.kind == "known" and any(reason in _tangents(normal(each)) for each in used):
            return False  # a line says it
        if reason.kind == "known" and (parts := set(in_the_open(*reason.values))):
            return not parts.isdisjoint(in_the_open(*map(normal, (*step.formulas, *used))))
        return True

    step.reasons = list(filter(shows, dict.fromkeys(step.reasons)))


def last_step(claim: Claim, theorem: Theorem) -> Step | None:
    """The one that gives the claim's conclusion. What shows the claim to be defined is left out."""
    labels = (each for each in since_labels(theorem) if each.rule == "label")
    last = next((each for each in labels if each.arguments[1:3] == ("goal", claim.id)), None)
    return None if last is None else _Reader(claim).step(last)
