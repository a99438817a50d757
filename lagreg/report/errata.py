"""The findings as errata that an author can act on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.claims.fidelity import Fidelity, mark
from lagreg.claims.findings import Finding
from lagreg.claims.ledger import Ledger
from lagreg.claims.record import Claim
from lagreg.claims.runner import premises_of
from lagreg.claims.values import number
from lagreg.claims.verdicts import Outcome, Verdict
from lagreg.evidence.values import Truth
from lagreg.report.by_hand import with_values
from lagreg.report.findings import (
    GROUPS,
    claims_of,
    finding_counts,
    finding_row,
    gravest_first,
    group_of,
    is_numbered,
    originals,
    results_standing,
)
from lagreg.report.instances import values_phrase
from lagreg.report.names import Origin, is_users, label, origin
from lagreg.report.original import Copy
from lagreg.report.tables import Row
from lagreg.report.verdicts import named_results
from lagreg.typesetting.lines import Code, Line, Ref, Strong, Tex, heading, line, listed

__all__ = ["GROUPS", "Entry", "entries", "errata", "overview"]

Outcomes = Mapping[Claim, Outcome]
_DIGITS = 4
_FAULTS = ("error", "gap")
# What leads into the explanation, and into the repair.
_LEADS = {
    "error": ("What fails. ", "Repair. "),
    "gap": ("What is missing. ", "Repair. "),
    "notation": ("Comment. ", "Suggestion. "),
    "improvement": ("What can be added. ", "Suggestion. "),
    "unconfirmed": ("The question. ", "Proposal. "),
    "rejected": ("On a closer look. ", "Action. "),
}
_GUIDE = (
    "The statements that are set apart below are printed from the formulas that the program lagreg checked. "
    "Square brackets give the outcome: “proved” means for all values, by a proof that the program verified."
)
_OURS = (
    "A statement that a finding changes is marked “repaired”. “Stronger” and “narrower” say only how we have "
    "stated a result, and are no criticism; ",
    Code("lagreg statements"),
    " gives each difference. These marks, the prose and the sorting of the findings are the work of a "
    "language model, and no proof checks them. A label such as A2 is only a name.",
)
_COMPARISONS = {
    Fidelity.SAME: "the same as in the paper",
    Fidelity.STRONGER: "stronger than in the paper",
    Fidelity.NARROWER: "narrower than in the paper",
    Fidelity.REPAIRED: "repaired",
}
_VERDICTS = {
    Verdict.PROVED: "proved",
    Verdict.TESTED: "true in each example tried, but not proved",
    Verdict.CITED: "taken on trust",
    Verdict.REFUTED: "false",
    Verdict.UNDECIDED: "not established",
}


@dataclass(frozen=True)
class Entry:
    row: Row
    place: list[str]
    summary: list[str]
    body: list[Line]

    @property
    def label(self) -> str:
        return str(self.row["label"])

    @property
    def group(self) -> str:
        return group_of(self.row)

    @property
    def lines(self) -> list[Line]:
        return [heading(f"{self.label} ({GROUPS[self.group].noun}): ", *self.place, level=3), *self.body]


def _standing(outcome: Outcome) -> str:
    """The verdict, and beside it how the statement compares with the paper's. Prose has neither."""
    if outcome.verdict not in _VERDICTS:
        return ""
    trusting = ", given what it cites" * bool(outcome.cites and outcome.verdict is Verdict.PROVED)
    compared = f", {_COMPARISONS[marked.fidelity]}" if (marked := mark(outcome.claim)) else ""
    return _VERDICTS[outcome.verdict] + outcome.on_whose_word + trusting + compared


def _with_standing(outcomes: Iterable[Outcome]) -> list[str]:
    """Such as "(147) and (150) (proved); Theorem 5.1 (not established)"."""
    alike: dict[str, list[str]] = {}
    for outcome in outcomes:
        alike.setdefault(_standing(outcome), []).append(Ref(label(outcome.claim), outcome.claim.id))
    runs = ([*listed(names), f" [{words}]" * bool(words)] for words, names in alike.items())
    return [part for run in runs for part in ("; ", *run)][1:]


def _formulas(claim: Claim) -> list[Line]:
    """Its statement, and the meaning of each symbol in it that the author has not met."""
    notation = claim.notation()
    lines = claim.typeset(notation)
    ours = [x for x in notation.terms if origin(x) is Origin.ADDED and not x.id.startswith("def-constant-")]
    return [*lines, *(line(x.notation().term(x), ": ", Ref(x.title, x.id)) for x in ours)]


def _stated(outcome: Outcome, inner: Iterable[Line] = ()) -> Line:
    claim, words = outcome.claim, _standing(outcome)
    title = claim.title.removesuffix(".")
    name = [Ref(label(claim), claim.id), ": ", title] if is_numbered(claim) else [Ref(title, claim.id)]
    return line(*name, f" [{words}]." if words else ".", inner=inner)


def _side(side: Enclosure) -> list[str]:
    return ["lies in " if side.text(_DIGITS).startswith("[") else "is ", Tex(number(side, _DIGITS))]


