"""ONS against (145) written out with H itself, a QP solver, and the bound (146)."""

import os
import subprocess
import sys
from itertools import product

import daqp
import numpy as np
import pytest
from hypothesis import given, settings, target
from hypothesis import strategies as st
from scipy.linalg import toeplitz
from scipy.optimize import minimize
from scipy.special import expit

import lagreg
from lagreg import Ball, Box, FeatureNewton, Finite, InputError, L1Ball, OnlineNewton, Polynomial

NORMS = {Box: (np.inf, 1), Ball: (2, 2), L1Ball: (1, np.inf)}  # of the set, and its dual


def steps(predictor, inputs, marks, every=1):
    """For each round H_t, the point before the projection, and the predictor's point after it."""
    logits, features, iterates = predictor.trace(inputs, marks)
    assert np.abs(logits - (features * iterates[:-1]).sum(axis=1)).max() < 1e-12
    H, beta = np.eye(features.shape[1]), expit(predictor.B) * expit(-predictor.B)
    for t, (x, y, u) in enumerate(zip(features, marks, iterates, strict=False)):
        gradient = (expit(u @ x) - y) * x
        H = H + beta * np.outer(gradient, gradient)
        if t % every == 0:
            yield H, u - np.linalg.solve(H, gradient), iterates[t + 1]


def solve_qp(H, v, faces):
    ones = np.ones(len(faces))
    point, _, status, _ = daqp.solve(H, -H @ v, faces, ones, -ones, primal_tol=1e-13)
    assert status == 1
    return point


def correlated_problem(kind, d, n, seed):
    """Nearly parallel features, and marks that pull the weights far out of the set."""
    random = np.random.default_rng(seed)
    radii = 0.3 if kind is Ball else random.uniform(0.05, 0.5, d)
    features = random.normal(size=(n, 1)) * random.normal(size=d) + 0.3 * random.normal(size=(n, d))
    features /= np.linalg.norm(features * radii, NORMS[kind][1], axis=1, keepdims=True)
    return FeatureNewton(d, 1, kind(radii)), radii, features, features @ random.normal(size=d) > 0


@pytest.mark.parametrize("h", [1, 7, 8, 9, 40, 65, 97, 330])
def test_features_and_steps_are_those_of_algorithm_1(h):
    envelope = Polynomial(0.5, 1.1)
    inputs, marks = lagreg.simulate(envelope, h + 60, seed=h)
    predictor = OnlineNewton(envelope, lags=h)
    expected = toeplitz(inputs, np.zeros(h)) * envelope.radii(h)
    assert np.array_equal(predictor.trace(inputs, marks).features, expected)
    for H, v, u in steps(predictor, inputs, marks, every=1 if h < 100 else 43):
        assert np.abs(u - solve_qp(H, v, np.eye(h))).max() < 1e-9


@pytest.mark.parametrize(
    ("radii", "theta", "share"),
    [
        ([1] * 4, "corner", 0.5),
        ([8] * 5 + [1], "zero", 0.9),
        ([1] * 41, "corner", 0.9),
        ([1] * 41, "zero", 0.99),
    ],
)
def test_box_projection_agrees_with_a_qp_solver_at_large_B(radii, theta, share):
    inputs, marks = lagreg.simulate(Finite(radii), 600, theta)
    fired = 0
    for H, v, u in steps(OnlineNewton(Finite(radii), 600), inputs, marks):
        fired += np.abs(v).max() > 1
        assert np.abs(u - solve_qp(H, v, np.eye(len(v)))).max() < 1e-9
    assert fired > share * 600


@pytest.mark.parametrize(("kind", "d"), [(Box, 2), (Box, 30), (L1Ball, 2), (L1Ball, 7)])
def test_polytope_projections_agree_with_a_qp_solver(kind, d):
    predictor, radii, features, marks = correlated_problem(kind, d, 300, d)
    faces = (np.eye(d) if kind is Box else np.array(list(product([1.0], *[[-1, 1]] * (d - 1))))) / radii
    for H, v, u in steps(predictor, features, marks):
        assert np.abs(u - solve_qp(H, v, faces)).max() < 1e-9


@pytest.mark.parametrize(("kind", "d"), list(product(NORMS, [1, 3, 16, 70])))
def test_projections_meet_their_optimality_conditions(kind, d):
    """u is the projection exactly when it is in the set and maximises z · u there, for z = H(v - u)."""
    predictor, radii, features, marks = correlated_problem(kind, d, 200, d)
    fired = 0
    for H, v, u in steps(predictor, features, marks):
        z = H @ (v - u)
        fired += np.abs(z).max() > 1e-6
        assert np.linalg.norm(u / radii, NORMS[kind][0]) <= 1 + 1e-14
        assert np.linalg.norm(z * radii, NORMS[kind][1]) - z @ u < 1e-10
    assert fired > 40


