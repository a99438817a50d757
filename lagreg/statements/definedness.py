"""The condition under which a statement means something: no part of it is undefined.

It is taken from the statement as written, and no normal form enters it. For a function,
the condition is itself a function of the same arguments, so that it is asked only where it is applied.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import sympy

from lagreg.kernel import axioms
from lagreg.kernel.notation import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    And,
    Between,
    Eq,
    Fn,
    ForAll,
    Implies,
    InDomain,
    Not,
    Or,
    Over,
    opened,
)
from lagreg.kernel.terms import (
    BOOLEAN,
    INTEGER,
    Sort,
    Term,
    apart,
    inside,
    is_number,
    node,
    substitute,
    subterms,
    variable,
)
from lagreg.logic.facts import TRUTH
from lagreg.logic.names import Name
from lagreg.logic.normal import normal, restored
from lagreg.logic.refutation import QUICK_STEPS
from lagreg.logic.solver import entails, termination
from lagreg.statements import forms
from lagreg.statements.reading import bound_variables, read_variable, transcribed

# None asks for the condition of a term's own operations. A set of function symbols asks instead where
# the term applies those, which stand for arguments that are not defined everywhere.
_Asked = frozenset[sympy.Symbol] | None
_RANGED = (forms.Integral, forms.Uniform, forms.Bernoulli)


@dataclass(frozen=True)
class Purpose:
    """The part of a statement that has a need, for the message if it is not met."""

    written: sympy.Basic = field(repr=False)


def defined(written: Any) -> Term:
    return _everywhere(_condition(forms.expression(written), None))


def each_once(*conditions: Term) -> Term:
    """Their conjunction, without a need that repeats another."""
    parts: dict[Term, Term] = {}
    for condition in conditions:
        for part in condition.args if condition.op == "and" else [condition]:
            parts.setdefault(part.args[0] if part.op == "need" and not _is_range(part) else part, part)
    return And(*parts.values())


def _is_range(need: Term) -> bool:
    return need.args[0].op == "le" and isinstance(need.data.written, _RANGED)


def _beyond(known: Term, condition: Term) -> Term:
    """The parts of a condition that are not among those of `known`."""
    parts, shown = (each.args if each.op == "and" else [each] for each in (condition, known))
    return And(*(part for part in parts if part not in shown))


def _need(condition: Term, written: sympy.Basic) -> Term:
    if condition.op == "and":
        return And(*(_need(part, written) for part in condition.args))
    return TRUE if _always_holds(condition) else node("need", condition, data=Purpose(written))


@cache
def _always_holds(condition: Term) -> bool:
    """A tactic may offer to drop a need, but the kernel has the last word."""
    if normal(marked := node("need", condition)) is not TRUE:
        return False
    try:
        theorem = restored(TRUTH, marked).theorem
    except OverflowError:
        return False
    return theorem.conclusion is marked and not theorem.hypotheses and not theorem.oracles


def _is_function(term: Term) -> bool:
    return term.sort[0] == "function"


def _at(condition: Term, points: Sequence[Term]) -> Term:
    if condition.op == "fn":
        return inside(condition, *points)[0]
    return condition(*points) if _is_function(condition) else condition


def _points_of(sort: Sort, term: Term) -> tuple[Term, ...]:
    return apart([variable("?point", each) for each in sort[2:]], term.free) if sort[0] == "function" else ()


def _for_all(variables: Sequence[Term], condition: Term) -> Term:
    return ForAll([x for x in variables if x in condition.free], condition)


def _everywhere(condition: Term) -> Term:
    points = _points_of(condition.sort, condition)
    return _for_all(points, _at(condition, points))


def _function_of(points: Sequence[Term], condition: Term) -> Term:
    return condition if condition.free.isdisjoint(points) else Fn(points, condition)


def _where_defined(x: Term) -> Term:
    return variable(f"!defined {x.data}", ("function", BOOLEAN, *x.sort[2:]))


def _surely(law: Term, x: Term, condition: Term) -> Term:
    """That the condition holds of each x that a draw from the law can reach."""
    if x not in condition.free:
        return condition
    if law.op == "point":
        return substitute(condition, {x: law.args[0]})
    (y,) = apart(law.data if law.op == "bind" else [x], law.free | (condition.free - {x}))
    if law.op == "bind":
        return _surely(law.args[1], y, _surely(inside(law, y)[0], x, condition))
    return ForAll([y], Implies(node("support", law, y), substitute(condition, {x: y})))


@cache
def _condition(written: sympy.Basic, asked: _Asked) -> Term:
    if asked is not None and not written.has(*asked):
        return TRUE
    if written.is_Atom:
        return TRUE if asked is None else _where_defined(transcribed(written))
    if isinstance(written, forms.BINDING):
        return _of_binder(written, asked)
    if hasattr(written, "definition"):
        return _of_name(written, asked)
    match type(written), written.args:
        case forms.Apply, (head, *args):
            here = _at(_condition(head, asked), [transcribed(arg) for arg in args])
            return each_once(here, *(_everywhere(_condition(arg, asked)) for arg in args))
        case forms.If, (test, *branches):
            points = _points_of(transcribed(written).sort, transcribed(written))
            then, otherwise = (_at(_condition(branch, asked), points) for branch in branches)
            cases = Implies(transcribed(test), then), Or(transcribed(test), otherwise)
            return _function_of(points, And(_condition(test, asked), *cases))
        case sympy.Piecewise, _:
            return _condition(forms.as_if(written), asked)
        case forms.Implies | sympy.Implies, (premise, conclusion):
            return And(
                _condition(premise, asked), Implies(transcribed(premise), _condition(conclusion, asked))
            )
        case forms.And | sympy.And | forms.Or | sympy.Or, parts:
            # A part that settles the whole excuses those after it. The parts that need nothing come first.
            condition, is_or = TRUE, isinstance(written, forms.Or | sympy.Or)
            for part in sorted(parts, key=lambda part: _condition(part, None) is not TRUE)[::-1]:
                settles = transcribed(part) if is_or else Not(transcribed(part))
                own = _condition(part, asked)
                condition = each_once(own, Or(settles, _beyond(own, condition)))
            return condition
    own = _need(_own_domain(written), written) if asked is None else TRUE
    return each_once(own, *(_everywhere(_condition(arg, asked)) for arg in written.args))


def _own_domain(written: sympy.Basic) -> Term:
    match type(written), [transcribed(arg) for arg in written.args]:
        case sympy.log, [x]:
            return ZERO < x
        case sympy.Pow, [base, exponent] if exponent.op == "number" and exponent.data < 0:
            return Not(Eq(base, ZERO)) if exponent.sort == INTEGER else ZERO < base
        case sympy.Pow, [base, exponent]:
            return InDomain(node("power", base, exponent))
        case sympy.zeta, [order, *shift]:
            return And(Not(Eq(order, ONE)), *(ZERO < a for a in shift))
        case sympy.polylog, [order, x]:
            return Or(x < ONE, And(x <= ONE, ONE < order))
        case forms.Bernoulli, [chance]:
            return Between(ZERO, chance, ONE)
        case forms.Uniform, [low, high]:
            return low <= high
    return TRUE


def _of_binder(written: Any, asked: _Asked) -> Term:
    kind, (bound, *outer, body) = type(written), written.args
    variables = bound_variables(bound)
    within = None if asked is None else asked.difference(bound if isinstance(bound, sympy.Tuple) else [bound])
    inner, own, x = _condition(body, within), TRUE, variables[0]
    if kind in forms.CONDITIONED:
        inner, outer = And(_condition(outer[0], within), Implies(transcribed(outer[0]), inner)), []
    outer = list(outer[0]) if outer and isinstance(outer[0], sympy.Tuple) else outer
    ends = [transcribed(arg) for arg in outer]
    if any(not end.free.isdisjoint(variables) for end in ends):  # as in a sum over j up to j
        renamed = dict(zip(variables, apart(variables, transcribed(written).free), strict=True))
        variables, inner, x = list(renamed.values()), substitute(inner, renamed), renamed[x]
    match kind, ends:
        case forms.Fn, _:
            return _function_of(variables, inner)
        case forms.Exists, _ if asked is None and not inner.free.isdisjoint(variables):
            witnessed = Not(ForAll(variables, Not(And(transcribed(body), _written_out(inner)))))
            return Or(ForAll(variables, inner), _need(witnessed, written))
        case forms.Sup | forms.Inf, _:
            supremum = transcribed(written) if kind is forms.Sup else transcribed(written).args[1]
            own = node("has_sup", *supremum.args, data=supremum.data)
        case forms.Sum, [low, high]:
            inner = Implies(Between(low, x, high), inner)
        case forms.Largest | forms.Product, [high]:
            inner = Implies(Between(ONE, x, high), inner)
        case forms.Integral, [low, high]:
            inner = Implies(Between(low, x, high), inner)
            own = And(low <= high, transcribed(forms.Integrable(bound, forms.Uniform(*outer), body)))
        case forms.Measurable, laws:
            for law, drawn in zip(laws, variables, strict=True):
                inner = _surely(law, drawn, inner)
        case forms.Mean | forms.Integrable | forms.Bind, [law]:
            inner = _surely(law, x, inner)
            if kind is forms.Mean:
                own = transcribed(forms.Integrable(*written.args))
            elif kind is forms.Bind:
                own = Or(
                    node("finite", law), Over(("measurable", law), read_variable(bound), transcribed(body))
                )
        case forms.Derivative, [point]:
            own = Over(("smooth", point), read_variable(bound), transcribed(body))
            if asked is None:  # an argument is instead asked for at all points
                own = And(own, substitute(_nearby(_written_out(inner), x), {x: point}))
                inner = substitute(inner, {x: point})
    own = _need(own, written) if asked is None else TRUE
    return each_once(own, _for_all(variables, inner), *(_condition(arg, asked) for arg in outer))


def _one_step(condition: Term) -> Term | None:
    """What a domain's name, or a condition of a function at a point, stands for."""
    if condition.op == "call" and condition.data.is_domain:
        return substitute(
            condition.data.body, dict(zip(condition.data.parameters, condition.args, strict=True))
        )
    return inside(*condition.args)[0] if condition.op == "apply" and condition.args[0].op == "fn" else None


