"""Fubini's theorem for a parameter and the data, where a function G stands in for the modulus."""

from .notation import *

F, G = function("F", theta, D), function("G", theta, D)
_F, _G = F(theta, D), G(theta, D)
ORDERS = (theta, prior, D, base), (D, base, theta, prior)


def _converges(x: Any, outer: Any, y: Any, inner: Any) -> list[Any]:
    size, bound = Mean(y, inner, Abs(_F)), Mean(y, inner, _G)
    return [
        have(ForAll(x, Support(outer, x), Integrable(y, inner, _F)), dominate(Mean(y, inner, _F), y, _G)),
        dominate(Mean(x, outer, size), x, bound, have(size <= bound, termwise(y))),
    ]


_one, _other = (Mean(x, outer, Mean(y, inner, _F)) for x, outer, y, inner in ORDERS)
dominated = step(
    "lib-fubini-dominated",
    "Two means change places if the modulus is at most a function whose iterated means exist",
    given=[
        Measurable((theta, D), (prior, base), _F),
        each(ForAll(D, Support(base, D), Le(Abs(_F), _G))),
        *(ForAll(x, Support(outer, x), Integrable(y, inner, _G)) for x, outer, y, inner in ORDERS),
        *(Integrable(x, outer, Mean(y, inner, _G)) for x, outer, y, inner in ORDERS),
    ],
    states=Eq(_one, _other),
    instances=leanings(F=Fn((theta, D), theta(1) + (D(1, 1) * theta(1)) ** 2), G=Fn((theta, D), 2)),
    by=lambda: [*_converges(*ORDERS[0]), *_converges(*ORDERS[1]), swap(_one)],
)
