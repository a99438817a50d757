"""Fubini's theorem for a bounded function of a sequence and a table, under any two laws."""

from ..notation import *

W = function("W", i, j)
first, second, F = (
    letter(law("first", v), r"\mu_{1}"),
    letter(law("second", W), r"\mu_{2}"),
    function("F", v, W),
)


def _converges(x: Any, outer: Any, y: Any, inner: Any) -> list[Any]:
    mean, size = Mean(y, inner, F(v, W)), Mean(y, inner, Abs(F(v, W)))
    return [
        have(ForAll(x, Support(outer, x), Integrable(*mean.args)), dominate(mean, y, c)),
        dominate(Mean(x, outer, size), x, c, have([Le(0, size), size <= c], termwise(y))),
    ]


_iterated, _inner = Mean(v, first, Mean(W, second, F(v, W))), Mean(W, second, F(v, W))
_COIN = Bernoulli(Rational(1, 3))
of_bounded = step(
    "lib-fubini-bounded",
    "The two means of a bounded measurable function exist, keep its bound, and change places",
    given=[
        Measurable((v, W), (first, second), F(v, W)),
        ForAll(v, Support(first, v), ForAll(W, Support(second, W), Le(Abs(F(v, W)), c))),
    ],
    states=[
        Eq(_iterated, Mean(W, second, Mean(v, first, F(v, W)))),
        ForAll(v, Support(first, v), _inner <= c),
    ],
    instances=Instances(
        [
            {"first": Product(j, 1, _COIN), "second": Bind(x, _COIN, Point(Fn((i, j), x)))}
            | {"F": Fn((v, W), exp(v(1) * W(1, 1))), "c": 3}
        ]
    ),
    by=lambda: [
        *_converges(v, first, W, second),
        *_converges(W, second, v, first),
        swap(_iterated),
        have(ForAll(v, Support(first, v), _inner <= c), termwise(W)),
    ],
)
