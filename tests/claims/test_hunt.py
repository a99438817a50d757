"""A claim with no proof is searched beyond its instances."""

import math
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import strategies as st
from sympy import Rational, exp, sin, sqrt, symbols

from lagreg.claims.checks import check_claim
from lagreg.claims.ledger import load
from lagreg.claims.runner import verify
from lagreg.evidence.hunt import FULL
from lagreg.evidence.search import search
from lagreg.language import Eq, Instances, Integral, Le, Sum, certified, define, primitive, rationals, step

CLAIMS = Path(__file__).parents[1] / "data" / "claims"
FAR = [
    claim
    for name in ("far_failures", "far_failures_held_back")
    for claim in load(CLAIMS / f"{name}.py").claims
]
T, t = symbols("T t", integer=True)
x, y = symbols("x y", real=True)
SHORT = Instances(strategy=st.fixed_dictionaries({"T": st.integers(1, 30)}))


def outcome(claim):
    return verify([claim], jobs=1)[claim]


@pytest.mark.parametrize("claim", [c for c in FAR if c.id != "cited"], ids=lambda claim: claim.id)
def test_a_failure_that_the_draws_miss_is_certified(claim):
    assert search(claim, 24).counterexample is None
    assert search(claim, 24, beyond=FULL).counterexample.refutes


def test_a_citation_is_searched_too():
    sums = accumulate(1 / k for k in range(1, 1000))
    first = next(k for k, total in enumerate(sums, 1) if total > 6)
    found = outcome(next(claim for claim in FAR if claim.id == "cited"))
    assert (found.verdict, found.check.evidence.replay) == ("refuted", {"T": str(first)})


def test_the_first_failure_is_reported_and_its_command_replays_it(lagreg):
    sums = accumulate(k**-0.5 for k in range(1, 1000))
    first = next(k for k, total in enumerate(sums, 1) if total > 1.81 * math.sqrt(k))
    path = CLAIMS / "late_failure.py"
    (claim,) = load(path).claims
    command = outcome(claim).problems[0].rpartition("replay: lagreg ")[2]
    assert command == f"audit late-failure --at T={first}"
    assert lagreg(f"verify --claims {path}").status == 1
    (row,) = lagreg(f"{command} --claims {path} --format json").rows
    assert float(row["lhs"]["lower"]) > float(row["rhs"]["upper"])


def test_a_pole_under_a_sum_is_named():
    (claim,) = load(CLAIMS / "sum_pole.py").claims
    evidence = check_claim(replace(claim, by=None)).evidence
    assert evidence.counterexample.refutes
    assert evidence.replay == {"n": "40"}
    assert "undefined" in evidence.counterexample.readings[0].note


def test_a_failure_under_a_quantifier_is_found_again_by_the_search():
    found = outcome(next(claim for claim in FAR if claim.id == "quantified"))
    assert found.verdict == "refuted"
    assert found.problems[0].startswith("at T = 54")
    assert found.problems[0].endswith("replay: lagreg verify quantified")


def test_a_true_claim_survives_a_slack_that_shrinks_to_nothing():
    claim = step("true", "", given=[T >= 1], states=Sum(t, 1, T, 1 / sqrt(t)) <= 2 * sqrt(T))
    assert search(claim, 24, beyond=[(3000, 30_000)]).counterexample is None


def test_a_flaw_of_the_quadrature_is_no_failure():
    instances = Instances(strategy=st.fixed_dictionaries({"x": rationals(1, 2)}))
    area = step(
        "area",
        "",
        given=[x >= 1],
        states=Integral(y, 0, x, exp(-(y**2))) >= Rational(1, 2),
        instances=instances,
    )
    assert outcome(area).verdict == "tested"


def test_an_evaluator_gets_no_larger_sizes_than_its_instances_gave_it():
    sizes = []
    total = define(
        "total", "", "total", (T,), Sum(t, 1, T, 1), evaluator=lambda T: sizes.append(T) or max(T, 0)
    )
    named = step("named", "", states=Le(total(T), 1000), instances=SHORT)
    assert search(named, 24, beyond=FULL, shrink=False).counterexample.shown == {"T": "1001"}
    assert max(map(abs, sizes)) <= 30


def test_an_evaluator_that_crashes_out_there_stops_nothing():
    fragile = primitive("fragile", "", "fragile", (x,), x, evaluator=lambda x: [x][int(abs(x) > 2)])
    instances = Instances(strategy=st.fixed_dictionaries({"x": rationals(1, 2)}))
    assert (
        outcome(step("same", "", states=Eq(sin(fragile(x)), sin(x)), instances=instances)).verdict == "tested"
    )


def test_the_use_of_a_name_is_charged_to_the_budget():
    calls = []
    same = primitive("same", "", "same", (x,), x, evaluator=certified(lambda x: calls.append(x) or x))
    claim = step("many", "", states=Le(Sum(t, 1, 1000, same(t + x)), 1000 * (x + 501)))
    search(claim, 1)
    drawn = len(calls)
    search(claim, 1, beyond=[(3000, 30_000)])
    assert 0 < len(calls) - 2 * drawn <= 30_000 / 5
