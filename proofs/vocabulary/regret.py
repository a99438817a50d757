"""The minimax regret (17) of the box and of the ray."""

import itertools
import math
from collections.abc import Callable

from flint import fmpq

from lagreg.claims.ledger import claim
from lagreg.evidence.quadrature import FINE, Law
from lagreg.evidence.values import Table, at_most, indices, spot_checked

from ..library.information.densities import density, dominated, kl, probability
from .envelopes import in_box, on_ray
from .evaluators import has_unit_mean
from .minimax_values import minimax_value, ray_minimax_value
from .source import fair_paths, source
from .symbols import *


def regret(coefficients: Any, predictor: Any, horizon: Any = T) -> Any:
    """KL(P_θ ‖ Q), which is the regret of Q by Proposition 3.1."""
    return kl(fair_paths(horizon), source(coefficients, horizon), predictor)


minimax = define(
    "eq-17",
    "The minimax regret of the box",
    "R",
    (r, T),
    Inf(Q, density(fair_paths(T), Q), Sup(theta, in_box(theta, r), regret(theta, Q))),
    evaluator=minimax_value,
    exists_by=lambda: claim("aux-minimax-nonnegative"),
    latex=r"\mathcal{{R}}_{{{1}}}\left({0}\right)",
    note="This is the second form in (17), for laws Q of paths. A separate step shows that it equals "
    "the first, for causal predictors of all T + 1 symbols.",
)
ray_minimax = define(
    "def-ray-minimax",
    "The minimax regret of the ray",
    "R_ray",
    (r, T),
    Inf(Q, density(fair_paths(T), Q), Sup(a, Le(Abs(a), 1), regret(on_ray(a, r), Q))),
    evaluator=ray_minimax_value,
    exists_by=lambda: claim("aux-ray-minimax-nonnegative"),
    latex=r"\mathcal{{R}}^{{\mathrm{{ray}}}}_{{{1}}}\left({0}\right)",
)

FLAT = Fn(D, 1)  # the predictor that always says ½
_F = function("F", theta)


def _on_grid(values: Callable[..., Any], radii: Any, bound: Any) -> Any:
    if not isinstance(radii, Table):
        raise Unresolved("a box is searched only if its radii are listed")
    if any(radius < 0 for radius in radii.rows):
        return True  # the box is empty
    sides = [[radius * fmpq(k, 2) for k in range(-2, 3)] if radius else [0] for radius in radii.rows]
    indices(math.prod(map(len, sides)))
    return spot_checked(min(at_most(values(Table(point)), bound) for point in itertools.product(*sides)))


at_most_on_box = define(
    "def-at-most-on-box",
    "A function of the coefficients is at most c on the whole box",
    "at_most_on_box",
    (_F, r, c),
    ForAll(theta, in_box(theta, r), _F(theta) <= c),
    evaluator=_on_grid,
    inline=True,
    note="An instance is checked at five points of each side.",
)
