"""Has Coq check claims and everything beneath them."""

import signal
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

from lagreg.claims.certificates import Certificate, accepted_theorem, certificate, theorems_beneath
from lagreg.claims.ledger import blamed_on
from lagreg.claims.record import Claim, Kind
from lagreg.claims.runner import in_proof_order, on_all_cores, premises_of
from lagreg.coq.assumptions import beyond_classical
from lagreg.coq.compiler import Compiler, Complaint, require_coq
from lagreg.coq.library import with_requirements
from lagreg.coq.parts import divided
from lagreg.coq.proofs import Proof, exported
from lagreg.coq.statements import statements_file
from lagreg.coq.syntax import NotExportable
from lagreg.coq.theorems import Theorem, Theorems, title
from lagreg.coq.vocabulary import Vocabulary
from lagreg.kernel.terms import Term
from lagreg.logic.names import names_in
from lagreg.system.pools import cores, may_fork
from lagreg.system.signals import stopped_by
from lagreg.tactics.context import ProofError

PROVABLE = (Kind.STEP, Kind.RESULT)
Progress = Callable[[int, int], None]  # of so many lemmas, Coq has dealt with so many


@dataclass(frozen=True)
class Certification:
    """Each step, result or restatement has a theorem that Coq has accepted, or else a reason."""

    theorems: Mapping[Claim, Theorem]
    reasons: Mapping[Claim, str]
    faults: Mapping[Claim, str]  # the reasons that do not merely point to a premise
    unproved: frozenset[Claim]  # those for which our own kernel has no proof either
    sources: Mapping[str, str]  # the files that Coq has accepted, by their paths


def restated(claim: Claim) -> list[Claim]:
    """The claims with a statement that this one stands for."""
    if claim.kind is not Kind.RESTATEMENT:
        return [claim] if claim.states is not None else []
    return list(dict.fromkeys(each for premise in claim.premises for each in restated(premise)))


def has_proof(claim: Claim) -> bool:
    return any(each.kind in PROVABLE for each in restated(claim))


def _translated(
    claim: Claim, vocabulary: Vocabulary, may_add: bool
) -> Proof | ProofError | NotExportable | None:
    """None if the proof speaks of a definition that no statement does, and that it may not add."""
    try:
        theorem = accepted_theorem(claim)
    except ProofError as error:
        return ProofError(f"the proof breaks: {error}")
    terms = [
        t for step in theorems_beneath(theorem) for t in (step.conclusion, *step.arguments) if type(t) is Term
    ]
    if any(name.read_body for name in set().union(*map(names_in, terms)).difference(vocabulary.signatures)):
        if not may_add:
            return None
        vocabulary.include(*terms)
    try:
        return exported(claim, theorem, vocabulary, title(claim, vocabulary, "follows"))
    except NotExportable as error:
        return error


def _named_step(found: Certificate, index: int) -> str:
    """As `lagreg certificate --steps` numbers it, with the first of the author's rules that rests on it."""
    step, beneath = found.steps[index], {index}
    name = f"step {index + 1} ({step.rule}{f' {step.arguments[0]}' if step.rule == 'axiom' else ''})"
    for later in range(index, len(found.steps)):
        beneath |= {later} if beneath.intersection(found.steps[later].premises) else set()
        if later in beneath and found.steps[later].is_authors:
            return f"{name}, under {' '.join(found.steps[later].arguments[1:3]).strip()}"
    return name


def _refusal(claim: Claim, index: int | None, complaint: Complaint) -> str:
    step = "the proof" if index is None else _named_step(certificate(claim), index)
    return f"Coq refuses {step}: {shorten(complaint.message, 300)}"


