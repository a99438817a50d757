"""Each rule and each constructor refuses what would let a false formula through."""

import itertools
import random
from fractions import Fraction

import pytest
from semantics import truths, value

from lagreg.kernel.notation import FALSE, ONE, TRUE, ZERO, And, Eq, Fn, ForAll, If, Implies, Not, Or, Over
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import (
    BOOLEAN,
    INTEGER,
    REAL,
    SEQUENCE,
    Rejected,
    Signature,
    node,
    number,
    substitute,
    variable,
)
from lagreg.kernel.theorems import (
    arithmetic,
    assume,
    axiom,
    deduce,
    discharge,
    generalise,
    instantiate,
    label,
    oracle,
    rewrite,
)

x, y = variable("x", REAL), variable("y", REAL)
j, k, n = (variable(name, INTEGER) for name in "jkn")
p, q, r = (variable(name, BOOLEAN) for name in "pqr")
f = variable("f", SEQUENCE)
HALF = number(Fraction(1, 2))


def total(body, index=j):
    return Over(("sum", ONE, n), index, body)


def defined(body, *parameters, recursive=False):
    """A name, where `body` receives the name itself."""
    name = Signature(
        "u", parameters, lambda: body(lambda *args: node("call", *args, data=name)), REAL, recursive
    )
    return node("call", *parameters, data=name)


