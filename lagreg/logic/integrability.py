"""Conditions under which a mean or an integral exists. Nothing is presumed of a law or a function."""

from collections.abc import Iterator
from functools import cache

from lagreg.logic.algebra import (
    absolute,
    both,
    either,
    implies,
    mul,
    need,
    negation,
    negative,
    operands,
)
from lagreg.logic.binders import (
    apply,
    bind,
    domain,
    finite,
    finite_if,
    for_all,
    opened,
    spelled_out,
    temporaries,
)
from lagreg.logic.conditions import differentiand, own_domain, smooth
from lagreg.logic.signs import at_most_one, sign
from lagreg.logic.terms import (
    BINDERS,
    BOOLEAN,
    FALSE,
    INTEGER,
    REAL,
    TRUE,
    Term,
    is_number,
    node,
    subterms,
)

_Moving = frozenset[Term]  # the variables that run over a continuum
_REGULAR = {
    *("variable", "add", "mul", "monomial", "inverse", "power", "exp", "log", "abs", "min", "max", "floor"),
    *("if", "le", "not", "and", "or", "fn", "sum", "integral", "mean", "largest"),
    *("point", "bernoulli", "uniform", "product", "bind"),
}


def law_of(total: Term) -> Term:
    """The law of a mean, or the uniform law on the interval of an integral."""
    return node("uniform", total.unscoped, ("law", REAL)) if total.op == "integral" else total.args[1]


def integrable(total: Term) -> Term:
    """That a mean or an integral exists: its body is measurable, and has a finite absolute mean."""
    variables, (body,) = opened(total)
    return bind("integrable", variables, body, law_of(total))


def continuous(function: Term) -> Term:
    """That a function is continuous in all its arguments together."""
    return TRUE if set(function.sort[1:]) == {INTEGER} else node("continuous", (function,), BOOLEAN)


def continuous_if(function: Term) -> Term:
    points = temporaries(function.sort[1:])
    body = apply(spelled_out(function), *points)
    moving = frozenset(x for x in points if x.sort != INTEGER)
    if function.op == "variable" or _jumps(body, moving):
        return FALSE
    return for_all(points, _bounded(body, moving))


def integrable_if(formula: Term) -> Iterator[Term]:
    """Conditions each of which shows that a mean exists, the simplest first."""
    (x,), (body,) = opened(formula)
    body, law = spelled_out(body), spelled_out(formula.args[1])
    if not _has_continuum(law):
        yield need(finite_if(law))
    yield bounded(bind("mean", [x], absolute(body), law))
    yield from _by_linearity(x, body, law)


def _by_linearity(x: Term, body: Term, law: Term) -> Iterator[Term]:
    def each(*parts: Term) -> Term:
        return both(*(need(bind("integrable", [x], part, law)) for part in parts))

    factors = operands("mul", body)
    if x in body.free and any(x not in factor.free for factor in factors):
        yield each(mul(*(factor for factor in factors if x in factor.free)))
        return
    for factor in factors:
        rest = mul(*(other for other in factors if other is not factor))
        steady = all(x not in arg.free for arg in (factor.args[:1] if factor.op == "if" else factor.unscoped))
        if factor.op == "add" or (factor.op in ("abs", "min", "max") and factor is body):
            yield each(*(mul(rest, part) for part in factor.args))
        elif factor.op == "if" and steady:
            then, otherwise = (each(mul(rest, branch)) for branch in factor.args[1:])
            yield both(implies(factor.args[0], then), either(factor.args[0], otherwise))
        elif factor.op in ("sum", "mean") and steady:
            (y,), (inner,) = opened(factor)
            few = need(finite_if(factor.args[1])) if factor.op == "mean" else TRUE
            yield both(few, for_all([y], implies(domain(factor, y), each(mul(rest, inner)))))
        elif _has_bounded_values(factor, x):
            yield both(measurable(factor, x, law), each(rest))


def _has_bounded_values(term: Term, x: Term) -> bool:
    if term.op == "if":
        return all(_has_bounded_values(branch, x) for branch in term.args[1:])
    decays = term.op == "exp" and sign(negative(term.args[0]))
    return x not in term.free or at_most_one(term) or bool(decays)


def measurable(term: Term, x: Term, law: Term) -> Term:
    """A condition under which the term is a measurable function of x, drawn from `law`."""

    def visit(part: Term, moving: _Moving) -> Term:
        if part.free.isdisjoint(moving):
            return TRUE
        if part.op in BINDERS:
            variables, scoped = opened(part)
            now = moving.union(variables) if _sets_moving(part, moving) else moving
            few = _finite_laws(part.args[1]) if part.op in ("mean", "bind") else TRUE
            inner = [few, for_all(variables, both(*(visit(arg, now) for arg in scoped)))]
        else:
            inner = []
        regular = both(_regular(part, moving), *inner, *(visit(arg, moving) for arg in part.unscoped))
        if regular is TRUE or part.op != "apply" or part.free & moving != {x}:
            return regular
        return either(regular, need(bind("integrable", [x], part, law)))

    return visit(spelled_out(term), frozenset([x]))


