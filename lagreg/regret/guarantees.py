"""The predictors that `lagreg regret` knows by name, each with the regret bound that the paper gives it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.model import constants
from lagreg.model.envelopes import Envelope
from lagreg.model.logistic import Floats
from lagreg.model.spectra import energy_ball, gamma_ball, spectrum
from lagreg.predictors.base import Predictor

_LARGEST_B = 700  # beyond it the constant 1 + cosh B of (79) overflows a float


class Setting(NamedTuple):
    """A source: θ is these coefficients, followed by others whose energy (24) is at most `omitted`."""

    envelope: Envelope
    T: int
    theta: Floats
    omitted: Enclosure


class Guaranteed(NamedTuple):
    """A predictor, its bound and the id of the claim that states it. The note qualifies or explains."""

    predictor: Predictor
    bound: Enclosure | None
    claim: str | None
    note: str | None = None


# Each builder imports its own predictor, so that the mixture does not load the compiler.


def _mixture(setting: Setting) -> Guaranteed:
    from lagreg.predictors.mixture import Mixture

    found = spectrum(setting.envelope, setting.T)
    bound = _evaluate(constants.mixture_bound, lambda: [found.gamma.ball(), found.dimension.ball()])
    return Guaranteed(Mixture(setting.envelope, setting.T), bound, "eq-32")


def _ons(setting: Setting) -> Guaranteed:
    from lagreg.predictors.newton import OnlineNewton

    envelope, T = setting[:2]
    predictor = OnlineNewton(envelope, T)
    bound = _evaluate(constants.newton_bound, lambda: [gamma_ball(envelope, T), ball(envelope.B)])
    return Guaranteed(predictor, bound, "eq-73")


def _adaptive(setting: Setting) -> Guaranteed:
    from lagreg.predictors.aggregation import Adaptive, envelope_grid

    envelope, T = setting[:2]
    B = envelope.float_B
    grid = [envelope, *(envelope_grid(B) if B > 1e-50 else [])]
    predictor = Adaptive(grid, T)
    bound = _evaluate(
        constants.adaptive_bound, lambda: [gamma_ball(envelope, T), ball(envelope.B), 1 / arb(len(grid))]
    )
    return Guaranteed(predictor, bound, "eq-76")


def _anytime(setting: Setting) -> Guaranteed:
    from lagreg.predictors.aggregation import HorizonFree

    envelope, T = setting[:2]
    predictor = HorizonFree(envelope)

    def bound_at(h: int) -> Enclosure:
        return _evaluate(
            lambda count, *terms: constants.newton_oracle_bound(h, *terms) + sp.log(count),
            lambda: [
                arb(len(predictor.cutoffs)),
                gamma_ball(envelope, T, h),
                energy_ball(envelope, T, h),
                ball(envelope.B),
            ],
        )

    bound = min(map(bound_at, predictor.cutoffs), key=float)
    return Guaranteed(predictor, bound, "eq-160", "at the best cutoff, plus its prior penalty")


def _filter(setting: Setting) -> Guaranteed:
    from lagreg.predictors.filters import FilterBank

    bank = FilterBank.fitted(setting.envelope, setting.T)
    if bank.B > _LARGEST_B:
        return Guaranteed(bank, None, "eq-79", f"the bound overflows for B above {_LARGEST_B}")
    return Guaranteed(bank, filter_bound(bank, setting), "eq-79")


def _kalman(setting: Setting) -> Guaranteed:
    from lagreg.predictors.kalman import Kalman

    return Guaranteed(Kalman(setting.envelope, setting.T), None, None, "kalman has no guarantee")


PREDICTORS: dict[str, Callable[[Setting], Guaranteed]] = {
    "mixture": _mixture,
    "ons": _ons,
    "adaptive": _adaptive,
    "anytime": _anytime,
    "filter": _filter,
    "kalman": _kalman,
}


def filter_bound(bank: Any, setting: Setting) -> Enclosure:
    """A number at least the right side of (79) for a `FilterBank`, at this θ.

    By Jensen the expectation moves inside the determinant, and any feasible weights bound the infimum.
    """
    from scipy.optimize import lsq_linear

    _, T, theta, omitted = setting
    lags, K = len(theta), bank.dimension
    roots = np.sqrt(T - np.arange(lags, dtype=float))
    design, target = roots[:, None] * bank.kernels(lags), roots * theta
    # Σ_j g_j g_jᵀ over the lags after those listed is a geometric series, and n_j <= T.
    products = np.outer(bank.decays, bank.decays)
    series = (products**lags - products ** float(T)) / (1 - products)
    later = T * np.outer(bank.gains, bank.gains) * series
    gram = design.T @ design + later

    root = np.linalg.cholesky(gram / 4 + np.eye(K) * (1 + 1e-13 * gram.trace()))
    radii = bank.constraint.radii(K)
    weights = lsq_linear(root.T, np.linalg.solve(root, design.T @ target / 4 + bank.start), (-radii, radii)).x
    weights /= max(1.0, bank.constraint.norm(weights))

    tail = (np.sqrt(max(weights @ later @ weights, 0)) + np.sqrt(float(omitted.upper))) ** 2
    misfit = np.square(target - design @ weights).sum() + tail
    oracle = float(constants.newton_oracle(sp.Float(bank.B)))
    value = oracle * np.linalg.slogdet(np.eye(K) + gram)[1] + np.square(weights - bank.start).sum() / 2
    value += float(constants.KL_UPPER) * misfit
    # An eigenvalue of the Gram matrix is uncertain by a rounding of the largest.
    rounding = (K + np.sqrt(lags) + 1 / (1 - products.max())) * np.finfo(float).eps
    return Enclosure.around(value, rounding * (oracle * K * (1 + gram.trace()) + value))


def _evaluate(formula: Callable[..., sp.Expr], arguments: Callable[[], list[arb]]) -> Enclosure:
    """A formula of `constants` at arguments that are computed as balls."""

    def value() -> arb:
        values = {sp.Dummy(positive=True): argument for argument in arguments()}
        return ball(formula(*values), values)

    return certify(value, digits=12)
