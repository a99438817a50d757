"""What makes a formula in j an envelope (15), established through the prover."""

from collections.abc import Iterator
from itertools import islice, pairwise

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.curves import value_of
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.model.formula_curves import far_off, j
from lagreg.model.steps import Steps, jumps_in, levels
from lagreg.model.summed import FAR
from lagreg.prover.decide import implies

_SAMPLES = [*range(1, 40), *(10**k for k in (2, 3, 4, 6, 9, 12, 20, 30))]
_STARTS = [3, 100, 10**6, 10**30, FAR]
_MAX_BRANCHES = 16
_FINITE = "or list the radii as finite:r1,r2,..."


def normal_form(written: sp.Expr) -> sp.Expr:
    """The same function wherever `written` is defined, with a difference of fractions made one fraction."""
    if not written.args:
        return written
    parts = [normal_form(argument) for argument in written.args]
    if isinstance(written, sp.Min | sp.Max | sp.Abs | sp.floor | sp.ceiling):
        return written.func(*parts, evaluate=False)
    rebuilt = written.func(*parts)
    if isinstance(rebuilt, sp.tanh):
        return 1 - 2 / (sp.exp(2 * rebuilt.args[0]) + 1)
    if isinstance(rebuilt, sp.cosh | sp.sinh):
        return rebuilt.rewrite(sp.exp)
    return sp.cancel(rebuilt) if _subtracts_fractions(rebuilt) else rebuilt


def _subtracts_fractions(formula: sp.Expr) -> bool:
    if not formula.is_Add or not any(term.could_extract_minus_sign() for term in formula.args):
        return False
    powers = formula.atoms(sp.Pow)
    small = all(power.exp.is_Integer and abs(power.exp) <= 8 for power in powers) and len(powers) <= 4
    return small and not formula.atoms(sp.Function) and any(power.exp < 0 for power in powers)


def require_rising_jumps(written: sp.Expr, text: str) -> None:
    """The argument of each floor and ceiling is continuous, and does not fall."""
    for inner in (jump.args[0] for jump in jumps_in(written)):
        is_defined = not jumps_in(inner) and _proved(
            sp.Gt(sp.exp(inner, evaluate=False), 0, evaluate=False), 1
        )
        if not (is_defined and _falls(normal_form(-inner), j, [j > 1])):
            raise InputError(
                f"formula {text!r}: the argument of floor or ceil must be defined and never decrease for "
                f"j >= 1, with no floor or ceil in it; rewrite it, {_FINITE}"
            )


def _freed(formula: sp.Expr) -> tuple[sp.Expr, dict[sp.Symbol, int]]:
    """The formula with a variable for each floor and ceiling, and the least value of every variable."""
    names = {part: sp.Symbol(f"level{i}", real=True) for i, part in enumerate(jumps_in(formula))} | {j: j}

    def freed(part: sp.Expr) -> sp.Expr:  # unevaluated, so that it still shows where it is undefined
        if part in names or not jumps_in(part):
            return names.get(part, part)
        return part.func(*map(freed, part.args), evaluate=False)

    return freed(formula), {names[part]: least for part, least in levels(formula, 1).items()}


def _at(formula: sp.Expr, lag: int) -> arb:
    return ball(formula, levels(formula, lag))


def require_positive(written: sp.Expr, text: str) -> None:
    """The formula is defined and positive for every real j ≥ 1."""
    with precision(256):
        for lag in _SAMPLES:
            if _at(written, lag) <= 0:
                raise InputError(f"formula {text!r}: r_j <= 0 at j = {lag}; it must be positive, {_FINITE}")
    free, least = _freed(written)
    if not _proves(sp.Gt(free, 0, evaluate=False), [x >= low for x, low in least.items()]):
        raise InputError(
            f"formula {text!r}: could not prove it defined and positive for every real j >= 1; "
            f"write it as a product of positive factors, {_FINITE}"
        )


def require_nonincreasing(formula: sp.Expr, text: str) -> None:
    """r_{j+1} ≤ r_j: because every smooth branch slopes down, or failing that as it stands."""
    with precision(256):
        for lag, later in pairwise(_SAMPLES):
            if _at(formula, later) > _at(formula, lag):
                raise InputError(f"formula {text!r}: r_{later} > r_{lag}; the radii must not increase")
    free, least = _freed(formula)
    if all(_falls(normal_form(free), x, [y > low for y, low in least.items()]) for x in least):
        return
    if len(least) > 1 or not _proved(sp.Le(formula.xreplace({j: j + 1}), formula, evaluate=False), 1):
        raise InputError(
            f"formula {text!r}: could not prove that it never increases for j >= 1; "
            f"write it as a product of decreasing factors, {_FINITE}"
        )


