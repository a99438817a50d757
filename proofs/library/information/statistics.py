"""The information in a statistic of the data: data processing, and its form as a difference of entropies."""

from .notation import *
from . import divergence, entropy, expectations, mixtures, subdensities
from .entropy import DATA, PARAMETER, SEEN, SIGNS, S, below_log, kernel, rival, spread_given
from .expectations import JOINT, F, G, exists, expected, surely
from .quadrature import information_value
from .subdensities import half_box, log_volume, positive, q, r

_G, _density, _ratio = G(theta, D), family(theta, D), kernel(theta, SEEN)
INFORMATION, FINITE_INFORMATION = information(*JOINT), [PROBABILITIES, *HAS_INFORMATION]


def _light(mass: Any) -> list[Any]:
    return [Integrable(*mass.args), mass <= 1]


reweighs = define(
    "def-reweighs",
    "For each value of S the kernel is a subdensity with respect to the prior; G is at most its logarithm",
    "reweighs",
    (*JOINT, S, kernel, G),
    [
        surely(_ratio >= 0),
        ForAll(D, Support(base, D), _light(Mean(theta, prior, _ratio))),
        below_log(_G, _ratio),
    ],
    latex=r"{4} \text{{ reweighs }} {0} \text{{ given }} {3} \text{{ with log at least }} {5}",
    called="reweighing",
)
_greatest = Sup(G, [exists(_G), Exists(kernel, reweighs(*JOINT, S, kernel, G))], expected(_G))
information_in = define(
    "def-information-in-statistic",
    "Mutual information of the parameter with a statistic S of the data",
    "information_in",
    (*JOINT, S),
    _greatest,
    evaluator=information_value,
    latex=r"I\left(\Theta; {3}\right)",
    called="the information in a statistic",
    note=(
        "The formula of Donsker and Varadhan, which needs no density of S: the supremum of E log q(θ | S) "
        "over all subdensities q with respect to the prior. Truncations of the posterior approach it."
    ),
)
IN_STATISTIC = information_in(*JOINT, S)
_TESTED = leanings(
    S=DATA, kernel=Fn((v, D), 1 + (v(1) - Mean(u, prior, u(1))) * D(1, 1) / 2), G=Fn((theta, D), log(_ratio))
)
_TESTED = Instances(_TESTED.examples[:2])

# The excess lies below two functions, and each of them has its means in one of the two orders.
_relative = relative(_density, MIXED(D))
_excess = Max(_density * _G - _relative + _density, 0)
_ONE, _OTHER = expectations.weighted_size(_G) + MIXED(D), MIXED(D) * _ratio
_by_data, _by_parameter = Mean(D, base, _excess), Mean(theta, prior, _excess)
_size = Mean(D, base, expectations.weighted_size(_G)) + Mean(D, base, MIXED(D))
_shortfall = Mean(D, base, _density * _G) - Mean(D, base, _relative) + Mean(D, base, _density)
gain_below = step(
    "lib-gain-below-information",
    "No reweighting of the prior gains more than the mutual information",
    given=[*FINITE_INFORMATION, exists(_G), reweighs(*JOINT, S, kernel, G)],
    states=expected(_G) <= INFORMATION,
    instances=_TESTED,
    by=lambda: [
        use(mixtures.is_probability),
        unfold(expectations.has_expectation, expectations.expectation, information, kl, probability),
        have(
            surely([_excess <= _ONE, _excess <= _OTHER]),
            unfold(reweighs, dominated),
            *(use(divergence.young, x=_density, y=MIXED(D), z=test) for test in (_G, 0)),
        ),
        have(
            ForAll(D, Support(base, D), [Integrable(*_by_parameter.args), _by_parameter <= MIXED(D)]),
            unfold(reweighs),
            dominate(_by_parameter, theta, _OTHER),
            have(_by_parameter <= MIXED(D) * Mean(theta, prior, _ratio)),
        ),
        dominate(Mean(D, base, _by_parameter), D, MIXED(D)),
        have(each([_by_data <= _size, _shortfall <= _by_data])),
        dominate(Mean(theta, prior, _by_data), theta, _size),
        chain(
            expected(_G) - INFORMATION + 1,
            ("<=", Mean(theta, prior, _by_data)),
            ("==", Mean(D, base, _by_parameter), swap(Mean(theta, prior, _by_data))),
            ("<=", Mean(D, base, MIXED(D))),
        ),
    ],
)

