"""Shows a relation from the few facts that speak of its terms, where all facts together are too many."""

from collections.abc import Callable, Iterator

from lagreg.kernel.terms import Term, subterms
from lagreg.logic.facts import Fact, conjuncts
from lagreg.logic.normal import at
from lagreg.logic.quantifiers import values_for
from lagreg.logic.solver import entails
from lagreg.logic.tidy import operands
from lagreg.tactics.automation.laws import laws
from lagreg.tactics.context import Context
from lagreg.tactics.transcendental import follows_by_prover, is_scalar, unknowns

FEW_STEPS, SOME_STEPS = 4_000, 15_000
PROVER_COST, FAILED_REPLAY_COST = 3, 100  # a question to the solver costs 1
PROVER_SHARE = 0.25  # of its usual effort


def instances_at_hand(context: Context, goal: Term) -> Iterator[Fact]:
    """What the universal facts say of the goal's own terms, where their conditions hold."""
    own = {part for part in subterms(goal, under_binders=False) if part.op in ("apply", "call")}
    for fact in context.facts.values():
        for value in values_for(fact.formula, own) if fact.formula.op == "forall" else ():
            for option in operands("or", at(fact.formula, value)[0]):
                for part in operands("and", option):
                    if is_scalar(part) and not own.isdisjoint(subterms(part, under_binders=False)):
                        known = [
                            fact,
                            *(each for each in context.facts.values() if each.formula.op != "forall"),
                        ]
                        yield from filter(None, [entails(known, part, [value], FEW_STEPS)])


def _parts(formula: Term) -> set[Term]:
    return set(unknowns(formula))


def from_nearby(context: Context, goal: Term, spend: Callable[[int], None] | None = None) -> Fact | None:
    """By the solver with the laws of exp and log, and then by the prover, if it is paid for or has news."""
    if not is_scalar(goal):
        return None
    instances = list(instances_at_hand(context, goal))
    scalar = [fact for fact in (*context.facts.values(), *instances) if is_scalar(fact.formula)]
    near = _parts(goal)
    near = near.union(*(_parts(fact.formula) for fact in scalar if not near.isdisjoint(_parts(fact.formula))))
    near |= {part for term in near for part in subterms(term, under_binders=False)}
    facts = [fact for fact in scalar if _parts(fact.formula) <= near]
    formulas = [goal, *(fact.formula for fact in facts)]
    if found := entails([*facts, *conjuncts(*laws(formulas))], goal, steps=SOME_STEPS):
        return found
    is_transcendental = any(
        part.op in ("exp", "log", "power") for part in subterms(*formulas, under_binders=False)
    )
    if not is_transcendental or not (spend or instances):
        return None
    spend = spend or (lambda _: None)
    spend(PROVER_COST)
    found = follows_by_prover(
        [fact for fact in facts if fact.formula.op != "or"], goal, context.shown, PROVER_SHARE
    )
    if found and "prover" in found.theorem.oracles:  # another plan may need no oracle
        spend(FAILED_REPLAY_COST)
        return None
    return found
