import json
from pathlib import Path

import pytest

from lagreg import Adaptive, Finite, InputError, OnlineNewton, Study, exact_regret
from lagreg.model.envelopes import parse_envelope
from lagreg.predictors.mixture import Mixture

VALUES = json.loads((Path(__file__).parents[1] / "data" / "values.json").read_text())


@pytest.mark.parametrize(
    ("name", "case"), [(name, case) for name in ("ons", "mixture") for case in VALUES[name]]
)
def test_reference_values(name, case):
    [result] = Study(
        parse_envelope(case["envelope"]), [case["T"]], [name], case["theta"], exact=True
    ).results()
    assert abs(float(result.regret) - float(case["regret"])) < 1e-10
    assert result.regret.upper - result.regret.lower < 1e-9
    assert result.regret.upper < result.bound.lower


def test_enumerating_the_forecasts_of_the_mixture_gives_its_joint_divergence():
    """Proposition 3.1, with the two sides computed by different code."""
    envelope = Finite([1, 0.5])
    [joint] = Study(envelope, [4], ["mixture"], "0.3,-0.5", exact=True).results()
    assert abs(float(exact_regret(Mixture(envelope), [0.3, -0.5], 4)) - float(joint.regret)) < 1e-11


@pytest.mark.parametrize(
    ("predictor", "T"), [(OnlineNewton(Finite([1]), 99), 11), (Adaptive([Finite([1])], 99), 9)]
)
def test_too_many_histories_are_refused(predictor, T):
    with pytest.raises(InputError, match="limit"):
        exact_regret(predictor, [1], T)
