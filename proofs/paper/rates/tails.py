"""Lemma E.1: the weighted tail energy of exponential and of polynomial radii."""

from sympy import Pow

from .notation import *
from ...library.sums import integrals
from ..memory.losses import tail_energy

SHORT_WINDOW = [h >= 1, 4 * h <= T]
exponential_energy, power_energy = tail_energy(EXPONENTIAL, T, h), tail_energy(POLYNOMIAL, T, h)
exponential_order, power_order = T * A**2 * exp(-2 * alpha * h), T * A**2 * h ** (1 - 2 * s)


def _window(length: int, horizon: int, rate: Any = "1/2", power: Any = 2) -> Any:
    return {"h": length, "T": horizon, "alpha": rate, "s": power, "A": "1/2"}


# The lower bounds are closest at h = 1 and T = 4, and the upper ones at a long window and a longer horizon.
WINDOWS = grid(_window(5, 1000), _window(1, 4), _window(1000, 10**12), _window(1, 4, 3, "51/100"))
_DRAWS = st.builds(_window, st.integers(1, 6), st.integers(24, 40), *[rationals("3/5", 4, 17)] * 2)


def _rest(lag: Any) -> Any:
    return _ratio * exp(-2 * alpha * lag)


_ratio = constants.exponential_energy_upper(alpha)
BY_LAG = unfold(tail_energy, rounds, exponential, polynomial), termwise(j)
_geometric = Sum(j, h + 1, T, exp(-2 * alpha * j))
exponential_tail_upper = step(
    "eq-141",
    "The exponential tail is at most T times a geometric series",
    given=[alpha > 0, h >= 0, T >= 1],
    states=exponential_energy <= _ratio * exponential_order,
    instances=WINDOWS,
    by=lambda: [
        when(h <= T, have(Eq(_geometric, _rest(h) - _rest(T)), telescope(j, -_rest(j)))),
        have(_geometric <= _rest(h)),
        have(exponential_energy <= T * A**2 * _geometric, *BY_LAG),
    ],
)

_first = rounds(T, h + 1) * A**2 * exp(-2 * alpha * (h + 1))
first_term = step(
    "step-E.4-first-term",
    "The first lag beyond the window has three quarters of the rounds, and its term bounds the tail below",
    given=SHORT_WINDOW,
    states=[Eq(rounds(T, h + 1), T - h), 3 * T / 4 <= T - h, _first <= exponential_energy],
    instances=WINDOWS,
    by=lambda: [have(Sum(j, h + 1, h + 1, _first) <= exponential_energy, *BY_LAG)],
)
exponential_tail = step(
    "eq-139",
    "The exponential tail has the order of its first term",
    given=[alpha > 0, *SHORT_WINDOW],
    states=[
        constants.exponential_energy_lower(alpha) * exponential_order <= exponential_energy,
        exponential_energy <= _ratio * exponential_order,
    ],
    instances=WINDOWS,
    by=lambda: [have(exponential_tail.states[0], use(first_term)), use(exponential_tail_upper)],
)

_tail = constants.power_tail(s)
_integral = _tail * m ** (1 - 2 * s)
integral_test = step(
    "step-E.3-integral-test",
    "The series of j^(−2s) beyond m converges, and is at most the integral from m",
    given=[SUMMABLE_SQUARES, m >= 1, n >= 0],
    states=[power_sum(m + 1, n) <= zeta_tail(s, m), zeta_tail(s, m) <= _integral],
    by=lambda: [
        have(ForAll(k, k >= m, power_sum(m + 1, k) <= _integral), use(integrals.powers, p=2 * s, n=k)),
        unfold(zeta_tail),
        bounded(Sup(n, n >= 0, power_sum(m + 1, n)), _integral, n, k, at(k)),
    ],
)

power_tail_upper = step(
    "eq-142",
    "The polynomial tail is at most T times an integral",
    given=[SUMMABLE_SQUARES, h >= 1, T >= 1],
    states=[
        power_energy <= T * A**2 * zeta_tail(s, h),
        T * A**2 * zeta_tail(s, h) <= constants.power_energy_upper(s) * power_order,
    ],
    instances=WINDOWS,
    by=lambda: [have(power_energy <= T * A**2 * power_sum(h + 1, T), *BY_LAG), use(integral_test, m=h, n=T)],
)

_least_term = T * A**2 * Pow(2 * h, -2 * s, evaluate=False) / 2
dyadic = step(
    "step-E.4-dyadic",
    "Each of the lags h + 1 to 2h has half the rounds, and a radius at least that of lag 2h",
    given=[s > 0, *SHORT_WINDOW],
    states=h * _least_term <= power_energy,
    instances=WINDOWS,
    by=lambda: [have(Sum(j, h + 1, 2 * h, _least_term) <= power_energy, *BY_LAG)],
)
power_tail = step(
    "eq-140",
    "The polynomial tail has the order of its integral",
    given=[SUMMABLE_SQUARES, *SHORT_WINDOW],
    states=[
        constants.power_energy_lower(s) * power_order <= power_energy,
        power_energy <= constants.power_energy_upper(s) * power_order,
    ],
    instances=WINDOWS,
    by=lambda: [use(dyadic), use(power_tail_upper)],
)

tail_lemma = result(
    "lem-E.1",
    "The orders of the exponential and polynomial tail sums",
    given=SHORT_WINDOW,
    states=[
        Implies(alpha > 0, And(*exponential_tail.states)),
        Implies(SUMMABLE_SQUARES, And(*power_tail.states)),
    ],
    instances=Instances(WINDOWS.examples, _DRAWS),
    twins=[
        Twin("0.99 C_α", states=exponential_energy <= Rational(99, 100) * _ratio * exponential_order),
        Twin("0.99 C_s", states=power_energy <= Rational(99, 100) * _tail * power_order),
        Twin("h may pass T/4", given=[h >= 1], instances=Instances([_window(3, 4)])),
    ],
    by=lambda: [when(alpha > 0, use(exponential_tail)), when(SUMMABLE_SQUARES, use(power_tail))],
)
restate("eq-62", "The truncation profile of exponential radii", exponential_tail)
restate("eq-63", "The truncation profile of polynomial radii", power_tail)

step(
    "aux-exponential-tail-exact",
    "The exponential tail in closed form, with its finite-horizon terms",
    given=[alpha > 0, h >= 0, h <= T],
    states=Eq(exponential_energy, A**2 * (_rest(h) * (T - h - _ratio) + _rest(T) * _ratio)),
    instances=WINDOWS,
    by=lambda: [unfold(tail_energy, rounds, exponential), telescope(j, A**2 * _rest(j) * (j - T + _ratio))],
)
remark(
    "step-4.3-edge-terms",
    "Lemma E.1 holds the precise forms of (62) and (63)",
    "This points to the lemma and asserts nothing more.",
    tail_lemma,
)
