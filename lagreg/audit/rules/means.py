"""Where a claim about any law or function is used at a particular one, the means in its proof must exist.

The proof is valid as it stands for tame values. For any others it is valid if each integrand that it
opened is bounded at them, which is shown from the facts that were known at that place in the proof.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from lagreg.audit.logic.algebra import both, operands
from lagreg.audit.logic.binders import substitute
from lagreg.audit.logic.integrability import admissible, presumed, tame_if
from lagreg.audit.logic.terms import TRUE, Term, variable
from lagreg.audit.rules.context import Context, Outline, ProofError
from lagreg.audit.rules.goals import introduced, statement_of

if TYPE_CHECKING:
    from lagreg.audit.claims import Claim

_Values = Mapping[Term, Term]


def note_use(context: Context, claim: Claim, values: _Values) -> None:
    """Puts in the outline, if one is being taken, that the proof relies on `claim` at `values`."""
    if context.outline and presumed(*statement_of(claim)):
        place = context.child(TRUE, (substitute(term, values) for _, term in claim.hypotheses))
        context.outline.uses.append((place, claim, {x: values.get(x, x) for x in claim.variables.values()}))


def require_means(context: Context, claim: Claim, values: _Values, within: tuple[Claim, ...] = ()) -> None:
    """The means of `claim`, of its proof and of all beneath exist at `values`. `within` led to it."""
    if context.outline:
        return note_use(context, claim, values)
    if claim in within:
        raise ProofError(f"the proof of {claim.id} is circular")
    statement = statement_of(claim)
    context.require(admissible(statement, values), f"boundedness of the integrands of {claim.id}")
    tameness = both(*(tame_if(values.get(x, x)) for x in presumed(*statement)))
    cheapest_first = sorted(operands("and", tameness), key=lambda part: part.op != "tame")
    if all(map(context.holds, cheapest_first)):
        return None
    try:
        _require_in_proof(context, claim, values, (*within, claim))
    except ProofError as error:
        raise ProofError(f"in the proof of {claim.id}, {error.args[0]}") from None


@cache
def _outline(claim: Claim) -> Outline:
    outline = Outline()
    introduced(Context(TRUE, outline=outline), claim).run(claim.rules)
    return outline


def _require_in_proof(context: Context, claim: Claim, values: _Values, within: tuple[Claim, ...]) -> None:
    outline = _outline(claim)
    if not outline.is_complete:
        raise ProofError("a ForAll over means holds only of continuous functions and finite laws")
    fixed = {x: values.get(x, x) for x in claim.variables.values() if x not in outline.generalised}

    @cache
    def moved(term: Term) -> Term:
        """The proof's own variables stay arbitrary, under names that the user's context cannot have."""
        own = {x: variable(f"!{len(within)} {x.data}", x.sort) for x in term.free}
        return substitute(term, own | {x: fixed[x] for x in own if x in fixed})

    def at(place: Context) -> Context:
        facts = (moved(fact) for fact in place.facts if fact.op != "tame")
        return context.child(TRUE, facts, map(moved, place.points))

    for place, term in outline.opened:
        at(place).require_integrable(moved(term))
    for place, premise, chosen in outline.uses:
        require_means(at(place), premise, {x: moved(value) for x, value in chosen.items()}, within)
