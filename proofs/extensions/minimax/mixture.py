"""The flat-top mixture on a fixed design, where round t has the logit Σ_j X(t, j) spread_j u_j.

On every path it is nearly as good as any point, even one that is chosen after the marks.
"""

from .notation import *
from ...library.probability.products import moments_bounded
from ...paper.memory.curvature import loss_above
from ...vocabulary.likelihood import coins_density
from .flat_top import WINDOW, laplace, log_weight, over_interval, penalty, prior_mass

X = function("X", t, j)
flat, reach, spread, centre, point = lettered(flat="c", reach="L", spread="a", centre="p", point=r"\mu")

DESIGN = varied(
    {"T": 2, "d": 1, "X": [["1/2", 0], ["-1/2", "1/4"]], "Y": [1, 0], "logits": ["1/3", "-1/2"], "K": 2}
    | {"flat": [0], "reach": [3], "spread": [1], "centre": [0], "point": ["1/2"], "delta": "1/5"}
    | {"c": 0, "L": 3, "p": 0, "mu": "1/2", "f": [1, "1/2"], "z": 1},
    {"T": 1},
)


def energy(lag: Any) -> Any:
    """The largest curvature of the loss along one coordinate."""
    return spread(lag) ** 2 * Sum(t, 1, T, X(t, lag) ** 2) / 4


def design_logit(at: Any, size: Any = d) -> Any:
    return Sum(j, 1, size, X(t, j) * spread(j) * at(j))


def penalties(at: Any, size: Any = d) -> Any:
    return Sum(j, 1, size, penalty(flat(j), centre(j), at(j), energy(j), delta))


def _over_prior(body: Any, size: Any = d) -> Any:
    return Mean(v, Product(j, size, Uniform(-reach(j), reach(j))), body)


def _weight(at: Any, size: Any = d) -> Any:
    return Sum(j, 1, size, log_weight(flat(j), reach(j), at(j)))


evidence = define(
    "def-flat-top-mixture",
    "The density of the marks under the flat-top mixture",
    "mixture",
    (X, spread, flat, reach, d, T, Y),
    _over_prior(exp(_weight(v) - total_loss(design_logit(v)))),
    latex=r"\mathcal{{M}}\left({6} \mid {0}\right)",
)
EVIDENCE = evidence(X, spread, flat, reach, d, T, Y)

_here, _there = logits(t) + f(t) * mu, logits(t) + f(t) * u
_pull, _curvature = Sum(t, 1, T, (Y(t) - sigma(_here)) * f(t)), Sum(t, 1, T, f(t) ** 2) / 4
_tangent = _pull * (u - mu) - _curvature * (u - mu) ** 2 / 2
_scale, _smooth = exp(z - total_loss(_here)), use(loss_above, a=_here, b=_there, y=Y(t))
one_coordinate = step(
    "aux-mixture-one-coordinate",
    "Averaging one coordinate over its prior costs its penalty",
    given=[Le(Abs(p), c), Le(Abs(mu) + K, L), *WINDOW],
    states=exp(z - total_loss(_here) - penalty(c, p, mu, _curvature, delta))
    <= over_interval(exp(z + log_weight(c, L, u) - total_loss(_there))),
    instances=DESIGN,
    by=lambda: [
        have(
            _scale * over_interval(exp(log_weight(c, L, u) + _tangent)) <= one_coordinate.states.rhs,
            termwise(u, have(total_loss(_there) <= total_loss(_here) - _tangent, termwise(t, _smooth))),
        ),
        use(laplace, b=_pull, W=_curvature),
    ],
)


def _fit(at: Any, size: Any = d, start: Any = logits) -> Any:
    return -total_loss(start(t) + design_logit(at, size))


def _covered(size: Any) -> Any:
    return each_lag([Le(Abs(centre(j)), flat(j)), Le(Abs(point(j)) + K, reach(j))], size)


def _last_term(total: Any) -> list[Any]:
    """Only the last term of the total sees the last coordinate, which is u."""
    drawn = updated(v, d, u)
    return [peel(total(drawn, d)), have(Eq(total(drawn, d - 1), total(v, d - 1)), termwise(j))]


