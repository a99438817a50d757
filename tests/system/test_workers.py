"""Real workers, forked and spawned: they share the work, and none outlives the command."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import psutil
import pytest

from lagreg.system import pools

# Each process that checks a claim leaves its id, and waits until there are enough.
CLAIMS = """
import os, pathlib, time
from hypothesis import strategies as st
from sympy import symbols
from lagreg.language import *

def meet(value):
    here = pathlib.Path(__file__).parent
    (here / f"{{os.getpid()}}.pid").touch()
    while len(list(here.glob("*.pid"))) < {enough}:
        time.sleep(0.01)
    return value

x = symbols("x", real=True)
drawn = Instances(strategy=st.fixed_dictionaries({{"x": rationals(0, 1).map(meet)}}))
claims = [step(f"c{{k}}", "", given=[x <= 1], states=Le(x, k), instances=drawn) for k in range(4)]
"""
VERDICTS = ["refuted", "proved", "proved", "proved"]
COMMAND = """
import multiprocessing, signal, sys
from lagreg.cli.app import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
multiprocessing.set_start_method(sys.argv.pop(1))
main()
"""


def wait_until(holds):
    for _ in range(12_000):
        if holds():
            return
        time.sleep(0.01)
    pytest.fail("gave up waiting")


def has_ended(worker):
    with suppress(psutil.NoSuchProcess):
        return not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture(params=["fork", "spawn"])
def start(request, tmp_path):
    """Starts `lagreg verify` on two workers, and gives it with the ids of both once they are at work."""

    def started(enough):
        (tmp_path / "mine.py").write_text(CLAIMS.format(enough=enough))
        line = [request.param, "verify", "--claims", tmp_path / "mine.py", "--jobs", "2", "--format", "json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        run = stack.enter_context(
            subprocess.Popen([sys.executable, "-c", COMMAND, *line], process_group=0, **pipes)
        )
        stack.callback(run.kill)
        wait_until(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
        return run, [int(file.stem) for file in tmp_path.glob("*.pid")]

    with ExitStack() as stack:
        yield started


def test_workers_share_a_file_of_claims(start):
    run, workers = start(enough=2)
    rows = json.loads(run.communicate(timeout=120)[0])["rows"]
    assert (run.returncode, [row["verdict"] for row in rows]) == (1, VERDICTS)
    assert run.pid not in workers


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        pytest.param(lambda run, workers: workers[1].kill(), 4, id="a killed worker"),
        pytest.param(lambda run, workers: run.terminate(), -signal.SIGTERM, id="SIGTERM"),
        pytest.param(lambda run, workers: run.kill(), -signal.SIGKILL, id="a killed parent"),
        pytest.param(lambda run, workers: os.killpg(run.pid, signal.SIGINT), 130, id="Ctrl-C"),
    ],
)
def test_no_worker_is_left(start, stop, status):
    run, ids = start(enough=3)
    workers = list(map(psutil.Process, ids))
    stop(run, workers)
    out, err = run.communicate(timeout=120)
    assert (run.returncode, out) == (status, "")
    assert ("a worker process was killed by signal 9" in err) if status == 4 else not err
    wait_until(lambda: all(map(has_ended, workers)))


def test_an_unguarded_script_runs_once_and_keeps_its_own_claims(script, tmp_path):
    (tmp_path / "mine.py").write_text(CLAIMS.format(enough=2))
    printed = script("""
        import multiprocessing, os
        import lagreg, mine
        multiprocessing.set_start_method("spawn")
        del os.fork
        open("runs", "a").write("run")
        own = lagreg.step("own", "", given=[mine.x <= 1], states=mine.x <= 5, uses=mine.claims[1:2])
        outcomes = lagreg.verify([*mine.claims, own], jobs=2)
        print(*(outcomes[claim].verdict for claim in [*mine.claims, own]))
    """)
    assert (printed, (tmp_path / "runs").read_text()) == ([*VERDICTS, "proved"], "run")


@pytest.mark.parametrize("edit", [("x - 1", "x + 1"), ("-k", "-k - 5"), ("claims =", "claims = =")])
def test_a_file_that_is_edited_after_its_import_changes_no_verdict(script, tmp_path, edit):
    (tmp_path / "mine.py").write_text(
        "from sympy import symbols\nfrom lagreg.language import *\nx = symbols('x', real=True)\n"
        "f = define('f', '', 'f', [x], x - 1)\n"
        "claims = [step(f'c{k}', '', given=[x >= 0], states=Le(-k, f(x)), by=lambda: [unfold(f)])"
        " for k in range(4)]"
    )
    printed = script(f"""
        import multiprocessing, pathlib, sys
        sys.dont_write_bytecode = True
        import lagreg, mine
        multiprocessing.set_start_method("spawn")
        file = pathlib.Path(mine.__file__)
        file.write_text(file.read_text().replace(*{edit}))
        outcomes = lagreg.verify(mine.claims, jobs=2)
        print(*(outcomes[claim].verdict for claim in mine.claims))
    """)
    assert printed == VERDICTS


def test_macos_never_forks(monkeypatch):
    monkeypatch.setattr("multiprocessing.get_start_method", lambda allow_none: "fork")
    monkeypatch.setattr("threading.active_count", lambda: 1)
    for platform, forks in {"linux": True, "darwin": False}.items():
        monkeypatch.setattr("sys.platform", platform)
        assert pools.may_fork() == forks
