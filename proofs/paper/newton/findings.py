"""Evidence for the findings on Section 5 and Lemma F.1, and the remarks of that section."""

from lagreg.model.constants import newton_bound

from .notation import *
from .algorithm import algorithm
from .cutoff import SHORT_EXAMPLES
from .designs import sherman_morrison
from .determinant import newton_lemma
from .filters import recurrence
from .instances import run_instance
from .readout import bank_oracle
from .spectrum_bound import IN_BOX, by_spectrum

any_start = mistake(
    "lem-F.1-as-written",
    "The bound (146) holds from any start",
    given=without(newton_lemma.given, Eq(K(u1), 1)),
    states=newton_lemma.states[0],
    instances=Instances([run_instance([[4]], [0], start=[4], rival=[0])]),
)

inserted = remark(
    "step-5.2-insert",
    "Bounds for exponential sums can be put into (79)",
    "It names no particular bound. A fit enters (79) if its weights are feasible, and it pays their norm.",
    bank_oracle,
    recurrence,
)

looser_tuning = step(
    "aux-looser-tuning",
    "Tuning for a larger logit bound keeps the order, with the constant for that bound",
    given=[*IN_BOX, T >= 1, b >= B],
    states=regret(theta, played(Fn((U, Y, t), algorithm(r, b, T, U, Y, t)), T))
    <= newton_bound(spectrum(r, T), b),
    instances=Instances([example | {"b": B + 1} for example in SHORT_EXAMPLES]),
    by=lambda: [have(envelope(r, b), unfold(envelope)), use(by_spectrum, B=b)],
)
other_tunings = remark(
    "step-5.1-other-tunings",
    "Other tunings of online Newton give the same order",
    "The paper does not say which tunings are meant. Those with a smaller β are covered here.",
    newton_lemma,
    looser_tuning,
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
