"""Each rule of the kernel, and each way in which it takes terms to be the same, has a proof in Coq."""

import random
import shutil
from fractions import Fraction

import pytest

from lagreg.claims.certificates import theorems_beneath
from lagreg.coq.compiler import Compiler
from lagreg.coq.library import needed_by, with_requirements
from lagreg.coq.notation import from_usual, usual
from lagreg.coq.proofs import Proof, proof_term, with_lemmas
from lagreg.coq.readable import readable
from lagreg.coq.syntax import NotExportable
from lagreg.coq.terms import translated, variables
from lagreg.coq.vocabulary import Vocabulary
from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import FALSE, ONE, TRUE, ZERO, And, Eq, Exists, Fn, ForAll, If, Implies, Not, Over
from lagreg.kernel.sameness import code
from lagreg.kernel.terms import BOOLEAN, INTEGER, REAL, SEQUENCE, Signature, node, number, variable

needs_coq = pytest.mark.skipif(not shutil.which("coqc"), reason="Coq is not installed")
x, y, z = (variable(name, REAL) for name in "xyz")
j, k, m, n = (variable(name, INTEGER) for name in "jkmn")
p, q = (variable(name, BOOLEAN) for name in "pq")
f, TWO = variable("f", SEQUENCE), number(2)


def total(index, low, high, body):
    return Over(("sum", low, high), index, body)


def closed(theorem):
    theorem = kernel.discharge(theorem, *sorted(theorem.hypotheses, key=lambda term: term.key))
    for each in sorted(theorem.conclusion.free, key=lambda term: term.data):
        theorem = kernel.generalise(theorem, each)
    return theorem


def lemma(theorem, title, vocabulary):
    """It is stated as a claim would be."""
    formula = theorem.conclusion
    vocabulary.include(formula)
    proof = from_usual(formula, BOOLEAN).reversed().carry(proof_term(theorem))
    written, lemmas = with_lemmas(proof, vocabulary, {})
    _, statement = readable([], [usual(translated(formula))], vocabulary.outside)
    return (
        f"Module {title}.\n{''.join(lemmas.values())}Goal {statement}.\nProof (\n{written}).\nEnd {title}.\n"
    )


def complaint_about(theorems, folder):
    """What Coq has against them, and the text that it read."""
    vocabulary, compiler = Vocabulary([]), Compiler(folder)
    proofs = "".join(lemma(theorem, f"Case{i}", vocabulary) for i, theorem in enumerate(theorems))
    bodies = {
        "Statements.v": "\n".join(map(vocabulary.definition, vocabulary.signatures)),
        "Cases.v": f"From Lagreg Require Statements.\n{proofs}",
    }
    files = {
        path: f"From Lagreg Require Import {' '.join(needed_by(body))}.\n{body}"
        for path, body in bodies.items()
    }
    for path, source in (with_requirements(*files.values()) | files).items():
        compiler.add(path, source)
    with compiler.running(1) as finished:
        return next(filter(None, [file.complaint for file in finished]), None), files["Cases.v"]


INDICES = [
    m + n + ONE,
    node("mul", m),
    node("add"),
    m * n - TWO,
    node("monomial", m, data=3),
    node("abs", m) + node("min", m, n) * node("max", n, ONE),
    If(x <= y, m + ONE, n),
    total(j, ONE, m + n, j * j),
    node("floor", x) + Over(("largest", m + ONE), j, f(j) <= j),
]
SAME = [
    (node("monomial", x + y, data=2), x * x + TWO * x * y + y * y),
    (x * node("inverse", TWO + y - y), number(Fraction(1, 2)) * x),
    (node("power", x, ONE + ONE) + node("power", y, x - x), x * x + ONE),
    (number(10**80 + 1) * number(Fraction(1, 3**90)) * x, x * number(Fraction(10**80 + 1, 3**90))),
    (node("exp", x + y) * TWO, node("exp", y + x) + node("exp", x + y + ZERO)),
    (node("min", x, y + z), node("min", z + y, x)),
    (node("max", m, n), node("max", n, m)),
    (f(m + n), f(n + m)),
    (f(TWO), f(node("floor", x) - node("floor", x) + TWO)),
    (total(j, ONE, n + m, f(j) * j), total(k, ONE, m + n, k * f(k + ZERO))),
    (total(j, ONE, n, total(k, j, n, f(j - k))), total(k, ONE, n, total(j, k, n, f(-j + k)))),
    (Fn([j, x], f(j) * j + x)(m + ONE, y), f(ONE + m) * (m + ONE) + y),
    (Fn([x], Fn([j], x * f(j)))(y)(m), Fn([x], Fn([k], f(k) * x))(y + ZERO)(m)),
    (If(x <= y, f, Fn([j], x))(m), If(Not(y < x), f, Fn([k], x + k - k))(m)),
    (If(x <= y, x, y), If(ZERO <= y - x, x, y)),
    (If(Eq(x, y), x, z), If(Eq(y + z, x + z), x, z)),
    (If(Eq(f, Fn([j], x)), x, z), If(Eq(Fn([k], x + ZERO), f), x, z)),
    (If(And(p, And(q, p)), x, y), If(Not(node("or", Not(q), Not(p), ONE <= ZERO)), x, y)),
    (If(ONE <= TWO, x, y), If(Not(Eq(x + ONE, x)), x, y)),
    (node("sup", f(j), And(p, q), data=(j,)), node("sup", f(k) + ZERO, And(q, p), data=(k,))),
]


