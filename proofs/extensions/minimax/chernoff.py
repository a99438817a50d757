"""Given the inputs the marks are independent, so their noise has exponential moments.

That is worth more to a strong sign than its variance alone. The noise of the inputs is small, and for it
the variance is enough.
"""

from sympy import cosh, tanh

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.probability.products import moments_bounded
from ...paper.basics.signs import lag_count, orthogonality
from ...paper.memory.curvature import loss_above, sigma_lipschitz
from .decoding import log_average
from .moments import MARKS, centred, feature_square, inputs_are_signs
from .scalars import cosh_tangent, tangent_gap
from .statistic import response
from .variance import (
    SIGNED,
    deviations_add,
    fluctuation,
    input_noise,
    over_signs_of,
    over_source,
    two_noises,
    unbiased,
)

lam = symbols("lam", real=True)

_EXAMPLES = varied(
    {"T": 2, "t": 2, "j": 1, "logits": [1, "-1/2"], "f": ["1/2", 2], "U": [1, -1], "q": "1/3"}
    | {"theta": ["1/2", "1/4"], "rho": ["1/2", "1/4"], "g": [1, 1], "a": "1/2", "b": -1, "p": 1}
    | {"s": sqrt(rounds(T, j)) / 2, "y": 2, "lam": "1/2"},
    {"j": 2},
)


def _coin(logit_: Any, slope_: Any) -> Any:
    return Mean(u, Bernoulli(sigma(logit_)), exp(slope_ * (u - sigma(logit_))))


coin_moment = step(
    "aux-chernoff-coin",
    "The exponential moment of one centred mark",
    states=Eq(_coin(z, x), exp(tangent_gap(z, z + x))),
    by=lambda: [
        have([sigma(z) > 0, sigma(z) < 1], unfold(sigma)),
        simplify(),
        have(Eq(sigma(z) * exp(x) + 1 - sigma(z), exp(psi(z + x) - psi(z))), unfold(sigma, psi)),
        unfold(tangent_gap),
    ],
)

_gap = Fn(j, tangent_gap(logits(j), logits(j) + f(j)))
mark_moment = step(
    "aux-chernoff-marks",
    "The exponential moment of a weighted sum of centred marks",
    given=[T >= 0],
    states=over_coins(exp(noise(f))) <= exp(Sum(j, 1, T, _gap(j))),
    instances=_EXAMPLES,
    by=lambda: [
        have(each_lag(_coin(logits(j), f(j)) <= exp(_gap(j))), use(coin_moment, z=logits(j), x=f(j))),
        use(moments_bounded, n=T, laws=MARKS, u=_gap, term=centred(f)),
        unfold(coins),
    ],
)

_column = Fn(t, feature(U, t, j))
_scaled = Fn(t, b * feature(U, t, j))
sub_gaussian = step(
    "aux-chernoff-hoeffding",
    "Given the inputs, S_j is sub-Gaussian with variance n_j/4",
    given=[T >= 0, j >= 1, are_signs(U)],
    states=over_coins(exp(a + b * noise(_column))) <= exp(a + b**2 * rounds(T, j) / 8),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Sum(t, 1, T, tangent_gap(logits(t), logits(t) + _scaled(t)))
            <= b**2 * Sum(t, 1, T, If(j <= t, 1, 0)) / 8,
            termwise(
                t,
                use(feature_square),
                use(loss_above, a=logits(t), b=logits(t) + _scaled(t), y=0),
                unfold(loss, tangent_gap),
            ),
        ),
        have(
            over_coins(exp(noise(_scaled))) <= exp(b**2 * rounds(T, j) / 8),
            use(lag_count),
            use(mark_moment, f=_scaled),
        ),
        have(
            Eq(over_coins(exp(a + b * noise(_column))), exp(a) * over_coins(exp(noise(_scaled)))),
            termwise(
                Y,
                have(Eq(noise(_scaled), b * noise(_column)), termwise(t)),
            ),
        ),
    ],
)

log_tangent = step(
    "aux-chernoff-log-tangent",
    "The logarithm lies below each tangent",
    given=[x > 0, y > 0],
    states=log(x) <= log(y) + x / y - 1,
)


