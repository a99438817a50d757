"""Appendix G.2: with high probability the features of the ray have energy at least T r_1²/4."""

from lagreg.model.constants import RAY_TAIL_RATE

from ...vocabulary.notation import *
from ...library.probability.martingales import azuma, continued, draws, is_difference
from ..mixture.ray import feature

SIGN = Bind(x, FAIR, Point(2 * x - 1))
_INPUTS = Instances(
    [
        {"r": radii, "U": [1, 1, -1, -1, 1], "t": time, "T": time, "y": -1}
        for radii in (["1/2", "1/4", "1/8"], [1, 1], [2])
        for time in (3, 4, 1)
    ]
)

predictable = define(
    "def-predictable-part",
    "The part of the feature that the inputs before round t settle",
    "w",
    (r, U, t),
    Sum(j, 2, t, r(j) * U(t + 1 - j)),
    latex=r"w_{{{2}}}\left({0}, {1}\right)",
)
_split = [
    Eq(feature(r, U, t), predictable(r, U, t) + r(1) * U(t)),
    Eq(predictable(r, continued(U, t, y), t), predictable(r, U, t)),
]
decomposition = step(
    "eq-165",
    "The feature is r_1 times the fresh input, plus a part that does not depend on it",
    given=[t >= 1],
    states=_split,
    instances=_INPUTS,
    by=lambda: [
        unfold(feature, logit, predictable, continued),
        have(Eq(feature(r, U, t), predictable(r, U, t) + Sum(j, 1, 1, r(1) * U(t))), termwise(j)),
        have(_split[1], termwise(j)),
    ],
)
one_sign_is_large = step(
    "eq-166",
    "One of the two signs moves any number to modulus at least c",
    states=Max(Abs(x + c), Abs(x - c)) >= c,
    instances=Instances([{"x": at, "c": size} for size in ("1/2", 3) for at in ("1/4", 0, -7)]),
)

large = define(
    "def-large-feature",
    "1 if the feature of round t has modulus at least r_1, and otherwise 0",
    "large",
    (r, U, t),
    indicator(Le(r(1), Abs(feature(r, U, t)))),
    latex=r"I_{{{2}}}\left({0}, {1}\right)",
)
chance = define(
    "def-large-chance",
    "The mean of that indicator given the inputs before round t",
    "chance",
    (r, U, t),
    Mean(y, SIGN, large(r, continued(U, t, y), t)),
)


def _large_after(sign: Any) -> Any:
    return indicator(Le(r(1), Abs(predictable(r, U, t) + r(1) * sign)))


fresh_input = step(
    "aux-large-after-input",
    "Whether a feature is large depends only on its predictable part and the fresh input",
    given=[t >= 1],
    states=Eq(large(r, continued(U, t, y), t), _large_after(y)),
    instances=_INPUTS,
    by=lambda: [
        use(decomposition),
        use(decomposition, U=continued(U, t, y)),
        have(Eq(continued(U, t, y)(t), y), unfold(continued)),
        unfold(large),
    ],
)
chance_formula = step(
    "aux-large-chance",
    "The conditional chance of a large feature, from the two values of the fresh input",
    given=[t >= 1],
    states=Eq(chance(r, U, t), (_large_after(1) + _large_after(-1)) / 2),
    instances=_INPUTS,
    by=lambda: [unfold(chance), use(fresh_input, y=1), use(fresh_input, y=-1)],
)
half_chance = step(
    "eq-167",
    "Given the past, a feature is large with probability at least a half",
    given=[t >= 1],
    states=chance(r, U, t) >= Rational(1, 2),
    instances=Instances(_INPUTS.examples[::-1]),
    by=lambda: [use(chance_formula), use(one_sign_is_large, x=predictable(r, U, t), c=r(1))],
)

chance_is_predictable = step(
    "aux-chance-predictable",
    "The conditional chance does not depend on the fresh input",
    given=[t >= 1],
    states=Eq(chance(r, continued(U, t, y), t), chance(r, U, t)),
    instances=_INPUTS,
    by=lambda: [use(decomposition), use(chance_formula), use(chance_formula, U=continued(U, t, y))],
)


