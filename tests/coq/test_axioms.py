"""Coq proves the kernel's axioms in each of their variants, also those that the paper never uses."""

import shutil

import pytest

from lagreg.coq.assumptions import beyond_classical
from lagreg.coq.axioms import axiom
from lagreg.coq.compiler import Compiler
from lagreg.coq.library import needed_by, with_requirements
from lagreg.coq.proofs import with_lemmas
from lagreg.coq.syntax import checked
from lagreg.coq.terms import translated
from lagreg.coq.vocabulary import Vocabulary
from lagreg.kernel.axioms import AXIOMS
from lagreg.kernel.notation import ONE, ZERO, Eq, Fn, ForAll, If, Or, Over
from lagreg.kernel.terms import INTEGER, LAW, REAL, SEQUENCE, Signature, node, number, variable
from lagreg.system.pools import cores

a, b, c, x, y = (variable(name, REAL) for name in "abcxy")
i, j, m, n = (variable(name, INTEGER) for name in "ijmn")
f, g, U = (variable(name, SEQUENCE) for name in "fgU")
F, G = (variable(name, ("function", REAL, REAL)) for name in "FG")
L, TWO, HOLDS = variable("L", LAW), number(2), Fn([j], f(j) <= a)
SUM, INTEGRAL, MEAN = ("sum", m, n), ("integral", a, b), ("mean", L)
TOTALS = [(SUM, f, g, j), (INTEGRAL, F, G, x), (MEAN, F, G, x)]
COIN, EVEN = node("bernoulli", a), node("uniform", a, b)
COINS, THEN, PAIR = Fn([i], node("bernoulli", f(i))), Fn([x], node("point", x * x)), Fn([U], U(m) * U(n))
SIMPLE_LAWS = [node("point", a), COIN, EVEN]
PRODUCT, BINDS = Over(("product", n), i, COINS(i)), [Over(("bind", law), x, THEN(x)) for law in (L, COIN)]


def recursion(body, *parameters):
    def call(*args):
        return node("call", *args, data=name)

    name = Signature("recursion", (n, *parameters), lambda: body(call), REAL, recursive=True)
    return call(m, *parameters)


def derivative(at, variable, body):
    return Over(("derivative", at), variable, body)


