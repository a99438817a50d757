import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from lagreg.regret.simulated import Trial


def test_rows_and_plot(lagreg, tmp_path):
    plot = tmp_path / "curves.svg"
    options = f"--predictor ONS --predictor kalman --paths 4 --plot {plot} --format json"
    rows = lagreg(f"regret poly:A=0.5,s=2 -T 1e4 -T 100 {options}").rows
    assert [(row["T"], row["predictor"]) for row in rows] == [
        (T, P) for T in (10**4, 100) for P in ("ons", "kalman")
    ]
    assert (rows[0]["regret"]["basis"], rows[0]["regret"]["level"]) == ("statistical", 0.99)
    assert float(rows[0]["regret"]["upper"]) < float(rows[0]["bound"]["lower"])
    assert "left out" in rows[0]["note"]
    assert rows[1]["bound"] is None
    assert "no guarantee" in rows[1]["note"]
    drawn = plot.read_text()
    assert all(words in drawn for words in ("Algorithm 1", "bound from (73)", "99% confidence", "r_j = "))
    assert "<text" not in drawn  # so no font is needed


def test_the_exact_mixture_reaches_long_horizons_without_the_compiler():
    script = (
        "import sys; from lagreg.cli.app import app;"
        "app('regret finite:1 -T 1e5 --predictor mixture --theta zero --exact --format json'.split(),"
        " standalone_mode=False); assert 'numba' not in sys.modules"
    )
    [row] = json.loads(subprocess.check_output([sys.executable, "-c", script]))["rows"]
    # Clarke and Barron: log(T/2πe)/2 + log(√(Fisher information)/(prior density)), and the last term is 0.
    assert float(row["regret"]["lower"]) == pytest.approx(4.337524, abs=1e-4)


def test_ctrl_c_prints_the_rows_that_are_done(lagreg, monkeypatch):
    play, once = Trial.sample, threading.Lock()

    def interrupt_the_long_run(trial, *arguments):
        if trial.T > 100 and once.acquire(blocking=False):
            os.kill(os.getpid(), signal.SIGINT)
        return play(trial, *arguments)

    monkeypatch.setattr(Trial, "sample", interrupt_the_long_run)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
    try:
        finished = lagreg("regret finite:1 -T 100 -T 1e11 --format json")
    finally:
        signal.signal(signal.SIGINT, previous)
    assert finished.status == 130
    assert [row["T"] for row in finished.rows] == [100]


def test_a_terminal_gets_a_progress_bar_and_the_results_stay_apart(lagreg, monkeypatch):
    line = "regret finite:1 -T 1000 --predictor ons,kalman --format json"
    quiet = lagreg(line)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    shown = lagreg(line)
    assert (quiet.err, shown.out) == ("", quiet.out)
    assert "100%" in shown.err


def test_the_grid_of_adaptive_stays_within_the_limit_on_radii(lagreg):
    [row] = lagreg("regret finite:1 -T 5 --B 1e6 --predictor adaptive --format json").rows
    assert float(row["regret"]["upper"]) < float(row["bound"]["lower"])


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
        ("finite:1,1,1 -T 9 -T 1e5 --predictor mixture --exact", "T = 100000"),
        ("finite:1 -T 5 --scheduler ' '", "address is empty"),
        ("finite:1 -T 5 --scheduler ' ' --exact", "neither --exact"),
    ],
)
def test_bad_input(lagreg, arguments, message):
    finished = lagreg(f"regret {arguments}")
    assert (finished.status, finished.out) == (2, "")
    assert message in finished.err
