"""The state of a proof: what is known, and what is to be shown."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.notation import TRUE, And
from lagreg.kernel.terms import Rejected, Sort, Term, variable
from lagreg.logic.facts import (
    Fact,
    assumed,
    conjuncts,
    follows,
    for_each,
    labelled,
    reflexive,
    released,
    supposing,
)
from lagreg.logic.names import Name
from lagreg.logic.needs import bare, has_needs, unmarked
from lagreg.logic.normal import converted, joined, normal, restored, simplified, simplifying, unfolded
from lagreg.logic.solver import entails
from lagreg.logic.tidy import operands
from lagreg.statements.reading import read, read_variable
from lagreg.statements.text import as_text
from lagreg.statements.writing import Writer, size
from lagreg.tactics.conditions.routine import Lacking, Situation
from lagreg.tactics.conditions.ways import Way
from lagreg.tactics.transcendental import follows_by_prover

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_PACKAGE = str(Path(__file__).parents[1])
_LONGEST_FORMULA = 1500
_REMEDIES = {
    "integrable": "assume that, or show it by dominate",
    "has_sup": "assume that, show it by bounded, or use a claim about this term",
}


class ProofError(Exception):
    """A rule does not apply, or something that it needs does not follow.

    The message is in parts. A search discards most failures, so its terms are written out only on demand.
    """

    def __init__(self, *parts: Any, context: Context | None = None, goal: Term | None = None) -> None:
        super().__init__(*parts)
        self.context, self.goal = context, goal  # where the proof stands, and what does not follow there
        self.place: str | None = None

    def __str__(self) -> str:
        message = "".join(part if isinstance(part, str) else _brief(part) for part in self.args)
        return f"{self.place}: {message}" if self.place else message


def _caller() -> str:
    frame: Any = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith((_PACKAGE, "<string>")):
        frame = frame.f_back
    return f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"


@dataclass(frozen=True)
class Citation:
    """A claim that a proof rests on, and the values that it is used at."""

    claim: Claim
    values: dict[str, Any]


@dataclass(frozen=True)
class Rule:
    """One move of a proof."""

    run: Callable[[Context], None]
    inner: Sequence[Rule] = ()
    cites: Sequence[Citation] = ()
    place: str = field(default_factory=_caller)

    def __post_init__(self) -> None:
        for rule in self.inner:
            if not isinstance(rule, Rule):
                raise InputError(f"{self.place}: {rule!r} is not a rule; a claim goes in use() or unfold()")

    @property
    def name(self) -> str:
        return str(getattr(self.run, "func", self.run).__qualname__.partition(".")[0].lstrip("_"))

    def citations(self) -> list[Citation]:
        return [*self.cites, *(citation for rule in self.inner for citation in rule.citations())]


class Told(NamedTuple):
    """Facts as they were stated, and the rule that gave them."""

    facts: Sequence[Fact]
    kind: str
    source: str
    rule: Rule | None


def plainly(context: Context, goal: Term) -> Fact | None:
    """By the solver, or else the prover."""
    return context.shown(goal) or follows_by_prover([*context.facts.values()], goal, context.shown)


@dataclass
class Context:
    """Its methods take formulas in any form, and give facts that state them as they were asked for."""

    aim: Fact = field(default_factory=lambda: reflexive(TRUE))  # the goal as it was set equals the goal now
    facts: dict[Term, Fact] = field(default_factory=dict)
    points: list[Term] = field(default_factory=list)  # where universal facts are always tried
    unfolding: frozenset[Name] = frozenset()
    withheld: Claim | None = None  # mutation takes one premise away
    instead: Mapping[Claim, Claim] = field(default_factory=dict)  # premises in place of those that rules name
    reserved: frozenset[Term] = frozenset()  # the variables of the claim
    known: dict[Term, Fact] = field(default_factory=dict)  # side conditions that hold
    assumed: tuple[Term, ...] = ()  # what the enclosing rules suppose
    fixed: tuple[Term, ...] = ()  # the variables that they take to be arbitrary
    scope: tuple[tuple[Term, ...], ...] = ()  # both of those, rule by rule, within the claim's own
    witnesses: frozenset[Term] = frozenset()
    rule: Rule | None = None  # the one that is running
    search: Callable[[Context, Term], Fact | None] = plainly  # what closes a goal that the rules leave
    steps: int | None = None  # a limit on the solver
    told: tuple[Told, ...] = ()  # only to show where a proof stands

    @property
    def goal(self) -> Term:
        return self.aim.right

    def restate_goal(self, equation: Fact) -> None:
        self.aim = joined(joined(self.aim, equation), simplifying(equation.right, self.unfolding))

    def read(self, expr: Any, sort: Sort | None = None) -> Term:
        """An author's expression, or a term that another rule has made."""
        return unfolded(normal(expr) if isinstance(expr, Term) else read(expr, sort), self.unfolding)

    def read_binder(self, expr: Any, *ops: str) -> Term:
        term = self.read(expr)
        if term.op not in ops:
            raise ProofError(f"expected {' or '.join(ops)}, found ", term, "; is an unfold missing?")
        return term

    def fresh(self, symbol: Any, *terms: Term) -> Term:
        """A variable that occurs in no fact, nor in the goal, nor in `terms`."""
        return self.check_fresh(symbol if isinstance(symbol, Term) else read_variable(symbol), *terms)

    def new_variable(self, sort: Sort) -> Term:
        return variable(f"!new{len(self.fixed)}", sort)

    def check_fresh(self, x: Term, *terms: Term) -> Term:
        if x in self.reserved | self.witnesses or any(
            x in each.free for each in (self.goal, *self.facts, *terms)
        ):
            raise ProofError(f"{x.data} is already in use here; choose another variable")
        return x

    def marked(self, fact: Fact, kind: str = "", source: str = "") -> Fact:
        """The certificate says where a fact came from: by default, the rule that is running."""
        name, place = (self.rule.name, self.rule.place) if self.rule else ("", "")
        return labelled(fact, kind or name, source or place, *self.scope)

    def add(self, *facts: Fact, kind: str = "", source: str = "") -> None:
        """Each conjunct is marked as it was stated, before any name is unfolded."""
        self.told += (Told(facts, kind, source, self.rule),)
        for fact in facts:
            stated = (self.marked(part, kind, source) for part in conjuncts(fact))
            parts = conjuncts(*(simplified(part, self.unfolding) for part in stated))
            self.facts = _extended(self.facts, sorted(parts, key=lambda part: part.formula.key))

    def unfold(self, names: Iterable[Name]) -> None:
        self.unfolding = self.unfolding.union(names)
        self.facts = _extended(
            {}, conjuncts(*(simplified(fact, self.unfolding) for fact in self.facts.values()))
        )
        self.restate_goal(reflexive(self.goal))
        self.points = [unfolded(point, self.unfolding) for point in self.points]

    def note(self, *conditions: Fact) -> None:
        self.known = _extended(self.known, conjuncts(*map(simplified, conditions)))

    def child(self, goal: Term = TRUE, assuming: Sequence[Term] = (), fixed: Sequence[Term] = ()) -> Context:
        inner = replace(self, aim=simplifying(goal, self.unfolding), points=[*self.points, *fixed])
        inner.assumed, inner.fixed = (*self.assumed, *assuming), (*self.fixed, *fixed)
        if frame := (*fixed, *(each for each in assuming if each is not TRUE)):
            inner.scope += (frame,)
        inner.reserved = frozenset()
        inner.add(*map(assumed, assuming), kind="suppose")
        return inner

    def new_notes(self, inner: Context) -> Fact:
        """What was noted in an inner context, unless it speaks of a witness."""
        local = inner.witnesses - self.witnesses
        notes = [note for x, note in inner.known.items() if x not in self.known and local.isdisjoint(x.free)]
        whole = follows(And(*(note.formula for note in notes)), *notes)
        return Fact(whole.formula, lambda: released(whole.theorem))

    def keep_notes(self, inner: Context) -> None:
        if (notes := self.new_notes(inner)).formula is not TRUE:
            for case in reversed(inner.assumed[len(self.assumed) :]):
                notes = supposing(case, notes)
            self.note(for_each(inner.fixed[len(self.fixed) :], notes))

    def prove(
        self, goal: Term, rules: Iterable[Rule], assuming: Sequence[Term] = (), fixed: Sequence[Term] = ()
    ) -> Fact:
        """The goal, which may rest on `assuming`."""
        inner = self.child(goal, assuming, fixed)
        found = inner.close(rules)
        self.keep_notes(inner)
        return found

    def shown(self, formula: Term) -> Fact | None:
        found = entails([*self.facts.values()], self.read(formula), self.points, self.steps)
        return found and restored(found, formula, self.unfolding)

    def by_routine(self, goal: Term, ways: Iterable[Way]) -> Fact | Lacking:
        facts, known = tuple(self.facts.values()), tuple(self.known.values())
        shown = {
            bare(part.formula): part
            for note in known
            for part in conjuncts(follows(bare(note.formula), note))
        }
        return Situation(facts, known, tuple(self.points), self.unfolding, shown).by_one(goal, ways)

    def require(self, formula: Term, what: str) -> Fact:
        goal, parts = self.read(formula), []
        for part in operands("and", goal):
            if has_needs(part):
                parts.append(self.require_routine(part, what, is_aside=False))
            elif found := self.search(self, part):
                parts.append(found)
            else:
                raise ProofError(f"{what} does not follow: ", part, context=self, goal=part)
        return restored(follows(goal, *parts), formula, self.unfolding)

    def require_routine(
        self, goal: Term, what: str, ways: Iterable[Way] | None = None, is_aside: bool = True
    ) -> Fact:
        if not isinstance(found := self.by_routine(goal, ways or [Way(goal)]), Fact):
            first = next((part for part in reversed(found) if part.op == "need" and part.data), found[0])
            parts = _explained(first, found)
            raise ProofError(f"{what} does not follow: ", *parts, context=self, goal=first)
        return self.marked(found, "routine") if is_aside else found

    def run(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            self.rule = rule
            try:
                rule.run(self)
            except (ProofError, InputError, Rejected, OverflowError) as error:
                failure = error if isinstance(error, ProofError) else ProofError(str(error))
                failure.place, failure.context = failure.place or rule.place, failure.context or self
                raise failure from None

    def close(self, rules: Iterable[Rule]) -> Fact:
        """Runs the rules, after which the goal must follow. Gives it as it was set."""
        self.run(rules)
        aim = self.aim
        reduced = self.marked(self.require(self.goal, "the goal"), "reduced")
        found = converted(reduced, aim.formula.args[0], lambda: aim)
        whose = "goal" if self.steps is None else "subgoal"  # only the automation limits the solver
        return self.marked(Fact(found.formula, lambda: released(found.theorem)), whose)


def _extended(facts: dict[Term, Fact], more: Iterable[Fact]) -> dict[Term, Fact]:
    extended = dict(facts)
    for fact in more:
        extended.setdefault(fact.formula, fact)
    return extended


def _explained(first: Term, lacking: Sequence[Term]) -> list[Any]:
    """The need that is not met, and what would meet it if that is a hypothesis on a law or a function."""
    purpose = first.data if first.op == "need" else None
    parts = [purpose.written, " needs ", first] if purpose else [first]
    leads = [part for part in map(unmarked, lacking) if part.op in ("finite", "continuous")]
    is_new = leads and (leads[-1] is not unmarked(first) or not purpose)
    parts += [f"; {_REMEDIES[op]}" for op in [unmarked(first).op] if op in _REMEDIES]
    return [*parts, "; it would do to show or assume ", leads[-1]] if is_new else parts


def _brief(part: Any) -> str:
    if isinstance(part, Term) and size(part) > _LONGEST_FORMULA:
        return f"a formula of some {size(part)} symbols"
    text = as_text(Writer()(part) if isinstance(part, Term) else part)
    return text if len(text) <= _LONGEST_FORMULA else text[:_LONGEST_FORMULA] + "..."
