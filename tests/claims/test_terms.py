"""Normal forms, substitution, axioms and rules keep the values of random terms."""

import itertools
import math
import random
from fractions import Fraction

import mpmath
import pytest
import sympy
from flint import arb, fmpq
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from lagreg import InputError
from lagreg import language as L
from lagreg.arithmetic.precision import precision
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.values import Truth, Undefined, Unresolved, fraction
from lagreg.kernel.notation import FALSE, TRUE
from lagreg.kernel.terms import number
from lagreg.language import Fn, Max, Min, Sum, define, function, sequence
from lagreg.logic.background import background
from lagreg.logic.facts import assumed
from lagreg.logic.normal import normalising, substituted
from lagreg.logic.signs import POSITIVE, sign
from lagreg.logic.solver import entails
from lagreg.logic.tidy import at_most, equal
from lagreg.statements.reading import read, transcribed
from lagreg.tactics.context import Context, ProofError

x, y = sympy.symbols("x y", real=True)
j, k, n = sympy.symbols("j k n", integer=True)
f, U = sequence("f"), sequence("U")
WHOLE, REALS = (j, k), (x, y)

# Each operation, as unevaluated SymPy and in mpmath.
_OPERATIONS = [
    (lambda a, b: sympy.Add(a, b, evaluate=False), lambda a, b: a + b),
    (lambda a, b: sympy.Mul(a, b, evaluate=False), lambda a, b: a * b),
    (lambda a, b: sympy.Mul(a, sympy.Pow(b, -1, evaluate=False), evaluate=False), lambda a, b: a / b),
    (lambda a, b: sympy.Pow(a, 2, evaluate=False), lambda a, b: a * a),
    (lambda a, b: sympy.Pow(a, -3, evaluate=False), lambda a, b: a**-3),
    (lambda a, b: sympy.exp(Min(a, 3), evaluate=False), lambda a, b: mpmath.exp(min(a, 3))),
    (lambda a, b: sympy.log(a, evaluate=False), lambda a, b: mpmath.log(a) if a > 1e-30 else 1 / 0),
    (lambda a, b: sympy.Abs(a, evaluate=False), lambda a, b: abs(a)),
    (Max, max),
]
POINT = {x: Fraction(7, 5), y: Fraction(-3, 11)}
_LEAVES = st.sampled_from([*POINT.items(), *((sympy.Rational(v), Fraction(v)) for v in ("1", "-2", "2/3"))])
TREES = st.recursive(_LEAVES, lambda part: st.tuples(st.sampled_from(_OPERATIONS), part, part), max_leaves=10)


def _built(tree):
    if len(tree) == 2:
        return tree[0], mpmath.mpf(tree[1].numerator) / tree[1].denominator
    (write, compute), (a, u), (b, v) = tree[0], _built(tree[1]), _built(tree[2])
    value = compute(u, v)
    assume(1e-20 < abs(value) < 1e20)
    return write(a, b), value


@settings(
    max_examples=200,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.filter_too_much],
)
@given(TREES)
def test_normal_forms_signs_and_axioms_agree_with_mpmath(tree):
    with mpmath.workdps(80), precision(256):
        try:
            expr, expected = _built(tree)
            term = read(expr)
            value = Interpreter().value(
                term, {read(s): fmpq(v.numerator, v.denominator) for s, v in POINT.items()}
            )
        except (ZeroDivisionError, Undefined):
            assume(False)
        assert abs(arb(value) - arb(str(expected))) < arb(str(abs(expected))) * 1e-35
    assert not sign(term) or expected > 0 or (expected == 0 and sign(term) != POSITIVE)
    here = [assumed(read(sympy.Eq(symbol, value))) for symbol, value in POINT.items()]
    margin = Fraction(float(abs(expected))) / 1000
    assert not entails(here, at_most(term, number(Fraction(float(expected)) - margin)))
    assert not entails(here, at_most(number(Fraction(float(expected)) + margin), term))


def test_bound_names_do_not_matter():
    assert read(Sum(j, 1, n, Sum(k, 1, j, f(k) * j))) is read(Sum(k, 1, n, Sum(j, 1, k, f(j) * k)))
    assert read(Sum(j, 1, n, Sum(k, 1, n, f(k) * j))) is not read(Sum(j, 1, n, Sum(k, 1, n, f(j) * k)))


