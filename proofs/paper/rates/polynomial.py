"""Corollary 4.9: polynomial radii have a regret of order M = (A²T)^(1/2s)."""

from .notation import *
from ..mixture.theorem import minimax_bound
from .power_converse import (
    FAR,
    POLYNOMIAL_CLASS,
    POWER_REGIME,
    REGRET,
    block_regret,
    power_constants,
    power_dimension,
    power_lower,
    power_regime,
    power_signal,
    subblock,
)
from .power_spectrum import lags_positive, power_spectrum

_UPPER = constants.power_upper(s)
spectrum_in_regime = step(
    "aux-power-spectrum-in-regime",
    "Under (57), M is large enough for the bound on the spectrum",
    given=[A > 0, s > 1, T >= 1, POWER_REGIME],
    states=spectrum(POLYNOMIAL, T) <= constants.power_spectrum_upper(s) * LAGS,
    instances=FAR,
    by=lambda: [have(LAGS >= 2, unfold(power_regime), use(power_constants)), use(power_spectrum)],
)
power_bounds = step(
    "eq-58",
    "The regret of polynomial radii is comparable to M",
    given=[*POLYNOMIAL_CLASS, POWER_REGIME],
    states=[power_lower(B, s) * LAGS <= REGRET, REGRET <= _UPPER * LAGS],
    instances=FAR,
    by=lambda: [
        have(power_lower(B, s) * LAGS <= REGRET, use(block_regret), use(subblock)),
        use(minimax_bound, r=POLYNOMIAL),
        use(spectrum_in_regime),
    ],
)

_gap = 1 - 1 / s
power_sublinear_onset = define(
    "def-power-sublinear-onset",
    "A value of log T from which M² log 2T is at most εT",
    "power_sublinear_onset",
    (A, s, epsilon),
    2 * (2 * log(A) / s + log(2 / _gap) - log(epsilon)) / _gap,
)
_overtaken = step(
    "aux-power-overtakes-logarithm",
    "Any positive power overtakes the logarithm",
    given=[
        c > 0,
        c <= 1,
        x >= 1,
        M > 0,
        epsilon > 0,
        2 * log(M) + log(2 / c) - log(epsilon) <= (1 - c / 2) * log(x),
    ],
    states=M**2 * log(2 * x) <= epsilon * x,
    instances=Instances(
        [{"c": gap, "x": 1000, "M": lags, "epsilon": 1} for gap in ("1/2", 1) for lags in (3, 1)]
    ),
    by=lambda: [
        have(Eq(log(2 * x), log(2) + log(x)), because(x >= 1)),
        have(log(2 * x) <= 2 * exp(c * log(x) / 2) / c),
        have(
            M**2 * 2 * exp(c * log(x) / 2) / c <= epsilon * x,
            because(*_overtaken.given),
        ),
        because(log(2 * x) <= 2 * exp(c * log(x) / 2) / c, M**2 * 2 * exp(c * log(x) / 2) / c <= epsilon * x),
    ],
)
_load = LAGS**2 * log(2 * T)
power_sublinear = step(
    "eq-138",
    "M² log 2T is o(T)",
    given=[A > 0, s > 1, T >= 1, epsilon > 0],
    states=[
        Eq(_load, A ** (2 / s) * T ** (1 / s) * log(2 * T)),
        Implies(log(T) >= power_sublinear_onset(A, s, epsilon), _load <= epsilon * T),
    ],
    instances=Instances([example | {"epsilon": share} for share in ("1/10", 50) for example in FAR.examples]),
    note="For every ε > 0 it is at most εT from an explicit horizon on.",
    by=lambda: [
        have(Eq(LAGS**2, A ** (2 / s) * T ** (1 / s)), unfold(signal_lags)),
        have(
            Implies(log(T) >= power_sublinear_onset(A, s, epsilon), _load <= epsilon * T),
            have([LAGS > 0, Eq(2 * s * log(LAGS), 2 * log(A) + log(T))], use(lags_positive)),
            unfold(power_sublinear_onset),
            use(_overtaken, c=_gap, x=T, M=LAGS),
        ),
    ],
)

