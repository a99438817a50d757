"""`spectrum`, `constants`, `thresholds` and `rates`, as a user runs them."""

import csv
import io
import json
import math
import re
import shutil
import subprocess
from decimal import Decimal

import pytest


@pytest.fixture
def run(lagreg):
    def run(line, status=0):
        finished = lagreg(line)
        assert finished.status == status
        return finished.err if status else finished.out

    return run


def rows(run, line):
    return json.loads(run(line + " --format json"))["rows"]


def test_spectrum(run):
    first, second = rows(run, "spectrum finite:1,0.5 -T 1 -T 5 --digits 30")
    assert (first["T"], first["cutoff"], second["cutoff"]) == (1, 1, 2)
    assert Decimal(second["gamma"]["lower"]) - Decimal("1e-27") < Decimal(12).ln()
    assert Decimal(second["gamma"]["upper"]) + Decimal("1e-27") > Decimal(12).ln()
    assert second["information"] == {"lower": "6", "upper": "6", "basis": "certified"}


def test_constants_against_values_worked_by_hand(run):
    k, q = 1 / (4 * math.cosh(0.25) ** 2), math.exp(-1)
    information = math.log(2 * math.pi * math.e * (1 + 4 / k**2)) / 2
    expected = {
        "mixture_spectrum": 0.5 + 2 * (math.log(2) + 1 / 8),
        "block_information": information,
        "design_information": 3.743418,
        "strong_level": 4 * math.exp(4 * information),
        "exponential_signal": 4 * (information + math.log(2) + 1),
        "power_lower": 0.00661406,
        "power_dimension": 104.51024,
        "ray_information": math.log(2 * math.pi * math.e * (4 / k**2 + 32 / math.e)) / 2,
        "newton_spectrum": (1 + math.cosh(1)) * (1 + 1 / math.log(2)) + 0.25,
        "exponential_energy_upper": q / (1 - q),
    }
    table = rows(run, "constants --B 1 --alpha 0.5 --s 2 --mu 0.5 --tau 1")
    values = {row["name"]: float(row["paper"]["upper"]) for row in table}
    assert len(values) == len(table) >= 40
    assert {name: values[name] for name in expected} == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize("parameters", ["--B 1 --alpha 0.5 --s 2", "--B 50 --alpha 1e-3 --s 0.51"])
def test_no_sharp_value_is_worse_than_the_papers(run, parameters):
    known = [row for row in rows(run, "constants " + parameters) if row["sharp"]]
    assert len(known) > 20
    for row in known:
        low, high = ("sharp", "paper") if row["rounding"] == "up" else ("paper", "sharp")
        assert Decimal(row[low]["lower"]) <= Decimal(row[high]["upper"]), row["name"]


def test_a_missing_parameter_leaves_the_formula_and_a_repeated_one_makes_a_grid(run):
    (row,) = rows(run, "constants kappa")
    assert (row["paper"], row["note"], row["depends_on"]) == (None, "needs B", ["B"])
    grid = rows(run, "constants (58) --B 1 --B 2 --s 2 --s 0.75")
    assert [(row["B"], row["s"], row["paper"] is None) for row in grid] == [
        (B, s, s == "0.75") for B in ("1", "2", None) for s in ("2", "0.75")
    ]


def test_scripts_get_the_released_fields_first(run):
    released = (
        "name claim formula depends_on B paper sharp sharp_formula sharpness valid_by tight_by rounding note"
    )
    columns = [*released.split(), "label", "symbol", "result", "value_in_paper"]
    assert next(csv.reader(io.StringIO(run("constants 28 --B 1 --format csv")))) == columns
    table = rows(run, "constants 28 45 --B 1")
    assert list(table[0]) == columns
    assert [row["value_in_paper"] for row in table] == [True, True, False]
    assert table[-1]["label"] == "C_B in (45), Theorem 4.5"


def test_a_reader_gets_the_papers_names_and_a_column_for_each_b(run):
    shown = run("constants 21 72 --B 1 --B 2")
    header, _, kappa, oracle = (re.split(r"  +", line) for line in shown.split("\n\n")[1].splitlines())
    assert header == ["Constant", "Formula", "B = 1", "B = 2"]
    # 1/(2 + 2 cosh B) is 0.19661 and 0.10499, rounded down; 1 + cosh B is 2.54308 and 4.76220, rounded up.
    assert [kappa[0], *kappa[2:]] == ["κ_B in (21)", "0.1966", "0.1049"]
    assert oracle == ["C_B in (72), Theorem 5.1", "1/(2κ_B)", "2.544", "4.763"]
    assert "The paper states the constants of (21).\nThe others have no value in the paper" in shown


def test_a_selection_defines_each_constant_that_it_names(run):
    shown = " ".join(run("constants 58").split())
    assert all(f"{name} = " in shown for name in ("c_{B,s}^⋆", "a_B", "κ_{B/2}", "C^(33)"))
    assert "need a value of B and s" in shown


