"""Certificates: the steps of a claim's theorem as plain data, and the check of one against its claim."""

from lagreg.claims.record import Claim
from lagreg.kernel.terms import require
from lagreg.kernel.theorems import Theorem


def accepted(claim: Claim, theorem: Theorem) -> Theorem:
    """The theorem, if it is the claim and supposes only what the claim's premises assert."""
    asserted = {premise.assertion.formula for premise in claim.premises if premise.states is not None}
    require(
        type(theorem) is Theorem and theorem.conclusion is claim.assertion.obligation, "it is not the claim"
    )
    require(theorem.hypotheses <= asserted, "it supposes what no premise asserts")
    return theorem
