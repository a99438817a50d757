"""`lagreg findings`."""

import shutil
import sys

from lagreg.cli.options import Format


def command(format: Format = "table") -> None:
    """List where the paper is wrong or incomplete as written, worst first, and check the evidence."""
    from lagreg.audit.ledger import paper
    from lagreg.audit.runner import verify
    from lagreg.cli.outcomes import finish
    from lagreg.report.findings import claims_behind, finding_rows, findings_text, standing
    from lagreg.report.tables import render
    from lagreg.report.verdicts import named_results

    ledger = paper()
    outcomes = verify([*claims_behind(ledger.findings), *named_results(ledger.claims)])
    rows = finding_rows(ledger.findings, outcomes)
    if format == "table":
        print(
            findings_text(rows, shutil.get_terminal_size((110, 24)).columns), standing(outcomes), sep="\n\n"
        )
    else:
        print(render(rows, format))
        print(standing(outcomes), file=sys.stderr)
    finish(outcomes.values())
