"""The condition under which a statement means something: no part of it is undefined.

It is taken from the statement as written, since a part may drop out of its normal form. For a function,
the condition is itself a function of the same arguments, so that it is asked only where it is applied.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import sympy

from lagreg.logic.algebra import (
    at_most,
    below,
    between,
    both,
    either,
    equal,
    implies,
    is_evident,
    need,
    negation,
)
from lagreg.logic.binders import (
    apply,
    bind,
    expansion,
    finite_if,
    for_all,
    mapped,
    spelled_out,
    substitute,
    surely,
    temporaries,
)
from lagreg.logic.conditions import differentiand, smooth, terminates
from lagreg.logic.integrability import measurable
from lagreg.logic.needs import has_needs, unmarked
from lagreg.logic.scalars import in_domain
from lagreg.logic.solver import entails
from lagreg.logic.terms import (
    BOOLEAN,
    FALSE,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Signature,
    Sort,
    Term,
    is_number,
    node,
    subterms,
    variable,
)
from lagreg.statements import forms
from lagreg.statements.reading import read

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


def _is_function(term: Term) -> bool:
    return term.sort[0] == "function"


def _at(condition: Term, points: list[Term]) -> Term:
    return apply(condition, *points) if _is_function(condition) else condition


def _everywhere(condition: Term) -> Term:
    points = temporaries(condition.sort[1:]) if _is_function(condition) else []
    return for_all(points, _at(condition, points))


def _function_of(points: list[Term], condition: Term) -> Term:
    return condition if condition.free.isdisjoint(points) else bind("fn", points, condition)


def _points_of(sort: Sort) -> list[Term]:
    return temporaries(sort[1:]) if sort[0] == "function" else []


def _where_defined(x: Term) -> Term:
    return variable(f"!defined {x.data}", x.sort)


@cache
def _condition(written: sympy.Basic, asked: _Asked) -> Term:
    if asked is not None and not written.has(*asked):
        return TRUE
    if written.is_Atom:
        return TRUE if asked is None else _where_defined(read(written))
    if isinstance(written, forms.BINDING):
        return _of_binder(written, asked)
    if hasattr(written, "definition"):
        return _of_name(written, asked)
    match type(written), written.args:
        case forms.Apply, (head, *args):
            here = _at(_condition(head, asked), [read(arg) for arg in args])
            return both(here, *(_everywhere(_condition(arg, asked)) for arg in args))
        case forms.If, (test, *branches):
            points = _points_of(read(written).sort)
            then, otherwise = (_at(_condition(branch, asked), points) for branch in branches)
            cases = both(implies(read(test), then), either(read(test), otherwise))
            return _function_of(points, both(_condition(test, asked), cases))
        case sympy.Piecewise, _:
            return _condition(forms.as_if(written), asked)
        case forms.Implies | sympy.Implies, (premise, conclusion):
            return both(_condition(premise, asked), implies(read(premise), _condition(conclusion, asked)))
        case forms.And | sympy.And | forms.Or | sympy.Or, parts:
            # A part that settles the whole excuses those after it. The parts that need nothing come first.
            condition, is_or = TRUE, isinstance(written, forms.Or | sympy.Or)
            for part in sorted(parts, key=lambda part: _condition(part, None) is not TRUE)[::-1]:
                settles = read(part) if is_or else negation(read(part))
                condition = both(_condition(part, asked), either(settles, condition))
            return condition
    own = need(_own_domain(written), Purpose(written)) if asked is None else TRUE
    return both(own, *(_everywhere(_condition(arg, asked)) for arg in written.args))


def _own_domain(written: sympy.Basic) -> Term:
    match type(written), [read(arg) for arg in written.args]:
        case sympy.log, [x]:
            return below(ZERO, x)
        case sympy.Pow, [base, exponent] if exponent.sort == REAL and is_evident(below(ZERO, exponent)):
            return at_most(ZERO, base)
        case sympy.Pow, [base, exponent] if exponent.op != "number" or exponent.sort == REAL:
            return in_domain(node("power", (base, exponent), REAL))
        case sympy.Pow, [base, exponent] if exponent.data < 0:
            return negation(equal(base, ZERO))
        case sympy.zeta, [order, *shift]:
            return both(negation(equal(order, ONE)), *(below(ZERO, a) for a in shift))
        case sympy.polylog, [order, x]:
            return either(below(x, ONE), both(at_most(x, ONE), below(ONE, order)))
        case forms.Bernoulli, [chance]:
            return between(ZERO, chance, ONE)
        case forms.Uniform, [low, high]:
            return at_most(low, high)
    return TRUE


def _of_binder(written: Any, asked: _Asked) -> Term:
    kind, (bound, *outer, body) = type(written), written.args
    symbols = bound if isinstance(bound, sympy.Tuple) else [bound]
    x = (variables := [read(symbol) for symbol in symbols])[0]
    within = None if asked is None else asked.difference(symbols)
    if kind in forms.CONDITIONED:
        member, outer = read(outer[0]), []
        inner = both(_condition(written.args[1], within), implies(member, _condition(body, within)))
    else:
        inner = _condition(body, within)
    own = TRUE
    match kind, [read(arg) for arg in outer]:
        case forms.Fn, _:
            return _function_of(variables, inner)
        case forms.Exists, _ if asked is None and not inner.free.isdisjoint(variables):
            witnessed = negation(for_all(variables, negation(both(read(body), unmarked(inner)))))
            return either(for_all(variables, inner), need(witnessed))
        case forms.Sup | forms.Inf, _:
            own = read(forms.SupExists(bound, written.args[1], body if kind is forms.Sup else -body))
        case forms.Sum, [low, high]:
            inner = implies(between(low, x, high), inner)
        case forms.Largest | forms.Product, [high]:
            inner = implies(between(ONE, x, high), inner)
        case forms.Integral, [low, high]:
            inner = implies(between(low, x, high), inner)
            own = both(at_most(low, high), read(forms.Integrable(bound, forms.Uniform(*outer), body)))
        case forms.Mean | forms.Integrable | forms.Bind, [law]:
            inner = surely(law, x, inner)
            if kind is forms.Mean:
                own = read(forms.Integrable(*written.args))
            elif kind is forms.Bind and finite_if(law) is not TRUE:
                own = either(need(finite_if(law)), measurable(read(body), x, law))
        case forms.Derivative, [point]:
            y, term, _ = differentiand(read(written))
            own = substitute(smooth(spelled_out(term), y), {y: point})
            if asked is None:  # an argument is instead asked for at all points
                own = both(own, substitute(_nearby(unmarked(inner), x), {x: point}))
                inner = substitute(inner, {x: point})
    own = need(own, Purpose(written)) if asked is None else TRUE
    return both(own, for_all(variables, inner), *(_condition(arg, asked) for arg in outer))


def _nearby(condition: Term, x: Term) -> Term:
    """A condition at x under which `condition` holds in a neighbourhood of x."""
    if x not in condition.free:
        return condition
    if condition.op in ("and", "or"):
        return mapped(condition, lambda part: _nearby(part, x))
    relation = condition.args[0] if condition.op == "not" else condition
    if relation.op not in ("le", "eq") or condition.op == "eq" or not is_number(relation.args[0].sort):
        return FALSE
    strict = below(*condition.args) if condition.op == "le" else condition
    return both(strict, *(smooth(spelled_out(side), x) for side in relation.args))


def _of_name(written: Any, asked: _Asked) -> Term:
    signature, arguments = written.signature, [_condition(arg, asked) for arg in written.args]
    values = dict(zip(signature.parameters, read(written).args, strict=True))
    points = _points_of(signature.sort)
    parts = [_at(substitute(_domain(written.definition), values), points)] if asked is None else []
    if not signature.is_abbreviation:
        return _function_of(points, both(*parts, *map(_everywhere, arguments)))
    parts += [condition for condition in arguments if not _is_function(condition)]
    name, body = written.definition.equation.args
    partial = {x: c for x, c in zip(name.args, arguments, strict=True) if _is_function(c)}
    if partial:
        values |= {_where_defined(read(x)): condition for x, condition in partial.items()}
        parts.append(_at(substitute(_condition(body, frozenset(partial)), values), points))
    return _function_of(points, both(*parts))


@cache
def _domain(definition: Any) -> Term:
    """Where a name is defined, in its own parameters. The condition gets a name too, which proofs pass on."""
    signature = definition.signature
    if definition.equation is None:
        return TRUE
    if signature.recursive and not entails([], terminates(signature)):
        return need(FALSE, Purpose(definition.equation))
    condition = _condition(definition.equation.args[1], None)
    if signature.recursive:
        condition = _at_every_level(signature, condition)
    if condition is TRUE or _is_function(condition):
        return condition
    parameters = tuple(x for x in signature.parameters if x in condition.free)
    name = Signature(f"defined {signature.name}", parameters, lambda: condition, BOOLEAN, is_domain=True)
    return need(node("call", parameters, BOOLEAN, name))


def _at_every_level(signature: Signature, condition: Term) -> Term:
    """A recursion may reach any smaller first argument, and any value of another one that it changes."""
    calls = [t for t in subterms(signature.expansion, under_binders=True) if t.data is signature]
    first, *others = signature.parameters
    changed = [x for i, x in enumerate(others, 1) if any(call.args[i] is not x for call in calls)]
    (m,) = temporaries([first.sort])
    deeper = implies(both(at_most(ZERO, m), below(m, first)), substitute(condition, {first: m}))
    return both(condition, for_all([m, *changed], deeper))


def ranges(condition: Term) -> Term:
    """The part of a condition that puts the ends of intervals in order, and chances in [0, 1].

    Elsewhere the rules and the instances use conventional values, which a reader would not.
    """
    if condition.op == "need":
        (part,), written = condition.args, getattr(condition.data, "written", None)
        if part.op == "call" and part.data.is_domain:
            return ranges(expansion(part))
        return condition if part.op != "integrable" and isinstance(written, _RANGED) else TRUE
    if condition.op == "or":
        cases = [part for part in condition.args if not has_needs(part)]
        return either(*cases, both(*(ranges(part) for part in condition.args if has_needs(part))))
    return mapped(condition, ranges) if condition.op in ("and", "forall") and has_needs(condition) else TRUE
