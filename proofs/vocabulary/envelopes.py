"""Envelopes, their classes of coefficients, and the spectrum: (15) to (19), (29) and (64)."""

import itertools

from lagreg.evidence.values import Table, at_most
from lagreg.model import spectra
from lagreg.model.envelopes import Exponential, Polynomial
from lagreg.model.summed import Stretched

from .evaluators import Radii, on_envelope, recognised
from .instances import SOURCES
from .symbols import *

DIGITS = 40


def _is_summable(radii: Any, bound: Any) -> Any:
    if isinstance(radii := recognised(radii), Radii):
        return at_most(radii.envelope.true_total(), bound)
    if not isinstance(radii, Table):
        return NotImplemented
    return min([at_most(sum(radii.rows), bound), *(at_most(0, radius) for radius in radii.rows)])


def _is_envelope(radii: Any, bound: Any) -> Any:
    if isinstance(radii := recognised(radii), Radii):
        return radii.envelope.is_ordered and _is_summable(radii, bound)
    if not isinstance(radii, Table):
        return NotImplemented
    return min(
        [_is_summable(radii, bound), *itertools.starmap(at_most, itertools.pairwise(radii.rows[::-1]))]
    )


def _is_in_box(point: Any, radii: Any) -> Any:
    if isinstance(point, Radii) and point == radii:
        return True
    if not isinstance(point, Table) or not isinstance(radii, Table | Radii):
        return NotImplemented
    size = max(len(point.rows), len(getattr(radii, "rows", ())), 1)
    return min(at_most(abs(point(lag)), radii(lag)) for lag in range(1, size + 1))


_NONNEGATIVE, _SUMMABLE = ForAll(j, j >= 1, r(j) >= 0), ForAll(m, m >= 0, Sum(j, 1, m, r(j)) <= B)
envelope = define(
    "eq-15",
    "The radii are nonnegative, do not increase, and sum to at most B",
    "envelope",
    (r, B),
    {
        "nonnegative": _NONNEGATIVE,
        "nonincreasing": ForAll((j, k), [j >= 1, j <= k], r(k) <= r(j)),
        "summable": _SUMMABLE,
    },
    evaluator=_is_envelope,
    instances=SOURCES,
    latex=r"{0} \text{{ is an envelope with sum at most }} {1}",
    note="A series of nonnegative terms is at most B exactly when each partial sum is.",
)
any_order = define(
    "def-any-order",
    "The radii are nonnegative and sum to at most B, in any order",
    "any_order",
    (r, B),
    {"nonnegative": _NONNEGATIVE, "summable": _SUMMABLE},
    evaluator=_is_summable,
    instances=SOURCES,
    latex=r"{0} \text{{ is nonnegative with sum at most }} {1}",
    note="This is (15) without its order, so every envelope meets it.",
)
in_box = define(
    "eq-16",
    "The coefficients lie in the box of the envelope",
    "in_box",
    (theta, r),
    ForAll(j, j >= 1, Le(Abs(theta(j)), r(j))),
    evaluator=_is_in_box,
    instances=SOURCES,
    latex=r"{0} \in \Theta\left({1}\right)",
)
on_ray = define(
    "eq-29",
    "The point of the ray with amplitude a, for |a| ≤ 1",
    "ray",
    (a, r),
    Fn(j, a * r(j)),
    latex=r"{0}\,{1}",
)


def has_radii(size: Any) -> Any:
    """The first radii are not negative, so that each gives an interval."""
    return ForAll(j, [j >= 1, j <= size], r(j) >= 0)


exponential = define(
    "eq-52",
    "Exponentially decaying radii",
    "exponential",
    (A, alpha),
    Fn(j, A * exp(-alpha * j)),
    evaluator=lambda A, alpha: Radii(Exponential(fraction(A), fraction(alpha))),
    instances=Instances([{"A": "1/2", "alpha": "1/2"}, {"A": 3, "alpha": "1/100"}]),
    latex=r"r^{{\mathrm{{exp}}}}",
    applied=r"r^{{\mathrm{{exp}}}}_{{{2}}}",
    note="The conditions A > 0, α > 0 and (15) are hypotheses of each claim that needs them.",
)
polynomial = define(
    "eq-56",
    "Polynomially decaying radii",
    "polynomial",
    (A, s),
    Fn(j, A * j ** (-s)),
    evaluator=lambda A, s: Radii(Polynomial(fraction(A), fraction(s))) if s > 1 else NotImplemented,
    instances=Instances([{"A": "1/2", "s": 2}, {"A": 3, "s": "11/10"}]),
    latex=r"r^{{\mathrm{{poly}}}}",
    applied=r"r^{{\mathrm{{poly}}}}_{{{2}}}",
    note="The conditions A > 0, s > 1 and (15) are hypotheses of each claim that needs them.",
)
stretched = define(
    "def-stretched",
    "Radii that decay as a stretched exponential",
    "stretched",
    (A, alpha, beta),
    Fn(j, A * exp(-alpha * j**beta)),
    evaluator=lambda A, alpha, beta: Radii(Stretched(*map(fraction, (A, alpha, beta)))),
    instances=Instances([{"A": "1/2", "alpha": 1, "beta": "1/2"}, {"A": 3, "alpha": "1/100", "beta": 2}]),
    latex=r"r^{{\mathrm{{str}}}}",
    applied=r"r^{{\mathrm{{str}}}}_{{{3}}}",
    note="The conditions A > 0, α > 0, β > 0 and (15) are hypotheses of each claim that needs them.",
)

FADING = {"r": exponential(A, alpha), "A": "1/2", "alpha": "1/2", "B": 1, "theta": r, "v": r}
_SLOWLY = [{"r": polynomial(A, s), "A": 2, "s": power, "T": 200} for power in (2, "11/10")]
_SPECTRA = Instances([FADING | {"T": 300}, *_SLOWLY], SOURCES.strategy)


def _from_spectrum(name: str) -> Any:
    return on_envelope(lambda radii, T: getattr(spectra.spectrum(radii, T, DIGITS), name), any_order=True)


rounds = define(
    "eq-18", "The rounds in which lag j appears", "n", (T, j), Max(T - j + 1, 0), latex="n_{{{all}}}"
)
scale = define(
    "eq-19-scale",
    "The information scale of lag j",
    "scale",
    (r, T, j),
    rounds(T, j) * r(j) ** 2,
    latex="s_{{{1}, {2}}}",
)
spectrum = define(
    "eq-19",
    "The redundancy spectrum",
    "Gamma",
    (r, T),
    Sum(j, 1, T, log(1 + scale(r, T, j))),
    evaluator=_from_spectrum("gamma"),
    instances=_SPECTRA,
    latex=r"\Gamma_{{{1}}}\left({0}\right)",
)
dimension = define(
    "eq-19-dimension",
    "The effective dimension",
    "d",
    (r, T),
    Sum(j, 1, T, Min(1, scale(r, T, j))),
    evaluator=_from_spectrum("dimension"),
    instances=_SPECTRA,
    latex=r"d_{{{1}}}\left({0}\right)",
)
total_information = define(
    "eq-64",
    "The total of the information scales",
    "I",
    (r, T),
    Sum(j, 1, T, scale(r, T, j)),
    evaluator=_from_spectrum("information"),
    instances=_SPECTRA,
    latex=r"I_{{{1}}}\left({0}\right)",
)
