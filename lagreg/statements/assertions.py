"""What a claim asserts, as one closed formula: that it holds, and that all of it is defined."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy

from lagreg.kernel.notation import TRUE, And, ForAll, Implies
from lagreg.kernel.terms import BOOLEAN, Term, require
from lagreg.statements import forms
from lagreg.statements.definedness import defined, each_once, ranges
from lagreg.statements.reading import bound_variables, transcribed


@dataclass(frozen=True)
class Layer:
    """A leading quantifier or premise of a statement."""

    variables: Sequence[Term]
    premise: sympy.Basic


def peeled(statement: Any) -> tuple[list[Layer], sympy.Basic]:
    """The layers of a statement from the outside in, and what is stated beneath them."""
    layers, statement = [], forms.expression(statement)
    while isinstance(statement, forms.ForAll | forms.Implies | sympy.Implies):
        *bound, premise, statement = statement.args
        layers.append(Layer(bound_variables(*bound) if bound else [], premise))
    return layers, statement


def conjuncts_of(*written: sympy.Basic) -> list[sympy.Basic]:
    nested = (
        conjuncts_of(*each.args) if isinstance(each, forms.And | sympy.And) else [each] for each in written
    )
    return [part for parts in nested for part in parts]


@dataclass(frozen=True, eq=False)
class Assertion:
    given: Sequence[sympy.Basic]
    statement: sympy.Basic
    is_cited: bool = False

    @cached_property
    def hypothesis(self) -> Term:
        return And(*(transcribed(each, BOOLEAN) for each in self.given))

    @cached_property
    def conclusion(self) -> Term:
        return transcribed(self.statement, BOOLEAN)

    @cached_property
    def variables(self) -> list[Term]:
        return sorted(self.hypothesis.free | self.conclusion.free, key=lambda x: (x.data, str(x.sort)))

    @cached_property
    def _premises(self) -> list[sympy.Basic]:
        return conjuncts_of(*self.given, *(layer.premise for layer in peeled(self.statement)[0]))

    def _under_layers(self, formula: Term) -> Term:
        for layer in reversed(peeled(self.statement)[0]):
            formula = ForAll(layer.variables, Implies(transcribed(layer.premise), formula))
        return formula

    @cached_property
    def needs(self) -> Term:
        """That each hypothesis, premise and part of the conclusion is defined."""
        return each_once(*map(defined, [*self._premises, *conjuncts_of(peeled(self.statement)[1])]))

    @cached_property
    def proviso(self) -> Term:
        """A proved claim is defined wherever it applies. A cited one applies only where it is defined."""
        if self.is_cited:
            return each_once(*map(defined, conjuncts_of(*self.given)), defined(self.statement))
        return self._under_layers(self.needs)

    @cached_property
    def formula(self) -> Term:
        if self.is_cited:
            return ForAll(self.variables, Implies(And(self.hypothesis, self.proviso), self.conclusion))
        return ForAll(self.variables, Implies(self.hypothesis, And(self.conclusion, self.proviso)))

    @cached_property
    def ordered_ranges(self) -> Term:
        """A reversed integral is 0 to the rules, so the other premises must put its limits in order."""
        demands = {part: ranges(defined(part)) for part in self._premises}
        plain = And(*(transcribed(part) for part, demand in demands.items() if demand is TRUE))
        return Implies(plain, And(*demands.values()))

    @cached_property
    def obligation(self) -> Term:
        """What a proof must end in. The needs stand under the leading quantifiers, which must not capture."""
        variables = [*self.variables, *(x for layer in peeled(self.statement)[0] for x in layer.variables)]
        for x in variables:
            require(variables.count(x) == 1, f"{x.data} is already in use here; choose another variable")
        return And(self.formula, self.ordered_ranges)
