"""One run of a ledger: every verdict, the evaluated chain of each result, and what they add up to."""

import hashlib
import platform
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from importlib import metadata
from pathlib import Path

from lagreg.claims.chains import Audit, Link, chain, count_failure, links
from lagreg.claims.fidelity import Fidelity, mark
from lagreg.claims.ledger import Ledger
from lagreg.claims.record import Claim, Kind
from lagreg.claims.runner import on_all_cores, verify
from lagreg.claims.verdicts import Outcome, Outcomes, Verdict, judge
from lagreg.evidence.search import BATCHES
from lagreg.report.argument import argument
from lagreg.report.errata import Entry, entries
from lagreg.report.findings import claims_behind
from lagreg.report.instances import values_phrase
from lagreg.report.names import is_auxiliary, is_extension
from lagreg.report.original import Copy
from lagreg.report.site.outline import Outline
from lagreg.report.verdicts import named_results


@dataclass(frozen=True)
class Run:
    """`options` are those that a command needs to find the claims again; the paper's need none."""

    ledger: Ledger
    options: Sequence[str]
    outcomes: dict[Claim, Outcome]
    audits: dict[Claim, Audit]  # of the results
    examples: dict[Claim, Link]  # each claim at an instance of its own: a counterexample, if it has one
    paper: Copy = field(default_factory=Copy)
    certified: dict[Claim, bool] | None = None  # Coq's word on the claims that it has seen, if it has run

    @property
    def is_paper(self) -> bool:
        return not self.options

    @cached_property
    def results(self) -> list[Claim]:
        """The results that the report answers for: of the paper's ledger, those that are not our own."""
        return [claim for claim in self.audits if not (self.is_paper and is_extension(claim))]

    @cached_property
    def outlines(self) -> dict[Claim, Outline]:
        return {
            result: Outline([link.claim for link in audit.links]) for result, audit in self.audits.items()
        }

    def served_by(self, claim: Claim) -> list[Claim]:
        """The results whose pages list the claim."""
        return [result for result in self.resting_on(claim) if claim in self.outlines[result].listed]

    def resting_on(self, claim: Claim) -> list[Claim]:
        return [result for result, outline in self.outlines.items() if claim in outline.beneath]

    @cached_property
    def findings(self) -> list[Entry]:
        return entries(self.ledger, self.outcomes, self.options, self.paper)

    def findings_on(self, claim: Claim) -> list[Entry]:
        """Those that rest on a claim, or concern it or a step of its proof."""
        steps = {step.id for step in (self.outlines[claim].steps if claim in self.audits else [claim])}
        return [e for e in self.findings if claim.id in e.row["evidence"] or steps & {*e.row["concerns"]}]

    def stands_despite_findings(self, claim: Claim) -> bool:
        """Whether all that the paper claims here is proved, although an error or a gap is shown beside it."""
        is_whole = (found := mark(claim)) and found.fidelity in (Fidelity.SAME, Fidelity.STRONGER)
        is_charged = any(entry.group in ("error", "gap") for entry in self.findings_on(claim))
        return bool(is_whole and is_charged and self.outcomes[claim].verdict is Verdict.PROVED)

    @cached_property
    def unexpected(self) -> list[Claim]:
        return [claim for claim, outcome in self.outcomes.items() if outcome.problems]

    @cached_property
    def unexplained(self) -> list[Claim]:
        """The refuted claims that are no finding's evidence."""
        explained = {id for entry in self.findings for id in entry.row["evidence"]}
        return [claim for claim in self.having(Verdict.REFUTED) if claim.id not in explained]

    @cached_property
    def oracles(self) -> list[str]:
        return sorted({name for outcome in self.outcomes.values() for name in outcome.oracles})

    def having(self, verdict: Verdict) -> list[Claim]:
        return [claim for claim, outcome in self.outcomes.items() if outcome.verdict == verdict]

    @property
    def answer(self) -> tuple[Verdict, str]:
        """Whether the results hold, and the verdict whose colour that deserves."""
        verdicts = {self.outcomes[claim].verdict for claim in self.results}
        # A helper that fails shows in the claims that use it; our extensions are not the paper's concern.
        failed = [c for c in self.unexpected if not (self.is_paper and (is_auxiliary(c) or is_extension(c)))]
        if any(self.outcomes[claim].verdict is Verdict.REFUTED for claim in failed):
            return Verdict.REFUTED, "No" if Verdict.REFUTED in verdicts else "Not as stated"
        if failed:
            return Verdict.UNDECIDED, "Not established"
        if not verdicts:
            return Verdict.REMARK, "No result is claimed"
        if verdicts != {Verdict.PROVED}:
            return Verdict.TESTED, "As far as tested"
        repaired = self.unexplained or any(entry.group in ("error", "gap") for entry in self.findings)
        return Verdict.PROVED, "Yes, with repairs" if repaired else "Yes"

    @property
    def record(self) -> dict[str, str]:
        """What another run needs to give the same report."""
        digest = hashlib.sha256()
        for file in sorted({claim.source[0] for claim in self.outcomes}):
            digest.update(Path(file).read_bytes())
        needed = [
            re.split(r"[^\w.-]", line)[0] for line in metadata.requires("lagreg") or [] if ";" not in line
        ]
        return {
            "lagreg": metadata.version("lagreg"),
            "Python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
            "Libraries": ", ".join(f"{name} {metadata.version(name)}" for name in needed),
            "Seeds of the examples": f"0 to {BATCHES - 1}, in order, until a claim has enough",
            "SHA-256 of the files of claims": digest.hexdigest(),
        }


def results_of(ledger: Ledger) -> list[Claim]:
    """The named results and then those of the extensions, or every step if there are none."""
    named = [*named_results(ledger.claims), *(claim for claim in ledger.claims if claim.kind is Kind.RESULT)]
    return list(dict.fromkeys(named)) or [claim for claim in ledger.claims if claim.kind is Kind.STEP]


def _evaluated(claim: Claim, results: Collection[str]) -> list[Link]:
    """The claim at an instance, after its steps if it is a result.

    Claims cannot leave a worker process, so the links come back without them.
    """
    steps = chain(claim) if claim.id in results else [claim]
    return [replace(link, claim=None) for link in links(steps, {})]  # type: ignore[arg-type]


def run_ledger(ledger: Ledger, options: Sequence[str] = (), outcomes: Outcomes | None = None) -> Run:
    """`outcomes` are those of all its claims, with their arguments, if they are at hand."""
    results = results_of(ledger)
    outcomes = outcomes or verify([*ledger.claims, *claims_behind(ledger)], options=options, explain=argument)
    evaluated = on_all_cores(partial(_evaluated, results={result.id for result in results}), outcomes)
    examples = {claim: replace(found[-1], claim=claim) for claim, (found, _) in evaluated.items()}
    audits = {}
    for result in results:
        found = [replace(link, claim=c) for link, c in zip(evaluated[result][0], chain(result), strict=True)]
        for link in found:
            count_failure(link, outcomes[link.claim].check.evidence, (result.id,), {})
        audits[result] = Audit(found, outcomes, [])
    for claim, outcome in outcomes.items():
        outcomes[claim] = judge(claim, outcome.check, [outcomes[p] for p in claim.premises], options)
        if failed := outcome.check.evidence.counterexample:
            examples[claim] = Link(claim, failed, False, values=values_phrase(claim, failed))
    return Run(ledger, options, outcomes, audits, examples)
