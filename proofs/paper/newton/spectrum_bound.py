"""Theorem 5.1: the expected regret of Algorithm 1."""

from lagreg.model.constants import KL_UPPER, newton_bound, newton_oracle

from .notation import *
from ..memory.losses import bias, tail_energy, truncated
from ..memory.theorem import bias_bounds
from . import cutoff
from .algorithm import PATH_REGRET, USES_THE_PAST, algorithm, diagonal_bound, lag_rule, learner, pathwise
from .cutoff import CUTOFF, GAMMA, SHORT_EXAMPLES, head, tail_bound
from .forecasts import drawn_marks, half_cancels, played_density, regret_of_logits

IN_BOX = [envelope(r, B), in_box(theta, r)]
_short_logit = logit(truncated(theta, h), U, t)
TWO_ROUNDS = sources(rounds=2)
WINDOWS = Instances(SHORT_EXAMPLES, TWO_ROUNDS)
lag_regret = regret(theta, played(lag_rule(h), T))
shorthand(r"\mathrm{ONS}_r^{(h)}", played(lag_rule(h), T))
shorthand(r"\operatorname{Reg}_T\left(\mathrm{ONS}_r^{(h)}; P_{\theta,T}\right)", lag_regret)
_learning, _forgetting = excess(heard(lag_rule(h), t), TRUE_LOGIT), excess(_short_logit, TRUE_LOGIT)
decomposition = step(
    "step-F.2-decomposition",
    "The regret is the expected regret against the comparator, plus the truncation bias",
    given=[in_box(theta, r), T >= 0],
    states=Eq(lag_regret, expected(PATH_REGRET) + bias(theta, T, h)),
    instances=WINDOWS,
    by=lambda: [
        use(half_cancels, F=lag_rule(h)),
        unfold(bias, source),
        use(regret_of_logits, F=Fn((U, Y, t), _short_logit)),
        have(
            Eq(expected(_learning), expected(PATH_REGRET) + expected(_forgetting)),
            termwise(
                (U, Y, t),
                USES_THE_PAST,
                have(
                    Eq(dot(h, row(LAGS, t), BEST), _short_logit),
                    unfold(in_box, dot, features, comparator, logit, truncated),
                    termwise(j),
                ),
                unfold(round_loss, feature_loss, learner),
            ),
        ),
    ],
)


def on_every_path(bound: Any, *rules: Any) -> Any:
    """The rule that bounds the expected regret against the comparator, where `rules` bound it on a path."""
    drawn = have(are_signs(U), unfold(signs))
    return have(expected(PATH_REGRET) <= bound, termwise((U, Y), drawn, drawn_marks(), *rules))


def _oracle_bound(lags: Any) -> Any:
    return constants.newton_oracle_bound(lags, head(lags), tail_energy(theta, T, lags), B)


fixed_lags = step(
    "eq-160",
    "With any number of lags, the regret is at most C_B times their count and spectrum, plus the tail over 8",
    given=[*IN_BOX, h >= 0, T >= 1],
    states=lag_regret <= _oracle_bound(h),
    instances=WINDOWS,
    by=lambda: [
        on_every_path(newton_oracle(B) * (h + head(h)), use(pathwise), use(diagonal_bound)),
        use(decomposition),
        use(bias_bounds),
    ],
)


def profile_rule(radii: Any) -> Any:
    return Fn((U, Y, t), algorithm(radii, B, T, U, Y, t))


_PREDICTOR = played(profile_rule(r), T)
newton_regret = regret(theta, _PREDICTOR)
shorthand(r"\mathrm{ONS}_r", _PREDICTOR)
shorthand(r"\operatorname{Reg}_T\left(\mathrm{ONS}_r; P_{\theta,T}\right)", newton_regret)
_oracle = newton_regret <= _oracle_bound(CUTOFF)
oracle_bound = step(
    "eq-72",
    "The regret of Algorithm 1 is at most the cost of the lags up to the cutoff, plus the tail over 8",
    given=[*IN_BOX, T >= 1],
    states=_oracle,
    instances=WINDOWS,
    by=lambda: [use(fixed_lags, h=CUTOFF), unfold(algorithm)],
)
no_active_lag: Any = step(
    "step-5.1-h-zero",
    "With a cutoff of 0 each forecast is 1/2, at a cost of at most the whole energy over 8",
    given=[*IN_BOX, T >= 1, Eq(CUTOFF, 0)],
    states=[
        Eq(sigma(algorithm(r, B, T, U, Y, t)), Rational(1, 2)),
        newton_regret <= KL_UPPER * tail_energy(theta, T, 0),
    ],
    instances=with_values(Instances(SHORT_EXAMPLES[4:], TWO_ROUNDS), U=[1, -1], Y=[1, 0]),
    note="Theorem 5.1 does not rest on this: its general argument covers a cutoff of 0.",
    by=lambda: [use(oracle_bound), have(no_active_lag.states[0], unfold(algorithm, learner, dot, sigma))],
)

_chain = [_oracle_bound(CUTOFF) <= newton_bound(GAMMA, B), newton_regret <= newton_bound(GAMMA, B)]
_sides = [CUTOFF + head(CUTOFF) <= (1 + constants.STRONG_LAG_FACTOR) * GAMMA, tail_bound.states[1]]
by_spectrum = step(
    "eq-73",
    "The bound (72), and so the regret, is at most a multiple of the spectrum",
    given=[*IN_BOX, T >= 1],
    states=_chain,
    instances=WINDOWS,
    note="The constant is larger than that of (72), which the paper writes with the same symbol.",
    by=lambda: [
        have(_chain[0], *map(use, (cutoff.cutoff_splits, cutoff.cutoff_bound, tail_bound)), because(*_sides)),
        use(oracle_bound),
    ],
)
introduced = restate("step-1.2-ons", "The bound on online Newton, as the introduction gives it", by_spectrum)

newton_theorem = result(
    "thm-5.1",
    "The regret of Algorithm 1 is at most a multiple of the spectrum",
    given=[*IN_BOX, T >= 1],
    states=[density(fair_paths(T), _PREDICTOR), _oracle, *_chain],
    instances=Instances(cutoff.ACTIVE_EXAMPLES, TWO_ROUNDS),
    note="The two lines have their own constants. The count of operations is a remark of its own.",
    twins=[
        Twin("a constant of 1/8", states=newton_regret <= GAMMA / 8),
        Twin(
            "θ outside the box",
            given=[envelope(r, B), T >= 1],
            states=_chain[1],
            instances=Instances([corner_instance(["1/100"], T=1, h=0, theta=[1])]),
        ),
    ],
    by=lambda: [use(played_density, F=profile_rule(r)), use(oracle_bound), use(by_spectrum)],
)
