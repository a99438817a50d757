"""The exact regret of the Bayes mixture (31): KL(P_θ ‖ Q), by Proposition 3.1."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.lists import floats
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.experiments import Experiment, box_experiment, ray_experiment
from lagreg.model.outcomes import Outcomes, average, point_in_box


def mixture_regret(radii: Iterable[Any], theta: Iterable[Any], T: int) -> Enclosure:
    """The left side of (32) at θ, for the uniform prior on the box with these radii."""
    return experiment_regret(box_experiment(radii, T), floats(theta, "theta")[: parse_integer(T, "T")])


def ray_mixture_regret(radii: Iterable[Any], amplitude: Any, T: int) -> Enclosure:
    """The regret at θ = amplitude·radii of the mixture behind (164), uniform on amplitudes in [-1, 1]."""
    return experiment_regret(ray_experiment(radii, T), [amplitude])


def experiment_regret(experiment: Experiment, theta: Iterable[Any]) -> Enclosure:
    """KL(P_θ ‖ ∫ P_v dv) in any experiment, for θ in its box."""
    point = point_in_box(floats(theta, "theta"), experiment.radii)

    def divergence(outcomes: Outcomes) -> tuple[float, float]:
        P, Q = outcomes.law_at(point), outcomes.integrate(outcomes.prior())[0]
        seen = (P > 1e-200) & (Q > 0)
        p, q = P[seen], Q[seen]
        # Adding Q - P, which sums to 0, makes every term nonnegative and errors of second order.
        log_ratio = np.log1p((q - p) / p, out=np.log(q / p), where=q > p / 2)
        value = (q - p - p * log_ratio).sum() + Q[~seen].sum()
        sensitivity = p @ np.abs(log_ratio) + np.abs(P - Q).sum() + outcomes.roundoff
        return value, outcomes.roundoff * sensitivity

    return average(experiment, divergence)
