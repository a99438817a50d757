"""Appendix G.1: the same construction in one dimension gives the upper half of (65)."""

from .notation import *
from ...vocabulary.minimax_bounds import ray_minimax_at_most
from ..memory.curvature import coin_bounds
from ..memory.geometry import chain_rule, lag_weights, orthogonality
from .bayes import box_variational, mixes
from .intervals import left_end, localised_lag, right_end

feature = define(
    "eq-161",
    "The one feature of the ray",
    "z",
    (r, U, t),
    logit(r, U, t),
    latex="z_{{{2}}}",
)
_z, energy = feature(r, U, t), total_information(r, T)
_AMPLITUDES = sources_with(U=[1, -1, 1], a="3/4", b="-1/2")

ray_logit = step(
    "aux-amplitude-logit",
    "On the ray, the logit is the amplitude times the feature",
    states=Eq(logit(on_ray(a, r), U, t), a * _z),
    instances=_AMPLITUDES,
    by=lambda: [unfold(feature, logit, on_ray)],
)

_moment = Mean(U, signs(T), _z**2)
_by_round, _by_lag = Sum(t, 1, T, Sum(j, 1, t, r(j) ** 2)), Sum(j, 1, T, rounds(T, j) * r(j) ** 2)
feature_energy = step(
    "eq-162",
    "The second moments of the feature add up to the total information",
    states=[Eq(Sum(t, 1, T, _moment), _by_round), Eq(_by_round, _by_lag), Eq(_by_lag, energy)],
    instances=SOURCES,
    by=lambda: [
        unfold(feature, total_information, scale),
        have(Eq(Sum(t, 1, T, _moment), _by_round), termwise(t, use(orthogonality, theta=r))),
        use(lag_weights, theta=Fn(j, r(j) ** 2)),
    ],
)

_divergence = regret(on_ray(a, r), source(on_ray(b, r), T))
_logits = {name: logit(on_ray(amplitude, r), U, t) for name, amplitude in (("a", a), ("b", b))}
_by_rounds = Sum(t, 1, T, Mean(U, signs(T), coin_kl(*map(sigma, _logits.values()))))
_IN_A_ROUND = termwise((t, U), use(ray_logit), use(ray_logit, a=b), use(coin_bounds, **_logits))
ray_divergence = step(
    "eq-163",
    "Along the ray, the divergence is at most quadratic in the gap of the amplitudes",
    given=[T >= 0],
    states=_divergence <= KL_UPPER * (a - b) ** 2 * energy,
    instances=_AMPLITUDES,
    note="It holds for all amplitudes.",
    by=lambda: [
        have(_by_rounds <= KL_UPPER * (a - b) ** 2 * Sum(t, 1, T, _moment), _IN_A_ROUND),
        use(chain_rule, theta=on_ray(a, r), v=on_ray(b, r)),
        use(feature_energy),
    ],
)

_UNIT = Fn(j, 1)


def _one_dimension() -> list[Any]:
    ends = {"lows": Fn(j, low), "highs": Fn(j, high), "n": 1}
    rho, cost = uniform_on(*ends.values()), box_kl(_UNIT, *ends.values())
    average, error = Mean(v, rho, _divergence.xreplace({b: v(1)})), Mean(v, rho, (v(1) - a) ** 2)
    by_b1 = use(box_variational, r=_UNIT, coefficient=Fn((v, j), v(1) * r(j)), theta=on_ray(a, r), **ends)
    return [
        have(ray_regret(r, a, T) <= average + cost, unfold(ray_regret, ray_bayes, along_ray, on_ray), by_b1),
        have(average <= KL_UPPER * energy * error, termwise(v, use(ray_divergence, b=v(1)))),
        use(marginal_error, k=1, z=a, **ends),
        use(box_cost, r=_UNIT, **ends),
    ]


ray_variational = step(
    "aux-ray-variational",
    "Lemma B.1 on the ray, for ρ uniform on any interval of amplitudes",
    given=[T >= 0, fits(1, low, high)],
    states=ray_regret(r, a, T) <= KL_UPPER * energy * squared_error(low, high, a) + interval_kl(1, low, high),
    instances=Instances([example | {"low": "1/2", "high": 1} for example in EXACT.examples[:3]]),
    by=_one_dimension,
)

COORDINATE = {"weight": energy, "radius": 1, "z": a}
ray_cases = step(
    "step-G.1-cases",
    "The regret of the mixture on the ray, with the whole prior and with a localised one",
    given=[T >= 0, Le(Abs(a), 1)],
    states=ray_regret(r, a, T) <= If(energy <= 1, energy / 2, KL_UPPER + log(energy) / 2 + log(2)),
    instances=EXACT,
    by=lambda: [
        use(localised_lag, **COORDINATE),
        use(ray_variational, low=left_end(*COORDINATE.values()), high=right_end(*COORDINATE.values())),
    ],
)


def by_the_ray_mixture(bound: Any, guarantee: Any) -> list[Any]:
    """The minimax regret of the ray is at most `bound`, from a claim on the mixture at each amplitude."""
    mixed, on_a_box = ray_bayes(r, T), mixes(box_prior(_UNIT, 1), source(on_ray(v(1), r), T))
    everywhere = ForAll(a, [a >= -1, a <= 1], regret(on_ray(a, r), mixed) <= bound)
    return [
        have(density(fair_paths(T), mixed), unfold(ray_bayes, along_ray), *on_a_box),
        have(everywhere, unfold(ray_regret), use(guarantee)),
        use(ray_minimax_at_most, Q=mixed, c=bound),
    ]


ray_upper = step(
    "eq-164",
    "The minimax regret of the ray is at most half the logarithm of the total information, and a constant",
    given=[T >= 1],
    states=ray_minimax(r, T) <= constants.ray_upper_bound(energy),
    instances=SMALL_BOXES,
    by=lambda: by_the_ray_mixture(constants.ray_upper_bound(energy), ray_cases),
)
