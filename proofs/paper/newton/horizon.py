"""Remark 5.2: averaging over cutoffs removes the horizon, and restarting can lose."""

from lagreg.model.constants import newton_bound

from ...vocabulary.notation import *
from ..mixture.bayes import anytime
from .algorithm import algorithm, learner
from .averaging import FINITE_PRIOR, aggregate_regret, aggregate_rule, mass, prior
from .cutoff import CUTOFF, SHORT_EXAMPLES
from .forecasts import played
from .spectrum_bound import IN_BOX, by_spectrum, newton_theorem

_CUTOFFS = Fn((x, U, Y, t), learner(r, B, floor(x), U, Y, t))
horizon_free = step(
    "step-5.1-aggregate",
    "An average over fixed numbers of lags needs no horizon, and pays log(1/π) of the cutoff",
    given=[*IN_BOX, T >= 1, mass(prior, CUTOFF) > 0, FINITE_PRIOR],
    states=regret(theta, played(aggregate_rule(_CUTOFFS), T))
    <= newton_bound(spectrum(r, T), B) + log(1 / mass(prior, CUTOFF)),
    instances=Instances([example | {"pi": Bernoulli(p), "p": "1/3"} for example in SHORT_EXAMPLES]),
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
    note="The envelope is (1, 0, 0, …). This compares spectra, and not the regret of a restarted run.",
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
    "It is advice on implementation. Its claims that can be checked are steps of their own.",
    newton_theorem,
    anytime,
    restarts,
    horizon_free,
)
