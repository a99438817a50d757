"""Appendix A.2: the curvature of the logistic family, and the bounds on σ and the log loss that follow."""

from lagreg.model import spectra

from .notation import *
from ...library.convexity.taylor import formula

_PAIRS = [("1/2", "-1/4", 1), (3, "29/10", 3), (-2, 1, 2), (1, 1, 5)]
GAPS = Instances([{"a": a, "b": b, "z": a, "B": B, "y": 1} for a, b, B in _PAIRS])


def slope(logit: Any) -> Any:
    """σ(1 − σ), which is both σ′ and ψ″."""
    return sigma(logit) * (1 - sigma(logit))


def _psi_prime(logit: Any) -> Any:
    return Derivative(y, logit, psi(y))


def _psi_second(logit: Any) -> Any:
    return Derivative(x, logit, _psi_prime(x))


sigma_inside = step(
    "aux-sigma-inside",
    "The logistic function lies strictly between 0 and 1",
    states=[Lt(0, sigma(z)), Lt(sigma(z), 1)],
    by=lambda: [unfold(sigma)],
)
psi_derivatives = step(
    "step-3.2-psi-derivatives",
    "The first two derivatives of the log partition function",
    states=[Eq(_psi_prime(z), sigma(z)), Eq(_psi_second(z), slope(z))],
    instances=GAPS,
    by=lambda: [unfold(psi, sigma)],
)

least_curvature = define(
    "eq-21",
    "The least curvature at a logit of size at most B",
    "kappa",
    (B,),
    Inf(z, Le(Abs(z), B), _psi_second(z)),
    evaluator=lambda B: spectra.curvature(fraction(B), 40),
    latex=r"\kappa^{{\min}}_{{{0}}}",
)
slope_form = step(
    "aux-slope-form",
    "The curvature and the slope of the logistic function, in exponentials",
    states=[Eq(slope(z), kappa(z)), Eq(_psi_second(z), kappa(z))],
    instances=GAPS,
    by=lambda: [use(psi_derivatives), unfold(sigma)],
)
kappa_falls = step(
    "aux-kappa-falls",
    "The slope falls as the logit grows in size",
    given=[Le(Abs(z), Abs(B))],
    states=kappa(B) <= kappa(z),
    instances=GAPS,
)
curvature_floor = step(
    "step-3.2-kappa",
    "The curvature is least at the ends of the interval, where it is positive",
    given=[B >= 0],
    states=[
        Eq(least_curvature(B), kappa(B)),
        Eq(kappa(B), slope(B)),
        Lt(0, kappa(B)),
        Implies(Le(Abs(z), B), kappa(B) <= slope(z)),
    ],
    instances=GAPS,
    by=lambda: [
        unfold(least_curvature),
        bounded(least_curvature(B), kappa(B), B, c, use(slope_form, z=c), use(kappa_falls, z=c)),
        use(slope_form, z=B),
        use(psi_derivatives),
    ],
)

logit_kl = coin_kl(sigma(a), sigma(b))
_bregman = psi(b) - psi(a) - _psi_prime(a) * (b - a)
bregman: Any = step(
    "eq-82",
    "The relative entropy of two coins is the Bregman divergence of their logits",
    states=[Eq(logit_kl, _bregman), Eq(logit_kl, psi(b) - psi(a) - sigma(a) * (b - a))],
    instances=GAPS,
    by=lambda: [use(psi_derivatives, z=a), unfold(coin_kl, psi, sigma), have(bregman.states[1])],
)

between = a + s * (b - a)
remainder, _by_slope = (Integral(s, 0, 1, (1 - s) * bend(between)) for bend in (_psi_second, slope))
taylor = step(
    "eq-83",
    "The Bregman divergence as an integral of the curvature",
    states=Eq(_bregman, (b - a) ** 2 * remainder),
    instances=GAPS,
    by=lambda: [
        use(psi_derivatives, z=a),
        have(Eq(remainder, _by_slope), termwise(s, use(psi_derivatives, z=between))),
        formula((psi, sigma, slope), a, b),
    ],
)

curvature_ceiling = step(
    "eq-84",
    "The curvature is at most a quarter",
    states=[Eq(_psi_second(z), slope(z)), slope(z) <= Rational(1, 4)],
    instances=GAPS,
    by=lambda: [use(psi_derivatives)],
)


def by_curvature(compare: Any, level: Any, *rules: Any) -> list[Any]:
    """Compares the relative entropy with level·(a − b)²/2, once `rules` compare ψ″(between) with level."""
    weight = Integral(s, 0, 1, 1 - s)
    pointwise = have(compare(_psi_second(between), level), *rules)
    return [
        have(compare(remainder, level * weight), termwise(s, pointwise)),
        integrate(weight),
        use(bregman),
        use(taylor),
        because(Eq(logit_kl, (b - a) ** 2 * remainder), compare(remainder, level / 2)),
    ]


_IN_RANGE = [Le(Abs(a), B), Le(Abs(b), B)]
_FLOOR = [use(psi_derivatives, z=between), use(curvature_floor, z=between)]
coin_bounds: Any = step(
    "eq-85",
    "The relative entropy of two coins is comparable to the squared gap of their logits",
    states=[
        Implies(And(*_IN_RANGE), kl_lower(B) * (a - b) ** 2 <= logit_kl),
        logit_kl <= KL_UPPER * (a - b) ** 2,
    ],
    instances=GAPS,
    by=lambda: [
        have(coin_bounds.states[0], *by_curvature(lambda one, other: Le(other, one), kappa(B), *_FLOOR)),
        have(coin_bounds.states[1], *by_curvature(Le, Rational(1, 4), use(curvature_ceiling, z=between))),
    ],
)

_above_tangent = loss(b, y) - loss(a, y) - (sigma(a) - y) * (b - a)
loss_above = step(
    "aux-loss-above",
    "The log loss exceeds its tangent by a relative entropy, so by at most an eighth of the squared step",
    states=[Eq(_above_tangent, logit_kl), _above_tangent <= KL_UPPER * (b - a) ** 2],
    by=lambda: [use(coin_bounds), use(bregman), unfold(loss)],
)
loss_below = step(
    "aux-loss-below",
    "On [−B, B] it exceeds its tangent by at least κ_B/2 times the squared step",
    given=_IN_RANGE,
    states=kl_lower(B) * (b - a) ** 2 <= _above_tangent,
    instances=GAPS,
    by=lambda: [use(coin_bounds), use(loss_above)],
)

_rise = sigma(b) - sigma(a)
_BOTH_WAYS = [use(claim, a=x, b=y) for claim in (bregman, coin_bounds) for x, y in ((a, b), (b, a))]
sigma_lipschitz = step(
    "aux-sigma-lipschitz",
    "The logistic function rises, with a slope of at most a quarter",
    states=[Le(0, _rise * (b - a)), _rise * (b - a) <= (b - a) ** 2 / 4, Le(Abs(_rise), Abs(b - a) / 4)],
    instances=GAPS,
    by=lambda: [*_BOTH_WAYS, have([Implies(a <= b, _rise >= 0), Implies(b <= a, _rise <= 0)], unfold(sigma))],
)
sigma_rises: Any = step(
    "aux-sigma-rises",
    "On [−B, B] its slope is at least κ_B",
    given=_IN_RANGE,
    states=[kappa(B) * (b - a) ** 2 <= _rise * (b - a), kappa(B) ** 2 * (b - a) ** 2 <= _rise**2],
    instances=GAPS,
    by=lambda: [have(sigma_rises.states[0], *_BOTH_WAYS)],
)
