"""Lemma B.1 for a product ρ of uniform laws inside the box of a product prior π."""

from ...vocabulary.notation import *
from ...library.information.mixtures import is_density as mixture_is_density
from ..basics.density import source_density, updated
from .intervals import (
    fits,
    interval_cost,
    interval_density,
    interval_kl,
    interval_reweighting,
    squared_error,
    volume_ratio,
)
from .variational import variational_bound_positive

lows, highs = sequence("lows"), sequence("highs")
F, G = function("F", v), function("G", v)
coefficient = function("coefficient", v, j)  # of lag j, under the parameter v


def uniform_on(starts: Any, ends: Any, size: Any) -> Any:
    return Product(j, size, Uniform(starts(j), ends(j)))


def box_prior(radii: Any, size: Any) -> Any:
    return Product(j, size, Uniform(-radii(j), radii(j)))


def all_fit(radii: Any, starts: Any, ends: Any, size: Any) -> Any:
    return ForAll(j, [j >= 1, j <= size], fits(radii(j), starts(j), ends(j)))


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
)


def _density(point: Any, size: Any = n) -> Any:
    return box_density(r, lows, highs, size, point)


_FITS, _rho = all_fit(r, lows, highs, n), uniform_on(lows, highs, n)
box_kl = define(
    "def-box-kl",
    "KL(ρ‖π) for the uniform laws on a smaller box and on the box of the radii",
    "KL_box",
    (r, lows, highs, n),
    Mean(v, _rho, log(_density(v))),
)


def _boxes(**terms: Any) -> Instances:
    """Halves of boxes. The density jumps at 0 alone, which suits the Gauss rules if a test is even."""
    boxes = [
        {"n": 1, "r": [2], "lows": [0], "highs": [2]},
        {"n": 2, "r": [1, "1/2"], "lows": [-1, 0], "highs": [0, "1/2"]},
        {"n": 2, "r": [1, 0], "lows": [0, 0], "highs": [1, 0]},
        {"n": 1, "r": ["1/2"], "lows": ["-1/2"], "highs": [0]},
        {"n": 1, "r": [3], "lows": [-3], "highs": [0]},
        {"n": 1, "r": [1], "lows": [-1], "highs": [1]},
    ]
    return Instances([box | terms for box in boxes])


exp_of_log = step(
    "aux-exp-of-log-factor",
    "A logarithm in an exponent is a factor",
    given=[y > 0, Eq(x, z + log(y))],
    states=Eq(exp(x), exp(z) * y),
    instances=Instances([{"x": z + log(y), "y": size, "z": "1/3"} for size in (2, "1/5", 7)]),
)
_drawn = updated(v, n, x)
_last_density = interval_density(r(n), lows(n), highs(n), x)
density_factors = step(
    "aux-box-density-factors",
    "The density of a product is the product of the densities",
    given=[n >= 1, _FITS],
    states=Eq(_density(_drawn), _density(v, n - 1) * _last_density),
    instances=_boxes(v=Fn(j, lows(j)), x=highs(n)),
    by=lambda: [
        unfold(box_density),
        peel(_outside(_drawn, n)),
        simplify(_outside(_drawn, n - 1)),
        peel(_log_ratio(n)),
        use(exp_of_log, x=_log_ratio(n), z=_log_ratio(n - 1), y=volume_ratio(r(n), lows(n), highs(n))),
    ],
)


def _reweighted(test: Any, size: Any = n) -> Any:
    weighted = Mean(v, box_prior(r, size), _density(v, size) * test(v))
    return Eq(weighted, Mean(v, uniform_on(lows, highs, size), test(v)))


def _last_coordinate() -> list[Any]:
    """Averaging over the last coordinate leaves a function of the earlier ones."""
    averaged, side = Fn(v, Mean(x, Uniform(lows(n), highs(n)), G(_drawn))), Uniform(-r(n), r(n))
    last = Mean(x, side, _density(_drawn) * G(_drawn))
    return [
        have(fits(r(n), lows(n), highs(n))),
        have(all_fit(r, lows, highs, n - 1)),
        have(Continuous(averaged)),
        have(_reweighted(averaged, n - 1), at(averaged)),
        have(
            Eq(Mean(v, box_prior(r, n - 1), last), _reweighted(averaged, n - 1).lhs),
            termwise(
                v,
                have(
                    Eq(last, _density(v, n - 1) * Mean(x, side, _last_density * G(_drawn))),
                    termwise(x, use(density_factors)),
                ),
                use(interval_reweighting, radius=r(n), low=lows(n), high=highs(n), g=Fn(x, G(_drawn))),
            ),
        ),
        *map(peel, _reweighted(G).args),
    ]


