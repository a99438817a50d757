"""ONS on a bank of exponential filters (Theorem 5.5), and a dictionary fitted to an envelope."""

from typing import Any, Self

import numpy as np

from lagreg.arithmetic.errors import InputError
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.logistic import Floats
from lagreg.model.source import kept_coefficients
from lagreg.model.spectra import parse_horizon
from lagreg.predictors.base import numbers, positive_numbers
from lagreg.predictors.compiled import rounds
from lagreg.predictors.constraints import Box, Constraint, L1Ball
from lagreg.predictors.newton import Newton, check_constraint, check_size, logit_bound

_MOST_FITTED_LAGS, _MOST_FITTED_FILTERS = 2**20, 20


class FilterBank(Newton):
    """ONS on the states (78) of the kernels g_{k,j} = gain_k · decay_k^(j-1). Gains of 1 give (81).

    State k stays within its mass, gain_k / (1 - decay_k). So the default set Σ |a_k| mass_k <= B keeps
    every logit within B, and any other constraint is refused unless it does.
    """

    _features = rounds.FILTERS
    gains: Floats
    decays: Floats

    def __init__(
        self,
        decays: Any,
        B: Any,
        gains: Any = 1,
        constraint: Constraint | None = None,
        start: Any = None,
        T: int | None = None,
    ) -> None:
        B, self.decays = logit_bound(B), numbers(decays, "decay")
        if not 0 <= self.decays.min() <= self.decays.max() < 1:
            raise InputError(f"decays = {decays!r:.60}: (81) needs 0 <= decay < 1")
        gains = check_size(positive_numbers(gains, "gain"), "a gain")
        if len(gains) not in (1, len(self.decays)):
            raise InputError(f"{len(gains)} gains for {len(self.decays)} decays: give one, or one for each")
        self.gains = gains * np.ones(len(self.decays))
        masses = self.gains / (1 - self.decays)
        constraint = L1Ball(B / masses) if constraint is None else check_constraint(constraint)
        super().__init__(len(masses), B, constraint, start, T)
        reach = constraint.largest_logit(masses)
        if reach > B * (1 + 1e-12):
            raise InputError(
                f"the constraint allows a logit of {reach:.15g}: Theorem 5.5 needs at most B = {B}"
            )

    @classmethod
    def fitted(cls, envelope: Envelope, T: int) -> Self:
        """The bank of `fit_dictionary`, with weights in the box [-1, 1]^K. Its corner is close to θ = r."""
        decays, gains = fit_dictionary(envelope, T)
        return cls(decays, envelope.float_B, gains, Box(1), T=T)

    def kernels(self, n: int) -> Floats:
        """The n × K matrix G, so that weights a stand for the coefficients G @ a."""
        return self.gains * self.decays ** np.arange(n)[:, None]


def fit_dictionary(envelope: Envelope, T: int) -> tuple[Floats, Floats]:
    """Decays and positive gains with Σ_k gain_k decay_k^(j-1) ≈ r_j, whose masses sum to at most B.

    A plain least-squares fit can have more mass than B, and then (79) does not apply to it. Filters are
    added while the misfit term of (79) falls by more than a filter costs to learn, about log(T)/2.
    """
    T, B = parse_horizon(T), check_envelope(envelope).float_B
    if not 1e-100 <= B <= 1e100:
        raise InputError(f"B = {B:g}: a dictionary needs something to fit, with B from 1e-100 to 1e100")
    radii, _ = kept_coefficients(envelope, "corner", T, 0, _MOST_FITTED_LAGS)
    # Every early lag is fitted. Later ones are sampled, and weigh as much as the lags they stand for.
    lags = np.unique(np.geomspace(1, min(T, 4 * len(radii) + 64), 400).round().astype(int))
    target = np.append(radii, 0.0)[np.minimum(lags - 1, len(radii))] / B
    shares = np.diff(lags, prepend=0) * (1 - (lags - 1) / float(T))
    signal = min(float(T) * B * B / 8, 1e30)
    price = np.log1p(8 * signal * target[0] ** 2) / 2
    fits: list[tuple[float, Floats, Floats]] = []
    for count in range(1, _MOST_FITTED_FILTERS + 1):
        misfit, decays, masses = _fit(lags, target, shares, count)
        fits.append((signal * misfit + count * price, decays, masses))
        best = min(range(count), key=lambda i: fits[i][0])
        if signal * misfit <= price or best < count - 3:
            break
    _, decays, masses = fits[best]
    return decays, B * masses * (1 - decays)


def _fit(lags: Any, target: Floats, shares: Floats, count: int) -> tuple[float, Floats, Floats]:
    """Least squares in the logs of `count` time constants and masses, with a total mass of at most 1."""
    from scipy.optimize import least_squares

    def unpack(point: Floats) -> tuple[Floats, Floats]:
        times, masses = np.exp(point).reshape(2, count)
        return np.exp(-1 / times), masses

    def residuals(decays: Floats, masses: Floats) -> Floats:
        curve = decays ** (lags[:, None] - 1.0) @ (masses * (1 - decays))
        return np.append(np.sqrt(shares) * (curve - target), max(0.0, masses.sum() - 1))

    times = np.geomspace(0.7, 0.7 * 3 ** (count - 1), count).clip(max=1e8)
    masses = (np.interp(times, lags, target) * times).clip(1e-9, 1)
    start = np.log([times, masses / masses.sum()]).ravel()
    bounds = np.repeat([[-4.0, -40.0], [20.0, 1.0]], count, axis=1)
    found = least_squares(
        lambda point: residuals(*unpack(point)), start, bounds=bounds, gtol=1e-15, max_nfev=60
    )
    decays, masses = unpack(found.x)
    masses *= (1 - 1e-14) / max(1.0, masses.sum())
    return float(np.square(residuals(decays, masses)).sum()), decays, masses
