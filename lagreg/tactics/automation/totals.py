"""Plans for a goal with sums, integrals, means or derivatives in it. Each plan is a list of rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations

from lagreg.kernel import axioms
from lagreg.kernel.axioms import inverse
from lagreg.kernel.notation import ONE, ZERO, Eq, Fn, Over, range_of
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import INTEGER, REAL, Term, subterms
from lagreg.logic.antiderivatives import antiderivative_of, antidifference_of
from lagreg.logic.facts import Fact, axiom, conclusion_of, follows, reflexive
from lagreg.logic.normal import at, joined, normal, with_normal_right
from lagreg.logic.signs import sign
from lagreg.logic.tidy import height, negative, operands, subtract
from lagreg.logic.totals import TOTALS, function_of
from lagreg.tactics.calculus import integrate, slope_of
from lagreg.tactics.context import Context, ProofError, Rule
from lagreg.tactics.exchange import swap
from lagreg.tactics.ranges import reindex
from lagreg.tactics.relations import Chosen, Relation, relation_in, replaced
from lagreg.tactics.rewriting import decided, expand, in_arguments
from lagreg.tactics.telescoping import by_potential
from lagreg.tactics.termwise import compare, opens, spread, termwise

Plan = list[Rule]


def outer_totals(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms, under_binders=False) if part.op in TOTALS]


def everywhere(rewrite: Callable[[Term, Context], Fact | None], term: Term, context: Context) -> Fact:
    """Rewrites the outermost parts that have an equation."""
    if not height(term):
        return reflexive(term)
    return rewrite(term, context) or in_arguments(term, partial(everywhere, rewrite), context)


def without_last_term(total: Term, context: Context) -> Fact:
    """A sum as a shorter one plus its last term, with no case for an empty range that the facts exclude."""
    equation = with_normal_right(axiom(axioms.last_term, function_of(total), *total.unscoped))
    return joined(equation, decided(equation.right, context))


def _slope(term: Term, context: Context) -> Fact | None:
    return with_normal_right(slope_of(term, context)) if term.op == "derivative" else None


def by_derivatives(context: Context, goal: Term) -> Iterator[Plan]:
    def differentiate(inner: Context) -> None:
        inner.restate_goal(everywhere(_slope, goal, inner))

    if any(part.op == "derivative" for part in subterms(goal)):
        yield [Rule(differentiate)]


def _kinds(context: Context, relation: Relation) -> Iterator[tuple[Term, list[Term]]]:
    """The totals that can be opened together, with a variable for them. Those on both sides cancel."""
    kinds: dict[object, list[Term]] = {}
    for total in relation.totals(lambda term: term.op in TOTALS):
        kinds.setdefault(total.args[1] if total.op == "mean" else total.op, []).append(total)
    return ((context.new_variable(totals[0].data[0].sort), totals) for totals in kinds.values())


def by_terms(context: Context, goal: Term) -> Iterator[Plan]:
    """With the terms outside the totals left to the other facts, or shared evenly over the range."""
    if not (relation := relation_in(goal)):
        return
    for x, totals in _kinds(context, relation):
        chosen, is_strict = opens(x, totals), relation.kind == "lt" and totals[0].op != "mean"
        exact = spread(relation, x, chosen, exactly=True)
        for shared in filter(None, (exact, relation, None if exact else spread(relation, x, chosen, False))):
            yield [Rule(partial(_compared, x, shared, chosen))]
        if is_strict:
            yield [Rule(partial(_positive, totals[0], x)), termwise(x, over=totals)]


def _compared(x: Term, relation: Relation, chosen: Chosen, context: Context) -> None:
    compare(context, x, [relation], chosen, [])


def inner_gap(relation: Relation, x: Term, chosen: Chosen) -> Term:
    return normal(
        replaced(relation.right - relation.left, chosen, lambda total: at(total, x)[0], affine=False)
    )


def by_one_term(context: Context, goal: Term) -> Iterator[Plan]:
    """What is outside the sums is set against their terms at one index."""
    x, relation = context.new_variable(INTEGER), relation_in(goal)
    if not relation or not (sums := relation.totals(opens(x))) or (rest := relation.rest(opens(x))) is ZERO:
        return
    body = inner_gap(relation, x, opens(x))
    tests = (part for part in subterms(body, under_binders=False) if part.op == "eq" and x in part.free)
    solved = [
        subtract(x, gap) for test in tests for gap in (subtract(*test.args), subtract(*test.args[::-1]))
    ]
    calls = (part for part in subterms(rest, under_binders=False) if part.op in ("apply", "call"))
    named = [arg for call in calls for arg in call.args] or sorted(
        rest.free - body.free, key=lambda k: k.data
    )
    ends = (
        [end for total in sums for end in total.unscoped]
        if len({total.unscoped for total in sums}) > 1
        else []
    )
    for index in dict.fromkeys(k for k in (*solved, *named, *ends) if k.sort == INTEGER and x not in k.free):
        yield [Rule(partial(_with_piece, x, relation, Over(("sum", index, index), x, rest)))]


def by_one_piece(context: Context, goal: Term) -> Iterator[Plan]:
    """What is outside two integrals is spread over the interval by which they differ."""
    x, relation = context.new_variable(REAL), relation_in(goal)
    found = relation.totals(lambda term: term.op == "integral") if relation else []
    for first, second in combinations(found, 2):
        if (
            relation
            and first.args[1] is second.args[1]
            and (gap := subtract(first.args[2], second.args[2])).op == "number"
        ):
            low, high = (second.args[2], first.args[2])[:: 1 if gap.data > 0 else -1]
            piece = Over(("integral", low, high), x, relation.rest(opens(x)) * inverse(high - low))
            yield [Rule(partial(_with_piece, x, relation, piece))]


def _with_piece(x: Term, relation: Relation, piece: Term, context: Context) -> None:
    compare(context, x, [relation._replace(right=relation.right + context.read(piece))], opens(x), [])


def _runs_backwards(total: Term) -> bool:
    return negative(total.data[0]) in subterms(total.args[0])


def by_rearranging(context: Context, goal: Term) -> Iterator[Plan]:
    """One total is exchanged with another inside it, or shifted or reversed to the range of a second."""
    found = outer_totals(goal)
    for total, other in permutations(found, 2):
        moves = []
        if any(
            part.op in TOTALS and range_of(part) == range_of(other) for part in operands("mul", total.args[0])
        ):
            moves.append(swap(total))
        if total.op == other.op == "sum":
            (low, high), (start, end) = total.unscoped, other.unscoped
            if same(high - low, end - start) and _runs_backwards(total):
                moves.append(reindex(total, -ONE, high + start))
            elif same(high - low, end - start) and low is not start:
                moves.append(reindex(total, ONE, low - start))
        yield from ([Rule(partial(_rewritten_by, move, total))] for move in moves)


def _rewritten_by(move: Rule, total: Term, context: Context) -> None:
    inner = context.child()
    inner.run([move])
    equations = [fact for x, fact in inner.facts.items() if x not in context.facts and total in x.args]
    if not equations or (sides := equations[0].formula).op != "eq":
        raise ProofError("nothing is rearranged")
    moved = {total: follows(Eq(total, sides.args[sides.args[0] is total]), equations[0])}
    context.restate_goal(everywhere(lambda term, _: moved.get(term), context.goal, context))


def _positive(total: Term, x: Term, context: Context) -> None:
    over, (body,) = range_of(total), at(total, x)
    rule = axiom(axioms.positive, over, Fn([x], body))
    context.add(conclusion_of(rule, context.require(rule.formula.args[0].args[0], "a sign")))


def _signed(total: Term, x: Term, context: Context) -> None:
    with suppress(ProofError):
        context.add(context.prove(ZERO <= total, [termwise(x)]))
        _positive(total, x, context)


def _summed(total: Term, x: Term, closed_form: Term, context: Context) -> None:
    low, high = total.unscoped
    by_potential(context, x, Relation("eq", total, ZERO), closed_form, (low, high), [])


def _evaluated(goal: Term, context: Context) -> None:
    known = len(context.facts)
    for total in outer_totals(goal):
        x = context.new_variable(total.data[0].sort)
        (body,) = at(total, x)
        with suppress(ProofError):
            if total.op == "integral" and x in body.free and antiderivative_of(body, x):
                context.run([integrate(total)])
            elif total.op == "sum" and x in body.free and (closed_form := antidifference_of(body, x)):
                _summed(total, x, closed_form, context)
            elif not sign(total):
                _signed(total, x, context)
    for long, short in permutations(outer_totals(goal), 2):
        if long.op == "sum" and long.args[:2] == short.args[:2] and same(long.args[2], short.args[2] + ONE):
            context.add(without_last_term(long, context))
    if len(context.facts) == known:
        raise ProofError("nothing is learnt")


def by_values(context: Context, goal: Term) -> Iterator[Plan]:
    """The closed form of each total that has one, and the sign of any other."""
    if outer_totals(goal):
        yield [Rule(partial(_evaluated, goal))]


def by_linearity(context: Context, goal: Term) -> Iterator[Plan]:
    """The totals of the goal, and those of the facts over the same ranges, are multiplied out."""
    ranges = {range_of(total) for total in outer_totals(goal)}
    if near := [total for total in outer_totals(goal, *context.facts) if range_of(total) in ranges]:
        yield [expand(*near)]
