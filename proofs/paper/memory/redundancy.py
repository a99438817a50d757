"""Proposition 3.1: cumulative regret is the relative entropy of the joint laws."""

from lagreg.evidence.values import Assuming, spot_checked

from .notation import *
from . import alphabets
from .alphabets import BOTH, PAIR, SCOPE, covers, infinite_together, log_gap, loss_gap, path_kl, step_kl
from .games import CONTINUOUS, GAMES, members

_round_kl, _losses = step_kl(letters, p, q, t, past(X, t)), Sum(t, 1, T, loss_gap)
_EXIST = [ForAll(X, [], Integrable(x, letters, p(t, X, x) * log_gap(X, x)))]
_EXIST += [sequences.exist(loss_gap, t, T), sequences.exist(_round_kl, t - 1, T)]
has_means = define(
    "def-has-means",
    "The mean of the loss exists, and so do those of each round at each horizon, as on any finite alphabet",
    "has_means",
    BOTH,
    {"loss": Integrable(*expected(_losses).args), "rounds": ForAll(t, within(t, T), _EXIST)},
    latex=r"\text{{the expected losses of }} {3} \text{{ against }} {2} \text{{ exist}}",
)
conditioning = step(
    "step-A.1-conditioning",
    "Given the past, the excess loss of a round averages to the relative entropy of the conditionals",
    given=[PAIR[0], within(t, T), has_means(*BOTH)],
    states=Eq(expected(loss_gap), expected(_round_kl)),
    instances=GAMES,
    note=SCOPE,
    by=lambda: [unfold(has_means, step_kl), use(sequences.tower, test=log_gap)],
)

_truth, _guess = (joint(T, nu, kernel, X) for kernel in (p, q))
_ratio = log_mass(_truth) - log_mass(_guess)
log_ratio = step(
    "step-A.1-chain-rule",
    "On a path that both laws allow, their log ratio is the sum of those of the conditionals",
    given=[*PAIR, T >= 0],
    states=[_truth >= 0, Implies(And(_truth > 0, _guess > 0), Eq(_ratio, _losses))],
    instances=GAMES,
    note=SCOPE,
    by=lambda: [*alphabets.factors(T, p, q), expand(_losses)],
)

_regret = alphabets.sequential_regret(*BOTH)
_redundancy = path_kl(letters, Fn(X, _truth), Fn(X, _guess), T)
_by_round = Sum(t, 1, T, expected(_round_kl))
FINITE_PAIR = [*PAIR, covers(*BOTH), has_means(*BOTH)]
redundancy_identity = step(
    "eq-11",
    "Regret is the sum of the mean relative entropies of the rounds, and that of the joint laws",
    given=[*FINITE_PAIR, T >= 0],
    states=[Eq(_regret, _by_round), Eq(_regret, _redundancy)],
    instances=Instances([*GAMES.examples, CONTINUOUS], GAMES.strategy),
    note=SCOPE,
    by=lambda: [
        have(Eq(Sum(t, 1, T, expected(loss_gap)), _by_round), termwise(t, use(conditioning))),
        unfold(alphabets.sequential_regret, path_kl, covers, has_means),
        swap(_regret),
        dominate(_redundancy, X, _truth * _losses, use(log_ratio)),
        have(Eq(_regret, _redundancy), termwise(X, use(log_ratio))),
    ],
)

# A class of sources and a class of predictors, each as a set of conditionals, and a set of their pairs.
sources = letter(function("sources", p), r"\mathcal{P}", is_set=True)
predictors = letter(function("predictors", q), r"\mathcal{Q}", is_set=True)
good = letter(function("good", p, q), r"\mathcal{S}", is_set=True)
_IN_PLAY = And(Eq(sources(p), 1), Eq(predictors(q), 1))


def _is_game(alphabet: Any, initial: Any, truths: Any, guesses: Any, horizon: int) -> Assuming:
    laws = (sequences.is_sequential_law(alphabet, initial, k, horizon) for k in members(truths, guesses))
    return spot_checked(min(found.value for found in laws))


game = define(
    "def-prediction-game",
    "All sources and predictors share the initial law, and the expectations of each pair exist",
    "game",
    (letters, nu, sources, predictors, T),
    ForAll((p, q), _IN_PLAY, [*PAIR, has_means(*BOTH)]),
    evaluator=_is_game,
    latex=r"{2} \text{{ and }} {3} \text{{ form a game of }} {4} \text{{ rounds}}",
)
guaranteed = define(
    "def-guaranteed",
    "One predictor is good against every source",
    "guaranteed",
    (sources, predictors, good),
    Exists(q, And(Eq(predictors(q), 1), ForAll(p, Eq(sources(p), 1), Eq(good(p, q), 1)))),
    evaluator=lambda ps, qs, good: any(all(good(p, q) == 1 for p in members(ps)) for q in members(qs)),
    inline=True,
)

_GAME = game(letters, nu, sources, predictors, T)
_AT_MOST = [
    Fn((p, q), indicator(And(_IN_PLAY, is_finite(*BOTH), loss <= c)))
    for is_finite, loss in ((alphabets.finite_regret, _regret), (covers, _redundancy))
]
_LEVELS = [guaranteed(sources, predictors, pairs) for pairs in _AT_MOST]
_CLASSES = (
    " Each side of (12) is the infimum of the levels c that can be guaranteed, and +∞ if there are none. "
    "The paper's is the case where 𝒬 holds every causal predictor."
)


_PAIR_BY_PAIR = [
    have([*PAIR, has_means(*BOTH)], unfold(game)),
    have(
        Integrable(*expected(_losses).args),
        unfold(has_means),
        dominate(expected(_losses), X, _truth * _losses),
    ),
    use(infinite_together),
    when(covers(*BOTH), use(redundancy_identity)),
]
same_value = step(
    "eq-12",
    "Minimax regret is minimax redundancy: the same levels can be guaranteed in both games",
    given=[_GAME, T >= 0],
    states=[Implies(*_LEVELS), Implies(*_LEVELS[::-1])],
    instances=GAMES,
    note=SCOPE + _CLASSES,
    by=lambda: [extensional(_AT_MOST[0], _AT_MOST[1], (p, q), when(_IN_PLAY, *_PAIR_BY_PAIR))],
)

_other_start = path_kl(letters, Fn(X, _truth), Fn(X, joint(T, Fn(x, 1), q, X)), T)
_PARTS = [(PAIR, infinite_together), (FINITE_PAIR, redundancy_identity), ([_GAME], same_value)]
bayes_decomposition = result(
    "prop-3.1",
    "Regret is the relative entropy of the joint laws, so its minimax value is a redundancy",
    given=[T >= 0],
    states=[Implies(And(*given), And(*part.states)) for given, part in _PARTS],
    instances=GAMES,
    note=SCOPE + " A separate step shows that every law on a finite alphabet has this form." + _CLASSES,
    twins=[
        Twin("a predictor with another initial law", given=FINITE_PAIR, states=Eq(_regret, _other_start)),
        Twin("every predictor has finite regret", given=PAIR, states=covers(*BOTH)),
    ],
    by=lambda: [when(given, use(part)) for given, part in _PARTS],
)

restate("eq-1", "Regret as a sum over rounds", redundancy_identity)
