"""Martingale differences X(t, U) over independent draws, and Azuma's inequality."""

from .notation import *
from . import hoeffding

X, phi = function("X", t, U), function("phi", y, z)

draws = define(
    "def-draws",
    "The law of n independent draws",
    "Draws",
    (mu, n),
    Product(i, n, mu),
    latex=r"{0}^{{\otimes {1}}}",
)
continued = define(
    "def-continued",
    "The draws before time t, followed by y",
    "continued",
    (U, t, y),
    Fn(i, If(i < t, U(i), If(Eq(i, t), y, 0))),
    latex=r"\left({0}_{{<{1}}}, {2}\right)",
)


def is_difference(term: Any, draw: Any) -> list[Any]:
    """term(U) is known at time t, is at most 1 in modulus, and has mean 0 given the draws before t."""
    return [
        Eq(term(U), term(continued(U, t, U(t)))),
        Le(Abs(term(U)), 1),
        Eq(Mean(y, draw, term(continued(U, t, y))), 0),
    ]


def _always(*conditions: Any) -> Any:
    return ForAll(U, Support(draws(mu, n), U), ForAll(t, within(t, n), [*conditions]))


def _mean(body: Any) -> Any:
    return Mean(U, draws(mu, n), body)


def _gains(time: Any, point: Any = U) -> Any:
    return Sum(t, 1, time, X(t, point))


_ADAPTED, _SMALL, _CENTRED = is_difference(lambda seen: X(t, seen), mu)
_next, _again = X(m, continued(U, m, y)), updated(U, m, y)
# A gambler who stakes only a half after a win.
_BETS = {"X": Fn((t, U), If(U(t - 1) > 0, Rational(1, 2), 1) * U(t)), "mu": Bind(y, FAIR, Point(2 * y - 1))}
_BETS |= {"phi": Fn((y, z), (1 + y + z) ** 2), "s": 1, "x": 1}
_GAMES = Instances([_BETS | {"n": size, "m": size} for size in (3, 2, 1)])


def _sees(time: Any, last: Any) -> list[Any]:
    return [at(_again, time), extensional(continued(_again, time, _again(time)), continued(U, time, last), i)]


_REDRAWN = [Support(draws(mu, n), _again), Eq(_gains(m - 1, _again), _gains(m - 1)), Eq(X(m, _again), _next)]
_redrawing = step(
    "lib-adapted-redrawn",
    "A new draw at time m changes no earlier term",
    given=[within(m, n), _always(_ADAPTED)],
    states=ForAll(U, Support(draws(mu, n), U), ForAll(y, Support(mu, y), _REDRAWN[1:])),
    instances=_GAMES,
    by=lambda: [
        unfold(draws, continued),
        have(_REDRAWN[0]),
        have(_REDRAWN[1], termwise(t, *_sees(t, U(t)))),
        *_sees(m, y),
    ],
)
_joint, _given_past = _mean(phi(_gains(m - 1), X(m, U))), _mean(Mean(y, mu, phi(_gains(m - 1), _next)))
_redrawn = _mean(Mean(y, mu, phi(_gains(m - 1, _again), X(m, _again))))
tower = step(
    "lib-adapted-tower",
    "A mean of the earlier sum and the next term may first be taken given the past",
    given=[FiniteSupport(mu), within(m, n), _always(_ADAPTED)],
    states=Eq(_joint, _given_past),
    instances=_GAMES,
    by=lambda: [
        have(Eq(_redrawn, _given_past), termwise((U, y), use(_redrawing))),
        unfold(draws),
        redraw(_joint, m),
    ],
)


def _moment_grows() -> Any:
    own, earlier = Mean(y, mu, exp(s * _next)), exp(s * _gains(m - 1))
    by_past = Mean(y, mu, exp(s * (_gains(m - 1) + _next)))
    small = [use(_redrawing), unfold(draws), have(_REDRAWN[0]), at(_again, m)]
    given_past = [
        have(ForAll(y, Support(mu, y), Le(Abs(_next), 1)), *small),
        use(hoeffding.centred, f=Fn(y, _next), a=-1, b=1),
        have(Eq(by_past, earlier * own), termwise(y, because())),
    ]
    return chain(
        _mean(exp(s * _gains(m))),
        ("==", _mean(exp(s * (_gains(m - 1) + X(m, U)))), termwise(U, peel(_gains(m)))),
        ("==", _mean(by_past), use(tower, phi=Fn((y, z), exp(s * (y + z))))),
        ("<=", exp(s**2 / 2) * _mean(earlier), termwise(U, *given_past)),
        ("<=", exp(s**2 / 2) * exp((m - 1) * s**2 / 2)),
        ("==", exp(m * s**2 / 2), because()),
    )


_DIFFERENCES = [FiniteSupport(mu), _always(_ADAPTED, _SMALL, _CENTRED)]
moment_bound = step(
    "lib-martingale-moment",
    "A sum of m martingale differences of modulus at most 1 has the exponential moments of a Gaussian",
    given=[m >= 0, m <= n, *_DIFFERENCES],
    states=_mean(exp(s * _gains(m))) <= exp(m * s**2 / 2),
    instances=_GAMES,
    by=lambda: [
        induction(m, 0, when(m >= 1, _moment_grows()), when(m < 1, have(moment_bound.states, termwise(U))))
    ],
)
_tail = _mean(indicator(Le(_gains(n), -x)))
azuma = step(
    "cite-azuma-hoeffding",
    "The Azuma–Hoeffding inequality, for martingale differences of modulus at most 1",
    given=[n >= 1, x >= 0, *_DIFFERENCES],
    states=_tail <= exp(-(x**2) / (2 * n)),
    instances=_GAMES,
    note="The filtration is that of independent draws.",
    by=lambda: [
        chain(
            _tail,
            ("<=", exp(-(x**2) / n) * _mean(exp(-x / n * _gains(n))), termwise(U)),
            ("<=", exp(-(x**2) / n) * exp(n * (x / n) ** 2 / 2), use(moment_bound, m=n, s=-x / n)),
            ("==", azuma.states.rhs),
        )
    ],
)
