"""The flat-top mixture on a fixed design X, where round t has the logit Σ_j X(t, j) u_j.

On every path it is nearly as good as any point μ, even one that is chosen after the marks.
"""

from .notation import *
from .flat_top import WINDOW, laplace, log_weight, over_interval, penalty, prior_mass
from .products import over_intervals, over_marks
from .scalars import exp_of_sum, log_of_bound, loss_above, two_marks

X = function("X", t, j)
flat, reach, centre, point, anchor, gain = map(
    sequence, ["flat", "reach", "centre", "point", "anchor", "gain"]
)

DESIGN = varied(
    {"T": 2, "d": 2, "k": 2, "X": [["1/2", 0], ["-1/2", "1/4"]], "Y": [1, 0], "logits": ["1/3", "-1/2"]}
    | {"flat": [0, 0], "reach": [3, 3], "centre": [0, 0], "point": ["1/2", "-1/3"], "K": 2, "delta": "1/5"}
    | {"anchor": ["1/4", 0], "gain": ["1/2", "1/3"], "c": 0, "L": 3, "p": 0, "mu": "1/2", "f": [1, "1/2"]},
    {"d": 1, "k": 1},
    {"d": 1, "k": 1, "T": 1},
)


def total_loss(logit_of: Any, labels: Any = Y) -> Any:
    """The log loss, less that of forecasting ½."""
    return -Sum(t, 1, T, log(2) - loss(logit_of, labels(t)))


def energy(lag: Any) -> Any:
    """The largest curvature of the loss along one coordinate."""
    return Sum(t, 1, T, X(t, lag) ** 2) / 4


def over_prior(body: Any, size: Any = d) -> Any:
    return Mean(v, Product(j, size, Uniform(-reach(j), reach(j))), body)


def weight(size: Any = d, at: Any = v) -> Any:
    return Sum(j, 1, size, log_weight(flat(j), reach(j), at(j)))


def penalties(at: Any, size: Any = d) -> Any:
    return Sum(j, 1, size, penalty(flat(j), centre(j), at(j), energy(j), delta))


_moved = total_loss(logits(t) + f(t) * (u - mu))
_pull, _squares = Sum(t, 1, T, (Y(t) - sigma(logits(t))) * f(t)), Sum(t, 1, T, f(t) ** 2)
_tangent = log_weight(c, L, u) + _pull * (u - mu) - _squares / 4 * (u - mu) ** 2 / 2
one_coordinate = step(
    "aux-mixture-one-coordinate",
    "Averaging one coordinate over its prior costs its penalty",
    given=[Le(Abs(p), c), Le(Abs(mu) + K, L), *WINDOW],
    states=exp(z - total_loss(logits(t)) - penalty(c, p, mu, _squares / 4, delta))
    <= over_interval(exp(z + log_weight(c, L, u) - _moved)),
    instances=varied(DESIGN.examples[0] | {"z": 1}, {"T": 1}, {"mu": 0}),
    by=lambda: [
        have(
            exp(z - total_loss(logits(t))) * over_interval(exp(_tangent))
            <= over_interval(exp(z + log_weight(c, L, u) - _moved)),
            termwise(
                u,
                have(
                    _moved <= total_loss(logits(t)) - _pull * (u - mu) + _squares * (u - mu) ** 2 / 8,
                    termwise(t, use(loss_above, a=logits(t), b=logits(t) + f(t) * (u - mu), y=Y(t))),
                ),
                use(exp_of_sum, x=z - total_loss(logits(t)), y=_tangent),
            ),
        ),
        use(laplace, b=_pull, W=_squares / 4),
        use(exp_of_sum, x=z - total_loss(logits(t)), y=-penalty(c, p, mu, _squares / 4, delta)),
    ],
)


def _shifted(size: Any, at: Any = v) -> Any:
    return logits(t) + Sum(j, 1, size, X(t, j) * (at(j) - point(j)))


def _partial(size: Any, at: Any = v) -> Any:
    return weight(size, at) - total_loss(_shifted(size, at))


def _one_more() -> list[Any]:
    drawn, cost = updated(v, k, u), penalty(flat(k), centre(k), point(k), energy(k), delta)
    last = total_loss(_shifted(k - 1) + X(t, k) * (u - point(k)))
    inner = over_interval(exp(_partial(k, drawn)), reach(k))
    tidy = over_interval(exp(weight(k - 1) + log_weight(flat(k), reach(k), u) - last), reach(k))
    moves = [Sum(j, 1, size, X(t, j) * (drawn(j) - point(j))) for size in (k, k - 1)]
    values = {"c": flat(k), "L": reach(k), "p": centre(k), "mu": point(k), "z": weight(k - 1)}
    return [
        at(k),
        have(
            exp(-cost) * over_prior(exp(_partial(k - 1)), k - 1) <= over_prior(inner, k - 1),
            termwise(
                v,
                have(
                    Eq(inner, tidy),
                    termwise(
                        u,
                        peel(weight(k, drawn)),
                        simplify(weight(k - 1, drawn)),
                        have(
                            Eq(total_loss(_shifted(k, drawn)), last),
                            termwise(t, peel(moves[0]), simplify(moves[1])),
                        ),
                    ),
                ),
                use(one_coordinate, logits=Fn(t, _shifted(k - 1)), f=Fn(t, X(t, k)), **values),
                use(exp_of_sum, x=-cost, y=_partial(k - 1)),
            ),
        ),
        simplify(over_prior(inner, k - 1)),
        peel(penalties(point, k)),
        use(exp_of_sum, x=-cost, y=-total_loss(logits(t)) - penalties(point, k - 1)),
    ]


