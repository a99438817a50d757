"""The logistic experiment (35), the hypotheses of Theorem 4.3, and its law as a density.

Column 0 of a design W holds the offsets b, and columns 1 to J the matrix Z. The data are one table
too: the design, with the labels put in as column −1.
"""

from .notation import *
from ...library.information.densities import dominated, has_kl, probability
from ...vocabulary.likelihood import coins_density, likelihood
from . import evaluators
from .instances import FIXED, SHORT

row_logit = define(
    "def-row-logit",
    "The logit of row i: its offset plus its inner product with v",
    "row_logit",
    (W, v, J, i),
    W(i, 0) + Sum(j, 1, J, W(i, j) * v(j)),
    latex=r"b_{{{3}}} + z_{{{3}}}^\top {1}",
    called="the logit of a row",
)
label_law = define(
    "eq-35",
    "Given the design and the parameter, the labels are independent and logistic",
    "Labels",
    (W, theta, N, J),
    Product(i, N, Bernoulli(sigma(row_logit(W, theta, J, i)))),
    latex=r"\mathcal{{L}}\left({0}, {1}\right)",
    note="The offsets b are kept as column 0 of Z. The law of Z does not involve the parameter.",
)
total_loss = define(
    "eq-105",
    "The negative log likelihood of the labels",
    "total_loss",
    (W, Y, v, N, J),
    Sum(i, 1, N, loss(row_logit(W, v, J, i), Y(i))),
    latex=r"\ell_{{{3}}}\left({2}\right)",
)

data = define(
    "def-data",
    "A design and its labels as one table",
    "data",
    (W, Y),
    Fn((i, j), If(j >= 0, W(i, j), If(Eq(j, -1), Y(i), W(i, j + 1)))),
    latex=r"\left({0}, {1}\right)",
)
design_of = define(
    "def-design-of",
    "The design in the data",
    "design_of",
    (D,),
    Fn((i, j), If(j >= 0, D(i, j), D(i, j - 1))),
    latex=r"Z\left({0}\right)",
)
labels_of = define(
    "def-labels-of", "The labels in the data", "labels_of", (D,), Fn(i, D(i, -1)), latex=r"Y\left({0}\right)"
)
fair_data = define(
    "def-fair-data",
    "The law of the design, with labels from a fair coin",
    "FairData",
    (design, N),
    Bind(W, design, Bind(Y, Product(i, N, FAIR), Point(data(W, Y)))),
    latex=r"\nu_{{{1}}}",
)
labelled = define(
    "def-labelled-family",
    "The laws of design and labels, as densities with respect to fair labels",
    "labelled",
    (N, J),
    Fn((theta, D), likelihood(lambda row: row_logit(design_of(D), theta, J, row), labels_of(D), N)),
    latex=r"P^{{({0})}}_{{\bullet}}",
    applied=r"P^{{({0})}}_{{{2}}}\left({3}\right)",
)
FAIR_DATA, LABELS = fair_data(design, N), label_law(W, theta, N, J)
FINITE_DESIGN, FAMILY = FiniteSupport(design), labelled(N, J)
MEMBER, MIXTURE = Fn(D, FAMILY(theta, D)), mixture(PRIOR, FAMILY)


def on_box(statement: Any) -> Any:
    return ForAll(theta, Support(PRIOR, theta), statement)


def within_reach(predictor: Any, bound: Any) -> Any:
    """Each member of the family has a divergence from the predictor, and it is at most the bound."""
    return on_box([*has_kl(MEMBER, predictor, FAIR_DATA), kl(FAIR_DATA, MEMBER, predictor) <= bound])


def worst(predictor: Any) -> Any:
    return Sup(theta, Support(PRIOR, theta), kl(FAIR_DATA, MEMBER, predictor))


design_information = define(
    "def-design-information",
    "Mutual information of a parameter that is uniform on the half box with design and labels",
    "design_information",
    (r, J, design, N),
    information(PRIOR, FAMILY, FAIR_DATA),
    evaluator=evaluators.design_information_value,
    instances=SHORT,
    latex=r"I\left(\Theta; D^{{({3})}}\right)",
)
design_minimax = define(
    "eq-37",
    "The minimax redundancy of the experiment on the half box",
    "design_minimax",
    (r, J, design, N),
    Inf(Q, [probability(FAIR_DATA, Q), Exists(c, within_reach(Q, c))], worst(Q)),
    evaluator=evaluators.design_minimax_value,
    latex=r"\mathfrak{{R}}_{{{3}}}\left(K_{{{1}}}\right)",
    note="The support of the prior is the half box. A Q whose supremum is infinite is left out. "
    "A part of Q that is singular to the design's law is wasted mass.",
)

logits_within = define(
    "def-logits-within",
    "No logit of this design exceeds B_0 in size on the half box",
    "logits_within",
    (W, r, N, J, B0),
    ForAll((v, i), [in_half_box(v, r, J), i >= 1, i <= N], Le(Abs(row_logit(W, v, J, i)), B0)),
    evaluator=evaluators.logits_within,
    inline=True,
)
bounded_logits = define(
    "eq-38",
    "The logits are bounded for every design that can occur",
    "bounded_logits",
    (design, r, N, J, B0),
    ForAll(W, Support(design, W), logits_within(W, r, N, J, B0)),
    inline=True,
)


