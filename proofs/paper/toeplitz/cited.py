"""The textbook theorems of Appendix C."""

from ...vocabulary.notation import *
from .cube import PROBE, f, undoes
from .graphs import E, forest, forests_with, rooted, rooting, within

forest_has_roots = cite(
    "cite-forest-rooting",
    "Each tree of a finite forest can be rooted",
    given=[forest(n, m, E)],
    states=rooted(n, m, E, rooting(n, m, E)),
    instances=forests_with(),
)

F, G = function("F", U, i), function("G", U, i)


def _mapping(coordinates: Any) -> Any:
    return lambda point: Fn(i, coordinates(point, i))


_TWISTS = st.fixed_dictionaries(
    {
        "n": st.integers(1, 3),
        "v": st.lists(rationals(-2, 2, 40), min_size=3, max_size=3),
        "f": st.just(PROBE),
        # A rotation of the coordinates that negates the one which wraps around, and its inverse.
        "F": st.just(Fn((U, i), If(within(i, n), If(Eq(i, 1), -U(n), U(i - 1)), 0))),
        "G": st.just(Fn((U, i), If(within(i, n), If(Eq(i, n), -U(1), U(i + 1)), 0))),
    }
)
bijection_keeps_uniform = cite(
    "cite-uniform-bijection",
    "A bijection of a finite set keeps its uniform law",
    given=[n >= 0, undoes(n, _mapping(F), _mapping(G)), undoes(n, _mapping(G), _mapping(F))],
    states=Eq(Mean(U, signs(n), f(_mapping(F)(U))), Mean(U, signs(n), f(U))),
    instances=Instances(strategy=_TWISTS),
    note="The set is the cube of signs. F and G give the coordinates of the map and of its inverse.",
)

mu = law("mu", y)
CENTRED_COIN = Bind(y, Bernoulli(p), Point(If(p <= 1 - p, (y - p) / (1 - p), (y - p) / p)))
_SUMS = st.integers(3, 6).flatmap(
    lambda size: st.fixed_dictionaries(
        {
            "n": st.just(size),
            "x": rationals(size / 2, size - 0.25, 20),
            "p": rationals("0.4", "0.6", 4),
            "mu": st.just(CENTRED_COIN),
        }
    )
)
hoeffding = cite(
    "cite-hoeffding",
    "Hoeffding's inequality, for independent centred terms of modulus at most 1",
    given=[n >= 1, x >= 0, ForAll(y, Support(mu, y), Le(Abs(y), 1)), Eq(Mean(y, mu, y), 0)],
    states=Mean(U, Product(i, n, mu), indicator(Lt(x, Abs(Sum(i, 1, n, U(i))))))
    <= 2 * exp(-(x**2) / (2 * n)),
    instances=Instances([{"n": 8, "x": "15/2", "p": "1/2", "mu": CENTRED_COIN}], _SUMS),
)
