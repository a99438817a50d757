"""The lower end of the bracket never falls as the horizon grows."""

import random
from functools import cache

import pytest

import lagreg
from lagreg.model.envelopes import parse_envelope
from lagreg.regret.minimax.bracket import general_bracket
from lagreg.regret.minimax.monotone import nondecreasing


def test_any_bound_becomes_nondecreasing_and_stays_below_an_earlier_value():
    draws = random.Random(0)
    bound = cache(lambda T: len(str(T)) + draws.uniform(-2, 2))
    far = (draws.randrange(1, 10 ** draws.randrange(4, 301)) for _ in range(3000))
    horizons = sorted({*range(1, 3000), *far, 10**300 - 1, 10**300})
    values, sources = zip(*(nondecreasing(bound, T) for T in horizons), strict=True)
    assert list(values) == sorted(values)
    for T, value, source in zip(horizons, values, sources, strict=True):
        assert source <= T
        assert value <= bound(source)


@pytest.mark.parametrize(
    ("T", "used"), [(1, 1), (7, 7), (999, 999), (1009, 1000), (123456, 123000), (10**300, 10**300)]
)
def test_a_bound_that_grows_is_kept_at_three_digits_of_the_horizon(T, used):
    assert nondecreasing(lambda T: T, T) == (used, used)


@pytest.mark.parametrize(
    ("text", "horizons"),
    [
        ("finite:2,1", [1, 2, 3, 29, 30, 31, 32, 999, 1000, 1001, 1010]),
        ("finite:1", [9999, 10000, 10001, 10100]),
        ("finite:0.1", [6657, 6658, 6753, 6754]),  # where the prior changes its points
        ("finite:1,1,1", [8, 9, 10]),
        ("finite:300,1", [1, 2, 3]),  # only the first round is a small case
        ("poly:A=0.9,s=2", [4, 5, 6, 7, 1000, 1001]),
        ("exp:A=1e-3,alpha=1e-9", [10**4, 10**5, 10**6, 10**7]),  # where the ray's own bound levels off
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("ray", [False, True], ids=["box", "ray"])
def test_across_each_switch_of_method(text, horizons, ray):
    lowers = [lagreg.minimax(parse_envelope(text), T, ray=ray).regret.lower for T in horizons]
    assert lowers == sorted(lowers)


@pytest.mark.parametrize("ray", [False, True], ids=["box", "ray"])
def test_where_a_second_lag_weakens_the_general_bound(ray):
    envelope = lagreg.Finite([2, 1])
    assert general_bracket(envelope, 2, ray).lower < general_bracket(envelope, 1, ray).lower
    first, second = (lagreg.minimax(envelope, T, ray=ray, width=None).regret.lower for T in (1, 2))
    assert second == first


def test_a_carried_end_names_its_horizon_and_the_claim_that_carries_it():
    here, later = (lagreg.minimax(lagreg.Finite([2, 1]), T) for T in (1000, 1001))
    assert (here.lower_horizon, here.claims) == (1000, ["ext-minimax-prior", "ext-minimax-upper"])
    assert (later.lower_horizon, later.claims) == (1000, [*here.claims, "ext-minimax-monotone"])
