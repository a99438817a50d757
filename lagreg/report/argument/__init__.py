"""Why a claim holds, in a few lines that are read off its certificate."""

from lagreg.claims.certificates import accepted_theorem
from lagreg.claims.record import Claim, Kind
from lagreg.kernel.theorems import Theorem
from lagreg.report.argument.folding import in_order, shorten
from lagreg.report.argument.prose import Prose
from lagreg.report.argument.steps import last_step
from lagreg.report.argument.words import named, on_trust
from lagreg.report.names import is_users
from lagreg.tactics.context import ProofError
from lagreg.typesetting.lines import Line, line, listed

_UNARGUED = {
    Kind.DEFINITION: "This is a definition, so there is nothing to prove.",
    Kind.REMARK: "This is a remark, with no statement to prove.",
    Kind.CITED: "This textbook theorem is taken on trust, and is not proved here.",
    Kind.MISTAKE: "This statement is expected to be false, and has no proof.",
}


def argument(claim: Claim, proof: Theorem | ProofError | None = None) -> list[Line]:
    """It takes the claim's premises for granted. Given the outcome of the proof, it does not prove again."""
    if claim.kind is Kind.RESTATEMENT:
        return [line("This says again what is in ", *listed([*map(named, claim.uses)]), ".")]
    if claim.kind in _UNARGUED:
        return [line(_UNARGUED[claim.kind])]
    try:
        proof = proof or accepted_theorem(claim)
    except ProofError as error:
        proof = error
    if isinstance(proof, ProofError):
        why = "the proof that is given breaks" if claim.by else "no proof is given, and the search found none"
        return [line(f"There is no argument: {why}.")]
    if (last := last_step(claim, proof)) is None:
        too_large = "A proof was found, but it is too large to check step by step, and is taken on trust."
        return [line(too_large if proof.oracles else "The claim is true by its form alone.")]
    shorten(last)
    lines = Prose(claim, last).lines()
    said = {each.subject for step in in_order(last) for each in step.reasons if each.kind == "oracle"}
    if unsaid := sorted(proof.oracles - said):
        lines.append(line("Its side conditions rest on ", *listed([*map(on_trust, unsaid)]), "."))
    if is_users(claim) and not claim.by:
        lines.append(line("No proof was written out: this argument was found by search."))
    return lines
