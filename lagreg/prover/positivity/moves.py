"""The order of attack: tangent lines, then denominators, then roots, and last a polynomial."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from lagreg.kernel.terms import Rejected
from lagreg.prover.core import calculus, functions, rules
from lagreg.prover.core.quotients import Atom, Quotient, Unproved, factors, number, product
from lagreg.prover.core.regions import NONNEGATIVE, NONPOSITIVE, POSITIVE, Exhausted, Goal, Proof, Step
from lagreg.prover.positivity.certificates import Known
from lagreg.prover.positivity.polynomials import Setting, rational, ties
from lagreg.prover.positivity.roots import bounded, degree_of, tangents
from lagreg.prover.positivity.samples import Samples, rotated
from lagreg.prover.search.engine import Search
from lagreg.prover.search.plain_moves import Move, fresh, move, own_constraints
from lagreg.prover.search.shapes import attempt, collected, distinct, of_kind, sides

_MOST_VARIABLES = 6
_PIECE_DEPTH = 3
_HIGHEST_ROOT = 6


def _is_cyclic(goal: Goal) -> bool:
    """Whether it is nonlinear, in three or more nonnegative variables, and survives their rotation."""
    variables, terms = goal.term.variables, (goal.term, *goal.region.table)
    return (
        len(variables) > 2
        and all(goal.region.plain_signs(x.term) <= NONNEGATIVE for x in variables)
        and any(q.atoms != q.variables or q.denominator.atoms or q.top.total_degree() > 1 for q in terms)
        and attempt(rotated, goal.term, variables) == goal.term
    )


class Positivity:
    """It has work of its own, so that the general search loses none. Each goal is tried once."""

    def __init__(self, search: Search, work: float) -> None:
        self.search, self.work = search, work
        self.proofs: dict[Goal, Proof | None] = {}

    def or_search(self, goal: Goal, depth: int, last_resort: bool) -> Proof | None:
        """A cyclic goal is tried here first, and any other only once the general search has failed."""
        try:
            proof = (self(goal) if _is_cyclic(goal) else None) or self.search.prove(goal, depth)
        except Exhausted:
            self.search.forget_failures()
            if not (last_resort and (proof := self(goal))):
                raise
            goal.region.workspace.work = self.work / 2  # for the rest of the statement
        return proof or (self(goal) if last_resort else None)

    def __call__(self, goal: Goal) -> Proof | None:
        workspace, variables = goal.region.workspace, goal.term.variables
        if len(variables) < 2 or len(distinct(variables + goal.region.variables)) > _MOST_VARIABLES:
            return None
        others, workspace.work = workspace.work, self.work
        try:
            return self._prove(goal)
        except Exhausted:
            self.search.forget_failures()
            return None
        finally:
            self.work, workspace.work = workspace.work, others

    def _prove(self, goal: Goal) -> Proof | None:
        if goal not in self.proofs:
            self.proofs[goal] = None
            self.proofs[goal] = attempt(self._by_moves, goal)
        return self.proofs[goal]

    def _by_moves(self, goal: Goal) -> Proof | None:
        if step := attempt(rules.evident, goal):
            return Proof(step)
        samples = Samples(goal)
        if goal.signs not in (NONNEGATIVE, POSITIVE) or samples.cloud.breaks(goal.claim):
            return None
        for each in _moves(goal, samples):
            if step := attempt(each.apply):
                prove = self._piece if step.move == ("summed",) else self._prove
                parts = tuple(filter(None, takewhile(bool, map(prove, step.subgoals))))
                if len(parts) == len(step.subgoals):
                    return Proof(step, parts)
        return None

    def _piece(self, goal: Goal) -> Proof | None:
        """What a tangent leaves of a summand may need calculus, which the constraint only hinders."""
        if len(goal.term.variables) == 1:
            if proof := self._prove(goal):
                return proof
            step = rules.forget(goal, dict(own_constraints(goal)))
            if proof := self.search.prove(step.subgoals[0], _PIECE_DEPTH):
                return Proof(step, (proof,))
        return self.search.prove(goal, _PIECE_DEPTH)


def _moves(goal: Goal, samples: Samples) -> Iterator[Move]:
    parts = attempt(_less_tangents, goal, samples) if len(goal.term.variables) > 2 else None
    lines = [move(rules.summed, goal, parts, "by a tangent to each summand where all variables are equal")]
    is_rational = bool(parts) and all(part.atoms == part.variables for part in parts or ())
    yield from lines * is_rational
    if all(atom.kind in ("variable", "root", "abs") for atom in goal.term.all_atoms):
        yield from _algebraic_moves(goal, samples)
    elif of_kind(goal.term, "exp") and (pair := sides(goal.region, goal.term)):
        yield move(rules.logarithms, goal, pair[0] / goal.term.denominator)
    yield from lines * (bool(parts) and not is_rational)


def _algebraic_moves(goal: Goal, samples: Samples) -> Iterator[Move]:
    region, term = goal.region, goal.term
    own, others = (
        [atom for each in terms for atom in each.all_atoms if atom.kind == "root" and atom.variables]
        for terms in ([term], region.table)
    )
    # Roots of variables get names, unless other roots stay in the term that bounds might remove with them.
    named = [atom for atom in others if atom.argument.atom] or own * all(atom.argument.atom for atom in own)
    if kinks := [atom.argument for atom in reversed(term.all_atoms) if atom.kind == "abs"]:
        yield move(rules.cases, goal, kinks[0], (NONNEGATIVE, NONPOSITIVE))
    elif not term.bottom.is_one():
        yield move(rules.cleared, goal, samples.cloud.sign(term.denominator) or 1)
    elif named:
        root, u = named[0], fresh(goal)
        yield move(rules.rename, goal, root.argument.atom, u, root.term, u.term**root.label)
    elif of_kind(term, "root"):
        yield from _without_roots(goal, samples)
    else:
        yield move(_certified, goal, lambda setting: setting.shown(setting.polynomial(term), goal.signs))
        for x in [x for x in term.variables if {-1, 1} <= region.settle(x.term)][:1]:
            yield move(rules.cases, goal, x.term, (NONNEGATIVE, NONPOSITIVE))


def _certified(goal: Goal, show: Callable[[Setting], Known], *terms: Quotient) -> Step:
    try:
        known = show(setting := Setting(goal, *terms))
        return rules.certified(goal, known.fact.theorem, list(setting.conditions), known.lines)
    except (Rejected, OverflowError) as error:
        raise Unproved("the kernel does not take the certificate") from error


def _without_roots(goal: Goal, samples: Samples) -> Iterator[Move]:
    parts = collected(goal.term, of_kind(goal.term, "root"))
    if len(parts) == 2:
        larger = max((m * weight for m, weight in parts.items()), key=samples.cloud.sign)
        yield move(rules.powers, goal, larger, degree_of(product(parts)))
    if len(parts) == 1:
        yield move(rules.factor, goal, *parts)
    is_nested = any(atom.depth > 1 for atom in goal.term.atoms)
    if is_nested or not samples.cloud.size or degree_of(product(parts)) > _HIGHEST_ROOT:
        return
    tried = []
    for divisor, contacts in tangents(goal, samples):
        if (key := [(each.bound, each.near) for each in contacts]) not in tried:
            tried.append(key)
            yield move(
                _certified, goal, partial(bounded, goal=goal, divisor=divisor, contacts=contacts), divisor
            )


def _sums(goal: Goal, variables: tuple[Atom, ...]) -> Iterator[Quotient]:
    """Ways to write a constraint that may be sums of functions of one variable each."""
    for term, _ in ties(goal):
        yield term
        yield term / product(x.term for x in variables)
        if len(term.top) == 2:
            first, second = term.summands()
            yield functions.log(goal.region, -first / second)
        # If the constraint is the sum of some 1/(x + k), its denominators are factors of this.
        x, y, *_ = variables
        mixed = term.partial(x) * term.partial(y) - term * term.partial(x).partial(y)
        for factor, _ in factors(mixed)[1][:1]:
            if len(factor.atoms) == 1:
                yield term / product(factor.replaced({factor.atoms[0]: z.term}) for z in variables)


def _less_tangents(goal: Goal, samples: Samples) -> list[Quotient] | None:
    """A sum of f(x), where a sum of g(x) is fixed: each f(x) lies above the line in g(x) at the centre."""
    region, variables = goal.region, goal.term.variables
    if not ties(goal) or not (value := rational(samples.centre)):
        return None
    point = dict.fromkeys(variables, number(value))

    def at_centre(term: Quotient) -> Quotient:
        return functions.rebuild(region, term, point)

    def pieces(term: Quotient) -> list[Quotient] | None:
        if calculus.derivative(region, term, variables[0]).variables not in ((), variables[:1]):
            return None
        rest = at_centre(term) * (len(variables) - 1) / len(variables)
        return [functions.rebuild(region, term, point | {x: x.term}) - rest for x in variables]

    if not (own := pieces(goal.term)):
        return None
    for total in _sums(goal, variables):
        if theirs := pieces(total):
            rise, run = (at_centre(calculus.derivative(region, f[0], variables[0])) for f in (own, theirs))
            parts = [functions.merged(f - g * rise / run) for f, g in zip(own, theirs, strict=True)]
            return None if any(samples.cloud.breaks((part, NONNEGATIVE)) for part in parts) else parts
    return None
