"""The prior of the lower bound: independent lattices, each with a fair sign."""

from .notation import *
from ...library.probability.products import moments_bounded, term
from ...library.probability.signs import SIGN
from .decoding import average_odds, log_average
from .points import points, points_range
from .variance import SIGNED, over_signs_of

count = sequence("count")

_EXAMPLES = varied({"T": 2, "count": [3, 2], "g": [1, 1], "term": Fn((j, x), x / j)}, {"T": 1})


def size_of(lag: Any) -> Any:
    """The number of points of a lag."""
    return floor(count(lag))


lattices = define(
    "def-lattices",
    "Independent points, one for each lag",
    "Lattices",
    (count, T),
    Product(j, T, points(size_of(j))),
)
LATTICES = lattices(count, T)


def over_lattices(body: Any) -> Any:
    return Mean(rho, LATTICES, over_signs_of(body))


_average = Fn((j, x), log_average(term(j, x), term(j, -x)))
_both = (exp(term(j, x)) + exp(term(j, -x))) / 2
_joint = exp(Sum(j, 1, T, term(j, eps(j) * rho(j))))
symmetric_moment = step(
    "aux-lower-product",
    "Exponential moments multiply over lattices with independent signs",
    given=[T >= 0, each_lag(Mean(x, points(size_of(j)), _both) <= exp(g(j))), each_lag(count(j) >= 2)],
    states=over_lattices(_joint) <= exp(Sum(j, 1, T, g(j))),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_lattices(_joint) <= Mean(rho, LATTICES, exp(Sum(j, 1, T, _average(j, rho(j))))),
            termwise(
                rho,
                have(
                    each_lag(_both.xreplace({x: rho(j)}) <= exp(_average(j, rho(j)))),
                    use(average_odds, a=term(j, rho(j)), b=term(j, -rho(j))),
                ),
                have(
                    over_signs_of(_joint) <= exp(Sum(j, 1, T, _average(j, rho(j)))),
                    unfold(signs),
                    use(
                        moments_bounded,
                        n=T,
                        laws=Fn(j, SIGN),
                        term=Fn((j, x), term(j, x * rho(j))),
                        u=Fn(j, _average(j, rho(j))),
                    ),
                ),
            ),
        ),
        have(
            each_lag(Mean(x, points(size_of(j)), exp(_average(j, x))) <= exp(g(j))),
            have(
                Eq(Mean(x, points(size_of(j)), exp(_average(j, x))), Mean(x, points(size_of(j)), _both)),
                termwise(x, use(average_odds, a=term(j, x), b=term(j, -x))),
            ),
        ),
        unfold(lattices),
        use(moments_bounded, n=T, laws=Fn(j, points(size_of(j))), u=g, term=_average),
    ],
)


def on_points(values: Any) -> Any:
    return each_lag([Le(Abs(values(j)), 1), Implies(Eq(size_of(j), 2), Eq(values(j) ** 2, 1))])


lattice_points = step(
    "aux-lower-lattice-points",
    "A draw of the lattices lies on the points",
    given=[each_lag(size_of(j) >= 2)],
    states=ForAll(rho, Support(LATTICES, rho), on_points(rho)),
    instances=_EXAMPLES,
    by=lambda: [unfold(lattices), use(points_range, M=size_of(j)), at(rho(j))],
)
drawn_points = step(
    "aux-lower-drawn",
    "So it does with the signs",
    given=[on_points(rho), are_signs(eps)],
    states=on_points(SIGNED),
    instances=varied({"T": 2, "count": [3, 2], "rho": [0, 1], "eps": [1, -1]}, {"T": 1}),
    by=lambda: [have(Or(Eq(eps(j), 1), Eq(eps(j), -1)))],
)
