import subprocess
import sys
from textwrap import dedent

import pytest


@pytest.fixture
def script(tmp_path):
    """Runs the text as a script with no main guard, in a fresh interpreter, and gives what it prints."""

    def run(text):
        (tmp_path / "script.py").write_text(dedent(text))
        finished = subprocess.run(
            [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300
        )
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.split()

    return run
