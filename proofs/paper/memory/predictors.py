"""The first form in (17): R_T is the minimax regret of causal predictors of the whole next symbol."""

from functools import partial

from flint import arb

from .notation import *
from ...library.information.notation import relative
from ..basics import minimax as values
from . import conditionals, words
from .alphabets import covers, path_kl, sequential_regret
from .redundancy import bayes_decomposition, has_means, same_value
from .words import FAIR_START, SYMBOLS, TRUTH, WORDS, completions, next_law, observed, over_ends

is_predictor = define(
    "def-causal-predictor",
    "A causal predictor with the initial law nu, which excludes no letter",
    "causal_predictor",
    (letters, nu, q, T),
    [sequential_law(letters, nu, q, T), ForAll((t, X, x), within(t, T), q(t, X, x) > 0)],
    evaluator=partial(sequences.is_sequential_law, zeros=False),
)


def _causal(kernel: Any) -> Any:
    return is_predictor(SYMBOLS, FAIR_START, kernel, T)


def _regret(kernel: Any) -> Any:
    return sequential_regret(SYMBOLS, FAIR_START, next_law(theta), kernel, T)


def _law_of(kernel: Any, start: Any = FAIR_START) -> Any:
    return Fn(X, joint(T, start, kernel, X))


def _divergence(other: Any) -> Any:
    return path_kl(SYMBOLS, Fn(X, TRUTH), other, T)


_ON_SYMBOLS = {"letters": SYMBOLS, "nu": FAIR_START}
_BOTH, _PATHS, _source = (SYMBOLS, FAIR_START, next_law(theta), q, T), fair_paths(T), source(theta, T)(D)
# Each predictor is wrong about the inputs too, and q looks at the first mark.
_GUESSES = {"q": Fn((t, X, x), 1 + (x - 2) * X(1) / 20), "Q": Fn(D, 1 + D(0, 1) * (1 + D(1, 1)) / 3)}
_GAMES = Instances([each | _GUESSES | {"X": [1, 3, -1]} for each in words.SHORT.examples])

as_divergence = step(
    "aux-source-regret",
    "Proposition 3.1 for the source (13)",
    given=[_causal(q), T >= 0],
    states=[Eq(_regret(q), _divergence(_law_of(q))), _law_of(q)(X) > 0, TRUTH >= 0],
    instances=_GAMES,
    by=lambda: [
        unfold(is_predictor),
        use(words.source_law),
        have(ForAll(X, [], _law_of(q)(X) > 0), use(sequences.factors, **_ON_SYMBOLS, p=q, n=T)),
        use(sequences.factors, **_ON_SYMBOLS, p=next_law(theta), n=T),
        have([covers(*_BOTH), has_means(*_BOTH)], unfold(covers, has_means)),
        use(bayes_decomposition, **_ON_SYMBOLS, p=next_law(theta)),
    ],
)


def _term(first: Any, second: Any) -> Any:
    return first * (log_mass(first) - log_mass(second))


term_bounds = step(
    "aux-term-bounds",
    "A term of a relative entropy, against that with z in place of y",
    given=[x > 0, y > 0, z > 0, x <= c],
    states=[
        Eq(_term(x, y), relative(x, y)),
        relative(x, z) + x - x * y / z <= _term(x, y),
        _term(x, y) <= c**2 / y,
    ],
    instances=Instances([{"x": 1, "y": size, "z": "1/2", "c": 2} for size in (2, "1/3")]),
    by=lambda: [unfold(log_mass), have(_term(x, y) <= x**2 / y), have(x**2 / y <= c**2 / y)],
)

_seen, _most = Fn(D, over_ends(_law_of(q))), exp(T * log(2))
_by_paths = Mean(D, _PATHS, over_ends(lambda each: _term(_source, _law_of(q)(each))))
_ceiling = Mean(D, _PATHS, over_ends(lambda each: _most**2 / _law_of(q)(each)))


