"""Functions that hypotheses define: by a formula, by a recurrence, or by the value of a total."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lagreg.evidence.interpreter import Interpreter
from lagreg.kernel.notation import ONE, ZERO, Eq, Fn, arguments
from lagreg.kernel.terms import BINDERS, INTEGER, REAL, Term, is_number, node, subterms, variable
from lagreg.logic.elementary import HALF
from lagreg.logic.normal import normal, substituted
from lagreg.logic.tidy import subtract
from lagreg.statements.writing import Writer

_STRIDE = 8  # a recurrence is worked out from so far below first, so that the stack stays short


def _otherwise(f: Term) -> Term:
    return variable(f"{f.data}_raw", f.sort)


@dataclass(frozen=True)
class Equation:
    """`target`, a variable or an application of one, is `value` for all `bound` that meet the conditions."""

    target: Term
    value: Term
    bound: tuple[Term, ...]
    conditions: tuple[Term, ...]

    @property
    def unknown(self) -> Term:
        return self.target.args[0] if self.target.args else self.target

    @cached_property
    def free(self) -> frozenset[Term]:
        everything = self.target.free.union(self.value.free, *(each.free for each in self.conditions))
        return everything - {*self.bound, _otherwise(self.unknown)}

    @cached_property
    def places(self) -> list[tuple[Term | None, Term]]:
        """Each argument as a bound variable, if it has one that no earlier argument has, plus the rest."""
        places, left = [], list(self.bound)
        for argument in self.target.args[1:]:
            x = next((x for x in left if x in argument.free), None)
            left = [other for other in left if other is not x]
            places.append((x, subtract(argument, x) if x else argument))
        return places

    @property
    def is_explicit(self) -> bool:
        """Whether the arguments give away all bound variables."""
        if {x for x, _ in self.places} - {None} != set(self.bound):
            return False
        return all(x is None or rest.free.isdisjoint(self.bound) for x, rest in self.places)

    def at(self, points: Sequence[Any], scope: dict[Term, Any], interpreter: Interpreter) -> Any:
        """None where it does not apply."""
        for (x, rest), point in zip(self.places, points, strict=True):
            offset = point - interpreter.value(rest, scope)
            if x:
                scope[x] = offset
            elif not offset == 0:  # noqa: SIM201, as a ball may be neither
                return None
        applies = all(interpreter.value(each, scope) for each in self.conditions)
        return interpreter.value(self.value, scope) if applies else None


@dataclass(frozen=True)
class Solved:
    """A function, as a value in an instance. The first equation that applies gives it."""

    equations: tuple[Equation, ...]
    otherwise: Any  # where none applies, and for f_raw in them; None stands for 0

    @property
    def start(self) -> Term:
        """The function whose values `otherwise` gives."""
        raw = _otherwise(f := self.equations[0].unknown)
        return raw if any(raw in each.value.free for each in self.equations) else f

    @property
    def written(self) -> list[Any]:
        return [Writer()(Eq(each.target, each.value)) for each in self.equations]

    def function(
        self, values: Mapping[Term, Any], otherwise: Callable[..., Any], interpreter: Interpreter
    ) -> Callable[..., Any]:
        f = self.equations[0].unknown
        is_recurrence = f.sort[2] == INTEGER and any(f in each.value.free for each in self.equations)

        @interpreter.memoised
        def solution(*points: Any) -> Any:
            if is_recurrence and points[0] > 2 * _STRIDE:
                solution(points[0] - _STRIDE, *points[1:])
            for each in self.equations:
                scope = {x: values[x] for x in each.free} | {_otherwise(f): otherwise}
                if (value := each.at(points, scope, interpreter)) is not None:
                    return value
            return otherwise(*points)

        return solution


def _with(term: Term, old: Term, new: Term) -> Term:
    if term is old or term.op in BINDERS or not term.args:
        return new if term is old else term
    return node(term.op, *(_with(arg, old, new) for arg in term.args), data=term.data)


def _is_later(one: Term, other: Term) -> bool:
    """Whether it is the same function at a larger index."""
    gaps = [subtract(a, b) for a, b in zip(one.args[1:], other.args[1:], strict=False)]
    return one.args[:1] == other.args[:1] and any(gap.op == "number" and gap.data > 0 for gap in gaps)


def _isolated(gap: Term, unknowns: frozenset[Term]) -> Iterator[tuple[Term, Term]]:
    """Each number in the gap, and its value at which the gap vanishes if it is linear in that."""
    parts = [part for part in subterms(gap, under_binders=False) if is_number(part.sort)]
    targets = [part for part in parts if (part.args[0] if part.op == "apply" else part) in unknowns]
    for target in targets:
        start, after = (normal(_with(gap, target, value)) for value in (ZERO, ONE))
        if target not in start.free and not any(_is_later(other, target) for other in targets):
            yield target, start * node("inverse", subtract(start, after))


def _smoothly(target: Term, value: Term, unknowns: frozenset[Term]) -> tuple[Term, Term]:
    """A curve is shifted to pass through a point. A jump there would escape every check of its shape."""
    f, *points = target.args or (target,)
    if not points or REAL not in f.sort[2:] or not target.free <= unknowns:
        return target, value
    raw = _otherwise(f)
    return f(*arguments(f)), raw(*arguments(f)) + value - raw(*points)


def _normalised(total: Term, wanted: Term, call: Term, bound: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """The function that is called within the total, scaled or shifted so that this has the value wanted."""
    f, *inner = call.args
    points = [x if x in bound else fresh for x, fresh in zip(inner, arguments(f), strict=True)]
    raw, now = _otherwise(f)(*points), substituted(total, {f: _otherwise(f)})
    ones, zeros = (substituted(total, {f: normal(Fn(arguments(f), each))}) for each in (ONE, ZERO))
    ratio = wanted * node("inverse", now)
    for value in (ratio * raw, node("power", ratio, HALF) * raw):
        yield f(*points), value
    yield f(*points), raw + (wanted - now) * node("inverse", ones - zeros)


def solutions(
    sides: Sequence[Term], bound: Sequence[Term], conditions: Sequence[Term], unknowns: frozenset[Term]
) -> list[Equation]:
    """Ways that may make the two sides equal. Whether one does is left to evaluation."""
    unknowns = unknowns.difference(bound)
    found = [_smoothly(*each, unknowns) for each in _isolated(subtract(*sides), unknowns)]
    for total, wanted in (sides, sides[::-1]):
        for call in subterms(total):
            is_inner = call.op == "apply" and not call.free <= unknowns.union(bound)
            if is_inner and call.args[0] in unknowns - wanted.free and is_number(call.sort):
                found += _normalised(total, wanted, call, bound)
    equations = (
        Equation(
            target,
            normal(value),
            (*bound, *sorted(target.free - unknowns - {*bound}, key=lambda x: x.data)),
            (*conditions,),
        )
        for target, value in found
    )
    return [each for each in equations if each.is_explicit]