def _last_coordinate() -> list[Any]:
    """Averaging the last coordinate puts it at the point, where it joins the logits that are held fixed."""
    drawn, column = updated(v, d, u), Fn(t, X(t, d) * spread(d))
    held, moving = (Fn(t, logits(t) + column(t) * place) for place in (point(d), u))
    cost = penalty(flat(d), centre(d), point(d), energy(d), delta)
    earlier, inside = (
        _fit(point, d - 1, held) - penalties(point, d - 1),
        _weight(v, d - 1) + _fit(v, d - 1, held),
    )
    averaged, fewer = (
        over_interval(exp(_weight(drawn) + _fit(drawn)), reach(d)),
        _over_prior(exp(inside), d - 1),
    )
    split = exp(_weight(v, d - 1) + log_weight(flat(d), reach(d), u) + _fit(v, d - 1, moving))
    same_fit = have(Eq(_fit(drawn), _fit(v, d - 1, moving)), termwise(t, *_last_term(design_logit)))
    values = {"c": flat(d), "L": reach(d), "p": centre(d), "mu": point(d), "z": _weight(v, d - 1)}
    at_each = [
        have(Eq(averaged, over_interval(split, reach(d))), termwise(u, *_last_term(_weight), same_fit)),
        have(Eq(Sum(t, 1, T, column(t) ** 2), 4 * energy(d)), termwise(t)),
        use(one_coordinate, logits=Fn(t, logits(t) + design_logit(v, d - 1)), f=column, **values),
        have(Eq(exp(-cost) * exp(inside), exp(inside - cost)), because()),
    ]
    return [
        have(Eq(_fit(point), _fit(point, d - 1, held)), termwise(t, peel(design_logit(point)))),
        peel(penalties(point)),
        have(exp(earlier) <= fewer, have(_covered(d - 1)), at(d - 1, held)),
        chain(
            exp(_least),
            ("<=", exp(-cost) * fewer, because(exp(earlier) <= fewer, Eq(_least, earlier - cost))),
            ("<=", _over_prior(averaged, d - 1), termwise(v, *at_each)),
        ),
    ]


_least, _mixed = _fit(point) - penalties(point), _over_prior(exp(_weight(v) + _fit(v)))
pathwise = step(
    "aux-mixture-pathwise",
    "On every path, the mixture loses at most the penalties more than any point, also beside fixed logits",
    given=[d >= 0, _covered(d), *WINDOW],
    states=exp(_least) <= _mixed,
    instances=DESIGN,
    by=lambda: [
        induction(
            d,
            0,
            peel(_mixed),
            when(d >= 1, *_last_coordinate()),
            when(d <= 0, have(Eq(_fit(point), _fit(Fn(j, 0))), termwise(t))),
            generalising=[logits],
        )
    ],
)


def _over_fair(body: Any) -> Any:
    return Mean(Y, Product(t, T, FAIR), body)


PRIORS = each_lag([flat(j) >= 0, flat(j) <= reach(j), reach(j) > 0], d)
_own = Fn((j, u), log_weight(flat(j), reach(j), u))
_joint = _over_fair(exp(_weight(v) - total_loss(design_logit(v))))
mixture_mass = step(
    "aux-mixture-mass",
    "The mixture gives the marks a total probability of at most 1",
    given=[d >= 0, T >= 0, PRIORS],
    states=_over_fair(EVIDENCE) <= 1,
    instances=DESIGN,
    by=lambda: [
        unfold(evidence),
        swap(_over_fair(EVIDENCE)),
        have(
            Eq(_over_prior(_joint), _over_prior(exp(_weight(v)))),
            termwise(
                v,
                have(Eq(_joint, exp(_weight(v)) * _over_fair(exp(-total_loss(design_logit(v)))))),
                use(coins_density, v=Fn(t, design_logit(v)), F=Fn(Y, 1)),
            ),
        ),
        have(
            each_lag(over_interval(exp(_own(j, u)), reach(j)) <= 1, d), use(prior_mass, c=flat(j), L=reach(j))
        ),
        use(moments_bounded, n=d, laws=Fn(j, Uniform(-reach(j), reach(j))), u=Fn(j, 0), term=_own),
    ],
)
