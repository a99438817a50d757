"""A lower bound for the ray from the amplitudes −a, 0 and a, decoded by the root of the likelihood."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...paper.converse.capacity import ray_minimax_above_information
from .chernoff import log_tangent, mark_moment
from .information import decoded_source
from .moments import inputs_are_signs, logit_range
from .ray_energy import ENERGY, LARGER_RADII, energy_variance, mean_energy, ray_logit
from .scalars import log_of_product, quartic_gap, tangent_gap
from .variance import over_source

_I, _z = total_information(r, T), logit(r, U, t)
_CHOSEN = {"f": r, "q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "V": bounds.ray_variance(T, q, b)}
_h = bounds.pair_curvature(a * b)
_EXAMPLES = varied(
    {
        "T": 2,
        "r": ["1/2", "1/4"],
        "a": "3/4",
        "p": "1/5",
        "u": 1,
        "x": -1,
        "U": [1, -1],
        "z": "1/2",
        **_CHOSEN,
    },
    {"x": 0},
)

three = define(
    "def-three-points",
    "0 with probability p, and otherwise a fair sign",
    "Three",
    (p,),
    Bind(x, Bernoulli(p), Bind(y, FAIR, Point((1 - x) * (2 * y - 1)))),
)


def _is_point(value: Any) -> Any:
    return Or(Eq(value, -1), Eq(value, 0), Eq(value, 1))


three_range = step(
    "aux-three-range",
    "Its values",
    given=[p >= 0, p <= 1],
    states=ForAll(u, Support(three(p), u), _is_point(u)),
    instances=_EXAMPLES,
    by=lambda: [unfold(three)],
)

_middle = (x + y) / 2
midpoint = step(
    "aux-three-midpoint",
    "The Bhattacharyya distance of two coins",
    given=[(x + y) ** 2 + x**2 + y**2 <= 2 * b**2],
    states=bounds.pair_curvature(b) * (x - y) ** 2 / 32 <= (psi(x) + psi(y)) / 2 - psi(_middle),
    instances=varied({"x": 1, "y": -1, "b": 1}, {"y": 0}),
    by=lambda: [
        *(use(quartic_gap, a=_middle, b=end) for end in (x, y)),
        unfold(tangent_gap),
    ],
)
three_distances = step(
    "aux-three-distance",
    "The same between two of the three amplitudes",
    given=[_is_point(u), _is_point(x), Le(Abs(z), b)],
    states=_h * (a * (x - u) * z) ** 2 / 32
    <= (psi(a * u * z) + psi(a * x * z)) / 2 - psi(a * (u + x) * z / 2),
    instances=_EXAMPLES,
    by=lambda: [
        when(
            u * x <= 0,
            have(Eq((u + x) ** 2 + u**2 + x**2, 2) | Eq((u + x) ** 2 + u**2 + x**2, 0)),
            use(midpoint, x=a * u * z, y=a * x * z, b=a * b),
        ),
    ],
)


def _odds(amplitude: Any) -> Any:
    return -total_loss(amplitude * _z) / 2


_true = Fn(t, logit(on_ray(a * u, r), U, t))
_half_step = Fn(t, a * (x - u) * _z / 2)
_ratio = exp(_odds(a * x) - _odds(a * u))
_rate = _h * a**2 * (x - u) ** 2 / 32
_noise = noise(_half_step).xreplace({logits: _true})
_gaps = Sum(t, 1, T, tangent_gap(_true(t), _true(t) + _half_step(t)))


def _over_marks(body: Any) -> Any:
    return over_coins(body).xreplace({logits: _true})


_mean_odds = -Sum(t, 1, T, tangent_gap(a * u * _z, a * x * _z)) / 2
given_inputs = step(
    "aux-three-marks",
    "Given the inputs, the affinity of two amplitudes falls with G",
    given=[T >= 0, *LARGER_RADII, _is_point(u), _is_point(x), are_signs(U)],
    states=_over_marks(_ratio) <= exp(-_rate * ENERGY),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(_over_marks(_ratio), exp(_mean_odds) * _over_marks(exp(_noise))),
            termwise(
                Y,
                have(
                    Eq(_odds(a * x) - _odds(a * u), _mean_odds + _noise),
                    termwise(t, use(ray_logit, a=a * u), unfold(loss, tangent_gap)),
                ),
                have(Eq(exp(_mean_odds + _noise), exp(_mean_odds) * exp(_noise))),
            ),
        ),
        have(
            _mean_odds + _gaps <= -_rate * ENERGY,
            termwise(
                t,
                use(logit_range, theta=r),
                use(three_distances, z=_z),
                use(ray_logit, a=a * u),
                unfold(tangent_gap),
            ),
        ),
        use(mark_moment, logits=_true, f=_half_step),
        have(exp(_mean_odds) * _over_marks(exp(_noise)) <= exp(_mean_odds) * exp(_gaps)),
        have(Eq(exp(_mean_odds + _gaps), exp(_mean_odds) * exp(_gaps))),
    ],
)

exp_parabola = step(
    "aux-three-parabola",
    "On x ≥ 0, exp(−zx) lies below the parabola that touches it at 1 and meets it at 0",
    given=[x >= 0, z >= 0],
    states=exp(-z * x) <= bounds.affinity(z, (x - 1) ** 2) - z * exp(-z) * (x - 1),
    instances=varied({"x": 2, "z": 1}, {"x": "1/2"}),
    by=lambda: [
        use(exp_remainder, w=1 - x),
    ],
)
exp_remainder = step(
    "aux-three-remainder",
    "The remainder of the exponential, over the square of its argument, increases",
    given=[w <= 1, z >= 0],
    states=exp(z * w) - 1 - z * w <= w**2 * (exp(z) - 1 - z),
    instances=varied({"w": -2, "z": 1}, {"w": "1/2"}),
)

_SPREAD = [T >= 0, *LARGER_RADII, *hypotheses.ray_spread(T, _I, V, q, b)]
_variance = over_inputs((ENERGY - _I) ** 2)
pair_affinity = define(
    "def-pair-affinity", "The bound on an affinity", "affinity", (z, s), bounds.affinity(z, s)
)
energy_moment = step(
    "aux-three-inputs",
    "The mean of exp(−zG/I_T)",
    given=[*_SPREAD, z >= 0],
    states=over_inputs(exp(-z * ENERGY / _I)) <= pair_affinity(z, V / _I**2),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_inputs(exp(-z * ENERGY / _I))
            <= bounds.affinity(z, _variance / _I**2) - z * exp(-z) * (over_inputs(ENERGY) / _I - 1),
            termwise(U, use(exp_parabola, x=ENERGY / _I)),
        ),
        use(mean_energy),
        use(energy_variance),
        have((1 + z) * exp(-z) <= 1, because(z >= 0)),
        unfold(pair_affinity),
    ],
)

_pair = pair_affinity(_rate * _I, V / _I**2)
*_FREE, _POSITIVE = [*_SPREAD, *hypotheses.three_points(a, p, _I, V, b)]


def _at_truth(body: Any) -> Any:
    return over_source(body, on_ray(a * u, r))


two_amplitudes = step(
    "aux-three-pair",
    "The affinity of two amplitudes",
    given=[*_SPREAD, Le(0, _h), _is_point(u), _is_point(x)],
    states=_at_truth(_ratio) <= _pair,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            _at_truth(_ratio) <= over_inputs(exp(-_rate * ENERGY)),
            termwise(U, use(inputs_are_signs), use(given_inputs)),
        ),
        have(_rate * _I >= 0, because(Le(0, _h), _I > 0)),
        use(energy_moment, z=_rate * _I),
    ],
)

_all_pairs = Mean(u, three(p), Mean(x, three(p), _pair))
_normaliser = Mean(x, three(p), exp(_odds(a * x)))
_rivals = Mean(x, three(p), _ratio)
_gain = _at_truth(_odds(a * u) - log(_normaliser))
three_gain = step(
    "aux-three-gain",
    "The decoder's mean log odds for the truth, through the tangent of the logarithm at any c",
    given=[*_SPREAD, Le(0, _h), _is_point(u), c > 0, p >= 0, p <= 1],
    states=1 - log(c) - Mean(x, three(p), _pair) / c <= _gain,
    instances=varied(_EXAMPLES.examples[0] | {"c": "9/10"}, {"u": 0}),
    by=lambda: [
        have(
            1 - log(c) - _at_truth(_rivals) / c <= _gain,
            termwise(
                (U, Y),
                have(
                    Eq(_normaliser, exp(_odds(a * u)) * _rivals),
                    termwise(x),
                ),
                use(log_of_product, a=_normaliser, b=_rivals, x=_odds(a * u), y=log(_rivals)),
                use(log_tangent, x=_rivals, y=c),
            ),
        ),
        have(
            Eq(_at_truth(_rivals), over_inputs(Mean(x, three(p), _over_marks(_ratio)))),
            termwise(U, swap(_over_marks(_rivals))),
        ),
        swap(over_inputs(Mean(x, three(p), _over_marks(_ratio)))),
        have(
            Mean(x, three(p), _at_truth(_ratio)) <= Mean(x, three(p), _pair),
            termwise(x, use(three_range), use(two_amplitudes)),
        ),
    ],
)

_prior = Bind(u, three(p), Point(Fn(j, a * u)))
three_decoded = step(
    "aux-three-decoded",
    "That is a lower bound on the minimax regret",
    given=[*_FREE, c > 0, _all_pairs <= c],
    states=-log(c) <= ray_minimax(r, T),
    instances=varied(_EXAMPLES.examples[0] | {"c": "999/1000"}, {"p": 0}),
    by=lambda: [
        have(
            1 - log(c) - _all_pairs / c <= Mean(u, three(p), _gain),
            termwise(u, use(three_range), use(three_gain)),
        ),
        have(_all_pairs / c <= 1, because(c > 0, _all_pairs <= c)),
        have(
            ForAll(theta, Support(_prior, theta), Le(Abs(theta(1)), 1)),
            obtain(u, [Support(three(p), u), Support(Point(Fn(j, a * u)), theta)]),
            use(three_range),
        ),
        use(
            decoded_source,
            prior=_prior,
            coefficient=Fn((theta, j), on_ray(theta(1), r)(j)),
            odds=Fn((theta, U, Y), _odds(theta(1))),
        ),
        use(ray_minimax_above_information, prior=_prior),
        unfold(along_ray),
    ],
)

three_pairs = step(
    "aux-three-pairs",
    "Two independent draws differ by 0, 1 or 2",
    given=[p >= 0, p <= 1],
    states=Eq(
        Mean(u, three(p), Mean(x, three(p), pair_affinity(z * (x - u) ** 2, s))),
        (p**2 + (1 - p) ** 2 / 2) * pair_affinity(0, s)
        + 2 * p * (1 - p) * pair_affinity(z, s)
        + (1 - p) ** 2 / 2 * pair_affinity(4 * z, s),
    ),
    instances=varied({"p": "1/5", "z": 1, "s": "1/10"}, {"p": 0}),
    by=lambda: [unfold(three), simplify()],
)
_mean = bounds.mean_affinity(a, p, _I, V, _h)
_RATE = bounds.cutoff_rate(a, p, _I, V, _h)
result(
    "ext-ray-three-points",
    "A lower end for the ray, from three amplitudes",
    given=[*_FREE, _POSITIVE],
    states=_RATE <= ray_minimax(r, T),
    informative=_RATE > 0,
    instances=small_cases(
        {"a": 1, "p": 0}, {"a": rationals("1/2", 1, 10), "p": rationals(0, "1/4", 8)}, _CHOSEN
    ),
    twins=[Twin("three times the bound", states=3 * _RATE <= ray_minimax(r, T))],
    by=lambda: [
        have(
            Eq(_all_pairs, _mean), use(three_pairs, z=_h * a**2 * _I / 32, s=V / _I**2), unfold(pair_affinity)
        ),
        use(three_decoded, c=_mean),
    ],
)
