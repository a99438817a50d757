"""Lemma F.1: the regret of online Newton on every sequence, through the potential ‖u_t − u‖² in H_{t−1}."""

from typing import Any

from sympy import Rational, log

from lagreg.language import (
    Abs,
    Eq,
    Fn,
    ForAll,
    Instances,
    Le,
    Sum,
    Twin,
    at,
    because,
    have,
    result,
    step,
    termwise,
    unfold,
    use,
)
from lagreg.model.constants import kappa, newton_oracle

from ..memory.curvature import bregman, coin_bounds
from ..vocabulary.logistic import loss
from ..vocabulary.matrices import dot, loewner, quadratic, u
from ..vocabulary.symbols import B, T, Y, a, b, i, k, m, t, v, x, y
from .algebra import design, det, inverse, log_det, positive_definite, solved
from .cited import determinant_monotone, inverse_theorem, projection_theorem
from .forms import (
    design_definite,
    design_determinant,
    design_form,
    design_update,
    form_as_dot,
    rank_one_form,
    sherman_morrison,
    shifted_form,
    telescope,
)
from .instances import RUNS, run_instance
from .notation import K, X, are_marks, d, entrywise, feature, is_mark, minus, row, squared_norm, u1, w
from .recursion import (
    FEASIBLE,
    RUN,
    advances,
    bounded_logits,
    feasible,
    feature_loss,
    gradient,
    gradient_reading,
    gradients,
    iterate,
    iterate_gradient,
    metric,
    starts,
    unprojected,
)

_BETA = kappa(B)

dot_gap = step(
    "aux-dot-gap",
    "The inner product is linear",
    states=Eq(dot(d, w, minus(v, u)), dot(d, w, v) - dot(d, w, u)),
    instances=RUNS,
    by=lambda: [unfold(dot), termwise(i)],
)


def _loss(weights: Any, time: Any = t) -> Any:
    return feature_loss(d, row(X, time), Y(time), weights)


_x, _step = row(X, t), minus(v, u)
quadratic_model = step(
    "eq-148",
    "On K the loss lies above a quadratic model with curvature κ_B",
    given=[bounded_logits(K, d, B, X, T), t >= 1, t <= T, Eq(K(u), 1), Eq(K(v), 1)],
    states=_loss(v)
    >= _loss(u) + dot(d, gradient(d, _x, Y(t), u), _step) + _BETA / 2 * dot(d, _x, _step) ** 2,
    instances=RUNS,
    by=lambda: [
        have([Le(Abs(dot(d, _x, end)), B) for end in (u, v)], unfold(bounded_logits), at(u, v, t)),
        use(gradient_reading, feature=_x, y=Y(t), v=_step),
        use(dot_gap, w=_x),
        use(bregman, a=dot(d, _x, u), b=dot(d, _x, v)),
        use(coin_bounds, a=dot(d, _x, u), b=dot(d, _x, v)),
        unfold(feature_loss, loss),
    ],
)
gradient_smaller = step(
    "eq-149",
    "In any direction the gradient reads no more than the feature vector",
    given=[is_mark(y)],
    states=dot(d, feature, w) ** 2 >= dot(d, gradient(d, feature, y, u), w) ** 2,
    instances=RUNS,
    note="The direction w is the paper's v − u.",
    by=lambda: [use(gradient_reading, v=w)],
)

_u, _g = iterate(t, *RUN), iterate_gradient(t, *RUN)
_linear = dot(d, _g, minus(_u, u))
_surrogate = _linear - _BETA / 2 * _linear**2
_COMPARED = [*FEASIBLE, Eq(K(u), 1)]
HYPOTHESES = [*_COMPARED, bounded_logits(K, d, B, X, T), are_marks(Y)]
one_round = step(
    "eq-150",
    "The regret of one round is at most a concave function of the gradient's reading",
    given=[*HYPOTHESES, t >= 1, t <= T],
    states=_loss(_u) - _loss(u) <= _surrogate,
    instances=RUNS,
    by=lambda: [
        unfold(iterate_gradient),
        use(feasible),
        use(quadratic_model, u=_u, v=u),
        use(gradient_smaller, feature=_x, y=Y(t), u=_u, w=minus(u, _u)),
        have(Eq(dot(d, _g, minus(u, _u)), -_linear), unfold(dot), termwise(i)),
    ],
)


