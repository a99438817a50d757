"""Strategies that many claims share. They are small enough to enumerate, and reach the edge cases."""

from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from lagreg.language import Instances, rationals

_SIZES = st.sampled_from([Fraction(1), Fraction(1), Fraction(3), Fraction(1, 1000), Fraction(12)])
_SHARES = st.one_of(st.sampled_from([1, -1]), rationals(-1, 1, 40))


@st.composite
def sources(draw: Any, rounds: int = 3, lags: int = 3) -> dict[str, Any]:
    """An envelope r with its bound B, two points theta and v of its box, and T, t, h, j to go with them."""
    size = draw(_SIZES)
    r = sorted(draw(st.lists(rationals(0, size, 20), min_size=1, max_size=lags)), reverse=True)
    r[0] = r[0] or size
    theta, v = ([radius * draw(_SHARES) for radius in r] for _ in range(2))
    T = draw(st.integers(1, rounds))
    t, j, h = draw(st.integers(1, T)), draw(st.integers(1, T)), draw(st.integers(0, T - 1))
    B = sum(r) + draw(st.sampled_from([0, 0, Fraction(1, 2)]))
    return {"r": r, "B": B, "theta": theta, "v": v, "T": T, "t": t, "j": j, "h": h}


def at_horizons(drawn: Any, *horizons: int) -> Any:
    return st.builds(lambda instance, T: instance | {"T": T}, drawn, st.sampled_from(horizons))


def corner_instance(r: list[Any], T: int, h: int, **changes: Any) -> dict[str, Any]:
    """An instance with theta on the corner, v at the centre, and B as small as it can be."""
    B = sum(map(Fraction, r))
    return {"r": r, "B": B, "theta": r, "v": [0], "T": T, "t": T, "j": 1, "h": h, **changes}


SOURCE_EXAMPLES = [
    corner_instance(["1/2", "1/4", "1/8"], T=3, h=1),
    corner_instance(["1"], T=1, h=0),
    corner_instance(["1/2", "0"], T=2, h=0),
    corner_instance(["0"], T=2, h=1),
    corner_instance(["1e-9", "1e-9"], T=2, h=1),
    corner_instance(["20", "20"], T=2, h=1),
]
SOURCES = Instances(SOURCE_EXAMPLES, sources())


def sources_with(**terms: Any) -> Instances:
    """The usual examples, with these values for further variables."""
    return Instances([example | terms for example in SOURCE_EXAMPLES])
