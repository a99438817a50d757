"""Laws of sequences that are given letter by letter, and conditioning on their past.

Each law is a density with respect to a law `letters` on the alphabet, and may vanish. A law of X(1..n+1)
is given by its initial law nu and its conditionals p(t, past, x).
"""

from functools import partial
from itertools import product

from lagreg.evidence.quadrature import COARSE
from lagreg.evidence.values import Table, indices, spot_checked

from ..probability import moments
from ..probability.martingales import draws
from ..probability.notation import *
from .densities import is_density_at_atoms

X, W, letters, nu = (
    sequence("X"),
    sequence("W"),
    letter(law("letters", x), r"\lambda"),
    letter(function("nu", x), r"\nu_{0}"),
)
p = letter(function("p", t, X, x), applied=r"{0}_{{{1}}}\left({3} \mid {2}\right)")
T = symbols("T", integer=True)
H, test = function("H", X), letter(function("test", X, x), "f")


def is_sequential_law(alphabet: Any, initial: Any, kernel: Any, horizon: int, zeros: bool = True) -> Assuming:
    points = [point for _, point in alphabet(COARSE)]
    indices(len(points) ** len(indices(horizon)))
    rows = (partial(kernel, t, Table(row)) for t in indices(horizon) for row in product(points, repeat=t))
    return spot_checked(min(is_density_at_atoms(alphabet, row, zeros).value for row in (initial, *rows)))


def _is_density(values: Any) -> Any:
    return And(ForAll(x, [], values >= 0), Integrable(x, letters, values), Eq(Mean(x, letters, values), 1))


sequential_law = define(
    "def-sequential-law",
    "The initial law and each conditional are probability densities",
    "sequential_law",
    (letters, nu, p, T),
    {"initial": _is_density(nu(x)), "conditionals": ForAll((t, X), within(t, T), _is_density(p(t, X, x)))},
    evaluator=is_sequential_law,
    latex=r"\left({1}, {2}\right) \text{{ is a sequential law for }} {0} \text{{ up to round }} {3}",
)
log_mass = define(
    "def-log-mass",
    "The logarithm of a mass, with the convention 0 log 0 = 0",
    "log0",
    (x,),
    If(x > 0, log(x), 0),
    latex=r"\log_0\left({0}\right)",
)
past = define(
    "def-past",
    "The first t letters",
    "past",
    (X, t),
    Fn(i, If(within(i, t), X(i), 0)),
    latex=r"{0}_{{1:{1}}}",
)


def next_mass(kernel: Any, time: Any) -> Any:
    """What the conditionals give to the letter that follows X(1..time)."""
    return kernel(time, past(X, time), X(time + 1))


joint = define(
    "def-joint",
    "The joint density of X(1..n+1): the initial law times the conditionals",
    "joint",
    (n, nu, p, X),
    lambda joint: If(n <= 0, nu(X(1)), joint(n - 1, nu, p, X) * next_mass(p, n)),
    latex=r"\left({1} \otimes {2}\right)_{{{0}}}\left({3}\right)",
)


def paths(horizon: Any) -> Any:
    return draws(letters, horizon + 1)


def expected(value: Any, horizon: Any = T) -> Any:
    """The mean of a term in X under the law."""
    return Mean(X, paths(horizon), joint(horizon, nu, p, X) * value)


def same_past(one: Any, other: Any, time: Any) -> Any:
    pasts = past(one, time), past(other, time)
    return have(Eq(*pasts), unfold(past), extensional(*pasts, i))


LAW = sequential_law(letters, nu, p, T)
_LONGER = updated(X, n + 1, x)
_USUAL = {"letters": Bind(x, FAIR, Point(2 * x - 1)), "nu": Fn(x, 1), "F": Fn(X, (3 + X(1)) ** 2), "x": 1}
_USUAL |= {"X": [1, 1, -1], "W": [1, 1, -1, 1], "test": Fn((X, x), (2 + X(1) + x) ** 2), "m": 0, "t": 1}
_USUAL |= {"p": Fn((t, X, x), 1 + x * X(t) / (1 + Abs(x * X(t))))}
_CHAINS = Instances([_USUAL | {"T": size, "n": size} for size in (2, 1)])

causal = step(
    "lib-joint-causal",
    "The joint density does not look ahead",
    given=[n >= 0, ForAll(i, within(i, n + 1), Eq(W(i), X(i)))],
    states=Eq(joint(n, nu, p, W), joint(n, nu, p, X)),
    instances=_CHAINS,
    by=lambda: [induction(n, 0, unfold(joint(n, nu, p, W), joint(n, nu, p, X)), same_past(W, X, n))],
)
continued = step(
    "lib-joint-continued",
    "One more letter multiplies it by the conditional",
    given=[n >= 1],
    states=Eq(joint(n, nu, p, _LONGER), joint(n - 1, nu, p, X) * p(n, past(X, n), x)),
    instances=_CHAINS,
    by=lambda: [unfold(joint(n, nu, p, _LONGER)), use(causal, n=n - 1, W=_LONGER), same_past(_LONGER, X, n)],
)

