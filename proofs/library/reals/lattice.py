"""Poisson summation for a Gaussian, as an upper bound, through Fejér's kernel."""

from ..notation import *
from .gaussian import W, gaussian_integral
from .green import green, theta
from .limits import vanishing_power
from .waves import addition, circle, cos, parity, period, sin, sine_zeros, taylor

HALF = Rational(1, 2)
_CASES = Instances(
    [
        {
            "W": rate,
            "z": "1/3",
            "m": -2,
            "n": 2,
            "N": 2,
            "j": 1,
            "k": 1,
            "x": "1/5",
            "a": -2,
            "b": 2,
            "s": 3,
            "i": -5,
            "t": 5,
        }
        for rate in (5, 1)
    ]
)


def _wave(frequency: Any, point: Any = x) -> Any:
    return cos(2 * pi * frequency * point)


def _half(body: Any) -> Any:
    return Integral(x, 0, HALF, body)


_kernel = N + 2 * Sum(j, 1, N, (N - j) * _wave(j))
_closed_form = step(
    "lib-fejer-kernel",
    "The closed form of Fejér's kernel",
    given=[N >= 0],
    states=Eq((1 - _wave(1)) * _kernel, 1 - _wave(N)),
    instances=_CASES,
    by=lambda: [
        have(
            Eq(
                Sum(j, 1, N, 2 * (_wave(1) - 1) * (N - j) * _wave(j)),
                _wave(N) - N * (_wave(1) - _wave(0)) - _wave(0),
            ),
            telescope(
                j,
                (N - j) * (_wave(j + 1) - _wave(j)) + _wave(j),
                use(addition, x=2 * pi * j * x, y=2 * pi * x),
                use(addition, x=2 * pi * j * x, y=-2 * pi * x),
                use(parity, x=2 * pi * x),
            ),
        ),
        trigonometry(),
    ],
)
_apart = step(
    "lib-cosine-apart",
    "Over half a period the cosine stays below a parabola",
    given=[x >= 0, x <= HALF],
    states=x**2 <= 1 - _wave(1),
    instances=_CASES,
    by=lambda: [
        use(taylor, z=2 * pi * x),
        have(x**2 <= (2 * pi * x) ** 2 / 2 - (2 * pi * x) ** 4 / 24, because(x >= 0, x <= HALF)),
    ],
)
_no_mean = step(
    "lib-cosine-mean",
    "A cosine has mean 0 over half a period of the first",
    given=[j >= 1],
    states=Eq(_half(1 + _wave(j)), HALF),
    instances=_CASES,
    by=lambda: [
        expand(),
        integrate(_half(_wave(j)), x, sin(2 * pi * j * x) / (2 * pi * j)),
        use(sine_zeros, n=j),
        trigonometry(),
    ],
)

f = function("f", x)
_weighted = Sum(j, 1, N, (N - j) * _half(f(x) * _wave(j)))
_fejer = step(
    "lib-fejer-mean",
    "Fejér's mean of the cosine coefficients is nearly the value at 0, or more",
    given=[N >= 1, c >= 0, Continuous(f), ForAll(x, [x > 0, x <= HALF], y - c * x**2 <= f(x))],
    states=(N * y - c) / 2 <= N * _half(f(x)) + 2 * _weighted,
    instances=Instances([{"N": 3, "c": 2, "y": 1, "f": Fn(x, 1 - x**2)}]),
    by=lambda: [
        have(
            Le(
                0,
                N * _half(f(x) - y)
                + 2 * _half(Sum(j, 1, N, (N - j) * (f(x) - y) * _wave(j)))
                + c * _half(1 - _wave(N)),
            ),
            termwise(
                x,
                have(
                    Eq(
                        Sum(j, 1, N, (N - j) * (f(x) - y) * _wave(j)),
                        (f(x) - y) * Sum(j, 1, N, (N - j) * _wave(j)),
                    ),
                    termwise(j),
                ),
                use(_closed_form),
                use(_apart),
                use(circle, x=2 * pi * N * x),
                have([_kernel >= 0, f(x) - y + c * (1 - _wave(1)) >= 0]),
                have((f(x) - y + c * (1 - _wave(1))) * _kernel >= 0),
            ),
        ),
        swap(_half(Sum(j, 1, N, (N - j) * (f(x) - y) * _wave(j)))),
        have(
            Eq(Sum(j, 1, N, _half((N - j) * (f(x) - y) * _wave(j))), _weighted),
            termwise(
                j,
                use(_no_mean),
                have(
                    Eq(
                        _half((N - j) * (f(x) - y) * _wave(j)),
                        (N - j) * _half(f(x) * _wave(j)) - (N - j) * y * _half(_wave(j)),
                    ),
                    termwise(x),
                ),
            ),
        ),
        have(
            [Eq(_half(f(x) - y), _half(f(x)) - y / 2), Eq(_half(1 - _wave(N)), HALF - _half(_wave(N)))],
            termwise(x),
        ),
        use(_no_mean, j=N),
    ],
)