_NO_GAIN = {"kernel": Fn((v, D), 1), "G": Fn((theta, D), 0)}


def _supremum() -> list[Any]:
    return [
        use(expectations.constant, c=0),
        have(reweighs(*JOINT, S, *_NO_GAIN.values()), unfold(reweighs)),
        unfold(IN_STATISTIC),
        bounded(
            _greatest,
            INFORMATION,
            _NO_GAIN["G"],
            F,
            obtain(rival, reweighs(*JOINT, S, rival, F)),
            use(gain_below, kernel=rival, G=F),
        ),
    ]


data_processing = step(
    "lib-statistic-data-processing",
    "Data processing: no statistic holds more information on the parameter than the data",
    given=FINITE_INFORMATION,
    states=IN_STATISTIC <= INFORMATION,
    instances=SIGNS,
    by=_supremum,
)
at_least = step(
    "lib-information-at-least",
    "The information in a statistic is at least the gain of any reweighting by it",
    given=gain_below.given,
    states=expected(_G) <= IN_STATISTIC,
    instances=_TESTED,
    by=_supremum,
)

_posterior = Fn((v, D), If(MIXED(D) > 0, family(v, D) / MIXED(D), 0))
_gain = If([_density > 0, MIXED(D) > 0], log(_density / MIXED(D)), 0)
_POSTERIOR = {"kernel": _posterior, "G": Fn((theta, D), _gain)}
by_posterior = step(
    "lib-posterior-gain",
    "The posterior reweighs the prior, and gains the mutual information",
    given=FINITE_INFORMATION,
    states=[exists(_gain), reweighs(*JOINT, DATA, *_POSTERIOR.values()), Eq(expected(_gain), INFORMATION)],
    instances=leanings(),
    by=lambda: [
        unfold(information, kl, probability, dominated, expectations.expectation),
        expectations.dominated_by(_gain, _relative, MIXED(D), b=2),
        have(ForAll(D, [], _light(Mean(theta, prior, _posterior(theta, D)))), expand()),
    ],
)
of_all_data = step(
    "lib-information-in-data",
    "For all of the data, the two definitions of mutual information agree",
    given=FINITE_INFORMATION,
    states=Eq(information_in(*JOINT, DATA), INFORMATION),
    instances=Instances(leanings().examples[:2]),
    by=lambda: [use(by_posterior), use(at_least, S=DATA, **_POSTERIOR), use(data_processing, S=DATA)],
)


def _on_box(term: Any) -> Any:
    return term.subs(prior, half_box(r, n))


def _here(claim: Claim, **values: Any) -> Any:
    return use(claim, prior=half_box(r, n), **values)


_BOX, _LOG_VOLUME = [n >= 0, positive(n, r), *map(_on_box, FINITE_INFORMATION)], log_volume(n, r)
_LAW = (half_box(r, n), family, base)
_scaled, _raised = Fn((v, D), exp(_LOG_VOLUME) * kernel(v, D)), Fn((theta, D), _G + _LOG_VOLUME)
_section, _scaled_mass = Fn(v, kernel(v, SEEN)), Mean(theta, half_box(r, n), _scaled(theta, SEEN))
_FLAT = Instances([entropy.NOISY_SIGNS | {"kernel": Fn((v, D), exp(-(v(1) ** 2))), "G": Fn((theta, D), -1)}])
_prediction = step(
    "lib-prediction-on-a-box",
    "A prediction of a uniform parameter, times the volume, reweighs the prior",
    given=[*without(_BOX, n >= 0), _on_box(exists(_G)), entropy.predicts(*_LAW, n, PARAMETER, S, kernel, G)],
    states=_on_box(expected(_G) + _LOG_VOLUME <= IN_STATISTIC),
    instances=_FLAT,
    by=lambda: [
        _here(expectations.constant, c=_LOG_VOLUME),
        _here(expectations.linear, F=G, a=1, G=Fn((theta, D), _LOG_VOLUME)),
        have(
            reweighs(*_LAW, S, _scaled, _raised),
            unfold(reweighs, entropy.predicts, half_box),
            have(ForAll((D, v), Support(base, D), _section(v) >= 0), unfold(subdensities.subdensity)),
            have(
                ForAll(D, Support(base, D), _light(_scaled_mass)),
                use(subdensities.on_a_box, q=_section, w=r, u=Fn(j, 0)),
            ),
            have(ForAll((theta, D), [], Eq(exp(_G + _LOG_VOLUME), exp(_G) * exp(_LOG_VOLUME)))),
        ),
        _here(at_least, kernel=_scaled, G=_raised),
    ],
)


