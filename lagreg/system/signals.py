"""Requests to stop: each one ends the run, and lets it clean up first."""

import signal
import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer, current_thread, main_thread
from typing import Any


@contextmanager
def stopped_by(number: signal.Signals) -> Iterator[None]:
    """The signal unwinds the block as a KeyboardInterrupt, and then has its usual effect.

    A program that handles or ignores the signal itself is left to do so.
    """
    usual, former_hook = signal.getsignal(number), sys.unraisablehook
    if current_thread() is not main_thread() or usual not in (signal.SIG_DFL, signal.default_int_handler):
        yield
        return
    received, repeats = [], []

    def unwind(*_: Any) -> None:
        received.append(number)
        raise KeyboardInterrupt

    def hook(dropped: Any) -> None:
        """Python drops what a finalizer or a callback from C raises, and Z3's objects have finalizers."""
        if received and dropped.exc_type is KeyboardInterrupt:
            repeats.append(Timer(0.02, interrupt_main, [number]))
            repeats[-1].start()
        else:
            former_hook(dropped)

    try:
        sys.unraisablehook = hook
        signal.signal(number, unwind)
        yield
    finally:
        for repeat in repeats:
            repeat.cancel()
        sys.unraisablehook = former_hook
        signal.signal(number, usual)
        if received:  # also if ctypes or an import has turned it into another error
            signal.raise_signal(number)
