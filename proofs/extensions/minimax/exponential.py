"""The exponential envelope has R_T = Λ²/(8α) + O(Λ), where Λ = log(A²T)."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.sums import identities
from ...paper.rates import softplus
from ...paper.rates.notation import EXPONENTIAL, GAMMA, LEVEL, signal_level
from .consequences import half_spectrum, second_order

_DIMENSION, _R = dimension(EXPONENTIAL, T), minimax(EXPONENTIAL, T)
_GIVEN = [A > 0, alpha > 0, T >= 1, LEVEL >= 0]
_EXAMPLES = varied(
    {"A": "1/2", "alpha": "1/2", "B": 1, "T": 10**6}, {"T": 10**30}, {"A": 3, "alpha": 2, "T": 40}
)
_level = LEVEL - 2 * alpha * j
_LAG_LEVEL = [use(softplus.exponential_scale), unfold(scale, rounds)]

_area = define(
    "def-dimension-above",
    "∫ min(1, e^y) dy up to z",
    "area",
    (z,),
    If(z >= 0, z + 1, exp(z)),
    latex=r"\Phi\left({all}\right)",
)
one_drop = step(
    "aux-exponential-drop",
    "A lag at level y adds to the dimension at most the mean of the levels up to z",
    given=[y < z, x <= exp(y)],
    states=Min(1, x) <= (_area(z) - _area(y)) / (z - y),
    by=lambda: [unfold(_area), have(Implies(z < 0, (z - y) * exp(y) <= exp(z) - exp(y)))],
)
# The effective dimension from above.
dimension_above = have(
    _DIMENSION <= (LEVEL + 1) / (2 * alpha),
    have(
        _DIMENSION <= (_area(LEVEL) - _area(LEVEL - 2 * alpha * T)) / (2 * alpha),
        unfold(dimension),
        telescope(
            j,
            -_area(_level) / (2 * alpha),
            *_LAG_LEVEL,
            use(one_drop, x=scale(EXPONENTIAL, T, j), y=_level, z=_level + 2 * alpha),
        ),
    ),
    unfold(_area),
)

half_level = step(
    "aux-exponential-level",
    "Half of the scale e^y still adds y − log 2 to the spectrum",
    given=[exp(y) <= 2 * x],
    states=y - log(2) <= log(1 + x),
    by=list,
)
_least = LEVEL**2 / (4 * alpha) - LEVEL / 2 - LEVEL * log(2) / (2 * alpha)


def _by_the_strong_lags() -> list[Any]:
    """The first ⌊Λ/(2α)⌋ lags are present in at least half of the rounds."""
    rounded = [2 * alpha * n <= LEVEL, LEVEL < 2 * alpha * (n + 1)]
    strong = when(j <= n, *_LAG_LEVEL, use(half_level, x=scale(EXPONENTIAL, T, j), y=_level))
    return [
        obtain(n, rounded, at(floor(LEVEL / (2 * alpha)))),
        have([n >= 0, 2 * n <= T]),
        chain(
            _least,
            ("<=", n * (LEVEL - log(2) - alpha * (n + 1)), because(alpha > 0, *rounded)),
            (
                "==",
                Sum(j, 1, n, _level - log(2)),
                use(identities.arithmetic, m=1, a=LEVEL - log(2), b=-2 * alpha),
            ),
            ("<=", GAMMA, unfold(spectrum), termwise(j, strong)),
        ),
    ]


spectrum_below = step(
    "aux-exponential-below",
    "The spectrum from below",
    given=[*_GIVEN, LEVEL <= alpha * T],
    states=_least <= GAMMA,
    instances=_EXAMPLES,
    by=_by_the_strong_lags,
)

_leading = LEVEL**2 / (8 * alpha)
_below, _above = bounds.exponential_remainders(LEVEL, alpha, B)
remainders = step(
    "aux-exponential-remainders",
    "Both ends of the bracket lie within O(Λ) of Λ²/(8α)",
    given=spectrum_below.given,
    states=[
        _leading - _below <= GAMMA / 2 - bounds.dimension_cost(B) * _DIMENSION,
        GAMMA / 2 <= _leading + _above,
    ],
    instances=_EXAMPLES,
    by=lambda: [
        have(remainders.states[0], dimension_above, use(spectrum_below)),
        use(softplus.below_integral),
        use(softplus.area_bound, Lambda=LEVEL, c=LEVEL, z=0),
    ],
)
_written = {LEVEL: log(A**2 * T)}
exponential_constant = step(
    "ext-exponential-constant",
    "For exponential radii, R_T = Λ²/(8α) + O(Λ), with an explicit remainder",
    given=[envelope(EXPONENTIAL, B), *(each.xreplace(_written) for each in remainders.given)],
    states=[(_leading - _below).xreplace(_written) <= _R, _R <= (_leading + _above).xreplace(_written)],
    instances=varied({"A": 2, "alpha": 1, "B": 2, "T": 4}, {"A": 6, "alpha": 2}, {"A": 1}),
    note="The left side is positive only where R_T is out of reach. The step before is evaluated there.",
    by=lambda: [
        unfold(signal_level),
        use(remainders),
        use(second_order, r=EXPONENTIAL),
        use(half_spectrum, r=EXPONENTIAL),
    ],
)
