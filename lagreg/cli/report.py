"""`lagreg report`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import ClaimsPath
from lagreg.system.signals import stopped_by


def command(
    out: Annotated[str, typer.Option(metavar="DIR", help="Where to write index.html and what it needs.")],
    claims: ClaimsPath = None,
) -> None:
    """Check every claim, and write a report that opens in a browser with no network."""
    from lagreg.report.site.publish import INDEX, check_destination, publish

    if not out.strip():
        raise InputError(f"--out {out!r}: it must name a folder")
    check_destination(folder := Path(out).expanduser())

    from lagreg.claims.ledger import load, paper
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.report.site.pages import site_files
    from lagreg.report.site.run import run_ledger
    from lagreg.report.verdicts import tally

    ledger = load(claims) if claims else paper()
    print("Checking the claims", file=sys.stderr)
    run = run_ledger(ledger, replay_options(claims))
    print(f"{tally(run.outcomes.values())}\nWriting the report", file=sys.stderr)
    files = site_files(run)
    with stopped_by(signal.SIGTERM):  # which lets `publish` put the earlier report back
        publish(files, folder)
    print(folder / INDEX)
    finish(run.outcomes.values())