def tail_bound(formula: sp.Expr, steps: Steps | None, text: str) -> sp.Expr | None:
    """A formula that at j = FAR bounds the rest of the sum, or None. A sum that diverges is refused.

    If r/g never increases beyond FAR, the tail is at most (r/g)(FAR) ∫ g, for g = j^(−p) or 1/(j logᵖ j).
    """
    if (above := _settled(steps.upper if steps else formula)) is not None:
        order = _order(above)
        for exponent, width in ((order, j), ((order - 1) * sp.log(j), j * sp.log(j))):
            for p in _exponents(exponent):
                if _eventually(exponent - p):
                    return above * width / (p - 1)
    below = _settled(steps.lower) if steps else above
    if below is not None and _eventually(1 - (_order(below) - 1) * sp.log(j)):
        raise InputError(f"formula {text!r}: the radii have an infinite sum, and (15) needs a finite one")
    return None


def _order(formula: sp.Expr) -> sp.Expr:
    """r falls like j^(−order)."""
    return -j * _log_derivative(formula, j)


def _distant(formula: sp.Expr, lag: arb) -> arb:
    value = ball(formula, {j: lag})
    return value if value.rel_accuracy_bits() > 30 else far_off(formula, value_of)(lag, lag.log())


def _exponents(exponent: sp.Expr) -> list[sp.Rational]:
    """Values p > 1 to try, from the one that the formula shows at FAR downward."""
    with precision(2048):
        local = float(_distant(exponent, arb(FAR)).min(arb(3)))
    if not local > 1:
        return []
    excess = sp.Rational(f"{local - 1:.6g}")
    return [1 + excess * share for share in (1, sp.Rational(99, 100), sp.Rational(1, 2))]


def _eventually(gap: sp.Expr) -> bool:
    """Whether gap ≥ 0 from some lag up to FAR onward. Samples pick the starting lags worth a proof."""
    with precision(8192):
        if any(_distant(gap, arb(FAR) ** 10**k) < 0 for k in (1, 4, 30)):
            return False
        fails = [lag for lag in _STARTS if ball(gap, {j: lag}) < 0]
    starts = [start for start in _STARTS if start > max(fails, default=0)]
    return any(_proved(sp.Ge(gap, 0, evaluate=False), start) for start in starts[:2])


def _log_derivative(formula: sp.Expr, x: sp.Symbol) -> sp.Expr:
    """r′/r, factor by factor, so that exponentials cancel."""
    if formula.is_Mul:
        return sp.Add(*(_log_derivative(factor, x) for factor in formula.args))
    if formula.is_Pow and not formula.exp.has(x):
        return formula.exp * _log_derivative(formula.base, x)
    return formula.diff(x) / formula


def _falls(formula: sp.Expr, x: sp.Symbol, inside: list[sp.Basic]) -> bool:
    """Slopes are taken inside the range: a root may have none at j = 1, where it is still continuous."""
    if not formula.has(x):
        return True
    if isinstance(formula, sp.Min | sp.Max):
        return all(_falls(choice, x, inside) for choice in formula.args)
    branches = list(islice(_branches(formula), _MAX_BRANCHES + 1))
    if branches == [formula]:
        signs = sp.Gt(formula, 0, evaluate=False), sp.Ge(-_log_derivative(formula, x), 0, evaluate=False)
        if all(_proves(sign, inside) for sign in signs):
            return True
    slopes = (sp.Le(branch.diff(x), 0, evaluate=False) for branch in branches)
    return len(branches) <= _MAX_BRANCHES and all(_proves(slope, inside) for slope in slopes)


def _choices(corner: sp.Expr) -> tuple[sp.Expr, ...]:
    return (corner.args[0], -corner.args[0]) if isinstance(corner, sp.Abs) else corner.args


def _innermost_corner(formula: sp.Expr) -> sp.Expr | None:
    corners = (part for part in sp.postorder_traversal(formula) if isinstance(part, sp.Min | sp.Max | sp.Abs))
    return next((corner for corner in corners if corner.free_symbols), None)


def _branches(formula: sp.Expr) -> Iterator[sp.Expr]:
    """The smooth formulas that Min, Max and Abs choose among."""
    corner = _innermost_corner(formula)
    if corner is None:
        yield formula
    else:
        for choice in _choices(corner):
            yield from _branches(formula.xreplace({corner: choice}))


def _settled(formula: sp.Expr) -> sp.Expr | None:
    """The one branch that the formula follows beyond FAR, if that can be proved."""
    corner = _innermost_corner(formula)
    if corner is None:
        return formula
    sign, choices = -1 if isinstance(corner, sp.Min) else 1, _choices(corner)
    for choice in choices:
        if all(_eventually(sign * (choice - other)) for other in choices if other != choice):
            return _settled(formula.xreplace({corner: choice}))
    return None


def _proved(relation: sp.Basic, start: int) -> bool:
    return _proves(relation, [j >= start])


def _proves(relation: sp.Basic, hypotheses: list[sp.Basic]) -> bool:
    return bool(implies(relation, hypotheses, time_limit=20, effort=0.25))
