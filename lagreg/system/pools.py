"""Pools of threads and of processes, which leave nothing running.

The processes are not those of `concurrent.futures`. Its workers outlive a killed parent, and to spawn them it
runs the user's script again and fixes the start method for the whole program.
"""

import atexit
import gc
import multiprocessing
import operator
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

from lagreg.system.signals import stopped_by

_SELDOM = 100_000


class Crash(RuntimeError):
    """The run broke off through no fault of its input, and says nothing of any claim."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_seldom() -> None:
    """For a process of our own: terms and claims live to its end, so frequent collections only cost time."""
    gc.set_threshold(_SELDOM)
    atexit.register(gc.freeze)  # which spares the collections on the way out


@contextmanager
def lasting() -> Iterator[None]:
    """Nearly all that is made inside stays in use. In a process of our own, the collector never visits it."""
    if gc.get_threshold()[0] != _SELDOM or not gc.isenabled():
        yield
        return
    gc.collect(1)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def may_fork() -> bool:
    """Only where that is this program's way to start a process, and no other thread can hold a lock."""
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    alone = threading.active_count() == 1 and not multiprocessing.current_process().daemon
    return method == "fork" and alone and sys.platform != "darwin"


@contextmanager
def threads(count: int, stop: Callable[[], None]) -> Iterator[ThreadPoolExecutor]:
    """On the way out, `stop` must end the jobs that are running. The others are dropped."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        stop()
        pool.shutdown(cancel_futures=True)


@contextmanager
def in_processes(
    function: Callable[[Any], Any], items: Sequence[Any], count: int, fork: bool
) -> Iterator[Iterator[Any]]:
    """The values of `function` at the items, in order. Forked workers inherit it; to others it is pickled."""
    with processes(function, min(count, len(items)), fork) as values:
        yield values(items)


@contextmanager
def processes(
    function: Callable[[Any], Any], count: int, fork: bool
) -> Iterator[Callable[[Sequence[Any]], Iterator[Any]]]:
    """The same, for one list of items after another."""
    workers: list[_Worker] = []
    lost: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def kill_all() -> None:
        for worker in workers:
            worker.process.kill()

    def ask(item: Any) -> Any:
        worker = idle.get()
        try:
            error, value = worker.ask(item if fork else partial(function, item))
        except (OSError, EOFError, pickle.UnpicklingError):
            lost.append(worker)
            kill_all()
            raise Crash(f"a worker process {_fate(lost[0].wait())}") from None
        finally:
            idle.put(worker)
        if error:
            raise error
        return value

    with stopped_by(signal.SIGTERM), ExitStack() as stack:
        for _ in range(count):
            workers.append(_Worker(function if fork else None))
            stack.callback(workers[-1].close)
            idle.put(workers[-1])
        yield partial(stack.enter_context(threads(max(count, 1), kill_all)).map, ask)


def _fate(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    hint = ", perhaps for want of memory" if status == -signal.SIGKILL else ""
    return f"was killed by signal {-status}{hint}"


class _Worker:
    """A process that applies the function it inherits, or else calls what it is sent."""

    def __init__(self, inherited: Callable[[Any], Any] | None) -> None:
        (its_input, requests), (answers, its_output) = os.pipe(), os.pipe()
        self.requests, self.answers = os.fdopen(requests, "wb"), os.fdopen(answers, "rb")
        self.process: Any
        self._waiting = threading.Lock()

        def forked() -> None:
            self.requests.close()
            _serve(inherited, its_input, its_output)

        if inherited:
            self.process = multiprocessing.get_context("fork").Process(target=forked)
            self.process.start()
        else:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import _spawned; _spawned()"],
                stdin=its_input,
                stdout=its_output,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                start_new_session=True,  # so that Ctrl-C does not reach it while it starts
            )
        os.close(its_input)
        os.close(its_output)

    def ask(self, request: Any) -> Any:
        pickle.dump(request, self.requests)
        self.requests.flush()
        return pickle.load(self.answers)

    def wait(self) -> int:
        if isinstance(self.process, subprocess.Popen):
            return self.process.wait()
        with self._waiting:  # of two threads that join at once, one gets no status
            self.process.join()
            return self.process.exitcode

    def close(self) -> None:
        self.process.kill()
        self.wait()
        with suppress(OSError), self.answers:  # a request that was never read cannot be flushed
            self.requests.close()


def _spawned() -> None:
    requests, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(2, 1)  # what a file of claims prints must not mix with the answers
    collect_seldom()
    _serve(operator.call, requests, answers)


def with_room(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


# CPython maps and unmaps a block whenever a recursion crosses the end of one. This makes the block large.
with_room.__code__ = with_room.__code__.replace(co_stacksize=1 << 17)


def _serve(function: Any, requests: int, answers: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    pending: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        """However the parent ends, its pipe closes, and that ends this process in mid-job."""
        source = os.fdopen(requests, "rb")
        try:
            while source.peek(1):
                pending.put(pickle.load(source))
        except Exception:
            traceback.print_exc()
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError), os.fdopen(answers, "wb") as sink:
        while True:
            try:
                answer = pickle.dumps((None, with_room(function, pending.get())))
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                answer = pickle.dumps((error, None))
            sys.stdout.flush()
            sink.write(answer)
            sink.flush()
