"""Conditions on the parts of a term under which it is measurable, bounded or continuous.

`moving` is always the set of variables that run over a continuum. Any other bound variable takes finitely
many values, or is the argument of a function that is compared point by point. Sequences have the product
topology. Where `boundedness` holds, a term is measurable and locally bounded; it is also continuous unless
it `jumps`, and has finitely many values on a compact set unless it `_varies`.
"""

from functools import cache

from lagreg.kernel.calculus import is_wave, smoothness
from lagreg.kernel.notation import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    And,
    Fn,
    ForAll,
    If,
    Implies,
    InDomain,
    Need,
    Or,
    Over,
    Within,
    opened,
    range_of,
)
from lagreg.kernel.terms import BINDERS, INTEGER, Term, apart, inside, is_number, node, subterms, variable

_Moving = frozenset[Term]
_REGULAR = {
    *("variable", "add", "mul", "monomial", "inverse", "power", "exp", "log", "abs", "min", "max", "floor"),
    *("if", "le", "not", "and", "or", "fn", "sum", "integral", "mean", "largest"),
    *("point", "bernoulli", "uniform", "product", "bind"),
}


@cache
def plain(term: Term) -> Term:
    """The term with each `fn` applied, and each mean over a compound law taken a draw at a time."""
    term = node(term.op, *map(plain, term.args), data=term.data) if term.args else term
    if term.op == "apply" and term.args[0].op == "fn":
        return plain(inside(*term.args)[0])
    if term.op != "mean":
        return term
    (x,), (body, law) = term.data, term.args
    match law.op, law.args:
        case "point", (value,):
            return plain(inside(term, value)[0])
        case "bernoulli", (chance,):
            p = node("min", ONE, node("max", ZERO, chance))
            return plain(p * inside(term, ONE)[0] + (ONE - p) * inside(term, ZERO)[0])
        case "if", (condition, *laws):
            return plain(If(condition, *(Over(("mean", each), x, body) for each in laws)))
        case "bind", (_, first):
            (y,) = apart(law.data, term.free)
            return plain(Over(("mean", first), y, Over(("mean", inside(law, y)[0]), x, body)))
    return term


def finite_laws(term: Term) -> Term:
    """Nothing is known of the tails of a law that is only named, so it must have finitely many outcomes."""
    laws = [part for part in subterms(term) if part.sort[0] == "law"]
    if any(law.op in ("call", "apply") for law in laws):
        return Need(FALSE)
    return And(*(Need(node("finite", law)) for law in laws if law in term.free))


def measurability(term: Term, moving: _Moving, x: Term, law: Term) -> Term:
    """A condition under which the term is measurable in `moving`, where x is drawn from `law`."""
    if not (moving := moving & term.free):
        return TRUE
    if term is x:  # not every law measures its own points: a `bind` need not
        return Need(Over(("integrable", law), x, x) if is_number(x.sort) else node("finite", law))
    parts = [_regular(term, moving), *(measurability(arg, moving, x, law) for arg in term.unscoped)]
    if term.op in BINDERS:
        variables = apart(term.data, term.free | law.free | {x})
        now = moving.union(variables) if _sets_moving(term, moving) else moving
        inner = And(*(measurability(arg, now, x, law) for arg in inside(term, *variables)))
        parts.append(ForAll(variables, inner))
        parts.append(finite_laws(term.args[1]) if term.op in ("mean", "bind") else TRUE)
    if term.op == "apply" and is_number(term.sort) and moving == {x}:
        return Or(And(*parts), Need(Over(("integrable", law), x, term)))
    return And(*parts)


def composed(term: Term, points: tuple[Term, ...], laws: tuple[Term, ...]) -> Term:
    """A condition under which the term is measurable in draws from `laws`: mostly, that its operands are."""
    moving, taken = frozenset(points), term.free.union(points, *(law.free for law in laws))

    def operand(part: Term) -> Term:
        if part.free.isdisjoint(moving):
            return TRUE
        if part.sort[2:] == (INTEGER,):
            (j,) = apart([variable("$j", INTEGER)], taken)
            return ForAll([j], operand(part(j)))
        if is_number(part.sort):
            return Need(node("measurable", part, *laws, data=points))
        return composed(part, points, laws)

    if term.op in ("sum", "mean") and all(end.free.isdisjoint(moving) for end in term.unscoped):
        (y,), few = apart(term.data, taken), Need(node("finite", term.args[1])) if term.op == "mean" else TRUE
        return And(few, ForAll([y], Implies(Within(range_of(term), y), operand(*inside(term, y)))))
    is_operation = term.args and not term.scoped and isinstance(term.sort, str)
    return And(_regular(term, moving), *map(operand, term.args)) if is_operation else Need(FALSE)


