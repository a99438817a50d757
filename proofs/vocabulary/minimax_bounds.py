"""What the minimax regret of the box, and of the ray, is at least and at most by its definition."""

from .notation import *
from ..library.information.densities import relative
from ..library.information.divergence import gibbs
from .likelihood import source_density

PATHS, CEILING = fair_paths(T), exp(T * log(2)) ** 2
# One round has a closed form. At any other horizon R_T is computed from the claims of this file.
ONE_ROUND = [{"r": radii, "B": 5, "T": 1} for radii in (["1/2", "1/4"], [1], [5], [0])]

_own, _logit = source(theta, T)(D), logit(theta, inputs(D), t)
_exponent = Sum(t, 1, T, log(2) - loss(_logit, marks(D)(t)))
term_ceiling = step(
    "aux-term-ceiling",
    "What a path adds to a relative entropy is bounded over all sources",
    given=[T >= 0, y > 0, ForAll(t, [t >= 1, t <= T], Or(Eq(marks(D)(t), 0), Eq(marks(D)(t), 1)))],
    states=relative(_own, y) <= CEILING / y,
    instances=sources_with(D=Fn((i, j), 1), y="1/2"),
    by=lambda: [
        have(_exponent <= T * log(2), termwise(t, have(loss(_logit, marks(D)(t)) >= 0, unfold(loss, psi)))),
        have([_own > 0, _own**2 <= CEILING], unfold(source)),
        have(ForAll(x, x > 0, x * log(x / y) <= x**2 / y), because(x > 0, y > 0)),
        at(_own),
    ],
)
_ceiling = Mean(D, PATHS, CEILING / P(D))
regret_bounded = step(
    "aux-regret-bounded",
    "The regret of a positive density is not negative, and is bounded over all sources",
    given=[T >= 0, density(PATHS, P)],
    states=[Le(0, regret(theta, P)), regret(theta, P) <= _ceiling],
    instances=sources_with(P=source(v, T)),
    by=lambda: [
        use(source_density),
        have(
            Le(0, regret(theta, P)),
            unfold(density, probability, dominated),
            use(gibbs, base=PATHS, P=source(theta, T), Q=P),
        ),
        unfold(density, kl, fair_paths, marks, path),
        have(
            regret(theta, P) <= _ceiling, termwise((U, Y), use(term_ceiling, D=path(U, Y), y=P(path(U, Y))))
        ),
    ],
)


class Sources(NamedTuple):
    """The coefficients `point`, as `parameter` ranges over `condition`, which `centre` meets if `given`."""

    name: str
    prefix: str  # of the ids of its claims
    given: list[Any]
    value: Any  # the definition of its minimax regret
    parameter: Any
    condition: Any
    point: Any
    centre: Any

    def worst(self, predictor: Any) -> Any:
        return Sup(self.parameter, self.condition, regret(self.point, predictor))

    def at_least(self, bound: Any, *rules: Any) -> list[Any]:
        """Bounds the infimum below, once `rules` bound the worst regret of a density P, which is finite."""
        below = use(regret_bounded, theta=self.point)
        finite = bounded(self.worst(P), _ceiling, self.centre, self.parameter, below)
        return [
            have(self.condition.subs(self.parameter, self.centre)),
            unfold(self.value),
            have(density(PATHS, FLAT), unfold(density)),
            bounded(Inf(Q, density(PATHS, Q), self.worst(Q)), bound, FLAT, P, finite, *rules),
        ]

    def at_least_zero(self) -> list[Any]:
        return self.at_least(0, use(regret_bounded, theta=self.point.subs(self.parameter, self.centre)))


def _bounds(over: Sources, guarantee: Any, *rules: Any) -> tuple[Claim, Claim]:
    instances = Instances([each | {"Q": FLAT, "c": 5 * regret(r, FLAT) / 4} for each in ONE_ROUND])
    return step(
        f"aux-{over.prefix}minimax-nonnegative",
        f"The minimax regret of the {over.name} is not negative",
        given=[*over.given, T >= 0],
        states=Le(0, over.value(r, T)),
        instances=instances,
        by=over.at_least_zero,
    ), step(
        f"aux-{over.prefix}minimax-at-most",
        f"A guarantee of one predictor on the whole {over.name} bounds its minimax regret",
        given=[*over.given, T >= 0, density(PATHS, Q), guarantee],
        states=over.value(r, T) <= c,
        instances=instances,
        by=lambda: [*over.at_least_zero(), *rules, bounded(over.worst(Q), c, over.centre, over.parameter)],
    )


BOX_CLASS = Sources("box", "", [in_box(r, r)], minimax, theta, in_box(theta, r), theta, r)
RAY_CLASS = Sources("ray", "ray-", [], ray_minimax, a, Le(Abs(a), 1), on_ray(a, r), 1)
CLASSES = BOX_CLASS, RAY_CLASS
_ON_BOX = at_most_on_box(Fn(v, regret(v, Q)), r, c)
_ON_RAY = ForAll(a, [a >= -1, a <= 1], regret(on_ray(a, r), Q) <= c)
minimax_nonnegative, minimax_at_most = _bounds(BOX_CLASS, _ON_BOX, unfold(at_most_on_box))
ray_minimax_nonnegative, ray_minimax_at_most = _bounds(RAY_CLASS, _ON_RAY)
