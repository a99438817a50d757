"""Textbook facts about positive definite matrices and closed convex sets."""

from .notation import *
from .algebra import closed_convex, positive_definite, projection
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
