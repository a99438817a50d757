"""The values of R_T in instances: they hold the capacity, and never check a claim that they rest on."""

import pytest
from lagreg.proofs.vocabulary.minimax_values import minimax_value

import lagreg
from lagreg.evidence.search import default_instance
from lagreg.evidence.trials import trial
from lagreg.evidence.values import Table, Truth
from lagreg.regret.minimax.small import small_case


@pytest.mark.parametrize("ray", [False, True])
@pytest.mark.parametrize(("radii", "T"), [((1,), 7), ((3,), 40), ((20,), 9), ((1, 1), 7)])
def test_the_bracket_holds_the_capacity(radii, T, ray):
    capacity, interval = small_case(radii, T, ray=ray, width=0.01), minimax_value(Table(radii), T, ray).value
    assert 0 < interval.lower <= capacity.lower <= capacity.upper <= interval.upper


@pytest.mark.parametrize("radius", [0, 1, 3, 40])
def test_the_closed_form_of_one_round_is_the_capacity(radius):
    capacity = small_case([radius], 1, width=1e-6)
    assert capacity.lower <= float(minimax_value(Table((radius, radius)), 1)) <= capacity.upper


@pytest.mark.parametrize(
    ("id", "independent", "circular"),
    [("ext-minimax-upper", 4, 9), ("ext-ray-lower", 4, 9), ("aux-minimax-at-most", 1, 2)],
)
def test_a_claim_is_not_checked_through_itself(id, independent, circular):
    claim = lagreg.claim(id)
    (fair,), (unfair,) = (
        trial(claim, default_instance(claim) | {"T": T}).readings for T in (independent, circular)
    )
    assert (fair.truth, fair.informative, fair.assumes) == (Truth.TRUE, True, ())
    assert (unfair.truth, unfair.informative) == (Truth.UNKNOWN, False)
    assert "only through this same claim" in unfair.note


def test_a_long_horizon_is_audited_by_the_bracket_and_assumes_nothing(lagreg):
    row = lagreg("audit 4.5 --at T=1e8 --at J=8 --at A=1 --at alpha=0.5 --at B=2 --format json").rows[-1]
    (bracket,) = lagreg("minimax exp:A=1,alpha=0.5 -T 1e8 --format json").rows
    assert row["note"] is None
    for end in ("lower", "upper"):
        assert float(row["lhs"][end]) == pytest.approx(float(bracket["regret"][end]))
    assert float(row["slack"]["lower"]) > 0
