"""The paper's terms, and those of laws that are given letter by letter."""

from ...vocabulary.notation import *
from ...library.information import sequences
from ...library.information.sequences import W, X, expected, joint, letters, log_mass, nu, p, past, paths
from ...library.probability.notation import updated, within
from ...vocabulary.likelihood import with_functions

q = function("q", t, X, x)  # the conditionals of a predictor; p are those of the source
sequential_law, next_mass, draws = sequences.sequential_law, sequences.next_mass, sequences.draws
