"""The axioms: each is a formula in its parameters, which may be any terms of sorts that fit.

A law has a support, integrable functions, and a mean for every function (coq/theories/Laws.v). Over `uniform`
it is Lebesgue's, or else the value at the midpoint. Over `bind` and `product` it is always the iterated mean,
so a `bind` of laws that depend wildly on the first draw does not even measure its own points.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from lagreg.kernel.calculus import slope, smoothness
from lagreg.kernel.notation import (
    ONE,
    TRUE,
    ZERO,
    Agree,
    And,
    Between,
    Converges,
    Eq,
    Exists,
    Fn,
    ForAll,
    If,
    Implies,
    Not,
    Or,
    Over,
    Range,
    Within,
    arguments,
    law_of,
    wherever_used,
)
from lagreg.kernel.regularity import boundedness, composed, finite_laws, jumps, measurability, plain
from lagreg.kernel.terms import INTEGER, REAL, Term, node, number, require, substitute, subterms, variable

AXIOMS: dict[str, Callable[..., Term]] = {}
inverse, exp, log, power, Abs, Min, Max, floor = (
    partial(node, op) for op in ("inverse", "exp", "log", "power", "abs", "min", "max", "floor")
)
Point, Bernoulli, Uniform, Support, Finite = (
    partial(node, op) for op in ("point", "bernoulli", "uniform", "support", "finite")
)
PI, sin, cos = node("pi"), partial(node, "special", data="sin"), partial(node, "special", data="cos")
j, k, t, u = variable("$j", INTEGER), variable("$k", INTEGER), variable("$t", REAL), variable("$u", REAL)


def _axiom(formula: Callable[..., Term]) -> Any:
    AXIOMS[formula.__name__] = formula
    return formula


def _total(over: Range) -> Range:
    require(over[0] in ("sum", "integral", "mean"), "it must be a sum, an integral or a mean")
    return over


def _whole(*terms: Term) -> None:
    require(all(term.sort == INTEGER for term in terms), "it must be an integer")


# Logic, whole numbers and definitions


@_axiom
def extensionality(f: Term, g: Term) -> Term:
    return Implies(Agree(f, g), Eq(f, g))


@_axiom
def choice(p: Term, a: Term, b: Term) -> Term:
    return And(Implies(p, Eq(If(p, a, b), a)), Or(p, Eq(If(p, a, b), b)))


@_axiom
def discrete(m: Term, n: Term) -> Term:
    _whole(m, n)
    return Or(m <= n, n + ONE <= m)


@_axiom
def induction(p: Term, m: Term) -> Term:
    earlier = ForAll([j], Implies(And(m <= j, j < k), p(j)))
    return Implies(ForAll([k], Implies(And(m <= k, earlier), p(k))), ForAll([k], Implies(m <= k, p(k))))


@_axiom
def definition(call: Term) -> Term:
    """A recursion defines something if each call lowers the first argument, and keeps it nonnegative."""
    require(call.op == "call", "it is no name")
    name, ends = call.data, TRUE

    def descends(part: Term) -> Term:
        return And(ZERO <= part.args[0], part.args[0] < k) if part.data is name else TRUE

    if name.recursive:
        _whole(name.parameters[0])
        body = substitute(name.body, {name.parameters[0]: k})
        calls = wherever_used(body, descends, lambda term: any(part.data is name for part in subterms(term)))
        ends = ForAll([k, *name.parameters[1:]], calls)
    return Implies(ends, Eq(call, substitute(name.body, dict(zip(name.parameters, call.args, strict=True)))))


# Real numbers


@_axiom
def square(x: Term) -> Term:
    return ZERO <= x * x


@_axiom
def extremes(x: Term, y: Term) -> Term:
    return If(x <= y, And(Eq(Min(x, y), x), Eq(Max(x, y), y)), And(Eq(Min(x, y), y), Eq(Max(x, y), x)))


@_axiom
def modulus(x: Term) -> Term:
    return If(ZERO <= x, Eq(Abs(x), x), Eq(Abs(x), -x))


@_axiom
def whole_part(x: Term) -> Term:
    return And(floor(x) <= x, x < floor(x) + ONE)


@_axiom
def reciprocal(x: Term) -> Term:
    return If(Eq(x, ZERO), Eq(inverse(x), ZERO), Eq(x * inverse(x), ONE))


@_axiom
def exp_of_sum(x: Term, y: Term) -> Term:
    return Eq(exp(x + y), exp(x) * exp(y))


@_axiom
def exp_above_tangent(x: Term) -> Term:
    return And(ZERO < exp(x), Or(Eq(x, ZERO), ONE + x < exp(x)))


@_axiom
def logarithm(x: Term) -> Term:
    return And(Eq(log(exp(x)), x), Implies(ZERO < x, Eq(exp(log(x)), x)))


@_axiom
def real_power(x: Term, y: Term) -> Term:
    at_zero = Implies(And(Eq(x, ZERO), ZERO < y), Eq(power(x, y), ZERO))
    return And(Implies(ZERO < x, Eq(power(x, y), exp(y * log(x)))), at_zero)


@_axiom
def whole_power(x: Term, n: Term) -> Term:
    _whole(n)
    step = Eq(power(x, n + ONE), x * power(x, n))
    return Implies(ZERO <= n, And(step, Eq(power(x, -n), inverse(power(x, n)))))


@_axiom
def digits_of_pi() -> Term:
    low, high = (number(Fraction(314159265358979323846 + last, 10**20)) for last in (0, 1))
    return Between(low, PI, high)


@_axiom
def waves(x: Term) -> Term:
    starts = And(Eq(sin(ZERO), ZERO), Eq(cos(ZERO), ONE))
    return And(starts, Eq(sin(PI), ZERO), Implies(And(ZERO < x, x < PI), ZERO < sin(x)))


@_axiom
def arctangent() -> Term:
    return Eq(number(4) * Over(("integral", ZERO, ONE), t, inverse(ONE + t * t)), PI)


# Suprema and largest indices


@_axiom
def supremum(f: Term, p: Term, member: Term, bound: Term) -> Term:
    (x,) = arguments(f)
    least, exists = (node(op, f(x), p(x), data=(x,)) for op in ("sup", "has_sup"))
    above = [ForAll([x], Implies(p(x), f(x) <= end)) for end in (bound, least)]
    return Implies(And(substitute(p(x), {x: member}), above[0]), And(exists, least <= bound, above[1]))


@_axiom
def largest(p: Term, n: Term) -> Term:
    index = Over(("largest", n), j, p(j))
    last = ForAll([k], Implies(And(index < k, k <= n), Not(p(k))))
    return And(Between(ZERO, index, Max(n, ZERO)), Implies(ONE <= index, p(index)), last)


# Sums, integrals and means


def Extent(over: Range, x: Term) -> Term:
    """The range of a variable; that of an integral is half open, so that adjacent ones do not overlap."""
    return And(over[1] < x, x <= over[2]) if over[0] == "integral" else Within(over, x)


@_axiom
def congruence(over: Range, f: Term, g: Term) -> Term:
    (x,) = arguments(f)
    agree = ForAll([x], Implies(Extent(over, x), Eq(f(x), g(x))))
    return Implies(agree, Eq(Over(over, x, f(x)), Over(over, x, g(x))))


@_axiom
def constant(over: Range, c: Term, like: Term) -> Term:
    x, ends = variable("$x", like.sort), _total(over)[1:]
    size = ONE if over[0] == "mean" else Max(ends[1] - ends[0] + (ONE if over[0] == "sum" else ZERO), ZERO)
    return And(Converges(over, x, c), Eq(Over(over, x, c), size * c))


@_axiom
def scaling(over: Range, c: Term, f: Term) -> Term:
    (x,) = arguments(f)
    return Eq(Over(_total(over), x, c * f(x)), c * Over(over, x, f(x)))


@_axiom
def linearity(over: Range, f: Term, c: Term, g: Term) -> Term:
    (x,) = arguments(f)
    exist, whole = And(Converges(_total(over), x, f(x)), Converges(over, x, g(x))), f(x) + c * g(x)
    splits = Eq(Over(over, x, whole), Over(over, x, f(x)) + c * Over(over, x, g(x)))
    return Implies(exist, And(Converges(over, x, whole), splits))


@_axiom
def nonnegative(over: Range, f: Term) -> Term:
    (x,) = arguments(f)
    return Implies(ForAll([x], Implies(Extent(_total(over), x), ZERO <= f(x))), ZERO <= Over(over, x, f(x)))


@_axiom
def positive(over: Range, f: Term) -> Term:
    (x,), ends = arguments(f), _total(over)[1:]
    filled = TRUE if over[0] == "mean" else ends[0] <= ends[1] if over[0] == "sum" else ends[0] < ends[1]
    is_positive = ForAll([x], Implies(Within(over, x), ZERO < f(x)))
    return Implies(And(filled, is_positive), ZERO < Over(over, x, f(x)))


@_axiom
def widening(over: Range, f: Term, low: Term, high: Term) -> Term:
    (x,), (kind, start, end) = arguments(f), _total(over)
    wide, cut = (kind, low, high), If(Extent(over, x), f(x), ZERO)
    inside = And(low <= start, end <= high, Converges(over, x, f(x)))
    return Implies(inside, And(Converges(wide, x, cut), Eq(Over(wide, x, cut), Over(over, x, f(x)))))


@_axiom
def reindexing(over: Range, f: Term, scale: Term, shift: Term) -> Term:
    (x,), (kind, low, high) = arguments(f), _total(over)
    if scale is number(-1):
        return Eq(Over(over, x, f(x)), Over((kind, shift - high, shift - low), x, f(shift - x)))
    ends = [end - shift if scale is ONE else (end - shift) * inverse(scale) for end in (low, high)]
    moved = Over((kind, *ends), x, f(scale * x + shift))
    return Implies(ZERO < scale, Eq(Over(over, x, f(x)), scale * moved))


@_axiom
def last_term(f: Term, m: Term, n: Term) -> Term:
    return Eq(Over(("sum", m, n), j, f(j)), If(m <= n, Over(("sum", m, n - ONE), j, f(j)) + f(n), ZERO))


def _iterated(outer: Range, inner: Range, f: Term) -> tuple[Term, Term]:
    x, y = arguments(f)
    return Over(_total(outer), x, Over(_total(inner), y, f(x, y))), Over(inner, y, Over(outer, x, f(x, y)))


@_axiom
def exchange(few: Range, other: Range, f: Term) -> Term:
    x, y = arguments(f)
    is_finite = TRUE if few[0] == "sum" else Finite(law_of(few))
    each = ForAll([x], Implies(Within(few, x), Converges(other, y, f(x, y))))
    exists = Converges(other, y, Over(few, x, f(x, y)))
    return Implies(And(is_finite, each), And(exists, Eq(*_iterated(few, other, f))))


@_axiom
def fubini(outer: Range, inner: Range, f: Term) -> Term:
    total, swapped = _iterated(outer, inner, f)
    return Implies(And(finite_laws(plain(total)), boundedness(plain(total), frozenset())), Eq(total, swapped))


# Laws


def _binder(op: str, *parts: Term) -> Term:
    """The last part is a function, and the binder runs over its arguments."""
    *ranges, f = parts
    return node(op, f(*arguments(f)), *ranges, data=arguments(f))


Mean, Integrable, Measurable, Bind, Product = (
    partial(_binder, op) for op in ("mean", "integrable", "measurable", "bind", "product")
)


@_axiom
def point_mean(a: Term, f: Term) -> Term:
    return Eq(Mean(Point(a), f), f(a))


@_axiom
def bernoulli_mean(chance: Term, f: Term) -> Term:
    p = Min(ONE, Max(ZERO, chance))
    return Eq(Mean(Bernoulli(chance), f), p * f(ONE) + (ONE - p) * f(ZERO))


@_axiom
def uniform_mean(a: Term, b: Term, f: Term) -> Term:
    return Eq(Mean(Uniform(a, b), f), If(a < b, Over(("integral", a, b), t, f(t)) * inverse(b - a), f(a)))


@_axiom
def bind_mean(law: Term, then: Term, f: Term) -> Term:
    y = variable("$y", then.sort[2])
    return Eq(Mean(Bind(law, then), f), Over(("mean", law), y, Mean(then(y), f)))


def _redrawn(others: Term, i: Term, factor: Term, f: Term) -> Term:
    """The mean of f, with coordinate i drawn by itself and the rest from `others`."""
    x = variable("$x", others.sort[1])
    return Over(("mean", others), x, Over(("mean", factor(i)), t, f(Fn([k], If(Eq(k, i), t, x(k))))))


@_axiom
def last_coordinate(n: Term, factor: Term, f: Term) -> Term:
    law, fewer = Product(n, factor), Product(n - ONE, factor)
    return Eq(Mean(law, f), If(ONE <= n, _redrawn(fewer, n, factor, f), f(Fn([k], ZERO))))


@_axiom
def independence(n: Term, factor: Term, f: Term, i: Term) -> Term:
    law, is_finite = Product(n, factor), ForAll([j], Finite(factor(j)))
    return Implies(And(is_finite, Between(ONE, i, n)), Eq(Mean(law, f), _redrawn(law, i, factor, f)))


@_axiom
def support(law: Term, x: Term) -> Term:
    """The points whose neighbourhoods have positive probability."""
    points, args = Support(law, x), law.args
    if law.op == "point":
        return Eq(points, Agree(x, args[0]))
    if law.op == "bernoulli":
        return Eq(points, Or(And(Eq(x, ZERO), args[0] < ONE), And(Eq(x, ONE), ZERO < args[0])))
    if law.op == "uniform":
        return Eq(points, Between(args[0], x, Max(*args)))
    require(law.op in ("product", "bind"), "the support of this law is not known")
    then, y = Fn(law.data, args[0]), variable("$y", law.data[0].sort)
    if law.op == "product":
        return Eq(points, ForAll([y], If(Between(ONE, y, args[1]), Support(then(y), x(y)), Eq(x(y), ZERO))))
    if args[1].op == "bernoulli":
        return Eq(points, Or(*(And(Support(args[1], toss), Support(then(toss), x)) for toss in (ZERO, ONE))))
    return Implies(Finite(args[1]), Eq(points, Exists(y, And(Support(args[1], y), Support(then(y), x)))))


@_axiom
def finite(law: Term) -> Term:
    """When a law has finitely many outcomes."""
    if law.op in ("product", "bind"):
        each = ForAll(law.data, Finite(law.args[0]))
        return Implies(And(Finite(law.args[1]) if law.op == "bind" else TRUE, each), Finite(law))
    require(law.op in ("point", "bernoulli", "uniform"), "the outcomes of this law are not known")
    return Implies(law.args[1] <= law.args[0] if law.op == "uniform" else TRUE, Finite(law))


# That a mean or a supremum exists


@_axiom
def finitely_many_outcomes(law: Term, f: Term) -> Term:
    return Implies(Finite(law), Integrable(law, f))


@_axiom
def finitely_many_values(f: Term, p: Term, m: Term, n: Term) -> Term:
    _whole(m)
    few = ForAll([j], Implies(p(j), Between(m, j, n)))
    return Implies(And(p(m), few), node("has_sup", f(j), p(j), data=(j,)))


@_axiom
def domination(law: Term, f: Term, g: Term) -> Term:
    (x,) = arguments(f)
    is_below = ForAll([x], Implies(Support(law, x), Abs(f(x)) <= Abs(g(x))))
    return Implies(And(Measurable(law, f), Integrable(law, g), is_below), Integrable(law, f))


@_axiom
def integrable_is_measurable(law: Term, f: Term) -> Term:
    return Implies(Integrable(law, f), Measurable(law, f))


@_axiom
def coordinate(n: Term, factor: Term, i: Term) -> Term:
    law = Product(n, factor)
    x = variable("$x", law.sort[1])
    return Implies(ForAll([j], Measurable(factor(j), Fn([t], t))), Measurable(law, Fn([x], x(i))))


# Two independent draws. `Measurable(first, second, f)` speaks of the product of their σ-algebras.


def _of_sections(holds: Callable[..., Term], first: Term, second: Term, f: Term) -> Term:
    x, y = arguments(f)
    return ForAll([x], Implies(Support(first, x), holds(second, Fn([y], f(x, y)))))


@_axiom
def first_draw(first: Term, second: Term, f: Term) -> Term:
    (x,), y = arguments(f), variable("$y", second.sort[1])
    return Implies(Measurable(first, f), Measurable(first, second, Fn([x, y], f(x))))


@_axiom
def sections(first: Term, second: Term, f: Term) -> Term:
    (x, y), jointly = arguments(f), Measurable(first, second, f)
    each, exist = (_of_sections(holds, first, second, f) for holds in (Measurable, Integrable))
    inner = Implies(exist, Measurable(first, Fn([x], Mean(second, Fn([y], f(x, y))))))
    consequences = And(Measurable(second, first, Fn([y, x], f(x, y))), each, inner)
    return And(Implies(jointly, consequences), Implies(And(Finite(first), each), jointly))


def _absolutely(first: Term, second: Term, f: Term) -> Term:
    x, y = arguments(f)
    size = Fn([x], Mean(second, Fn([y], Abs(f(x, y)))))
    return And(_of_sections(Integrable, first, second, f), Integrable(first, size))


@_axiom
def absolute_fubini(first: Term, second: Term, f: Term) -> Term:
    (x, y), totals = arguments(f), _iterated(("mean", first), ("mean", second), f)
    orders = _absolutely(first, second, f), _absolutely(second, first, Fn([y, x], f(x, y)))
    exist = (node("integrable", *total.args, data=total.data) for total in totals)
    return Implies(And(Measurable(first, second, f), *orders), And(*exist, Eq(*totals)))


# These five take their hypothesis from the parts of f, as `regularity` and `calculus` compute it.


@_axiom
def composed_by_parts(f: Term, *laws: Term) -> Term:
    points = arguments(f)
    return Implies(composed(plain(f(*points)), points, laws), Measurable(*laws, f))


@_axiom
def measurable_by_parts(law: Term, f: Term) -> Term:
    (x,) = arguments(f)
    return Implies(measurability(plain(f(x)), frozenset([x]), x, law), Measurable(law, f))


@_axiom
def bounded_by_parts(law: Term, f: Term) -> Term:
    total = plain(Mean(law, f))
    return Implies(And(finite_laws(total), boundedness(total, frozenset())), Integrable(law, f))


@_axiom
def continuous_by_parts(f: Term) -> Term:
    points = arguments(f)
    body, moving = plain(f(*points)), frozenset(x for x in points if x.sort != INTEGER)
    require(not jumps(body, moving), "the function may jump")
    return Implies(ForAll(points, boundedness(body, moving) if moving else TRUE), node("continuous", f))


@_axiom
def smooth_by_parts(f: Term, a: Term) -> Term:
    body = plain(f(t))
    has_slope = Eq(Over(("derivative", a), t, body), substitute(slope(body, t), {t: a}))
    parts_are_smooth = substitute(smoothness(body, frozenset([t])), {t: a})
    return Implies(parts_are_smooth, And(Over(("smooth", a), t, body), has_slope))


# Calculus


@_axiom
def fundamental_theorem(f: Term, primitive: Term, a: Term, b: Term) -> Term:
    is_slope = And(Over(("smooth", u), t, primitive(t)), Eq(Over(("derivative", u), t, primitive(t)), f(u)))
    over = ("integral", a, b)
    increase = And(Converges(over, t, f(t)), Eq(Over(over, t, f(t)), primitive(b) - primitive(a)))
    return Implies(And(a <= b, ForAll([u], Implies(Between(a, u, b), is_slope))), increase)
