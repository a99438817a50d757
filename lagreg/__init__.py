"""Verification suite for "Sharp Minimax Regret for Infinite-Memory Logistic Prediction"."""

from importlib import import_module
from typing import Any

# Public names load on first use, so that a command pays only for the libraries it needs.
_HOMES = {
    "verify": "claims.runner",
    "claim": "claims.ledger",
    "certificate": "claims.certificates",
    "impact": "report.impact",
    "proof_state": "claims.states",
    "step": "claims.declare",
    "search": "report.search",
    "minimax": "regret.minimax.bracket",
    "memory": "model.memory",
    "Enclosure": "arithmetic.enclosure",
    "Envelope": "model.envelopes",
    "Exponential": "model.envelopes",
    "Finite": "model.envelopes",
    "Formula": "model.formula",
    "Polynomial": "model.envelopes",
    "Stretched": "model.summed",
    "best_block": "model.blocks",
    "curvature": "model.spectra",
    "cutoff": "model.spectra",
    "parse_envelope": "model.envelopes",
    "spectrum": "model.spectra",
    "strong_lags": "model.spectra",
    "tail_energy": "model.spectra",
    "thresholds": "model.thresholds",
    "Mixture": "predictors.mixture",
    "gram_matrix": "model.toeplitz",
    "InputError": "arithmetic.errors",
    "prove": "prover.decide",
    "simulate": "model.source",
    "coefficients": "model.source",
    "Predictor": "predictors.base",
    "OnlineNewton": "predictors.newton",
    "FeatureNewton": "predictors.newton",
    "Kalman": "predictors.kalman",
    "Box": "predictors.constraints",
    "Ball": "predictors.constraints",
    "L1Ball": "predictors.constraints",
    "Aggregate": "predictors.aggregation",
    "Adaptive": "predictors.aggregation",
    "HorizonFree": "predictors.aggregation",
    "FilterBank": "predictors.filters",
    "fit_dictionary": "predictors.filters",
    "exact_regret": "regret.exact",
    "simulated_regret": "regret.simulated",
    "Study": "regret.study",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lagreg' has no attribute {name!r}")
    return getattr(import_module(f"lagreg.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