@cache
def boundedness(term: Term, moving: _Moving) -> Term:
    """A condition under which the term and its integrands are measurable, and bounded on compact sets.

    Intervals are compact, and so are their products. So it is enough that what is inverted, or put under a
    logarithm or a power, either takes finitely many values or is continuous and inside the domain.
    """
    if not (moving := moving & term.free) and not has_continuum(term):
        return TRUE
    parts = [boundedness(arg, moving) for arg in term.unscoped]
    if term.op == "if" and term.args[0].free.isdisjoint(moving):
        parts[1:] = Implies(term.args[0], parts[1]), Or(term.args[0], parts[2])
    if term.op in BINDERS:
        variables, scoped = opened(term)
        now = moving.union(variables) if _sets_moving(term, moving) else moving
        # A range that jumps is not closed, so that a pole may lie at its edge.
        is_closed = not any(jumps(arg, moving) or _loses_outcomes(arg, moving) for arg in term.unscoped)
        guard = Within(range_of(term), variables[0]) if is_closed else TRUE
        parts.append(ForAll(variables, Implies(guard, And(*(boundedness(arg, now) for arg in scoped)))))
        parts.append(finite_laws(term.args[1]) if term.op in ("mean", "bind") else TRUE)
    if term.op in ("inverse", "log", "power") and any(_varies(arg, moving) for arg in term.args):
        parts.append(Need(FALSE if jumps(term, moving) else InDomain(term)))
    return And(_regular(term, moving) if moving else TRUE, *parts)


def _regular(term: Term, moving: _Moving) -> Term:
    """A condition under which the term's own operation is measurable, and bounded on compact sets."""
    if term.op == "apply":
        head, *args = term.args
        moves = [i for i, arg in enumerate(args) if arg.sort != INTEGER and not arg.free.isdisjoint(moving)]
        if not moves or not is_number(term.sort):
            return TRUE if is_number(term.sort) else Need(FALSE)
        points = apart([variable("$b", head.sort[2 + i]) for i in moves], term.free)
        section = Fn(points, head(*(points[moves.index(i)] if i in moves else a for i, a in enumerate(args))))
        fixed = [function for function in (head, section) if function.free.isdisjoint(moving)]
        return Or(Need(FALSE), *(Need(node("continuous", function)) for function in fixed))
    if term.op == "derivative":
        variables, (body,) = opened(term)
        return ForAll(variables, smoothness(body, moving.union(variables)))
    if term.op in ("forall", "eq"):  # an uncountable conjunction need not be measurable
        is_regular = term.data[0].sort == INTEGER if term.op == "forall" else is_number(term.args[0].sort)
        return TRUE if is_regular else Need(FALSE)
    return TRUE if term.op in _REGULAR or is_wave(term) else Need(FALSE)


@cache
def has_continuum(term: Term) -> bool:
    return term.op in ("uniform", "integral") or any(map(has_continuum, term.args))


def _loses_outcomes(term: Term, moving: _Moving) -> bool:
    """Whether it is a law with a coin whose chance moves, and so may reach 0."""
    moves = term.sort[0] == "law" and not term.free.isdisjoint(moving)
    return moves and any(part.op == "bernoulli" for part in subterms(term))


def _sets_moving(binder: Term, moving: _Moving) -> bool:
    """Whether the binder's own variable runs over a continuum."""
    if binder.op in ("mean", "bind"):
        return has_continuum(binder.args[1]) or _moves_point(binder.args[1], moving)
    return binder.op == "integral" or (binder.op == "derivative" and not binder.free.isdisjoint(moving))


def _moves_point(law: Term, moving: _Moving) -> bool:
    """Whether the values drawn from `law`, and not only their probabilities, depend on `moving`."""
    if law.op == "point":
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
def jumps(term: Term, moving: _Moving) -> bool:
    """False only if the term, where it is bounded, is continuous; for a law, also in its own draws."""
    if term.free.isdisjoint(moving) and term.sort[0] != "law":
        return False
    if term.op in ("if", "floor", "largest") and not term.args[0].free.isdisjoint(moving):
        return True
    inner = moving.union(term.data) if _sets_moving(term, moving) else moving
    return any(jumps(arg, inner) for arg in term.scoped) or any(jumps(arg, moving) for arg in term.unscoped)
