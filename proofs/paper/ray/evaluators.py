"""The error of the estimate and the information about the amplitude, computed from binomial counts."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.model.estimation import mle_error
from lagreg.model.experiments import Experiment, ray_experiment
from lagreg.regret.information import mutual_information

from ...vocabulary.evaluators import listed


def _of_half_ray(compute: Callable[[Experiment], Enclosure]) -> Callable[..., Enclosure]:
    """The library's amplitude is uniform on [−1, 1], so it is 2a on the ray of half the radii."""

    @cache
    def value(radii: tuple[Fraction, ...], T: int) -> Enclosure:
        return compute(ray_experiment([radius / 2 for radius in radii], T))

    return lambda r, T: value(tuple(listed(r, T)), T)


def _error(experiment: Experiment) -> Enclosure:
    doubled = mle_error(experiment)
    return Enclosure(doubled.lower / 4, doubled.upper / 4, doubled.basis)


error_value = _of_half_ray(_error)
information_value = _of_half_ray(mutual_information)
