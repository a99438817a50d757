"""The lag design meets the hypotheses of Theorem 4.3: (119) to (122)."""

from .notation import *
from ..toeplitz.concentration import gram_domination
from ..toeplitz.design import BLOCK, DOMINATES, GRAM, ROWS, diagonal, lag_matrix
from . import experiment
from .experiment import bounded_logits, bounded_trace, conditioned, logits_within, often_conditioned
from .retained import LAG_DESIGN, LAG_TABLE, lag_design, lag_table

enough_rounds = define(
    "eq-45",
    "The rounds are many against the square of the block length",
    "enough_rounds",
    (J, N, B),
    N >= constants.block_rounds(J, N, B),
    inline=True,
    note="The paper leaves C_B open. This value gives (122) and δ ≤ 1.",
)
failure = define(
    "eq-121",
    "The chance, at most, that the lag design is badly conditioned",
    "failure",
    (J, N),
    constants.gram_failure(J, N),
    latex=r"\delta_{{{all}}}",
)

_SMALL = Instances(
    [
        {"r": ["1/2", "1/4", "1/8"], "B": 1, "J": 2, "T": 4, "v": ["1/5", "-1/8"], "i": 2},
        {"r": [3], "B": 3, "J": 1, "T": 1, "v": ["3/2"], "i": 1},
        {"r": [1, 1, 1], "B": 3, "J": 3, "T": 4, "v": ["1/2", "-1/2", "1/2"], "i": 1},
        {"r": ["1/10"], "B": "1/10", "J": 1, "T": 7, "v": [0], "i": 7},
    ]
)
_SIGNS = Support(signs(T), U)

lag_trace = step(
    "eq-119",
    "The trace of the Gram matrix is NJ, whatever the inputs",
    given=BLOCK,
    states=ForAll(U, _SIGNS, Eq(experiment.trace(lag_matrix(U, J), ROWS), ROWS * J)),
    instances=_SMALL,
    by=lambda: [termwise(j, use(diagonal))],
)

_reading, _half_total = experiment.row_logit(LAG_TABLE, v, J, i), Sum(j, 1, J, r(j)) / 2
_WITHIN = ForAll(U, _SIGNS, Le(Abs(_reading), _half_total))
lag_logits = step(
    "eq-120",
    "On the half box no logit of the lag design exceeds B/2 in size",
    given=[envelope(r, B), J >= 1, in_half_box(v, r, J)],
    states=[_WITHIN, _half_total <= B / 2],
    instances=_SMALL,
    by=lambda: [
        have(_half_total <= B / 2, unfold(envelope), at(J)),
        unfold(in_half_box, experiment.row_logit, lag_table, lag_matrix, signs),
        have(_WITHIN, have([_reading <= _half_total, -_reading <= _half_total], termwise(j))),
    ],
)


def _meets_38() -> list[Any]:
    each = ForAll((v, i), [in_half_box(v, r, J), i >= 1, i <= ROWS], Le(Abs(_reading), B / 2))
    return [
        obtain(U, [_SIGNS, Support(Point(LAG_TABLE), W)]),
        extensional(W, LAG_TABLE, (i, j)),
        have(logits_within(LAG_TABLE, r, ROWS, J, B / 2), unfold(logits_within), have(each, use(lag_logits))),
    ]


def _meets_39() -> list[Any]:
    same = Eq(experiment.trace(LAG_TABLE, ROWS), experiment.trace(lag_matrix(U, J), ROWS))
    return [use(lag_trace), termwise(U, have(same, unfold(gram, lag_table), termwise((j, t))))]


def _meets_40() -> list[Any]:
    event = conditioned(LAG_TABLE, ROWS, J, constants.GRAM_CONDITIONING)
    same = ForAll(v, [], Eq(quadratic(J, gram(ROWS, LAG_TABLE), v), quadratic(J, GRAM, v)))
    same_form = have(same, unfold(quadratic, gram, lag_table), termwise((i, k, t)))
    follows = termwise(U, same_form, when(DOMINATES, have(event, unfold(conditioned, loewner))))
    likelier = Mean(U, signs(T), indicator(DOMINATES)) <= Mean(U, signs(T), indicator(event))
    return [use(gram_domination), have(likelier, follows)]


