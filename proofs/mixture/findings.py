"""What is wrong with Section 4.1 as written."""

from typing import Any

from lagreg.language import Eq, Instances, Max, finding, mistake, step, unfold, use
from lagreg.model import constants

from ..basics.minimax import regret_bounded
from ..vocabulary.envelopes import dimension, envelope, spectrum
from ..vocabulary.symbols import B, T, c, r, theta
from .bayes import bayes, bayes_density, bayes_regret
from .dimension import unit_lag
from .sharp import sharp_mixture
from .theorem import coding_theorem, mixture_bound


def _middle(constant: Any, horizon: Any) -> Any:
    return spectrum(r, horizon) / 2 + constant * dimension(r, horizon)


one_constant = mistake(
    "eq-32-as-written",
    "The second inequality of (32), with one constant on both sides",
    given=[envelope(r, B), T >= 1],
    states=_middle(c, T) <= c * spectrum(r, T),
    instances=Instances([{"r": [1], "B": 1, "T": 1, "c": constants.MIXTURE_SPECTRUM}]),
    note="The instance takes the constant of (33). Every other constant fails too, by aux-32-no-constant.",
)
no_constant = step(
    "aux-32-no-constant",
    "With one round and a first radius of 1, every constant breaks the chain (32)",
    given=[Eq(r(1), 1)],
    states=c * spectrum(r, 1) < Max(bayes_regret(r, theta, 1), _middle(c, 1)),
    instances=Instances(
        [{"r": [1], "theta": [1], "c": constant} for constant in (1, 0, -3, "1/2", 3, 10**6)]
    ),
    note="The chain would put both entries of the maximum below its last term.",
    by=lambda: [
        unfold(bayes_regret),
        use(unit_lag),
        use(bayes_density, T=1),
        use(regret_bounded, Q=bayes(r, 1), T=1),
    ],
)

finding(
    "A3-32",
    4,
    where="Theorem 4.1, (32)",
    written="One universal C serves in both Γ_T/2 + C d_T and C Γ_T.",
    explanation=(
        "At T = 1 and r = (1, 0, …), Γ_T = log 2 and d_T = 1, so the middle term exceeds the last for every "
        "C ≥ 0. For C < 0 the last term is negative, which no relative entropy is. The fault is one of "
        "notation, and the theorem stands."
    ),
    repair=(
        "Use two constants: log 2 + 1/8 in the middle, and 3/4 + 2 log 2 on the right. Or leave the middle "
        "out: the same mixture has regret at most Γ_T/2."
    ),
    evidence=[one_constant, no_constant],
    repaired=[mixture_bound, sharp_mixture],
    affects=[coding_theorem],
)
