"""What makes a formula in j an envelope (15), established through the prover."""

from collections.abc import Iterator
from itertools import islice, pairwise

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.model.summed import FAR
from lagreg.prover.decide import implies

j = sp.Symbol("j", real=True)

_SAMPLES = [*range(1, 40), *(10**k for k in (2, 3, 4, 6, 9, 12, 20, 30))]
_STARTS = [3, 100, 10**6, 10**30, FAR]
_MAX_BRANCHES = 16
_FINITE = "or list the radii as finite:r1,r2,..."


def normal_form(written: sp.Expr) -> sp.Expr:
    """The same function wherever `written` is defined, with a difference of fractions made one fraction."""
    if not written.args:
        return written
    parts = [normal_form(argument) for argument in written.args]
    if isinstance(written, sp.Min | sp.Max | sp.Abs):
        return written.func(*parts, evaluate=False)
    rebuilt = written.func(*parts)
    if isinstance(rebuilt, sp.cosh | sp.sinh | sp.tanh):
        return rebuilt.rewrite(sp.exp)
    return sp.cancel(rebuilt) if _subtracts_fractions(rebuilt) else rebuilt


def _subtracts_fractions(formula: sp.Expr) -> bool:
    if not formula.is_Add or not any(term.could_extract_minus_sign() for term in formula.args):
        return False
    powers = formula.atoms(sp.Pow)
    small = all(power.exp.is_Integer and abs(power.exp) <= 8 for power in powers) and len(powers) <= 4
    return small and not formula.atoms(sp.Function) and any(power.exp < 0 for power in powers)


def require_positive(written: sp.Expr, text: str) -> None:
    """The formula is defined and positive for every real j ≥ 1."""
    with precision(256):
        for lag in _SAMPLES:
            if ball(written, {j: lag}) <= 0:
                raise InputError(f"formula {text!r}: r_j <= 0 at j = {lag}; it must be positive, {_FINITE}")
    if not _proved(sp.Gt(written, 0, evaluate=False), 1):
        raise InputError(
            f"formula {text!r}: could not prove it defined and positive for every real j >= 1; "
            f"write it as a product of positive factors, {_FINITE}"
        )


def require_nonincreasing(formula: sp.Expr, text: str) -> None:
    """r_{j+1} ≤ r_j: because every smooth branch slopes down, or failing that as it stands."""
    with precision(256):
        for lag, later in pairwise(_SAMPLES):
            if ball(formula, {j: later}) > ball(formula, {j: lag}):
                raise InputError(f"formula {text!r}: r_{later} > r_{lag}; the radii must not increase")
    if not _falls(formula) and not _proved(sp.Le(formula.xreplace({j: j + 1}), formula, evaluate=False), 1):
        raise InputError(
            f"formula {text!r}: could not prove that it never increases for j >= 1; "
            f"write it as a product of decreasing factors, {_FINITE}"
        )


def tail_bound(formula: sp.Expr, text: str) -> sp.Expr | None:
    """A formula that at j = FAR bounds the rest of the sum, or None. A sum that diverges is refused.

    If r/g never increases beyond FAR, the tail is at most (r/g)(FAR) ∫ g, for g = j^(−p) or 1/(j logᵖ j).
    """
    smooth = _settled(formula)
    if smooth is None:
        return None
    order = -j * _log_derivative(smooth)  # r falls like j^(−order)
    for exponent, width in ((order, j), ((order - 1) * sp.log(j), j * sp.log(j))):
        for p in _exponents(exponent):
            if _eventually(exponent - p):
                return smooth * width / (p - 1)
    if _eventually(1 - (order - 1) * sp.log(j)):
        raise InputError(f"formula {text!r}: the radii have an infinite sum, and (15) needs a finite one")
    return None


def _exponents(exponent: sp.Expr) -> list[sp.Rational]:
    """Values p > 1 to try, from the one that the formula shows at FAR downward."""
    with precision(2048):
        local = float(ball(exponent, {j: FAR}).min(arb(3)))
    if not local > 1:
        return []
    excess = sp.Rational(f"{local - 1:.6g}")
    return [1 + excess * share for share in (1, sp.Rational(99, 100), sp.Rational(1, 2))]


def _eventually(gap: sp.Expr) -> bool:
    """Whether gap ≥ 0 from some lag up to FAR onward. Samples pick the starting lags worth a proof."""
    with precision(8192):
        if any(ball(gap, {j: arb(FAR) ** 10**k}) < 0 for k in (1, 4, 30)):
            return False
        fails = [lag for lag in _STARTS if ball(gap, {j: lag}) < 0]
    starts = [start for start in _STARTS if start > max(fails, default=0)]
    return any(_proved(sp.Ge(gap, 0, evaluate=False), start) for start in starts[:2])


def _log_derivative(formula: sp.Expr) -> sp.Expr:
    """r′/r, factor by factor, so that exponentials cancel."""
    if formula.is_Mul:
        return sp.Add(*map(_log_derivative, formula.args))
    if formula.is_Pow and not formula.exp.has(j):
        return formula.exp * _log_derivative(formula.base)
    return formula.diff(j) / formula


def _falls(formula: sp.Expr) -> bool:
    if not formula.has(j):
        return True
    if isinstance(formula, sp.Min | sp.Max):
        return all(map(_falls, formula.args))
    branches = list(islice(_branches(formula), _MAX_BRANCHES + 1))
    if branches == [formula] and _proved_above(-_log_derivative(formula), formula):
        return True
    # A root may have no derivative at j = 1 itself, where the formula is still continuous.
    slopes = (sp.Le(branch.diff(j), 0, evaluate=False) for branch in branches)
    return len(branches) <= _MAX_BRANCHES and all(_proves(slope, j > 1) for slope in slopes)


def _proved_above(rate: sp.Expr, formula: sp.Expr) -> bool:
    positive = sp.Gt(formula, 0, evaluate=False)
    return _proves(sp.Ge(rate, 0, evaluate=False), j > 1) and _proves(positive, j > 1)


def _choices(corner: sp.Expr) -> tuple[sp.Expr, ...]:
    return (corner.args[0], -corner.args[0]) if isinstance(corner, sp.Abs) else corner.args


def _innermost_corner(formula: sp.Expr) -> sp.Expr | None:
    corners = (part for part in sp.postorder_traversal(formula) if isinstance(part, sp.Min | sp.Max | sp.Abs))
    return next((corner for corner in corners if corner.has(j)), None)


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
    return _proves(relation, j >= start)


def _proves(relation: sp.Basic, hypothesis: sp.Basic) -> bool:
    return bool(implies(relation, [hypothesis], time_limit=20, effort=0.25))
