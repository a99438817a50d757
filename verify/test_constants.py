"""The table of constants says only what the claims back: its ids, its formulas and the word "proved"."""

import json
import subprocess
import sys
from functools import wraps
from pathlib import Path
from subprocess import PIPE

import pytest
import sympy as sp

from lagreg.claims.ledger import load
from lagreg.claims.verdicts import Verdict
from lagreg.model import closed_forms, constants, rates, sharp
from lagreg.model.catalogue import CATALOGUE, formula_at, home_of

SHARP = [row for row in CATALOGUE if row.sharp]
PROVED = [row for row in SHARP if row.sharp.sharpness == "proved"]
# The columns `lower` and `upper` of `lagreg rates`.
RATES = {
    "ext-exponential-spectrum-lower": (rates, "exponential_lower"),
    "ext-exponential-spectrum-upper": (rates, "exponential_upper"),
    "ext-polynomial-spectrum-lower": (rates, "power_lower"),
    "ext-polynomial-spectrum-upper": (closed_forms, "power_integral"),
}
FORMULAS = [
    *map(home_of, sorted({row.source for row in [*CATALOGUE, *(r.sharp for r in SHARP)]})),
    *RATES.values(),
]


def by_name(row):
    return row.name


def label(module, name):
    return f"{module.__name__}.{name}"


def changed(formula, mark):
    if isinstance(formula, sp.Expr):
        return formula + mark
    return wraps(formula)(lambda *args, **options: formula(*args, **options) + mark)


def statements(claim, seen):
    """What a claim says: its own relations, those that it restates, and the definitions of its terms."""
    if claim in seen:
        return
    seen.add(claim)
    own = [] if claim.statement is None else [claim.statement, *claim.given]
    yield from own
    terms = (type(part) for written in own for part in sp.preorder_traversal(written))
    for other in [term.definition for term in terms if hasattr(term, "definition")] if own else claim.uses:
        yield from statements(other, seen)


def formulas_by_claim():
    """Adds a number of its own to each formula, loads the proofs, and sees in which claims it shows.

    Looking for the value would not do, since any 1/2 in a statement would pass for the constant 1/2.
    """
    marks = {}
    for index, (module, name) in enumerate(FORMULAS):
        marks[mark := sp.zeta(2 * index + 3)] = label(module, name)
        setattr(module, name, changed(getattr(module, name), mark))
    return {
        claim.id: [marks[x] for part in statements(claim, set()) for x in part.atoms(sp.zeta) if x in marks]
        for claim in load(Path(__file__).parents[1] / "proofs").claims
    }


@pytest.fixture(scope="session", autouse=True)
def marking():
    """In a process of its own, since the formulas must change before the proofs are loaded."""
    with subprocess.Popen([sys.executable, __file__], stdout=PIPE, stderr=PIPE, text=True) as process:
        yield process
        process.kill()


@pytest.fixture(scope="module")
def holds(marking):
    output, errors = marking.communicate(timeout=600)
    assert marking.returncode == 0, errors
    return json.loads(output)


@pytest.fixture(scope="module")
def verdicts(outcomes):
    return {claim.id: outcome.verdict for claim, outcome in outcomes.items()}


def test_every_row_names_claims_that_exist(ledger):
    named = {id for row in CATALOGUE for id in (row.claim, row.stated_in)}
    named |= {id for row in SHARP for id in (row.sharp.valid_by, row.sharp.tight_by) if id}
    assert not named - {claim.id for claim in ledger.claims}


@pytest.mark.parametrize("row", CATALOGUE, ids=by_name)
def test_the_formula_is_the_object_in_its_claim(row, holds):
    assert label(constants, row.source) in holds[row.stated_in]
    assert formula_at(constants, row.own_name) == row.formula


@pytest.mark.parametrize("row", PROVED, ids=by_name)
def test_the_sharp_formula_is_the_object_in_both_its_claims(row, holds):
    assert label(*home_of(row.sharp.source)) in holds[row.sharp.valid_by]
    assert label(*home_of(row.sharp.source)) in holds[row.sharp.tight_by]


@pytest.mark.parametrize("id", RATES)
def test_the_bound_that_rates_prints_is_the_object_in_its_claim(id, holds):
    assert label(*RATES[id]) in holds[id]


def test_an_equal_number_is_not_taken_for_the_object(holds):
    assert constants.DIMENSION_LOWER == sharp.MIXTURE_SPECTRUM
    assert label(sharp, "MIXTURE_SPECTRUM") not in holds["eq-20"]


@pytest.mark.parametrize("row", PROVED, ids=by_name)
def test_a_row_that_says_proved_has_both_claims_proved(row, verdicts):
    assert verdicts[row.sharp.valid_by] is Verdict.PROVED
    assert verdicts[row.sharp.tight_by] is Verdict.PROVED


@pytest.mark.parametrize("id", RATES)
def test_the_bound_that_rates_prints_is_proved(id, verdicts):
    assert verdicts[id] is Verdict.PROVED


if __name__ == "__main__":
    print(json.dumps(formulas_by_claim()))
