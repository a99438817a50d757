"""Algorithm 1, and its regret on every path: (70), (71) and (156) to (159)."""

from functools import partial

from lagreg.model.constants import newton_oracle

from .notation import *
from ...library.convexity.projection import cube_closed_convex, cube_member
from ...library.matrices.determinants import hadamard
from .cutoff import CUTOFF, head
from .designs import design_definite
from .determinant import newton_lemma
from .evaluators import profile_logit
from .recursion import causal, iterate

ORIGIN = Fn(i, 0)
LAG_RUN = {"K": cube(h), "d": h, "u_1": ORIGIN, "X": LAGS}
LAG_ITERATE = iterate(t, cube(h), h, B, ORIGIN, LAGS, Y)
learner = define(
    "def-lag-newton",
    "The logit of online Newton on h scaled lags, in the cube and from its centre",
    "ONS_lags",
    (r, B, h, U, Y, t),
    dot(h, row(LAGS, t), LAG_ITERATE),
    latex=r"\widehat{{\eta}}^{{({2})}}_{{{5}}}\left({3}, {4}\right)",
)

_PATH = {"U": [1, 1, -1, 1, -1, -1, 1, 1], "Y": [1, 1, 1, 0, 1, 0, 1, 1], "u": [1, "-1/2", "1/4"]}
PATHS = Instances(
    [
        corner_instance(radii, T=horizon, h=lags, **_PATH)
        for radii, horizon, lags in [
            (["1", "3/4", "1/2"], 4, 2),
            (["2", "2"], 6, 2),
            (["1", "3/4", "1/2"], 8, 3),
            (["1/2", "1/2", "1/4"], 8, 2),
            (["1"], 2, 1),
            (["1", "0"], 3, 2),
            (["1e-3"], 2, 0),
        ]
    ],
    sources().map(lambda drawn: drawn | _PATH | {"h": drawn["h"] + 1}),
)
algorithm = define(
    "alg-1",
    "Profile-scaled ONS: the logit of round t, with as many lags as the cutoff",
    "ONS",
    (r, B, T, U, Y, t),
    learner(r, B, CUTOFF, U, Y, t),
    evaluator=profile_logit,
    instances=PATHS,
    latex=r"\widehat{{\eta}}^{{\mathrm{{ONS}}}}_{{{5}}}\left({3}, {4}\right)",
    note="With a cutoff of 0 the logit is an empty sum, so the forecast is 1/2.",
)


def prefix_run(table: Any, **run: Any) -> Any:
    """The rule that a run on the past alone gives the same logit. `table` builds features from inputs."""
    seen, whole = table(prefix(U, t)), table(U)
    return use(causal, **{**run, "X": seen, "Y": prefix(Y, t - 1), "Z": whole, "W": Y, "T": t})


def lag_rule(lags: Any) -> Any:
    return Fn((U, Y, t), learner(r, B, lags, U, Y, t))


USES_THE_PAST = have(
    Eq(heard(lag_rule(h), t), learner(r, B, h, U, Y, t)),
    unfold(learner, features, prefix),
    prefix_run(partial(features, r, h), **LAG_RUN),
)
_logit, _reach = dot(h, row(LAGS, t), u), Sum(j, 1, h, r(j))
lag_logit_bound = step(
    "eq-156",
    "On the cube the scaled lags give a logit of size at most B",
    given=[envelope(r, B), are_signs(U), h >= 0, t <= T, Eq(cube(h)(u), 1)],
    states=[Le(Abs(_logit), _reach), _reach <= B],
    instances=PATHS,
    by=lambda: [
        use(cube_member, n=h, v=u),
        unfold(envelope, dot, features),
        have([_logit <= _reach, -_reach <= _logit]),
    ],
)

comparator_norm = step(
    "step-F.2-norm",
    "The comparator lies in the cube, so its squared norm is at most h",
    given=[in_box(theta, r), h >= 0],
    states=[Eq(cube(h)(BEST), 1), squared_norm(h, BEST) <= h],
    instances=with_values(PATHS, theta=Fn(j, r(j) / j)),
    by=lambda: [have(up_to(j, h, Le(Abs(BEST(j)), 1)), unfold(in_box, comparator))],
)

ON_PATH = [envelope(r, B), in_box(theta, r), are_signs(U), are_marks(Y), h >= 0, T >= 1]
PATH_REGRET = Sum(t, 1, T, round_loss(r, h, U, Y, t, LAG_ITERATE) - round_loss(r, h, U, Y, t, BEST))
_by_lemma = PATH_REGRET <= h / 2 + newton_oracle(B) * log_det(h, LAGS)
lemma_on_lags = step(
    "aux-lemma-on-lags",
    "Lemma F.1 on the scaled lags, against the comparator",
    given=ON_PATH,
    states=_by_lemma,
    instances=PATHS,
    by=lambda: [
        use(cube_closed_convex, n=h),
        use(comparator_norm),
        have(logits_within(cube(h), h, LAGS), use(lag_logit_bound, u=v, t=m)),
        unfold(bounded_logits),
        use(newton_lemma, u=BEST, **LAG_RUN),
        have(Eq(squared_norm(h, minus(ORIGIN, BEST)), squared_norm(h, BEST)), unfold(dot)),
        unfold(round_loss),
    ],
)
pathwise = step(
    "eq-158",
    "On every path, the regret against the comparator is at most C_B times h plus the log determinant",
    given=ON_PATH,
    states=PATH_REGRET <= newton_oracle(B) * (h + log_det(h, LAGS)),
    instances=PATHS,
    by=lambda: [use(lemma_on_lags)],
)
announced = restate(
    "eq-74",
    "The pathwise bound, as the main text gives it",
    pathwise,
    note="The u of (74) is read as the comparator (157). Any point of the cube is one, with θ_j = r_j u_j.",
)

_design = design(1, T, LAGS)
diagonal_bound = step(
    "eq-159",
    "The log determinant is at most the spectrum of the first h lags",
    given=[are_signs(U), h >= 0],
    states=log_det(h, LAGS) <= head(h),
    instances=PATHS,
    by=lambda: [
        use(design_definite, d=h, c=1, t=T, X=LAGS),
        use(hadamard, n=h, H=_design),
        have(
            Eq(Sum(j, 1, h, log(_design(j, j))), head(h)),
            unfold(design, features, scale, rounds),
            termwise(j, have(Eq(Sum(t, 1, T, LAGS(t, j) ** 2), Sum(t, j, T, r(j) ** 2)))),
        ),
    ],
)
