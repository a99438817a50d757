"""A tuner that strays outside a claim's hypotheses loses that bound."""

import math

import numpy as np
import pytest
from flint import arb

import lagreg
from lagreg.arithmetic.precision import precision
from lagreg.regret.minimax import general, hypotheses, small
from lagreg.regret.minimax.evaluation import evaluate

ENVELOPE, T = lagreg.Finite(["0.5", "0.25"]), 128


def spoiled(**changes):
    return lambda priors: priors._replace(**{name: 0 * priors.points + x for name, x in changes.items()})


@pytest.mark.parametrize(
    ("bound", "tuner", "spoil", "trivial"),
    [
        ("box_lower", "best_amplitude", lambda found: (found[0], 0.0), 0),
        ("box_lower", "best_blend", lambda blend: 1.5, 0),
        ("box_lower", "best_blend", lambda blend: -0.5, 0),
        ("box_lower", "best_priors", spoiled(points=1, tilts=0), 0),
        ("box_lower", "best_priors", spoiled(points=2, tilts=1.5), 0),
        ("box_lower", "best_priors", spoiled(points=3, tilts=0.5), 0),
        ("box_lower", "below", lambda y: (2 * y).mid(), 0),
        ("box_lower", "above", lambda q: (q / 2).mid(), 0),
        ("box_upper", "mixture_shape", lambda shape: (-shape[0], *shape[1:]), math.inf),
        ("box_upper", "below", lambda h: (2 * h).mid(), math.inf),
        ("box_upper", "above", lambda x: (x / 2 if x > 1 else x).mid(), math.inf),
        ("ray_lower", "best_amplitude", lambda found: (1.5, found[1]), 0),
        ("ray_lower", "above", lambda variance: variance / 2, 0),
        ("three_point_lower", "_largest_gain", lambda a: 150.0, 0),
        ("three_point_lower", "above", lambda variance: variance / 2, 0),
        ("ray_upper", "below", lambda h: (2 * h).mid(), math.inf),
        ("ray_upper", "above", lambda variance: variance / 2, math.inf),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_bound_is_dropped_where_its_hypotheses_fail(bound, tuner, spoil, trivial, monkeypatch):
    def value():
        measure = general.measure_box if "box" in bound else general.measure_ray
        with precision(256):
            return float(getattr(general, bound)(measure(ENVELOPE, T)))

    assert 0 < value() < 3
    honest = getattr(general, tuner)
    monkeypatch.setattr(general, tuner, lambda *arguments: spoil(honest(*arguments)))
    assert value() == trivial


def test_with_no_mixture_the_upper_end_is_the_uniform_forecast(monkeypatch, forget):
    forget()
    monkeypatch.setattr(general, "below", lambda h: (2 * h).mid())
    found = lagreg.minimax(ENVELOPE, T, width=None)
    assert found.upper_method.name == "uniform forecast"
    assert float(found.regret.upper) == pytest.approx(T * math.log(2))


def test_a_hypothesis_that_a_ball_leaves_open_is_not_met():
    assert evaluate(hypotheses.usable_lag, 2, 1, 0.5)
    assert evaluate(hypotheses.usable_lag, 3, 1, 0)
    assert not evaluate(hypotheses.usable_lag, 2, 1, arb(1, 0.1))
    assert not evaluate(hypotheses.usable_lag, 3, 1, arb(0, 0.1))
    assert not evaluate(hypotheses.usable_lag, 2, arb("nan"), 0)


def test_weights_that_are_no_law_are_refused(monkeypatch):
    monkeypatch.setattr(small, "best_prior", lambda laws, *_: np.full(len(laws), 2 / len(laws)))
    with pytest.raises(ArithmeticError, match="not a law"):
        small.small_case([1], 3)
