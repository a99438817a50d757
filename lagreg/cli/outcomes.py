"""What the commands that check claims say on standard error, and how they exit."""

import sys
from collections.abc import Iterable
from textwrap import indent

import typer

from lagreg.claims.verdicts import Outcome
from lagreg.cli.options import Exit


def replay_options(claims: str | None) -> list[str]:
    return ["--claims", claims] if claims else []


def finish(outcomes: Iterable[Outcome]) -> None:
    unexpected = [outcome for outcome in outcomes if outcome.problems]
    for outcome in unexpected:
        print(f"{outcome.claim.id} is {outcome.verdict}:", file=sys.stderr)
        print(indent("\n".join(outcome.problems), "  "), file=sys.stderr)
    if any(outcome.fails for outcome in unexpected):
        raise typer.Exit(Exit.FAILED)
    if unexpected:
        raise typer.Exit(Exit.UNDECIDED)
