"""Independence: means under a Product. Give its factors as in `laws=Fn(j, Bernoulli(p(j)))`."""

from .notation import *
from . import moments

term, other = letter(function("term", j, x), "f"), letter(function("other", j, x), "g")
FINITE = ForAll(j, [], FiniteSupport(laws(j)))
_COINS = {"laws": Fn(j, Bernoulli(1 / (1 + j))), "f": Fn(x, 1 + x), "a": 2, "b": "1/3"}
_COINS |= {"term": Fn((j, x), x - 1 / (1 + j)), "other": Fn((j, x), (1 + j) * x - 1), "u": [1, "1/2", 1]}
_COINS |= {"F": Fn(U, (1 + U(1) + 2 * U(2) - U(3)) ** 3)}
COINS = Instances([_COINS | {"n": size, "m": 1, "k": size} for size in (3, 2, 1)])

_one = jointly(f(U(k)))
one_coordinate = step(
    "lib-one-coordinate",
    "A function of one coordinate has its mean under the law of that coordinate",
    given=[FINITE, within(k, n)],
    states=Eq(_one, Mean(x, laws(k), f(x))),
    instances=COINS,
    by=lambda: [redraw(_one, k)],
)


def first(count: Any, point: Any) -> Any:
    """The first coordinates of a point, and zeros after them."""
    return Fn(i, If(within(i, count), point(i), 0))


def _last_is_idle() -> list[Any]:
    drawn = first(m, updated(U, n, y))
    same = Eq(jointly(Mean(y, laws(n), F(drawn)), n - 1), jointly(F(first(m, U)), n - 1))
    return [peel(jointly(F(first(m, U)))), have(same, termwise((U, y), extensional(drawn, first(m, U), i)))]


marginal = step(
    "lib-marginal",
    "The first m of n independent draws are m independent draws",
    given=[FINITE, m >= 0, m <= n],
    states=Eq(jointly(F(first(m, U))), jointly(F(U), m)),
    instances=COINS,
    by=lambda: [
        have(Eq(jointly(F(first(m, U)), m), jointly(F(U), m)), termwise(U, extensional(first(m, U), U, i))),
        induction(n, m, when(n > m, *_last_is_idle())),
    ],
)


def _total(summand: Any, size: Any = n, point: Any = U) -> Any:
    return Sum(j, 1, size, summand(j, point(j)))


def _own(body: Any) -> Any:
    return Mean(x, laws(j), body)


def _last_term(summand: Any) -> list[Any]:
    """Where the last coordinate is y."""
    drawn = updated(U, n, y)
    return [peel(_total(summand, n, drawn)), simplify(_total(summand, n - 1, drawn))]


def _product(size: Any, point: Any = U) -> Any:
    return (a + _total(term, size, point)) * (b + _total(other, size, point))


def _last_covariance() -> Any:
    drawn, own = Mean(y, laws(n), _product(n, updated(U, n, y))), term(n, y) * other(n, y)
    cross = (a + _total(term, n - 1)) * Mean(y, laws(n), other(n, y))
    cross += (b + _total(other, n - 1)) * Mean(y, laws(n), term(n, y))
    split = Eq(drawn, _product(n - 1) + cross + Mean(y, laws(n), own))
    return have(
        Eq(jointly(drawn, n - 1), jointly(_product(n - 1), n - 1) + Mean(y, laws(n), own)),
        termwise(U, have(split, termwise(y, *_last_term(term), *_last_term(other))), at(n)),
    )


_covariances = Sum(j, 1, n, _own(term(j, x) * other(j, x)))
covariances_add = step(
    "lib-covariances-add",
    "The covariances of independent centred terms add",
    given=[FINITE, n >= 0, ForAll(j, within(j, n), [Eq(_own(each(j, x)), 0) for each in (term, other)])],
    states=Eq(jointly(_product(n)), a * b + _covariances),
    instances=COINS,
    by=lambda: [
        induction(n, 0, peel(jointly(_product(n))), peel(_covariances), when(n >= 1, _last_covariance()))
    ],
)
variances_add = step(
    "lib-variances-add",
    "A sum of independent centred terms is centred, and their variances add",
    given=[FINITE, n >= 0, ForAll(j, within(j, n), Eq(_own(term(j, x)), 0))],
    states=[
        Eq(jointly(_total(term) ** 2), Sum(j, 1, n, _own(term(j, x) ** 2))),
        Eq(jointly(_total(term)), 0),
    ],
    instances=COINS,
    by=lambda: [
        use(covariances_add, other=term, a=0, b=0),
        use(covariances_add, other=Fn((j, x), 0), a=0, b=1),
    ],
)

_moment, _earlier = jointly(exp(_total(term))), exp(_total(term, n - 1))
_logarithms, _fewer = (Sum(j, 1, size, log(_own(exp(term(j, x))))) for size in (n, n - 1))
_EXIST = [
    ForAll(j, within(j, n), Integrable(x, laws(j), exp(term(j, x)))),
    ForAll(m, [m >= 0, m <= n], Integrable(*jointly(exp(_total(term, m)), m).args)),
]


_drawn, _factor = (Mean(y, laws(n), exp(each)) for each in (_total(term, n, updated(U, n, y)), term(n, y)))
_split = _earlier * exp(term(n, y))
_last_factor = step(
    "lib-last-factor",
    "The earlier factors come out of the mean over the last coordinate",
    given=[n >= 1, Integrable(*_factor.args)],
    states=Eq(_drawn, _factor * _earlier),
    instances=Instances([_COINS | {"n": 2, "U": [1]}]),
    by=lambda: [
        expand(Mean(y, laws(n), _split)),
        have(ForAll(y, [], Eq(_drawn.args[2], _split)), *_last_term(term)),
        use(moments.numbers.same, mu=laws(n), f=Fn(y, _split), g=Fn(y, _drawn.args[2])),
    ],
)


def _one_more_factor() -> list[Any]:
    return [
        have(ForAll(U, [], _last_factor.states), use(_last_factor)),
        use(
            moments.sequences.same,
            mu=Product(j, n - 1, laws(j)),
            F=Fn(U, _factor * _earlier),
            G=Fn(U, _drawn),
        ),
        expand(jointly(_factor * _earlier, n - 1)),
        have(_factor > 0, termwise(y)),
        have(
            Eq(exp(_logarithms), _factor * exp(_fewer)),
            because(_factor > 0, Eq(_logarithms, _fewer + log(_factor))),
        ),
    ]


moments_multiply = step(
    "lib-moments-multiply",
    "The mean of a product of independent positive factors is the product of their means",
    given=[n >= 0, *_EXIST],
    states=Eq(_moment, exp(_logarithms)),
    instances=COINS,
    by=lambda: [induction(n, 0, peel(_moment), peel(_logarithms), when(n >= 1, *_one_more_factor()))],
)
moments_bounded = step(
    "lib-moments-bounded",
    "So bounds on the exponential moments of independent terms multiply",
    given=[n >= 0, *_EXIST, ForAll(j, within(j, n), _own(exp(term(j, x))) <= exp(u(j)))],
    states=_moment <= exp(Sum(j, 1, n, u(j))),
    instances=COINS,
    by=lambda: [
        use(moments_multiply),
        have(_logarithms <= Sum(j, 1, n, u(j)), termwise(j, have(_own(exp(term(j, x))) > 0, termwise(x)))),
    ],
)
