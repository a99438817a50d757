"""The lower end of the bracket for the ray. The decoder is the likelihood, with G replaced by its mean."""

from sympy import Mul

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...paper.basics.minimax import ray_minimax_above_information
from .decoding import (
    decoding_cost,
    lean,
    lean_facts,
    line_weight,
    rival,
    rivals,
    square_weight,
    weight_sign,
    worth,
)
from .information import decoded_source
from .moments import inputs_are_signs, logit_range, mark_covariance, noise_square
from .points import points, points_range
from .ray_curvature import ON_POINTS, RAY_CURVATURE, ray_round
from .ray_energy import ENERGY, LARGER_RADII, energy_variance, mean_energy, ray_logit
from .scalars import log_of_product
from .variance import over_source

_I = total_information(r, T)
_z = logit(r, U, t)
_CHOSEN = {"f": r, "q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "V": bounds.ray_variance(T, q, b)}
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
        "w": 1,
    }
    | {"kappa": RAY_CURVATURE, "s": _deviation, "y": kappa * a * _I / (4 * s), "W": _I, **_CHOSEN},
    {"T": 1},
    {"M": 3},
)
_GIVEN = [
    T >= 1,
    *LARGER_RADII,
    *hypotheses.ray_spread(T, _I, V, q, b),
    *hypotheses.ray_prior(a, M, heat, V, RAY_CURVATURE),
]
_FREE = _GIVEN[:-2]  # the last two only let the scales exist
# kappa is the curvature, s bounds the standard deviation of the noise, and y is the signal.
_SCALES = [
    kappa > 0,
    Eq(kappa, RAY_CURVATURE),
    s > 0,
    Eq(16 * s**2, 4 * _I + kappa**2 * a**2 * V),
    y > 0,
    Eq(4 * s * y, kappa * a * _I),
]
_trust = If(M >= 3, heat * y, lean(y))


def _fit(amplitude: Any) -> Any:
    return -total_loss(amplitude * _z) + kappa * (ENERGY - _I) * amplitude**2 / 8


def _odds(amplitude: Any) -> Any:
    return _trust / (a * s) * _fit(amplitude)


_true_logits = Fn(t, logit(on_ray(a * p, r), U, t))
_score = noise(Fn(t, _z)).xreplace({logits: _true_logits})
_noise = kappa * (ENERGY - _I) * a * p / 4 + _score

ray_convexity = step(
    "aux-ray-convexity",
    "The corrected likelihood lies below a parabola of fixed curvature",
    given=[
        *LARGER_RADII,
        a > 0,
        M >= 2,
        Eq(kappa, RAY_CURVATURE),
        *ON_POINTS[0],
        *ON_POINTS[1],
        are_signs(U),
    ],
    states=_fit(a * x) <= _fit(a * p) + _noise * a * (x - p) - kappa * _I * (a * (x - p)) ** 2 / 8,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            total_loss(a * p * _z) - total_loss(a * x * _z)
            <= _score * a * (x - p) - kappa * (a * (x - p)) ** 2 * ENERGY / 8,
            termwise(
                t,
                use(logit_range, theta=r),
                use(ray_logit, a=a * p),
                use(ray_round, z=_z, y=Y(t)),
            ),
        )
    ],
)


def _rival(noise_: Any, point_: Any) -> Any:
    return rival(M, y, heat, noise_, noise_ * p + y, p, point_)