power_onset = define(
    "def-power-onset",
    "A value of log T from which (57) holds",
    "power_onset",
    (A, s, B),
    Max(2 * s * log(power_signal(B, s)) - 2 * log(A), power_sublinear_onset(A, s, power_dimension(B, s))),
)
POWER_LATE = Le(power_onset(A, s, B), log(T))
power_eventually = step(
    "aux-power-eventually",
    "(57) holds from an explicit horizon on",
    given=[A > 0, s > 1, T >= 1, POWER_LATE],
    states=POWER_REGIME,
    instances=FAR,
    by=lambda: [
        unfold(power_onset, power_regime),
        have([power_signal(B, s) > 0, power_dimension(B, s) > 0], use(power_constants)),
        have(_load <= power_dimension(B, s) * T, use(power_sublinear, epsilon=power_dimension(B, s))),
        have([LAGS > 0, Eq(2 * s * log(LAGS), 2 * log(A) + log(T))], use(lags_positive)),
    ],
)
_growth = A ** (1 / s) * T ** (1 / (2 * s))
power_rate = step(
    "eq-59",
    "For fixed parameters, the regret of polynomial radii has the order T^(1/2s)",
    given=[*POLYNOMIAL_CLASS, POWER_LATE],
    states=[power_lower(B, s) * _growth <= REGRET, REGRET <= _UPPER * _growth],
    instances=FAR,
    note="The order holds from an explicit horizon on.",
    by=lambda: [use(power_eventually), use(power_bounds), have(Eq(LAGS, _growth), use(lags_positive))],
)

# At most some hundreds of lags are active, so that R_T is quick to bracket.
_FAR_DRAWS = st.builds(
    lambda size, power, digits: {"A": f"{size}/10", "s": power, "B": 1, "T": 10 ** (digits + 2 * power)},
    st.integers(1, 6),
    st.integers(3, 8),
    st.integers(8, 12),
)
power_corollary = result(
    "cor-4.9",
    "The regret of polynomial radii",
    given=POLYNOMIAL_CLASS,
    states=[Implies(POWER_REGIME, And(*power_bounds.states)), Implies(POWER_LATE, And(*power_rate.states))],
    instances=Instances(FAR.examples, _FAR_DRAWS),
    note="(57) and (58) each have their own constants. The printed form follows: see aux-4.9-one-constant.",
    twins=[
        Twin("a lower constant of 4", states=Implies(POWER_REGIME, 4 * LAGS <= REGRET)),
        Twin("an upper constant of 1/4", states=Implies(POWER_REGIME, REGRET <= LAGS / 4)),
        Twin(
            "(57) is dropped",
            states=power_bounds.states[0],
            instances=Instances([{"A": "1e-9", "s": 2, "B": 1, "T": 10**6}]),
        ),
    ],
    by=lambda: [when(POWER_REGIME, use(power_bounds)), when(POWER_LATE, use(power_rate))],
)
power_headline = restate("step-1.2-rate-poly", "The rate T^(1/2s), as the introduction gives it", power_rate)

_small, _large = Min(power_dimension(B, s), power_lower(B, s)), Max(power_signal(B, s), _UPPER)
step(
    "aux-4.9-one-constant",
    "Corollary 4.9 as printed, with one c and one C in both (57) and (58)",
    given=[*POLYNOMIAL_CLASS, LAGS >= _large, _load <= _small * T],
    states=[Lt(0, _small), _small * LAGS <= REGRET, REGRET <= _large * LAGS],
    instances=Instances(FAR.examples[:1]),
    by=lambda: [
        have([Lt(0, _small), LAGS > 0], use(power_constants)),
        have(POWER_REGIME, unfold(power_regime)),
        use(power_bounds),
        because(*power_bounds.states, LAGS > 0, Lt(0, _small)),
    ],
)
power_share = step(
    "aux-power-share",
    "Under (57) the regret of polynomial radii is at least a fixed share of the spectrum",
    given=[*POLYNOMIAL_CLASS, POWER_REGIME],
    states=power_lower(B, s) / constants.power_spectrum_upper(s) * spectrum(POLYNOMIAL, T) <= REGRET,
    instances=FAR,
    by=lambda: [
        have(power_lower(B, s) > 0, use(power_constants)),
        use(power_bounds),
        use(spectrum_in_regime),
        because(power_bounds.states[0], spectrum_in_regime.states, power_lower(B, s) > 0, s > 1),
    ],
)
