"""The lower end of the bracket for the ray. The decoder is the likelihood, with G replaced by its mean."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...library.probability.signs import SIGN
from ...paper.memory.curvature import loss_below
from .decoding import cost, cost_bound, line_weight, rival, square_weight, trust, weights, worth
from .information import at_truth, decoded_ray
from .moments import inputs_are_signs, logit_range, mark_covariance, noise_square
from .points import is_point, points, points_range
from .ray_energy import ENERGY, LARGER_RADII, SQUARES, energy_variance, mean_energy, ray_logit
from .scalars import mean_slope

_I, _z = total_information(r, T), logit(r, U, t)
_CURVATURE = If(M >= 3, bounds.ray_curvature(a * b), bounds.pair_curvature(a * b))
CHOSEN = {"f": r, "q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "V": bounds.ray_variance(T, q, b)}
_deviation = sqrt(4 * _I + kappa**2 * a**2 * V) / 4
_SMALL = {"T": 2, "r": ["1/2", "1/4"], "a": "3/4", "u": 1, "x": -1, "z": "1/2", "U": [1, -1], "Y": [1, 1]}
_SMALL |= {"M": 2, "heat": "4/5", "kappa": _CURVATURE, "s": _deviation, "y": kappa * a * _I / (4 * s)}
_EXAMPLES = varied(_SMALL | CHOSEN, {"M": 3})


def _curved(start: Any, end: Any, h: Any) -> Any:
    return (sigma(start) - y) * (end - start) + h * (end - start) ** 2 / 8 <= loss(end, y) - loss(start, y)


# Between opposite logits, the log loss has a curvature nearer to that at 0.
_end = a * u * z
_opposite = have(
    _curved(_end, -_end, bounds.pair_curvature(a * b)),
    have(Eq(sigma(-_end), 1 - sigma(_end)), unfold(sigma)),
    have(Eq(loss(-_end, y), loss(_end, y) + (2 * y - 1) * _end), unfold(loss, psi)),
    use(mean_slope, a=_end, w=0),
)
_PAIR = [a > 0, M >= 2, Eq(kappa, _CURVATURE), *is_point(u), *is_point(x)]
_CURVED = _curved(a * u * z, a * x * z, kappa)
_one_round = step(
    "aux-ray-round",
    "One round's loss between two of the points",
    given=[*_PAIR, Le(Abs(z), b)],
    states=_CURVED,
    instances=_EXAMPLES,
    by=lambda: [
        *(have(Le(Abs(a * end * z), a * b), have(Le(Abs(end * z), b))) for end in (u, x)),
        when(M <= 2, have(Or(Eq(x, u), Eq(x, -u)), because(Eq(x**2, 1), Eq(u**2, 1)))),
        when(M >= 3, have(_CURVED, use(loss_below, a=a * u * z, b=a * x * z, B=a * b))),
        when(Eq(x, u), have(_CURVED, because(Eq(x, u)))),
        when([M <= 2, Eq(x, -u)], have(_CURVED, _opposite)),
    ],
)

_SPREAD = [T >= 1, *LARGER_RADII, *hypotheses.ray_spread(T, _I, V, q, b)]
# kappa is the curvature, s bounds the standard deviation of the noise, and y is the signal.
_SCALES = [s > 0, y > 0, heat > 0, Eq(4 * s * y, kappa * a * _I)]
_trust, _true = trust(M, y, heat), Fn(t, logit(on_ray(a * u, r), U, t))
_score, _drift = noise(Fn(t, _z)).xreplace({logits: _true}), kappa * a * u / 4
_noise = _drift * (ENERGY - _I) + _score


def _fit(amplitude: Any) -> Any:
    return -total_loss(amplitude * _z) + kappa * (ENERGY - _I) * amplitude**2 / 8


_odds = Fn((x, U, Y), _trust / (a * s) * _fit(a * x))
_rival = rival(y, _trust, _noise / s, u)
_rise, _parabola = _fit(a * x) - _fit(a * u), a * s * rival(y, 1, _noise / s, u)
_rival_odds = step(
    "aux-ray-convexity",
    "The corrected likelihood lies below a parabola of fixed curvature",
    given=[*without(LARGER_RADII, SQUARES), *_PAIR, *_SCALES, are_signs(U)],
    states=_odds(x, U, Y) - _odds(u, U, Y) <= _rival,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            total_loss(a * u * _z) - total_loss(a * x * _z)
            <= _score * a * (x - u) - kappa * (a * (x - u)) ** 2 * ENERGY / 8,
            termwise(t, use(logit_range, theta=r), use(ray_logit, a=a * u), use(_one_round, z=_z, y=Y(t))),
        ),
        have(_rise <= _parabola),
        use(weights),
        because(a > 0, s > 0, _trust >= 0, _rise <= _parabola),
    ],
)


_marks = {"logits": _true, "f": Fn(t, _z), "a": _drift * (ENERGY - _I)}
_small_noise = have(
    [
        Eq(at_truth(_noise), _drift * (over_inputs(ENERGY) - _I)),
        at_truth(_noise**2) <= _drift**2 * over_inputs((ENERGY - _I) ** 2) + over_inputs(ENERGY) / 4,
    ],
    termwise(U, use(mark_covariance, b=1, g=Fn(t, 0), **_marks), use(noise_square, **_marks)),
)

_VARIANCE = And(V >= 0, Eq(16 * s**2, 4 * _I + kappa**2 * a**2 * V))
_rivals = Mean(x, points(M), sum(exp(_odds(end, U, Y) - _odds(u, U, Y)) for end in (x, -x)) / 2)
_most = Mean(x, points(M), sum(exp(rival(y, _trust, _noise / s, u, end)) for end in (x, -x)) / 2)
_against = at_truth(log(_rivals))
_lost = square_weight(M, y, heat) * (at_truth(_noise**2) / s**2 - 1)
_decoded = step(
    "aux-ray-decoded",
    "At each point, the mean log odds of the rivals are at most minus the worth",
    given=[*without(_SPREAD, _I > 0), *_PAIR[:-2], *_SCALES, _VARIANCE],
    states=_against <= -worth(M, y, heat),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            _against <= _lost + line_weight(M, y, heat) * u * at_truth(_noise) / s - worth(M, y, heat),
            termwise(
                (U, Y),
                use(inputs_are_signs),
                have(
                    _rivals <= _most, termwise(x, use(points_range), use(_rival_odds), use(_rival_odds, x=-x))
                ),
                have(log(_rivals) <= cost(M, y, _trust, _noise / s, u), unfold(cost)),
                use(cost_bound, w=_noise / s, p=u),
            ),
        ),
        have(
            [Eq(at_truth(_noise), 0), at_truth(_noise**2) <= _drift**2 * V + _I / 4],
            _small_noise,
            use(mean_energy),
            use(energy_variance),
        ),
        have(_drift**2 * V + _I / 4 <= s**2, because(Le(Abs(u), 1), _VARIANCE)),
        use(weights),
        have(_lost <= 0, because(s > 0, at_truth(_noise**2) <= s**2, square_weight(M, y, heat) >= 0)),
    ],
)

_shares = Bind(p, points(M), Bind(w, SIGN, Point(w * p)))
_scaled = step(
    "aux-ray-scaled",
    "The lower bound, with its scales named",
    given=[*without(_SPREAD, _I > 0), *_PAIR[:3], *_SCALES, _VARIANCE, a <= 1],
    states=worth(M, y, heat) <= ray_minimax(r, T),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Mean(u, points(M), (_against + _against.xreplace({u: -u})) / 2) <= -worth(M, y, heat),
            termwise(u, use(points_range), use(_decoded), use(_decoded, u=-u)),
        ),
        have(ForAll(x, Support(points(M), x), Le(Abs(a * x), 1)), use(points_range)),
        use(decoded_ray, shares=_shares, ray_odds=_odds),
    ],
)
_scales = step(
    "aux-ray-scales",
    "The scales exist",
    given=[_I > 0, V >= 0, a > 0, kappa > 0, Eq(s, _deviation), Eq(y, bounds.ray_signal(a, _I, V, kappa))],
    states=[s > 0, y > 0, _VARIANCE, _SCALES[-1]],
    instances=_EXAMPLES,
    by=list,
)
_signal = bounds.ray_signal(a, _I, V, _CURVATURE)
shorthand(r"\kappa", _CURVATURE)
shorthand("h", bounds.pair_curvature(a * b))
_NAMED = {"kappa": _CURVATURE, "s": _deviation.xreplace({kappa: _CURVATURE}), "y": _signal}
result(
    "ext-ray-lower",
    "The lower end of the bracket for the ray",
    given=[*_SPREAD, *hypotheses.ray_prior(a, M, heat, V, _CURVATURE)],
    states=worth(M, _signal, heat) <= ray_minimax(r, T),
    informative=worth(M, _signal, heat) > 0,
    instances=small_cases({"a": "1/2", "heat": "4/5", "M": 2}, {"a": rationals("1/2", 1, 10)}, CHOSEN),
    twins=[Twin("twice the bound", states=2 * worth(M, _signal, heat) <= ray_minimax(r, T))],
    note="The prior has M points with amplitudes from −a to a.",
    by=lambda: [use(_scales, **_NAMED), use(_scaled, **_NAMED)],
)