_in_units = (w * a * (x - p) - kappa * W * (a * (x - p)) ** 2 / 8) / (a * s)
trusted_parabola = step(
    "aux-ray-trusted",
    "A rival's log odds are a parabola, for a sign as for a lattice",
    given=[M >= 2, *ON_POINTS[0], *ON_POINTS[1]],
    states=Eq(_trust * (w * (x - p) - y * (x - p) ** 2 / 2), _rival(w, x)),
    instances=_EXAMPLES,
    by=lambda: [unfold(rival), when(M <= 2, have([Or(Eq(p, 1), Eq(p, -1)), Or(Eq(x, 1), Eq(x, -1))]))],
)
ray_term = step(
    "aux-ray-term",
    "That parabola, in standard errors",
    given=[M >= 2, a > 0, s > 0, y > 0, Eq(4 * s * y, kappa * a * W), *ON_POINTS[0], *ON_POINTS[1]],
    states=Eq(_trust / (a * s) * (w * a * (x - p) - kappa * W * (a * (x - p)) ** 2 / 8), _rival(w / s, x)),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(
                _in_units,
                w / s * (x - p) - y * (x - p) ** 2 / 2,
            ),
            because(a > 0, s > 0, Eq(4 * s * y, kappa * a * W)),
        ),
        use(trusted_parabola, w=w / s),
        because(
            Eq(_in_units, w / s * (x - p) - y * (x - p) ** 2 / 2),
            trusted_parabola.states.xreplace({w: w / s}),
        ),
    ],
)

_normaliser = Mean(x, points(M), (exp(_odds(a * x)) + exp(_odds(-a * x))) / 2)
_rivals = Mean(x, points(M), (exp(_rival(_noise / s, x)) + exp(_rival(_noise / s, -x))) / 2)
_cost = decoding_cost(M, y, _noise / s, p)


def _one_rival(point_: Any) -> Any:
    parabola = _noise * a * (point_ - p) - kappa * _I * (a * (point_ - p)) ** 2 / 8
    return have(
        exp(_odds(a * point_)) <= exp(_odds(a * p)) * exp(_rival(_noise / s, point_)),
        use(ray_convexity, x=point_),
        use(ray_term, x=point_, w=_noise, W=_I),
        use(
            odds_product,
            a=_trust / (a * s),
            x=_fit(a * point_),
            y=_fit(a * p),
            z=parabola,
            w=_rival(_noise / s, point_),
        ),
    )


odds_product = step(
    "aux-ray-odds",
    "Exponentiating a scaled bound",
    given=[a >= 0, x <= y + z, Eq(w, a * z)],
    states=exp(a * x) <= exp(a * y) * exp(w),
    instances=varied({"a": 2, "x": 1, "y": 1, "z": "1/2", "w": 1}, {"x": 0}),
)

ray_normaliser = step(
    "aux-ray-normaliser",
    "The decoder's log normaliser exceeds the truth's log odds by at most the cost of the noise",
    given=[*_FREE, *_SCALES, *ON_POINTS[0], are_signs(U)],
    states=log(_normaliser) <= _odds(a * p) + _cost,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            _trust / (a * s) >= 0,
            have(lean(y) > 0, use(lean_facts, s=sqrt(1 + y**2))),
            because(lean(y) > 0, heat > 0, y > 0, a > 0, s > 0),
        ),
        have(
            _normaliser <= exp(_odds(a * p)) * _rivals,
            termwise(x, use(points_range), _one_rival(x), _one_rival(-x)),
        ),
        use(rivals, w=_noise / s, u=_noise / s * p + y),
        use(log_of_product, a=_normaliser, b=_rivals, x=_odds(a * p), y=_cost),
    ],
)


def _at_truth(body: Any) -> Any:
    return over_source(body, on_ray(a * p, r))


_drift = kappa * (ENERGY - _I) * a * p / 4
_marks = {"logits": _true_logits, "f": Fn(t, _z), "a": _drift}
ray_noise = step(
    "aux-ray-noise",
    "The noise is centred, and its variance is at most s²",
    given=[*_FREE[:6], Eq(16 * s**2, 4 * _I + kappa**2 * a**2 * V), Le(Abs(p), 1)],
    states=[Eq(_at_truth(_noise), 0), _at_truth(_noise**2) <= s**2],
    instances=_EXAMPLES,
    by=lambda: [
        have(
            [
                Eq(_at_truth(_noise), kappa * a * p * (over_inputs(ENERGY) - _I) / 4),
                _at_truth(_noise**2)
                <= (kappa * a * p) ** 2 * over_inputs((ENERGY - _I) ** 2) / 16 + over_inputs(ENERGY) / 4,
            ],
            termwise(U, use(mark_covariance, b=1, g=Fn(t, 0), **_marks), use(noise_square, **_marks)),
        ),
        use(mean_energy),
        use(energy_variance),
        have(
            p**2 * over_inputs((ENERGY - _I) ** 2) <= V,
        ),
    ],
)

