"""The first form in (17): R_T is the minimax regret of causal predictors of the whole next symbol."""

from flint import arb

from .notation import *
from ...library.information.densities import relative
from ...vocabulary import minimax_bounds as values
from . import conditionals, words
from .alphabets import covers, path_kl, sequential_regret
from .redundancy import bayes_decomposition, has_means, same_value
from .words import START, SYMBOLS, TRUTH, WORDS, next_law, observed, over_ends

is_predictor = define(
    "def-causal-predictor",
    "A causal predictor with the initial law ν, which excludes no letter",
    "causal_predictor",
    (letters, nu, q, T),
    {"law": sequential_law(letters, nu, q, T), "positive": ForAll((t, X, x), within(t, T), q(t, X, x) > 0)},
    evaluator=partial(sequences.is_sequential_law, zeros=False),
    latex=r"{2} \in \mathcal{{Q}}^{{+}}_{{{3}}}",
)

_BOTH, _PATHS = (*START.values(), next_law(theta), q, T), fair_paths(T)
_CAUSAL, _regret = is_predictor(*START.values(), q, T), sequential_regret(*_BOTH)
_law, _source, _path = Fn(X, joint(T, START["nu"], q, X)), source(theta, T), observed(X, T)
_divergence = Mean(X, WORDS, relative(_source(_path), _law(X)))
# Each predictor is wrong about the inputs too, and q looks at the first mark.
_GUESSES = {"W": X, "q": Fn((t, X, x), 1 + (x - 2) * X(1) / 20), "Q": Fn(D, 1 + D(0, 1) * (1 + D(1, 1)) / 3)}
_GAMES = Instances([each | _GUESSES for each in words.SHORT.examples])

as_divergence = step(
    "aux-source-regret",
    "Proposition 3.1 for the source (13)",
    given=[_CAUSAL, T >= 0],
    states=[Eq(_regret, _divergence), _law(W) > 0],
    instances=_GAMES,
    by=lambda: [
        unfold(is_predictor),
        have(ForAll(X, [], _law(X) > 0), use(sequences.factors, **START, p=q, n=T)),
        unfold(covers, has_means),
        have(sequential_law(*_BOTH[:3], T), use(words.same_source)),
        use(bayes_decomposition, **START, p=next_law(theta)),
        unfold(path_kl, log_mass),
        have(Eq(path_kl(SYMBOLS, Fn(X, TRUTH), _law, T), _divergence), termwise(X, use(words.same_source))),
    ],
)
log_tangent = step(
    "aux-term-tangent",
    "A term of a relative entropy lies above its tangent in the second mass",
    given=[x > 0, y > 0, z > 0],
    states=relative(x, z) + x - x * y / z <= relative(x, y),
    instances=Instances([{"x": 1, "y": size, "z": "1/2"} for size in (2, "1/3")]),
    by=lambda: [simplify()],
)

_induced, _ceiling = Fn(D, over_ends(_law)), Mean(X, WORDS, values.CEILING / _law(X))
_by_paths = Mean(D, _PATHS, over_ends(Fn(X, relative(_source(D), _law(X)))))
_TANGENTS = [use(log_tangent, x=_source(D), y=_law(each), z=_induced(D)) for each in words.completions(D)]
_MASS_ONE = use(conditionals.first_letter, **START, p=q, f=Fn(x, 1))
to_paths = step(
    "aux-predictor-to-paths",
    "The law that a causal predictor gives the paths has no more redundancy than the predictor has regret",
    given=[_CAUSAL, T >= 0],
    states=[density(_PATHS, _induced), regret(theta, _induced) <= _regret, _regret <= _ceiling],
    instances=_GAMES,
    by=lambda: [
        have(ForAll(W, [], _law(W) > 0), use(as_divergence)),
        use(words.by_paths, F=_law),
        have(density(_PATHS, _induced), unfold(is_predictor, density), _MASS_ONE),
        use(as_divergence),
        use(words.regrouped, G=Fn((D, X), relative(_source(D), _law(X)))),
        have(regret(theta, _induced) <= _by_paths, unfold(kl), termwise(D, *_TANGENTS)),
        have(
            _divergence <= _ceiling,
            termwise(X, unfold(observed, path, marks), use(values.term_ceiling, D=_path, y=_law(X))),
        ),
    ],
)

_spread = Fn(X, Q(_path))
_own = {q: conditionals.conditionals(SYMBOLS, _spread, T)}
_marginal = conditionals.marginal(SYMBOLS, _spread, T, n, X)
_start = conditionals.initial(SYMBOLS, _spread)


