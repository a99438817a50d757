import json
import shlex

import pytest
from sympy import Rational


@pytest.fixture
def run(lagreg):
    def run(*arguments):
        finished = lagreg(shlex.join(["prove", *arguments]))
        return finished.status, finished.out + finished.err

    return run


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["-x*log(x) <= exp(-1)", "--assume", "x > 0"], 0, "proved"),
        (["x > 1", "--assume", "-x > 1", "--assume", "x > 0"], 3, "contradict"),
        (["x > 1", "--no-refute"], 3, "undecided"),
        (["2x > 1"], 2, "a product needs *"),
    ],
)
def test_exit_status(run, arguments, status, words):
    code, text = run(*arguments)
    assert code == status
    assert words in text


def test_json_gives_an_exact_counterexample(run):
    code, text = run("x^2 >= x", "--format", "json")
    (row,) = json.loads(text)["rows"]
    assert (code, row["verdict"]) == (1, "refuted")
    assert 0 < Rational(row["counterexample"]["x"]) < 1
