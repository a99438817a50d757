"""Theorem 5.5: online Newton on a bank of filters."""

from functools import partial

from lagreg.model.constants import KL_UPPER, filter_log_determinant_bound, newton_oracle

from .notation import *
from .algorithm import prefix_run
from .designs import by_trace, design_definite
from .determinant import half_distance
from .filters import BANK_BOUNDED, BANKS, MISFIT, ON_SOURCE, STATES, bank_predictable, readout_energy
from .forecasts import half_cancels, played_density
from .predictable import predictable_theorem
from .recursion import iterate
from .spectrum_bound import IN_BOX

norm_bound = symbols("G_z", real=True)
bank_logit = define(
    "def-filter-newton",
    "The logit of online Newton on the filter states",
    "FilterONS",
    (K, d, B, u1, kernels, U, Y, t),
    dot(d, row(STATES, t), iterate(t, K, d, B, u1, STATES, Y)),
    latex=r"\widehat{{\eta}}^{{\mathrm{{filter}}}}_{{{7}}}\left({5}, {6}\right)",
)
_logit = bank_logit(K, d, B, u1, kernels, U, Y, t)
_RULE = Fn((U, Y, t), _logit)

_GIVEN = [*IN_BOX, *FEASIBLE, BANK_BOUNDED, Eq(K(u), 1), T >= 1]
_regret = regret(theta, played(_RULE, T))
shorthand(r"\mathrm{FilterONS}", played(_RULE, T))
shorthand(r"\operatorname{Reg}_T\left(\mathrm{FilterONS}; P_{\theta,T}\right)", _regret)
_mean_volume = Mean(U, signs(T), log_det(d, STATES))
_learning = newton_oracle(B) * _mean_volume
_oracle = _regret <= _learning + half_distance + KL_UPPER * MISFIT
_NOTE = "The paper's K, 𝒜 and a are d, K and u here. A bound for each u in K is one for their infimum."
bank_oracle = step(
    "eq-79",
    "The regret of the readout is at most the mean log determinant, plus the distance and misfit of any u",
    given=_GIVEN,
    states=_oracle,
    instances=BANKS,
    note=_NOTE,
    by=lambda: [
        have(ForAll(X, [], det(d, design(1, T, X)) > 0), use(design_definite, c=1, t=T)),
        use(half_cancels, F=_RULE),
        have(
            Eq(expected(excess(heard(_RULE, t), TRUE_LOGIT)), expected(excess(_logit, TRUE_LOGIT))),
            termwise((U, Y, t), unfold(bank_logit, prefix, states), prefix_run(partial(states, kernels))),
        ),
        use(bank_predictable),
        use(predictable_theorem, **ON_SOURCE),
        use(readout_energy),
        unfold(source_law, inputs, marks, path, bank_logit),
    ],
)

_SHORT_STATES = ForAll(U, Support(signs(T), U), up_to(m, T, squared_norm(d, row(STATES, m)) <= norm_bound**2))
_volume = _learning <= filter_log_determinant_bound(d, T, norm_bound, B)
_by_norm = d * log(1 + T * norm_bound**2 / d)
_squares, _gram = Sum(j, 1, d, Sum(m, 1, T, STATES(m, j) ** 2)), Sum(m, 1, T, STATES(m, i) * STATES(m, k))
_ON_EACH_PATH = [
    use(design_definite, c=1, t=T, X=STATES),
    unfold(design, dot),
    have(_squares <= T * norm_bound**2, swap(_squares)),
    use(by_trace, M=Fn((i, k), _gram)),
    have(d * log(1 + _squares / d) <= _by_norm),
]
bank_volume = step(
    "eq-80",
    "States of norm at most G_z keep the log determinant's share below C_B d log(1 + T G_z²/d)",
    given=[d >= 1, T >= 0, _SHORT_STATES],
    states=_volume,
    instances=BANKS,
    by=lambda: [
        have(_mean_volume <= _by_norm, termwise(U, *_ON_EACH_PATH)),
        because(_mean_volume <= _by_norm),
    ],
)

filter_theorem = result(
    "thm-5.5",
    "Online Newton on a bank of filters pays for their number and for their misfit",
    given=_GIVEN,
    states=[density(fair_paths(T), played(_RULE, T)), _oracle, Implies(And(d >= 1, _SHORT_STATES), _volume)],
    instances=BANKS,
    note=_NOTE,
    twins=[
        Twin("no misfit", states=_regret <= _learning + half_distance),
        Twin(
            "half of G_z² in (80)",
            states=_learning <= newton_oracle(B) * d * log(1 + T * norm_bound**2 / (2 * d)),
            given=bank_volume.given,
        ),
    ],
    by=lambda: [
        use(played_density, F=_RULE),
        use(bank_oracle),
        when(And(d >= 1, _SHORT_STATES), use(bank_volume)),
    ],
)
