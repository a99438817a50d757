"""The Bayes mixtures under uniform priors: (31) on the box, and its like on the ray."""

from functools import cache

from .notation import *
from ..library.information.uniform import box_prior
from .evaluators import listed

# Small enough for the definitions, which integrate by one Gauss rule in each coordinate.
_POINTS = (["1/2", "1/4"], 2, ["1/2", "-1/8"], "-3/4"), ([1], 1, [1], 1), ([1], 2, ["-1/3"], "1/3")
_BY_DEFINITION = Instances([{"r": r, "T": T, "theta": theta, "a": a} for r, T, theta, a in _POINTS])


@cache
def _exact_regret(radii: tuple[Any, ...], point: Any, T: int) -> Any:
    """At a point of the box, or at an amplitude of the ray."""
    from lagreg.regret.mixture import mixture_regret, ray_mixture_regret  # SciPy is slow to load

    if not any(radii):
        return NotImplemented  # the definition gives an exact 0
    return (mixture_regret if isinstance(point, tuple) else ray_mixture_regret)(radii, point, T)


shorthand(r"\pi_T", box_prior(r, T))
bayes = define(
    "eq-31",
    "The Bayes mixture under the uniform prior on the box",
    "Q",
    (r, T),
    mixture(box_prior(r, T), lagged(T)),
    latex=r"Q_{{\pi_{{{1}}}}}",
)
bayes_regret = define(
    "def-mixture-regret",
    "The regret of the Bayes mixture",
    "mixture_regret",
    (r, theta, T),
    regret(theta, bayes(r, T)),
    evaluator=lambda r, theta, T: _exact_regret(tuple(listed(r, T)), tuple(listed(theta, T)), T),
    instances=_BY_DEFINITION,
    inline=True,
)
ray_bayes = define(
    "def-ray-mixture",
    "The Bayes mixture under the uniform prior on amplitudes in [−1, 1]",
    "Q_ray",
    (r, T),
    mixture(box_prior(Fn(j, 1), 1), along_ray(r, T)),
    latex=r"Q^{{\mathrm{{ray}}}}_{{{1}}}",
)
ray_regret = define(
    "def-ray-mixture-regret",
    "The regret of that mixture at the amplitude a",
    "ray_mixture_regret",
    (r, a, T),
    regret(on_ray(a, r), ray_bayes(r, T)),
    evaluator=lambda r, a, T: _exact_regret(tuple(listed(r, T)), fraction(a), T),
    instances=_BY_DEFINITION,
    inline=True,
)

# The library is exact for one lag at long horizons, and for a few lags at short ones.
SHORT = [
    {"r": polynomial(A, s), "A": "1/2", "s": 2, "B": 1, "theta": r, "T": 3},
    corner_instance(["1"], T=1, h=0),
    corner_instance(["1/2", "0"], T=2, h=0),
    corner_instance(["0"], T=2, h=0),
    corner_instance(["1/2", "1/4", "1/8"], T=3, h=0, theta=["-1/2", "1/4", "-1/8"]),
    corner_instance(["1e-6", "1e-6"], T=2, h=0),
    corner_instance(["20"], T=2, h=0),
]
LONG = [
    corner_instance(["1/10"], T=100, h=0),  # s = 1 exactly
    corner_instance(["1/2", "1/4"], T=20, h=0),
    corner_instance(["1/2"], T=10**5, h=0),
    corner_instance(["1/2"], T=10**5, h=0, theta=["1/10"]),
]
_DRAWN = st.one_of(sources(rounds=2, lags=2), at_horizons(sources(rounds=1, lags=1), 3, 10, 100, 1000))
_WITH_AMPLITUDE = st.builds(lambda drawn, a: drawn | {"a": a}, _DRAWN, rationals(-1, 1, 8))
EXACT = Instances([example | {"a": 1} for example in (*SHORT, *LONG)], _WITH_AMPLITUDE)
SMALL_BOXES = Instances(SHORT, sources(rounds=2, lags=2))
