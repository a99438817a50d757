"""Arguments and exit statuses that commands share. Numbers arrive as text, to be read exactly."""

from enum import IntEnum
from typing import Annotated, Literal

import typer


class Exit(IntEnum):
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    CRASHED = 4
    # What shells report for SIGINT and SIGPIPE.
    INTERRUPTED = 130
    PIPE_CLOSED = 141


EnvelopeText = Annotated[
    str,
    typer.Argument(
        metavar="ENVELOPE",
        help="exp:A=0.5,alpha=0.5, poly:A=0.5,s=2, stretched:A=0.5,alpha=1,beta=0.5, "
        "finite:1,0.5,0.25 or formula:0.5*exp(-sqrt(j))",
    ),
]
Horizons = Annotated[list[str], typer.Option("-T", metavar="N", help="Horizon; repeat it for more rows.")]
LogitBound = Annotated[
    str | None, typer.Option("--B", metavar="B", help="Logit bound; the sum of the radii by default.")
]
Theta = Annotated[str, typer.Option(help="corner, zero, random, or a list such as --theta=-0.7,0.4")]
Digits = Annotated[int, typer.Option(help="Correct significant digits of certified values.")]
FewDigits = Annotated[
    int | None, typer.Option("--digits", help="Significant digits; 15 in JSON and CSV, and fewer to read.")
]
Supposed = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="Suppose another value of a constant, as in 121=1/2; repeatable."
    ),
]
Seed = Annotated[int, typer.Option(help="Seed of every random draw.")]
Format = Annotated[
    Literal["table", "json", "csv", "markdown", "latex"],
    typer.Option("--format", case_sensitive=False, help="How to print the results."),
]
ClaimsPath = Annotated[
    str | None,
    typer.Option(
        "--claims",
        metavar="FILE_OR_DIR",
        help="Your own claims, in place of the paper's. They are run as Python.",
    ),
]
Profile = Annotated[
    Literal["standard", "thorough"],
    typer.Option(case_sensitive=False, help="thorough searches 100 times as many instances."),
]
PaperPath = Annotated[
    str | None,
    typer.Option(
        "--paper", metavar="FILE", help="Your copy of the paper as plain text, to show beside our statements."
    ),
]
