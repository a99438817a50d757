"""The source (13) over all its T + 1 symbols X = (U, Y), and how that relates to its law on paths."""

from itertools import product

from .notation import *
from ...library.probability.signs import SIGN, is_sign
from ..basics.density import coin_density

# The symbol (u, y) is the number u + 4y.
SYMBOLS = Bind(x, SIGN, Bind(y, FAIR, Point(x + 4 * y)))
FAIR_START = Fn(x, 1)
F, G = function("F", X), function("G", x, D, X)


def _mark(symbol: Any) -> Any:
    return indicator(symbol > 2)


def _input(symbol: Any) -> Any:
    return symbol - 4 * _mark(symbol)


_logit = logit(theta, Fn(i, _input(X(i))), t)
next_law = define(
    "def-next-symbol",
    "The law (14) of the next symbol, as a density with respect to the uniform law on the four symbols",
    "next_symbol",
    (theta,),
    Fn((t, X, x), 4 * Rational(1, 2) * If(Eq(_mark(x), 1), sigma(_logit), 1 - sigma(_logit))),
    note="The symbol (u, y) is the number u + 4y.",
)
word = define(
    "def-word",
    "The T + 1 symbols of the path D, with the first mark y and the last input z",
    "word",
    (D, y, z, T),
    Fn(i, If(within(i, T + 1), If(i <= T, D(0, i), z) + 4 * If(Eq(i, 1), y, D(1, i - 1)), 0)),
)
observed = define(
    "def-observed",
    "The path of T + 1 symbols, which leaves out the first mark and the last input",
    "observed",
    (X, T),
    path(Fn(t, If(within(t, T), _input(X(t)), 0)), Fn(t, If(within(t, T), _mark(X(t + 1)), 0))),
)
WORDS, TRUTH = sequences.draws(SYMBOLS, T + 1), joint(T, FAIR_START, next_law(theta), X)
_ENDS = [*product((0, 1), (-1, 1))]


def completions(table: Any = D, horizon: Any = T) -> list[Any]:
    return [word(table, mark, sign, horizon) for mark, sign in _ENDS]


def over_ends(value: Any, table: Any = D, horizon: Any = T) -> Any:
    """The mean over the first mark and the last input."""
    return sum(map(value, completions(table, horizon))) / 4


_TESTS = {"F": Fn(X, (1 + X(1) + X(2) * X(3)) ** 2), "G": Fn((x, D, X), (x + D(0, 1) * D(1, 1) + X(1)) ** 2)}
SHORT = Instances([_TESTS | {"T": size, "theta": [1, "-1/2"], "r": [1, "1/2"], "B": 2} for size in (1, 2)])


def _over_paths(value: Any, size: Any) -> Any:
    return Mean(U, signs(size), Mean(Y, Product(t, size, FAIR), value))


def _last_symbol() -> list[Any]:
    """The last input of the shorter word joins the path, with the mark of the new symbol."""
    averaged, table = Fn(X, Mean(x, SYMBOLS, F(updated(X, T + 1, x)))), path(U, Y)
    shorter = _over_paths(over_ends(averaged, table, T - 1), T - 1)
    longer = Mean(Y, Product(t, T, FAIR), over_ends(F, path(updated(U, T, x), Y)))
    alike = [
        extensional(
            word(path(updated(U, T, sign), updated(Y, T, mark)), first, last, T),
            updated(word(table, first, sign, T - 1), T + 1, last + 4 * mark),
            i,
        )
        for (first, sign), (mark, last) in product(_ENDS, _ENDS)
    ]
    inner = Mean(Y, Product(t, T - 1, FAIR), Mean(y, FAIR, longer.args[2].xreplace({Y: updated(Y, T, y)})))
    return [
        have(Eq(Mean(X, sequences.draws(SYMBOLS, T), averaged(X)), shorter), at(averaged)),
        have(
            Eq(shorter, Mean(U, signs(T - 1), Mean(x, SIGN, longer))),
            termwise(
                U,
                *(peel(longer.xreplace({x: sign})) for sign in (-1, 1)),
                have(Eq(shorter.args[2], Mean(x, SIGN, inner)), termwise(Y, *alike)),
            ),
        ),
    ]


