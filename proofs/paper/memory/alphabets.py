"""The three sides of (11) for a law p and a causal predictor q, and that they are infinite together."""

from .notation import *
from .games import GAMES

P, Q = function("P", X), function("Q", X)
BOTH = (letters, nu, p, q, T)
PAIR = [sequential_law(letters, nu, kernel, T) for kernel in (p, q)]
SCOPE = (
    "Densities may vanish. Their base law on the alphabet is any law; in the paper it is uniform and finite."
)

log_gap = Fn((X, x), log_mass(p(t, X, x)) - log_mass(q(t, X, x)))
loss_gap = log_mass(p(t, past(X, t), X(t + 1))) - log_mass(q(t, past(X, t), X(t + 1)))
sequential_regret = define(
    "eq-10",
    "The regret: how much more log loss the predictor expects than the true conditionals do",
    "Reg",
    BOTH,
    expected(Sum(t, 1, T, loss_gap)),
    latex=r"\operatorname{{Reg}}_{{{4}}}\left({3}; {2}\right)",
)
step_kl = define(
    "def-step-kl",
    "The relative entropy of the two conditionals after the past X",
    "KL_step",
    (letters, p, q, t, X),
    Mean(x, letters, p(t, X, x) * log_gap(X, x)),
    latex=r"\operatorname{{KL}}\left({1}_{{{3}}}(\cdot \mid {4}) \,\middle\|\, "
    r"{2}_{{{3}}}(\cdot \mid {4})\right)",
)
path_kl = define(
    "def-path-kl",
    "The relative entropy of two laws of X_{1:T+1}",
    "KL_paths",
    (letters, P, Q, T),
    Mean(X, paths(T), P(X) * (log_mass(P(X)) - log_mass(Q(X)))),
    latex=r"\operatorname{{KL}}\left({1} \,\middle\|\, {2}\right)",
)


def if_possible(horizon: Any, statement: Any) -> Any:
    return ForAll(X, Support(paths(horizon), X), Implies(joint(horizon, nu, p, X) > 0, statement))


_ALLOWED = ForAll(x, Support(letters, x), Implies(p(t, past(X, t), x) > 0, q(t, past(X, t), x) > 0))
_EACH_PATH = if_possible(T, joint(T, nu, q, X) > 0)
_EACH_STEP = if_possible(T, ForAll(t, within(t, T), next_mass(q, t) > 0))
_EACH_LETTER = if_possible(t - 1, _ALLOWED)
finite_regret = define(
    "def-finite-regret",
    "No term of the regret is infinite",
    "finite_regret",
    BOTH,
    _EACH_STEP,
    latex=r"\operatorname{{Reg}}_{{{4}}}\left({3}; {2}\right) \text{{ has no infinite term}}",
)
finite_rounds = define(
    "def-finite-rounds",
    "No term of the rounds' relative entropies is infinite",
    "finite_rounds",
    BOTH,
    ForAll(t, within(t, T), _EACH_LETTER),
    latex=r"{2} \ll {3} \text{{ after each possible past in }} {4} \text{{ rounds}}",
)
covers = define(
    "def-covers",
    "No term of the relative entropy of the joint laws is infinite",
    "covers",
    BOTH,
    _EACH_PATH,
    latex=r"{2} \ll {3} \text{{ jointly over }} {4} \text{{ rounds}}",
)


def factors(horizon: Any, *kernels: Any) -> list[Any]:
    return [use(sequences.factors, n=horizon, p=kernel) for kernel in kernels]


_shorter, _row = joint(n - 1, nu, q, X), Mean(x, letters, p(n, past(X, n), x))
one_letter_less = step(
    "aux-covers-earlier",
    "A possible past has a possible continuation, so q covers it too, and each letter that may follow it",
    given=[*PAIR, within(n, T), covers(letters, nu, p, q, n)],
    states=if_possible(n - 1, And(_shorter > 0, _ALLOWED.xreplace({t: n}))),
    instances=GAMES,
    by=lambda: [
        *factors(n - 1, q),
        have(
            ForAll(x, [Support(letters, x), _row.args[2] > 0], _shorter * q(n, past(X, n), x) > 0),
            *(use(sequences.continued, p=kernel) for kernel in (p, q)),
            unfold(covers, draws),
            have(Support(paths(n), updated(X, n + 1, x))),
        ),
        have(Eq(_row, 1), unfold(sequential_law)),
        when(_shorter <= 0, have(_row <= 0, termwise(x))),
    ],
)
_EACH_ROUND = have(
    ForAll(n, [t <= n, n <= T, covers(letters, nu, p, q, n)], [_EACH_LETTER]),
    induction(n, t, use(one_letter_less), have(covers(letters, nu, p, q, n - 1), unfold(covers))),
)
_ON_THE_PATH = [  # the past of a possible path is possible
    have([Support(paths(t - 1), past(X, t)), Support(letters, X(t + 1))], unfold(past, draws)),
    use(sequences.causal, n=t - 1, W=past(X, t)),
    sequences.same_past(past(X, t), X, t),
    have([joint(t - 1, nu, p, X) > 0, next_mass(p, t) > 0], *factors(T, p), *factors(t - 1, p)),
    unfold(finite_rounds),
]
_FINITE = [side(*BOTH) for side in (finite_regret, covers, finite_rounds)]
infinite_together: Any = step(
    "step-A.1-extended",
    "The three sides of (11) are finite together, and otherwise all are infinite",
    given=[*PAIR, T >= 0],
    states=[Implies(_FINITE[side - 1], _FINITE[side]) for side in (1, 2, 0)],
    instances=GAMES,
    note="On a finite alphabet, a side is +∞ exactly if its condition fails, and no term of it is −∞.",
    by=lambda: [
        have(Implies(_FINITE[2], _EACH_STEP), *_ON_THE_PATH),
        have(infinite_together.states[0], unfold(finite_regret, covers), have(_EACH_PATH, *factors(T, p, q))),
        have(Implies(_FINITE[1], ForAll(t, within(t, T), [_EACH_LETTER])), _EACH_ROUND),
        unfold(finite_regret, finite_rounds),
    ],
)