def trace(table: Any, rows: Any = N) -> Any:
    """tr ZᵀZ."""
    return Sum(j, 1, J, gram(rows, table)(j, j))


bounded_trace = define(
    "eq-39",
    "The mean trace of the Gram matrix is at most τNJ",
    "bounded_trace",
    (design, N, J, tau),
    Mean(W, design, trace(W)) <= tau * N * J,
    inline=True,
)
conditioned = define(
    "eq-106",
    "The least eigenvalue of the Gram matrix is at least μN",
    "conditioned",
    (W, N, J, mu),
    loewner(J, scalar_matrix(mu * N), gram(N, W)),
    latex=r"\lambda_{{\min}}\left({0}^\top {0}\right) \ge {3}\,{1}",
    called="the least eigenvalue",
    note="For a symmetric matrix, that is to lie above μN times the identity in the Loewner order.",
)
often_conditioned = define(
    "eq-40",
    "The Gram matrix is well conditioned, except with probability δ",
    "often_conditioned",
    (design, N, J, mu, delta),
    Mean(W, design, indicator(conditioned(W, N, J, mu))) >= 1 - delta,
    inline=True,
)
rare_failure = define(
    "eq-41",
    "The bad designs add at most τJ/N to the mean squared error",
    "rare_failure",
    (r, N, J, delta, tau),
    diameter(r, J) * delta <= tau * J / N,
    inline=True,
)

HAS_ENTRIES = ForAll((i, j), [], Integrable(W, design, W(i, j)))
HAS_TRACE, HAS_CHANCE = (
    Integrable(W, design, term) for term in (trace(W), indicator(conditioned(W, N, J, mu)))
)
has_means = define(
    "def-design-has-means",
    "The expectations exist: of the entries of the design, in (39) and (40), and those that define I(Θ; D)",
    "has_means",
    (design, r, N, J, mu),
    {
        "entries": HAS_ENTRIES,
        "trace": HAS_TRACE,
        "chance": HAS_CHANCE,
        "members": on_box(Integrable(D, FAIR_DATA, MEMBER(D))),
        "measurable": Measurable((theta, D), (PRIOR, FAIR_DATA), MEMBER(D)),
        "mixture": ForAll(D, [], Integrable(theta, PRIOR, MEMBER(D))),
        "mixture-mass": Integrable(D, FAIR_DATA, MIXTURE(D)),
        "divergences": on_box(has_kl(MEMBER, MIXTURE, FAIR_DATA)),
        "information": Integrable(theta, PRIOR, kl(FAIR_DATA, MEMBER, MIXTURE)),
    },
    evaluator=evaluators.has_means,
    latex=r"\text{{the means in (39), (40) and }} I\left(\Theta; D^{{({2})}}\right) \text{{ exist}}",
    called="the existence of the means",
    note="The estimator need not be measurable in the design, nor have a mean squared error.",
)
HAS_MEANS = has_means(design, r, N, J, mu)


def separated(table: Any, labels: Any) -> Any:
    """The rule that design and labels are recovered from their table."""
    both = data(table, labels)
    return have(
        [Eq(design_of(both), table), Eq(labels_of(both), labels)],
        unfold(data, design_of, labels_of),
        simplify(),
    )


def _weighed(weight: Any) -> Any:
    return Mean(Y, Product(i, N, FAIR), weight * statistic(data(W, Y)))


statistic, _LOGITS = letter(function("statistic", D), "f"), Fn(i, row_logit(W, theta, J, i))
_STATISTIC = {"statistic": Fn(D, exp(D(1, -1) + D(1, 1) * D(2, -1)))}
labelled_mean = step(
    "aux-labelled-mean",
    "A mean under the density of the experiment is a mean over the design, and then over the labels",
    given=[N >= 0, FINITE_DESIGN],
    states=Eq(
        Mean(D, FAIR_DATA, MEMBER(D) * statistic(D)), Mean(W, design, Mean(Y, LABELS, statistic(data(W, Y))))
    ),
    instances=Instances([example | _STATISTIC for example in FIXED.examples[:2]]),
    by=lambda: [
        unfold(fair_data, labelled, label_law),
        termwise(
            W,
            use(coins_density, T=N, v=_LOGITS, F=Fn(Y, statistic(data(W, Y)))),
            have(
                Eq(_weighed(MEMBER(data(W, Y))), _weighed(likelihood(_LOGITS, Y, N))),
                termwise(Y, separated(W, Y)),
            ),
        ),
    ],
)
labelled_density = step(
    "aux-labelled-density",
    "Each law of the experiment is a positive probability density",
    given=[N >= 0, FINITE_DESIGN],
    states=density(FAIR_DATA, MEMBER),
    instances=SHORT,
    by=lambda: [unfold(density), use(labelled_mean, statistic=Fn(D, 1))],
)
finite_has_means = step(
    "aux-finite-design-has-means",
    "The expectations exist if the design takes finitely many values",
    given=[POSITIVE_RADII, FINITE_DESIGN],
    states=HAS_MEANS,
    instances=SHORT,
    by=lambda: [unfold(has_means, dominated)],
)