@cache
def bounded(total: Term) -> Term:
    """A condition under which the integrands of `total` are measurable, and bounded in all its variables.

    Intervals are compact, and so are products of them. So it is enough that what is inverted, or put under
    a logarithm or a power, either takes finitely many values or is continuous and inside the domain.
    """
    return both(_finite_laws(total), _bounded(spelled_out(total), frozenset()))


def _finite_laws(term: Term) -> Term:
    laws = (x for x in subterms(term, under_binders=True) if x.op == "variable" and x.sort[0] == "law")
    return both(*(need(finite(x)) for x in laws))


@cache
def _has_continuum(term: Term) -> bool:
    if term.op == "call" and term.data.is_abbreviation and _has_continuum(term.data.expansion):
        return True
    return term.op in ("uniform", "integral") or any(map(_has_continuum, term.args))


def _regular(term: Term, moving: _Moving) -> Term:
    """A condition under which the term's own operation is measurable, and bounded on compact sets."""
    if term.op == "apply":
        head, *args = term.args
        moves = [arg.sort != INTEGER and not arg.free.isdisjoint(moving) for arg in args]
        if not any(moves):
            return TRUE
        if not head.free.isdisjoint(moving):
            return need(FALSE)
        points = iter(variables := temporaries([x for x, m in zip(head.sort[1:], moves, strict=True) if m]))
        section = apply(head, *(next(points) if m else arg for arg, m in zip(args, moves, strict=True)))
        return either(need(continuous(head)), need(continuous(bind("fn", variables, section))))
    if term.op == "derivative":
        x, body, _ = differentiand(term)
        return both(*(for_all([x], need(smooth(body, y))) for y in {x, *body.free & moving}))
    if term.op == "special":
        is_regular = term.data.__name__ in ("sin", "cos")
    elif term.op in ("forall", "eq"):  # an uncountable conjunction need not be measurable
        is_regular = term.data[0].sort == INTEGER if term.op == "forall" else is_number(term.args[0].sort)
    else:
        is_regular = term.op in _REGULAR
    return TRUE if is_regular else need(FALSE)


def _bounded(term: Term, moving: _Moving) -> Term:
    moves = not term.free.isdisjoint(moving)
    if not moves and not _has_continuum(term):
        return TRUE
    inner = [_bounded(arg, moving) for arg in term.unscoped]
    if term.op == "if" and term.args[0].free.isdisjoint(moving):
        inner[1:] = implies(term.args[0], inner[1]), implies(negation(term.args[0]), inner[2])
    if moves:
        inner.append(_regular(term, moving))
    if term.op in BINDERS:
        variables, scoped = opened(term)
        now = moving.union(variables) if _sets_moving(term, moving) else moving
        # A range that jumps is not closed, so that a pole may lie at its edge.
        closed = not any(_jumps(arg, moving) or _loses_outcomes(arg, moving) for arg in term.unscoped)
        body = both(*(_bounded(arg, now) for arg in scoped))
        inner.append(for_all(variables, implies(domain(term, variables[0]) if closed else TRUE, body)))
        inner.append(_finite_laws(term.args[1]) if term.op in ("mean", "bind") else TRUE)
    if term.op in ("inverse", "log", "power") and any(_varies(arg, moving) for arg in term.args):
        inner.append(need(FALSE if _jumps(term, moving) else own_domain(term)))
    return both(*inner)


def _loses_outcomes(term: Term, moving: _Moving) -> bool:
    """Whether it is a law with a coin whose chance moves, and so may reach 0."""
    coins = (part for part in subterms(term, under_binders=True) if part.op == "bernoulli")
    return term.sort[0] == "law" and not term.free.isdisjoint(moving) and any(coins)


def _sets_moving(binder: Term, moving: _Moving) -> bool:
    """Whether the binder's own variable runs over a continuum."""
    if binder.op in ("mean", "bind"):
        return _has_continuum(binder.args[1]) or _moves_point(binder.args[1], moving)
    return binder.op == "integral" or (binder.op == "derivative" and not binder.free.isdisjoint(moving))


def _moves_point(law: Term, moving: _Moving) -> bool:
    """Whether the values drawn from `law`, and not only their probabilities, depend on `moving`."""
    if law.op in ("point", "call"):
        return not law.free.isdisjoint(moving)
    return any(_moves_point(arg, moving) for arg in law.args if arg.sort[0] == "law")


def _varies(term: Term, moving: _Moving) -> bool:
    """False if `moving` only chooses a branch or an integer, so that the term takes finitely many values."""
    if term.free.isdisjoint(moving) or term.op == "floor":
        return False
    if term.op == "fn" or _sets_moving(term, moving):  # a choice at each of infinitely many points
        return True
    return term in moving or any(_varies(arg, moving) for arg in term.args[term.op == "if" :])


@cache
def _jumps(term: Term, moving: _Moving) -> bool:
    """False only if the term is continuous in `moving`; for a law, also in its own draws."""
    if term.free.isdisjoint(moving) and term.sort[0] != "law":
        return False
    if term.op in ("if", "floor", "largest") and not term.args[0].free.isdisjoint(moving):
        return True
    inner = moving.union(term.data) if _sets_moving(term, moving) else moving
    return any(_jumps(arg, inner) for arg in term.scoped) or any(_jumps(arg, moving) for arg in term.unscoped)
