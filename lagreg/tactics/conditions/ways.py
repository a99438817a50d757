"""A way to show a formula: a side condition that is enough for it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lagreg.kernel.notation import Implies
from lagreg.kernel.terms import Term
from lagreg.kernel.theorems import oracle
from lagreg.logic.facts import Fact, proved


class Way(NamedTuple):
    condition: Term
    reasons: Callable[[Fact], Iterable[Fact]] = lambda _: ()  # what else it takes, once that is known

    def beside(self, *more: Fact) -> "Way":
        return Way(self.condition, lambda known: [*self.reasons(known), *more])


def by_rule(implication: Fact) -> Way:
    return Way(implication.formula.args[0].args[0]).beside(implication)


def by_oracle(name: str, condition: Term, goal: Term) -> Way:
    return by_rule(proved(oracle(name, Implies(condition, goal))))