REFUSED = {
    "a number as a theorem": lambda: assume(x),
    "a formula for a premise": lambda: deduce(p, p),
    "one side of a disjunction": lambda: deduce(p, assume(Or(p, q))),
    "the converse": lambda: deduce(p, assume(Implies(p, q)), assume(q)),
    "an inequality turned round": lambda: deduce(x <= y, assume(y <= x)),
    "one bound variable for another": lambda: deduce(Eq(total(total(f(j), k)), total(total(f(k), k)))),
    "a variable that is not arbitrary": lambda: generalise(assume(x <= ONE), x),
    "a term for a variable": lambda: generalise(deduce(TRUE), x + y),
    "an instance of no quantifier": lambda: instantiate(assume(x <= ONE), y),
    "a real for an integer": lambda: instantiate(assume(ForAll([n], ZERO <= n)), HALF),
    "an inequality for an equation": lambda: rewrite(assume(x <= ONE), y <= ONE, assume(x <= y)),
    "another operation": lambda: rewrite(assume(x <= ONE), Eq(y, ONE), assume(Eq(x, y))),
    "another variable": lambda: rewrite(assume(x <= ONE), y <= ONE),
    "an equation at one j, under a sum over j": lambda: rewrite(
        assume(total(f(j)) <= ONE), total(ZERO) <= ONE, assume(Eq(f(j), ZERO))
    ),
    "a negative weight": lambda: arithmetic((ONE, ZERO < x), (-ONE, ZERO <= x)),
    "a negative numeral": lambda: arithmetic((ONE, ZERO < x), (number(-1), ZERO <= x)),
    "a weight of 0": lambda: arithmetic((ZERO, ZERO < x)),
    "a variable weight": lambda: arithmetic((ONE, ZERO < x * y), (-y, ZERO <= x)),
    "no strict inequality": lambda: arithmetic((ONE, ZERO <= x), (ONE, x <= ZERO)),
    "a strict factor beside a weak one": lambda: arithmetic((ONE, ZERO < y, ZERO <= x), (ONE, x * y <= ZERO)),
    "a sum that is no number": lambda: arithmetic((ONE, x < ZERO)),
    "a positive sum": lambda: arithmetic((ONE, ZERO < x), (ONE, x < ONE)),
    "a disequation as a sign": lambda: arithmetic((ONE, Not(Eq(x, ZERO))), (ONE, ZERO <= x)),
    "the same, turned round": lambda: arithmetic((ONE, Not(Eq(ZERO, x))), (ONE, ZERO <= x)),
    "an axiom that does not exist": lambda: axiom("wishful"),
    "reals that are discrete": lambda: axiom("discrete", x, y),
    "a variable that an axiom would capture": lambda: axiom(
        "constant", ("sum", ONE, n), variable("$x", INTEGER), j
    ),
    "a derivative that is linear like a sum": lambda: axiom("nonnegative", ("derivative", x), Fn([y], y)),
    "a sum stretched like an integral": lambda: axiom("reindexing", ("sum", ONE, n), f, number(2), ZERO),
    "a definition with a stray variable": lambda: axiom("definition", defined(lambda u: y, x)),
    "a definition by itself": lambda: axiom("definition", defined(lambda u: u(x) + ONE, x)),
    "a recursion on a real": lambda: axiom("definition", defined(lambda u: u(x * HALF), x, recursive=True)),
    "a repeated parameter": lambda: axiom("definition", defined(lambda u: x, x, x)),
    "a real index": lambda: f(x),
    "a sum over reals": lambda: total(x, index=x),
    "a formula plus a number": lambda: p + x,
    "a function equal to a number": lambda: Eq(f, x),
    "a float": lambda: node("number", data=0.1),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused(name):
    with pytest.raises(Rejected):
        REFUSED[name]()


def test_hypotheses_and_oracles_are_never_lost():
    step = deduce(r, assume(p), assume(Implies(p, q)), oracle("z3", Implies(q, r)))
    assert (step.hypotheses, step.oracles) == ({p, Implies(p, q)}, {"z3"})
    closed = generalise(label(discharge(step, p), "have", ""), x)
    assert (closed.hypotheses, closed.oracles) == ({Implies(p, q)}, {"z3"})
    assert same(closed.conclusion, ForAll([x], Implies(p, r)))
    assert rewrite(assume(x <= ONE), y <= ONE, assume(Eq(x, y))).hypotheses == {x <= ONE, Eq(x, y)}


def test_a_recursion_that_does_not_end_gives_no_equation():
    endless = axiom(
        "definition", defined(lambda u: If(n < ZERO, ONE, u(n) + ONE), n, recursive=True)
    ).conclusion
    ending = defined(lambda u: If(n <= ZERO, ONE, u(n - ONE)), n, recursive=True)
    assert not value(endless.args[0].args[0], {})
    assert value(axiom("definition", ending).conclusion.args[0].args[0], {})


def test_a_name_has_one_body_and_no_later_name_in_it():
    first = Signature("a", (n,), lambda: node("call", n, data=second) + ONE, REAL, recursive=2)
    second = Signature("b", (n,), lambda: node("call", n, data=first), REAL)
    with pytest.raises(Rejected, match="circle"):
        axiom("definition", node("call", n, data=first))

    def fickle():
        equations.append(None)
        if len(equations) == 1:
            equations[0] = axiom("definition", node("call", data=name))
            return ONE
        return ZERO

    equations, name = [], Signature("c", (), fickle, REAL)
    assert axiom("definition", node("call", data=name)).conclusion is equations[0].conclusion


def test_substitution_renames_what_would_capture():
    moved = substitute(total(f(j) * x), {x: j, f: Fn([k], total(j * k))})
    at = {n: 3, j: 5}
    assert value(moved, at) == sum(sum(a * b for a in (1, 2, 3)) * 5 for b in (1, 2, 3))


def formula(draws, depth):
    if not depth or draws.random() < 0.2:
        return draws.choice([p, q, r, p, q, r, TRUE, FALSE])
    make, count = draws.choice([(And, 2), (Or, 2), (Not, 1), (Implies, 2), (Eq, 2), (If, 3)])
    return make(*(formula(draws, depth - 1) for _ in range(count)))


def test_deduce_agrees_with_truth_tables():
    draws, accepted = random.Random(0), 0
    rows = [dict(zip((p, q, r), row, strict=True)) for row in itertools.product([False, True], repeat=3)]
    for _ in range(1500):
        goal, *premises = (formula(draws, 2) for _ in range(3))
        try:
            deduce(goal, *map(assume, premises))
        except Rejected:
            continue
        accepted += 1
        assert all(value(goal, row) for row in rows if all(value(each, row) for each in premises))
    assert accepted > 300


def term(draws, depth):
    if not depth:
        return draws.choice([j, k, j, k, x, ONE, number(-1), HALF, f(j), f(k)])
    a, b, index = term(draws, depth - 1), term(draws, draws.randrange(depth)), draws.choice([j, k])
    return draws.choice(
        [
            *(a + b, a * b, a - b, node("max", a, b), node("inverse", a), node("monomial", a, data=2)),
            *(If(a <= b, a, ONE), If(a < b, a, ONE), If(Eq(a, b), a, ONE), node("power", a, number(-1))),
            *(total(a, index), total(total(a, k), j), Fn([index], a)(k), Fn([x], a)(b)),
        ]
    )


def test_terms_that_count_as_the_same_have_the_same_values():
    draws, pairs = random.Random(0), 0
    terms = list(dict.fromkeys(term(draws, draws.choice([1, 1, 2])) for _ in range(1500)))
    for a, b in itertools.combinations(terms, 2):
        if same(a, b) and (pairs := pairs + 1) % 5 == 0:
            assert all(truths(Eq(a, b), draws, points=3))
    assert pairs > 500
