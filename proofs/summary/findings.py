"""Where a summary says more than the result that it stands for, or less."""

from sympy import log

from lagreg.language import (
    Eq,
    ForAll,
    Instances,
    Lt,
    finding,
    have,
    mistake,
    step,
    termwise,
    unfold,
    use,
)
from lagreg.model import constants

from ..memory.losses import tail_energy
from ..memory.sharpness import sharp_distortion
from ..memory.theorem import distortion_bounds
from ..minimax.consequences import half_is_best, half_spectrum, share
from ..minimax.exponential import exponential_constant
from ..mixture.theorem import coding_theorem, minimax_bound
from ..rates.active import automatic, lower_headline, sandwich
from ..rates.exponential import exponential_corollary, exponential_rate
from ..rates.exponential_converse import EXPONENTIAL_CLASS, REGRET
from ..rates.finite import UPPER, finite_corollary, finite_headline
from ..rates.notation import EXPONENTIAL, grid, strong_level
from ..rates.strong import SHARE, listed, strong_constants
from ..rates.tails import exponential_tail_upper
from ..rates.truncation import cut_spectrum
from ..vocabulary.envelopes import envelope, spectrum
from ..vocabulary.regret import minimax
from ..vocabulary.symbols import A, B, T, alpha, j, k, m, r

# In an envelope, one zero radius makes all later ones zero. Unlike those, it can be checked exactly.
_AT_MOST_K = [envelope(r, B), k >= 1, Eq(r(k + 1), 0), T >= 1]
no_signal = mistake(
    "step-1.2-rate-finite-as-written",
    "Radii that vanish beyond lag k have a regret of order k log T",
    given=_AT_MOST_K,
    states=SHARE * k * log(T) / 2 <= minimax(r, T),
    instances=Instances([{"r": [0], "B": 1, "k": 1, "T": 10**5}]),
    note="The constant is that of step-E.1-rate. Every other positive one fails too, at every T > 1, by "
    "aux-fewer-lags with m = 0.",
)
fewer_lags = step(
    "aux-fewer-lags",
    "Only the m radii that may be positive cost anything, however large k is",
    given=[envelope(r, B), T >= 1, m >= 0, ForAll(j, j > m, Eq(r(j), 0))],
    states=minimax(r, T) <= UPPER * m * log(1 + T * B**2),
    instances=Instances([listed(["1/2"], 1000) | {"m": 1}, listed([1, "1/2"], 2) | {"m": 2}]),
    by=lambda: [
        have(Eq(tail_energy(r, T, m), 0), unfold(tail_energy), termwise(j)),
        have(spectrum(r, T) <= m * log(1 + T * B**2), use(cut_spectrum, h=m)),
        use(minimax_bound),
    ],
)
_IDLE_LAG = Instances([{"r": ["1/2"], "B": 1, "k": 2, "T": horizon} for horizon in ("1e100", 1000)])
always_strong = mistake(
    "step-4.3-automatic-as-written",
    "The second condition of (50) holds at a long horizon, whatever the k radii are",
    given=_AT_MOST_K,
    states=T * r(k) ** 2 >= strong_level(B),
    instances=_IDLE_LAG,
    note="No other horizon does either, by aux-50-no-horizon.",
)
never_strong = step(
    "aux-50-no-horizon",
    "If the last radius is 0, the second condition of (50) fails at every horizon",
    given=[Eq(r(k), 0)],
    states=Lt(0, strong_level(B) - T * r(k) ** 2),
    instances=_IDLE_LAG,
    by=lambda: [use(strong_constants)],
)
finding(
    "B1",
    3,
    where="Section 1.2, and Section 4.3 before Corollary 4.7",
    written="Radii that vanish beyond lag k give a regret of Θ(k log T), and (50) holds for all large T.",
    explanation="Both need r_k > 0. If only m < k radii are positive, (50) never holds, and the regret is "
    "at most 2.14 m log(1 + TB²): no constant that is free of k gives the rate, and for r = 0 none at all. "
    "Corollary 4.7 is right as stated, and so is Table 1, whose caption asks for its conditions.",
    repair="Add r_k > 0, or let k be the number of positive radii.",
    evidence=[no_signal, fewer_lags, always_strong, never_strong],
    repaired=[finite_corollary, automatic],
    affects=[finite_headline],
)

