"""The errata, as an author would receive them."""

import math
import re
import shutil
import subprocess

import pytest
import sympy

from lagreg.claims.checks import Check, check_claim
from lagreg.claims.ledger import claim, load, paper
from lagreg.claims.record import Kind
from lagreg.claims.runner import in_proof_order, premises_of, verify
from lagreg.claims.verdicts import judge
from lagreg.evidence.search import Evidence
from lagreg.report.by_hand import with_values
from lagreg.report.errata import entries, errata
from lagreg.report.findings import claims_behind
from lagreg.report.original import TITLE, read_paper
from lagreg.report.verdicts import named_results
from lagreg.typesetting import latex, markdown, terminal
from lagreg.typesetting.lines import Code, Tex, flattened

needs_latex = pytest.mark.skipif(shutil.which("pdflatex") is None, reason="needs pdflatex")
PAGE = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}\input{errata}\end{document}"
CLAIMS = """
from sympy import Symbol, exp
from lagreg.language import *
x, n, j, r = Symbol("x", real=True), Symbol("n", integer=True), Symbol("j", integer=True), sequence("r")
right = step("eq-1", "The tangent", states=1 + x <= exp(x))
wrong = mistake("wrong", "Two will do", states=2 + x <= exp(x), instances=Instances([{"x": 1}]))
text = dict(where="(1)", written="w", explanation="It fails. Alas.", repair="r")
"""


@pytest.fixture
def own(tmp_path):
    def own(declarations):
        (tmp_path / "claims.py").write_text(CLAIMS + declarations, encoding="utf-8")
        return load(tmp_path / "claims.py")

    return own


def checked(ledger):
    outcomes = verify(ledger.claims, jobs=1)
    return entries(ledger, outcomes), outcomes


def as_text(lines):
    return " ".join(terminal.document(lines).split())


def log_of(lines, folder):
    (folder / "errata.tex").write_text(latex.document(lines), encoding="ascii")
    (folder / "page.tex").write_text(PAGE)
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "page.tex"]
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120, check=False)
    assert finished.returncode == 0, finished.stdout[-1500:]
    return finished.stdout


@pytest.fixture(scope="module")
def ours():
    """The paper's entries, with the proofs taken for granted: verify/ checks them."""
    ledger, outcomes = paper(), {}
    premises = premises_of([*claims_behind(ledger), *named_results(ledger.claims)], beneath=True)
    for each in in_proof_order(premises):
        check = check_claim(each) if each.kind is Kind.MISTAKE else Check(evidence=Evidence(cases=100))
        outcomes[each] = judge(each, check, [outcomes[premise] for premise in premises[each]])
    return entries(ledger, outcomes), outcomes


@needs_latex
def test_the_papers_errata_fit_the_page(ours, tmp_path):
    assert "Overfull" not in log_of(errata(*ours), tmp_path)


def test_the_papers_errata_have_no_word_of_the_checker(ours):
    parts = [part for _, line in flattened(errata(*ours)) for part in line.parts]
    words = latex.phrase([part for part in parts if not isinstance(part, Code | Tex)])
    assert not re.findall(r"refuted|confirmed|rejected|\b(?:eq|aux|ext|lem|step)-\w+", words)
    assert not re.findall(r".{20}(?:\\_|\\textasciicircum|U\+)", words)
    assert not [part for part in parts if isinstance(part, Tex) and r"\_" in part]


def test_an_error_names_the_results_that_rest_on_its_repair(ours):
    [lemma] = [as_text(entry.lines) for entry in ours[0] if entry.label == "B10"]
    affected = lemma.partition("Affected.")[2]
    assert set(re.findall(r"(?:Theorem|Corollary) (\d\.\d+)", affected)) == {"5.1", "5.3", "5.4", "5.5"}
    assert "[proved, repaired]" in lemma


