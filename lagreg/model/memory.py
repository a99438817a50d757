"""What a window of h inputs loses, for a θ chosen in an envelope: the three quantities of Theorem 3.3."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.parser import parse_integer, parse_number
from lagreg.arithmetic.precision import precision
from lagreg.model.divergences import listed_tail_energy, truncation_bias, window_distortion
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.source import Theta, coefficients, read_theta
from lagreg.model.spectra import tail_energy

# A random θ in an infinite envelope is drawn for up to this many lags past the window, and in all.
DRAWN_PAST_WINDOW, MAX_DRAWN = 4096, 2**15


class Memory(NamedTuple):
    """V_T of (24), the truncation bias (23) and the window distortion (26)."""

    tail_energy: Enclosure
    bias: Enclosure
    distortion: Enclosure


def memory(
    envelope: Envelope, T: int, window: int, theta: Theta = "corner", seed: int = 0, digits: int = 15
) -> Memory:
    """The losses of Theorem 3.3 at θ = "corner", "zero", "random" or a list."""
    check_envelope(envelope)
    T, h = parse_integer(T, "T"), parse_integer(window, "the window", 0)
    theta = read_theta(theta)
    if theta == "corner":
        losses = truncation_bias(envelope, T, h, digits), window_distortion(envelope, T, h, digits)
        return Memory(tail_energy(envelope, T, h, digits), *losses)
    if theta == "random":
        return _random(envelope, T, h, seed, digits)
    coefficients(envelope, theta, 1)  # refuses a θ outside the envelope
    items = [] if theta == "zero" else theta
    return _listed([parse_number(item, "theta") for item in items], T, h, digits)


def _listed(theta: list[Fraction], T: int, h: int, digits: int) -> Memory:
    return Memory(*(f(theta, T, h, digits) for f in (listed_tail_energy, truncation_bias, window_distortion)))


def _random(envelope: Envelope, T: int, h: int, seed: int, digits: int) -> Memory:
    """Exact for the lags drawn, and widened by all that the later ones could change.

    An omitted lag moves a round's mean of f(η) by at most θ_j² max|f''|/2. As |σ'| ≤ 1/4 and
    |σ''| ≤ 1/10, that moves either loss by at most θ_j² (1/8 + B/20).
    """
    last = T if envelope.lags is None else min(T, envelope.lags)
    drawn = np.count_nonzero(envelope.radii(min(last, h + DRAWN_PAST_WINDOW, MAX_DRAWN)) > 1e-290)
    theta = coefficients(envelope, "random", int(drawn), seed).tolist()
    head = _listed([*map(Fraction, theta)], T, h, digits)
    if drawn == last or h >= last:
        return head
    with precision(128):
        rest = arb(0).union(tail_energy(envelope, T, max(h, int(drawn))).ball())
        change = rest * (arb(1) / 8 + ball(envelope.B) / 20) * arb(0, 1)
        widened = [Enclosure.of(x.ball() + dx) for x, dx in zip(head, (rest, change, change), strict=True)]
    return Memory(*(Enclosure(max(each.lower, 0), each.upper, "numerical") for each in widened))
