"""The best constant in R_T ≤ CΓ_T is ½, also for finitely many lags."""

from lagreg.model.constants import SHARP_MIXTURE_SPECTRUM
from lagreg.regret.minimax.bounds import dimension_cost

from ...vocabulary.notation import *
from ...paper.rates.finite import FINITE, flat_term
from ...paper.rates.notation import flat_spectrum
from ..minimax.consequences import half_is_best
from .mixture import sharp_minimax

_gamma, _regret = spectrum(r, T), minimax(r, T)
step(
    "ext-51-sharp",
    "The upper half of (51) holds with the constant ½",
    given=FINITE,
    states=Le(_regret, SHARP_MIXTURE_SPECTRUM * flat_spectrum(r, T, k)),
    instances=Instances([{"r": [size], "B": 2, "k": 1, "T": T} for size in (1, 2) for T in (2, 1)]),
    by=lambda: [
        use(sharp_minimax),
        have(
            Le(_gamma, flat_spectrum(r, T, k)),
            unfold(spectrum, flat_spectrum),
            termwise(j, use(flat_term), unfold(scale)),
        ),
    ],
)
step(
    "ext-33-tight",
    "No smaller constant serves in (33) or (51): one lag of radius 1 defeats it at every long horizon",
    given=[
        T >= 1,
        Eq(r(1), 1),
        ForAll(j, j >= 2, Eq(r(j), 0)),
        Lt(dimension_cost(1), (SHARP_MIXTURE_SPECTRUM - c) * log(1 + T)),
    ],
    states=[Lt(c * _gamma, _regret), Eq(_gamma, flat_spectrum(r, T, 1))],
    instances=half_is_best.instances,
    note="No predictor has a worst case below R_T, so no smaller constant serves for the mixture in (32).",
    by=lambda: [
        use(half_is_best),
        have(Eq(_gamma, flat_spectrum(r, T, 1)), unfold(spectrum, flat_spectrum, scale, rounds), termwise(n)),
    ],
)
