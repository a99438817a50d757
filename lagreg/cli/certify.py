"""`lagreg certify`."""

import signal
import sys
from typing import Annotated

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import ClaimsPath, Exit, Format
from lagreg.system.signals import stopped_by


class _Progress:
    """One line that is rewritten on a terminal, and a line for each tenth in a log."""

    def __init__(self) -> None:
        self.tenths = 0

    def __call__(self, done: int, total: int) -> None:
        line = f"Coq has checked {done} of {total} proofs"
        if sys.stderr.isatty():
            print(line, end="\033[K\r", file=sys.stderr, flush=True)
        elif total and 10 * done // total > self.tenths:
            self.tenths = 10 * done // total
            print(line, file=sys.stderr)


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID]...", help='Such as 127 or "Theorem 4.1"; by default every proved claim.'
        ),
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="DIR", help="Leave a Coq project there, which builds with make.")
    ] = None,
    claims: ClaimsPath = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use; all cores by default.")] = None,
    format: Format = "table",
) -> None:
    """Translate the proofs for Coq, run it, and print what it accepts."""
    from lagreg.claims.ledger import claim, load, paper
    from lagreg.coq.certify import certify, has_proof
    from lagreg.coq.compiler import require_coq
    from lagreg.coq.project import PROJECT, RECORD, project_files
    from lagreg.coq.record import record_text
    from lagreg.coq.rows import certified_row, complaints, merely_tested, tally
    from lagreg.report.tables import render

    folder = None if out is None else PROJECT.destination(out)
    require_coq()
    if ids:
        chosen = list(dict.fromkeys(map(load(claims).find if claims else claim, ids)))
        if odd := [each for each in chosen if not has_proof(each)]:
            raise InputError(f"{odd[0].id} has no proof of its own: its kind is {odd[0].kind}")
    elif not (chosen := list(filter(has_proof, (load(claims) if claims else paper()).claims))):
        raise InputError(f"--claims {claims!r}: there is no step or result to certify")
    print("Translating the proofs", file=sys.stderr)
    found = certify(chosen, jobs, _Progress())
    if not ids and 0 < len(left_out := merely_tested(found, chosen)) < len(chosen):
        chosen = [each for each in chosen if each not in left_out]
        print(f"Left out, for want of a proof: {', '.join(each.id for each in left_out)}", file=sys.stderr)
    print(render([certified_row(found, each) for each in chosen], format))
    print(*complaints(found, chosen), tally(found, chosen), sep="\n", file=sys.stderr)
    if folder:
        files = project_files(found.sources) | {RECORD: record_text(found)}
        with stopped_by(signal.SIGTERM):  # which lets `publish` put the earlier project back
            PROJECT.publish(files, folder)
    if any(each not in found.theorems for each in chosen):
        raise typer.Exit(Exit.FAILED)
