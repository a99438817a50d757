"""Decoding one coordinate from a statistic whose noise w is centred and has variance at most 1.

Everything is in standard errors: the points are y·x, and the true one has x = p.
"""

from functools import partial

from sympy import cosh, tanh

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...library.reals.lattice import gaussian_lattice
from .points import is_point, points, points_range, reservoir
from .scalars import cosh_tangent

lam = symbols("lam", real=True)
usable = partial(hypotheses.usable, implies=Implies)
_root = sqrt(1 + y**2)
_SIGNS = varied({"M": 2, "y": "3/4", "heat": "4/5", "lam": 1, "w": "1/3", "p": 1, "s": _root}, {"p": -1})


def rival(signal: Any, trusted: Any, noise_: Any, true: Any, point: Any = x) -> Any:
    """The log odds that the decoder gives a point against the true one."""
    return trusted * (noise_ * (point - true) - signal * (point - true) ** 2 / 2)


_odds = Mean(x, points(M), (exp(rival(y, lam, w, p)) + exp(rival(y, lam, w, p, -x))) / 2)
cost = define(
    "def-decoding-cost",
    "The log of the mean odds of all points, each with a fair sign, for a decoder of trust λ",
    "cost",
    (M, y, lam, w, p),
    log(_odds),
    latex=r"\mathcal{{C}}\left({all}\right)",
)
trust = define(
    "def-trust",
    "How far the decoder trusts its statistic",
    "trust",
    (M, y, heat),
    If(M >= 3, heat * y, log(y + _root) / _root),
    latex=r"\lambda^{{\star}}\left({all}\right)",
)
worth = define(
    "def-worth",
    "What a coordinate on M points is worth",
    "worth",
    (M, y, heat),
    If(M >= 3, bounds.lattice_information(y, M, heat), bounds.sign_information(y)),
    latex=r"\mathcal{{W}}\left({all}\right)",
)
_trust, _worth = trust(M, y, heat), worth(M, y, heat)
square_weight = define(
    "def-square-weight",
    "What the decoder loses to the square of the noise",
    "alpha",
    (M, y, heat),
    If(M >= 3, heat / 2, _trust * y / (2 * (1 + y**2))),
)
_alpha = square_weight(M, y, heat)
line_weight = define(
    "def-line-weight",
    "What it loses to the noise itself",
    "beta",
    (M, y, heat),
    2 * y * _alpha - _trust,
)


def sign_loss(margin: Any) -> Any:
    """The cost of a sign, when the statistic favours the true one by this margin."""
    return log((1 + exp(-2 * margin)) / 2)


_margin = lam * (w * p + y)
_ONE_RIVAL = [
    when(
        Eq(x, p * sign),
        have([Eq(rival(y, lam, w, p, x * sign), 0), Eq(rival(y, lam, w, p, -x * sign), -2 * _margin)]),
    )
    for sign in (1, -1)
]
sign_cost = step(
    "aux-decode-sign",
    "A sign has one rival",
    given=[Eq(M, 2), Eq(p**2, 1)],
    states=Eq(cost(M, y, lam, w, p), sign_loss(_margin)),
    instances=_SIGNS,
    by=lambda: [
        unfold(cost),
        have(
            Eq(_odds, (1 + exp(-2 * _margin)) / 2),
            termwise(x, use(points_range), have(Or(Eq(x, p), Eq(x, -p))), *_ONE_RIVAL),
        ),
    ],
)
loss_parabola = step(
    "aux-decode-parabola",
    "The cost of a sign lies below a parabola, which touches it at the margins ±bs",
    given=[b > 0, s > 0, Eq(2 * a * s, b * tanh(b * s))],
    states=sign_loss(b * x) <= log(cosh(b * s)) + a * (x**2 - s**2) - b * x,
    instances=varied({"b": 1, "s": 1, "a": tanh(s) / 2, "x": 2}, {"x": "-1/2"}),
    by=lambda: [
        have(Eq(sign_loss(b * x), log(cosh(b * x)) - b * x), because()),
        have(Eq(b * tanh(b * s) / (2 * s), a)),
        use(cosh_tangent, a=b * s, z=b * x),
    ],
)
_sign_bound = step(
    "aux-decode-lean",
    "A trust of asinh(y)/√(1 + y²) makes the mean of that parabola least",
    given=[Eq(M, 2), y > 0, Eq(s, _root)],
    states=sign_loss(_trust * (w + y)) + _worth <= _alpha * (w**2 - 1) + line_weight(M, y, heat) * w,
    instances=_SIGNS,
    by=lambda: [
        have([s > 1, Eq(s**2, 1 + y**2)]),
        have([_trust > 0, Eq(_trust * s, log(y + s))], unfold(trust)),
        have([Eq(cosh(_trust * s), s), Eq(tanh(_trust * s) * s, y)], have(Eq(exp(_trust * s), y + s))),
        have(Eq(log(1 + y**2), 2 * log(s)), because(s > 1, Eq(s**2, 1 + y**2))),
        have(Eq(_worth, _trust * y - log(s)), unfold(worth, trust), simplify()),
        have(Eq(2 * _alpha * s**2, _trust * y), unfold(square_weight)),
        use(loss_parabola, b=_trust, a=_alpha, x=w + y),
        unfold(line_weight),
    ],
)

