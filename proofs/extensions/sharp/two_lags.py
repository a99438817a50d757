"""Two lags show that no constant of (22), (27) or (28) can be improved, and tell the box from the ray."""

from .notation import *
from ...paper.memory import curvature, split
from ...paper.memory.geometry import distance, pairwise
from ...paper.memory.losses import truncated, window
from ...paper.memory.profiles import box_distortion, extremal, ray_distortion
from ...paper.memory.theorem import distortion_bounds, tail_weights, truncation
from .distortion import distortion_below_bias, sharp_distortion

_ONE_SIDE = Or(And(a >= c, b >= c), And(a <= -c, b <= -c))
flat_coins = step(
    "aux-flat-coins",
    "Two logits that lie beyond c on one side meet no curvature above κ_c",
    given=[c >= 0, _ONE_SIDE],
    states=curvature.logit_kl <= kl_lower(c) * (a - b) ** 2,
    by=lambda: curvature.by_curvature(
        Le,
        kappa(c),
        have(Le(Abs(c), Abs(curvature.between)), because(c >= 0, _ONE_SIDE, s >= 0, s <= 1)),
        use(curvature.kappa_falls, z=c, B=curvature.between),
        use(curvature.slope_form, z=curvature.between),
    ),
)

two_lags = define(
    "def-two-lags",
    "Two values, and zeros after them",
    "two_lags",
    (b, x),
    Fn(j, If(Eq(j, 1), b, If(Eq(j, 2), x, 0))),
    evaluator=lambda b, x: [b, x],
    latex=r"\left({0}, {1}, 0, \ldots\right)",
)
_pair, _energy = two_lags(b, x), (T - 1) * x**2
_SIZES = [(3, 3, "1/10"), ("99/10", 10, "1/1000"), ("1/2", "1/2", "1/4")]
PAIRS = Instances([{"b": b, "B": B, "x": x, "T": T} for b, B, x in _SIZES for T in (3, 10**6)])
pair_envelope = step(
    "aux-two-lags-envelope",
    "Two falling radii are an envelope, and lie in its box",
    given=[x >= 0, x <= b, b + x <= B],
    states=[envelope(_pair, B), in_box(_pair, _pair), in_box(two_lags(0, x), _pair)],
    by=lambda: [
        unfold(envelope, in_box, two_lags),
        have(ForAll(m, m >= 0, Sum(j, 1, m, _pair(j)) <= Sum(j, 1, 1, b) + Sum(j, 2, 2, x)), termwise(j)),
    ],
)
_tail = tail_energy(_pair, T, 1)
_margin, _eta = Abs(b) - Abs(x), logit(_pair, U, t)
_kept, _dropped = logit(_pair, window(U, t, 1), t), split.omitted(_pair, U, t, 1)
_loss, _square = (Mean(U, signs(T), value) for value in (coin_kl(sigma(_eta), sigma(_kept)), _dropped**2))
_omitted = Sum(t, 1, T, Sum(j, 2, t, _pair(j) ** 2))
_AT_INPUTS = [
    use(split.logit_parts, theta=_pair, h=1, W=U),
    have(Or(Eq(U(t), 1), Eq(U(t), -1)), unfold(signs)),
    have(Eq(_kept, Sum(j, 1, 1, b * U(t))), unfold(logit, window, two_lags), termwise(j)),
    have(
        [side * _dropped <= Sum(j, 2, 2, Abs(x)) for side in (1, -1)],
        have(Le(Abs(U(t - 1)), 1), unfold(signs)),
        unfold(split.omitted, two_lags),
        termwise(j),
    ),
    use(flat_coins, a=_eta, b=_kept, c=_margin),
]
_IN_A_ROUND = [
    have(_loss <= kl_lower(_margin) * _square, termwise(U, *_AT_INPUTS)),
    use(split.split, theta=_pair, h=1, G=Fn((U, y), y**2)),
]
_bias, _SMALLER = bias(_pair, T, 1), Le(Abs(x), Abs(b))
pair_losses = step(
    "aux-two-lags-losses",
    "The tail is the second lag, and a large first lag keeps both logits where the curvature is small",
    given=[T >= 2],
    states=[
        Eq(_tail, _energy),
        distortion(_pair, T, 1) <= _bias,
        Implies(_SMALLER, _bias <= kl_lower(_margin) * _tail),
    ],
    instances=PAIRS,
    by=lambda: [
        have(Eq(_tail, Sum(j, 2, 2, _energy)), unfold(tail_energy, two_lags, rounds), termwise(j)),
        use(distortion_below_bias, theta=_pair, h=1),
        use(tail_weights, theta=_pair, h=1),
        when(_SMALLER, have(Sum(t, 1, T, _loss) <= kl_lower(_margin) * _omitted, termwise(t, *_IN_A_ROUND))),
    ],
)

