"""One lag: the uniform law ρ on an interval inside [−radius, radius], where the prior π is uniform."""

from .notation import *

# z is the true coefficient, and `weight` the number of its rounds. On the ray that need not be whole.
weight = letter(symbols("weight", real=True), "n")
_scale, _delta, _IN_RANGE = weight * radius**2, 1 / sqrt(weight), Le(Abs(z), radius)
shorthand(r"\delta", _delta)
_start = If(z <= radius - _delta, z, z - _delta)
_CASES = (100, "1/2", "9/20"), (2, 1, -1), ("1e6", "1/100", 0), (1, 1, 1), ("1/50", 3, "-1/2")
_AROUND = {"low": _start, "high": _start + _delta}
ANY_SCALE = Instances([{"weight": n, "radius": size, "z": z} | _AROUND for n, size, z in _CASES])

interval_exists = step(
    "step-B.2-interval",
    "For an active lag, an interval of length δ that starts or ends at the truth fits",
    given=[_IN_RANGE, _scale > 1],
    states=[
        _delta < radius,
        Le(-radius, _start),
        Le(_start + _delta, radius),
        Le(Abs(_start + _delta / 2 - z), _delta / 2),
    ],
    instances=ANY_SCALE,
)
active_lag = step(
    "eq-90",
    "An active lag: the squared error, and the cost, of any interval of length δ around the truth",
    given=[_scale > 1, Le(-radius, low), Le(low, z), Le(z, high), Le(high, radius), Eq(high - low, _delta)],
    states=[
        squared_error(low, high, z) <= _delta**2,
        Eq(interval_kl(radius, low, high), log(2 * radius / _delta)),
        Eq(log(2 * radius / _delta), log(_scale) / 2 + log(2)),
    ],
    instances=ANY_SCALE,
    note="The index j is left out, and z is the true coefficient θ_j.",
    by=lambda: [
        have([weight > 0, _delta > 0]),
        have(squared_error(low, high, z) <= _delta**2, use(interval_error)),
        have(active_lag.states[2], because(weight > 0, radius > 0)),
        use(interval_cost),
    ],
)
inactive_lag = step(
    "eq-91",
    "An inactive lag: the squared error of the prior itself, which costs nothing",
    given=[_IN_RANGE],
    states=[
        Eq(squared_error(-radius, radius, z), radius**2 / 3 + z**2),
        radius**2 / 3 + z**2 <= Rational(4, 3) * radius**2,
        Le(Rational(4, 3) * radius**2, 4 * radius**2),
        Eq(interval_kl(radius, -radius, radius), 0),
    ],
    instances=ANY_SCALE,
    note="This holds at every scale.",
    by=lambda: [use(c, low=-radius, high=radius) for c in (interval_error, interval_cost)],
)

left_end = define(
    "def-localised-start",
    "Where the interval of ρ starts: at the prior's start if the lag is inactive",
    "start",
    (weight, radius, z),
    If(_scale > 1, _start, -radius),
    latex=r"I^{{-}}\left({all}\right)",
)
right_end = define(
    "def-localised-end",
    "Where the interval of ρ ends",
    "end",
    (weight, radius, z),
    If(_scale > 1, _start + _delta, radius),
    latex=r"I^{{+}}\left({all}\right)",
)
_ends = left_end(weight, radius, z), right_end(weight, radius, z)
localised_lag = step(
    "aux-localised-lag",
    "The interval of a lag fits, and has the error and the cost of its case",
    given=[_IN_RANGE, weight >= 0],
    states=[
        fits(radius, *_ends),
        weight * squared_error(*_ends, z) <= If(_scale > 1, 1, 4 * _scale),
        Eq(interval_kl(radius, *_ends), If(_scale > 1, log(_scale) / 2 + log(2), 0)),
    ],
    instances=ANY_SCALE,
    by=lambda: [
        unfold(left_end, right_end),
        when(_scale > 1, use(interval_exists), use(active_lag, **_AROUND)),
        when(_scale <= 1, use(inactive_lag)),
    ],
)
