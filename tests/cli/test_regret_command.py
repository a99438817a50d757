import json
import os
import signal
import subprocess
import sys
import threading

import pytest
from typer.testing import CliRunner

from lagreg import InputError
from lagreg.cli.app import app
from lagreg.regret.simulated import Trial


def invoke(arguments):
    return CliRunner().invoke(app, ["regret", *arguments.split(), "--format", "json"], catch_exceptions=False)


def test_rows_and_plot(tmp_path):
    plot = tmp_path / "curves.svg"
    output = invoke(
        f"poly:A=0.5,s=2 -T 1e4 -T 100 --predictor ONS --predictor kalman --paths 4 --plot {plot}"
    )
    rows = json.loads(output.stdout)["rows"]
    assert [(row["T"], row["predictor"]) for row in rows] == [
        (T, P) for T in (10**4, 100) for P in ("ons", "kalman")
    ]
    assert (rows[0]["regret"]["basis"], rows[0]["regret"]["level"]) == ("statistical", 0.99)
    assert float(rows[0]["regret"]["upper"]) < float(rows[0]["bound"]["lower"])
    assert "left out" in rows[0]["note"]
    assert rows[1]["bound"] is None
    assert "no guarantee" in rows[1]["note"]
    assert "ons: bound" in plot.read_text()


def test_the_exact_mixture_reaches_long_horizons_without_the_compiler():
    script = (
        "import sys; from lagreg.cli.app import app;"
        "app('regret finite:1 -T 1e5 --predictor mixture --theta zero --exact --format json'.split(),"
        " standalone_mode=False); assert 'numba' not in sys.modules"
    )
    [row] = json.loads(subprocess.check_output([sys.executable, "-c", script]))["rows"]
    # Clarke and Barron: log(T/2πe)/2 + log(√(Fisher information)/(prior density)), and the last term is 0.
    assert float(row["regret"]["lower"]) == pytest.approx(4.337524, abs=1e-4)


def test_ctrl_c_prints_the_rows_that_are_done(monkeypatch):
    play, once = Trial.regrets, threading.Lock()

    def interrupt_the_long_run(trial, *arguments):
        if trial.T > 100 and once.acquire(blocking=False):
            os.kill(os.getpid(), signal.SIGINT)
        return play(trial, *arguments)

    monkeypatch.setattr(Trial, "regrets", interrupt_the_long_run)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
    try:
        output = invoke("finite:1 -T 100 -T 1e11")
    finally:
        signal.signal(signal.SIGINT, previous)
    assert output.exit_code == 130
    assert [row["T"] for row in json.loads(output.stdout)["rows"]] == [100]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("finite:1 -T 5 --predictor oracle", "one of mixture"),
        ("finite:1 -T 5 -T 40 --exact", "T = 40"),
        ("finite:1 -T 1e30", "limit"),
        ("finite:1 -T 2.5", "whole number"),
        ("finite:1 -T 5 --paths 1", "paths"),
        ("finite:1 -T 5 --theta 2", "outside the envelope"),
        ("finite:1 -T 5 --workers 0", "workers"),
        ("finite:1 -T 5 --seed -1", "seed"),
        ("finite:1 -T 5 --plot curves.txt", "must end in"),
        ("finite:1 -T 5 --plot no/such/folder.png", "folder that exists"),
        ("poly:A=1,s=2 -T 50 --predictor mixture", "at most 4 lags"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        invoke(arguments)