def instances():
    universal = kernel.assume(ForAll([k, x], Implies(ONE <= k, total(j, ONE, k, f(j + k) * k) <= x * k)))
    yield from (kernel.instantiate(universal, index, index) for index in INDICES)
    yield kernel.instantiate(universal, j + ONE, j)  # the sum must not capture it
    yield kernel.instantiate(kernel.assume(ForAll([k, k], k <= f(k))), m, m + n)


def rewritings():
    equation = kernel.assume(Eq(x + y, z))
    yield kernel.rewrite(kernel.assume(node("exp", y + x) <= z), node("exp", z) <= x + y, equation)
    yield kernel.rewrite(kernel.assume(f(m + ONE) <= m + ONE), f(n) <= n, kernel.assume(Eq(n, ONE + m)))
    yield kernel.rewrite(kernel.assume(And(p, x <= y)), And(q, x <= y), kernel.assume(Eq(p, q)))
    pointwise = kernel.instantiate(kernel.assume(ForAll([k], Eq(f(k), x))), j)
    yield kernel.rewrite(kernel.assume(total(j, m, n, f(j)) <= y), total(j, m, n, x) <= y, pointwise)


def contradictions():
    yield kernel.arithmetic((ONE, x <= y), (ONE, y < x))
    yield kernel.arithmetic((ONE, ZERO < x, ZERO < y), (ONE, x * y <= ZERO))
    yield kernel.arithmetic((ONE, Not(Eq(x, y))), (x - y, Eq(x, y)))
    yield kernel.arithmetic((TWO, f(m + n) <= x), (ONE, TWO * x + ONE <= f(n + m) * TWO))


def definitions():
    count = Signature("fun", (k, x), lambda: If(x < k, k - ONE, node("floor", x)))
    twice = Signature("R", (f, k), lambda: f(node("call", k + k, f(k), data=count)) - k)
    yield kernel.axiom("definition", node("call", m + n, m, data=count))
    yield kernel.axiom("definition", node("call", Fn([j], j * x), m - ONE, data=twice))


def random_formula(draw, depth):
    if not depth or draw.random() < 0.25:
        return draw.choice([p, q, p, q, x <= y, ZERO <= y - x, Eq(x, y), Eq(y, x), ONE <= TWO, TRUE, FALSE])
    op, count = draw.choice([("not", 1), ("need", 1), ("eq", 2), ("if", 3), *JUNCTIONS])
    return node(op, *(random_formula(draw, depth - 1) for _ in range(count)))


JUNCTIONS = [(op, count) for op in ("and", "or") for count in (1, 2, 2, 3)] + [("not", 1)] * 3


def deductions(count):
    """Random formulas, with repeats and constants in them, that the kernel lets follow from each other."""
    draw = random.Random(0)
    while count:
        goal, *premises = (random_formula(draw, 3) for _ in range(draw.randint(1, 4)))
        if kernel.is_absurd([-code(goal), *map(code, premises)]):
            count -= 1
            yield kernel.deduce(goal, *map(kernel.assume, premises))


@needs_coq
def test_coq_accepts_what_the_kernel_does(tmp_path):
    equations = (kernel.deduce(Eq(*pair)) for pair in SAME)
    restated = (kernel.deduce(right <= z, kernel.assume(left <= z)) for left, right in SAME)
    witness = kernel.assume(Exists(j, And(-x < f(j - ONE), Not(Eq(-TWO, y * node("inverse", x - TWO))))))
    theorems = [
        *equations,
        *restated,
        *instances(),
        *rewritings(),
        *contradictions(),
        *definitions(),
        witness,
    ]
    assert complaint_about(map(closed, [*theorems, *deductions(300)]), tmp_path)[0] is None


def test_every_deduction_is_translated():
    for theorem in map(closed, deductions(3000)):
        assert "(I :" not in with_lemmas(proof_term(theorem), Vocabulary([]), {})[0]


@needs_coq
@pytest.mark.parametrize(
    "forge",
    [
        lambda: kernel.arithmetic((ONE, x <= y), (ONE, y <= x)),
        lambda: kernel.deduce(q, kernel.assume(p)),
    ],
)
def test_a_wrong_step_is_refused_where_it_stands(forge, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(kernel, "require", lambda *_: None)
        wrong = forge()
    theorem = closed(kernel.deduce(And(wrong.conclusion, ONE <= TWO), wrong))
    complaint, source = complaint_about([theorem], tmp_path)
    step = Proof(source, {}, [], []).step_at(complaint.line, complaint.column)
    assert step == theorems_beneath(theorem)[wrong]


def test_an_oracle_is_not_exported():
    with pytest.raises(NotExportable, match="oracle z3"):
        proof_term(kernel.oracle("z3", x <= x))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (Implies(x < y, Exists(j, Eq(f(j - ONE), x - y))), "x < y -> exists (j : Z), f (j - 1)%Z = x - y"),
        (x * node("inverse", y * z) <= -(x + number(-2)), "x / (y * z) <= - (x - 2)"),
        (Fn([k], f(k) * k)(m) <= node("monomial", -TWO, data=2), "f m * IZR m <= Ropp 2 ^ 2"),
        (ForAll([variable("exp", REAL)], variable("exp", REAL) <= x), "forall (exp' : R), exp' <= x"),
        (ForAll([variable("x", INTEGER)], variable("x", INTEGER) <= x), "forall (x' : Z), IZR x' <= x"),
    ],
)
def test_statements_are_written_as_usual(formula, expected):
    written = readable(variables([x, y, z, m, f]), [usual(translated(formula))], str)[1]
    assert written == expected
