"""The paper's terms, and those of laws that are given letter by letter."""

from ...vocabulary.notation import *
from ...library.information import sequences
from ...library.information.sequences import (
    W,
    X,
    expected,
    joint,
    letters,
    log_mass,
    next_mass,
    nu,
    p,
    past,
    paths,
    sequential_law,
)
from ...library.probability.notation import updated, within

q = function("q", t, X, x)  # the conditionals of a predictor; p are those of the source
