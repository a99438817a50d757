"""The effective dimension against the spectrum: (95) and (20)."""

from ...vocabulary.notation import *

SPECTRA = Instances([FADING | {"T": 100}, *SOURCE_EXAMPLES], SOURCES.strategy)
lag_scale = scale(r, T, j)


def by_activity(active: Any, inactive: Any = 0) -> Any:
    """A sum over the lags whose term depends on whether s_j > 1."""
    return Sum(j, 1, T, If(lag_scale > 1, active, inactive))


restate("eq-3", "The spectrum, as the introduction gives it", spectrum)
restate("eq-89", "The rounds and the scale of a lag, without the horizon", rounds, scale)

lag_comparison = step(
    "eq-95",
    "A lag's share of the dimension is at most a multiple of its share of the spectrum",
    given=[s >= 0],
    states=[
        Implies(s <= 1, Min(1, s) <= constants.WEAK_LAG_FACTOR * log(1 + s)),
        Implies(s > 1, Min(1, s) <= constants.STRONG_LAG_FACTOR * log(1 + s)),
    ],
    instances=Instances(
        [{"s": size} for size in ("1/2", 2, 1, 0)], st.fixed_dictionaries({"s": scales(-3, 3)})
    ),
)

_share = log(1 + lag_scale)
_by_cases = by_activity(constants.STRONG_LAG_FACTOR * _share, constants.WEAK_LAG_FACTOR * _share)
_resolutions = spectrum(r, T) <= dimension(r, T) + by_activity(log(lag_scale))
dimension_bounds = step(
    "eq-20",
    "The spectrum counts the active lags, and also their resolutions",
    states=[constants.DIMENSION_LOWER * dimension(r, T) <= spectrum(r, T), _resolutions],
    instances=SPECTRA,
    by=lambda: [
        unfold(dimension, spectrum),
        have(dimension(r, T) <= _by_cases, termwise(j, use(lag_comparison, s=lag_scale))),
        have(constants.DIMENSION_LOWER * _by_cases <= spectrum(r, T), termwise(j)),
    ],
)
