"""Beyond the paper: (28) holds with κ_B/2, and no constant of (22), (27) or (28) can then be improved."""

from lagreg.model.constants import KL_UPPER, kl_lower, sharp_distortion_lower

from ...vocabulary.notation import *
from ...paper.memory.curvature import (
    between,
    by_curvature,
    kappa_falls,
    logit_kl,
    psi_derivatives,
    slope_form,
)
from ...paper.memory.geometry import chain_rule, distance, pairwise, sign_size
from ...paper.memory.losses import (
    WINDOWS,
    bias,
    distortion,
    round_distortion,
    round_loss,
    tail_energy,
    truncated,
    window,
)
from ...paper.memory.rounds import beats_truncation, by_variance, completed
from ...paper.memory.split import logit_parts, older, omitted, retained, round_energy, split
from ...paper.memory.theorem import IN_BOX, energy, tail_weights, truncation
from .blend import sharp_blend_loss

_omitted, _truncation_loss = Sum(t, 1, T, round_energy), Sum(t, 1, T, round_loss(sigma(retained)))
sharp_distortion = result(
    "ext-distortion-lower",
    "The lower half of (28) holds with the constant of (27)",
    given=IN_BOX,
    states=sharp_distortion_lower(B) * energy <= distortion(theta, T, h),
    instances=WINDOWS,
    note="The paper's 2κ_B² is smaller by the factor 4κ_B, which is about 4e^(−B) for large B.",
    twins=[Twin("a constant larger by 5%", states=21 * kl_lower(B) / 20 * energy <= distortion(theta, T, h))],
    by=lambda: [
        unfold(distortion),
        use(tail_weights),
        have(
            kl_lower(B) * _omitted <= Sum(t, 1, T, round_distortion),
            termwise(t, *by_variance(kl_lower(B), use(sharp_blend_loss, mu=older, f=completed))),
        ),
    ],
)

_cut = logit(truncated(theta, h), U, t)
bias_by_rounds = step(
    "aux-bias-by-rounds",
    "The truncation bias is the loss of the rule that drops the omitted part",
    given=[T >= 0],
    states=Eq(bias(theta, T, h), _truncation_loss),
    instances=SOURCES,
    by=lambda: [
        unfold(bias),
        use(chain_rule, v=truncated(theta, h)),
        have(
            Eq(Sum(t, 1, T, round_loss(sigma(_cut))), _truncation_loss),
            termwise((t, U), have(Eq(_cut, retained), unfold(logit, truncated, window), termwise(j))),
        ),
    ],
)
distortion_below_bias = step(
    "ext-distortion-below-bias",
    "The distortion never exceeds the truncation bias",
    given=[T >= 0, h >= 0],
    states=distortion(theta, T, h) <= bias(theta, T, h),
    instances=WINDOWS,
    by=lambda: [
        use(bias_by_rounds),
        unfold(distortion),
        have(distortion(theta, T, h) <= _truncation_loss, termwise(t, use(beats_truncation))),
    ],
)

_ONE_SIDE = Or(And(a >= c, b >= c), And(a <= -c, b <= -c))
flat_coins = step(
    "aux-flat-coins",
    "Two logits that lie beyond c on one side meet no curvature above κ_c",
    given=[c >= 0, _ONE_SIDE],
    states=logit_kl <= kl_lower(c) * (a - b) ** 2,
    instances=Instances(
        [{"a": a, "b": b, "c": c} for a, b, c in [(2, 1, 1), (-3, -4, 2), (5, 7, 0), (1, 3, "1/2")]]
    ),
    by=lambda: by_curvature(
        Le,
        kappa(c),
        have(Le(Abs(c), Abs(between)), because(c >= 0, _ONE_SIDE, s >= 0, s <= 1)),
        use(kappa_falls, z=c, B=between),
        use(slope_form, z=between),
        use(psi_derivatives, z=between),
    ),
)

two_lags = define(
    "def-two-lags",
    "The sequence b, x, 0, 0, ...",
    "two_lags",
    (b, x),
    Fn(j, If(Eq(j, 1), b, If(Eq(j, 2), x, 0))),
    evaluator=lambda b, x: [b, x],
)
_pair = two_lags(b, x)
PAIRS = Instances(
    [{"b": 3, "B": 3, "x": "1/10", "T": 3}, {"b": "99/10", "B": 10, "x": "1/1000", "T": 10**6}],
    st.builds(
        lambda b, share, T: {"b": b, "B": b, "x": min(b, 1) * share, "T": T},
        rationals("1/10", 10),
        rationals("1/100", "1/2"),
        st.sampled_from([3, 10, 1000]),
    ),
)

