"""Named terms, and what the tactics and the evaluator know of each beyond its definition."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.terms import Signature, Term, node
from lagreg.logic.facts import Fact, axiom, conclusion_of


@dataclass(frozen=True, eq=False, repr=False)
class Name(Signature):
    evaluator: Callable[..., Any] | None = None
    is_domain: bool = False  # it names the condition under which another name is defined

    @property
    def is_abbreviation(self) -> bool:
        return self.read_body is not None and not self.recursive and not self.is_domain

    def __call__(self, *args: Term) -> Term:
        return node("call", *args, data=self)


def is_abbreviated(term: Term) -> bool:
    return term.op == "call" and term.data.is_abbreviation


@cache
def names_in(term: Term) -> frozenset[Name]:
    found = frozenset([term.data] if term.op == "call" else [])
    for inner in map(names_in, term.args):
        found = found if inner <= found else inner if found <= inner else found | inner
    return found


def definition(call: Term) -> Fact:
    """That a name which is not recursive equals its body, as that was written."""
    return conclusion_of(axiom(axioms.definition, call))
