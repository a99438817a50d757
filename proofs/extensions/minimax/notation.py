"""Symbols, abbreviations and instances that the chains of this folder share."""

from ...vocabulary.notation import *
from ...library.probability.notation import updated as updated
from ...paper.memory.curvature import slope as slope

HALF = Rational(1, 2)

d, tau, M = symbols("d tau M", integer=True)
K, L, V, W, delta, kappa, mu, q, u, w = symbols("K L V W delta kappa mu q u w", real=True)
heat = letter(symbols("heat", real=True), r"\gamma")
blend = letter(symbols("blend", real=True), r"\xi")
bias = letter(symbols("bias", real=True), r"\zeta")
f, g, eps, rho = map(sequence, ["f", "g", "eps", "rho"])
logits = letter(sequence("logits"), "h")
phi, G = function("phi", x, y), function("G", U)

feature = define(
    "def-feature",
    "The input that lag j sees in round t",
    "z",
    (U, t, j),
    If(j <= t, U(t + 1 - j), 0),
    latex=r"z_{{{1}, {2}}}\left({0}\right)",
)
coins = define(
    "def-coins",
    "Independent marks with the given logits",
    "Coins",
    (logits, T),
    Product(t, T, Bernoulli(sigma(logits(t)))),
    inline=True,
)


def lettered(**letters: str) -> list[Any]:
    """Each prints as the letter of its entries in the lemmas on one lag."""
    return [letter(sequence(name), latex) for name, latex in letters.items()]


def over_inputs(body: Any, inputs: Any = U) -> Any:
    return Mean(inputs, signs(T), body)


def over_coins(body: Any, size: Any = T) -> Any:
    return Mean(Y, coins(logits, size), body)


def noise(weights: Any) -> Any:
    """Σ w_t (Y_t − E Y_t), for logistic marks."""
    return Sum(i, 1, T, weights(i) * (Y(i) - sigma(logits(i))))


def total_loss(logit_of: Any, labels: Any = Y) -> Any:
    """The log loss, less that of forecasting ½."""
    return -Sum(t, 1, T, log(2) - loss(logit_of, labels(t)))


def inner(left: Any, right: Any, size: Any) -> Any:
    return Sum(i, 1, size, left(i) * right(i))


def times(left: Any, right: Any) -> Any:
    return Fn(i, left(i) * right(i))


def each_lag(condition: Any, size: Any = T) -> Any:
    return ForAll(j, [j >= 1, j <= size], condition)


def are_signs(values: Any) -> Any:
    return each_lag(Eq(values(j) ** 2, 1))


def use_at(claim: Any, values: dict[Any, Any]) -> Any:
    """`use`, with values as `xreplace` takes them."""
    return use(claim, **{symbol.name: value for symbol, value in values.items()})


def varied(first: dict[str, Any], *changes: dict[str, Any]) -> Instances:
    """An example, and others that differ from it as stated."""
    return Instances([first, *({**first, **change} for change in changes)])


_RADII = st.sampled_from(
    [[1], [2], ["3/2"], ["3/4"], [1, 1], [1, "1/2"], ["1/2", "3/4"], ["1/2", "1/2", "1/2"]]
)


def small_cases(first: dict[str, Any], drawn: dict[str, Any], terms: dict[str, Any]) -> Instances:
    """Radii whose regret is computed as a capacity, with further values that are drawn or are terms."""
    usual = {"r": [1, "1/2"], "B": 2, "T": 4, **first, **terms}
    strategy = st.fixed_dictionaries({"r": _RADII, "T": st.sampled_from([2, 4, 6]), **drawn})
    edges: list[dict[str, Any]] = [{}, {"T": 1}, {"r": [0]}, {"r": ["1/2"], "T": 6}]
    return Instances([usual | edge for edge in edges], strategy.map(lambda values: usual | values))


# The standard deviation √n_j/2 of a lag's statistic. Proofs name it, because roots slow the solver.
deviations = letter(sequence("deviations"), r"\varsigma")
DEVIATIONS = Fn(j, sqrt(rounds(T, j)) / 2)
ARE_DEVIATIONS = each_lag([deviations(j) > 0, Eq(4 * deviations(j) ** 2, rounds(T, j))])
