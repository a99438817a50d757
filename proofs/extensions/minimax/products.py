"""Under a product law, exponential moments multiply."""

from .notation import *
from .scalars import exp_of_sum

term = function("term", j, x)

product_bound = step(
    "aux-minimax-product-bound",
    "The product of two exponential bounds",
    given=[a >= 0, a <= exp(x), b <= exp(y)],
    states=a * b <= exp(x + y),
    instances=varied({"a": 2, "b": 1, "x": 1, "y": "1/2"}, {"b": -1}),
    by=lambda: [use(exp_of_sum)],
)


def total(point: Any, size: Any) -> Any:
    return Sum(i, 1, size, term(i, point(i)))


last_factor = step(
    "aux-minimax-last-factor",
    "Setting the last coordinate sets the last factor",
    given=[n >= 1],
    states=Eq(exp(total(updated(v, n, u), n)), exp(total(v, n - 1)) * exp(term(n, u))),
    instances=varied({"n": 2, "v": [1, 2], "u": -1, "term": Fn((j, x), j * x / 3)}, {"n": 1}),
    by=lambda: [
        peel(total(updated(v, n, u), n)),
        simplify(total(updated(v, n, u), n - 1)),
        use(exp_of_sum, x=total(v, n - 1), y=term(n, u)),
    ],
)


def exponential_moment(id: str, name: str, factor: Any, example: dict[str, Any], *needs: Any) -> Any:
    """The claim for one family of laws, `factor`, written in j, that exists under `needs`."""

    def joint(size: Any, body: Any) -> Any:
        return Mean(v, Product(j, size, factor), body)

    def one_more() -> list[Any]:
        last, earlier = factor.xreplace({j: n}), exp(total(v, n - 1))
        drawn, own = updated(v, n, u), Mean(u, last, exp(term(n, u)))
        return [
            at(n),
            have(
                Eq(joint(n - 1, Mean(u, last, exp(total(drawn, n)))), own * joint(n - 1, earlier)),
                termwise(v, _factor_out(Mean(u, last, exp(total(drawn, n))), own * earlier)),
            ),
            peel(Sum(i, 1, n, g(i))),
            use(product_bound, a=own, b=joint(n - 1, earlier), x=g(n), y=Sum(i, 1, n - 1, g(i))),
        ]

    return step(
        id,
        f"Exponential moments multiply over independent {name}",
        given=[n >= 0, n <= T, each_lag(Mean(u, factor, exp(term(j, u))) <= exp(g(j))), *needs],
        states=joint(n, exp(total(v, n))) <= exp(Sum(i, 1, n, g(i))),
        instances=varied(
            {"n": 2, "T": 2, "term": Fn((j, x), j * x / 3), "g": [1, 2]} | example, {"n": 1}, {"g": [3, 2]}
        ),
        by=lambda: [induction(n, 0, peel(joint(n, exp(total(v, n)))), when(n >= 1, *one_more()))],
    )


def _factor_out(mean: Any, product: Any) -> Any:
    law = mean.args[1]
    if law.func is Bernoulli or law.func is Bind:
        ends = (0 if law.func is Bernoulli else -1, 1)
        return have(Eq(mean, product), *(use(last_factor, u=point) for point in ends))
    return have(Eq(mean, product), termwise(w, use(last_factor, u=w)))


over_signs = exponential_moment("aux-minimax-product-signs", "signs", Bind(x, FAIR, Point(2 * x - 1)), {})
over_marks = exponential_moment(
    "aux-minimax-product-marks",
    "marks",
    Bernoulli(f(j)),
    {"f": ["1/2", "1/3"]},
    each_lag([f(j) >= 0, f(j) <= 1]),
)
over_intervals = exponential_moment(
    "aux-minimax-product-intervals",
    "intervals",
    Uniform(-f(j), f(j)),
    {"f": [1, 2]},
    each_lag(f(j) >= 0),
    Continuous(term),
)
