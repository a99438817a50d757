"""The terms of Section 5: features and their losses, rules for forecasting, and banks of filters."""

from functools import partial

from lagreg.evidence.values import Truth, at_most, indices

from .notation import *
from ..library.convexity.projection import K, closed_convex
from ..library.convexity.regions import is_region
from ..library.matrices.elimination import det
from ..library.matrices.notation import row

d = symbols("d", integer=True)
u1, feature, X = sequence("u_1"), letter(sequence("feature"), "x"), function("X", t, i)
RUN = (K, d, B, u1, X, Y)
FEASIBLE = [d >= 0, closed_convex(d, K), Eq(K(u1), 1)]


def squared_norm(size: Any, vector: Any) -> Any:
    return dot(size, vector, vector)


def up_to(index: Any, last: Any, statement: Any) -> Any:
    """The statement at every index from 1 to `last`."""
    return ForAll(index, [index >= 1, Le(index, last)], statement)


def is_mark(value: Any) -> Any:
    return Or(Eq(value, 0), Eq(value, 1))


def are_marks(values: Any, last: Any = T) -> Any:
    return up_to(m, last, is_mark(values(m)))


def are_signs(values: Any) -> Any:
    return up_to(m, T, Or(Eq(values(m), -1), Eq(values(m), 1)))


def _outer_products(factor: Any, last: Any, table: Any) -> tuple[Any, ...]:
    index = unused_index(m, factor, last, table)
    rows = r"\sum_{{{1}=1}}^{{{2}}} {3}\,{3}^\top"
    return ("I + " if factor == 1 else r"I + {0}\,") + rows, factor, index, last, row(table, index)


design = define(
    "def-design",
    "The identity plus c times the outer products of the first t rows of X",
    "design",
    (c, t, X),
    Fn((i, k), indicator(Eq(i, k)) + c * Sum(m, 1, t, X(m, i) * X(m, k))),
    layout=_outer_products,
)


def log_det(size: Any, features: Any) -> Any:
    """log det(I + Σ_{t≤T} x_t x_tᵀ)."""
    return log(det(size, design(1, T, features)))


feature_loss = define(
    "eq-143",
    "The logistic loss of the weights u on one feature vector and its mark",
    "feature_loss",
    (d, feature, y, u),
    loss(dot(d, feature, u), y),
    latex=r"\ell_{{{1},{2}}}\left({3}\right)",
    called="the loss",
)
gradient = define(
    "def-loss-gradient",
    "The gradient of the logistic loss in the weights",
    "gradient",
    (d, feature, y, u),
    Fn(i, (sigma(dot(d, feature, u)) - y) * feature(i)),
    latex=r"\nabla \ell_{{{1},{2}}}\left({3}\right)",
    called="the gradient",
)


def _stays_bounded(region: Any, size: int, bound: Any, features: Any, horizon: int) -> Any:
    if not is_region(region, size):
        return NotImplemented
    truths = (at_most(region.reach(partial(features, time)), bound) for time in indices(horizon))
    return min(truths, default=Truth.TRUE)


def logits_within(region: Any, size: Any, features: Any) -> Any:
    return ForAll(v, Eq(region(v), 1), up_to(m, T, Le(Abs(dot(size, row(features, m), v)), B)))


bounded_logits = define(
    "eq-144",
    "Up to round T, no point of K gives a logit above B in size",
    "bounded_logits",
    (K, d, B, X, T),
    logits_within(K, d, X),
    evaluator=_stays_bounded,
    inline=True,
)


features = define(
    "eq-70",
    "Row t holds the last h inputs, each scaled by its radius",
    "x",
    (r, h, U),
    Fn((t, j), If(And(j >= 1, j <= h, j <= t), r(j) * U(t + 1 - j), 0)),
    latex=r"x^{{({1})}}",
    note="For any number of lags h. Algorithm 1 takes the cutoff.",
)
LAGS = features(r, h, U)
round_loss = define(
    "eq-71",
    "The loss of the normalised weights u in round t",
    "round_loss",
    (r, h, U, Y, t, u),
    feature_loss(h, row(LAGS, t), Y(t), u),
    latex=r"\ell_{{{4}}}\left({5}\right)",
)
comparator = define(
    "eq-157",
    "The first h coefficients, each divided by its radius",
    "comparator",
    (theta, r, h),
    Fn(j, If(And(j <= h, Ne(r(j), 0)), theta(j) / r(j), 0)),
    latex=r"u^\star",
)
BEST = comparator(theta, r, h)

# A rule gives the logit of round t from the inputs and the marks.
rule = function("F", U, Y, t)

prefix = define(
    "def-prefix",
    "The entries up to t, and zeros after them",
    "prefix",
    (U, t),
    Fn(m, If(m <= t, U(m), 0)),
    latex=r"{0}_{{\le {1}}}",
)


def heard(forecast: Any, time: Any, signed: Any = U, labels: Any = Y) -> Any:
    """The logit of a rule that is told only what precedes the mark of this round."""
    return forecast(prefix(signed, time), prefix(labels, time - 1), time)


def path_law(logits: Any) -> Any:
    return Fn(D, exp(Sum(t, 1, T, log(2) - loss(logits(inputs(D), marks(D), t), marks(D)(t)))))


ON_PAST = Fn((U, Y, t), heard(rule, t))
played = define(
    "def-played",
    "The law of a rule that sees only the past and calls each input fair, as a density on the uniform paths",
    "Q",
    (rule, T),
    path_law(ON_PAST),
    latex=r"Q_{{{1}}}\left[{0}\right]",
)


def expected(value: Any) -> Any:
    """The mean under the source."""
    return Mean(U, signs(T), Mean(Y, mark_law(theta, U, T), value))


def excess(logits: Any, reference: Any) -> Any:
    """How much more one logit of round t loses than another, over all rounds."""
    return Sum(t, 1, T, loss(logits, Y(t)) - loss(reference, Y(t)))


TRUE_LOGIT = logit(theta, U, t)
source_law = define(
    "def-source-law",
    "The source as a law on paths",
    "Source",
    (theta, T),
    Bind(U, signs(T), Bind(Y, mark_law(theta, U, T), Point(path(U, Y)))),
    latex=r"\mathbb{{P}}_{{{0},{1}}}",
)

# G(k, j) is the coefficient of lag j in filter k. There are d filters, and the weights u range over K.
kernels = function("G", k, j)

states = define(
    "eq-78",
    "Row t holds each kernel convolved with the inputs",
    "z",
    (kernels, U),
    Fn((t, k), Sum(j, 1, t, kernels(k, j) * U(t + 1 - j))),
    latex=r"z",
)
combined = define(
    "def-combined-kernel",
    "The coefficients that weights on the filters stand for",
    "combined",
    (d, kernels, u),
    Fn(j, Sum(k, 1, d, u(k) * kernels(k, j))),
    latex=r"{1}\,{2}",
    called="the combined kernel",
)
