"""From approximate points to simple exact ones."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.parser import MAX_DIGITS
from lagreg.kernel.terms import Term
from lagreg.prover.core.reading import formula
from lagreg.prover.core.statements import Point, truth_on

_OPERATIONS = {"add": sp.Add, "mul": sp.Mul, "power": sp.Pow, "exp": sp.exp, "log": sp.log, "abs": sp.Abs}
_OPERATIONS |= {"min": sp.Min, "max": sp.Max, "floor": sp.floor}
PLAIN = tuple(map(sp.Rational, (0, 1, -1, 2, -2, "1/2", "-1/2", 3, -3, 10, -10, "1/10", "-1/10")))
_DECADES = (*range(1, 10), 12, 15, 20, 30, 50, 100, 200, 500, 1000)


def expression(term: Term, point: Point) -> sp.Expr:
    """The value of a term at a point, unevaluated: (10*x)^(10^9) alone would never end."""
    args = [expression(arg, point) for arg in term.args] if term.op != "if" else []
    match term.op:
        case "variable" | "pi":
            return point.get(term, sp.pi)
        case "number":
            return sp.Rational(term.data.numerator, term.data.denominator)
        case "monomial" | "inverse":
            return sp.Pow(*args, -1 if term.op == "inverse" else term.data, evaluate=False)
        case "if":
            holds = truth_on(formula(term.args[0]), {x: ball(value) for x, value in point.items()})
            return expression(term.args[1 if holds else 2], point)
    return _OPERATIONS[term.op](*args, evaluate=False)


def simplified(value: sp.Expr) -> sp.Expr:
    """A constant in SymPy's usual form, unless that might be too long to compute or to write out."""
    nodes = list(sp.preorder_traversal(value))
    exponents = [ball(node.exp) for node in nodes if isinstance(node, sp.Pow | sp.exp)]
    digits = sum(math.log10(abs(node.p) + node.q) for node in nodes if node.is_Rational)
    size = digits * math.prod(abs(k) for k in exponents if not abs(k) <= 1)
    return value.doit() if size < (MAX_DIGITS if all(k.is_integer() for k in exponents) else 100) else value


def rational(x: arb, digits: int) -> sp.Rational:
    """A simple fraction that agrees with x to about so many digits."""
    mantissa, exponent = x.mid().man_exp()
    exact = Fraction(int(mantissa)) * Fraction(2) ** int(exponent)
    decade = round(float(abs(x).log()) / math.log(10)) if exact else 0
    unit = Fraction(10) ** decade if abs(decade) > digits else 1
    return sp.Rational((exact / unit).limit_denominator(10**digits) * unit)


def as_fraction(value: sp.Expr) -> sp.Expr:
    """The short fraction that a constant such as log(16)/log(4) seems to be, or else the constant."""
    if value.is_Rational or not 1e-9 < abs(x := ball(value)) < 1e30:
        return value
    guess = rational(x, 3) if abs(x) < 1000 else sp.Integer(int((x + 0.5).mid().floor().unique_fmpz()))
    return guess if x.overlaps(ball(guess)) else value


def plainest(choices: Sequence[Sequence[sp.Expr]]) -> Iterator[tuple[sp.Expr, ...]]:
    """Each way to take one value from every list, those with early values first."""

    def with_total(rest: Sequence[Sequence[sp.Expr]], total: int) -> Iterator[tuple[sp.Expr, ...]]:
        if not rest:
            yield ()
        elif total <= sum(len(values) - 1 for values in rest):
            for rank in range(total if len(rest) == 1 else 0, min(total + 1, len(rest[0]))):
                yield from ((rest[0][rank], *others) for others in with_total(rest[1:], total - rank))

    for total in range(sum(len(values) - 1 for values in choices) + 1 if all(choices) else 0):
        yield from with_total(choices, total)


def rounder(value: sp.Expr) -> Iterator[sp.Expr]:
    """Numbers that are easier to read than a value, the easiest first."""
    ten, x = sp.Integer(10), ball(value)
    if value in PLAIN or not abs(decade := abs(x).log() / math.log(10)) < MAX_DIGITS - 20:
        return iter(())
    units = [ten ** (math.floor(float(decade)) - digits) for digits in range(-1, 12)]
    counts = [int((x / ball(unit)).mid().floor().unique_fmpz()) for unit in units]
    near = [(count + up) * unit for count, unit in zip(counts, units, strict=True) for up in (0, 1)]
    decades = [ten ** (k if decade > 0 else -k) * (1 if x > 0 else -1) for k in _DECADES]
    numbers = sorted(dict.fromkeys([*map(sp.Integer, range(4, 10)), *decades, *near]), key=_length)
    return iter([*PLAIN, *(each for each in numbers if _length(each) < _length(value))])


def _length(value: sp.Expr) -> float:
    """About how many digits a reader must take in. Final zeros count for little."""
    if not value.is_Rational:
        return len(str(value)) / 2
    parts = [str(abs(part)) for part in (value.p, value.q)]
    return sum(len(part.rstrip("0")) - (part.rstrip("0") == "1") + len(part) / 10 for part in parts)


def roundings(vector: Sequence[arb], constants: Sequence[sp.Expr] | None) -> Iterator[tuple[sp.Expr, ...]]:
    """Exact points near a vector, the simplest first. With `constants`, also those where a tie may lie."""
    for digits in (0, 1, 2, 3, 4, 6, 9, 13, 20, 30, 50, 90):
        yield tuple(rational(x, digits) for x in vector)
        if constants is not None and digits < 4:
            yield tuple(sp.S.Zero if abs(x) < 10.0 ** -(digits + 1) else rational(x, digits) for x in vector)
    if constants is not None:
        yield tuple(_closed_form(x, constants) for x in vector)


def _closed_form(x: arb, constants: Sequence[sp.Expr]) -> sp.Expr:
    """The nearest of some short forms, such as exp(1) or log(2): a strict claim may fail only there."""
    forms = [sp.S.Zero, rational(x, 1), *map(simplified, constants)]
    if 1e-3 < (size := abs(x)) < 1e4:
        sizes = [sp.sqrt(rational(size * size, 1)), sp.exp(rational(size.log(), 1))]
        sizes += [sp.log(rational(size.exp(), 1))] if size < 5 else []
        forms += [form if x > 0 else -form for form in sizes]
    return min(forms, key=lambda form: float(abs(ball(form) - x)) + 1e-9 * (not form.is_Rational))