def sign_cost(trust: Any, margin: Any) -> Any:
    """The log of the mean odds of both signs, when the statistic favours the true one by this margin."""
    return log_average(0, -2 * trust * margin)


def _margin(noise_: Any, sign: Any) -> Any:
    return noise_ * sign / s + y


_DEVIATION = [T >= 0, j >= 1, s > 0, Eq(4 * s**2, rounds(T, j))]
_true = Fn(t, logit(theta, U, t))
_cost = sign_cost(lam, _margin(fluctuation(), p))
_left = _margin(input_noise(theta), p) - lam
_odds, _mean_odds = exp(-2 * lam * _margin(fluctuation(), p)), exp(-2 * lam * _left)
_offset, _slope = -2 * lam * _margin(input_noise(theta), p), -2 * lam * p / s


def _over_marks(body: Any) -> Any:
    return over_coins(body).xreplace({logits: _true})


_split = exp(_offset + _slope * noise(_column)).xreplace({logits: _true})
marks_averaged = step(
    "aux-chernoff-averaged",
    "The marks cost a sign at most λ of its margin",
    given=[*_DEVIATION, are_signs(U), Eq(p**2, 1)],
    states=_over_marks(_cost) <= sign_cost(lam, _left),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            _over_marks(_odds) <= _mean_odds,
            have(
                Eq(_slope**2 * rounds(T, j), 16 * lam**2),
                because(s > 0, Eq(4 * s**2, rounds(T, j)), Eq(p**2, 1)),
            ),
            have(Eq(_over_marks(_odds), _over_marks(_split)), termwise(Y, use(two_noises))),
            use(sub_gaussian, a=_offset, b=_slope, logits=_true),
        ),
        have(
            _over_marks(_cost) <= sign_cost(lam, _left) + (1 + _over_marks(_odds)) / (1 + _mean_odds) - 1,
            termwise(Y, use(log_tangent, x=(1 + _odds) / 2, y=(1 + _mean_odds) / 2), unfold(log_average)),
        ),
    ],
)

_square = over_signs_of(over_inputs(input_noise(SIGNED) ** 2))
_responses = Sum(t, 1, T, response(theta) ** 2)
small_responses = step(
    "aux-chernoff-responses",
    "Each round moves the mean of S_j by about a quarter of its logit",
    given=[j >= 1, inner(theta, theta, T) <= q],
    states=over_inputs(_responses) <= q * rounds(T, j) / 16,
    instances=_EXAMPLES,
    by=lambda: [
        swap(over_inputs(_responses)),
        have(
            Sum(t, 1, T, over_inputs(response(theta) ** 2)) <= q * Sum(t, 1, T, If(j <= t, 1, 0)) / 16,
            termwise(
                t,
                have(
                    over_inputs(response(theta) ** 2)
                    <= If(j <= t, 1, 0) * over_inputs(logit(theta, U, t) ** 2) / 16,
                    termwise(
                        U, use(inputs_are_signs), use(feature_square), use(near_half, z=logit(theta, U, t))
                    ),
                ),
                use(orthogonality),
                have(inner(theta, theta, t) <= inner(theta, theta, T), termwise(k)),
            ),
        ),
        use(lag_count),
    ],
)
near_half = step(
    "aux-chernoff-near-half",
    "σ(z) is within |z|/4 of ½",
    states=(sigma(z) - HALF) ** 2 <= z**2 / 16,
    by=lambda: [use(sigma_lipschitz, a=0, b=z), have(Eq(sigma(0), HALF), unfold(sigma))],
)

input_variance = step(
    "aux-chernoff-inputs",
    "With fair signs on the coefficients, the noise of the inputs has variance at most q n_j/16",
    given=[j >= 1, inner(rho, rho, T) <= q],
    states=_square <= q * rounds(T, j) / 16,
    instances=_EXAMPLES,
    by=lambda: [
        use(deviations_add),
        have(
            deviations_add.states.rhs <= q * rounds(T, j) / 16,
            termwise(
                eps,
                use(inputs_are_signs),
                have(Eq(inner(SIGNED, SIGNED, T), inner(rho, rho, T)), termwise(k)),
                use(small_responses, theta=SIGNED),
            ),
        ),
    ],
)

