"""Thresholds and blocks, against constants written out afresh in mpmath."""

import math

import pytest
from mpmath import mp, mpf

from lagreg import InputError, best_block, parse_envelope, thresholds
from lagreg.model import constants


def information(B):
    return mp.log(2 * mp.pi * mp.e * (1 + 64 * mp.cosh(B / 4) ** 4)) / 2


def dimension(B):
    return 12 + 8 * max(0, mp.log(B, 2))


def table(text, B=None):
    return {row.claim: row for row in thresholds(parse_envelope(text, B))}


def whole(enclosure):
    assert enclosure.lower == enclosure.upper
    return int(enclosure.upper)


def test_first_horizons_are_exact():
    rows = table("finite:0.5,0.25", B=1)
    with mp.workdps(50):
        C, ray = information(mpf(1)), 2 * mp.pi * mp.e * (64 * mp.cosh(0.25) ** 4 + 32 / mp.e)
        assert whole(rows["eq-46"].separate) == mp.ceil(4 * mp.exp(2 * C))
        assert whole(rows["eq-46"].single) == mp.ceil(4 * mp.exp(24))
        assert whole(rows["eq-49"].separate) == mp.ceil(4 * (1 + 4 * mp.exp(4 * C)))
        assert whole(rows["eq-49"].single) == mp.ceil(4 * (1 + 4 * mp.exp(48)))
        assert whole(rows["eq-65"].separate) == mp.ceil(4 * ray)
    assert rows["eq-54"].separate is None


@pytest.mark.parametrize("J", [1, 2, 10])
def test_the_gram_threshold(J):
    first = next(T for T in range(J, 10**4) if 2 * J**2 * math.exp(-(T - J + 1) / (8 * J**2)) < 1)
    assert whole(thresholds(parse_envelope("finite:1"), J)[0].separate) == first


def test_the_exponential_threshold():
    with mp.workdps(50):
        level = 6 * (information(1 / (2 * mp.expm1(0.5))) + mp.log(2) + 1)
        assert whole(table("exp:A=0.5,alpha=0.5")["eq-54"].separate) == mp.ceil(4 * mp.exp(level))


def test_a_threshold_of_thousands_of_digits():
    found = table("poly:A=0.5,s=1.01")["eq-58"].merged
    with mp.workdps(50):
        s = mpf("1.01")
        block = (1 + 4 * mp.exp(4 * information(mp.zeta(s) / 2))) ** (-1 / (2 * s)) / 4
        c = block / 16 * mp.log1p(block ** (-2 * s))
        log_T = mp.findroot(lambda u: mp.log(c) + u - (u - mp.log(4)) / s - mp.log(u + mp.log(2)), 6000)
        assert found.lower <= mp.exp(log_T) <= found.upper < found.lower * (1 + mpf(10) ** -30)
    assert log_T > 2000 * math.log(10)


def test_a_changed_lemma_moves_the_thresholds_after_it(monkeypatch):
    before = table("finite:0.5")
    monkeypatch.setattr(constants, "GRAM_CONDITIONING", constants.HALF / 2)
    after = table("finite:0.5")
    assert [claim for claim in before if before[claim] != after[claim]] == ["eq-46", "eq-49"]


def test_a_threshold_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        table("finite:1", B="1e100")


@pytest.mark.parametrize("single", [False, True])
@pytest.mark.parametrize("T", [1, 4000, 10**6, 10**13])
@pytest.mark.parametrize("text", ["exp:A=0.5,alpha=0.5", "poly:A=0.5,s=2", "finite:1,1,0.1", "finite:0"])
def test_the_best_block_against_trying_each(text, T, single):
    envelope = parse_envelope(text)
    B, radii = float(envelope.B), [r for r in envelope.radii(400) if r > 0]
    best = (0.0, 0)
    for J in range(1, min(len(radii), T // 2) + 1):
        N, cost, room = T - J + 1, float(information(B)), float(dimension(B))
        cost, room = (max(cost, room),) * 2 if single else (cost, room)
        if N >= room * J**2 * math.log(2 * N):
            best = max(best, (sum(math.log(N) / 2 + math.log(r) - cost for r in radii[:J]), J))
    found = best_block(envelope, T, single)
    assert found.J == best[1]
    assert float(found.bound) == pytest.approx(best[0], rel=1e-12, abs=0)
