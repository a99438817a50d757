"""Ctrl-C ends a run wherever it lands."""

import ctypes
import os
import signal
import time
from threading import Timer

import pytest
from sympy import symbols

from lagreg.kernel.notation import Not
from lagreg.kernel.terms import BOOLEAN
from lagreg.language import Eq, Or
from lagreg.logic.refutation import z3_encoding
from lagreg.statements.reading import read
from lagreg.system.signals import stopped_by


@pytest.fixture(autouse=True)
def as_in_a_terminal():
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, former)


def press(*_):
    signal.raise_signal(signal.SIGINT)


def test_in_a_finalizer():
    with pytest.raises(KeyboardInterrupt), stopped_by(signal.SIGINT):
        type("Finalized", (), {"__del__": press})()
        for waited in range(3000):  # noqa: B007
            time.sleep(0.01)
    assert waited < 2999
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_where_ctypes_turns_it_into_another_error():
    function = ctypes.CFUNCTYPE(None, ctypes.c_int)(print)
    function.argtypes = [type("Argument", (), {"from_param": press})]
    with pytest.raises(KeyboardInterrupt), stopped_by(signal.SIGINT):
        function(0)


def test_inside_z3(monkeypatch, request):
    """Twelve pigeons in eleven holes keep Z3 busy until its clock runs out."""
    monkeypatch.setattr(z3_encoding, "ATTEMPTS", [(["smt"], {}, 0)])
    monkeypatch.setattr(z3_encoding, "BACKSTOP_MILLISECONDS", 1500)
    pigeons = symbols("p:12", real=True)
    housed = [read(Or(*(Eq(p, hole) for hole in range(11))), BOOLEAN) for p in pigeons]
    shared = read(Or(*(Eq(p, q) for i, p in enumerate(pigeons) for q in pigeons[:i])), BOOLEAN)
    timer = Timer(0.5, os.kill, [os.getpid(), signal.SIGINT])
    request.addfinalizer(timer.cancel)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        z3_encoding.z3_core([*housed, Not(shared)])
