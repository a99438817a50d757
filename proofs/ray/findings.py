"""What is wrong with Theorem 4.10 and Appendix G as written."""

from sympy import log

from lagreg.language import Bind, Fn, Implies, Instances, Lt, Point, finding, mistake, step
from lagreg.model import constants

from ..basics.minimax import ray_minimax_above_information
from ..vocabulary.information import along_ray, information
from ..vocabulary.source import FAIR, fair_paths
from ..vocabulary.symbols import B, T, c, j, r, x
from .bounds import half_logarithm, information_floor, ray_bounds, ray_rate
from .energy import TAIL
from .estimation import RAY, SIGNAL, error_bound, rays

one_constant = mistake(
    "eq-174-as-written",
    "The second inequality of (174), with one constant on both sides",
    given=RAY,
    states=c / SIGNAL + TAIL <= c / SIGNAL,
    instances=rays(([1], 1, 32), c=constants.ray_error(B)),
    note="The instance takes the larger constant of (174). Every other fails too, by aux-174-no-constant.",
)
no_constant = step(
    "aux-174-no-constant",
    "Every constant breaks the chain (174), at every horizon",
    given=[T >= 1, r(1) > 0],
    states=Lt(c / SIGNAL, c / SIGNAL + TAIL),
    instances=Instances([{"r": [1], "T": size, "c": cost} for size in (32, 1, 1000) for cost in (1, 10**6)]),
)
finding(
    "A3-174",
    4,
    where="Appendix G.3, (174)",
    written="One C_B serves in both C_B/(T r_1²) + exp(−T/32) and the C_B/(T r_1²) that bounds it.",
    explanation="The exponential is positive, so no constant does. The fault is one of notation, and "
    "Theorem 4.10 stands.",
    repair="Use 4/κ_{B/2}² in the middle, and add 32B²/e to it on the right.",
    evidence=[one_constant, no_constant],
    repaired=[error_bound],
    affects=[information_floor, ray_bounds],
)

_TWO_ENDS = Bind(x, FAIR, Point(Fn(j, 2 * x - 1)))
every_horizon = mistake(
    "eq-66-at-every-horizon",
    "The upper half of (66) from T = 1 on, for the information in the two ends of the ray",
    given=RAY,
    states=information(_TWO_ENDS, along_ray(r, T), fair_paths(T)) <= c * log(T),
    instances=rays((["1/2"], 1, 1), c=10**6),
    note="The minimax regret of the ray is at least this information, which can be certified. At T = 1 "
    "the right side is 0 for every c.",
)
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
finding(
    "B5",
    5,
    where="Theorem 4.10, (65) and (66)",
    written="The minimax regret of the ray is Θ(log T), with no horizon given from which that holds.",
    explanation="As T grows this is right, and the regret is ½ log T to within a constant. It is not a "
    "bound for every horizon: at T = 1 and r_1 = 1/2 the regret is at least 0.030, and log T is 0. At "
    "B = 1 the left side of (65) is 0 up to T r_1² = 1438.",
    repair="Read (66) from an explicit horizon on, or state it as ½ log T + O(1), which holds from T = 1.",
    evidence=[every_horizon, ray_minimax_above_information, late_start],
    repaired=[ray_rate, half_logarithm],
)
