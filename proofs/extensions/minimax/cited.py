"""The textbook fact about Gaussians that the extensions take on trust."""

from lagreg.regret.minimax import bounds

from .notation import *

gaussian_lattice = cite(
    "cite-gaussian-lattice",
    "Poisson summation for a Gaussian",
    given=[W > 0],
    states=Sum(k, m, n, exp(-W * (z - k) ** 2 / 2)) <= bounds.theta_bound(W),
    instances=Instances(
        [{"W": 5, "z": 0, "m": -4, "n": 4}, {"W": 1, "z": "1/2", "m": -30, "n": 30}],
        st.fixed_dictionaries(
            {
                "W": scales(-2, 2),
                "z": rationals(-2, 2, 16),
                "m": st.integers(-9, 0),
                "n": st.integers(0, 9),
            }
        ),
    ),
    note="The full sum is √(2π/W) Σ_k q^(k²) cos(2πkz), with q = exp(−2π²/W); and k² ≥ 3|k| − 2.",
)