@pytest.mark.parametrize("kind", [Box, L1Ball])
def test_projections_survive_steps_a_million_times_the_size_of_the_set(kind):
    """Raw features in the thousands, all but equal. The way back leaves rounding on the active faces."""
    random, d = np.random.default_rng(0), 5
    features = 4000 * (1 + 1e-4 * random.uniform(-1, 1, (400, d)))
    radius = 19 / kind(1).largest_logit(features).max()
    faces = (np.eye(d) if kind is Box else np.array(list(product([1.0], *[[-1, 1]] * (d - 1))))) / radius
    for H, v, u in steps(FeatureNewton(d, 20, kind(radius)), features, random.random(400) < 0.7):
        assert np.abs(u - solve_qp(H, v, faces)).max() < 1e-9


def test_no_drift_after_ten_million_rounds():
    radii, n = np.array([0.5, 0.25, 0.125, 0.01]), 10**6
    inputs, marks = lagreg.simulate(Finite(radii), n)
    predictor, H = OnlineNewton(Finite(radii), lags=4), np.eye(4)
    lags = np.column_stack([np.roll(inputs, j) for j in range(4)]) * radii
    for lap in range(10):  # the same million rounds, ten times
        gradients = (predictor.extend(inputs, marks) - marks)[:, None] * lags
        if lap == 0:
            gradients[:4] = np.tril(gradients[:4])
        H += expit(radii.sum()) * expit(-radii.sum()) * gradients.T @ gradients
    root = np.linalg.cholesky(H)
    assert np.abs(root.T @ predictor.inverse_hessian @ root - np.eye(4)).max() < 1e-10


def share_of_bound_146(radii, inputs, marks):
    """The largest (loss of ONS - loss of u - ‖u‖²/2) over the box, divided by the log-determinant term."""
    predictor = OnlineNewton(Finite(radii), lags=len(radii))
    logits, x = predictor.fresh().extend_logits(inputs, marks), toeplitz(inputs, np.zeros(len(radii))) * radii

    def loss(z):
        return np.sum(np.logaddexp(0, z) - marks * z)

    best = minimize(
        lambda u: (loss(x @ u) + u @ u / 2, (expit(x @ u) - marks) @ x + u),
        np.zeros(len(radii)),
        jac=True,
        bounds=[(-1, 1)] * len(radii),
        tol=1e-14,
    )
    beta, gradients = expit(sum(radii)) * expit(-sum(radii)), (expit(logits) - marks)[:, None] * x
    return (loss(logits) - best.fun) * 2 * beta / np.log1p(beta * np.linalg.svdvals(gradients) ** 2).sum()


def test_bound_146_holds_on_the_worst_sequences_that_hypothesis_finds():
    shares = []

    @settings(max_examples=300, deadline=None, derandomize=True, database=None)
    @given(
        st.lists(st.floats(0.05, 6), min_size=1, max_size=4),
        st.lists(st.tuples(st.sampled_from([-1, 1]), st.integers(0, 1)), min_size=1, max_size=60),
    )
    def search(radii, rounds):
        shares.append(share_of_bound_146(sorted(radii, reverse=True), *np.array(rounds).T))
        target(shares[-1])
        assert shares[-1] <= 1 + 1e-9  # the rounding of losses near 40, against a term of at least 3e-4

    search()
    assert max(shares) > 0.999


@pytest.mark.parametrize("radii", [[0.3], [1, 0.5, 0.5], [4, 3, 2]])
def test_bound_146_holds_when_every_mark_is_the_less_likely_one(radii):
    inputs, _ = lagreg.simulate(Finite(radii), 3000)
    predictor, marks = OnlineNewton(Finite(radii), 3000), []
    for u in inputs:
        marks.append(int(predictor.predict(u) < 0.5))
        predictor.update(marks[-1])
    assert 0.5 < share_of_bound_146(radii, inputs, np.array(marks)) <= 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: OnlineNewton(Finite([1])),
        lambda: OnlineNewton("finite:1", 5),
        lambda: OnlineNewton(Polynomial(1, 2), 10**30),
        lambda: OnlineNewton(Finite([1e9]), 5),
        lambda: FeatureNewton(2, 0, Box(1)),
        lambda: FeatureNewton(2, 1, "box"),
        lambda: FeatureNewton(2, 1, Box([1, 1, 1])),
        lambda: FeatureNewton(2, 1, Box(1), start=[2, 0]),
        lambda: FeatureNewton(2, 1, Box(1)).run([[0.6, 0.6]], [1]),
        lambda: lagreg.HorizonFree("finite:1"),
        lambda: lagreg.Mixture("finite:1"),
        lambda: lagreg.FilterBank.fitted("finite:1", 5),
        lambda: Ball([1, 2]),
        lambda: L1Ball(-1),
    ],
)
def test_bad_parameters_are_refused(make):
    with pytest.raises(InputError):
        make()


def test_a_second_process_does_not_compile_again():
    OnlineNewton(Finite([1]), 1).run([1], [1])
    script = (
        "import lagreg; lagreg.OnlineNewton(lagreg.Finite([1]), 1).run([1], [1]);"
        "from lagreg.predictors.compiled.rounds import advance; print(len(advance.stats.cache_misses))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], env=os.environ, text=True).strip() == "0"
