"""One coordinate: the uniform law ρ on an interval inside [−radius, radius], where the prior π is uniform."""

from ...vocabulary.notation import *

# z is the true coefficient, and `weight` the number of its rounds. On the ray that need not be whole.
radius, low, high, weight = symbols("radius low high weight", real=True)
g = function("g", x)


def fits(radius: Any, low: Any, high: Any) -> Any:
    """The interval lies in the prior's, and is a point only if that is, so that ρ ≪ π."""
    return And(Le(-radius, low), Le(low, high), Le(high, radius), Or(low < high, Le(radius, 0)))


def volume_ratio(radius: Any, low: Any, high: Any) -> Any:
    return If(low < high, 2 * radius / (high - low), 1)


def interval_density(radius: Any, low: Any, high: Any, point: Any) -> Any:
    """dρ/dπ."""
    return If(And(low <= point, point <= high), volume_ratio(radius, low, high), 0)


def squared_error(low: Any, high: Any, truth: Any) -> Any:
    return Mean(x, Uniform(low, high), (x - truth) ** 2)


_density = interval_density(radius, low, high, x)
_weighted, _local = Mean(x, Uniform(-radius, radius), _density * g(x)), Mean(x, Uniform(low, high), g(x))


def _restrict_the_integral() -> list[Any]:
    # An integral is opened without its left end, so the part up to `low` is reflected to leave `low` out.
    left = Integral(x, -radius, low, _density * g(x))
    whole, inside = Integral(x, -radius, radius, _density * g(x)), Integral(x, low, high, g(x))
    return [
        have(Eq(whole, left + volume_ratio(radius, low, high) * inside), termwise(y)),
        reindex(left, -1, 0),
        have(Eq(Integral(x, -low, radius, (_density * g(x)).xreplace({x: -x})), 0), termwise(y)),
    ]


interval_reweighting = step(
    "aux-interval-reweighting",
    "The uniform law on a subinterval has a constant density there, and none elsewhere",
    given=[fits(radius, low, high), Continuous(g)],
    states=Eq(_weighted, _local),
    # The jump is at 0, where these even polynomials vanish, so the Gauss rules are exact.
    instances=Instances(
        [
            {"radius": size, "low": start * size, "high": end * size, "g": Fn(x, x**2 + x**4)}
            for size in (2, 3)
            for start, end in ((0, 1), (-1, 0), (-1, 1))
        ]
    ),
    by=lambda: [peel(_weighted), peel(_local), when(low < high, *_restrict_the_integral())],
)

interval_kl = define(
    "def-interval-kl",
    "KL(ρ‖π) for the uniform laws on [low, high] and on [−radius, radius]",
    "KL_interval",
    (radius, low, high),
    Mean(x, Uniform(low, high), log(_density)),
)
_INTERVALS = Instances(
    [{"radius": 2, "low": "-1/2", "high": 1, "z": "1/3"}, {"radius": 0, "low": 0, "high": 0, "z": 0}],
    st.fixed_dictionaries(
        {"radius": rationals(1, 3), "low": rationals(-1, 0), "high": rationals(0, 1), "z": rationals(-1, 1)}
    ),
)
interval_cost = step(
    "aux-interval-cost",
    "Narrowing a uniform law costs the logarithm of the ratio of lengths",
    given=[fits(radius, low, high)],
    states=Eq(interval_kl(radius, low, high), log(volume_ratio(radius, low, high))),
    instances=_INTERVALS,
    by=lambda: [unfold(interval_kl), termwise(y)],
)
interval_error = step(
    "aux-interval-error",
    "The mean squared distance from a point to an interval is its variance plus its squared bias",
    given=[low <= high],
    states=Eq(squared_error(low, high, z), (high - low) ** 2 / 12 + ((low + high) / 2 - z) ** 2),
    instances=_INTERVALS,
    by=lambda: [
        peel(squared_error(low, high, z)),
        integrate(Integral(x, low, high, (x - z) ** 2), x, (x - z) ** 3 / 3),
    ],
)

_scale, _delta = weight * radius**2, 1 / sqrt(weight)
_IN_RANGE = Le(Abs(z), radius)
_start = If(z <= radius - _delta, z, z - _delta)


def _coordinates(scale: Any, first: dict[str, Any], **terms: Any) -> Instances:
    """Instances whose scale comes from this strategy."""
    drawn = st.builds(
        lambda s, size, share: {"weight": s / size**2, "radius": size, "z": share * size, **terms},
        scale,
        scales(-3, 2),
        st.one_of(st.sampled_from([1, -1]), rationals(-1, 1, 40)),
    )
    return Instances([first | terms], drawn)


_ACTIVE = rationals("21/20", 100), {"weight": 100, "radius": "1/2", "z": "9/20"}
ANY_SCALE = _coordinates(scales(-2, 3), _ACTIVE[1])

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
    instances=_coordinates(*_ACTIVE),
    by=lambda: [have(weight > 0), have(_delta < radius)],
)

_active_cost = step(
    "aux-active-cost",
    "The logarithm of the ratio of lengths, in terms of the scale",
    given=[weight > 0, radius > 0, Eq(x, _delta)],
    states=[Eq(log(2 * radius / length), log(_scale) / 2 + log(2)) for length in (x, _delta)],
    instances=_coordinates(*_ACTIVE, x=_delta),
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
    instances=_coordinates(*_ACTIVE, low=_start, high=_start + _delta),
    note="The number of rounds n_j is called weight, so δ² is 1/weight.",
    by=lambda: [
        have([weight > 0, _delta > 0]),
        have(squared_error(low, high, z) <= _delta**2, use(interval_error)),
        use(interval_cost),
        use(_active_cost, x=high - low),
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
    by=lambda: [use(interval_error, low=-radius, high=radius), use(interval_cost, low=-radius, high=radius)],
)

left_end = define(
    "def-localised-start",
    "Where the interval of ρ starts: at the prior's start if the lag is inactive",
    "start",
    (weight, radius, z),
    If(_scale > 1, _start, -radius),
)
right_end = define(
    "def-localised-end",
    "Where the interval of ρ ends",
    "end",
    (weight, radius, z),
    If(_scale > 1, _start + _delta, radius),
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
    instances=Instances(
        [*ANY_SCALE.examples, {"weight": 2, "radius": "1/2", "z": "1/4"}], ANY_SCALE.strategy
    ),
    by=lambda: [
        unfold(left_end, right_end),
        when(
            _scale > 1,
            have(weight > 0),
            have(_delta > 0),
            use(interval_exists),
            use(active_lag, low=_start, high=_start + _delta),
            simplify(),
        ),
        when(_scale <= 1, use(inactive_lag), simplify()),
    ],
)