def _one_symbol() -> list[Any]:
    zeros, drawn = Fn(i, 0), Mean(x, SYMBOLS, F(updated(X, T + 1, x)))
    return [
        peel(Mean(X, sequences.draws(SYMBOLS, T), drawn)),
        peel(Mean(Y, Product(t, T, FAIR), over_ends(F, path(zeros, Y)))),
        *(
            extensional(word(path(zeros, zeros), y, z, T), updated(zeros, T + 1, z + 4 * y), i)
            for y, z in _ENDS
        ),
    ]


_SIDES = Mean(X, WORDS, F(X)), Mean(D, fair_paths(T), over_ends(F))
by_paths = step(
    "aux-words-by-paths",
    "T + 1 uniform symbols are a uniform path, with a fair first mark and a fair last input",
    given=[T >= 0],
    states=Eq(*_SIDES),
    instances=SHORT,
    by=lambda: [
        unfold(sequences.draws, fair_paths, signs, word, path),
        induction(
            T,
            0,
            *map(peel, _SIDES),
            when(T < 1, *_one_symbol()),
            when(T >= 1, *_last_symbol()),
            generalising=[F],
        ),
    ],
)

_word, _own = word(D, y, z, T), log(2) - loss(logit(theta, inputs(D), t), marks(D)(t))
_next, _whole = next_law(theta)(t, past(_word, t), _word(t + 1)), TRUTH.xreplace({X: _word})
source_law = step(
    "aux-next-symbol-law",
    "The conditionals (14) are a law",
    states=sequential_law(SYMBOLS, FAIR_START, next_law(theta), T),
    instances=SHORT,
    by=lambda: [unfold(sequential_law, next_law, sigma)],
)
same_source = step(
    "aux-source-of-word",
    "Their product is the density of the path, whatever the first mark and the last input are",
    given=[
        *(T >= 0, is_sign(z), Or(Eq(y, 0), Eq(y, 1))),
        ForAll(t, within(t, T), [is_sign(D(0, t)), Or(Eq(D(1, t), 0), Eq(D(1, t), 1))]),
    ],
    states=Eq(_whole, source(theta, T)(D)),
    instances=Instances(
        [each | {"D": path(U, Y), "U": [1, -1], "Y": [1, 0], "y": 1, "z": -1} for each in SHORT.examples]
    ),
    by=lambda: [
        have(
            ForAll(t, within(t, T), Eq(_next, exp(_own))),
            use(coin_density, x=0, z=logit(theta, inputs(D), t)),
            unfold(next_law, word, past, inputs, marks),
            have(
                Eq(_logit.xreplace({X: past(_word, t)}), logit(theta, inputs(D), t)),
                unfold(logit),
                termwise(j, at(t + 1 - j, t - j)),
            ),
        ),
        have(Eq(Sum(t, 1, T, log_mass(_next)), Sum(t, 1, T, _own)), unfold(log_mass), termwise(t, at(t))),
        use(source_law),
        use(sequences.factors, letters=SYMBOLS, nu=FAIR_START, p=next_law(theta), n=T, X=_word),
        have(ForAll(t, within(t, T), _next > 0), at(t)),
        unfold(log_mass, source),
        because(_whole > 0, Eq(log(_whole), Sum(t, 1, T, _own))),
    ],
)

_table = path(U, Y)
regrouped: Any = step(
    "aux-source-by-paths",
    "So a mean over the symbols may be taken path by path",
    given=[T >= 0],
    states=Eq(
        Mean(X, WORDS, G(TRUTH, observed(X, T), X)),
        Mean(D, fair_paths(T), over_ends(lambda symbols: G(source(theta, T)(D), D, symbols))),
    ),
    instances=SHORT,
    by=lambda: [
        use(by_paths, F=Fn(X, G(TRUTH, observed(X, T), X))),
        unfold(fair_paths, signs, path),
        have(
            Eq(Mean(D, fair_paths(T), over_ends(Fn(X, G(TRUTH, observed(X, T), X)))), regrouped.states.rhs),
            termwise(
                (U, Y),
                *(use(same_source, D=_table, y=mark, z=sign) for mark, sign in _ENDS),
                unfold(observed, word),
                *(extensional(observed(each, T), _table, (k, t), at(t)) for each in completions(_table)),
            ),
        ),
    ],
)
