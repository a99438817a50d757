"""Evidence for the finding on (66): where the lower bound on the ray starts."""

from ...vocabulary.notation import *

_AT_ONE = constants.ray_lower_bound(x, 1, 1)
late_start = step(
    "aux-ray-lower-bound-starts",
    "At B = 1 the left side of (65) turns positive between x = T r_1² = 1438 and 1439",
    given=[x > 0],
    states=[
        Implies(x <= 1438, log(x) / 2 < constants.ray_information(1)),
        Implies(x >= 1439, Lt(0, _AT_ONE)),
    ],
    instances=Instances([{"x": signal} for signal in (1438, 1439, 2, 100, 5000, 10**6)]),
)
