"""Laws of sequences over any alphabet, their predictors, and the regret (10).

Every law is a density with respect to a reference law `letters` on the alphabet, which is the uniform
law if the alphabet is finite. A law of X(1..T+1) is given by its initial law nu and its conditionals
p(t, past, x). Probabilities may be 0.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product

from lagreg.evidence.quadrature import FINE
from lagreg.evidence.values import Assuming, Table, Truth, indices, spot_checked

from ...vocabulary.notation import *
from ...vocabulary.evaluators import is_dominated, is_probability

X, letters, nu = sequence("X"), law("letters", x), function("nu", x)
p, q = function("p", t, X, x), function("q", t, X, x)
P, Q = function("P", X), function("Q", X)


def paths(horizon: Any) -> Any:
    return Product(i, horizon + 1, letters)


def _situations(alphabet: Any, horizon: int) -> Iterator[tuple[int, Table]]:
    """Each round with each past in the alphabet."""
    points = [point for _, point in alphabet(FINE)]
    indices(len(points) ** len(indices(horizon)))
    return ((t, Table(row)) for t in indices(horizon) for row in product(points, repeat=t))


def is_sequential_law(alphabet: Any, initial: Any, kernel: Any, horizon: int) -> Assuming:
    rows = [initial, *(partial(kernel, *situation) for situation in _situations(alphabet, horizon))]
    return spot_checked(min(is_probability(row, alphabet(FINE)) for row in rows))


def is_covered(alphabet: Any, truth: Any, predictor: Any, horizon: int) -> Assuming:
    cases = (
        (*situation, point) for situation in _situations(alphabet, horizon) for _, point in alphabet(FINE)
    )
    truths = (is_dominated(truth(*case), predictor(*case)) for case in cases)
    return spot_checked(min(truths, default=Truth.TRUE))


def _is_density(values: Any) -> Any:
    return And(ForAll(x, [], values >= 0), Eq(Mean(x, letters, values), 1))


sequential_law = define(
    "def-sequential-law",
    "The initial law and each conditional are probability densities",
    "sequential_law",
    (letters, nu, p, T),
    [_is_density(nu(x)), ForAll((t, X), [t >= 1, t <= T], _is_density(p(t, X, x)))],
    evaluator=is_sequential_law,
)
covers = define(
    "def-covers",
    "The predictor q gives mass to each letter that is possible under p",
    "covers",
    (letters, p, q, T),
    ForAll((t, X, x), [t >= 1, t <= T, p(t, X, x) > 0], q(t, X, x) > 0),
    evaluator=is_covered,
    note="After a past that cannot occur p is arbitrary, so it may be taken to be q there.",
)
log_mass = define(
    "def-log-mass",
    "The logarithm of a mass, with the convention 0 log 0 = 0",
    "log0",
    (x,),
    If(x > 0, log(x), 0),
    latex=r"\log_0\left({0}\right)",
)
past = define("def-past", "The first t letters", "past", (X, t), Fn(i, If(And(i >= 1, i <= t), X(i), 0)))


def next_mass(kernel: Any, time: Any) -> Any:
    """What the conditionals give to the letter that follows X(1..time)."""
    return kernel(time, past(X, time), X(time + 1))


joint = define(
    "def-joint",
    "The joint density of X(1..n+1): the initial law times the conditionals",
    "joint",
    (n, nu, p, X),
    lambda joint: If(n <= 0, nu(X(1)), joint(n - 1, nu, p, X) * next_mass(p, n)),
)


def expected(value: Any, horizon: Any = T) -> Any:
    """The mean of a term in X under the source."""
    return Mean(X, paths(horizon), joint(horizon, nu, p, X) * value)


loss_gap = log_mass(next_mass(p, t)) - log_mass(next_mass(q, t))
sequential_regret = define(
    "eq-10",
    "The regret: how much more log loss the predictor expects than the true conditionals do",
    "Reg",
    (letters, nu, p, q, T),
    expected(Sum(t, 1, T, loss_gap)),
    latex=r"\operatorname{{Reg}}_{{{4}}}\left({3}; {2}\right)",
)
step_kl = define(
    "def-step-kl",
    "The relative entropy of the two conditionals after the past X",
    "KL_step",
    (letters, p, q, t, X),
    Mean(x, letters, p(t, X, x) * (log_mass(p(t, X, x)) - log_mass(q(t, X, x)))),
    latex=r"\operatorname{{KL}}\left({1}_{{{3}}} \,\middle\|\, {2}_{{{3}}};\ {4}\right)",
)
path_kl = define(
    "def-path-kl",
    "The relative entropy of two laws of X(1..T+1)",
    "KL_paths",
    (letters, P, Q, T),
    Mean(X, paths(T), P(X) * (log_mass(P(X)) - log_mass(Q(X)))),
    latex=r"\operatorname{{KL}}\left({1} \,\middle\|\, {2}\right)",
)