def _confined(ratio: Any) -> Any:
    return Fn((v, D), subdensities.CONFINED.subs(q, Fn(v, ratio(v, D)))(v))


_lowered = Fn((theta, D), _G - _LOG_VOLUME)
_reweighting = step(
    "lib-reweighting-on-a-box",
    "A continuous reweighting of a uniform prior, over the volume, predicts the parameter",
    given=[
        n >= 0,
        positive(n, r),
        *map(_on_box, [*expectations.JOINT_LAW, exists(_G)]),
        reweighs(*_LAW, S, kernel, G),
        ForAll(D, [], Continuous(Fn(theta, _ratio))),
    ],
    states=[
        _on_box(exists(_G - _LOG_VOLUME)),
        entropy.predicts(*_LAW, n, PARAMETER, S, _confined(kernel), _lowered),
        _on_box(Eq(expected(_G - _LOG_VOLUME), expected(_G) - _LOG_VOLUME)),
    ],
    instances=_FLAT,
    by=lambda: [
        _here(expectations.constant, c=_LOG_VOLUME),
        _here(expectations.linear, F=G, a=-1, G=Fn((theta, D), _LOG_VOLUME)),
        have(
            entropy.predicts(*_LAW, n, PARAMETER, S, _confined(kernel), _lowered),
            unfold(reweighs, entropy.predicts, half_box),
            have(
                ForAll(D, Support(base, D), And(*subdensities.from_a_box.states).subs(q, _section)),
                have(_on_box(Eq(Mean(theta, prior, Abs(_ratio)), Mean(theta, prior, _ratio)))),
                use(subdensities.from_a_box, q=_section),
            ),
            have(ForAll((theta, D), [], Eq(exp(_G - _LOG_VOLUME), exp(_G) * exp(-_LOG_VOLUME)))),
        ),
    ],
)

_LEFT, _FLOOR = spread_given(*_LAW, n, PARAMETER, S), exp(_LOG_VOLUME - _on_box(IN_STATISTIC))
_UNIFORM = Fn((theta, D), -_LOG_VOLUME)
entropy_left = step(
    "lib-entropy-left",
    "A statistic lowers the entropy of a uniform parameter by no more than its information",
    given=_BOX,
    states=_FLOOR <= _LEFT,
    instances=SIGNS,
    by=lambda: [
        use(_reweighting, **_NO_GAIN),
        _here(entropy.by_prediction, X=PARAMETER, kernel=_confined(_NO_GAIN["kernel"]), G=_UNIFORM),
        entropy.at_least(_LEFT, _FLOOR, _UNIFORM, use(_prediction, kernel=rival, G=F)),
    ],
)
_GIVEN_DATA = spread_given(*_LAW, n, PARAMETER, DATA)
_BEST = Fn((theta, D), _on_box(_gain) - _LOG_VOLUME)
entropy_form = step(
    "cite-information-as-entropy",
    "Mutual information is entropy minus conditional entropy; a uniform law has the log of its volume",
    given=[*without(_BOX, _on_box(MIXTURE_EXISTS)), ForAll(D, [], Continuous(Fn(theta, _density)))],
    states=Eq(_GIVEN_DATA, exp(_LOG_VOLUME - _on_box(INFORMATION))),
    instances=SIGNS,
    note="Densities may vanish. Cover and Thomas, ch. 8.",
    by=lambda: [
        use(entropy_left, S=DATA),
        _here(of_all_data),
        _here(by_posterior),
        use(_reweighting, S=DATA, kernel=_on_box(_posterior), G=_on_box(_POSTERIOR["G"])),
        _here(entropy.by_prediction, X=PARAMETER, S=DATA, kernel=_confined(_on_box(_posterior)), G=_BEST),
    ],
)
