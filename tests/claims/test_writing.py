"""A term that is written out reads back as the same term."""

import pytest
from sympy import log, symbols

from lagreg import language as L
from lagreg.claims.ledger import paper
from lagreg.kernel.axioms import inverse
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import node, number
from lagreg.statements.reading import read, transcribed
from lagreg.statements.text import as_text
from lagreg.statements.writing import Writer

x, y = symbols("x y", real=True)
j, n = symbols("j n", integer=True)
r = L.sequence("r")


def test_the_statements_of_the_paper_come_back_from_their_normal_forms():
    terms = {claim.id: claim.conclusion for claim in paper().claims if claim.states is not None}
    assert len(terms) > 700
    assert [id for id, term in terms.items() if not same(read(Writer()(term)), term)] == []


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (x > 1, "x > 1"),
        (L.Lt(x, y / x - 1), "x < -1 + y/x"),
        (L.ceiling(x) <= y, "ceiling(x) <= y"),
        (L.Implies(x >= 0, log(1 + x) <= x), "x >= 0 implies log(x + 1) <= x"),
        (L.ForAll(j, [j >= 1, j <= n], r(j) > 0), "(for all j with j >= 1 and j <= n: r(j) > 0)"),
        (L.Exists(j, r(j) > 0), "(for some j: r(j) > 0)"),
        (L.Inf(x, x > 0, x**2) <= y, "inf[x: x > 0](x**2) <= y"),
    ],
)
def test_what_a_normal_form_loses_is_recovered(written, text):
    assert as_text(Writer()(read(written))) == text


def test_nothing_is_cancelled_captured_or_worked_out():
    t = transcribed(x)
    shadowed = read(L.Sum(n, 1, j, r(n) * r(j)))
    huge = t * node("power", number(10), number(10**12))
    for term in (t * inverse(t), node("exp", node("log", t)), shadowed, huge):
        assert same(transcribed(Writer()(term)), term)
