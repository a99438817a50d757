"""`lagreg regret --scheduler` on a real Dask cluster."""

import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

from lagreg import InputError
from lagreg.regret import workers
from lagreg.regret.simulated import Moments

DASK = (
    "import runpy, sys; sys.modules.update(dict.fromkeys({})); runpy.run_module('dask', run_name='__main__')"
)


@pytest.fixture
def cluster(tmp_path, request):
    """A scheduler and two workers on loopback only. A parameter names modules that they cannot import."""
    dask = [sys.executable, "-c", DASK.format(getattr(request, "param", []))]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path)]
    with ExitStack() as stack:
        processes = []
        for arguments in (["scheduler", "--port", str(port)], worker, worker):
            command = [*dask, *arguments, *private]
            processes.append(stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)))
            stack.callback(processes[-1].kill)
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, *processes[:2]


def test_a_run_outlives_a_worker_and_keeps_its_rows_when_the_scheduler_dies(cluster, lagreg, monkeypatch):
    address, scheduler, worker = cluster
    line = "regret poly:A=0.5,s=2 -T 30 -T 1e5 --predictor ons,kalman --theta random --seed 4 --format json"
    expected, add = lagreg(line).rows, Moments.add

    def run_and_kill(victim):
        paths = []

        def add_and_kill(moments, rows):
            paths.extend(rows)
            if len(paths) > 32:  # the second horizon has begun
                victim.kill()
            add(moments, rows)

        monkeypatch.setattr(Moments, "add", add_and_kill)
        finished = lagreg(f"{line} --scheduler {address}")
        assert victim.wait(10) != 0
        return finished

    finished = run_and_kill(worker)
    assert (finished.status, finished.rows) == (0, expected)
    line += " -T 1e7"
    finished = run_and_kill(scheduler)
    assert (finished.status, finished.rows[:2]) == (2, expected[:2])
    assert "went away" in finished.err


@pytest.mark.parametrize("cluster", [["lagreg"]], indirect=True)
def test_workers_without_lagreg_are_named_as_the_cause(cluster):
    line = f"regret finite:1 -T 100 --scheduler {cluster[0]}".split()
    command = [sys.executable, "-c", "from lagreg.cli.app import main; main()", *line]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert finished.returncode == 2
    assert "install this lagreg" in finished.stderr


def test_a_scheduler_that_does_not_answer_is_bad_input(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(InputError, match="no Dask scheduler"), workers.cluster_workers(address):
            pass
