"""The box and the ray have the same truncation profile, and worst-case distortions that differ."""

from ...vocabulary.notation import *
from .profiles import ENVELOPE, box_distortion, extremal, ray_distortion

equal_distortions = mistake(
    "aux-equal-distortions",
    "The box and the ray have the same worst-case distortion",
    given=ENVELOPE,
    states=Eq(box_distortion(r, T, h), ray_distortion(r, T, h)),
    instances=Instances([{"r": [3, "1/2"], "B": 4, "T": 2, "h": 1}]),
    note="Remark 4.11 would need this equality; Theorem 4.10 does not claim it. For a check by hand, put "
    "these radii into the bounds on each supremum that are proved for two lags.",
)
same_profile = restate(
    "step-1.3-same-profile",
    "The box and the ray have the same worst-case truncation profile",
    extremal,
    note="The truncation profile is the tail energy, as in (62) and (63).",
)
