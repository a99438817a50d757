"""Cauchy–Schwarz and the log-sum inequality, each for sums, for means and for integrals.

They are stated for three functions that are related at each point, which `apply` finds. So they allow
weights, and with a constant function they are Jensen's inequality for x², √x, 1/x, log and exp.
"""

from ..notation import *

mu = law("mu", x)
w = sequence("w")
f, g, h = (function(name, x) for name in "fgh")


class Totals(NamedTuple):
    sums: Claim
    means: Claim
    integrals: Claim


class _Range(NamedTuple):
    name: str
    point: Any
    functions: tuple[Any, Any, Any]
    total: Any
    within: Any
    given: list[Any]
    examples: dict[str, Any]


def _exist(over: Any) -> list[Any]:
    return [Integrable(x, over, each(x)) for each in (f, g, h)]


_ON_LINE = {"f": Fn(x, 1 + x), "g": Fn(x, 2 - x), "h": Fn(x, (5 - 19 * x) / 10), "a": 0, "b": 1}
_RANGES = [
    _Range(
        "sums",
        i,
        (u, v, w),
        lambda body: Sum(i, m, n, body),
        [i >= m, i <= n],
        [],
        {"m": 1, "n": 2, "u": [1, 3], "v": [2, 2], "w": ["1/2", -2]},
    ),
    _Range(
        "means",
        x,
        (f, g, h),
        lambda body: Mean(x, mu, body),
        Support(mu, x),
        _exist(mu),
        _ON_LINE | {"mu": Bernoulli(Rational(1, 3))},
    ),
    _Range(
        "integrals",
        x,
        (f, g, h),
        lambda body: Integral(x, a, b, body),
        [x >= a, x <= b],
        [a <= b, *_exist(Uniform(a, b))],
        _ON_LINE,
    ),
]

_form = step(
    "lib-definite-form",
    "A form in two variables with no positive discriminant is not negative",
    given=[a >= 0, b >= 0, c**2 <= a * b],
    states=Le(2 * c * x * y, a * x**2 + b * y**2),
    instances=Instances([{"a": 1, "b": 4, "c": 1, "x": 1, "y": 2}]),
    by=lambda: [have(Le(0, (a * x - c * y) ** 2))],
)


def _cauchy_schwarz(over: _Range) -> Claim:
    first, second, mixed = (each(over.point) for each in over.functions)
    A, B, C = map(over.total, (first, second, mixed))
    tested = [Le(0, A * (A * B - C**2)), Le(0, B * (A * B - C**2)), Le(2 * Abs(C), A + B)]
    return step(
        f"lib-cauchy-schwarz-{over.name}",
        f"The Cauchy–Schwarz inequality for {over.name}",
        given=[
            *over.given,
            ForAll(over.point, over.within, [first >= 0, second >= 0, mixed**2 <= first * second]),
        ],
        states=[Le(0, A), Le(0, B), C**2 <= A * B, Le(Abs(C), sqrt(A) * sqrt(B))],
        instances=Instances([over.examples]),
        by=lambda: [
            have([Le(0, A), Le(0, B)]),
            have(
                ForAll((y, z), [], 2 * C * y * z <= A * y**2 + B * z**2),
                termwise(over.point, use(_form, a=first, b=second, c=mixed, x=y, y=z)),
            ),
            have(tested, at(A, B, C, 1, -1)),
            have(C**2 <= A * B, because(A >= 0, B >= 0, *tested)),
            because(A >= 0, B >= 0, C**2 <= A * B),
        ],
    )


def _log_sum(over: _Range) -> Claim:
    weight, other, gain = (each(over.point) for each in over.functions)
    A, B, C = map(over.total, (weight, other, gain))
    tangent = weight * log(other / weight) <= other / z + (log(z) - 1) * weight
    at_most = If(weight > 0, And(other > 0, gain <= weight * log(other / weight)), gain <= 0)
    return step(
        f"lib-log-sum-{over.name}",
        f"The log-sum inequality for {over.name}",
        given=[
            *over.given,
            ForAll(over.point, over.within, [weight >= 0, other >= 0, at_most]),
            A > 0,
            B > 0,
        ],
        states=[C <= A * log(B / A), exp(C / A) <= B / A],
        instances=Instances([over.examples]),
        by=lambda: [
            have(
                ForAll(z, z > 0, C <= B / z + (log(z) - 1) * A),
                termwise(over.point, when(weight > 0, have(tangent))),
            ),
            have(C <= A * log(B / A), at(B / A)),
            have(exp(C / A) <= B / A, because(A > 0, B > 0, C <= A * log(B / A))),
        ],
    )


cauchy_schwarz = Totals(*map(_cauchy_schwarz, _RANGES))
log_sum = Totals(*map(_log_sum, _RANGES))
