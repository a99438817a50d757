"""What the sign of a derivative says of a function, from the fundamental theorem of calculus."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from lagreg.kernel import axioms
from lagreg.kernel.calculus import slope, smoothness
from lagreg.kernel.notation import ONE, ZERO, And, Between, Eq, Fn, ForAll, Implies, Or, Over
from lagreg.kernel.terms import REAL, Term, number, substitute, variable
from lagreg.logic.facts import Fact, assumed, axiom, follows, for_each, instance, supposing

POINT = variable("?point", REAL)  # runs over a segment; it must not be free in the function or the ends
_T, _A, _B, _X, _WEIGHT = (variable(f"?{name}", REAL) for name in ("t", "a", "b", "x", "weight"))
_F, _SLOPE, _BEND = (variable(f"?{name}", ("function", REAL, REAL)) for name in ("f", "slope", "bend"))


def derived(f: Term) -> Term:
    """The derivative of a `fn` of one real."""
    return Fn(f.data, slope(f.args[0], f.data[0]))


def inside(a: Term, b: Term) -> Term:
    return And(a < POINT, POINT < b)


def _HasSlope(f: Term, rate: Term, a: Term, b: Term) -> Term:
    is_slope = Eq(Over(("derivative", POINT), _T, f(_T)), rate(POINT))
    return ForAll([POINT], Implies(Between(a, POINT, b), And(Over(("smooth", POINT), _T, f(_T)), is_slope)))


def throughout(condition: Term, show: Callable[[Fact], Fact]) -> Fact:
    """That what `show` makes of the condition holds at each POINT that meets it."""
    return for_each([POINT], supposing(condition, show(assumed(condition))))


def has_slope(f: Term, a: Term, b: Term, show: Callable[[Term, Fact], Fact]) -> Fact:
    """That `derived(f)` is the derivative from a to b. `show` proves a formula at a POINT between them."""
    needed = substitute(smoothness(f.args[0], frozenset(f.data)), {f.data[0]: POINT})
    within, there = _HasSlope(f, derived(f), a, b).args[0].args
    rule = axiom(axioms.smooth_by_parts, f, POINT)
    return throughout(within.args[0], lambda between: follows(there, rule, show(needed, between)))


def _narrowed(universal: Fact, condition: Term, *facts: Fact, at: Term = POINT) -> Fact:
    """What holds at each POINT under one condition holds at `at` under a stronger one."""
    there = instance(universal, at)
    needed, conclusion = there.formula.args
    return throughout(
        condition, lambda given: follows(conclusion, there, follows(needed.args[0], given, *facts))
    )


@cache
def _growth(strictly: bool) -> Fact:
    compare = Term.__lt__ if strictly else Term.__le__
    weighted = Fn([_T], _WEIGHT * _SLOPE(_T))
    signed = ForAll([POINT], Implies(inside(_A, _B), compare(ZERO, weighted(POINT))))
    has, order, sign = map(assumed, (_HasSlope(_F, _SLOPE, _A, _B), compare(_A, _B), signed))
    weakly = ForAll([POINT], Implies(inside(_A, _B), ZERO <= weighted(POINT)))
    weak = for_each([POINT], follows(weakly.args[0], instance(sign, POINT)))

    def gain(low: Term, high: Term, *reasons: Fact, compare: Callable[..., Term] = Term.__le__) -> Fact:
        over, slopes = ("integral", low, high), _narrowed(has, Between(low, POINT, high), order)
        theorem = axiom(axioms.fundamental_theorem, _SLOPE, _F, low, high)
        scaling = axiom(axioms.linearity, over, _SLOPE, _WEIGHT - ONE, _SLOPE)
        increase = follows(theorem.formula.args[1], theorem, slopes, follows(low <= high, order))
        return follows(compare(_WEIGHT * _F(low), _WEIGHT * _F(high)), increase, scaling, *reasons)

    def nonnegative(low: Term, high: Term, way: Term) -> tuple[Fact, Fact]:
        rule = axiom(axioms.nonnegative, ("integral", low, high), Fn([_T], weighted(way * _T)))
        return rule, _narrowed(weak, And(low < POINT, POINT <= high), order, at=way * POINT)

    # The axioms ask for the sign at an integral's upper end, so the last third is taken backwards.
    early, late = (_A + number(Fraction(k, 3)) * (_B - _A) for k in (1, 2))
    middle = nonnegative(early, late, ONE)
    if strictly:
        rule = axiom(axioms.positive, ("integral", early, late), weighted)
        middle = rule, _narrowed(sign, Between(early, POINT, late), order)
    backwards = axiom(axioms.reindexing, ("integral", late, _B), weighted, number(-1), ZERO)
    pieces = [
        gain(_A, early, *nonnegative(_A, early, ONE)),
        gain(early, late, *middle, order, compare=compare),
        gain(late, _B, backwards, *nonnegative(-_B, -late, number(-1))),
    ]
    fact = follows(compare(_WEIGHT * _F(_A), _WEIGHT * _F(_B)), *pieces)
    return closed([_F, _SLOPE, _A, _B, _WEIGHT], fact, has, order, sign)


def closed(variables: list[Term], fact: Fact, *hypotheses: Fact) -> Fact:
    conclusion = fact.formula
    for hypothesis in hypotheses:
        fact = supposing(hypothesis.formula, fact)
    return for_each(variables, follows(Implies(And(*(h.formula for h in hypotheses)), conclusion), fact))


def growth(f: Term, rate: Term, a: Term, b: Term, weight: Term, strictly: bool = False) -> Fact:
    """If f has this slope, a <= b, and weight * slope >= 0 inside, then weight * f does not fall."""
    return instance(_growth(strictly), f, rate, a, b, weight)


@cache
def _concavity() -> Fact:
    bends = ForAll([POINT], Implies(inside(_A, _B), ZERO <= -_BEND(POINT)))
    hypotheses = _HasSlope(_F, _SLOPE, _A, _B), _HasSlope(_SLOPE, _BEND, _A, _B), Between(_A, _X, _B), bends
    first, second, between, bent = map(assumed, hypotheses)
    low, high = variable("?low", REAL), variable("?high", REAL)
    ordered = assumed(And(_A <= low, low <= high, high <= _B))
    falls = follows(
        _SLOPE(high) <= _SLOPE(low),
        growth(_SLOPE, _BEND, low, high, number(-1)),
        ordered,
        _narrowed(second, Between(low, POINT, high), ordered),
        _narrowed(bent, inside(low, high), ordered),
    )
    falls = for_each([low, high], supposing(ordered.formula, falls))

    def towards(end: Term, weight: Term) -> Fact:
        """The slope at x keeps its sign on the side where it points down."""
        (a, b), pair = ((end, _X), (POINT, _X)) if weight is ONE else ((_X, end), (_X, POINT))
        case = assumed(ZERO <= weight * _SLOPE(_X))
        sign = throughout(
            inside(a, b),
            lambda given: follows(
                ZERO <= weight * _SLOPE(POINT), instance(falls, *pair), given, between, case
            ),
        )
        reasons = growth(_F, _SLOPE, a, b, weight), _narrowed(first, Between(a, POINT, b), between), sign
        return supposing(case.formula, follows(_F(end) <= _F(_X), *reasons, between))

    fact = follows(Or(_F(_A) <= _F(_X), _F(_B) <= _F(_X)), towards(_A, ONE), towards(_B, number(-1)))
    return closed([_F, _SLOPE, _BEND, _A, _X, _B], fact, first, second, between, bent)


def concavity(f: Term, a: Term, x: Term, b: Term) -> Fact:
    """If a `fn` has two derivatives and the second is at most 0 inside, its least value is at an end."""
    return instance(_concavity(), f, derived(f), derived(derived(f)), a, x, b)
