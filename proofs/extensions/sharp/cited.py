"""The textbook integrals behind the leading constants: the dilogarithm's, and Euler's."""

from flint import arb
from sympy import polylog, sin

from ...vocabulary.notation import *

dilogarithm = define(
    "def-dilogarithm",
    "The dilogarithm at a negative argument, −Li₂(−exp(x))",
    "F",
    (x,),
    -polylog(2, -exp(x), evaluate=False),
)
dilogarithm_integral = cite(
    "cite-dilogarithm-integral",
    "−Li₂(−w) is the integral of log(1 + t)/t from 0 to w, and so lies between 0 and w",
    given=[a <= b],
    states=[
        Eq(Integral(y, a, b, log(1 + exp(y))), dilogarithm(b) - dilogarithm(a)),
        Le(0, dilogarithm(a)),
        Le(dilogarithm(a), exp(a)),
    ],
    instances=Instances([{"a": low, "b": low + width} for low in range(-6, 6) for width in (1, 2)]),
    note="It is written with t = exp(y).",
)
dilogarithm_inversion = cite(
    "cite-dilogarithm-inversion",
    "The inversion formula of the dilogarithm",
    states=Eq(dilogarithm(x) + dilogarithm(-x), x**2 / 2 + pi**2 / 6),
    instances=Instances([{"x": f"{level**3}/8"} for level in range(1, 25)]),
)


def _mellin_value(c: Any, p: Any, a: Any) -> Any:
    """With no sine: by parts, and a geometric series on each side of x = c, which digamma sums."""
    if not (c > 0 and 0 < a < p):
        return NotImplemented
    halves = (((1 + t) / 2).digamma() - (t / 2).digamma() for t in (arb(a) / p, 1 - arb(a) / p))
    return arb(c) ** a * sum(halves) / (2 * a)


def mellin_part(c: Any, p: Any, a: Any, low: Any, high: Any) -> Any:
    return Integral(x, low, high, x ** (a - 1) * log(1 + (c / x) ** p))


mellin = define(
    "def-mellin",
    "The integral of x^(a−1) log(1 + (c/x)^p) over the half line",
    "mellin",
    (c, p, a),
    Sup(z, z >= 1, mellin_part(c, p, a, 1 / z, z)),
    evaluator=_mellin_value,
    latex=r"\int_0^\infty x^{{{2} - 1}} \log\left(1 + \left({0} / x\right)^{{{1}}}\right) dx",
)
euler_integral = cite(
    "cite-euler-integral",
    "Euler's Beta integral with the reflection formula, as the Mellin transform of log(1 + t)",
    given=[c > 0, a > 0, a < p, b > 0, b <= z],
    states=[
        SupExists(*mellin.equation.args[1].args),
        Le(mellin_part(c, p, a, b, z), mellin(c, p, a)),
        Lt(0, sin(pi * a / p)),
        Eq(mellin(c, p, a), pi * c**a / (a * sin(pi * a / p))),
    ],
    instances=Instances(
        [
            {"c": size, "p": power, "a": order, "b": "3/2", "z": 3}
            for size in (2, "1/2", 5)
            for power in (4, "21/10", 3, 7)
            for order in (1, 2)
        ]
    ),
    note="The variable of the transform is t = (c/x)^p.",
)
