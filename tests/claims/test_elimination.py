"""The bodies of the determinant and the inverse are those notions, also where pivots vanish."""

import random
from itertools import product

import pytest
import sympy
from lagreg.proofs.library.matrices.elimination import det, inverse
from lagreg.proofs.library.matrices.notation import M

from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.values import Table
from lagreg.statements.reading import read, read_variable


def by_definition(term, rows):
    """No argument is within an empty reach, so each evaluator is passed over."""
    return sympy.Rational(str(Interpreter(reach={}).value(read(term), {read_variable(M): Table(rows)})))


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_elimination_agrees_with_sympy(size):
    draw, singular = random.Random(size), set()
    for _ in range(40):
        rows = tuple(tuple(draw.choice([0, 0, 1, -1, 2]) for _ in range(size)) for _ in range(size))
        matrix = sympy.Matrix(rows)
        singular.add(matrix.det() == 0)
        expected = matrix.inv() if matrix.det() else sympy.zeros(size)
        assert by_definition(det(size, M), rows) == matrix.det()
        for i, k in product(range(size), repeat=2):
            assert by_definition(inverse(size, M)(i + 1, k + 1), rows) == expected[i, k]
    assert singular == {True, False}