def _written_out(condition: Term) -> Term:
    if inner := condition.args[0] if condition.op == "need" else _one_step(condition):
        return _written_out(inner)
    if condition.op in ("and", "or", "forall"):
        return node(condition.op, *map(_written_out, condition.args), data=condition.data)
    return condition


def _nearby(condition: Term, x: Term, holds: bool = True) -> Term:
    """A condition at x under which `condition` holds in a neighbourhood of x, or else fails there."""
    op, args = condition.op, condition.args
    if x not in condition.free or (
        op == "smooth" and holds and args[1] is x and x not in opened(condition)[1][0].free
    ):
        return condition if holds else Not(condition)
    if op == "not":
        return _nearby(args[0], x, not holds)
    if op in ("and", "or"):
        return (And if (op == "and") == holds else Or)(*(_nearby(part, x, holds) for part in args))
    if op == "le" or (op == "eq" and not holds and is_number(args[0].sort)):
        return And(
            args[0] < args[1] if holds else Not(condition), *(Over(("smooth", x), x, side) for side in args)
        )
    return FALSE


def _of_name(written: Any, asked: _Asked) -> Term:
    signature, arguments = written.signature, [_condition(arg, asked) for arg in written.args]
    values = dict(zip(signature.parameters, transcribed(written).args, strict=True))
    points = _points_of(signature.sort, transcribed(written))
    parts = [_at(substitute(_domain(written.definition), values), points)] if asked is None else []
    if not signature.is_abbreviation:
        return _function_of(points, And(*parts, *map(_everywhere, arguments)))
    parts += [condition for condition in arguments if not _is_function(condition)]
    name, body = written.definition.equation.args
    partial = {x: c for x, c in zip(name.args, arguments, strict=True) if _is_function(c)}
    if partial:
        values |= {_where_defined(transcribed(x)): condition for x, condition in partial.items()}
        parts.append(_at(substitute(_condition(body, frozenset(partial)), values), points))
    return _function_of(points, each_once(*parts))