def test_the_original_stands_beside_its_finding(ours, tmp_path):
    (tmp_path / "paper.txt").write_text(f"{TITLE}\n\nx\\leq y\n\n(60)\n")
    found = entries(paper(), ours[1], paper=read_paper(str(tmp_path / "paper.txt")))
    [entry] = [entry for entry in found if entry.row["original"]]
    assert entry.label == "A2" and r"x\leq y" in entry.row["original"]["eq-60"]
    assert [entry.label for entry in found if r"x\leq y" in as_text(entry.lines)] == ["A2"]


def by_hand(false):
    found = check_claim(false).evidence.counterexample
    return with_values(false, false.parts[0].written, found.shown, found.readings[0])


def test_lemma_f1_fails_on_a_pocket_calculator():
    curvature, gradient = math.exp(4) / (1 + math.exp(4)) ** 2, 4 / (1 + math.exp(-16))
    left, right = math.log((1 + math.exp(16)) / 2), 8 + math.log1p(curvature * gradient**2) / (2 * curvature)
    filled = by_hand(claim("lem-F.1-as-written"))
    assert [float(side) for side in filled.args] == pytest.approx([left, right], rel=1e-12)


@pytest.mark.parametrize(
    ("states", "at", "sides"),
    [
        ("Sum(j, 1, n, j * r(j)) <= x", {"n": 3, "r": [5, "1/2"], "x": 0}, (6, 0)),
        ("Sum(j, 1, n, j) <= x", {"n": 1000, "x": 0}, None),
        ("x**n <= 1", {"n": 10**6, "x": "3/2"}, None),
    ],
)
def test_values_are_put_in_only_where_a_hand_can_follow(own, states, at, sides):
    filled = by_hand(own(f'mistake("m", "t", states={states}, instances=Instances([{at}]))').find("m"))
    assert (None if filled is None else filled.args) == sides


def test_a_form_with_other_sides_than_the_check_found_is_dropped(own):
    false = own("").find("wrong")
    reading = check_claim(false).evidence.counterexample.readings[0]
    assert with_values(false, false.parts[0].written, {"x": "1"}, reading).args == (3, sympy.E)
    assert with_values(false, false.parts[0].written, {"x": "0"}, reading) is None


def test_an_error_has_its_counterexample_and_its_repaired_statement(own):
    [entry], _ = checked(own('finding("F", 1, kind="error", evidence=[wrong], repaired=[right], **text)'))
    shown = as_text(entry.lines)
    assert (entry.group, entry.summary) == ("error", ["It fails."])
    assert "x = 1" in shown and "3 ≤ e" in shown and "2.718" in shown
    assert "1 + x ≤ e^x" in shown.partition("Repair.")[2]


@pytest.mark.parametrize(
    ("fields", "group", "says"),
    [
        ("evidence=[right]", "unconfirmed", "none was found"),
        ('repaired=[step("bad", "t", states=x <= 1)]', "unconfirmed", "bad [false]"),
        ("confirmed=False", "rejected", "nothing is wrong"),
    ],
)
def test_a_suspicion_is_no_charge(own, fields, group, says):
    found, outcomes = checked(own(f'finding("F", 1, kind="error", {fields}, **text)'))
    shown = as_text(errata(found, outcomes))
    assert found[0].group == group and says in shown
    assert not re.search(r"Errors|\(error\)|What fails", shown)


MARKUP = r"\input{/none} $x$ 50% & <b>[a](b) *c* #1"


@needs_latex
def test_a_users_text_stays_text(own, tmp_path):
    fields = ", ".join(
        f"{name}={MARKUP!r}" for name in ("summary", *["where", "written", "explanation", "repair"])
    )
    lines = errata(*checked(own(f"finding({MARKUP!r}, 1, evidence=[wrong], {fields})")))
    assert as_text(lines).count(MARKUP) == 6
    assert "Overfull" not in log_of(lines, tmp_path)
    assert not re.search(r"(?<!\\)(?:<b>|\[a\]|\$x\$|\*c\*)", markdown.document(lines))


def test_formulas_in_the_text_are_asked_for(own):
    [entry], _ = checked(own(r'finding("F", 1, latex=True, summary=r"Add $x \ge 0$.", **text)'))
    assert entry.row["summary"] == "Add x ≥ 0." and r"$x \ge 0$" in markdown.document(entry.lines)
