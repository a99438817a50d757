"""Evaluates terms from their definitions."""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, reduce
from typing import Any

import sympy
from flint import arb, fmpq

from lagreg.arithmetic import balls
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.audit.evidence import quadrature
from lagreg.audit.evidence.ranges import stated_limits
from lagreg.audit.evidence.values import (
    Assuming,
    Number,
    Table,
    Truth,
    Undefined,
    Unresolved,
    compared,
    exact,
)
from lagreg.audit.logic.terms import INTEGER, REAL, Term, is_number

Scope = dict[Term, Any]
ESTIMATED = "~"  # marks a value that is not certified
MAX_STEPS = 400_000
MAX_EXACT_BITS = 20_000
SPOT_CHECKS = 8


def _inverse(x: Number) -> Number:
    if x == 0:
        raise Undefined("division by zero")
    return 1 / x if isinstance(x, arb) else 1 / fmpq(x)


def _log(x: Number) -> Number:
    if x <= 0:
        raise Undefined("logarithm of a number that is not positive")
    return 0 if x == 1 else arb(x).log()


def _power(base: Number, exponent: Number) -> Number:
    whole = not isinstance(exponent, arb) and exponent.denominator == 1
    if (base == 0 and exponent < 0) or (base < 0 and not whole):
        raise Undefined("power outside its domain")
    if (
        isinstance(base, arb)
        or isinstance(exponent, arb)
        or max(abs(exponent.numerator), exponent.denominator) > 200
    ):
        return balls.power(arb(base), arb(exponent))
    if whole:
        return fmpq(base) ** int(exponent.numerator)
    # A rational root stays exact, so that ties are decided.
    root = fmpq(
        *(fmpq(part).p.root(int(exponent.denominator)) for part in (base.numerator, base.denominator))
    )
    if root ** int(exponent.denominator) == base:
        return root ** int(exponent.numerator)
    return arb(base) ** arb(exponent)


def _floor(x: Number) -> int:
    whole = x.floor().unique_fmpz() if isinstance(x, arb) else fmpq(x).floor()
    if whole is None:
        raise Unresolved("a ball straddles an integer")
    return int(whole)


def _least(x: Number, y: Number) -> Number:
    return x if x <= y else y if y <= x else arb(x).min(arb(y))


def _greatest(x: Number, y: Number) -> Number:
    return -_least(-x, -y)


def _bernoulli(p: Number) -> Callable[[int], list[tuple[Number, int]]]:
    chance = _least(_greatest(p, 0), 1)  # as the rules read it
    return lambda order: [(1 - chance, 0), (chance, 1)]


def _compact(value: Any) -> Any:
    """A fraction can double its length at each step of a recursion; a ball cannot."""
    too_long = type(value) in (int, fmpq) and fmpq(value).height_bits() > MAX_EXACT_BITS
    return arb(value) if too_long else value


_STRICT: dict[str, Callable[..., Any]] = {
    "add": lambda *terms: reduce(operator.add, terms),
    "mul": lambda *factors: reduce(operator.mul, factors),
    "exp": lambda x: 1 if x == 0 else arb(x).exp(),
    "min": _least,
    "max": _greatest,
    "le": lambda x, y: compared(x, y, equality=False),
    "apply": lambda function, *args: function(*args),
    "point": lambda value: lambda order: [(1, value)],
    "bernoulli": _bernoulli,
    "inverse": _inverse,
    "log": _log,
    "power": _power,
    "floor": _floor,
    "abs": abs,
    "pi": arb.pi,
    "not": Truth.negated,
}


@cache
def _exact(term: Term) -> Number:
    return exact(term.data)


