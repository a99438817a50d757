"""The Bayes mixture (31), its regret, and its consistency from one horizon to the next."""

from ...vocabulary.notation import *
from ..basics.density import coin_density, updated
from .boxes import box_mixture_density, box_prior, exp_of_log
from .evaluators import box_regret_value

IDENTITY = Fn((v, j), v(j))  # on the box, the parameter is the coefficients themselves

# Small enough for the definitions, which integrate by one Gauss rule in each coordinate.
BY_DEFINITION = [
    corner_instance(["1/2", "1/4"], T=2, h=0, theta=["1/2", "-1/8"], a="-3/4"),
    corner_instance(["1"], T=1, h=0, a=1),
    corner_instance(["1"], T=2, h=0, theta=["-1/3"], a="1/3"),
    corner_instance(["3/2"], T=1, h=0, theta=["1/4"], a=0),
]

bayes = define(
    "eq-31",
    "The Bayes mixture under the uniform prior on the box",
    "Q",
    (r, T),
    mixture(box_prior(r, T), lagged(T)),
    latex=r"Q_{{\pi\left({0}\right), {1}}}",
)
bayes_regret = define(
    "def-mixture-regret",
    "The regret of the Bayes mixture",
    "mixture_regret",
    (r, theta, T),
    regret(theta, bayes(r, T)),
    evaluator=box_regret_value,
    instances=Instances(BY_DEFINITION),
    latex=r"\operatorname{{KL}}\left(P_{{{1}, {2}}} \,\middle\|\, Q_{{\pi\left({0}\right), {2}}}\right)",
)

bayes_density = step(
    "aux-bayes-density",
    "The Bayes mixture is a density",
    given=[T >= 0, has_radii(T)],
    states=density(fair_paths(T), bayes(r, T)),
    instances=Instances(BY_DEFINITION[1:]),
    by=lambda: [unfold(bayes, lagged), use(box_mixture_density, n=T, coefficient=IDENTITY)],
)

# The library is exact for one lag at long horizons, and for a few lags at short ones.
SHORT = [
    {"r": polynomial(A, s), "A": "1/2", "s": 2, "B": 1, "theta": r, "T": 3},
    corner_instance(["1"], T=1, h=0),
    corner_instance(["1/2", "0"], T=2, h=0),
    corner_instance(["0"], T=2, h=0),
    corner_instance(["1/2", "1/4", "1/8"], T=3, h=0, theta=["-1/2", "1/4", "-1/8"]),
    corner_instance(["1e-6", "1e-6"], T=2, h=0),
    corner_instance(["20"], T=2, h=0),
]
LONG = [
    corner_instance(["1/10"], T=100, h=0),  # s = 1 exactly
    corner_instance(["1/2", "1/4"], T=20, h=0),
    corner_instance(["1/2"], T=10**5, h=0),
    corner_instance(["1/2"], T=10**5, h=0, theta=["1/10"]),
]
_ONE_LAG = st.builds(
    lambda drawn, T: drawn | {"T": T}, sources(rounds=1, lags=1), st.sampled_from([3, 10, 100, 1000])
)
_DRAWN = st.one_of(sources(rounds=2, lags=2), _ONE_LAG)
EXACT = Instances(
    [example | {"a": 1} for example in (*SHORT, *LONG)],
    st.builds(lambda drawn, a: drawn | {"a": a}, _DRAWN, rationals(-1, 1, 8)),
)


def _longer(parameter: Any, mark: Any) -> Any:
    """The source over T + 1 rounds, on the path continued by the input z and this mark."""
    return source(parameter, T + 1)(path(updated(U, T + 1, z), updated(Y, T + 1, mark)))


def _drop_last_round(mark: int) -> list[Any]:
    drawn, seen = updated(v, T + 1, x), updated(U, T + 1, z)
    earlier = Sum(t, 1, T, log(2) - loss(logit(v, U, t), Y(t)))

    def exponent(size: Any) -> Any:
        return Sum(t, 1, size, log(2) - loss(logit(drawn, seen, t), updated(Y, T + 1, mark)(t)))

    return [
        peel(exponent(T + 1)),
        have(Eq(exponent(T), earlier), unfold(logit), simplify()),
        use(exp_of_log, x=exponent(T + 1), z=earlier - loss(logit(drawn, seen, T + 1), mark), y=2),
        use(coin_density, x=earlier, z=logit(drawn, seen, T + 1)),
    ]


_CONTINUED = [
    {"T": T, "r": radii, "v": ["1/3", "-1/4"], "U": [1, -1], "Y": [1, 0], "x": "1/5", "z": z}
    for T, radii in ((1, ["1/2", "1/4"]), (1, [1]), (2, ["1/2"]))
    for z in (-1, 1)
]
_any_last = Mean(y, FAIR, _longer(updated(v, T + 1, x), y))
source_consistent = step(
    "aux-source-consistent",
    "Averaging over the last mark gives the shorter source, whatever the last input and coefficient are",
    given=[T >= 0],
    states=Eq(_any_last, source(v, T)(path(U, Y))),
    instances=Instances(_CONTINUED),
    by=lambda: [unfold(source, inputs, marks, path), *_drop_last_round(0), *_drop_last_round(1)],
)


def _marginalise() -> list[Any]:
    last = Uniform(-r(T + 1), r(T + 1))
    peeled = [Mean(v, box_prior(r, T), Mean(x, last, _longer(updated(v, T + 1, x), mark))) for mark in (0, 1)]
    return [
        unfold(bayes, mixture, lagged),
        *(peel(Mean(v, box_prior(r, T + 1), _longer(v, mark))) for mark in (0, 1)),
        have(Eq(sum(peeled) / 2, bayes(r, T)(path(U, Y))), termwise((v, x), use(source_consistent))),
    ]


anytime = step(
    "step-4.1-anytime",
    "The mixture for T rounds is the marginal of that for T + 1, so one predictor serves every horizon",
    given=[T >= 0, has_radii(T + 1)],
    states=Eq(
        Mean(y, FAIR, bayes(r, T + 1)(path(updated(U, T + 1, z), updated(Y, T + 1, y)))),
        bayes(r, T)(path(U, Y)),
    ),
    instances=Instances(_CONTINUED),
    note="It holds for each value z of the last input, and so also on average over it.",
    by=_marginalise,
)