cosh_curve = define(
    "def-cosh-curve", "The slope of log cosh in the square of its argument", "curve", (c,), tanh(c) / (2 * c)
)
_curve = cosh_curve(c)
cost_parabola = step(
    "aux-chernoff-parabola",
    "The cost of a sign lies below a parabola in its margin",
    given=[c > 0],
    states=[_curve > 0, log_average(0, -2 * x) <= log(cosh(c)) + _curve * (x**2 - c**2) - x],
    instances=varied({"c": 1, "x": 2}, {"x": -1}),
    by=lambda: [
        unfold(cosh_curve),
        have(_curve > 0),
        have(Eq(log_average(0, -2 * x), log(cosh(x)) - x), unfold(log_average)),
        use(cosh_tangent, a=c, z=x),
    ],
)

# The coefficients are ±f·rho, where the entries of rho are shares of the amplitudes f.
DRAWN = times(f, SIGNED)
_drawn = input_noise(DRAWN)
_lean = lam * (y - lam)
_mean_cost = over_signs_of(over_source(sign_cost(lam, _margin(fluctuation(j, DRAWN), SIGNED(j))), DRAWN))
_signed = over_signs_of(SIGNED(j) * over_inputs(_drawn))
_scaled_square = lam**2 * over_signs_of(over_inputs(_drawn**2)) / s**2
_SIGN = [*_DEVIATION, j <= T, Eq(rho(j) ** 2, 1), inner(times(f, rho), times(f, rho), T) <= q]
_SIGNS = varied(_EXAMPLES.examples[0] | {"f": ["1/2", "1/4"], "rho": [1, -1], "c": 1}, {"j": 2})
_parabola = (
    log(cosh(c))
    + _curve * (_lean**2 + _scaled_square - c**2)
    + (2 * _curve * _lean - 1) * lam * _signed / s
    - _lean
)
inputs_averaged = step(
    "aux-chernoff-mean",
    "The mean cost of a sign, where c bounds the root mean square of its margin",
    given=[*_SIGN, c > 0, _lean**2 + lam**2 * q / 4 <= c**2],
    states=_mean_cost <= log(cosh(c)) - _lean,
    instances=_SIGNS,
    by=lambda: [
        have(Eq(_signed, 0), termwise(eps, use(unbiased, theta=DRAWN))),
        have(
            _scaled_square <= lam**2 * q / 4,
            use(input_variance, rho=times(f, rho)),
            because(s > 0, Eq(4 * s**2, rounds(T, j)), input_variance.states.xreplace({rho: times(f, rho)})),
        ),
        have(
            _mean_cost <= _parabola,
            termwise(
                (eps, U),
                use(inputs_are_signs),
                have(Eq(SIGNED(j) ** 2, 1)),
                use(marks_averaged, theta=DRAWN, p=SIGNED(j)),
                use(cost_parabola, x=_lean + lam * _drawn * SIGNED(j) / s),
            ),
        ),
        use(cost_parabola, x=0),
        use(
            below_parabola,
            x=_mean_cost,
            y=log(cosh(c)) - _lean,
            a=_curve,
            z=_lean**2 + _scaled_square - c**2,
            b=(2 * _curve * _lean - 1) * lam / s,
            u=_signed,
        ),
    ],
)
below_parabola = step(
    "aux-chernoff-terms",
    "A term that is not positive, and one that is zero",
    given=[a > 0, z <= 0, Eq(u, 0), x <= y + a * z + b * u],
    states=x <= y,
    instances=varied({"a": 1, "z": -1, "u": 0, "b": 2, "x": 1, "y": 3}, {"z": 0}),
)

tilted_sign = step(
    "ext-minimax-chernoff",
    "What a sign is worth by the exponential moments of the marks",
    given=[*_SIGN, lam > 0, lam < y],
    states=_mean_cost + bounds.chernoff_information(y, lam, q) <= 0,
    instances=_SIGNS,
    by=lambda: [
        have(_lean**2 + lam**2 * q / 4 > 0, have(q >= 0), because(q >= 0, lam > 0, lam < y)),
        use(inputs_averaged, c=sqrt(_lean**2 + lam**2 * q / 4)),
    ],
)
