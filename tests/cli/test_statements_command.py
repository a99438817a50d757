"""`statements`, the marks beside the verdicts, and `--paper` on a small paper of our own."""

import csv
import io
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

import lagreg as library
from lagreg.claims import fidelity
from lagreg.claims.modules import paper_folder
from lagreg.report import original
from lagreg.report.blocks import blocks_of
from lagreg.report.verdicts import results_summary
from lagreg.typesetting import html

LEMMA = "Lemma 3.2 (Apples).\n\nEvery apple $a$ , however small, has\n\na\\leq b.\n\n(22)\n\nSo has a pear."
FIRST = "$\\displaystyle f(x)$\t$\\displaystyle\\leq x+1$\t\t(72)"
SECOND = "$\\displaystyle\\leq 2x.$\t\t(73)"
CHAIN = "$\\displaystyle g$\t$\\displaystyle=h$\n$\\displaystyle\\leq\\boxed{k}.$\t(92)"
INLINE = "$p\\leq q.$ (139)"
ASIDE = "Plums weigh $w_{j}$ each."
PAPER = "\n\n".join(
    [
        original.TITLE,
        LEMMA,
        "Lemma 3.2 is about fruit, as (22) shows.",
        f"\t{FIRST}\n\t\t{SECOND}",
        CHAIN,
        "y=z.\n\n(95)",
        INLINE,
        ASIDE,
    ]
)


@pytest.fixture
def statements(lagreg, tmp_path, monkeypatch):
    """Runs the command on a copy, with the small paper as the version that lagreg knows."""
    texts = {"lem-3.2": LEMMA, "eq-22": "a\\leq b.", "eq-72": FIRST, "eq-92": CHAIN}
    texts |= {"eq-95": "y=z.", "eq-139": INLINE, "step-3.2-kappa": ASIDE}
    known = {id: (len(blocks_of(text)), original.fingerprint(blocks_of(text))) for id, text in texts.items()}
    known["eq-73"] = (1, original.fingerprint(blocks_of(f"{FIRST}\n{SECOND}")))
    monkeypatch.setattr(original, "_known", lambda: known)

    def run(line, copy=PAPER):
        (file := tmp_path / "paper.txt").write_bytes(copy if isinstance(copy, bytes) else copy.encode())
        return lagreg(f"statements {line} --paper {file}")

    return run


def originals(finished):
    return {row["id"]: row["original"] for row in finished.rows}


def test_the_results_come_in_order_each_after_its_definitions(lagreg):
    rows = lagreg("statements --format json").rows
    ids, results = [row["id"] for row in rows], [row for row in rows if row["kind"] == "result"]
    assert len(results) == 23 and len(set(ids)) == len(ids)
    assert ids.index("prop-3.1") < ids.index("cor-4.9") < ids.index("thm-4.10") < ids.index("lem-B.1")
    assert all(row["fidelity"] and row["latex"] and row["original"] is None for row in results)
    general = ids.index("lem-F.1") + 1
    assert "def-determinant" in ids[general:]
    for place, id in enumerate(ids):
        needed = {term.id for term in library.claim(id).definitions}
        assert needed <= {*ids[:place], *(ids[general:] if place < general else [])}, id


def test_ids_choose_the_rows(lagreg):
    finished = lagreg("statements 'Lemma F.1' 112 aux-60-no-constant 4 --format csv")
    rows = list(csv.DictReader(io.StringIO(finished.out)))
    assert [row["fidelity"] for row in rows] == ["repaired", "narrower", "", "same"]
    assert rows[3]["latex"] == library.claim(33).latex
    assert "model-labelled" in finished.err
    with_terms = lagreg("statements 20 --definitions --format json").rows
    assert [row["id"] for row in with_terms] == ["eq-18", "eq-19-scale", "eq-19", "eq-19-dimension", "eq-20"]


def test_a_false_statement_is_called_false(lagreg):
    assert "This statement is false." in lagreg("statements eq-60-as-written").out


def test_the_mark_stands_beside_the_verdict(lagreg):
    finished = lagreg("verify 81")
    assert finished.out.splitlines()[2].split()[:3] == ["eq-81", "proved", "stronger"]
    assert "model-labelled" in finished.err
    outcomes = library.verify(81)
    for shown in (outcomes._repr_html_(), outcomes["eq-81"]._repr_html_(), results_summary(outcomes)):
        assert "stronger" in shown and "model-labelled" in shown


