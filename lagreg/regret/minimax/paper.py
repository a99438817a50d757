"""The interval for R_T that the paper's own constants give."""

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.precision import precision
from lagreg.arithmetic.search import last_true
from lagreg.model import constants
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.spectra import log_volume_ball, spectrum

_B, _J, _N, _r, _x, _y = sp.symbols("B J N r x y")


def paper_interval(envelope: Envelope, T: int, ray: bool = False) -> Enclosure:
    """From (46) at its best J to the middle of (32); for the ray, (65)."""
    found = spectrum(check_envelope(envelope), T)
    with precision(128 + T.bit_length()):
        if envelope.lags == 0:
            lower = upper = arb(0)
        elif ray:
            at = {_r: envelope.square(1).sqrt(), _B: envelope.B, _x: found.information.ball()}
            lower, upper = (
                ball(constants.ray_lower_bound(T, _r, _B), at),
                ball(constants.ray_upper_bound(_x), at),
            )
        else:
            lower = _best_block(envelope, T)
            upper = ball(
                constants.mixture_bound(_x, _y), {_x: found.gamma.ball(), _y: found.dimension.ball()}
            )
    return Enclosure(max(Enclosure.of(lower).lower, 0), Enclosure.of(upper).upper, "certified")


def _best_block(envelope: Envelope, T: int) -> arb:
    """(46) at the longest block that (45) admits and whose last lag still adds to it."""
    B = ball(envelope.B)
    cost, rounds = ball(constants.block_information(_B), {_B: B}), constants.block_rounds(_J, _N, _B)

    def worthwhile(J: int) -> bool:
        N = T - J + 1
        gain = (N * envelope.square(J)).log() / 2 - arb(J - 1) / (2 * N)  # the earlier lags lose a round
        return bool(gain > cost and ball(rounds, {_J: J, _N: N, _B: B}) <= N)

    J = last_true(worthwhile, T // 2 if envelope.lags is None else min(T // 2, envelope.lags))
    if J == 0:
        return arb(0)
    return ball(constants.block_bound(_x, J, _B), {_x: log_volume_ball(envelope, T - J + 1, J), _B: B})