def _counterexample(outcome: Outcome, replay: str) -> list[Line]:
    claim, found = outcome.claim, outcome.check.evidence.counterexample
    assert found is not None
    lead = [Strong("Counterexample. "), "This statement is false: “", Ref(claim.title, claim.id), "”."]
    lines = [line(*lead, inner=_formulas(claim))]
    if values := values_phrase(claim, found):
        lines.append(
            line("Take ", *values, ".", " These values meet its hypotheses." * bool(claim.hypotheses))
        )
    for part, reading in zip(claim.parts, found.readings, strict=True):
        if reading.truth is not Truth.FALSE:
            continue
        relation = with_values(claim, part.written, found.shown, reading) if reading.lhs else None
        if relation is not None or len(claim.parts) > 1:
            shown = claim.notation().lines(part.written if relation is None else relation)
            lines.append(line("It would then say that", inner=shown))
        if reading.lhs and reading.rhs:
            left, right = _side(reading.lhs), _side(reading.rhs)
            lines.append(line("But the left side ", *left, ", and the right side ", *right, "."))
        else:
            lines.append(line(f"But that is {reading.note or 'false'}."))
    return [
        *lines,
        line(claim.note, " " * bool(claim.note), "To repeat the computation:", inner=[line(Code(replay))]),
    ]


def _repaired(repaired: Sequence[Outcome]) -> list[Line]:
    """Each statement once: a lemma often repeats one of its equations."""
    lines, seen = [], set[object]()
    for outcome in repaired:
        relations = {part.written for part in outcome.claim.parts}
        if not relations <= seen or (not relations and outcome.problems):
            lines.append(_stated(outcome, _formulas(outcome.claim)))
        seen |= relations
    return lines


def _support(evidence: Sequence[Outcome], in_full: int) -> list[Line]:
    """The first `in_full` with their formulas. The author has the paper's numbered statements already."""
    known = [o for o in evidence if is_numbered(o.claim) and not is_users(o.claim)]
    others = [outcome for outcome in evidence if outcome not in known]
    lines = [_stated(outcome, _formulas(outcome.claim)) for outcome in others[:in_full]]
    lines += map(_stated, others[in_full:])
    lines += [line(*_with_standing(known), ".")] if known else []
    return [line(Strong("Evidence."), inner=lines)] if lines else []


def _affected(affects: Sequence[Outcome], repaired: Sequence[Outcome], outcomes: Outcomes) -> list[Line]:
    """What the finding names, and then the named results whose proofs reach a repaired statement."""
    mended, results = {outcome.claim for outcome in repaired}, named_results(outcomes)
    users = (
        [c for c in results if c not in mended and mended & premises_of([c], True).keys()] if mended else []
    )
    named = [outcome for outcome in affects if is_numbered(outcome.claim) and outcome.claim not in users]
    sentences = [["It also bears on ", *_with_standing(named), ". "]] if named else []
    if users:
        standing = _with_standing(outcomes[claim] for claim in users)
        sentences.append(["The proofs of these results go through the repaired statement: ", *standing, "."])
    elif mended and results:
        sentences.append(["No named result rests on the repaired statement."])
    return [line(Strong("Affected. "), *(part for each in sentences for part in each))] if sentences else []


def _doubt(outcomes: Sequence[Outcome]) -> Line:
    failed = _with_standing(outcome for outcome in outcomes if outcome.problems)
    why = ["It needs ", *failed, "."] if failed else ["An error needs a counterexample, and none was found."]
    return line(Strong("Why it is open. "), *why)


def _body(finding: Finding, row: Row, ledger: Ledger, outcomes: Outcomes, paper: Copy | None) -> list[Line]:
    evidence, repaired, affects = ([outcomes[c] for c in named] for named in claims_of(finding, ledger))
    group = group_of(row)
    explained, mended = _LEADS[group]
    replays = {example["claim"]: example["replay"] for example in row["counterexamples"]}

    def field(lead: str, text: str, inner: Sequence[Line] = ()) -> list[Line]:
        return [line(Strong(lead), *finding.parts(text), inner=inner)] if text or inner else []

    lines = [line(*finding.parts(finding.summary))] if finding.summary else []
    lines += field("The text, in short. ", finding.written)
    lines += (
        [each for claim in originals(finding, ledger, paper) for each in paper.lines(claim)] if paper else []
    )
    lines += field(explained, finding.explanation)
    if group == "rejected":
        return lines + field(mended, finding.repair)
    lines += [_doubt(evidence + repaired)] if group == "unconfirmed" else []
    lines += [x for o in evidence if o.claim.id in replays for x in _counterexample(o, replays[o.claim.id])]
    support = [outcome for outcome in evidence if outcome.claim.id not in replays]
    lines += _support(support, len(support) if group in _FAULTS else 1)
    lines += field(mended, finding.repair, _repaired(repaired))
    return lines + _affected(affects, repaired if group in _FAULTS else [], outcomes)


def entries(
    ledger: Ledger, outcomes: Outcomes, options: Sequence[str] = (), paper: Copy | None = None
) -> list[Entry]:
    """Gravest first, and those of a group together."""
    found = []
    for finding in gravest_first(ledger):
        row = finding_row(finding, ledger, outcomes, options, paper)
        body = _body(finding, row, ledger, outcomes, paper)
        found.append(Entry(row, finding.parts(finding.where), finding.parts(finding.gist), body))
    return sorted(found, key=lambda entry: list(GROUPS).index(entry.group))


def overview(found: Sequence[Entry], outcomes: Outcomes) -> list[Line]:
    counts = finding_counts([entry.row for entry in found])
    opening = f"Checking found {''.join(listed(counts))}." if counts else "No findings."
    return [line(f"{opening} {results_standing(outcomes)}".strip())]


def errata(found: Sequence[Entry], outcomes: Outcomes) -> list[Line]:
    lines = [heading("Errata and suggestions"), *overview(found, outcomes)]
    lines += [line(_GUIDE), *[line(*_OURS)] * any(map(mark, outcomes))] if found else []
    for group, members in groupby(found, lambda entry: entry.group):
        lines += [heading(GROUPS[group].title, level=2), line(GROUPS[group].meaning)]
        lines += [each for entry in members for each in entry.lines]
    return lines
