"""Outcomes as rows."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from textwrap import shorten

from lagreg.claims.fidelity import CAVEAT, mark, mark_fields
from lagreg.claims.mutation import Change, Fate, Mutant
from lagreg.claims.record import Claim, Kind
from lagreg.claims.verdicts import Outcome
from lagreg.report.columns import VERDICTS
from lagreg.report.tables import Row, render


def verdict_row(outcome: Outcome) -> Row:
    evidence = outcome.check.evidence
    return {
        "id": outcome.claim.id,
        "verdict": str(outcome.verdict),
        "cases": evidence.cases,
        "conditional": evidence.conditional,
        "least_slack": None if evidence.least_slack is None else f"{evidence.least_slack:.2g}",
        "cites": list(outcome.cites),
        "oracles": list(outcome.oracles),
        "reason": outcome.reason,
        **mark_fields(outcome.claim),
    }


def verdict_table(outcomes: Iterable[Outcome], format: str) -> str:
    """Programs get each new field last. A reader gets the mark beside the verdict, and no long sentence."""
    rows = [verdict_row(outcome) for outcome in outcomes]
    if format not in ("json", "csv"):
        front = ("id", "verdict", "fidelity")
        rows = [dict.fromkeys(front) | {key: row[key] for key in row if key != "difference"} for row in rows]
    return render(rows, format, columns=VERDICTS if format != "table" else None)


def fidelity_legend(claims: Iterable[Claim]) -> list[str]:
    meaning = "Fidelity compares a statement with the paper's; `lagreg statements ID` gives the difference."
    return [meaning, CAVEAT] if any(map(mark, claims)) else []


def in_number_order(label: str) -> str:
    """A sort key that puts 4.9 before 4.10, and both before B.1."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), label)


def named_results(claims: Iterable[Claim]) -> list[Claim]:
    """The paper's theorems, lemmas and the like in its order, without the extensions."""
    named = [claim for claim in claims if claim.kind is Kind.RESULT and not claim.id.startswith("ext-")]
    return sorted(named, key=lambda claim: in_number_order(claim.id.partition("-")[2]))


def tally(outcomes: Iterable[Outcome]) -> str:
    counts = Counter(outcome.verdict + " by an oracle" * bool(outcome.oracles) for outcome in outcomes)
    return f"{counts.total()} claims: " + ", ".join(f"{n} {verdict}" for verdict, n in counts.most_common())


def results_summary(outcomes: Mapping[Claim, Outcome]) -> str:
    """A table of the named results, or of all claims if none is one, and the count of each verdict."""
    rows = [
        {
            "result": row["id"],
            "verdict": row["verdict"],
            "fidelity": row["fidelity"],
            "informative cases": row["cases"],
            "conditional": row["conditional"] or None,
            "least slack": row["least_slack"],
            "false twins caught": f"{sum(caught for _, caught in o.check.twins)} of {len(o.check.twins)}",
            "citations": len(row["cites"]),
        }
        for o in [outcomes[claim] for claim in named_results(outcomes)] or outcomes.values()
        for row in [verdict_row(o)]
    ]
    legend = "Slack is relative to the larger side. Conditional cases assume another claim."
    return "\n".join([render(rows, "table"), legend, *fidelity_legend(outcomes), tally(outcomes.values())])


_MEANINGS = {
    Change.HYPOTHESIS: "Hypotheses that are not needed",
    Change.CONSTANT: "Constants that can be improved by 1%",
    Change.PREMISE: "Premises that are not needed",
    Change.REVERSED: "Inequalities that are identities",
}


def mutation_summary(mutants: Sequence[Mutant]) -> str:
    """What the mutants that are still proved show, and the count of each fate."""
    lines = []
    for change, meaning in _MEANINGS.items():
        if proved := [m for m in mutants if m.change is change and m.fate is Fate.PROVED]:
            lines += [f"{meaning}:", *(f"  {m.id}: {shorten(m.what, 150)}" for m in proved)]
    counts = Counter((mutant.change, mutant.fate) for mutant in mutants)
    rows: list[Row] = [{"mutant": str(c), **{str(fate): counts[c, fate] for fate in Fate}} for c in Change]
    return "\n".join([*lines, render(rows, "table")])