def _distance(matrix_time: Any, time: Any) -> Any:
    return quadratic(d, metric(matrix_time), minus(iterate(time, *RUN), u))


def _leverage(matrix_time: Any) -> Any:
    return quadratic(d, inverse(d, metric(matrix_time)), _g)


def _on_gradients(claim: Any, **values: Any) -> Any:
    return use(claim, c=_BETA, X=gradients(), **values)


_before_projection = quadratic(d, metric(t), minus(unprojected(t), u))
projected_step = step(
    "eq-151",
    "Projecting does not increase the distance to u, which the Newton step changes by two known terms",
    given=[*_COMPARED, t >= 1],
    states=[
        _distance(t, t + 1) <= _before_projection,
        Eq(_before_projection, _distance(t, t) - 2 * _linear + _leverage(t)),
    ],
    instances=RUNS,
    by=lambda: [
        _on_gradients(design_definite),
        have(projected_step.states[0], advances(t), use(projection_theorem, H=metric(t), w=unprojected(t))),
        have(entrywise(Eq(metric(t)(i, k), metric(t)(k, i))), unfold(positive_definite)),
        use(inverse_theorem, H=metric(t), g=_g),
        use(shifted_form, H=metric(t), g=_g, v=minus(_u, u), w=solved(metric(t), _g)),
        use(form_as_dot, H=inverse(d, metric(t)), v=_g),
        unfold(dot),
    ],
)
metric_growth = step(
    "eq-152",
    "Updating the metric adds β times the squared reading of the gradient",
    given=[t >= 1],
    states=Eq(_distance(t, t), _distance(t - 1, t) + _BETA * _linear**2),
    instances=RUNS,
    by=lambda: [
        _on_gradients(design_update),
        use(rank_one_form, H=metric(t), M=metric(t - 1), c=_BETA, w=_g, v=minus(_u, u)),
    ],
)
_fall = _distance(t - 1, t) - _distance(t, t + 1)
potential_step = step(
    "eq-153",
    "The fall of the potential pays for one round, up to the leverage of its gradient",
    given=[*_COMPARED, t >= 1],
    states=_surrogate <= _fall / 2 + _leverage(t) / 2,
    instances=RUNS,
    by=lambda: [use(projected_step), use(metric_growth)],
)

excess_loss = Sum(t, 1, T, _loss(_u) - _loss(u))
_leverages = Sum(t, 1, T, _leverage(t))
_start_distance = quadratic(d, metric(0), minus(u1, u))
telescoped = step(
    "eq-154",
    "Summed over the rounds, the potential leaves only its first value",
    given=[*HYPOTHESES, T >= 0],
    states=excess_loss <= _start_distance / 2 + _leverages / 2,
    instances=RUNS,
    by=lambda: [
        have(
            excess_loss <= (_leverages - Sum(t, 1, T, -_fall)) / 2,
            termwise(t, use(one_round), use(potential_step)),
        ),
        use(telescope, v=Fn(t, _distance(t, t + 1))),
        starts(),
        have(
            _distance(T, T + 1) >= 0,
            _on_gradients(design_definite, t=T),
            unfold(positive_definite),
            at(minus(iterate(T + 1, *RUN), u)),
        ),
    ],
)

_share = step(
    "aux-share-below-log", "x/(1 + x) is at most log(1 + x)", given=[x >= 0], states=x / (1 + x) <= log(1 + x)
)
_log_ratio = step(
    "aux-log-determinant-ratio",
    "The logarithm of a ratio",
    given=[a > 0, b > 0],
    states=Eq(log(a / b), log(a) - log(b)),
)


def _volume(time: Any) -> Any:
    return det(d, metric(time))


