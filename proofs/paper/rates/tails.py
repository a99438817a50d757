"""Lemma E.1: the weighted tail energy of exponential and of polynomial radii."""

from sympy import Mul, Pow

from .notation import *
from ..memory.losses import tail_energy
from .evaluators import zeta_tail_value

SHORT_WINDOW = [h >= 1, 4 * h <= T]
SUMMABLE_SQUARES = s > Rational(1, 2)
exponential_energy, power_energy = tail_energy(EXPONENTIAL, T, h), tail_energy(POLYNOMIAL, T, h)
exponential_order, power_order = T * A**2 * exp(-2 * alpha * h), T * A**2 * h ** (1 - 2 * s)


def _window(length: int, horizon: int, rate: Any = "1/2", power: Any = 2, size: Any = "1/2") -> Any:
    return {"h": length, "T": horizon, "alpha": rate, "s": power, "A": size}


_WINDOWS = Instances(
    [
        _window(5, 1000),
        _window(1, 4),  # where the lower bounds are closest
        _window(1000, 10**12),  # and the upper ones
        _window(1, 4, 10, 10),
        _window(3, 12, "1/1000", "51/100", 7),
        _window(2, 40, 3, 1, "1e-6"),
    ],
    st.builds(
        lambda length, extra, rate, power: _window(length, 4 * length + extra, rate, power),
        st.integers(1, 6),
        st.integers(0, 20),
        rationals("1/10", 3, 29),
        rationals("3/5", 4, 17),
    ),
)

_ratio = constants.exponential_energy_upper(alpha)
_geometric = Sum(j, h + 1, n, exp(-2 * alpha * j))
_geometric_step = step(
    "aux-geometric-step",
    "A term of a geometric series is the difference of two of its remainders",
    given=[alpha > 0],
    states=Eq(exp(-2 * alpha * x), _ratio * exp(-2 * alpha * (x - 1)) - _ratio * exp(-2 * alpha * x)),
    instances=grid(alpha=("1/2", "1/100", 3), x=(2, 0, "-1/3")),
    by=list,
)
_geometric_sum = step(
    "aux-geometric-sum",
    "A finite geometric series",
    given=[alpha > 0, h <= n],
    states=Eq(_geometric, _ratio * exp(-2 * alpha * h) - _ratio * exp(-2 * alpha * n)),
    by=lambda: [induction(n, h, peel(_geometric), use(_geometric_step, x=n))],
)
_all_lags = Sum(j, h + 1, T, exp(-2 * alpha * j))
exponential_tail_upper = step(
    "eq-141",
    "The exponential tail is at most T times a geometric series",
    given=[alpha > 0, h >= 0, T >= 1],
    states=exponential_energy <= _ratio * exponential_order,
    instances=_WINDOWS,
    by=lambda: [
        have(_ratio > 0),
        have(_all_lags <= _ratio * exp(-2 * alpha * h), when(h <= T, use(_geometric_sum, n=T))),
        have(
            exponential_energy <= T * A**2 * _all_lags, unfold(tail_energy, rounds, exponential), termwise(j)
        ),
    ],
)

_first = rounds(T, h + 1) * A**2 * exp(-2 * alpha * (h + 1))
first_term = step(
    "step-E.4-first-term",
    "The first lag beyond the window has three quarters of the rounds, and its term bounds the tail below",
    given=SHORT_WINDOW,
    states=[Eq(rounds(T, h + 1), T - h), 3 * T / 4 <= T - h, _first <= exponential_energy],
    instances=_WINDOWS,
    by=lambda: [
        unfold(tail_energy, rounds, exponential),
        have(Sum(j, h + 1, h + 1, _first) <= exponential_energy, termwise(j)),
    ],
)
exponential_tail = step(
    "eq-139",
    "The exponential tail has the order of its first term",
    given=[alpha > 0, *SHORT_WINDOW],
    states=[
        constants.exponential_energy_lower(alpha) * exponential_order <= exponential_energy,
        exponential_energy <= _ratio * exponential_order,
    ],
    instances=_WINDOWS,
    by=lambda: [
        have(Eq(exp(-2 * alpha * (h + 1)), exp(-2 * alpha) * exp(-2 * alpha * h))),
        have(
            constants.exponential_energy_lower(alpha) * exponential_order <= exponential_energy,
            use(first_term),
        ),
        use(exponential_tail_upper),
    ],
)


