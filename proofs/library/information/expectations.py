"""Expectations over a parameter and the data: when they exist, linearity, and the moments of a vector."""

from .notation import *
from ..matrices import forms
from ..matrices.notation import coordinatewise, entrywise, symmetric, trace

F, G, K = (function(name, theta, D) for name in "FGK")
X = function("X", theta, D, j)
JOINT, JOINT_LAW = (prior, family, base), [PROBABILITIES, HAS_MIXTURE[0]]
_F, _G, _K, _density = (each(theta, D) for each in (F, G, K, family))


def measurable(term: Any) -> Any:
    return Measurable((theta, D), (prior, base), term)


def converges(term: Any) -> list[Any]:
    """Its mean over the data, and then over the parameter, exists."""
    return [each(Integrable(D, base, term)), Integrable(theta, prior, Mean(D, base, term))]


def surely(statement: Any) -> Any:
    return each(ForAll(D, Support(base, D), statement))


expectation = define(
    "def-expectation",
    "The expectation of G, where θ is drawn from the prior and then D from its density",
    "expectation",
    (*JOINT, G),
    Mean(theta, prior, Mean(D, base, _density * _G)),
    latex=r"\mathbb{{E}}\left[{3}\right]",
)
has_expectation = define(
    "def-has-expectation",
    "G is measurable, and its expectation converges absolutely",
    "has_expectation",
    (*JOINT, G),
    [measurable(_G), *converges(_density * _G), *converges(Abs(_density * _G))],
)


def expected(term: Any) -> Any:
    return expectation(*JOINT, Fn((theta, D), term))


def exists(term: Any) -> Any:
    return has_expectation(*JOINT, Fn((theta, D), term))


def weighted_size(term: Any) -> Any:
    return Abs(_density * term)


VECTORS = leanings(
    F=Fn((theta, D), 5 + theta(1) * D(1, 1)),
    G=Fn((theta, D), theta(1) + D(1, 1) / 2),
    X=Fn((theta, D, j), theta(1) + j * D(1, 1) + 1),
    K=Fn((theta, D), 9 + D(1, 1)),
    v=[1, -2],
    n=2,
    i=1,
    k=2,
    c=2,
)
_bound = a * Mean(D, base, _F) + b * Mean(D, base, _K)
by_domination = step(
    "lib-expectation-dominated",
    "An expectation exists if the weighted function is at most a combination of two whose means do",
    given=[
        HAS_MIXTURE[0],
        measurable(_G),
        surely(Le(weighted_size(_G), a * _F + b * _K)),
        *converges(_F),
        *converges(_K),
    ],
    states=exists(_G),
    instances=VECTORS,
    by=lambda: [
        have(converges(_density * _G)[0], dominate(Mean(D, base, _density * _G), D, a * _F + b * _K)),
        have(converges(weighted_size(_G))[0]),
        *(
            dominate(
                Mean(theta, prior, mean), theta, _bound, have([mean <= _bound, -mean <= _bound], termwise(D))
            )
            for mean in (Mean(D, base, weighted_size(_G)), Mean(D, base, _density * _G))
        ),
        unfold(has_expectation),
    ],
)


def dominated_by(term: Any, first: Any, second: Any, a: Any = 1, b: Any = 1) -> Any:
    F, G, K = (Fn((theta, D), each) for each in (first, term, second))
    return use(by_domination, F=F, G=G, K=K, a=a, b=b)


def _unit_mass() -> list[Any]:
    return [unfold(probability), dominate(Mean(theta, prior, Mean(D, base, _density)), theta, 1)]


constant = step(
    "lib-expectation-constant",
    "A constant is its own expectation",
    given=JOINT_LAW,
    states=[exists(c), Eq(expected(c), c)],
    instances=VECTORS,
    by=lambda: [
        *_unit_mass(),
        dominated_by(c, _density, 0, a=Abs(c)),
        have(Eq(expected(c), c), unfold(expectation, has_expectation), termwise(theta, expand())),
    ],
)
_sum = _F + a * _G
linear = step(
    "lib-expectation-linear",
    "Expectation is linear",
    given=[HAS_MIXTURE[0], exists(_F), exists(_G)],
    states=[exists(_sum), Eq(expected(_sum), expected(_F) + a * expected(_G))],
    instances=VECTORS,
    by=lambda: [
        unfold(expectation, has_expectation),
        dominated_by(_sum, weighted_size(_F), weighted_size(_G), b=Abs(a)),
        termwise((theta, D)),
    ],
)
monotone = step(
    "lib-expectation-monotone",
    "Expectation is monotone",
    given=[PROBABILITIES, exists(_F), exists(_G), surely(_G <= _F)],
    states=expected(_G) <= expected(_F),
    instances=VECTORS,
    by=lambda: [unfold(expectation, has_expectation, probability), termwise((theta, D))],
)


