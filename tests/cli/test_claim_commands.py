"""`verify` and `audit`, on the paper and on a user's own claims."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
HEADER = """from sympy import Rational, log, sin, symbols
import lagreg
from hypothesis import strategies as st; from lagreg.language import *
x, y = symbols("x y", real=True)
"""


@pytest.fixture
def claims(tmp_path):
    def write(text):
        (tmp_path / "my claims.py").write_text(HEADER + text)
        return f"--claims '{tmp_path / 'my claims.py'}'"

    return write


def test_the_proved_example(lagreg):
    finished = lagreg(f"verify --claims {EXAMPLES / 'tighter_constant.py'} --format json")
    assert finished.status == 0
    assert [(row["id"], row["verdict"]) for row in finished.rows] == [
        ("one-lag", "proved"),
        ("all-lags", "proved"),
    ]


def test_the_refuted_example_replays(lagreg):
    finished = lagreg(f"verify --claims {EXAMPLES / 'too_tight.py'}")
    assert finished.status == 1
    replayed = lagreg(finished.err.partition("replay: lagreg ")[2] + " --format json")
    (row,) = replayed.rows
    assert (replayed.status, row["verdict"]) == (1, "refuted")
    assert float(row["slack"]["upper"]) < 0


def test_a_claim_may_use_the_paper_s(lagreg, claims):
    option = claims(
        "step('mine', 't', given=[x**2 <= 1], states=x**2 <= 2*log(1 + x**2), uses=[lagreg.claim('(95)')])"
    )
    assert [(row["id"], row["verdict"]) for row in lagreg(f"verify {option} --format json").rows] == [
        ("mine", "proved")
    ]


def test_contradictory_hypotheses_are_undecided(lagreg, claims):
    finished = lagreg("verify " + claims("step('empty', 't', given=[x > 1, x < 0], states=x > 5)"))
    assert finished.status == 3
    assert "contradict each other" in finished.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("step('a', 't', states=x <= )", "line 5: SyntaxError"),
        ("\nstep('a', 't', states=z > 0)", "line 6: NameError"),
        ("step('a', 't', states=x == y)", "line 5: a: False is no relation"),
        ("step('a', 't', states='x > 0')", "is no relation"),
        ("step('a', 't', states=x + 1)", "line 5"),
        ("step('a', 't', state=x > 0)", "line 5"),
        ("step('a', 't', states=x > 0, uses=['eq-95'])", "uses must list claims"),
        ("step('a', 't', states=x > 0)\nstep('a', 't', states=y > 0)", "line 6: the id 'a' is already taken"),
        ("step('a', 't', states=x > 0, instances=Instances([{'y': 1}]))", "gives no value to x"),
        ("step('a', 't', states=x > 0, by=lambda: [\nuse(missing)])", "line 6: NameError"),
        ("raise SystemExit(0)", "line 5"),
        ("", "declares no claims"),
    ],
)
def test_a_mistake_in_a_file_names_its_line(lagreg, claims, text, words):
    finished = lagreg(f"verify {claims(text)}")
    assert finished.status == 2
    assert words in finished.err


@pytest.mark.parametrize("name", ["eq-95", "95", "'(95)'", "' EQ-95 '", "'Eq. (95)'", "'equation 95'"])
def test_an_id_as_people_type_it(lagreg, name):
    assert [row["id"] for row in lagreg(f"verify {name} --format json").rows] == ["eq-95"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("verify 999", "no claim is named '999'"),
        ("verify --claims missing.py", "must be in a Python file"),
        ("audit 127 --at T", "NAME=VALUE"),
        ("audit 127 --at T=2.5", "whole number"),
        ("audit 127 --at T=10^10^10", "T"),
        ("audit 127 --at Q=1", "Q is no variable"),
        ("audit 127 --at T=1 --at T=2", "two values"),
    ],
)
def test_bad_input(lagreg, line, words):
    finished = lagreg(line)
    assert finished.status == 2
    assert words in finished.err


def test_audit_moves_the_instance(lagreg):
    finished = lagreg("audit 127 --at T=1e12 --at A=0.5 --at alpha=0.5 --format json")
    *_, last = finished.rows
    assert (finished.status, last["id"], last["verdict"]) == (0, "eq-127", "proved")
    assert float(last["lhs"]["lower"]) == pytest.approx(332.99874523955813, rel=1e-14)
    assert "eq-126" in [row["id"] for row in finished.rows]
    assert sum(row["loses_most"] for row in finished.rows) == 1
    assert "given their premises" in finished.err


def test_audit_names_a_hypothesis_that_fails(lagreg):
    finished = lagreg("audit 127 --at T=1 --at A=0.5 --format json")
    assert finished.rows[-1]["slack"] is None
    assert "the hypothesis" in finished.err


def test_a_deep_audit_does_not_take_premises_for_granted(lagreg, claims, tmp_path):
    option = claims(
        "weak = result('weak', 't', states=Le(sin(x), 1), twins=[])\n"
        "step('top', 't', states=Le(sin(y), 2), by=lambda: [use(weak, x=y)])"
    )
    verdicts = [
        lagreg(f"audit top {option} {deep} --format json").rows[-1]["verdict"] for deep in ("", "--deep")
    ]
    assert verdicts == ["proved", "tested"]


def test_a_step_that_fails_where_it_is_used_replays_through_that_audit(lagreg, claims):
    option = claims(
        "near = Instances(strategy=st.fixed_dictionaries({'x': rationals(0, 1)}))\n"
        "inner = step('inner', 't', states=Or(Le(0, sin(x)), Ne(x**2, 16)), instances=near)\n"
        "states = Or(Le(-1, sin(4 * x)), Ne(16 * x**2, 16))\n"
        "step('outer', 't', states=states, instances=near, by=lambda: [use(inner, x=4 * x)])"
    )
    failed = lagreg(f"audit outer --at x=1 {option}")
    replay = failed.err.partition("replay: lagreg ")[2].splitlines()[0]
    assert replay.startswith("audit outer --at x=1")
    assert (failed.status, lagreg(replay).status) == (1, 1)
