import json
import os
import subprocess
import sys
from pathlib import Path

import mpmath
import pytest
import sympy as sp

from lagreg import InputError, prove
from lagreg.arithmetic.parser import parse_relation
from lagreg.prover.decide import implies

DATA = Path(__file__).parents[1] / "data"
GOALS = [goal for name in ("goals", "textbook") for goal in json.loads((DATA / f"{name}.json").read_text())]
x, y = sp.symbols("x y", real=True)
n, m = sp.symbols("n m", integer=True)
p = sp.Symbol("p", positive=True)


def goals(truth):
    chosen = [goal for goal in GOALS if goal["true"] == truth and goal["id"] not in ("cancel", "sqrt_sq")]
    return pytest.mark.parametrize("goal", chosen, ids=lambda goal: goal["id"])


def holds_in_mpmath(text, point):
    """An evaluation that shares only the parser with the prover. Gaps below 1e-900 count as ties."""
    relations = parse_relation(text).atoms(sp.Rel)
    with mpmath.workdps(1000):
        values = {sp.Symbol(name, real=True): mpmath.mpf(value.evalf(1000)) for name, value in point.items()}
        gaps = [value_of(relation.lhs, values) - value_of(relation.rhs, values) for relation in relations]
        signs = [int(mpmath.sign(mpmath.chop(gap, mpmath.mpf("1e-900")))) for gap in gaps]
    return all(relation.func(sign, 0) for relation, sign in zip(relations, signs, strict=True))


def value_of(expr, values):
    if not expr.args:
        return values[expr] if expr.is_Symbol else mpmath.mpf(expr.evalf(1000))
    parts = [value_of(part, values) for part in expr.args]
    joins = {sp.Add: mpmath.fsum, sp.Mul: mpmath.fprod, sp.Min: min, sp.Max: max}
    if expr.func in joins:
        return joins[expr.func](parts)
    return ({sp.Pow: pow, sp.Abs: abs}.get(expr.func) or getattr(mpmath, expr.func.__name__))(*parts)


@goals(True)
def test_true_goals_are_proved(goal):
    decision = prove(goal["claim"], goal["assume"], refute=False)
    assert decision.verdict == "proved"
    assert set(decision.oracles) <= ({"z3"} if goal["id"] == "hedge_tuning" else set())


@goals(False)
def test_false_goals_are_refuted_by_a_point_that_replays(goal):
    decision = prove(goal["claim"], goal["assume"])
    assert decision.verdict == "refuted"
    assert all(holds_in_mpmath(text, decision.counterexample) for text in goal["assume"])
    assert not holds_in_mpmath(goal["claim"], decision.counterexample)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (sp.log(p) <= p - 1, []),
        ("log(p) < p", [p < 5]),
        (sp.And(sp.exp(x) > x, sp.cosh(x) >= 1), []),
        (sp.Or(x <= 0, sp.log(x) < x), []),
        (sp.Implies(sp.And(x > 1, y > x), sp.log(y) > 0), []),
        (sp.Ne(sp.exp(x), x), []),
        (x**2 >= 1, [sp.Or(x >= 1, x <= -1)]),
        (y > 0, [sp.Implies(x > 0, y > sp.log(1 + x)), x > 2]),
        (sp.Piecewise((sp.log(x), x > 1), (0, True)) >= 0, []),
        (n + 1 <= m, [n < m]),
        (sp.floor(x) >= x / 2, [x >= 1]),
        ("E > I", "I + 1 < E"),
        ("x < 0.6", "x*exp(x) == 1"),
        ("x + y <= sqrt(2)", "x^2 + y^2 == 1"),
        ("x > 1", "log(x) > 0"),
        ("x^x > 0", "x >= 0"),
        ("(a*b^3 - 7*c*d^2 + e)^2 + (a^5*e - b*c*d + 3)^2 + 1 > 0", []),
        ("(a + b + c + d + 1)^60 >= 0", []),
        ("x >= 1", ["x >= pi", "x <= pi"]),
        ("exp(pi) > pi^exp(1)", []),
    ],
    ids=str,
)
def test_kinds_of_statement(claim, assume):
    assert prove(claim, assume).verdict == "proved"


@pytest.mark.parametrize(
    "assume",
    [["x > 1", "x < 0"], ["exp(x) < x"], ["y^2 < 0"], ["log(x) > 0", "x < -1"], [n > 0, n < 1]],
    ids=str,
)
def test_contradictory_assumptions_are_reported_and_prove_nothing(assume):
    for claim in ("x > 5", "1 < 2"):
        decision = prove(claim, assume)
        assert (decision.verdict, decision.contradictory) == ("undecided", True)
        assert implies(claim, assume)


def test_what_python_or_sympy_has_decided_is_refused():
    tiny = sp.Rational(1, 10**15)
    for claim, assume in [(n**2 != 4, []), (n**2 > 0, [n != 0]), (sp.log(1 + tiny) <= tiny / 2, [])]:
        with pytest.raises(InputError, match="is already"):
            prove(claim, assume)


@pytest.mark.parametrize("false", [False, sp.false], ids=["Python", "SymPy"])
def test_an_assumption_that_is_already_false_is_refused(false):
    with pytest.raises(InputError, match="an assumption is already False"):
        prove("x > 0", [false])


def test_counterexamples_are_round_where_they_can_be():
    assert prove("sqrt(x^2) == x").counterexample == {"x": -1}


def test_counterexamples_respect_what_symbols_declare():
    assert prove(n**2 >= 3 * n).counterexample["n"] in (1, 2)
    assert prove(n**2 >= n, effort=0.1).verdict != "refuted"


def test_undefined_claims_say_what_is_missing():
    decision = prove("x/x >= 1", effort=0.1)
    assert decision.verdict == "undecided"
    assert "x != 0" in str(decision)


def test_limits_stop_the_search():
    pinsker = "p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= 2*(p-q)^2", ["0 < p < 1", "0 < q < 1"]
    assert "the effort ran out" in str(prove(*pinsker, effort=0.001))
    assert "the time ran out" in str(prove(*pinsker, time_limit=1e-6))


@pytest.mark.parametrize(
    "arguments",
    [{"claim": x + 1}, {"claim": 3}, {"claim": sp.sin(x) < 2}, {"claim": "x > 0", "time_limit": 0},
     {"claim": "x > 0", "effort": float("nan")}, {"claim": "+".join(f"x{i}" for i in range(99)) + " > 0"}],
)  # fmt: skip
def test_bad_input(arguments):
    with pytest.raises(InputError):
        prove(**arguments)


def test_the_outline_does_not_depend_on_the_hash_seed():
    code = "import lagreg; print(lagreg.prove('a^t*b^(1-t) <= t*a+(1-t)*b', ['a>0', 'b>0', '0<=t<=1']))"
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert first.startswith(b"proved")
