"""The lower end of the bracket for the box."""

from sympy import Mul

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...paper.basics.minimax import minimax_above_information
from .chernoff import DRAWN
from .information import decoded_source
from .lag_costs import BIASED, LAG_COST, LAG_EXAMPLES, LAG_WORTH, drawn_within, given_points, mean_lag_cost
from .lattices import LATTICES, drawn_points, lattice_points, on_points, size_of
from .lower_box import decoder, normaliser, normaliser_bound, snr, tilt
from .moments import inputs_are_signs, root_deviations
from .variance import SIGNED, over_signs_of, over_source, statistic

_statistics = Fn(j, statistic(U, Y, T, j))
_lattice = size_of(j) >= 3
_gain = decoder(DRAWN, _statistics) - log(normaliser(_statistics))
_costs = Sum(j, 1, T, LAG_COST)
_worth = Sum(j, 1, T, LAG_WORTH)
mean_gain = step(
    "aux-lower-gain",
    "The decoder's mean log odds for the truth are at least the worth of the lags",
    given=BIASED,
    states=_worth <= Mean(rho, LATTICES, given_points(_gain)),
    instances=Instances(LAG_EXAMPLES.examples[1:]),
    by=lambda: [
        termwise(
            rho,
            have(on_points(rho), use(lattice_points)),
            have(
                -given_points(_costs) <= given_points(_gain),
                termwise(
                    (eps, U, Y),
                    use(inputs_are_signs),
                    use(drawn_points),
                    use(normaliser_bound, truth=SIGNED, stat=_statistics),
                ),
            ),
            have(
                Eq(given_points(_costs), over_signs_of(Sum(j, 1, T, over_source(LAG_COST, DRAWN)))),
                termwise(
                    eps,
                    swap(over_inputs(Sum(j, 1, T, over_source(LAG_COST, DRAWN).args[2]))),
                    have(
                        Eq(
                            over_source(_costs, DRAWN),
                            over_inputs(Sum(j, 1, T, over_source(LAG_COST, DRAWN).args[2])),
                        ),
                        termwise(U, swap(over_source(_costs, DRAWN).args[2])),
                    ),
                ),
            ),
            swap(over_signs_of(Sum(j, 1, T, over_source(LAG_COST, DRAWN)))),
            have(
                Sum(j, 1, T, given_points(LAG_COST)) + _worth <= 0,
                termwise(j, use(mean_lag_cost)),
            ),
        )
    ],
)

_prior = Bind(rho, LATTICES, Bind(eps, signs(T), Point(DRAWN)))
prior_in_box = step(
    "aux-lower-in-box",
    "The prior lives in the box",
    given=[envelope(r, B), T >= 0, each_lag([size_of(j) >= 2, f(j) >= 0, f(j) <= r(j)])],
    states=information(_prior, lagged(T), fair_paths(T)) <= minimax(r, T),
    instances=LAG_EXAMPLES,
    by=lambda: [
        have(
            ForAll(theta, Support(_prior, theta), in_box(theta, r)),
            obtain(rho, [Support(LATTICES, rho), Support(Bind(eps, signs(T), Point(DRAWN)), theta)]),
            obtain(eps, [Support(signs(T), eps), Support(Point(DRAWN), theta)]),
            have(each_lag(Le(Abs(rho(j)), 1)), use(lattice_points)),
            use(inputs_are_signs),
            use(drawn_within),
            have(ForAll(k, k >= 1, r(k) >= 0), unfold(envelope)),
            unfold(in_box),
        ),
        use(minimax_above_information, prior=_prior),
    ],
)

exact_signal = step(
    "aux-lower-exact",
    "The lower bound, when each lattice uses its whole amplitude",
    given=[envelope(r, B), *BIASED, each_lag(f(j) <= r(j))],
    states=_worth <= minimax(r, T),
    instances=LAG_EXAMPLES,
    by=lambda: [
        use(mean_gain),
        use(
            decoded_source,
            prior=_prior,
            coefficient=Fn((theta, j), theta(j)),
            odds=Fn((theta, U, Y), decoder(theta, _statistics)),
        ),
        use(prior_in_box),
        unfold(lagged),
    ],
)

