"""`lagreg search` and `lagreg reference`."""

import shlex
import subprocess
import sys
import tomllib

import pytest
from sympy import symbols

import lagreg as package
from lagreg.claims.ledger import paper
from lagreg.claims.modules import paper_folder
from lagreg.language import define
from lagreg.report.reference import entries

MINE = """
from sympy import log, symbols
from lagreg.language import define, step
x = symbols("x", real=True)
cost = define("def-cost", "The cost of a step", "cost", (x,), x**2)
tangent = step("tangent", "Below the <b>tangent</b> & 5%", given=[x > -1], states=log(1 + x) <= x)
step("nameless", "Squares are colourful", states=x**2 + 1 >= x)
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    return f"--claims {tmp_path / 'mine.py'}"


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("CAUCHY–schwartz inequalities", "lib-cauchy-schwarz-sums"),
        ("amgm", "lib-log-sum-sums"),
        ("minimizers", "def-minimiser"),
        ("KL divergence is non-negative", "lib-gibbs"),
        ("in_box", "eq-16"),
        ("envelope", "eq-15"),
        ("(127)", "eq-127"),
        ("det(A)", "def-determinant"),
        ("log(1 + exp(_))", "def-softplus"),
        ("sum(p*q)^2 <= sum(p^2)*sum(q^2)", "lib-cauchy-schwarz-sums"),
        ("∑_{t=1}^T y^t", "lib-geometric-sum"),
        ("g(E[Z]) ≤ E[g(Z)]", "lib-jensen-means"),
        ("P(|X - E[X]| >= t) <= E[(X - E[X])²]/t²", "lib-chebyshev-numbers"),
        ("int(f*g)^2 <= int(f^2)*int(g^2)", "lib-cauchy-schwarz-integrals"),
    ],
)
def test_the_best_comes_first(text, id):
    assert package.search(text)[0].id == id


def test_the_usual_names_are_of_claims_that_exist():
    names = tomllib.loads((paper_folder() / "names.toml").read_text(encoding="utf-8"))["names"]
    assert {id for ids in names.values() for id in ids} <= {claim.id for claim in paper().claims}


def test_a_statement_that_is_false_is_not_offered():
    assert "lem-F.1-as-written" not in [found.id for found in package.search("bound holds from any start")]
    assert "This statement is false" in repr(package.search("lem-F.1-as-written")[0])


def test_every_import_and_call_reaches_its_claim():
    for entry in entries(paper().claims):
        claim, names = entry.claim, {"use": lambda claim, **_: claim}
        exec(entry.imports, names)
        if claim.signature:
            assert eval(entry.call.rpartition("(")[0], names) is claim
        else:
            assert (
                eval(entry.call, dict.fromkeys(claim.variables if claim.states is not None else ()) | names)
                is claim
            )


def test_your_own_claims(lagreg, mine):
    row, *_ = lagreg(f"search 'log(1 + t^2) <= t^2' {mine} --format json").rows
    assert (row["id"], row["match"], row["import"]) == ("tangent", "gives", "from mine import tangent")
    assert row["statement"] == "if x > -1, then log(x + 1) <= x"
    rows = lagreg(f"reference {mine} --format json").rows
    assert [row["call"] for row in rows] == ["cost(x)", "use(tangent, x=x)", None]
    assert r"\& 5\%" in lagreg(f"search tangent {mine} --format latex").out
    assert "<b>" not in lagreg(f"reference {mine} --format markdown").out.replace(r"\<", "")


def test_no_match_is_no_error(lagreg, mine):
    finished = lagreg(f"search banana {mine} --format json")
    assert (finished.status, finished.rows, finished.err) == (0, [], "Nothing matches.\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("search ' '", "give words or a formula"),
        ("search 'log(1+x <= x'", "brackets do not match"),
        ("search tangent --limit 0", "at least 1"),
        ("reference nowhere", "is no topic"),
    ],
)
def test_bad_input(lagreg, mine, line, cause):
    finished = lagreg(f"{line} {mine}")
    assert (finished.status, finished.out) == (2, "")
    assert cause in finished.err


def test_the_reference_holds_all_of_a_topic(lagreg):
    ids = {row["id"] for row in lagreg(shlex.join(["reference", "sums", "--format", "json"])).rows}
    assert ids == {claim.id for claim in paper().claims if "/library/sums/" in claim.source[0]}


@pytest.mark.parametrize(
    "first", ["pass", "import lagreg.proofs.vocabulary.source", "import proofs.vocabulary.regret"]
)
def test_the_vocabulary_gives_terms_whatever_was_imported_before(first):
    script = f"""
import sys, lagreg, lagreg.proofs.vocabulary
assert "lagreg.claims.declare" not in sys.modules
{first}
from lagreg.proofs.vocabulary import T, design, envelope, minimax, minimax_bounds, r, source
from lagreg.proofs.vocabulary.source import logit
assert [envelope, minimax, source, design] == [*map(lagreg.claim, [15, 17, "def-source", "def-design"])]
assert minimax(r, T).args == (r, T) and minimax_bounds.__file__
assert not hasattr(lagreg.proofs.vocabulary, "nothing")
"""
    subprocess.run([sys.executable, "-c", script], cwd=paper_folder().parent, check=True)


def test_a_definition_elsewhere_does_not_capture_a_function_letter():
    x = symbols("x", real=True)
    define("def-elsewhere", "A term of another file", "g", [x], x + 1)
    assert package.search("g(E[Z]) ≤ E[g(Z)]")[0].id == "lib-jensen-means"
