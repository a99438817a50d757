"""A formula finds the lemma that a mathematician would name for it, whatever its letters."""

import pytest
from sympy import exp, log, symbols

from lagreg.claims.ledger import load
from lagreg.claims.modules import paper_folder
from lagreg.claims.resemblance import resembling
from lagreg.language import Eq, Sum, sequence
from lagreg.statements.reading import read

d, K = symbols("d K", integer=True)
h, q = symbols("h q", real=True)
A, B = sequence("A"), sequence("B")


def total(term):
    return Sum(d, 1, K, term)


def found(formula):
    return resembling(read(formula), load(paper_folder() / "library").claims)


@pytest.mark.parametrize(
    ("formula", "title"),
    [
        (
            log(total(A(d) * exp(-h * B(d)))) <= h**2 / 8 - h * total(A(d) * B(d)),
            "Hoeffding's lemma for weights",
        ),
        (total(A(d) * B(d)) ** 2 <= total(A(d) ** 2) * total(B(d) ** 2), "Schwarz"),
        (Eq(total(q**d), (q - q ** (K + 1)) / (1 - q)), "geometric"),
    ],
)
def test_a_goal_finds_its_lemma(formula, title):
    assert any(title in match.claim.title for match in found(formula)[:3])


def test_an_instance_and_a_fragment_are_told_from_a_mere_likeness():
    chord = found(exp(q * h**2) <= 1 - q + q * exp(h**2))[0]
    assert (chord.claim.id, chord.gives, chord.contains) == ("lib-exp-chord", True, False)
    assert "lib-hoeffding-coin" in [
        match.claim.id for match in found(log(1 - q + q * exp(h))) if match.contains
    ]