_curvature = bounds.blended_curvature(q, b, blend)
_bias = bounds.blend_bias(q, blend, _curvature)
_total = _worth.xreplace({bias: _bias})
_lag_curvature = If(_lattice, _curvature, bounds.sign_curvature(q, f(j)))
LAG_CHOICES = [
    *hypotheses.box_prior(inner(f, f, T), Sum(j, 1, T, f(j)), q, b, blend, heat),
    each_lag(hypotheses.lag_prior(r(j), f(j), size_of(j), snr(j), tilt(j), implies=Implies)),
    each_lag(*hypotheses.lag_signal(snr(j), f(j), DEVIATIONS(j), _lag_curvature)),
]
_smaller = Fn(j, If(_lattice, snr(j) / (_curvature * DEVIATIONS(j)), f(j)))

bias_exists = step(
    "aux-lower-bias",
    "The bias meets its condition",
    given=[kappa > 0],
    states=Le(blend * q, Mul(8, bounds.blend_bias(q, blend, kappa), kappa, evaluate=False)),
    instances=varied({"kappa": "1/2", "blend": 1, "q": 2}, {"q": 1}),
)
less_amplitude = step(
    "aux-lower-less",
    "A weaker signal comes from a smaller amplitude",
    given=[y > 0, s > 0, kappa >= 0, y <= kappa * a * s],
    states=[
        Le(0, y / (kappa * s)),
        y / (kappa * s) <= a,
        Eq(y, Mul(kappa, s, y / (kappa * s), evaluate=False)),
    ],
    instances=varied({"y": 1, "s": 2, "kappa": "1/2", "a": 3}, {"a": 1}),
)


def _chosen(points_: Any) -> dict[str, Any]:
    amplitude = Fn(j, Min(r(j), c))
    return {
        "f": amplitude,
        "q": inner(f, f, T),
        "b": Sum(j, 1, T, f(j)),
        "count": Fn(j, points_),
        "snr": Fn(j, Rational(99, 100) * _lag_curvature * f(j) * DEVIATIONS(j)),
        "tilt": Fn(j, a * snr(j)),
    }


lower_bound = result(
    "ext-minimax-lower",
    "The lower end of the bracket: a sum of worths over the lags, with no dimension condition",
    given=[envelope(r, B), T >= 0, *LAG_CHOICES],
    states=_total <= minimax(r, T),
    informative=_total > 0,
    instances=small_cases(
        {"c": "1/2", "heat": "4/5", "M": 2, "blend": "1/2", "a": 0},
        {"c": rationals("1/4", "3/4", 10), "a": st.sampled_from([0, "1/2"])},
        _chosen(M),
    ),
    twins=[Twin("twice the bound", states=2 * _total <= minimax(r, T))],
    note="Lag j has the amplitude f(j) and ⌊count(j)⌋ points. In `bounds`, snr(j) is y and heat is t. "
    "A tilt of 0 leaves a sign to its variance.",
    by=lambda: [
        use(root_deviations),
        use(bias_exists, kappa=_curvature),
        have(
            each_lag(
                [
                    _smaller(j) >= 0,
                    _smaller(j) <= f(j),
                    Implies(_lattice, Eq(snr(j), _curvature * _smaller(j) * DEVIATIONS(j))),
                ]
            ),
            when(_lattice, use(less_amplitude, y=snr(j), s=DEVIATIONS(j), kappa=_curvature, a=f(j))),
        ),
        have(
            [inner(_smaller, _smaller, T) <= inner(f, f, T), Sum(j, 1, T, _smaller(j)) <= Sum(j, 1, T, f(j))],
            termwise(k),
        ),
        use(exact_signal, f=_smaller, kappa=_curvature, bias=_bias, deviations=DEVIATIONS),
    ],
)
