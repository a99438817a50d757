"""What the bracket says about the spectrum: Γ_T/2 − C_B d_T ≤ R_T ≤ Γ_T/2, and R_T ≥ c_B Γ_T."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...vocabulary import minimax_bounds
from ...vocabulary.likelihood import source_mean
from .decoding import worth
from .lower import lag_worth, lower_bound
from .moments import root_deviations
from .upper import upper_bound

_R, _GAMMA = minimax(r, T), spectrum(r, T)
_CASES = small_cases({}, {}, {})
_SMALL = Instances(_CASES.examples)

_exponent, _UNIFORM = Sum(t, 1, T, log(2) - loss(logit(theta, U, t), Y(t))), bounds.uniform_forecast(T)
_flat_regret = [
    use(source_mean, f=Fn(D, log(source(theta, T)(D)))),
    unfold(kl, source, mark_law, inputs, marks, path),
    have(
        Mean(U, signs(T), Mean(Y, mark_law(theta, U, T), _exponent)) <= _UNIFORM,
        termwise((U, Y, t), unfold(loss, psi)),
    ),
]
step(
    "ext-minimax-trivial",
    "Neither minimax regret exceeds T log 2",
    given=[any_order(r, B), T >= 0],
    states=[_R <= _UNIFORM, ray_minimax(r, T) <= _UNIFORM],
    instances=_SMALL,
    by=lambda: [
        have(ForAll(theta, [], regret(theta, FLAT) <= _UNIFORM), *_flat_regret),
        use(minimax_bounds.minimax_at_most, Q=FLAT, c=_UNIFORM),
        use(minimax_bounds.ray_minimax_at_most, Q=FLAT, c=_UNIFORM),
    ],
)


_radius, _zero = Fn(j, r(j) * DEVIATIONS(j)), Fn(j, 0)
_gaussian = bounds.mixture_cost(_radius(j), 0, _radius(j), 0)
_LAG_SCALE = [use(root_deviations), unfold(any_order, scale), at(j)]
half_spectrum = result(
    "ext-half-spectrum",
    "R_T ≤ Γ_T/2 for radii in any order and every horizon",
    given=[any_order(r, B), T >= 1],
    states=_R <= sharp.MIXTURE_SPECTRUM * _GAMMA,
    instances=_CASES,
    twins=[Twin("a tenth of the spectrum", states=_R <= _GAMMA / 10)],
    by=lambda: [
        have(each_lag([_radius(j) >= 0, Eq(scale(r, T, j), 4 * _radius(j) ** 2)]), *_LAG_SCALE),
        use(upper_bound, q=inner(r, r, T), kappa=0, flat=_zero, omega=_radius, extent=_radius),
        have(
            Sum(j, 1, T, _gaussian) <= _GAMMA / 2,
            unfold(spectrum),
            termwise(j, have(_gaussian <= log(1 + 4 * _radius(j) ** 2) / 2, because())),
        ),
    ],
)

# One rule for every lag: a sign up to y = 15/4, and beyond it a lattice of spacing 2 to 8/3.
_SWITCH, _worth = Rational(15, 4), worth(M, y, 1)
_RULE = [y >= 0, Implies(y >= _SWITCH, [M - 1 <= y, y < M]), Implies(y < _SWITCH, Eq(M, 2))]
_SIGNALS = varied({"y": 1, "M": 2, "b": 1}, {"y": "15/4", "M": 4}, {"y": 100, "M": 101}, {"y": "1/100"})
theta_factors = step(
    "aux-share-factors",
    "The two factors of the lattice sum",
    given=[a > 0, a <= Rational(63, 50), x > 0, x <= Rational(1, 16)],
    states=log(a * (1 + 2 * x / (1 - x**3))) <= Rational(35, 100),
    instances=varied({"a": "63/50", "x": "1/16"}, {"a": 1}),
    by=list,
)
theta_ceiling = step(
    "aux-share-theta",
    "The lattice sum at spacings from 2 to 8/3",
    given=[W >= 4, W <= Rational(64, 9)],
    states=log(bounds.theta_bound(W)) <= Rational(35, 100),
    instances=varied({"W": 4}, {"W": 7}),
    by=lambda: [use(theta_factors, a=sqrt(2 * pi / W), x=exp(-2 * pi**2 / W))],
)
_spacing = 2 * y / (M - 1)
lattice_floor = step(
    "aux-share-lattice",
    "A lattice is worth at least log y − 0.85",
    given=[y >= _SWITCH, M - 1 <= y, y < M],
    states=log(y) - Rational(85, 100) <= _worth,
    instances=Instances(_SIGNALS.examples[1:3]),
    by=lambda: [
        have(M >= 4),
        have([_spacing >= 2, _spacing <= Rational(8, 3), log(y) <= log(M)]),
        unfold(worth),
        simplify(),
        use(theta_ceiling, W=_spacing**2),
    ],
)


def _by_the_rule() -> list[Any]:
    strong, weak = lattice_floor.states.lhs, y**2 / (2 * (1 + y**2))
    sign = have(weak <= _worth, unfold(worth), simplify())
    return [
        when(
            y >= _SWITCH,
            use(lattice_floor),
            have([least <= strong for least in _floors], because(y >= _SWITCH)),
        ),
        when(y < _SWITCH, sign, have([least <= weak for least in _floors], because(y >= 0, y <= _SWITCH))),
    ]


_floors = [log(1 + y**2) / 6, log(1 + y**2) / 2 - 1]
worth_floor = step(
    "aux-share-worth",
    "By that rule a lag is worth a sixth of log(1 + y²), and half of it less 1",
    given=_RULE,
    states=[least <= _worth for least in _floors],
    instances=_SIGNALS,
    by=_by_the_rule,
)
_CUT = 8 * b / 3
_weaker = [log(1 + s) / _CUT**2 <= log(1 + y**2), log(1 + s) <= 2 * log(_CUT) + log(1 + y**2)]
lag_floor = step(
    "aux-share-lag",
    "What a lag of scale s is worth, when amplitudes are divided by b",
    given=[*_RULE, b >= 1, Eq(y**2 * _CUT**2, s)],
    states=[3 * log(1 + s) / (128 * b**2) <= _worth, log(1 + s) / 2 - (1 + log(_CUT)) * Min(1, s) <= _worth],
    instances=Instances([each | {"s": y**2 * _CUT**2} for each in _SIGNALS.examples]),
    by=lambda: [use(worth_floor), have(_weaker)],
)

_size = Max(1, B)
_amplitude = Fn(j, r(j) / _size)
_snr = Fn(j, Rational(3, 4) * _amplitude(j) * DEVIATIONS(j))
_counts = Fn(j, If(_snr(j) >= _SWITCH, floor(_snr(j)) + 1, 2))
_total, _mass = Sum(j, 1, T, lag_worth(floor(_counts(j)), _snr(j), 1, 0, 1, 0)), Sum(j, 1, T, _amplitude(j))
scaled_prior = step(
    "aux-share-prior",
    "Amplitudes r_j/max(1, B) keep three quarters of the curvature",
    given=[any_order(r, B), T >= 0],
    states=_total <= _R,
    instances=_SMALL,
    by=lambda: [
        have(each_lag([_amplitude(j) >= 0, _amplitude(j) <= r(j), _snr(j) >= 0]), unfold(any_order)),
        have(_mass <= 1, unfold(any_order)),
        have(
            inner(_amplitude, _amplitude, T) <= _mass, termwise(k, have(Sum(m, k, k, _amplitude(k)) <= _mass))
        ),
        use(lower_bound, f=_amplitude, q=1, b=1, heat=1, count=_counts, snr=_snr, tilt=_zero, blend=0),
    ],
)


def _by_lags(bound: Any, *definitions: Any) -> list[Any]:
    lag = [
        have([_snr(j) >= 0, Eq(_snr(j) ** 2 * (8 * _size / 3) ** 2, scale(r, T, j))], *_LAG_SCALE),
        use(lag_floor, M=floor(_counts(j)), y=_snr(j), b=_size, s=scale(r, T, j)),
    ]
    return [use(scaled_prior), have(bound <= _total, unfold(lag_worth, *definitions), termwise(j, *lag))]


share = result(
    "ext-spectrum-share",
    "R_T ≥ c_B Γ_T for radii in any order and every horizon, with c_B = 3/(128 max(1, B)²)",
    given=[any_order(r, B), T >= 0],
    states=bounds.spectrum_share(B) * _GAMMA <= _R,
    instances=_CASES,
    twins=[Twin("a quarter of the spectrum", states=_GAMMA / 4 <= _R)],
    by=lambda: _by_lags(bounds.spectrum_share(B) * _GAMMA, spectrum),
)
step(
    "ext-any-order",
    "Γ_T is the scale of the minimax regret also where the radii rise, or skip lags",
    given=[any_order(r, B), T >= 1],
    states=[share.states, half_spectrum.states],
    instances=varied(
        {"r": ["1/10", "1/2"], "B": 1, "T": 4}, {"r": [0, 1]}, {"r": ["1/4", 0, "3/4"], "T": 1000}
    ),
    by=lambda: [use(share), use(half_spectrum)],
)

_LONG = Instances(
    [{"r": [1], "B": 1, "T": horizon, "c": "1/5"} for horizon in (1000, 1)],
    st.fixed_dictionaries(
        {
            "r": st.sampled_from([[1], ["3/4"]]),
            "B": rationals(1, "5/4", 5),
            "T": st.sampled_from([300, 500, 1000]),
        }
    ),
)
_second_order = _GAMMA / 2 - bounds.dimension_cost(B) * dimension(r, T)
second_order = result(
    "ext-second-order",
    "R_T ≥ Γ_T/2 − C_B d_T for radii in any order and every horizon, with C_B = 1 + log(8 max(1, B)/3)",
    given=[any_order(r, B), T >= 0],
    states=_second_order <= _R,
    informative=_second_order > 0,
    instances=_LONG,
    twins=[Twin("no cost for the dimension", states=_GAMMA / 2 <= _R)],
    by=lambda: _by_lags(_second_order, spectrum, dimension),
)

half_is_best = step(
    "ext-half-is-best",
    "No c below ½ gives R_T ≤ cΓ_T: one lag of radius 1 defeats it at a long enough horizon",
    given=[
        T >= 1,
        Eq(r(1), 1),
        ForAll(j, j >= 2, Eq(r(j), 0)),
        bounds.dimension_cost(1) < (HALF - c) * log(1 + T),
    ],
    states=c * _GAMMA < _R,
    instances=varied(_LONG.examples[0], {"c": "1/10"}),
    by=lambda: [
        have(ForAll(m, [], Sum(j, 1, m, r(j)) <= Sum(j, 1, 1, 1))),
        use(second_order, B=1),
        unfold(spectrum, dimension, scale, rounds),
        have([Eq(_GAMMA, Sum(j, 1, 1, log(1 + T))), Eq(dimension(r, T), Sum(j, 1, 1, 1))]),
    ],
)
