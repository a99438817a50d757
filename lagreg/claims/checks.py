"""Everything that can be learnt of one claim while taking its premises for granted."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lagreg.arithmetic.errors import InputError
from lagreg.claims.certificates import accepted_theorem, idle_hypotheses
from lagreg.claims.modules import paper_folder
from lagreg.claims.record import Claim, Kind, Twin
from lagreg.evidence.hunt import BRIEF, FULL
from lagreg.evidence.search import Evidence, search
from lagreg.evidence.trials import Trial, trial
from lagreg.evidence.values import Truth
from lagreg.kernel.notation import FALSE
from lagreg.kernel.terms import Rejected, Term, is_number, subterms
from lagreg.kernel.theorems import Theorem
from lagreg.logic.names import names_in
from lagreg.logic.normal import spelled_out
from lagreg.logic.solver import termination
from lagreg.logic.tidy import height
from lagreg.prover.tactic import counterexample
from lagreg.system.pools import lasting
from lagreg.tactics.automation.search import briefly
from lagreg.tactics.context import ProofError
from lagreg.tactics.goals import opening
from lagreg.tactics.transcendental import is_scalar
from lagreg.typesetting.lines import Line

PROFILES = {"standard": 1, "thorough": 100}
ENOUGH_CASES = 20  # for a claim that rests on its instances, and for every named result
CASES_BESIDE_A_PROOF = 6  # these only guard against a statement that is vacuous or mistranscribed
Explain = Callable[[Claim, Theorem | ProofError | None], list[Line]]  # from the outcome of a proof, if any


@dataclass
class Check:
    gap: str | None = None  # why the statement does not follow from its premises; None if it does
    oracles: frozenset[str] = frozenset()  # whose word its proof takes
    needs: frozenset[str] = frozenset()  # the ids of the premises that its certificate rests on
    idle: frozenset[int] = frozenset()  # the places in `given` of the hypotheses that it does not use
    evidence: Evidence = field(default_factory=Evidence)
    twins: list[tuple[str, bool]] = field(default_factory=list)  # each change, and whether it was caught
    profile: str = "standard"
    seconds: float = 0.0
    argument: list[Line] = field(default_factory=list)  # why it holds, if that was asked for
    state: str = ""  # where its proof breaks, in full
    is_vacuous: bool = False  # the hypotheses are shown to contradict each other


def _attempt(claim: Claim, withheld: Claim | None = None) -> Theorem | ProofError:
    try:
        with lasting():
            return accepted_theorem(claim, withheld)
    except ProofError as error:
        return error


def _check_of(claim: Claim, proof: Theorem | ProofError, explain: Explain | None) -> Check:
    argument = explain(claim, proof) if explain else []
    if isinstance(proof, ProofError):
        return Check(str(proof), argument=argument)
    stated = (premise for premise in claim.premises if premise.states is not None)
    needs = frozenset(premise.id for premise in stated if premise.assertion.formula in proof.hypotheses)
    return Check(oracles=proof.oracles, needs=needs, idle=idle_hypotheses(claim, proof), argument=argument)


def check_proof(claim: Claim, withheld: Claim | None = None, explain: Explain | None = None) -> Check:
    return _check_of(claim, _attempt(claim, withheld), explain)


def promises_a_proof(claim: Claim) -> bool:
    """A step is to be proved if it gives a proof, or is the paper's. Any other may be merely tested."""
    promised = claim.by or Path(claim.source[0]).is_relative_to(paper_folder())
    return bool(promised and claim.kind in (Kind.STEP, Kind.RESULT))


def gap_in_proof(claim: Claim, withheld: Claim | None = None) -> str | None:
    """None if the statement is defined and follows from the hypotheses by the claim's rules."""
    return check_proof(claim, withheld).gap


def twin_claim(claim: Claim, twin: Twin) -> Claim:
    changes = {name: getattr(twin, name) for name in ("states", "given", "instances")}
    return replace(claim, **{name: value for name, value in changes.items() if value is not None})