def test_a_sharp_value_is_proved_only_if_it_names_both_claims(run):
    table = {row["name"]: row for row in rows(run, "constants 127 133")}
    assert {name: (row["sharpness"], row["valid_by"], row["tight_by"]) for name, row in table.items()} == {
        "exponential_spectrum": ("proved", "ext-127-sharp", "ext-127-tight"),
        "power_head": (None, None, None),
        "power_head_scaled": ("observed", None, None),
    }


def compiled(body, folder):
    """The number of pages."""
    if shutil.which("pdflatex") is None:
        pytest.skip("needs pdflatex")
    opening = r"\documentclass{article}\usepackage{amsmath,amssymb,booktabs,longtable}\begin{document}"
    (folder / "pages.tex").write_text("\n".join([opening, body, r"\end{document}"]))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "pages.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-2000:]
    return int(re.search(r"\((\d+) pages?,", done.stdout)[1])


def test_all_constants_fit_two_pages(run, tmp_path):
    assert compiled(run("constants --B 0.5 --B 1 --B 2 --alpha 0.5 --s 2 --format latex"), tmp_path) <= 2


def test_latex_fits_the_page_and_loses_no_value(run, tmp_path):
    tables = []
    for line in [
        "constants --B 1 --B 50 --alpha 0.5 --s 2 --s 3",
        "constants --B 1 --columns claim,formula,paper",
        "thresholds poly:A=0.5,s=2",
        "rates -T 1 -T 12345 -T 1e100",
        "spectrum formula:exp(-sqrt(j)) -T 1234 -T 1e30",
        "memory exp:A=1/3,alpha=0.5 -T 1234 --window 3",
        "gram -J 3 -T 10",
        "minimax poly:A=0.5,s=2 -T 123456",
    ]:
        tables.append(run(line + " --digits 15 --format latex"))
        cells = (cell for row in csv.reader(io.StringIO(run(line + " --format csv"))) for cell in row)
        numbers = [cell for cell in cells if re.fullmatch(r"-?\d+\.\d{6,}|\d{4,12}", cell)]
        assert numbers and all(f"${number}$" in tables[-1] for number in numbers), line
    compiled("\n\n".join([*tables, run("constants 46 47 --B 1000 --digits 120 --format latex")]), tmp_path)


def test_thresholds(run):
    table = {row["claim"]: row for row in rows(run, "thresholds poly:A=0.5,s=2")}
    assert table["eq-46"]["separate"] == {"lower": "4824", "upper": "4824", "basis": "certified"}
    assert table["eq-54"]["single"] is None


@pytest.mark.parametrize("parameters", ["", "--A 3 --alpha 5 --s 1.1 -T 1 -T 50 -T 1e20"])
def test_rates(run, parameters):
    table = rows(run, "rates " + parameters)
    ordered = {
        "exponential": ["lower", "gamma", "upper"],
        "polynomial": ["lower", "gamma", "upper"],
        "stretched": ["regret_lower", "regret", "regret_upper"],
        "ray": ["ray_lower", "ray_upper"],
        "windows": ["necessary", "sufficient", "remark", "T"],
    }
    assert {row["table"] for row in table} == {"summary", "truncation", *ordered}
    for row in table:
        cells = [row[name] for name in ordered.get(row["table"], []) if row[name] is not None]
        numbers = [Decimal(cell["upper"]) if isinstance(cell, dict) else cell for cell in cells]
        assert numbers == sorted(numbers), row


def test_windows_against_trying_each(run):
    exponential, polynomial = rows(run, "rates windows -T 1000 --epsilon 1e-4")
    for row, radii in [
        (exponential, [math.exp(-j / 2) / 2 for j in range(1, 1001)]),
        (polynomial, [0.5 / j**2 for j in range(1, 1001)]),
    ]:
        signals = [(1000 - i) * r**2 for i, r in enumerate(radii)]
        curvature = 1 / (2 + 2 * math.cosh(sum(radii)))
        for name, factor in [("sufficient", 1 / 8), ("necessary", 2 * curvature**2)]:
            assert row[name] == next(h for h in range(1001) if factor * sum(signals[h:]) <= 1e-4)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("spectrum poly:A=1,s=1 -T 5", "s = 1"),
        ("spectrum finite:1 -T 2.5", "2.5"),
        ("spectrum finite:1 -T 5 --digits 0", "digits = 0"),
        ("spectrum finite:1 -T 5 --B 0.5", "B = 0.5"),
        ("constants --s 0.5", "s = 0.5"),
        ("constants --B -1", "B = -1"),
        ("constants nonsense", "nonsense"),
        ("constants --columns colour", "colour"),
        ("thresholds finite:1 -J 0", "J"),
        ("rates nonsense", "nonsense"),
        ("rates --epsilon 0", "epsilon = 0"),
    ],
)
def test_bad_input(run, line, message):
    assert message in run(line, status=2)
