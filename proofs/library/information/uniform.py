"""A uniform law ρ on an interval or a box inside that of a uniform π: its density and relative entropy."""

from ..notation import *

radius, low, high = map(letter, symbols("radius low high", real=True), "rab")
r, lows, highs = sequence("r"), letter(sequence("lows"), "a"), letter(sequence("highs"), "b")
g, F = function("g", x), function("F", v)


def fits(radius: Any, low: Any, high: Any) -> Any:
    """The interval lies in [−radius, radius], and is a point only if that is, so that ρ ≪ π."""
    return And(Le(-radius, low), Le(low, high), Le(high, radius), Or(low < high, Le(radius, 0)))


def volume_ratio(radius: Any, low: Any, high: Any) -> Any:
    return If(low < high, 2 * radius / (high - low), 1)


def _interval_density(radius: Any, low: Any, high: Any) -> Any:
    return If(And(low <= x, x <= high), volume_ratio(radius, low, high), 0)


def squared_error(low: Any, high: Any, truth: Any) -> Any:
    return Mean(x, Uniform(low, high), (x - truth) ** 2)


_weighted = _interval_density(radius, low, high) * g(x)
_wide, _narrow = Mean(x, Uniform(-radius, radius), _weighted), Mean(x, Uniform(low, high), g(x))
_whole, _left = Integral(x, -radius, radius, _weighted), Integral(x, -radius, low, _weighted)
interval_reweighting = step(
    "lib-interval-reweighting",
    "The uniform law on a subinterval has a constant density there, and none elsewhere",
    given=[fits(radius, low, high), Continuous(g)],
    states=Eq(_wide, _narrow),
    # The jump is at 0, where this polynomial is even and vanishes, so the Gauss rules are exact.
    instances=Instances([{"radius": end, "low": 0, "high": end, "g": Fn(x, x**2)} for end in (1, 2, 3)]),
    by=lambda: [
        peel(_wide),
        peel(_narrow),
        when(
            low < high,
            have(Eq(_whole, _left + volume_ratio(radius, low, high) * Integral(x, low, high, g(x)))),
            reindex(_left, -1, 0),  # an integral is opened without its left end, so this leaves `low` out
            have(Eq(Integral(x, -low, radius, _weighted.xreplace({x: -x})), 0)),
        ),
    ],
)

interval_kl = define(
    "def-interval-kl",
    "KL(ρ‖π) for the uniform laws on [low, high] and on [−radius, radius]",
    "KL_interval",
    (radius, low, high),
    Mean(x, Uniform(low, high), log(_interval_density(radius, low, high))),
    latex=r"\operatorname{{KL}}\left(\operatorname{{Unif}}\left[{1}, {2}\right] \,\middle\|\, "
    r"\operatorname{{Unif}}\left[-{0}, {0}\right]\right)",
)
_INTERVALS = Instances([{"radius": 2, "low": start, "high": 1, "z": "1/3"} for start in ("-1/2", -2, 0)])
interval_cost = step(
    "lib-interval-cost",
    "Narrowing a uniform law costs the logarithm of the ratio of lengths",
    given=[fits(radius, low, high)],
    states=Eq(interval_kl(radius, low, high), log(volume_ratio(radius, low, high))),
    instances=_INTERVALS,
    by=lambda: [unfold(interval_kl)],
)
interval_error = step(
    "lib-interval-error",
    "The mean squared distance from a point to an interval is its variance plus its squared bias",
    given=[low <= high],
    states=Eq(squared_error(low, high, z), (high - low) ** 2 / 12 + ((low + high) / 2 - z) ** 2),
    instances=_INTERVALS,
    by=lambda: [peel(squared_error(low, high, z))],
)


def uniform_on(starts: Any, ends: Any, size: Any) -> Any:
    return Product(j, size, Uniform(starts(j), ends(j)))


def box_prior(radii: Any, size: Any) -> Any:
    return Product(j, size, Uniform(-radii(j), radii(j)))


def all_fit(radii: Any, starts: Any, ends: Any, size: Any) -> Any:
    return ForAll(j, [j >= 1, j <= size], fits(radii(j), starts(j), ends(j)))


def boxes(**terms: Any) -> Instances:
    """Halves of boxes. The density jumps at 0 alone, which suits the Gauss rules if a test is even."""
    halves = [
        {"n": 1, "r": [2], "lows": [0], "highs": [2]},
        {"n": 2, "r": [1, "1/2"], "lows": [-1, 0], "highs": [0, "1/2"]},
        {"n": 2, "r": [1, 0], "lows": [0, 0], "highs": [1, 0]},
        {"n": 1, "r": ["1/2"], "lows": ["-1/2"], "highs": [0]},
    ]
    return Instances([box | terms for box in halves])


def _side(index: Any) -> dict[str, Any]:
    return {"radius": r(index), "low": lows(index), "high": highs(index)}


def _outside(point: Any, size: Any) -> Any:
    return Sum(j, 1, size, If(And(lows(j) <= point(j), point(j) <= highs(j)), 0, 1))


def _log_ratio(size: Any) -> Any:
    return Sum(j, 1, size, log(volume_ratio(r(j), lows(j), highs(j))))


