"""`lagreg report`."""

import signal
import sys
from dataclasses import replace
from typing import Annotated

import typer

from lagreg.cli.options import ClaimsPath, PaperPath
from lagreg.system.signals import stopped_by


def command(
    out: Annotated[str, typer.Option(metavar="DIR", help="Where to write index.html and what it needs.")],
    claims: ClaimsPath = None,
    coq: Annotated[
        str | None, typer.Option(metavar="DIR", help="Show what Coq accepted in `certify --out DIR`.")
    ] = None,
    paper_file: PaperPath = None,
) -> None:
    """Check every claim, and write a report that opens in a browser with no network."""
    from lagreg.report.site.layout import INDEX, SITE

    folder = SITE.destination(out)

    from lagreg.claims.ledger import load, paper
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.coq.record import fates, read_record
    from lagreg.report.original import read_paper
    from lagreg.report.site.pages import site_files
    from lagreg.report.site.run import run_ledger
    from lagreg.report.verdicts import tally

    copy = read_paper(paper_file)
    record = None if coq is None else read_record(coq)
    ledger = load(claims) if claims else paper()
    print("Checking the claims", file=sys.stderr)
    run = replace(run_ledger(ledger, replay_options(claims)), paper=copy)
    if record is not None:
        run = replace(run, certified=fates(record, run.outcomes))
    print(f"{tally(run.outcomes.values())}\nWriting the report", file=sys.stderr)
    files = site_files(run)
    with stopped_by(signal.SIGTERM):  # which lets `publish` put the earlier report back
        SITE.publish(files, folder)
    print(folder / INDEX)
    finish(run.outcomes.values())
