"""Proposition 3.1: cumulative regret is the relative entropy of the joint laws."""

from functools import reduce
from itertools import product

from flint import arb

from lagreg.evidence.values import Assuming, spot_checked

from ...vocabulary.notation import *
from .alphabets import (
    X,
    expected,
    is_covered,
    is_sequential_law,
    joint,
    letters,
    loss_gap,
    nu,
    p,
    path_kl,
    q,
    sequential_regret,
)
from .conditioning import ALPHABET, PAIR, SCOPE, conditioning, log_ratio, round_kl
from .games import GAMES, members

_regret = sequential_regret(letters, nu, p, q, T)
_redundancy = path_kl(letters, Fn(X, joint(T, nu, p, X)), Fn(X, joint(T, nu, q, X)), T)
redundancy_identity = step(
    "eq-11",
    "Regret is the sum of the mean relative entropies of the rounds, and that of the joint laws",
    given=[*PAIR, T >= 0, ALPHABET],
    states=[Eq(_regret, Sum(t, 1, T, round_kl)), Eq(_regret, _redundancy)],
    instances=GAMES,
    note=SCOPE,
    by=lambda: [
        unfold(sequential_regret, path_kl),
        swap(_regret),
        have(Eq(Sum(t, 1, T, expected(loss_gap)), Sum(t, 1, T, round_kl)), termwise(t, use(conditioning))),
        have(Eq(_regret, _redundancy), termwise(X, use(log_ratio, n=T))),
    ],
)

# A class of sources and a class of predictors, each as a set of conditionals, and a loss on their pairs.
sources, predictors, L = function("sources", p), function("predictors", q), function("L", p, q)
_IN_PLAY = And(Eq(sources(p), 1), Eq(predictors(q), 1))


def _finite_value(truths: Any, guesses: Any, loss: Any) -> Any:
    worst = (
        reduce(arb.max, (arb(loss(truth, guess)) for truth in members(truths))) for guess in members(guesses)
    )
    return reduce(arb.min, worst)


def _is_game(alphabet: Any, initial: Any, truths: Any, guesses: Any, horizon: int) -> Assuming:
    truths, guesses = members(truths), members(guesses)
    laws = [is_sequential_law(alphabet, initial, each, horizon) for each in truths + guesses]
    covered = [is_covered(alphabet, *pair, horizon) for pair in product(truths, guesses)]
    return spot_checked(min(found.value for found in laws + covered))


game = define(
    "def-prediction-game",
    "All sources and predictors share the initial law, and no pair has infinite regret",
    "game",
    (letters, nu, sources, predictors, T),
    ForAll((p, q), _IN_PLAY, And(*PAIR)),
    evaluator=_is_game,
)
game_value = define(
    "def-game-value",
    "The least worst-case loss",
    "value",
    (sources, predictors, L),
    Inf(q, Eq(predictors(q), 1), Sup(p, Eq(sources(p), 1), L(p, q))),
    evaluator=_finite_value,
    latex=r"\inf_{{{1}}} \sup_{{{0}}} {2}",
)
has_value = define(
    "def-game-has-value",
    "Both classes have a member, and the least worst-case loss is finite",
    "has_value",
    (sources, predictors, L),
    [
        ForAll(q, Eq(predictors(q), 1), SupExists(p, Eq(sources(p), 1), L(p, q))),
        SupExists(q, Eq(predictors(q), 1), -Sup(p, Eq(sources(p), 1), L(p, q))),
    ],
    evaluator=lambda truths, guesses, _: bool(members(truths) and members(guesses)),
)

_losses = [Fn((p, q), If(_IN_PLAY, loss, 0)) for loss in (_regret, _redundancy)]
_GAME = [game(letters, nu, sources, predictors, T), has_value(sources, predictors, _losses[0])]
_CLASSES = (
    " The paper's infimum is the case where `predictors` holds every predictor of finite regret. "
    "A loss is set to 0 outside the two classes, where neither extremum looks."
)
same_value = step(
    "eq-12",
    "Minimax regret is minimax redundancy",
    given=[*_GAME, T >= 0, ALPHABET],
    states=Eq(*(game_value(sources, predictors, loss) for loss in _losses)),
    instances=GAMES,
    note=SCOPE + _CLASSES,
    by=lambda: [
        unfold(game),
        extensional(_losses[0], _losses[1], (p, q), when(_IN_PLAY, use(redundancy_identity))),
        have(has_value(sources, predictors, _losses[1])),
    ],
)

_other_start = path_kl(letters, Fn(X, joint(T, nu, p, X)), Fn(X, joint(T, Fn(x, 1), q, X)), T)
_NOT_INSTANTIATED = (
    " No step applies this to the source (13): eq-17 is defined as a redundancy, and rests on nothing here. "
    "For the predictors of Section 5, step-5-half-cancels proves that the divergence is the excess loss."
)
bayes_decomposition = result(
    "prop-3.1",
    "Regret is the relative entropy of the joint laws, so its minimax value is a redundancy",
    given=[T >= 1, ALPHABET],
    states=[Implies(And(*PAIR), And(*redundancy_identity.states)), Implies(_GAME, same_value.states)],
    instances=GAMES,
    note=SCOPE + _CLASSES + _NOT_INSTANTIATED,
    twins=[
        Twin(
            "a predictor with another initial law",
            given=[*PAIR, T >= 1, ALPHABET],
            states=Eq(_regret, _other_start),
        )
    ],
    by=lambda: [when(And(*PAIR), use(redundancy_identity)), when(_GAME, use(same_value))],
)

restate("eq-1", "Regret as a sum over rounds", redundancy_identity)
restate("eq-8", "The minimax regret as minimax redundancy", minimax, same_value)