def _surprise(inputs: Any) -> Any:
    return large(r, inputs, t) - chance(r, inputs, t)


_adapted, _at_most_one, _centred = is_difference(_surprise, SIGN)
differences = step(
    "step-G.2-martingale",
    "The centred indicators are martingale differences of modulus at most 1",
    given=[t >= 1],
    states=[_adapted, _at_most_one, _centred],
    instances=_INPUTS,
    by=lambda: [
        have(
            _adapted,
            use(chance_is_predictable, y=U(t)),
            use(fresh_input, y=U(t)),
            use(decomposition),
            unfold(large),
        ),
        have(_at_most_one, unfold(chance, large)),
        have(
            _centred,
            use(chance_is_predictable, y=1),
            use(chance_is_predictable, y=-1),
            unfold(chance(r, U, t)),
        ),
    ],
)

good = define(
    "def-good-inputs",
    "At least a quarter of the T features are large",
    "good",
    (r, U, T),
    Le(T / 4, Sum(t, 1, T, large(r, U, t))),
    latex=r"{1} \in \mathcal{{H}}_{{{2}}}\left({0}\right)",
)
BAD_CHANCE, TAIL = Mean(U, signs(T), indicator(Not(good(r, U, T)))), exp(-RAY_TAIL_RATE * T)
_RUNS = Instances(
    [
        {"r": radii, "T": horizon}
        for radii, horizon in [([1, 1], 5), (["1/2", "1/4"], 6), ([3, 2, 1], 5), ([1], 1)]
    ]
)


def _by_azuma() -> list[Any]:
    drift = Sum(t, 1, T, _surprise(U))
    shortfall = have(
        drift <= Sum(t, 1, T, large(r, U, t)) - Sum(t, 1, T, Rational(1, 2)), termwise(t, use(half_chance))
    )
    always = ForAll(t, [t >= 1, t <= T], differences.states)
    return [
        have(ForAll(U, Support(draws(SIGN, T), U), always), use(differences)),
        use(azuma, mu=SIGN, n=T, x=T / 4, X=Fn((t, U), _surprise(U))),
        have(
            BAD_CHANCE <= Mean(U, signs(T), indicator(Le(drift, -T / 4))),
            unfold(good),
            termwise(U, shortfall),
        ),
        unfold(signs, draws),
    ]


bad_inputs_are_rare = step(
    "eq-168",
    "Fewer than T/4 features are large with probability at most exp(−T/32)",
    given=[T >= 1],
    states=BAD_CHANCE <= TAIL,
    instances=_RUNS,
    by=_by_azuma,
)

energy = define(
    "def-feature-energy",
    "The sum of the squared features",
    "S",
    (r, U, T),
    Sum(t, 1, T, feature(r, U, t) ** 2),
    latex=r"S_{{{2}}}\left({0}, {1}\right)",
)
_ENOUGH = energy(r, U, T) >= T * r(1) ** 2 / 4
_on_good_inputs = step(
    "aux-good-energy",
    "On the good event the energy is at least T r_1²/4",
    given=[r(1) >= 0, good(r, U, T)],
    states=_ENOUGH,
    instances=_INPUTS,
    by=lambda: [
        unfold(good, energy),
        have(r(1) ** 2 * Sum(t, 1, T, large(r, U, t)) <= energy(r, U, T), unfold(large), termwise(t)),
    ],
)
_LIKELY = Mean(U, signs(T), indicator(good(r, U, T)))
good_energy = step(
    "eq-169",
    "The good event has probability at least 1 − exp(−T/32), and on it the energy is at least T r_1²/4",
    given=[r(1) >= 0, T >= 1],
    states=[Implies(good(r, U, T), _ENOUGH), _LIKELY >= 1 - TAIL],
    instances=_INPUTS,
    by=lambda: [
        when(good(r, U, T), use(_on_good_inputs)),
        use(bad_inputs_are_rare),
        have(Eq(_LIKELY + BAD_CHANCE, 1), termwise(v)),
    ],
)
