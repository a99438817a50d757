"""The regret of online Newton on every sequence, through the potential ‖u_t − u‖² in H_{t−1}."""

from .notation import *
from ...library.convexity.projection import projection_theorem
from ...library.matrices import forms, inverses
from ..memory.curvature import loss_below
from . import recursion
from .designs import design_definite
from .instances import RUNS
from .recursion import BETA, iterate, iterate_gradient, metric, on_gradients, unprojected

_x, _step = row(X, t), minus(v, u)


def _loss(weights: Any) -> Any:
    return feature_loss(d, _x, Y(t), weights)


quadratic_model = step(
    "eq-148",
    "On K the loss lies above a quadratic model with curvature κ_B",
    given=[bounded_logits(K, d, B, X, T), t >= 1, t <= T, Eq(K(u), 1), Eq(K(v), 1)],
    states=_loss(v) >= _loss(u) + dot(d, gradient(d, _x, Y(t), u), _step) + BETA / 2 * dot(d, _x, _step) ** 2,
    instances=RUNS,
    by=lambda: [
        have([Le(Abs(dot(d, _x, end)), B) for end in (u, v)], unfold(bounded_logits)),
        have(Eq(dot(d, gradient(d, _x, Y(t), u), _step), (sigma(dot(d, _x, u)) - Y(t)) * dot(d, _x, _step))),
        have(Eq(dot(d, _x, _step), dot(d, _x, v) - dot(d, _x, u)), unfold(dot)),
        use(loss_below, a=dot(d, _x, u), b=dot(d, _x, v), y=Y(t)),
        unfold(feature_loss),
    ],
)
gradient_smaller = step(
    "eq-149",
    "In any direction the gradient reads no more than the feature vector",
    given=[is_mark(y)],
    states=dot(d, feature, w) ** 2 >= dot(d, gradient(d, feature, y, u), w) ** 2,
    instances=RUNS,
    note="The direction w is the paper's v − u.",
)

_u, _g = iterate(t, *RUN), iterate_gradient(t, *RUN)
_linear = dot(d, _g, minus(_u, u))
_surrogate = _linear - BETA / 2 * _linear**2
_COMPARED = [*without(FEASIBLE, Eq(K(u1), 1)), Eq(K(u), 1)]
HYPOTHESES = [*FEASIBLE, Eq(K(u), 1), bounded_logits(K, d, B, X, T), are_marks(Y)]
one_round = step(
    "eq-150",
    "The regret of one round is at most a concave function of the gradient's reading",
    given=[*HYPOTHESES, t >= 1, t <= T],
    states=_loss(_u) - _loss(u) <= _surrogate,
    instances=RUNS,
    by=lambda: [
        unfold(iterate_gradient),
        use(recursion.feasible),
        use(quadratic_model, u=_u, v=u),
        use(gradient_smaller, feature=_x, y=Y(t), u=_u, w=minus(u, _u)),
        have(Eq(dot(d, _g, minus(u, _u)), -_linear), unfold(dot)),
    ],
)


def _distance(matrix_time: Any, time: Any) -> Any:
    return quadratic(d, metric(matrix_time), minus(iterate(time, *RUN), u))


def leverage(matrix_time: Any) -> Any:
    return quadratic(d, inverse(d, metric(matrix_time)), _g)


_before_projection = quadratic(d, metric(t), minus(unprojected(t), u))
projected_step = step(
    "eq-151",
    "Projecting does not increase the distance to u, which the Newton step changes by two known terms",
    given=[*_COMPARED, t >= 1],
    states=[
        _distance(t, t + 1) <= _before_projection,
        Eq(_before_projection, _distance(t, t) - 2 * _linear + leverage(t)),
    ],
    instances=RUNS,
    by=lambda: [
        on_gradients(design_definite),
        recursion.advances(t),
        use(projection_theorem, n=d, H=metric(t), w=unprojected(t)),
        use(inverses.inverse_theorem, n=d, H=metric(t), g=_g),
        use(forms.shifted_form, n=d, a=1, M=metric(t), g=_g, v=minus(_u, u), u=solved(d, metric(t), _g)),
        use(forms.form_as_dot, n=d, M=inverse(d, metric(t)), v=_g, g=solved(d, metric(t), _g)),
        unfold(dot),
    ],
)
metric_growth = step(
    "eq-152",
    "Updating the metric adds β times the squared reading of the gradient",
    given=[t >= 1],
    states=Eq(_distance(t, t), _distance(t - 1, t) + BETA * _linear**2),
    instances=RUNS,
    by=lambda: [use(forms.rank_one_form, n=d, H=metric(t), M=metric(t - 1), c=BETA, w=_g, v=minus(_u, u))],
)
_fall = _distance(t - 1, t) - _distance(t, t + 1)
potential_step = step(
    "eq-153",
    "The fall of the potential pays for one round, up to the leverage of its gradient",
    given=[*_COMPARED, t >= 1],
    states=_surrogate <= _fall / 2 + leverage(t) / 2,
    instances=RUNS,
    by=lambda: [use(projected_step), use(metric_growth)],
)

excess_loss = Sum(t, 1, T, _loss(_u) - _loss(u))
LEVERAGES = Sum(t, 1, T, leverage(t))
_start_distance = quadratic(d, metric(0), minus(u1, u))
telescoped = step(
    "eq-154",
    "Summed over the rounds, the potential leaves only its first value",
    given=[*HYPOTHESES, T >= 0],
    states=excess_loss <= _start_distance / 2 + LEVERAGES / 2,
    instances=RUNS,
    by=lambda: [
        have(
            excess_loss - LEVERAGES / 2 <= (_distance(0, 1) - _distance(T, T + 1)) / 2,
            telescope(t, -_distance(t, t + 1) / 2, use(one_round), use(potential_step)),
        ),
        recursion.starts(),
        on_gradients(design_definite, t=T),
        unfold(positive_definite),
    ],
)
