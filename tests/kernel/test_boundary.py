"""The kernel is small, stands alone, and is the only source of theorems."""

import ast
import copy
import dataclasses
import sys
from pathlib import Path

import pytest

import lagreg
from lagreg.kernel.notation import FALSE, TRUE, ZERO
from lagreg.kernel.sameness import polynomial
from lagreg.kernel.terms import Rejected, Term
from lagreg.kernel.theorems import Theorem, deduce

PACKAGE = Path(lagreg.__file__).parent
SOURCES = {file: file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py")}
KERNEL = {file: text for file, text in SOURCES.items() if file.parent.name == "kernel"}


def imported(text):
    for part in ast.walk(ast.parse(text)):
        if isinstance(part, ast.Import | ast.ImportFrom):
            start = f"{part.module}." if isinstance(part, ast.ImportFrom) else ""
            yield from (start + name.name for name in part.names)


def test_it_has_at_most_1500_lines():
    assert 500 < sum(text.count("\n") for text in KERNEL.values()) <= 1500


def test_it_imports_only_the_standard_library_and_flint():
    outside = {name for text in KERNEL.values() for name in imported(text) if "lagreg.kernel." not in name}
    assert {name.partition(".")[0] for name in outside} - sys.stdlib_module_names == {"flint"}


def test_nothing_reaches_behind_its_rules():
    for file, text in SOURCES.items() - KERNEL.items():
        assert not [name for name in imported(text) if name.startswith("lagreg.kernel") and "._" in name], (
            file
        )
        assert not [word for word in ("kernel._", "object.__new__(T", "AXIOMS[name] =") if word in text], file


@pytest.mark.parametrize(
    "forge",
    [
        lambda true: Theorem(frozenset(), FALSE, frozenset(), "axiom", ()),
        lambda true: setattr(true, "conclusion", FALSE),
        lambda true: dataclasses.replace(true, conclusion=FALSE),
        lambda true: deduce(FALSE, type("Forged", (Theorem,), {"conclusion": FALSE})()),
        lambda true: deduce(FALSE, Theorem()),
        lambda true: setattr(copy.copy(true), "conclusion", FALSE),
        lambda true: Term("and", (), None, "boolean", frozenset(), 0),
        lambda true: setattr(TRUE, "op", "or"),
        lambda true: polynomial(ZERO).update({(): 1}),
    ],
)
def test_a_theorem_cannot_be_made_or_changed_by_hand(forge):
    with pytest.raises((TypeError, AttributeError, Rejected)):
        forge(deduce(TRUE))