@cache
def _domain(definition: Any) -> Term:
    """Where a name is defined, in its own parameters. The condition gets a name too, which proofs pass on."""
    signature = definition.signature
    if definition.equation is None:
        return TRUE
    condition = _condition(definition.equation.args[1], None)
    if signature.recursive:
        ends = _need(FALSE, definition.equation)
        levels = TRUE if _is_valid(_written_out(condition)) else _at_every_level(signature, condition)
        condition = And(TRUE if _ends(signature) else ends, levels)
    if condition is TRUE or _is_function(condition):
        return condition
    parameters = tuple(x for x in signature.parameters if x in condition.free)
    return node(
        "need", Name(f"defined {signature.name}", parameters, lambda: condition, is_domain=True)(*parameters)
    )


def _ends(recursion: Name) -> bool:
    descent = axioms.definition(recursion(*recursion.parameters)).args[0].args[0]
    theorem = (found := termination(recursion)) and found.theorem
    return bool(theorem and theorem.conclusion is descent and not theorem.hypotheses | theorem.oracles)


def _is_valid(formula: Term) -> bool:
    """Whether the kernel proves it outright, as where a recursion tests each divisor before it divides."""
    theorem = (found := entails([], normal(formula), steps=QUICK_STEPS)) and restored(found, formula).theorem
    return bool(theorem and theorem.conclusion is formula and not theorem.hypotheses | theorem.oracles)


def _at_every_level(signature: Name, condition: Term) -> Term:
    """A recursion may reach any smaller first argument, and any value of another one that it changes."""
    calls = [term for term in subterms(signature.body) if term.data is signature]
    bound = {x for term in subterms(signature.body) if term.scoped for x in term.data}
    first, *others = signature.parameters
    changed = [
        x for i, x in enumerate(others, 1) if x in bound or any(call.args[i] is not x for call in calls)
    ]
    m = variable("?level", INTEGER)
    deeper = Implies(And(ZERO <= m, m < first), substitute(condition, {first: m}))
    return And(condition, _for_all([m, *changed], deeper))


@cache
def ranges(condition: Term) -> Term:
    """The part of a condition that puts the ends of intervals in order, and chances in [0, 1].

    Elsewhere the rules and the instances use conventional values, which a reader would not.
    """
    op, args = condition.op, condition.args
    if op == "need" and condition.data is None:
        values = dict(zip(args[0].data.parameters, args[0].args, strict=True))
        return substitute(ranges(args[0].data.body), values)
    if op == "need":
        return condition if _is_range(condition) else TRUE
    if op == "or":
        cases = [part for part in args if not _has_marks(part)]
        return Or(*cases, And(*(ranges(part) for part in args if part not in cases)))
    if op == "apply" and args[0].op == "fn":
        return ranges(inside(*args)[0])
    if op in ("and", "forall"):
        return And(*map(ranges, args)) if op == "and" else _for_all(condition.data, ranges(args[0]))
    return TRUE


@cache
def _has_marks(term: Term) -> bool:
    return term.op == "need" or any(map(_has_marks, term.args))