def _but_for_the_start() -> list[Any]:
    """The predictor starts with the fair law, so it differs from Q by the factor of the first symbol."""
    fair, other = (joint(n, start, _own[q], X) for start in (START["nu"], _start))
    return [
        have(ForAll(n, n >= 0, Eq(other, _start(X(1)) * fair)), induction(n, 0, unfold(fair, other))),
        have(Eq(Q(_path), _start(X(1)) * _law(X).xreplace(_own)), at(T)),
        have(_source(_path) > 0, unfold(source)),
        use(as_divergence, q=_own[q], W=X),
        use(words.same_source),
        use(log_tangent, x=_source(_path), y=Q(_path), z=_law(X).xreplace(_own)),
    ]


_charged = Mean(X, WORDS, relative(_source(_path), Q(_path))) + Mean(X, WORDS, TRUTH * (_start(X(1)) - 1))
from_paths = step(
    "aux-predictor-from-paths",
    "The conditionals of a law of the paths have no more regret than the law has redundancy",
    given=[density(_PATHS, Q), T >= 0],
    states=[_CAUSAL.xreplace(_own), _regret.xreplace(_own) <= regret(theta, Q)],
    instances=Instances([each | {"T": 1} for each in _GAMES.examples]),
    note="The law is first extended by a fair first mark and a fair last input.",
    by=lambda: [
        unfold(density, kl, is_predictor, conditionals.is_law),
        *(use(words.regrouped, G=Fn((D, X), term)) for term in (Q(D), relative(_source(D), Q(D)))),
        use(conditionals.any_law, letters=SYMBOLS, P=_spread),
        have(ForAll((n, X), [], _marginal > 0), unfold(conditionals.marginal), termwise(W)),
        have(ForAll((t, X, x), [], _own[q](t, X, x) > 0), unfold(conditionals.conditionals)),
        have([_CAUSAL.xreplace(_own), Eq(Mean(x, SYMBOLS, _start(x)), 1)], unfold(sequential_law)),
        have(_divergence.xreplace(_own) <= _charged, termwise(X, *_but_for_the_start())),
        use(words.same_source),
        use(conditionals.first_letter, **START, p=next_law(theta), f=Fn(x, _start(x) - 1)),
        use(as_divergence, q=_own[q]),
    ],
)


def _one_round(radii: Any, horizon: int) -> Any:
    """By symmetry and convexity the best predictor is uniform, and it loses most at the largest logit."""
    if horizon != 1 or not radii(1) >= 0:
        raise Unresolved("the game over symbols is solved for one round only")
    chance = 1 / (1 + (-arb(radii(1))).exp())
    return sum(mass * (2 * mass).log() for mass in (chance, 1 - chance))


def _worst(over: Any, kernel: Any) -> Any:
    return Sup(over.parameter, over.condition, _regret.xreplace({theta: over.point, q: kernel}))


def _same_value(over: values.Sources, title: str, note: str = "") -> Claim:
    """Each predictor of one game is matched by one of the other, against all sources at once."""
    value = define(
        f"def-{over.name}-regret",
        f"The minimax regret (10) of causal predictors, over the {over.name}",
        f"{over.name}_minimax_regret",
        (r, T),
        Inf(q, _CAUSAL, _worst(over, q)),
        evaluator=_one_round,
        inline=True,
        note="Each symbol is possible, so a predictor that excludes one has infinite regret.",
    )
    uniform, own, each = Fn((t, X, x), 1), _own[q].xreplace({Q: P}), (over.centre, over.parameter)
    forth, back = use(to_paths, theta=over.point), use(from_paths, theta=over.point, Q=P)
    matched = [
        bounded(_worst(over, q), _ceiling, *each, forth),
        have(density(_PATHS, _induced), forth),
        bounded(over.worst(_induced), _worst(over, q), *each, forth),
    ]
    matching = have(_CAUSAL.xreplace({q: own}), back), bounded(_worst(over, own), over.worst(P), *each, back)
    return step(
        f"step-3.2-{over.prefix}minimax-regret",
        title,
        given=[*over.given, T >= 0],
        states=Eq(value(r, T), over.value(r, T)),
        instances=Instances(values.ONE_ROUND),
        note=note,
        by=lambda: [
            unfold(value),
            have(_CAUSAL.xreplace({q: uniform}), unfold(is_predictor, sequential_law)),
            *over.at_least_zero(),
            bounded(value(r, T), over.value(r, T), uniform, q, *matched, at(_induced)),
            *over.at_least(value(r, T), *matching, at(own)),
        ],
    )


regret_is_redundancy = _same_value(
    values.BOX_CLASS,
    "The minimax regret of causal predictors, over all T + 1 symbols of the source (13), is R_T",
    note="This is the equality of the two forms in (17).",
)
_same_value(values.RAY_CLASS, "The same holds for the ray")
restate("eq-8", "The minimax regret as minimax redundancy", regret_is_redundancy, same_value)