hypotheses: Any = step(
    "aux-lag-hypotheses",
    "The lag design meets (38) with B_0 = B/2, (39) with τ = 1, and (40) with μ = 1/2 and the δ of (121)",
    given=[envelope(r, B), *BLOCK],
    states=[
        bounded_logits(LAG_DESIGN, r, ROWS, J, B / 2),
        bounded_trace(LAG_DESIGN, ROWS, J, 1),
        often_conditioned(LAG_DESIGN, ROWS, J, constants.GRAM_CONDITIONING, failure(J, ROWS)),
    ],
    instances=_SMALL,
    by=lambda: [
        unfold(bounded_logits, bounded_trace, often_conditioned, lag_design, failure),
        have(ForAll(W, Support(LAG_DESIGN, W), logits_within(W, r, ROWS, J, B / 2)), *_meets_38()),
        have(hypotheses.states[1], *_meets_39()),
        *_meets_40(),
    ],
)

radius_below_total = step(
    "aux-radius-below-total",
    "No radius exceeds B",
    given=[envelope(r, B), j >= 1],
    states=r(j) <= B,
    instances=Instances([{**example, "j": 1} for example in _SMALL.examples]),
    by=lambda: [unfold(envelope), at(1), have(Eq(Sum(k, 1, 1, r(k)), Sum(k, 1, 1, r(1))), termwise(k))],
)
diameter_bound = step(
    "step-D.3-diameter",
    "The squared diameter of the half box is at most B²",
    given=[envelope(r, B)],
    states=diameter(r, J) <= B**2,
    instances=_SMALL,
    by=lambda: [
        unfold(envelope, diameter),
        use(radius_below_total, j=1),
        have(diameter(r, J) <= B * Sum(j, 1, J, r(j)), termwise(j, have(r(j) <= r(1)))),
        because(diameter(r, J) <= B * Sum(j, 1, J, r(j)), Sum(j, 1, J, r(j)) <= B, B >= 0),
    ],
)

_EDGES = Instances([{"J": 2, "N": 400, "B": 1}, {"J": 1, "N": 57, "B": 1}, {"J": 1, "N": 57, "B": "1/1000"}])
_LONG_ENOUGH = [J >= 1, N >= 1, B > 0, enough_rounds(J, N, B)]
_rho = symbols("rho", real=True)
_exponent, _log, _delta = _rho * N / J**2, log(2 * N), constants.gram_failure(J, N, _rho)
_share, _NEEDED = constants.dimension_for(1, B) * _log, N >= constants.dimension_for(_rho, B) * J**2 * _log
_RATES = [(2, 400, 1, "1/8"), (1, 57, "1/1000", "1/8"), (1, 3, 1, 1), (2, 200, 8, "1/2")]

_any_rate = step(
    "aux-failure-any-rate",
    "For any rate ρ ≤ 1 in the exponent of (121), a dimension condition gives (122) and δ ≤ 1",
    given=[J >= 1, N >= 1, B > 0, _rho > 0, _rho <= 1, _NEEDED],
    states=[B**2 * _delta <= J / N, _delta <= 1],
    instances=Instances([dict(zip(("J", "N", "B", "rho"), each, strict=True)) for each in _RATES]),
    by=lambda: [
        have(_share <= _exponent, because(_NEEDED, _rho > 0, J >= 1)),
        have(3 * _log / 2 <= _share, because(N >= 1)),
        have(Rational(101, 100) <= 3 * _log / 2, because(N >= 1)),
        have(101 * J**2 <= 100 * N, because(Rational(101, 100) <= _exponent, _rho <= 1, J >= 1, N >= 1)),
        have(N >= 2),
        have([2 * log(2) <= _log, 2 * log(J) <= _log], because(J >= 1, N >= 2, J**2 <= N)),
        have(3 * _log / 2 + 2 * log(Max(1, B)) <= _share, because(2 * log(2) <= _log)),
        have(_log + log(J) + 2 * log(B) <= _exponent),
        have(2 * N * exp(-_exponent) <= 1),
    ],
)
_AT_THE_RATE = unfold(enough_rounds, failure), use(_any_rate, rho=constants.GRAM_RATE)
rare_enough = step(
    "eq-122",
    "Under the dimension condition the bad designs are rare enough",
    given=_LONG_ENOUGH,
    states=B**2 * failure(J, N) <= J / N,
    instances=_EDGES,
    by=lambda: [*_AT_THE_RATE],
)
failure_in_range = step(
    "step-D.3-delta-range",
    "Under the dimension condition δ is at most 1, as Theorem 4.3 asks",
    given=_LONG_ENOUGH,
    states=[Le(0, failure(J, N)), failure(J, N) <= 1],
    instances=_EDGES,
    by=lambda: [*_AT_THE_RATE],
)
