"""Bound variables: making and opening binders, substitution, and the laws that means range over."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import count

from lagreg.logic import algebra
from lagreg.logic.algebra import (
    add,
    at_most,
    below,
    between,
    both,
    choice,
    either,
    equal,
    implies,
    is_evident,
    maximum,
    minimum,
    mul,
    need,
    negation,
    subtract,
)
from lagreg.logic.terms import (
    BINDERS,
    BOOLEAN,
    INTEGER,
    ONE,
    REAL,
    SEQUENCE,
    TRUE,
    ZERO,
    Signature,
    Sort,
    Term,
    is_number,
    node,
    variable,
)

_temporary_names = count()


def temporaries(sorts: Sequence[Sort]) -> list[Term]:
    """Variables that occur nowhere yet, to be bound again before anyone else sees them."""
    return [variable(f"?{next(_temporary_names)}", sort) for sort in sorts]


def _renamed(term: Term, names: Mapping[Term, Term], done: dict[Term, Term]) -> Term:
    if term.free.isdisjoint(names):
        return term
    if term not in done:
        args = tuple(_renamed(arg, names, done) for arg in term.args)
        done[term] = names.get(term) or node(term.op, args, term.sort, term.data)
    return done[term]


def bind(op: str, variables: Sequence[Term], *args: Term) -> Term:
    """The binder `op` over `variables`. Bound names come from the nesting depth, so none can clash."""
    if (simpler := _without_binder(op, variables, args)) is not None:
        return simpler
    scoped, unscoped = args[: BINDERS[op]], args[BINDERS[op] :]
    height = max(arg.height for arg in scoped)
    names = {old: variable(f"#{height}.{i}", old.sort) for i, old in enumerate(variables)}
    sorts: dict[str, Sort] = {
        "fn": ("function", *(bound.sort for bound in variables)),
        **dict.fromkeys(["forall", "integrable", "has_sup"], BOOLEAN),
        "largest": INTEGER,
        "sum": args[0].sort,
        "product": ("law", SEQUENCE),
        "bind": args[0].sort,
    }
    body = (_renamed(arg, names, {}) for arg in scoped)
    return node(op, (*body, *unscoped), sorts.get(op, REAL), tuple(names.values()))


def _without_binder(op: str, variables: Sequence[Term], args: Sequence[Term]) -> Term | None:
    body = args[0]
    if op in ("forall", "mean") and variables[0] not in body.free:
        return body
    if op == "integrable" and (variables[0] not in body.free or finite_if(args[1]) is TRUE):
        return TRUE
    if op in ("sum", "integral") and body is ZERO:
        return ZERO
    if op == "fn" and body.op == "apply" and list(body.args[1:]) == list(variables):
        function = body.args[0]
        same_sort = function.sort == ("function", *(bound.sort for bound in variables))
        return function if same_sort and function.free.isdisjoint(variables) else None
    return _mean_by_law(variables[0], body, args[1]) if op == "mean" else None


def _mean_by_law(point: Term, body: Term, law: Term) -> Term | None:
    match law.op:
        case "point":
            return substitute(body, {point: law.args[0]})
        case "bernoulli":
            p = minimum(ONE, maximum(ZERO, law.args[0]))
            success, failure = (substitute(body, {point: outcome}) for outcome in (ONE, ZERO))
            return add(mul(p, success), mul(subtract(ONE, p), failure))
        case "if":
            return choice(law.args[0], *(bind("mean", [point], body, branch) for branch in law.args[1:]))
        case "bind":
            (first,), (second_law,) = opened(law)
            return bind("mean", [first], bind("mean", [point], body, second_law), law.args[1])
    return None


def at(binder: Term, *values: Term) -> tuple[Term, ...]:
    """The scoped arguments of a binder, with `values` for its variables."""
    return tuple(substitute(arg, dict(zip(binder.data, values, strict=True))) for arg in binder.scoped)


def opened(binder: Term) -> tuple[list[Term], tuple[Term, ...]]:
    variables = temporaries([bound.sort for bound in binder.data])
    return variables, at(binder, *variables)


def apply(function: Term, *args: Term) -> Term:
    if function.op == "fn":
        return at(function, *args)[0]
    if function.op == "if":
        return choice(function.args[0], *(apply(branch, *args) for branch in function.args[1:]))
    return node("apply", (function, *args), REAL)


def for_all(variables: Sequence[Term], formula: Term) -> Term:
    for bound in reversed(variables):
        formula = bind("forall", [bound], formula)
    return formula


def agree(left: Term, right: Term) -> Term:
    """Two numbers are equal, or two functions are equal at every argument."""
    if is_number(left.sort):
        return equal(left, right)
    points = temporaries(left.sort[1:])
    return for_all(points, equal(apply(left, *points), apply(right, *points)))


def finite(law: Term) -> Term:
    """That a law has finitely many outcomes."""
    return TRUE if finite_if(law) is TRUE else node("finite", (law,), BOOLEAN)


@cache
def finite_if(law: Term) -> Term:
    """A condition under which a law has finitely many outcomes, by its shape."""
    match law.op:
        case "point" | "bernoulli":
            return TRUE
        case "uniform":
            return at_most(law.args[1], law.args[0])
        case "if":
            return choice(law.args[0], *map(finite_if, law.args[1:]))
        case "product" | "bind":
            variables, (inner,) = opened(law)
            first = finite_if(law.args[1]) if law.op == "bind" else TRUE
            return both(first, for_all(variables, finite_if(inner)))
        case "call":
            return finite_if(expansion(law))
    return node("finite", (law,), BOOLEAN)


def support(law: Term, point: Term) -> Term:
    """That each neighbourhood of the point has positive probability."""
    match law.op:
        case "point":
            return agree(point, law.args[0])
        case "bernoulli":
            possible = (ZERO, below(law.args[0], ONE)), (ONE, below(ZERO, law.args[0]))
            return either(*(both(equal(point, y), TRUE if is_evident(c) else c) for y, c in possible))
        case "uniform":
            return between(law.args[0], point, maximum(*law.args))
        case "if":
            return choice(law.args[0], *(support(branch, point) for branch in law.args[1:]))
        case "product":
            (i,), (factor,) = opened(law)
            entry = apply(point, i)
            inside = between(ONE, i, law.args[1])
            return for_all([i], choice(inside, support(factor, entry), equal(entry, ZERO)))
        case "bind" if law.args[1].op == "bernoulli":
            return either(
                *(both(support(law.args[1], y), support(at(law, y)[0], point)) for y in (ZERO, ONE))
            )
        case "bind":
            (first,), (second_law,) = opened(law)
            reached = both(support(law.args[1], first), support(second_law, point))
            # After a draw from a continuum, what is reached may have no probability, or not be closed.
            unknown = node("support", (law, point), BOOLEAN)
            return choice(finite_if(law.args[1]), negation(for_all([first], negation(reached))), unknown)
    return node("support", (law, point), BOOLEAN)


def surely(law: Term, point: Term, formula: Term) -> Term:
    """That the formula holds of each point that a draw from `law` can reach."""
    if point not in formula.free:
        return formula
    if law.op == "point":
        return substitute(formula, {point: law.args[0]})
    if law.op == "bind":
        (first,), (second_law,) = opened(law)
        return surely(law.args[1], first, surely(second_law, point, formula))
    return for_all([point], implies(support(law, point), formula))


def domain(binder: Term, point: Term) -> Term:
    """The values of its variable on which a binder's value depends."""
    match binder.op:
        case "sum" | "integral":
            return between(binder.args[1], point, binder.args[2])
        case "largest" | "product":
            return between(ONE, point, binder.args[1])
        case "mean" | "bind" | "integrable":
            return support(binder.args[1], point)
    return TRUE


