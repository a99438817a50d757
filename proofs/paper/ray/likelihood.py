"""Appendix G.3: the negative log likelihood on the ray is strongly convex, so the score bounds the error."""

from lagreg.model.constants import HALF

from ...vocabulary.notation import *
from ...library.convexity import taylor
from ..memory.curvature import curvature_floor, slope
from ..mixture.ray import feature
from .energy import energy, good, good_energy

FEATURE, ENERGY, KAPPA = feature(r, U, t), energy(r, U, T), kappa(HALF * B)
BOUNDED = ForAll(t, [t >= 1, t <= T], Le(Abs(FEATURE), B))
_OBSERVED = {"U": [1, 1, -1, 1], "Y": [1, 1, 0, 0], "t": 2}
DATA = Instances(
    [
        _OBSERVED | {"r": radii, "B": bound, "T": horizon, "a": start, "b": end}
        for radii, bound, horizon in [(["1/2", "1/4"], 1, 4), ([6, 1], 7, 2)]
        for start, end in [("-1/4", "1/2"), ("-1/2", "1/10")]
    ]
)

negative_likelihood = define(
    "eq-170",
    "The negative log likelihood of the amplitude a",
    "ell",
    (a, r, U, Y, T),
    Sum(t, 1, T, psi(a * FEATURE) - Y(t) * a * FEATURE),
    latex=r"\ell_{{{4}}}\left({0}\right)",
)


def allowed(amplitude: Any) -> Any:
    return Le(Abs(amplitude), HALF)


def ell(amplitude: Any) -> Any:
    return negative_likelihood(amplitude, r, U, Y, T)


def score(amplitude: Any) -> Any:
    return Derivative(y, amplitude, ell(y))


def curvature(amplitude: Any) -> Any:
    return Derivative(x, amplitude, score(x))


def residuals(amplitude: Any) -> Any:
    return Sum(t, 1, T, (sigma(amplitude * FEATURE) - Y(t)) * FEATURE)


def _weights(amplitude: Any) -> Any:
    return Sum(t, 1, T, slope(amplitude * FEATURE) * FEATURE**2)


derivatives = step(
    "aux-ray-derivatives",
    "The first two derivatives of the negative log likelihood",
    states=[Eq(score(a), residuals(a)), Eq(curvature(a), _weights(a))],
    instances=DATA,
    by=lambda: [unfold(negative_likelihood, psi, sigma)],
)


curvature_bound = step(
    "eq-171",
    "On the interval of the prior, the curvature is at least κ_{B/2} times the energy",
    given=[BOUNDED, allowed(a)],
    states=curvature(a) >= KAPPA * ENERGY,
    instances=DATA,
    note="It holds for any inputs whose features are at most B in size, as those of an envelope are.",
    by=lambda: [
        have(
            _weights(a) >= KAPPA * ENERGY,
            unfold(energy),
            termwise(t, use(curvature_floor, B=B / 2, z=a * FEATURE)),
        ),
        use(derivatives),
    ],
)

_between = taylor.between(a, b)
_CURVED = [
    have(allowed(_between), because(allowed(a), allowed(b), s >= 0, s <= 1)),
    use(curvature_bound, a=_between),
    use(derivatives, a=_between),
]
_BETTER = [BOUNDED, allowed(a), allowed(b), ell(b) <= ell(a)]
_ESTIMATE = "Here b is any point of the interval that fits as well as a, such as the minimiser."
convexity = step(
    "step-G.3-convexity",
    "Strong convexity, between the amplitude and an estimate that fits at least as well",
    given=_BETTER,
    states=Le(score(a) * (b - a) + KAPPA * ENERGY / 2 * (b - a) ** 2, 0),
    instances=DATA,
    note=_ESTIMATE,
    by=lambda: [use(derivatives), taylor.above((ell, residuals, _weights), a, b, KAPPA * ENERGY, *_CURVED)],
)
error_by_score = step(
    "eq-172",
    "On the good event, the error of the estimate is bounded by the score",
    given=[*_BETTER, T >= 1, r(1) > 0, good(r, U, T)],
    states=Le(Abs(b - a), 2 * Abs(score(a)) / (KAPPA * ENERGY)),
    instances=DATA,
    note=_ESTIMATE,
    by=lambda: [use(good_energy), use(convexity), apply(taylor.confined)],
)