_gain = _at_truth(_odds(a * p) - log(_normaliser))
ray_gain_at = step(
    "aux-ray-decoded",
    "At each point, the mean log odds for the truth are at least the worth",
    given=[*_FREE, *_SCALES, *ON_POINTS[0]],
    states=worth(M, y, heat) <= _gain,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            worth(M, y, heat)
            + square_weight(M, y, heat) * (1 - _at_truth(_noise**2) / s**2)
            - line_weight(M, y, heat) * p * _at_truth(_noise) / s
            <= _gain,
            termwise((U, Y), use(inputs_are_signs), use(ray_normaliser)),
        ),
        use(ray_noise),
        have(_at_truth(_noise**2) / s**2 <= 1, because(s > 0, _at_truth(_noise**2) <= s**2)),
        use(weight_sign),
    ],
)

_prior = Bind(p, points(M), Bind(u, FAIR, Point(Fn(j, a * (2 * u - 1) * p))))
ray_scaled = step(
    "aux-ray-scaled",
    "The lower bound, with its scales named",
    given=[*_FREE, *_SCALES],
    states=worth(M, y, heat) <= ray_minimax(r, T),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            worth(M, y, heat) <= Mean(p, points(M), (_gain + _gain.xreplace({p: -p})) / 2),
            termwise(p, use(points_range), use(ray_gain_at), use(ray_gain_at, p=-p)),
        ),
        use(
            decoded_source,
            prior=_prior,
            coefficient=Fn((theta, j), on_ray(theta(1), r)(j)),
            odds=Fn((theta, U, Y), _odds(theta(1))),
        ),
        have(
            ForAll(theta, Support(_prior, theta), Le(Abs(theta(1)), 1)),
            obtain(p, [Support(points(M), p), Support(_prior.args[2], theta)]),
            use(points_range),
        ),
        use(ray_minimax_above_information, prior=_prior),
        unfold(along_ray),
    ],
)

_signal = bounds.ray_signal(a, _I, V, RAY_CURVATURE)
ray_lower_bound = result(
    "ext-ray-lower",
    "The lower end of the bracket for the ray",
    given=_GIVEN,
    states=worth(M, _signal, heat) <= ray_minimax(r, T),
    informative=worth(M, _signal, heat) > 0,
    instances=small_cases({"a": "1/2", "heat": "4/5", "M": 2}, {"a": rationals("1/2", 1, 10)}, _CHOSEN),
    twins=[Twin("twice the bound", states=2 * worth(M, _signal, heat) <= ray_minimax(r, T))],
    note="The prior has M points with amplitudes from −a to a; heat is the t of `bounds`.",
    by=lambda: [
        use(ray_scales, W=_I, kappa=RAY_CURVATURE),
        use(ray_scaled, kappa=RAY_CURVATURE, s=_deviation.xreplace({kappa: RAY_CURVATURE}), y=_signal),
    ],
)
_root = sqrt(4 * W + kappa**2 * a**2 * V)
ray_scales = step(
    "aux-ray-scales",
    "The scales exist",
    given=[W > 0, V >= 0, a > 0, kappa > 0],
    states=[
        _root > 0,
        Le(0, 4 * W + kappa**2 * a**2 * V),
        bounds.ray_signal(a, W, V, kappa) > 0,
        Eq(Mul(_root, bounds.ray_signal(a, W, V, kappa), evaluate=False), kappa * a * W),
    ],
    instances=_EXAMPLES,
)
