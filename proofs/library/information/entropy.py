"""Differential entropy, as the least expected surprise: shifts, conditioning, and the normal ceiling."""

from .notation import *
from ..matrices.elimination import det
from ..matrices.notation import M, minus
from . import expectations, normal, subdensities
from .expectations import COVARIANCE, JOINT, SECOND_MOMENT, F, G, X, exists, expected, surely
from .quadrature import spread_value
from .subdensities import box, r, subdensity

# A statistic S of the data is a table again. A kernel gives a density for each value of it.
S, T = function("S", D, i, j), function("T", D, i, j)
kernel, rival, shift = (
    letter(function("kernel", v, D), "q"),
    letter(function("rival", v, D), r"\tilde{q}"),
    letter(function("shift", D, j), r"\zeta"),
)
PARAMETER = Fn((theta, D, j), theta(j))
NOTHING, DATA = Fn((D, i, j), 0), Fn((D, i, j), D(i, j))
SEEN = Fn((i, j), S(D, i, j))


def below_log(term: Any, value: Any) -> Any:
    """Wherever the data can occur."""
    return surely(Implies(family(theta, D) > 0, exp(term) <= value))


predicts = define(
    "def-predicts",
    "The kernel is a subdensity for each value of S, and G is at most its logarithm at X",
    "predicts",
    (*JOINT, n, X, S, kernel, G),
    [
        ForAll(D, Support(base, D), subdensity(n, Fn(v, kernel(v, SEEN)))),
        below_log(G(theta, D), kernel(Fn(j, X(theta, D, j)), SEEN)),
    ],
    latex=r"{6} \text{{ predicts }} {4} \text{{ in dimension }} {3} \text{{ from }} {5} \text{{ with log"
    r" at least }} {7}",
    called="prediction",
)


def _least(*setting: Any) -> Any:
    is_score = [expectations.has_expectation(*setting[:3], G), Exists(kernel, predicts(*setting, kernel, G))]
    return Inf(G, is_score, exp(-expectations.expectation(*setting[:3], G)))


spread_given = define(
    "def-spread-given-data",
    "The exponential of the differential entropy of X(θ, D), given a statistic S of the data",
    "spread_given",
    (*JOINT, n, X, S),
    _least(*JOINT, n, X, S),
    evaluator=spread_value,
    latex=r"e^{{h_{{{3}}}\left({4} \mid {5}\right)}}",
    called="the conditional entropy",
    note=(
        "h(X | S) is the infimum of E[−log q(X | S)] over all subdensities q, with an integrable bound −G "
        "in place of −log q. By Gibbs' inequality none does better than the conditional density, and its "
        "truncations come as near as one likes. If there is no density, q can pile up on a null set, and the "
        "exponential is 0. An entropy of +∞ is not defined."
    ),
)
spread = define(
    "def-spread",
    "The exponential of the differential entropy of X(θ, D), which is 0 for a singular law",
    "spread",
    (*JOINT, n, X),
    spread_given(*JOINT, n, X, NOTHING),
    latex=r"e^{{h_{{{3}}}\left({4}\right)}}",
    called="the entropy",
)

# Each coordinate is seen through one sign, which leans its way with strength a. The shift weighs that sign
# by b, and the first sign by p.
UNIT = 2 * theta(j) / r(j)
NOISY_SIGNS = {
    "prior": box(n, r),
    "base": Bind(u, Product(j, n, Bernoulli(Rational(1, 2))), Point(Fn((i, j), 2 * u(j) - 1))),
    "family": Fn((theta, D), exp(Sum(j, 1, n, log(1 + a * D(1, j) * (3 * UNIT - UNIT**3) / 2)))),
    "shift": Fn((D, j), r(j) * (b * D(1, j) + p * D(1, 1))),
    "X": Fn((theta, D, j), theta(j) - shift(D, j)),
    "S": DATA,
} | {"n": 1, "r": [2], "a": "1/4", "b": "1/20", "p": 0, "c": 0}
SIGNS = Instances([NOISY_SIGNS, NOISY_SIGNS | {"S": NOTHING}])
_SCORES = {"kernel": Fn((v, D), exp(-pi * v(1) ** 2)), "G": Fn((theta, D), -4 * X(theta, D, 1) ** 2 - 1)}
_SCORED = Instances([NOISY_SIGNS | _SCORES | {"T": NOTHING}])

_HERE = spread_given(*JOINT, n, X, S)
by_prediction = step(
    "lib-entropy-at-most",
    "The entropy is at most the expected surprise of any subdensity",
    given=[exists(G(theta, D)), predicts(*JOINT, n, X, S, kernel, G)],
    states=[Le(0, _HERE), _HERE <= exp(-expected(G(theta, D)))],
    instances=_SCORED,
    by=lambda: [unfold(spread_given), bounded(_least(*JOINT, n, X, S), 0, G, F)],
)


def at_least(left: Any, bound: Any, score: Any, *rules: Any) -> Any:
    """A lower bound on a spread that has this score. The rules show it for a score F of any `rival`."""
    setting = left.args
    named = obtain(rival, predicts(*setting, rival, F))
    return have(bound <= left, unfold(left), bounded(_least(*setting), bound, score, F, named, *rules))


_coarse, _LESS_SEEN = Fn((D, i, j), T(SEEN, i, j)), Fn((i, j), T(SEEN, i, j))
SHIFTED = Fn((theta, D, j), X(theta, D, j) - shift(SEEN, j))


def _carried(old: Any, coarser: Any = T) -> Any:
    return Fn((v, D), old(Fn(j, v(j) + shift(D, j)), Fn((i, j), coarser(D, i, j))))


