"""What the `bounds` ask of their parameters. The `ext-` claims assume these same relations, and the
bracket uses a bound only if they hold at the values that it chose.
"""

from typing import Any

import sympy as sp

from lagreg.regret.minimax import bounds


def _implies(premise: Any, conclusion: Any) -> Any:
    """The claims pass their own connective in its place."""
    return ~premise | (sp.And(*conclusion) if isinstance(conclusion, list) else conclusion)


def usable(count: Any, y: Any, *, implies: Any = _implies) -> list[Any]:
    """A coordinate with this many points and this signal can be decoded."""
    return [count >= 2, y >= 0, implies(count >= 3, y > 0)]


def usable_lag(count: Any, y: Any, tilt: Any, *, implies: Any = _implies) -> list[Any]:
    """Only a sign may be tilted."""
    return [
        *usable(count, y, implies=implies),
        implies(tilt > 0, [sp.Eq(count, 2, evaluate=False), tilt < y]),
    ]


def box_prior(squares: Any, total: Any, q: Any, b: Any, blend: Any, t: Any) -> list[Any]:
    """ext-minimax-lower, where the amplitudes have this sum of squares and this sum."""
    h = bounds.blended_curvature(q, b, blend)
    return [t > 0, squares <= q, total <= b, blend >= 0, blend <= 1, h > 0]


def lag_prior(r: Any, a: Any, count: Any, y: Any, tilt: Any, *, implies: Any = _implies) -> list[Any]:
    """ext-minimax-lower, for each lag."""
    return [a >= 0, a <= r, *usable_lag(count, y, tilt, implies=implies)]


def lag_signal(y: Any, a: Any, deviation: Any, h: Any) -> list[Any]:
    """ext-minimax-lower, for each lag, where deviation = √n / 2 and h is the curvature of its prior."""
    return [y <= h * a * deviation]


def box_mixture(squares: Any, q: Any, h: Any) -> list[Any]:
    """ext-minimax-upper, where the radii have this sum of squares."""
    return [squares <= q, h >= 0, h <= bounds.mean_curvature(q)]


def lag_mixture(scale: Any, x: Any, c: Any, omega: Any) -> list[Any]:
    """ext-minimax-upper, for each lag, where scale = s_j."""
    return [c >= 0, omega >= 0, x >= 0, scale <= 4 * x**2]


def ray_spread(T: Any, information: Any, variance: Any, q: Any, b: Any) -> list[Any]:
    """Each of the three claims about the ray."""
    return [information > 0, bounds.ray_variance(T, q, b) <= variance]


def ray_prior(a: Any, count: Any, t: Any, variance: Any, h: Any) -> list[Any]:
    """ext-ray-lower, where h is the curvature of the prior."""
    return [a > 0, a <= 1, count >= 2, t > 0, variance >= 0, h > 0]


def three_points(a: Any, p: Any, information: Any, variance: Any, b: Any) -> list[Any]:
    """ext-ray-three-points."""
    h = bounds.pair_curvature(a * b)
    affinity = bounds.mean_affinity(a, p, information, variance, h)
    return [a >= 0, a <= 1, sp.Le(0, h, evaluate=False), p >= 0, p <= 1, affinity > 0]


def ray_mixture(q: Any, b: Any, h: Any, c: Any, omega: Any) -> list[Any]:
    """ext-ray-upper."""
    return [h >= 0, h <= sp.Max(0, bounds.lattice_curvature(q, b), evaluate=False), c >= 0, omega >= 0]
