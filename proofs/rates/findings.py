"""What checking the rates, their remarks and Appendix E showed about their text."""

from sympy import ceiling, log

from lagreg.language import (
    Bind,
    Eq,
    Fn,
    Instances,
    Lt,
    Ne,
    Point,
    Sum,
    because,
    finding,
    have,
    mistake,
    step,
    termwise,
    unfold,
    use,
)
from lagreg.model import constants

from ..basics.minimax import minimax_above_information
from ..memory.losses import tail_energy
from ..newton.spectrum_bound import by_spectrum
from ..vocabulary.envelopes import envelope
from ..vocabulary.information import information, lagged
from ..vocabulary.source import FAIR, fair_paths
from ..vocabulary.symbols import A, B, T, alpha, c, h, j, r, s, x
from .exponential_converse import absorbed, block_regret, block_signal, exponential_lower
from .notation import LAGS, LEVEL, Lambda, M, grid
from .power_converse import block_among_strong, block_dimension, strong_powers_few
from .power_spectrum import SERIES, power_spectrum, series_order
from .power_sums import head_sum, power_block, power_series, series_split, series_tail, term_below_power
from .tails import exact_exponential_tail, exponential_profile, integral_test, power_profile, zeta_tail
from .truncation import isotropic, strictly_larger, truncation_remark
from .windows import exponential_needed, exponential_window, power_needed, power_window, whole_window

small_signal = mistake(
    "eq-60-as-written",
    "The lower half of (60), with no condition on M",
    given=[A > 0, s > 1, T >= 1],
    states=constants.POWER_SPECTRUM_LOWER * LAGS <= SERIES,
    instances=Instances([{"A": "1/1000", "s": 2, "T": 100}]),
    note="The constant is that of eq-60. Every other positive one fails too, by aux-60-no-constant.",
)
_series, _power = power_series(M, s, 0), M ** (2 * s)
small_series = step(
    "aux-60-no-constant",
    "For every c > 0 the series of (60) is below cM, once M is small",
    given=[s > 1, M > 0, M <= 1, 2 * M < c],
    states=_series < c * M,
    instances=grid(s=(2, "11/10"), M=("1/10", 1), c=("1/4", 3)),
    by=lambda: [
        have(zeta_tail(s, 1) <= 1, use(integral_test, m=1, n=0)),
        have(power_series(M, s, 1) <= _power, use(series_tail, m=1, n=0)),
        have(
            power_block(M, s, 0, 1) <= Sum(j, 1, 1, _power),
            unfold(power_block),
            termwise(j, use(term_below_power, x=1)),
        ),
        have(_series <= 2 * _power, use(series_split, m=1, n=0)),
        have(_power <= M**2, because(M > 0, M <= 1, s > 1)),
    ],
)
finding(
    "A2",
    3,
    where="Section 4.3, (60)",
    written="The series is within factors of M = (A²T)^(1/2s) that depend on s alone.",
    explanation="For M ≤ 1 the series is at most 2M², so it falls below every positive multiple of M as M "
    "shrinks. The upper half holds for every M. "
    "Corollary 4.9 stands: it assumes (57), and uses only the upper half.",
    repair="Add A²T ≥ 1. The lower constant is then (log 2)/2.",
    evidence=[small_signal, small_series],
    repaired=[series_order],
)

rounded_up = mistake(
    "eq-133-as-written",
    "The last inequality of (133), with one constant on both sides",
    given=[M >= 2, c > 0],
    states=c * ceiling(M) <= c * M,
    instances=Instances([{"M": "5/2", "c": 8}]),
    note="At s = 2, 8 exceeds both constants of eq-133. Every other fails too, by aux-133-no-constant.",
)
never_rounded = step(
    "aux-133-no-constant",
    "Every positive constant breaks the chain (133), unless M is a whole number",
    given=[c > 0, Ne(M, ceiling(M))],
    states=Lt(c * M, c * ceiling(M)),
    instances=grid(M=("5/2", "100.9"), c=(8, "1/100")),
    by=list,
)
finding(
    "A3-133",
    4,
    where="Appendix E.3, (133)",
    written="One C_s serves in both C_s m and the C_s M that bounds it, where m = ⌈M⌉.",
    explanation="The sum is positive, so C_s is, and m exceeds M unless M is a whole number. The fault is "
    "one of notation, and Corollary 4.9 stands.",
    repair="Use log 2 + 2s against m, and 3/2 times that against M ≥ 2.",
    evidence=[rounded_up, never_rounded],
    repaired=[head_sum],
    affects=[series_order, power_spectrum],
)

