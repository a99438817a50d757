"""The lower bound (46) of Theorem 4.5, for one block of lags and for the best one."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.arithmetic.search import is_nonnegative, last_true
from lagreg.model import constants
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.spectra import log_volume_ball, parse_horizon

_B, _J, _N, _volume = sp.symbols("B J N volume", real=True)


@dataclass(frozen=True)
class Block:
    """A block length and the bound R_T ≥ `bound` that it gives. J = 0 when no block says anything."""

    J: int
    bound: Enclosure


def best_block(envelope: Envelope, T: Any, single: bool = False, digits: int = 15) -> Block:
    """The largest right side of (46) over all J that meet (45)."""
    envelope, T = check_envelope(envelope), parse_horizon(T)

    def gains(J: int) -> bool:
        # Lag J adds its own term, and takes one round from each earlier lag. Both fall as J grows.
        def gain() -> arb:
            N = T - J + 1
            change = (N * envelope.square(J)).log() - (J - 1) * (1 / arb(N)).log1p()
            return ball(_bracket(single), {_volume: change, _J: 1, _B: envelope.B})

        return is_nonnegative(gain, "the best block", bits=64 + J.bit_length())

    J = last_true(lambda J: is_admissible(envelope, T, J, single) and gains(J), T // 2)
    return Block(J, certify(lambda: block_bound_ball(envelope, T, J, single), digits))


def is_admissible(envelope: Envelope, T: int, J: int, single: bool = False) -> bool:
    """Whether 1 ≤ J ≤ T/2, r_J > 0 and (45) hold."""
    if not 1 <= J <= T // 2 or (envelope.lags is not None and J > envelope.lags):
        return False
    values = {_J: J, _N: T - J + 1, _B: envelope.B}
    return is_nonnegative(lambda: ball(_room(single), values), "(45)", bits=64 + J.bit_length())


def block_bound_ball(envelope: Envelope, T: int, J: int, single: bool = False) -> arb:
    """The right side of (46) at the current precision, whether or not J is admissible."""
    values = {_volume: log_volume_ball(envelope, T - J + 1, J), _J: J, _B: envelope.B}
    return ball(_bracket(single), values).max(0) if J else arb(0)


def bracket(bound: sp.Expr) -> sp.Expr:
    """x, given [x]₊."""
    (inside,) = (argument for argument in bound.args if argument != 0)
    return inside


@cache
def _bracket(single: bool) -> sp.Expr:
    return bracket(constants.block_bound(_volume, _J, _B, single))


@cache
def _room(single: bool) -> sp.Expr:
    return _N - constants.block_rounds(_J, _N, _B, single)
