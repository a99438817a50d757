"""`lagreg verify`."""

import sys
from typing import Annotated

import typer

from lagreg.cli.options import ClaimsPath, Format, Profile


def command(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help='Such as 127 or "Theorem 4.1".')
    ] = None,
    claims: ClaimsPath = None,
    profile: Profile = "standard",
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use; all cores by default.")] = None,
    format: Format = "table",
) -> None:
    """Prove and test the claims, and print a verdict for each."""
    from lagreg.claims.ledger import claim, load, paper
    from lagreg.claims.runner import verify
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.report.verdicts import fidelity_legend, verdict_table

    if ids:
        chosen = list(dict.fromkeys(map(load(claims).find if claims else claim, ids)))
    else:
        chosen = (load(claims) if claims else paper()).claims
    outcomes = verify(chosen, profile, jobs, replay_options(claims))
    print(verdict_table([outcomes[each] for each in chosen], format))
    for sentence in fidelity_legend(chosen):
        print(sentence, file=sys.stderr)
    finish(outcomes.values())