def power_sum(first: Any, last: Any) -> Any:
    return Sum(j, first, last, j ** (-2 * s))


_remainder = Sup(n, n >= 0, power_sum(m + 1, n))
zeta_tail = define(
    "def-zeta-tail",
    "The series of j^(−2s) over the lags beyond m",
    "zeta_tail",
    (s, m),
    _remainder,
    evaluator=zeta_tail_value,
    latex=r"\sum_{{j > {1}}} j^{{-2 {0}}}",
)
_tail = constants.power_tail(s)
_power_step = step(
    "aux-power-step",
    "A power is at most its integral over the unit interval before it",
    given=[SUMMABLE_SQUARES, x > 1],
    states=x ** (-2 * s) <= _tail * (x - 1) ** (1 - 2 * s) - _tail * x ** (1 - 2 * s),
    instances=grid(s=(2, "51/100", 9), x=(2, "11/10", 1000)),
    by=lambda: [
        have(1 / x <= log(x) - log(x - 1)),
        have(Eq((x - 1) ** (1 - 2 * s), x * x ** (-2 * s) * exp((2 * s - 1) * (log(x) - log(x - 1))))),
        have(Eq(x ** (1 - 2 * s), x * x ** (-2 * s))),
        have(x + 2 * s - 1 <= x * exp((2 * s - 1) * (log(x) - log(x - 1)))),
    ],
)
_SERIES = Instances(
    [
        {"s": power, "m": first, "n": last}
        for power in (2, "3/5", 1)
        for first, last in ((3, 10), (1, 2), (40, 90))
    ]
)
_telescoped = step(
    "aux-power-telescoped",
    "A finite sum of powers is at most the integral",
    given=[SUMMABLE_SQUARES, m >= 1, m <= n],
    states=power_sum(m + 1, n) <= _tail * m ** (1 - 2 * s) - _tail * n ** (1 - 2 * s),
    instances=_SERIES,
    by=lambda: [induction(n, m, peel(power_sum(m + 1, n)), when(m < n, use(_power_step, x=n)))],
)
integral_test = step(
    "step-E.3-integral-test",
    "The series of j^(−2s) beyond m converges, and is at most the integral from m",
    given=[SUMMABLE_SQUARES, m >= 1, n >= 0],
    states=[power_sum(m + 1, n) <= zeta_tail(s, m), zeta_tail(s, m) <= _tail * m ** (1 - 2 * s)],
    instances=_SERIES,
    by=lambda: [
        unfold(zeta_tail),
        bounded(_remainder, _tail * m ** (1 - 2 * s), n, k, when(m <= k, use(_telescoped, n=k))),
    ],
)

_square = step(
    "aux-power-squared",
    "The square of a power",
    given=[x > 0],
    states=Eq(Mul(x**-s, x**-s, evaluate=False), x ** (-2 * s)),
    by=list,
)
power_tail_upper = step(
    "eq-142",
    "The polynomial tail is at most T times an integral",
    given=[SUMMABLE_SQUARES, h >= 1, T >= 1],
    states=[
        power_energy <= T * A**2 * zeta_tail(s, h),
        T * A**2 * zeta_tail(s, h) <= constants.power_energy_upper(s) * power_order,
    ],
    instances=_WINDOWS,
    by=lambda: [
        have(
            power_energy <= T * A**2 * power_sum(h + 1, T),
            unfold(tail_energy, rounds, polynomial),
            termwise(j, use(_square, x=j)),
        ),
        use(integral_test, m=h, n=T),
    ],
)

