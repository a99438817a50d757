"""The lower end of the bracket for the ray. The decoder is the likelihood, with G replaced by its mean."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...library.probability.signs import SIGN
from ...paper.memory.curvature import loss_below
from .decoding import cost, cost_bound, line_weight, rival, square_weight, trust, weights, worth
from .information import decoded_ray
from .moments import inputs_are_signs, logit_range, mark_covariance, noise_square
from .points import is_point, points, points_range
from .ray_energy import ENERGY, LARGER_RADII, energy_variance, mean_energy, ray_logit
from .scalars import log_of_product, mean_slope
from .variance import over_source

_I, _z = total_information(r, T), logit(r, U, t)
_CURVATURE = If(M >= 3, bounds.ray_curvature(a * b), bounds.pair_curvature(a * b))
CHOSEN = {"f": r, "q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "V": bounds.ray_variance(T, q, b)}
_deviation = sqrt(4 * _I + kappa**2 * a**2 * V) / 4
_EXAMPLES = varied(
    {
        "T": 2,
        "r": ["1/2", "1/4"],
        "a": "3/4",
        "M": 2,
        "heat": "4/5",
        "p": 1,
        "x": -1,
        "U": [1, -1],
        "Y": [1, 1],
    }
    | {"kappa": _CURVATURE, "s": _deviation, "y": kappa * a * _I / (4 * s), "z": "1/2", **CHOSEN},
    {"M": 3},
)


def _curved(start: Any, end: Any, h: Any) -> Any:
    return (sigma(start) - y) * (end - start) + h * (end - start) ** 2 / 8 <= loss(end, y) - loss(start, y)


_opposite = step(
    "aux-ray-opposite",
    "Between opposite logits, the log loss has a curvature nearer to that at 0",
    given=[Le(Abs(z), b)],
    states=_curved(z, -z, bounds.pair_curvature(b)),
    instances=_EXAMPLES,
    by=lambda: [
        have(Eq(sigma(-z), 1 - sigma(z)), unfold(sigma)),
        have(Eq(loss(-z, y), loss(z, y) + (2 * y - 1) * z), unfold(loss, psi)),
        use(mean_slope, a=z, w=0),
    ],
)
_PAIR = [a > 0, M >= 2, Eq(kappa, _CURVATURE), *is_point(p), *is_point(x)]
_CURVED = _curved(a * p * z, a * x * z, kappa)
_one_round = step(
    "aux-ray-round",
    "One round's loss between two of the points",
    given=[*_PAIR, Le(Abs(z), b)],
    states=_CURVED,
    instances=_EXAMPLES,
    by=lambda: [
        *(have(Le(Abs(a * end * z), a * b), have(Le(Abs(end * z), b))) for end in (p, x)),
        when(M <= 2, have(Or(Eq(x, p), Eq(x, -p)), because(Eq(x**2, 1), Eq(p**2, 1)))),
        when(M >= 3, have(_CURVED, use(loss_below, a=a * p * z, b=a * x * z, B=a * b))),
        when(Eq(x, p), have(_CURVED, because(Eq(x, p)))),
        when([M <= 2, Eq(x, -p)], have(_CURVED, use(_opposite, z=a * p * z, b=a * b))),
    ],
)

_SPREAD = [T >= 1, *LARGER_RADII, *hypotheses.ray_spread(T, _I, V, q, b)]
# kappa is the curvature, s bounds the standard deviation of the noise, and y is the signal.
_SCALES = [s > 0, y > 0, heat > 0, Eq(4 * s * y, kappa * a * _I)]
_trust, _true = trust(M, y, heat), Fn(t, logit(on_ray(a * p, r), U, t))
_score, _drift = noise(Fn(t, _z)).xreplace({logits: _true}), kappa * (ENERGY - _I) * a * p / 4
_noise = _drift + _score


def _fit(amplitude: Any) -> Any:
    return -total_loss(amplitude * _z) + kappa * (ENERGY - _I) * amplitude**2 / 8


def _odds(amplitude: Any) -> Any:
    return _trust / (a * s) * _fit(amplitude)


_scaled_odds = step(
    "aux-ray-odds",
    "Exponentiating a scaled bound",
    given=[a > 0, b >= 0, x <= y + a * z],
    states=exp(b * x / a) <= exp(b * y / a) * exp(b * z),
    instances=varied({"a": 2, "b": 1, "x": 1, "y": 1, "z": "1/2"}),
)
_rival, _parabola = rival(y, _trust, _noise / s, p), rival(y, 1, _noise / s, p)
_rival_odds = step(
    "aux-ray-convexity",
    "The corrected likelihood lies below a parabola of fixed curvature",
    given=[*LARGER_RADII, *_PAIR, *_SCALES, are_signs(U)],
    states=exp(_odds(a * x)) <= exp(_odds(a * p)) * exp(_rival),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            total_loss(a * p * _z) - total_loss(a * x * _z)
            <= _score * a * (x - p) - kappa * (a * (x - p)) ** 2 * ENERGY / 8,
            termwise(t, use(logit_range, theta=r), use(ray_logit, a=a * p), use(_one_round, z=_z, y=Y(t))),
        ),
        use(weights),
        use(_scaled_odds, a=a * s, b=_trust, x=_fit(a * x), y=_fit(a * p), z=_parabola),
    ],
)


def _at_truth(body: Any) -> Any:
    return over_source(body, on_ray(a * p, r))


_VARIANCE, _marks = (
    Eq(16 * s**2, 4 * _I + kappa**2 * a**2 * V),
    {"logits": _true, "f": Fn(t, _z), "a": _drift},
)
_energy_spread = over_inputs((ENERGY - _I) ** 2)
_small_noise = step(
    "aux-ray-noise",
    "The noise is centred, and its variance is at most s²",
    given=[*_SPREAD, _VARIANCE, Le(Abs(p), 1)],
    states=[Eq(_at_truth(_noise), 0), _at_truth(_noise**2) <= s**2],
    instances=_EXAMPLES,
    by=lambda: [
        have(
            [
                Eq(_at_truth(_noise), kappa * a * p * (over_inputs(ENERGY) - _I) / 4),
                _at_truth(_noise**2) <= (kappa * a * p) ** 2 * _energy_spread / 16 + over_inputs(ENERGY) / 4,
            ],
            termwise(U, use(mark_covariance, b=1, g=Fn(t, 0), **_marks), use(noise_square, **_marks)),
        ),
        use(mean_energy),
        use(energy_variance),
        have(p**2 * _energy_spread <= V),
    ],
)

_normaliser = Mean(x, points(M), (exp(_odds(a * x)) + exp(_odds(-a * x))) / 2)
_rivals = Mean(x, points(M), sum(exp(rival(y, _trust, _noise / s, p, end)) for end in (x, -x)) / 2)
_gain = _at_truth(_odds(a * p) - log(_normaliser))
_lost = square_weight(M, y, heat) * (_at_truth(_noise**2) / s**2 - 1)
_decoded = step(
    "aux-ray-decoded",
    "At each point, the mean log odds for the truth are at least the worth",
    given=[*_SPREAD, *_PAIR[:-2], *_SCALES, _VARIANCE],
    states=worth(M, y, heat) <= _gain,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            worth(M, y, heat) - _lost - line_weight(M, y, heat) * p * _at_truth(_noise) / s <= _gain,
            termwise(
                (U, Y),
                use(inputs_are_signs),
                have(
                    _normaliser <= exp(_odds(a * p)) * _rivals,
                    termwise(x, use(points_range), use(_rival_odds), use(_rival_odds, x=-x)),
                ),
                have(
                    log(_normaliser) <= _odds(a * p) + cost(M, y, _trust, _noise / s, p),
                    unfold(cost),
                    use(log_of_product, a=_normaliser, b=_rivals, x=_odds(a * p), y=log(_rivals)),
                ),
                use(cost_bound, w=_noise / s),
            ),
        ),
        use(_small_noise),
        use(weights),
        have(_lost <= 0, because(s > 0, _at_truth(_noise**2) <= s**2, square_weight(M, y, heat) >= 0)),
    ],
)

_amplitudes = Bind(p, points(M), Bind(u, SIGN, Point(a * u * p)))
_signal = bounds.ray_signal(a, _I, V, _CURVATURE)
result(
    "ext-ray-lower",
    "The lower end of the bracket for the ray",
    given=[*_SPREAD, *hypotheses.ray_prior(a, M, heat, V, _CURVATURE)],
    states=worth(M, _signal, heat) <= ray_minimax(r, T),
    informative=worth(M, _signal, heat) > 0,
    instances=small_cases({"a": "1/2", "heat": "4/5", "M": 2}, {"a": rationals("1/2", 1, 10)}, CHOSEN),
    twins=[Twin("twice the bound", states=2 * worth(M, _signal, heat) <= ray_minimax(r, T))],
    note="The prior has M points with amplitudes from −a to a; heat is the t of `bounds`.",
    by=lambda: [
        obtain(kappa, Eq(kappa, _CURVATURE), at(_CURVATURE)),
        obtain(s, Eq(s, _deviation), at(_deviation)),
        obtain(y, Eq(y, _signal), at(_signal)),
        have([s > 0, _VARIANCE], because(Eq(s, _deviation), _I > 0, V >= 0)),
        have(Eq(y, kappa * a * _I / (4 * s))),
        have(
            worth(M, y, heat) <= Mean(p, points(M), (_gain + _gain.xreplace({p: -p})) / 2),
            termwise(p, use(points_range), use(_decoded), use(_decoded, p=-p)),
        ),
        have(
            ForAll(x, Support(_amplitudes, x), Le(Abs(x), 1)),
            obtain(p, [Support(points(M), p), Support(_amplitudes.args[2], x)]),
            use(points_range),
        ),
        use(decoded_ray, shares=_amplitudes, ray_odds=Fn((x, U, Y), _odds(x))),
    ],
)
