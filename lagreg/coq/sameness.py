"""Proofs that terms are equal: where the kernel sees no difference, and where it rewrites."""

from collections.abc import Callable, Sequence

from lagreg.coq.equations import Equation, abstracted, as_indices, congruent, unchanged
from lagreg.coq.polynomials import Reflection, is_multiplied_out, is_redex, reduction
from lagreg.coq.propagation import Connectives, Untranslatable
from lagreg.coq.syntax import name, remembered
from lagreg.coq.terms import shape, translated, type_of
from lagreg.kernel.sameness import code, same
from lagreg.kernel.terms import BINDERS, BOOLEAN, INTEGER, REAL, Term, apart, inside, is_number, node, widened

_Join = Callable[[Term, Term], Equation]


def _opened(left: Term, right: Term) -> tuple[Sequence[Term], Term, Term]:
    """Two `fn`s at the same variables."""
    bound = left.data if left.data == right.data else apart(left.data, left.free | right.free)
    return bound, inside(left, *bound)[0], inside(right, *bound)[0]


def _are_alike(left: Term, right: Term) -> bool:
    if left.op != right.op or len(left.args) != len(right.args):
        return False
    if left.op in BINDERS:
        return [x.sort for x in left.data] == [x.sort for x in right.data]
    sorts = [[widened(arg.sort) for arg in term.args] for term in (left, right)]
    return left.data == right.data and sorts[0] == sorts[1]


def _by_parts(left: Term, right: Term, join: _Join) -> Equation:
    if left.op == "fn":
        bound, *bodies = _opened(left, right)
        return abstracted(bound, join(*bodies))
    sort = widened(left.sort)
    build, parts, sorts = shape(left, sort)
    pairs = zip(parts, shape(right, sort).parts, sorts, strict=True)
    changes = [as_indices(a, b, join(a, b)) if each == INTEGER else join(a, b) for a, b, each in pairs]
    return congruent(sort, build, changes)


def _swapped(term: Term) -> Equation:
    """From the term with its two arguments exchanged."""
    sort, inner = widened(term.sort), widened(term.args[0].sort)
    lemma = name("same_eq_swapped")(type_of(inner)) if term.op == "eq" else name(f"R{term.op}_comm")
    reason = lemma(*(translated(arg, inner) for arg in reversed(term.args)))
    return Equation(sort, translated(node(term.op, *term.args[::-1]), sort), translated(term, sort), reason)


@remembered
def equal(left: Term, right: Term) -> Equation:
    """Between two terms that are the same to the kernel. Numbers are taken in R."""
    if left is right:
        return unchanged(left, widened(left.sort))
    if not same(left, right):
        raise Untranslatable
    if _are_alike(left, right) and (left.op in BINDERS or all(map(same, left.args, right.args))):
        return _by_parts(left, right, equal)
    if is_redex(left):
        result, reduced = reduction(left)
        return reduced.then(equal(result, right))
    if is_redex(right):
        return equal(right, left).reversed()
    if is_multiplied_out(left) or is_multiplied_out(right):
        return Reflection(equal).identity(left, right)
    if left.sort == BOOLEAN and not (CONNECTIVES.is_atom(left) and CONNECTIVES.is_atom(right)):
        return CONNECTIVES.equivalence(left, right)
    if left.op != right.op or len(left.args) != 2:
        raise Untranslatable
    (a, b), (c, d) = left.args, right.args
    is_relation = left.op in ("le", "eq") and is_number(a.sort)
    if is_relation and same(b + c, d + a):
        gaps = Reflection(equal).identity(b + c, d + a)
        reason = name(f"same_{left.op}")(*(translated(x, REAL) for x in (a, b, c, d)), gaps.proof)
        return Equation(BOOLEAN, translated(left), translated(right), reason)
    if not same(b + d, c + a) if is_relation else not (same(a, d) and same(b, c)):
        raise Untranslatable
    return equal(left, node(right.op, d, c)).then(_swapped(right))


CONNECTIVES = Connectives(equal)


def rewriting(start: Term, goal: Term, equations: Sequence[tuple[Term, Term, Equation]]) -> Equation:
    """Between two terms that differ as the kernel's `rewrite` allows."""
    pairs = {(code(a), code(b)): (a, b, equation) for a, b, equation in equations}
    pairs = {(code(b), code(a)): (b, a, equation.reversed()) for a, b, equation in equations} | pairs

    @remembered
    def join(left: Term, right: Term) -> Equation:
        if same(left, right):
            return equal(left, right)
        if found := pairs.get((code(left), code(right))):
            return equal(left, found[0]).then(found[2]).then(equal(found[1], right))
        if not _are_alike(left, right):
            raise Untranslatable
        return _by_parts(left, right, join)

    return join(start, goal)
