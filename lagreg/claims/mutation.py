"""Audits the audit: changes each claim mechanically, and sees whether its check notices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.claims.checks import CASES_BESIDE_A_PROOF, ENOUGH_CASES, gap_in_proof
from lagreg.claims.record import Claim, Kind
from lagreg.evidence.draws import instances_of
from lagreg.evidence.search import default_instance, search
from lagreg.evidence.subjects import Part
from lagreg.evidence.trials import trial
from lagreg.statements import forms
from lagreg.statements.reading import read

NUDGE = sympy.Rational(1, 100)
_REVERSED = {"<=": sympy.Ge, "<": sympy.Gt, ">=": sympy.Le, ">": sympy.Lt}
_ARITHMETIC = (sympy.Add, sympy.Mul, sympy.exp, sympy.log, sympy.Abs, sympy.Max, sympy.Min)
_TOTALS = (forms.Sum, forms.Integral, forms.Mean)


class Change(StrEnum):
    REVERSED = "reversed inequality"
    IDENTITY = "perturbed identity"
    CONSTANT = "tightened constant"
    HYPOTHESIS = "dropped hypothesis"
    PREMISE = "dropped premise"


class Fate(StrEnum):
    REFUTED = "fails on an instance"
    UNPROVED = "proof breaks"
    PROVED = "still proved"
    UNNOTICED = "not noticed"  # there is no proof to break, and no instance fails


@dataclass(frozen=True)
class Mutant:
    id: str
    change: Change
    what: str
    fate: Fate
    must_die: bool = False

    @property
    def survives(self) -> bool:
        return self.fate in (Fate.PROVED, Fate.UNNOTICED)


def _nudged(expr: Any, by: sympy.Rational) -> Iterator[tuple[str, Any]]:
    """The expression with one constant scaled by 1 + by. Indices, limits and exponents stay."""
    if expr.is_Rational and expr != 0:
        yield f"{expr} -> {expr * (1 + by)}", expr * (1 + by)
    movable = (
        range(len(expr.args))
        if isinstance(expr, _ARITHMETIC)
        else [len(expr.args) - 1] * isinstance(expr, _TOTALS) + [0] * isinstance(expr, sympy.Pow)
    )
    for i in movable:
        for what, arg in _nudged(expr.args[i], by):
            keep = {} if isinstance(expr, _TOTALS) else {"evaluate": False}
            yield what, expr.func(*expr.args[:i], arg, *expr.args[i + 1 :], **keep)


def _perturbed(relation: Any, by: sympy.Rational) -> Iterator[tuple[str, Any]]:
    """The relation with one constant changed, the unwritten factor 1 of its right side among them."""
    left, right = relation.args
    scaled = sympy.Mul(1 + by, right, evaluate=False) if right != 0 else by
    yield (
        f"right side {'times ' + str(1 + by) if right != 0 else by}",
        relation.func(left, scaled, evaluate=False),
    )
    for side in (0, 1):
        for what, expr in _nudged(relation.args[side], by):
            sides = (expr, right) if side == 0 else (left, expr)
            yield f"{what} on the {('left', 'right')[side]}", relation.func(*sides, evaluate=False)


def _relations(written: Any, wrap: Any = lambda relation: relation) -> Iterator[tuple[Any, Any]]:
    """Each asserted relation between numbers, and what puts another in its place."""
    if isinstance(written, sympy.Rel) and Part(written).sides:
        yield written, wrap
    elif isinstance(written, forms.And | sympy.And | forms.Implies | forms.ForAll):
        asserted = range(len(written.args)) if isinstance(written, forms.And | sympy.And) else [-1]
        for i in asserted:
            head, tail = written.args[:i], written.args[i + 1 :] if i >= 0 else ()
            yield from _relations(written.args[i], lambda r, h=head, t=tail: wrap(written.func(*h, r, *t)))


def _variant(claim: Claim, **changes: Any) -> Claim:
    same: dict[str, Any] = {"by": lambda: claim.rules, "uses": (), "instances": instances_of(claim)}
    return replace(claim, **same | changes)


class _Mutator:
    def __init__(self, claim: Claim, has_proof: bool) -> None:
        self.claim, self.has_proof, self.default = claim, has_proof, default_instance(claim)

    def fate(self, mutant: Claim) -> Fate:
        if search(
            mutant, CASES_BESIDE_A_PROOF if self.has_proof else ENOUGH_CASES, shrink=False
        ).counterexample:
            return Fate.REFUTED
        if not self.has_proof:
            return Fate.UNNOTICED
        return Fate.UNPROVED if gap_in_proof(mutant) else Fate.PROVED

    def slacks(self, claim: Claim) -> list[Any]:
        return [reading.slack for reading in trial(claim, self.default).readings]

    def tightens(self, mutant: Claim, before: list[Any]) -> bool:
        pairs = zip(self.slacks(mutant), before, strict=False)
        return any(new and old and new.middle < old.middle for new, old in pairs)

    def of_statement(self, fatal_only: bool) -> Iterator[Mutant]:
        claim, before = self.claim, self.slacks(self.claim)
        for relation, put in _relations(claim.statement):
            is_identity = relation.rel_op == "=="
            if relation.rel_op in _REVERSED:
                mutant = _variant(
                    claim, states=put(_REVERSED[relation.rel_op](*relation.args, evaluate=False))
                )
                fate = self.fate(mutant)
                # If the reversal is proved too, the relation is an identity and has no slack.
                yield Mutant(claim.id, Change.REVERSED, str(relation), fate, must_die=fate is not Fate.PROVED)
            for by in [NUDGE] if is_identity else [] if fatal_only else [NUDGE, -NUDGE]:
                for what, changed in _perturbed(relation, by):
                    mutant = _variant(claim, states=put(changed))
                    if _is_new(changed, relation) and (is_identity or self.tightens(mutant, before)):
                        change = Change.IDENTITY if is_identity else Change.CONSTANT
                        yield Mutant(
                            claim.id, change, f"{what} in {relation}", self.fate(mutant), is_identity
                        )

    def of_proof(self) -> Iterator[Mutant]:
        claim = self.claim
        for i, hypothesis in enumerate(claim.given):
            mutant = _variant(claim, given=[*claim.given[:i], *claim.given[i + 1 :]])
            fate = Fate.UNPROVED if gap_in_proof(mutant) else Fate.PROVED
            yield Mutant(claim.id, Change.HYPOTHESIS, str(hypothesis), fate)
        for premise in claim.premises:
            fate = Fate.UNPROVED if gap_in_proof(claim, withheld=premise) else Fate.PROVED
            yield Mutant(claim.id, Change.PREMISE, premise.id, fate)


def _is_new(changed: Any, relation: Any) -> bool:
    try:
        return read(changed) is not read(relation)
    except InputError:  # a whole number was needed there
        return False


def mutants(claim: Claim, has_proof: bool, fatal_only: bool = False) -> list[Mutant]:
    """Every mutant of a claim, or only those that must not survive, and what became of each."""
    if claim.kind not in (Kind.STEP, Kind.RESULT, Kind.CITED):
        return []
    mutator = _Mutator(claim, has_proof)
    of_proof = mutator.of_proof() if mutator.has_proof and not fatal_only else ()
    return [*mutator.of_statement(fatal_only), *of_proof]
