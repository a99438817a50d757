"""Status 1 says that a claim failed, so nothing else may end with it."""

import os
import subprocess
import sys

import pytest

LAGREG = [sys.executable, "-c", "from lagreg.cli.app import main; main()"]


@pytest.mark.parametrize(
    ("line", "broken"),
    [("verify 95 --jobs 1", "lagreg.claims.checks.search"), ("prove x>0", "lagreg.prover.decide.prove")],
)
@pytest.mark.parametrize("error", [ZeroDivisionError, MemoryError, EOFError])
def test_a_crash(lagreg, monkeypatch, line, broken, error):
    def fail(*_, **__):
        raise error("planted")

    monkeypatch.setattr(broken, fail)
    finished = lagreg(line)
    assert finished.status == 4
    assert f"{error.__name__}: planted" in finished.err
    assert "Traceback" not in finished.err
    monkeypatch.setenv("LAGREG_TRACEBACK", "1")
    assert ", in fail" in lagreg(line).err


def test_a_reader_that_has_gone():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        finished = subprocess.run([*LAGREG, "prove", "x^2 >= 0"], stdout=pipe, stderr=subprocess.PIPE)
    assert (finished.returncode, finished.stderr) == (141, b"")


def test_output_is_utf_8_under_a_legacy_code_page():
    printed = subprocess.check_output(
        [*LAGREG, "audit", "127"], env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "Λ²/α" in printed.decode()
