"""Steps as sentences. Whatever rests on a supposition stands beneath it."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, pairwise, product
from string import ascii_lowercase

from lagreg.claims.record import Claim
from lagreg.kernel.sameness import code
from lagreg.kernel.terms import BOOLEAN, number
from lagreg.logic.normal import normal
from lagreg.logic.tidy import operands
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


def _is_by_cases(step: Step) -> bool:
    """Two suppositions lead to it, and it does not merely state each as an implication."""
    frames = {each.scope[len(step.scope)] for each in step.uses if each.scope[len(step.scope) :]}
    cases = [frame for frame in frames if all(part.sort == BOOLEAN for part in frame)]
    return len(cases) > 1 and all(part.op != "or" for part in operands("and", *map(normal, step.formulas)))


def _multiples(step: Step) -> dict[Step, Fraction]:
    """What each line is multiplied by, if the step is one linear combination of whole lines."""
    lines = {min(content(each)): each for each in step.uses if len(content(each)) == 1}
    for summands in step.values_of("combination"):
        weights = {code(relation): abs(weight.data) for weight, relation in summands}
        denied = [weights.pop(-each, 0) for each in content(step)]
        if len(denied) == 1 and denied[0] and weights.keys() == lines.keys() and len(lines) == len(step.uses):
            return {
                lines[each]: weight / denied[0] for each, weight in weights.items() if weight != denied[0]
            }
    return {}


def _cited(step: Step) -> list[Step]:
    """An induction is stated first, and its proof follows beneath it."""
    return [each for each in step.uses if not step.has("induction") or each.holds_in(step)]


def _goes_on(before: Step, step: Step) -> bool:
    """Whether "hence" can stand for the line before."""
    return step.uses == _cited(step) == [before] and step.holds_in(before) and not before.has("induction")


class Prose:
    def __init__(self, claim: Claim, last: Step) -> None:
        self._claim, self._last, self._words = claim, last, Words(claim, last)
        whole = _Block(())
        for step in in_order(last):
            whole.add(step, step.scope)
        self._whole = whole.finished()
        steps = self._whole.steps()
        self._hence = {step for before, step in pairwise(steps) if _goes_on(before, step)}
        self._referred_to = {each for step in steps if step not in self._hence for each in _cited(step)}
        self._letters = ("".join(word) for n in count(1) for word in product(ascii_lowercase, repeat=n))
        self._tags: dict[Step, str] = {}

    def lines(self) -> list[Line]:
        has_formulas = self._last.uses or self._last.has("slope")
        layers = peeled(self._claim.statement)[0] if has_formulas else []
        frames = ([*layer.variables, transcribed(layer.premise)] for layer in layers)
        opening = listing(
            [x for frame in frames if (x := self._words.supposing(frame, ("take", "suppose that")))]
        )
        body = self._items(self._whole.items, self._last)
        here = [
            line(
                each.parts[0].replace("where", "Here"),
                *each.parts[1:],
                *["."] * (not each.inner),
                inner=each.inner,
            )
            for each in self._words.notation.where()
        ]
        return [*([line(*_capital(opening), ".")] if opening else []), *body, *here]

    def _items(self, items: list[Step | _Block], aim: Step) -> list[Line]:
        lines, pending = [], list(items)
        while pending:
            item, after = pending.pop(0), pending[0] if pending else None
            if isinstance(item, Step):
                if item is aim or after in self._hence or not self._says_nothing(item):
                    lines.append(self._sentence(item, aim, []))
            elif isinstance(after, Step) and item.frame in after.values_of("induction"):
                stated = self._sentence(after, aim, [])
                lines.append(stated._replace(inner=(*stated.inner, *self._items(item.items, after))))
                del pending[0]
            else:
                lines.append(self._block(item, aim, []))
        return lines

    def _says_nothing(self, step: Step) -> bool:
        """Whether it rests on no line and prints as a = a, since its sides differ only in their form."""
        if step.uses or step.kind == "obtain" or content(step) == content(self._last):
            return False
        sides = [each.parts[0].split(" = ") for each in self._words.statement(step.formulas)]
        return all(len(each) == 2 and each[0] == each[1] for each in sides)

    def _block(self, block: _Block, aim: Step, outer: Phrase) -> Line:
        opening, (first, *more) = _clauses(outer, self._words.supposing(block.frame)), block.items
        if more:
            return line(*_capital(opening or ["in any case"]), ":", inner=self._items(block.items, aim))
        return (
            self._block(first, aim, opening)
            if isinstance(first, _Block)
            else self._sentence(first, aim, opening)
        )

    def _how(self, step: Step) -> Phrase:
        """From which lines, and by what."""
        times = {each: [self._words.formula(number(n)), " times "] for each, n in _multiples(step).items()}
        cited = [] if step in self._hence else _cited(step)
        grounds = [[*times.get(each, []), tag] for each, tag in self._tags.items() if each in cited]
        reasons = [["cases"]] * _is_by_cases(step) + self._words.reasons(step)
        if not reasons and not step.uses and (step.has("laws") or step is self._last):
            reasons = [["the laws of exp and log" if step.has("laws") else "algebra"]]
            grounds = [["the hypotheses"]] * (step is self._last and step.has("suppose"))
        phrases = (("from ", grounds), ("by ", reasons))
        return _clauses(*([word, *listing(each)] for word, each in phrases if each))

    def _sentence(self, step: Step, aim: Step, opening: Phrase) -> Line:
        how, totalling = self._how(step), self._words.totalling(step)
        hence = ["hence"] * (step in self._hence and not totalling)
        if step in self._referred_to:
            self._tags[step] = f"({next(self._letters)})"
        tag = [self._tags[step], " "] if step in self._tags else []
        slopes = [
            each
            for kind, label, _ in step.reasons
            if kind == "slope"
            for each in slope_lines(label, self._words)
        ]
        if content(step) == content(aim):
            subject = "the step" if aim.has("induction") and step is not aim else "the claim"
            said = (
                [" ".join([*hence, subject, "follows "]), *how]
                if how
                else [" ".join([*hence, subject, "follows"])]
            )
            end = ":" if slopes or step.has("induction") else "."
            return line(*tag, *_capital(_clauses(opening, totalling, said)), end, inner=slopes)
        if step.kind == "obtain":
            names = map(self._words.formula, step.values_of("obtain")[-1])
            lead = _clauses(opening, totalling, hence, how, ["we may choose ", *names, " such that"])
        else:
            plainly = ["by the hypotheses" if step.has("suppose") else "by algebra"]
            lead = _clauses(opening, totalling, hence, how) or plainly
            lead += [":"] * (lead != hence)
        first, *more = stated = self._words.statement(step.formulas)
        if more or first.inner:
            return line(*tag, *_capital(lead), inner=[*stated, *slopes])
        return line(*tag, *_capital(lead), " ", *first.parts, ".", inner=slopes)
