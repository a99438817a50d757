"""What a hard truncation that charges log T for each lag achieves: Remark 4.2 and (61)."""

from .notation import *
from ..converse.lag_hypotheses import radius_below_total
from ..memory.losses import tail_energy
from ..mixture.theorem import coding_theorem, minimax_bound
from .polynomial import POLYNOMIAL_CLASS, POWER_LATE, REGRET, power_rate
from .tails import power_tail

_energy = tail_energy(r, T, h)
_LONG = {"r": EXPONENTIAL, "A": "1/2", "alpha": "1/2", "B": 1, "T": 10**12, "h": 26}
CUTS = grid(_LONG, *grid(r=(["1/2", "1/4"],), B=(1,), T=(2,), h=(1, 0, 2)).examples)
_BOUNDED = ForAll(j, j >= 1, T * r(j) ** 2 <= T * B**2)
cut_spectrum = step(
    "aux-spectrum-cut",
    "The spectrum is at most the largest possible term for each of h lags, and the energy of the rest",
    given=[envelope(r, B), T >= 1, h >= 0],
    states=spectrum(r, T) <= h * log(1 + T * B**2) + _energy,
    instances=CUTS,
    by=lambda: [
        have(_BOUNDED, use(radius_below_total), have(r(j) >= 0, unfold(envelope))),
        have(
            spectrum(r, T) <= Sum(j, 1, h, log(1 + T * B**2)) + _energy,
            unfold(spectrum, tail_energy),
            termwise(j, at(j), use(flat_term), unfold(scale)),
        ),
    ],
)
isotropic = step(
    "step-4.1-isotropic",
    "The regret is at most a multiple of log T for each of h lags, and of the energy of the rest",
    given=[envelope(r, B), T >= 1 + B**2, h >= 0],
    states=minimax(r, T) <= 2 * UPPER * (h * log(T) + _energy),
    instances=CUTS,
    note="Remark 4.2 gives the expression as an order. The constant and the first horizon are chosen here.",
    by=lambda: [
        have(log(1 + T * B**2) <= 2 * log(T), because(T >= 1, 1 + T * B**2 <= T**2)),
        have(spectrum(r, T) <= 2 * (h * log(T) + _energy), use(cut_spectrum)),
        use(minimax_bound),
    ],
)


def _bound(length: Any) -> Any:
    return length * log(T) + T * A**2 * length ** (1 - 2 * s)


balanced_length = define(
    "def-balanced-length",
    "The window at which h log T equals T A² h^(1−2s)",
    "h_star",
    (A, s, T),
    (A**2 * T / log(T)) ** (1 / (2 * s)),
    latex=r"h^\star_{{{2}}}",
)
_best, _RATE = balanced_length(A, s, T), A ** (1 / s) * T ** (1 / (2 * s)) * log(T) ** (1 - 1 / (2 * s))
_SHARED = {"A": "1/2", "s": 2, "B": 1, "c": "1/10", "x": 3}
_WINDOWS = grid(_SHARED, _SHARED | {"A": 3, "s": "11/10"}, T=(10**12, 576), h=(400, 1))
_FIXED, _LARGE = [A > 0, s > 1, T >= 3], [A**4 * T >= 1, T >= 64 * A**2]
_rounded, _tail_at = ceiling(_best), T * A**2 * x ** (1 - 2 * s)
_scaled = _best ** (2 * s) * x ** (1 - 2 * s)
_CLOSED = [Lt(0, _best), Eq(_best ** (2 * s) * log(T), T * A**2), Eq(_best * log(T), _RATE), log(T) >= 1]
_balanced = step(
    "aux-balanced-length",
    "The balanced window in closed form. Up to it the tail term is above (61), and beyond it below",
    given=[*_FIXED, x > 0],
    states=[*_CLOSED, Implies(x <= _best, _RATE <= _tail_at), Implies(_best <= x, _tail_at <= _RATE)],
    instances=_WINDOWS,
    by=lambda: [
        have(_CLOSED, unfold(balanced_length)),
        when(x <= _best, have(_best <= _scaled, because(x > 0, x <= _best, s > 1))),
        when(_best <= x, have(_scaled <= _best, because(_best > 0, _best <= x, s > 1))),
    ],
)
_tail_at_rounded = T * A**2 * _rounded ** (1 - 2 * s)
balance = step(
    "step-E.4-balance",
    "For large T the balanced window, rounded up, is at most T/4, and both terms there are of order (61)",
    given=[*_FIXED, *_LARGE],
    states=[
        Le(1, _rounded),
        4 * _rounded <= T,
        _rounded * log(T) <= 2 * _RATE,
        _tail_at_rounded <= _RATE,
        tail_energy(POLYNOMIAL, T, _rounded) <= constants.power_energy_upper(s) * _RATE,
    ],
    instances=_WINDOWS,
    by=lambda: [
        have(_CLOSED, use(_balanced, x=1)),
        have(log(T) ** 2 <= T, because(T >= 3)),
        have([_best >= 1, _best**2 <= _best ** (2 * s)], because(_best ** (2 * s) >= 1, _best > 0, s > 1)),
        have(_best**2 <= T * A**2, because(_best**2 <= _best ** (2 * s), _CLOSED[1], log(T) >= 1)),
        have(8 * _best <= T, because(_best >= 1, _best**2 <= T * A**2, T >= 64 * A**2)),
        have(balance.states[:3], because(_CLOSED[2], _best >= 1, 8 * _best <= T, log(T) >= 1)),
        use(_balanced, x=_rounded),
        use(power_tail, h=_rounded),
    ],
)
optimised = step(
    "eq-61",
    "The least value of h log T + T A² h^(1−2s) has the order T^(1/2s) (log T)^(1−1/2s)",
    given=[*_FIXED, h >= 1],
    states=[_RATE <= _bound(h), Implies(And(*_LARGE), _bound(_rounded) <= 3 * _RATE)],
    instances=_WINDOWS,
    note="No window does better than A^(1/s) times (61), and for large T one is within a factor of 3.",
    by=lambda: [have(_RATE <= _bound(h), use(_balanced, x=h)), have(optimised.states[1], use(balance))],
)

_factor, _growth = c * constants.power_upper(s), A ** (1 / s) * T ** (1 / (2 * s))
strictly_larger = step(
    "step-4.3-strictly-larger",
    "For large T, the truncation bound at every window exceeds any multiple of the regret",
    given=[*POLYNOMIAL_CLASS, POWER_LATE, T >= 3, h >= 1, c > 0, log(T) >= _factor**2],
    states=c * REGRET <= _bound(h),
    instances=_WINDOWS,
    by=lambda: [
        have(sqrt(log(T)) <= log(T) ** (1 - 1 / (2 * s))),
        have(c * REGRET <= _factor * _growth, use(power_rate)),
        have(_RATE <= _bound(h), use(optimised)),
    ],
)
truncation_remark = remark(
    "rem-4.2",
    "Charging log T for each kept lag loses a power of log T for polynomial radii",
    "It compares two ways to analyse the regret. Both bounds, and the gap between them, are proved.",
    coding_theorem,
    isotropic,
    optimised,
    strictly_larger,
)
