"""Relative entropy, and the minimax regret (17) of the box and of the ray."""

from lagreg.claims.ledger import claim
from lagreg.evidence.quadrature import FINE, Law
from lagreg.evidence.values import Assuming, at_most, spot_checked

from .envelopes import in_box, on_ray
from .evaluators import has_unit_mean
from .minimax_values import minimax_value, ray_minimax_value
from .source import fair_paths, source
from .symbols import *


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


kl = define(
    "def-kl",
    "Relative entropy of two laws that have densities P and Q",
    "KL",
    (base, P, Q),
    Mean(D, base, If(P(D) > 0, P(D) * log(P(D) / Q(D)), 0)),
    latex=r"\operatorname{{KL}}\left({1} \,\middle\|\, {2}\right)",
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
    exists_by=lambda: claim("aux-minimax-nonnegative"),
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
    exists_by=lambda: claim("aux-ray-minimax-nonnegative"),
    latex=r"\mathcal{{R}}^{{\mathrm{{ray}}}}_{{{1}}}\left({0}\right)",
)