def added(first: Any, factor: Any, second: Any) -> Any:
    return use(linear, F=Fn((theta, D), first), a=factor, G=Fn((theta, D), second))


def alike(first: Any, second: Any, *rules: Any) -> Any:
    return extensional(Fn((theta, D), first), Fn((theta, D), second), (theta, D), *rules)


def _combination(size: Any) -> Any:
    return Sum(j, 1, size, v(j) * X(theta, D, j))


_parts = Sum(j, 1, n, v(j) * expected(X(theta, D, j)))
of_sum = step(
    "lib-expectation-of-sum",
    "The expectation of a linear combination",
    given=[n >= 0, *JOINT_LAW, coordinatewise(n, exists(X(theta, D, j)))],
    states=[exists(_combination(n)), Eq(expected(_combination(n)), _parts)],
    instances=VECTORS,
    by=lambda: [
        induction(
            n,
            0,
            peel(_parts),
            when(n < 1, use(constant, c=0), alike(_combination(n), 0)),
            when(
                n >= 1,
                at(n),
                added(_combination(n - 1), v(n), X(theta, D, n)),
                alike(_combination(n), _combination(n - 1) + v(n) * X(theta, D, n), peel(_combination(n))),
            ),
        )
    ],
)

_Xi, _Xk = X(theta, D, i), X(theta, D, k)
_PRODUCTS = _Xi * _Xk, _Xi * _G, _Xk * _G, _G**2
_residuals = (_Xi - a * _G) * (_Xk - b * _G)
residuals = step(
    "lib-expectation-of-residuals",
    "The product of two coordinates, each less a multiple of G",
    given=[HAS_MIXTURE[0], *map(exists, _PRODUCTS)],
    states=[
        exists(_residuals),
        Eq(
            expected(_residuals),
            sum(weight * expected(part) for weight, part in zip((1, -b, -a, a * b), _PRODUCTS, strict=True)),
        ),
    ],
    instances=VECTORS,
    by=lambda: [
        added(_PRODUCTS[0], -b, _PRODUCTS[1]),
        added(_PRODUCTS[2], -b, _PRODUCTS[3]),
        added(first := _PRODUCTS[0] - b * _PRODUCTS[1], -a, second := _PRODUCTS[2] - b * _PRODUCTS[3]),
        alike(_residuals, first - a * second),
    ],
)

SQUARED_NORM = Sum(j, 1, n, X(theta, D, j) ** 2)
SECOND_MOMENT = [
    *JOINT_LAW,
    coordinatewise(n, measurable(X(theta, D, j))),
    *converges(_density * SQUARED_NORM),
]
_IN_RANGE, _MOMENTS = [i >= 1, i <= n, k >= 1, k <= n], (_Xi, _Xi * _Xk)
moments = step(
    "lib-moments-exist",
    "If the squared norm has an expectation, so have the coordinates and their products",
    given=[*SECOND_MOMENT, *_IN_RANGE],
    states=[*map(exists, _MOMENTS)],
    instances=VECTORS,
    by=lambda: [
        *_unit_mass(),
        have(
            surely([weighted_size(term) <= _density + _density * SQUARED_NORM for term in _MOMENTS]),
            *(have(term**2 <= SQUARED_NORM) for term in (_Xi, _Xk)),
            have(small := [Abs(term) <= 1 + SQUARED_NORM for term in _MOMENTS]),
            because(_density >= 0, *small),
        ),
        *(dominated_by(term, _density, _density * SQUARED_NORM) for term in _MOMENTS),
    ],
)


def has_moments(size: Any, vector: Any, matrix: Any) -> Any:
    product = vector(theta, D, i) * vector(theta, D, k)
    return entrywise(size, [exists(product), Eq(matrix(i, k), expected(product))])


