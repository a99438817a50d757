"""The posterior-weighted average (75) of countably many rules, and what it costs against each of them."""

from .notation import *
from ...library.sums.weights import additive, are_masses, converges, masses, weighted
from .cutoff import SHORT_EXAMPLES
from .forecasts import drawn_marks, half_cancels
from .instances import RUNS

# The candidates are numbered from 1, and k is one of positive prior mass.
experts, rules = function("E", j, t), function("F", j, U, Y, t)
CHOSEN, PRICE = [are_masses(masses), k >= 1, masses(k) > 0], -log(masses(k))

log_odds = define(
    "def-log-odds",
    "The logit of a probability",
    "log_odds",
    (p,),
    log(p / (1 - p)),
    latex=r"\operatorname{{logit}}\left({0}\right)",
)


def _loss_so_far(label: Any, time: Any, logits: Any = experts, labels: Any = Y) -> Any:
    return Sum(m, 1, time, loss(logits(label, m), labels(m)))


_likelihood, _chance = exp(-_loss_so_far(j, t - 1)), sigma(experts(j, t))
_before, _with_one, _with_zero = (Fn(j, _likelihood * factor) for factor in (1, _chance, 1 - _chance))
average = define(
    "eq-75",
    "The candidates' probabilities, weighed by their prior masses and their likelihoods so far",
    "average",
    (masses, experts, Y, t),
    weighted(masses, _with_one) / weighted(masses, _before),
    latex=r"\widehat{{p}}_{{{3}}}",
    note="E_{j,t} is the logit of candidate j in round t. Both series run over all j ≥ 1.",
)

_one_mark = step(
    "aux-likelihood-step",
    "One more loss multiplies the likelihood by the probability of the mark",
    states=[
        Eq(exp(-a - loss(z, 1)), exp(-a) * sigma(z)),
        Eq(exp(-a - loss(z, 0)), exp(-a) * (1 - sigma(z))),
        *(Lt(0, exp(-a) * chance) for chance in (sigma(z), 1 - sigma(z))),
    ],
)
_odds_losses = step(
    "aux-log-odds-loss",
    "The loss of the log odds is minus the logarithm of the probability of the mark",
    given=[a > 0, a < b],
    states=[Eq(loss(log_odds(a / b), 1), log(b) - log(a)), Eq(loss(log_odds(a / b), 0), log(b) - log(b - a))],
)


def _evidence(time: Any) -> Any:
    return weighted(masses, Fn(j, exp(-_loss_so_far(j, time))))


_TWO = {"pi": ["2/3", "1/3"], "k": 2}
_EXPERTS = with_values(RUNS, **_TWO, E=Fn((j, t), (2 * j - 3) * X(t, 1) + j / 3))
_after = Fn(j, exp(-_loss_so_far(j, t)))
_AT_MOST_ONE = ForAll(j, j >= 1, _after(j) <= 1)
evidence_bounds = step(
    "aux-evidence-bounds",
    "Likelihoods are at most 1, so their series converges, to no less than one of its terms",
    given=[*CHOSEN, are_marks(Y, t)],
    states=[_AT_MOST_ONE, log(_evidence(t)) <= 0, -log(_evidence(t)) <= _loss_so_far(k, t) + PRICE],
    instances=_EXPERTS,
    by=lambda: [use(converges, u=_after)],
)
_mixed_loss = loss(log_odds(average(masses, experts, Y, t)), Y(t))
_weighing = use(_one_mark, a=_loss_so_far(j, t - 1), z=experts(j, t))
evidence_step = step(
    "aux-evidence-step",
    "The loss of the average is the fall in the logarithm of the weighted likelihood",
    given=[*CHOSEN, t >= 1, are_marks(Y, t)],
    states=Eq(_mixed_loss, log(_evidence(t - 1)) - log(_evidence(t))),
    instances=_EXPERTS,
    by=lambda: [
        use(evidence_bounds, t=t - 1),
        have(ForAll(j, j >= 1, [_with_one(j) > 0, _with_zero(j) > 0]), _weighing),
        *(use(converges, u=weights) for weights in (_with_zero, _with_one)),
        use(additive, u=_with_one, v=_with_zero, w=_before),
        use(_odds_losses, a=weighted(masses, _with_one), b=_evidence(t - 1)),
        when(Eq(Y(t), 0), extensional(_after, _with_zero, j, peel(_loss_so_far(j, t)), _weighing)),
        when(Eq(Y(t), 1), extensional(_after, _with_one, j, peel(_loss_so_far(j, t)), _weighing)),
        unfold(average),
    ],
)
_fall = log(_evidence(0)) - log(_evidence(T))
mixture_loss = step(
    "step-5.2-mixture",
    "On every path the average loses at most log(1/π) more than a candidate of prior mass π",
    given=[*CHOSEN, T >= 0, are_marks(Y)],
    states=Sum(t, 1, T, _mixed_loss) <= _loss_so_far(k, T) + PRICE,
    instances=_EXPERTS,
    by=lambda: [
        have(Sum(t, 1, T, _mixed_loss) <= _fall, telescope(t, -log(_evidence(t)), use(evidence_step))),
        *(use(evidence_bounds, t=time) for time in (0, T)),
    ],
)


