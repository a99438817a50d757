"""Hoeffding's lemma for a law that is given by its weights, as in prediction with experts."""

from .notation import *
from .hoeffding import chord, for_coin

_mean, _moment = Sum(j, m, n, v(j) * u(j)), Sum(j, m, n, v(j) * exp(s * u(j)))
_width, _share, _own = s * (b - a), (_mean - a) / (b - a), (u(j) - a) / (b - a)
_coin = 1 - _share + _share * exp(_width)
_by_chords = Sum(j, m, n, v(j) * exp(s * a) * (1 - _own + _own * exp(_width)))
hoeffding = step(
    "lib-hoeffding-weights",
    "Hoeffding's lemma for weights v on values u between a and b",
    given=[
        a < b,
        Eq(Sum(j, m, n, v(j)), 1),
        ForAll(j, [j >= m, j <= n], [v(j) >= 0, a <= u(j), u(j) <= b]),
    ],
    states=[_moment > 0, log(_moment) <= s * _mean + _width**2 / 8],
    instances=Instances([{"m": 1, "n": 2, "v": ["1/3", "2/3"], "u": [0, 1], "a": 0, "b": 1, "s": -2}]),
    by=lambda: [
        have([a * Sum(j, m, n, v(j)) <= _mean, _mean <= b * Sum(j, m, n, v(j))], termwise(j)),
        have(exp(Min(s * a, s * b)) * Sum(j, m, n, v(j)) <= _moment, termwise(j)),
        chain(
            _moment,
            (
                "<=",
                _by_chords,
                termwise(j, use(chord, p=_own, z=_width), have(Eq(_own * _width, s * (u(j) - a)))),
            ),
            ("==", exp(s * a) * _coin, expand()),
        ),
        use(for_coin, p=_share, z=_width),
        have(log(_moment) <= s * a + log(_coin), because(_moment > 0, _moment <= exp(s * a) * _coin)),
    ],
)
