"""`audit --at` reads what an audit prints."""

import math
import re
import shlex

import pytest

from lagreg.claims.ledger import claim
from lagreg.claims.moves import Default, Move, moved
from lagreg.evidence.trials import shown

SIDES = "lhs", "rhs"


def audited(lagreg, id, *values, format="json"):
    return lagreg(shlex.join(["audit", id, *(f"--at={value}" for value in values), "--format", format]))


def sides(row):
    return [each[side] and float(each[side]["lower"]) for each in row["relations"] for side in SIDES]


def example(lagreg, id, *values):
    text = audited(lagreg, id, *values, format="table").out
    return " ".join(re.findall(r"Example at (.*?):\s", text, re.DOTALL)[-1].split())


@pytest.mark.parametrize(
    ("id", "values"),
    [
        ("eq-127", ["T=1e22", "alpha=1/3"]),
        ("eq-26", ["theta=1/4,-1/8", "r=1/2,1/4"]),
        ("eq-26", ["r=poly:A=0.25,s=3"]),
        ("lib-definite-diagonal", ["H=5,-1;-1,1/3", "n=2"]),
        ("lib-chebyshev-numbers", ["f=x -> 7*x + 1", "mu=Bernoulli(1/5)"]),
        ("lib-marginal", ["F=U -> (U(1) - 5)^2"]),
    ],
)
def test_what_is_printed_gives_the_same_sides(lagreg, id, values):
    """Away from the default instance, so that a value that is passed over would show."""
    row = audited(lagreg, id, *values).rows[-1]
    assert sides(row) != sides(audited(lagreg, id).rows[-1])
    from_json = [f"{name}={text}" for name, text in row["at"].items()]
    for printed in (from_json, [example(lagreg, id, *values)]):
        assert sides(audited(lagreg, id, *printed).rows[-1]) == pytest.approx(sides(row))


def test_an_inner_step_is_printed_with_all_that_its_values_need(lagreg):
    *inner, _ = (row for row in audited(lagreg, "127", "T=12345", "A=0.7").rows if row["lhs"])
    assert any(re.search("[A-Za-z]", text) for row in inner for text in row["at"].values())
    for row in inner:
        again = audited(lagreg, row["id"], *(f"{name}={text}" for name, text in row["at"].items()))
        assert sides(again.rows[-1]) == pytest.approx(sides(row))


@pytest.mark.parametrize(
    ("value", "radius"),
    [
        ("r=poly:A=3, s=2", lambda j: 3 / j**2),
        ("r=exp:A=0.5,α=0.25", lambda j: math.exp(-j / 4) / 2),
        ("r=finite:1,0.5", lambda j: {1: 1, 2: 0.5}.get(j, 0)),
        ("r=formula:0.5/j^3", lambda j: 0.5 / j**3),
        ("r=polynomial(1/2, 3)", lambda j: 0.5 / j**3),
        ("r_j = c 2^{−j} with c = 1/4", lambda j: 2**-j / 4),
        ("r=j -> (1/j if j <= 2 else 0)", lambda j: (j <= 2) / j),
        ("r = (5 · 10⁻¹, 1/4)", lambda j: {1: 0.5, 2: 0.25}.get(j, 0)),
    ],
)
def test_radii_in_any_form_give_their_spectrum(lagreg, value, radius):
    spectrum = sum(math.log1p((21 - j) * radius(j) ** 2) for j in range(1, 21))
    assert sides(audited(lagreg, "eq-19", value, "T=20").rows[-1])[0] == pytest.approx(spectrum)


def test_the_bound_rises_to_the_sum_of_an_envelope_unless_it_is_given(lagreg):
    assert audited(lagreg, "eq-15", "r=poly:A=2,s=2").rows[-1]["at"]["B"] == "3.29"  # π²/3
    assert audited(lagreg, "eq-15", "r=poly:A=2,s=2", "B=3").rows[-1]["at"]["B"] == "3"


def test_lists_of_any_depth_are_told_apart():
    assert len({shown([[[1], [2]]]), shown([[[1]], [[2]]]), shown([[1], [2]]), shown([1, 2])}) == 4
    assert moved(Default(claim(19)), {"r": Move("r", shown([]))}) == {"r": ["0"]}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("r=poly:A=0.5,s=1", "summable only for s > 1"),
        ("T=poly:A=0.5,s=2", "T cannot be an envelope"),
        ("r=1/j^2", "write a sequence as j ->"),
        ("r=(1/2, 1/4, …)", "cut short"),
        ("r=(1/2, 1/4", "brackets do not match"),
        ("r=1;2", "one row"),
        ("r=j -> r(j)", "r needs r"),
        ("r=Bernoulli(1/2)", "must be a sequence"),
        ("r=polynomial(1/2)", "polynomial(A, s)"),
        ("r=i, j -> 1", "1 argument"),
        ("r_j=1/2 j", "needs brackets"),
        ("T=sqrt(2)", "whole number"),
        ("T≈3", "rounded"),
        ("T=floor(log(0))", "undefined"),
        ("T=print(1)", "print is no defined term"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(lagreg, value, cause):
    finished = audited(lagreg, "eq-19", value)
    assert (finished.status, finished.out) == (2, "")
    assert cause in finished.err


def test_an_example_beyond_the_budget_says_why(lagreg):
    text = " ".join(audited(lagreg, "eq-19", "T=1e9", format="table").out.split())
    assert "Example at T = 10⁹" in text
    assert "it cannot be computed here, since the instance is too large" in text


@pytest.mark.parametrize(
    ("id", "value"), [("lib-reweighting-on-a-box", "n=2"), ("cite-semidefinite-determinant", "n=4")]
)
def test_values_that_break_a_hypothesis_are_no_charge_against_the_steps_beneath(lagreg, id, value):
    """A list goes on with zeros, so the proofs would hand down a logarithm of 0, and a division by it."""
    assert {row["verdict"] for row in audited(lagreg, id, value).rows} == {"proved"}


def test_a_value_may_be_handed_down_under_a_name_that_it_is_written_in(lagreg):
    """The example has b = B + 1, and the proof uses b as the B of Theorem 5.1."""
    assert "b = 3" in example(lagreg, "aux-looser-tuning", "B=2")
