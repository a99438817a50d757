"""From a claim to its theorem."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.notation import TRUE, And
from lagreg.kernel.terms import BOOLEAN, Rejected
from lagreg.kernel.theorems import Theorem, oracle
from lagreg.logic.facts import TRUTH, Fact, follows, for_each, released, supposing
from lagreg.statements.assertions import Layer, peeled
from lagreg.statements.reading import transcribed
from lagreg.tactics.automation.search import automatically
from lagreg.tactics.context import Context, ProofError, Rule
from lagreg.tactics.matching import apply

if TYPE_CHECKING:
    from lagreg.claims.record import Claim


def entered(context: Context, statement: Any) -> tuple[Context, list[Layer]]:
    """Fixes the leading quantifiers of `statement`, assumes its premises, and sets the rest as the goal."""
    layers, goal = peeled(statement)
    for layer in layers:
        fixed = [context.child().check_fresh(x) for x in layer.variables]
        context = context.child(TRUE, [transcribed(layer.premise, BOOLEAN)], fixed)
    return context.child(transcribed(goal, BOOLEAN)), layers


def outside_of(layers: Sequence[Layer], fact: Fact) -> Fact:
    """What a fact that was shown inside the layers says outside them."""
    if fact.formula is TRUE:
        return TRUTH
    for layer in reversed(layers):
        fact = for_each(layer.variables, supposing(transcribed(layer.premise), fact))
    return fact


def opening(claim: Claim, withheld: Claim | None = None) -> tuple[Context, list[Layer]]:
    """Where the claim's proof starts."""
    empty = Context(withheld=withheld, instead=claim.instead, search=automatically)
    start = empty.child(TRUE, [claim.assertion.hypothesis])
    context, layers = entered(start, claim.statement)
    context.reserved = frozenset([*claim.assertion.variables, *context.fixed])
    context.scope = ()
    return context, layers


def theorem_of(claim: Claim, withheld: Claim | None = None) -> Theorem:
    """The claim's obligation, from what its premises assert. Raises `ProofError` or `Rejected` if not."""
    assertion, obligation = claim.assertion, claim.assertion.obligation
    context, layers = opening(claim, withheld)
    context.add(holds := context.marked(context.close(claim.rules), "goal", claim.id))
    in_order = Context().require_routine(assertion.ordered_ranges, "definedness")
    parts = (
        outside_of(layers, holds),
        outside_of(layers, context.require_routine(assertion.needs, "definedness")),
    )
    whole = supposing(assertion.hypothesis, follows(And(assertion.conclusion, assertion.proviso), *parts))
    try:
        return released(follows(obligation, for_each(assertion.variables, whole), in_order).theorem)
    except OverflowError:  # the rules found a proof, but the kernel would have to multiply out too much
        return oracle("tactics", obligation)


def by_one_of(lemmas: Sequence[Claim], claim: Claim) -> list[Rule]:
    """The rule that applies the first of the lemmas which gives the claim, if the claim needs one."""
    for lemma in lemmas:
        with suppress(ProofError, InputError, Rejected, OverflowError):
            rule = apply(lemma)
            found = theorem_of(replace(claim, by=partial(list, [rule])))
            return [rule] if lemma.assertion.formula in found.hypotheses else []
    return []
