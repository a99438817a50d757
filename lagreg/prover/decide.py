"""Decides a statement that a user has written, as text or in SymPy."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import comb, prod
from typing import Any, Literal, TypeAlias

import numpy as np
import sympy as sp
from flint import arb

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled
from lagreg.arithmetic.lists import listed
from lagreg.arithmetic.notebook import html_table
from lagreg.arithmetic.parser import MAX_DEPTH, parse_number, parse_relation
from lagreg.arithmetic.precision import precision
from lagreg.kernel import axioms
from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import ONE, And, Implies
from lagreg.kernel.sameness import LARGEST_POWER
from lagreg.kernel.terms import BOOLEAN, INTEGER, REAL, Rejected, Term, node, subterms, variable
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import Fact, axiom, follows, proved
from lagreg.prover.attempts import TIME_LIMIT, Attempt, NoProof, Plan
from lagreg.prover.core.reading import Formula, Junction, formula
from lagreg.prover.core.regions import ANY, NONZERO, NULL, Exhausted
from lagreg.prover.core.statements import KINDS, Point, Statement, defined, generalised, value_at
from lagreg.prover.core.writing import relation
from lagreg.prover.search.points import PointSearch
from lagreg.prover.symbols import declared_signs, in_variables, variables_for

MAX_VARIABLES = 60
MAX_NODES = 20_000
_MOST_SUMMANDS = 50_000  # that the kernel is asked to multiply out

Relation: TypeAlias = str | sp.Basic


@dataclass(frozen=True)
class Decision:
    """A verdict with its reasons. `contradictory` says that no point meets the assumptions.

    What is proved has a `theorem` of the kernel, and `oracles` names any whose word that takes.
    """

    verdict: Literal["proved", "refuted", "undecided"]
    outline: tuple[str, ...]
    counterexample: dict[str, sp.Expr] | None = None
    contradictory: bool = False
    theorem: Theorem | None = field(default=None, compare=False, repr=False)

    @property
    def oracles(self) -> tuple[str, ...]:
        return tuple(sorted(self.theorem.oracles)) if self.theorem else ()

    @property
    def _lines(self) -> list[str]:
        trust = [f"The kernel takes part of this on the word of: {', '.join(self.oracles)}."]
        return [*self.outline, *(trust if self.oracles else ())]

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self._lines])

    def _repr_html_(self) -> str:
        return html_table([[line] for line in self._lines], [self.verdict])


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
    question = _Question(claim, assume)
    attempt, doubtful = _attempt(time_limit, effort, prune), question.doubtful
    try:
        with np.errstate(all="ignore"):
            decision = question.decided(attempt, refute)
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
    question = _Question(claim, assume)
    try:
        return question.proved(_attempt(time_limit, effort, prune).plan(question.statement))
    except NoProof as error:
        return Decision("undecided", (str(error),))


def _attempt(time_limit: float, effort: float, prune: bool) -> Attempt:
    seconds, scale = parse_number(time_limit, "the time limit"), parse_number(effort, "the effort")
    if not (0 < seconds <= 10**6 and 0 < scale <= 10**6):
        raise InputError(f"the time limit ({time_limit}) and the effort ({effort}) must be in (0, 1e6]")
    return Attempt(float(seconds), float(scale), prune, last_resort=True)


class _Question:
    """The theorem that is asked for, and the statement in real variables that the search is given."""

    def __init__(self, claim: Relation, assume: Relation | Iterable[Relation]) -> None:
        (first, *rest), self.doubtful = _trees(claim, assume)
        variables = variables_for(set().union(*(tree.atoms(sp.Symbol) for tree in (first, *rest))))
        links = [link for tree in rest for link in (tree.args if isinstance(tree, sp.And) else [tree])]
        goal, *given = (in_variables(tree, variables) for tree in (first, *links))
        if any(term.sort != BOOLEAN for term in (goal, *given)):
            raise InputError("the prover takes relations, and an And, Or, Not or Implies of relations")
        domains = [defined(term, True) for term, link in zip(given, links, strict=True) if link.is_Relational]
        given = [
            *(relation(x, signs) for s, x in variables.items() if (signs := declared_signs(s)) != ANY),
            *given,
        ]
        self.discreteness: list[Fact] = []
        easier, conditions = self._for_integers(formula(goal), assumed=False), defined(goal)
        self.formula = Implies(And(*given, *domains), And(conditions, goal))
        self.unknowns = list(variables.values())

        def real(*terms: Term) -> tuple[Term, ...]:
            return tuple(generalised(terms, lambda x: variable(x.data, REAL) if x.op == "variable" else None))

        stronger = [self._for_integers(formula(term), assumed=True) for term in given]
        kinds = {
            real(x)[0]: {k: v for k, v in s.assumptions0.items() if k in KINDS} for s, x in variables.items()
        }
        easier, conditions = real(easier, conditions)
        self.statement = Statement(
            real(*self.unknowns), easier, real(*stronger), real(*domains), conditions, kinds
        )

    def _for_integers(self, whole: Formula, assumed: bool) -> Term:
        """Between whole numbers a < b is a + 1 <= b: the form that says more is assumed, the other shown."""
        if isinstance(whole, Junction):
            return node(whole.formula.op, *(self._for_integers(part, assumed) for part in whole.parts))
        gap, signs = whole.left - whole.right, whole.signs
        if gap.sort != INTEGER or signs in (NULL, NONZERO) or assumed == (0 in signs) or not gap.free:
            return whole.formula
        low, high = (whole.left, whole.right)[:: 1 if -1 in signs else -1]
        self.discreteness.append(axiom(axioms.discrete, *((high, low) if assumed else (low, high))))
        return low + ONE <= high if assumed else low < high + ONE

    def proved(self, plan: Plan, *remarks: str) -> Decision:
        return Decision("proved", (*plan.outline, *remarks), theorem=self._theorem(plan))

    def _theorem(self, plan: Plan) -> Theorem:
        """It states just what was asked, and has no hypothesis, whatever the plan is."""
        bulks = map(_bulk, subterms(self.formula))
        with suppress(Rejected, RecursionError):
            is_modest = all(size < _MOST_SUMMANDS and degree <= LARGEST_POWER for size, degree in bulks)
            if is_modest and (found := plan.replay(self.unknowns)) and not found.hypotheses:
                return follows(self.formula, proved(found), *self.discreteness).theorem
        return kernel.oracle("prover", self.formula)

    def decided(self, attempt: Attempt, refute: bool) -> Decision:
        statement = self.statement
        try:
            found = attempt.either(statement) if refute else attempt.plan(statement)
        except NoProof as error:
            found = error
        if isinstance(found, Mapping):
            values = {x.data: value for x, value in found.items()}
            return Decision("refuted", (f"The claim is false{_where(found)}.",), values)
        witnesses = PointSearch(statement, attempt.workspace, breaking=False)
        if (witness := witnesses.find(0.05 * attempt.work)) is None:
            with suppress(NoProof):
                lines = attempt.plan(statement.absurdity(), 0.5).outline
                return Decision(
                    "undecided", ("The assumptions contradict each other:", *lines), contradictory=True
                )
            witness = witnesses.find(0.5 * attempt.work) if isinstance(found, Plan) else None
        if isinstance(found, NoProof):
            return Decision("undecided", (str(found),))
        if witness is None:
            return Decision(
                "undecided", ("The claim follows, but no point was found that meets the assumptions.",)
            )
        place = _where(witness) if witnesses.is_exact else " at a root of their equation"
        return self.proved(found, *([f"The assumptions hold{place}."] if statement.hypotheses else []))


@cache
def _bulk(term: Term) -> tuple[int, int]:
    """Bounds on the summands and the degree of a term that is multiplied out, or numbers past the limits."""
    sizes, degrees = zip(*map(_bulk, term.args), strict=True) if term.args else ((), ())
    if term.op in ("add", "mul"):
        return (sum(sizes), max(degrees, default=1)) if term.op == "add" else (prod(sizes), sum(degrees))
    if term.op == "monomial" or (term.op == "power" and not term.args[1].free):
        with precision(64):
            exponent = arb(term.data) if term.op == "monomial" else value_at(term.args[1], {})
        if 0 < exponent < LARGEST_POWER + 1 and (times := exponent.unique_fmpz()):
            return comb(min(sizes[0], _MOST_SUMMANDS) + int(times) - 1, int(times)), degrees[0] * int(times)
    return 1, 1


def _where(point: Point) -> str:
    values = ", ".join(f"{x.data} = {exact_text(value)}" for x, value in point.items())
    short = re.sub(r"\b(\d*[1-9])(0{7,})\b", lambda found: f"{found[1]}e{len(found[2])}", values)
    return f" at {short}" if values else ""


def exact_text(value: sp.Expr) -> str:
    """A constant as the parser would read it back: there, E is a variable."""
    return re.sub(r"\bE\b", "exp(1)", str(value))


def _trees(claim: Relation, assume: Relation | Iterable[Relation]) -> tuple[list[sp.Basic], str | None]:
    """The claim and the assumptions, and any variable of their text that may be meant as Euler's number.

    Text may name the symbols of the parts that are SymPy objects.
    """
    parts = [claim, *listed(assume)]
    trees = [part for part in parts if isinstance(part, sp.Basic)]
    _check_size(trees)
    symbols = {x.name: x for tree in trees for x in sp.ordered(tree.atoms(sp.Symbol))}
    symbols = {x.name: x for part in parts[1:] if isinstance(part, str) for x in _bounded(part)} | symbols
    relations = [
        _relation(part, "an assumption" if i else "the claim", symbols) for i, part in enumerate(parts)
    ]
    _check_size(relations)
    variables = sorted(set().union(*(tree.atoms(sp.Symbol) for tree in relations)), key=lambda x: x.name)
    if len(variables) > MAX_VARIABLES:
        raise InputError(f"there are {len(variables)} variables: the limit is {MAX_VARIABLES}")
    names: dict[str, str] = {}
    for x in variables:
        if x.name != (other := names.setdefault(spelled(x.name), x.name)) and len(trees) < len(parts):
            raise InputError(f"{other} and {x.name} would be two variables: spell the name one way")
    return relations, next((name for name in ("e", "E") if name in names and name not in symbols), None)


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
