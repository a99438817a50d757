import pytest

import lagreg


@pytest.mark.parametrize("name", lagreg.__all__)
def test_each_public_name_loads(name):
    assert callable(getattr(lagreg, name))


@pytest.mark.parametrize(
    ("name", "rest"),
    {
        "best_block": [10],
        "coefficients": ["corner", 3],
        "cutoff": [10],
        "memory": [10, 1],
        "minimax": [10],
        "simulate": [10],
        "spectrum": [10],
        "strong_lags": [10, 1],
        "tail_energy": [10, 1],
        "thresholds": [],
    }.items(),
)
def test_text_for_an_envelope_is_refused_with_the_remedy(name, rest):
    with pytest.raises(lagreg.InputError, match="parse_envelope"):
        getattr(lagreg, name)("exp:A=0.5,alpha=0.5", *rest)