def _check_definition(claim: Claim, effort: int) -> Check:
    check, signature = Check(), claim.signature
    assert signature is not None
    try:
        if signature.read_body and signature.body and signature.recursive and not termination(signature):
            check.gap = "a recursive call does not lower the first argument, or takes it below 0"
    except Rejected as error:
        return Check(str(error))
    if signature.read_body and claim.instances:
        check.evidence = search(claim, CASES_BESIDE_A_PROOF, effort)
    return check


def _trial_against(claim: Claim, goal: Term) -> Trial | None:
    """The claim at a point that meets its hypotheses and breaks `goal`, if the prover can find one."""
    hypotheses = [term for _, term in claim.hypotheses]
    scalar = all(map(is_scalar, [goal, *hypotheses])) and all(
        is_number(x.sort) for x in claim.variables.values()
    )
    point = counterexample(hypotheses, goal) if scalar else None
    return (
        None
        if point is None
        else trial(claim, dict.fromkeys(claim.variables, 0) | {x.data: point[x] for x in point})
    )


def _ask_the_prover(claim: Claim, check: Check) -> None:
    """For what sampling misses: a narrow counterexample, or hypotheses that few points meet."""
    evidence = check.evidence
    if check.gap and (found := _trial_against(claim, claim.conclusion)) and found.fails:
        evidence.counterexample, evidence.replay = found, found.shown
    elif not check.gap and not evidence.total and (found := _trial_against(claim, FALSE)):
        evidence.cases = int(
            bool(found.readings) and all(r.truth >= Truth.TIGHT and r.lhs for r in found.readings)
        )


def _is_untestable(claim: Claim) -> bool:
    """Evaluation takes these properties for granted, which only a hypothesis can afford."""
    parts = subterms(spelled_out(claim.conclusion))
    return any(part.op in ("continuous", "integrable", "measurable", "has_sup") for part in parts)


def _state_text(claim: Claim, error: ProofError) -> str:
    from lagreg.claims.states import ProofState  # only a failure pays for it

    with suppress(InputError, Rejected, ArithmeticError, RecursionError):  # the short message will do then
        return repr(ProofState(claim, error))
    return ""


def _is_vacuous(claim: Claim) -> bool:
    with suppress(Rejected, OverflowError):
        return bool((found := briefly(opening(claim)[0], FALSE)) and found.theorem)
    return False


def _check_statement(claim: Claim, effort: int, explain: Explain | None) -> Check:
    proof = _attempt(claim) if claim.kind in (Kind.STEP, Kind.RESULT) else None
    check = _check_of(claim, proof, explain) if proof else Check("no proof is given")
    costly = bool(height(claim.conclusion) or names_in(claim.conclusion))
    beside_proof = claim.kind is Kind.STEP and check.gap is None and costly
    beyond = BRIEF if claim.kind is Kind.CITED else FULL if check.gap else ()
    wanted = CASES_BESIDE_A_PROOF if beside_proof else ENOUGH_CASES + 4
    check.evidence = search(claim, wanted, effort, beyond=beyond, proved=check.gap is None)
    if not check.evidence.counterexample:
        _ask_the_prover(claim, check)
    if check.gap and not claim.is_cited and not check.evidence.counterexample and _is_untestable(claim):
        check.evidence = Evidence(met=check.evidence.met, obstacle="no instance shows that a limit exists")
    if isinstance(proof, ProofError) and not check.evidence.counterexample:
        is_shown = promises_a_proof(claim) or check.evidence.total < ENOUGH_CASES
        check.state = _state_text(claim, proof) if is_shown else ""
    check.is_vacuous = isinstance(proof, Theorem) and not check.evidence.total and _is_vacuous(claim)
    for twin in claim.twins:
        caught = search(twin_claim(claim, twin), ENOUGH_CASES + 4, effort, shrink=False).counterexample
        check.twins.append((twin.change, caught is not None))
    return check


def check_claim(claim: Claim, profile: str = "standard", explain: Explain | None = None) -> Check:
    start = time.process_time()
    if claim.kind is Kind.DEFINITION:
        check = _check_definition(claim, PROFILES[profile])
    else:
        check = Check() if claim.states is None else _check_statement(claim, PROFILES[profile], explain)
    if explain and not check.argument:
        check.argument = explain(claim, None)
    check.profile, check.seconds = profile, time.process_time() - start
    return check
