"""The posterior-weighted average (75) of any rules, and what it costs against each of them."""

from .notation import *
from .cutoff import SHORT_EXAMPLES
from .forecasts import TRUE_LOGIT, drawn_marks, excess, expected, half_cancels, heard, played, prefix
from .forms import differences
from .instances import RUNS, with_values

# Candidates are labelled by real numbers, and the prior is a law on the labels.
prior = law("pi", x)
FINITE_PRIOR = FiniteSupport(prior)
experts, family = function("E", x, t), function("F", x, U, Y, t)

mass = define(
    "def-prior-mass",
    "The prior mass of one candidate",
    "mass",
    (prior, c),
    Mean(x, prior, indicator(Eq(x, c))),
    latex=r"{0}\left\{{{1}\right\}}",
)
log_odds = define("def-log-odds", "The logit of a probability", "log_odds", (p,), log(p / (1 - p)))


def _loss_so_far(logits: Any, labels: Any, label: Any, time: Any) -> Any:
    return Sum(m, 1, time, loss(logits(label, m), labels(m)))


def _evidence(time: Any, factor: Any = 1, logits: Any = experts, labels: Any = Y) -> Any:
    return Mean(x, prior, exp(-_loss_so_far(logits, labels, x, time)) * factor)


_for_one = _evidence(t - 1, sigma(experts(x, t)))
average = define(
    "eq-75",
    "The candidates' probabilities, weighed by their prior masses and their likelihoods so far",
    "average",
    (prior, experts, Y, t),
    _for_one / _evidence(t - 1),
    note="E(x, t) is the logit of candidate x.",
)

_odds_losses = step(
    "aux-log-odds-loss",
    "The loss of the log odds is minus the logarithm of the probability of the mark",
    given=[a > 0, a < b],
    states=[Eq(loss(log_odds(a / b), 1), log(b) - log(a)), Eq(loss(log_odds(a / b), 0), log(b) - log(b - a))],
    instances=Instances([{"a": 1, "b": 3}, {"a": "9/10", "b": 1}, {"a": "1e-9", "b": 5}]),
    by=lambda: [unfold(loss, psi, log_odds)],
)
_likelihood_step = step(
    "aux-likelihood-step",
    "One more loss multiplies the likelihood by the probability of the mark",
    states=[
        Eq(exp(-a - loss(z, 1)), exp(-a) * sigma(z)),
        Eq(exp(-a - loss(z, 0)), exp(-a) * (1 - sigma(z))),
        sigma(z) < 1,
    ],
    by=lambda: [unfold(loss, psi, sigma)],
)

_TWO = {"pi": Bernoulli(p), "p": "1/3", "c": 1}
_EXPERTS = with_values(RUNS, **_TWO, E=Fn((x, t), (2 * x - 1) * X(t, 1) + x / 3))
_mixed_loss = loss(log_odds(average(prior, experts, Y, t)), Y(t))
_weighing = use(_likelihood_step, a=_loss_so_far(experts, Y, x, t - 1), z=experts(x, t))
evidence_step = step(
    "aux-evidence-step",
    "The loss of the average is the fall in the logarithm of the mean likelihood",
    given=[t >= 1, is_mark(Y(t)), FINITE_PRIOR],
    states=Eq(_mixed_loss, log(_evidence(t - 1)) - log(_evidence(t))),
    instances=_EXPERTS,
    by=lambda: [
        have(
            [
                _for_one < _evidence(t - 1),
                Eq(_evidence(t), If(Eq(Y(t), 1), _for_one, _evidence(t - 1) - _for_one)),
            ],
            termwise(x, peel(_loss_so_far(experts, Y, x, t)), _weighing),
        ),
        use(_odds_losses, a=_for_one, b=_evidence(t - 1)),
        unfold(average),
    ],
)