_carries_over = step(
    "lib-prediction-carries-over",
    "A prediction from a function of S is one from S, also after a shift that S determines",
    given=[predicts(*JOINT, n, X, _coarse, kernel, G)],
    states=predicts(*JOINT, n, SHIFTED, S, _carried(kernel), G),
    instances=_SCORED,
    by=lambda: [
        unfold(predicts),
        have(
            ForAll(D, Support(base, D), subdensity(n, Fn(v, _carried(kernel)(v, SEEN)))),
            use(subdensities.translated, q=Fn(v, kernel(v, _LESS_SEEN)), g=Fn(j, shift(SEEN, j))),
        ),
    ],
)
_finer = spread_given(*JOINT, n, SHIFTED, S)
by_finer_statistic = step(
    "lib-entropy-finer-statistic",
    "Knowing S leaves no more entropy than knowing a function of it, also after a shift that S determines",
    given=[exists(G(theta, D)), *_carries_over.given],
    states=_finer <= spread_given(*JOINT, n, X, _coarse),
    instances=_SCORED,
    by=lambda: [
        at_least(
            spread_given(*JOINT, n, X, _coarse),
            _finer,
            G,
            use(_carries_over, kernel=rival, G=F),
            use(by_prediction, X=SHIFTED, kernel=_carried(rival), G=F),
        )
    ],
)

_about = Fn((theta, D, j), X(theta, D, j) - u(j))
_normal = Fn((v, D), exp(-normal.normal_surprise(n, M, c, minus(v, u))))
_surprise = normal.normal_surprise(n, M, c, Fn(j, _about(theta, D, j)))
_score = Fn((theta, D), -_surprise)
_MATCHED = {"u": expectations.MEAN, "M": COVARIANCE}
by_normal = step(
    "lib-normal-predicts",
    "The normal law with the same second moments about u predicts X, at no more than its own entropy",
    given=[
        n >= 0,
        *expectations.JOINT_LAW,
        expectations.has_moments(*JOINT, n, _about, M),
        det(n, M) <= exp(c),
    ],
    states=[
        exists(-_surprise),
        predicts(*JOINT, n, X, S, _normal, _score),
        -expected(-_surprise) <= normal.ceiling_at(n, c),
    ],
    instances=Instances([NOISY_SIGNS | _MATCHED]),
    by=lambda: [
        use(normal.expected_surprise, X=_about),
        use(expectations.constant, c=0),
        expectations.added(0, -1, _surprise),
        have(
            predicts(*JOINT, n, X, S, _normal, _score),
            use(normal.is_subdensity),
            use(subdensities.translated, q=normal.NORMAL, g=Fn(j, -u(j))),
            unfold(predicts),
        ),
    ],
)
_determinant, _AMPLE = det(n, COVARIANCE), Abs(det(n, COVARIANCE))


def _prediction(level: Any) -> dict[str, Any]:
    values = {c: level, u: expectations.MEAN, M: COVARIANCE}
    return {"kernel": _normal.subs(values), "G": _score.subs(values)}


def _predicted(statistic: Any, level: Any = _AMPLE) -> list[Any]:
    """A second moment gives a prediction, so that the entropy is below +∞."""
    return [use(expectations.centred_moments), use(by_normal, S=statistic, c=level, **_MATCHED)]


_PREDICTION = _prediction(_AMPLE)
_CARRIED = _PREDICTION | {"kernel": _carried(_PREDICTION["kernel"], DATA)}
_SOURCE = "Cover and Thomas, ch. 8. A second moment keeps the entropy below +∞."
translation = step(
    "cite-entropy-translation",
    "A shift by a function of the statistic keeps the conditional differential entropy",
    given=[n >= 0, *SECOND_MOMENT],
    states=Eq(_finer, _HERE),
    instances=SIGNS,
    note=_SOURCE,
    by=lambda: [
        *_predicted(S),
        use(_carries_over, T=DATA, **_PREDICTION),
        use(by_finer_statistic, T=DATA, **_PREDICTION),
        use(by_finer_statistic, T=DATA, X=SHIFTED, shift=Fn((D, j), -shift(D, j)), **_CARRIED),
    ],
)
SPREAD = spread(*JOINT, n, X)
conditioning_reduces = step(
    "cite-conditioning-reduces-entropy",
    "Conditioning does not increase differential entropy",
    given=[n >= 0, *SECOND_MOMENT],
    states=_HERE <= SPREAD,
    instances=SIGNS,
    note=_SOURCE,
    by=lambda: [*_predicted(NOTHING), use(by_finer_statistic, T=NOTHING, shift=Fn((D, j), 0), **_PREDICTION)],
)
# A singular covariance would allow any level, also one that is too small for the entropy.
_LEVEL = If(_determinant > 0, log(_determinant), 2 * (log(SPREAD) - normal.ceiling_at(n, 0)) - 1)
_BELOW = log(SPREAD) <= normal.ceiling_at(n, c)
gaussian_maximum = step(
    "cite-gaussian-maximum-entropy",
    "No law has more differential entropy than the Gaussian with its covariance",
    given=[n >= 0, *SECOND_MOMENT, Lt(0, SPREAD)],
    states=[Lt(0, _determinant), log(SPREAD) <= (n * log(2 * pi * exp(1)) + log(_determinant)) / 2],
    instances=SIGNS,
    note=_SOURCE,
    by=lambda: [
        obtain(c, Eq(c, _LEVEL), at(_LEVEL)),
        when(
            _determinant > 0,
            have(_determinant <= exp(c), because(_determinant > 0, Eq(c, log(_determinant)))),
        ),
        *_predicted(NOTHING, c),
        have(_BELOW, use(by_prediction, S=NOTHING, **_prediction(c)), unfold(spread)),
        have(_determinant > 0),
        because(_BELOW, _determinant > 0, Eq(c, log(_determinant))),
    ],
)
