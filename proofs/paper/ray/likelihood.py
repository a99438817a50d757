"""Appendix G.3: the negative log likelihood on the ray is strongly convex, so the score bounds the error."""

from lagreg.model.constants import HALF

from ...vocabulary.notation import *
from ..memory.curvature import curvature_floor, psi_derivatives, remainder, slope, taylor
from ..mixture.ray import feature
from .energy import energy, good, good_energy

FEATURE, ENERGY, KAPPA = feature(r, U, t), energy(r, U, T), kappa(HALF * B)
BOUNDED = ForAll(t, [t >= 1, t <= T], Le(Abs(FEATURE), B))
DATA = Instances(
    [
        {
            "r": radii,
            "B": bound,
            "U": [1, 1, -1, 1],
            "Y": [1, 1, 0, 0],
            "T": horizon,
            "t": 2,
            "a": start,
            "b": end,
        }
        for radii, bound, horizon in [(["1/2", "1/4"], 1, 4), ([1], 1, 3), ([6, 1], 7, 2)]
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


def _differentiated(derivative: Any, term: Any, total: Any) -> Any:
    """`term` is the summand as `differentiate` leaves it."""
    return have(
        Eq(derivative, total),
        have(Eq(derivative, Sum(t, 1, T, term)), unfold(negative_likelihood, psi), differentiate(derivative)),
        have(Eq(Sum(t, 1, T, term), total), unfold(sigma), termwise(t)),
    )


def _both_derivatives() -> list[Any]:
    pull = FEATURE * exp(a * FEATURE) / (1 + exp(a * FEATURE))
    return [
        _differentiated(score(a), pull - Y(t) * FEATURE, residuals(a)),
        _differentiated(curvature(a), pull * FEATURE - pull**2, _weights(a)),
    ]


derivatives = step(
    "aux-ray-derivatives",
    "The first two derivatives of the negative log likelihood",
    states=[Eq(score(a), residuals(a)), Eq(curvature(a), _weights(a))],
    instances=DATA,
    by=_both_derivatives,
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
            termwise(
                t,
                have(Le(Abs(a * FEATURE), B / 2), because(allowed(a), Le(Abs(FEATURE), B))),
                use(curvature_floor, B=B / 2, z=a * FEATURE),
                because(KAPPA <= slope(a * FEATURE)),
            ),
        ),
        use(derivatives),
    ],
)

_between = a + s * (b - a)
_remainder = Integral(s, 0, 1, (1 - s) * _weights(_between))


def _taylor_by_rounds() -> list[Any]:
    ends = {"a": a * FEATURE, "b": b * FEATURE}
    own = Integral(s, 0, 1, (1 - s) * slope(_between * FEATURE) * FEATURE**2)
    logit = ends["a"] + s * (ends["b"] - ends["a"])
    unscaled = remainder.xreplace({a: ends["a"], b: ends["b"]})
    return [
        use(derivatives),
        swap(_remainder),
        have(
            Eq(ell(b) - ell(a) - residuals(a) * (b - a), (b - a) ** 2 * Sum(t, 1, T, own)),
            unfold(negative_likelihood),
            termwise(
                t,
                have(Eq(own, FEATURE**2 * unscaled), termwise(s, use(psi_derivatives, z=logit))),
                use(taylor, **ends),
                use(psi_derivatives, z=ends["a"]),
            ),
        ),
    ]


expansion = step(
    "aux-ray-taylor",
    "Taylor's formula for the negative log likelihood",
    states=Eq(ell(b) - ell(a) - score(a) * (b - a), (b - a) ** 2 * _remainder),
    instances=Instances(DATA.examples[:3]),
    by=_taylor_by_rounds,
)


def _strong_convexity() -> list[Any]:
    weight = Integral(s, 0, 1, 1 - s)
    pointwise = [
        have(allowed(_between), because(allowed(a), allowed(b), s >= 0, s <= 1)),
        use(curvature_bound, a=_between),
        use(derivatives, a=_between),
    ]
    return [
        integrate(weight, s, s - s**2 / 2),
        have(_remainder >= KAPPA * ENERGY * weight, termwise(s, *pointwise)),
        use(expansion),
        because(expansion.states, _remainder >= KAPPA * ENERGY / 2, ell(b) <= ell(a)),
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
    by=_strong_convexity,
)
error_by_score = step(
    "eq-172",
    "On the good event, the error of the estimate is bounded by the score",
    given=[*_BETTER, T >= 1, r(1) > 0, good(r, U, T)],
    states=Le(Abs(b - a), 2 * Abs(score(a)) / (KAPPA * ENERGY)),
    instances=DATA,
    note=_ESTIMATE,
    by=lambda: [
        have(ENERGY > 0, use(good_energy)),
        use(convexity),
        because(ENERGY > 0, convexity.states),
    ],
)