_one_term = step(
    "aux-one-term-of-evidence",
    "A total that holds a weighted likelihood has at least its logarithm",
    given=[p > 0, b >= p * exp(-a)],
    states=-log(b) <= a + log(1 / p),
    instances=Instances(
        [{"p": "1/2", "a": 1, "b": "1/3"}, {"p": 1, "a": 0, "b": 1}, {"p": "1/9", "a": 5, "b": "1/2"}]
    ),
)
PRICE = log(1 / mass(prior, c))
_best = _loss_so_far(experts, Y, c, T)
mixture_loss = step(
    "step-5.2-mixture",
    "On every path the average loses at most log(1/π) more than a candidate of prior mass π",
    given=[T >= 0, are_marks(Y), mass(prior, c) > 0, FINITE_PRIOR],
    states=Sum(t, 1, T, _mixed_loss) <= _best + PRICE,
    instances=_EXPERTS,
    by=lambda: [
        have(
            Eq(Sum(t, 1, T, _mixed_loss), -Sum(t, 1, T, log(_evidence(t)) - log(_evidence(t - 1)))),
            termwise(t, use(evidence_step)),
        ),
        use(differences, v=Fn(t, log(_evidence(t)))),
        have(Eq(_evidence(0), 1), termwise(x)),
        have(_evidence(T) >= mass(prior, c) * exp(-_best), unfold(mass), termwise(x)),
        use(_one_term, p=mass(prior, c), a=_best, b=_evidence(T)),
    ],
)


def member(rules: Any, label: Any) -> Any:
    return Fn((U, Y, t), rules(label, U, Y, t))


def _told(signed: Any, labels: Any) -> Any:
    return Fn((x, m), heard(member(family, x), m, signed, labels))


aggregate = define(
    "def-aggregate",
    "The logit of the average of a family of rules, each told only the past",
    "aggregate",
    (prior, family, U, Y, t),
    log_odds(average(prior, _told(U, Y), Y, t)),
)


def aggregate_rule(rules: Any) -> Any:
    return Fn((U, Y, t), aggregate(prior, rules, U, Y, t))


_past = prefix(U, t), prefix(Y, t - 1)


def _same_logit(time: Any) -> list[Any]:
    return [
        extensional(prefix(_past[0], time), prefix(U, time), j, unfold(prefix)),
        extensional(prefix(_past[1], time - 1), prefix(Y, time - 1), j, unfold(prefix)),
    ]


def _same_evidence() -> Any:
    pairs = [(_told(*_past), _past[1]), (_told(U, Y), Y)]
    return have(
        [
            Eq(*(_evidence(t - 1, 1, *pair) for pair in pairs)),
            Eq(*(_evidence(t - 1, sigma(pair[0](x, t)), *pair) for pair in pairs)),
        ],
        termwise(
            x,
            have(
                Eq(*(_loss_so_far(*pair, x, t - 1) for pair in pairs)),
                termwise(n, *_same_logit(n), have(Eq(_past[1](n), Y(n)), unfold(prefix))),
            ),
            *_same_logit(t),
        ),
    )


_FAMILIES = with_values(
    Instances(SHORT_EXAMPLES),
    **_TWO,
    F=Fn((x, U, Y, t), x * U(t) / 2 + Y(t - 1) / 3),
    U=[1, -1, 1],
    Y=[1, 0, 1],
)
aggregate_causal = step(
    "aux-aggregate-causal",
    "The average uses nothing but the past",
    given=[FINITE_PRIOR],
    states=Eq(heard(aggregate_rule(family), t), aggregate(prior, family, U, Y, t)),
    instances=_FAMILIES,
    by=lambda: [unfold(aggregate, average), _same_evidence()],
)

_by_all, _by_one = (
    excess(heard(forecast, t), TRUE_LOGIT) for forecast in (aggregate_rule(family), member(family, c))
)
_against_member = Sum(t, 1, T, loss(aggregate(prior, family, U, Y, t), Y(t))) - _loss_so_far(
    _told(U, Y), Y, c, T
)
aggregate_regret = step(
    "aux-aggregate-regret",
    "The regret of the average is at most that of a member plus log(1/π)",
    given=[T >= 0, mass(prior, c) > 0, FINITE_PRIOR],
    states=regret(theta, played(aggregate_rule(family), T))
    <= regret(theta, played(member(family, c), T)) + PRICE,
    instances=_FAMILIES,
    by=lambda: [
        use(half_cancels, F=aggregate_rule(family)),
        use(half_cancels, F=member(family, c)),
        have(
            expected(_by_all) <= expected(_by_one) + PRICE,
            termwise(
                (U, Y),
                have(Eq(_by_all - _by_one, _against_member), termwise(t, use(aggregate_causal))),
                drawn_marks(),
                use(mixture_loss, E=_told(U, Y)),
                unfold(aggregate),
            ),
        ),
    ],
)
