"""The textbook theorem of Appendix G.2."""

from ...vocabulary.notation import *
from ..toeplitz.cited import CENTRED_COIN, mu

X = function("X", t, U)

draws = define("def-draws", "The law of n independent draws", "Draws", (mu, n), Product(i, n, mu))
continued = define(
    "def-continued",
    "The draws before time t, followed by y",
    "continued",
    (U, t, y),
    Fn(i, If(i < t, U(i), If(Eq(i, t), y, 0))),
)


def is_difference(term: Any, draw: Any) -> list[Any]:
    """term(U) is known at time t, is at most 1 in modulus, and has mean 0 given the draws before t."""
    return [
        Eq(term(U), term(continued(U, t, U(t)))),
        Le(Abs(term(U)), 1),
        Eq(Mean(y, draw, term(continued(U, t, y))), 0),
    ]


# A gambler who stakes only c after a win.
_BETS = {"X": Fn((t, U), If(U(t - 1) > 0, c, 1) * U(t)), "mu": CENTRED_COIN}
_GAMES = st.fixed_dictionaries(
    {
        "n": st.integers(2, 3),
        "x": rationals(0, "4/3", 20),
        "c": rationals(0, 1, 4),
        "p": rationals("0.4", "0.6", 4),
    }
)
azuma = cite(
    "cite-azuma-hoeffding",
    "The Azuma–Hoeffding inequality, for martingale differences of modulus at most 1",
    given=[
        n >= 1,
        x >= 0,
        ForAll(
            U,
            Support(draws(mu, n), U),
            ForAll(t, [t >= 1, t <= n], is_difference(lambda seen: X(t, seen), mu)),
        ),
        FiniteSupport(mu),
    ],
    states=Mean(U, draws(mu, n), indicator(Le(Sum(t, 1, n, X(t, U)), -x))) <= exp(-(x**2) / (2 * n)),
    instances=Instances(
        [{"n": 4, "x": 4, "c": "1/2", "p": "1/2", **_BETS}], _GAMES.map(lambda game: game | _BETS)
    ),
    note="The filtration is that of independent draws.",
)
