"""Lemma F.1: the leverages of the gradients sum to at most a log determinant."""

from lagreg.model.constants import newton_oracle

from .notation import *
from ...library.matrices.determinants import determinant_monotone
from .designs import design_definite, design_form, sherman_morrison
from .instances import DIAMOND_RUNS, RUNS, run_instance
from .potential import HYPOTHESES, LEVERAGES, excess_loss, gradient_smaller, leverage, telescoped
from .recursion import BETA, gradients, iterate, iterate_gradient, metric, on_gradients


def _volume(time: Any) -> Any:
    return det(d, metric(time))


_xi = BETA * leverage(t - 1)
leverage_bound = step(
    "eq-155",
    "The leverage of a gradient is at most the growth of the log determinant",
    given=[d >= 0, t >= 1],
    states=[
        Eq(BETA * leverage(t), _xi / (1 + _xi)),
        _xi / (1 + _xi) <= log(1 + _xi),
        Eq(log(1 + _xi), log(_volume(t) / _volume(t - 1))),
    ],
    instances=RUNS,
    by=lambda: [on_gradients(sherman_morrison), on_gradients(design_definite, t=t - 1)],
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
        on_gradients(design_definite, t=T),
        have(
            BETA * LEVERAGES <= log(_volume(T)),
            telescope(
                t,
                log(_volume(t)),
                use(leverage_bound),
                *(on_gradients(design_definite, t=time) for time in (t - 1, t)),
            ),
        ),
        use(telescoped),
        on_gradients(design_form, t=0, v=minus(u1, u)),
    ],
)

_smaller, _larger = (Sum(m, 1, T, dot(d, row(table, m), v) ** 2) for table in (gradients(), X))
dominated = step(
    "step-F.1-loewner",
    "The metric is below the design of the features, and so is its log determinant",
    given=[d >= 0, are_marks(Y)],
    states=[loewner(d, metric(T), design(1, T, X)), log(_volume(T)) <= log_det(d, X)],
    instances=RUNS,
    by=lambda: [
        have(
            ForAll(v, [], quadratic(d, metric(T), v) <= quadratic(d, design(1, T, X), v)),
            have(
                _smaller <= _larger,
                unfold(iterate_gradient),
                termwise(t, use(gradient_smaller, feature=row(X, t), y=Y(t), u=iterate(t, *RUN), w=v)),
            ),
            on_gradients(design_form, t=T),
            use(design_form, c=1, t=T),
        ),
        on_gradients(design_definite, t=T),
        use(design_definite, c=1, t=T),
        use(determinant_monotone, n=d, M=metric(T), H=design(1, T, X)),
    ],
)
_by_features = excess_loss <= half_distance + newton_oracle(B) * log_det(d, X)
feature_bound = step(
    "eq-147",
    "The same bound with the features in place of the gradients",
    given=[*HYPOTHESES, T >= 0],
    states=_by_features,
    instances=RUNS,
    by=lambda: [use(gradient_bound), use(dominated)],
)

newton_lemma = result(
    "lem-F.1",
    "On every path, online Newton loses at most its distance from the start and a log determinant",
    given=[*HYPOTHESES, T >= 1],
    states=[_by_gradients, _by_features],
    instances=Instances(
        [*RUNS.examples, run_instance([["1/100"]], [1], [0], ["1/200"]), *DIAMOND_RUNS], RUNS.strategy
    ),
    note="The start u_1 lies in K, which the paper leaves out here: see finding B10.",
    twins=[
        Twin("0.99 times the bound (146)", states=excess_loss <= Rational(99, 100) * _by_gradients.rhs),
        Twin("no log determinant", states=excess_loss <= half_distance),
    ],
    by=lambda: [use(gradient_bound), use(feature_bound)],
)
