import csv
import io
import json
import shutil
import subprocess
from fractions import Fraction

import pytest

from lagreg import Enclosure, InputError
from lagreg.report.constant_rows import constant_rows
from lagreg.report.rate_rows import rate_tables
from lagreg.report.tables import Bound, render
from lagreg.report.terminal import layout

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
    assert r"\| \<b>" in render(rows, "markdown")
    assert r"\input" not in render(rows, "latex")
    assert "\x1b" not in render(rows, "table")


def test_a_narrow_terminal_wraps_text_but_never_a_number():
    cells = [["word " * 20, "0.123456789012345"]]
    for room in (30, 60):
        assert "0.123456789012345" in layout(["note", "x"], cells, [False, True], room)
    assert max(map(len, layout(["note", "x"], cells, [False, True], 60).splitlines())) <= 60


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="xml"):
        render([], "xml")


@pytest.mark.skipif(shutil.which("pdflatex") is None, reason="needs pdflatex")
def test_latex_compiles(tmp_path):
    tables = [
        render(constant_rows({"B": [1, 50], "alpha": ["0.5"], "s": [2]}), "latex"),
        *(render(rows, "latex") for _, _, rows in rate_tables(horizons=[1, "1e100"])),
        render([{"a_b": HOSTILE, "x": Enclosure.around(1e-9, 1e-10, "statistical", 0.99)}] * 2, "latex"),
    ]
    source = [r"\documentclass{article}\usepackage{booktabs}\begin{document}", *tables, r"\end{document}"]
    (tmp_path / "tables.tex").write_text("\n\n".join(source))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "tables.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout[-2000:]
