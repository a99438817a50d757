import numpy as np
import pytest
from scipy.signal import lfilter

import lagreg
from lagreg import Box, FeatureNewton, FilterBank, InputError, L1Ball, fit_dictionary
from lagreg.model.envelopes import parse_envelope


def test_the_bank_is_ons_on_the_states_81():
    decays, (inputs, marks) = np.array([0, 0.5, 0.99]), lagreg.simulate(lagreg.Polynomial(1, 2), 2000)
    states = np.column_stack([lfilter([1], [1, -decay], inputs) for decay in decays])
    expected = FeatureNewton(3, 1.5, L1Ball(1.5 * (1 - decays))).run(states, marks)
    assert np.abs(FilterBank(decays, 1.5).run(inputs, marks) - expected).max() < 1e-11


@pytest.mark.parametrize(
    "bank", [FilterBank([0.1, 0.9], 1), FilterBank.fitted(lagreg.Finite([0.2, 0.2, 0.2]), 10**4)]
)
def test_logits_reach_B_and_never_pass_it(bank):
    logits = bank.fresh().extend_logits(np.ones(10**4), np.ones(10**4))
    assert 0.9 * bank.B < logits.max() <= bank.B * (1 + 1e-13)


@pytest.mark.parametrize(
    ("text", "most"),
    [
        ("poly:A=0.5,s=2", 8),
        ("poly:A=0.2,s=1.2", 12),
        ("exp:A=0.5,alpha=0.3", 1),
        ("exp:A=0.01,alpha=0.01", 1),
    ],
)
def test_a_fitted_dictionary_is_small_feasible_and_close(text, most):
    envelope, T = parse_envelope(text), 10**6
    decays, gains = fit_dictionary(envelope, T)
    curve = sum(gain * decay ** np.arange(T) for decay, gain in zip(decays, gains, strict=True))
    assert len(decays) <= most
    assert (gains / (1 - decays)).sum() <= float(envelope.B)
    assert (T - np.arange(T)) @ (curve - envelope.radii(T)) ** 2 / 8 < np.log(T)


def test_the_irrational_B_of_an_envelope_is_a_logit_bound():
    assert FilterBank([0.5], lagreg.Polynomial(1, 2).B).B == pytest.approx(np.pi**2 / 6, rel=1e-15, abs=0)


@pytest.mark.parametrize(
    "arguments",
    [([1], 1), ([-0.1], 1), ([], 1), ([0.5], -1), ([0.5], 1, [1, 1]), ([0.5], 1, 0), ([0.5], 1, 1, Box(0.6))],
)
def test_bad_banks_are_refused(arguments):
    with pytest.raises(InputError):
        FilterBank(*arguments)