pair_envelope = step(
    "aux-two-lags-envelope",
    "Two falling radii are an envelope, and lie in its box",
    given=[x >= 0, x <= b, b + x <= B],
    states=[envelope(_pair, B), in_box(_pair, _pair), in_box(two_lags(0, x), _pair)],
    instances=Instances(
        [{"b": 2, "x": 1, "B": 3}, {"b": 1, "x": 1, "B": 5}, {"b": "1/2", "x": 0, "B": "1/2"}]
    ),
    by=lambda: [
        unfold(envelope, in_box, two_lags),
        have(
            ForAll(m, m >= 0, Sum(j, 1, m, _pair(j)) <= B),
            have(Sum(j, 1, m, _pair(j)) <= Sum(j, 1, 1, b) + Sum(j, 2, 2, x), termwise(j)),
        ),
    ],
)
pair_energy = step(
    "aux-two-lags-energy",
    "The tail energy of the second lag",
    given=[T >= 2],
    states=Eq(tail_energy(_pair, T, 1), (T - 1) * x**2),
    instances=PAIRS,
    by=lambda: [
        unfold(tail_energy, two_lags, rounds),
        have(Eq(tail_energy(_pair, T, 1), Sum(j, 2, 2, (T - 1) * x**2)), termwise(j)),
    ],
)


def _first_lag_dominates() -> list[Any]:
    margin, eta = Abs(b) - Abs(x), logit(_pair, U, t)
    kept, dropped = logit(_pair, window(U, t, 1), t), omitted(_pair, U, t, 1)
    loss, square = (Mean(U, signs(T), value) for value in (coin_kl(sigma(eta), sigma(kept)), dropped**2))
    at_inputs = [
        use(logit_parts, theta=_pair, h=1, W=U),
        have(Or(Eq(U(t), 1), Eq(U(t), -1)), unfold(signs)),
        have(Eq(kept, Sum(j, 1, 1, b * U(t))), unfold(logit, window, two_lags), termwise(j)),
        have(
            [dropped <= Sum(j, 2, 2, Abs(x)), -Sum(j, 2, 2, Abs(x)) <= dropped],
            use(sign_size, j=t - 1),
            unfold(omitted, two_lags),
            termwise(j),
        ),
        use(flat_coins, a=eta, b=kept, c=margin),
    ]
    return [
        use(bias_by_rounds, theta=_pair, h=1),
        use(tail_weights, theta=_pair, h=1),
        have(
            Sum(t, 1, T, loss) <= kl_lower(margin) * Sum(t, 1, T, Sum(j, 2, t, _pair(j) ** 2)),
            termwise(
                t,
                have(loss <= kl_lower(margin) * square, termwise(U, *at_inputs)),
                use(split, theta=_pair, h=1, G=Fn((U, y), y**2)),
            ),
        ),
    ]


pair_bias = step(
    "aux-two-lags-bias",
    "A large first lag keeps both logits where the curvature is small",
    given=[Le(Abs(x), Abs(b)), T >= 2],
    states=bias(_pair, T, 1) <= kl_lower(Abs(b) - Abs(x)) * tail_energy(_pair, T, 1),
    instances=PAIRS,
    by=_first_lag_dominates,
)

kappa_shift = step(
    "aux-kappa-shift",
    "Moving in by x multiplies the curvature by at most e^x",
    given=[x >= 0],
    states=kappa(B - x) <= exp(x) * kappa(B),
    by=list,
)
kappa_near_zero = step(
    "aux-kappa-near-zero",
    "Near 0 the curvature is near a quarter",
    states=KL_UPPER * (1 - x**2) <= kl_lower(2 * x),
    by=list,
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
        distortion(_edge, T, 1) <= exp(2 * x) * sharp_distortion_lower(B) * tail_energy(_edge, T, 1),
        bias(_edge, T, 1) <= exp(2 * x) * kl_lower(B) * tail_energy(_edge, T, 1),
    ],
    instances=PAIRS,
    by=lambda: [
        use(pair_envelope, b=B - x),
        have(tail_energy(_edge, T, 1) > 0, use(pair_energy, b=B - x)),
        use(distortion_below_bias, theta=_edge, h=1),
        use(pair_bias, b=B - x),
        use(kappa_shift, x=2 * x),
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
        have(tail_energy(_centre, T, 1) > 0, use(pair_energy, b=0)),
        use(sharp_distortion, theta=_centre, r=two_lags(x, x), B=2 * x, h=1),
        use(kappa_near_zero),
        use(distortion_below_bias, theta=_centre, h=1),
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
