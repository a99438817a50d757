"""The metric projection of (145), exact up to rounding, from H⁻¹ alone.

H⁻¹ is held as inverse - pendingᵀ pending. A set is given by `scales`: the box is max |scales · u| <= 1,
the ℓ1 ball Σ |scales · u| <= 1, and the ball ‖scales · u‖ <= 1 with equal scales. Nothing here allocates.
A projection replaces u, and tells whether it converged.
"""

from math import copysign, hypot, inf, sqrt
from typing import Any

from numba import int64, njit

from lagreg.model.logistic import Floats
from lagreg.predictors.compiled.vectors import add_multiple, dot, keep_small, multiply, subtract_product

BOX, L1_BALL, BALL = range(3)

_ROUNDING = 1e-13  # a relative excess this small is removed by shrinking u
_WORST_ROUNDING = 1e-6

# Without reference counts, a slice of an array costs nothing.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
compiled: Any = njit(**_OPTIONS)
inlined: Any = njit(forceinline=True, **_OPTIONS)


@compiled
def project_on_polytope(
    shape: int, u: Floats, scales: Floats, inverse: Floats, pending: Floats, work: Floats
) -> bool:
    """The dual active-set method of Goldfarb and Idnani: take on the most violated face until none is left.

    Throughout, u = v - Σ multipliers[a] H⁻¹ normals[a] with multipliers >= 0, and `factor` is the Cholesky
    factor of normals H⁻¹ normalsᵀ on the active faces.
    """
    keep_small()
    width, normals, directions, factor = len(u), work[0], work[1], work[2]
    multipliers, rates, move = work[3, 0], work[3, 1], work[3, 2]
    active = int64(0)  # a literal would have every helper compiled twice
    rounding = _ROUNDING  # it grows with the moves: a long way back to the set leaves more of it
    for _ in range(1000 + 100 * width * width):
        excess = _most_violated_face(shape, u, scales, normals[active])
        if not excess > rounding:
            _shrink_inside(shape, u, scales, excess)
            return excess < _WORST_ROUNDING
        _times_inverse(directions[active, :width], normals[active], inverse, pending, rates)
        multipliers[active] = 0.0
        while True:
            # Raising the new multiplier at rate 1 lowers the others at `rates`, to keep their faces tight.
            for a in range(active + 1):
                factor[active, a] = dot(normals[a, :width], directions[active])
            free_curvature = factor[active, active]
            curvature = _extend_factor(factor, active)
            for a in range(active):
                rates[a] = factor[active, a]
            _solve_upper(factor, rates, active)
            independent = active < len(inverse) and curvature > 1e-14 * free_curvature
            step, leaving = (excess / curvature if independent else inf), int64(-1)
            for a in range(active):
                if rates[a] > 0 and multipliers[a] < step * rates[a]:
                    step, leaving = multipliers[a] / rates[a], a
            if step == inf:
                return False
            for a in range(active + 1):
                move[a] = step if a == active else -step * rates[a]
                multipliers[a] += move[a]
                rounding += 2.0**-53 * abs(move[a]) * free_curvature
            _subtract_rows(u, move, directions, active + 1)
            if leaving < 0:
                active += 1
                break
            excess = max(excess - step * curvature, 0.0)
            _release_face(work, leaving, active)
            active -= 1
    return False


@compiled
def _most_violated_face(shape: int, u: Floats, scales: Floats, normal: Floats) -> float:
    """Write the face normal · u <= 1 that u breaks most, and give normal · u - 1."""
    keep_small()
    if shape == L1_BALL:
        for j in range(len(u)):
            normal[j] = copysign(scales[j], u[j])
    else:
        worst, largest = 0, 0.0
        for j in range(len(u)):
            normal[j] = 0.0
            if abs(u[j]) * scales[j] > largest:
                worst, largest = j, abs(u[j]) * scales[j]
        normal[worst] = copysign(scales[worst], u[worst])
    return dot(u, normal) - 1


@compiled
def _shrink_inside(shape: int, u: Floats, scales: Floats, excess: float) -> None:
    keep_small()
    if excess > 0:
        for j in range(len(u)):
            u[j] /= 1 + excess if shape == L1_BALL else max(1.0, abs(u[j]) * scales[j])


