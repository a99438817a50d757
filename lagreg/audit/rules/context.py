"""The state of a proof: what is known, and what is to be shown."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lagreg.arithmetic.errors import InputError
from lagreg.audit.logic.algebra import operands
from lagreg.audit.logic.binders import unfolded
from lagreg.audit.logic.display import show
from lagreg.audit.logic.integrability import integrable, mentions_tame
from lagreg.audit.logic.solver import entails
from lagreg.audit.logic.terms import TRUE, Signature, Sort, Term
from lagreg.audit.logic.transcendental import follows_by_prover
from lagreg.audit.reading import read, read_variable

if TYPE_CHECKING:
    from lagreg.audit.claims import Claim

_PACKAGE = str(Path(__file__).parents[1])
_LONGEST_FORMULA = 1500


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
class Outline:
    """The places at which a proof relies on what its claim presumes."""

    opened: list[tuple[Context, Term]] = field(default_factory=list)  # the means that must exist
    uses: list[tuple[Context, Claim, dict[Term, Term]]] = field(default_factory=list)
    generalised: set[Term] = field(default_factory=set)  # variables that somewhere stand for any value
    is_complete: bool = True  # not once the solver may put values into a fact about all tame ones


@dataclass
class Context:
    goal: Term
    facts: list[Term] = field(default_factory=list)
    points: list[Term] = field(default_factory=list)  # where universal facts are always tried
    unfolding: frozenset[Signature] = frozenset()
    withheld: Claim | None = None  # mutation takes one premise away
    proviso: Term = TRUE  # to be shown beside the goal: that the statement is defined
    outline: Outline | None = None  # if there is one, the rules fill it in and nothing is checked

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
        if any(x in formula.free for formula in (self.goal, self.proviso, *self.facts, *terms)):
            raise ProofError(f"{symbol} is already in use here; choose another variable")
        self.generalise(x)
        return x

    def generalise(self, x: Term) -> None:
        if self.outline:
            self.outline.generalised.add(x)

    def add(self, *formulas: Term) -> None:
        parts = operands("and", *(unfolded(formula, self.unfolding) for formula in formulas))
        self.facts = list(dict.fromkeys([*self.facts, *parts]))

    def child(self, goal: Term, assuming: Iterable[Term] = (), points: Iterable[Term] = ()) -> Context:
        inner = replace(self, goal=unfolded(goal, self.unfolding), points=[*self.points, *points])
        inner.proviso = TRUE
        inner.add(*assuming)
        return inner

    def holds(self, formula: Term) -> bool:
        return entails(self.facts, unfolded(formula, self.unfolding), self.points)

    def require(self, formula: Term, what: str) -> None:
        if self.outline:
            return
        for part in operands("and", unfolded(formula, self.unfolding)):
            if not self.holds(part) and not follows_by_prover(self.facts, part, self.holds):
                raise ProofError(f"{what} does not follow: {brief(part)}")

    def require_integrable(self, *terms: Term) -> None:
        for term in terms:
            condition = integrable(term)
            if self.outline and mentions_tame(condition):
                self.outline.opened.append((replace(self), term))
            elif not self.outline and condition is not TRUE:
                self.require(condition, f"boundedness of the integrand in {brief(term)}")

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
        self.require(self.proviso, "definedness")


def brief(term: Term) -> str:
    text = show(term)
    return text if len(text) <= _LONGEST_FORMULA else text[:_LONGEST_FORMULA] + "..."
