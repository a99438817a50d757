"""`lagreg certify`, on small files of claims."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from lagreg.coq import library

needs_coq = pytest.mark.skipif(not shutil.which("coqc"), reason="Coq is not installed")

HEAD = """
from sympy import Symbol, exp, log
from lagreg.language import *
x, y, n = Symbol("x", real=True), Symbol("y", real=True), Symbol("n", integer=True)
"""
SQUARE = 'square = step("square", "A square", states=Le(0, x**2))\n'
TEXT = '*) Axiom planted : False. (* "unbalanced (*) \n γ'
SOUND = f"""
odd = primitive("def-odd", "Some odd function", "odd", [x], x, evaluator=lambda x: x)
textbook = cite("cite-odd", "It is odd", states=Eq(odd(-x), -odd(x)))
twice = define("def-twice", "Twice a number", "twice", [x], 2 * x)
thrice = define("def-thrice", "Only in a proof", "thrice", [x], 3 * x)
halved = define("def-halved", "A recursion", "halved", [n], lambda self: If(n <= 0, 1, self(n - 1) / 2))
late = step("eq-10", "At 0", states=Eq(odd(0), 0), by=lambda: [use(textbook, x=0)])
early = step("eq-9", "Above its tangent", states=1 + twice(x) <= exp(twice(x)))
main = result("thm-1.1", "Both", states=twice(x) + odd(0) <= exp(twice(x)), twins=[],
              by=lambda: [use(early), use(late)])
step("detour", "By a name", states=3 * x <= exp(3 * x),
     by=lambda: [have(thrice(x) <= 3 * x, unfold(thrice))])
step("recursion", "Unfolded", given=[n >= 1], states=Eq(2 * halved(n), halved(n - 1)),
     by=lambda: [unfold(halved(n))])
second = Derivative(x, 1, Derivative(y, x, y * log(y)))
step("slope", "A second derivative", states=Eq(second, 1), by=lambda: [differentiate(second)])
restate("again", "Both again", early, late)
step({TEXT!r}, {TEXT!r}, states=Le(0, x**2))
step("open", "Only tested", states=x <= y)
"""
UNSOUND = f"""
from unittest.mock import patch
from lagreg.kernel import axioms, theorems as kernel
from lagreg.kernel.notation import ONE, ZERO, Not as Denied
from lagreg.logic.facts import proved
from lagreg.tactics.context import Rule

def planted(id, fault, make):
    def run(context):
        with fault:
            theorem = make(context.read(x))
        context.add(proved(theorem))
    return step(id, "False", states=0 < x**2, by=lambda: [Rule(run)])

first = step("first", "True", states=x <= exp(x))
deduced = planted("deduced", patch.object(kernel, "is_absurd", lambda _: True),
                  lambda x: kernel.deduce(ZERO < x * x))
{SQUARE}
planted("summed", patch.object(kernel, "constant", lambda _: -1),
        lambda x: kernel.arithmetic((ONE, x * x <= ZERO)))
planted("axiom", patch.dict(axioms.AXIOMS, square=lambda x: ZERO < x * x),
        lambda x: kernel.axiom("square", x))