_edge, _centre = two_lags(B - x, x), two_lags(0, x)
lower_is_sharp = step(
    "ext-memory-lower-sharp",
    "For every B the lower constant κ_B/2 is sharp: θ = (B − x, x) comes within a factor e^(2x) of it",
    given=[x > 0, 2 * x <= B, T >= 2],
    states=[
        envelope(_edge, B),
        in_box(_edge, _edge),
        tail_energy(_edge, T, 1) > 0,
        distortion(_edge, T, 1) <= exp(2 * x) * sharp.distortion_lower(B) * tail_energy(_edge, T, 1),
        bias(_edge, T, 1) <= exp(2 * x) * kl_lower(B) * tail_energy(_edge, T, 1),
    ],
    instances=PAIRS,
    by=lambda: [
        use(pair_envelope, b=B - x),
        use(pair_losses, b=B - x),
        have(kappa(B - 2 * x) <= exp(2 * x) * kappa(B), because(x > 0)),
    ],
)
upper_is_sharp = step(
    "ext-memory-upper-sharp",
    "For every B the upper constant 1/8 is sharp: θ = (0, x) comes within a factor 1 − x² of it",
    given=[x > 0, 2 * x <= B, T >= 2],
    states=[
        envelope(two_lags(x, x), B),
        in_box(_centre, two_lags(x, x)),
        tail_energy(_centre, T, 1) > 0,
        KL_UPPER * (1 - x**2) * tail_energy(_centre, T, 1) <= distortion(_centre, T, 1),
        KL_UPPER * (1 - x**2) * tail_energy(_centre, T, 1) <= bias(_centre, T, 1),
    ],
    instances=PAIRS,
    by=lambda: [
        use(pair_envelope, b=x),
        use(pair_envelope, b=x, B=2 * x),
        use(pair_losses, b=0),
        use(sharp_distortion, theta=_centre, r=two_lags(x, x), B=2 * x, h=1),
        have(KL_UPPER * (1 - x**2) <= kl_lower(2 * x), because()),
    ],
)

_edge_cut, _centre_cut = truncated(_edge, 1), truncated(_centre, 1)
step(
    "ext-22-tight",
    "The same two points, each against its truncation, show that neither constant of (22) can be improved",
    given=lower_is_sharp.given,
    states=[
        *lower_is_sharp.states[:2],
        in_box(_edge_cut, _edge),
        distance(_edge, _edge_cut, T) > 0,
        pairwise(_edge, _edge_cut, T) <= exp(2 * x) * kl_lower(B) * distance(_edge, _edge_cut, T),
        *upper_is_sharp.states[:2],
        in_box(_centre_cut, two_lags(x, x)),
        distance(_centre, _centre_cut, T) > 0,
        KL_UPPER * (1 - x**2) * distance(_centre, _centre_cut, T) <= pairwise(_centre, _centre_cut, T),
    ],
    instances=Instances([{"B": bound, "x": "1/10", "T": 3} for bound in (3, 1, "1/5")]),
    by=lambda: [
        use(lower_is_sharp),
        use(upper_is_sharp),
        use(truncation, theta=_edge, r=_edge, h=1),
        use(truncation, theta=_centre, r=two_lags(x, x), h=1),
    ],
)

# On the ray, a small amplitude omits little energy, and a large one meets little curvature.
_point, _room, _ray = two_lags(a * b, a * x), Abs(a * b) - Abs(a * x), on_ray(a, _pair)
_ON_THE_RAY = [
    have(Eq(_ray, _point), unfold(on_ray, two_lags), extensional(_ray, _point, j)),
    have([Le(Abs(a * x), Abs(a * b)), Eq(_room**2, a**2 * (b - x) ** 2)], because(x > 0, x < b)),
    have(distortion(_ray, T, 1) <= kl_lower(_room) * a**2 * _energy, use(pair_losses, b=a * b, x=a * x)),
    obtain(z, Eq(z, _room), at(_room)),
    have(z**2 * kappa(z) <= Rational(1, 2), because()),
    have(kappa(_room) * a**2 <= 1 / (2 * (b - x) ** 2)),
]
_on_ray, _small = ray_distortion(_pair, T, 1), _energy / (4 * (b - x) ** 2)
_in_box = box_distortion(_pair, T, 1)
_EACH = use(distortion_bounds, r=_pair, B=b + x, h=1), use(extremal, r=_pair, B=b + x, h=1)
_BELOW_WORST = bounded(_in_box, KL_UPPER * _tail, _pair, theta, *_EACH)
unbounded_ratio = step(
    "ext-profile-ratio",
    "For two lags, the worst distortions of the box and the ray can differ by a factor of order B² or more",
    given=[x > 0, x < 1, x < b, T >= 2],
    states=[
        _on_ray <= _small,
        (1 - x**2) * _energy * KL_UPPER <= _in_box,
        _in_box > 0,
        (1 - x**2) * (b - x) ** 2 / 2 * _on_ray <= _in_box,
    ],
    instances=PAIRS,
    note="The envelope is (b, x), with B = b + x.",
    by=lambda: [
        have(_on_ray <= _small, unfold(ray_distortion), bounded(_on_ray, _small, 1, a, *_ON_THE_RAY)),
        # The box of (b, x) holds (0, x), which meets the largest curvature.
        use(pair_envelope, B=b + x),
        have(distortion(_centre, T, 1) <= _in_box, unfold(box_distortion), _BELOW_WORST, at(_centre)),
        use(upper_is_sharp, B=2 * x),
        use(pair_losses, b=0),
    ],
)