_xi = _BETA * _leverage(t - 1)
leverage_bound = step(
    "eq-155",
    "The leverage of a gradient is at most the growth of the log determinant",
    given=[d >= 0, t >= 1],
    states=[
        Eq(_BETA * _leverage(t), _xi / (1 + _xi)),
        _xi / (1 + _xi) <= log(1 + _xi),
        Eq(log(1 + _xi), log(_volume(t) / _volume(t - 1))),
    ],
    instances=RUNS,
    by=lambda: [
        _on_gradients(sherman_morrison),
        _on_gradients(design_determinant, t=t - 1),
        use(_share, x=_xi),
        have(Eq(1 + _xi, _volume(t) / _volume(t - 1))),
    ],
)

half_distance = squared_norm(d, minus(u1, u)) / 2
_by_gradients = excess_loss <= half_distance + newton_oracle(B) * log(_volume(T))
gradient_bound = step(
    "eq-146",
    "The regret is at most half the squared distance from the start, plus the log determinant of H_T over 2β",
    given=[*HYPOTHESES, T >= 0],
    states=_by_gradients,
    instances=RUNS,
    by=lambda: [
        have(
            _BETA * _leverages <= Sum(t, 1, T, log(_volume(t)) - log(_volume(t - 1))),
            termwise(
                t,
                use(leverage_bound),
                _on_gradients(design_determinant),
                _on_gradients(design_determinant, t=t - 1),
                use(_log_ratio, a=_volume(t), b=_volume(t - 1)),
            ),
        ),
        use(telescope, v=Fn(t, log(_volume(t)))),
        _on_gradients(design_determinant, t=T),
        have(_BETA * _leverages <= log(_volume(T))),
        have(
            _leverages / 2 <= newton_oracle(B) * log(_volume(T)),
            because(_BETA * _leverages <= log(_volume(T))),
        ),
        use(telescoped),
        _on_gradients(design_form, t=0, v=minus(u1, u)),
    ],
)


def _readings(table: Any) -> Any:
    return Sum(m, 1, T, dot(d, row(table, m), v) ** 2)


dominated = step(
    "step-F.1-loewner",
    "The metric is below the design of the features, and so is its log determinant",
    given=[d >= 0, T >= 0, are_marks(Y)],
    states=[loewner(d, metric(T), design(1, T, X)), log(_volume(T)) <= log_det(d, X)],
    instances=RUNS,
    by=lambda: [
        have(
            loewner(d, metric(T), design(1, T, X)),
            unfold(loewner),
            have(
                ForAll(v, True, quadratic(d, metric(T), v) <= quadratic(d, design(1, T, X), v)),
                have(
                    _readings(gradients()) <= _readings(X),
                    unfold(iterate_gradient),
                    termwise(t, use(gradient_smaller, feature=_x, y=Y(t), u=_u, w=v)),
                ),
                have(
                    _BETA * _readings(gradients()) <= _readings(X),
                    because(_readings(gradients()) <= _readings(X)),
                ),
                _on_gradients(design_form, t=T),
                use(design_form, c=1, t=T),
            ),
        ),
        _on_gradients(design_definite, t=T),
        use(design_definite, c=1, t=T),
        use(determinant_monotone, M=metric(T), H=design(1, T, X)),
        _on_gradients(design_determinant, t=T),
    ],
)
_by_features = excess_loss <= half_distance + newton_oracle(B) * log_det(d, X)
feature_bound = step(
    "eq-147",
    "The same bound with the features in place of the gradients",
    given=[*HYPOTHESES, T >= 0],
    states=_by_features,
    instances=RUNS,
    by=lambda: [
        use(gradient_bound),
        use(dominated),
        use(design_determinant, c=1, t=T),
        because(_by_gradients, dominated.states[1]),
    ],
)

newton_lemma = result(
    "lem-F.1",
    "Design-sensitive ONS",
    given=[*HYPOTHESES, T >= 1],
    states=[_by_gradients, _by_features],
    instances=Instances([*RUNS.examples, run_instance([["1/100"]], [1], [0], ["1/200"])], RUNS.strategy),
    twins=[
        Twin("0.99 times the bound (146)", states=excess_loss <= Rational(99, 100) * _by_gradients.rhs),
        Twin("no log determinant", states=excess_loss <= half_distance),
    ],
    by=lambda: [
        use(gradient_bound),
        use(feature_bound),
        _on_gradients(design_determinant, t=T),
        use(design_determinant, c=1, t=T),
    ],
)
