"""The sine and the cosine, from their derivatives and the first zero of the sine."""

import sympy

from ..notation import *


def sin(angle: Any) -> Any:
    """Left as written: SymPy would use on sight the identities that are proved here."""
    return sympy.sin(angle, evaluate=False)


def cos(angle: Any) -> Any:
    return sympy.cos(angle, evaluate=False)


def _constant(term: Any, end: Any) -> list[Any]:
    """A term in z with slope 0 has the same value at 0 and at `end`."""
    return [
        when(low <= high, integrate(Integral(z, low, high, 1), z, z + term))
        for low, high in ((0, end), (end, 0))
    ]


addition = step(
    "lib-angle-sum",
    "The addition formulas",
    states=[
        Eq(sin(x + y), sin(x) * cos(y) + cos(x) * sin(y)),
        Eq(cos(x + y), cos(x) * cos(y) - sin(x) * sin(y)),
    ],
    by=lambda: [
        *_constant(sin(x + z) * cos(y - z) + cos(x + z) * sin(y - z), y),
        *_constant(cos(x + z) * cos(y - z) - sin(x + z) * sin(y - z), y),
        trigonometry(),
    ],
)
circle = step(
    "lib-unit-circle",
    "The cosine and the sine are a point of the unit circle",
    states=[Eq(sin(x) ** 2 + cos(x) ** 2, 1), Le(Abs(sin(x)), 1), Le(Abs(cos(x)), 1)],
    by=lambda: [have(circle.states[0], *_constant(sin(z) ** 2 + cos(z) ** 2, x), trigonometry())],
)
parity = step(
    "lib-wave-parity",
    "The sine is odd and the cosine even",
    states=[Eq(sin(-x), -sin(x)), Eq(cos(-x), cos(x))],
    by=lambda: [use(addition, y=-x), use(circle, x=-x), trigonometry()],
)
_QUARTER = use(addition, x=pi / 2, y=pi / 2), use(circle, x=pi / 2), trigonometry(pi / 2)
multiples = step(
    "lib-multiples-of-pi",
    "At the multiples of π the sine vanishes and the cosine alternates, and so it has period 2π",
    states=[Eq(sin(pi * n), 0), Eq(cos(pi * (n - 1)), -cos(pi * n)), Eq(cos(x + 2 * pi * n), cos(x))],
    by=lambda: [
        have([Eq(cos(pi), -1), Eq(sin(pi), 0), Eq(sin(0), 0)], *_QUARTER),
        have(ForAll(k, k >= 0, Eq(sin(pi * k), 0)), induction(k, 0, use(addition, x=pi * (k - 1), y=pi))),
        have(Eq(sin(pi * n), 0), at(n, -n), use(parity, x=pi * n)),
        use(circle, x=pi * n),
        *(
            use(addition, x=one, y=other)
            for one, other in ((pi * (n - 1), pi), (pi * n,) * 2, (x, 2 * pi * n))
        ),
    ],
)


def _gaps(angle: Any) -> list[Any]:
    """Each is the integral from 0 of the one before."""
    first, second = angle - sin(angle), cos(angle) - 1 + angle**2 / 2
    return [1 - cos(angle), first, second, angle**3 / 6 - first, angle**4 / 24 - second]


def _by_integrating(slope: Any, gap: Any, at_x: Any) -> Any:
    area = Integral(y, 0, x, slope)
    return have(
        ForAll(x, x >= 0, at_x >= 0),
        have(area >= 0, termwise(y, use(circle, x=y), at(y))),
        integrate(area, y, gap),
    )


taylor = step(
    "lib-wave-taylor",
    "The cosine lies between its Taylor polynomials of degrees 2 and 4",
    states=[gap >= 0 for gap in _gaps(z)[2::2]],
    by=lambda: [
        trigonometry(),
        *map(_by_integrating, _gaps(y), _gaps(y)[1:], _gaps(x)[1:]),
        at(z, -z),
        use(parity, x=z),
    ],
)