def extent(binder: Term, point: Term) -> Term:
    """Like `domain`, but half open for an integral, so that adjacent intervals do not overlap."""
    if binder.op == "integral":
        return both(below(binder.args[1], point), at_most(point, binder.args[2]))
    return domain(binder, point)


_CONSTRUCTORS: dict[str, Callable[..., Term]] = {
    **{name: getattr(algebra, name) for name in ("add", "mul", "inverse", "power", "exp", "log", "floor")},
    "abs": algebra.absolute,
    "min": minimum,
    "max": maximum,
    "if": choice,
    "le": at_most,
    "eq": equal,
    "not": negation,
    "and": both,
    "or": either,
    "apply": apply,
    "support": support,
    "finite": finite,
}


def rebuilt(term: Term, args: Sequence[Term]) -> Term:
    """A node that is no binder, over new arguments."""
    if term.op == "monomial":
        return mul(*[args[0]] * term.data)
    if term.op == "need":
        return need(args[0], term.data)
    if term.op in _CONSTRUCTORS:
        return _CONSTRUCTORS[term.op](*args)
    return node(term.op, tuple(args), term.sort, term.data)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Simultaneous substitution. Each value must fit the sort of its variable."""
    done = dict(values)

    def visit(part: Term) -> Term:
        if part.free.isdisjoint(values):
            return part
        if part not in done and part.op in BINDERS:
            variables = temporaries([bound.sort for bound in part.data])
            inner = {**values, **dict(zip(part.data, variables, strict=True))}
            scoped = (substitute(arg, inner) for arg in part.scoped)
            done[part] = bind(part.op, variables, *scoped, *map(visit, part.unscoped))
        elif part not in done:
            done[part] = rebuilt(part, [visit(arg) for arg in part.args])
        return done[part]

    return visit(term)


def mapped(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with `change` applied to each argument, under its binder if it is one."""
    if term.op in BINDERS:
        variables, scoped = opened(term)
        return bind(term.op, variables, *map(change, (*scoped, *term.unscoped)))
    return rebuilt(term, [change(arg) for arg in term.args]) if term.args else term


def expansion(call: Term) -> Term:
    """What a defined name stands for at these arguments."""
    return substitute(call.data.expansion, dict(zip(call.data.parameters, call.args, strict=True)))


_SIGNATURES: dict[Term, frozenset[Signature]] = {}


def signatures(term: Term) -> frozenset[Signature]:
    """The named terms that occur in `term`."""
    if term not in _SIGNATURES:
        own = frozenset([term.data] if term.op == "call" else [])
        _SIGNATURES[term] = own.union(*map(signatures, term.args))
    return _SIGNATURES[term]


@lru_cache(maxsize=1 << 16)
def unfolded(term: Term, names: frozenset[Signature]) -> Term:
    """The term with each of `names` replaced by what it stands for."""
    if signatures(term).isdisjoint(names):
        return term
    if term.op == "call" and term.data in names:
        return unfolded(expansion(term), names)
    return mapped(term, lambda part: unfolded(part, names))


@cache
def _abbreviations(term: Term) -> frozenset[Signature]:
    own = frozenset(name for name in signatures(term) if name.is_abbreviation)
    return own.union(*(_abbreviations(name.expansion) for name in own))


def spelled_out(term: Term) -> Term:
    """The term with every name unfolded that can be."""
    return unfolded(term, _abbreviations(term))
