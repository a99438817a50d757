"""Two profiles sampled at the points j/c: a ramp that falls to 0, and a plateau with a power tail."""

from ..notation import *

tangent = step(
    "lib-power-tangent",
    "A convex power lies above its tangents",
    given=[x > 0, y > 0, Or(p >= 0, p <= -1)],
    states=x**p * (x + (p + 1) * (y - x)) <= y * y**p,
    instances=Instances([{"x": 2, "y": 3, "p": "1/2"}, {"x": 2, "y": 1, "p": -3}]),
    by=lambda: [
        have(ForAll(z, z > 0, 1 + (p + 1) * (z - 1) <= z * z**p)),
        at(y / x),
        have(Eq(y**p, x**p * (y / x) ** p)),
        have(x**p * x * (1 + (p + 1) * (y / x - 1)) <= x**p * x * (y / x * (y / x) ** p)),
    ],
)


def ramp(point: Any, power: Any) -> Any:
    return Max(0, 1 - point**power)


_ramp_area = define(
    "def-ramp-area",
    "The area under max(0, 1 − xᵖ) up to z",
    "ramp_area",
    (p, z),
    If(z >= 1, p / (p + 1), If(z > 0, z - z * z**p / (p + 1), 0)),
    latex=r"F_{{{0}}}\left({1}\right)",
)
_ramp_slope = step(
    "lib-ramp-area",
    "The area under a ramp lies below its tangents",
    given=[p > 0, x > 0, y >= 0],
    states=_ramp_area(p, y) - _ramp_area(p, x) <= (y - x) * ramp(x, p),
    instances=Instances([{"p": 2, "x": "1/2", "y": 3}]),
    by=lambda: [
        unfold(_ramp_area),
        when(y > 0, use(tangent), use(tangent, x=1)),
        use(tangent, y=1),
        have([x**p > 0, Implies(x >= 1, x**p >= 1), Implies(x <= 1, x**p <= 1)]),
    ],
)
_ramps = Sum(j, 1, n, ramp(j / c, p))


def _by_slopes(side: int) -> Any:
    """Each term against the area over the cell before it, or after it."""
    area = c * _ramp_area(p, (j + max(side, 0)) / c)
    return telescope(j, area, use(_ramp_slope, x=j / c, y=(j + side) / c))


ramp_sum = step(
    "lib-ramp-sum",
    "The samples of a ramp sum to its area, within 1",
    given=[p > 0, c > 0, n >= 0],
    states=[_ramps <= c * p / (p + 1), Implies(c <= n, c * p / (p + 1) - 1 <= _ramps)],
    instances=Instances([{"p": "1/2", "c": "9/2", "n": 6}]),
    by=lambda: [
        have(_ramps <= c * (_ramp_area(p, n / c) - _ramp_area(p, 0)), _by_slopes(-1)),
        have(c * (_ramp_area(p, (n + 1) / c) - _ramp_area(p, 1 / c)) <= _ramps, _by_slopes(1)),
        have(_ramp_area(p, n / c) <= p / (p + 1), use(_ramp_slope, x=1, y=n / c), unfold(_ramp_area(p, 1))),
        have([Eq(_ramp_area(p, 0), 0), _ramp_area(p, 1 / c) <= 1 / c], unfold(_ramp_area)),
        when(c <= n, have(Eq(_ramp_area(p, (n + 1) / c), p / (p + 1)), unfold(_ramp_area))),
    ],
)

_plateau_area = define(
    "def-plateau-area",
    "The area under min(1, x⁻ᵖ) up to z",
    "plateau_area",
    (p, z),
    If(z <= 1, z, (p - z * z**-p) / (p - 1)),
    latex=r"G_{{{0}}}\left({1}\right)",
)
_plateau_slope = step(
    "lib-plateau-area",
    "The area under a plateau grows by at least its last height",
    given=[p > 1, y >= 0, y < x],
    states=(x - y) * Min(1, x**-p) <= _plateau_area(p, x) - _plateau_area(p, y),
    instances=Instances([{"p": 2, "x": 3, "y": "1/2"}]),
    by=lambda: [unfold(_plateau_area), when(y > 1, use(tangent, p=-p)), use(tangent, y=1, p=-p)],
)
_plateaus = Sum(j, 1, n, Min(1, (j / c) ** -p))
plateau_sum = step(
    "lib-plateau-sum",
    "The samples of a plateau sum to at most its area",
    given=[p > 1, c > 0, n >= 0],
    states=_plateaus <= c + c / (p - 1),
    instances=Instances([{"p": 2, "c": "9/2", "n": 20}]),
    by=lambda: [
        have(
            _plateaus <= c * (_plateau_area(p, n / c) - _plateau_area(p, 0)),
            telescope(j, c * _plateau_area(p, j / c), use(_plateau_slope, x=j / c, y=(j - 1) / c)),
        ),
        have([Eq(_plateau_area(p, 0), 0), _plateau_area(p, n / c) <= p / (p - 1)], unfold(_plateau_area)),
    ],
)