box_reweighting = step(
    "aux-box-reweighting",
    "A mean over ρ is the mean over π with the density as a weight",
    given=[n >= 0, _FITS, Continuous(F)],
    states=_reweighted(F),
    instances=_boxes(F=Fn(v, v(1) ** 2 * (v(2) ** 2 + If(r(2) > 0, 0, 1)))),
    by=lambda: [
        have(
            [ForAll(G, Continuous(G), _reweighted(G))],
            induction(
                n,
                0,
                have(
                    ForAll(G, Continuous(G), _reweighted(G)),
                    when(n < 1, have(_reweighted(G), unfold(box_density), *map(peel, _reweighted(G).args))),
                    when(n >= 1, have(_reweighted(G), *_last_coordinate())),
                ),
            ),
        )
    ],
)

density_inside = step(
    "aux-box-density-inside",
    "Where ρ lives, its density is the ratio of volumes",
    given=[ForAll(j, [j >= 1, j <= n], And(lows(j) <= v(j), v(j) <= highs(j))), _FITS],
    states=Eq(_density(v), exp(_log_ratio(n))),
    instances=_boxes(v=Fn(j, (lows(j) + highs(j)) / 2)),
    by=lambda: [unfold(box_density), have(Eq(_outside(v, n), 0), termwise(k))],
)


def _constant_on_rho() -> list[Any]:
    return [
        have(ForAll(v, Support(_rho, v), _density(v) > 0), use(density_inside)),
        have(Eq(box_kl(r, lows, highs, n), _log_ratio(n)), unfold(box_kl), termwise(v, use(density_inside))),
    ]


_costs = Sum(j, 1, n, interval_kl(r(j), lows(j), highs(j)))
box_cost = step(
    "aux-box-cost",
    "The costs of independent coordinates add",
    given=[_FITS],
    states=Eq(box_kl(r, lows, highs, n), _costs),
    instances=_boxes(),
    by=lambda: [
        *_constant_on_rho(),
        have(
            Eq(_costs, _log_ratio(n)),
            termwise(k, use(interval_cost, radius=r(k), low=lows(k), high=highs(k))),
        ),
    ],
)

_error = Mean(v, _rho, (v(k) - z) ** 2)
_peeled = Mean(
    v,
    Product(j, n - 1, Uniform(lows(j), highs(j))),
    Mean(x, Uniform(lows(n), highs(n)), (If(Eq(k, n), x, v(k)) - z) ** 2),
)
marginal_error = step(
    "aux-box-marginal",
    "The squared error of one coordinate depends on its own interval alone",
    given=[k >= 1, k <= n, ForAll(j, [j >= 1, j <= n], lows(j) <= highs(j))],
    states=Eq(_error, squared_error(lows(k), highs(k), z)),
    instances=_boxes(k=1, z="1/3"),
    by=lambda: [
        induction(n, k, peel(_error), *(when(case, simplify(_peeled)) for case in (n > k, Eq(n, k))))
    ],
)


def _source_at(parameter: Any) -> Any:
    return source(Fn(j, coefficient(parameter, j)), T)


_family = Fn((v, D), _source_at(v)(D))
_mixed, _divergence = mixture(box_prior(r, n), _family), regret(theta, _source_at(v))
_log_density = If(_density(v) > 0, log(_density(v)), 0)
_SOURCES = _boxes(T=1, theta=["1/2"], coefficient=Fn((v, j), v(j) / 2))


def _sources_are_densities() -> Any:
    return have(
        ForAll(v, [], density(fair_paths(T), _source_at(v))),
        use(source_density, theta=Fn(j, coefficient(v, j))),
    )


box_mixture_density = step(
    "aux-box-mixture-density",
    "A uniform mixture of sources is a density",
    given=[T >= 0, has_radii(n), Continuous(coefficient)],
    states=density(fair_paths(T), _mixed),
    instances=_SOURCES,
    by=lambda: [
        _sources_are_densities(),
        use(mixture_is_density, prior=box_prior(r, n), family=_family, base=fair_paths(T)),
    ],
)

box_variational = step(
    "aux-box-variational",
    "Lemma B.1 for sources whose parameter is uniform on a box, and ρ uniform on a smaller one",
    given=[T >= 0, n >= 0, _FITS, Continuous(coefficient)],
    states=regret(theta, _mixed) <= Mean(v, _rho, _divergence) + box_kl(r, lows, highs, n),
    instances=_SOURCES,
    by=lambda: [
        use(box_reweighting, F=Fn(v, 1)),
        use(source_density),
        _sources_are_densities(),
        use(
            variational_bound_positive,
            prior=box_prior(r, n),
            family=_family,
            base=fair_paths(T),
            P=source(theta, T),
            f=Fn(v, _density(v)),
        ),
        use(box_reweighting, F=Fn(v, _divergence)),
        *_constant_on_rho(),
        have(
            Eq(
                Mean(v, box_prior(r, n), _density(v) * _log_density),
                _log_ratio(n) * Mean(v, box_prior(r, n), _density(v)),
            ),
            unfold(box_density),
            termwise(v, when(_outside(v, n) <= 0, simplify())),
        ),
    ],
)
