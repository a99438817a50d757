"""Large thresholds, two points, tight and singular ends, and whole numbers."""

import json
from pathlib import Path

import pytest
import sympy as sp

from lagreg import prove
from lagreg.arithmetic.parser import parse_relation
from lagreg.prover import wholes
from lagreg.prover.decide import implies
from lagreg.prover.search import engine

GOALS = json.loads((Path(__file__).parents[1] / "data" / "analysis.json").read_text())
WHOLE = {name: sp.Symbol(name, integer=True) for name in "nm"}


def read(claim, assume):
    claim, *assume = (parse_relation(text, symbols=WHOLE) for text in [claim, *assume])
    return claim, assume


@pytest.mark.parametrize(
    "goal",
    [goal for goal in GOALS if goal["set"] == "analysis tuning" and not goal["id"].startswith("tight")],
    ids=lambda goal: goal["id"],
)
def test_true_goals_are_proved_with_no_oracle(goal):
    decision = prove(*read(goal["claim"], goal["assume"]), refute=False)
    assert (decision.verdict, decision.oracles) == ("proved", ())


@pytest.mark.parametrize(
    "assume", ["x >= 10^9", "x > 10^100", "x >= exp(20)", "x >= 10^3000", "log(x) >= 100", "1e20 < x < 1e200"]
)
def test_a_stronger_assumption_keeps_a_proof(assume):
    assert prove("200*log(x) <= sqrt(x)", assume).verdict == "proved"


# A true claim, a false one that is close to it, their assumptions, and a point where the second fails.
NEAR_MISSES = [
    ("log(x) <= x^(1/99)", "log(x) <= x^(1/110)", ["x >= 10^300"], {"x": "10^300"}),
    ("a*log(x) <= x", "a*log(x) <= x/5", ["0 < a <= 10^7", "x >= 10^9"], {"a": "10^7", "x": "10^9"}),
    ("sinh(x)/x >= 1 + x^2/6", "sinh(x)/x >= 1 + x^2/5.999", ["0 < x < 1"], {"x": "1/100"}),
    ("log(x)*log(1-x) <= 1/2", "log(x)*log(1-x) <= 12/25", ["0 < x < 1"], {"x": "1/2"}),
    ("log(1-x)*log(x)^2 <= x*log(x)", "log(1-x)*log(x)^2 >= 500*x*log(x)", ["0 < x < 1/4"], {"x": "1e-250"}),
    ("floor(x) + floor(x+1/2) >= floor(2*x)", "floor(x) + floor(x+0.49) >= floor(2*x)", [], {"x": "1/2"}),
    ("(n^2 - 2)^2 > 0", "(n^2 - 49)^2 > 1/2", [], {"n": "7"}),
    ("n + 1 <= 2^n", "x + 1 <= 2^x", ["n >= 0", "x >= 0"], {"x": "1/2"}),
]


@pytest.mark.parametrize(("true", "false", "assume", "point"), NEAR_MISSES, ids=lambda a: str(a)[:30])
def test_a_near_miss_is_not_proved(true, false, assume, point, monkeypatch):
    relation = sp.sympify(false, rational=True)
    values = {x: sp.sympify(value, rational=True) for x, value in point.items()}
    assert (relation.gts - relation.lts).subs(values).evalf(300) < 0
    monkeypatch.setattr(engine, "_PATIENCE", 0)  # so that the plan for one variable comes first
    assert implies(*read(true, assume))
    assert not implies(*read(false, assume), prune=False, effort=0.2)


def test_singular_ends_are_checked_by_the_kernel(monkeypatch):
    monkeypatch.setattr(engine, "_PATIENCE", 0)
    decision = prove("-p*log(p) - (1-p)*log(1-p) >= log(p)*log(1-p) + p*(1-p)/10", "0 < p < 1")
    assert (decision.verdict, decision.oracles) == ("proved", ())
    assert "with bounds on" in str(decision)


def test_a_cut_of_what_is_not_whole_names_an_oracle(monkeypatch):
    monkeypatch.setattr(wholes, "whole_forms", lambda statement: list(statement.variables[:2]))
    decision = implies(*read("x + 1 <= 2^x", ["n == 0", "x >= 0"]))
    assert decision.oracles == ("prover",)


def test_a_solution_that_is_whole_is_seen_to_be():
    assert "n = 2" in str(prove(*read("n <= 2", ["4^n == 16"])))
    assert prove("x < 3", "4^x == 64").counterexample == {"x": 3}


def test_what_equals_a_whole_number_is_its_own_floor():
    decision = prove(*read("floor(z) == z", ["z == n"]))
    assert (decision.verdict, decision.oracles) == ("proved", ())
    assert prove("floor(z) == z", ["z == a", "a == floor(a)"])


def test_many_zeros_are_written_as_an_exponent():
    assert "at x = 1e30." in str(prove("x < 10^30", "x >= 10^30"))


def test_a_logarithm_may_have_a_base():
    assert prove("log(x, 3) >= 2", "x >= 9")
    assert prove("log(x, 3) >= 2", "x >= 8").counterexample == {"x": 8}


@pytest.mark.parametrize(
    ("claim", "assume", "value"),
    [("exp(x) >= 1 + x + 1e-3000", [], 0), ("x - 0.499*x^2 <= log(1+x)", ["x >= 0"], "1/1000"),
     ("(x - 700)^2 >= 50", [], 700), ("log(log(x)) < 2.3", ["x > 2"], 10**5)],
)  # fmt: skip
def test_counterexamples_are_round(claim, assume, value):
    assert prove(claim, assume, time_limit=20).counterexample == {"x": sp.S(value)}
