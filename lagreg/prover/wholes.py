"""Whole numbers, for a search that knows only reals: a floor gets a name, and cases exclude fractions."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce
from itertools import combinations

from flint import fmpq

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.precision import precision
from lagreg.kernel.notation import ONE, And
from lagreg.kernel.terms import REAL, Term, number, subterms, variable
from lagreg.prover.core.quotients import ZERO, Quotient
from lagreg.prover.core.reading import Reader, formula
from lagreg.prover.core.regions import Workspace
from lagreg.prover.core.statements import Point, Statement, generalised, value_at
from lagreg.prover.core.writing import written
from lagreg.prover.search.shapes import attempt, distinct
from lagreg.statements.writing import Writer

_MOST_GAPS, _MOST_PAIRED = 16, 5


def _floors(term: Term) -> Iterator[Term]:
    """The floors that must be defined if the term is, innermost first. A junction may guard others."""
    if term.op not in ("if", "and", "or"):
        for part in term.args:
            yield from _floors(part)
    if term.op == "floor" and term.free:
        yield term


def with_named_floors(statement: Statement) -> tuple[Statement, dict[Term, Term]]:
    """The statement with whole variables for floors, and the floor for which each stands."""
    claims = statement.claim.args if statement.claim.op == "and" else [statement.claim]
    claimed = distinct(floor for claim in claims for floor in _floors(claim))
    floors = distinct([*claimed, *(floor for each in statement.assumptions for floor in _floors(each))])
    names = {floor: variable(f"⌊{Writer()(floor.args[0])}⌋", REAL) for floor in floors}
    if not names or len(set(names.values())) < len(names):
        return statement, {}

    def named(*terms: Term) -> tuple[Term, ...]:
        return tuple(generalised(terms, lambda term: names.get(term) if term.args else term))

    bounds = named(*(And(floor <= floor.args[0], floor.args[0] < floor + ONE) for floor in floors))
    # The claim must still be defined, so it goes on speaking of what was inside its floors.
    inside = [floor <= floor.args[0] for floor in claimed]
    claim, conditions = named(And(*inside, statement.claim), statement.conditions)
    kinds = {**statement.kinds, **{name: {"integer": True} for name in names.values()}}
    variables, assumptions = (*statement.variables, *names.values()), named(*statement.assumptions) + bounds
    new = Statement(variables, claim, assumptions, named(*statement.domains), conditions, kinds)
    return new, {name: floor for floor, name in names.items()}


def whole_forms(statement: Statement) -> list[Term]:
    """Whole polynomials to cut at, once for each turn. Those that the statement may confine come first."""
    wholes = [x for x in statement.variables if statement.is_whole(x)]
    reader = Reader(Workspace(lambda *_: None, math.inf, math.inf).empty)
    relations = (t for t in subterms(statement.claim, *statement.assumptions) if t.op in ("le", "eq"))
    gaps = distinct(attempt(reader.gap, formula(relation)) for relation in relations)
    parts = [_parted(gap.numerator, {x.data for x in wholes}) for gap in gaps[:_MOST_GAPS]]
    forms = [whole for whole, rest in parts if rest == ZERO]
    for (a, rest), (b, other) in combinations((part for part in parts if part[1] != ZERO), 2):
        if (ratio := (rest / other).value) is not None:
            forms.append(a - b * ratio)
    differences = [a - b for a, b in combinations(wholes[:_MOST_PAIRED], 2)]
    confined = distinct(written(_primitive(form)) for form in forms if form != ZERO)
    return confined * 3 + [*differences, *wholes] * 8


def _parted(polynomial: Quotient, wholes: set[str]) -> tuple[Quotient, Quotient]:
    """The monomials in whole variables and the other monomials, without the constants."""
    parts = [part for part in polynomial.summands() if part.variables]
    whole = [part for part in parts if all(a.kind == "variable" and a.label in wholes for a in part.atoms)]
    return sum(whole, ZERO), sum(parts, ZERO) - sum(whole, ZERO)


def _primitive(form: Quotient) -> Quotient:
    monic = form / form.top.leading_coefficient()
    return monic / reduce(fmpq.gcd, monic.top.coeffs())


def fraction_at(form: Term, point: Point) -> int | None:
    """The whole number just below the form's value, unless that value may be whole."""
    with precision(256):
        value = value_at(form, {x: ball(at) for x, at in point.items()})
        below = None if value.contains_integer() else value.floor().unique_fmpz()
    return None if below is None else int(below)


def either_side(statement: Statement, form: Term, below: int) -> Mapping[str, Statement]:
    """The two cases in which the form is not strictly between `below` and the next whole number."""
    cases = form <= number(below), number(below) + ONE <= form
    texts = f"{Writer()(form)} <= {below}", f"{Writer()(form)} >= {below + 1}"
    return {
        text: replace(statement, assumptions=(*statement.assumptions, case))
        for text, case in zip(texts, cases, strict=True)
    }
