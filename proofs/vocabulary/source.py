"""The lagged source (13), and its law as a density with respect to fair inputs and fair marks.

A path leaves out the first mark and the last input. By step-3.2-minimax-regret that changes no minimax value.
"""

from ..library.probability.notation import FAIR
from ..library.probability.signs import signs
from .logistic import loss, sigma
from .symbols import *

logit = define(
    "eq-13",
    "The logit of round t",
    "eta",
    (theta, U, t),
    Sum(j, 1, t, theta(j) * U(t + 1 - j)),
    latex=r"\eta_{{{2}}}\left({0}, {1}\right)",
    note="Logits and marks are numbered by their round: η and Y at t are the paper's at t + 1.",
)
mark_law = define(
    "eq-13-marks",
    "Given the inputs, the marks are independent with these logits",
    "Marks",
    (theta, U, T),
    Product(t, T, Bernoulli(sigma(logit(theta, U, t)))),
    latex=r"P_{{{0}, {2}}}\left(\cdot \mid {1}\right)",
)

path = define(
    "def-path",
    "Inputs and marks as one table",
    "path",
    (U, Y),
    Fn((k, t), If(Eq(k, 0), U(t), Y(t))),
    latex=r"\left({0}, {1}\right)",
)
inputs = define(
    "def-inputs",
    "The inputs of a path",
    "inputs",
    (D,),
    Fn(t, D(0, t)),
    latex=r"{0}^{{\mathrm{{in}}}}",
    applied=r"{0}^{{\mathrm{{in}}}}_{{{1}}}",
)
marks = define(
    "def-marks",
    "The marks of a path",
    "marks",
    (D,),
    Fn(t, D(1, t)),
    latex=r"{0}^{{\mathrm{{out}}}}",
    applied=r"{0}^{{\mathrm{{out}}}}_{{{1}}}",
)
fair_paths = define(
    "def-fair-paths",
    "The uniform law on paths of T rounds",
    "Paths",
    (T,),
    Bind(U, signs(T), Bind(Y, Product(t, T, FAIR), Point(path(U, Y)))),
    latex=r"\operatorname{{Unif}}\left(\mathcal{{X}}^{{{0}}}\right)",
)
source = define(
    "def-source",
    "The law of the source over T rounds, as a density with respect to the uniform law",
    "P",
    (theta, T),
    Fn(D, exp(Sum(t, 1, T, log(2) - loss(logit(theta, inputs(D), t), marks(D)(t))))),
    latex=r"P_{{{0}, {1}}}",
)