_costs = 4 * (c + log(2) + 1)
own_constant = mistake(
    "step-E.2-signal-as-written",
    "The first condition of (53) puts Λ above four times its own constant",
    given=[A > 0, alpha > 0, T >= 1, c > 0, LEVEL >= c * (1 + alpha)],
    states=LEVEL >= _costs,
    instances=Instances([{"A": "1/2", "alpha": "1/2", "T": "1e15", "c": 22}]),
    note="At B = 1, 22 is large enough for (53). Every other constant fails too, by aux-E.2-no-constant.",
)
never_enough = step(
    "aux-E.2-no-constant",
    "For α ≤ 3 and every constant, the least Λ that (53) allows is too small for that",
    given=[alpha <= 3, c > 0, Eq(Lambda, c * (1 + alpha))],
    states=Lambda < _costs,
    instances=grid(alpha=("1/2", 3), c=(22, 10**6), Lambda=(c * (1 + alpha),)),
    by=list,
)
finding(
    "A3-E.2",
    4,
    where="Appendix E.2, after (128)",
    written="Λ ≥ C_B (1 + α) gives Λ ≥ 4(C_B + log 2 + 1), if C_B is large enough.",
    explanation="With one C_B in both, no constant does that for α ≤ 3: a larger one raises the target "
    "at least as fast as the condition. The fault is one of notation, and Corollary 4.8 stands.",
    repair="The second constant is the C of (46). Take the first to be max(8, 4(C + log 2 + 1)).",
    evidence=[own_constant, never_enough],
    repaired=[block_signal],
    affects=[block_regret, absorbed, exponential_lower],
)

finding(
    "A4",
    5,
    where="Section 4.3, after (63)",
    written="Lemma E.1 has exact forms of (62) and (63), with the terms that a finite horizon adds.",
    explanation="The lemma has no such terms. (139) and (140) are (62) and (63) again, with letters for "
    "the constants. The lemma is true, and nothing needs more than it gives.",
    repair="Say that the lemma proves (62) and (63). For exponential radii the exact sum is "
    "A²ρ((T − h − ρ) e^(−2αh) + ρ e^(−2αT)), where ρ = 1/(e^(2α) − 1).",
    evidence=[exponential_profile, power_profile],
    repaired=[exact_exponential_tail],
)

finding(
    "B3",
    5,
    where="Remark 3.6",
    written="A window of order log(T/ε)/α, or (T/ε)^(1/(2s−1)), keeps the distortion within ε.",
    explanation="That is true, and while 1 ≤ h ≤ T/4 no smaller order serves the whole box. Beyond that the "
    "orders mislead: both grow without bound as ε falls, and a window of T already loses nothing. At "
    "s = 2, T = 1000 and ε = 1e-12 the order is 1e5.",
    repair="Take the smaller of each order and T.",
    evidence=[whole_window, exponential_needed, power_needed],
    repaired=[exponential_window, power_window, whole_window],
)

_TWO_CORNERS = Bind(x, FAIR, Point(Fn(j, (2 * x - 1) * r(j))))
first_round = mistake(
    "step-4.1-isotropic-as-written",
    "The bound of Remark 4.2 from T = 1 on, for the information in two opposite corners of the box",
    given=[envelope(r, B), T >= 1, h >= 0],
    states=information(_TWO_CORNERS, lagged(T), fair_paths(T)) <= c * (h * log(T) + tail_energy(r, T, h)),
    instances=Instances([{"r": ["1/2"], "B": 1, "T": 1, "h": 1, "c": 10**6}]),
    note="The minimax regret is at least this information, which can be certified. At T = h = 1 the right "
    "side is 0 for every c.",
)
finding(
    "B4",
    4,
    where="Remark 4.2",
    written="Hard truncation is suboptimal; it gives h log T plus the energy of the later lags.",
    explanation="That expression does lose a power of log T for polynomial radii, but the loss comes from "
    "charging log T for every lag kept. Algorithm 1 drops all lags beyond a cutoff too, and is within a "
    "factor of Γ_T. Nor is the expression a bound at every horizon: at T = h = 1 it is 0, and for "
    "r_1 = 1/2 the regret is at least 0.030.",
    repair="Blame the equal charge for each lag, not the truncation. State the bound up to a constant "
    "factor, for T ≥ 1 + B².",
    evidence=[by_spectrum, first_round, minimax_above_information],
    repaired=[isotropic, strictly_larger],
    affects=[truncation_remark],
)

finding(
    "B7",
    5,
    where="Appendix E.3, before (137)",
    written="(57) gives the dimension condition of Corollary 4.6, and so (137).",
    explanation="This can look like a slip, because that condition concerns J_T(a_B), and the proof has "
    "only named the smaller J = ⌊c*M⌋. It is right as written: J ≤ J_T(a_B) ≤ M a_B^(−1/2s), so (57) "
    "gives the condition, and (137) drops the terms beyond J.",
    repair="None is needed. Stating those two inequalities would help a reader.",
    evidence=[strong_powers_few, block_dimension, block_among_strong],
    confirmed=False,
)
