"""Textbook facts about positive definite matrices and closed convex sets."""

from .notation import *
from .algebra import closed_convex, det, inverse, positive_definite, projection, solved, times
from .instances import DIAMOND_RUNS, RUNS

_ON_H = [d >= 0, positive_definite(d, H)]

_nearest = projection(K, d, H, w)
projection_theorem = cite(
    "cite-projection",
    "The projection on a closed convex set lies in it, and moves no farther from any of its points",
    given=[*_ON_H, closed_convex(d, K), Eq(K(u), 1)],
    states=[Eq(K(_nearest), 1), quadratic(d, H, minus(_nearest, u)) <= quadratic(d, H, minus(w, u))],
    instances=Instances([*RUNS.examples, *DIAMOND_RUNS], RUNS.strategy),
)
inverse_theorem = cite(
    "cite-inverse",
    "A positive definite matrix has an inverse, which is positive definite",
    given=_ON_H,
    states=[positive_definite(d, inverse(d, H)), each(j, d, Eq(times(d, H, solved(H, g))(j), g(j)))],
    instances=RUNS,
)
determinant_theorem = cite(
    "cite-determinant",
    "A positive definite matrix has a positive determinant, and that of the identity is 1",
    given=_ON_H,
    states=[det(d, H) > 0, Eq(det(d, scalar_matrix(1)), 1)],
    instances=RUNS,
)

_growth = 1 + c * quadratic(d, inverse(d, M), w)
rank_one_theorem = cite(
    "cite-rank-one-update",
    "The Sherman–Morrison formula and the matrix determinant lemma",
    given=[d >= 0, positive_definite(d, M), c >= 0, entrywise(Eq(H(i, k), M(i, k) + c * w(i) * w(k)))],
    states=[
        entrywise(
            Eq(inverse(d, H)(i, k), inverse(d, M)(i, k) - c / _growth * solved(M, w)(i) * solved(M, w)(k))
        ),
        Eq(det(d, H), _growth * det(d, M)),
    ],
    instances=RUNS,
)
hadamard = cite(
    "cite-hadamard",
    "Hadamard's inequality, in logarithms",
    given=_ON_H,
    states=log(det(d, H)) <= Sum(j, 1, d, log(H(j, j))),
    instances=RUNS,
)
determinant_monotone = cite(
    "cite-determinant-monotone",
    "On positive definite matrices the determinant increases with the Loewner order",
    given=[*_ON_H, positive_definite(d, M), loewner(d, M, H)],
    states=det(d, M) <= det(d, H),
    instances=RUNS,
)
determinant_by_trace = cite(
    "cite-determinant-trace",
    "The arithmetic mean of positive eigenvalues is positive, and at least their geometric mean",
    given=[d >= 1, positive_definite(d, H)],
    states=[Sum(j, 1, d, H(j, j)) > 0, log(det(d, H)) <= d * log(Sum(j, 1, d, H(j, j)) / d)],
    instances=RUNS,
)
