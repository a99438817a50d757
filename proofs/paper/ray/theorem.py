"""Theorem 4.10: the box and the ray have comparable memory profiles, and regrets of different orders."""

from fractions import Fraction

from ...vocabulary.notation import *
from ..memory.profiles import box_distortion, comparable_profiles, ray_distortion, worst_case_profile
from ..rates.notation import POLYNOMIAL
from ..rates.polynomial import POLYNOMIAL_CLASS, POWER_LATE, power_corollary, power_rate
from ..rates.tails import SHORT_WINDOW, power_order, power_tail
from .bounds import REGRET, TOTAL, is_late, logarithmic, ray_bounds, ray_rate
from .estimation import RAY, SIGNAL


def _case(horizon: int, **changes: Any) -> dict[str, Any]:
    return {"r": POLYNOMIAL, "A": "1/2", "s": 2, "B": 1, "T": horizon, "h": 1, **changes}


_SHORT = [_case(4), _case(5, A=3, s=3, B=4), _case(4, A="1e-6", B="2e-6"), _case(4, s=6, B="0.51")]
_FAR = [_case(10**12), _case(10**30, s="3/2", B="3/2"), _case(10**20, s=4)]
_WORST = [profile(POLYNOMIAL, T, h) for profile in (box_distortion, ray_distortion)]
_LEAST, _MOST = constants.profile_lower(B, s) * power_order, constants.profile_upper(s) * power_order
power_profiles = step(
    "eq-67",
    "For polynomial radii, the worst distortions of the box and of the ray have the same order",
    given=[*POLYNOMIAL_CLASS, *SHORT_WINDOW],
    states=[bound for worst in _WORST for bound in (_LEAST <= worst, worst <= _MOST)],
    instances=Instances(_SHORT),
    by=lambda: [use(power_tail), use(worst_case_profile, r=POLYNOMIAL)],
)

_BOTH_LATE = [POWER_LATE, is_late(POLYNOMIAL)]
separation = step(
    "eq-68",
    "For polynomial radii, the regret of the box grows as a power of T, and that of the ray as log T",
    given=[*POLYNOMIAL_CLASS, *_BOTH_LATE],
    states=[*power_rate.states, *logarithmic(POLYNOMIAL)],
    instances=Instances(_FAR),
    note="Both orders hold from an explicit horizon on.",
    by=lambda: [use(power_corollary), use(ray_rate, r=POLYNOMIAL)],
)

# No one horizon suits all parts. The left side of (65) is positive from some hundreds of rounds on,
# profiles are searched over few lags, and (68) starts late.
_POSITIVE = [
    _case(640 + 10 * offset, r=[radius], B=radius, h=0)
    for offset, radius in enumerate(Fraction(tenths, 10) for tenths in range(20, 40))
]
_EDGES = [
    _case(2000, r=[1, "1/2"], B="3/2"),
    _case(3 * 10**5, r=[3], B=3, h=0),
    _case(1, r=[1], h=0),
    _case(3, r=["1/2", 0], B="1/2"),
    _case(3, r=["1e-9", "1e-9"], B="2e-9"),
    _case(3, r=[20, 20], B=40),
]
_DRAWS = st.builds(
    lambda size, power, horizon: _case(horizon, A=size, s=power),
    rationals("1/10", "3/5", 50),
    st.integers(3, 5),
    st.one_of(st.just(4), st.integers(14, 17).map(lambda digits: 10**digits)),
)
_WINDOWED, _LATE = And(*power_profiles.given), And(*separation.given)
memory_does_not_fix_regret = result(
    "thm-4.10",
    "Classes with comparable memory profiles can have regrets of different orders",
    given=[*RAY, h >= 0],
    states=[
        *comparable_profiles.states,
        *ray_bounds.states,
        Implies(is_late(r), And(*ray_rate.states)),
        Implies(_WINDOWED, And(*power_profiles.states)),
        Implies(_LATE, And(*separation.states)),
    ],
    instances=Instances([_FAR[0], *_SHORT, *_POSITIVE, *_EDGES], _DRAWS),
    twins=[
        Twin("no constant on the left of (65)", states=log(SIGNAL) / 2 <= REGRET),
        Twin(
            "a quarter of the logarithm on the right of (65)",
            states=REGRET <= constants.ray_upper_bound(TOTAL) - log(1 + TOTAL) / 4,
        ),
        Twin("equal profiles", states=box_distortion(r, T, h) <= ray_distortion(r, T, h)),
        Twin("the box is as easy as the ray", states=Implies(_LATE, Le(power_rate.states[1].lhs, log(T)))),
    ],
    note="The rates (66) and (68) hold from explicit horizons on. The last two parts concern the radii "
    "A j^(−s), whatever r is.",
    by=lambda: [
        use(comparable_profiles),
        use(ray_bounds),
        when(is_late(r), use(ray_rate)),
        when(_WINDOWED, use(power_profiles)),
        when(_LATE, use(separation)),
    ],
)
slogan = restate(
    "eq-7",
    "A memory profile does not determine the minimax regret",
    memory_does_not_fix_regret,
    note="The box and the ray have the same truncation profile, in the sense of Section 1.3.",
)
valid_measures = remark(
    "rem-4.11",
    "No function of the distortion curve alone gives the regret",
    "It speaks of all possible characterisations, which is no formal statement. Theorem 4.10 rules out those "
    "whose order is unchanged when the curve moves by a constant factor, since the two curves are comparable "
    "but not equal.",
    memory_does_not_fix_regret,
    comparable_profiles,
)
