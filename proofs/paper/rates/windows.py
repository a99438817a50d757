"""Remark 3.6: how long a window keeps the distortion below ε."""

from .notation import *
from ..memory.dependence import infinite_order
from ..memory.losses import distortion, tail_energy
from ..memory.profiles import extremal
from ..memory.theorem import distortion_bounds
from .tails import SHORT_WINDOW, exponential_tail, exponential_tail_upper, power_tail, power_tail_upper

_loss = distortion(theta, T, h)


def _below_corner(radii: Any) -> Any:
    below = _loss <= constants.KL_UPPER * tail_energy(radii, T, h)
    return have(below, use(distortion_bounds, r=radii), use(extremal, r=radii))


def _in_class(radii: Any) -> list[Any]:
    return [A > 0, envelope(radii, B), in_box(theta, radii), T >= 1, epsilon > 0]


def _windows(radii: Any, *cases: tuple[int, Any, int]) -> Instances:
    shared = {"A": "1/2", "alpha": "1/2", "s": 2, "B": 1, "theta": radii}
    return Instances([shared | {"T": size, "epsilon": loss, "h": length} for size, loss, length in cases])


_exponential_scale = constants.KL_UPPER * constants.exponential_energy_upper(alpha) * T * A**2
exponential_window = step(
    "step-3.3-window-exp",
    "For exponential radii, a window of order log(T/ε)/α keeps the distortion below ε",
    given=[*_in_class(EXPONENTIAL), alpha > 0, h >= 0, h >= log(_exponential_scale / epsilon) / (2 * alpha)],
    states=_loss <= epsilon,
    instances=_windows(EXPONENTIAL, (1000, "1/100", 8), (10, "1/5", 0), (10**6, 1, 10)),
    by=lambda: [
        have(_exponential_scale * exp(-2 * alpha * h) <= epsilon),
        _below_corner(EXPONENTIAL),
        use(exponential_tail_upper),
    ],
)

_power_scale = constants.KL_UPPER * constants.power_energy_upper(s) * T * A**2
power_window = step(
    "step-3.3-window-poly",
    "For polynomial radii, a window of order (T/ε)^(1/(2s−1)) keeps the distortion below ε",
    given=[*_in_class(POLYNOMIAL), s > 1, h >= (_power_scale / epsilon) ** (1 / (2 * s - 1))],
    states=_loss <= epsilon,
    instances=_windows(POLYNOMIAL, (100, "1/100", 5), (10, "1/5", 1), (1000, "1/10", 5)),
    by=lambda: [
        have(_power_scale * h ** (1 - 2 * s) <= epsilon),
        _below_corner(POLYNOMIAL),
        use(power_tail_upper),
    ],
)
whole_window = step(
    "aux-whole-window",
    "A window as long as the horizon loses nothing",
    given=[envelope(r, B), in_box(theta, r), T >= 1, h >= T],
    states=Eq(_loss, 0),
    instances=Instances([corner_instance(["1/2", "1/4", "1/8"], T=2, h=length) for length in (2, 3)]),
    by=lambda: [use(distortion_bounds), unfold(tail_energy)],
)


def _needed(family: str, radii: Any, rate: Any, tail: Any) -> Any:
    least, floor_of_tail = constants.distortion_lower(B), tail.states[0]
    return step(
        f"aux-window-needed-{family}",
        f"For {family} radii and windows up to T/4, the distortion at θ = r is no smaller than its order",
        given=[rate, envelope(radii, B), *SHORT_WINDOW],
        states=least * floor_of_tail.lhs <= distortion(radii, T, h),
        instances=_windows(radii, (10, 1, 2), (4, 1, 1)),
        by=lambda: [
            have(least * floor_of_tail.lhs <= least * floor_of_tail.rhs, use(tail), because(floor_of_tail)),
            have(in_box(radii, radii), unfold(envelope, in_box)),
            use(distortion_bounds, r=radii, theta=radii),
        ],
    )


_needed("exponential", EXPONENTIAL, alpha > 0, exponential_tail)
_needed("polynomial", POLYNOMIAL, s > 1, power_tail)
window_remark = remark(
    "rem-3.6",
    "No finite window is exact, yet a short one can be accurate",
    "It interprets Theorem 3.3. Its three assertions are proved, the windows as sufficient ones.",
    infinite_order,
    exponential_window,
    power_window,
)
