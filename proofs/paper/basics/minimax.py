"""What the minimax regret of the box, and of the ray, is at least and at most."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from math import prod

from flint import fmpq

from lagreg.evidence.values import Table, at_most, indices, spot_checked

from ...vocabulary.notation import *
from ...library.information.divergence import gibbs_positive
from ..mixture.information import information_bound
from .density import source_density

FLAT = Fn(D, 1)  # the predictor that always says ½

loss_nonnegative = step(
    "aux-loss-nonnegative",
    "Log loss is not negative on either mark",
    states=[Le(0, loss(z, 0)), Le(0, loss(z, 1))],
    by=lambda: [unfold(loss, psi)],
)

_peak = exp(T * log(2))


def _ceiling(predictor: Any) -> Any:
    """A bound on the regret of a predictor that is the same for every source."""
    return Mean(D, fair_paths(T), _peak**2 / predictor(D))


_exponent = Sum(t, 1, T, log(2) - loss(logit(theta, U, t), Y(t)))
regret_bounded = step(
    "aux-regret-bounded",
    "The regret of a positive density is not negative, and is bounded over all sources",
    given=[T >= 0, density(fair_paths(T), Q)],
    states=[Le(0, regret(theta, Q)), regret(theta, Q) <= _ceiling(Q)],
    instances=Instances([example | {"Q": source(v, T)} for example in SOURCE_EXAMPLES]),
    by=lambda: [
        have(
            Le(0, regret(theta, Q)),
            use(source_density),
            use(gibbs_positive, base=fair_paths(T), P=source(theta, T)),
        ),
        have(
            regret(theta, Q) <= _ceiling(Q),
            have(ForAll(D, [], Q(D) > 0), unfold(density)),
            unfold(kl, fair_paths, source, inputs, marks, path),
            termwise(
                (U, Y),
                have(
                    _exponent <= Sum(t, 1, T, log(2)),
                    termwise(t, use(loss_nonnegative, z=logit(theta, U, t))),
                ),
            ),
        ),
    ],
)

F = function("F", theta)


def _on_grid(values: Callable[..., Any], radii: Any, bound: Any) -> Any:
    if not isinstance(radii, Table):
        raise Unresolved("a box is searched only if its radii are listed")
    if any(radius < 0 for radius in radii.rows):
        return True  # the box is empty
    sides = [[radius * fmpq(k, 2) for k in range(-2, 3)] if radius else [0] for radius in radii.rows]
    indices(prod(map(len, sides)))
    return spot_checked(min(at_most(values(Table(point)), bound) for point in product(*sides)))


at_most_on_box = define(
    "def-at-most-on-box",
    "A function of the coefficients is at most c on the whole box",
    "at_most_on_box",
    (F, r, c),
    ForAll(theta, in_box(theta, r), F(theta) <= c),
    evaluator=_on_grid,
    note="An instance is checked at five points of each side.",
)


@dataclass(frozen=True)
class _Class:
    """The coefficients `point` of a class, as `parameter` ranges over `condition`, which `centre` meets."""

    value: Any  # the definition of its minimax regret
    parameter: Any
    condition: Any
    point: Any
    centre: Any

    def worst(self, predictor: Any) -> Any:
        return Sup(self.parameter, self.condition, regret(self.point, predictor))

    def at_least(self, bound: Any, *rules: Any) -> list[Any]:
        """Bounds the infimum below, once `rules` bound the worst regret of a density P, which is finite."""
        best = Inf(Q, density(fair_paths(T), Q), self.worst(Q))
        finite = use(regret_bounded, theta=self.point, Q=P)
        return [
            unfold(self.value),
            have(density(fair_paths(T), FLAT), unfold(density)),
            bounded(
                best,
                bound,
                FLAT,
                P,
                bounded(self.worst(P), _ceiling(P), self.centre, self.parameter, finite),
                *rules,
            ),
        ]


BOX_CLASS = _Class(minimax, theta, in_box(theta, r), theta, r)
RAY_CLASS = _Class(ray_minimax, a, Le(Abs(a), 1), on_ray(a, r), 1)


def _box_at_least_zero() -> list[Any]:
    return [use(corner_in_box), *BOX_CLASS.at_least(0, use(regret_bounded, theta=r, Q=P))]


def _ray_at_least_zero() -> list[Any]:
    return RAY_CLASS.at_least(0, use(regret_bounded, theta=on_ray(1, r), Q=P))


corner_in_box = step(
    "aux-corner-in-box",
    "The box holds its own corner",
    given=[envelope(r, B)],
    states=in_box(r, r),
    instances=SOURCES,
    by=lambda: [unfold(envelope, in_box)],
)

# One round has a closed form. At any other horizon R_T is computed from the claims of this file.
_SMALL = [
    {"r": ["1/2", "1/4"], "B": 1, "T": 1},
    {"r": [1], "B": 1, "T": 1},
    {"r": [5], "B": 5, "T": 1},
    {"r": [0], "B": 0, "T": 1},
]
minimax_nonnegative = step(
    "aux-minimax-nonnegative",
    "The minimax regret of the box is not negative",
    given=[envelope(r, B), T >= 0],
    states=Le(0, minimax(r, T)),
    instances=Instances(_SMALL),
    by=_box_at_least_zero,
)
ray_minimax_nonnegative = step(
    "aux-ray-minimax-nonnegative",
    "The minimax regret of the ray is not negative",
    given=[T >= 0],
    states=Le(0, ray_minimax(r, T)),
    instances=Instances(_SMALL),
    by=_ray_at_least_zero,
)

_GUARANTEED = Instances([example | {"Q": FLAT, "c": Rational(5, 4) * regret(r, FLAT)} for example in _SMALL])
minimax_at_most = step(
    "aux-minimax-at-most",
    "A guarantee of one predictor on the whole box bounds the minimax regret",
    given=[envelope(r, B), T >= 0, density(fair_paths(T), Q), at_most_on_box(Fn(v, regret(v, Q)), r, c)],
    states=minimax(r, T) <= c,
    instances=_GUARANTEED,
    by=lambda: [*_box_at_least_zero(), unfold(at_most_on_box), bounded(BOX_CLASS.worst(Q), c, r, theta)],
)
ray_minimax_at_most = step(
    "aux-ray-minimax-at-most",
    "A guarantee of one predictor on the whole ray bounds its minimax regret",
    given=[T >= 0, density(fair_paths(T), Q), ForAll(a, [a >= -1, a <= 1], regret(on_ray(a, r), Q) <= c)],
    states=ray_minimax(r, T) <= c,
    instances=_GUARANTEED,
    by=lambda: [*_ray_at_least_zero(), bounded(RAY_CLASS.worst(Q), c, 1, a)],
)


def _by_lemma_d1(kind: _Class, family: Any, parameter: Any) -> list[Any]:
    """`parameter` is the place in the class of the source that `family` gives at theta."""
    drawn, named = Support(prior, theta), family.func.definition
    member, point = Fn(D, family(theta, D)), kind.point.xreplace({kind.parameter: parameter})
    return kind.at_least(
        information(prior, family, fair_paths(T)),
        have(
            ForAll(theta, drawn, density(fair_paths(T), member)),
            unfold(named),
            use(source_density, theta=point),
        ),
        have(
            ForAll(theta, drawn, kl(fair_paths(T), member, P) <= kind.worst(P)), unfold(named), at(parameter)
        ),
        use(information_bound, family=family, base=fair_paths(T), Q=P, c=kind.worst(P)),
    )


def _priors(entry: Any) -> Instances:
    """Two points: the one whose first two entries are `entry`, written in j, and a times it."""
    law = Bind(x, Bernoulli(p), Product(j, 2, Point((x + (1 - x) * a) * entry)))
    shapes: list[dict[str, Any]] = [{"p": "1/3", "a": "-1/2"}, {"p": "1/2", "a": 0}]
    return Instances([example | shape | {"prior": law} for example in _SMALL for shape in shapes])


minimax_above_information = step(
    "aux-minimax-above-information",
    "The minimax regret of the box is at least the information of any prior on it",
    given=[
        envelope(r, B),
        T >= 0,
        ForAll(theta, Support(prior, theta), in_box(theta, r)),
        *has_information(lagged(T), fair_paths(T)),
    ],
    states=information(prior, lagged(T), fair_paths(T)) <= minimax(r, T),
    instances=_priors(r(j)),
    by=lambda: [use(corner_in_box), *_by_lemma_d1(BOX_CLASS, lagged(T), theta)],
)
ray_minimax_above_information = step(
    "aux-ray-minimax-above-information",
    "The minimax regret of the ray is at least the information of any prior on its amplitude",
    given=[
        T >= 0,
        ForAll(theta, Support(prior, theta), Le(Abs(theta(1)), 1)),
        *has_information(along_ray(r, T), fair_paths(T)),
    ],
    states=information(prior, along_ray(r, T), fair_paths(T)) <= ray_minimax(r, T),
    instances=_priors(1),
    by=lambda: _by_lemma_d1(RAY_CLASS, along_ray(r, T), theta(1)),
)
