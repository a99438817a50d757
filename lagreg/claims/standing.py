"""Where a proof stands: its case, its facts and its goal. Nothing is worked out before it is asked for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lagreg.arithmetic.errors import InputError
from lagreg.claims.breaking import Breach, by_unknowns, by_values
from lagreg.claims.record import Claim
from lagreg.claims.suggestions import lemmas_for
from lagreg.kernel.notation import TRUE, Eq
from lagreg.kernel.terms import Term, subterms
from lagreg.logic.needs import has_needs, unmarked
from lagreg.logic.normal import normal
from lagreg.logic.tidy import operands
from lagreg.statements import forms
from lagreg.statements.writing import Writer
from lagreg.tactics.automation.search import briefly
from lagreg.tactics.context import Context, ProofError, Told
from lagreg.tactics.goals import opening
from lagreg.tactics.structure import Stopped

GIVEN, CASE, INDUCTION = "given", "case", "induction hypothesis"
_SUPPOSED = (GIVEN, CASE, INDUCTION, "obtain", "reason")  # the other facts follow from these


class Known(NamedTuple):
    """What one rule, or one hypothesis, has put in scope."""

    origin: str  # given, case, induction hypothesis, or the name of the rule
    source: str  # the id of the claim that is used, or the place of the rule
    formulas: tuple[Term, ...]


def parts_of(*formulas: Term) -> tuple[Term, ...]:
    parts = (parts_of(*each.args) if each.op == "and" else [each] for each in formulas)
    return tuple(dict.fromkeys(part for some in parts for part in some if normal(part) is not TRUE))


def is_short(formula: Term) -> bool:
    return not any(part.scoped for part in subterms(formula))


@dataclass(frozen=True, repr=False)
class Standing:
    claim: Claim
    error: ProofError
    is_finished: bool = False

    @cached_property
    def context(self) -> Context:
        return self.error.context or opening(self.claim)[0]

    @property
    def place(self) -> str:
        return self.error.place or f"{Path(self.claim.source[0]).name}:{self.claim.source[1]}"

    @property
    def facts(self) -> list[tuple[str, Any]]:
        """Each as a SymPy object, after where it comes from."""
        return [(known.origin, self.write(part)) for known in self.known for part in known.formulas]

    @property
    def case(self) -> list[Any]:
        return [fact for origin, fact in self.facts if origin == CASE]

    @property
    def goal(self) -> Any:
        return self.write(self.shown_goal)

    @cached_property
    def lemmas(self) -> dict[Claim, bool]:
        """Those of the library that match the goal, and whether `apply` proves it with them."""
        if not self.open or self.is_about_definedness or (self.breach and self.breach.is_about_variables):
            return {}
        return lemmas_for(self.claim, self.context, self.open)

    @property
    def is_about_the_claim(self) -> bool:
        """Whether the goal is the claim's own, with all its hypotheses in scope."""
        start = opening(self.claim)[0]
        return self.open in operands("and", start.goal) and start.facts.keys() <= self.context.facts.keys()

    @property
    def is_about_definedness(self) -> bool:
        return bool(self.error.goal and has_needs(self.error.goal))

    @cached_property
    def open(self) -> Term | None:
        """The part of the goal that does not follow. At a stop, a brief search may show that all do."""
        if not isinstance(self.error, Stopped):
            return self.error.goal and normal(unmarked(self.error.goal))
        parts = [] if self.is_finished else operands("and", self.context.goal)
        return next((part for part in parts if not briefly(self.context, part)), None)

    @cached_property
    def shown_goal(self) -> Term:
        """As it was written, unless a rule has changed it."""
        goal, stated = self.open or self.context.goal, self.context.aim.formula.args[0]
        return next((part for part in (stated, *parts_of(stated)) if normal(part) is goal), goal)

    def _entries(self, told: Told) -> Iterator[Known]:
        stated = [fact.formula for fact in told.facts]
        if told.kind == "suppose":
            frames = [frame for frame in self.context.scope if not self.is_induction(frame)]
            cases = [each for each in stated if any(each in frame for frame in frames)]
            yield Known(CASE, "", parts_of(*cases))
            yield from (Known(GIVEN, "", (x,)) for x in parts_of(*(x for x in stated if x not in cases)))
        elif told.kind == INDUCTION:  # at the value before, and at all earlier ones
            yield Known(INDUCTION, "", parts_of(normal(stated[-1])))
        elif told.kind in ("use", "offer"):
            yield Known("use", told.source, parts_of(*stated[-1:]))
        else:
            name, place = (told.rule.name, told.rule.place) if told.rule else (told.kind, "")
            yield Known(name, place, parts_of(*stated))

    @cached_property
    def known(self) -> list[Known]:
        """The short hypotheses share an entry."""
        known = [each for told in self.context.told for each in self._entries(told) if each.formulas]
        short = [each for each in known if each.origin == GIVEN and is_short(*each.formulas)]
        first = [Known(GIVEN, "", tuple(each.formulas[0] for each in short))] if short else []
        return list(dict.fromkeys([*first, *(each for each in known if each not in short)]))

    @cached_property
    def write(self) -> Writer:
        terms = [self.shown_goal, *(part for known in self.known for part in known.formulas)]
        writer = Writer(self.claim.assertion.variables, terms)
        for claim in (self.claim, *self.claim.definitions, *self.claim.premises):
            writer.learn(*(forms.expression(x) for x in (claim.statement, *claim.given) if x is not None))
        return writer

    def is_induction(self, frame: tuple[Term, ...]) -> bool:
        return any(
            frame[-1] is told.facts[-1].formula for told in self.context.told if told.kind == INDUCTION
        )

    @cached_property
    def halves(self) -> dict[tuple[Term, ...], Term]:
        """For an induction, its start or its step, if the other is quickly seen to follow."""
        found: dict[tuple[Term, ...], Term] = {}
        for frame in filter(self.is_induction, self.context.scope) if (goal := self.open) else ():
            first, n = frame[1].args
            cases = Eq(n, first), first < n
            left = [case for case in cases if goal and not briefly(self.context.child(TRUE, [case]), goal)]
            found |= {frame: left[0]} if len(left) == 1 else {}
        return found

    @cached_property
    def breach(self) -> Breach | None:
        if (goal := self.open) is None:
            return None
        context = self.context.child(TRUE, list(self.halves.values()))
        supposed = [fact for origin, fact in self.facts if origin in _SUPPOSED]
        with suppress(InputError):  # not all that the kernel says can be stated
            if found := by_values(self.claim, supposed, self.goal, list(context.facts)):
                return found
        return by_unknowns(context, goal)
