"""Equations in Coq with their proofs, and those that substitution needs."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from lagreg.coq.syntax import Expr, fun, local, name, remembered, rewritten
from lagreg.coq.terms import IZR, is_born_whole, natural, shape, translated, type_of, variables
from lagreg.kernel.terms import INTEGER, REAL, Sort, Term, widened


class Equation(NamedTuple):
    sort: Sort
    left: Expr
    right: Expr
    reason: Expr | None = None  # None if Coq sees no difference

    @property
    def proof(self) -> Expr:
        return self.reason or name("@eq_refl")(type_of(self.sort), self.left)

    def reversed(self) -> "Equation":
        reason = self.reason and name("@eq_sym")(type_of(self.sort), self.left, self.right, self.reason)
        return Equation(self.sort, self.right, self.left, reason)

    def then(self, other: "Equation") -> "Equation":
        reason = self.reason or other.reason
        if self.reason and other.reason:
            ends = self.left, self.right, other.right
            reason = name("@eq_trans")(type_of(self.sort), *ends, self.reason, other.reason)
        return Equation(self.sort, self.left, other.right, reason)

    def carry(self, proof: Expr) -> Expr:
        """From a proof of the left formula to one of the right."""
        return name("cast")(self.left, self.right, self.reason, proof) if self.reason else proof


def unchanged(term: Term, sort: Sort) -> Equation:
    return Equation(sort, translated(term, sort), translated(term, sort))


def congruent(sort: Sort, build: Callable[..., Expr], parts: Sequence[Equation]) -> Equation:
    """The parts are changed one at a time."""
    now = [part.left for part in parts]
    whole = Equation(sort, start := build(*now), start)
    for i, part in enumerate(parts):
        reason = None
        if part.reason:
            now[i] = local("place", type_of(part.sort))
            types, context = (type_of(part.sort), type_of(sort)), fun([now[i]], build(*now))
            reason = name("@f_equal")(*types, context, part.left, part.right, part.reason)
        now[i] = part.right
        whole = whole.then(Equation(sort, whole.right, build(*now), reason))
    return whole


def abstracted(bound: Sequence[Term], body: Equation) -> Equation:
    """Between two functions, from their values at these variables."""
    for x in reversed(bound):
        (point,), types = variables([x]), (type_of(x.sort), type_of(body.sort))
        sides = fun([point], body.left), fun([point], body.right)
        reason = body.reason and name("same_values")(*types, *sides, fun([point], body.reason))
        body = Equation(("function", body.sort, x.sort), *sides, reason)
    return body


@remembered
def wholeness(term: Term) -> Equation:
    """From an integer term in Z to the same term in R."""
    sides = IZR(translated(term, INTEGER)), translated(term, REAL)
    if is_born_whole(term) or not term.args:
        return Equation(REAL, *sides)
    if term.op == "sum":
        (body, *ends), points = term.args, variables(term.data)
        summands = (fun(points, translated(body, sort)) for sort in (INTEGER, REAL))
        given = *(translated(end, INTEGER) for end in ends), *summands, fun(points, wholeness(body).proof)
        return Equation(REAL, *sides, name("whole_sum")(*given))
    parts = [part for part in shape(term, INTEGER).parts if part.sort == INTEGER]
    if term.op in ("add", "mul") and len(parts) == 1:
        return wholeness(parts[0])
    first = [natural(term.data)] if term.op == "monomial" else []
    first += [translated(term.args[0])] if term.op == "if" else []
    values = (translated(part, sort) for sort in (INTEGER, REAL) for part in parts)
    reasons = (wholeness(part).proof for part in parts)
    return Equation(REAL, *sides, name(f"whole_{term.op}")(*first, *values, *reasons))


def as_indices(left: Term, right: Term, reals: Equation) -> Equation:
    """An equation between two integer terms in Z, from that in R."""
    sides = translated(left, INTEGER), translated(right, INTEGER)
    if sides[0] is sides[1]:
        return Equation(INTEGER, *sides)
    between = wholeness(left).then(reals).then(wholeness(right).reversed())
    return Equation(INTEGER, *sides, between.reason and name("eq_IZR")(*sides, between.reason))


def _with_real(expr: Expr, index: Expr, real: Expr) -> Expr:
    old = IZR(index)
    return rewritten(expr, lambda part: real if part is old else None if index in part.free else part)


def substitution(body: Term, values: Mapping[Term, Term]) -> Equation:
    """From what Coq gets by putting the values into the body, to what the kernel gets.

    They differ where an integer variable stands in R: Coq has IZR (m + n), and the kernel IZR m + IZR n.
    """
    sort = widened(body.sort)
    expr, bound = translated(body, sort), variables(list(values))
    parts = [unchanged(value, x.sort) for x, value in values.items()]
    for x, value in values.items():
        if x.sort == INTEGER and wholeness(value).reason:
            real = local(("real", x), type_of(REAL))
            if real in (expr := _with_real(expr, translated(x, INTEGER), real)).free:
                bound.append(real)
                parts.append(wholeness(value))
    return congruent(sort, fun(bound, expr), parts)


def instance(proof: Expr, bound: Sequence[Term], body: Term, values: Sequence[Term]) -> Expr:
    """A proof of the body at the values, from one for all values of the variables."""
    pairs = list(zip(bound, values, strict=True))
    return substitution(body, dict(pairs)).carry(proof(*(translated(value, x.sort) for x, value in pairs)))
