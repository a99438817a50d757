"""Online Newton Step on a closed convex set: (145), and the fact that it is causal."""

from .notation import *
from ...library.convexity.projection import projection_theorem
from .designs import design_definite
from .evaluators import newton_iterate
from .instances import RUNS

BETA = kappa(B)

_along = Derivative(s, 0, feature_loss(d, feature, y, Fn(i, u(i) + s * v(i))))
gradient_is_derivative = step(
    "aux-gradient-is-derivative",
    "The gradient gives the derivative of the loss in every direction",
    states=Eq(_along, dot(d, gradient(d, feature, y, u), v)),
    instances=RUNS,
    by=lambda: [unfold(feature_loss, loss, psi, sigma, dot, gradient)],
)


def _newton_step(weights: Any, slope: Any, matrix: Any) -> Any:
    return minus(weights, solved(d, matrix, slope))


def _recursion(self: Any) -> Any:
    def weights(time: Any) -> Any:
        return Fn(i, self(time, i, *RUN))

    def slope(time: Any) -> Any:
        return gradient(d, row(X, time), Y(time), weights(time))

    matrix = Fn((i, k), indicator(Eq(i, k)) + BETA * Sum(m, 1, t - 1, slope(m)(i) * slope(m)(k)))
    target = _newton_step(weights(t - 1), slope(t - 1), matrix)
    for name, value in {"H_{t-1}": matrix, "g_{t-1}": slope(t - 1), "w_{t}": target}.items():
        shorthand(name, value)
    return If(t <= 1, u1(i), projection(K, d, matrix, target)(i))


coordinate = define(
    "eq-145",
    "Coordinate i of the iterate: a Newton step in the updated metric, projected on K",
    "ons",
    (t, i, *RUN),
    _recursion,
    latex=r"u_{{{0},{1}}}",
    called="the iterate",
    note="H_t is written as the sum of its rank-one updates, and β is κ_B.",
)
iterate = define(
    "def-iterate",
    "The iterate of round t",
    "iterate",
    (t, *RUN),
    Fn(i, coordinate(t, i, *RUN)),
    evaluator=newton_iterate,
    instances=with_values(RUNS, t=T + 1),
    latex=r"u_{{{0}}}",
    called="the iterate",
)
iterate_gradient = define(
    "def-iterate-gradient",
    "The gradient of round t, at its iterate",
    "g",
    (t, *RUN),
    gradient(d, row(X, t), Y(t), iterate(t, *RUN)),
    latex=r"g_{{{0}}}",
)


def gradients(run: Any = RUN) -> Any:
    return Fn((m, i), iterate_gradient(m, *run)(i))


def metric(time: Any, run: Any = RUN) -> Any:
    """H_t."""
    return design(BETA, time, gradients(run))


for _time, _name in {t: "t", t - 1: "t-1", T: "T", 0: "0"}.items():
    shorthand(f"H_{{{_name}}}", metric(_time))


def unprojected(time: Any, run: Any = RUN) -> Any:
    """u_t − H_t⁻¹g_t."""
    return _newton_step(iterate(time, *run), iterate_gradient(time, *run), metric(time, run))


def on_gradients(claim: Any, **values: Any) -> Any:
    """The rule that uses a claim about designs for H_t."""
    return use(claim, c=BETA, X=gradients(), **values)


def advances(time: Any, run: Any = RUN) -> Any:
    """The rule that adds (145) for the iterate after round `time`, as an equation of vectors."""
    projected = projection(K, d, metric(time, run), unprojected(time, run))
    equation = unfold(iterate, iterate_gradient, design), unfold(coordinate(time + 1, i, *run))
    return extensional(iterate(time + 1, *run), projected, i, *equation)


def starts(run: Any = RUN) -> Any:
    """The same for the first iterate."""
    return extensional(iterate(1, *run), u1, i, unfold(iterate), unfold(coordinate(1, i, *run)))


feasible = step(
    "aux-iterates-feasible",
    "Every iterate lies in K",
    given=[*FEASIBLE, t >= 1],
    states=Eq(K(iterate(t, *RUN)), 1),
    instances=RUNS,
    by=lambda: [
        starts(),
        when(
            t >= 2,
            advances(t - 1),
            on_gradients(design_definite, t=t - 1),
            use(projection_theorem, n=d, H=metric(t - 1), w=unprojected(t - 1), u=u1),
        ),
    ],
)

other_marks = sequence("W")
_OTHER = (K, d, B, u1, Z, other_marks)


def _same(term: Any, time: Any) -> Any:
    return Eq(term(time, *RUN), term(time, *_OTHER))


def _same_row(time: Any) -> Any:
    return extensional(row(X, time), row(Z, time), k)


def _same_iterate() -> list[Any]:
    """The step of the induction: equal iterates so far give equal gradients, and so an equal metric."""
    later = [
        have(up_to(n, t - 1, _same(iterate_gradient, n)), unfold(iterate_gradient), _same_row(n)),
        extensional(metric(t - 1), metric(t - 1, _OTHER), (i, k), unfold(design), termwise(m)),
        *(advances(t - 1, run) for run in (RUN, _OTHER)),
    ]
    return [when(t <= 1, starts(), starts(_OTHER)), when(t >= 2, *later)]


_SAME_FEATURES = up_to(m, T, ForAll(k, [], Eq(X(m, k), Z(m, k))))
causal = step(
    "aux-newton-causal",
    "The logit of round t depends only on the features up to t and the marks before t",
    given=[t >= 1, t <= T, _SAME_FEATURES, up_to(m, T - 1, Eq(Y(m), other_marks(m)))],
    states=Eq(dot(d, row(X, t), iterate(t, *RUN)), dot(d, row(Z, t), iterate(t, *_OTHER))),
    instances=with_values(RUNS, Z=Fn((m, i), If(m <= T, X(m, i), 1)), W=Fn(m, If(m < T, Y(m), 1 - Y(m)))),
    by=lambda: [have(_same(iterate, t), induction(t, 1, *_same_iterate())), _same_row(t)],
)
