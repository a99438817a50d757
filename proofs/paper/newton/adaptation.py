"""Corollary 5.3: Algorithm 1, averaged over candidate envelopes."""

from lagreg.model.constants import adaptive_bound, newton_bound

from ...vocabulary.notation import *
from .algorithm import PATHS, algorithm
from .averaging import FINITE_PRIOR, aggregate, aggregate_regret, mass, prior
from .cutoff import SHORT_EXAMPLES
from .evaluators import adaptive_logit
from .forecasts import played
from .spectrum_bound import TWO_ROUNDS, newton_theorem

# R(x, j) is radius j of candidate x.
candidates = function("R", x, j)
_chosen = Fn(j, candidates(c, j))
_PROFILES = Fn((x, U, Y, t), algorithm(Fn(j, candidates(x, j)), B, T, U, Y, t))


def _with_rival(instance: dict[str, Any], share: Any = "1/3") -> dict[str, Any]:
    """Candidate 1 is the envelope r. Candidate 0 puts all of B on the first lag."""
    family = Fn((x, j), If(Eq(x, 1), r(j), B * indicator(Eq(j, 1))))
    return instance | {"R": family, "pi": Bernoulli(p), "p": share, "c": 1}


adaptive = define(
    "def-adaptive",
    "The logit of the average of Algorithm 1 over the candidate envelopes",
    "adaptive",
    (prior, candidates, B, T, U, Y, t),
    aggregate(prior, _PROFILES, U, Y, t),
    evaluator=adaptive_logit,
    instances=Instances([_with_rival(example) for example in PATHS.examples]),
)

_CANDIDATES = Instances(
    [_with_rival(example) for example in [*SHORT_EXAMPLES, corner_instance(["1/100"], T=1, h=0, B=3)]],
    st.builds(_with_rival, TWO_ROUNDS, st.sampled_from(["1/3", "9/10", "1/1000"])),
)
_GIVEN = [envelope(_chosen, B), in_box(theta, _chosen), mass(prior, c) > 0, T >= 1, FINITE_PRIOR]
_regret = regret(theta, played(Fn((U, Y, t), adaptive(prior, candidates, B, T, U, Y, t)), T))
_gamma = spectrum(_chosen, T)
_bound = _regret <= adaptive_bound(_gamma, B, mass(prior, c))
_NOTE = (
    "The chosen candidate is c, and the others need not be envelopes. "
    "The candidates are finitely many; the paper allows countably many."
)
_reciprocal = step(
    "aux-log-reciprocal", "The logarithm of a reciprocal", given=[p > 0], states=Eq(log(1 / p), -log(p))
)
adaptive_regret = step(
    "eq-76",
    "The average pays the bound of any candidate that holds θ, plus log(1/π)",
    given=_GIVEN,
    states=_bound,
    instances=_CANDIDATES,
    note=_NOTE,
    by=lambda: [
        unfold(adaptive),
        use(aggregate_regret, F=_PROFILES),
        use(newton_theorem, r=_chosen),
        use(_reciprocal, p=mass(prior, c)),
    ],
)
adaptation = result(
    "cor-5.3",
    "Averaging over candidate envelopes adds the logarithm of one over the prior mass",
    given=_GIVEN,
    states=_bound,
    instances=_CANDIDATES,
    note=_NOTE,
    twins=[
        Twin(
            "no price for the prior",
            states=_regret <= newton_bound(_gamma, B),
            instances=Instances([_with_rival(corner_instance(["1/100"], T=2, h=0, B=3))]),
        )
    ],
    by=lambda: [use(adaptive_regret)],
)

_power_price = step(
    "aux-power-law-price",
    "A mass of at least a·c^(−s) has a price of at most s log c − log a",
    given=[a > 0, c > 0, p >= a * c ** (-s)],
    states=-log(p) <= s * log(c) - log(a),
    instances=Instances(
        [{"a": "1/2", "c": 3, "s": 2, "p": "1/10"}, {"a": "1/2", "c": 1, "s": 2, "p": "1/2"}]
    ),
)
power_prior = step(
    "step-5.2-log-k",
    "A prior that falls like a power of the index costs a multiple of its logarithm",
    given=[
        envelope(_chosen, B),
        in_box(theta, _chosen),
        T >= 1,
        a > 0,
        c >= 1,
        mass(prior, c) >= a * c ** (-s),
        FINITE_PRIOR,
    ],
    states=_regret <= newton_bound(_gamma, B) + s * log(c) - log(a),
    instances=Instances(
        [
            example
            | {
                "pi": Bind(x, Bernoulli(p), Point(x + 1)),
                "R": Fn((x, j), r(j) * x / 2),
                "c": 2,
                "a": "1/2",
                "s": 2,
            }
            for example in _CANDIDATES.examples
        ]
    ),
    by=lambda: [have(mass(prior, c) > 0), use(adaptive_regret), use(_power_price, p=mass(prior, c))],
)
