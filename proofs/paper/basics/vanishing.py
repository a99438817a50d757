"""Densities that may vanish, for the general forms of Lemmas B.1 and D.1."""

from lagreg.evidence.quadrature import FINE, Law
from lagreg.evidence.values import Assuming, spot_checked

from ...vocabulary.notation import *
from ...vocabulary.evaluators import is_dominated, is_probability
from .gibbs import member


def _is_probability(base_law: Law, values: Any) -> Assuming:
    return spot_checked(is_probability(values, base_law(FINE)))


def _is_dominated(base_law: Law, first: Any, second: Any) -> Assuming:
    return spot_checked(min(is_dominated(first(point), second(point)) for _, point in base_law(FINE)))


probability = define(
    "def-probability",
    "A probability density with respect to the base law, which may vanish",
    "probability",
    (base, P),
    [ForAll(D, [], P(D) >= 0), Eq(Mean(D, base, P(D)), 1)],
    evaluator=_is_probability,
)
dominated = define(
    "def-dominated",
    "Q is positive wherever P is",
    "dominated",
    (base, P, Q),
    ForAll(D, P(D) > 0, Q(D) > 0),
    evaluator=_is_dominated,
    latex=r"{1} \ll {2}",
    note="If no change on a null set makes this so, KL(P ‖ Q) is infinite.",
)
PROBABILITIES = ForAll(theta, Support(prior, theta), probability(base, member(theta)))


def tilted(mean: Any) -> Any:
    """The density of paths whose first mark, as a sign, has this mean. At ±1 it vanishes on half of them."""
    return Fn(D, 1 + mean * (2 * D(1, 1) - 1))


TILTED = Fn((theta, D), tilted(theta(1))(D))
