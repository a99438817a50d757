"""Expectations over a parameter and the data: when they exist, linearity, and the moments of a vector."""

from .notation import *
from ..matrices import forms
from ..matrices.forms import quadratic
from ..matrices.notation import M, coordinatewise, entrywise, trace, with_values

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
    inline=True,
)
has_expectation = define(
    "def-has-expectation",
    "G is measurable, and its expectation converges absolutely",
    "has_expectation",
    (*JOINT, G),
    [measurable(_G), *converges(_density * _G), *converges(Abs(_density * _G))],
    latex=r"{3} \text{{ has an expectation}}",
    called="the joint law",
)


def expected(term: Any) -> Any:
    return expectation(*JOINT, Fn((theta, D), term))


def exists(term: Any) -> Any:
    return has_expectation(*JOINT, Fn((theta, D), term))


def weighted_size(term: Any) -> Any:
    return Abs(_density * term)


_VALUES = {"v": [1, -2], "n": 2, "i": 1, "k": 2, "c": 2, "K": Fn((theta, D), 9 + D(1, 1))}
VECTORS = leanings(
    F=Fn((theta, D), 5 + theta(1) * D(1, 1)),
    G=Fn((theta, D), theta(1) + D(1, 1) / 2),
    X=Fn((theta, D, j), theta(1) + j * D(1, 1) + 1),
    **_VALUES,
)
_above, _bound = a * _F + b * _K, a * Mean(D, base, _F) + b * Mean(D, base, _K)
_means = Mean(D, base, _density * _G), Mean(D, base, weighted_size(_G))
by_domination = step(
    "lib-expectation-dominated",
    "An expectation exists if the weighted function is at most a combination of two whose means do",
    given=[
        HAS_MIXTURE[0],
        measurable(_G),
        surely(Le(weighted_size(_G), _above)),
        *converges(_F),
        *converges(_K),
    ],
    states=exists(_G),
    instances=VECTORS,
    by=lambda: [
        have(each([Integrable(*mean.args) for mean in _means]), dominate(_means[0], D, _above)),
        have(each([_means[0] <= _bound, -_means[0] <= _bound, _means[1] <= _bound])),
        *(dominate(Mean(theta, prior, mean), theta, _bound) for mean in _means),
    ],
)


def dominated_by(term: Any, first: Any, second: Any, a: Any = 1, b: Any = 1) -> Any:
    F, G, K = (Fn((theta, D), each) for each in (first, term, second))
    return use(by_domination, F=F, G=G, K=K, a=a, b=b)


_UNIT_MASS = unfold(probability), dominate(Mean(theta, prior, Mean(D, base, _density)), theta, 1)
constant = step(
    "lib-expectation-constant",
    "A constant is its own expectation",
    given=JOINT_LAW,
    states=[exists(c), Eq(expected(c), c)],
    instances=VECTORS,
    by=lambda: [*_UNIT_MASS, dominated_by(c, _density, 0, a=Abs(c))],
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
    ],
)


def added(first: Any, factor: Any, second: Any) -> Any:
    return use(linear, F=Fn((theta, D), first), a=factor, G=Fn((theta, D), second))


_Xi, _Xk = X(theta, D, i), X(theta, D, k)
_PRODUCTS = _Xi * _Xk, _Xi * _G, _Xk * _G, _G**2
_residuals, _parts = (_Xi - a * _G) * (_Xk - b * _G), [*map(expected, _PRODUCTS)]
residuals = step(
    "lib-expectation-of-residuals",
    "The product of two coordinates, each less a multiple of G",
    given=[HAS_MIXTURE[0], *map(exists, _PRODUCTS)],
    states=[
        exists(_residuals),
        Eq(expected(_residuals), _parts[0] - b * _parts[1] - a * _parts[2] + a * b * _parts[3]),
    ],
    instances=VECTORS,
    by=lambda: [
        added(_PRODUCTS[0], -b, _PRODUCTS[1]),
        added(_PRODUCTS[2], -b, _PRODUCTS[3]),
        added(_PRODUCTS[0] - b * _PRODUCTS[1], -a, _PRODUCTS[2] - b * _PRODUCTS[3]),
    ],
)

