"""Table 1 and the conclusion."""

from ...vocabulary.notation import *
from ..mixture.theorem import coding_theorem
from ..newton.spectrum_bound import newton_theorem
from ..rates.active import lower_headline
from ..rates.exponential import exponential_corollary
from ..rates.finite import finite_corollary
from ..rates.polynomial import power_corollary
from ..ray.theorem import memory_does_not_fix_regret

benchmarks = remark(
    "step-2-benchmarks",
    "The rates d log T of logistic regression and 2^k log T of Markov sources",
    "They are quoted from other papers, for other source classes. No proof here uses them, and they were "
    "not checked.",
)
rate_table = restate(
    "tab-1",
    "The rates of finite, exponential and polynomial radii, and of the ray",
    finite_corollary,
    exponential_corollary,
    power_corollary,
    memory_does_not_fix_regret,
    note="The last four rows, under the conditions that the caption points to. The first two "
    "are cited from other work.",
)
conclusion = restate(
    "step-6-summary",
    "The spectrum bounds the regret, matches it for both envelopes, and is attained by online Newton",
    coding_theorem,
    lower_headline,
    exponential_corollary,
    power_corollary,
    memory_does_not_fix_regret,
    newton_theorem,
    note="A memory profile fails to fix the regret in the sense of Theorem 4.10.",
)
