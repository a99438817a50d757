"""The claim record: one statement, to be printed, evaluated and proved."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.claims.modules import paper_folder
from lagreg.evidence.subjects import Instances, Part, parts_of
from lagreg.kernel.terms import BOOLEAN, Term
from lagreg.logic.names import Name
from lagreg.logic.tidy import height
from lagreg.statements import forms
from lagreg.statements.assertions import Assertion
from lagreg.statements.reading import SIGNS, check_names, declared_sign, read
from lagreg.statements.text import as_text
from lagreg.tactics.context import Citation, Rule
from lagreg.tactics.goals import by_one_of
from lagreg.tactics.premises import offer
from lagreg.typesetting.latex import as_formula
from lagreg.typesetting.lines import Line
from lagreg.typesetting.notation import Notation
from lagreg.typesetting.substitution import free


class Kind(StrEnum):
    STEP = "step"
    RESULT = "result"
    CITED = "cited"
    MISTAKE = "mistake"
    DEFINITION = "definition"
    RESTATEMENT = "restatement"
    REMARK = "remark"


@dataclass(frozen=True)
class Twin:
    """A false variant of a claim, which the claim's own check must catch. None keeps that part as it is."""

    change: str
    states: Any = None
    given: Sequence[Any] | None = None
    instances: Instances | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Claim:
    """For all values of its variables that meet `given`, `states` holds."""

    id: str
    title: str
    kind: Kind
    given: Sequence[Any] = ()
    states: Any = None
    by: Callable[[], Sequence[Rule]] | None = None  # a function, so that loading builds no proofs
    uses: Sequence[Claim] = ()  # premises that need no substitution spelled out
    instances: Instances | None = None
    informative: Any = True  # where the statement says something
    twins: Sequence[Twin] = ()
    note: str = ""
    signature: Name | None = None  # the term that a definition introduces
    form: Any = None
    equation: Any = None  # a definition, as it is printed and compared with its evaluator
    part_names: Sequence[str] = ()  # of the conditions that a definition joins
    exists_by: Callable[[], Claim] | None = None  # a claim that shows where a definition is defined
    instead: Mapping[Claim, Claim] = field(default_factory=dict)  # premises in place of those of its rules
    source: tuple[str, int] = field(default=("", 0))

    def __call__(self, *args: Any) -> Any:
        """The defined term at these arguments."""
        if self.form is None:
            raise InputError(f"{self.id} defines no term")
        return self.form(*args)

    def __repr__(self) -> str:
        shown = f"{self.id}: {self.title}"
        return f"{shown}\n  {self.text}" if self.text else shown

    def _repr_latex_(self) -> str | None:
        return f"$${self.latex}$$" if self.latex else None

    @property
    def is_cited(self) -> bool:
        return self.kind is Kind.CITED

    @property
    def statement(self) -> sympy.Basic | None:
        written = self.equation if self.states is None else self.states
        return None if written is None else forms.expression(written)

    @cached_property
    def text(self) -> str:
        """The statement with every argument, in the names that the code uses."""
        if self.statement is None:
            return ""
        hypotheses = ", ".join(as_text(written) for written, _ in self.hypotheses)
        return f"if {hypotheses}, then " * bool(hypotheses) + as_text(self.statement)

    def notation(self) -> Notation:
        return Notation(*self.given, *([] if self.statement is None else [self.statement]))

    def typeset(self, notation: Notation) -> list[Line]:
        """The statement in the paper's notation, with its "where" lines."""
        if self.statement is None:
            return []
        given = [written for written, _ in self.hypotheses]
        stated = notation.lines(self.statement, given)
        return [*stated, *notation.where(list(free(forms.And(*given, self.statement))))]

    @cached_property
    def lines(self) -> list[Line]:
        return self.typeset(self.notation())

    @cached_property
    def latex(self) -> str:
        return as_formula(self.lines)

    @cached_property
    def conclusion(self) -> Term:
        return read(self.statement, BOOLEAN)

    @cached_property
    def assertion(self) -> Assertion:
        return Assertion([written for written, _ in self.hypotheses], self.statement, self.is_cited)

    @cached_property
    def parts(self) -> list[Part]:
        return [] if self.statement is None else list(parts_of(self.statement))

    @cached_property
    def hypotheses(self) -> list[tuple[sympy.Basic, Term]]:
        """Each hypothesis as written and as a term."""
        written = [forms.expression(hypothesis) for hypothesis in self.given]
        everything = forms.And(*written, True if self.statement is None else self.statement)
        check_names(self.id, everything)
        symbols = sorted(everything.atoms(sympy.Symbol), key=lambda s: s.name)
        free = read(everything, BOOLEAN).free | {
            x for part in self.parts for s in part.sides or () for x in s.free
        }
        for symbol in symbols:
            if read(symbol) in free:
                if sum(other.name == symbol.name and read(other) in free for other in symbols) > 1:
                    raise InputError(f"{self.id} has two different symbols named {symbol.name}")
                written += [SIGNS[sign](symbol)] if (sign := declared_sign(symbol)) else []
        return [(hypothesis, read(hypothesis, BOOLEAN)) for hypothesis in written]

    @cached_property
    def variables(self) -> dict[str, Term]:
        sides = (side for part in self.parts for side in part.sides or ())
        premises = (read(premise) for part in self.parts for premise in part.premises)
        terms = [self.conclusion, *sides, *premises, *(t for _, t in self.hypotheses)] if self.parts else []
        return {x.data: x for x in sorted({x for term in terms for x in term.free}, key=lambda x: x.data)}

    @cached_property
    def rules(self) -> Sequence[Rule]:
        offered = [offer(claim) for claim in self.uses if self.states is not None]
        written = Rule(lambda _: None, [*offered, *(self.by() if self.by else self._from_library())])
        return [*written.inner, *map(offer, self._existence([each.claim for each in written.citations()]))]

    def _from_library(self) -> list[Rule]:
        """A user's step that gives no proof may be an instance of one of the library's inequalities."""
        is_ours = Path(self.source[0]).resolve().is_relative_to(paper_folder().resolve())
        if is_ours or self.uses or self.kind not in (Kind.STEP, Kind.RESULT) or not height(self.conclusion):
            return []
        return by_one_of(import_module("lagreg.proofs.library.standard").STANDARD, replace(self, by=list))

    @cached_property
    def definitions(self) -> list[Claim]:
        """Those that the claim names, and those beneath them."""
        written = forms.And(*self.given, *([] if self.statement is None else [self.statement]))
        parts = (form for form in sympy.preorder_traversal(written) if hasattr(form, "definition"))
        named = dict.fromkeys(form.definition for form in parts if form.definition is not self)
        return list(dict.fromkeys(each for claim in named for each in (claim, *claim.definitions)))

    def _existence(self, premises: Sequence[Claim]) -> list[Claim]:
        """What shows its terms to be defined, where no premise speaks of them."""
        if self.kind not in (Kind.STEP, Kind.RESULT):
            return []
        stated = (premise for premise in premises if premise.states is not None)
        settled = {*premises, *(term for premise in stated for term in premise.definitions)}
        return [term.exists_by() for term in self.definitions if term.exists_by and term not in settled]

    @cached_property
    def citations(self) -> list[Citation]:
        if self.states is None:
            return [Citation(claim, {}) for claim in self.uses]
        cited = (citation for rule in self.rules for citation in rule.citations())
        return [Citation(self.instead.get(each.claim, each.claim), each.values) for each in cited]

    @cached_property
    def premises(self) -> list[Claim]:
        """The claims that this one rests on directly."""
        return list(dict.fromkeys(citation.claim for citation in self.citations))
