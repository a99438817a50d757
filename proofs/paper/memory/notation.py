"""The paper's terms, and those of laws that are given letter by letter."""

from functools import partial

from lagreg.model.constants import KL_UPPER, distortion_lower, kl_lower

from ...vocabulary.notation import *
from ...library.information import sequences
from ...library.information.sequences import W, X, expected, joint, letters, log_mass, nu, p, past, paths
from ...library.probability.notation import within
from ...library.probability.signs import SIGN

# The conditionals of a predictor; p are those of the source.
q = letter(function("q", t, X, x), applied=r"{0}_{{{1}}}\left({3} \mid {2}\right)")
sequential_law, next_mass, draws = sequences.sequential_law, sequences.next_mass, sequences.draws
over_inputs, on_inputs = partial(Mean, U, signs(T)), partial(ForAll, U, Support(signs(T), U))