class Interpreter:
    """Evaluates terms at one instance. `marks` gathers what the values rest on: estimates, and claims."""

    def __init__(self, max_steps: int = MAX_STEPS) -> None:
        self.marks: list[str] = []
        self.steps_left = max_steps
        self._known: dict[Any, tuple[Any, set[str], Any]] = {}

    def value(self, term: Term, scope: Scope) -> Any:
        op = term.op
        if op == "variable":
            return scope[term]
        if op == "number":
            return _exact(term)
        if op in _STRICT:
            return _STRICT[op](*[self.value(arg, scope) for arg in term.args])
        if op == "call":
            args = [self.value(arg, scope) for arg in term.args]
            return self._remembered(term.data, args, lambda: self._call(term, args))
        method = getattr(self, f"_{op}")
        if term.scoped:
            return self._remembered(term, [scope[x] for x in term.free], lambda: method(term, scope))
        return method(term, scope)

    def _remembered(self, what: Any, inputs: list[Any], compute: Callable[[], Any]) -> Any:
        key = (what, *[x if type(x) in (int, fmpq) else (id(x),) for x in inputs])
        if key not in self._known:
            self._spend(1)
            start = len(self.marks)
            # The inputs are kept so that their ids stay theirs.
            self._known[key] = _compact(compute()), set(self.marks[start:]), inputs
            del self.marks[start:]
        value, marks, _ = self._known[key]
        self.marks += marks
        return value

    def _memoised(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *points: self._remembered(function, list(points), lambda: function(*points))

    def _spend(self, steps: int) -> None:
        self.steps_left -= max(steps, 0)
        if self.steps_left < 0:
            self.steps_left += steps
            raise Unresolved("the instance is too large to evaluate from the definitions")

    def _call(self, term: Term, args: list[Any]) -> Any:
        signature = term.data
        if signature.evaluator:
            try:
                value = signature.evaluator(*args)
            except InputError as error:
                raise Unresolved(str(error)) from None
            if value is not NotImplemented:
                return self._received(value)
        if signature.body is None:
            raise Unresolved(f"{signature.name} cannot be evaluated here")
        return self.value(signature.body, dict(zip(signature.parameters, args, strict=True)))

    def _received(self, value: Any) -> Any:
        match value:
            case Assuming():
                self.marks += value.ids
                return self._received(value.value)
            case Enclosure():
                self.marks += [] if value.basis == "certified" else [ESTIMATED]
                return value.ball()
            case bool():
                return Truth.TRUE if value else Truth.FALSE
            case Fraction():
                return exact(value)
            case float():
                raise TypeError("an evaluator returned a float with no error bound; use Enclosure.around")
            case list():
                rows = [self._received(entry) for entry in value]
                return Table(tuple(getattr(row, "rows", row) for row in rows))
        return value

    def _body(self, binder: Term, scope: Scope, index: int = 0) -> Callable[..., Any]:
        body, variables = binder.args[index], binder.data
        return lambda *points: self.value(body, {**scope, **dict(zip(variables, points, strict=True))})

    def _limits(self, binder: Term, scope: Scope) -> list[Any]:
        return [self.value(arg, scope) for arg in binder.unscoped]

    def _indices(self, low: int, high: int) -> range:
        self._spend(high - low + 1)
        return range(low, high + 1)

    def _decided(self, truth: Truth) -> bool:
        if truth not in (Truth.TRUE, Truth.FALSE):
            raise Unresolved("a ball straddles a condition")
        return truth is Truth.TRUE

    def _monomial(self, term: Term, scope: Scope) -> Number:
        base = self.value(term.args[0], scope)
        return balls.power(base, arb(term.data)) if isinstance(base, arb) else base**term.data

    def _special(self, term: Term, scope: Scope) -> arb:
        symbols = sympy.symbols(f"x:{len(term.args)}")
        values = {x: self.value(arg, scope) for x, arg in zip(symbols, term.args, strict=True)}
        return balls.ball(term.data(*symbols, evaluate=False), values)

    def _if(self, term: Term, scope: Scope) -> Any:
        return self.value(term.args[1 if self._decided(self.value(term.args[0], scope)) else 2], scope)

    def _eq(self, term: Term, scope: Scope) -> Truth:
        if not is_number(term.args[0].sort):
            raise Unresolved("functions and laws cannot be compared")
        left, right = (self.value(arg, scope) for arg in term.args)
        return compared(left, right, equality=True)

    def _junction(self, parts: Iterable[Term], scope: Scope, deciding: Truth) -> Truth:
        """A part that decides the whole excuses the others from being defined."""
        truths, errors = [deciding.negated()], []
        for part in sorted(parts, key=lambda part: part.height):
            try:
                truths.append(self.value(part, scope))
            except (Undefined, Unresolved) as error:
                errors.append(error)
            if deciding in truths:
                return deciding
        if errors:
            raise errors[0]
        return min(truths) if deciding is Truth.FALSE else max(truths)

    def _and(self, term: Term, scope: Scope) -> Truth:
        return self._junction(term.args, scope, Truth.FALSE)

    def _or(self, term: Term, scope: Scope) -> Truth:
        return self._junction(term.args, scope, Truth.TRUE)

    def _fn(self, term: Term, scope: Scope) -> Callable[..., Number]:
        return self._memoised(self._body(term, scope))

    def _sum(self, term: Term, scope: Scope) -> Number:
        return sum(map(self._body(term, scope), self._indices(*self._limits(term, scope))))

    def _largest(self, term: Term, scope: Scope) -> int:
        meets = self._body(term, scope)
        return next(
            (j for j in reversed(self._indices(1, *self._limits(term, scope))) if self._decided(meets(j))), 0
        )

    def _integral(self, term: Term, scope: Scope) -> Number:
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
            return quadrature.average(body, fine)
        self.marks.append(ESTIMATED)
        return quadrature.estimate(quadrature.average(body, coarse), quadrature.average(body, fine))

    def _uniform(self, term: Term, scope: Scope) -> quadrature.Law:
        low, high = self._limits(term, scope)

        def atoms(order: int) -> quadrature.Atoms:
            self.marks += [] if high <= low else [ESTIMATED]  # nodes only stand in for the interval
            return quadrature.uniform(low, high, order)

        return atoms

    def _product(self, term: Term, scope: Scope) -> quadrature.Law:
        factors = list(map(self._body(term, scope), self._indices(1, *self._limits(term, scope))))
        return self._memoised(lambda order: quadrature.independent([factor(order) for factor in factors]))

    def _bind(self, term: Term, scope: Scope) -> quadrature.Law:
        (first,), then = self._limits(term, scope), self._body(term, scope)
        return self._memoised(lambda order: [(v * w, y) for v, x in first(order) for w, y in then(x)(order)])

    def _support(self, term: Term, scope: Scope) -> Truth:
        raise Unresolved("a support can be evaluated only as the range of a ForAll")

    def _candidates(self, binder: Term, condition: Term, scope: Scope) -> tuple[Iterable[Any], bool]:
        """Values of a bound variable that may meet `condition`, and whether those are all."""
        lows, highs = ([self.value(t, scope) for t in ts] for ts in stated_limits(binder.data[0], condition))
        low: Any = reduce(_STRICT["max"], lows) if lows else None
        high = reduce(_least, highs) if highs else None
        if binder.data[0].sort == INTEGER and lows and highs:
            return self._indices(-_floor(-low), _floor(high)), True
        if binder.data[0].sort not in (INTEGER, REAL):
            raise Unresolved("a quantifier over functions needs a definition with an evaluator")
        start = low if low is not None else high - SPOT_CHECKS if high is not None else 1
        if binder.data[0].sort == INTEGER:
            return self._indices(_floor(start), _floor(start) + SPOT_CHECKS), False
        width = high - start if high is not None else SPOT_CHECKS
        return [start + width * fmpq(k, SPOT_CHECKS) for k in range(SPOT_CHECKS + 1)], False

    def _forall(self, term: Term, scope: Scope) -> Truth:
        body, x = term.args[0], term.data[0]
        options = body.args if body.op == "or" else ()
        for excuse in (o.args[0] for o in options if o.op == "not" and o.args[0].op == "support"):
            if excuse.args[1] is x and x not in excuse.args[0].free:
                atoms = self.value(excuse.args[0], scope)(quadrature.COARSE)
                rest = [o for o in options if o.op != "not" or o.args[0] is not excuse]
                return min(self._junction(rest, {**scope, x: point}, Truth.TRUE) for _, point in atoms)
        points, complete = self._candidates(term, body, scope)
        truth = min(map(self._body(term, scope), points), default=Truth.TRUE)
        self.marks += [] if complete or truth is Truth.FALSE else [ESTIMATED]
        return truth

    def _sup(self, term: Term, scope: Scope) -> Number:
        raise Unresolved("a supremum needs a definition with an evaluator")