def _bell(point: Any) -> Any:
    return exp(-W * (z - point) ** 2 / 2)


def _shifted(wave: Any, point: Any, frequency: Any) -> Any:
    return _bell(point) * exp((frequency**2 - s**2) / (2 * W)) * wave(frequency * (point - z) + s * z)


def _across(point: Any, frequency: Any) -> Any:
    return _shifted(cos, point, frequency)


def _along(point: Any, frequency: Any) -> Any:
    return _shifted(sin, point, frequency) / W


_mass, _ends, _reach = sqrt(2 * pi / W), (_bell(a) + _bell(b)) / W, Abs(a - z) + Abs(b - z)
_plain, _edges = Integral(x, a, b, _bell(x)), Integral(theta, 0, s, _along(b, theta) - _along(a, theta))
_transform = step(
    "lib-gaussian-transform",
    "The Fourier transform of a Gaussian, over a finite range",
    given=[W > 0, a <= b, s >= 0],
    states=Integral(x, a, b, _bell(x) * cos(s * x)) <= _mass * exp(-(s**2) / (2 * W)) + s * _ends,
    instances=_CASES,
    by=lambda: [
        green(_across, _along, a, b, s),
        have(
            Integral(x, a, b, _bell(x) * cos(s * x)) - exp(-(s**2) / (2 * W)) * _plain
            <= Integral(x, a, b, _across(x, s) - _across(x, 0)),
            termwise(x, use(circle, x=s * z)),
        ),
        have(
            _edges <= s * _ends,
            termwise(
                theta,
                *(have(Le(Abs(_along(end, theta)), _bell(end) / W), use(_damped, x=end)) for end in (a, b)),
            ),
        ),
        chain(
            _plain,
            ("<=", Integral(x, z - _reach, z + _reach, _bell(x)), termwise(x)),
            ("<=", _mass, use(gaussian_integral, mu=z, K=_reach)),
        ),
    ],
)
_damped = step(
    "lib-gaussian-damped",
    "On an edge of the rectangle",
    given=[W > 0, theta >= 0, theta <= s],
    states=Le(Abs(_along(x, theta)), _bell(x) / W),
    instances=Instances([case | {"theta": 1} for case in _CASES.examples]),
    by=lambda: [
        use(circle, x=theta * (x - z) + s * z),
        have(exp((theta**2 - s**2) / (2 * W)) <= 1),
        have(Le(Abs(exp((theta**2 - s**2) / (2 * W)) * sin(theta * (x - z) + s * z)), 1)),
    ],
)


def _stretch(low: Any, high: Any) -> Any:
    return Integral(x, low, high, _bell(x) * _wave(j))


