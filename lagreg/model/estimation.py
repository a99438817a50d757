"""The maximum-likelihood estimator on a box, which minimises (105), and its mean squared error."""

from collections.abc import Iterable
from itertools import combinations, product
from typing import Any

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import floats, in_order
from lagreg.model.experiments import Design, Experiment, box_radii
from lagreg.model.logistic import Floats, sigmoid
from lagreg.model.outcomes import MAX_LOGIT, Outcomes, average, point_in_box

TOLERANCE = 1e-11  # of an estimate, as a share of its radius
MAX_ESTIMATES = 10**6
_MAX_STEPS = 1000


def constrained_mle(
    rows: Iterable[Iterable[Any]],
    labels: Iterable[Any],
    radii: Iterable[Any],
    offsets: Iterable[Any] | None = None,
) -> Floats:
    """The lexicographically least minimiser of (105) over ∏[-radii, radii]. For K_J of (36), pass r/2."""
    box, marks = box_radii(radii), floats(labels, "a label")
    matrix = [floats(row, "a row") for row in in_order(rows, "the rows")]
    shifts = np.zeros(len(marks)) if offsets is None else floats(offsets, "an offset")
    if {len(row) for row in matrix} != {len(box)} or not len(matrix) == len(marks) == len(shifts):
        raise InputError(f"each label needs one offset and one row, with an entry for all {len(box)} radii")
    if not np.isin(marks, (0, 1)).all():
        raise InputError(f"a label must be 0 or 1, not {marks[~np.isin(marks, (0, 1))][0]:g}")
    return estimates(Design(np.array(matrix), shifts, np.ones(len(marks), np.int64)), marks[None], box)[0]


def mle_error(experiment: Experiment, theta: Iterable[Any] | None = None) -> Enclosure:
    """E‖Θ̂ - Θ‖² of (114) for Θ uniform on the box, or the same at one θ."""
    radii = experiment.radii
    point = None if theta is None else point_in_box(floats(theta, "theta"), radii)
    outcome_count = sum(np.prod(design.counts + 1.0) for _, design in experiment.designs)
    if experiment.rougher or outcome_count > MAX_ESTIMATES:
        rounds = experiment.designs[0][1].counts.sum()
        raise InputError(f"{rounds} rounds have too many outcomes to find the estimate for each")
    solved: dict[int, Floats] = {}  # the coarse run meets the same designs again

    def squared_error(outcomes: Outcomes) -> tuple[float, float]:
        if id(outcomes.design) not in solved:
            grid = np.meshgrid(*(count.values for count in outcomes.counts), indexing="ij")
            successes = np.stack(grid, axis=-1).reshape(-1, len(grid)).astype(np.float64)
            solved[id(outcomes.design)] = estimates(outcomes.design, successes, radii)
        guesses = solved[id(outcomes.design)]
        if point is None:
            value = _prior_error(outcomes, guesses) + radii @ radii / 3
        else:
            value = outcomes.law_at(point).ravel() @ ((guesses - point) ** 2).sum(axis=1)
        size = float(np.linalg.norm(radii))
        # With two or more coordinates, a saturated row's curvature drowns in the rounding of the others.
        drift = size * min(2, TOLERANCE + 1e-14 * np.exp(outcomes.largest_logit) * (len(radii) > 1))
        return float(value), 4 * outcomes.roundoff * size**2 + drift * (2 * np.sqrt(abs(value)) + drift)

    return average(experiment, squared_error, every_count=True)


def _prior_error(outcomes: Outcomes, guesses: Floats) -> float:
    """E[‖Θ̂‖² - 2 Θ̂·Θ]."""
    value = outcomes.integrate(outcomes.prior())[0].ravel() @ (guesses**2).sum(axis=1)
    for j, guess in enumerate(guesses.T):
        moment, _ = outcomes.integrate(
            (points, weights * points[:, j]) for points, weights in outcomes.prior()
        )
        value -= 2 * moment.ravel() @ guess
    return float(value)


