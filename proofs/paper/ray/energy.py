"""Appendix G.2: with high probability the features of the ray have energy at least T r_1²/4."""

from lagreg.model.constants import RAY_TAIL_RATE

from ...vocabulary.notation import *
from ...library.probability.martingales import azuma, continued, draws, is_difference
from ...library.probability.signs import SIGN
from ..mixture.ray import feature

_STARTS = [(["1/2", "1/4", "1/8"], 3), ([1, 1], 4), ([1, 1], 5), ([2], 1)]
_INPUTS = Instances([{"r": r, "U": [1, 1, -1, -1, 1], "t": t, "T": t, "y": -1} for r, t in _STARTS])

predictable = define(
    "def-predictable-part",
    "The part of the feature that the inputs before round t settle",
    "w",
    (r, U, t),
    Sum(j, 2, t, r(j) * U(t + 1 - j)),
    latex=r"w_{{{2}}}\left({1}\right)",
)
_known = predictable(r, U, t)
decomposition = step(
    "eq-165",
    "The feature is r_1 times the fresh input, plus a part that does not depend on it",
    given=[t >= 1],
    states=[Eq(feature(r, U, t), _known + r(1) * U(t)), Eq(predictable(r, continued(U, t, y), t), _known)],
    instances=_INPUTS,
    by=lambda: [unfold(feature, logit, predictable, continued)],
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
    latex=r"I_{{{2}}}\left({1}\right)",
)
chance = define(
    "def-large-chance",
    "The mean of that indicator given the inputs before round t",
    "chance",
    (r, U, t),
    Mean(y, SIGN, large(r, continued(U, t, y), t)),
    latex=r"\mathbb{{E}}\left[I_{{{2}}} \mid \mathcal{{F}}_{{{2} - 1}}\right]\left({1}\right)",
)
_after, _fresh = continued(U, t, y), _known + r(1) * y
_FRESH_INPUT = have(
    ForAll((U, y), [], [Eq(feature(r, _after, t), _fresh), decomposition.states[1]]),
    use(decomposition),
    use(decomposition, U=_after),
    unfold(continued),
)
half_chance = step(
    "eq-167",
    "Given the past, a feature is large with probability at least a half",
    given=[t >= 1],
    states=chance(r, U, t) >= Rational(1, 2),
    instances=_INPUTS,
    by=lambda: [_FRESH_INPUT, use(one_sign_is_large, x=_known, c=r(1)), unfold(chance, large)],
)


def _surprise(inputs: Any) -> Any:
    return large(r, inputs, t) - chance(r, inputs, t)


differences = step(
    "step-G.2-martingale",
    "The centred indicators are martingale differences of modulus at most 1",
    given=[t >= 1],
    states=is_difference(_surprise, SIGN),
    instances=_INPUTS,
    by=lambda: [
        _FRESH_INPUT,
        have(ForAll(y, [], Eq(chance(r, _after, t), chance(r, U, t))), unfold(chance, large)),
        have(Eq(large(r, continued(U, t, U(t)), t), large(r, U, t)), use(decomposition), unfold(large)),
        have(differences.states[1], unfold(chance, large)),
        unfold(chance(r, U, t)),
    ],
)

good = define(
    "def-good-inputs",
    "At least a quarter of the T features are large",
    "good",
    (r, U, T),
    Le(T / 4, Sum(t, 1, T, large(r, U, t))),
    latex=r"{1} \in \mathcal{{H}}_{{{2}}}",
)
BAD_CHANCE, TAIL = Mean(U, signs(T), indicator(Not(good(r, U, T)))), exp(-RAY_TAIL_RATE * T)
_drift = Sum(t, 1, T, _surprise(U))
_shortfall = have(_drift + T / 2 <= Sum(t, 1, T, large(r, U, t)), termwise(t, use(half_chance)))
bad_inputs_are_rare = step(
    "eq-168",
    "Fewer than T/4 features are large with probability at most exp(−T/32)",
    given=[T >= 1],
    states=BAD_CHANCE <= TAIL,
    instances=_INPUTS,
    by=lambda: [
        have(
            BAD_CHANCE <= Mean(U, signs(T), indicator(Le(_drift, -T / 4))),
            unfold(good),
            termwise(U, _shortfall),
        ),
        have(ForAll((U, t), t >= 1, differences.states), use(differences)),
        use(azuma, mu=SIGN, n=T, x=T / 4, X=Fn((t, U), _surprise(U))),
        unfold(signs, draws),
    ],
)

energy = define(
    "def-feature-energy",
    "The sum of the squared features",
    "S",
    (r, U, T),
    Sum(t, 1, T, feature(r, U, t) ** 2),
    latex="S_{{{2}}}",
)
ENOUGH, _LIKELY = energy(r, U, T) >= T * r(1) ** 2 / 4, Mean(U, signs(T), indicator(good(r, U, T)))
good_energy = step(
    "eq-169",
    "The good event has probability at least 1 − exp(−T/32), and on it the energy is at least T r_1²/4",
    given=[r(1) >= 0, T >= 1],
    states=[Implies(good(r, U, T), ENOUGH), _LIKELY >= 1 - TAIL],
    instances=_INPUTS,
    by=lambda: [
        have(r(1) ** 2 * Sum(t, 1, T, large(r, U, t)) <= energy(r, U, T), unfold(large, energy)),
        use(bad_inputs_are_rare),
        have(Eq(_LIKELY + BAD_CHANCE, 1), termwise(v)),
        unfold(good),
    ],
)