def _candidate(label: Any) -> Any:
    return Fn((U, Y, t), rules(label, U, Y, t))


def _told(signed: Any, labels: Any) -> Any:
    return Fn((j, m), heard(_candidate(j), m, signed, labels))


aggregate = define(
    "def-aggregate",
    "The logit of the average of a family of rules, each told only the past",
    "aggregate",
    (masses, rules, U, Y, t),
    log_odds(average(masses, _told(U, Y), Y, t)),
    latex=r"\bar{{\eta}}_{{{4}}}\left({1}; {2}, {3}\right)",
)


def aggregate_rule(family: Any) -> Any:
    return Fn((U, Y, t), aggregate(masses, family, U, Y, t))


_RULE, _past = aggregate_rule(rules), (prefix(U, t), prefix(Y, t - 1))
_VIEWS = (_told(*_past), _past[1]), (_told(U, Y), Y)
_FAMILIES = with_values(
    Instances(SHORT_EXAMPLES), **_TWO, F=Fn((j, U, Y, t), j * U(t) / 2 + Y(t - 1) / 3), U=[1, -1], Y=[1, 0]
)
aggregate_causal = step(
    "aux-aggregate-causal",
    "The average uses nothing but the past",
    given=[*CHOSEN, t >= 1, are_marks(Y, t)],
    states=Eq(heard(_RULE, t), _RULE(U, Y, t)),
    instances=_FAMILIES,
    by=lambda: [
        *(use(evidence_step, E=logits, Y=labels) for logits, labels in _VIEWS),  # both sides are defined
        unfold(aggregate, average, prefix),
        simplify(),
    ],
)

_by_all, _by_one = (excess(heard(forecast, t), TRUE_LOGIT) for forecast in (_RULE, _candidate(k)))
_against_one = Sum(t, 1, T, loss(_RULE(U, Y, t), Y(t))) - _loss_so_far(k, T, _told(U, Y))
_on_path = Eq(heard(_RULE, t, inputs(D), marks(D)), _RULE(inputs(D), marks(D), t))
aggregate_regret = step(
    "aux-aggregate-regret",
    "The regret of the average is at most that of a candidate plus log(1/π)",
    given=[*CHOSEN, T >= 0],
    states=regret(theta, played(_RULE, T)) <= regret(theta, played(_candidate(k), T)) + PRICE,
    instances=_FAMILIES,
    by=lambda: [
        have(  # so the average is defined on every path
            ForAll(D, Support(fair_paths(T), D), up_to(t, T, _on_path)),
            have(are_marks(marks(D)), unfold(fair_paths, marks, path)),
            use(aggregate_causal, U=inputs(D), Y=marks(D)),
        ),
        *(use(half_cancels, F=forecast) for forecast in (_RULE, _candidate(k))),
        have(
            expected(_by_all) <= expected(_by_one) + PRICE,
            termwise(
                (U, Y),
                drawn_marks(),
                have(Eq(_by_all - _by_one, _against_one), termwise(t, use(aggregate_causal))),
                use(mixture_loss, E=_told(U, Y)),
                unfold(aggregate),
            ),
        ),
    ],
)
