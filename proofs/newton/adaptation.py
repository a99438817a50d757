"""Corollary 5.3, and the two claims of Remark 5.2."""

from typing import Any

from hypothesis import strategies as st
from sympy import floor, log

from lagreg.language import (
    Bernoulli,
    Bind,
    Eq,
    Fn,
    If,
    Implies,
    Instances,
    Le,
    Point,
    Sum,
    Twin,
    define,
    function,
    have,
    indicator,
    induction,
    peel,
    remark,
    result,
    step,
    termwise,
    unfold,
    use,
)
from lagreg.model.constants import adaptive_bound, newton_bound

from ..vocabulary.envelopes import envelope, in_box, rounds, scale, spectrum
from ..vocabulary.instances import corner_instance, sources
from ..vocabulary.regret import regret
from ..vocabulary.symbols import B, T, U, Y, a, c, j, k, n, p, r, s, t, theta, x
from .algorithm import PATHS, algorithm, learner
from .averaging import aggregate, aggregate_regret, aggregate_rule, mass, prior
from .cutoff import ACTIVE_EXAMPLES, CUTOFF
from .forecasts import played
from .library import adaptive_logit
from .spectrum_bound import IN_BOX, by_spectrum, newton_theorem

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
    [_with_rival(example) for example in [*ACTIVE_EXAMPLES, corner_instance(["1/100"], T=1, h=0, B=3)]],
    st.builds(_with_rival, sources(rounds=2), st.sampled_from(["1/3", "9/10", "1/1000"])),
)
_GIVEN = [envelope(_chosen, B), in_box(theta, _chosen), mass(prior, c) > 0, T >= 1]
_regret = regret(theta, played(Fn((U, Y, t), adaptive(prior, candidates, B, T, U, Y, t)), T))
_gamma = spectrum(_chosen, T)
_bound = _regret <= adaptive_bound(_gamma, B, mass(prior, c))
_NOTE = "The chosen candidate is c. The others need not be envelopes for the bound to hold."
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
    "Profile adaptation",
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
            for example in _CANDIDATES.examples[2:]
        ]
    ),
    by=lambda: [have(mass(prior, c) > 0), use(adaptive_regret), use(_power_price, p=mass(prior, c))],
)

_CUTOFFS = Fn((x, U, Y, t), learner(r, B, floor(x), U, Y, t))
horizon_free = step(
    "step-5.1-aggregate",
    "An average over fixed numbers of lags needs no horizon, and pays log(1/π) of the cutoff",
    given=[*IN_BOX, T >= 1, mass(prior, CUTOFF) > 0],
    states=regret(theta, played(aggregate_rule(_CUTOFFS), T))
    <= newton_bound(spectrum(r, T), B) + log(1 / mass(prior, CUTOFF)),
    instances=Instances([example | {"pi": Bernoulli(p), "p": "1/3"} for example in ACTIVE_EXAMPLES[2:]]),
    note="Candidate x has ⌊x⌋ lags. The rule does not mention T.",
    by=lambda: [use(aggregate_regret, F=_CUTOFFS, c=CUTOFF), use(by_spectrum), unfold(algorithm)],
)

ONE_LAG = Fn(j, indicator(Eq(j, 1)))
one_lag_spectrum = step(
    "aux-one-lag-spectrum",
    "The spectrum of a single lag of radius 1",
    given=[T >= 1],
    states=Eq(spectrum(ONE_LAG, T), log(1 + T)),
    by=lambda: [
        unfold(spectrum, scale, rounds),
        have(Eq(spectrum(ONE_LAG, T), Sum(j, 1, 1, log(1 + T))), termwise(j)),
    ],
)
_doublings = step(
    "aux-doublings",
    "Logarithms on either side of a power of 2",
    given=[x > 0],
    states=[
        Implies(x >= 2**s, log(x) >= s * log(2)),
        Implies(x <= 2**s, log(x) <= s * log(2)),
        Implies(s >= 0, Le(1, 2**s)),
    ],
)
_triangle = step(
    "aux-triangular-sum",
    "The sum of the whole numbers below n",
    given=[n >= 0],
    states=Eq(Sum(k, 0, n - 1, k), n * (n - 1) / 2),
    by=lambda: [induction(n, 0, peel(Sum(k, 0, n - 1, k)))],
)
_epoch = floor(2**k)
_epochs = Sum(k, 0, n - 1, spectrum(ONE_LAG, _epoch))
restarts = step(
    "step-5.1-restart",
    "Over n doubling epochs, the spectra of one lag sum to at least (n − 1)/2 times that of the whole run",
    given=[n >= 1, T >= 1, T + 1 <= 2**n],
    states=_epochs >= (n - 1) / 2 * spectrum(ONE_LAG, T),
    instances=Instances([{"n": count, "T": 2**count - 1} for count in (5, 1, 2, 3, 4, 6, 8)]),
    note="The envelope is (1, 0, 0, …). This compares the bounds of the epochs, not the regret of a restarted run.",
    by=lambda: [
        have(
            _epochs >= log(2) * Sum(k, 0, n - 1, k),
            termwise(k, use(_doublings, x=1 + _epoch, s=k), use(one_lag_spectrum, T=_epoch)),
        ),
        use(_triangle),
        use(one_lag_spectrum),
        use(_doublings, x=1 + T, s=n),
    ],
)
horizon_remark = remark(
    "rem-5.2",
    "The cutoff needs the horizon; restarts can lose, and an average over cutoffs does not",
    "It is advice on implementation. Its two claims that can be checked are steps of their own.",
    newton_theorem,
    restarts,
    horizon_free,
)
