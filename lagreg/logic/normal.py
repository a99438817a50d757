"""Normal forms, substitution and the unfolding of names: each as a term, and as an equation."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from lagreg.kernel.notation import Eq
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import BINDERS, Term, apart, inside, node, variable
from lagreg.kernel.theorems import Theorem
from lagreg.logic.facts import Fact, chain, congruent, deduced, follows, for_each, instance, rewritten
from lagreg.logic.names import Name, definition, names_in
from lagreg.logic.rewrites import REWRITES
from lagreg.logic.tidy import tidied
from lagreg.logic.totals import variables_of

Names = frozenset[Name] | None  # None stands for every abbreviation
_NORMAL: dict[Term, Term] = {}


def made(op: str, *args: Term, data: Any = None) -> Term:
    """The normal form of a node whose arguments are normal."""
    if op == "apply" and args[0].op == "fn":
        return at(*args)[0]
    term = tidied(op, args, data)
    return _reduced(term) if term.op in REWRITES else term


@cache
def _reduced(term: Term) -> Term:
    return normal(step.right) if (step := REWRITES[term.op](term)) else term


def normal(term: Term) -> Term:
    if (found := _NORMAL.get(term)) is None:
        found = _NORMAL[term] = _rebuilt(term, normal, {}) if term.args else term
        _NORMAL.setdefault(found, found)
    return found


def _rebuilt(term: Term, visit: Callable[[Term], Term], values: Mapping[Term, Term]) -> Term:
    if term.op not in BINDERS:
        return made(term.op, *map(visit, term.args), data=term.data)
    taken = term.free.union(*(value.free for value in values.values()))
    variables = apart([variable("?x", x.sort) for x in term.data], taken)
    inner = {**values, **dict(zip(term.data, variables, strict=True))}
    scoped = [substituted(arg, inner) for arg in term.scoped]
    return made(term.op, *scoped, *map(visit, term.unscoped), data=variables)


def substituted(term: Term, values: Mapping[Term, Term]) -> Term:
    """The normal form of a term, with normal values for some of its variables."""
    return _substituted(
        term, tuple(pair for pair in values.items() if pair[0] in term.free and pair[0] is not pair[1])
    )


@cache
def _substituted(term: Term, pairs: tuple[tuple[Term, Term], ...]) -> Term:
    return _visited(dict(pairs), dict(pairs), term)


def _visited(values: dict[Term, Term], done: dict[Term, Term], term: Term) -> Term:
    if term.free.isdisjoint(values):
        return normal(term)
    if term not in done:
        found = done[term] = _rebuilt(term, partial(_visited, values, done), values)
        _NORMAL.setdefault(found, found)
    return done[term]


def at(binder: Term, *values: Term) -> tuple[Term, ...]:
    """The normal forms of a binder's scoped arguments, with `values` for its variables."""
    return tuple(substituted(arg, dict(zip(binder.data, values, strict=True))) for arg in binder.scoped)