_energy = constants.exponential_energy_upper(alpha) * T * A**2
weak_signal = step(
    "aux-weak-signal",
    "At any horizon, the regret of exponential radii falls to 0 with A",
    given=EXPONENTIAL_CLASS,
    states=REGRET <= UPPER * _energy,
    instances=grid(A=("1e-6", "1/2"), alpha=("1/2",), B=(1,), T=(10**12, 2)),
    by=lambda: [
        have(
            spectrum(EXPONENTIAL, T) <= _energy,
            use(cut_spectrum, r=EXPONENTIAL, h=0),
            use(exponential_tail_upper, h=0),
        ),
        use(minimax_bound, r=EXPONENTIAL),
    ],
)
finding(
    "B2",
    5,
    where="Abstract, Sections 1.2 and 1.4",
    written="The dimension condition gives (5), and so the rate log²(T)/α.",
    explanation="Corollaries 4.8 and 4.9 also assume a strong signal, the first condition of (53) and of "
    "(57), and the rate cannot do without it. At A = 1e-6, α = 1/2 and T = 1e12 the dimension condition "
    "holds and log²(T)/α is 1527, yet the regret is below 1.25. Nothing here is false: the rate holds for "
    "fixed A and α as T grows, and (5) holds with no condition at all, by finding E5.",
    repair="Name both conditions, and say that the horizon from which the rate holds depends on A, α and B.",
    evidence=[weak_signal],
    repaired=[lower_headline, exponential_rate],
)

finding(
    "E1",
    4,
    where="Theorem 4.1, (32) and (33)",
    written="R_T ≤ Γ_T/2 + C d_T ≤ C Γ_T, with constants that are not named.",
    explanation="That is true, and the d_T term can go: R_T ≤ Γ_T/2 for every envelope and horizon. No "
    "constant below 1/2 will do.",
    repair="None is needed. (33) can be stated with the constant 1/2.",
    evidence=[half_spectrum, half_is_best],
    affects=[coding_theorem],
)

finding(
    "E2",
    4,
    where="Corollary 4.8",
    written="For exponential radii the regret has the order Λ²/α.",
    explanation="The leading constant can be found: R_T = Λ²/(8α) + O(Λ), with an explicit remainder.",
    repair="None is needed. The corollary can name the constant 1/8.",
    evidence=[exponential_constant],
    affects=[exponential_corollary],
)

finding(
    "E3",
    4,
    where="Theorem 3.3, (28)",
    written="The lower constant of (28) comes from Pinsker's inequality, and is 2κ_B².",
    explanation="The best forecast from a window has a logit in [−B, B], so the constant κ_B/2 of (27) "
    "serves. It is larger by the factor 1/(4κ_B).",
    repair="None is needed. (27) and (28) can share their constants.",
    evidence=[sharp_distortion],
    affects=[distortion_bounds],
)

finding(
    "E5",
    4,
    where="Sections 1.2 and 4, (5)",
    written="The lower bound c Γ_T is given for two families of radii, under a dimension condition.",
    explanation="That is true, and more is: R_T ≥ 3Γ_T/(128 max(1, B)²) for every envelope and every "
    "horizon. The dimension condition belongs to the route through Lemma 4.4, and not to the problem.",
    repair="None is needed. Γ_T can be called the minimax scale of every envelope, with a constant that "
    "depends on B alone.",
    evidence=[share],
    affects=[lower_headline, sandwich],
)

finding(
    "A5",
    5,
    where="Section 1.2, and the caption of Table 1",
    written="Section 1.2 counts 4.8 and 4.9 among the theorems, and the caption 4.10 among the corollaries.",
    explanation="4.8 and 4.9 are corollaries, and 4.10 is a theorem. The numbers are right. This was found "
    "by reading a plain-text copy, whose conversion may have caused it.",
    repair="Write Theorem 4.5 and Corollaries 4.8 and 4.9; and Corollaries 4.7 to 4.9 and Theorem 4.10.",
)
