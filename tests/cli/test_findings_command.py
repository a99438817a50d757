"""`lagreg findings` on a user's claims, and the findings that `lagreg audit` points to."""

import pytest

CLAIMS = """
from sympy import Symbol, exp
from lagreg.language import *
x = Symbol("x", real=True)
right = step("eq-1", "t", states=1 + x <= exp(x))
wrong = mistake("eq-1-as-written", "t", states=2 + x <= exp(x), instances=Instances([{"x": 0}]))
text = dict(where="(1)", written="w", explanation="e", repair="r")
"""
FOUR = """
finding("better", 1, kind="improvement", **text)
finding("plain", 1, evidence=[wrong], repaired=[right], **text)
finding("false", 5, kind="error", evidence=["eq-1-as-written"], **text)
finding("idle", 1, kind="error", confirmed=False, **text)
"""


@pytest.fixture
def run(lagreg, tmp_path):
    def run(line, findings=FOUR):
        (tmp_path / "claims.py").write_text(CLAIMS + findings)
        return lagreg(f"{line} --claims {tmp_path / 'claims.py'}")

    return run


def test_errors_come_first_and_no_finding_is_one_by_default(run):
    finished = run("findings --format json")
    assert [(row["label"], row["kind"], row["false_as_written"]) for row in finished.rows] == [
        ("false", "error", True),
        ("plain", "gap", False),
        ("better", "improvement", False),
        ("idle", "error", False),
    ]
    assert (finished.status, finished.err) == (0, "1 error, 1 gap, 1 improvement, 1 passage found right.\n")


def test_kinds_can_be_chosen(run):
    finished = run("findings --kind Gap --kind improvement")
    assert "plain (gap): (1)" in finished.out and "error" not in finished.out
    assert "Checking found 1 gap and 1 improvement." in finished.out


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown", "latex"])
def test_a_kind_may_have_no_finding(run, format):
    finished = run(f"findings --kind notation --format {format}")
    assert finished.status == 0 and "No findings." in finished.out + finished.err


@pytest.mark.parametrize(
    "fields", ["evidence=[right]", 'evidence=[wrong], repaired=[step("bad", "t", states=x <= 1)]']
)
def test_an_error_needs_a_counterexample_and_a_repair_that_holds(run, fields):
    [row] = run("findings --format json", f'finding("F", 1, kind="error", {fields}, **text)').rows
    assert (row["status"], row["false_as_written"]) == ("unconfirmed", False)


@pytest.mark.parametrize(
    ("options", "fields", "cause"),
    [
        ("--kind typo", "", "improvement"),
        ("--paper nowhere.txt", "", "it cannot be read"),
        ("", 'kind="typo",', "line 8: F: kind='typo': it must be one of error, gap"),
        ("", 'affects=["eq-2"],', "line 8: no claim is named 'eq-2'"),
        ("", 'latex=True, summary="$x",', "line 8: F: a formula in summary lacks its closing $"),
        ("", "summary=3,", "line 8: F: summary=3: it must be text"),
    ],
)
def test_bad_input_names_its_cause(run, options, fields, cause):
    finished = run(f"findings {options}", f'finding("F", 1, {fields} **text)')
    assert finished.status == 2 and cause in finished.err


def test_an_audit_points_to_the_findings(run, lagreg):
    shown = run("audit 1").out
    assert "Finding false (error), (1)" in shown and "Finding idle (passage found right), (1)" in shown
    assert lagreg("audit 146 --format json").rows[-1]["findings"] == ["B10"]
