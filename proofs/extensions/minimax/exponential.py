"""The exponential envelope has R_T = Λ²/(8α) + O(Λ), where Λ = log(A²T)."""

from lagreg.regret.minimax import bounds

from .notation import *
from .consequences import half_spectrum, second_order

_radii = exponential(A, alpha)
_LEVEL = log(A**2 * T)
_GIVEN = [A > 0, alpha > 0, T >= 1, _LEVEL >= 0]
_EXAMPLES = varied(
    {"A": "1/2", "alpha": "1/2", "B": 1, "T": 10**6, "j": 3, "n": 4, "x": 2},
    {"T": 10**30},
    {"A": 3, "alpha": 2, "T": 40},
)


def _level_of(lag: Any) -> Any:
    return x - 2 * alpha * lag


_dimension_above = define(
    "def-dimension-above", "∫ min(1, e^y) dy up to z", "dimension_above", (z,), If(z >= 0, z + 1, exp(z))
)
_spectrum_above = define(
    "def-spectrum-above",
    "At least ∫ log(1 + e^y) dy up to z",
    "spectrum_above",
    (z,),
    If(z >= 0, z**2 / 2 + z * log(2) + 1, exp(z)),
)

one_drop = step(
    "aux-exponential-drop",
    "A lag at level y costs at most the mean cost of the levels up to z",
    given=[y <= z],
    states=[
        (z - y) * Min(1, exp(y)) <= _dimension_above(z) - _dimension_above(y),
        (z - y) * log(1 + exp(y)) <= _spectrum_above(z) - _spectrum_above(y),
    ],
    instances=varied({"y": 1, "z": 2}, {"y": -1}, {"y": -2, "z": -1}),
    by=lambda: [
        unfold(_dimension_above, _spectrum_above),
        when(
            y >= 0,
            have(log(1 + exp(y)) <= y + log(2), because(y >= 0)),
        ),
        when(
            y < 0,
            when(z < 0, have((z - y) * exp(y) <= exp(z) - exp(y), because(y <= z))),
            when(
                z >= 0,
                have(-y * exp(y) <= 1 - exp(y), because(y < 0)),
            ),
        ),
    ],
)

_dimensions, _spectra = (
    Sum(j, 1, n, body) for body in (Min(1, exp(_level_of(j))), log(1 + exp(_level_of(j))))
)
_levels = Sum(j, 1, n, _level_of(j))
telescoped = step(
    "aux-exponential-sums",
    "Sums over levels that fall by 2α a lag",
    given=[alpha > 0, n >= 0],
    states=[
        2 * alpha * _dimensions <= _dimension_above(x) - _dimension_above(_level_of(n)),
        2 * alpha * _spectra <= _spectrum_above(x) - _spectrum_above(_level_of(n)),
        Eq(_levels, n * x - alpha * n * (n + 1)),
    ],
    instances=_EXAMPLES,
    by=lambda: [
        induction(
            n,
            0,
            *map(peel, [_dimensions, _spectra, _levels]),
            use(one_drop, y=_level_of(n), z=_level_of(n - 1)),
        )
    ],
)

_scale = scale(_radii, T, j)
lag_level = step(
    "aux-exponential-level",
    "Lag j has a scale of at most exp(Λ − 2αj), and in the first half of the lags at least half of that",
    given=[A > 0, T >= 1, j >= 1, Eq(x, _LEVEL)],
    states=[
        Le(0, _scale),
        _scale <= exp(_level_of(j)),
        Implies(2 * j <= T, _level_of(j) - log(2) <= log(1 + _scale)),
    ],
    instances=varied(_EXAMPLES.examples[0] | {"x": _LEVEL}, {"T": 8}),
    by=lambda: [
        have(Eq(_scale, rounds(T, j) * A**2 * exp(-2 * alpha * j)), unfold(scale, exponential)),
        have(
            Eq(exp(_level_of(j)), T * A**2 * exp(-2 * alpha * j)),
        ),
        have(
            [rounds(T, j) >= 0, rounds(T, j) <= T, Implies(2 * j <= T, T <= 2 * rounds(T, j))], unfold(rounds)
        ),
        when(
            2 * j <= T,
            have(
                _level_of(j) - log(2) <= log(1 + _scale),
                because(_scale >= 0, exp(_level_of(j)) <= 2 * _scale),
            ),
        ),
    ],
)

