"""Where simulations run: on this machine's cores, or on a Dask cluster."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from importlib.util import find_spec
from threading import Event
from typing import Any, NamedTuple, Protocol

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_integer
from lagreg.system.pools import Crash, cores, threads

Report = Callable[[float], None]  # hears how many more rounds are done

MOST_THREADS = 1024
PATIENCE = 10  # seconds to wait for a scheduler, and for its first worker


class Submit(Protocol):
    def __call__(self, job: Callable[..., Any], paths: range, *, rounds: int) -> Future[Any]:
        """Start job(paths), which plays this many rounds. A job may take a `Report` as well."""


class Workers(NamedTuple):
    submit: Submit
    threads: int


@contextmanager
def local_workers(count: int | None = None, report: Report = lambda rounds: None) -> Iterator[Workers]:
    """Threads, one a core by default. The kernel and the FFTs release the GIL, and threads start at once."""
    count = cores() if count is None else parse_integer(count, "workers")
    if count > MOST_THREADS:
        raise InputError(f"workers = {count}: the limit is {MOST_THREADS}")
    stopped = Event()

    def report_or_stop(rounds: float) -> None:
        if stopped.is_set():
            raise CancelledError
        report(rounds)

    with threads(count, stopped.set) as pool:
        yield Workers(lambda job, paths, rounds: pool.submit(job, paths, report_or_stop), count)


@contextmanager
def cluster_workers(address: str, report: Report = lambda rounds: None) -> Iterator[Workers]:
    """The workers of a Dask scheduler. It runs a job again when the worker that had it dies."""
    with _connect(address) as client:
        import cloudpickle
        from distributed import KilledWorker

        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise InputError(
                f"the scheduler {address} has no workers: start `dask worker {address}`"
            ) from None
        executor = client.get_executor(pure=False)

        def submit(job: Callable[..., Any], paths: range, *, rounds: int) -> Future[Any]:
            # Unpacked by the job itself: Dask never reports a job that a worker cannot unpack.
            future = executor.submit(lambda packed: pickle.loads(packed)(paths), cloudpickle.dumps(job))
            future.add_done_callback(lambda done: report(0 if done.cancelled() else rounds))
            return future

        try:
            # The margin keeps busy the workers that join later.
            yield Workers(submit, sum(client.nthreads().values()) + 8)
        except KilledWorker:
            raise Crash(f"the workers of {address} keep dying on one job: see their logs") from None
        except ImportError as error:
            raise InputError(
                f"a worker of {address} cannot load its job ({error}): install this lagreg on each one"
            ) from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise InputError(f"the scheduler {address} went away during the run") from None


def _connect(address: str) -> Any:
    if find_spec("distributed") is None:
        raise InputError("a scheduler needs Dask, the extra 'cluster': pip install 'dask[distributed]'")
    from distributed import Client

    if not address.strip():
        raise InputError("the scheduler's address is empty: it must look like tcp://HOST:8786")
    try:
        return Client(address.strip(), timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address!r:.80}: {error}") from None
