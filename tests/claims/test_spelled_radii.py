"""Claims on radii that are written out as a formula."""

import pytest
from lagreg.proofs.vocabulary.notation import (
    A,
    B,
    T,
    alpha,
    beta,
    envelope,
    exp,
    j,
    minimax,
    spectrum,
    stretched,
)

from lagreg import step
from lagreg.evidence.trials import trial
from lagreg.language import Fn, floor

AT = {"A": "1/2", "alpha": 1, "beta": "1/2", "B": 1, "T": 10**30}


def tried(states, given=(), **changes):
    return trial(step("mine", "Mine", given=given, states=states), AT | changes)


@pytest.mark.parametrize(
    "radii",
    [stretched(A, alpha, beta), Fn(j, A * exp(-alpha * j**beta)), Fn(j, A / (1 + floor(j / 2)) ** 3)],
    ids=["defined", "spelled out", "with a floor"],
)
def test_the_regret_is_evaluated_at_a_long_horizon(radii):
    regret, gamma = minimax(radii, T), spectrum(radii, T)
    assert tried(regret <= gamma / 10, [envelope(radii, B)]).refutes
    assert tried(regret <= gamma, [envelope(radii, B)]).readings[0].informative


def test_a_sum_that_is_known_only_from_above_refutes_nothing():
    radii = Fn(j, 1 / (j * (j + 1)))  # these sum to exactly 1
    assert not tried(envelope(radii, B)).fails
    assert tried(envelope(radii, B), B="0.999999").refutes
