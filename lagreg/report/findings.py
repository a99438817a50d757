"""Findings, each with its evidence checked again."""

import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lagreg.claims.fidelity import Fidelity, mark
from lagreg.claims.findings import Finding, FindingKind
from lagreg.claims.ledger import Ledger, blamed_on
from lagreg.claims.record import Claim
from lagreg.claims.verdicts import Outcome, Verdict, replay_command
from lagreg.report.names import is_users, label
from lagreg.report.original import Copy
from lagreg.report.tables import Row
from lagreg.report.verdicts import in_number_order, named_results
from lagreg.typesetting import terminal
from lagreg.typesetting.lines import listed


@dataclass(frozen=True)
class Group:
    """The one word by which a reader knows a finding: its kind, unless the check speaks against it."""

    noun: str
    plural: str
    meaning: str

    @property
    def title(self) -> str:
        return self.plural.capitalize()


GROUPS = {
    "error": Group("error", "errors", "As printed, the statement is false: it has a counterexample."),
    "gap": Group("gap", "gaps", "A condition or a step of the argument is left unsaid."),
    "notation": Group(
        "point of notation",
        "points of notation",
        "A symbol, a name or a reference; the mathematics is right.",
    ),
    "improvement": Group("improvement", "improvements", "The text is right, and more can be said."),
    "unconfirmed": Group(
        "open question",
        "open questions",
        "The check did not settle this, so it is no charge against the text.",
    ),
    "rejected": Group(
        "passage found right", "passages found right", "A closer look showed that nothing is wrong."
    ),
}
# As `label` writes them. log(2) names no equation.
_PLACE = re.compile(r"(?<!\w)\(\d+\)|[A-Z][a-z]+ (?:[A-Z]\.)?\d+(?:\.\d+)*")


def is_numbered(claim: Claim) -> bool:
    """Whether the author knows it by its label."""
    return is_users(claim) or bool(_PLACE.fullmatch(label(claim)))


def concerns(finding: Finding, claim: Claim) -> bool:
    """Whether a finding names the claim as its place, repairs it or affects it."""
    named = [*finding.repaired, *finding.affects]
    return claim in named or claim.id in named or label(claim) in _PLACE.findall(finding.where)


def group_of(row: Row) -> str:
    return str(row["kind"] if row["status"] == "confirmed" else row["status"])


def mention(finding: Finding) -> list[str]:
    """Such as "Finding A2 (error), Section 4.3, (60): ...", from the record alone: nothing is checked."""
    name = f"Finding {finding.label} ({GROUPS[finding.kind if finding.confirmed else 'rejected'].noun}), "
    return [name, *finding.parts(finding.where), ": ", *finding.parts(finding.gist)]


def claims_of(finding: Finding, ledger: Ledger) -> list[list[Claim]]:
    """Its evidence, what it repairs and what it affects."""
    with blamed_on(finding.source):
        return [
            [each if isinstance(each, Claim) else ledger.find(each) for each in named]
            for named in (finding.evidence, finding.repaired, finding.affects)
        ]


def originals(finding: Finding, ledger: Ledger, paper: Copy) -> dict[Claim, str]:
    """The running text that it repairs or affects, and the numbered passages that its place names."""
    _, repaired, affects = claims_of(finding, ledger)
    by_label = {label(claim): claim for claim in ledger.claims}
    claims = [claim for claim in repaired + affects if not is_numbered(claim)]
    claims += [by_label[place] for place in _PLACE.findall(finding.where) if place in by_label]
    texts = {text: claim for claim in claims if (text := paper.text(claim))}
    # A lemma holds its equations.
    return {claim: text for text, claim in texts.items() if sum(text in other for other in texts) == 1}


def claims_behind(ledger: Ledger) -> list[Claim]:
    lists = (named for finding in ledger.findings for named in claims_of(finding, ledger))
    return list(dict.fromkeys(claim for named in lists for claim in named))


def _counterexample(outcome: Outcome, options: Sequence[str]) -> Row:
    found = outcome.check.evidence.counterexample
    assert found is not None
    failing = found.failing[0]
    command = shlex.join(replay_command(outcome.claim, outcome.check, options))
    return {
        "claim": outcome.claim.id,
        "at": found.shown,
        "lhs": failing.lhs,
        "rhs": failing.rhs,
        "replay": command,
    }


