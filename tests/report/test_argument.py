"""An argument says what the proof used, at which values, and under which suppositions."""

import pickle
import re

import pytest
from sympy import exp, log, symbols

import lagreg
from lagreg import language as L
from lagreg.claims.certificates import accepted_theorem
from lagreg.kernel import theorems as kernel
from lagreg.logic.facts import proved
from lagreg.report.argument import argument
from lagreg.report.argument.folding import in_order, shorten
from lagreg.report.argument.steps import last_step
from lagreg.tactics.context import Rule
from lagreg.typesetting import terminal
from lagreg.typesetting.lines import Ref, flattened

a, b, c, x, y = symbols("a b c x y", real=True)
j, n = symbols("j n", integer=True)
f = L.sequence("f")

tangent = L.step("tangent", "Below the tangent", given=[x > -1], states=log(1 + x) <= x)
idle = L.step("idle", "Never needed", states=L.Le(x, x + 1))
gauss = L.step(
    "gauss",
    "",
    given=[n >= 0],
    states=L.Eq(L.Sum(j, 1, n, j), n * (n + 1) / 2),
    by=lambda: [L.induction(n, 0, L.peel(L.Sum(j, 1, n, j)))],
)
g = L.define("g", "An opaque function", "g", [x], exp(x) + x**3)
rises = L.cite("rises", "It is above 2 beyond 1", given=[x >= 1], states=g(x) >= 2 * x)
falls = L.cite("falls", "It is small before", given=[x < 1], states=g(x) <= 4 + x)


def said(claim):
    return terminal.document(argument(claim), 500)


def test_a_premise_is_named_with_its_values_and_an_idle_one_is_not():
    claim = L.step(
        "c", "", states=log(1 + y**2) <= 2 * y**2, by=lambda: [L.use(idle, x=y), L.use(tangent, x=y**2)]
    )
    assert said(claim).splitlines() == [
        "By “Below the tangent” with x = y²: log(1 + y²) ≤ y².",
        "Hence the claim follows.",
    ]
    assert [part.id for each in argument(claim) for part in each.parts if isinstance(part, Ref)] == [
        "tangent"
    ]


def test_the_values_of_an_offered_premise_are_those_that_the_search_chose():
    text = said(L.step("c", "", given=[y >= 0], states=g(y + 1) >= 2, uses=[rises]))
    assert "“It is above 2 beyond 1” with x = " in text
    assert "found by search" in text


def test_a_fact_of_one_case_stands_under_that_case():
    by = [L.when(y >= 1, L.use(rises, x=y)), L.when(y < 1, L.use(falls, x=y))]
    lines = said(
        L.step("c", "", states=L.Or(L.And(y >= 1, g(y) >= 2), L.And(y < 1, g(y) <= 5)), by=lambda: by)
    ).splitlines()
    assert [re.search("If (.*?),", each)[1] for each in lines if "2y" in each] == ["y ≥ 1"]
    assert [re.search("If (.*?),", each)[1] for each in lines if "4" in each] == ["y < 1"]


def test_a_linear_combination_has_its_multipliers():
    by = [L.use(rises, x=a), L.use(falls, x=b)]
    claim = L.step(
        "c", "", given=[a >= 1, b < 1], states=3 * g(b) - g(a) <= 12 + 3 * b - 2 * a, by=lambda: by
    )
    *lines, last = said(claim).splitlines()
    (tag,) = (each[:3] for each in lines if "small" in each)
    assert f"3 times {tag}" in last
    assert last.count("times") == 1


def test_sums_and_inductions():
    terms = L.step("c", "", states=L.Sum(j, 1, n, 2 * f(j) - 1) <= L.Sum(j, 1, n, f(j) ** 2))
    assert re.search(r"For 1 ≤ (.) ≤ n.*\nSumming over \1, the claim follows", said(terms))
    first, step = said(gauss).splitlines()
    assert first == "The claim follows by induction on n from 0:"
    assert step.startswith("  The step follows")
    assert "the induction hypothesis" in step


def test_a_slope_argument_has_the_function_its_value_and_its_derivative():
    text = said(L.step("c", "", given=[x >= 0], states=exp(x) >= 1 + x + x**2 / 2))
    assert re.search(r"f\(x\) = .* ≥ 0, since f\(0\) = 0 and f′\((.)\) = .* ≥ 0 for 0 < \1 < x", text)


def test_an_oracle_is_named():
    trusting = Rule(lambda context: context.add(proved(kernel.oracle("hearsay", context.goal))))
    assert "on the word of hearsay" in said(L.step("c", "", states=g(x) >= 7, by=lambda: [trusting]))
    assert "taken on trust" in said(L.step("c", "", states=L.Le(0, (x + y + a + 1) ** 200)))


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (g, "a definition"),
        (rises, "taken on trust"),
        (L.restate("again", "", tangent), "says again what is in “Below the tangent”"),
        (L.step("false", "", states=L.Le(x, 0)), "no proof is given"),
        (L.step("broken", "", states=L.Le(x, 0), by=lambda: [L.use(idle)]), "breaks"),
    ],
)
def test_where_there_is_no_argument(claim, words):
    assert len(argument(claim)) == 1
    assert words in said(claim)


def test_workers_hand_the_argument_back():
    outcomes = lagreg.verify([gauss, g], jobs=1, explain=argument)
    for claim in (gauss, g):
        assert pickle.loads(pickle.dumps(outcomes[claim].check.argument)) == argument(claim)
    assert lagreg.verify([gauss], jobs=1)[gauss].check.argument == []


@pytest.mark.parametrize("id", ["20", "100", "123", "146"])
def test_each_formula_is_a_theorem_under_the_suppositions_above_it(id):
    found = lagreg.certificate(id)
    last = last_step(found.claim, accepted_theorem(found.claim))
    shorten(last)
    theorems = found.theorems()
    granted = theorems[-1].hypotheses | {found.claim.assertion.hypothesis}
    for step in in_order(last):
        supposed = granted.union(*step.scope)
        for formula in step.formulas:
            assert any(each.conclusion is formula and each.hypotheses <= supposed for each in theorems)
    lines = argument(found.claim)
    assert len(list(flattened(lines))) <= 18
    assert not re.search(r"\.py|aux-|lib-|U00|[#?!$]", terminal.document(lines, 500))
