"""The bracket on R_T: each end rests on a proved claim, and agrees with methods that do not use it."""

import pytest

import lagreg
from lagreg.audit.verdicts import Verdict
from lagreg.model.envelopes import parse_envelope
from lagreg.model.experiments import box_experiment
from lagreg.regret.information import mutual_information
from lagreg.regret.minimax import bracket
from lagreg.regret.minimax.small import small_case
from lagreg.regret.study import Study

METHODS = [value for value in vars(bracket).values() if isinstance(value, bracket.Method)]


def general_bounds(text, T, ray=False):
    return lagreg.minimax(parse_envelope(text), T, ray=ray, width=None).regret


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.claim)
def test_every_certified_end_rests_on_a_proved_claim(method, ledger, outcomes):
    assert outcomes[ledger.find(method.claim)].verdict is Verdict.PROVED


@pytest.mark.parametrize(
    ("radii", "T"),
    [
        ([0.05], 300),  # a weak lag, where both ends are within a tenth of R_T
        ([0.1], 400),
        ([0.1], 2500),
        ([0.2], 2000),
        ([0.5], 3000),
        ([3], 500),
        ([0.25, 0.25], 20),
        ([1, 0.5], 20),
        ([0.5, 0.5, 0.25], 7),
    ],
    ids=str,
)
@pytest.mark.parametrize("ray", [False, True], ids=["box", "ray"])
def test_the_general_bounds_hold_the_capacity(radii, T, ray):
    exact = small_case(radii, T, ray=ray, width=1e-4 if len(radii) == 1 else 1e-2)
    found = general_bounds("finite:" + ",".join(map(str, radii)), T, ray)
    assert 0 < found.lower < exact.lower
    assert exact.upper < found.upper


def test_the_upper_end_is_above_the_information_of_a_uniform_prior():
    information = mutual_information(box_experiment([0.25], 30_000))
    upper = general_bounds("finite:0.25", 30_000).upper
    assert information.upper < upper


@pytest.mark.parametrize("text", ["exp:A=0.5,alpha=0.5", "poly:A=0.5,s=2"])
def test_the_best_predictor_is_above_the_lower_end_somewhere(text):
    """Only its worst case is bound to be. At the corner, where clipping helps, it is well below."""
    T, envelope = 10_000, parse_envelope(text)
    studies = [Study(envelope, [T], ["kalman"], theta, paths=64) for theta in ("corner", "zero", "random")]
    worst = max(float(result.regret) for study in studies for result in study.results())
    found = general_bounds(text, T)
    assert found.lower < worst < 1.5 * found.upper


@pytest.mark.parametrize("T", [10**6, 10**30])
def test_the_bracket_lies_below_half_the_spectrum(T):
    half = lagreg.spectrum(parse_envelope("exp:A=0.5,alpha=0.5"), T).gamma.lower / 2
    assert general_bounds("exp:A=0.5,alpha=0.5", T).upper < half
