"""Poisson summation for a Gaussian, as an upper bound, through Fejér's kernel."""

from functools import partial

from ..notation import *
from . import fejer
from .fejer import HALF, cell, kernel, tapered, wave
from .gaussian import K, W, gaussian_integral
from .limits import SMALL, arbitrarily_small, epsilon
from .waves import circle, cos, sin

_POINTS = {"z": "1/3", "s": 3, "K": 4, "m": -1, "n": 1, "N": 2, "k": 1, "epsilon": 1}
_CASES = Instances([_POINTS | {"W": rate} for rate in (5, 1)])
_wide, _up = partial(Integral, x, z - K, z + K), partial(Integral, y, 0, s)


def _bell(point: Any) -> Any:
    return exp(-W * (z - point) ** 2 / 2)


def _field(part: Any, point: Any, frequency: Any) -> Any:
    """With `cos` its slope in the frequency is that in the point with `sin`, over W."""
    return _bell(point) * exp((frequency**2 - s**2) / (2 * W)) * part(frequency * (point - z) + s * z)


def _damped(end: Any) -> Any:
    phase = y * (end - z) + s * z
    factors = have(Le(Abs(sin(phase)), 1), use(circle, x=phase)), have(exp((y**2 - s**2) / (2 * W)) <= 1)
    return have(Le(Abs(_field(sin, end, y)), exp(-W * K**2 / 2)), *factors)


_mass, _slope, _damping = sqrt(2 * pi / W), _field(cos, x, y).diff(y), exp(-(s**2) / (2 * W))
_waved = _wide(_bell(x) * cos(s * x))
_BY_COLUMN = integrate(_up(_slope), y, _field(cos, x, y)), use(circle, x=s * z)
_BY_ROW = integrate(_wide(_slope), x, _field(sin, x, y) / W), _damped(z - K), _damped(z + K)
_transform = step(
    "lib-gaussian-transform",
    "The Fourier transform of a Gaussian over a finite range, by Green's theorem on a rectangle",
    given=[W > 0, K > 0, s >= 0],
    states=_waved <= _mass * _damping + 4 * s / (W * K) ** 2,
    instances=_CASES,
    by=lambda: [
        have(exp(-W * K**2 / 2) / W <= 2 / (W * K) ** 2, have(exp(-W * K**2 / 2) <= 2 / (W * K**2))),
        have(_waved - _damping * _wide(_bell(x)) <= _wide(_up(_slope)), termwise(x, *_BY_COLUMN)),
        swap(_wide(_up(_slope))),
        have(_up(_wide(_slope)) <= 2 * s * exp(-W * K**2 / 2) / W, termwise(y, *_BY_ROW)),
        use(gaussian_integral, mu=z),
    ],
)

_ripple, _theta = exp(-2 * pi**2 / W), Sum(j, 1, N, exp(-c * j**2))
_BY_RATIO = telescope(j, -exp(-c - 3 * c * j), have(exp(-c * j**2) <= exp(2 * c - 3 * c * j)))
_squares = step(
    "lib-theta-series",
    "The series of exp(−cj²) lies below a geometric one, since j² ≥ 3j − 2",
    given=[c > 0, N >= 0],
    states=_theta <= exp(-c) / (1 - exp(-c) ** 3),
    by=lambda: [have((1 - exp(-3 * c)) * _theta <= exp(-c) - exp(-c - 3 * c * N), _BY_RATIO)],
)
_bound, _slack = _mass * (1 + 2 * _ripple / (1 - _ripple**3)), 8 * pi / W**2
_overtones = tapered(_wide(_bell(x) * wave(j)))
_by_waves = step(
    "lib-gaussian-waves",
    "Against Fejér's kernel, a Gaussian gives at most its cosine coefficients",
    given=[W > 0, N >= 1, K >= N**2],
    states=_wide(_bell(x) * kernel) <= N * _bound + 2 * _slack,
    instances=_CASES,
    by=lambda: [
        have(Eq(_wide(_bell(x) * kernel), N * _wide(_bell(x)) + 2 * _overtones), expand()),
        have(
            _overtones <= N * _mass * _theta.subs(c, 2 * pi**2 / W) + Sum(j, 1, N, _slack / N),
            termwise(j, use(_transform, s=2 * pi * j), have((N - j) * j / K**2 <= 1 / N)),
        ),
        use(_squares, c=2 * pi**2 / W),
        use(gaussian_integral, mu=z),
    ],
)

