"""Labels that share one logit, in closed form at any length."""

from typing import Any

from flint import arb, fmpq

from lagreg.arithmetic.enclosure import Enclosure


def one_row_bounds(offset: Any, width: Any, count: int) -> Enclosure:
    """Holds the information and the minimax redundancy of `count` labels that share one logit.

    The logit is uniform on an interval around `offset`. Neither end owes anything to Lemma D.2 or (114).
    Laplace's rule loses at most log(count + 1). The information is H(K) − H(K | Θ) for the number K of ones.
    The chance of a one has a density of at most 1/(width·κ), where κ is the least slope of σ on the
    interval, so no value of K has more mass than that over count + 1. Given Θ, K is an integer of variance
    at most count/4, so its entropy is below that of a Gaussian of variance count/4 + 1/12.
    """
    slope = 1 / (2 + 2 * (abs(offset) + abs(arb(width)) / 2).cosh())
    entropy = ((count + 1) * abs(width) * slope).log()
    noise = (2 * arb.pi() * arb.const_e() * fmpq(3 * count + 1, 12)).log() / 2
    floor = Enclosure.of(entropy - noise).lower
    return Enclosure(max(floor, 0), Enclosure.of(arb(count + 1).log()).upper, "certified")