_pair = _bell(k + x) + _bell(k - x)
_cell = step(
    "lib-gaussian-cell",
    "The unit interval about an integer, folded in two",
    states=Eq(_half(_pair * _wave(j)), _stretch(k - HALF, k + HALF)),
    instances=_CASES,
    by=lambda: [
        have(Eq(_stretch(k - HALF, k + HALF), _stretch(k - HALF, k) + _stretch(k, k + HALF)), termwise(x)),
        reindex(_stretch(k - HALF, k), -1, k),
        reindex(_stretch(k, k + HALF), 1, k),
        have(
            Eq(
                _half(_pair * _wave(j)),
                _half(_bell(k + x) * _wave(j, k + x)) + _half(_bell(k - x) * _wave(j, k - x)),
            ),
            termwise(
                x,
                *(use(period, x=2 * pi * j * side, n=j * k) for side in (x, -x)),
                use(parity, x=2 * pi * j * x),
            ),
        ),
    ],
)
_folded, _cells = Sum(k, i, t, _pair), Sum(k, i, t, _half(_pair * _wave(j)))
_joined = step(
    "lib-gaussian-cells",
    "The unit intervals join up",
    given=[t >= i - 1],
    states=Eq(_cells, _stretch(i - HALF, t + HALF)),
    instances=_CASES,
    by=lambda: [
        induction(
            t,
            i - 1,
            peel(_cells),
            use(_cell, k=t),
            when(
                t >= i,
                have(
                    Eq(
                        _stretch(i - HALF, t + HALF),
                        _stretch(i - HALF, t - HALF) + _stretch(t - HALF, t + HALF),
                    ),
                    termwise(x),
                ),
            ),
        )
    ],
)
_WIDE = [W > 0, N >= 1, z - i >= N**2, t - z >= N**2]
_coefficient = step(
    "lib-gaussian-coefficient",
    "A cosine coefficient of the folded Gaussian, from a range that reaches N² beyond z",
    given=[*_WIDE, j >= 0, j <= N],
    states=_half(_folded * _wave(j)) <= _mass * exp(-2 * pi**2 * j**2 / W) + 8 * pi / (W**2 * N**2),
    instances=_CASES,
    by=lambda: [
        swap(_half(_folded * _wave(j))),
        use(_joined),
        use(_transform, a=i - HALF, b=t + HALF, s=2 * pi * j),
        use(_far, x=i - HALF),
        use(_far, x=t + HALF),
    ],
)
_far = step(
    "lib-gaussian-far",
    "The Gaussian far from its centre",
    given=[W > 0, N >= 1, j >= 0, j <= N, Abs(z - x) >= N**2],
    states=j * _bell(x) <= 2 / (W * N**2),
    instances=Instances([case | {"x": 5} for case in _CASES.examples]),
    by=lambda: [
        have(N**4 <= (z - x) ** 2),
        chain(_bell(x), ("<=", exp(-W * N**4 / 2)), ("<=", 2 / (W * N**4), because(W > 0, N >= 1))),
    ],
)
_ripple = exp(-2 * pi**2 / W)
_overtones = _ripple / (1 - _ripple**3)
_squares = step(
    "lib-theta-series",
    "The series of q^(j²) lies below a geometric one, since j² ≥ 3j − 2",
    given=[c > 0, N >= 0],
    states=Sum(j, 1, N, exp(-c * j**2)) <= exp(-c) / (1 - exp(-c) ** 3),
    instances=Instances([{"c": "1/2", "N": 5}]),
    by=lambda: [
        chain(
            Sum(j, 1, N, exp(-c * j**2)),
            ("<=", Sum(j, 1, N, exp(2 * c - 3 * c * j)), termwise(j, have((j - 1) * (j - 2) >= 0))),
            ("==", (exp(-c) - exp(-c - 3 * c * N)) / (1 - exp(-c) ** 3)),
        )
    ],
)
_sum, _bound = Sum(k, m, n, _bell(k)), _mass * (1 + 2 * _overtones)
_paired = step(
    "lib-gaussian-pair",
    "The slopes of a Gaussian on the two sides of a point cancel",
    states=_bell(k) * (2 - W * x**2) <= _pair,
    instances=_CASES,
    by=lambda: [
        have(
            _bell(k) * (1 + W * (z - k) * side - W * x**2 / 2) <= _bell(k + side),
            have(Eq(_bell(k + side), _bell(k) * exp(W * (z - k) * side - W * x**2 / 2))),
            have(1 + W * (z - k) * side - W * x**2 / 2 <= exp(W * (z - k) * side - W * x**2 / 2)),
        )
        for side in (x, -x)
    ],
)
_slack, _overtone_sum = 8 * pi / W**2, Sum(j, 1, N, (N - j) * _half(_folded * _wave(j)))
_excess = W * _sum / 2 + 3 * _slack
_nearly = step(
    "lib-gaussian-lattice-nearly",
    "The bound, up to the spread of Fejér's kernel and the ends of the range",
    given=[*_WIDE, i <= m, n <= t],
    states=N * _sum <= N * _bound + _excess,
    instances=_CASES,
    by=lambda: [
        have(ForAll(x, [], 2 * _sum - W * _sum * x**2 <= _folded), termwise(k, use(_paired))),
        have(_sum >= 0),
        use(_fejer, f=Fn(x, _folded), y=2 * _sum, c=W * _sum),
        have(
            _half(_folded) <= _mass + _slack / N,
            use(_coefficient, j=0),
            have(Eq(_half(_folded), _half(_folded * _wave(0))), trigonometry(), termwise(x)),
        ),
        have(
            _overtone_sum <= N * _mass * Sum(j, 1, N, exp(-2 * pi**2 * j**2 / W)) + Sum(j, 1, N, _slack / N),
            termwise(j, use(_coefficient)),
        ),
        use(_squares, c=2 * pi**2 / W),
        have(_overtone_sum <= N * _mass * _overtones + _slack),
    ],
)
gaussian_lattice = step(
    "cite-gaussian-lattice",
    "Poisson summation for a Gaussian",
    given=[W > 0],
    states=_sum <= _bound,
    instances=Instances(
        [{"W": rate, "z": centre, "m": -9, "n": 9} for rate in (5, 1, 100) for centre in (0, "1/2")]
    ),
    note="The full sum is √(2π/W) Σ_k q^(k²) cos(2πkz), with q = exp(−2π²/W); and k² ≥ 3|k| − 2.",
    by=lambda: [
        have(
            ForAll(N, N >= 1, _sum - _bound <= _excess / N),
            use(_nearly, i=Min(m, floor(z) - N**2), t=Max(n, ceiling(z) + N**2)),
        ),
        use(vanishing_power, x=_sum - _bound, c=_excess, p=1, m=1),
    ],
)