def _path_by_path() -> list[Any]:
    exponent = Sum(t, 1, T, log(2) - loss(logit(theta, U, t), Y(t)))
    table, own = path(U, Y), source(theta, T)(path(U, Y))
    return [
        have(exponent <= T * log(2), termwise(t, use(values.loss_nonnegative, z=logit(theta, U, t)))),
        have([own > 0, own <= _most], unfold(source, inputs, marks, path)),
        *(
            use(term_bounds, x=own, y=_law_of(q)(each), z=_seen(table), c=_most)
            for each in completions(table)
        ),
    ]


to_paths = step(
    "aux-predictor-to-paths",
    "The law that a causal predictor gives the paths has no more redundancy than the predictor has regret",
    given=[_causal(q), T >= 0],
    states=[density(_PATHS, _seen), regret(theta, _seen) <= _regret(q), _regret(q) <= _ceiling],
    instances=_GAMES,
    by=lambda: [
        have(ForAll(X, [], _law_of(q)(X) > 0), use(as_divergence)),
        have(
            density(_PATHS, _seen),
            unfold(is_predictor, density),
            use(conditionals.first_letter, **_ON_SYMBOLS, p=q, f=Fn(x, 1)),
            use(words.by_paths, F=_law_of(q)),
        ),
        chain(
            _regret(q),
            ("==", _divergence(_law_of(q)), use(as_divergence)),
            (
                "==",
                _by_paths,
                unfold(path_kl),
                use(words.regrouped, G=Fn((x, D, X), _term(x, _law_of(q)(X)))),
            ),
        ),
        have(
            [regret(theta, _seen) <= _by_paths, _by_paths <= _ceiling],
            unfold(kl, fair_paths),
            termwise((U, Y), *_path_by_path()),
        ),
    ],
)

_spread = Fn(X, Q(observed(X, T)))
_start = Fn(x, conditionals.marginal(SYMBOLS, _spread, T, 1, updated(Fn(i, 0), 1, x)))
_kernel = conditionals.conditionals(SYMBOLS, _spread, T)


def _fair_start_is_better() -> list[Any]:
    """The two laws differ by the factor of the first symbol alone."""
    own, other = (_law_of(_kernel, start)(X) for start in (FAIR_START, _start))
    return [
        use(as_divergence, q=_kernel),
        unfold(is_predictor),
        *(
            use(sequences.factors, letters=SYMBOLS, nu=start, p=_kernel, n=T)
            for start in (FAIR_START, _start)
        ),
        have([Eq(other, _spread(X)), _spread(X) > 0]),
        have(
            log_mass(other) - log_mass(own) <= _start(X(1)) - 1,
            have(_start(X(1)) > 0),
            unfold(log_mass),
            because(_start(X(1)) > 0, Eq(log_mass(other), log_mass(own) + log(_start(X(1))))),
        ),
        because(TRUTH >= 0, log_mass(_spread(X)) - log_mass(own) <= _start(X(1)) - 1),
    ]


from_paths = step(
    "aux-predictor-from-paths",
    "The conditionals of a law of the paths have no more regret than the law has redundancy",
    given=[density(_PATHS, Q), T >= 0],
    states=[_causal(_kernel), _regret(_kernel) <= regret(theta, Q)],
    instances=Instances(
        [each | {"T": 1, "theta": [size]} for each, size in zip(_GAMES.examples, (1, -2), strict=True)]
    ),
    note="The law is first extended by a fair first mark and a fair last input.",
    by=lambda: [
        unfold(density),
        have(
            conditionals.is_law(WORDS, _spread),
            unfold(conditionals.is_law),
            use(words.regrouped, G=Fn((x, D, X), Q(D))),
        ),
        use(conditionals.any_law, letters=SYMBOLS, P=_spread),
        have(
            ForAll((n, X), [], conditionals.marginal(SYMBOLS, _spread, T, n, X) > 0),
            unfold(conditionals.marginal),
            termwise(W),
        ),
        have(ForAll((t, X, x), [], _kernel(t, X, x) > 0), unfold(conditionals.conditionals)),
        have([_causal(_kernel), Eq(Mean(x, SYMBOLS, _start(x)), 1)], unfold(is_predictor, sequential_law)),
        use(words.source_law),
        use(conditionals.first_letter, **_ON_SYMBOLS, p=next_law(theta), f=Fn(x, _start(x) - 1)),
        chain(
            _regret(_kernel),
            ("==", _divergence(_law_of(_kernel)), use(as_divergence, q=_kernel)),
            (
                "<=",
                _divergence(_spread) + Mean(X, WORDS, TRUTH * (_start(X(1)) - 1)),
                unfold(path_kl),
                termwise(X, *_fair_start_is_better()),
            ),
        ),
        chain(
            _divergence(_spread),
            (
                "==",
                Mean(D, _PATHS, _term(_source, Q(D))),
                unfold(path_kl),
                use(words.regrouped, G=Fn((x, D, X), _term(x, Q(D)))),
            ),
            (
                "==",
                regret(theta, Q),
                unfold(kl),
                termwise(
                    D, have(_source > 0, unfold(source)), use(term_bounds, x=_source, y=Q(D), z=1, c=_source)
                ),
            ),
        ),
    ],
)