box_density = define(
    "def-box-density",
    "dρ/dπ: the ratio of volumes inside the smaller box, and 0 if a coordinate is outside it",
    "f",
    (r, lows, highs, n, v),
    If(_outside(v, n) <= 0, exp(_log_ratio(n)), 0),
    latex=r"\frac{{d\rho}}{{d\pi_{{{3}}}}}\left({4}\right)",
    called="the box of ρ",
)
FITS, RHO, DENSITY = all_fit(r, lows, highs, n), uniform_on(lows, highs, n), box_density(r, lows, highs, n, v)
_drawn, _last = Fn(i, If(Eq(i, n), x, v(i))), (r(n), lows(n), highs(n))
_ratio = volume_ratio(*_last)
_longer, _shorter = box_density(r, lows, highs, n, _drawn), box_density(r, lows, highs, n - 1, v)
_grows = Eq(_log_ratio(n), _log_ratio(n - 1) + log(_ratio))
density_factors = step(
    "lib-box-density-factors",
    "The density of a product is the product of the densities",
    given=[n >= 1, FITS],
    states=Eq(_longer, _shorter * _interval_density(*_last)),
    instances=boxes(v=Fn(j, lows(j)), x=highs(n)),
    by=lambda: [
        unfold(box_density),
        peel(_outside(_drawn, n)),
        simplify(_outside(_drawn, n - 1)),
        have(Eq(exp(_log_ratio(n)), exp(_log_ratio(n - 1)) * _ratio), because(_ratio > 0, _grows)),
    ],
)


# Averaging over the last coordinate leaves a function of the earlier ones.
_averaged, _earlier = Fn(v, Mean(x, Uniform(*_last[1:]), F(_drawn))), box_prior(r, n - 1)
_by_box, _by_side = (
    Mean(x, Uniform(-r(n), r(n)), weight * F(_drawn)) for weight in (_longer, _interval_density(*_last))
)
_ONE_MORE = [
    have([Continuous(_averaged), fits(*_last), all_fit(r, lows, highs, n - 1)]),
    have(
        Eq(Mean(v, _earlier, _by_box), Mean(v, _earlier, _shorter * _averaged(v))),
        termwise(
            v,
            have(Eq(_by_box, _shorter * _by_side), termwise(x, use(density_factors))),
            use(interval_reweighting, **_side(n), g=Fn(x, F(_drawn))),
        ),
    ),
    at(_averaged),
]
_sides = Mean(v, box_prior(r, n), DENSITY * F(v)), Mean(v, RHO, F(v))
box_reweighting = step(
    "lib-box-reweighting",
    "A mean over ρ is the mean over π with the density as a weight",
    given=[n >= 0, FITS, Continuous(F)],
    states=Eq(*_sides),
    instances=boxes(F=Fn(v, v(1) ** 2 * (v(2) ** 2 + If(r(2) > 0, 0, 1)))),
    by=lambda: [
        induction(
            n,
            0,
            *map(peel, _sides),
            when(n < 1, have(Eq(*_sides), unfold(box_density))),
            when(n >= 1, *_ONE_MORE),
            generalising=[F],
        )
    ],
)

box_kl = define(
    "def-box-kl",
    "Relative entropy of ρ, uniform on the box with sides [a_j, b_j], from π, uniform on that of the radii",
    "KL_box",
    (r, lows, highs, n),
    Mean(v, RHO, log(DENSITY)),
    latex=r"\operatorname{{KL}}\left(\rho \,\middle\|\, \pi_{{{3}}}\right)",
)
_kl, _costs = box_kl(r, lows, highs, n), Sum(j, 1, n, interval_kl(r(j), lows(j), highs(j)))
box_cost = step(
    "lib-box-cost",
    "The costs of independent coordinates add, and the density is their exponential or 0",
    given=[FITS],
    states=[Eq(_kl, _costs), Implies(DENSITY > 0, Eq(log(DENSITY), _kl))],
    instances=boxes(v=Fn(j, (lows(j) + highs(j)) / 2)),
    by=lambda: [
        unfold(box_kl, box_density),
        have(ForAll(u, Support(RHO, u), Eq(_outside(u, n), 0))),
        have(Eq(_kl, _log_ratio(n)), termwise(u, simplify())),
        have(Eq(_costs, _log_ratio(n))),
    ],
)

_error = Mean(v, RHO, (v(k) - z) ** 2)
_peeled = Mean(v, uniform_on(lows, highs, n - 1), Mean(x, Uniform(*_last[1:]), (_drawn(k) - z) ** 2))
marginal_error = step(
    "lib-box-marginal",
    "The squared error of one coordinate depends on its own interval alone",
    given=[k >= 1, k <= n, ForAll(j, [j >= 1, j <= n], lows(j) <= highs(j))],
    states=Eq(_error, squared_error(lows(k), highs(k), z)),
    instances=boxes(k=1, z="1/3"),
    by=lambda: [
        induction(n, k, peel(_error), *(when(case, simplify(_peeled)) for case in (n > k, Eq(n, k))))
    ],
)