SQUARED_NORM = Sum(j, 1, n, X(theta, D, j) ** 2)
_weighted_norm = _density * SQUARED_NORM
SECOND_MOMENT = [*JOINT_LAW, coordinatewise(n, measurable(X(theta, D, j))), *converges(_weighted_norm)]
_IN_RANGE, _MOMENTS = [i >= 1, i <= n, k >= 1, k <= n], (_Xi, _Xi * _Xk)
moments = step(
    "lib-moments-exist",
    "If the squared norm has an expectation, so have the coordinates and their products",
    given=[*SECOND_MOMENT, *_IN_RANGE],
    states=[*map(exists, _MOMENTS)],
    instances=VECTORS,
    by=lambda: [
        *_UNIT_MASS,
        have(
            surely([weighted_size(term) <= _density + _weighted_norm for term in _MOMENTS]),
            *(have(term**2 <= SQUARED_NORM) for term in (_Xi, _Xk)),
        ),
        *(dominated_by(term, _density, _weighted_norm) for term in _MOMENTS),
    ],
)


has_moments = define(
    "def-has-moments",
    "The first n coordinates of X have the second moments M",
    "has_moments",
    (*JOINT, n, X, M),
    entrywise(n, [exists(_Xi * _Xk), Eq(M(i, k), expected(_Xi * _Xk))]),
    latex=r"{4} \text{{ has the second moments }} {5} \text{{ in dimension }} {3}",
    called="the second moment",
)
_MATRIX = Fn((i, k), expected(_Xi * _Xk))
SECOND_MOMENTS = with_values(VECTORS, M=_MATRIX)
mean_vector = define(
    "def-mean-vector",
    "The expectation of a vector X(θ, D) of n coordinates",
    "mean_vector",
    (*JOINT, n, X),
    Fn(j, If([j >= 1, j <= n], expected(X(theta, D, j)), 0)),
    latex=r"\mathbb{{E}}_{{{3}}}\left[{4}\right]",
    called="the mean vector",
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
    latex=r"\operatorname{{Cov}}_{{{3}}}\left({4}\right)",
    called="the covariance",
)
COVARIANCE = covariance(*JOINT, n, X)
_by_moments = Eq(COVARIANCE(i, k), expected(_Xi * _Xk) - MEAN(i) * MEAN(k))
centred_moments = step(
    "lib-covariance-entries",
    "A covariance is a second moment of the centred vector, and that of X less the product of the means",
    given=SECOND_MOMENT,
    states=[has_moments(*JOINT, n, CENTRED, COVARIANCE), entrywise(n, _by_moments)],
    instances=VECTORS,
    by=lambda: [
        have(
            entrywise(n, [exists(_centred), Eq(COVARIANCE(i, k), expected(_centred)), _by_moments]),
            *(use(moments, i=index) for index in (i, k)),
            use(constant, c=1),
            use(residuals, G=Fn((theta, D), 1), a=MEAN(i), b=MEAN(k)),
            unfold(covariance),
        )
    ],
)
_given_theta = quadratic(n, Fn((i, k), Mean(D, base, _density * _Xi * _Xk)), v)
_form = quadratic(n, Fn((i, k), _Xi * _Xk), v)
_square, _reading = Mean(D, base, _density * _form), Sum(j, 1, n, v(j) * X(theta, D, j))
_not_negative = have(_square >= 0, termwise(D, have(Eq(_form, _reading**2), expand())))
semidefinite = step(
    "lib-moments-semidefinite",
    "A matrix of second moments is positive semidefinite",
    given=[PROBABILITIES, has_moments(*JOINT, n, X, M)],
    states=forms.semidefinite(n, M),
    instances=SECOND_MOMENTS,
    by=lambda: [
        unfold(has_moments),
        have(
            ForAll(v, [], quadratic(n, forms.scalar_matrix(0), v) <= quadratic(n, M, v)),
            use(forms.scalar_form, c=0),
            unfold(quadratic, expectation, has_expectation, probability),
            chain(
                quadratic(n, M, v),
                ("==", quadratic(n, _MATRIX, v)),
                ("==", Mean(theta, prior, _given_theta), expand()),
                (">=", 0, termwise(theta, have(Eq(_given_theta, _square), expand()), _not_negative)),
            ),
        ),
    ],
)
_trace = trace(n, COVARIANCE)
covariance_trace = step(
    "lib-covariance-trace",
    "The trace of the covariance is at most the expected squared norm",
    given=SECOND_MOMENT,
    states=[Le(0, _trace), _trace <= expected(SQUARED_NORM)],
    instances=VECTORS,
    by=lambda: [
        use(centred_moments),
        chain(
            0,
            ("<=", _trace, unfold(covariance, expectation, probability)),
            ("<=", trace(n, _MATRIX)),
            ("==", expected(SQUARED_NORM), unfold(expectation, has_expectation), expand()),
        ),
    ],
)