mean_vector = define(
    "def-mean-vector",
    "The expectation of a vector X(θ, D) of n coordinates",
    "mean_vector",
    (*JOINT, n, X),
    Fn(j, If([j >= 1, j <= n], expected(X(theta, D, j)), 0)),
    latex=r"\mathbb{{E}}\left[{4}\right]",
)
MEAN = mean_vector(*JOINT, n, X)
CENTRED = Fn((theta, D, j), X(theta, D, j) - MEAN(j))
_centred = CENTRED(theta, D, i) * CENTRED(theta, D, k)
covariance = define(
    "def-covariance",
    "The covariance matrix of X(θ, D)",
    "Cov",
    (*JOINT, n, X),
    Fn((i, k), If(_IN_RANGE, expected(_centred), 0)),
    latex=r"\operatorname{{Cov}}\left({4}\right)",
)
COVARIANCE = covariance(*JOINT, n, X)
covariance_entries = step(
    "lib-covariance-entries",
    "A covariance is the expected product less the product of the expectations",
    given=[*SECOND_MOMENT, *_IN_RANGE],
    states=[
        exists(_centred),
        Eq(COVARIANCE(i, k), expected(_centred)),
        Eq(COVARIANCE(i, k), expected(_Xi * _Xk) - MEAN(i) * MEAN(k)),
    ],
    instances=VECTORS,
    by=lambda: [
        use(moments),
        use(moments, i=k),
        use(constant, c=1),
        use(residuals, G=Fn((theta, D), 1), a=MEAN(i), b=MEAN(k)),
        have([Eq(MEAN(i), expected(_Xi)), Eq(MEAN(k), expected(_Xk))], unfold(mean_vector)),
        unfold(covariance),
    ],
)
centred_moments = step(
    "lib-centred-moments",
    "The covariance holds the second moments of the centred vector",
    given=SECOND_MOMENT,
    states=has_moments(n, CENTRED, COVARIANCE),
    instances=VECTORS,
    by=lambda: [use(covariance_entries)],
)
_reading = Sum(j, 1, n, v(j) * CENTRED(theta, D, j))
_row = Sum(k, 1, n, v(k) * _centred)
_rows = Sum(i, 1, n, v(i) * _row)
covariance_semidefinite = step(
    "lib-covariance-semidefinite",
    "A covariance matrix is positive semidefinite",
    given=[n >= 0, *SECOND_MOMENT],
    states=forms.semidefinite(n, COVARIANCE),
    instances=VECTORS,
    by=lambda: [
        use(centred_moments),
        have(symmetric(n, COVARIANCE), unfold(covariance)),
        unfold(forms.loewner),
        have(
            ForAll(v, [], forms.quadratic(n, forms.scalar_matrix(0), v) <= forms.quadratic(n, COVARIANCE, v)),
            use(forms.scalar_form, c=0),
            have(
                ForAll(
                    i,
                    _IN_RANGE[:2],
                    [exists(_row), Eq(expected(_row), Sum(k, 1, n, v(k) * COVARIANCE(i, k)))],
                ),
                use(of_sum, X=Fn((theta, D, k), _centred)),
                have(
                    Eq(Sum(k, 1, n, v(k) * expected(_centred)), Sum(k, 1, n, v(k) * COVARIANCE(i, k))),
                    termwise(k),
                ),
            ),
            use(of_sum, X=Fn((theta, D, i), _row)),
            use(constant, c=0),
            have(surely(_rows >= 0), have(Eq(_rows, _reading**2), expand())),
            use(monotone, F=Fn((theta, D), _rows), G=Fn((theta, D), 0)),
            have(
                Eq(forms.quadratic(n, COVARIANCE, v), Sum(i, 1, n, v(i) * expected(_row))),
                unfold(forms.quadratic),
                termwise(i, expand(Sum(k, 1, n, v(i) * COVARIANCE(i, k) * v(k)))),
            ),
        ),
    ],
)
covariance_trace = step(
    "lib-covariance-trace",
    "The trace of the covariance is at most the expected squared norm",
    given=[n >= 0, *SECOND_MOMENT],
    states=[Le(0, trace(n, COVARIANCE)), trace(n, COVARIANCE) <= expected(SQUARED_NORM)],
    instances=VECTORS,
    by=lambda: [
        have(coordinatewise(n, exists(X(theta, D, j) ** 2)), use(moments, i=j, k=j)),
        use(of_sum, v=Fn(j, 1), X=Fn((theta, D, j), X(theta, D, j) ** 2)),
        have(
            trace(n, COVARIANCE) <= Sum(j, 1, n, expected(X(theta, D, j) ** 2)),
            termwise(j, use(covariance_entries, i=j, k=j)),
        ),
        have(Le(0, trace(n, COVARIANCE)), unfold(covariance, expectation, probability), termwise(j)),
    ],
)
