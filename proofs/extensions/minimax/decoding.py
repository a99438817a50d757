"""Decoding one coordinate from a statistic whose noise w is centred and has variance at most 1.

Everything is in standard errors: the points are y·x, the true one has x = p, and u is the statistic times p.
"""

from functools import partial

from sympy import cosh, sinh, tanh

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from .points import lattice_exponent, lattice_sum, points, points_range
from .scalars import cosh_tangent

_root = sqrt(1 + y**2)
lean = define(
    "def-lean", "How far the decoder of a sign trusts its statistic", "lean", (y,), log(y + _root) / _root
)
worth = define(
    "def-worth",
    "What a coordinate on M points is worth",
    "worth",
    (M, y, heat),
    If(M >= 3, bounds.lattice_information(y, M, heat), bounds.sign_information(y)),
)
rival = define(
    "def-rival",
    "The log odds that the decoder gives the point x against the true point",
    "rival",
    (M, y, heat, w, u, p, x),
    If(M >= 3, lattice_exponent(y * (x - p)), lean(y) * u * (x * p - 1)),
)
square_weight = define(
    "def-square-weight",
    "What the decoder loses to the square of the noise",
    "alpha",
    (M, y, heat),
    If(M >= 3, heat / 2, lean(y) * y / (2 * (1 + y**2))),
)
line_weight = define(
    "def-line-weight",
    "What it loses to the noise itself",
    "beta",
    (M, y, heat),
    If(M >= 3, 0, 2 * y * square_weight(M, y, heat) - lean(y)),
)


def decoding_cost(count: Any, signal_: Any, noise_: Any, true: Any) -> Any:
    at_ = (count, signal_, heat)
    return square_weight(*at_) * (noise_**2 - 1) + line_weight(*at_) * noise_ * true - worth(*at_)


usable = partial(hypotheses.usable, implies=Implies)
_EXAMPLES = varied(
    {"M": 2, "y": "3/4", "heat": "4/5", "w": "1/2", "u": 2, "p": 1, "c": 1, "s": sqrt(1 + y**2), "x": "1/3"}
    | {"z": a * (w**2 - 1 + 2 * w * y) - b * (w + y) + log(s)}
    | {"b": lean(y), "a": lean(y) * y / (2 * (1 + y**2))},
    {"M": 3, "y": 3, "u": 4},
    {"M": 5, "y": 5, "w": -1, "u": 4},
    {"w": -2, "u": -1},
)

lean_facts = step(
    "aux-decode-lean",
    "The lean is asinh(y)/√(1 + y²)",
    given=[y > 0, Eq(s, _root)],
    states=[
        lean(y) > 0,
        Eq(cosh(lean(y) * s), s),
        Eq(sinh(lean(y) * s), y),
        Eq(bounds.sign_information(y), lean(y) * y - log(s)),
    ],
    instances=_EXAMPLES,
    by=lambda: [
        have([s > 1, Eq(s**2, 1 + y**2)]),
        have(Eq(lean(y) * s, log(y + s)), unfold(lean)),
        have(Eq(log(1 + y**2), 2 * log(s)), because(s > 1, Eq(s**2, 1 + y**2))),
        have(Eq(bounds.sign_information(y), lean(y) * y - log(s)), unfold(lean)),
    ],
)

log_cosh = step(
    "aux-decode-cosh",
    "The mean of the two odds, through cosh",
    given=[log(cosh(x)) - x <= z],
    states=(1 + exp(-2 * x)) / 2 <= exp(z),
    instances=varied({"x": 1, "z": "-1/2"}, {"x": 2}),
)

_signed = b * (w + y)
_curve = tanh(b * s) / (2 * b * s)
_SLOPE, _SQUARES = Eq(_curve * b**2, a), Eq(_signed**2 - (b * s) ** 2, b**2 * (w**2 - 1 + 2 * w * y))
regrouped = step(
    "aux-decode-regroup",
    "Moving a factor",
    given=[Eq(x * b, a), Eq(y, b * z)],
    states=Eq(x * y, a * z),
    instances=varied({"x": 2, "b": 3, "a": 6, "z": 1, "y": 3}, {"z": 2, "y": 6}),
)
sign_bound = step(
    "aux-decode-sign-core",
    "A tangent of log cosh bounds the odds by a quadratic in the noise",
    given=[
        b > 0,
        s > 0,
        Eq(s**2, 1 + y**2),
        Eq(cosh(b * s), s),
        Eq(sinh(b * s), y),
        Eq(2 * a * s**2, b * y),
        w + y <= u,
        Eq(z, a * (w**2 - 1 + 2 * w * y) - b * (w + y) + log(s)),
    ],
    states=(1 + exp(-2 * b * u)) / 2 <= exp(z),
    instances=_EXAMPLES,
    by=lambda: [
        have(_SLOPE, because(b > 0, s > 0, Eq(tanh(b * s) * s, y), Eq(2 * a * s**2, b * y))),
        have(_SQUARES, because(Eq(s**2, 1 + y**2))),
        have(
            Eq(_curve * (_signed**2 - (b * s) ** 2), a * (w**2 - 1 + 2 * w * y)),
            use(regrouped, x=_curve, y=_signed**2 - (b * s) ** 2, b=b**2, z=w**2 - 1 + 2 * w * y),
        ),
        use(cosh_tangent, a=b * s, z=_signed),
        use(log_cosh, x=_signed),
    ],
)

