"""A lower bound for the ray from the amplitudes −a, 0 and a, decoded by the root of the likelihood."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...library.probability.products import moments_bounded
from .information import at_truth, decoded_ray
from .lower_ray import CHOSEN
from .moments import inputs_are_signs, logit_range
from .ray_energy import ENERGY, LARGER_RADII, energy_variance, mean_energy, ray_logit
from .scalars import quartic_gap, tangent_gap

_I, _z, _h = total_information(r, T), logit(r, U, t), bounds.pair_curvature(a * b)
_EXAMPLES = varied(
    {"T": 2, "r": ["1/2", "1/4"], "a": "3/4", "p": "1/5", "u": 1, "x": -1, "z": "1/2", **CHOSEN}, {"x": 0}
)
_POINTS = [Or(Eq(point, -1), Eq(point, 0), Eq(point, 1)) for point in (u, x)]
three = define(
    "def-three-points",
    "0 with probability p, and otherwise a fair sign",
    "Three",
    (p,),
    Bind(x, Bernoulli(p), Bind(y, FAIR, Point((1 - x) * (2 * y - 1)))),
    latex=r"\mathcal{{T}}_{{{0}}}",
)


def _root_odds(true: Any, rival: Any) -> Any:
    return Mean(y, Bernoulli(sigma(true)), exp((loss(true, y) - loss(rival, y)) / 2))


_distance = (psi(x) + psi(u)) / 2 - psi((x + u) / 2)
two_coins = step(
    "aux-three-coins",
    "The Bhattacharyya affinity of two coins",
    given=[(x + u) ** 2 + x**2 + u**2 <= 2 * b**2],
    states=_root_odds(u, x) <= exp(-bounds.pair_curvature(b) * (x - u) ** 2 / 32),
    instances=varied({"x": 1, "u": -1, "b": 1}, {"u": 0}),
    by=lambda: [
        have(Eq(_root_odds(u, x), exp(-_distance)), unfold(loss, psi, sigma)),
        have(
            bounds.pair_curvature(b) * (x - u) ** 2 / 32 <= _distance,
            *(use(quartic_gap, a=(x + u) / 2, b=end) for end in (x, u)),
            unfold(tangent_gap),
        ),
    ],
)
_rate = _h * a**2 * (x - u) ** 2 / 32
one_round = step(
    "aux-three-round",
    "The same between two of the three amplitudes",
    given=[*_POINTS, Le(Abs(z), b)],
    states=_root_odds(a * u * z, a * x * z) <= exp(-_rate * z**2),
    instances=_EXAMPLES,
    by=lambda: [when(Ne(u, x), use(two_coins, u=a * u * z, x=a * x * z, b=a * b))],
)

exp_remainder = step(
    "aux-three-remainder",
    "The remainder of the exponential, over the square of its argument, increases",
    given=[w <= 1, z >= 0],
    states=exp(z * w) - 1 - z * w <= w**2 * (exp(z) - 1 - z),
    by=list,
)
exp_parabola = step(
    "aux-three-parabola",
    "On x ≥ 0, exp(−zx) lies below the parabola that touches it at 1 and meets it at 0",
    given=[x >= 0, z >= 0],
    states=exp(-z * x) <= bounds.affinity(z, (x - 1) ** 2) - z * exp(-z) * (x - 1),
    by=lambda: [use(exp_remainder, w=1 - x)],
)
_SPREAD = [T >= 0, *LARGER_RADII, *hypotheses.ray_spread(T, _I, V, q, b)]
affinity = define(
    "def-pair-affinity",
    "The bound on an affinity",
    "affinity",
    (z, s),
    bounds.affinity(z, s),
    latex=r"\mathcal{{A}}\left({all}\right)",
)
_parabola = bounds.affinity(z, over_inputs((ENERGY - _I) ** 2) / _I**2) - z * exp(-z) * (
    over_inputs(ENERGY) / _I - 1
)
energy_moment = step(
    "aux-three-inputs",
    "The mean of an exponential of the sum of the squared features",
    given=[*_SPREAD, z >= 0],
    states=over_inputs(exp(-z * ENERGY / _I)) <= affinity(z, V / _I**2),
    instances=_EXAMPLES,
    by=lambda: [
        have(energy_moment.states.lhs <= _parabola, termwise(U, use(exp_parabola, x=ENERGY / _I))),
        use(mean_energy),
        use(energy_variance),
        unfold(affinity),
    ],
)

_odds = Fn((x, U, Y), -Sum(t, 1, T, loss(a * x * _z, Y(t))) / 2)
_ratio, _pair = exp(_odds(x, U, Y) - _odds(u, U, Y)), affinity(_rate * _I, V / _I**2)


def _given_the_inputs() -> list[Any]:
    term, coin = (
        (loss(a * u * _z, y) - loss(a * x * _z, y)) / 2,
        Bernoulli(sigma(logit(on_ray(a * u, r), U, t))),
    )
    total, marks = Sum(t, 1, T, term.xreplace({y: Y(t)})), Product(t, T, coin)
    each = [use(logit_range, theta=r), use(ray_logit, a=a * u), use(one_round, z=_z)]
    return [
        use(inputs_are_signs),
        have(ForAll(t, [t >= 1, t <= T], Mean(y, coin, exp(term)) <= exp(-_rate * _z**2)), *each),
        use(moments_bounded, n=T, laws=Fn(t, coin), term=Fn((t, y), term), u=Fn(t, -_rate * _z**2)),
        have(Eq(Mean(Y, marks, _ratio), Mean(Y, marks, exp(total))), termwise(Y, expand(total))),
        expand(Sum(t, 1, T, -_rate * _z**2)),
    ]


two_amplitudes = step(
    "aux-three-pair",
    "The affinity of two amplitudes",
    given=[*_SPREAD, Le(0, _h), *_POINTS],
    states=at_truth(_ratio) <= _pair,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            at_truth(_ratio) <= over_inputs(exp(-_rate * ENERGY)),
            unfold(coins),
            termwise(U, *_given_the_inputs()),
        ),
        use(energy_moment, z=_rate * _I),
    ],
)

_rivals, _pairs = Mean(x, three(p), _ratio), Mean(x, three(p), _pair)
_VALUES = have(ForAll(x, Support(three(p), x), _POINTS[1]), unfold(three))
log_rivals = step(
    "aux-three-rivals",
    "The mean log odds of the rivals, through the tangent of the logarithm at any c",
    given=[*_SPREAD, Le(0, _h), _POINTS[0], c > 0, p >= 0, p <= 1],
    states=at_truth(log(_rivals)) <= log(c) + _pairs / c - 1,
    instances=varied(_EXAMPLES.examples[0] | {"c": "9/10"}, {"u": 0}),
    by=lambda: [
        have(at_truth(log(_rivals)) <= log(c) + at_truth(_rivals) / c - 1),
        have(Eq(at_truth(_rivals), Mean(x, three(p), at_truth(_ratio))), unfold(three), expand()),
        have(Mean(x, three(p), at_truth(_ratio)) <= _pairs, _VALUES, termwise(x, use(two_amplitudes))),
    ],
)

_mean, _RATE = bounds.mean_affinity(a, p, _I, V, _h), bounds.cutoff_rate(a, p, _I, V, _h)
shorthand(r"\mathcal{E}", _mean)
_all_pairs = Mean(u, three(p), _pairs)
result(
    "ext-ray-three-points",
    "A lower end for the ray, from three amplitudes",
    given=[*_SPREAD, *hypotheses.three_points(a, p, _I, V, b)],
    states=_RATE <= ray_minimax(r, T),
    informative=_RATE > 0,
    instances=small_cases(
        {"a": 1, "p": 0}, {"a": rationals("1/2", 1, 10), "p": rationals(0, "1/4", 8)}, CHOSEN
    ),
    twins=[Twin("three times the bound", states=3 * _RATE <= ray_minimax(r, T))],
    by=lambda: [
        _VALUES,
        obtain(c, Eq(c, _mean), at(_mean)),
        have(Eq(_all_pairs, _mean), unfold(three), simplify(), unfold(affinity)),
        have(
            Mean(u, three(p), at_truth(log(_rivals))) <= log(c) + _all_pairs / c - 1,
            termwise(u, use(log_rivals)),
        ),
        have(_all_pairs / c <= 1, because(c > 0, Eq(_all_pairs, c))),
        use(decoded_ray, shares=three(p), ray_odds=_odds),
    ],
)
