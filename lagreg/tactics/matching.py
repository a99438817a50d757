"""Finds the values at which a lemma speaks of the goal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import TYPE_CHECKING

from lagreg.kernel.notation import Fn
from lagreg.kernel.terms import BINDERS, REAL, Term, fits, number, subterms, variable
from lagreg.logic import tidy
from lagreg.logic.normal import at, normal, substituted
from lagreg.tactics.context import Citation, Context, ProofError, Rule
from lagreg.tactics.pointwise import by_terms, is_pointwise
from lagreg.tactics.premises import add_instance
from lagreg.tactics.relations import relation_in

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

Values = dict[Term, Term]
_MOST_TRIED = 6
_MOST_STEPS = 5000
_USUAL = [number(n) for n in (-1, 0, 1)]  # for the ends of a range that nothing names


class Matcher:
    """Compares normal forms up to the order of operands. A variable may take several operands at once."""

    def __init__(self, unknowns: frozenset[Term]) -> None:
        self.unknowns, self.steps = unknowns, 0

    def matches(
        self, pattern: Term, term: Term, values: Values, bound: tuple[Term, ...] = ()
    ) -> Iterator[Values]:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            return
        if not (pattern.free & self.unknowns) - values.keys():
            yield from [values] * (substituted(pattern, values) is term)
        elif hole := self._hole(pattern, values, bound):
            value = term if hole is pattern else normal(Fn(pattern.args[1:], term))
            yield from [values | {hole: value}] * (
                value.free.isdisjoint(bound) and fits(value.sort, hole.sort)
            )
        elif pattern.op in ("add", "mul"):
            yield from self._operands(
                pattern.op, list(pattern.args), tidy.operands(pattern.op, term), values, bound
            )
        elif pattern.op == "monomial":
            rational, exponents = tidy.powers(term)
            if rational == 1 and not any(n % pattern.data for n in exponents.values()):
                root = tidy.from_powers(rational, {base: n // pattern.data for base, n in exponents.items()})
                yield from self.matches(pattern.args[0], root, values, bound)
        elif (
            pattern.op in BINDERS
            and term.op == pattern.op
            and [x.sort for x in pattern.data] == [x.sort for x in term.data]
        ):
            points = tuple(variable(f"?match{len(bound) + i}", x.sort) for i, x in enumerate(term.data))
            patterns, terms = ((*each.unscoped, *at(each, *points)) for each in (pattern, term))
            yield from self._each(patterns, terms, values, bound + points)
        elif (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
            for args in dict.fromkeys([term.args, term.args[::-1]][: 1 + (term.op in tidy.COMMUTATIVE)]):
                yield from self._each(pattern.args, args, values, bound)

    def _hole(self, pattern: Term, values: Values, bound: tuple[Term, ...]) -> Term | None:
        """The unknown, if the pattern is one, or one applied to bound variables."""
        head, *args = pattern.args if pattern.op == "apply" else (pattern,)
        is_plain = len(set(args)) == len(args) and set(args) <= set(bound)
        return head if head in self.unknowns and head not in values and is_plain else None

    def _each(
        self, patterns: Sequence[Term], terms: Sequence[Term], values: Values, bound: tuple[Term, ...]
    ) -> Iterator[Values]:
        if not patterns:
            yield values
        for more in self.matches(patterns[0], terms[0], values, bound) if patterns else ():
            yield from self._each(patterns[1:], terms[1:], more, bound)

    def _operands(
        self, op: str, patterns: list[Term], terms: list[Term], values: Values, bound: tuple[Term, ...]
    ) -> Iterator[Values]:
        join = tidy.add if op == "add" else tidy.product
        first, *others = sorted(patterns, key=lambda pattern: self._hole(pattern, values, bound) is not None)
        if not others:
            yield from self.matches(first, join(*terms), values, bound)
            return
        for size in range(1, len(terms) + 1):
            for chosen in combinations(terms, size):
                for more in self.matches(first, join(*chosen), values, bound):
                    yield from self._operands(op, others, [t for t in terms if t not in chosen], more, bound)
                if self.steps > _MOST_STEPS:
                    return


def _literals(*formulas: Term) -> list[Term]:
    """The relations in the formulas, with one name for the universal variables of each sort."""
    found = []
    for formula in formulas:
        if formula.op == "forall":
            found += _literals(*at(formula, variable("?any", formula.data[0].sort)))
        elif formula.op == "le" and formula.args[0].op == "abs":
            (inner,), bound = formula.args[0].args, formula.args[1]
            found += [formula, tidy.at_most(tidy.negative(bound), inner), tidy.at_most(inner, bound)]
        else:
            found += _literals(*formula.args) if formula.op in ("and", "or") else [formula]
    return found


def _by_shape(claim: "Claim", context: Context) -> Iterator[Values]:
    """A conclusion is the goal, or one side of it is a term of the goal. The facts give the other values."""
    names = {x: variable(f"?{x.data}", x.sort) for x in claim.variables.values()}
    matcher = Matcher(frozenset(names.values()))
    conclusion, *hypotheses = (
        context.read(substituted(term, names))
        for term in (claim.conclusion, *(h for _, h in claim.hypotheses))
    )

    literals = _literals(*context.facts)

    def completed(values: Values, patterns: Sequence[Term]) -> Iterator[Values]:
        if len(values) == len(names):
            yield {x: values[name] for x, name in names.items()}
        elif patterns:
            is_open = (patterns[0].free & matcher.unknowns) - values.keys()
            for fact in literals if is_open else ():
                for more in matcher.matches(
                    patterns[0], fact, values, tuple(x for x in fact.free if x.data == "?any")
                ):
                    yield from completed(more, patterns[1:])
            yield from completed(values, patterns[1:])
        elif all(name.sort == REAL for name in names.values() if name not in values):
            left = [name for name in names.values() if name not in values]
            for guess in combinations(_USUAL, len(left)):
                yield from completed(values | dict(zip(left, guess, strict=True)), ())

    parts = tidy.operands("and", conclusion)
    pairs = [(part, goal) for part in parts for goal in tidy.operands("and", context.goal)]
    relations = [] if is_pointwise(claim) else filter(None, map(relation_in, parts))
    sides = [side for relation in relations for side in relation[1:] if side.args]
    pairs += [
        (side, term)
        for side in sides
        for term in subterms(context.goal, under_binders=False)
        if term.op == side.op
    ]
    for pattern, term in pairs:
        for values in matcher.matches(pattern, term, {}):
            yield from completed(values, _literals(*hypotheses))


def candidates(claim: "Claim", context: Context) -> list[Values]:
    found = {
        tuple(values.items()): values
        for way in (_by_shape, by_terms)
        for values in islice(way(claim, context), _MOST_TRIED)
    }
    return list(found.values())


def _used(claim: "Claim", values: Values, context: Context) -> Rule:
    def use(inner: Context) -> None:
        add_instance(inner, claim, values)

    return replace(context.rule or Rule(use), run=use)


def apply(claim: "Claim", *rules: Rule) -> Rule:
    """The goal by `claim`, at values that are found by comparing the two, and then by `rules`."""

    def run(context: Context) -> None:
        if claim.states is None:
            raise ProofError(f"{claim.id} states nothing; a definition goes in unfold()")
        failure = ProofError(f"{claim.id} does not match the goal: ", context.goal, goal=context.goal)
        for values in candidates(claim, context) if claim is not context.withheld else ():
            try:
                return context.add(context.prove(context.goal, [_used(claim, values, context), *rules]))
            except ProofError as error:
                failure = error
        raise failure

    return Rule(run, rules, [Citation(claim, {})])
