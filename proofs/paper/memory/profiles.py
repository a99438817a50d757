"""Corollary 3.5: the worst losses of a window over the box and over the ray."""

from lagreg.model.constants import KL_UPPER, distortion_lower, kl_lower
from lagreg.model.sign_sums import enumerated_distortion

from ...vocabulary.notation import *
from ..basics.density import with_functions
from .losses import bias, distortion, tail_energy
from .suprema import enumerated_bias, largest_loss
from .theorem import bias_bounds, distortion_bounds

PROFILES = Instances(
    [
        {"r": exponential(A, alpha), "A": "1/2", "alpha": "1/2", "B": 1, "T": 4, "h": 1, "v": r},
        corner_instance(["1/100", "1/200"], T=3, h=1),
        *SOURCE_EXAMPLES,
    ],
    st.builds(lambda drawn, T: drawn | {"T": T}, sources(), st.sampled_from([3, 4, 1000])),
)
ENVELOPE = [envelope(r, B), T >= 1, h >= 0]
corner_energy = tail_energy(r, T, h)


def _over_box(id: str, title: str, name: str, loss: Any, enumerated: Any) -> Any:
    body = Sup(theta, in_box(theta, r), loss(theta, T, h))
    return define(id, title, name, (r, T, h), body, evaluator=largest_loss(enumerated, ray=False))


def _over_ray(id: str, title: str, name: str, loss: Any, enumerated: Any) -> Any:
    body = Sup(a, Le(Abs(a), 1), loss(on_ray(a, r), T, h))
    return define(id, title, name, (r, T, h), body, evaluator=largest_loss(enumerated, ray=True))


box_bias = _over_box(
    "def-box-bias", "The worst truncation bias in the box", "box_bias", bias, enumerated_bias
)
ray_bias = _over_ray(
    "def-ray-bias", "The worst truncation bias on the ray", "ray_bias", bias, enumerated_bias
)
box_distortion = _over_box(
    "def-box-distortion",
    "The worst distortion in the box",
    "box_distortion",
    distortion,
    enumerated_distortion,
)
ray_distortion = _over_ray(
    "def-ray-distortion",
    "The worst distortion on the ray",
    "ray_distortion",
    distortion,
    enumerated_distortion,
)

ray_in_box = step(
    "aux-ray-inside-box",
    "The ray lies in the box",
    given=[envelope(r, B), Le(Abs(a), 1)],
    states=in_box(on_ray(a, r), r),
    instances=with_functions(a="-2/3"),
    by=lambda: [unfold(envelope, in_box, on_ray)],
)
extremal = step(
    "step-3.3-extremal",
    "The corner θ = r lies in the box and on the ray, and has the largest tail energy",
    given=[envelope(r, B), h >= 0],
    states=[
        in_box(r, r),
        ForAll(j, j >= 1, Eq(on_ray(1, r)(j), r(j))),
        Implies(in_box(theta, r), tail_energy(theta, T, h) <= corner_energy),
    ],
    instances=Instances([corner_instance(["1/2", "1/4"], T=3, h=1, theta=["1/2", "-1/8"])], sources()),
    by=lambda: [
        unfold(envelope, in_box, on_ray, tail_energy),
        when(in_box(theta, r), have(tail_energy(theta, T, h) <= corner_energy, termwise(j))),
    ],
)

# Each loss: its worst cases, its bounds at one θ, and its lower constant.
LOSSES = [
    (box_bias, ray_bias, bias_bounds, kl_lower(B)),
    (box_distortion, ray_distortion, distortion_bounds, distortion_lower(B)),
]


def _comparable(worst: Any, constant: Any) -> list[Any]:
    return [constant * corner_energy <= worst(r, T, h), worst(r, T, h) <= KL_UPPER * corner_energy]


def worst_in_box(worst: Any, bounds: Any) -> list[Any]:
    """The supremum over the box is at most V_T(r, h)/8, and at least each of its values."""
    return [
        unfold(worst),
        use(extremal, theta=r),
        bounded(worst(r, T, h), KL_UPPER * corner_energy, r, theta, use(bounds), use(extremal)),
    ]


def _worst_on_ray(worst: Any, bounds: Any) -> list[Any]:
    point = on_ray(a, r)
    at_most = [use(ray_in_box), use(bounds, theta=point), use(extremal, theta=point)]
    return [
        unfold(worst, on_ray),
        use(extremal, theta=r),
        bounded(worst(r, T, h), KL_UPPER * corner_energy, 1, a, *at_most),
    ]


box_profile = step(
    "eq-30",
    "Both worst losses in the box are comparable to the tail energy of the envelope",
    given=ENVELOPE,
    states=[bound for box, _, _, constant in LOSSES for bound in _comparable(box, constant)],
    instances=PROFILES,
    note="The constants are those of Theorem 3.3.",
    by=lambda: [
        have(_comparable(box, constant), *worst_in_box(box, bounds), use(bounds, theta=r))
        for box, _, bounds, constant in LOSSES
    ],
)
ray_profile = step(
    "aux-ray-profile",
    "The same holds on the ray",
    given=ENVELOPE,
    states=[bound for _, ray, _, constant in LOSSES for bound in _comparable(ray, constant)],
    instances=PROFILES,
    by=lambda: [
        have(_comparable(ray, constant), *_worst_on_ray(ray, bounds), use(bounds, theta=r))
        for _, ray, bounds, constant in LOSSES
    ],
)
worst_case_profile = result(
    "cor-3.5",
    "On the box and on the ray, the worst losses of a window have the order of the radii's tail energy",
    given=ENVELOPE,
    states=[*box_profile.states, *ray_profile.states],
    instances=PROFILES,
    twins=[
        Twin("1/8 as the lower constant too", states=KL_UPPER * corner_energy <= box_distortion(r, T, h)),
        Twin("1/9 in place of 1/8", states=ray_bias(r, T, h) <= corner_energy / 9),
    ],
    by=lambda: [use(box_profile), use(ray_profile)],
)


def _within_a_factor(box: Any, ray: Any, constant: Any) -> list[Any]:
    return [ray(r, T, h) <= box(r, T, h), constant * box(r, T, h) <= KL_UPPER * ray(r, T, h)]


def _ray_below_box(box: Any, ray: Any, bounds: Any) -> Any:
    below = bounded(ray(r, T, h), box(r, T, h), 1, a, use(ray_in_box), at(on_ray(a, r)))
    return have(ray(r, T, h) <= box(r, T, h), *worst_in_box(box, bounds), unfold(ray), below)


comparable_profiles = step(
    "step-4.3-equal-profiles",
    "The profiles of the box and of the ray agree within a factor that depends on B alone",
    given=ENVELOPE,
    states=[bound for box, ray, _, constant in LOSSES for bound in _within_a_factor(box, ray, constant)],
    instances=PROFILES,
    note="This is how the equality in the proof of Theorem 4.10 is read.",
    by=lambda: [
        *(_ray_below_box(box, ray, bounds) for box, ray, bounds, _ in LOSSES),
        use(worst_case_profile),
    ],
)
