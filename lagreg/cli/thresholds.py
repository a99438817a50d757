"""`lagreg thresholds`."""

from typing import Annotated

import typer

from lagreg.cli.options import Digits, EnvelopeText, Format, LogitBound


def command(
    envelope: EnvelopeText,
    B: LogitBound = None,
    J: Annotated[str, typer.Option("-J", metavar="J", help="Block length in (44).")] = "2",
    digits: Digits = 15,
    format: Format = "table",
) -> None:
    """The first horizon at which each lower bound applies and says something.

    separate: a constant for each occurrence. merged: one c and one C in each of Corollaries 4.8 and 4.9.
    single: also one C_B in Theorem 4.5, all as printed.
    """
    from lagreg.model.envelopes import parse_envelope
    from lagreg.model.thresholds import READINGS, thresholds
    from lagreg.report.latex_pages import fitted_pages
    from lagreg.report.tables import Bound, render

    rows = [
        vars(found) | {name: Bound(first, "up") for name in READINGS if (first := getattr(found, name))}
        for found in thresholds(parse_envelope(envelope, B), J, digits)
    ]
    if format == "latex":
        print(*fitted_pages(rows, ["claim"], digits), sep="\n\n")
    else:
        print(render(rows, format, digits))
