"""`lagreg minimax`."""

import math

import pytest

from lagreg.model.envelopes import parse_envelope
from lagreg.report.minimax_plot import bracket_figure


def ends(interval):
    return float(interval["lower"]), float(interval["upper"])


def test_the_bracket_lies_inside_the_papers(lagreg):
    (row,) = lagreg("minimax poly:A=0.5,s=2 -T 4e4 --format json").rows
    (low, high), (paper_low, paper_high) = ends(row["regret"]), ends(row["paper"])
    assert row["T"] == 40_000
    assert 0 < paper_low < low < high < paper_high
    assert ends(row["per_scale"]) == pytest.approx((low / 10, high / 10), rel=1e-12, abs=0)


def test_the_prior_of_two_coin_flips(lagreg):
    """The binomial channel puts 2/17 on a fair coin."""
    prior = lagreg("minimax finite:1000 -T 2 --prior --width 1e-5 --format json").rows
    middle = sum(float(row["weight"]) for row in prior if abs(float(row["theta"][0])) < 1)
    assert math.isclose(middle, 2 / 17, abs_tol=1e-3)


def test_separation_shows_two_disjoint_intervals(lagreg):
    (row,) = lagreg("minimax finite:1,1 --separation --format json").rows
    gap = ends(row["regret"])[0] - ends(row["ray"])[1]
    assert 0 < gap == pytest.approx(ends(row["gap"])[0], abs=1e-12)
    assert lagreg(f"minimax finite:1,1 -T {row['T']} --ray --format json").rows[0]["regret"] == row["ray"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "no horizon"),
        ("-T 5 --separation", "finds its own horizon"),
        ("-T 1e9 --prior", "needs a small case"),
        ("-T 100 --plot bracket.exe", "svg, png or pdf"),
        ("-T 100 --plot missing/bracket.svg", "folder that exists"),
        ("-T 5 --plot bracket.svg", "T of 100 or more"),
    ],
)
def test_bad_input(lagreg, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    finished = lagreg(f"minimax finite:1 {arguments}")
    assert finished.status == 2
    assert message in finished.err


def test_the_plot_shows_the_bracket_the_paper_and_the_predictors(lagreg, tmp_path):
    figure = bracket_figure(parse_envelope("exp:A=0.5,alpha=0.5"), 1000)
    labels = " ".join(text.get_text() for text in figure.legends[0].get_texts())
    assert all(name in labels for name in ("envelope", "ray", "(32)", "Algorithm 1", "Kalman"))
    assert "99% confidence" in figure.legends[0].get_title().get_text()
    assert figure.axes[0].get_title() == r"$r_j = 0.5\,e^{-0.5\,j}$"
    lagreg(f"minimax finite:1 -T 100 --plot {tmp_path / 'bracket.svg'}")
    assert "<svg" in (tmp_path / "bracket.svg").read_text()