log_average = define(
    "def-log-average",
    "The log of the mean of two exponentials",
    "average",
    (a, b),
    log((exp(a) + exp(b)) / 2),
)
average_odds = step(
    "aux-decode-average",
    "Its exponential is that mean",
    states=Eq(exp(log_average(a, b)), (exp(a) + exp(b)) / 2),
    by=lambda: [unfold(log_average(a, b))],
)

_odds = (exp(rival(M, y, heat, w, u, p, x)) + exp(rival(M, y, heat, w, u, p, -x))) / 2
_cost = decoding_cost(M, y, w, p)
_expanded = (
    square_weight(M, y, heat) * ((w * p) ** 2 - 1 + 2 * w * p * y) - lean(y) * (w * p + y) + log(_root)
)
_WEIGHTS = [
    Eq(line_weight(M, y, heat), 2 * y * square_weight(M, y, heat) - lean(y)),
    Eq(worth(M, y, heat), lean(y) * y - log(_root)),
]
sign_parabola = step(
    "aux-decode-sign-parabola",
    "That quadratic is the cost of a sign",
    given=[Eq(M, 2), y > 0, Eq(p**2, 1), w * p + y <= u],
    states=(1 + exp(-2 * lean(y) * u)) / 2 <= exp(_cost),
    instances=_EXAMPLES,
    by=lambda: [
        have(Eq(2 * square_weight(M, y, heat) * (1 + y**2), lean(y) * y), unfold(square_weight)),
        have(_WEIGHTS, unfold(line_weight, worth), simplify(), use(lean_facts, s=_root)),
        have(Eq(_cost, _expanded), because(Eq(p**2, 1), *_WEIGHTS)),
        use(lean_facts, s=_root),
        use(sign_bound, b=lean(y), s=_root, a=square_weight(M, y, heat), w=w * p, z=_cost),
    ],
)
sign_rivals = step(
    "aux-decode-sign",
    "The rivals of a sign",
    given=[Eq(M, 2), y >= 0, Eq(p**2, 1), Eq(x**2, 1), Implies(y > 0, w * p + y <= u)],
    states=_odds <= exp(_cost),
    instances=varied(_EXAMPLES.examples[0] | {"x": 1}, {"p": -1}, {"y": 0}),
    by=lambda: [
        have(Or(Eq(x * p, 1), Eq(x * p, -1)), because(Eq(p**2, 1), Eq(x**2, 1))),
        have(Eq(_odds, (1 + exp(-2 * lean(y) * u)) / 2), unfold(rival), simplify()),
        when(y > 0, use(sign_parabola)),
        when(
            y <= 0,
            have(Eq(lean(y), 0), unfold(lean)),
            have(Eq(_cost, 0), unfold(line_weight, square_weight, worth)),
        ),
    ],
)

_spacing = 2 * y / (M - 1)
_theta = bounds.theta_bound(heat * _spacing**2)


def _lattice(true: Any, noise_: Any) -> Any:
    return Mean(x, points(M), exp(lattice_exponent(y * x - y * true, noise_)))


ratio_as_exponential = step(
    "aux-decode-ratio",
    "The same bound as one exponential",
    given=[a > 0, b > 0, a * x <= exp(w) * b, Eq(z, w + log(b) - log(a))],
    states=x <= exp(z),
    instances=varied({"a": 3, "b": 2, "x": 1, "w": "1/2", "z": w + log(b) - log(a)}, {"x": -1}),
)

lattice_rivals = step(
    "aux-decode-lattice",
    "The rivals on a lattice",
    given=[M >= 3, y > 0, heat > 0],
    states=_lattice(p, w) <= exp(_cost),
    instances=_EXAMPLES,
    by=lambda: [
        have(_spacing > 0),
        have(
            M * _lattice(p, w) <= exp(heat * w**2 / 2) * _theta,
            use(lattice_sum, a=_spacing, c=y * p, z=1 + (y + y * p + w) / _spacing),
        ),
        have(
            Eq(_cost, heat * w**2 / 2 + log(_theta) - log(M)),
            unfold(line_weight, square_weight, worth),
            simplify(),
        ),
        use(theta_positive, W=heat * _spacing**2),
        use(ratio_as_exponential, a=M, b=_theta, x=_lattice(p, w), w=heat * w**2 / 2, z=_cost),
    ],
)
theta_positive = step(
    "aux-decode-theta",
    "The bound on the lattice sum is positive",
    given=[W > 0],
    states=bounds.theta_bound(W) > 0,
    instances=varied({"W": 1}, {"W": 50}),
)

rivals = step(
    "aux-decode-rivals",
    "The mean odds of all points are bounded by a quadratic in the noise",
    given=[*usable(M, y), heat > 0, Implies(Eq(M, 2), [Eq(p**2, 1), Implies(y > 0, w * p + y <= u)])],
    states=Mean(x, points(M), _odds) <= exp(_cost),
    instances=_EXAMPLES,
    by=lambda: [
        when(
            M <= 2,
            have(Mean(x, points(M), _odds) <= exp(_cost), termwise(x, use(points_range), use(sign_rivals))),
        ),
        when(
            M >= 3,
            have(
                Eq(Mean(x, points(M), _odds), (_lattice(p, w) + _lattice(-p, -w)) / 2),
                termwise(x, unfold(rival), simplify()),
            ),
            use(lattice_rivals),
            use(lattice_rivals, p=-p, w=-w),
        ),
    ],
)

weight_sign = step(
    "aux-decode-weight",
    "More noise never helps the decoder",
    given=[y >= 0, heat > 0],
    states=Le(0, square_weight(M, y, heat)),
    instances=_EXAMPLES,
    by=lambda: [have(lean(y) >= 0, unfold(lean)), unfold(square_weight)],
)
