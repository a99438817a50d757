"""The curvature of one round's loss between two amplitudes of the ray."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.memory.curvature import loss_below
from .scalars import mean_slope

RAY_CURVATURE = If(M >= 3, bounds.ray_curvature(a * b), bounds.pair_curvature(a * b))
ON_POINTS = [[Le(Abs(end), 1), Implies(Eq(M, 2), Eq(end**2, 1))] for end in (p, x)]


def _curved(start: Any, end: Any, h: Any) -> Any:
    return (sigma(start) - y) * (end - start) + h * (end - start) ** 2 / 8 <= loss(end, y) - loss(start, y)


opposite_loss = step(
    "aux-ray-opposite",
    "Between opposite logits, the log loss has a curvature nearer to that at 0",
    given=[Le(Abs(z), b)],
    states=_curved(z, -z, bounds.pair_curvature(b)),
    instances=varied({"z": 1, "b": 1, "y": 0}, {"z": "-1/2", "y": 1}),
    by=lambda: [
        have(Eq(sigma(-z), 1 - sigma(z)), unfold(sigma)),
        have(Eq(loss(-z, y), loss(z, y) + (2 * y - 1) * z), unfold(loss, psi)),
        use(mean_slope, a=z, w=0),
    ],
)
_FAR, _OPPOSITE = {a: a * p * z, b: a * x * z, B: a * b}, {z: a * p * z, b: a * b}


def _case(claim: Any, values: dict[Any, Any], *reasons: Any) -> Any:
    named = {symbol.name: value for symbol, value in values.items()}
    return have(ray_round.states, use(claim, **named), because(claim.states.xreplace(values), *reasons))


ray_round = step(
    "aux-ray-round",
    "One round's loss between two of the points",
    given=[a > 0, M >= 2, Eq(kappa, RAY_CURVATURE), Le(Abs(z), b), *ON_POINTS[0], *ON_POINTS[1]],
    states=_curved(a * p * z, a * x * z, kappa),
    instances=varied(
        {"a": 1, "z": 1, "b": 1, "y": 0, "p": 1, "x": -1, "M": 2, "kappa": RAY_CURVATURE}, {"M": 3, "x": 0}
    ),
    by=lambda: [
        *(use(signed_gain, x=end) for end in (p, x)),
        when(M <= 2, have(Or(Eq(x, p), Eq(x, -p)), because(Eq(x**2, 1), Eq(p**2, 1)))),
        when(M >= 3, _case(loss_below, _FAR, Eq(kappa, bounds.ray_curvature(a * b)))),
        when([M <= 2, Eq(x, p)], have(ray_round.states, because(Eq(x, p)))),
        when(
            [M <= 2, Eq(x, -p)],
            _case(opposite_loss, _OPPOSITE, Eq(x, -p), Eq(kappa, bounds.pair_curvature(a * b))),
        ),
    ],
)
signed_gain = step(
    "aux-ray-logit-size",
    "The size of a logit on the ray",
    given=[a >= 0, Le(Abs(x), 1), Le(Abs(z), b)],
    states=Le(Abs(x * a * z), a * b),
    instances=varied({"a": 2, "x": "-1/2", "z": -1, "b": 2}, {"x": 1}),
    by=lambda: [have(Le(Abs(x * z), b))],
)