_joint, _earlier, _last = joint(n, nu, p, X), joint(n - 1, nu, p, X), next_mass(p, n)
_logarithms = Sum(t, 1, n, log_mass(next_mass(p, t)))
_POSSIBLE = And(nu(X(1)) > 0, ForAll(t, within(t, n), next_mass(p, t) > 0))
_PRODUCT = [_earlier > 0, _last > 0, Eq(_joint, _earlier * _last)]
factors = step(
    "lib-joint-factors",
    "A path is possible exactly if each of its letters is, and then the logarithms add",
    given=[LAW, n >= 0, n <= T],
    states=[
        _joint >= 0,
        Implies(_POSSIBLE, _joint > 0),
        Implies(_joint > 0, And(_POSSIBLE, Eq(log_mass(_joint), log_mass(nu(X(1))) + _logarithms))),
    ],
    instances=_CHAINS,
    by=lambda: [
        induction(
            n,
            0,
            have([Implies(n >= 1, _last >= 0), nu(X(1)) >= 0], unfold(sequential_law)),
            unfold(_joint, log_mass),
            peel(_logarithms),
            when([n >= 1, _joint > 0], have(Eq(log(_joint), log(_earlier) + log(_last)), because(*_PRODUCT))),
        )
    ],
)


def exist(value: Any, first: Any, last: Any) -> Any:
    """The mean of a term exists at each of these horizons."""
    return ForAll(k, [k >= first, k <= last], Integrable(*expected(value, k).args))


def _at_each(time: Any, statement: Any) -> Any:
    return ForAll(X, Support(paths(time - 1), X), ForAll(x, Support(letters, x), statement))


def forecast_of(value: Any, time: Any) -> Any:
    """The mean of a term in the next letter x, given X(1..time)."""
    return Mean(x, letters, p(time, past(X, time), x) * value)


_given = forecast_of(test(X, x), n)
_drawn = Mean(x, letters, joint(n, nu, p, _LONGER) * F(_LONGER))
last_letter = step(
    "lib-last-letter",
    "Given the past, the last letter follows the conditional",
    given=[
        *(n >= 1, Integrable(*expected(F(X), n).args), Integrable(*expected(H(X), n - 1).args)),
        _at_each(n, Eq(F(_LONGER), test(X, x))),
        ForAll(X, Support(paths(n - 1), X), [Integrable(*_given.args), Eq(_given, H(X))]),
    ],
    states=Eq(expected(F(X), n), expected(H(X), n - 1)),
    instances=Instances(
        [each | {"F": Fn(X, test(past(X, n), X(n + 1))), "H": Fn(X, _given)} for each in _CHAINS.examples]
    ),
    by=lambda: [
        unfold(draws),
        peel(expected(F(X), n)),
        have(
            ForAll(X, Support(paths(n - 1), X), Eq(_drawn, _earlier * H(X))),
            dominate(_drawn, x, _earlier * _given.args[2], use(continued)),
            have(Eq(_drawn, _earlier * _given), termwise(x, use(continued))),
        ),
        use(moments.sequences.same, mu=paths(n - 1), F=Fn(X, _earlier * H(X)), G=Fn(X, _drawn)),
    ],
)


_SETTLED = ForAll(k, [k >= m + 1, k <= T], _at_each(k, Eq(F(updated(X, k + 1, x)), F(X))))
_row = forecast_of(F(X), n)
_SUMS_TO_ONE = have(ForAll(X, [], Eq(_row, F(X))), unfold(sequential_law), at(n, past(X, n)), expand(_row))
consistent = step(
    "lib-later-letters",
    "The mean of a function of the first m + 1 letters is the same at each horizon",
    given=[LAW, m >= 0, m <= n, n <= T, _SETTLED, exist(F(X), m, T)],
    states=Eq(expected(F(X), n), expected(F(X), m)),
    instances=_CHAINS,
    by=lambda: [induction(n, m, when(n > m, _SUMS_TO_ONE, use(last_letter, H=F, test=Fn((X, x), F(X)))))],
)

_seen, _foreseen = Fn(X, test(past(X, t), X(t + 1))), Fn(X, forecast_of(test(past(X, t), x), t))
_later = updated(X, k + 1, x)
tower = step(
    "lib-conditioning",
    "A function of a letter and its past may first be averaged over the conditional",
    given=[
        *(LAW, within(t, T), ForAll(X, [], Integrable(x, letters, p(t, X, x) * test(X, x)))),
        *(exist(_seen(X), t, T), exist(_foreseen(X), t - 1, T)),
    ],
    states=Eq(expected(_seen(X)), expected(_foreseen(X))),
    instances=_CHAINS,
    by=lambda: [
        have(ForAll((k, X, x), k >= t, Eq(past(_later, t), past(X, t))), same_past(_later, X, t)),
        use(consistent, F=_seen, m=t, n=T),
        use(last_letter, F=_seen, H=_foreseen, test=Fn((X, x), test(past(X, t), x)), n=t),
        use(consistent, F=_foreseen, m=t - 1, n=T),
    ],
)
