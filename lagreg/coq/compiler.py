"""Runs Coq on the files of a project, on several cores."""

import re
import shutil
import subprocess
import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lagreg.arithmetic.errors import InputError
from lagreg.coq.library import required_by
from lagreg.system.pools import Crash, threads

INSTALL = "apt-get install coq libcoq-coquelicot"
# Proof terms are deep, so the stack may grow as far as the system allows.
COQC = 'ulimit -s "$(ulimit -H -s)"; exec coqc -q -noglob -Q . Lagreg'
_ERROR = re.compile(r'^(?:File "[^"\n]*", line (\d+), characters (\d+)-\d+:\n)?Error:(.*)', re.M | re.S)


def require_coq() -> None:
    if not shutil.which("coqc"):
        raise InputError(f"Coq is not installed: there is no coqc on the PATH. On Debian: {INSTALL}")


@dataclass(frozen=True)
class Complaint:
    """Coq's first error in a file. Lines count from 1, and columns from 0."""

    line: int
    column: int
    message: str


@dataclass(frozen=True)
class Compiled:
    path: str
    output: str
    complaint: Complaint | None

    def accepted(self) -> "Compiled":
        """For a file that holds no claim's proof, so that a refusal says nothing of any claim."""
        if self.complaint is None:
            return self
        message = self.complaint.message
        if re.search("Cannot find a physical path|Unable to locate library|Cannot load", message):
            raise InputError(f"a library of Coq is missing: {message} On Debian: {INSTALL}")
        raise Crash(f"Coq refuses {self.path}, line {self.complaint.line}: {message}")


class Compiler:
    """Compiles each file that is added as soon as those that it requires have been accepted."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources: dict[str, str] = {}  # the files that were accepted
        self._texts: dict[str, str] = {}
        self._waiting: dict[str, set[str]] = {}
        self._processes: list[subprocess.Popen[str]] = []
        self._stopped, self._starting = False, threading.Lock()

    def add(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8", errors="replace")
        self._texts[path], self._waiting[path] = text, set(required_by(text))

    @contextmanager
    def running(self, jobs: int) -> Iterator[Iterator[Compiled]]:
        """The files as they are finished. More may be added meanwhile."""
        self._stopped = False
        with threads(jobs, self._stop) as pool:
            yield self._finished(pool)

    def _finished(self, pool: ThreadPoolExecutor) -> Iterator[Compiled]:
        started: set[Future[Compiled]] = set()
        while True:
            accepted = {Path(path).stem for path in self.sources}
            for path in [path for path, required in self._waiting.items() if required <= accepted]:
                del self._waiting[path]
                started.add(pool.submit(self._compile, path))
            if not started:
                break
            done, started = wait(started, return_when=FIRST_COMPLETED)
            for file in (future.result() for future in done):
                if file.complaint is None:
                    self.sources[file.path] = self._texts[file.path]
                yield file
        if self._waiting:
            raise Crash(f"{min(self._waiting)} requires a file that Coq has not accepted")

    def _compile(self, path: str) -> Compiled:
        with self._starting:
            if self._stopped:
                raise Crash("the run has ended")
            process = subprocess.Popen(
                ["sh", "-c", f'{COQC} "$0"', path],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
            self._processes.append(process)
        output, errors = process.communicate()
        if process.returncode == 0 and (self.folder / path).with_suffix(".vo").exists():
            return Compiled(path, output, None)
        if process.returncode != 1 or not (error := _ERROR.search(errors)):
            raise Crash(f"coqc ended with status {process.returncode} on {path} {errors[-500:]}".strip())
        line, column, message = error.groups("0")
        return Compiled(path, output, Complaint(int(line), int(column), " ".join(message.split())))

    def _stop(self) -> None:
        with self._starting:
            self._stopped = True
            for process in self._processes:
                process.kill()