def test_substitution_captures_nothing():
    term = substituted(
        read(Sum(j, 1, n, f(j) * x)), {read(x): read(j), read(f): read(Fn(k, Sum(j, 1, k, j)))}
    )
    assert term is read(Sum(k, 1, n, j * Sum(n, 1, k, n)))


@pytest.mark.parametrize(
    "expr",
    [f(x), f(j, k), Sum(x, 1, n, x), Sum(j, 1, x, j), f + 1, function("g", f)(x), sympy.oo, sympy.I, "x"],
)
def test_what_has_no_meaning_is_refused(expr):
    with pytest.raises(InputError):
        read(expr)


def test_a_definition_must_name_all_that_it_depends_on():
    with pytest.raises(InputError, match="y is not a parameter"):
        read(define("leaky", "", "leaky", (x,), x + y)(1))


def plain(kind):
    return lambda *args: kind(*args, evaluate=False)


# Each operation on two numbers, in SymPy and in Python. The first five keep whole numbers whole.
EXACT_OPERATIONS = [
    (plain(sympy.Add), lambda a, b: a + b),
    (plain(sympy.Mul), lambda a, b: a * b),
    (L.Max, max),
    (L.Min, min),
    (lambda a, b: L.Abs(plain(sympy.Add)(a, plain(sympy.Mul)(-1, b))), lambda a, b: abs(a - b)),
    (lambda a, b: plain(sympy.Mul)(a, plain(sympy.Pow)(b, -1)), lambda a, b: Fraction(a) / b if b else 0),
    (lambda a, b: plain(sympy.Pow)(a, 2), lambda a, b: a * a),
    (lambda a, b: plain(sympy.floor)(a), lambda a, b: math.floor(a)),
]


class Terms:
    """Draws pairs: an expression, and a Python function from the values of the symbols to its value.

    Four names serve as both free and bound variables, so that captures are common. So are empty ranges,
    zero divisors and probabilities outside [0, 1].
    """

    def __init__(self, seed):
        self.random, self.totals = random.Random(seed), []

    def number(self, depth, whole=False):
        pick = self.random.choice
        if depth > 0 and not whole and self.random.random() < 0.6:
            return pick([self.sum, self.sum, self.mean, self.product, self.branch, self.entry])(depth - 1)
        if depth > 0:
            if self.random.random() < 0.1:
                return self.largest(depth - 1)
            write, compute = pick(EXACT_OPERATIONS[: 5 if whole else None])
            (a, first), (b, second) = (self.number(depth - pick([1, 1, 2]), whole) for _ in "ab")
            return write(a, b), lambda at: compute(first(at), second(at))
        leaf = pick([*WHOLE, *WHOLE, 0, 1, 2, -1, *(() if whole else (*REALS, *REALS, Fraction(1, 3)))])
        return sympy.sympify(leaf), lambda at: at.get(leaf, leaf)

    def condition(self, depth):
        (a, first), (b, second) = self.number(depth), self.number(0)
        write, holds = self.random.choice([(L.Le, {-1, 0}), (L.Lt, {-1}), (L.Eq, {0}), (L.Ne, {-1, 1})])
        return write(a, b), lambda at: (first(at) > second(at)) - (first(at) < second(at)) in holds

    def law(self, depth):
        (p, chance), name = self.number(depth - 1), self.random.choice(REALS)
        if depth > 0 and self.random.random() < 0.3:
            (first, draw), (then, next_draw) = self.law(depth - 1), self.law(depth - 1)
            return L.Bind(name, first, then), lambda at: [
                (v * w, b) for v, a in draw(at) for w, b in next_draw(at | {name: a})
            ]
        if self.random.random() < 0.3:
            return L.Point(p), lambda at: [(1, chance(at))]
        return L.Bernoulli(p), lambda at: coin(chance(at))

    def total(self, written, value):
        self.totals.append(written)
        return written, value

    def sum(self, depth):
        name, (body, value) = self.random.choice(WHOLE), self.number(depth)
        (low, start), (high, end) = self.number(0, True), self.number(self.random.randrange(2), True)
        return self.total(
            L.Sum(name, low, high, body),
            lambda at: sum(value(at | {name: i}) for i in range(start(at), end(at) + 1)),
        )

    def mean(self, depth):
        name, (body, value), (law, draw) = self.random.choice(REALS), self.number(depth), self.law(depth)
        return L.Mean(name, law, body), lambda at: sum(w * value(at | {name: a}) for w, a in draw(at))

    def product(self, depth):
        name, (body, value), (law, draw) = self.random.choice(WHOLE), self.number(depth), self.law(1)
        (size, count), (factor, entry) = self.number(0, True), self.entry(0)

        def mean(at):
            for atoms in itertools.product(*(draw(at | {name: i}) for i in range(1, min(count(at), 2) + 1))):
                table = dict(enumerate((a for _, a in atoms), 1))
                inside = at | {U: lambda i, table=table: table.get(i, 0)}
                yield math.prod(w for w, _ in atoms) * value(inside) * entry(inside)

        written = L.Mean(U, L.Product(name, L.Min(size, 2), law), plain(sympy.Mul)(body, factor))
        return self.total(written, lambda at: sum(mean(at)))

    def branch(self, depth):
        (test, holds), (a, first), (b, second) = self.condition(depth), self.number(depth), self.number(depth)
        return L.If(test, a, b), lambda at: first(at) if holds(at) else second(at)

    def entry(self, depth):
        index, place = self.number(min(depth, 1), True)
        return U(index), lambda at: at[U](place(at))

    def largest(self, depth):
        name, (test, holds), (high, end) = (
            self.random.choice(WHOLE),
            self.condition(depth),
            self.number(0, True),
        )
        return self.total(
            L.Largest(name, high, test),
            lambda at: max((i for i in range(1, end(at) + 1) if holds(at | {name: i})), default=0),
        )

    def point(self):
        whole = {name: self.random.randint(-1, 3) for name in WHOLE}
        real = {name: Fraction(self.random.randint(-2, 4), 3) for name in REALS}
        return whole | real | {U: lambda i: Fraction(i * i - 2 * i, 2)}


