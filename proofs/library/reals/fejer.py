"""Fejér's kernel, and alternating series summed by its weights."""

from functools import partial

from ..notation import *
from .waves import addition, circle, cos, multiples, parity, sin, taylor

HALF, f = Rational(1, 2), function("f", x)
_CASES = Instances([{"N": 2, "x": "1/5", "k": 1, "c": 2, "y": -1, "s": "1/3", "f": Fn(x, x)}])


def wave(frequency: Any) -> Any:
    return cos(2 * pi * frequency * x)


def tapered(term: Any) -> Any:
    return Sum(j, 1, N, (N - j) * term)


def alternating(term: Any) -> Any:
    return tapered(cos(pi * j) * term)


def cell(body: Any, centre: Any = 0) -> Any:
    return Integral(x, centre - HALF, centre + HALF, body)


kernel, _dip, _angle = N + 2 * tapered(wave(j)), 1 - wave(1), 2 * pi * x
_TURNS = [use(addition, x=j * _angle, y=side) for side in (_angle, -_angle)]
_BY_TURNS = induction(j, 0, use(addition, x=(j - 1) * _angle, y=_angle))
_AT_PEAK = have(Eq(sin(_angle), 0), use(circle, x=_angle)), have(ForAll(j, j >= 0, Eq(wave(j), 1)), _BY_TURNS)
closed_form = step(
    "lib-fejer-kernel",
    "The closed form of Fejér's kernel, which is never negative",
    given=[N >= 0],
    states=[Eq(_dip * kernel, 1 - wave(N)), kernel >= 0],
    instances=_CASES,
    by=lambda: [
        trigonometry(),
        have(
            Eq(tapered(-2 * _dip * wave(j)), wave(N) - N * (wave(1) - wave(0)) - wave(0)),
            telescope(j, (N - j) * (wave(j + 1) - wave(j)) + wave(j), *_TURNS, use(parity, x=_angle)),
        ),
        have([closed_form.states[0], _dip >= 0], use(circle, x=_angle)),
        when(_dip > 0, have(kernel >= 0, use(circle, x=N * _angle), because(_dip > 0, _dip * kernel >= 0))),
        when(Eq(_dip, 0), *_AT_PEAK, have(tapered(wave(j)) >= 0, termwise(j))),
    ],
)


def _no_mean(frequency: Any) -> Any:
    by_sine = integrate(cell(wave(frequency), k), x, sin(frequency * _angle) / (2 * pi * frequency))
    at_ends = (use(multiples, n=frequency * (2 * k + side), x=0) for side in (1, -1))
    return have(Eq(cell(wave(frequency), k), 0), by_sine, *at_ends)


_offset, _surplus = 2 * pi * (x - k), f(x) - y + c * _dip
_ABOVE = [
    use(closed_form),
    have((x - k) ** 2 <= _dip, use(taylor, z=_offset), use(multiples, x=_offset, n=k)),
    have(_surplus >= 0),
    because(_surplus * kernel >= 0, closed_form.states[0]),
]
mean = step(
    "lib-fejer-mean",
    "Fejér's mean over the unit interval about an integer is nearly the value there, or more",
    given=[N >= 1, c >= 0, Continuous(f), ForAll(x, Le(Abs(x - k), HALF), y - c * (x - k) ** 2 <= f(x))],
    states=N * y - c <= cell(f(x) * kernel, k),
    instances=_CASES,
    by=lambda: [
        have(y * cell(kernel, k) + c * cell(wave(N), k) - c <= cell(f(x) * kernel, k), termwise(x, *_ABOVE)),
        have(Eq(cell(kernel, k), N + 2 * tapered(cell(wave(j), k))), expand()),
        have(Eq(tapered(cell(wave(j), k)), 0), termwise(j, _no_mean(j))),
        _no_mean(N),
    ],
)


def by_fourier(even: Any, value: Any, spread: Any, coefficient: Any, primitive: Any) -> Any:
    """Sums the cosine series of a term in x that is within spread·x² of `value`, at 0.

    Its product with the jth wave has this primitive, and the integral cos(πj) times `coefficient`.
    """
    integral = cell(even * wave(j))
    rules = integrate(integral, x, primitive), use(multiples, n=j, x=0), use(parity, x=pi * j)
    return have(
        Le(Abs(N * cell(even) + 2 * alternating(coefficient) - N * value), spread),
        have(Eq(tapered(integral), alternating(coefficient)), termwise(j, *rules)),
        have(Eq(cell(even * kernel), N * cell(even) + 2 * tapered(integral)), expand()),
        *(use(mean, k=0, f=Fn(x, side * even), y=side * value, c=spread) for side in (1, -1)),
    )


