"""The worst-case distortions of the box and the ray can differ by any factor."""

from lagreg.model.constants import KL_UPPER, kl_lower

from ...vocabulary.notation import *
from ...paper.memory.losses import distortion
from ...paper.memory.profiles import ENVELOPE, PROFILES, box_distortion, ray_distortion, worst_in_box
from ...paper.memory.theorem import distortion_bounds
from .memory import (
    PAIRS,
    distortion_below_bias,
    pair_bias,
    pair_energy,
    pair_envelope,
    two_lags,
    upper_is_sharp,
)

kappa_decay = step(
    "aux-kappa-decay",
    "The curvature falls faster than the square of the logit grows",
    states=z**2 * kappa(z) <= Rational(1, 2),
    by=list,
)

below_worst = step(
    "aux-below-worst",
    "The worst distortion in the box is at least that of each point",
    given=[*ENVELOPE, in_box(v, r)],
    states=distortion(v, T, h) <= box_distortion(r, T, h),
    instances=PROFILES,
    by=lambda: worst_in_box(box_distortion, distortion_bounds),
)

_pair, _energy = two_lags(b, x), (T - 1) * x**2


def _on_the_ray() -> list[Any]:
    """A small amplitude omits little energy, and a large one meets little curvature."""
    point, margin = two_lags(a * b, a * x), Abs(a * b) - Abs(a * x)
    loss = distortion(on_ray(a, _pair), T, 1)
    return [
        have(Eq(on_ray(a, _pair), point), unfold(on_ray, two_lags), extensional(on_ray(a, _pair), point, j)),
        have(Le(Abs(a * x), Abs(a * b)), because(x > 0, x < b)),
        have(
            loss <= kl_lower(margin) * a**2 * _energy,
            use(distortion_below_bias, theta=point, h=1),
            use(pair_bias, b=a * b, x=a * x),
            use(pair_energy, b=a * b, x=a * x),
        ),
        have(Eq(margin**2, a**2 * (b - x) ** 2), because(x > 0, x < b)),
        use(kappa_decay, z=margin),
        use(_rescaled, y=loss, p=kappa(margin) * a**2, c=b - x, z=_energy),
    ]


_rescaled = step(
    "aux-ray-rescaled",
    "The last step of the bound on the ray",
    given=[c > 0, z >= 0, y <= p * z / 2, c**2 * p <= Rational(1, 2)],
    states=y <= z / (4 * c**2),
    instances=Instances([{"c": 2, "z": 1, "p": "1/10", "y": "1/25"}, {"c": 1, "z": 4, "p": "1/2", "y": 1}]),
    by=list,
)
ray_is_small: Any = step(
    "aux-two-lags-ray",
    "On the ray through (b, x) the distortion falls with the square of b − x",
    given=[x > 0, x < b, T >= 2],
    states=ray_distortion(_pair, T, 1) <= _energy / (4 * (b - x) ** 2),
    instances=PAIRS,
    by=lambda: [
        unfold(ray_distortion),
        bounded(ray_distortion(_pair, T, 1), ray_is_small.states.rhs, 1, a, *_on_the_ray()),
    ],
)
box_is_large = step(
    "aux-two-lags-box",
    "The box of (b, x) holds (0, x), which meets the largest curvature",
    given=[x > 0, x < b, T >= 2],
    states=KL_UPPER * (1 - x**2) * _energy <= box_distortion(_pair, T, 1),
    instances=PAIRS,
    by=lambda: [
        use(pair_envelope, B=b + x),
        use(below_worst, v=two_lags(0, x), r=_pair, B=b + x, h=1),
        use(upper_is_sharp, B=2 * x),
        use(pair_energy, b=0),
    ],
)
unbounded_ratio = step(
    "ext-profile-ratio",
    "The ratio of the two profiles can grow as B², so no universal factor relates them",
    given=[x > 0, x < 1, x < b, T >= 2],
    states=[
        box_distortion(_pair, T, 1) > 0,
        (1 - x**2) * (b - x) ** 2 / 2 * ray_distortion(_pair, T, 1) <= box_distortion(_pair, T, 1),
    ],
    instances=PAIRS,
    note="The envelope is (b, x), with B = b + x.",
    by=lambda: [use(ray_is_small), use(box_is_large)],
)
