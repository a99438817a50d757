"""A smooth formula in j as the curve of an envelope, whatever cancels in it."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import sympy as sp
from flint import acb, arb, arb_series, ctx

from lagreg.arithmetic.balls import NAN
from lagreg.arithmetic.curves import log_size, value_of
from lagreg.arithmetic.dominance import far_form
from lagreg.arithmetic.precision import precision
from lagreg.arithmetic.sums import Term
from lagreg.model.envelopes import Curve

j = sp.Symbol("j", real=True)

EXTRA_BITS = (256, 1024, 4096, 16384)
_far_form = lru_cache(maxsize=1024)(far_form)


def far_off(formula: sp.Expr, reading: Any = log_size) -> Term:
    """A reading of the formula by its `far_form`, and NaN where that does not apply."""
    form, conditions = _far_form(formula, j)
    term, signs = reading(form), [value_of(each) for each in (j - 1, *conditions)]
    return lambda x, log_x: term(x, log_x) if all(sign(x, log_x).real > 0 for sign in signs) else NAN


def curve_of(formula: sp.Expr) -> Curve:
    """log formula² at the current precision. A region goes by the far form, and a point by more bits."""
    bits, plain = ctx.prec, cache(lambda extra: log_size(formula))
    usual, far = plain(0), far_off(formula)

    def is_accurate(value: Any) -> bool:
        lead = value[0] if isinstance(value, arb_series) else value
        return bool((1 + abs(lead)).rel_accuracy_bits() > bits - 16)

    def with_more_bits(x: Any, extras: tuple[int, ...] = EXTRA_BITS) -> Any:
        value = NAN
        for extra in extras:
            with precision(bits + extra), suppress(ValueError):  # a series refuses a divisor that may be 0
                if is_accurate(value := plain(extra)(x, x.log())):
                    break
        return value

    def at_ball(x: arb, log_x: arb) -> arb:
        if is_accurate(value := usual(x, log_x)) or is_accurate(value := far(x, log_x)):
            return value
        # Cancellation would magnify the radius of x, so Cauchy's bound on the slope accounts for it.
        reach = x.mid() / 64
        disc = acb(arb(x.mid(), 2 * reach), arb(0, 2 * reach))
        if 0 < x.rad() < reach and (around := acb(far(disc, disc.log()))).is_finite():
            return with_more_bits(x.mid()) + arb(0, (around - around.mid()).abs_upper() / reach * x.rad())
        again = with_more_bits(x) if x.is_exact() else usual(x, log_x)
        return again if again.is_finite() else value

    def log_radius(x: Any, log_x: Any) -> Any:
        if isinstance(x, acb):
            return value if (value := far(x, log_x)).is_finite() else usual(x, log_x)
        return at_ball(x, log_x) if isinstance(x, arb) else with_more_bits(x, (0, *EXTRA_BITS))

    return lambda x, log_x: 2 * log_radius(x, log_x) + 0 * x  # of the kind of x, even if it is constant