_turn, _sine, _fractions = s * _angle, sin(pi * s), alternating(1 / (j + s)) - alternating(1 / (j - s))
_coefficient = _sine / (2 * pi) * (1 / (j + s) - 1 / (j - s))
_primitive = (s * sin(_turn) * wave(j) - j * wave(s) * sin(j * _angle)) / (2 * pi * (s - j) * (s + j))
cosecant = step(
    "lib-cosecant-series",
    "The partial fractions of the cosecant, from the cosine series of cos(2πsx)",
    given=[s > 0, s < 1, N >= 1],
    states=Le(Abs(N / s + _fractions - N * pi / _sine), 20 * pi / _sine),
    instances=_CASES,
    by=lambda: [
        have(_sine > 0, trigonometry(pi * s)),
        have(ForAll(x, [], Le(Abs(wave(s) - 1), 20 * x**2)), use(taylor, z=_turn), use(circle, x=_turn)),
        use(parity, x=pi * s),
        by_fourier(wave(s), 1, 20, _coefficient, _primitive),
        integrate(cell(wave(s)), x, sin(_turn) / (2 * pi * s)),
        have(Eq(2 * alternating(_coefficient), _sine / pi * _fractions), termwise(j)),
    ],
)


def _potential(end: Any) -> Any:
    return cos(pi * end) * exp(end * y) * exp(y) * ((N - end) * (1 + exp(y)) - 1)


_powers, _last = alternating(exp(j * y)), cos(pi * N) * exp(N * y)
_left, _square = _powers + N * exp(y) / (1 + exp(y)), (1 + exp(y)) ** 2
_ONE_MORE = use(multiples, n=j, x=0), have(Eq(exp(j * y - y) * exp(y), exp(j * y)))
_geometric = step(
    "lib-alternating-powers",
    "The alternating geometric series",
    given=[N >= 0, y <= 0, c >= 0],
    states=Le(Abs(c * _left), 2 * c * exp(y)),
    instances=_CASES,
    by=lambda: [
        trigonometry(),
        have(Eq(_square * _powers, _potential(N) - _potential(0)), telescope(j, _potential(j), *_ONE_MORE)),
        have(Le(Abs(_last), 1), use(circle, x=pi * N), have(exp(N * y) <= 1)),
        obtain(z, Eq(z, _left), at(_left)),
        have(Eq(_square * z, exp(y) * (1 - _last))),
        have(z >= 0, have(_square * z >= 0)),
        chain(z, ("<=", _square * z), ("<=", 2 * exp(y))),
    ],
)
_change = N * (alternating(u(j)) - alternating(v(j)))
_CLOSE = ForAll(j, j >= 1, Le(Abs(N**2 * (u(j) - v(j))), b))
_nearby = step(
    "lib-alternating-nearby",
    "An alternating series may take the limits of its terms in their place",
    given=[N >= 1, _CLOSE, Le(Abs(y + alternating(u(j))), 2 * u(1))],
    states=Le(Abs(y + alternating(v(j))), 2 * v(1) + 3 * b),
    instances=Instances([{"N": 2, "u": [1, 2], "v": [1, 3], "b": 4, "y": 2}]),
    by=lambda: [
        have(u(1) <= v(1) + b, at(1)),
        have(
            [N * _change <= N**2 * b, -(N**2) * b <= N * _change],
            termwise(j, have(Le(Abs((N - j) * cos(pi * j)), N), use(circle, x=pi * j)), at(j)),
        ),
    ],
)


def by_series(weight: Any, level: Any, ends: Any, limit: Any, error: Any, primitive: Any, *rules: Any) -> Any:
    """Expands the integral of weight·q/(1 + q), with q = exp(level) ≤ 1, in the powers of q.

    Each weight·q^j has this primitive, and `rules` show that its integral is within error/N² of `limit`.
    """
    over, ratio = partial(Integral, x, *ends), exp(level)
    total, power = N * over(weight * ratio / (1 + ratio)), over(weight * exp(j * level))
    series, close = over(weight * alternating(exp(j * level))), Le(Abs(N**2 * (power - limit)), error)
    between = [side * (total + series) <= 2 * over(weight * ratio) for side in (1, -1)]
    return have(
        Le(Abs(total + alternating(limit)), 2 * limit.subs(j, 1) + 3 * error),
        have(between, termwise(x, use(_geometric, y=level, c=weight))),
        have(Eq(series, alternating(power)), expand()),
        have(ForAll(j, j >= 1, close), integrate(power, x, primitive), *rules),
        use(_nearby, u=Fn(j, power), v=Fn(j, limit), b=error, y=total),
    )
