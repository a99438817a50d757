"""What the minimax regret of the box, and of the ray, is at least and at most."""

from .notation import *
from ..library.information.divergence import gibbs_positive
from .likelihood import source_density

PATHS = fair_paths(T)
loss_nonnegative = step(
    "aux-loss-nonnegative",
    "Log loss is not negative on either mark",
    states=[Le(0, loss(z, 0)), Le(0, loss(z, 1))],
    by=lambda: [unfold(loss, psi)],
)
corner_in_box = step(
    "aux-corner-in-box",
    "The box holds its own corner",
    given=[envelope(r, B)],
    states=in_box(r, r),
    instances=SOURCES,
    by=lambda: [unfold(envelope, in_box)],
)


def _ceiling(predictor: Any) -> Any:
    """A bound on the regret of a predictor that is the same for every source."""
    return Mean(D, PATHS, exp(T * log(2)) ** 2 / predictor(D))


_exponent = Sum(t, 1, T, log(2) - loss(logit(theta, U, t), Y(t)))
regret_bounded = step(
    "aux-regret-bounded",
    "The regret of a positive density is not negative, and is bounded over all sources",
    given=[T >= 0, density(PATHS, Q)],
    states=[Le(0, regret(theta, Q)), regret(theta, Q) <= _ceiling(Q)],
    instances=Instances([example | {"Q": source(v, T)} for example in SOURCE_EXAMPLES]),
    by=lambda: [
        have(
            Le(0, regret(theta, Q)), use(source_density), use(gibbs_positive, base=PATHS, P=source(theta, T))
        ),
        unfold(density, kl, fair_paths, source, inputs, marks, path),
        have(
            regret(theta, Q) <= _ceiling(Q),
            termwise(
                (U, Y),
                have(_exponent <= T * log(2), termwise(t, use(loss_nonnegative, z=logit(theta, U, t)))),
            ),
        ),
    ],
)


class _Class(NamedTuple):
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
        below = use(regret_bounded, theta=self.point, Q=P)
        finite = bounded(self.worst(P), _ceiling(P), self.centre, self.parameter, below)
        return [
            unfold(self.value),
            have(density(PATHS, FLAT), unfold(density)),
            bounded(Inf(Q, density(PATHS, Q), self.worst(Q)), bound, FLAT, P, finite, *rules),
        ]

    def at_least_zero(self) -> list[Any]:
        return self.at_least(0, use(regret_bounded, theta=self.point.subs(self.parameter, self.centre), Q=P))


BOX_CLASS = _Class(minimax, theta, in_box(theta, r), theta, r)
RAY_CLASS = _Class(ray_minimax, a, Le(Abs(a), 1), on_ray(a, r), 1)

# One round has a closed form. At any other horizon R_T is computed from the claims of this file.
ONE_ROUND = [{"r": radii, "B": 5, "T": 1} for radii in (["1/2", "1/4"], [1], [5], [0])]
minimax_nonnegative = step(
    "aux-minimax-nonnegative",
    "The minimax regret of the box is not negative",
    given=[envelope(r, B), T >= 0],
    states=Le(0, minimax(r, T)),
    instances=Instances(ONE_ROUND),
    by=lambda: [use(corner_in_box), *BOX_CLASS.at_least_zero()],
)
ray_minimax_nonnegative = step(
    "aux-ray-minimax-nonnegative",
    "The minimax regret of the ray is not negative",
    given=[T >= 0],
    states=Le(0, ray_minimax(r, T)),
    instances=Instances(ONE_ROUND),
    by=RAY_CLASS.at_least_zero,
)

_GUARANTEED = Instances(
    [example | {"Q": FLAT, "c": Rational(5, 4) * regret(r, FLAT)} for example in ONE_ROUND]
)
minimax_at_most = step(
    "aux-minimax-at-most",
    "A guarantee of one predictor on the whole box bounds the minimax regret",
    given=[envelope(r, B), T >= 0, density(PATHS, Q), at_most_on_box(Fn(v, regret(v, Q)), r, c)],
    states=minimax(r, T) <= c,
    instances=_GUARANTEED,
    by=lambda: [*minimax_nonnegative.rules, unfold(at_most_on_box), bounded(BOX_CLASS.worst(Q), c, r, theta)],
)
ray_minimax_at_most = step(
    "aux-ray-minimax-at-most",
    "A guarantee of one predictor on the whole ray bounds its minimax regret",
    given=[T >= 0, density(PATHS, Q), ForAll(a, [a >= -1, a <= 1], regret(on_ray(a, r), Q) <= c)],
    states=ray_minimax(r, T) <= c,
    instances=_GUARANTEED,
    by=lambda: [*RAY_CLASS.at_least_zero(), bounded(RAY_CLASS.worst(Q), c, 1, a)],
)
