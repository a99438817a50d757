"""Rules of logic: intermediate results, cases, witnesses, induction."""

from dataclasses import replace
from typing import Any

from lagreg.arithmetic.errors import InputError
from lagreg.kernel import axioms
from lagreg.kernel.notation import And, Eq, Not
from lagreg.kernel.terms import BOOLEAN, REAL, Term, node
from lagreg.logic.facts import (
    assumed,
    axiom,
    conclusion_of,
    follows,
    for_each,
    supposing,
    witness,
)
from lagreg.logic.normal import converted, unfolded
from lagreg.logic.tidy import operands
from lagreg.statements.reading import transcribed
from lagreg.tactics.context import Context, ProofError, Rule, Told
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


_LINKS = {"<=": Term.__le__, "<": Term.__lt__, "==": Eq, ">=": lambda a, b: b <= a, ">": lambda a, b: b < a}


def chain(first: Any, *links: tuple[Any, ...]) -> Rule:
    """Relations in a row, as in `chain(a, ("<=", b, *rules), ("==", c))`. Each is proved by its own rules."""
    for link in links:
        if (
            not isinstance(link, tuple)
            or len(link) < 2
            or not isinstance(link[0], str)
            or link[0] not in _LINKS
        ):
            raise InputError(
                f"a link of a chain is (sign, term, *rules), with a sign among {', '.join(_LINKS)}"
            )

    def run(context: Context) -> None:
        sides = [transcribed(side, REAL) for side in (first, *(link[1] for link in links))]
        pairs = zip(links, sides, sides[1:], strict=False)
        context.add(*(context.prove(_LINKS[sign](a, b), rules) for (sign, _, *rules), a, b in pairs))

    return Rule(run, [rule for link in links for rule in link[2:]])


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
        chosen = [context.marked(context.require(reason, "the reason"), "goal") for reason in stated]
        for part in operands("and", context.goal):
            if not (found := follows_from_these(chosen, part, context.shown)):
                facts, told = {each.formula: each for each in chosen}, (Told(chosen, "reason", "", None),)
                alone = replace(context, facts=facts, told=told, scope=())
                raise ProofError(
                    "the goal does not follow from these reasons: ", part, context=alone, goal=part
                )
            context.add(found)

    return Rule(run)


class Stopped(ProofError):
    """The author wants to look."""


def stop() -> Rule:
    """Breaks the proof off, so that its state at this place is shown."""

    def run(context: Context) -> None:
        raise Stopped("the proof is stopped here")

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
