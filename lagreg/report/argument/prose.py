"""Steps as sentences. Whatever rests on a supposition stands beneath it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count, pairwise, product
from string import ascii_lowercase

from lagreg.claims.record import Claim
from lagreg.kernel.sameness import code
from lagreg.kernel.terms import BOOLEAN, number
from lagreg.report.argument.folding import content, in_order
from lagreg.report.argument.slopes import slope_lines
from lagreg.report.argument.steps import Frame, Step
from lagreg.report.argument.words import Phrase, Words, listing
from lagreg.statements.assertions import peeled
from lagreg.statements.reading import transcribed
from lagreg.typesetting.lines import Line, line


@dataclass(eq=False)
class _Block:
    """What is shown under one supposition."""

    frame: Frame
    items: list[Step | _Block] = field(default_factory=list)
    waiting: dict[Frame, _Block] = field(default_factory=dict)  # no line outside them has used them yet

    def steps(self) -> list[Step]:
        items = (*self.items, *self.waiting.values())
        return [step for item in items for step in (item.steps() if isinstance(item, _Block) else [item])]

    def add(self, step: Step, scope: tuple[Frame, ...]) -> None:
        inner = self.waiting.pop(scope[0], _Block(scope[0])) if scope else None
        for frame, block in list(self.waiting.items()):
            if not set(step.uses).isdisjoint(block.steps()):
                self.items.append(self.waiting.pop(frame).finished())
        if inner:
            self.waiting[inner.frame] = inner
            inner.add(step, scope[1:])
        else:
            self.items.append(step)

    def finished(self) -> _Block:
        return _Block(self.frame, [*self.items, *(block.finished() for block in self.waiting.values())])


def _capital(phrase: Phrase) -> Phrase:
    return [phrase[0][:1].upper() + phrase[0][1:], *phrase[1:]]


def _clauses(*phrases: Phrase) -> Phrase:
    return [part for phrase in phrases if phrase for part in (", ", *phrase)][1:]


def _inductions(step: Step) -> list[Frame]:
    return [reason.values for reason in step.reasons if reason.kind == "induction"]


def _is_by_cases(step: Step) -> bool:
    cases = {each.scope[len(step.scope)] for each in step.uses if each.scope[len(step.scope) :]}
    return sum(all(part.sort == BOOLEAN for part in frame) for frame in cases) > 1


def _multiples(step: Step) -> dict[Step, object]:
    """What each line is multiplied by, if the step is one linear combination of whole lines."""
    lines = {min(content(each)): each for each in step.uses if len(content(each)) == 1}
    for kind, _, summands in step.reasons:
        weights = (
            {code(relation): abs(weight.data) for weight, relation in summands}
            if kind == "combination"
            else {}
        )
        denied = [weights.pop(-each, 0) for each in content(step)]
        if len(denied) == 1 and denied[0] and weights.keys() == lines.keys() and len(lines) == len(step.uses):
            return {
                lines[each]: weight / denied[0] for each, weight in weights.items() if weight != denied[0]
            }
    return {}


class Prose:
    def __init__(self, claim: Claim, last: Step) -> None:
        self._claim, self._last, self._words = claim, last, Words(claim, last)
        whole = _Block(())
        for step in in_order(last):
            whole.add(step, step.scope)
        self._whole = whole.finished()
        steps = self._whole.steps()
        # An induction is stated first, and its proof follows beneath it.
        self._cited = {
            step: [x for x in step.uses if not step.has("induction") or x.scope == step.scope[: len(x.scope)]]
            for step in steps
        }
        self._hence = {
            step
            for before, step in pairwise(steps)
            if step.uses == self._cited[step] == [before]
            and before.scope[: len(step.scope)] == step.scope
            and not before.has("induction")
        }
        cited = {each for step in steps if step not in self._hence for each in self._cited[step]}
        self._tags: dict[Step, str] = {}
        self._untagged, self._letters = (
            cited,
            ("".join(word) for n in count(1) for word in product(ascii_lowercase, repeat=n)),
        )

    def lines(self) -> list[Line]:
        layers = peeled(self._claim.statement)[0]
        frame = [each for layer in layers for each in (*layer.variables, transcribed(layer.premise))]
        has_formulas = self._last.uses or self._last.has("slope")
        opening = self._words.supposing(frame, ("take", "suppose that")) if has_formulas else []
        body = self._items(self._whole.items, self._last)
        return [*([line(*_capital(opening), ".")] if opening else []), *body, *self._words.notation.where()]

    def _items(self, items: list[Step | _Block], aim: Step) -> list[Line]:
        lines, pending = [], list(items)
        while pending:
            item = pending.pop(0)
            if isinstance(item, Step):
                lines.append(self._sentence(item, aim))
            elif pending and isinstance(pending[0], Step) and item.frame in _inductions(pending[0]):
                lines.append(self._induction(pending.pop(0), item, aim))
            else:
                lines.append(self._block(item, aim, []))
        return lines

    def _block(self, block: _Block, aim: Step, outer: Phrase) -> Line:
        opening = _clauses(outer, self._words.supposing(block.frame))
        if len(block.items) > 1:
            return line(*_capital(opening or ["in any case"]), ":", inner=self._items(block.items, aim))
        (item,) = block.items
        return (
            self._block(item, aim, opening)
            if isinstance(item, _Block)
            else self._sentence(item, aim, opening)
        )

    def _induction(self, step: Step, block: _Block, aim: Step) -> Line:
        stated = self._sentence(step, aim, method=["induction on ", self._words.formula(block.frame[1])])
        return stated._replace(inner=(*stated.inner, *self._items(block.items, step)))

    def _how(self, step: Step, method: Phrase) -> Phrase:
        """From which lines, and by what."""
        multiples = _multiples(step)
        cited = [] if step in self._hence else [each for each in self._tags if each in self._cited[step]]
        grounds = [
            [
                *([self._words.formula(number(multiples[x])), " times "] if x in multiples else []),
                self._tags[x],
            ]
            for x in cited
        ]
        reasons = [
            *filter(None, [method, ["cases"] * _is_by_cases(step)]),
            *self._words.reasons(step.reasons),
        ]
        if not reasons and not step.uses:
            reasons = [["the laws of exp and log" if step.has("laws") else "algebra"]]
            grounds = [["the hypotheses"]] * step.has("suppose")
        return _clauses(
            *([word, *listing(each)] for word, each in (("from ", grounds), ("by ", reasons)) if each)
        )

    def _sentence(
        self, step: Step, aim: Step, opening: Phrase | None = None, method: Phrase | None = None
    ) -> Line:
        how, hence = self._how(step, method or []), ["hence"] * (step in self._hence)
        if step in self._untagged:
            self._tags[step] = f"({next(self._letters)})"
        tag = [self._tags[step], " "] if step in self._tags else []
        provers = [reason.subject for reason in step.reasons if reason.kind == "slope"]
        slopes = [each for label in provers for each in slope_lines(label, self._words)]
        if content(step) == content(aim):
            subject = "the step follows" if aim.has("induction") and step is not aim else "the claim follows"
            said = [
                *hence,
                " " * bool(hence) + subject,
                *([" ", *how] if how else []),
                ":" if slopes or method else ".",
            ]
            return line(*tag, *_capital(_clauses(opening or [], said)), inner=slopes)
        witnesses = [
            self._words.formula(x)
            for reason in step.reasons
            if reason.kind == "obtain"
            for x in reason.values
        ]
        chosen = ["we may choose ", *witnesses[-1:], " such that"] if step.kind == "obtain" else []
        lead = _clauses(opening or [], hence, how, chosen)
        lead = [*tag, *_capital(lead), *[":"] * (lead != hence and not chosen)]
        first, *more = stated = self._words.statement(step.formulas)
        if more or first.inner:
            return line(*lead, inner=[*stated, *slopes])
        return line(*lead, " ", *first.parts, ".", inner=slopes)
