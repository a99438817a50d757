"""Filters with geometric kernels: the recurrence (81)."""

from ...vocabulary.notation import *
from .evaluators import geometric_state
from .filters import states

decay = symbols("lambda_k", real=True)
_DECAYS = Instances(
    [
        {"lambda_k": value, "t": time, "U": [1, 1, -1, 1, -1, -1], "j": time}
        for value, time in [
            ("1/2", 3),
            ("9/10", 5),
            (0, 2),
            ("1/10", 4),
            ("1/3", 1),
            ("99/100", 2),
            ("1/2", 0),
        ]
    ]
)
geometric = define(
    "def-geometric-state",
    "The state of the filter whose kernel is λ^(j−1)",
    "geometric",
    (decay, U, t),
    states(Fn((k, j), decay ** (j - 1)), U)(t, 1),
    evaluator=geometric_state,
    instances=_DECAYS,
)

next_power: Any = step(
    "aux-next-power",
    "One more factor raises the exponent by 1",
    given=[decay >= 0, j >= 1],
    states=Eq(decay**j, decay * decay ** (j - 1)),
    instances=_DECAYS,
    by=lambda: [when(decay > 0, have(next_power.states))],
)


def _lags(first: Any, last: Any) -> Any:
    return Sum(j, first, last, decay ** (j - 1) * U(t + 2 - j))


recurrence = step(
    "eq-81",
    "A geometric filter decays, and adds the new input",
    given=[decay >= 0, t >= 0],
    states=[
        Eq(geometric(decay, U, t + 1), decay * geometric(decay, U, t) + U(t + 1)),
        Eq(geometric(decay, U, 0), 0),
    ],
    instances=_DECAYS,
    note="The paper's λ < 1 is not needed, and 0⁰ is 1.",
    by=lambda: [
        unfold(geometric, states),
        have(Eq(_lags(1, t + 1), Sum(j, 1, 1, U(t + 1)) + _lags(2, t + 1)), termwise(j)),
        reindex(_lags(2, t + 1), 1, 1),
        have(
            Eq(Sum(j, 1, t, decay**j * U(t + 1 - j)), decay * geometric(decay, U, t)),
            termwise(j, use(next_power)),
        ),
    ],
)
