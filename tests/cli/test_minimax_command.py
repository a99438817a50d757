"""`lagreg minimax`."""

import json
import math

import pytest
from typer.testing import CliRunner

from lagreg import InputError
from lagreg.cli.app import app
from lagreg.model.envelopes import parse_envelope
from lagreg.report.minimax_plot import bracket_figure


def rows(*arguments):
    result = CliRunner().invoke(app, ["minimax", *arguments, "--format", "json"], catch_exceptions=False)
    return json.loads(result.stdout)["rows"]


def ends(interval):
    return float(interval["lower"]), float(interval["upper"])


def test_the_bracket_lies_inside_the_papers():
    (row,) = rows("poly:A=0.5,s=2", "-T", "4e4")
    (low, high), (paper_low, paper_high) = ends(row["regret"]), ends(row["paper"])
    assert row["T"] == 40_000
    assert 0 < paper_low < low < high < paper_high
    assert ends(row["per_scale"]) == pytest.approx((low / 10, high / 10), rel=1e-12, abs=0)


def test_the_prior_of_two_coin_flips():
    """The binomial channel puts 2/17 on a fair coin."""
    prior = rows("finite:40", "-T", "2", "--prior", "--width", "1e-5")
    middle = sum(float(row["weight"]) for row in prior if abs(float(row["theta"][0])) < 1)
    assert math.isclose(middle, 2 / 17, abs_tol=1e-3)


def test_separation_shows_two_disjoint_intervals():
    (row,) = rows("finite:1,1", "--separation")
    assert ends(row["ray"])[1] < ends(row["regret"])[0]
    assert rows("finite:1,1", "-T", str(row["T"]), "--ray")[0]["regret"] == row["ray"]


@pytest.mark.parametrize("arguments", [[], ["-T", "5", "--separation"], ["-T", "1e9", "--prior"]])
def test_bad_input(arguments):
    with pytest.raises(InputError):
        rows("finite:1", *arguments)


def test_the_plot_shows_the_bracket_the_paper_and_the_predictors(tmp_path):
    figure = bracket_figure(parse_envelope("exp:A=0.5,alpha=0.5"), 1000)
    labels = " ".join(text.get_text() for text in figure.axes[0].get_legend().get_texts())
    assert all(name in labels for name in ("box", "ray", "paper", "Algorithm 1", "Kalman"))
    rows("finite:1", "-T", "100", "--plot", str(tmp_path / "bracket.svg"))
    assert "<svg" in (tmp_path / "bracket.svg").read_text()


@pytest.mark.parametrize(
    ("T", "name"), [("100", "bracket.exe"), ("100", "missing/bracket.svg"), ("5", "a.svg")]
)
def test_bad_plots(T, name, tmp_path):
    with pytest.raises(InputError, match="plot"):
        rows("finite:1", "-T", T, "--plot", str(tmp_path / name))
