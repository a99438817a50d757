"""Poisson summation for a Gaussian, as an upper bound, through Fejér's kernel."""

from ..notation import *
from .gaussian import W, gaussian_integral
from .green import green, theta
from .limits import vanishing_power
from .waves import addition, circle, cos, parity, period, sin, sine_zeros, taylor

HALF = Rational(1, 2)
_POINTS = {"z": "1/3", "x": "1/5", "a": -2, "b": 2, "s": 3, "theta": 1}
_INDICES = {"i": -5, "m": -2, "n": 2, "t": 5, "N": 2, "j": 1, "k": 1}
_CASES = Instances([_POINTS | _INDICES | {"W": rate} for rate in (5, 1)])


def _wave(frequency: Any, point: Any = x) -> Any:
    return cos(2 * pi * frequency * point)


def _half(body: Any) -> Any:
    return Integral(x, 0, HALF, body)


def _overtones(term: Any) -> Any:
    return Sum(j, 1, N, (N - j) * term)


_kernel, _dip = N + 2 * _overtones(_wave(j)), 1 - _wave(1)
_closed_form = step(
    "lib-fejer-kernel",
    "The closed form of Fejér's kernel",
    given=[N >= 0],
    states=Eq(_dip * _kernel, 1 - _wave(N)),
    instances=_CASES,
    by=lambda: [
        have(
            Eq(_overtones(-2 * _dip * _wave(j)), _wave(N) - N * (_wave(1) - _wave(0)) - _wave(0)),
            telescope(
                j,
                (N - j) * (_wave(j + 1) - _wave(j)) + _wave(j),
                *(use(addition, x=2 * pi * j * x, y=2 * pi * side) for side in (x, -x)),
                use(parity, x=2 * pi * x),
            ),
        ),
        trigonometry(),
    ],
)


def _no_mean(frequency: Any) -> Any:
    rules = integrate(_half(_wave(frequency)), x, sin(2 * pi * frequency * x) / (2 * pi * frequency))
    return have(Eq(_half(_wave(frequency)), 0), rules, use(sine_zeros, n=frequency), trigonometry())


f = function("f", x)
_by_waves = N * _half(f(x)) + 2 * _overtones(_half(f(x) * _wave(j)))
_angle = 2 * pi * x
_fejer = step(
    "lib-fejer-mean",
    "Fejér's mean of the cosine coefficients is nearly the value at 0, or more",
    given=[N >= 1, c >= 0, Continuous(f), ForAll(x, [x > 0, x <= HALF], y - c * x**2 <= f(x))],
    states=(N * y - c) / 2 <= _by_waves,
    instances=Instances([{"N": 3, "c": 2, "y": 1, "f": Fn(x, 1 - x**2)}]),
    by=lambda: [
        have(
            y * _half(_kernel) + c * _half(_wave(N)) - c / 2 <= _half(f(x) * _kernel),
            termwise(
                x,
                use(_closed_form),
                have(x**2 <= _dip, use(taylor, z=_angle)),
                have([_kernel >= 0, f(x) - y + c * _dip >= 0], use(circle, x=N * _angle)),
                because((f(x) - y + c * _dip) * _kernel >= 0, _closed_form.states),
            ),
        ),
        have(Eq(_half(_kernel), N / 2 + 2 * _overtones(_half(_wave(j)))), expand()),
        have(Eq(_overtones(_half(_wave(j))), 0), termwise(j, _no_mean(j))),
        have(Eq(_half(f(x) * _kernel), _by_waves), expand()),
        _no_mean(N),
    ],
)


def _bell(point: Any) -> Any:
    return exp(-W * (z - point) ** 2 / 2)


def _damping(frequency: Any) -> Any:
    return exp((frequency**2 - s**2) / (2 * W))


def _across(point: Any, frequency: Any) -> Any:
    return _bell(point) * _damping(frequency) * cos(frequency * (point - z) + s * z)


def _along(point: Any, frequency: Any) -> Any:
    return _bell(point) * _damping(frequency) * sin(frequency * (point - z) + s * z) / W


def _damped(end: Any) -> Any:
    phase = theta * (end - z) + s * z
    factors = have(Le(Abs(sin(phase)), 1), use(circle, x=phase)), have(_damping(theta) <= 1)
    return have(Le(Abs(_along(end, theta)), _bell(end) / W), *factors)


