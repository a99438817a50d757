"""Arb's working precision, which python-flint keeps once for the whole process."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from flint import ctx

_IN_USE = RLock()


@contextmanager
def precision(bits: int, terms: int | None = None) -> Iterator[None]:
    """Work with this many bits, and terms of a series. Threads take turns."""
    with _IN_USE:
        former = ctx.prec, ctx.cap
        try:
            ctx.prec, ctx.cap = bits, terms or ctx.cap
            yield
        finally:
            ctx.prec, ctx.cap = former