def coin(chance):
    p = min(max(chance, 0), 1)
    return [(1 - p, 0), (p, 1)]


class Total(Interpreter):
    """The interpreter, with the values that a proof gives to 1/0 and to a probability out of range."""

    def value(self, term, scope):
        if term.op == "bernoulli":
            return lambda order: coin(self.value(term.args[0], scope))
        if term.op == "inverse" and self.value(term.args[0], scope) == 0:
            return 0
        return super().value(term, scope)


def value_at(term, point):
    def exact(value):
        return fmpq(value.numerator, value.denominator) if isinstance(value, Fraction) else value

    scope = {read(name): exact(point[name]) for name in (*WHOLE, *REALS)}
    return Total().value(term, scope | {read(U): lambda i: exact(point[U](int(i)))})


def is_false(formula, point):
    try:
        return value_at(formula, point) is Truth.FALSE
    except Unresolved:  # it compares functions
        return False


def check_terms(seed):
    terms = Terms(seed)
    (written, value), (other, other_value), point = terms.number(3), terms.number(1), terms.point()
    term = read(written)
    assert fraction(value_at(term, point)) == value(point)
    assert not normalising(transcribed(written)).theorem.oracles
    moved = substituted(term, {read(x): read(other), read(j): read(k), read(k): read(j)})
    there = point | {x: other_value(point), j: point[k], k: point[j]}
    assert fraction(value_at(moved, point)) == value(there)
    truths = [equal(term, number(value(point))), equal(moved, number(value(there)))]
    assert not any(is_false(fact.formula, point) for fact in background(truths))
    known = [equal(read(name), number(point[name])) for name in (*WHOLE, *REALS)]
    assert not Context().child(TRUE, [*known, *truths]).shown(FALSE)


def facts_added(seed):
    """Each rule that applies to a total of a random term must add only what is true."""
    terms, count = Terms(seed), 0
    written, point = terms.number(3)[0], terms.point()
    rules = [L.expand(written), L.simplify(written)]
    for total in terms.totals[-2:]:
        rules += [L.swap(total), L.peel(total), L.largest(total), L.redraw(total, j)]
        rules += [L.reindex(total, terms.random.choice([1, -1]), k)]
    for rule in rules:
        context = Context().child(TRUE, [equal(read(j), number(point[j]))])
        try:
            context.run([rule])
        except ProofError:
            continue
        assert not any(is_false(fact, point) for fact in context.facts)
        assert not any(fact.theorem.oracles for fact in context.facts.values())
        count += len(context.facts) - 1
    return count


def test_normal_forms_substitution_axioms_and_z3_keep_values():
    for seed in range(100):
        check_terms(seed)


def test_rules_add_only_what_is_true():
    assert sum(map(facts_added, range(60))) >= 100