_mass, _ends, _reach = sqrt(2 * pi / W), (_bell(a) + _bell(b)) / W, Abs(a - z) + Abs(b - z)
_plain, _edges = Integral(x, a, b, _bell(x)), Integral(theta, 0, s, _along(b, theta) - _along(a, theta))
_waved, _flat = Integral(x, a, b, _bell(x) * cos(s * x)), Integral(x, a, b, _across(x, s) - _across(x, 0))
_transform = step(
    "lib-gaussian-transform",
    "The Fourier transform of a Gaussian, over a finite range",
    given=[W > 0, a <= b, s >= 0],
    states=_waved <= _mass * _damping(0) + s * _ends,
    instances=_CASES,
    by=lambda: [
        green(_across, _along, a, b, s),
        have(_waved - _damping(0) * _plain <= _flat, termwise(x, use(circle, x=s * z))),
        have(_edges <= s * _ends, termwise(theta, _damped(a), _damped(b))),
        have(_plain <= Integral(x, z - _reach, z + _reach, _bell(x)), termwise(x)),
        use(gaussian_integral, mu=z, K=_reach),
    ],
)


def _stretch(low: Any, high: Any) -> Any:
    return Integral(x, low, high, _bell(x) * _wave(j))


def _split(low: Any, middle: Any, high: Any) -> Any:
    return have(Eq(_stretch(low, high), _stretch(low, middle) + _stretch(middle, high)), termwise(x))


_pair = _bell(k + x) + _bell(k - x)
_sides = sum(_half(_bell(k + side) * _wave(j, k + side)) for side in (x, -x))
_cell = step(
    "lib-gaussian-cell",
    "The unit interval about an integer, folded in two",
    states=Eq(_half(_pair * _wave(j)), _stretch(k - HALF, k + HALF)),
    instances=_CASES,
    by=lambda: [
        _split(k - HALF, k, k + HALF),
        reindex(_stretch(k - HALF, k), -1, k),
        reindex(_stretch(k, k + HALF), 1, k),
        have(
            Eq(_half(_pair * _wave(j)), _sides),
            termwise(
                x,
                *(use(period, x=side * j, n=j * k) for side in (_angle, -_angle)),
                use(parity, x=j * _angle),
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
        induction(t, i - 1, peel(_cells), use(_cell, k=t), when(t >= i, _split(i - HALF, t - HALF, t + HALF)))
    ],
)


def _far(end: Any) -> Any:
    by_distance = "<=", exp(-W * N**4 / 2), have(N**4 <= (z - end) ** 2, have(N**2 <= Abs(z - end)))
    falls = chain(_bell(end), by_distance, ("<=", 2 / (W * N**4), because(W > 0, N >= 1)))
    return have(j * _bell(end) <= 2 / (W * N**2), falls)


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
        _far(i - HALF),
        _far(t + HALF),
    ],
)
_ripple = exp(-2 * pi**2 / W)
_ripples, _geometric = Sum(j, 1, N, exp(-2 * pi**2 * j**2 / W)), _ripple / (1 - _ripple**3)
_theta, _by_ratio = Sum(j, 1, N, exp(-c * j**2)), Sum(j, 1, N, exp(2 * c - 3 * c * j))
_squares = step(
    "lib-theta-series",
    "The series of q^(j²) lies below a geometric one, since j² ≥ 3j − 2",
    given=[c > 0, N >= 0],
    states=_theta <= exp(-c) / (1 - exp(-c) ** 3),
    instances=Instances([{"c": "1/2", "N": 5}]),
    by=lambda: [
        have(_theta <= _by_ratio),
        have(Eq(_by_ratio, (exp(-c) - exp(-c - 3 * c * N)) / (1 - exp(-c) ** 3))),
    ],
)
_sum, _bound = Sum(k, m, n, _bell(k)), _mass * (1 + 2 * _geometric)


def _tangent(side: Any) -> Any:
    rise = W * (z - k) * side - W * x**2 / 2
    by_factor = have(Eq(_bell(k + side), _bell(k) * exp(rise))), have(1 + rise <= exp(rise), because())
    return have(_bell(k) * (1 + rise) <= _bell(k + side), *by_factor)


_slack, _higher = 8 * pi / W**2, _overtones(_half(_folded * _wave(j)))
_excess = W * _sum / 2 + 3 * _slack
_nearly = step(
    "lib-gaussian-lattice-nearly",
    "The bound, up to the spread of Fejér's kernel and the ends of the range",
    given=[*_WIDE, i <= m, n <= t],
    states=N * _sum <= N * _bound + _excess,
    instances=_CASES,
    by=lambda: [
        have(ForAll(x, [], 2 * _sum - W * _sum * x**2 <= _folded), termwise(k, _tangent(x), _tangent(-x))),
        use(_fejer, f=Fn(x, _folded), y=2 * _sum, c=W * _sum),
        have(Eq(_half(_folded), _half(_folded * _wave(0))), trigonometry(), termwise(x)),
        have(_half(_folded) <= _mass + _slack / N, use(_coefficient, j=0)),
        have(_higher <= N * _mass * _ripples + Sum(j, 1, N, _slack / N), termwise(j, use(_coefficient))),
        have(_higher <= N * _mass * _geometric + _slack, use(_squares, c=2 * pi**2 / W)),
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
