"""Each evaluator of the paper, at arguments that no claim of the paper would give it."""

import random
from fractions import Fraction

import pytest
from flint import arb, fmpq
from lagreg.proofs.library.convexity.regions import Cube, Diamond
from lagreg.proofs.paper.converse.instances import repeating
from lagreg.proofs.vocabulary.evaluators import Radii
from lagreg.proofs.vocabulary.symbols import j
from sympy import Rational

from lagreg.arithmetic.precision import precision
from lagreg.claims.ledger import load, paper_folder
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.values import ESTIMATED, Table, Truth, Undefined, Unresolved, compared, exact
from lagreg.kernel.terms import BOOLEAN, INTEGER, REAL, SEQUENCE, is_number
from lagreg.language import Fn
from lagreg.logic.normal import normal
from lagreg.model.envelopes import Exponential, Polynomial
from lagreg.statements.reading import read

NAMED = [claim for claim in load(paper_folder()).claims if claim.signature and claim.signature.evaluator]
STRUCTURED = {
    SEQUENCE: [Radii(Exponential(1, 1)), Radii(Polynomial(2, 2))],
    ("function", REAL, INTEGER, INTEGER): [repeating((0, 1)), repeating((1, -2, 1), (0, 0, 3))],
    ("function", REAL, SEQUENCE): [region(size) for region in (Cube, Diamond) for size in (-1, 0, 1, 2)],
}
POINTS = {
    SEQUENCE: [[read(k)] for k in range(1, 5)],
    ("function", REAL, INTEGER, INTEGER): [[read(i), read(k)] for i in range(3) for k in range(3)],
    ("function", REAL, SEQUENCE): [[read(Fn(j, j * Rational(k, 3)))] for k in range(-1, 4)],
}
DRAWS = 12


def number(draws):
    value = exact(Fraction(draws.choice([-3, -1, 0, 0, 1, 1, 2, 2, 2, 3, 5]), draws.choice([1, 2, 2])))
    return arb(value).tanh() if value and draws.random() < 0.05 else value


def rows(draws, depth):
    if not depth:
        return number(draws)
    return tuple(rows(draws, depth - 1) for _ in range(draws.choice([0, 1, 1, 2, 2, 3])))


def drawn(draws, sort):
    if is_number(sort):
        return number(draws) if sort == REAL else draws.choice([-2, -1, 0, 1, 1, 2, 2, 3])
    if sort[0] == "law":
        chance = draws.choice([0, fmpq(1, 3), 1])
        atoms = [(weight, drawn(draws, sort[1])) for weight in (chance, 1 - chance)]
        return lambda order: atoms
    if sort in STRUCTURED and draws.random() < 0.3:
        return draws.choice(STRUCTURED[sort])
    if set(sort[2:]) == {INTEGER}:
        return Table(rows(draws, len(sort) - 2))
    level, slope = draws.choice([1, number(draws)]), draws.choice([0, number(draws)])
    return lambda *points: (
        level
        + slope
        * sum(
            point if is_number(kind) else point(*[1] * (len(kind) - 2)) if kind[2] == INTEGER else 0
            for point, kind in zip(points, sort[2:], strict=True)
        )
    )


def evaluated(term, scope):
    """The value, or a function's values near the origin, and whether that is certain."""
    interpreter = Interpreter(5000)
    try:
        value = interpreter.value(term, scope)
        if term.sort[0] == "function":
            value = [interpreter.value(normal(term(*point)), scope) for point in POINTS[term.sort]]
    except Unresolved:
        return None, False
    except Undefined as error:
        return (None if error.excusable else Undefined), ESTIMATED not in interpreter.marks
    return value, ESTIMATED not in interpreter.marks


def contradict(one, other, sort):
    (first, first_certain), (second, second_certain) = one, other
    if first is None or second is None:
        return False
    if first is Undefined or second is Undefined:
        return first is not second and first_certain and second_certain
    if sort == BOOLEAN:
        return {first, second} == {Truth.TRUE, Truth.FALSE} and (first_certain if first else second_certain)
    pairs = [(first, second)] if is_number(sort) else zip(first, second, strict=True)
    return any(compared(*pair, equality=True) is Truth.FALSE for pair in pairs)


@pytest.mark.parametrize("claim", NAMED, ids=lambda claim: claim.id)
def test_an_evaluator_agrees_with_its_definition_or_gives_up(claim):
    signature, draws = claim.signature, random.Random(claim.id)
    call = signature(*signature.parameters)
    for _ in range(DRAWS):
        scope = {x: drawn(draws, x.sort) for x in signature.parameters}
        with precision(256):
            found = evaluated(call, scope)
            defined = evaluated(normal(signature.body), scope) if signature.read_body else (None, False)
            assert not contradict(found, defined, signature.sort), {x.data: v for x, v in scope.items()}
