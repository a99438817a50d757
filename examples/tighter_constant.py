"""A claim of one's own that is proved: (20) with 2/3 in place of the 1/2 that the paper's proof gives."""

from lagreg.proofs.vocabulary.envelopes import dimension, scale, spectrum
from lagreg.proofs.vocabulary.instances import SOURCES
from lagreg.proofs.vocabulary.symbols import T, j, r, s
from sympy import Rational, log

from lagreg.language import Min, step, termwise, unfold, use

one_lag = step(
    "one-lag",
    "A lag's share of the spectrum is at least 2/3 of its share of the dimension",
    given=[s >= 0],
    states=Rational(2, 3) * Min(1, s) <= log(1 + s),
)
all_lags = step(
    "all-lags",
    "The spectrum is at least 2/3 of the effective dimension",
    states=Rational(2, 3) * dimension(r, T) <= spectrum(r, T),
    instances=SOURCES,
    by=lambda: [unfold(dimension, spectrum), termwise(j, use(one_lag, s=scale(r, T, j)))],
)