RECURSIONS = [
    recursion(lambda self: If(n <= ONE, ONE, self(n - ONE) + self(n - TWO))),
    recursion(lambda self: Over(("sum", ZERO, n - ONE), j, f(j) * self(j, Fn([i], self(j, f)))), f),
    recursion(lambda self: If(n <= ZERO, a, self(node("floor", n * node("inverse", TWO)), a * a)), a),
    recursion(lambda self: If(n <= ZERO, a, If(ForAll([x], self(n - ONE, x) <= a), a, ONE)), a),
]
SMOOTH = [
    node("monomial", x + x * x, data=3) * b * node("monomial", x, data=0),
    node("exp", x * x) * node("log", TWO + x * x) * x,
    node("inverse", ONE + node("special", x * x, data="cos")),
    node("power", b + x, node("special", TWO * x, data="sin")),
    Over(
        SUM, j, If(f(j) <= b, node("log", f(j) + x), Over(("sum", ONE, j), i, g(i) * node("inverse", x + i)))
    ),
    derivative(x * x, y, Over(SUM, j, f(j) * y + node("power", y, b)) * node("log", y)),
    derivative(x, y, derivative(y, c, If(b <= ZERO, c * b, node("exp", c)))),
]
V, H = variable("V", SEQUENCE), variable("H", ("function", REAL, SEQUENCE, REAL))
BOX = Over(("product", n), j, node("uniform", -f(j), f(j)))
TILTED = Over(("product", n), j, node("bernoulli", node("exp", U(j))))
REDRAWN = Over(("mean", EVEN), y, H(Fn([j], If(Eq(j, n), y, U(j))), c))
BOUNDED = [
    (EVEN, Fn([x], node("power", x, c) * F(x))),
    (EVEN, Fn([x], node("log", If(x <= c, a, b)))),
    (EVEN, Fn([x], Over(("integral", ZERO, c), y, node("inverse", x + y)))),
    (EVEN, Fn([x], Over(MEAN, y, node("log", x * y)))),
    (BOX, Fn([U], REDRAWN)),
    (BOX, Fn([U], Over(("mean", TILTED), V, Over(SUM, j, V(j) * node("log", U(j)))))),
]
COMPOSED = [
    node("add", H(U, x), a, U(n), x),
    node("max", U(n), x) * node("abs", x),
    *(node(op, H(U, x)) for op in ("inverse", "exp", "log", "abs")),
    node("monomial", H(U, x), data=2),
    node("power", H(U, x), a),
    If(Or(U(n) < x, Eq(F(x), a), a <= b), ONE, ZERO),
    Over(SUM, j, U(j) * x),
    Over(("mean", variable("M", LAW)), y, H(U, x * y)),
    F(U(n) * x),
    H(Fn([j], U(j) - F(x)), c),
    H(U, c),
]
INSTANCES = [
    ("extensionality", f, g),
    ("extensionality", Fn([i, j], f(i)), Fn([i, j], g(j))),
    *(("choice", a <= b, *values) for values in ((a, x), (m, n), (f, g), (L, COIN))),
    ("discrete", m, n),
    *(("induction", HOLDS, start) for start in (m, a)),
    *(("definition", call) for call in RECURSIONS),
    *(
        (name, a)
        for name in ("square", "modulus", "whole_part", "reciprocal", "exp_above_tangent", "logarithm")
    ),
    *((name, a, b) for name in ("extremes", "exp_of_sum", "real_power")),
    ("whole_power", a, n),
    ("digits_of_pi",),
    ("waves", a),
    ("arctangent",),
    ("supremum", f, HOLDS, m, b),
    ("supremum", F, Fn([x], x <= a), c, b),
    ("finitely_many_values", f, HOLDS, m, n),
    ("largest", HOLDS, n),
    ("congruence", ("largest", n), HOLDS, Fn([j], g(j) <= a)),
    *(("congruence", over, h, k) for over, h, k, _ in TOTALS),
    *(("constant", over, c, like) for over, _, _, like in TOTALS),
    *(("scaling", over, c, h) for over, h, _, _ in TOTALS),
    *(("linearity", over, h, c, k) for over, h, k, _ in TOTALS),
    *((sign, over, h) for sign in ("nonnegative", "positive") for over, h, _, _ in TOTALS),
    ("widening", SUM, f, i, j),
    *(("reindexing", SUM, f, scale, i) for scale in (ONE, number(-1))),
    ("last_term", f, m, n),
    ("exchange", SUM, ("sum", ONE, i), Fn([j, m], f(j) * g(j + m))),
    *(("smooth_by_parts", Fn([x], body), at) for body in SMOOTH for at in (a, n)),
    ("congruence", ("product", n), COINS, Fn([i], COIN)),
    ("widening", INTEGRAL, F, x, y),
    *(("reindexing", INTEGRAL, F, scale, y) for scale in (ONE, number(-1), c)),
    *(("exchange", SUM, other, Fn([j, x], f(j) * F(x))) for other in (INTEGRAL, MEAN)),
    ("exchange", MEAN, SUM, Fn([x, j], f(j) * F(x))),
    *(("exchange", MEAN, other, Fn([x, y], F(x * y))) for other in (INTEGRAL, ("mean", EVEN))),
    ("point_mean", a, F),
    ("bernoulli_mean", a, F),
    ("uniform_mean", a, b, F),
    ("bind_mean", L, THEN, F),
    ("last_coordinate", n, COINS, PAIR),
    ("independence", n, COINS, PAIR, m),
    *(("support", law, y) for law in (*SIMPLE_LAWS, *BINDS)),
    ("support", PRODUCT, f),
    *(("finite", law) for law in (*SIMPLE_LAWS, PRODUCT, *BINDS)),
    ("finitely_many_outcomes", L, F),
    ("domination", L, F, G),
    ("integrable_is_measurable", L, F),
    ("coordinate", n, COINS, m),
    ("first_draw", L, BOX, F),
    *((name, BOX, L, H) for name in ("sections", "absolute_fubini")),
    *(("composed_by_parts", Fn([U, x], body), BOX, L) for body in COMPOSED),
    *(("composed_by_parts", Fn([x], body), L) for body in (F(x) * x, node("log", G(x)), F(x * x))),
    ("measurable_by_parts", L, Fn([x], If(x <= a, node("exp", x), x * x))),
    ("bounded_by_parts", EVEN, Fn([x], node("log", ONE + x * x))),
    ("continuous_by_parts", Fn([x], node("abs", x) * b)),
    *(("bounded_by_parts", *each) for each in BOUNDED),
    ("continuous_by_parts", Fn([U], REDRAWN)),
    ("continuous_by_parts", Fn([U, j, x], U(j) * node("inverse", x))),
    ("measurable_by_parts", L, Fn([x], If(F(x) <= x, node("log", x), node("inverse", F(x))))),
    ("measurable_by_parts", EVEN, Fn([x], Over(("bind", node("bernoulli", x)), y, node("point", x * y)))),
    ("fubini", INTEGRAL, ("integral", ZERO, c), Fn([x, y], node("log", x + y))),
    ("fubini", ("mean", BOX), INTEGRAL, Fn([U, y], If(U(n) <= y, node("exp", y), ZERO))),
    ("fundamental_theorem", F, G, a, b),
]


def exported(instance, vocabulary):
    """The small lemmas that its proof uses, and then the check of that proof."""
    vocabulary.include(formula := AXIOMS[instance[0]](*instance[1:]))
    written, lemmas = with_lemmas(checked(axiom(formula, *instance), translated(formula)), vocabulary, {})
    return "".join([*lemmas.values(), f"Definition instance := {written}.\n"])


def test_every_axiom_has_an_instance():
    assert {name for name, *_ in INSTANCES} == set(AXIOMS)


@pytest.mark.skipif(not shutil.which("coqc"), reason="Coq is not installed")
def test_coq_proves_each_instance(tmp_path):
    vocabulary, compiler = Vocabulary([]), Compiler(tmp_path)
    modules = {f"{each[0]}_{place}": exported(each, vocabulary) for place, each in enumerate(INSTANCES)}
    bodies = {
        "Statements": "\n".join(map(vocabulary.definition, vocabulary.signatures)),
        "Instances": "From Lagreg Require Statements.\n"
        + "".join(f"Module {name}.\n{module}End {name}.\n" for name, module in modules.items()),
    }
    files = {
        f"{name}.v": f"From Lagreg Require Import {' '.join(needed_by(body))}.\n{body}"
        for name, body in bodies.items()
    }
    everything = "".join(f"let _ := Instances.{name}.instance in " for name in modules)
    files["Assumptions.v"] = (
        f"From Lagreg Require Instances.\nDefinition each := {everything} I.\nPrint Assumptions each."
    )
    for path, source in (with_requirements(*files.values()) | files).items():
        compiler.add(path, source)
    with compiler.running(cores()) as finished:
        printed = [file.accepted().output for file in finished]
    assert beyond_classical(printed[-1]) == []
