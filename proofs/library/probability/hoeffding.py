"""Hoeffding's lemma and Hoeffding's inequality, for any laws with bounded support."""

from .notation import *
from ..convexity import taylor
from .moments import numbers
from .products import moments_bounded


def _tilted_chance(tilt: Any) -> Any:
    return p * exp(tilt) / (1 - p + p * exp(tilt))


_CUMULANTS = (
    lambda z: log(1 - p + p * exp(z)),
    _tilted_chance,
    lambda z: _tilted_chance(z) * (1 - _tilted_chance(z)),
)
for_coin = step(
    "lib-hoeffding-coin",
    "Hoeffding's lemma for a coin",
    given=[p >= 0, p <= 1],
    states=log(1 - p + p * exp(z)) <= p * z + z**2 / 8,
    by=lambda: [taylor.below(_CUMULANTS, 0, z, Rational(1, 4))],
)
chord = step(
    "lib-exp-chord",
    "The exponential lies below its chords",
    given=[p >= 0, p <= 1],
    states=exp(p * z) <= 1 - p + p * exp(z),
)

_mean, _width = Mean(x, mu, f(x)), s * (b - a)
_moment = Mean(x, mu, exp(s * (f(x) - _mean)))


def _between_the_ends() -> list[Any]:
    """Moving all mass to the two ends raises the moment."""
    share, own = (_mean - a) / (b - a), (f(x) - a) / (b - a)
    shift, coin = exp(s * (a - _mean)), 1 - share + share * exp(_width)
    below_chord = [
        use(chord, p=own, z=_width),
        have(Eq(own * _width, s * (f(x) - a))),
        have(Eq(_moment.args[2], shift * exp(s * (f(x) - a)))),
    ]
    return [
        have([a <= _mean, _mean <= b], termwise(x)),
        have(_moment <= shift * coin, termwise(x, *below_chord)),
        use(for_coin, p=share, z=_width),
    ]


lemma = step(
    "lib-hoeffding-lemma",
    "Hoeffding's lemma",
    given=[Integrable(x, mu, f(x)), ForAll(x, Support(mu, x), [a <= f(x), f(x) <= b])],
    states=_moment <= exp(s**2 * (b - a) ** 2 / 8),
    instances=Instances([{"mu": FAIR, "f": Fn(x, 3 * x - 1), "a": -1, "b": 2, "s": s} for s in ("1/2", -3)]),
    by=lambda: [
        dominate(_moment, x, exp(s * (a - _mean)) + exp(s * (b - _mean))),
        when(a < b, have(lemma.states, *_between_the_ends())),
        when(a >= b, have(Eq(_mean, a), termwise(x)), have(Eq(_moment, 1), termwise(x))),
    ],
)
centred = step(
    "lib-hoeffding-centred",
    "Hoeffding's lemma for a centred function",
    given=[*lemma.given, Eq(_mean, 0)],
    states=Mean(x, mu, exp(s * f(x))) <= lemma.states.rhs,
    instances=Instances([{"mu": FAIR, "f": Fn(x, 2 * x - 1), "a": -1, "b": 1, "s": 2}]),
    by=lambda: [use(lemma), use(numbers.same, f=Fn(x, _moment.args[2]), g=Fn(x, exp(s * f(x))))],
)
_raw = Mean(x, mu, exp(s * f(x)))
uncentred = step(
    "lib-hoeffding-uncentred",
    "Hoeffding's lemma for the moment generating function, and for its logarithm",
    given=lemma.given,
    states=[_raw <= exp(s * _mean) * lemma.states.rhs, log(_raw) <= s * _mean + _width**2 / 8],
    instances=lemma.instances,
    by=lambda: [
        use(lemma),
        dominate(_raw, x, exp(s * a) + exp(s * b)),
        have(Eq(_raw, exp(s * _mean) * _moment), termwise(x)),
    ],
)

_IN_INTERVALS = [
    ForAll(j, [], Integrable(x, laws(j), x)),
    ForAll(j, within(j, n), ForAll(x, Support(laws(j), x), [u(j) <= x, x <= v(j)])),
]
_COINS = {"laws": Fn(j, Bernoulli(1 / (1 + j))), "u": [0, 0, -1], "v": [1, 1, 1], "s": 2, "c": "1/2"}
_own_mean, _spread = Mean(y, laws(j), y), Sum(j, 1, n, (v(j) - u(j)) ** 2)
_excess = Sum(j, 1, n, U(j) - _own_mean)


