"""What an audit shows a reader: names, values in mathematics, telling examples, and horizons."""

import math
import shutil
import subprocess
from fractions import Fraction

import pytest

from lagreg import claim
from lagreg.claims.values import exactly
from lagreg.report.names import label, origin

HEADER = """from sympy import exp, log, symbols
from lagreg.language import *
x, y = symbols("x y", real=True)
T, i, j = symbols("T i j", integer=True)
v, M = sequence("v"), function("M", i, j)
"""


@pytest.fixture
def audit(lagreg, tmp_path):
    def run(text, options=""):
        (file := tmp_path / "mine.py").write_text(HEADER + text, encoding="utf-8")
        finished = lagreg(f"audit top --claims {file} {options}")
        return finished if "json" in options else " ".join(finished.out.split())

    return run


@pytest.mark.parametrize(
    ("id", "name", "whose"),
    [
        ("eq-127", "(127)", "paper"),
        ("eq-19-scale", "(19) scale", "paper"),
        ("step-E.2-softplus", "Appendix E.2 (softplus)", "paper"),
        ("aux-flat-term", "Added step (flat term)", "added"),
        ("ext-127-sharp", "Extension (127 sharp)", "added"),
        ("lib-integral-test", "General fact (integral test)", "library"),
        ("cite-hoeffding", "Textbook theorem (Hoeffding)", "library"),
    ],
)
def test_a_label_can_be_typed_back(id, name, whose):
    assert (label(claim(id)), origin(claim(id)), claim(name).id) == (name, whose, id)


@pytest.mark.parametrize(
    ("value", "latex"),
    [
        (10**22, "10^{22}"),
        (-25 * 10**8, r"-2.5 \cdot 10^{9}"),
        (123456789012, "123456789012"),
        (2000, "2000"),
        (0, "0"),
        (Fraction(-1, 3), "-1/3"),
        (Fraction(51, 100), "0.51"),
        (Fraction(1, 10**9), "10^{-9}"),
    ],
)
def test_given_numbers_are_not_rounded(value, latex):
    assert exactly(value) == latex


def test_values_are_mathematics(audit):
    example = "{'v': Fn(j, y * exp(-j)), 'y': '1/2', 'M': [[1, 2], [3, '1/4']], 'T': 10**22}"
    shown = audit(
        f"step('top', 't', states=Le(v(1) * M(1, 2), T), instances=Instances([{example}]))", "--format latex"
    )
    for piece in ("T = 10^{22}", r"1 & 2 \\ 3 & 1/4", "v_{j} = y", "e^{-j}", "y = 1/2", "0.367879 \\le"):
        assert piece in shown


def test_a_premise_that_fails_is_named_with_its_horizon(audit):
    claims = """step('top', 't', given=[T >= 1], states=[Le(x, x + 1), Implies(Le(x, log(T)), Le(x, T))],
        instances=Instances([{'x': 9, 'T': 2}, {'x': 1, 'T': 5}]))"""
    shown, first = audit(claims), math.ceil(math.exp(9))
    assert "the premise x ≤ log T fails (it reads 9 ≤ 0.693147)" in shown
    assert f"holds at T = {first} and not at T = {first - 1}." in shown
    assert "at T = 5, x = 1: x ≤ T: 1 ≤ 5, with slack 4" in shown
    # exp(50) = 5.1847055e21
    assert "holds at T = 5.18471 · 10²¹ and not at T = 5.1847 · 10²¹" in audit(claims, "--at x=50")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("Le(T + x, T)", "no horizon was found at which it holds, in a search up to T = 10¹⁰⁰⁰"),
        ("Le(x, 0)", "It does not involve the horizon"),
        ("Le((T - 5) ** 2, x)", "holds at T = 4 and not at T = 3; it fails again at T = 7"),
    ],
)
def test_no_horizon_is_promised_that_was_not_found(audit, given, words):
    instances = "Instances([{'x': 0, 'T': 5}])"
    claims = f"step('top', 't', given=[{given}], states=Le(x, x + T**2), instances={instances})"
    assert words in audit(claims, "--at x=1 --at T=1")


IDLE = """own = Instances([{'x': 0}, {'x': 2}])
inner = step('inner', 't', states=Eq(x * (x + 1), x**2 + x), instances=own)
step('top', 't', states=Le(y, y + 1), instances=Instances([{'y': 0}]), by=lambda: [use(inner, x=y)])"""


def test_a_step_that_reads_zero_equals_zero_moves_to_an_instance_that_says_something(audit):
    assert "where it says nothing) at x = 2: 6 = 6" in audit(IDLE)
    assert "Example at x = 3: 12 = 12" in audit(IDLE, "--at y=3")
    row = audit(IDLE, "--format json").rows[0]
    assert (row["at"], row["origin"], row["fidelity"]) == ({"x": "2"}, "added", None)


def test_a_bound_for_every_outcome_is_shown_where_it_is_tightest(audit):
    states = "ForAll(y, [Support(Bernoulli(x), y)], Le(1 + 2 * y, 4))"
    shown = audit(f"step('top', 't', states={states}, instances=Instances([{{'x': '1/3'}}]))")
    assert "at the tightest y: 3 ≤ 4, with slack 1" in shown


def test_a_spot_check_is_not_called_true(audit):
    shown = audit("step('top', 't', states=ForAll(j, [j >= 1], Le(x, x + j)))")
    assert "true here, as far as numbers can show" in shown


def test_a_failure_is_shown_with_its_size(audit):
    assert "3 ≤ 1 fails by 2" in audit("step('top', 't', states=Le(x, 1))", "--at x=3")


def test_every_relation_of_theorem_4_10_has_two_sides_somewhere(lagreg):
    relations = lagreg("audit 4.10 --format json").rows[-1]["relations"]
    assert all((each["elsewhere"] or each)["slack"] for each in relations)
    assert any(each["elsewhere"] for each in relations)


def test_a_users_title_stays_text_in_latex(audit):
    shown = audit(r"step('top', r'⅛ of \input{a} & 5%', states=Le(x, x + 1))", "--format latex")
    assert r"1/8 of \textbackslash{}input\{a\} \& 5\%" in shown


def test_added_steps_are_folded_until_asked_for(lagreg):
    heading = "## Added step (flat term)"
    folded, full = (lagreg(f"audit 127 --format markdown {option}").out for option in ("", "--all"))
    assert "Added step (flat term): " in folded and heading not in folded
    assert heading in full


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles_and_fits_the_page(lagreg, tmp_path):
    (tmp_path / "audit.tex").write_text(lagreg("audit 146 --all --format latex").out, encoding="utf-8")
    page = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}\input{audit}\end{document}"
    log = subprocess.run(["pdflatex", "-halt-on-error", page], cwd=tmp_path, capture_output=True, input=b"")
    assert log.returncode == 0, log.stdout[-1000:]
    assert b"Overfull" not in log.stdout


def test_what_only_builds_general_mathematics_is_folded_away(audit):
    claims = "from lagreg.proofs.library.matrices.elimination import det\n"
    claims += "step('top', 't', states=Le(det(T, M), det(T, M) + 1))"
    shown = audit(claims)
    assert "The determinant of" in shown and "The Schur complement" not in shown and "--all defines" in shown
    assert "The Schur complement" in audit(claims, "--all")
