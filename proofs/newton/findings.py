"""Where Section 5 is wrong or incomplete as written, and its remarks."""

from typing import Any

from sympy import log

from lagreg.language import (
    Abs,
    Eq,
    Fn,
    Instances,
    Le,
    Sum,
    at,
    finding,
    have,
    largest,
    mistake,
    remark,
    step,
    unfold,
    use,
)
from lagreg.model.constants import KL_UPPER, newton_bound, newton_spectrum

from ..memory.losses import tail_energy
from ..vocabulary.envelopes import envelope, rounds, scale, spectrum
from ..vocabulary.instances import corner_instance
from ..vocabulary.regret import regret
from ..vocabulary.symbols import B, T, U, Y, b, c, j, r, t, theta
from .adaptation import adaptation
from .algorithm import algorithm
from .cutoff import SHORT_EXAMPLES, cutoff
from .determinant import newton_lemma
from .forecasts import played
from .forms import sherman_morrison
from .geometric import decay, recurrence
from .horizon import ONE_LAG
from .instances import run_instance
from .notation import K, u1
from .readout import bank_oracle
from .spectrum_bound import IN_BOX, by_spectrum, newton_theorem, oracle_bound


def _first_line(radii: Any, horizon: Any) -> Any:
    """The right side of (72) with the constant c."""
    lags = cutoff(radii, horizon)
    active = Sum(j, 1, lags, log(1 + scale(radii, horizon, j)))
    return c * (lags + active) + KL_UPPER * tail_energy(theta, horizon, lags)


one_constant = mistake(
    "eq-73-as-written",
    "One constant serves both (72) and (73)",
    given=[*IN_BOX, T >= 1, c >= newton_spectrum(B)],
    states=_first_line(r, T) <= c * spectrum(r, T),
    instances=Instances([corner_instance([1], T=1, h=1, c=7)]),
)
no_constant = step(
    "aux-eq-73-no-constant",
    "For one round and one lag of radius 1, the step from (72) to (73) fails for every positive constant",
    given=[c > 0],
    states=_first_line(ONE_LAG, 1) > c * spectrum(ONE_LAG, 1),
    instances=Instances([{"c": value, "theta": [1]} for value in (7, 1, "1/100", "1e9")]),
    by=lambda: [
        have(Eq(cutoff(ONE_LAG, 1), 1), unfold(cutoff, scale, rounds), largest(cutoff(ONE_LAG, 1)), at(1)),
        unfold(spectrum, tail_energy),
    ],
)
finding(
    "A3-72",
    4,
    where="Theorem 5.1, (72) and (73)",
    written="Both lines have the same constant C_B.",
    explanation="At T = 1, r = (1, 0, …) the cutoff is 1, so the step needs C_B (1 + log 2) ≤ C_B log 2. "
    "No positive constant does that. The theorem stands.",
    repair="Take 1 + cosh B in (72), and (1 + cosh B)(1 + 1/log 2) + 1/4 in (73).",
    evidence=[one_constant, no_constant],
    repaired=[oracle_bound, by_spectrum],
    affects=[newton_theorem, adaptation],
)

any_start = mistake(
    "lem-F.1-as-written",
    "(146) holds from any start",
    given=[condition for condition in newton_lemma.given if condition != Eq(K(u1), 1)],
    states=newton_lemma.states[0],
    instances=Instances([run_instance([[4]], [0], start=[4], rival=[0])]),
)
finding(
    "B10",
    5,
    where="Appendix F.1, Lemma F.1",
    written="The recursion (145) starts from H_0 = I, and nothing is asked of u_1.",
    explanation="The proof applies (148) at u_1, which needs u_1 in K. With K = [−1, 1], B = 4, one round "
    "with x = 4 and y = 0, u_1 = 4 and u = 0, the left side of (146) is 15.31 and the right side 15.05. "
    "Every use of the lemma starts in K, so nothing else changes.",
    repair="Add u_1 ∈ K.",
    evidence=[any_start],
    repaired=[newton_lemma],
)

_kernel = decay ** (j - 1)
_least_squares = Sum(j, 1, T, rounds(T, j) * theta(j) * _kernel) / Sum(j, 1, T, rounds(T, j) * _kernel**2)
best_fit_feasible = mistake(
    "step-5.2-insert-as-written",
    "The geometric kernel that minimises the misfit of (79) keeps every logit within B",
    given=[*IN_BOX, T >= 1, decay >= 0, decay < 1],
    states=Le(Abs(_least_squares * Sum(j, 1, T, _kernel)), B),
    instances=Instances([corner_instance([1], T=3, h=1, lambda_k="1/10")]),
    note="The left side is the logit of that fit after T inputs of +1.",
)
inserted = remark(
    "step-5.2-insert",
    "Bounds for exponential sums are said to fit directly into (79)",
    "It names no bound. A fit enters (79) only if its weights are feasible, and it pays their norm.",
    bank_oracle,
    recurrence,
)
finding(
    "B8",
    4,
    where="Section 5.2, after (81)",
    written="A bound on approximation by exponential sums can be put directly into (79).",
    explanation="The infimum in (79) is over weights that keep every logit within B, and it charges "
    "their distance from the start. An error bound says neither. For θ = (1, 0, …), B = 1, λ = 1/10 and "
    "T = 3, the best fit reaches a logit of 1.10. Theorem 5.5 stands.",
    repair="Ask also that the fitted kernel has ℓ₁ norm at most B, and bound the norm of its weights.",
    evidence=[best_fit_feasible],
    repaired=[bank_oracle],
)

looser_tuning = step(
    "aux-looser-tuning",
    "Tuning for a larger logit bound b keeps the order, with the constant of b",
    given=[*IN_BOX, T >= 1, b >= B],
    states=regret(theta, played(Fn((U, Y, t), algorithm(r, b, T, U, Y, t)), T))
    <= newton_bound(spectrum(r, T), b),
    instances=Instances([example | {"b": B + 1} for example in SHORT_EXAMPLES]),
    by=lambda: [have(envelope(r, b), unfold(envelope)), use(by_spectrum, B=b)],
)
other_tunings = remark(
    "step-5.1-other-tunings",
    "Other tunings of online Newton are said to give the same order",
    "The paper does not say which tunings are meant. Those with a smaller β are covered here.",
    newton_lemma,
    looser_tuning,
)
finding(
    "B9",
    5,
    where="Section 5.1, before Algorithm 1",
    written="Every equivalent tuning for bounded logits gives the same order.",
    explanation="Equivalence is not defined and no proof is given. Lemma F.1 treats only β = κ_B and "
    "H_0 = I. No result rests on the sentence.",
    repair="Say that any fixed β in (0, κ_B] will do: it is κ_b for some b ≥ B, with the constant of b.",
    repaired=[looser_tuning],
)

newton_cost = remark(
    "step-5.1-cost",
    "The metric and its inverse take O(h²) operations a round, and the projection is a quadratic programme",
    "It counts operations, which these statements cannot express. The update that it relies on is proved.",
    sherman_morrison,
)
bank_cost = remark(
    "step-5.2-bank-cost",
    "A bank of geometric filters takes one multiplication and one addition a filter",
    "It counts operations, which these statements cannot express. The recurrence behind it is proved.",
    recurrence,
)
