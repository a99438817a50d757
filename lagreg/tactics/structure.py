"""Rules of logic: premises, definitions, intermediate results, cases, witnesses, induction."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from lagreg.arithmetic.errors import InputError
from lagreg.logic import binders
from lagreg.logic.algebra import add, at_most, below, both, equal, implies, operands
from lagreg.logic.binders import expansion, for_all, substitute, temporaries, unfolded
from lagreg.logic.needs import unmarked
from lagreg.logic.terms import BOOLEAN, INTEGER, TRUE, Term, is_number, number
from lagreg.logic.transcendental import follows_from_these
from lagreg.statements import forms
from lagreg.statements.reading import read, read_variable
from lagreg.tactics.context import Citation, Context, ProofError, Rule, brief
from lagreg.tactics.goals import entered, proviso

if TYPE_CHECKING:
    from lagreg.claims.record import Claim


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
        chosen = {claim.variables[name]: read(v, claim.variables[name].sort) for name, v in values.items()}
        for written, hypothesis in claim.hypotheses:
            context.require(substitute(hypothesis, chosen), f"the hypothesis {written} of {claim.id}")
        conclusion, meaningful = (substitute(term, chosen) for term in (claim.conclusion, proviso(claim)))
        if claim.is_cited:
            context.require_routine(meaningful, f"definedness of {claim.id} at these values")
        context.add(conclusion)
        context.note(meaningful)

    return Rule(run, cites=[Citation(claim, values)])


def offer(claim: Claim) -> Rule:
    """The fact that `claim` holds wherever its hypotheses do, for the solver to instantiate."""

    def run(context: Context) -> None:
        if claim is not context.withheld:
            hypotheses = both(*(term for _, term in claim.hypotheses))
            meaningful = unmarked(proviso(claim)) if claim.is_cited else TRUE
            theorem = implies(both(hypotheses, meaningful), claim.conclusion)
            numbers = [x for x in claim.variables.values() if is_number(x.sort)]
            context.add(theorem, for_all(numbers, theorem))
            if not claim.is_cited:
                context.note(for_all([*claim.variables.values()], implies(hypotheses, proviso(claim))))

    return unfold(claim) if claim.states is None else Rule(run, cites=[Citation(claim, {})])


def unfold(*definitions: Any) -> Rule:
    """From here on, each definition stands for its body, in the facts and in the goal.

    Given one application, such as `iterate(t, i)`, it adds the equation for that one alone, which is
    the only way to unfold a recursion.
    """
    claims = [getattr(item, "definition", item) for item in definitions]

    def run(context: Context) -> None:
        for item, claim in zip(definitions, claims, strict=True):
            signature = getattr(claim, "signature", None)
            if not signature or not signature.read_body or (item is claim and signature.recursive):
                raise ProofError(f"{item} cannot be unfolded")
            if claim is not context.withheld and item is claim:
                context.unfolding |= {signature}
            elif claim is not context.withheld:
                context.add(equal(read(item), expansion(read(item))))
        facts, context.facts = context.facts, []
        context.add(*facts)
        context.goal = unfolded(context.goal, context.unfolding)
        context.points = [unfolded(point, context.unfolding) for point in context.points]

    return Rule(run, cites=[Citation(claim, {}) for claim in claims])


def have(statement: Any, *rules: Rule) -> Rule:
    """An intermediate result, proved by `rules`. What they add is forgotten afterwards."""

    def run(context: Context) -> None:
        inner = entered(context, statement)[0]
        inner.close(rules)
        context.keep_notes(inner)
        context.add(read(statement, BOOLEAN))

    return Rule(run, rules)


def when(condition: Any, *rules: Rule) -> Rule:
    """One case: what `rules` add under `condition` is kept, as holding under it."""

    def run(context: Context) -> None:
        case = context.read(condition, BOOLEAN)
        inner = context.child(context.goal, [case])
        inner.reserved = context.reserved  # a witness is kept, so it must be new to this too
        inner.run(rules)
        known = set(operands("and", *(unfolded(fact, inner.unfolding) for fact in (*context.facts, case))))
        gained = [fact for fact in inner.facts if fact not in known]
        if inner.goal is not context.goal:  # an equivalent goal took its place
            gained = (
                [context.goal] if inner.holds(inner.goal) else [*gained, implies(inner.goal, context.goal)]
            )
        context.add(implies(case, both(*gained)))
        context.witnesses |= inner.witnesses & both(*gained).free
        context.keep_notes(inner)

    return Rule(run, rules)


def because(*reasons: Any) -> Rule:
    """The goal, from `reasons` alone, each of which must follow here. It keeps a hard step small."""

    def run(context: Context) -> None:
        chosen = operands("and", *(context.read(reason, BOOLEAN) for reason in reasons))
        context.require(both(*chosen), "the reason")
        for part in operands("and", context.goal):
            if not follows_from_these(chosen, part, context.holds):
                raise ProofError(f"the goal does not follow from these reasons: {brief(part)}")
        context.add(context.goal)

    return Rule(run)


def at(*points: Any) -> Rule:
    """From here on, universal facts are also tried at these values."""

    def run(context: Context) -> None:
        context.points = [*context.points, *map(context.read, points)]

    return Rule(run)


def obtain(symbol: Any, condition: Any, *rules: Rule) -> Rule:
    """Names something that meets `condition`, once `rules` show that there is such a thing."""

    def run(context: Context) -> None:
        witness = context.fresh(symbol)
        context.prove(read(forms.Exists(symbol, condition)), rules)
        context.witnesses |= {witness}
        context.add(read(condition, BOOLEAN))
        context.points = [*context.points, witness]

    return Rule(run, rules)


def induction(symbol: Any, start: Any, *rules: Rule) -> Rule:
    """The goal, by `rules` that may assume it for each smaller value of `symbol` from `start` on.

    At a smaller value it is assumed only if the facts that mention `symbol` hold there too.
    """

    def run(context: Context) -> None:
        n, first = read_variable(symbol, INTEGER), context.read(start, INTEGER)
        if n in first.free:
            raise InputError(f"the start {start} of an induction must not depend on {symbol}")
        context.require(at_most(first, n), "the start of the induction")
        claim = implies(both(*(fact for fact in context.facts if n in fact.free)), context.goal)

        def earlier(m: Term) -> Term:
            return implies(both(at_most(first, m), below(m, n)), substitute(claim, {n: m}))

        smaller = temporaries([INTEGER])
        hypotheses = earlier(add(n, number(-1))), for_all(smaller, earlier(smaller[0]))
        inner = context.child(context.goal, hypotheses)
        inner.close(rules)
        inner.assumed = context.assumed  # the hypotheses are true, now that the induction is done
        context.keep_notes(inner)
        context.note(*hypotheses)
        context.add(context.goal)

    return Rule(run, rules)


def extensional(left: Any, right: Any, symbols: Any, *rules: Rule) -> Rule:
    """Two functions are equal, once `rules` show that they agree at arbitrary arguments `symbols`."""

    def run(context: Context) -> None:
        same = context.read(forms.Eq(left, right))
        f, g = context.read(left), context.read(right)
        inner = context.child(TRUE)
        points = [inner.fresh(s, f, g) for s in (symbols if isinstance(symbols, tuple) else [symbols])]
        if ("function", *(x.sort for x in points)) != f.sort or len(set(points)) < len(points):
            raise ProofError(f"{symbols} must be distinct, and of the sorts that {left} takes")
        context.prove(equal(binders.apply(f, *points), binders.apply(g, *points)), rules, (), points)
        context.add(same)

    return Rule(run, rules)
