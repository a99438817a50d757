"""Evaluates terms from their definitions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from math import prod
from typing import Any

from flint import arb, fmpq

from lagreg.arithmetic import balls
from lagreg.evidence import quadrature
from lagreg.evidence.foreign import Door, as_given
from lagreg.evidence.operations import STRICT, compact, finite, floor, joined
from lagreg.evidence.ranges import stated_limits
from lagreg.evidence.trust import is_trusted
from lagreg.evidence.values import (
    ESTIMATED,
    Number,
    Structured,
    Table,
    Truth,
    Undefined,
    Unresolved,
    at_most,
    compared,
    exact,
    greatest,
    least,
)
from lagreg.kernel.terms import BINDERS, INTEGER, REAL, Term, is_number
from lagreg.logic.names import Name
from lagreg.logic.normal import normal
from lagreg.logic.tidy import height
from lagreg.statements.reading import SPECIAL

Scope = dict[Term, Any]
MAX_STEPS = 400_000
SPOT_CHECKS = 8
TOO_LARGE = "the instance is too large to evaluate from the definitions"
_FARTHER = (0, -1, 30, -30, 1000, -1000)  # for a variable with no limit at all
_EXACT = frozenset([int, fmpq])
_SERIES = 100  # steps for a polylogarithm, a zeta function or an integral
_FREE = 30_000  # chores. Beyond these, an instance may have as many as it may have steps
_VISIT, _CALL = 4, 6  # chores for a point at which a ForAll is checked, and for the use of a definition
_RUN = 64  # terms of a sum between two looks at its length


def _size(parameter: Term, value: Any) -> Any:
    return len(value.rows) if type(value) is Table else abs(value) if parameter.sort == INTEGER else 0


@cache
def _method(op: str) -> Any:
    return getattr(Interpreter, f"_{op}")


@cache
def _exact(term: Term) -> Number:
    return exact(term.data)


@dataclass
class Cost:
    steps: int = 0
    calls: int = 0  # of names and of library functions, which are the slower steps
    chores: int = 0  # what takes time but no step: recalling a value, listing or visiting an outcome
    too_large: bool = False  # it would have taken more steps than were allowed
    sizes: dict[str, int] = field(default_factory=dict)  # the largest that each evaluator's parameters had


@cache
def _property_in(formula: Term) -> Term | None:
    """A property that gives the formula, and whose value here depends on none of its bound variables."""
    if formula.op in ("forall", "or"):
        found = next(filter(None, map(_property_in, formula.args)), None)
        stays = found and (found.op == "continuous" or all(x.free <= formula.free for x in found.unscoped))
        return found if stays else None
    return formula if formula.op in ("continuous", "integrable", "measurable") else None


class Interpreter:
    """Evaluates terms at one instance. `marks` gathers what the values rest on: estimates, and claims.

    With `reach`, an evaluator is passed over wherever an argument exceeds the size given there.
    A `wary` interpreter passes over each evaluator that is not trusted, if there is a body to go by.
    """

    def __init__(
        self, max_steps: int = MAX_STEPS, reach: Mapping[str, int] | None = None, wary: bool = False
    ) -> None:
        self.marks: list[str] = []
        self.max_steps, self.reach, self.cost = max_steps, reach, Cost()
        self.wary, self.doubts = wary, False  # whether being wary makes a difference
        self._door = Door(self.marks)
        self._known: dict[Any, tuple[Any, Any, Any]] = {}

    def value(self, term: Term, scope: Scope) -> Any:
        op = term.op
        if op == "variable":
            return scope[term]
        if op == "number":
            return _exact(term)
        if op in STRICT:
            return STRICT[op](*self._values(term.args, scope))
        if op in BINDERS:
            return self._remembered(term, [scope[x] for x in term.free], _method(op), self, term, scope)
        return _method(op)(self, term, scope)

    def _values(self, terms: Iterable[Term], scope: Scope) -> list[Any]:
        values = []  # the busiest loop, and a comprehension would cost a call
        for term in terms:
            values.append(scope[term] if term.op == "variable" else self.value(term, scope))
        return values

    def _remembered(self, what: Any, inputs: Any, compute: Callable[..., Any], *arguments: Any) -> Any:
        key = (what, *[x if type(x) in _EXACT else (id(x),) for x in inputs])
        if (known := self._known.get(key)) is None:
            self._spend(1)
            start = len(self.marks)
            # The inputs are kept so that their ids stay theirs.
            known = self._known[key] = compact(compute(*arguments)), {*self.marks[start:]} or (), inputs
            del self.marks[start:]
        else:
            self._chores(1)
        self.marks += known[1]
        return known[0]

    def memoised(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *points: self._remembered(function, points, function, *points)

    def _afford(self, steps: int, chores: int = 0) -> None:
        if self.cost.steps + steps > self.max_steps or self.cost.chores + chores > self.max_steps + _FREE:
            self.cost.too_large = True
            raise Unresolved(TOO_LARGE)

    def _spend(self, steps: int) -> None:
        self._afford(steps)
        self.cost.steps += steps

    def _chores(self, count: int) -> None:
        self._afford(0, count)
        self.cost.chores += count

    def _paced(self, items: Sequence[Any]) -> Iterator[Any]:
        """Gives up early if the rest, at half the cost of the latest items, would exceed the budget."""
        done = 0
        while done < len(items):
            run, steps, chores = items[done : 2 * done + 4], self.cost.steps, self.cost.chores
            yield from run
            done += len(run)
            spent = self.cost.steps - steps, self.cost.chores - chores
            if done > len(run) and max(spent) > self.max_steps // 50:
                self._afford(*(each * (len(items) - done) // (2 * len(run)) for each in spent))

    def _add(self, term: Term, scope: Scope) -> Number:
        first, *others = self._values(term.args, scope)
        return sum(others, first)

    def _mul(self, term: Term, scope: Scope) -> Number:
        product, undefined = 1, None
        for factor in term.args:
            try:
                product *= self.value(factor, scope)
            except Undefined as error:
                undefined = error
        if undefined:
            undefined.excusable |= not abs(product) > 0
            raise undefined
        return product

    def _apply(self, term: Term, scope: Scope) -> Number:
        function, *points = self._values(term.args, scope)
        if type(function) is not Table and isinstance(function, Structured):
            self.cost.calls += 1
            return self._remembered(
                id(function), (function, *points), self._door.call, function, points, REAL
            )
        return function(*points)

    def _call(self, term: Term, scope: Scope) -> Any:
        args = self._values(term.args, scope)
        return self._remembered(term.data, args, self._named, term.data, args)

    def _admits(self, name: str, arguments: Scope) -> bool:
        """Also notes the sizes: of whole numbers, and the lengths of lists."""
        sizes = {f"{name} {x.data}": _size(x, value) for x, value in arguments.items()}
        if self.reach is not None and any(size > self.reach.get(at, 0) for at, size in sizes.items()):
            return False
        self.cost.sizes |= {at: max(size, self.cost.sizes.get(at, 0)) for at, size in sizes.items()}
        return True

    def _named(self, signature: Name, args: list[Any]) -> Any:
        self.cost.calls += 1
        self._chores(_CALL)
        scope = dict(zip(signature.parameters, args, strict=True))
        doubted = bool(signature.evaluator and signature.read_body and not is_trusted(signature.evaluator))
        self.doubts |= doubted
        if signature.evaluator and not (doubted and self.wary) and self._admits(signature.name, scope):
            given = as_given(args, [x.sort for x in scope])
            if (value := self._door.call(signature.evaluator, given, signature.sort)) is not NotImplemented:
                return value
        if signature.read_body is None:
            raise Unresolved(f"{signature.name} cannot be evaluated here")
        return self.value(normal(signature.body), scope)

    def _body(self, binder: Term, scope: Scope, index: int = 0) -> Callable[..., Any]:
        body, variables = binder.args[index], binder.data
        if len(variables) == 1:
            return lambda point: self.value(body, {**scope, variables[0]: point})
        return lambda *points: self.value(body, {**scope, **dict(zip(variables, points, strict=True))})

    def _limits(self, binder: Term, scope: Scope) -> list[Any]:
        return self._values(binder.unscoped, scope)

    def _indices(self, low: int, high: int) -> range:
        if isinstance(high - low, arb):
            raise Unresolved("a whole number is too long to write out")
        self._spend(max(high - low + 1, 0))
        return range(low, high + 1)

    def _monomial(self, term: Term, scope: Scope) -> Number:
        base = self.value(term.args[0], scope)
        return (
            balls.power(base, arb(term.data)) if isinstance(base, arb) and not base > 0 else base**term.data
        )

    def _special(self, term: Term, scope: Scope) -> arb:
        self._spend(0 if term.data in ("sin", "cos") else _SERIES)
        return finite(balls.FUNCTIONS[SPECIAL[term.data]](*map(arb, self._values(term.args, scope))))

    def _if(self, term: Term, scope: Scope) -> Any:
        return self.value(term.args[1 if self.value(term.args[0], scope) else 2], scope)

    def _eq(self, term: Term, scope: Scope) -> Truth:
        if not is_number(term.args[0].sort):
            raise Unresolved("functions and laws cannot be compared")
        left, right = self._values(term.args, scope)
        return compared(left, right, equality=True)

    def _junction(self, parts: Iterable[Term], scope: Scope, deciding: Truth) -> Truth:
        return joined(partial(self.value, scope=scope), sorted(parts, key=height), deciding)

    def _and(self, term: Term, scope: Scope) -> Truth:
        return self._junction(term.args, scope, Truth.FALSE)

    def _or(self, term: Term, scope: Scope) -> Truth:
        return self._junction(term.args, scope, Truth.TRUE)

    def _fn(self, term: Term, scope: Scope) -> Callable[..., Number]:
        function: Any = self.memoised(self._body(term, scope))
        function.written = term, scope  # for `formula_of`
        return function

    def _sum(self, term: Term, scope: Scope) -> Number:
        body, indices, total = self._body(term, scope), self._indices(*self._limits(term, scope)), 0
        if len(indices) <= _RUN:
            return sum(map(body, indices))
        for start in self._paced(range(0, len(indices), _RUN)):
            total = sum(map(body, indices[start : start + _RUN]), compact(total))
        return total

    def _largest(self, term: Term, scope: Scope) -> int:
        return next(
            filter(self._body(term, scope), reversed(self._indices(1, *self._limits(term, scope)))), 0
        )

    def _integral(self, term: Term, scope: Scope) -> Number:
        self._spend(_SERIES)
        self.marks.append(ESTIMATED)
        return quadrature.integral(self._body(term, scope), *self._limits(term, scope))

    def _derivative(self, term: Term, scope: Scope) -> Number:
        self.marks.append(ESTIMATED)
        return quadrature.derivative(self._body(term, scope), *self._limits(term, scope))

    def _mean(self, term: Term, scope: Scope) -> Number:
        (law,), body = self._limits(term, scope), self._body(term, scope)
        coarse, fine = law(quadrature.COARSE), law(quadrature.FINE)
        self._spend(len(fine))
        if len(coarse) == len(fine):
            try:
                return quadrature.average(body, self._paced(fine))
            except Undefined as error:
                error.excusable |= not all(weight > 0 or weight == 0 for weight, _ in fine)
                raise
        self.marks.append(ESTIMATED)
        return quadrature.estimate(*(quadrature.average(body, self._paced(each)) for each in (coarse, fine)))

    def _uniform(self, term: Term, scope: Scope) -> quadrature.Law:
        low, high = self._limits(term, scope)

        def atoms(order: int) -> quadrature.Atoms:
            self.marks += [] if high <= low else [ESTIMATED]  # nodes only stand in for the interval
            return quadrature.uniform(low, high, order)

        return atoms

    def _product(self, term: Term, scope: Scope) -> quadrature.Law:
        factors = list(map(self._body(term, scope), self._indices(1, *self._limits(term, scope))))

        def atoms(order: int) -> quadrature.Atoms:
            each = [factor(order) for factor in factors]
            self._afford(count := prod(map(len, each)))
            self._chores(count * (1 + len(each) // 4))
            return quadrature.independent(each)

        return self.memoised(atoms)

    def _bind(self, term: Term, scope: Scope) -> quadrature.Law:
        (first,), then = self._limits(term, scope), self._body(term, scope)

        def atoms(order: int) -> quadrature.Atoms:
            found: quadrature.Atoms = []
            for done, (v, x) in enumerate(outer := first(order), 1):
                found += [(v * w, y) for w, y in then(x)(order)]
                self._afford(len(found) * len(outer) // done)  # as many as there will be, at this rate
            self._chores(len(found))
            return found

        return self.memoised(atoms)

    def _support(self, term: Term, scope: Scope) -> Truth:
        raise Unresolved("a support can be evaluated only as the range of a ForAll")

    def _candidates(self, binder: Term, condition: Term, scope: Scope) -> tuple[Iterable[Any], bool]:
        """Values of a bound variable that may meet `condition`, and whether those are all."""
        try:
            lows, highs = (self._values(limits, scope) for limits in stated_limits(binder.data[0], condition))
        except Undefined:  # another condition may exclude this case
            lows = highs = []
        low: Any = reduce(greatest, lows) if lows else None
        high = reduce(least, highs) if highs else None
        if binder.data[0].sort == INTEGER and lows and highs:
            return self._indices(-floor(-low), floor(high)), True
        if binder.data[0].sort not in (INTEGER, REAL):
            raise Unresolved("a quantifier over functions needs a definition with an evaluator")
        start = low if low is not None else high - SPOT_CHECKS if high is not None else 1
        if binder.data[0].sort == INTEGER:
            return self._indices(floor(start), floor(start) + SPOT_CHECKS), False
        width = high - start if high is not None else SPOT_CHECKS
        return [start + width * fmpq(k, SPOT_CHECKS) for k in range(SPOT_CHECKS + 1)], False

    def _forall(self, term: Term, scope: Scope) -> Truth:
        body, x = term.args[0], term.data[0]
        if granted := _property_in(term):
            return _method(granted.op)(self, granted, scope)
        options = body.args if body.op == "or" else ()
        for excuse in (o.args[0] for o in options if o.op == "not" and o.args[0].op == "support"):
            if excuse.args[1] is x and x not in excuse.args[0].free:
                atoms = self.value(excuse.args[0], scope)(quadrature.COARSE)
                self._chores(_VISIT * len(atoms))
                rest = [o for o in options if o.op != "not" or o.args[0] is not excuse]
                return joined(
                    partial(self._junction, rest, deciding=Truth.TRUE),
                    ({**scope, x: point} for weight, point in atoms if at_most(weight, 0).negated()),
                    Truth.FALSE,
                )
        points, complete = self._candidates(term, body, scope)
        self._chores(0 if complete else _VISIT * SPOT_CHECKS)
        truth = joined(self._body(term, scope), points, Truth.FALSE)
        if complete or truth is Truth.FALSE:
            return truth
        for point in () if any(stated_limits(x, body)) else _FARTHER:
            with suppress(Unresolved, Undefined):
                if self._body(term, scope)(point) is Truth.FALSE:
                    return Truth.FALSE
        self.marks.append(ESTIMATED)
        return min(truth, Truth.TIGHT)  # so that its negation is not false

    def _sup(self, term: Term, scope: Scope) -> Number:
        raise Unresolved("a supremum needs a definition with an evaluator")

    def _granted(self, term: Term, scope: Scope) -> Truth:
        """No finite number of values shows such a property. It is taken to hold, which certifies nothing."""
        self.marks.append(ESTIMATED)
        return Truth.TIGHT

    _continuous = _has_sup = _granted

    def _is_finite(self, law: Term, scope: Scope) -> bool:
        start = len(self.marks)
        self.value(law, scope)(quadrature.COARSE)
        return ESTIMATED not in self.marks[start:]

    def _finite(self, term: Term, scope: Scope) -> Truth:
        return Truth.TRUE if self._is_finite(term.args[0], scope) else Truth.UNKNOWN

    def _integrable(self, term: Term, scope: Scope) -> Truth:
        return Truth.TRUE if all(self._is_finite(law, scope) for law in term.unscoped) else Truth.TIGHT

    _measurable = _integrable
