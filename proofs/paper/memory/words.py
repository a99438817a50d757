"""The source (13) over all its T + 1 symbols X = (U, Y), and how that relates to its law on paths."""

from itertools import product

from .notation import *
from ...vocabulary.likelihood import coin_density

SYMBOLS = Bind(x, SIGN, Bind(y, FAIR, Point(x + 4 * y)))  # the symbol (u, y) is the number u + 4y
shorthand(r"\operatorname{Unif}(\mathcal{X})", SYMBOLS)
WORDS, START = draws(SYMBOLS, T + 1), {"letters": SYMBOLS, "nu": Fn(x, 1)}
_mark = Fn(x, indicator(x > 2))
_input = Fn(x, x - 4 * _mark(x))

_logit = logit(theta, Fn(i, _input(X(i))), t)
next_law = define(
    "def-next-symbol",
    "The law (14) of the next symbol, as a density with respect to the uniform law on the four symbols",
    "next_symbol",
    (theta,),
    Fn((t, X, x), 2 * If(Eq(_mark(x), 1), sigma(_logit), 1 - sigma(_logit))),
    latex="p^{{{0}}}",
    applied=r"p^{{{0}}}_{{{1}}}\left({3} \mid {2}\right)",
    note="The symbol (u, y) is the number u + 4y. A density is four times a probability.",
)
observed = define(
    "def-observed",
    "The path of T + 1 symbols, which leaves out the first mark and the last input",
    "observed",
    (X, T),
    path(Fn(t, If(within(t, T), _input(X(t)), 0)), Fn(t, If(within(t, T), _mark(X(t + 1)), 0))),
    latex=r"\operatorname{{pr}}_{{{1}}}\left({0}\right)",
)
word = define(
    "def-word",
    "The T + 1 symbols of the path D, with the first mark y and the last input z",
    "word",
    (D, y, z, T),
    Fn(i, If(within(i, T + 1), If(i <= T, D(0, i), z) + 4 * If(Eq(i, 1), y, D(1, i - 1)), 0)),
    latex=r"\Xi_{{{3}}}\left({0}, {1}, {2}\right)",
)

F, G = function("F", X), function("G", D, X)
_TESTS = {"F": Fn(X, (1 + X(1) + X(2) * X(3)) ** 2), "G": Fn((D, X), (D(0, 1) * D(1, 1) + X(1)) ** 2)}
_TESTS |= {"U": [1], "Y": [0], "a": 1, "b": -1, "y": 1, "z": 1}
SHORT = Instances([_TESTS | {"T": size, "theta": [size, "-1/2"], "X": [1, 3, -1]} for size in (1, 2)])

TRUTH, _seen = joint(T, START["nu"], next_law(theta), X), observed(X, T)
_eta, _next = logit(theta, inputs(_seen), t), next_mass(next_law(theta), t)
_own = log(2) - loss(_eta, marks(_seen)(t))
_IN_ONE_ROUND = [
    use(coin_density, x=0, z=_eta),
    unfold(next_law, observed, path, past, inputs, marks),
    have(Eq(_logit.xreplace({X: past(X, t)}), _eta), unfold(logit)),
]
same_source: Any = step(
    "aux-source-of-word",
    "The conditionals (14) are a law, and their product is the density of the path",
    given=[T >= 0],
    states=[sequential_law(*START.values(), next_law(theta), T), Eq(TRUTH, source(theta, T)(_seen))],
    instances=SHORT,
    by=lambda: [
        have(ForAll(t, within(t, T), Eq(_next, exp(_own))), *_IN_ONE_ROUND),
        have(Eq(Sum(t, 1, T, log_mass(_next)), Sum(t, 1, T, _own)), unfold(log_mass)),
        use(sequences.factors, **START, p=next_law(theta), n=T),
        unfold(log_mass, source),
        have(same_source.states[1], because(TRUTH > 0, Eq(log(TRUTH), Sum(t, 1, T, _own)))),
    ],
)

_ENDS, _PATH = [*product((0, 1), (-1, 1))], path(U, Y)
_averaged = Fn(X, Mean(x, SYMBOLS, F(updated(X, T + 1, x))))
_SHORTER = Mean(X, draws(SYMBOLS, T), _averaged(X))


def completions(table: Any, horizon: Any = T) -> list[Any]:
    """The words of a path, with each first mark and each last input."""
    return [word(table, mark, sign, horizon) for mark, sign in _ENDS]


def over_ends(value: Any, table: Any = D, horizon: Any = T) -> Any:
    return sum(map(value, completions(table, horizon))) / 4


def _over_marks(signs: Any) -> Any:
    return Mean(Y, Product(t, T, FAIR), over_ends(F, path(signs, Y)))


def _one_symbol() -> Any:
    none = Fn(i, 0)
    alike = [extensional(word(path(none, none), y, z, T), updated(none, 1, z + 4 * y), i) for y, z in _ENDS]
    return when(T < 1, peel(_SHORTER), peel(_over_marks(none)), have(Eq(*_SIDES), unfold(word, path), *alike))


_longer = path(updated(U, T, z), updated(Y, T, y))
_WORDS = word(_longer, a, b, T), updated(word(_PATH, a, z, T - 1), T + 1, b + 4 * y)
one_more = step(
    "aux-word-continued",
    "The last input z of a word joins the path, with the mark y of the next symbol",
    given=[T >= 1],
    states=Eq(*map(F, _WORDS)),
    instances=SHORT,
    by=lambda: [unfold(word, path), extensional(*_WORDS, i)],
)


def _last_symbol() -> Any:
    alike = [use(one_more, a=a, z=z, y=y, b=b) for (a, z), (y, b) in product(_ENDS, _ENDS)]
    shorter = Mean(Y, Product(t, T - 1, FAIR), over_ends(_averaged, _PATH, T - 1))
    peeled = Mean(z, SIGN, Mean(Y, Product(t, T - 1, FAIR), Mean(y, FAIR, over_ends(F, _longer))))
    marked = [_over_marks(updated(U, T, sign)) for sign in (-1, 1)]
    before, after = (Mean(U, signs(T - 1), value) for value in (shorter, sum(marked) / 2))
    by_inputs = termwise(U, *map(peel, marked), have(Eq(shorter, peeled), termwise(Y, *alike)))
    return when(T >= 1, have(Eq(_SHORTER, before), at(_averaged)), have(Eq(before, after), by_inputs))


_SIDES = Mean(X, WORDS, F(X)), Mean(D, fair_paths(T), over_ends(F))
by_paths = step(
    "aux-words-by-paths",
    "T + 1 uniform symbols are a uniform path, with a fair first mark and a fair last input",
    given=[T >= 0],
    states=Eq(*_SIDES),
    instances=SHORT,
    by=lambda: [
        unfold(draws, fair_paths, signs),
        induction(T, 0, *map(peel, _SIDES), _one_symbol(), _last_symbol(), generalising=[F]),
    ],
)
_by_words, _by_paths = (Mean(D, fair_paths(T), over_ends(Fn(X, G(table, X)))) for table in (_seen, D))
_SEEN = [extensional(observed(X, T), _PATH, (k, t)) for X in completions(_PATH)]
regrouped = step(
    "aux-words-regrouped",
    "So a function of a word and its path may be averaged path by path",
    given=[T >= 0],
    states=Eq(Mean(X, WORDS, G(_seen, X)), _by_paths),
    instances=SHORT,
    by=lambda: [
        use(by_paths, F=Fn(X, G(_seen, X))),
        unfold(fair_paths, signs, path, observed, word),
        have(Eq(_by_words, _by_paths), termwise((U, Y), *_SEEN)),
    ],
)
