"""Instances for hypotheses that random values do not meet.

A hypothesis that fails is solved for one of its variables, or one of them is drawn again, until all hold.
This only proposes: each instance is then tried like any other.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

import sympy
from flint import arb, fmpq

from lagreg.arithmetic.precision import precision
from lagreg.evidence.equations import Equation, Solved, solutions
from lagreg.evidence.families import any_value, derivative
from lagreg.evidence.interpreter import Interpreter, Scope
from lagreg.evidence.subjects import Instance, Part
from lagreg.evidence.trials import BITS, Values
from lagreg.evidence.values import Truth, Unresolved, fraction
from lagreg.kernel.terms import INTEGER, REAL, Term, is_number, number, subterms
from lagreg.logic.normal import normal
from lagreg.statements import forms
from lagreg.statements.reading import bound_variables, read
from lagreg.statements.writing import Writer

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_MOST, _MOVES, _PATIENCE = (
    60,
    60,
    50,
)  # instances; moves from one start; starts in a row that give nothing new
_STEPS, _ALL_STEPS = 20_000, 400_000  # of one evaluation, and of all
_ROOM = [Fraction(1), Fraction(1, 2), Fraction(9, 10), Fraction(11, 10), Fraction(2)]  # in an inequality
_OFFSETS = {
    INTEGER: (*range(9), 20, 100, -100),
    REAL: (0, fmpq(1, 100), 1, -1, fmpq(-99, 100), -2, fmpq(-5, 2), 300, -300),
}
_LISTED, _LISTS = 7, [(REAL, INTEGER), (REAL, INTEGER, INTEGER)]  # the length and sorts that are written out


class _FarSighted(Interpreter):
    """It tries an endless range at few points but far out, where a list has ended and a bound gives way."""

    def __init__(self, also: Sequence[Any] = (), is_watching: bool = False) -> None:
        super().__init__(_STEPS)
        self.also, self.is_watching = also, is_watching  # real points to try; whether to note those below
        self.reached: dict[str, Any] = {}  # the real arguments at which functions were applied

    def _apply(self, term: Term, scope: Scope) -> Any:
        for argument, sort in zip(term.args[1:], term.args[0].sort[2:], strict=True):
            if sort == REAL and self.is_watching:
                point = self.value(argument, scope)
                self.reached[str(point)] = point
        return super()._apply(term, scope)

    def at(self, term: Term, instance: Instance) -> Any:
        """None if it has no value."""
        with precision(BITS), suppress(Exception):  # an evaluator need not expect such values
            values = Values(instance, self)
            return self.value(term, {x: values[x] for x in term.free})
        return None

    def _candidates(self, binder: Term, condition: Term, scope: Scope) -> tuple[Iterable[Any], bool]:
        points, is_complete = super()._candidates(binder, condition, scope)
        if is_complete:
            return points, True
        first, *_, last = points = list(points)
        self._spend(len(points))
        far = [first + offset for offset in _OFFSETS[binder.data[0].sort]]
        also = self.also if binder.data[0].sort == REAL else ()
        return [*also, *far, points[len(points) // 2], last], False


@dataclass(frozen=True, eq=False)
class _Demand:
    """One relation in the hypotheses, with the quantifiers and premises around it from the outside in."""

    written: Any
    around: tuple[Any, ...]

    @cached_property
    def formula(self) -> Term:
        whole = self.written
        for outer in reversed(self.around):
            whole = (forms.ForAll if outer[1:] else forms.Implies)(*outer, whole)
        return read(whole)

    @cached_property
    def solutions(self) -> list[Equation]:
        if not (sides := Part(self.written).sides):
            return []
        bound = [x for *names, _ in self.around for each in names for x in bound_variables(each)]
        return solutions(sides, bound, [read(outer[-1]) for outer in self.around], self.formula.free)


def _demands(written: Any, around: tuple[Any, ...] = ()) -> Iterator[_Demand]:
    if isinstance(written, forms.And | sympy.And):
        for part in written.args:
            yield from _demands(part, around)
    elif isinstance(written, forms.ForAll | forms.Implies | sympy.Implies):
        yield from _demands(written.args[-1], (*around, written.args[:-1]))
    else:
        yield _Demand(written, around)


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value


class _Fitter:
    def __init__(self, claim: Claim) -> None:
        self.claim, self.random, self.steps = claim, Random(0), 0
        given = [*(written for written, _ in claim.hypotheses), claim.informative]
        self.given = list(_demands(forms.And(*given)))
        self.premises = [
            list(_demands(forms.And(*each))) for each in dict.fromkeys(p.premises for p in claim.parts)
        ]
        self.variables = sorted(
            {*claim.variables.values(), *read(claim.informative).free}, key=lambda x: x.data
        )
        terms = subterms(*(demand.formula for demand in self.given))
        self.marks = sorted(term.data for term in terms if term.op == "number")
        self.known: dict[Any, Any] = {}

    def involved(self, term: Term, instance: Instance) -> list[Term]:
        """Its variables, and those that their values are written in."""
        found = [x for x in self.variables if x in term.free]
        for x in found:
            value = instance[x.data]
            inner = [each.free for each in value.equations] if isinstance(value, Solved) else []
            inner += [read(value).free] if isinstance(value, sympy.Basic) else []
            found += [y for y in self.variables if y not in found and any(y in free for free in inner)]
        return found

    def value(self, term: Term, instance: Instance) -> Any:
        key = (term, *(instance[x.data] for x in self.involved(term, instance)))
        if key not in self.known:
            self.known[key] = (interpreter := _FarSighted()).at(term, instance)
            self.steps += interpreter.cost.steps + 5
        return self.known[key]

    def unmet(self, demands: Sequence[_Demand], instance: Instance) -> Iterator[_Demand]:
        for demand in demands:
            if (truth := self.value(demand.formula, instance)) is None or truth is Truth.FALSE:
                yield demand

    def drawn(self, x: Term, instance: Instance) -> Any:
        """Now and then it is another variable's value, or the derivative of that."""
        others = [instance.get(y.data) for y in self.variables if y.sort == x.sort and y is not x]
        other = self.random.choice(others or [None])
        if x.sort[-1] == REAL and type(other) is forms.Fn and self.random.random() < 0.5:
            with suppress(Exception):  # SymPy cannot differentiate a case distinction
                read(slope := derivative(other))
                return slope
        if isinstance(other, Fraction | tuple) and self.random.random() < 0.1:
            return other
        value, old = any_value(x.sort, self.marks, self.random), instance.get(x.data)
        return (
            replace(old, otherwise=value) if isinstance(old, Solved) and self.random.random() < 0.8 else value
        )

    def solved(self, equation: Equation, is_exact: bool, instance: Instance) -> Any:
        x, old = equation.unknown, instance[equation.unknown.data]
        value = equation.value if is_exact else normal(number(self.random.choice(_ROOM)) * equation.value)
        if not is_number(x.sort):
            solved = old if isinstance(old, Solved) else Solved((), old)
            kept = [each for each in solved.equations if each.target is not equation.target]
            equations = sorted([replace(equation, value=value), *kept], key=lambda each: len(each.bound))
            return replace(solved, equations=tuple(equations))
        if is_exact and x.sort == REAL and x not in self.involved(value, instance):
            return Writer()(value) if value.op != "number" else value.data
        if (found := self.value(value, instance)) is None or not abs(found) < 10**30:
            return old
        rounded = Fraction(f"{float(found):.2g}") if isinstance(found, arb) else fraction(found)
        return rounded if x.sort == REAL else int(rounded) + self.random.randrange(2)

    def mended(self, demand: _Demand, instance: Instance) -> Instance:
        is_exact = isinstance(demand.written, sympy.Eq)
        if demand.solutions and self.random.random() < (0.7 if is_exact else 0.2):
            equation = self.random.choice(demand.solutions)
            return instance | {equation.unknown.data: self.solved(equation, is_exact, instance)}
        x = self.random.choice(self.involved(demand.formula, instance) or self.variables)
        return instance | {x.data: self.drawn(x, instance)}

    def settled(self, demands: Sequence[_Demand], instance: Instance) -> tuple[Instance, bool]:
        """Where the moves end, and whether all demands are met there."""
        unmet = list(self.unmet(demands, instance))
        for _ in range(_MOVES):
            if not unmet or self.steps > _ALL_STEPS:
                break
            moved = self.mended(self.random.choice(unmet), instance)
            allowed = len(unmet) + (self.random.random() < 0.1)
            if len(left := list(islice(self.unmet(demands, moved), allowed + 1))) <= allowed:
                instance, unmet = moved, left
        return instance, not unmet

    def table(self, f: Term, size: int, instance: Instance, *indices: Term) -> Any:
        if len(indices) < len(f.sort) - 2:
            return tuple(self.table(f, size, instance, *indices, number(i)) for i in range(1, size + 1))
        if not isinstance(entry := self.value(f(*indices), instance), int | fmpq):
            raise Unresolved("an entry is no fraction")
        return fraction(entry)

    def written_out(self, demands: Sequence[_Demand], instance: Instance) -> Instance:
        """With short lists, which can be read and typed, wherever they meet the demands too."""
        size = max([instance[x.data] for x in self.variables if x.sort == INTEGER], default=_LISTED)
        for x in self.variables:
            if isinstance(value := instance[x.data], Solved):
                bare = instance | {x.data: replace(value, otherwise=None)}
                is_same = self.outline(bare) == self.outline(instance)
                instance = bare if is_same and not any(self.unmet(demands, bare)) else instance
            for length in (size, size + 1) if 0 < size <= _LISTED and x.sort[1:] in _LISTS else ():
                with suppress(Unresolved):
                    listed = instance | {x.data: self.table(x, length, instance)}
                    if not any(self.unmet(demands, listed)):
                        instance = listed
                        break
        return {name: _as_lists(value) for name, value in instance.items()}

    def is_false_alarm(self, demands: Sequence[_Demand], instance: Instance) -> bool:
        """Whether the statement fails, but so does a hypothesis at the points that the statement looks at."""
        if (watch := _FarSighted(is_watching=True)).at(self.claim.conclusion, instance) is not Truth.FALSE:
            return False
        points = list(watch.reached.values())[:_LISTED]
        points += [self.value(x, instance) for x in self.variables if x.sort == REAL and points]
        truths = (_FarSighted(points).at(demand.formula, instance) for demand in demands if points)
        return any(truth is None or truth is Truth.FALSE for truth in truths)

    def outline(self, instance: Instance) -> str:
        """The values of the numbers and of the sides."""
        numbers = [x for x in self.variables if is_number(x.sort)]
        sides = [side for part in self.claim.parts for side in part.sides or ()]
        return str([self.value(term, instance) for term in (*numbers, *sides)])

    def instances(self) -> Iterator[Instance]:
        """Each differs from the earlier ones in a number, a list or a side."""
        instance: Instance = {}
        seen, idle = set[tuple[str, str]](), 0
        while self.variables and idle < _PATIENCE and self.steps <= _ALL_STEPS:
            idle, share = idle + 1, self.random.choice([0.3, 0.3, 0.3, 1])
            for x in self.variables:
                if x.data not in instance or self.random.random() < share:
                    instance = instance | {x.data: self.drawn(x, instance if share < 1 else {})}
                if (
                    x.sort == INTEGER and seen and idle > 3 and self.random.random() < 0.5
                ):  # small ones are used up
                    instance = instance | {x.data: self.random.randrange(40)}
            if any(value is None for value in instance.values()):
                return
            demands = [*self.given, *self.random.choice(self.premises)]
            instance, is_met = self.settled(demands, instance)
            if is_met and not self.is_false_alarm(demands, instance):
                plain = self.written_out(demands, instance)
                lists = [value for value in plain.values() if isinstance(value, list)]
                if (values := (str(lists), self.outline(instance))) not in seen:
                    seen.add(values)
                    idle = 0
                    yield plain


def fitted(claim: Claim) -> Iterator[Instance]:
    """Instances that seem to meet the claim's hypotheses, unless it has its own. They are always the same."""
    if not claim.instances:
        yield from islice(_Fitter(claim).instances(), _MOST)