def test_a_user_s_claim_inherits_nothing_from_its_id(statements, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from lagreg.language import *\nimport sympy\nx = sympy.Symbol('x', real=True)\n"
        "step('eq-95', 'Mine', states=Le(0, x**2))"
    )
    (row,) = statements(f"--claims {file} --format json").rows
    assert (row["id"], row["fidelity"], row["difference"], row["original"]) == ("eq-95", None, None, None)
    assert fidelity.mark(replace(library.claim(95), given=[])) is None


def test_only_an_exact_copy_of_the_proofs_keeps_the_marks(tmp_path):
    for name in ("exact", "edited"):
        shutil.copytree(paper_folder(), tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "edited" / "vocabulary" / "notation.py").write_text("")
    assert fidelity._holds_the_paper(tmp_path / "exact")
    assert not fidelity._holds_the_paper(tmp_path / "edited")


@pytest.mark.parametrize(
    "copy",
    [PAPER, "\ufeff" + PAPER.replace("\n", "  \r\n")],
    ids=["plain", "BOM, CRLF and spaces"],
)
def test_each_passage_is_found_and_no_more(statements, copy):
    finished = statements("3.2 22 72 73 92 139 step-3.2-kappa 33 --format json", copy)
    assert originals(finished) == {
        "lem-3.2": LEMMA,
        "eq-22": "a\\leq b.\n\n(22)",
        "eq-72": FIRST,
        "eq-73": f"{FIRST}\n\t\t{SECOND}",
        "eq-92": CHAIN,
        "eq-139": INLINE,
        "step-3.2-kappa": ASIDE,
        "eq-33": None,
    }
    assert "paper.txt" not in finished.err


def test_a_known_passage_is_typeset(statements):
    shown = " ".join(statements("3.2 92").out.split())
    assert "In the paper: Lemma 3.2 (Apples). Every apple a, however small, has a ≤ b. (22)" in shown
    assert "g = h ≤ k. (92)" in shown


def test_a_truncated_copy_says_what_it_lacks(statements):
    cut = PAPER[: PAPER.index("(22)")]
    finished = statements("3.2 22 95 --format json", cut)
    assert [id for id, text in originals(finished).items() if text] == ["lem-3.2"]
    assert "lacks 7" in finished.err and "in 1 of its passages: lem-3.2" in finished.err
    assert "differs here" in statements("3.2", cut).out


@pytest.mark.parametrize(
    ("copy", "words"),
    [
        (b"", "it is empty"),
        (b"%PDF-1.5\n", "it is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0", "not text"),
        (PAPER.encode("utf-16"), "not text in UTF-8"),
        (b"x" * 3_000_000, "more than 2,000,000 bytes"),
        (PAPER + "\nx" * 30_000, "more than 20,000 lines"),
        (PAPER.replace(original.TITLE, "On Fruit"), 'is not the paper .* it starts "On Fruit'),
        (f"On Fruit\n\nWe cite {PAPER}", "is not the paper"),
        (f"{original.TITLE}\n\nOnly an abstract.", "none of the paper's numbered"),
        (PAPER.replace("(95)", "(96)").replace("(92)", "(95)"), r"its \(96\) is \(95\)"),
        (f"{PAPER}\n\nu=v\n\n(95)", r"has \(95\) twice"),
    ],
    ids=range(11),
)
def test_what_is_not_the_paper_is_refused(statements, copy, words):
    finished = statements("95", copy)
    assert (finished.status, finished.out) == (2, "")
    assert re.search(f"--paper .*{words}", finished.err)


def test_a_missing_file_and_a_folder_are_refused(lagreg, tmp_path):
    for path, words in ((tmp_path / "none.txt", "No such file"), (tmp_path, "directory")):
        finished = lagreg(f"statements 95 --paper {path}")
        assert finished.status == 2 and words in finished.err


MARKUP = PAPER.replace("y=z.", "y=\\input{absent}<b>x</b>`^^5c%\x1b[2J")


def test_a_changed_passage_stays_text(statements, tmp_path):
    assert "\x1b" not in statements("95", MARKUP).out
    assert "\\input" not in statements("95 --format latex", MARKUP).out
    assert "\\input" not in statements("73 --format latex", PAPER.replace("f(x)", "\\input{absent}")).out
    assert "`` y=\\input{absent}<b>x</b>`" in statements("95 --format markdown", MARKUP).out
    lines = original.read_paper(str(tmp_path / "paper.txt")).lines(library.claim(95))
    assert "&lt;b&gt;x" in html.document(lines)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles_and_fits(statements, tmp_path):
    body = statements("--format latex").out + statements("95 92 --format latex", MARKUP).out
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (tmp_path / "all.tex").write_text(preamble + body + r"\end{document}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert finished.returncode == 0, finished.stdout[-2000:]
    assert not re.findall(r"Overfull \\hbox.*", finished.stdout)
