"""The state of a proof: what is known, and what is to be shown."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lagreg.arithmetic.errors import InputError
from lagreg.logic.algebra import both, implies, operands
from lagreg.logic.binders import for_all, unfolded
from lagreg.logic.display import show
from lagreg.logic.needs import bare, has_needs, unmarked
from lagreg.logic.routine import Situation
from lagreg.logic.solver import entails
from lagreg.logic.terms import Signature, Sort, Term
from lagreg.logic.transcendental import follows_by_prover
from lagreg.statements.reading import read, read_variable
from lagreg.statements.text import as_text

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_PACKAGE = str(Path(__file__).parents[1])
_LONGEST_FORMULA = 1500
_REMEDIES = {
    "integrable": "assume that, or show it by dominate",
    "has_sup": "assume that, show it by bounded, or use a claim about this term",
}


class ProofError(Exception):
    """A rule does not apply, or something that it needs does not follow."""

    place: str | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.args[0]}" if self.place else self.args[0]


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

    def citations(self) -> list[Citation]:
        return [*self.cites, *(citation for rule in self.inner for citation in rule.citations())]


@dataclass
class Context:
    goal: Term
    facts: list[Term] = field(default_factory=list)
    points: list[Term] = field(default_factory=list)  # where universal facts are always tried
    unfolding: frozenset[Signature] = frozenset()
    withheld: Claim | None = None  # mutation takes one premise away
    reserved: frozenset[Term] = frozenset()  # the variables of the claim
    known: tuple[Term, ...] = ()  # side conditions that hold, such as that a premise is defined
    assumed: tuple[Term, ...] = ()  # the facts that the enclosing rules suppose
    fixed: tuple[Term, ...] = ()  # the variables that they take to be arbitrary
    witnesses: frozenset[Term] = frozenset()

    def read(self, expr: Any, sort: Sort | None = None) -> Term:
        return unfolded(read(expr, sort), self.unfolding)

    def read_binder(self, expr: Any, *ops: str) -> Term:
        term = self.read(expr)
        if term.op not in ops:
            raise ProofError(f"expected {' or '.join(ops)}, found {brief(term)}; is an unfold missing?")
        return term

    def fresh(self, symbol: Any, *terms: Term) -> Term:
        """A variable that occurs in no fact, nor in the goal, nor in `terms`."""
        x = read_variable(symbol)
        if x in self.reserved | self.witnesses or any(
            x in formula.free for formula in (self.goal, *self.facts, *terms)
        ):
            raise ProofError(f"{symbol} is already in use here; choose another variable")
        return x

    def add(self, *formulas: Term) -> None:
        parts = operands("and", *(unfolded(formula, self.unfolding) for formula in formulas))
        self.facts = list(dict.fromkeys([*self.facts, *parts]))

    def note(self, *conditions: Term) -> None:
        self.known = tuple(dict.fromkeys([*self.known, *operands("and", *conditions)]))

    def child(self, goal: Term, assuming: Sequence[Term] = (), fixed: Sequence[Term] = ()) -> Context:
        inner = replace(self, goal=unfolded(goal, self.unfolding), points=[*self.points, *fixed])
        inner.assumed, inner.fixed = (*self.assumed, *assuming), (*self.fixed, *fixed)
        inner.reserved = frozenset()
        inner.add(*assuming)
        return inner

    def keep_notes(self, inner: Context) -> None:
        """What was noted in an inner context holds under its assumptions, unless it speaks of a witness."""
        local = inner.witnesses - self.witnesses
        case = both(*inner.assumed[len(self.assumed) :])
        noted = both(*(part for part in inner.known[len(self.known) :] if local.isdisjoint(part.free)))
        self.note(for_all(inner.fixed[len(self.fixed) :], implies(case, noted)))

    def prove(
        self, goal: Term, rules: Iterable[Rule], assuming: Sequence[Term] = (), fixed: Sequence[Term] = ()
    ) -> None:
        inner = self.child(goal, assuming, fixed)
        inner.close(rules)
        self.keep_notes(inner)

    def holds(self, formula: Term) -> bool:
        return entails(self.facts, unfolded(formula, self.unfolding), self.points)

    def unmet(self, condition: Term) -> list[Term]:
        shown = set(operands("and", *map(bare, self.known)))
        situation = Situation(tuple(self.facts), self.known, tuple(self.points), self.unfolding, shown)
        return situation.unmet(condition)

    def require(self, formula: Term, what: str) -> None:
        for part in operands("and", unfolded(formula, self.unfolding)):
            if has_needs(part):
                self.require_routine(part, what)
            elif not self.holds(part) and not follows_by_prover(self.facts, part, self.holds):
                raise ProofError(f"{what} does not follow: {brief(part)}")

    def require_routine(self, condition: Term, what: str) -> None:
        if lacking := self.unmet(condition):
            raise ProofError(f"{what} does not follow: {_explained(lacking)}")

    def run(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            try:
                rule.run(self)
            except (ProofError, InputError) as error:
                failure = error if isinstance(error, ProofError) else ProofError(str(error))
                failure.place = failure.place or rule.place
                raise failure from None

    def close(self, rules: Iterable[Rule]) -> None:
        """Run the rules, after which the goal must follow."""
        self.run(rules)
        self.require(self.goal, "the goal")


def _explained(lacking: Sequence[Term]) -> str:
    """The need that is not met, and what would meet it if that is a hypothesis on a law or a function."""
    first = next((part for part in reversed(lacking) if part.op == "need" and part.data), lacking[0])
    purpose = first.data if first.op == "need" else None
    text = f"{_cut(as_text(purpose.written))} needs {brief(first)}" if purpose else brief(first)
    leads = [part for part in map(unmarked, lacking) if part.op in ("finite", "continuous")]
    is_new = leads and leads[-1] is not unmarked(first)
    remedies = [_REMEDIES[op] for op in [unmarked(first).op] if op in _REMEDIES]
    remedies += [f"it would do to show or assume {brief(leads[-1])}"] if is_new else []
    return "; ".join([text, *remedies])


def brief(term: Term) -> str:
    return _cut(show(term))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_FORMULA else text[:_LONGEST_FORMULA] + "..."