_pull, _step = W * (z - k), x - k
_bend, _rise = _bell(k) * (_pull**2 + W), _pull * _step - W * _step**2 / 2
_kept = N * (_bell(k) - epsilon * (_bell(k) + _bend))
_in_cell = step(
    "lib-gaussian-cell",
    "About each integer, Fejér's kernel picks out nearly the value there",
    given=[W > 0, epsilon > 0, N >= 1, N * epsilon**2 >= 1],
    states=_kept <= cell(_bell(x) * kernel, k),
    instances=_CASES,
    by=lambda: [
        have(
            ForAll(x, [], _bell(k) * (1 - epsilon) - N * epsilon * _bend * _step**2 <= _bell(x)),
            have([N * epsilon >= 1, N * epsilon >= 1 / epsilon]),
            obtain(y, Eq(y, _pull * _step), at(_pull * _step)),
            have(-epsilon - N * epsilon * y**2 <= y, because(epsilon > 0, N * epsilon >= 1 / epsilon)),
            have(
                1 - epsilon - N * epsilon * (_pull**2 + W) * _step**2 <= exp(_rise),
                have(1 + _rise <= exp(_rise)),
            ),
            have(Eq(_bell(x), _bell(k) * exp(_rise))),
        ),
        use(fejer.mean, f=Fn(x, _bell(x)), y=_bell(k) * (1 - epsilon), c=N * epsilon * _bend),
    ],
)


def _up_to(last: Any) -> Any:
    return Integral(x, m - HALF, last + HALF, _bell(x) * kernel)


_sum, _JOINED = Sum(k, m, n, _bell(k)), have(Eq(_up_to(k), _up_to(k - 1) + _in_cell.states.rhs), termwise(x))
_excess, _reach = Sum(k, m, n, _bell(k) + _bend), N**2 + Abs(z - m) + Abs(z - n)
_error = _excess + 2 * _slack
_BY_CELLS = [
    obtain(N, [N >= 1, N >= 1 / epsilon**2], at(ceiling(1 / epsilon**2))),
    obtain(K, [K >= N**2, K >= z - m + 1, K >= n - z + 1], at(_reach)),
    have(N * _sum - N * epsilon * _excess <= _up_to(n), telescope(k, _up_to(k), use(_in_cell), _JOINED)),
    have(_up_to(n) <= _wide(_bell(x) * kernel), termwise(x, use(fejer.closed_form))),
    use(_by_waves),
    have(_slack <= _slack * N * epsilon, have(N * epsilon >= 1)),
    have(N * _sum - N * epsilon * _excess <= N * _bound + 2 * _slack * N * epsilon),
]
gaussian_lattice = step(
    "cite-gaussian-lattice",
    "Poisson summation for a Gaussian",
    given=[W > 0],
    states=_sum <= _bound,
    instances=Instances(
        [{"W": rate, "z": centre, "m": -9, "n": 9} for rate in (5, 1) for centre in (0, "1/2")]
    ),
    note="The full sum is √(2π/W) times the sum over k of exp(−2π²k²/W) cos(2πkz), and k² ≥ 3|k| − 2.",
    by=lambda: [
        when(m > n, have(_ripple**3 < 1), have(_bound >= 0)),
        when(m <= n, have(ForAll(epsilon, SMALL, _sum - _bound <= _error * epsilon), *_BY_CELLS)),
        when(m <= n, use(arbitrarily_small, x=_sum - _bound, c=_error)),
    ],
)
