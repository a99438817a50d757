import csv
import io
import json
import shutil
import subprocess
from fractions import Fraction

import pytest

from lagreg import Enclosure, InputError
from lagreg.model.catalogue import CATALOGUE, PARAMETERS
from lagreg.model.envelopes import parse_envelope
from lagreg.report.constant_formulas import short_formula
from lagreg.report.constant_rows import constant_rows
from lagreg.report.phrases import envelope_formula
from lagreg.report.rate_rows import rate_tables
from lagreg.report.tables import Bound, Column, render
from lagreg.report.terminal import layout, split_layout
from lagreg.typesetting.shorthands import Shorthand

THIRD = Enclosure.of(Fraction(1, 3))
HOSTILE = r"[x] \input{secret} $a_b^2 & 100% #1 ~ | <b> Γ ≤ é 中" + "\n\x1b[2J"


def test_json_intervals_are_rounded_outward():
    row = {"x": THIRD, "y": Enclosure.around(0.5, 0.25, "statistical", 0.99), "z": None, "T": 10**30}
    assert json.loads(render([row], "json", digits=3)) == {
        "schema": 1,
        "rows": [
            {
                "x": {"lower": "0.33333", "upper": "0.33334", "basis": "certified"},
                "y": {"lower": "0.25", "upper": "0.75", "basis": "statistical", "level": 0.99},
                "z": None,
                "T": 10**30,
            }
        ],
    }


@pytest.mark.parametrize("format", ["table", "csv", "markdown", "latex"])
@pytest.mark.parametrize(("rounding", "shown"), [("up", "0.334"), ("down", "0.333")])
def test_a_bound_is_rounded_to_stay_valid(format, rounding, shown):
    assert shown in render([{"c": Bound(THIRD, rounding)}], format, digits=3)


def test_text_stays_text():
    rows = [{"note": "=SUM(A1)", "x": -3}, {"note": HOSTILE, "x": 1}]
    assert list(csv.reader(io.StringIO(render(rows, "csv"))))[1:] == [["'=SUM(A1)", "-3"], [HOSTILE, "1"]]
    assert r"\| \<b\>" in render(rows, "markdown")
    assert r"\input" not in render(rows, "latex")
    assert "\x1b" not in render(rows, "table")


def test_a_narrow_terminal_wraps_text_but_never_a_number():
    cells = [["word " * 20, "0.123456789012345"]]
    for room in (30, 60):
        assert "0.123456789012345" in layout(["note", "x"], cells, [False, True], room)
    assert max(map(len, layout(["note", "x"], cells, [False, True], 60).splitlines())) <= 60


def test_a_narrow_terminal_splits_a_table_and_repeats_its_key():
    header, row = ["T", *"abcd"], ["key", *(digit * 20 for digit in "1234")]
    shown = split_layout(header, [row], [True] * 5, 75, keys=1)
    assert [line.split() for line in shown.splitlines() if "key" in line] == [row[:3], ["key", *row[3:]]]


def test_headings_are_for_readers_and_fields_for_scripts():
    rows, columns = [{"gamma": 2}], {"gamma": Column(r"$\Gamma_T$", "the spectrum")}
    assert render(rows, "table", columns=columns).split() == ["Γ_T", "---", "2", "Γ_T:", "the", "spectrum."]
    assert render(rows, "csv", columns=columns) == "gamma\n2"


@pytest.mark.parametrize(
    ("envelope", "shown"),
    [
        ("poly:A=0.5,s=2", r"r_j = 0.5\,j^{-2}"),
        ("poly:A=1,s=1.00000001", "r_j = j^{-1.00000001}"),
        ("exp:A=1/3,alpha=1", "r_j = (1/3)e^{-j}"),
        ("finite:1,0.5", r"r = (1, 0.5, 0, \ldots)"),
        ("finite:7,6,5,4,3,2,1", r"r = (7, 6, 5, 4, 3, 2, \ldots)"),
    ],
)
def test_an_envelope_is_shown_exactly(envelope, shown):
    assert envelope_formula(parse_envelope(envelope)) == shown


def test_naming_other_constants_changes_no_value():
    at = dict(zip(PARAMETERS.values(), [1.7, 0.3, 1.4, 0.6, 1.2], strict=True))
    named = 0
    for constant in CATALOGUE:
        short = short_formula(constant.formula)
        names = {name: name.value for name in short.atoms(Shorthand)}
        named += bool(names)
        value, expected = (float(x.xreplace(at)) for x in (short.xreplace(names), constant.formula))
        assert value == pytest.approx(expected, rel=1e-12), constant.name
    assert named > 20


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="xml"):
        render([], "xml")


@pytest.mark.skipif(shutil.which("pdflatex") is None, reason="needs pdflatex")
def test_latex_compiles(tmp_path):
    tables = [
        render(constant_rows({"B": [1, 50], "alpha": ["0.5"], "s": [2]}), "latex"),
        *(render(rows, "latex") for _, rows in rate_tables(horizons=[1, "1e100"])),
        render([{"a_b": HOSTILE, "x": Enclosure.around(1e-9, 1e-10, "statistical", 0.99)}] * 2, "latex"),
    ]
    source = [
        r"\documentclass{article}\usepackage{amsmath,amssymb,booktabs,longtable}\begin{document}",
        *tables,
        r"\end{document}",
    ]
    (tmp_path / "tables.tex").write_text("\n\n".join(source))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "tables.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout[-2000:]
