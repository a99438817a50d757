"""Corollary 5.3: Algorithm 1, averaged over countably many candidate envelopes."""

from fractions import Fraction

from lagreg.model.constants import adaptive_bound, newton_bound

from .notation import *
from ...library.sums.weights import TELESCOPING, Telescoping, are_masses, masses, telescoping
from .algorithm import PATHS, algorithm
from .averaging import CHOSEN, aggregate, aggregate_regret
from .cutoff import SHORT_EXAMPLES
from .evaluators import adaptive_logit
from .spectrum_bound import TWO_ROUNDS, newton_theorem

# R(i, j) is radius j of candidate i.
candidates = function("R", i, j)
_chosen = Fn(j, candidates(k, j))
_PROFILES = Fn((i, U, Y, t), algorithm(Fn(j, candidates(i, j)), B, T, U, Y, t))


def _with_rival(instance: dict[str, Any], share: Any = "1/3") -> dict[str, Any]:
    """Candidate 2 is the envelope r. The others put all of B on the first lag."""
    family = Fn((i, j), If(Eq(i, 2), r(j), B * indicator(Eq(j, 1))))
    return instance | {"R": family, "pi": [1 - Fraction(share), share], "k": 2}


adaptive = define(
    "def-adaptive",
    "The logit of the average of Algorithm 1 over the candidate envelopes",
    "adaptive",
    (masses, candidates, B, T, U, Y, t),
    aggregate(masses, _PROFILES, U, Y, t),
    evaluator=adaptive_logit,
    instances=Instances([_with_rival(example) for example in PATHS.examples]),
    latex=r"\widehat{{\eta}}^{{\mathrm{{mix}}}}_{{{6}}}\left({4}, {5}\right)",
)

_FINITE = [_with_rival(example) for example in [*SHORT_EXAMPLES, corner_instance(["1/100"], T=1, h=0, B=3)]]
_INFINITE = [example | {"pi": Telescoping()} for example in _FINITE[:3]]
_SHARES = st.sampled_from(["1/3", "9/10", "1/1000"])
_CANDIDATES = Instances([*_FINITE, _INFINITE[0]], st.builds(_with_rival, TWO_ROUNDS, _SHARES))
_HOLDS_THETA = [envelope(_chosen, B), in_box(theta, _chosen), T >= 1]
_PREDICTOR = played(Fn((U, Y, t), adaptive(masses, candidates, B, T, U, Y, t)), T)
_regret = regret(theta, _PREDICTOR)
shorthand(r"\widehat{p}", _PREDICTOR)
shorthand(r"\operatorname{Reg}_T\left(\widehat{p}; P_{\theta,T}\right)", _regret)
_gamma = spectrum(_chosen, T)
_bound, _alone = _regret <= adaptive_bound(_gamma, B, masses(k)), newton_bound(_gamma, B)
_NOTE = (
    "The candidates are numbered from 1. Only candidate k need be an envelope and have a positive mass, "
    "and the masses may sum to less than 1."
)
adaptive_regret = step(
    "eq-76",
    "The average pays the bound of any candidate that holds θ, plus log(1/π)",
    given=[*_HOLDS_THETA, *CHOSEN],
    states=_bound,
    instances=_CANDIDATES,
    note=_NOTE,
    by=lambda: [use(aggregate_regret, F=_PROFILES), use(newton_theorem, r=_chosen), unfold(adaptive)],
)
adaptation = result(
    "cor-5.3",
    "Averaging over candidate envelopes adds the logarithm of one over the prior mass",
    given=[*_HOLDS_THETA, *CHOSEN],
    states=_bound,
    instances=_CANDIDATES,
    note=_NOTE,
    twins=[
        Twin(
            "no price for the prior",
            states=_regret <= _alone,
            instances=Instances([_with_rival(corner_instance(["1/100"], T=2, h=0, B=3))]),
        )
    ],
    by=lambda: [use(adaptive_regret)],
)

_power_law = [a > 0, k >= 1, masses(k) >= a * k ** (-s)]
power_prior = step(
    "step-5.2-log-k",
    "A prior that falls like a power of the index costs a multiple of its logarithm",
    given=[*_HOLDS_THETA, are_masses(masses), *_power_law],
    states=_regret <= _alone + s * log(k) - log(a),
    instances=with_values(Instances(_FINITE[:3]), a="1/2", s=2),
    by=lambda: [have(masses(k) > 0), have(-log(masses(k)) <= s * log(k) - log(a)), use(adaptation)],
)
_mass, _price = [k >= 1, Eq(masses(k), 1 / (k * (k + 1)))], log(k * (k + 1))
index_prior = step(
    "step-5.2-index-prior",
    "The prior 1/(k(k + 1)) on all positive integers costs candidate k at most 2 log(k + 1)",
    given=[*_HOLDS_THETA, TELESCOPING, k >= 1],
    states=[_regret <= _alone + _price, _price <= 2 * log(k + 1)],
    instances=Instances(_INFINITE),
    by=lambda: [
        have([masses(k) > 0, Eq(-log(masses(k)), _price), _price <= 2 * log(k + 1)], because(*_mass)),
        use(telescoping),
        use(adaptation),
    ],
)
