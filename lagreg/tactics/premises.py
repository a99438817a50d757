"""Rules that bring in other claims, and definitions."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from lagreg.kernel import axioms
from lagreg.kernel.notation import TRUE, And, Implies
from lagreg.kernel.terms import Term, is_number
from lagreg.logic.facts import (
    TRUTH,
    Fact,
    assumed,
    axiom,
    conclusion_of,
    follows,
    for_each,
    instance,
)
from lagreg.logic.needs import domains_in, unmarked
from lagreg.logic.normal import (
    expanding,
    normal,
    reached,
    simplified,
    substituted,
    with_normal_right,
)
from lagreg.logic.solver import termination
from lagreg.statements.assertions import Assertion
from lagreg.statements.reading import read
from lagreg.tactics.context import Citation, Context, ProofError, Rule

if TYPE_CHECKING:
    from lagreg.claims.record import Claim


def _condition(assertion: Assertion) -> Term:
    return And(assertion.hypothesis, assertion.proviso if assertion.is_cited else TRUE)


@cache
def _asserted(claim: Claim, part: Term) -> Fact:
    """That the conclusion or the proviso of a claim holds where the claim applies, in normal form."""
    assertion = claim.assertion
    whole = instance(assumed(assertion.formula), *assertion.variables)
    return simplified(follows(Implies(_condition(assertion), part), whole))


def _at_values(claim: Claim, part: Term, values: dict[Term, Term], *conditions: Fact) -> Fact:
    variables, goal = claim.assertion.variables, substituted(normal(part), values)

    def prove() -> Fact:
        here = instance(_closed(claim, part), *(values.get(x, x) for x in variables))
        return reached(goal, here, *conditions)

    return TRUTH if goal is TRUE else Fact(goal, prove)


@cache
def _closed(claim: Claim, part: Term) -> Fact:
    return for_each(claim.assertion.variables, _asserted(claim, part))


def add_instance(context: Context, claim: Claim, chosen: dict[Term, Term]) -> None:
    claim = context.instead.get(claim, claim)
    conditions = [
        context.require(substituted(hypothesis, chosen), f"the hypothesis {written} of {claim.id}")
        for written, hypothesis in claim.hypotheses
    ]
    conclusion, proviso = claim.assertion.conclusion, claim.assertion.proviso
    if claim.is_cited:
        what = f"definedness of {claim.id} at these values"
        conditions.append(context.require_routine(substituted(normal(proviso), chosen), what))
    context.add(_at_values(claim, conclusion, chosen, *conditions), kind="use", source=claim.id)
    context.note(conditions[-1] if claim.is_cited else _at_values(claim, proviso, chosen, *conditions))


def use(claim: Claim, /, **values: Any) -> Rule:
    """The statement of `claim` with `values` for its variables, once its hypotheses follow there.

    A variable that is given no value stands for the variable of the same name here.
    """

    def run(context: Context) -> None:
        if claim.states is None:
            raise ProofError(f"{claim.id} states nothing; a definition goes in unfold()")
        if claim is context.withheld:
            return
        if unknown := values.keys() - claim.variables.keys():
            raise ProofError(
                f"{claim.id} has no variable {min(unknown)}; it has {', '.join(claim.variables)}"
            )
        variables = claim.variables
        add_instance(context, claim, {variables[x]: read(v, variables[x].sort) for x, v in values.items()})

    return Rule(run, cites=[Citation(claim, values)])


def offer(claim: Claim) -> Rule:
    """The fact that `claim` holds wherever its hypotheses do, for the solver to instantiate."""

    def run(context: Context) -> None:
        if claim is not context.withheld:
            used = context.instead.get(claim, claim)
            assertion = used.assertion
            theorem = _asserted(used, assertion.conclusion)
            theorem = follows(unmarked(theorem.formula), simplified(theorem, domains_in(theorem.formula)))
            numbers = [x for x in claim.variables.values() if is_number(x.sort)]
            context.add(theorem, for_each(numbers, theorem), kind="use", source=claim.id)
            if not claim.is_cited and assertion.proviso is not TRUE:
                context.note(_closed(used, assertion.proviso))

    return unfold(claim) if claim.states is None else Rule(run, cites=[Citation(claim, {})])


def _unrolled(call: Term, name: Any) -> Fact:
    if not call.data.recursive:
        return expanding(call)
    if not (ends := termination(call.data)):
        raise ProofError(f"{name} cannot be unfolded: its recursion is not shown to end")
    return with_normal_right(conclusion_of(axiom(axioms.definition, call), ends))


def unfold(*definitions: Any) -> Rule:
    """From here on, each definition stands for its body, in the facts and in the goal.

    Given one application, such as `iterate(t, i)`, it adds the equation for that one alone, which is
    the only way to unfold a recursion.
    """
    claims = [getattr(item, "definition", item) for item in definitions]

    def run(context: Context) -> None:
        names = []
        for item, claim in zip(definitions, claims, strict=True):
            signature = getattr(claim, "signature", None)
            if not signature or not signature.read_body or (item is claim and signature.recursive):
                raise ProofError(f"{item} cannot be unfolded")
            if claim is not context.withheld and item is claim:
                names.append(signature)
            elif claim is not context.withheld:
                context.add(_unrolled(read(item), item), source=claim.id)
        context.unfold(names)

    return Rule(run, cites=[Citation(claim, {}) for claim in claims])