def opened(binder: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    return variables_of(binder), at(binder, *variables_of(binder))


def mapped(term: Term, change: Callable[[Term], Term]) -> Term:
    """The normal term with `change` applied to each argument, under its binder if it is one."""
    data, scoped = opened(term) if term.op in BINDERS else (term.data, ())
    found = made(term.op, *map(change, (*scoped, *term.unscoped)), data=data)
    _NORMAL.setdefault(found, found)
    return found


def expansion(call: Term) -> Term:
    """What a defined name stands for at these arguments."""
    return substituted(normal(call.data.body), dict(zip(call.data.parameters, call.args, strict=True)))


def _is_among(name: Name, names: Names) -> bool:
    return name.is_abbreviation if names is None else name in names


@cache
def unfolded(term: Term, names: Names) -> Term:
    """The normal term with each of `names` replaced by what it stands for."""
    if not any(_is_among(name, names) for name in names_in(term)):
        return term
    if term.op == "call" and _is_among(term.data, names):
        return unfolded(expansion(term), names)
    return mapped(term, lambda part: unfolded(part, names))


def spelled_out(term: Term) -> Term:
    return unfolded(term, None)


# The same, with proofs. The kernel is asked first whether it sees any difference.


def _equation(term: Term, result: Term, prove: Callable[[], Fact]) -> Fact:
    return Fact(goal := Eq(term, result), lambda: follows(goal) if same(term, result) else prove())


def by_arguments(term: Term, equations: Sequence[Fact], data: Any) -> Fact:
    """From an equation for each argument, of a binder at `data`, to the normal form of the whole."""
    lefts, rights = zip(*(each.formula.args for each in equations), strict=True)
    changes = [each for each in equations if not same(*each.formula.args)]
    fact = congruent(node(term.op, *lefts, data=data), node(term.op, *rights, data=data), *changes)
    tidy = tidied(term.op, rights, data)
    if tidy.op in REWRITES and (step := REWRITES[tidy.op](tidy)):
        step = with_normal_right(step)
        return chain(fact, step) if changes else step
    return fact


@cache
def normalising(term: Term) -> Fact:
    """That a term equals its normal form."""

    def prove() -> Fact:
        data = variables_of(term) if term.op in BINDERS else term.data
        scoped = inside(term, *data) if term.op in BINDERS else ()
        return by_arguments(term, [normalising(arg) for arg in (*scoped, *term.unscoped)], data)

    return _equation(term, normal(term), prove)


def joined(first: Fact, second: Fact) -> Fact:
    """From a = b and b = c, with no step for an equation that says nothing."""

    def prove() -> Fact:
        return (
            first
            if same(*second.formula.args)
            else second
            if same(*first.formula.args)
            else chain(first, second)
        )

    return Fact(Eq(first.formula.args[0], second.right), prove)


def with_normal_right(equation: Fact) -> Fact:
    return joined(equation, normalising(equation.right))


@cache
def _general_definition(name: Name) -> Fact:
    return for_each(name.parameters, with_normal_right(definition(name(*name.parameters))))


@cache
def expanding(call: Term) -> Fact:
    return Fact(
        Eq(call, expansion(call)),
        lambda: with_normal_right(instance(_general_definition(call.data), *call.args)),
    )


@cache
def unfolding(term: Term, names: Names) -> Fact:
    """That a normal term equals what `unfolded` makes of it."""

    def on_to_unfolded(equation: Fact) -> Fact:
        return joined(equation, unfolding(equation.right, names))

    def prove() -> Fact:
        if term.op == "call" and _is_among(term.data, names):
            return on_to_unfolded(expanding(term))
        data = variables_of(term) if term.op in BINDERS else term.data
        scoped = [on_to_unfolded(normalising(arg)) for arg in inside(term, *data)] if term.scoped else []
        return by_arguments(term, [*scoped, *(unfolding(arg, names) for arg in term.unscoped)], data)

    return _equation(term, unfolded(term, names), prove)


def simplifying(term: Term, names: Names) -> Fact:
    """That any term equals its normal form, with `names` unfolded."""
    return joined(normalising(term), unfolding(normal(term), names))


def converted(fact: Fact, goal: Term, equation: Callable[[], Fact]) -> Fact:
    """The goal, where an equation between it and the fact's formula can be had."""
    if goal is fact.formula:
        return fact
    return Fact(goal, lambda: fact if same(fact.formula, goal) else rewritten(fact, goal, equation()))


def simplified(fact: Fact, names: Names = frozenset()) -> Fact:
    return converted(fact, unfolded(normal(fact.formula), names), lambda: simplifying(fact.formula, names))


def restored(fact: Fact, goal: Term, names: Names = frozenset()) -> Fact:
    """The goal, from its simplified form."""
    return converted(fact, goal, lambda: simplifying(goal, names))


def reached(goal: Term, *facts: Fact) -> Fact:
    """Like `follows`, but normal forms are taken if the goal does not follow at once."""

    def prove() -> Theorem | Fact:
        direct = deduced(goal, [fact.theorem for fact in facts])
        return direct or restored(follows(normal(goal), *map(simplified, facts)), goal)

    return Fact(goal, prove)


def specialised(universal: Fact, value: Term) -> Fact:
    """The normal form of an instance."""
    return Fact(goal := at(universal.formula, value)[0], lambda: reached(goal, instance(universal, value)))
