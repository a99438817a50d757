"""Densities with respect to a base law, relative entropy, mixtures and mutual information."""

from lagreg.evidence.quadrature import COARSE, FINE, Law, average, estimate
from lagreg.evidence.values import at_most, compared, spot_checked

from ..notation import *

# All that is observed, as one table D, and densities of it with respect to a base law.
D = function("D", i, j)
P, Q = function("P", D), function("Q", D)
base = letter(law("base", D), r"\nu")
# A parameter, its law, and the density of the data under it.
theta = sequence("theta")
prior = letter(law("prior", theta), r"\Pi")
family = letter(function("family", theta, D), r"P_{\bullet}", applied=r"P_{{{1}}}\left({2}\right)")


def is_density_at_atoms(base_law: Law, values: Any, may_vanish: bool = False) -> Assuming:
    nodes, atoms = base_law(COARSE), base_law(FINE)
    mass = average(values, atoms)
    mass = mass if len(nodes) == len(atoms) else estimate(average(values, nodes), mass)
    signs = (at_most(0, values(x)) if may_vanish else at_most(values(x), 0).negated() for _, x in atoms)
    return spot_checked(min([compared(mass, 1, equality=True), *signs]))


def _is_dominated(base_law: Law, first: Any, second: Any) -> Assuming:
    each = (max(at_most(first(x), 0), at_most(second(x), 0).negated()) for _, x in base_law(FINE))
    return spot_checked(min(each))


density = define(
    "def-density",
    "A positive probability density with respect to the law ν",
    "density",
    (base, Q),
    {
        "positive": ForAll(D, [], Q(D) > 0),
        "integrable": Integrable(D, base, Q(D)),
        "normalised": Eq(Mean(D, base, Q(D)), 1),
    },
    evaluator=lambda base_law, values: is_density_at_atoms(base_law, values),
    latex=r"{1} \text{{ is a positive density for }} {0}",
    note="A predictor that gives a possible path no mass has infinite regret, so an infimum never needs it.",
)
probability = define(
    "def-probability",
    "A probability density with respect to the law ν; the density may vanish",
    "probability",
    (base, P),
    {
        "nonnegative": ForAll(D, [], P(D) >= 0),
        "integrable": Integrable(D, base, P(D)),
        "normalised": Eq(Mean(D, base, P(D)), 1),
    },
    evaluator=lambda base_law, values: is_density_at_atoms(base_law, values, may_vanish=True),
    latex=r"{1} \text{{ is a density for }} {0}",
)
dominated = define(
    "def-dominated",
    "Q is positive wherever P is",
    "dominated",
    (base, P, Q),
    ForAll(D, P(D) > 0, Q(D) > 0),
    evaluator=_is_dominated,
    latex=r"{1} \ll {2}",
    called="absolute continuity",
    note="If no change on a null set makes this so, KL(P ‖ Q) is infinite.",
)


def relative(first: Any, second: Any) -> Any:
    """What two masses add to a relative entropy."""
    return If(Lt(0, first), first * log(first / second), 0)


kl = define(
    "def-kl",
    "Relative entropy of two laws that have densities P and Q",
    "KL",
    (base, P, Q),
    Mean(D, base, relative(P(D), Q(D))),
    latex=r"\operatorname{{KL}}\left({1} \,\middle\|\, {2}\right)",
    called="KL",
)
mixture = define(
    "def-mixture",
    "The density of the data when the parameter is drawn from the prior",
    "mixture",
    (prior, family),
    Fn(D, Mean(v, prior, family(v, D))),
    latex=r"P_{{{0}}}",
)
information = define(
    "def-information",
    "Mutual information of a parameter Θ that is drawn from the prior with the data D",
    "information",
    (prior, family, base),
    Mean(theta, prior, kl(base, Fn(D, family(theta, D)), mixture(prior, family))),
    latex=r"I\left(\Theta; D\right)",
)


def member(parameter: Any) -> Any:
    """One density of the family."""
    return Fn(D, family(parameter, D))


def each(statement: Any) -> Any:
    return ForAll(theta, Support(prior, theta), statement)


def has_kl(first: Any, second: Any, over: Any = base) -> list[Any]:
    """KL(first ‖ second) is finite."""
    return [dominated(over, first, second), Integrable(D, over, relative(first(D), second(D)))]


MIXED = mixture(prior, family)
DENSITIES, PROBABILITIES = (each(kind(base, member(theta))) for kind in (density, probability))
MIXTURE_EXISTS = ForAll(D, [], Integrable(theta, prior, family(theta, D)))
FOR_FUBINI = Measurable((theta, D), (prior, base), family(theta, D)), Integrable(D, base, MIXED(D))
HAS_MIXTURE = [FOR_FUBINI[0], MIXTURE_EXISTS, FOR_FUBINI[1]]
HAS_INFORMATION = [
    *HAS_MIXTURE,
    each(has_kl(member(theta), MIXED)),
    Integrable(theta, prior, kl(base, member(theta), MIXED)),
]


def leaning(slope: Any) -> Any:
    """A density of the first entry, if that lies in [−1, 1] and has mean 0 under the base law."""
    return Fn(D, 1 + slope * D(1, 1))


SIGN = Bind(x, Bernoulli(Rational(1, 2)), Point(Fn((i, j), 2 * x - 1)))
INTERVAL = Bind(x, Uniform(-1, 1), Point(Fn((i, j), x)))


def leanings(**terms: Any) -> Instances:
    """Data that are a sign or lie in an interval. The slope is y under P, z under Q, and a or b a priori."""
    usual = {
        "P": leaning(y),
        "Q": leaning(z),
        "family": Fn((theta, D), leaning(theta(1))(D)),
        "prior": Bind(x, Bernoulli(Rational(1, 3)), Point(Fn(j, a + x * (b - a)))),
    }
    cases = [
        {"base": SIGN, "y": "1/2", "z": "-1/4", "a": "-1/2", "b": "3/4"},
        {"base": SIGN, "y": 1, "z": "1/3", "a": -1, "b": 1},  # densities that vanish
        {"base": INTERVAL, "y": "1/4", "z": "-1/5", "a": "-1/4", "b": "1/3"},
    ]
    return Instances([usual | case | terms for case in cases])
