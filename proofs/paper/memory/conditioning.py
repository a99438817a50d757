"""Appendix A.1: conditioning on the past, and the chain rule, over any alphabet."""

from ...vocabulary.notation import *
from ..basics.density import updated
from .alphabets import (
    X,
    covers,
    expected,
    joint,
    letters,
    log_mass,
    loss_gap,
    next_mass,
    nu,
    p,
    past,
    paths,
    q,
    sequential_law,
    step_kl,
)
from .games import GAMES

G, W = function("G", X, x), sequence("W")
SCOPE = (
    "Laws are densities with respect to `letters`, the uniform law of the finite alphabet, and may vanish. "
    "If q gives no mass to a possible letter, each side is infinite; that case is left out."
)
ALPHABET = FiniteSupport(letters)
PAIR = [sequential_law(letters, nu, p, T), sequential_law(letters, nu, q, T), covers(letters, p, q, T)]


def _same_past(left: Any, right: Any) -> Any:
    return have(Eq(left, right), unfold(past), extensional(left, right, i))


_changed = updated(X, k, x)
causal = step(
    "aux-joint-causal",
    "The joint density does not look ahead",
    given=[n >= 0, k > n + 1],
    states=Eq(joint(n, nu, p, _changed), joint(n, nu, p, X)),
    instances=GAMES,
    by=lambda: [
        induction(
            n,
            0,
            unfold(joint(n, nu, p, _changed), joint(n, nu, p, X)),
            _same_past(past(_changed, n), past(X, n)),
        )
    ],
)


def _observed(test: Any, time: Any) -> Any:
    return test(past(X, time), X(time + 1))


def _predicted(test: Any, time: Any) -> Any:
    """The mean of test(past, next letter), with the letter drawn from the conditional."""
    return expected(Mean(x, letters, p(time, past(X, time), x) * test(past(X, time), x)), time - 1)


def _last_letter() -> list[Any]:
    longer = updated(X, n + 1, x)
    inner = Mean(x, letters, joint(n, nu, p, longer) * G(past(longer, n), x))
    at_letter = [
        unfold(joint(n, nu, p, longer)),
        use(causal, n=n - 1, k=n + 1),
        _same_past(past(longer, n), past(X, n)),
    ]
    return [
        peel(expected(_observed(G, n), n)),
        have(Eq(Mean(X, paths(n - 1), inner), _predicted(G, n)), termwise((X, x), *at_letter)),
    ]


last_letter = step(
    "aux-last-letter",
    "Given the past, the last letter follows the conditional",
    given=[n >= 1, ALPHABET],
    states=Eq(expected(_observed(G, n), n), _predicted(G, n)),
    instances=GAMES,
    by=_last_letter,
)


def _drop_a_letter() -> list[Any]:
    earlier = Fn((W, x), G(past(W, t), W(t + 1)))
    same = have(
        Eq(_observed(earlier, n), _observed(G, t)), _same_past(past(past(X, n), t), past(X, t)), unfold(past)
    )
    unused = Mean(x, letters, p(n, past(X, n), x) * _observed(earlier, n))
    return [
        use(last_letter, G=earlier),
        have(Eq(expected(_observed(earlier, n), n), expected(_observed(G, t), n)), termwise(X, same)),
        have(
            Eq(_predicted(earlier, n), expected(_observed(G, t), n - 1)),
            unfold(sequential_law),
            termwise(X, same, expand(unused), at(n, past(X, n))),
        ),
    ]


any_letter = step(
    "aux-any-letter",
    "So does each earlier letter, since the later conditionals sum to 1",
    given=[sequential_law(letters, nu, p, T), t >= 1, t <= n, n <= T, ALPHABET],
    states=Eq(expected(_observed(G, t), n), _predicted(G, t)),
    instances=GAMES,
    by=lambda: [induction(n, t, when(Eq(n, t), use(last_letter, n=t)), when(n > t, *_drop_a_letter()))],
)

_gap = Fn((W, x), log_mass(p(t, W, x)) - log_mass(q(t, W, x)))
_kl = Fn((W, x), step_kl(letters, p, q, t, W))
round_kl = expected(_observed(_kl, t))
conditioning = step(
    "step-A.1-conditioning",
    "Given the past, the excess loss of a round averages to the relative entropy of the conditionals",
    given=[*PAIR, t >= 1, t <= T, ALPHABET],
    states=Eq(expected(loss_gap), round_kl),
    instances=GAMES,
    note=SCOPE,
    by=lambda: [
        use(any_letter, n=T, G=_gap),
        use(any_letter, n=T, G=_kl),
        have(
            Eq(_predicted(_gap, t), _predicted(_kl, t)),
            unfold(sequential_law),
            termwise(
                X,
                expand(Mean(x, letters, p(t, past(X, t), x) * _observed(_kl, t))),
                unfold(step_kl(letters, p, q, t, past(X, t))),
                at(t, past(X, t)),
            ),
        ),
    ],
)

log_product = step(
    "aux-log-mass-product",
    "The logarithm of a product of positive masses",
    given=[a > 0, b > 0],
    states=Eq(log_mass(a * b), log_mass(a) + log_mass(b)),
    by=lambda: [have(Eq(log(a * b), log(a) + log(b))), unfold(log_mass)],
)


def _log_ratio(horizon: Any) -> Any:
    return log_mass(joint(horizon, nu, p, X)) - log_mass(joint(horizon, nu, q, X))


def _one_more_factor() -> list[Any]:
    truth, guess = next_mass(p, n), next_mass(q, n)
    masses = Implies(n >= 1, And(truth >= 0, Implies(truth > 0, guess > 0)))
    return [
        have([masses, nu(X(1)) >= 0], unfold(sequential_law, covers), at(n, past(X, n), X(n + 1))),
        unfold(joint(n, nu, p, X), joint(n, nu, q, X)),
        peel(Sum(t, 1, n, loss_gap)),
        when(
            And(n >= 1, joint(n, nu, p, X) > 0),
            *(use(log_product, a=joint(n - 1, nu, kernel, X), b=next_mass(kernel, n)) for kernel in (p, q)),
        ),
    ]


log_ratio = step(
    "step-A.1-chain-rule",
    "On a possible path, the log ratio of the joint laws is the sum of those of the conditionals",
    given=[*PAIR, n >= 0, n <= T, ALPHABET],
    states=[
        joint(n, nu, p, X) >= 0,
        Implies(
            joint(n, nu, p, X) > 0, And(joint(n, nu, q, X) > 0, Eq(_log_ratio(n), Sum(t, 1, n, loss_gap)))
        ),
    ],
    instances=GAMES,
    note=SCOPE,
    by=lambda: [induction(n, 0, *_one_more_factor())],
)
