"""Corollary 3.5: the worst losses of a window over the box and over the ray."""

from lagreg.model.sign_sums import enumerated_distortion, enumerated_kl

from .notation import *
from ...vocabulary.minimax_bounds import BOX_CLASS, CLASSES, RAY_CLASS, Sources
from .evaluators import largest_loss
from .losses import bias, distortion, tail_energy
from .theorem import bias_bounds, distortion_bounds

_EXAMPLES = [FADING | {"T": 4, "h": 1}, corner_instance(["1/100", "1/200"], T=3, h=1), *SOURCE_EXAMPLES]
PROFILES = Instances(_EXAMPLES, at_horizons(sources(), 3, 4, 1000))
ENVELOPE = [envelope(r, B), T >= 1, h >= 0]
corner_energy = tail_energy(r, T, h)


def _enumerated_bias(theta: list[Any], T: int, h: int) -> Any:
    return enumerated_kl(theta, [-value * (j >= h) for j, value in enumerate(theta)], T)


def _worst(over: Sources, name: str, loss: Any, enumerated: Any) -> Any:
    return define(
        f"def-{over.name}-{name}",
        f"The worst {name} over the {over.name}",
        f"{over.name}_{name}",
        (r, T, h),
        Sup(over.parameter, over.condition, loss(over.point, T, h)),
        evaluator=largest_loss(enumerated, ray=over is RAY_CLASS),
        inline=True,
    )


box_bias, ray_bias = (_worst(over, "bias", bias, _enumerated_bias) for over in CLASSES)
box_distortion, ray_distortion = (
    _worst(over, "distortion", distortion, enumerated_distortion) for over in CLASSES
)

_BY_DEFINITION = unfold(envelope, in_box, on_ray)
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
    by=lambda: [_BY_DEFINITION, unfold(tail_energy)],
)

# Each loss: its worst cases, its bounds at one θ, and its lower constant.
LOSSES = [
    (box_bias, ray_bias, bias_bounds, kl_lower(B)),
    (box_distortion, ray_distortion, distortion_bounds, distortion_lower(B)),
]


def _comparable(worst: Any, constant: Any) -> list[Any]:
    return [constant * corner_energy <= worst(r, T, h), worst(r, T, h) <= KL_UPPER * corner_energy]


def worst_in_box(worst: Any, bounds: Any, over: Sources = BOX_CLASS) -> list[Any]:
    """The supremum over a class in the box is at most V_T(r, h)/8, and at least each of its values."""
    each = (
        have(in_box(over.point, r), _BY_DEFINITION),
        use(bounds, theta=over.point),
        use(extremal, theta=over.point),
    )
    at_most = bounded(worst(r, T, h), KL_UPPER * corner_energy, over.centre, over.parameter, *each)
    return [unfold(worst, on_ray), use(extremal, theta=r), at_most, use(bounds, theta=r)]


_ON_RAY = [bound for _, ray, _, constant in LOSSES for bound in _comparable(ray, constant)]
box_profile = step(
    "eq-30",
    "Both worst losses in the box are comparable to the tail energy of the envelope",
    given=ENVELOPE,
    states=[bound for box, _, _, constant in LOSSES for bound in _comparable(box, constant)],
    instances=PROFILES,
    note="The constants are those of Theorem 3.3.",
    by=lambda: [have(_comparable(box, c), *worst_in_box(box, bounds)) for box, _, bounds, c in LOSSES],
)
worst_case_profile = result(
    "cor-3.5",
    "On the box and on the ray, the worst losses of a window have the order of the radii's tail energy",
    given=ENVELOPE,
    states=[*box_profile.states, *_ON_RAY],
    instances=PROFILES,
    twins=[
        Twin("1/8 as the lower constant too", states=KL_UPPER * corner_energy <= box_distortion(r, T, h)),
        Twin("1/9 in place of 1/8", states=ray_bias(r, T, h) <= corner_energy / 9),
    ],
    by=lambda: [
        use(box_profile),
        *(have(_comparable(ray, c), *worst_in_box(ray, bounds, RAY_CLASS)) for _, ray, bounds, c in LOSSES),
    ],
)


def _within_a_factor(box: Any, ray: Any, constant: Any) -> list[Any]:
    return [ray(r, T, h) <= box(r, T, h), constant * box(r, T, h) <= KL_UPPER * ray(r, T, h)]


def _ray_below_box(box: Any, ray: Any, bounds: Any) -> Any:
    below = bounded(
        ray(r, T, h), box(r, T, h), 1, a, have(in_box(on_ray(a, r), r), _BY_DEFINITION), at(on_ray(a, r))
    )
    return have(ray(r, T, h) <= box(r, T, h), *worst_in_box(box, bounds), unfold(ray), below)


comparable_profiles = step(
    "step-4.3-equal-profiles",
    "The worst losses of the box and of the ray agree within a factor that depends on B alone",
    given=ENVELOPE,
    states=[bound for box, ray, _, constant in LOSSES for bound in _within_a_factor(box, ray, constant)],
    instances=PROFILES,
    note="This is how the equality in the proof of Theorem 4.10 is read.",
    by=lambda: [*(_ray_below_box(*loss[:3]) for loss in LOSSES), use(worst_case_profile)],
)
