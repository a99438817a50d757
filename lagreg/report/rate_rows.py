"""The rows of `lagreg rates`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import words
from lagreg.arithmetic.precision import precision
from lagreg.model import closed_forms, constants, rates
from lagreg.model.blocks import best_block, bracket
from lagreg.model.envelopes import Exponential, Polynomial, scale_parameter
from lagreg.model.spectra import gamma_ball, parse_horizon, spectrum, tail_energy
from lagreg.model.summed import Stretched
from lagreg.prover.ties import equals
from lagreg.regret.minimax.bounds import stretched_regret
from lagreg.regret.minimax.bracket import general_bracket
from lagreg.report.tables import Bound, Math, Row

HORIZONS = ("1e2", "1e4", "1e6", "1e9", "1e12", "1e30", "1e100")
MAX_ALPHA = 1000  # the periodic term needs about α terms a digit

A, alpha, s, B, T, epsilon, r1, Gamma, d, I = sp.symbols("A alpha s B T epsilon r_1 Gamma d I", real=True)
Lambda, M = closed_forms.signal_level(A, T), closed_forms.signal_lags(A, s, T)


@dataclass(frozen=True)
class _Setting:
    exponential: Exponential
    polynomial: Polynomial
    stretched: Stretched
    horizons: list[int]
    epsilon: sp.Rational
    digits: int

    def values(self, horizon: int) -> dict[Any, Any]:
        shared = {A: self.polynomial.A, T: horizon, epsilon: self.epsilon}
        return shared | {alpha: self.exponential.alpha, s: self.polynomial.s}

    def value(self, formula: sp.Expr, horizon: int = 1, **more: Any) -> Enclosure:
        values = self.values(horizon) | more
        return certify(lambda: ball(formula, values), self.digits, partial(equals, formula, values))

    def ratio(self, top: Enclosure, bottom: Enclosure) -> Enclosure | None:
        with precision(4 * self.digits + 64):
            return Enclosure.of(top.ball() / bottom.ball()) if bottom.lower > 0 else None


def rate_tables(
    names: Sequence[str] = (),
    A: Any = "0.5",
    alpha: Any = "0.5",
    s: Any = 2,
    horizons: Sequence[Any] = (),
    epsilon: Any = "0.01",
    digits: int = 15,
    beta: Any = "0.5",
) -> list[tuple[str, list[Row]]]:
    """The name and rows of each table asked for; all of them by default."""
    names = [name.lower() for name in words(names)] or list(_TABLES)
    for name in names:
        if name not in _TABLES:
            raise InputError(f"table {name!r}: it must be one of {', '.join(_TABLES)}")
    exponential, polynomial = Exponential(A, alpha), Polynomial(A, s)
    if exponential.alpha > MAX_ALPHA:
        raise InputError(f"alpha = {alpha}: the limit for rates is {MAX_ALPHA}")
    times = [parse_horizon(horizon) for horizon in horizons or HORIZONS]
    stretched = Stretched(A, alpha, beta)
    setting = _Setting(exponential, polynomial, stretched, times, scale_parameter(epsilon, "epsilon"), digits)
    return [(name, list(_TABLES[name](setting))) for name in names]


def _summary(setting: _Setting) -> Iterator[Row]:
    def row(source: str, claim: str, rate: Math, scale: Math, lower: sp.Expr, upper: sp.Expr) -> Row:
        low, high = (setting.value(constant, B=setting.polynomial.B) for constant in (lower, upper))
        bounds = {"scale": scale, "lower": Bound(low, "down"), "upper": Bound(high, "up")}
        return {"source": source, "claim": claim, "rate": rate, **bounds, "note": _CONDITIONS[claim]}

    for source, rate in [
        ("logistic, d free weights", Math("d log T", r"d \log T")),
        ("Markov of order k", Math("2^k log T", r"2^k \log T")),
    ]:
        blank = dict.fromkeys(["scale", "lower", "upper"])
        yield {
            "source": source,
            "claim": "step-2-benchmarks",
            "rate": rate,
            **blank,
            "note": "cited, not checked",
        }
    yield row(
        "k lags",
        "cor-4.7",
        Math("k log T", r"k \log T"),
        Math("sum_j log(1 + T r_j^2)", r"\sum_{j \le k} \log(1 + T r_j^2)"),
        constants.STRONG_SHARE,
        constants.MIXTURE_SPECTRUM,
    )
    yield row(
        "exponential envelope",
        "cor-4.8",
        Math("log(T)^2/alpha", r"\alpha^{-1} \log^2 T"),
        Math("log(A^2 T)^2/alpha", r"\Lambda_T^2/\alpha"),
        constants.EXPONENTIAL_LOWER,
        constants.EXPONENTIAL_UPPER,
    )
    yield row(
        "polynomial envelope",
        "cor-4.9",
        Math("T^(1/(2s))", "T^{1/(2s)}"),
        Math("(A^2 T)^(1/(2s))", "M_T"),
        constants.power_lower(B, s),
        constants.power_upper(s),
    )
    slopes = _log_slope(constants.ray_lower_bound(T, r1, B)), _log_slope(constants.ray_upper_bound(T - 1))
    yield row("polynomial ray", "thm-4.10", Math("log T", r"\log T"), Math("log T", r"\log T"), *slopes)


_CONDITIONS = {
    "cor-4.7": "under (50)",
    "cor-4.8": "under (53)",
    "cor-4.9": "under (57)",
    "thm-4.10": "up to O(1)",
}


def _log_slope(bound: sp.Expr) -> sp.Expr:
    return T * (bracket(bound) if isinstance(bound, sp.Max) else bound).diff(T)


def _exponential(setting: _Setting) -> Iterator[Row]:
    expansion = rates.exponential_expansion(Lambda, alpha)

    def row(horizon: int) -> Row:
        values = setting.values(horizon)

        def periodic() -> arb:
            return rates.periodic_ball(ball(Lambda, values), ball(alpha, values))

        def residual() -> arb:
            return gamma_ball(setting.exponential, horizon) - ball(expansion, values) - periodic()

        applies = all(setting.value(gap, horizon).lower >= 0 for gap in (Lambda, alpha * T - Lambda))
        lower = rates.exponential_lower(Lambda, alpha, T)
        gamma = spectrum(setting.exponential, horizon, setting.digits).gamma
        leading = setting.value(rates.exponential_leading(Lambda, alpha), horizon)
        return {
            "T": horizon,
            "lower": Bound(setting.value(lower, horizon), "down") if applies else None,
            "gamma": gamma,
            "upper": Bound(setting.value(rates.exponential_upper(Lambda, alpha), horizon), "up"),
            "leading": leading,
            "ratio": setting.ratio(gamma, leading),
            "expansion": setting.value(expansion, horizon),
            "periodic": certify(periodic, setting.digits),
            "residual": certify(residual, setting.digits),
            "note": None if applies and leading.lower > 0 else "needs 0 < log(A^2 T) <= alpha T",
        }

    return map(row, setting.horizons)


def _polynomial(setting: _Setting) -> Iterator[Row]:
    expansion = rates.power_expansion(M, s, T)

    def row(horizon: int) -> Row:
        def residual() -> arb:
            return gamma_ball(setting.polynomial, horizon) - ball(expansion, setting.values(horizon))

        gamma = spectrum(setting.polynomial, horizon, setting.digits).gamma
        leading = setting.value(closed_forms.power_integral(M, s), horizon)
        return {
            "T": horizon,
            "lower": Bound(setting.value(rates.power_lower(M, s, T), horizon), "down"),
            "gamma": gamma,
            "upper": Bound(leading, "up"),
            "ratio": setting.ratio(gamma, leading),
            "expansion": setting.value(expansion, horizon),
            "residual": certify(residual, setting.digits),
        }

    return map(row, setting.horizons)


def _stretched(setting: _Setting) -> Iterator[Row]:
    envelope, beta = setting.stretched, sp.Symbol("beta", real=True)
    lags = rates.stretched_lags(Lambda, alpha, beta)
    formulas = *rates.stretched_bounds(Lambda, lags, beta, T), *stretched_regret(Lambda, lags, beta, T, B)
    for horizon in setting.horizons:
        value = partial(setting.value, horizon=horizon, beta=envelope.beta, B=envelope.B)
        applies = value(beta * Lambda - 1).lower > 0
        lower, least = (Bound(value(formula), "down") if applies else None for formula in formulas[::2])
        upper, most = (Bound(value(formula), "up") if applies else None for formula in formulas[1::2])
        gamma = spectrum(envelope, horizon, setting.digits).gamma
        leading = value(rates.stretched_leading(Lambda, lags, beta)) if applies else None
        yield {
            "T": horizon,
            "lower": lower,
            "gamma": gamma,
            "upper": upper,
            "leading": leading,
            "ratio": leading and setting.ratio(gamma, leading),
            "regret_lower": least,
            "regret": general_bracket(envelope, horizon, ray=False),
            "regret_upper": most,
            "note": None if applies else "needs beta log(A^2 T) > 1",
        }


def _truncation(setting: _Setting) -> Iterator[Row]:
    for horizon in setting.horizons:
        gamma = spectrum(setting.polynomial, horizon, setting.digits).gamma
        row: Row = {"T": horizon, "gamma": gamma}
        if horizon == 1:
            yield row | {"truncation": None, "ratio": None, "note": "needs T > 1"}
        else:
            bound = setting.value(rates.truncation_optimum(A, s, T), horizon)
            yield row | {"truncation": bound, "ratio": setting.ratio(bound, gamma)}


def _ray(setting: _Setting) -> Iterator[Row]:
    envelope = setting.polynomial
    for horizon in setting.horizons:
        found = spectrum(envelope, horizon, setting.digits + 2)
        values = {"Gamma": found.gamma.ball(), "d": found.dimension.ball(), "I": found.information.ball()}
        values |= {"B": envelope.B, "r_1": envelope.radius(1)}
        yield {
            "T": horizon,
            "window": found.cutoff,
            "tail_energy": tail_energy(envelope, horizon, found.cutoff, setting.digits),
            "box_lower": Bound(best_block(envelope, horizon, digits=setting.digits).bound, "down"),
            "box_upper": Bound(setting.value(constants.mixture_bound(Gamma, d), **values), "up"),
            "ray_lower": Bound(setting.value(constants.ray_lower_bound(T, r1, B), horizon, **values), "down"),
            "ray_upper": Bound(setting.value(constants.ray_upper_bound(I), **values), "up"),
        }


def _windows(setting: _Setting) -> Iterator[Row]:
    for envelope, decay, remark in [
        (setting.exponential, setting.exponential.alpha, rates.exponential_window(A, alpha, T, epsilon)),
        (setting.polynomial, setting.polynomial.s - 1, rates.power_window(A, s, T, epsilon)),
    ]:
        lost = 3 * (decay.q // decay.p).bit_length()  # the closed forms cancel where the decay is slow
        for horizon in setting.horizons:
            values = setting.values(horizon) | {B: envelope.B}
            with precision(2 * horizon.bit_length() + lost + 128):
                allowed = ball(epsilon / constants.KL_UPPER, values)
                tolerable = ball(epsilon / constants.distortion_lower(B), values)
                row = {
                    "envelope": str(envelope),
                    "T": horizon,
                    "necessary": rates.necessary_window(envelope, horizon, tolerable),
                    "sufficient": rates.sufficient_window(envelope, horizon, allowed),
                    "remark": rates.rounded_window(remark, values, horizon),
                }
            yield row


_TABLES: dict[str, Callable[[_Setting], Iterator[Row]]] = {
    "summary": _summary,
    "exponential": _exponential,
    "polynomial": _polynomial,
    "stretched": _stretched,
    "truncation": _truncation,
    "ray": _ray,
    "windows": _windows,
}