_gamma, _d = spectrum(_radii, T), dimension(_radii, T)
sums_above = step(
    "aux-exponential-above",
    "The effective dimension and the spectrum from above",
    given=_GIVEN,
    states=[2 * alpha * _d <= _LEVEL + 1, 2 * alpha * _gamma <= _LEVEL**2 / 2 + _LEVEL * log(2) + 1],
    instances=_EXAMPLES,
    by=lambda: [
        obtain(x, Eq(x, _LEVEL), at(_LEVEL)),
        use(telescoped, n=T),
        unfold(_dimension_above, _spectrum_above),
        have(
            [_d <= _dimensions.xreplace({n: T}), _gamma <= _spectra.xreplace({n: T})],
            unfold(dimension, spectrum),
            termwise(j, use(lag_level)),
        ),
    ],
)

last_level = step(
    "aux-exponential-last",
    "The levels of the lags up to ⌊Λ/(2α)⌋",
    given=[alpha > 0, x >= 0, 2 * alpha * n <= x, x <= 2 * alpha * (n + 1)],
    states=x**2 / (4 * alpha) - x / 2 - x * log(2) / (2 * alpha) <= n * x - alpha * n * (n + 1) - n * log(2),
    instances=varied({"alpha": "1/2", "x": "7/2", "n": 3}, {"x": 3}),
    by=lambda: [
        have(x**2 - 2 * alpha * x <= 4 * alpha * (n * x - alpha * n * (n + 1))),
    ],
)

spectrum_below = step(
    "aux-exponential-below",
    "The spectrum from below",
    given=[*_GIVEN, _LEVEL <= alpha * T],
    states=_LEVEL**2 / (4 * alpha) - _LEVEL / 2 - _LEVEL * log(2) / (2 * alpha) <= _gamma,
    instances=_EXAMPLES,
    by=lambda: [
        obtain(x, Eq(x, _LEVEL), at(_LEVEL)),
        obtain(n, [2 * alpha * n <= x, x < 2 * alpha * (n + 1)], at(floor(x / (2 * alpha)))),
        have([n >= 0, 2 * n <= T]),
        have(Eq(_levels, n * x - alpha * n * (n + 1)), use(telescoped)),
        have(_levels - Sum(j, 1, n, log(2)) <= _gamma, unfold(spectrum), termwise(j, use(lag_level))),
        use(last_level),
    ],
)

_leading = _LEVEL**2 / (8 * alpha)
_below, _above = bounds.exponential_remainders(_LEVEL, alpha, B)
remainders = step(
    "aux-exponential-remainders",
    "Both ends of the bracket lie within O(Λ) of Λ²/(8α)",
    given=[*_GIVEN, _LEVEL <= alpha * T],
    states=[_leading - _below <= _gamma / 2 - bounds.dimension_cost(B) * _d, _gamma / 2 <= _leading + _above],
    instances=_EXAMPLES,
    by=lambda: [
        use(sums_above),
        use(spectrum_below),
        have(_d <= (_LEVEL + 1) / (2 * alpha), because(alpha > 0, 2 * alpha * _d <= _LEVEL + 1)),
        have(_gamma / 2 <= _leading + _above, because(alpha > 0, sums_above.states[1])),
    ],
)

exponential_constant = step(
    "ext-exponential-constant",
    "For exponential radii, R_T = Λ²/(8α) + O(Λ), with an explicit remainder",
    given=[envelope(_radii, B), *_GIVEN, _LEVEL <= alpha * T],
    states=[_leading - _below <= minimax(_radii, T), minimax(_radii, T) <= _leading + _above],
    instances=varied({"A": 2, "alpha": 1, "B": 2, "T": 4}, {"A": 6, "alpha": 2}, {"A": 1}),
    note="The left side is positive only where R_T is out of reach. The step before is evaluated there.",
    by=lambda: [use(remainders), use(second_order, r=_radii), use(half_spectrum, r=_radii)],
)
