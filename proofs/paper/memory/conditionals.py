"""Every law on a finite alphabet is the product of its conditionals, so Proposition 3.1 covers them all."""

from .notation import *
from ...library.information.densities import is_density_at_atoms
from .alphabets import P
from .games import GAMES
from .losses import spliced

mu = law("mu", X)
is_law = define(
    "def-sequence-density",
    "A probability density of sequences, which may vanish",
    "sequence_density",
    (mu, P),
    {
        "nonnegative": ForAll(X, [], P(X) >= 0),
        "integrable": Integrable(X, mu, P(X)),
        "normalised": Eq(Mean(X, mu, P(X)), 1),
    },
    evaluator=lambda over, values: is_density_at_atoms(over, values, True),
    latex=r"{1} \text{{ is a probability density with respect to }} {0}",
)
marginal = define(
    "def-marginal",
    "The density of the first n letters under the law P of X_{1:T+1}",
    "marginal",
    (letters, P, T, n, X),
    Mean(W, paths(T), P(spliced(W, X, n))),
    latex=r"{1}_{{1:{3}}}\left({4}\right)",
)


def _mass(count: Any, point: Any = X) -> Any:
    return marginal(letters, P, T, count, point)


conditionals = define(
    "def-conditionals",
    "The law of the next letter. After a past that cannot occur it is the uniform one",
    "conditionals",
    (letters, P, T),
    Fn((t, X, x), If(_mass(t) > 0, _mass(t + 1, updated(X, t + 1, x)) / _mass(t), 1)),
    latex=r"p\left[{1}\right]",
    applied=r"p\left[{1}\right]_{{{3}}}\left({5} \mid {4}\right)",
)


def initial(alphabet: Any, law: Any) -> Any:
    return Fn(x, marginal(alphabet, law, T, 1, updated(_NO_PAST, 1, x)))


_NO_PAST, _FINITE = Fn(i, 0), FiniteSupport(letters)
START, KERNEL = initial(letters, P), conditionals(letters, P, T)
_JOINT = {"P": Fn(X, joint(T, nu, p, X)), "U": [1, 0, 1], "f": Fn(x, 2 + x)}
_LAWS = Instances([game | _JOINT for game in GAMES.examples])

causal = step(
    "aux-marginal-causal",
    "A marginal density does not look ahead",
    given=[_FINITE, ForAll(i, within(i, n), Eq(U(i), X(i)))],
    states=Eq(_mass(n, U), _mass(n)),
    instances=_LAWS,
    by=lambda: [unfold(marginal, spliced), termwise(W, extensional(spliced(W, U, n), spliced(W, X, n), i))],
)
_longer = updated(X, n + 1, x)
_summed, _redrawn = Mean(x, letters, _mass(n + 1, _longer)), spliced(updated(W, n + 1, x), X, n)
_swapped = Mean(x, letters, Mean(W, paths(T), P(_redrawn)))
one_more = step(
    "aux-marginal-sums",
    "Summing over the next letter gives the marginal density before it",
    given=[_FINITE, n >= 0, n <= T],
    states=Eq(_summed, _mass(n)),
    instances=_LAWS,
    by=lambda: [
        unfold(marginal, spliced, draws),
        redraw(_mass(n), n + 1),
        swap(Mean(W, paths(T), Mean(x, letters, P(_redrawn)))),
        have(Eq(_summed, _swapped), termwise((x, W), extensional(spliced(W, _longer, n + 1), _redrawn, i))),
    ],
)


def _is_whole(count: Any, point: Any, value: Any, drawn: Any) -> Any:
    """At each end, the splice is one of its two parts."""
    same = extensional(spliced(W, point, count), drawn, i)
    return have(Eq(_mass(count, point), value), unfold(marginal, spliced, draws), termwise(W, same))


_SUM_TO_ONE = [
    unfold(sequential_law, conditionals),
    use(one_more, n=0, X=_NO_PAST),
    _is_whole(0, _NO_PAST, Mean(W, paths(T), P(W)), W),
    have(ForAll((t, X), within(t, T), Eq(Mean(x, letters, KERNEL(t, X, x)), 1)), use(one_more, n=t)),
]


def _one_more_factor() -> list[Any]:
    """A past of no mass has continuations of no mass, since each letter has some under `letters`."""
    last = X(n + 1)
    share = Mean(x, letters, indicator(Eq(x, last)))
    its_own = when(Eq(x, last), use(causal, U=_longer, n=n + 1))
    return [
        use(causal, U=updated(_NO_PAST, 1, X(1)), n=1),
        use(causal, U=past(X, n)),
        use(causal, U=updated(past(X, n), n + 1, last), n=n + 1),
        use(one_more),
        have(_mass(n + 1) * share <= _summed, termwise(x, its_own)),
        have(share > 0, unfold(draws)),
    ]


_product = joint(n, START, KERNEL, X)
_CHARGED = ForAll(y, Support(letters, y), Mean(x, letters, indicator(Eq(x, y))) > 0)
any_law = step(
    "step-3.1-conditionals",
    "A law on a finite alphabet is that of its first letter, times its conditionals",
    given=[_FINITE, _CHARGED, is_law(paths(T), P), T >= 0],
    states=[
        sequential_law(letters, START, KERNEL, T),
        ForAll(X, Support(paths(T), X), Eq(joint(T, START, KERNEL, X), P(X))),
    ],
    instances=_LAWS,
    by=lambda: [
        unfold(is_law),
        have(ForAll((n, X), [], _mass(n) >= 0), unfold(marginal), termwise(W)),
        have(sequential_law(letters, START, KERNEL, T), *_SUM_TO_ONE),
        have(
            ForAll((n, X), [n >= 0, n <= T, Support(paths(T), X)], Eq(_product, _mass(n + 1))),
            induction(n, 0, *_one_more_factor(), unfold(_product, conditionals)),
        ),
        have(ForAll(X, Support(paths(T), X), Eq(_mass(T + 1), P(X))), _is_whole(T + 1, X, P(X), X)),
    ],
)

f = function("f", x)
_first = Mean(X, paths(0), nu(X(1)) * f(X(1)))
first_letter = step(
    "aux-first-letter",
    "The first letter follows the initial law",
    given=[sequences.LAW, T >= 0, _FINITE],
    states=Eq(expected(f(X(1))), Mean(x, letters, nu(x) * f(x))),
    instances=_LAWS,
    by=lambda: [
        use(sequences.consistent, F=Fn(X, f(X(1))), m=0, n=T),
        unfold(draws),
        have(Eq(expected(f(X(1)), 0), _first), termwise(X, unfold(joint(0, nu, p, X)))),
        redraw(_first, 1),
    ],
)