class _Run:
    def __init__(self, claims: Sequence[Claim], folder: Path, jobs: int) -> None:
        premises = premises_of(claims, beneath=True)
        self.claims = in_proof_order(premises)
        self.stated = [claim for claim in self.claims if claim.kind in PROVABLE or claim.is_cited]
        for claim in self.stated:
            with blamed_on(claim.source):
                claim.assertion.obligation  # noqa: B018 (reading a statement may find fault with it)
        self.vocabulary = Vocabulary(self.stated)
        self.compiler, self.jobs = Compiler(folder), jobs
        self.lemmas: dict[Claim, tuple[str, Proof]] = {}  # each with the module in which Coq accepted it
        self.reasons: dict[Claim, str] = {}
        self.unproved: set[Claim] = set()

    def translate(self) -> dict[Claim, Proof]:
        """Only a fork can hand the vocabulary to a worker, and only this process can add to it."""
        work, proofs = partial(_translated, vocabulary=self.vocabulary), {}
        provable = [claim for claim in self.stated if not claim.is_cited]
        shared = on_all_cores(partial(work, may_add=False), provable, jobs=self.jobs if may_fork() else 1)
        rest = on_all_cores(partial(work, may_add=True), [c for c in shared if shared[c][0] is None], jobs=1)
        for claim, (result, _) in (shared | rest).items():
            if isinstance(result, Proof):
                proofs[claim] = result
            else:
                self.reasons[claim] = str(result)
                self.unproved |= {claim} if isinstance(result, ProofError) else set()
        return proofs

    def check(self, proofs: Mapping[Claim, Proof], progress: Progress) -> None:
        parts = {part.path: part for part in divided(proofs, self.jobs)}
        files = {"Statements.v": statements_file(self.stated, self.vocabulary)}
        files |= {path: part.text for path, part in parts.items()}
        for path, text in (with_requirements(*files.values()) | files).items():
            self.compiler.add(path, text)
        with self.compiler.running(self.jobs) as finished:
            for file in finished:
                part, complaint = parts.pop(file.path, None), file.complaint
                if part and complaint and (place := part.step_at(complaint.line, complaint.column)):
                    claim, index = place
                    self.reasons[claim] = _refusal(claim, index, complaint)
                    for side in part.around(claim):
                        parts[side.path] = side
                        self.compiler.add(side.path, side.text)
                elif file.accepted() and part:
                    self.lemmas |= {claim: (part.module, proof) for claim, proof in part.proofs.items()}
                progress(len(proofs) - sum(len(each.proofs) for each in parts.values()), len(proofs))

    def join(self) -> Theorems:
        """Even a premise that the proof did not need must be certified, as it must be proved."""
        theorems = Theorems(self.vocabulary)
        for claim in self.claims:
            if claim.kind in (Kind.MISTAKE, Kind.REMARK):
                self.reasons[claim] = f"it is a {claim.kind}"
            elif lost := [premise for premise in claim.premises if premise in self.reasons]:
                self.reasons.setdefault(claim, f"it uses {lost[0].id}, which is not certified")
            elif claim in self.lemmas:
                theorems.add(claim, *self.lemmas[claim])
            elif claim.kind is Kind.RESTATEMENT and has_proof(claim):
                theorems.restate(claim, restated(claim))
        return theorems

    def foreign_axioms(self, theorems: Theorems, shown: Iterable[Claim]) -> list[str]:
        self.compiler.add("Theorems.v", theorems.file)
        self.compiler.add("Assumptions.v", theorems.assumptions_file(filter(theorems.__contains__, shown)))
        with self.compiler.running(1) as finished:
            return beyond_classical([file.accepted().output for file in finished][-1])


def certify(
    claims: Sequence[Claim], jobs: int | None = None, progress: Progress = lambda *_: None
) -> Certification:
    require_coq()
    with stopped_by(signal.SIGTERM), TemporaryDirectory(prefix="lagreg-coq-") as folder:
        run = _Run(claims, Path(folder), jobs or cores())
        run.check(run.translate(), progress)
        faults, theorems = dict(run.reasons), run.join()
        if foreign := run.foreign_axioms(theorems, [c for c in claims if c.kind is Kind.RESULT] or claims):
            run.reasons |= dict.fromkeys(theorems, f"the project rests on {', '.join(foreign)}")
            faults |= {claim: run.reasons[claim] for claim in claims if claim in theorems}
            theorems.clear()
    return Certification(theorems, run.reasons, faults, frozenset(run.unproved), run.compiler.sources)
