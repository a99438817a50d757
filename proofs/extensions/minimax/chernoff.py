"""Given the inputs the marks are independent, so their noise has exponential moments.

That is worth more to a strong sign than its variance alone. The noise of the inputs is small, and for it
the variance is enough.
"""

from sympy import cosh, tanh

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.probability import hoeffding
from ...library.probability.products import moments_bounded
from ...paper.memory.curvature import sigma_lipschitz
from ...paper.memory.geometry import lag_count, orthogonality
from . import variance as noises
from .decoding import cost, lam, loss_parabola, sign_cost, sign_loss
from .moments import MARKS, centred, feature_square, inputs_are_signs
from .statistic import EXAMPLE, SMALL, SQUARES, response, within
from .variance import COLUMN, SIGNED, fluctuation, input_noise, over_both, over_signs, over_source

_log_tangent = step(
    "aux-chernoff-log-tangent",
    "The logarithm lies below each tangent",
    given=[x > 0, y > 0],
    states=log(x) <= log(y) + x / y - 1,
)

_margin, _scaled = lam * (z + b * noise(f)), Fn(t, -2 * lam * b * f(t))
_odds, _most = exp(-2 * _margin), exp(-2 * lam * (z - lam))
_moment, _chance = over_coins(exp(noise(_scaled))), sigma(logits(j))
_hoeffding = [
    have(
        each_lag(Mean(x, MARKS(j), exp(centred(_scaled)(j, x))) <= exp(_scaled(j) ** 2 / 8)),
        use(hoeffding.centred, mu=MARKS(j), f=Fn(x, x - _chance), a=-_chance, b=1 - _chance, s=_scaled(j)),
    ),
    use(moments_bounded, n=T, laws=MARKS, u=Fn(j, _scaled(j) ** 2 / 8), term=centred(_scaled)),
    have(Eq(Sum(j, 1, T, _scaled(j) ** 2 / 8), (lam * b) ** 2 * inner(f, f, T) / 2), termwise(j)),
    unfold(coins),
]
_mean_loss, _least = over_coins(sign_loss(_margin)), sign_loss(lam * (z - lam))
_marks_averaged = step(
    "aux-chernoff-averaged",
    "In standard errors, the marks cost a sign at most λ of its signal",
    given=[T >= 0, Eq(b**2 * inner(f, f, T), 4)],
    states=_mean_loss <= _least,
    instances=varied({"T": 2, "f": [1, -1], "b": sqrt(2), "logits": [1, "-1/2"], "lam": "1/2", "z": 2}),
    by=lambda: [
        have(
            Eq(over_coins(_odds), exp(-2 * lam * z) * _moment),
            termwise(Y, have(Eq(noise(_scaled), -2 * lam * b * noise(f)), termwise(t))),
        ),
        have(_moment <= exp(2 * lam**2), *_hoeffding),
        have(Eq(exp(-2 * lam * z) * exp(2 * lam**2), _most)),
        have(
            _mean_loss <= _least + (1 + over_coins(_odds)) / (1 + _most) - 1,
            termwise(Y, use(_log_tangent, x=(1 + _odds) / 2, y=(1 + _most) / 2)),
        ),
    ],
)

# The coefficients are ±f·rho, where the entries of rho are shares of the amplitudes f.
DRAWN = times(f, SIGNED)
_eta, _present = logit(DRAWN, U, t), Sum(t, 1, T, indicator(j <= t))
# Each round moves the mean of S_j by at most a quarter of its logit.
_small_response = [
    have(Eq(sigma(0), HALF), unfold(sigma)),
    have(
        over_inputs(response(DRAWN) ** 2) <= indicator(j <= t) * over_inputs(_eta**2) / 16,
        termwise(
            U,
            use(inputs_are_signs),
            use(feature_square),
            have((sigma(_eta) - HALF) ** 2 <= _eta**2 / 16, use(sigma_lipschitz, a=0, b=_eta)),
        ),
    ),
    use(orthogonality, theta=DRAWN),
    have(inner(DRAWN, DRAWN, t) <= inner(f, f, T), termwise(k, at(k))),
]

