"""Masses on the positive integers, and the series that they weigh."""

from dataclasses import dataclass
from itertools import accumulate

from flint import fmpq

from lagreg.evidence.quadrature import estimate
from lagreg.evidence.values import ESTIMATED, Structured, Table, at_most

from ..notation import *

masses, w = sequence("pi"), sequence("w")


@dataclass(frozen=True)
class Telescoping(Structured):
    """The masses 1/(j(j + 1)) as a value. Those beyond n sum to 1/(n + 1)."""

    def __call__(self, index: int) -> Any:
        return fmpq(1, index * (index + 1)) if index >= 1 else 0

    def __str__(self) -> str:
        return "the masses 1/(j(j + 1))"


def _are_masses(values: Any) -> Any:
    if not isinstance(values, Table):
        return isinstance(values, Telescoping) or NotImplemented
    return min([at_most(sum(values.rows), 1), *(at_most(0, mass) for mass in values.rows)])


def _weighted(weights: Any, values: Any) -> Any:
    """An infinite series is estimated from two lengths, with the last value standing for all later ones."""

    def sums(length: int) -> list[Any]:
        return [*accumulate((weights(index) * values(index) for index in range(1, length + 1)), initial=0)]

    if isinstance(weights, Table):
        return max(sums(len(weights.rows)))
    if not isinstance(weights, Telescoping):
        raise Unresolved("the tail of these masses is not known")
    return Assuming(
        estimate(*(sums(end)[-1] + values(end) * fmpq(1, end + 1) for end in (3, 5))), (ESTIMATED,)
    )


def _partial(values: Any, end: Any) -> Any:
    return Sum(j, 1, end, masses(j) * values(j))


are_masses = define(
    "def-masses",
    "Numbers at 1, 2, … that are not negative, and sum to at most 1",
    "masses",
    (masses,),
    {
        "nonnegative": ForAll(j, j >= 1, masses(j) >= 0),
        "summable": ForAll(n, n >= 0, Sum(j, 1, n, masses(j)) <= 1),
    },
    evaluator=_are_masses,
    latex=r"{0} \text{{ gives masses with sum at most }} 1",
)


def _series(weights: Any, terms: Any) -> tuple[Any, ...]:
    index = unused_index(j, weights, terms)
    return r"\sum_{{{0} \ge 1}} {1}\,{2}", index, weights(index), terms(index)


weighted = define(
    "def-weighted-series",
    "The series of π_j u_j over all j ≥ 1, for terms that are not negative",
    "weighted",
    (masses, u),
    Sup(n, n >= 0, _partial(u, n)),
    evaluator=_weighted,
    layout=_series,
)

_VALUES = {"u": ["1/2", "1/4", "1/8"], "v": ["1/4", "1/2"], "w": Fn(j, u(j) + v(j)), "k": 2}
_MASSES = Instances([{"pi": value, **_VALUES} for value in (["1/2", "1/3", "1/6"], ["1/4", "1/4"])])
converges = step(
    "lib-weighted-series",
    "A weighted series of values in [0, 1] is at most 1, and at least each of its partial sums and terms",
    given=[are_masses(masses), ForAll(j, j >= 1, [u(j) >= 0, u(j) <= 1]), k >= 1],
    states=[
        weighted(masses, u) <= 1,
        ForAll(n, n >= 0, _partial(u, n) <= weighted(masses, u)),
        masses(k) * u(k) <= weighted(masses, u),
    ],
    instances=_MASSES,
    by=lambda: [
        unfold(weighted, are_masses),
        bounded(weighted(masses, u), 1, k, t, have(_partial(u, t) <= Sum(j, 1, t, masses(j)), termwise(j))),
        have(masses(k) * u(k) <= _partial(u, k)),
    ],
)
_first, _second, _both = (weighted(masses, values) for values in (u, v, w))
_longer = _partial(u, t) + _partial(v, m) <= _partial(w, t + m)
additive = step(
    "lib-weighted-series-sum",
    "Weighted series add",
    given=[are_masses(masses), ForAll(j, j >= 1, [u(j) >= 0, v(j) >= 0, Eq(w(j), u(j) + v(j)), w(j) <= 1])],
    states=Eq(_first + _second, _both),
    instances=_MASSES,
    by=lambda: [
        *(use(converges, u=values, k=1) for values in (u, v, w)),
        unfold(weighted, are_masses),
        bounded(
            _both,
            _first + _second,
            0,
            t,
            have(Eq(_partial(w, t), _partial(u, t) + _partial(v, t)), termwise(j)),
        ),
        bounded(
            _first,
            _both - _second,
            0,
            t,
            bounded(_second, _both - _partial(u, t), 0, m, have(_longer, termwise(j)), at(t + m)),
        ),
    ],
)

TELESCOPING = ForAll(j, j >= 1, Eq(masses(j), 1 / (j * (j + 1))))
telescoping = step(
    "lib-telescoping-masses",
    "The masses 1/(j(j + 1)) fall short of 1 by 1/(n + 1) at n",
    given=[TELESCOPING],
    states=[ForAll(n, n >= 0, Eq(Sum(j, 1, n, masses(j)), 1 - 1 / (n + 1))), are_masses(masses)],
    instances=Instances([{"pi": Telescoping()}]),
    by=lambda: [
        have(ForAll(n, n >= 0, Eq(Sum(j, 1, n, masses(j)), 1 - 1 / (n + 1))), telescope(j, -1 / (j + 1))),
        have(ForAll(j, j >= 1, masses(j) >= 0)),
        unfold(are_masses),
    ],
)
