"""Good values for the free parameters of the bounds, found in floats. A poor choice only loosens a bound."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from lagreg.regret.minimax import bounds
from lagreg.regret.minimax.channel import Floats
from lagreg.regret.minimax.evaluation import symbolic

# Beyond this radius the best parameters no longer change, and floats would soon overflow.
LARGEST = 1e9
# Of a lattice, in standard errors. A wide one gains at the ends, and a narrow one in between.
SPACINGS = np.array([[2.9], [2.4], [2.0], [1.6], [1.1]])
TILTS = np.array([[0.5], [0.47], [0.43], [0.38]])
TEMPERATURES = (0.6, 0.7, 0.8, 0.9, 1.0)


@cache
def in_floats(formula: Callable[..., sp.Expr]) -> Callable[..., Any]:
    """One of the `bounds` as a NumPy function."""
    functions = {name: getattr(np, name) for name in ("log", "exp", "sqrt", "cosh", "pi")} | {
        "min": np.minimum
    }
    return sp.lambdify(*symbolic(formula), [functions, "math"], docstring_limit=0)


def mixture_shape(x: Floats, h: float) -> tuple[Floats, Floats, Floats]:
    """For each radius: ω, the length x − ωc that the flat part leaves to the tail, and the cost."""
    x = np.clip(x, 1e-6, LARGEST)[:, None]
    omega = np.minimum(x, 1.5 * np.cbrt(x)) * np.geomspace(0.2, 4, 40)
    # The cost is stationary in the length e where e (reach − e) = 1 + ω².
    reach = x + omega * np.sqrt(np.pi / 2)
    root = np.sqrt(np.maximum(reach**2 - 4 * (1 + omega**2), 0))
    tails = np.minimum(2 * (1 + omega**2) / (reach + root), x)
    tails, omega = np.hstack([tails, np.broadcast_to(x, omega.shape)]), np.hstack([omega, omega])
    costs = in_floats(bounds.mixture_cost)(x, (x - tails) / omega, omega, h)
    best = np.arange(len(x)), costs.argmin(axis=1)
    x = x[:, 0]
    # A prior at 0 needs no score step, and wins on weak lags.
    weak = (x**2 / 2 <= costs[best] * 1.002) | (x < 0.01)
    return (
        np.where(weak, 0, omega[best]),
        np.where(weak, x, tails[best]),
        np.where(weak, x**2 / 2, costs[best]),
    )


class Priors(NamedTuple):
    """For each lag: its number of points, with 2 for a sign; a sign's tilt as a share of y; its worth."""

    points: Floats
    tilts: Floats
    worths: Floats


def best_priors(
    sign_y: Floats, lattice_y: Floats, t: float, q: float | None = None, bias: float = 0
) -> Priors:
    """The best prior and decoder of each lag. Signs may be tilted if q is given."""
    y = np.maximum(lattice_y, 1e-3)
    counts = np.maximum(np.round(2 * y * np.sqrt(t) / SPACINGS) + 1, 3)
    lattices = in_floats(bounds.lattice_information)(y, counts, t) - in_floats(bounds.bias_cost)(y, bias, t)
    signs = np.where(sign_y < 1e-3, sign_y**2 / 2, in_floats(bounds.sign_information)(sign_y))
    tilted = np.zeros((len(TILTS), len(y)))
    if q is not None:
        near = (sign_y > 1) & (sign_y < 10)  # elsewhere a plain sign or a lattice is as good
        tilted[:, near] = in_floats(bounds.chernoff_information)(sign_y[near], TILTS * sign_y[near], q)
    values = np.vstack([signs, tilted, lattices])
    best = values.argmax(axis=0), np.arange(len(y))
    points = np.vstack([np.full((1 + len(TILTS), len(y)), 2), counts])
    return Priors(points[best], np.vstack([0, TILTS, 0 * SPACINGS]).ravel()[best[0]], values[best])


def best_blend(counts: Floats, x: Floats, q: float, b: float) -> float:
    """The blend at which the lattices' gain in curvature, which is linear, balances their squared bias."""
    least, most = (in_floats(bounds.blended_curvature)(q, b, blend) for blend in (0, 1))
    lattices = counts * (x > 2.3)
    with np.errstate(over="ignore"):
        gain, loss = (most - least) * lattices.sum(), lattices @ (q * x / 8) ** 2
    blend = gain / loss if gain < loss else 1.0
    return float(blend) if least + blend * (most - least) > 0.01 else 1.0


def best_amplitude(value: Callable[[float, float], float], largest: float) -> tuple[float, float]:
    """The amplitude up to `largest` and the temperature that make value(amplitude, t) greatest."""
    grid = largest * np.concatenate([np.geomspace(1, 1e-3, 19), np.geomspace(1e-4, 1e-160, 79)])
    values = []
    for amplitude in grid:  # downwards, until well past the peak
        values.append(value(amplitude, 0.9))
        if values[-1] < 0.8 * max(values):
            break
    peak = int(np.argmax(values))
    fine = np.geomspace(grid[max(peak - 1, 0)], grid[min(peak + 1, len(grid) - 1)], 25)
    return max(((float(a), t) for a in (grid[peak], *fine) for t in TEMPERATURES), key=lambda c: value(*c))