planted("oracle", patch.dict({{}}), lambda x: kernel.oracle("Delphi", ZERO < x * x))
step("above", "From a false premise", states=0 < 2 * x**2, uses=[deduced])
step("broken", "Its proof breaks", states=x <= y, by=lambda: [use(square)])
step("last", "From a true premise", states=Lt(-1, x**2), uses=[square])
"""


def certified(folder, claims):
    (file := folder / "claims.py").write_text(HEAD + claims, encoding="utf-8")
    program = [sys.executable, "-c", "from lagreg.cli.app import main; main()", "certify"]
    words = [*program, "--claims", file, "--out", folder / "out", "--format", "json"]
    done = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1), done.stderr
    rows = {row["id"]: row for row in json.loads(done.stdout)["rows"]}
    return SimpleNamespace(status=done.returncode, err=done.stderr, rows=rows, file=file, out=folder / "out")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return certified(tmp_path_factory.mktemp("sound"), SOUND)


@pytest.fixture(scope="module")
def unsound(tmp_path_factory):
    return certified(tmp_path_factory.mktemp("unsound"), UNSOUND)


@pytest.fixture
def square(tmp_path):
    (file := tmp_path / "square.py").write_text(HEAD + SQUARE + 'cite("cited", "So", states=x <= exp(x))')
    return f"--claims {file}"


@needs_coq
def test_every_proved_claim_is_certified_with_its_citations(sound):
    assert sound.status == 0, sound.err
    assert {id: row["assumes"] for id, row in sound.rows.items() if row["certified"]} == {
        **{id: ["cite-odd"] for id in ["eq-10", "thm-1.1", "again"]},
        **{id: [] for id in ["eq-9", "detour", "recursion", "slope", TEXT]},
    }
    assert "open" not in sound.rows and "for want of a proof: open" in sound.err


@needs_coq
def test_the_statements_stand_alone_and_in_order(sound):
    text = (sound.out / "Statements.v").read_text(encoding="utf-8")
    places = [text.index(words) for words in ["Twice a number", "Theorem 1.1", "It is odd", "(9)", "(10)"]]
    assert places == sorted(places)
    assert not re.search(r"^(Lemma|Theorem|Proof|Axiom|Notation)", text, re.M)


@needs_coq
def test_the_project_builds_without_python_and_proves_what_was_stated(sound, tmp_path):
    (tools := tmp_path / "bin").mkdir()
    for tool in ("coqc", "make", "cat", "echo", "sed", "grep"):
        (tools / tool).symlink_to(shutil.which(tool))
    shutil.copytree(sound.out, project := tmp_path / "a project")
    options = {"cwd": project, "env": os.environ | {"PATH": str(tools)}, "capture_output": True, "text": True}
    made = subprocess.run(["make", "-j2"], **options)
    assert made.returncode == 0 and "Axioms:" in made.stdout, made.stderr
    (project / "Sceptic.v").write_text(
        f"""Require Import Reals Lagreg.Theorems. Open Scope R_scope.
        {" ".join(f"Check {row['theorem']}." for row in sound.rows.values())}
        Goal forall f : R -> R, (forall x, f (-1 * x) = -1 * f x) -> f 0 = 0.
        Proof.
          intros f odd. apply ({sound.rows["eq-10"]["theorem"]} f); [| exact I]. intros x _.
          replace (- x) with (-1 * x) by ring. rewrite odd. ring.
        Qed.
        Fail Check Statements.planted. Fail Check Theorems.planted."""
    )
    checked = subprocess.run(["coqc", "-Q", ".", "Lagreg", "Sceptic.v"], **options)
    assert checked.returncode == 0, checked.stderr
    theorems = (project / "Theorems.v").read_text(encoding="utf-8")
    (project / "Theorems.v").write_text(theorems.replace("Qed.", "Admitted.", 1), encoding="utf-8")
    assert subprocess.run(["make"], **options).returncode != 0


@needs_coq
@pytest.mark.parametrize(
    ("id", "reason"),
    [
        ("deduced", r"Coq refuses step \d+ \(deduce\), under planted claims.py:\d+"),
        ("summed", r"Coq refuses step \d+ \(arithmetic\)"),
        ("axiom", r"Coq refuses step \d+ \(axiom square\)"),
        ("oracle", "the oracle Delphi"),
        ("broken", "the proof breaks"),
    ],
)
def test_what_an_unsound_kernel_proves_is_refused(unsound, id, reason):
    assert unsound.status == 1 and not unsound.rows[id]["certified"] and unsound.rows[id]["theorem"] is None
    assert re.search(reason, unsound.rows[id]["reason"]) and f"{id} is not certified" in unsound.err


@needs_coq
def test_a_refusal_takes_down_what_rests_on_it_and_nothing_else(unsound):
    assert [id for id, row in unsound.rows.items() if row["certified"]] == ["first", "square", "last"]
    assert unsound.rows["above"]["reason"] == "it uses deduced, which is not certified"
    assert "above" not in (unsound.out / "Theorems.v").read_text()


@needs_coq
def test_an_admitted_lemma_in_our_theories_is_found(lagreg, square, monkeypatch):
    theories = dict(library.theories())
    theories["Elementary"] = theories["Elementary"].replace("Proof. apply Rle_0_sqr. Qed.", "Admitted.")
    monkeypatch.setattr(library, "theories", lambda: theories)
    finished = lagreg(f"certify {square} --format json")
    assert finished.status == 1 and "ax_square" in finished.rows[0]["reason"]


@needs_coq
def test_the_report_shows_only_what_coq_saw(lagreg, sound, tmp_path):
    def shown(file):
        lagreg(f"report --claims {file} --coq {sound.out} --out {tmp_path}/report")
        return (tmp_path / "report" / "index.html").read_text(encoding="utf-8")

    assert "Coq has accepted 1 of 1" in shown(sound.file)
    changed = sound.file.read_text(encoding="utf-8").replace("[x], 2 * x", "[x], 4 * x")
    (tmp_path / "changed.py").write_text(changed, encoding="utf-8")
    assert "Coq has accepted 0 of 1" in shown(tmp_path / "changed.py")
    assert lagreg(f"report --coq {tmp_path} --out {tmp_path}/report").status == 2


@needs_coq
def test_a_second_run_replaces_only_the_first(lagreg, square, sound, tmp_path):
    shutil.copytree(sound.out, out := tmp_path / "out")
    mine = [out / "notes.txt", out / "proofs" / "Mine.v"]
    for file in mine:
        file.write_text("mine")
    assert lagreg(f"certify square {square} --out {out}").status == 0
    assert [file.read_text() for file in mine] == ["mine", "mine"]
    assert not (out / "theories" / "Slopes.v").exists() and (sound.out / "theories" / "Slopes.v").exists()


@pytest.mark.parametrize("name", ["Makefile", "Statements.v", "proofs"])
def test_a_file_in_the_way_is_left_alone(lagreg, square, tmp_path, name):
    (tmp_path / name).write_text("mine")
    finished = lagreg(f"certify {square} --out {tmp_path}")
    assert finished.status == 2 and name in finished.err and (tmp_path / name).read_text() == "mine"


@needs_coq
def test_a_citation_is_not_a_claim_to_certify(lagreg, square):
    finished = lagreg(f"certify cited {square}")
    assert finished.status == 2 and "no proof of its own" in finished.err


def test_without_coq_it_says_what_to_install(lagreg, square, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    finished = lagreg(f"certify {square}")
    assert finished.status == 2 and "apt-get install coq" in finished.err


@pytest.mark.parametrize(
    ("script", "status"),
    [("exit 0", 4), ("kill -9 $$", 4), ("echo 'Error: Cannot find a physical path' >&2; exit 1", 2)],
)
def test_a_broken_coq_certifies_nothing(lagreg, square, tmp_path, monkeypatch, script, status):
    (coqc := tmp_path / "coqc").write_text(f"#!/bin/sh\n{script}\n")
    coqc.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    finished = lagreg(f"certify {square}")
    assert (finished.status, finished.out) == (status, "")
