"""Rules of logic: intermediate results, cases, witnesses, induction."""

from typing import Any

from lagreg.arithmetic.errors import InputError
from lagreg.kernel import axioms
from lagreg.kernel.notation import ONE, And, Eq, Fn, ForAll, Implies, Not
from lagreg.kernel.terms import BOOLEAN, INTEGER, REAL, Term, apart, node, substitute
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import (
    Fact,
    assumed,
    axiom,
    conclusion_of,
    cut,
    follows,
    for_each,
    instance,
    supposing,
    witness,
)
from lagreg.logic.normal import converted, unfolded
from lagreg.logic.tidy import operands
from lagreg.statements.reading import read_variable, transcribed
from lagreg.tactics.context import Context, ProofError, Rule, brief
from lagreg.tactics.goals import entered, outside_of
from lagreg.tactics.transcendental import follows_from_these


def have(statement: Any, *rules: Rule) -> Rule:
    """An intermediate result, proved by `rules`. What they add is forgotten afterwards."""

    def run(context: Context) -> None:
        inner, layers = entered(context, statement)
        found = outside_of(layers, inner.close(rules))
        context.keep_notes(inner)
        context.add(follows(transcribed(statement, BOOLEAN), found))

    return Rule(run, rules)


def when(condition: Any, *rules: Rule) -> Rule:
    """One case: what `rules` add under `condition` is kept, as holding under it."""

    def run(context: Context) -> None:
        case = context.read(condition, BOOLEAN)
        inner = context.child(context.goal, [case])
        inner.reserved = context.reserved  # a witness is kept, so it must be new to this too
        inner.run(rules)
        known = set(operands("and", *(unfolded(fact, inner.unfolding) for fact in (*context.facts, case))))
        gained = [fact for formula, fact in inner.facts.items() if formula not in known]
        if inner.goal is not context.goal:  # an equivalent goal took its place
            found, aim = inner.shown(inner.goal), inner.aim
            goal = converted(found or assumed(inner.goal), context.goal, lambda: aim)
            gained = [goal] if found else [*gained, supposing(inner.goal, goal)]
        context.add(*(supposing(case, fact) for fact in gained))
        context.witnesses |= inner.witnesses & And(*(fact.formula for fact in gained)).free
        context.keep_notes(inner)

    return Rule(run, rules)


def because(*reasons: Any) -> Rule:
    """The goal, from `reasons` alone, each of which must follow here. It keeps a hard step small."""

    def run(context: Context) -> None:
        stated = operands("and", *(context.read(reason, BOOLEAN) for reason in reasons))
        chosen = [context.require(reason, "the reason") for reason in stated]
        for part in operands("and", context.goal):
            if not (found := follows_from_these(chosen, part, context.shown)):
                raise ProofError(f"the goal does not follow from these reasons: {brief(part)}")
            context.add(found)

    return Rule(run)


def at(*points: Any) -> Rule:
    """From here on, universal facts are also tried at these values."""

    def run(context: Context) -> None:
        context.points = [*context.points, *map(context.read, points)]

    return Rule(run)


def obtain(symbol: Any, condition: Any, *rules: Rule) -> Rule:
    """Names something that meets `condition`, once `rules` show that there is such a thing."""

    def run(context: Context) -> None:
        x, wanted = context.fresh(symbol), transcribed(condition, BOOLEAN)
        never = node("forall", Not(wanted), data=(x,))
        exists = context.prove(Not(never), rules)
        context.witnesses |= {x}
        context.add(follows(wanted, exists, witness(never, x)))
        context.points = [*context.points, x]

    return Rule(run, rules)


def induction(symbol: Any, start: Any, *rules: Rule) -> Rule:
    """The goal, by `rules` that may assume it for each smaller value of `symbol` from `start` on.

    At a smaller value it is assumed only if the facts that mention `symbol` hold there too.
    """

    def run(context: Context) -> None:
        n, first = read_variable(symbol, INTEGER), context.read(start, INTEGER)
        if n in first.free:
            raise InputError(f"the start {start} of an induction must not depend on {symbol}")
        begun = context.require(first <= n, "the start of the induction")
        about = [fact for formula, fact in context.facts.items() if n in formula.free]
        situation = And(*(fact.formula for fact in about))
        claim = Implies(situation, context.goal)
        (m,) = apart([n], claim.free | first.free | {n})
        earlier = ForAll([m], Implies(And(first <= m, m < n), substitute(claim, {n: m})))

        inner = _afresh(context, n, assumed(situation))
        inner.add(instance(assumed(earlier), n - ONE), assumed(earlier), kind="induction hypothesis")
        step = supposing(earlier, supposing(situation, inner.close(rules)))
        step = for_each([n], follows(Implies(And(first <= n, earlier), claim), step))
        outside = list(context.facts.values())
        always = Fact(
            ForAll([n], Implies(first <= n, claim)),
            lambda: cut(conclusion_of(axiom(axioms.induction, Fn([n], claim), first), step).theorem, outside),
        )
        notes = context.new_notes(inner)
        before = Fact(earlier, lambda: for_each([m], follows(earlier.args[0], instance(always, m))))
        so_far = follows(situation, *about)
        context.note(Fact(notes.formula, lambda: cut(notes.theorem, [*outside, so_far, before])), before)
        context.add(Fact(goal := context.goal, lambda: follows(goal, instance(always, n), begun, so_far)))

    return Rule(run, rules)


def _afresh(context: Context, n: Term, situation: Fact) -> Context:
    """A context in which all is supposed anew, so that n is arbitrary but for the situation."""
    inner = context.child(context.goal)
    inner.facts = {x: follows(x, situation) if n in x.free else assumed(x) for x in context.facts}
    start = inner.child()

    def again(note: Fact) -> Fact:
        def prove() -> Theorem:
            supposed = sorted((x for x in note.theorem.hypotheses if n in x.free), key=lambda x: x.key)
            return cut(
                note.theorem, [start.require(x, "what was supposed before the induction") for x in supposed]
            )

        return Fact(note.formula, prove)

    inner.known = {x: again(note) for x, note in context.known.items()}
    return inner


def extensional(left: Any, right: Any, symbols: Any, *rules: Rule) -> Rule:
    """Two functions are equal, once `rules` show that they agree at arbitrary arguments `symbols`."""

    def run(context: Context) -> None:
        f, g = context.read(left), context.read(right, context.read(left).sort)
        inner = context.child()
        points = [inner.fresh(s, f, g) for s in (symbols if isinstance(symbols, tuple) else [symbols])]
        if ("function", REAL, *(x.sort for x in points)) != f.sort or len(set(points)) < len(points):
            raise ProofError(f"{symbols} must be distinct, and of the sorts that {left} takes")
        agree = for_each(points, context.prove(Eq(f(*points), g(*points)), rules, (), points))
        context.add(conclusion_of(axiom(axioms.extensionality, f, g), agree))

    return Rule(run, rules)
