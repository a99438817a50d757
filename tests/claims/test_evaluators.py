"""Evaluators of the converse, the Toeplitz design and the convex sets, away from the claims that use them."""

import numpy as np
import pytest
from flint import fmpq
from lagreg.proofs.library.convexity.regions import Cube, Diamond
from lagreg.proofs.paper.converse import evaluators as converse
from lagreg.proofs.paper.toeplitz import evaluators as toeplitz
from lagreg.proofs.vocabulary.one_logit import one_row_bounds
from scipy.optimize import minimize

from lagreg.arithmetic.errors import InputError
from lagreg.evidence.values import Table
from lagreg.language import Unresolved
from lagreg.model.experiments import Design, design_experiment
from lagreg.regret.information import mutual_information
from lagreg.regret.minimax.small import small_case

ROWS, RADII = 10**12, Table((1, 1))


def unread(*indices):
    """A table that fails the test when it is read, where walking through it would hang the run."""
    pytest.fail(f"the entry {indices} of an astronomical table was read")


def certain(order):
    return [(1, unread)]


@pytest.mark.parametrize(
    ("evaluator", "arguments"),
    [
        (converse.logits_within, (unread, RADII, ROWS, 2, 1)),
        (converse.estimate, (unread, unread, RADII, ROWS, 2)),
        (converse.design_information_value, (RADII, 2, certain, ROWS)),
        (converse.design_minimax_value, (RADII, 2, certain, ROWS)),
        (converse.retained_information_value, (RADII, 2, ROWS)),
        (converse.full_information_value, (RADII, 2, ROWS)),
        (toeplitz.products, (ROWS, unread, unread)),
        (toeplitz.code, (ROWS, ROWS - 1, unread, unread, unread)),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_an_evaluator_gives_up_on_astronomically_many_rows(evaluator, arguments):
    with pytest.raises((Unresolved, InputError), match=r"too (large|many)"):
        evaluator(*arguments)


@pytest.mark.parametrize(
    ("offset", "width", "count"), [(0, 1, 5), (0, fmpq(1, 4), 6000), (0, 6, 900), (-1, 2, 900), (0, 40, 30)]
)
def test_the_closed_form_holds_the_information_by_quadrature(offset, width, count):
    design = Design.of([[1]], [offset], [count])
    information = mutual_information(design_experiment(design, [float(width) / 2]))
    bounds = one_row_bounds(offset, width, count)
    assert bounds.lower <= information.lower <= information.upper <= bounds.upper
    assert (bounds.lower > 0) == (count > 100)


def test_the_closed_form_holds_the_capacity():
    capacity, bounds = small_case([1], 200, width=0.01), one_row_bounds(0, 2, 200)
    assert 0 < bounds.lower <= capacity.lower <= capacity.upper <= bounds.upper


@pytest.mark.parametrize(
    ("region", "corners"),
    [(Cube(3), 2 * np.indices((2, 2, 2)).reshape(3, -1).T - 1), (Diamond(3), np.r_[np.eye(3), -np.eye(3)])],
)
@pytest.mark.parametrize("seed", range(8))
def test_a_projection_is_the_nearest_mixture_of_the_corners(region, corners, seed):
    random = np.random.default_rng(seed)
    root, eighths = random.integers(-2, 3, (3, 3)), random.integers(-2 - 2 * seed, 3 + 2 * seed, 3)
    matrix, target = root @ root.T + np.eye(3, dtype=int), eighths / 8
    weights = minimize(
        lambda w: (w @ corners - target) @ matrix @ (w @ corners - target),
        np.full(len(corners), 1 / len(corners)),
        bounds=[(0, 1)] * len(corners),
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        tol=1e-13,
    ).x
    point = Table(tuple(fmpq(x, 8) for x in eighths.tolist()))
    found = region.projection(Table(tuple(map(tuple, matrix.tolist()))), point)
    assert list(map(float, found)) == pytest.approx(weights @ corners, abs=1e-5)
    assert float(region.reach(point)) == max(corners @ target)