def _covers(at: Any) -> Any:
    return each_lag([Le(Abs(centre(j)), flat(j)), Le(at + K, reach(j))], d)


_none = total_loss(_shifted(k, Fn(i, 0)))
all_coordinates = step(
    "aux-mixture-coordinates",
    "The penalties of the coordinates add",
    given=[k >= 0, k <= d, _covers(Abs(point(j))), *WINDOW],
    states=exp(-total_loss(logits(t)) - penalties(point, k)) <= over_prior(exp(_partial(k)), k),
    instances=DESIGN,
    by=lambda: [
        induction(
            k,
            0,
            peel(over_prior(exp(_partial(k)), k)),
            when(k >= 1, *_one_more()),
            when(k <= 0, have(Eq(_none, total_loss(logits(t))), termwise(t))),
        )
    ],
)


def design_logit(at: Any) -> Any:
    return Sum(j, 1, d, X(t, j) * at(j))


evidence = define(
    "def-flat-top-mixture",
    "The density of the marks under the flat-top mixture",
    "mixture",
    (X, flat, reach, d, T, Y),
    over_prior(exp(weight() - total_loss(design_logit(v)))),
)
_evidence = evidence(X, flat, reach, d, T, Y)

pathwise = step(
    "aux-mixture-pathwise",
    "On every path, the mixture loses at most the penalties more than any point",
    given=[d >= 0, _covers(Abs(point(j))), *WINDOW],
    states=-log(_evidence) <= total_loss(design_logit(point)) + penalties(point),
    instances=DESIGN,
    by=lambda: [
        use(all_coordinates, k=d, logits=Fn(t, design_logit(point))),
        have(
            Eq(_evidence, over_prior(exp(weight() - total_loss(_recentred)))),
            unfold(evidence),
            termwise(
                v,
                have(
                    Eq(total_loss(_recentred), total_loss(design_logit(v))),
                    termwise(t, have(Eq(_recentred, design_logit(v)), termwise(k))),
                ),
            ),
        ),
        use(log_of_bound, x=_evidence, y=-total_loss(design_logit(point)) - penalties(point)),
    ],
)
_recentred = design_logit(point) + Sum(j, 1, d, X(t, j) * (v(j) - point(j)))


def over_fair_marks(body: Any) -> Any:
    return Mean(Y, Product(t, T, FAIR), body)


likelihood_mass = step(
    "aux-mixture-likelihood",
    "Any logits give the marks a total probability of at most 1",
    given=[T >= 0],
    states=over_fair_marks(exp(-total_loss(logits(t)))) <= 1,
    instances=DESIGN,
    by=lambda: [
        have(each_lag(Mean(y, FAIR, exp(_term(j, y))) <= 1), use(two_marks, z=logits(j))),
        use(over_marks, n=T, f=Fn(j, HALF), g=Fn(j, 0), term=_term),
    ],
)
_term = Fn((j, y), log(2) - loss(logits(j), y))

_weights_only = over_prior(exp(weight()))
mixture_mass = step(
    "aux-mixture-mass",
    "The mixture gives the marks a total probability of at most 1",
    given=[d >= 0, T >= 0, each_lag([flat(j) >= 0, flat(j) <= reach(j), reach(j) > 0], d)],
    states=over_fair_marks(_evidence) <= 1,
    instances=Instances(DESIGN.examples[1:]),
    by=lambda: [
        unfold(evidence),
        swap(over_fair_marks(_evidence)),
        have(
            over_prior(over_fair_marks(exp(weight() - total_loss(design_logit(v))))) <= _weights_only,
            termwise(
                v,
                have(
                    Eq(
                        over_fair_marks(exp(weight() - total_loss(design_logit(v)))),
                        exp(weight()) * over_fair_marks(exp(-total_loss(design_logit(v)))),
                    ),
                    termwise(Y, use(exp_of_sum, x=weight(), y=-total_loss(design_logit(v)))),
                ),
                use(likelihood_mass, logits=Fn(t, design_logit(v))),
            ),
        ),
        have(
            each_lag(over_interval(exp(log_weight(flat(j), reach(j), u)), reach(j)) <= 1, d),
            use(prior_mass, c=flat(j), L=reach(j)),
        ),
        use(over_intervals, n=d, T=d, f=reach, g=Fn(j, 0), term=Fn((j, u), log_weight(flat(j), reach(j), u))),
    ],
)