def _by_moments() -> list[Any]:
    exponent, each = Sum(j, 1, m, s * (U(j) - _own_mean)), Mean(x, laws(j), exp(s * (x - _own_mean)))
    most = Sum(j, 1, m, Max(s * (u(j) - _own_mean), s * (v(j) - _own_mean)))
    drawn = have([u(j) <= U(j), U(j) <= v(j)], at(U(j)))
    bounded = dominate(jointly(exp(exponent), m), U, exp(most), have(exponent <= most, termwise(j, drawn)))
    whole, share = exponent.xreplace({m: n}), s**2 * (v(j) - u(j)) ** 2 / 8
    return [
        have(ForAll(m, [m >= 0, m <= n], Integrable(*jointly(exp(exponent), m).args)), bounded),
        have(ForAll(j, within(j, n), each <= exp(share)), use(lemma, mu=laws(j), f=Fn(x, x), a=u(j), b=v(j))),
        use(moments_bounded, term=Fn((j, x), s * (x - _own_mean)), u=Fn(j, share)),
        have(
            jointly(indicator(c <= s * _excess)) <= exp(-c) * jointly(exp(whole)),
            termwise(U, have(Eq(whole, s * _excess), termwise(j))),
        ),
        have(Eq(Sum(j, 1, n, share), s**2 * _spread / 8), termwise(j)),
    ]


_tilted = step(
    "lib-hoeffding-tilted",
    "Chernoff's bound for a sum of independent bounded terms, at any tilt s",
    given=[n >= 0, *_IN_INTERVALS],
    states=jointly(indicator(c <= s * _excess)) <= exp(-c) * exp(s**2 * _spread / 8),
    instances=Instances([_COINS | {"n": size} for size in (2, 3)]),
    by=_by_moments,
)


def _tails(over: Any, excess: Any, spread: Any) -> list[Any]:
    above, below, either = (Mean(U, over, indicator(Le(c, side))) for side in (excess, -excess, Abs(excess)))
    bound = exp(-2 * c**2 / spread)
    return [above <= bound, below <= bound, either <= 2 * bound]


_TAILS = _tails(Product(j, n, laws(j)), _excess, _spread)


def _at_the_best_tilt(sign: int, tail: Any) -> Any:
    tilt, level = sign * 4 * c / _spread, 4 * c**2 / _spread
    return chain(
        tail.lhs,
        ("<=", jointly(indicator(level <= tilt * _excess)), termwise(U)),
        ("<=", exp(-level) * exp(tilt**2 * _spread / 8), use(_tilted, s=tilt, c=level)),
        ("==", tail.rhs, because(_spread > 0)),
    )


inequality = step(
    "lib-hoeffding",
    "Hoeffding's inequality, for independent terms between u_j and v_j",
    given=[n >= 0, c >= 0, _spread > 0, *_IN_INTERVALS],
    states=_TAILS,
    instances=Instances([_COINS | {"n": size} for size in (2, 3)]),
    by=lambda: [
        *map(_at_the_best_tilt, (1, -1), _TAILS),
        have(_TAILS[2].lhs <= _TAILS[0].lhs + _TAILS[1].lhs, termwise(U)),
    ],
)

_draws, _sum = Product(j, n, mu), Sum(j, 1, n, U(j))
_ALIKE, _centred = _tails(_draws, _sum - n * p, n * (b - a) ** 2), Sum(j, 1, n, U(j) - Mean(y, mu, y))
of_one_law = step(
    "lib-hoeffding-one-law",
    "Hoeffding's inequality, for n draws from one law with the mean p",
    given=[
        *(n >= 1, c >= 0, a < b, Integrable(x, mu, x), Eq(Mean(x, mu, x), p)),
        ForAll(x, Support(mu, x), [a <= x, x <= b]),
    ],
    states=_ALIKE,
    instances=Instances(
        [{"mu": FAIR, "p": "1/2", "a": 0, "b": 1, "n": n, "c": Rational(n, 2)} for n in (1, 2, 6)]
    ),
    by=lambda: [
        use(inequality, laws=Fn(j, mu), u=Fn(j, a), v=Fn(j, b)),
        have(
            [Eq(one.lhs, other.lhs) for one, other in zip(_ALIKE, _tails(_draws, _centred, 1), strict=True)],
            termwise(U, have(Eq(_centred, _sum - n * p), termwise(j))),
        ),
    ],
)
_beyond = Mean(U, _draws, indicator(Lt(x, Abs(_sum))))
for_unit_terms = step(
    "cite-hoeffding",
    "Hoeffding's inequality, for independent centred terms of modulus at most 1",
    given=[
        *(n >= 1, x >= 0, Integrable(y, mu, y), Eq(Mean(y, mu, y), 0)),
        ForAll(y, Support(mu, y), Le(Abs(y), 1)),
    ],
    states=_beyond <= 2 * exp(-(x**2) / (2 * n)),
    instances=Instances(
        [{"mu": Bind(y, FAIR, Point(2 * y - 1)), "n": n, "x": Rational(2 * n - 1, 2)} for n in (6, 2, 1)]
    ),
    by=lambda: [
        use(of_one_law, a=-1, b=1, p=0, c=x),
        have(_beyond <= Mean(U, _draws, indicator(Le(x, Abs(_sum)))), termwise(U)),
    ],
)
