import json
import shlex
from dataclasses import dataclass

import pytest

from lagreg.cli.app import main


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)["rows"]


@pytest.fixture
def lagreg(monkeypatch, capsys):
    """Runs a command line in this process."""

    def run(line):
        monkeypatch.setattr("sys.argv", ["lagreg", *shlex.split(line, comments=True)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Finished(stopped.value.code, *capsys.readouterr())

    return run