def estimates(design: Design, successes: Floats, radii: Floats) -> Floats:
    """The estimate for each row of `successes`, which holds a count for each row of the design."""
    used = design.counts > 0
    unit = Design(design.rows[used] * radii, design.offsets[used], design.counts[used])
    largest = (np.abs(unit.rows).sum(axis=1) + np.abs(unit.offsets)).max(initial=0)
    if largest > MAX_LOGIT:
        raise InputError(f"a logit reaches {largest:g}; the estimator allows {MAX_LOGIT}")
    return radii * _lexicographic(_minimise(unit, successes[:, used]), unit.rows)


def _minimise(design: Design, successes: Floats) -> Floats:
    """Newton's method on the cube [-1, 1]^J, holding the coordinates that press on a face."""
    Z, J = design.rows, design.rows.shape[1]
    points, active = np.zeros((len(successes), J)), np.arange(len(successes))
    for _ in range(_MAX_STEPS):
        u, wins = points[active], successes[active]
        slopes, curvatures = _derivatives(design, wins, design.logits(u))
        gradient, hessian = slopes @ Z, np.einsum("bc,ci,cj->bij", curvatures, Z, Z)
        step = _newton_step(u, gradient, hessian)
        # Stop at the first face. The curvature changes by at most e^m over a move of m logits, so
        # the share log(1 + m)/m of a Newton step that moves m logits always lowers the loss.
        move = np.abs(step @ Z.T).max(axis=1, initial=1e-300)
        room = np.divide(np.sign(step) - u, step, out=np.full_like(u, np.inf), where=step != 0)
        share = np.minimum(np.log1p(move) / move, room.min(axis=1))[:, None]
        points[active] = np.where(room <= share, np.sign(step), u + share * step)
        # Go on while the step is large, and the gradient that it removes stands above its own rounding.
        removed = np.abs((curvatures * (step @ Z.T)) @ Z)
        noise = 1e-15 * (curvatures + np.abs(slopes)) @ np.abs(Z)
        active = active[(np.abs(step).max(axis=1) > TOLERANCE) & (removed > noise).any(axis=1)]
        if not len(active):
            return points
    raise ArithmeticError("the maximum-likelihood iteration did not converge")


def _derivatives(design: Design, successes: Floats, logits: Floats) -> tuple[Floats, Floats]:
    """The first and second derivatives of the loss in each logit, without cancellation near 0 or 1."""
    p, q = sigmoid(logits), sigmoid(-logits)
    return (design.counts - successes) * p - successes * q, design.counts * p * q


def _newton_step(u: Floats, gradient: Floats, hessian: Floats) -> Floats:
    """Newton's step in the coordinates that are free to take it."""
    identity, on_face = np.eye(u.shape[1]), np.abs(u) == 1
    scale = 1 / np.sqrt(np.einsum("bii->bi", hessian) + 1e-300)
    held = on_face & (u * gradient <= 0)
    while True:
        free = np.where(held, 0, scale)
        system = hessian * free[:, :, None] * free[:, None, :] + 1e-12 * identity
        step = -free * np.linalg.solve(system, (free * gradient)[..., None])[..., 0]
        outward = on_face & (u * step > 0)
        if not outward.any():
            return step
        held |= outward


def _lexicographic(points: Floats, rows: Floats) -> Floats:
    """The least point of the cube with the same logits as each of `points`: a vertex of that polytope."""
    J = points.shape[1]
    lengths = np.linalg.norm(rows, axis=0)
    lengths[lengths == 0] = 1
    _, singular, directions = np.linalg.svd(
        np.vstack([rows / lengths, np.zeros((J, J))]), full_matrices=False
    )
    flat = directions[singular <= 1e-12]
    if not len(flat):
        return points
    if J > 10:
        raise InputError(f"a design of deficient rank may have at most 10 columns, not {J}")
    best = points
    for fixed in map(list, combinations(range(J), len(flat))):
        if abs(np.linalg.det(flat[:, fixed])) > 1e-10:
            moves = np.linalg.solve(flat[:, fixed] / lengths[fixed], flat / lengths)
            for faces in product((-1, 1), repeat=len(flat)):
                vertex = points + (faces - points[:, fixed]) @ moves
                change = np.where(np.abs(vertex - best) > 1e-9, vertex - best, 0)
                earlier = change[np.arange(len(points)), (change != 0).argmax(axis=1)] < 0
                inside = np.abs(vertex).max(axis=1) <= 1 + 1e-9
                best = np.where((earlier & inside)[:, None], vertex.clip(-1, 1), best)
    return best