drawn_within = step(
    "aux-lower-within",
    "Signed shares of the amplitudes are within them",
    given=[each_lag([f(j) >= 0, Le(Abs(rho(j)), 1)])],
    states=ForAll(eps, Support(signs(T), eps), within(DRAWN)),
    instances=SMALL,
    by=lambda: [unfold(signs)],
)
_spread = over_both(input_noise(DRAWN) ** 2)
_input_variance = [
    use(noises.deviations_add, rho=times(f, rho)),
    have(
        Sum(t, 1, T, over_both(response(DRAWN) ** 2)) <= q * _present / 16,
        termwise(
            (t, eps),
            use(drawn_within),
            have(over_inputs(response(DRAWN) ** 2) <= indicator(j <= t) * q / 16, *_small_response),
        ),
    ),
    use(lag_count),
]

_lean, _curve = lam * (y - lam), tanh(c) / (2 * c)
_SIGN = [s > 0, Eq(4 * s**2, rounds(T, j)), Eq(M, 2)]
_EXAMPLES = varied(EXAMPLE | {"M": 2, "y": 2, "lam": "1/2", "c": 1, "a": _curve}, {"j": 2, "p": -1})


def _parabola(mean: Any, square: Any, sign: Any) -> Any:
    """A bound on the cost, from the mean and the mean square of the inputs' noise."""
    slope_ = (2 * a * _lean - 1) * lam * sign / s
    return log(cosh(c)) - _lean + a * (_lean**2 - c**2 + lam**2 * square / s**2) + slope_ * mean


def _cost(coefficients: Any, sign: Any) -> Any:
    return cost(M, y, lam, fluctuation(coefficients) / s, sign)


_signal, _input_square = y + p * input_noise() / s, over_inputs(input_noise() ** 2)
_loss, _left = sign_loss(lam * (p * fluctuation() / s + y)), lam * (_signal - lam)
_given_inputs = chain(
    noises.over_marks(_cost(theta, p)),
    ("==", noises.over_marks(_loss), termwise(Y, use(sign_cost, w=fluctuation() / s))),
    ("<=", sign_loss(_left), use(_marks_averaged, logits=noises.true_logits(), f=COLUMN, b=p / s, z=_signal)),
    ("<=", _parabola(input_noise(), input_noise() ** 2, p), use(loss_parabola, b=1, s=c, x=_left)),
)
_given_signs = step(
    "aux-chernoff-mean",
    "The mean cost of a sign lies below a parabola in the noise of the inputs",
    given=[T >= 0, j >= 1, *_SIGN, Eq(p**2, 1), c > 0, Eq(2 * a * c, tanh(c))],
    states=over_source(_cost(theta, p)) <= _parabola(0, _input_square, p),
    instances=_EXAMPLES,
    by=lambda: [
        use(lag_count),
        have(
            over_source(_cost(theta, p)) <= _parabola(over_inputs(input_noise()), _input_square, p),
            termwise(
                U,
                use(inputs_are_signs),
                have(Eq(inner(COLUMN, COLUMN, T), _present), termwise(t, use(feature_square))),
                _given_inputs,
            ),
        ),
        use(noises.unbiased),
    ],
)

_mean_cost = over_signs(over_source(_cost(DRAWN, SIGNED(j)), DRAWN))
_square = _lean**2 + lam**2 * q / 4
tilted_sign = step(
    "aux-minimax-chernoff",
    "What a sign is worth by the exponential moments of the marks",
    given=[
        T >= 0,
        j >= 1,
        *drawn_within.given,
        SQUARES,
        *_SIGN,
        j <= T,
        Eq(rho(j) ** 2, 1),
        lam > 0,
        lam < y,
    ],
    states=_mean_cost + bounds.chernoff_information(y, lam, q) <= 0,
    instances=_EXAMPLES,
    by=lambda: [
        have(_square > 0, because(q >= 0, lam > 0, lam < y)),
        obtain(c, [c > 0, Eq(c, sqrt(_square))], at(sqrt(_square))),
        obtain(a, [a > 0, Eq(2 * a * c, tanh(c))], have(_curve > 0), at(_curve)),
        have(
            _mean_cost <= _parabola(0, _spread, 1),
            termwise(eps, use(inputs_are_signs), use(_given_signs, theta=DRAWN, p=SIGNED(j))),
        ),
        have(_spread / s**2 <= q / 4, *_input_variance),
        have(
            _parabola(0, _spread, 1) <= log(cosh(c)) - _lean,
            because(a > 0, _spread / s**2 <= q / 4, Eq(c**2, _square)),
        ),
    ],
)
