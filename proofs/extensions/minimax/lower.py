"""The lower end of the bracket for the box: on average, each lag pays its worth."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...library.information.densities import each
from ...paper.converse.capacity import by_lemma_d1
from ...vocabulary.minimax_bounds import BOX_CLASS
from . import lower_box as box
from .chernoff import DRAWN, drawn_within, tilted_sign
from .decoding import cost, cost_bound, lam, line_weight, square_weight, trust, usable, weights, worth
from .information import decoded_source
from .lower_box import BOXES, IS_LATTICE, LATTICES, SETTING, SIZE, snr, tilt
from .moments import inputs_are_signs, root_deviations
from .points import is_point
from .potential import small_bias
from .variance import SIGNED, fluctuation, over_signs, over_source, unbiased, variance

lag_worth = define(
    "def-lag-worth",
    "What a lag of the box is worth",
    "lag_worth",
    (M, y, heat, lam, q, bias),
    If(
        lam > 0,
        bounds.chernoff_information(y, lam, q),
        worth(M, y, heat) - If(M >= 3, bounds.bias_cost(y, bias, heat), 0),
    ),
    latex=r"\mathcal{{W}}^{{\mathrm{{lag}}}}\left({all}\right)",
)

_cost, _raw = cost(M, y, trust(M, y, heat), fluctuation() / s + mu, p), fluctuation()
_alpha, _slope = square_weight(M, y, heat), (line_weight(M, y, heat) * p + heat * mu) / s
_parabola = _alpha * (over_source(_raw**2) / s**2 - 1) + heat * mu**2 / 2 - worth(M, y, heat)
_given_signs = step(
    "aux-lower-given-signs",
    "The mean cost of a lag without a tilt, also when a lattice misjudges its mean by μ",
    given=[T >= 0, s > 0, heat > 0, *usable(M, y), is_point(p)[1], Implies(M < 3, Eq(mu, 0))],
    states=over_source(_cost) <= _parabola,
    instances=varied(BOXES.examples[0] | {"M": 2, "y": "1/2", "mu": 0}, {"M": 3, "mu": "1/10"}),
    by=lambda: [
        use(weights),
        have([Eq(2 * _alpha * mu, heat * mu), Eq(line_weight(M, y, heat) * mu, 0)]),
        have(
            over_source(_cost) <= _parabola + _slope * over_source(_raw),
            termwise((U, Y), use(cost_bound, w=_raw / s + mu)),
        ),
        use(unbiased),
    ],
)


def _given_points(body: Any) -> Any:
    return over_signs(over_source(body, DRAWN))


_LAG = {"M": SIZE, "y": snr(j), "s": deviations(j)}
_BIASED = [*SETTING, blend >= 0, Eq(blend * q, 8 * bias * kappa)]
_EXAMPLES = Instances([case | {"bias": bounds.blend_bias(q, blend, kappa)} for case in BOXES.examples])
_lag_cost, _lag_worth = box.lag_cost(SIGNED), lag_worth(SIZE, snr(j), heat, tilt(j), q, bias)
_offset, _variance = box.offset(SIGNED), _given_points(fluctuation(DRAWN) ** 2) / deviations(j) ** 2


def _without_tilt() -> list[Any]:
    small = [use(drawn_within), use(small_bias, theta=DRAWN), have(Le(Abs(_offset), bias * snr(j)))]
    return [
        have(
            _given_points(_lag_cost) + _lag_worth <= square_weight(SIZE, snr(j), heat) * (_variance - 1),
            unfold(lag_worth),
            simplify(),
            termwise(
                eps,
                use(inputs_are_signs),
                when(IS_LATTICE, have(_offset**2 <= (bias * snr(j)) ** 2, *small)),
                use(_given_signs, **_LAG, theta=DRAWN, p=SIGNED(j), mu=_offset),
            ),
        ),
        have(_variance <= 1, use(variance, rho=times(f, rho))),
        use(weights, M=SIZE, y=snr(j)),
    ]


_PAYS = _given_points(_lag_cost) + _lag_worth <= 0
_mean_cost = [
    when(tilt(j) <= 0, have(_PAYS, *_without_tilt())),
    when(tilt(j) > 0, have(_PAYS, unfold(lag_worth), simplify(), use(tilted_sign, **_LAG, lam=tilt(j)))),
]

_gain = _given_points(box.decoder(SIGNED) - log(box.NORMALISER))
_costs, _worth = _given_points(Sum(j, 1, T, _lag_cost)), Sum(j, 1, T, _lag_worth)
_prior = Bind(rho, LATTICES, Bind(eps, signs(T), Point(SIGNED)))
_shared = define(
    "def-shared-family",
    "The sources whose coefficients are shares of the amplitudes f",
    "shared",
    (f, T),
    Fn((theta, D), source(times(f, theta), T)(D)),
    latex=r"P_{{{0}\,\cdot, {1}}}",
)
_information = information(_prior, _shared(f, T), fair_paths(T))
_by_decoder = termwise((eps, U, Y), use(box.signed_points), use(box.normaliser_bound, truth=SIGNED))
_given_lattices = [
    have(box.on_points(rho), *box.ON_LATTICES),
    chain(
        _worth,
        ("<=", -Sum(j, 1, T, _given_points(_lag_cost)), termwise(j, *_mean_cost)),
        ("==", -_costs, expand()),
        ("<=", _gain, _by_decoder),
    ),
]
_mean_gain = step(
    "aux-lower-gain",
    "The information of the prior is at least the worth of the lags",
    given=_BIASED,
    states=_worth <= _information,
    instances=Instances(_EXAMPLES.examples[2:]),
    by=lambda: [
        have(_worth <= Mean(rho, LATTICES, _gain), termwise(rho, *_given_lattices)),
        use(
            decoded_source,
            prior=_prior,
            coefficient=Fn((theta, j), f(j) * theta(j)),
            odds=Fn((theta, U, Y), box.decoder(theta)),
        ),
        unfold(_shared),
    ],
)

_in_box = each(in_box(times(f, theta), r))
_shares_in_box = step(
    "aux-lower-shares",
    "The minimax regret is at least the information of any finite prior on such shares",
    given=[any_order(r, B), T >= 0, FiniteSupport(prior), _in_box],
    states=information(prior, _shared(f, T), fair_paths(T)) <= minimax(r, T),
    instances=varied(BOXES.examples[2] | {"prior": Product(j, T, FAIR)}),
    by=lambda: by_lemma_d1(BOX_CLASS, _shared(f, T), times(f, theta)),
)
_exact_signal = step(
    "aux-lower-exact",
    "The lower bound, when each lattice uses its whole amplitude",
    given=[any_order(r, B), *_BIASED, each_lag(f(j) <= r(j))],
    states=_worth <= minimax(r, T),
    instances=Instances(_EXAMPLES.examples[1:]),
    by=lambda: [
        have(
            _in_box.xreplace({prior: _prior}),
            obtain(rho, [Support(LATTICES, rho), Support(_prior.args[2], theta)]),
            obtain(eps, [Support(signs(T), eps), Support(Point(SIGNED), theta)]),
            have(each_lag(Le(Abs(theta(j)), 1)), use(box.signed_points)),
            have(ForAll(j, j > T, [Eq(theta(j), 0), r(j) >= 0]), unfold(any_order, signs)),
            unfold(in_box),
        ),
        use(_shares_in_box, prior=_prior),
        use(_mean_gain),
        because(_worth <= _information, _information <= minimax(r, T)),
    ],
)

_curvature = bounds.blended_curvature(q, b, blend)
shorthand(r"\kappa", _curvature)
_bias = bounds.blend_bias(q, blend, _curvature)
_total = _worth.xreplace({bias: _bias})
_lag_curvature = If(IS_LATTICE, _curvature, bounds.sign_curvature(q, f(j)))
_LAG_CHOICES = [
    *hypotheses.box_prior(inner(f, f, T), Sum(j, 1, T, f(j)), q, b, blend, heat),
    each_lag(hypotheses.lag_prior(r(j), f(j), SIZE, snr(j), tilt(j), implies=Implies)),
    each_lag(*hypotheses.lag_signal(snr(j), f(j), DEVIATIONS(j), _lag_curvature)),
]
_CHOSEN = {
    "f": Fn(j, Min(r(j), c)),
    "q": inner(f, f, T),
    "b": Sum(j, 1, T, f(j)),
    "count": Fn(j, M),
    "snr": Fn(j, Rational(99, 100) * _lag_curvature * f(j) * DEVIATIONS(j)),
    "tilt": Fn(j, a * snr(j)),
}
# A weaker signal comes from a smaller amplitude.
_smaller = Fn(j, If(IS_LATTICE, snr(j) / (kappa * DEVIATIONS(j)), f(j)))
lower_bound = result(
    "ext-minimax-lower",
    "The lower end of the bracket: a sum of worths over the lags, with no dimension condition",
    given=[any_order(r, B), T >= 0, *_LAG_CHOICES],
    states=_total <= minimax(r, T),
    informative=_total > 0,
    instances=small_cases(
        {"c": "1/2", "heat": "4/5", "M": 2, "blend": "1/2", "a": 0},
        {"c": rationals("1/4", "3/4", 10), "a": st.sampled_from([0, "1/2"])},
        _CHOSEN,
    ),
    twins=[Twin("twice the bound", states=2 * _total <= minimax(r, T))],
    note="Lag j has the amplitude f_j, ⌊M_j⌋ points, the signal-to-noise ratio y_j and the tilt λ_j. "
    "A tilt of 0 leaves a sign to its variance.",
    by=lambda: [
        use(root_deviations),
        obtain(kappa, Eq(kappa, _curvature), at(_curvature)),
        have(each_lag([_smaller(j) >= 0, _smaller(j) <= f(j)])),
        have(
            [inner(_smaller, _smaller, T) <= inner(f, f, T), Sum(j, 1, T, _smaller(j)) <= Sum(j, 1, T, f(j))],
            termwise(k),
        ),
        use(_exact_signal, f=_smaller, bias=_bias, deviations=DEVIATIONS),
    ],
)
