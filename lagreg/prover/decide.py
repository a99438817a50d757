"""Decides a statement. A verdict rests on a proof or a point that the core has accepted."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled
from lagreg.arithmetic.lists import listed
from lagreg.arithmetic.notebook import html_table
from lagreg.arithmetic.parser import MAX_DEPTH, parse_number, parse_relation
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.core.regions import Exhausted, Goal, Proof, Unmet, Workspace, show
from lagreg.prover.core.statements import Point, Statement
from lagreg.prover.search.engine import MAX_DEPTH as DEEPEST
from lagreg.prover.search.engine import Search
from lagreg.prover.search.points import PointSearch

TIME_LIMIT = 60
MAX_VARIABLES = 60
MAX_NODES = 20_000
_WORK = 2_000  # Units of work in an effort of 1. A unit is about a millisecond, but is counted, not timed.

Relation: TypeAlias = str | sp.Basic


@dataclass(frozen=True)
class Decision:
    """A verdict with its reasons. `contradictory` says that no point meets the assumptions."""

    verdict: Literal["proved", "refuted", "undecided"]
    outline: tuple[str, ...]
    counterexample: dict[str, sp.Expr] | None = None
    contradictory: bool = False

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self.outline])

    def _repr_html_(self) -> str:
        return html_table([[line] for line in self.outline], [self.verdict])


def prove(
    claim: Relation,
    assume: Relation | Iterable[Relation] = (),
    *,
    refute: bool = True,
    time_limit: float = TIME_LIMIT,
    effort: float = 1,
    prune: bool = True,
) -> Decision:
    """Decide whether the claim is defined and true wherever the assumptions are, and they can be met.

    `effort` scales the counted work that each stage may do; `time_limit`, in seconds, is a backstop.
    `refute=False` and `prune=False` switch off the searches for false claims and for false subgoals.
    """
    statement, doubtful = _statement(claim, assume)
    attempt = _Attempt(statement, time_limit, effort, prune)
    try:
        with np.errstate(all="ignore"):
            decision = attempt.decide(refute)
    except Exhausted as error:
        decision = Decision("undecided", (f"No verdict: {error}.",))
    # What holds for every e holds for Euler's number. Any other verdict depends on which was meant.
    if doubtful and not decision:
        raise InputError(
            f"{doubtful} could be Euler's number or a variable. For the number write exp(1), and exp(x) for "
            f'{doubtful}^x. For a variable use another letter, or assume a bound such as "{doubtful} > 0"'
        )
    return decision


def implies(
    claim: Relation,
    assume: Relation | Iterable[Relation] = (),
    *,
    time_limit: float = TIME_LIMIT,
    effort: float = 1,
    prune: bool = True,
) -> Decision:
    """As `prove` with no refuter, except that assumptions which cannot be met imply every claim."""
    with np.errstate(all="ignore"):
        return _Attempt(_statement(claim, assume)[0], time_limit, effort, prune).proof(1)


class _Attempt:
    """The stages of one decision. They share a deadline, and what the search has learnt."""

    def __init__(self, statement: Statement, time_limit: float, effort: float, prune: bool) -> None:
        seconds, scale = parse_number(time_limit, "the time limit"), parse_number(effort, "the effort")
        if not (0 < seconds <= 10**6 and 0 < scale <= 10**6):
            raise InputError(f"the time limit ({time_limit}) and the effort ({effort}) must be in (0, 1e6]")
        self.statement, self.work, self.search = statement, float(scale) * _WORK, Search(prune)
        self.workspace = Workspace(self.search, math.inf, float(seconds))

    def decide(self, refute: bool) -> Decision:
        decision = self.proof(0.05, depth=1) if refute else self.proof(1)
        if refute and not decision:
            refuter = PointSearch(self.statement, self.workspace, breaking=True)
            point = refuter.find(0.05 * self.work)
            if point is None and not (decision := self.proof(1)):
                point = refuter.find(self.work)
            if point is not None:
                values = {self.statement.variables[x].text: value for x, value in point.items()}
                return Decision("refuted", (f"The claim is false{self.where(point)}.",), values)
        witnesses = PointSearch(self.statement, self.workspace, breaking=False)
        if (witness := witnesses.find(0.05 * self.work)) is None:
            if absurdity := self.proof(0.5, statement=self.statement.absurdity()):
                lines = ("The assumptions contradict each other:", *absurdity.outline)
                return Decision("undecided", lines, contradictory=True)
            witness = witnesses.find(0.5 * self.work) if decision else None
        if not decision:
            return decision
        if witness is None:
            return Decision(
                "undecided", ("The claim follows, but no point was found that meets the assumptions.",)
            )
        place = self.where(witness) if witnesses.is_exact else " at a root of their equation"
        met = [f"The assumptions hold{place}."] if self.statement.hypotheses else []
        return Decision("proved", (*decision.outline, *met))

    def where(self, point: Point) -> str:
        values = ", ".join(
            f"{self.statement.variables[x]} = {exact_text(value)}" for x, value in point.items()
        )
        return f" at {values}" if values else ""

    def proof(self, share: float, depth: int = DEEPEST, statement: Statement | None = None) -> Decision:
        self.workspace.work = share * self.work
        lines: list[str] = []
        try:
            for goal, obstacle in (statement or self.statement).goals(self.workspace):
                proof = self.search.prove(goal, depth)
                if proof is None or proof.step.goal != goal:
                    return Decision("undecided", (_shortened(_failure(goal, obstacle)),))
                lines += _outline(proof)
        except Exhausted as error:
            self.search.forget_failures()
            return Decision("undecided", (f"No verdict: {error}.",))
        except RecursionError:
            return Decision("undecided", ("No verdict: the statement has too many nested cases.",))
        finally:
            self.workspace.work = math.inf  # The search for points keeps its own count.
        return Decision("proved", tuple(lines))


def exact_text(value: sp.Expr) -> str:
    """A constant as the parser would read it back: there, E is a variable."""
    return re.sub(r"\bE\b", "exp(1)", str(value))


def _failure(goal: Goal, obstacle: Unproved | None) -> str:
    if isinstance(obstacle, Unmet):
        return f"The claim may be undefined: {obstacle}."
    return f"No verdict: {obstacle}." if obstacle else f"No proof was found of {show(goal.claim)}."


def _shortened(text: str) -> str:
    return text if len(text) <= 160 else f"{text[:100]} ... {text[-55:]}"


def _outline(proof: Proof, indent: str = "") -> Iterator[str]:
    while not proof.step.reason:
        (proof,) = proof.parts
    claim, reason = _shortened(show(proof.step.goal.claim)), _shortened(proof.step.reason)
    yield f"{indent}{claim}, {reason}{':' if proof.parts else ''}"
    for part in proof.parts:
        yield from _outline(part, f"{indent}  ")


def _statement(claim: Relation, assume: Relation | Iterable[Relation]) -> tuple[Statement, str | None]:
    """The statement, and any variable of its text that may have been meant as Euler's number.

    Text may name the symbols of the parts that are SymPy objects.
    """
    parts = [claim, *listed(assume)]
    trees = [part for part in parts if isinstance(part, sp.Basic)]
    _check_size(trees)
    symbols = {x.name: x for tree in trees for x in sp.ordered(tree.atoms(sp.Symbol))}
    symbols = {x.name: x for part in parts[1:] if isinstance(part, str) for x in _bounded(part)} | symbols
    first, *rest = (
        _relation(part, "an assumption" if i else "the claim", symbols) for i, part in enumerate(parts)
    )
    _check_size([first, *rest])
    statement = Statement(first, tuple(rest))
    if len(statement.variables) > MAX_VARIABLES:
        raise InputError(f"there are {len(statement.variables)} variables: the limit is {MAX_VARIABLES}")
    names: dict[str, str] = {}
    for x in statement.variables:
        if x.name != (other := names.setdefault(spelled(x.name), x.name)) and len(trees) < len(parts):
            raise InputError(f"{other} and {x.name} would be two variables: spell the name one way")
    return statement, next((name for name in ("e", "E") if name in names and name not in symbols), None)


def _bounded(assumption: str) -> list[sp.Symbol]:
    """The names that it compares with numbers alone. That says nothing of a constant, so they vary."""
    whole = parse_relation(assumption, "an assumption", {"pi": sp.Symbol("pi", real=True)})
    return [x for link in whole.atoms(sp.Rel) for x in link.free_symbols if link.free_symbols == {x}]


def _relation(part: Any, name: str, symbols: Mapping[str, sp.Symbol]) -> sp.Basic:
    if isinstance(part, str):
        return parse_relation(part, name, symbols)
    # SymPy turns p > 0 into true for a positive p, and as an assumption that can prove nothing false.
    if isinstance(part, bool) or part is sp.false or (part is sp.true and name == "the claim"):
        raise InputError(
            f"{name} is already {part}: Python decides == and !=, and SymPy some inequalities, on the spot "
            "and not always rightly; write it as text, or as a SymPy relation with evaluate=False"
        )
    if not isinstance(part, sp.Basic):
        raise InputError(f"{name} must be text or a SymPy relation, not {part!r}")
    return part


def _check_size(level: list[sp.Basic]) -> None:
    nodes = 0
    for _ in range(2 * MAX_DEPTH):
        nodes += len(level)
        level = [part for tree in level for part in tree.args] if nodes <= MAX_NODES else level
    if level:
        raise InputError(
            f"the statement is too large: the limits are {MAX_NODES} nodes and {2 * MAX_DEPTH} levels"
        )
