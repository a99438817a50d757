"""Steps as sentences. Whatever rests on a supposition stands beneath it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_lowercase

from lagreg.claims.record import Claim
from lagreg.report.argument.folding import in_order, says_the_same
from lagreg.report.argument.slopes import slope_lines
from lagreg.report.argument.steps import Frame, Reason, Step
from lagreg.report.argument.words import Phrase, Words, listing
from lagreg.statements.assertions import peeled
from lagreg.statements.reading import transcribed
from lagreg.typesetting.lines import Line, line


@dataclass(eq=False)
class Block:
    """What is shown under one supposition, or as the proof of a statement by induction."""

    frame: Frame
    items: list[Step | Block] = field(default_factory=list)
    open: dict[Frame, Block] = field(default_factory=dict)  # no line outside them has used them yet

    def steps(self) -> list[Step]:
        return [step for item in self.items for step in (item.steps() if isinstance(item, Block) else [item])]

    def close(self, user: Step | None = None) -> None:
        for frame, block in list(self.open.items()):
            if user is None or not set(user.uses).isdisjoint(block.all_steps()):
                block.close()
                self.items.append(self.open.pop(frame))

    def all_steps(self) -> list[Step]:
        return [*self.steps(), *(step for block in self.open.values() for step in block.all_steps())]

    def add(self, step: Step, scope: tuple[Frame, ...]) -> None:
        if not scope:
            self.close(step)
            return self.items.append(step)
        inner = self.open.pop(scope[0], None) or Block(scope[0])
        self.close(step)
        self.open[scope[0]] = inner
        return inner.add(step, scope[1:])


def _capital(phrase: Phrase) -> Phrase:
    return [phrase[0][:1].upper() + phrase[0][1:], *phrase[1:]]


def _clauses(*phrases: Phrase) -> Phrase:
    return [part for phrase in phrases if phrase for part in (", ", *phrase)][1:]


class Prose:
    def __init__(self, claim: Claim, last: Step, words: Words) -> None:
        self._claim, self._last, self._words = claim, last, words
        self._whole = Block(())
        for step in in_order(last):
            self._whole.add(step, step.scope)
        self._whole.close()
        steps = self._whole.steps()
        self._after = {
            step
            for before, step in zip(steps, steps[1:], strict=False)
            if step.uses == [before] and before.scope[: len(step.scope)] == step.scope
        }
        cited = {
            each
            for step in steps
            if step not in self._after
            for each in step.uses
            if not self._is_within(each, step)
        }
        letters = ("".join(word) for n in count(1) for word in product(ascii_lowercase, repeat=n))
        self._tags = {step: f"({next(letters)})" for step in steps if step in cited}

    def lines(self) -> list[Line]:
        layers = peeled(self._claim.statement)[0]
        frame = [each for layer in layers for each in (*layer.variables, transcribed(layer.premise))]
        has_formulas = len(self._whole.steps()) > 1
        opening = self._words.supposing(frame, ("take", "suppose that")) if has_formulas else []
        body = self._items(self._whole.items, self._last)
        return [*([line(*_capital(opening), ".")] if opening else []), *body, *self._words.notation.where()]

    @staticmethod
    def _is_induction(step: Step) -> bool:
        return Reason("induction") in step.reasons

    def _is_within(self, step: Step, user: Step) -> bool:
        return self._is_induction(user) and len(step.scope) > len(user.scope)

    def _items(self, items: list[Step | Block], aim: Step) -> list[Line]:
        lines = []
        for item, after in zip(items, [*items[1:], None], strict=True):
            if isinstance(item, Step) and self._is_induction(item):
                before = items[items.index(item) - 1] if item is not items[0] else None
                lines.append(self._induction(item, before if isinstance(before, Block) else None))
            elif isinstance(item, Step):
                lines.append(self._sentence(item, [], aim))
            elif not (isinstance(after, Step) and self._is_induction(after)):
                lines.append(self._block(item, aim))
        return lines

    def _block(self, block: Block, aim: Step, opening: Phrase = []) -> Line:
        opening = _clauses(opening, self._words.supposing(block.frame))
        if len(block.items) > 1:
            return line(*_capital(opening or ["in general"]), ":", inner=self._items(block.items, aim))
        (item,) = block.items
        return (
            self._block(item, aim, opening) if isinstance(item, Block) else self._sentence(item, opening, aim)
        )

    def _induction(self, step: Step, block: Block | None) -> Line:
        start = [" on ", self._words.formula(block.frame[1])] if block else []
        inner = self._items(block.items, step) if block else []
        stated = self._sentence(step, [], self._last, ["induction", *start])
        return stated._replace(inner=(*stated.inner, *inner))

    def _sentence(self, step: Step, opening: Phrase, aim: Step, method: Phrase = []) -> Line:
        words = self._words
        cited = [] if step in self._after else [each for each in step.uses if not self._is_within(each, step)]
        is_hence = step in self._after and not self._is_within(step.uses[0], step)
        grounds = listing([[tag] for each, tag in self._tags.items() if each in cited])
        reasons = listing(list(filter(None, [method, words.reasons(step.reasons)])))
        if not reasons and not step.uses:
            reasons = ["the laws of exp and log" if Reason("laws") in step.reasons else "algebra"]
            grounds = ["the hypotheses"] * (Reason("suppose") in step.reasons)
        how = _clauses(["from ", *grounds] if grounds else [], ["by ", *reasons] if reasons else [])
        tag = [self._tags[step], " "] if step in self._tags else []
        slopes = [
            each
            for kind, subject, _ in step.reasons
            if kind == "slope"
            for each in slope_lines(subject, words)
        ]
        if step is self._last or (step is not aim and says_the_same(step, aim)):
            subject = (
                "the claim follows"
                if aim is self._last and (step is aim or not self._is_induction(aim))
                else "the step follows"
            )
            said = ["hence "] * is_hence + [subject, *([" ", *how] if how else []), "."]
            return line(*tag, *_capital(_clauses(opening, said)), inner=slopes)
        lead = _clauses(
            opening,
            ["hence"] * is_hence,
            how,
            ["there is such a value, which we fix"] * (step.kind == "obtain"),
        )
        first, *more = stated = words.statement(step.formulas)
        lead = [*tag, *_capital(lead), "" if lead == ["hence"] else ":"]
        if more or first.inner:
            return line(*lead, inner=[*stated, *slopes])
        return line(*lead, " ", *first.parts, ".", inner=slopes)