def _one_round(radii: Any, horizon: int) -> Any:
    """By symmetry and convexity the best predictor is uniform, and it loses most at the largest logit."""
    if horizon != 1 or not radii(1) >= 0:
        raise Unresolved("the game over symbols is solved for one round only")
    chance = 1 / (1 + (-arb(radii(1))).exp())
    return sum(mass * (2 * mass).log() for mass in (chance, 1 - chance))


def _worst(over: Any, kernel: Any) -> Any:
    return Sup(over.parameter, over.condition, _regret(kernel).xreplace({theta: over.point}))


def _minimax_regret(name: str, over: Any) -> Any:
    return define(
        f"def-{name}-regret",
        f"The minimax regret (10) of causal predictors, over the {name}",
        f"{name}_minimax_regret",
        (r, T),
        Inf(q, _causal(q), _worst(over, q)),
        evaluator=_one_round,
        note="Each symbol is possible, so a predictor that excludes one has infinite regret.",
    )


def _same_value(value: Any, over: Any) -> list[Any]:
    """Each predictor of one game is matched by one of the other, against all sources at once."""
    uniform, own, each = Fn((t, X, x), 1), _kernel.xreplace({Q: P}), (over.centre, over.parameter)
    forth, back = use(to_paths, theta=over.point), use(from_paths, theta=over.point, Q=P)
    matched = [
        bounded(_worst(over, q), _ceiling, *each, forth),
        have(density(_PATHS, _seen), forth),
        bounded(over.worst(_seen), _worst(over, q), *each, forth),
        at(_seen),
    ]
    matching = have(_causal(own), back), bounded(_worst(over, own), over.worst(P), *each, back), at(own)
    return [
        unfold(value),
        have(_causal(uniform), unfold(is_predictor, sequential_law)),
        *over.at_least_zero(),
        bounded(value(r, T), over.value(r, T), uniform, q, *matched),
        *over.at_least(value(r, T), *matching),
    ]


box_value, ray_value = _minimax_regret("box", values.BOX_CLASS), _minimax_regret("ray", values.RAY_CLASS)
_ONE_ROUND = Instances([{"r": [radius], "B": 5, "T": 1} for radius in ("1/2", 1, 5)])
regret_is_redundancy = step(
    "step-3.2-minimax-regret",
    "The minimax regret of causal predictors, over all T + 1 symbols of the source (13), is R_T",
    given=[envelope(r, B), T >= 0],
    states=Eq(box_value(r, T), minimax(r, T)),
    instances=_ONE_ROUND,
    note="This is the equality of the two forms in (17).",
    by=lambda: [use(values.corner_in_box), *_same_value(box_value, values.BOX_CLASS)],
)
step(
    "step-3.2-ray-minimax-regret",
    "The same holds for the ray",
    given=[T >= 0],
    states=Eq(ray_value(r, T), ray_minimax(r, T)),
    instances=_ONE_ROUND,
    by=lambda: _same_value(ray_value, values.RAY_CLASS),
)

restate("eq-8", "The minimax regret as minimax redundancy", regret_is_redundancy, same_value)