def finding_row(
    finding: Finding,
    ledger: Ledger,
    outcomes: Mapping[Claim, Outcome],
    options: Sequence[str],
    paper: Copy | None,
) -> Row:
    evidence, repaired, affects = ([outcomes[c] for c in named] for named in claims_of(finding, ledger))
    examples = [_counterexample(o, options) for o in evidence if o.verdict is Verdict.REFUTED]
    is_error = finding.kind is FindingKind.ERROR and finding.confirmed
    status = "confirmed" if finding.confirmed else "rejected"
    if any(outcome.problems for outcome in evidence + repaired) or (is_error and not examples):
        status = "unconfirmed"
    concerned = {claim.id for claim in ledger.claims if concerns(finding, claim)}
    concerned |= {outcome.claim.id for outcome in repaired + affects}
    original = {claim.id: text for claim, text in originals(finding, ledger, paper).items()} if paper else {}

    def plain(text: str) -> str:
        return terminal.phrase(finding.parts(text)) if finding.latex else text

    return {
        "label": finding.label,
        "kind": str(finding.kind),
        "severity": finding.severity,
        "status": status,
        "where": plain(finding.where),
        "written": plain(finding.written),
        "explanation": plain(finding.explanation),
        "evidence": {o.claim.id: str(o.verdict) for o in evidence},
        "counterexamples": examples,
        "false_as_written": is_error and status == "confirmed",
        "repair": plain(finding.repair),
        "repaired": {o.claim.id: str(o.verdict) for o in repaired},
        "affects": [o.claim.id for o in affects],
        "concerns": sorted(concerned, key=in_number_order),
        "summary": plain(finding.gist),
        "original": original or None,
    }


def _gravity(finding: Finding) -> tuple[bool, int, int, str]:
    rank = list(FindingKind).index(finding.kind)
    return not finding.confirmed, rank, finding.severity, in_number_order(finding.label)


def gravest_first(ledger: Ledger) -> list[Finding]:
    return sorted(ledger.findings, key=_gravity)


def finding_rows(
    ledger: Ledger, outcomes: Mapping[Claim, Outcome], options: Sequence[str] = (), paper: Copy | None = None
) -> list[Row]:
    """Gravest first. A finding that this run does not bear out is unconfirmed, whatever it says of itself."""
    return [finding_row(finding, ledger, outcomes, options, paper) for finding in gravest_first(ledger)]


def finding_counts(rows: Sequence[Row]) -> list[str]:
    """Such as "2 errors" and "1 gap". Only confirmed findings count under their kind."""
    counts = Counter(map(group_of, rows))
    return [
        f"{n} {group.plural if n > 1 else group.noun}" for key, group in GROUPS.items() if (n := counts[key])
    ]


def results_standing(outcomes: Mapping[Claim, Outcome]) -> str:
    """Whether the named results hold, and how their statements compare with the paper's."""
    results = [outcomes[claim] for claim in named_results(outcomes)]
    if fallen := [label(outcome.claim) for outcome in results if outcome.problems]:
        return f"Not every named result stands: see {''.join(listed(fallen))}."
    proved = sum(outcome.verdict is Verdict.PROVED for outcome in results)
    tested = f" and {len(results) - proved} are only tested on examples" * (proved < len(results))
    marks = Counter(marked.fidelity for outcome in results if (marked := mark(outcome.claim)))
    words = {each: "the same" if each is Fidelity.SAME else each for each in Fidelity if marks[each]}
    compared = "".join(listed([f"{word} for {marks[each]}" for each, word in words.items()]))
    standing = f"The main theorems stand: of the {len(results)} named results, {proved} are proved{tested}."
    return standing * bool(results) + f" Beside the paper's statement, ours is {compared}." * bool(marks)


def findings_summary(rows: Sequence[Row], outcomes: Mapping[Claim, Outcome]) -> str:
    return f"{', '.join(finding_counts(rows)) or 'No findings'}.\n{results_standing(outcomes)}".strip()
