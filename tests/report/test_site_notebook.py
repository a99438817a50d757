"""Results show as tables in a notebook."""

from xml.etree.ElementTree import fromstring

from sympy import Symbol

import lagreg


def cells(result):
    return [[cell.text or "" for cell in row] for row in fromstring(result._repr_html_())]


def test_an_enclosure_shows_its_basis():
    assert cells(lagreg.Enclosure(1, 2, "statistical", 0.99)) == [["[1, 2] (99%)", "statistical"]]


def test_a_spectrum_shows_its_four_quantities():
    shown = dict(cells(lagreg.spectrum(lagreg.Finite([1]), T=3, digits=5))[1:])
    assert shown["gamma"] == "1.3863"  # log 4
    assert [float(shown[name]) for name in ("dimension", "information", "cutoff")] == [1, 3, 1]


def test_a_bracket_shows_both_ends_and_their_claims():
    found = lagreg.minimax(lagreg.Polynomial("0.5", 2), 10**6)
    _, lower, upper = cells(found)
    assert float(lower[1]) <= found.regret.lower < found.regret.upper <= float(upper[1])
    assert (lower[3], upper[3]) == (found.lower_method.claim, found.upper_method.claim)


def test_a_decision_shows_its_counterexample():
    (verdict,), (reason,) = cells(lagreg.prove("x < 1"))
    assert verdict == "refuted" and "x = " in reason


def test_outcomes_show_a_claim_as_text():
    x, title = Symbol("x", real=True), "<b>bold</b> & $more$"
    claim = lagreg.step("<i>", title, states=x < 1)
    outcomes = lagreg.verify([claim])
    assert cells(outcomes)[1][:3] == ["<i>", title, "refuted"]
    shown = dict(cells(outcomes[claim]))
    assert (shown["<i>"], shown["claim"], shown["statement"]) == ("refuted", title, "x < 1")
    assert "replay" in shown["problem"]
