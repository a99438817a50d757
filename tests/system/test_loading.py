"""No file of claims runs twice, whatever the order of imports and loads."""

import sys
from importlib import import_module
from itertools import permutations
from pathlib import Path

import pytest

from lagreg import InputError
from lagreg.claims.ledger import load

HEADER = "from sympy import symbols\nfrom lagreg import step\nx = symbols('x', real=True)\n"
LEMMA = HEADER + "lemma = step('lemma', '', states=x <= x**2 + 1)\n"


@pytest.fixture(autouse=True)
def forgetting_imports(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] in ("mine", "link")]:
        del sys.modules[name]


@pytest.mark.parametrize("is_package", [False, True])
@pytest.mark.parametrize("order", [*permutations(["import", "file", "folder"])], ids=" ".join)
def test_a_file_of_the_user(tmp_path, order, is_package):
    (inner := tmp_path / "mine" / "inner").mkdir(parents=True)
    (inner / "base.py").write_text(LEMMA)
    (inner.parent / "top.py").write_text("from .inner.base import lemma")
    (tmp_path / "link").symlink_to(inner.parent)
    for folder in [inner, inner.parent] * is_package:
        (folder / "__init__.py").touch()
    routes = {
        "import": lambda: [import_module("link.top").lemma],
        "file": lambda: load(inner / "base.py").claims,
        "folder": lambda: load(inner.parent).claims,
    }
    first, second, third = (routes[route]() for route in order)
    assert first == second == third == [import_module("mine.inner.base").lemma]


def test_files_whose_names_differ_by_a_dot_both_run(tmp_path):
    for name in ("a.b", "a_b"):
        (tmp_path / f"{name}.py").write_text(LEMMA.replace("'lemma'", repr(name)))
    assert [claim.id for claim in load(tmp_path).claims] == ["a.b", "a_b"]


def test_a_run_that_broke_off_leaves_no_claims_behind(tmp_path):
    (file := tmp_path / "mine.py").write_text(LEMMA + "1 / 0")
    with pytest.raises(InputError, match="ZeroDivisionError"):
        load(file)
    file.write_text(LEMMA)
    assert load(file).claims == [import_module("mine").lemma]


def test_a_venv_in_the_folder_holds_none_of_its_claims(tmp_path):
    (tmp_path / ".venv").mkdir()
    for file in (tmp_path / ".venv" / "theirs.py", tmp_path / "mine.py"):
        file.write_text(LEMMA)
        load(file)
    assert len(load(tmp_path).claims) == 1


@pytest.mark.parametrize("step", [1, -1])
def test_the_paper_in_a_checkout(script, step):
    routes = [
        "lagreg.claim('eq-95').premises",
        "import lagreg.proofs.vocabulary.envelopes",
        "import proofs.vocabulary.envelopes",
    ]
    printed = script(f"""
        import sys
        sys.path.insert(0, {str(Path(__file__).parents[2])!r})
        import lagreg
        {"; ".join(routes[::step])}
        print(proofs.vocabulary.envelopes.spectrum is lagreg.proofs.vocabulary.envelopes.spectrum)
    """)
    assert printed == ["True"]
