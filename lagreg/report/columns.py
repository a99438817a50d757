"""The heading and the meaning of each field that the numerical commands print."""

import re

from lagreg.model.catalogue import result_of
from lagreg.report.phrases import place, prose
from lagreg.report.tables import Column, Number
from lagreg.typesetting.lines import Ref

HORIZON = Column(
    "$T$", shown=lambda T: Number(f"1e{len(str(T)) - 1}") if re.fullmatch("10{6,}", str(T)) else T
)
GAMMA = Column(r"$\Gamma_T(r)$", "the spectrum (19)")
NOTE = Column("Note", shown=lambda note: note.replace("<=", "≤").replace(">=", "≥"))

SPECTRUM = {
    "T": HORIZON,
    "gamma": GAMMA,
    "dimension": Column("$d_T(r)$", "the effective dimension (19)"),
    "information": Column("$I_T(r)$", "the sum (64)"),
    "cutoff": Column("$h_T(r)$", "the cutoff (69)"),
}
MEMORY = {
    "T": HORIZON,
    "window": Column("$h$", "the number of recent inputs kept"),
    "tail_energy": Column(r"$V_T(\theta, h)$", "the tail energy (24)"),
    "bias": Column(r"$\mathcal{B}_T(\theta, h)$", "the truncation bias (23)"),
    "distortion": Column(r"$\mathcal{D}_T(\theta, h)$", "the distortion (26)"),
}
GRAM = {
    "J": Column("$J$"),
    "T": HORIZON,
    "probability": Column(
        "Probability", "the left side of (44); an interval with a percentage is a confidence interval"
    ),
    "bound": Column("Lower bound", "the right side of (44), which says nothing until it is positive"),
}
REGRET = {
    "T": HORIZON,
    "predictor": Column("Predictor"),
    "regret": Column(r"$\mathrm{Reg}_T$", "in nats; an interval with a percentage is a confidence interval"),
    "bound": Column("Upper bound", "with the constants that we worked out from the paper's proofs"),
    "claim": Column("From", shown=place),
    "half_gamma": Column(r"$\Gamma_T(r)/2$", "half the spectrum (19), for scale"),
    "paths": Column("Paths", "the number simulated"),
    "note": NOTE,
}
THRESHOLDS_ARE = prose(
    "The first horizon $T$, rounded up, at which each bound applies and says something. The paper states no "
    "such horizons: they follow from the constants that we worked out from its proofs, and better ones would "
    "lower them."
)
THRESHOLDS = {
    "claim": Column(
        "Bound", shown=lambda id: Ref(f"{place(id)}, {result_of(int(id[3:]))}", id) if id[:3] == "eq-" else id
    ),
    "status": Column("Status"),
    "separate": Column("Separate", "each occurrence of a constant has its own value, as the proofs allow"),
    "merged": Column(
        "Merged", "one $c$ and one $C$ serve all of Corollary 4.8, and likewise of Corollary 4.9"
    ),
    "single": Column("Single", "also one $C_B$ serves (45) and (46), so a symbol has one value in a result"),
    "note": Column("Condition", shown=NOTE.shown),
}
VERDICTS = {
    "id": Column("Claim"),
    "verdict": Column("Verdict"),
    "fidelity": Column("Fidelity", "how our statement compares with the paper's"),
    "cases": Column("Cases", "the examples tried that could have refuted the claim"),
    "conditional": Column("Conditional", "further examples whose values assume another claim"),
    "least_slack": Column(
        "Least slack", "the closest that the two sides came, as a share of the larger", Number
    ),
    "cites": Column("Cites", "the textbook theorems that it takes on trust"),
    "oracles": Column("Oracles", "the outside programs whose answers it takes on trust"),
    "reason": Column("Reason"),
}


def minimax_columns(ray: bool) -> dict[str, Column]:
    of_ray = Column(r"$\mathcal{R}_T^{\mathrm{ray}}(r)$", "holds the minimax regret of the ray (29), in nats")
    of_box = Column(r"$\mathcal{R}_T(r)$", r"holds the minimax regret (17) of $\Theta(r)$, in nats")
    return {
        "T": HORIZON,
        "regret": of_ray if ray else of_box,
        "paper": Column(
            "By (65)" if ray else "By (46), (32)",
            "the paper's bounds, with the constants that we worked out from its proofs",
        ),
        "lower_method": Column("Lower end by"),
        "upper_method": Column("Upper end by"),
        "claims": Column("Proved in", "the names under which lagreg audit shows the proofs"),
        "per_scale": Column(r"$\mathcal{R}_T(r)/M_T$", "with $M_T = (A^2 T)^{1/(2s)}$"),
        "limit": Column("Its limit", "holds every limit point of that ratio; computed in floating point"),
        "ray": of_ray,
        "gap": Column("Gap", "the distance between the two intervals"),
        "theta": Column(r"$\theta$", "a point of the least favourable prior"),
        "weight": Column("Weight", shown=Number),
        "note": NOTE,
    }