_spacing, _peak = 2 * y / (M - 1), exp(heat * w**2 / 2)
_rivals = Mean(x, points(M), exp(rival(y, heat * y, w, p)))
_kth, _bell = rival(y, heat * y, w, p, 2 * (k - 1) / (M - 1) - 1), -heat * a**2 * (z - k) ** 2 / 2
_theta = bounds.theta_bound(heat * _spacing**2)
_lattice_sum = step(
    "aux-decode-lattice",
    "Whatever the noise and the true point, a lattice of spacing a holds few rivals",
    given=[M >= 2, a > 0, heat > 0, Eq(a, _spacing)],
    states=M * _rivals <= _peak * bounds.theta_bound(heat * a**2),
    instances=varied(_SIGNS.examples[0] | {"M": 3, "y": 3, "a": _spacing}, {"M": 5, "w": -1}),
    by=lambda: [
        obtain(z, Eq(a * (z - 1), y + y * p + w), at(1 + (y + y * p + w) / a)),
        chain(
            M * _rivals,
            ("==", Sum(k, 1, M, exp(_kth)), use(reservoir, g=Fn(k, exp(_kth))), unfold(points)),
            ("==", _peak * Sum(k, 1, M, exp(_bell)), termwise(k, have(Eq(_kth, heat * w**2 / 2 + _bell)))),
        ),
        use(gaussian_lattice, W=heat * a**2, m=1, n=M),
    ],
)
_by_logs = step(
    "aux-decode-logs",
    "The logarithm of such a bound",
    given=[a > 0, x > 0, a * x <= exp(w) * b],
    states=[b > 0, log(x) <= w + log(b) - log(a)],
    instances=varied({"a": 3, "b": 2, "x": 1, "w": "1/2"}),
    by=lambda: [have(b > 0), have(log(a * x) <= log(exp(w) * b))],
)

_ceiling = _alpha * (w**2 - 1) + line_weight(M, y, heat) * w * p - _worth
weights = step(
    "aux-decode-weights",
    "The weights are not negative, and those of a lattice are simple",
    given=[y >= 0, heat > 0],
    states=[
        Le(0, _trust),
        Le(0, _alpha),
        Implies(M >= 3, [Eq(_trust, heat * y), Eq(_alpha, heat / 2), Eq(line_weight(M, y, heat), 0)]),
    ],
    instances=varied(_SIGNS.examples[0], {"M": 3}),
    by=lambda: [have(_trust >= 0, unfold(trust)), unfold(square_weight, line_weight), unfold(_trust)],
)
_both_sides = (_rivals + _rivals.xreplace({w: -w, p: -p})) / 2
_trusted_odds = _odds.xreplace({lam: _trust})
cost_bound = step(
    "aux-decode-cost",
    "The cost lies below a parabola in the noise, whose mean is at most minus the worth",
    given=[*usable(M, y), heat > 0, is_point(p)[1]],
    states=cost(M, y, _trust, w, p) <= _ceiling,
    instances=varied(_SIGNS.examples[0], {"p": -1}, {"M": 3, "y": 3}),
    by=lambda: [
        when(M <= 2, use(sign_cost, lam=_trust)),
        when([M <= 2, y > 0], use(_sign_bound, s=_root, w=w * p)),
        when(
            y <= 0,
            have(Eq(_trust, 0), unfold(trust)),
            have(Eq(_ceiling, 0), unfold(worth, square_weight, line_weight)),
        ),
        when(M >= 3, have(cost_bound.states, *_on_lattice())),
    ],
)


def _on_lattice() -> list[Any]:
    return [
        use(weights),
        have(Eq(_worth, bounds.lattice_information(y, M, heat)), unfold(worth), simplify()),
        have(Eq(_trusted_odds, _both_sides), termwise(x)),
        *(use(_lattice_sum, a=_spacing, w=sign * w, p=sign * p) for sign in (1, -1)),
        have(_trusted_odds > 0, termwise(x)),
        use(_by_logs, a=M, b=_theta, x=_trusted_odds, w=heat * w**2 / 2),
        unfold(cost),
    ]
