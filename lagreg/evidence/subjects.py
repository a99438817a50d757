"""What is evaluated: the relations of a statement, at instances."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import sympy

from lagreg.kernel.terms import REAL, Term, is_number
from lagreg.statements import forms
from lagreg.statements.reading import read

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Instance = dict[str, Any]  # a value for each variable, by name


@dataclass(frozen=True, eq=False)
class Instances:
    """Where a claim is evaluated: chosen examples, the first of them the default, and then random draws."""

    examples: Sequence[Instance] = ()
    strategy: SearchStrategy[Instance] | None = None


@dataclass(frozen=True)
class Part:
    """One relation of a statement, and the premises under which it is asserted."""

    written: sympy.Basic
    premises: tuple[sympy.Basic, ...] = ()

    @cached_property
    def sides(self) -> tuple[Term, Term] | None:
        args = self.written.args
        if not hasattr(self.written, "rel_op") or not is_number(read(args[0]).sort):
            return None
        return read(args[0], REAL), read(args[1], REAL)


def parts_of(statement: sympy.Basic, premises: tuple[sympy.Basic, ...] = ()) -> Iterator[Part]:
    if isinstance(statement, forms.And | sympy.And):
        for conjunct in statement.args:
            yield from parts_of(conjunct, premises)
    elif isinstance(statement, forms.Implies | sympy.Implies):
        yield from parts_of(statement.args[1], (*premises, statement.args[0]))
    else:
        yield Part(statement, premises)
