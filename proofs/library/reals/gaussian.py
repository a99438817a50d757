"""The Gaussian integral."""

from ..notation import *

K, W, mu = symbols("K W mu", real=True)

_gaussian = Integral(x, mu - K, mu + K, exp(-W * (x - mu) ** 2 / 2))
gaussian_integral = cite(
    "cite-gaussian-integral",
    "The Gaussian integral, and the Chernoff bound on its two tails",
    given=[W > 0, K >= 0],
    states=[_gaussian <= sqrt(2 * pi / W), sqrt(2 * pi / W) * (1 - exp(-W * K**2 / 2)) <= _gaussian],
    instances=Instances(
        [{"W": 1, "K": 2, "mu": 0}],
        st.fixed_dictionaries({"W": rationals("1/4", 3), "K": rationals(0, 2), "mu": rationals(-2, 2)}),
    ),
)
