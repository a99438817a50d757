"""A longer horizon is no easier: a predictor, with its last round averaged out, loses no more than before."""

from .notation import *
from ...vocabulary import minimax_bounds as regrets
from ...vocabulary.likelihood import last_mark
from ...vocabulary.minimax_bounds import BOX_CLASS, RAY_CLASS

test = letter(function("test", D), "G")
extended = define(
    "def-extended",
    "The path whose round T has the input u and the mark y",
    "extended",
    (D, T, u, y),
    path(updated(inputs(D), T, u), updated(marks(D), T, y)),
    latex=r"{0} \oplus_{{{1}}} \left({2}, {3}\right)",
)
_POINTS = [extended(D, T, sign, mark) for sign in (-1, 1) for mark in (0, 1)]


def _over_last_round(value: Any) -> Any:
    return sum(map(value, _POINTS)) / 4


_SOURCE, _EARLIER, _MARGINAL = source(theta, T), source(theta, T - 1), Fn(D, _over_last_round(P))
_EXAMPLES = varied(
    {"T": 2, "theta": [1, "-1/2"], "v": ["1/3", 2], "P": source(v, T), "test": source(v, T + 1)}
    | {"D": path(U, Y), "U": [-1, 1], "Y": [1, 0], "u": 1},
    {"T": 1, "u": -1},
)


def _over_marks(given: Any) -> Any:
    return Mean(Y, Product(t, T, FAIR), test(path(given, Y)))


def _last_mark(given: Any) -> list[Any]:
    halves = (test(path(given, updated(Y, T, mark))) / 2 for mark in (0, 1))
    return [peel(_over_marks(given)), expand(Mean(Y, Product(t, T - 1, FAIR), sum(halves)))]


_BY_INPUT = [updated(U, T, sign) for sign in (-1, 1)]
last_round = step(
    "aux-last-round",
    "A mean over paths is a mean over the earlier rounds, and then over the last",
    given=[T >= 1],
    states=Eq(Mean(D, fair_paths(T), test(D)), Mean(D, fair_paths(T - 1), _over_last_round(test))),
    instances=_EXAMPLES,
    by=lambda: [
        unfold(fair_paths, extended, inputs, marks, path, signs),
        peel(Mean(U, signs(T), _over_marks(U))),
        have(
            Eq(Mean(U, signs(T - 1), sum(map(_over_marks, _BY_INPUT)) / 2), last_round.states.rhs),
            termwise(U, *_last_mark(_BY_INPUT[0]), *_last_mark(_BY_INPUT[1]), expand()),
        ),
    ],
)

_longer, _shorter = (logit(theta, given, t) for given in (updated(inputs(D), T, u), inputs(D)))
source_marginal = step(
    "aux-source-marginal",
    "Averaging over the last mark leaves the source of the earlier rounds",
    given=[T >= 1],
    states=Eq(_SOURCE(extended(D, T, u, 0)) + _SOURCE(extended(D, T, u, 1)), 2 * _EARLIER(D)),
    instances=_EXAMPLES,
    by=lambda: [
        have(ForAll(t, t < T, Eq(_longer, _shorter)), unfold(logit), termwise(j)),
        use(last_mark, u=Fn(t, _longer), v=Fn(t, _shorter), Y=marks(D), T=T - 1),
        unfold(source, extended, inputs, marks, path),
    ],
)


def _term(point: Any) -> Any:
    return _SOURCE(point) * log(_SOURCE(point) / P(point))


def _log_sum() -> Any:
    """Each of the four terms lies above its tangent where the ratio is c."""
    total = Eq(_over_last_round(_SOURCE), _EARLIER(D))
    tangents = [_SOURCE(end) * (log(c) + 1) - c * P(end) <= _term(end) for end in _POINTS]
    return have(
        ForAll(c, c > 0, _EARLIER(D) * (log(c) + 1) - c * _MARGINAL(D) <= _over_last_round(_term)),
        *(
            have(each, because(_SOURCE(end) > 0, P(end) > 0, c > 0))
            for each, end in zip(tangents, _POINTS, strict=True)
        ),
        have(total, *(use(source_marginal, u=sign) for sign in (-1, 1))),
        because(total, *tangents),
    )


shorter_regret = step(
    "aux-shorter-regret",
    "The marginal of a predictor has no more regret on the earlier rounds than it has on all",
    given=[T >= 1, density(fair_paths(T), P)],
    states=[density(fair_paths(T - 1), _MARGINAL), regret(theta, _MARGINAL, T - 1) <= regret(theta, P)],
    instances=_EXAMPLES,
    by=lambda: [
        unfold(density, kl),
        use(last_round, test=P),
        use(last_round, test=Fn(D, _term(D))),
        have(
            regret(theta, _MARGINAL, T - 1) <= Mean(D, fair_paths(T - 1), _over_last_round(_term)),
            termwise(D, _log_sum()),
        ),
    ],
)


def _one_more_round(of: Any, at_most: Any) -> Any:
    earlier, worst = of.value(r, T - 1), of.worst(P)
    on_class = ForAll(of.parameter, of.condition, regret(of.point, _MARGINAL, T - 1) <= worst)
    rules = [
        use(shorter_regret, theta=r),
        have(on_class, use(shorter_regret, theta=of.point)),
        unfold(at_most_on_box),
        use(at_most, T=T - 1, Q=_MARGINAL, c=worst),
    ]
    return have(earlier <= of.value(r, T), *of.at_least(earlier, *rules))


_CLASSES = [(BOX_CLASS, regrets.minimax_at_most), (RAY_CLASS, regrets.ray_minimax_at_most)]
step(
    "ext-minimax-monotone",
    "Neither minimax regret falls as the horizon grows",
    given=[any_order(r, B), N >= 0, N <= T],
    states=[minimax(r, N) <= minimax(r, T), ray_minimax(r, N) <= ray_minimax(r, T)],
    instances=Instances([{"r": [1, "1/2"], "B": 2, "T": 3, "N": 1}, {"r": [2], "B": 2, "T": 2, "N": 2}]),
    by=lambda: [
        induction(T, N, when(T > N, *(_one_more_round(*each) for each in _CLASSES))),
        *(use(regrets.minimax_nonnegative, T=end) for end in (N, T)),
        *(use(regrets.ray_minimax_nonnegative, T=end) for end in (N, T)),
    ],
)
