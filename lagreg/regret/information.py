"""Mutual information between a uniform parameter and the data: what (42), (123) and (175) bound below."""

from collections.abc import Iterable
from math import sqrt
from typing import Any

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.experiments import Design, Experiment, box_radii, design_experiment
from lagreg.model.outcomes import Outcomes, average


def mutual_information(experiment: Experiment) -> Enclosure:
    """I(Θ; D) = H(D) - H(D | Θ), for Θ uniform on the experiment's box."""

    def information(outcomes: Outcomes) -> tuple[float, float]:
        Q, conditional = outcomes.integrate(outcomes.prior())
        entropy = float(-Q[Q > 0] @ np.log(Q[Q > 0]))
        return entropy - conditional, outcomes.roundoff * (2 + entropy + conditional)

    return average(experiment, information)


def two_lag_information_floor(radii: Iterable[Any], T: int) -> Enclosure:
    """A lower bound on I(Θ; D_J) of (123) for J = 2, at a ninth of the cost. It loses about 4/√T nats.

    Rounds with U_t = U_{t-1} see θ_1 + θ_2 and the others θ_1 - θ_2. Keeping m of each is data processing.
    """
    N = parse_integer(T, "T", 2) - 1
    m, chance = _sure_count(N, 1 / 2)
    design = Design.of([[1, 1], [1, -1]], counts=[m, m])
    return _scaled(mutual_information(design_experiment(design, radii)), 2 * chance - 1)


def ray_information_floor(radii: Iterable[Any], T: int) -> Enclosure:
    """A lower bound on I(a; X) for θ = a·radii and a uniform on [-1, 1], with any finite number k of lags.

    It keeps the rounds k, 2k, ... whose k inputs agree. They are independent, with logit ±a Σ radii.
    """
    box = box_radii(radii)
    if not box[0]:
        raise InputError("the first radius is 0, and must be positive")
    k = len(np.trim_zeros(box, "b"))
    m, chance = _sure_count(parse_integer(T, "T") // k, 0.5 ** (k - 1))
    return _scaled(mutual_information(design_experiment(Design.of([[box.sum()]], counts=[m]), [1])), chance)


def _sure_count(n: int, p: float) -> tuple[int, float]:
    """A count that Binomial(n, p) reaches, and a least chance that it does (Chernoff, Hoeffding)."""
    if p == 1:
        return n, 1.0
    shortfall = sqrt(8 * n * min(2 * p, 1 / 2))  # either exponent is then at least 8
    return max(0, int(n * p - shortfall)), 1 - 3.4e-4


def _scaled(value: Enclosure, factor: float) -> Enclosure:
    return Enclosure(factor * value.lower, factor * value.upper, "numerical")
