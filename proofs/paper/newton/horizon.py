"""Remark 5.2: averaging over cutoffs removes the horizon, and restarting can lose."""

from lagreg.model.constants import newton_bound

from .notation import *
from ...library.sums.weights import are_masses, masses
from ..mixture.bayes import anytime
from .algorithm import algorithm, learner
from .averaging import aggregate_regret, aggregate_rule
from .cutoff import CUTOFF, SHORT_EXAMPLES
from .spectrum_bound import GAMMA, IN_BOX, by_spectrum, newton_theorem

_CUTOFFS, _mass = Fn((j, U, Y, t), learner(r, B, j - 1, U, Y, t)), masses(CUTOFF + 1)
horizon_free = step(
    "step-5.1-aggregate",
    "An average over fixed numbers of lags needs no horizon, and pays log(1/π) of the cutoff",
    given=[*IN_BOX, T >= 1, are_masses(masses), _mass > 0],
    states=regret(theta, played(aggregate_rule(_CUTOFFS), T)) <= newton_bound(GAMMA, B) - log(_mass),
    instances=with_values(Instances(SHORT_EXAMPLES), pi=["1/2", "1/3", "1/6"]),
    note="Candidate j has j − 1 lags, for every j ≥ 1. The rule does not mention T.",
    by=lambda: [use(aggregate_regret, F=_CUTOFFS, k=CUTOFF + 1), use(by_spectrum), unfold(algorithm)],
)

ONE_LAG = Fn(j, indicator(Eq(j, 1)))
one_lag_spectrum = step(
    "aux-one-lag-spectrum",
    "The spectrum of a single lag of radius 1",
    given=[T >= 1],
    states=Eq(spectrum(ONE_LAG, T), log(1 + T)),
    by=lambda: [unfold(spectrum, scale, rounds)],
)
_epoch = floor(2**k)
_epochs = Sum(k, 0, n - 1, spectrum(ONE_LAG, _epoch))
_EACH_EPOCH = have([_epoch >= 1, log(1 + _epoch) >= k * log(2)]), use(one_lag_spectrum, T=_epoch)
restarts = step(
    "step-5.1-restart",
    "Over n doubling epochs, the spectra of one lag sum to at least (n − 1)/2 times that of the whole run",
    given=[n >= 1, T >= 1, T + 1 <= 2**n],
    states=_epochs >= (n - 1) / 2 * spectrum(ONE_LAG, T),
    instances=Instances([{"n": count, "T": 2**count - 1} for count in (5, 1, 2, 3, 4, 6, 8)]),
    note="The envelope is (1, 0, 0, …). This compares spectra, and not the regret of a restarted run.",
    by=lambda: [
        have(_epochs >= log(2) * n * (n - 1) / 2, telescope(k, log(2) * k * (k + 1) / 2, *_EACH_EPOCH)),
        use(one_lag_spectrum),
        have(log(1 + T) <= n * log(2)),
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