@compiled
def _times_inverse(out: Floats, vector: Floats, inverse: Floats, pending: Floats, overlaps: Floats) -> None:
    """out = H⁻¹ vector, reading only the rows of H⁻¹ at which the vector is not zero."""
    keep_small()
    multiply(out, vector[0], inverse[0])
    for i in range(1, len(inverse)):
        if vector[i] != 0:
            add_multiple(out, vector[i], inverse[i])
    remove_pending(out, vector, pending, len(pending), overlaps)


@inlined
def remove_pending(out: Floats, vector: Floats, pending: Floats, count: int, overlaps: Floats) -> None:
    """Subtract s (s · vector) from `out` for the first `count` pending vectors s."""
    keep_small()
    padded = vector[: len(out)]
    for k in range(count):
        overlaps[k] = dot(padded, pending[k])
    _subtract_rows(out, overlaps, pending, count)


@inlined
def _subtract_rows(out: Floats, factors: Floats, rows: Floats, count: int) -> None:
    keep_small()
    subtract_product(out, factors[:count], rows)


@compiled
def _release_face(work: Floats, leaving: int, active: int) -> None:
    """Delete one face, and make the factor triangular again by plane rotations."""
    keep_small()
    factor = work[2]
    for a in range(leaving, active):
        work[3, 0, a] = work[3, 0, a + 1]
        for table in range(3):
            multiply(work[table, a], 1.0, work[table, a + 1])
    for a in range(leaving, active - 1):
        length = hypot(factor[a, a], factor[a, a + 1])
        cosine, sine = factor[a, a] / length, factor[a, a + 1] / length
        for i in range(a, active - 1):
            x, y = factor[i, a], factor[i, a + 1]
            factor[i, a], factor[i, a + 1] = cosine * x + sine * y, cosine * y - sine * x


@compiled
def project_on_ball(u: Floats, radius: float, inverse: Floats, pending: Floats, work: Floats) -> bool:
    """u = (I + λH⁻¹)⁻¹ v. Newton's method on the concave 1/‖u‖ - 1/radius raises λ from 0 to its root."""
    keep_small()
    d, matrix, factor = len(inverse), work[0], work[2]
    v, slope, overlaps = work[3, 0], work[3, 1, : len(u)], work[3, 2]
    for i in range(d):
        v[i] = u[i]
        for j in range(len(u)):
            slope[j] = i == j
        _times_inverse(matrix[i, : len(u)], slope, inverse, pending, overlaps)
    shift = 0.0
    for _ in range(200):
        for i in range(d):
            for j in range(i + 1):
                factor[i, j] = shift * matrix[i, j] + (i == j)
            _extend_factor(factor, i)
            u[i] = v[i]
        _solve_lower(factor, u, d)
        _solve_upper(factor, u, d)
        norm = sqrt(dot(u, u))
        if norm <= radius * (1 + _ROUNDING):
            for i in range(d):
                u[i] *= min(1.0, radius / norm)
            return True
        _times_inverse(slope, u, inverse, pending, overlaps)
        _solve_lower(factor, slope, d)
        _solve_upper(factor, slope, d)
        shift += (norm / radius - 1) * norm * norm / dot(u, slope)
    return False


@compiled
def _extend_factor(factor: Floats, n: int) -> float:
    """Turn row n of a matrix into row n of its Cholesky factor, and give the square of the pivot."""
    keep_small()
    _solve_lower(factor, factor[n], n)
    square = factor[n, n]
    for a in range(n):
        square -= factor[n, a] * factor[n, a]
    factor[n, n] = sqrt(max(square, 0.0))
    return square


@compiled
def _solve_lower(factor: Floats, x: Floats, n: int) -> None:
    keep_small()
    for i in range(n):
        total = x[i]
        for j in range(i):
            total -= factor[i, j] * x[j]
        x[i] = total / factor[i, i]


@compiled
def _solve_upper(factor: Floats, x: Floats, n: int) -> None:
    keep_small()
    for i in range(n - 1, -1, -1):
        x[i] = solved = x[i] / factor[i, i]
        for j in range(i):
            x[j] -= solved * factor[i, j]
