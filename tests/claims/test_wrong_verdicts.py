"""False statements, checked as a user would check them."""

from dataclasses import replace
from pathlib import Path

import pytest

from lagreg import claim as paper_claim
from lagreg.claims.checks import check_claim
from lagreg.claims.verdicts import judge

CLAIMS = Path(__file__).parents[1] / "data" / "claims"
HEADER = """
from lagreg.language import *
import sympy
from sympy import exp, log
x = sympy.Symbol("x", real=True)
"""


@pytest.mark.parametrize(
    "name, status, why",
    [
        ("cite_undefined", 1, "cite-undefined is refuted"),
        ("divergent_finite", 1, "definedness does not follow"),
        ("early_ceiling", 3, "early-ceiling is undecided"),
        ("law_equality", 2, "laws cannot be compared"),
        ("rational_symbol", 2, "declared rational=True"),
        ("signed_bound", 2, "must not declare a sign"),
        ("tame_fubini", 1, "assume Continuous(f)"),
        ("tame_harmonic", 1, "integrability does not follow"),
    ],
)
def test_a_false_statement_is_not_proved(lagreg, name, status, why):
    finished = lagreg(f"verify --claims {CLAIMS / name}.py --format json")
    assert (finished.status, '"proved"' in finished.out) == (status, False)
    assert why in finished.err


def verified(lagreg, tmp_path, source):
    (file := tmp_path / "claims.py").write_text(HEADER + source, encoding="utf-8")
    return lagreg(f"verify --claims {file} --format json")


# By log(1 + s) > s - s²/2, this gap is positive; from a few digits it looks negative.
GAP = "(log(1 + sympy.Rational(1, 10**15)) - sympy.Rational(1, 2 * 10**15))"


@pytest.mark.parametrize(
    "false",
    [
        "Eq(sympy.ceiling(exp(exp(-400))) * x, x)",
        "Eq(sympy.floor(exp(-exp(-400))) + x, x + 1)",
        f"Eq(sympy.Abs({GAP}) + x, x - {GAP})",
        f"Eq(sympy.sqrt({GAP}**2) + x, x - {GAP})",
        f"Eq(sympy.Max({GAP}, 0) + x, x)",
    ],
)
def test_sympy_decides_nothing_in_floating_point(lagreg, tmp_path, false):
    (row,) = verified(lagreg, tmp_path, f"step('false', '', states={false})").rows
    assert row["verdict"] != "proved"


def test_an_integer_part_that_is_certain_is_still_taken(lagreg, tmp_path):
    (row,) = verified(lagreg, tmp_path, "step('e', '', states=Eq(sympy.ceiling(exp(2)) + x, x + 8))").rows
    assert (row["verdict"], row["reason"]) == ("proved", None)


@pytest.mark.parametrize("instances", ["None", "Instances([{'x': 1}])"])
def test_a_proof_that_breaks_fails_the_run(lagreg, tmp_path, instances):
    claim = f"step('c', '', states=Le(0, x**2), instances={instances}, by=lambda: [have(x > 0)])"
    finished = verified(lagreg, tmp_path, claim)
    assert finished.status == 1
    assert "does not follow" in finished.rows[0]["reason"]


def test_no_instance_shows_that_a_mean_exists(lagreg, tmp_path):
    claim = "y = sympy.Symbol('y', real=True)\nstep('c', '', states=Integrable(y, Uniform(0, 1), x / y))"
    assert verified(lagreg, tmp_path, claim).rows[0]["verdict"] == "undecided"


def test_a_divergent_integral_tests_nothing(lagreg, tmp_path):
    claim = "y = sympy.Symbol('y', real=True)\n"
    claim += "step('c', '', given=[x > 0], states=Integral(y, 0, x, 1 / y) <= 1000)"
    assert verified(lagreg, tmp_path, claim).rows[0]["verdict"] == "undecided"


def test_an_outcome_with_no_chance_is_not_in_the_support(lagreg, tmp_path):
    claim = "mu = law('mu', x)\nstep('c', '', given=[FiniteSupport(mu), Eq(Mean(x, mu, x**2), 0)], "
    claim += "states=ForAll(x, Support(mu, x), Eq(x, 0)), instances=Instances([{'mu': Bernoulli(0)}]))"
    assert verified(lagreg, tmp_path, claim).rows[0]["cases"] == 1


def test_a_citation_need_be_defined_only_where_it_is_used(lagreg, tmp_path):
    claims = "c = cite('c', '', states=Eq(1 / x + 1, (x + 1) / x))\n"
    claims += "step('s', '', given=[x > 0], states=c.states, by=lambda: [use(c)])"
    assert [row["verdict"] for row in verified(lagreg, tmp_path, claims).rows] == ["cited", "proved"]


_MORE = "y, p = sympy.symbols('y p', real=True)\nmass = y * p + (1 - y) * (1 - p)\n"
_MORE += "odds = Bind(y, Bernoulli(p), Point(1 / mass))\n"


@pytest.mark.parametrize(
    "true",
    [
        "states=Exists(y, Eq(2 * y, x)), by=lambda: [at(x / 2)]",
        "given=[p >= 0, p <= 1], states=Mean(y, Bernoulli(p), log(mass)) <= 0",
        "given=[p >= 0, p <= 1], states=Mean(x, define('d', '', 'd', [p], odds)(p), x) <= 3",
    ],
)
def test_a_true_statement_meets_no_counterexample(lagreg, tmp_path, true):
    assert "fails" not in verified(lagreg, tmp_path, f"{_MORE}step('c', '', {true})").err


@pytest.mark.parametrize(
    "false",
    [
        "Integral(y, p, x, exp(y)) >= 0",
        "Mean(y, Bernoulli(p), y) <= 1 + x**2",
        "Not(Exists(y, y + x**2 / (1 + x**2) < 0))",
    ],
)
def test_a_conventional_value_does_not_pass_for_a_test(lagreg, tmp_path, false):
    assert verified(lagreg, tmp_path, f"{_MORE}step('c', '', states={false})").status == 1


def test_a_step_of_the_paper_that_has_lost_its_proof_fails():
    lost = replace(paper_claim("thm-5.4"), by=None)
    outcome = judge(lost, check_claim(lost), [])
    assert outcome.verdict == "tested"
    assert outcome.fails
