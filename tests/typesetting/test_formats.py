"""Each format keeps words as words, and breaks long formulas."""

import re
import shutil
import subprocess

import pytest

from lagreg.claims.ledger import paper
from lagreg.report.names import label
from lagreg.typesetting import html, latex, markdown, terminal
from lagreg.typesetting.lines import Code, Ref, Strong, Tex, flattened, line
from lagreg.typesetting.mathml import mathml

HOSTILE = r"<b>x_{\input{a}} $y$ [z](w) x^(</i><b>) 50% & ~#"


def test_words_stay_words():
    lines = [line(HOSTILE, Strong(HOSTILE), Ref(HOSTILE, "id"), Code(HOSTILE))]
    assert "<b>" not in html.document(lines, lambda id: "page.html")
    assert r"\input" not in latex.document(lines)
    assert not re.search(r"(?<!\\)[<$\[]", markdown.phrase(lines[0].parts[:3]))
    assert terminal.phrase([HOSTILE]) == HOSTILE


def test_words_get_their_scripts():
    assert html.words("C_{B,s} in half_box") == "<i>C</i><sub>B,s</sub> in half_box"
    assert latex.escape("Γ_T ≤ T^(1/2)") == r"$\Gamma _{T}$ $\le $ $T^{1/2}$"


def test_a_letter_alone_is_set_as_a_variable():
    assert html.words("Θ(r) costs log T/2") == "Θ(<i>r</i>) costs log <i>T</i>/2"
    assert latex.escape("k lags") == "$k$ lags"
    for words in ("A box is a set", "Appendix F, Lemma F.1 and B10", "From (b), e.g. the paper's"):
        assert "<i>" not in html.words(words)


def test_a_formula_breaks_at_its_signs_and_within_wide_brackets():
    def pieces(formula):
        return [re.sub("<.*?>", "", piece) for piece in re.findall(r"<math.*?</math>", mathml(formula))]

    assert pieces(r"a + \left(b - c\right) \le - d") == ["a+(b−c)≤−d"]
    inner = r"f(a \le b) + \left(b - c - d - e - f - g\right) \le - d + (x, y)"
    assert pieces(inner) == ["f(a≤b)", "+(b−c−d−e−f−g)", "≤−d+(x,y)"]
    assert re.fullmatch(r"see <math[^>]*>.*\(.*x.*\),.*</math> so", html.phrase(["see (", Tex("x"), "), so"]))
    wide = r"\left(" + " + ".join("abcdefghijkl") + r"\right)^{2}"
    assert pieces(wide) == ["(a", *("+" + letter for letter in "bcdefghijk"), "+l)2"]
    assert max(map(len, terminal.document([line(Tex(wide))], 30).splitlines())) <= 30


@pytest.fixture(scope="module")
def statements():
    return [line(Strong(label(claim)), " ", claim.title, inner=claim.lines) for claim in paper().claims]


def test_no_statement_shows_a_name_from_the_code(statements):
    formulas = {part for _, each in flattened(statements) for part in each.parts if isinstance(part, Tex)}
    assert not [formula for formula in formulas if re.search(r"\\mathit|\\_", formula)]
    assert not [formula for formula in formulas if re.search(r"<code>|\\", mathml(formula))]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_statement_fits_a_page(statements, tmp_path):
    text = latex.document(statements)
    assert "U+" not in text
    page = rf"\documentclass{{article}}\usepackage{{amsmath,amssymb}}\begin{{document}}{text}\end{{document}}"
    (tmp_path / "all.tex").write_text(page)
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=batchmode", "all"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert "Overfull" not in (tmp_path / "all.log").read_text(errors="replace")
