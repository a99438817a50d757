"""Relative entropy, and the minimax regret (17) of the box and of the ray."""

from typing import Any

from flint import arb
from sympy import log

from lagreg.audit.evidence.quadrature import COARSE, FINE, Law, average
from lagreg.audit.evidence.values import Assuming, Undefined, at_most, is_zero, spot_checked
from lagreg.language import Abs, Eq, ForAll, Inf, Le, Mean, Sup, define

from .envelopes import in_box, on_ray
from .evaluators import has_unit_mean
from .minimax_values import minimax_value, ray_minimax_value
from .source import fair_paths, source
from .symbols import D, P, Q, T, a, base, r, theta


def _is_density(base_law: Law, values: Any) -> Assuming:
    atoms = base_law(FINE)
    return spot_checked(
        min([has_unit_mean(values, atoms), *(at_most(values(x), 0).negated() for _, x in atoms)])
    )


density = define(
    "def-density",
    "A positive probability density with respect to the base law",
    "density",
    (base, Q),
    [ForAll(D, [], Q(D) > 0), Eq(Mean(D, base, Q(D)), 1)],
    evaluator=_is_density,
    note="A predictor that gives a possible path no mass has infinite regret, so an infimum never needs it.",
)


def _kl_with_zeros(base_law: Law, first: Any, second: Any) -> Any:
    """On a finite base law where P vanishes somewhere, since the body cannot be evaluated there."""
    atoms = base_law(FINE)
    if len(atoms) != len(base_law(COARSE)) or not any(is_zero(first(point)) for _, point in atoms):
        return NotImplemented

    def integrand(point: Any) -> Any:
        if (mass := first(point)) == 0:
            return 0
        if mass * (rival := second(point)) <= 0:
            raise Undefined("the relative entropy is not finite")
        return mass * (arb(mass) / rival).log()

    return average(integrand, atoms)


kl = define(
    "def-kl",
    "Relative entropy of two laws that have densities P and Q",
    "KL",
    (base, P, Q),
    Mean(D, base, P(D) * log(P(D) / Q(D))),
    evaluator=_kl_with_zeros,
    latex=r"\operatorname{{KL}}\left({1} \,\middle\|\, {2}\right)",
    note="Where P is 0 the integrand is 0. Claims use it only if Q is positive wherever P is.",
)


def regret(coefficients: Any, predictor: Any, horizon: Any = T) -> Any:
    """KL(P_θ ‖ Q), which is the regret of Q by Proposition 3.1."""
    return kl(fair_paths(horizon), source(coefficients, horizon), predictor)


minimax = define(
    "eq-17",
    "The minimax regret of the box",
    "R",
    (r, T),
    Inf(Q, density(fair_paths(T), Q), Sup(theta, in_box(theta, r), regret(theta, Q))),
    evaluator=minimax_value,
    latex=r"\mathcal{{R}}_{{{1}}}\left({0}\right)",
    note="This is the second form in (17), which (12) equates with the first. Q is a joint law of the inputs "
    "and marks, and so a causal predictor through its conditionals. The first mark and the last input are "
    "left out: they are fair and independent of the rest under every source, so the best Q says so too.",
)
ray_minimax = define(
    "def-ray-minimax",
    "The minimax regret of the ray",
    "R_ray",
    (r, T),
    Inf(Q, density(fair_paths(T), Q), Sup(a, Le(Abs(a), 1), regret(on_ray(a, r), Q))),
    evaluator=ray_minimax_value,
    latex=r"\mathcal{{R}}^{{\mathrm{{ray}}}}_{{{1}}}\left({0}\right)",
)