power_falls = step(
    "aux-power-falls",
    "A negative power falls",
    given=[s > 0, x > 0, x <= y],
    states=y ** (-2 * s) <= x ** (-2 * s),
    instances=grid(s=(2, "1/10"), x=(1, "1/3"), y=(2, x)),
    by=list,
)
_least_term = T * A**2 * Pow(2 * h, -2 * s, evaluate=False) / 2
dyadic = step(
    "step-E.4-dyadic",
    "Each of the lags h + 1 to 2h has half the rounds, and a radius at least that of lag 2h",
    given=[s > 0, *SHORT_WINDOW],
    states=h * _least_term <= power_energy,
    instances=_WINDOWS,
    by=lambda: [
        have(
            Sum(j, h + 1, 2 * h, _least_term) <= power_energy,
            unfold(tail_energy, rounds, polynomial),
            termwise(j, use(_square, x=j), when(j <= 2 * h, use(power_falls, x=j, y=2 * h))),
        )
    ],
)
power_tail = step(
    "eq-140",
    "The polynomial tail has the order of its integral",
    given=[SUMMABLE_SQUARES, *SHORT_WINDOW],
    states=[
        constants.power_energy_lower(s) * power_order <= power_energy,
        power_energy <= constants.power_energy_upper(s) * power_order,
    ],
    instances=_WINDOWS,
    by=lambda: [
        have(Eq(h * _least_term, constants.power_energy_lower(s) * power_order), because(h >= 1)),
        use(dyadic),
        use(power_tail_upper),
    ],
)

tail_lemma = result(
    "lem-E.1",
    "The orders of the exponential and polynomial tail sums",
    given=SHORT_WINDOW,
    states=[
        Implies(alpha > 0, And(*exponential_tail.states)),
        Implies(SUMMABLE_SQUARES, And(*power_tail.states)),
    ],
    instances=_WINDOWS,
    twins=[
        Twin("0.99 C_α", states=exponential_energy <= Rational(99, 100) * _ratio * exponential_order),
        Twin("0.99 C_s", states=power_energy <= Rational(99, 100) * _tail * power_order),
        Twin("h may pass T/4", given=[h >= 1], instances=Instances([_window(3, 4)])),
    ],
    by=lambda: [when(alpha > 0, use(exponential_tail)), when(SUMMABLE_SQUARES, use(power_tail))],
)
exponential_profile = restate("eq-62", "The truncation profile of exponential radii", exponential_tail)
power_profile = restate("eq-63", "The truncation profile of polynomial radii", power_tail)

_weighted = Sum(j, h + 1, n, (T - j + 1) * exp(-2 * alpha * j))


def _weighted_remainder(lag: Any) -> Any:
    return _ratio * exp(-2 * alpha * lag) * (T - lag - _ratio)


_weighted_sum = step(
    "aux-weighted-geometric-sum",
    "A finite geometric series with falling weights",
    given=[alpha > 0, h <= n],
    states=Eq(_weighted, _weighted_remainder(h) - _weighted_remainder(n)),
    instances=Instances([example | {"n": example["h"] + 3} for example in _WINDOWS.examples]),
    by=lambda: [induction(n, h, peel(_weighted), use(_geometric_step, x=n), have(_ratio > 0))],
)
exact_exponential_tail = step(
    "aux-exponential-tail-exact",
    "The exponential tail in closed form, with its finite-horizon terms",
    given=[alpha > 0, h >= 0, h <= T],
    states=Eq(exponential_energy, A**2 * (_weighted_remainder(h) - _weighted_remainder(T))),
    instances=_WINDOWS,
    by=lambda: [
        have(
            Eq(exponential_energy, A**2 * _weighted.subs(n, T)),
            unfold(tail_energy, rounds, exponential),
            termwise(j),
        ),
        use(_weighted_sum, n=T),
    ],
)
edge_terms = remark(
    "step-4.3-edge-terms",
    "Lemma E.1 holds the precise forms of (62) and (63)",
    "This points to the lemma and asserts nothing more.",
    tail_lemma,
)
