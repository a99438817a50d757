"""`lagreg thresholds`."""

from typing import Annotated

import typer

from lagreg.cli.options import EnvelopeText, FewDigits, Format, LogitBound


def command(
    envelope: EnvelopeText,
    B: LogitBound = None,
    J: Annotated[str, typer.Option("-J", metavar="J", help="Block length in (44).")] = "2",
    digits: FewDigits = None,
    format: Format = "table",
) -> None:
    """The first horizon at which each lower bound applies and says something.

    separate: a constant for each occurrence. merged: one c and one C in each of Corollaries 4.8 and 4.9.
    single: also one C_B in Theorem 4.5, all as printed.
    """
    from lagreg.model.envelopes import parse_envelope
    from lagreg.model.thresholds import READINGS, thresholds
    from lagreg.report.columns import THRESHOLDS, THRESHOLDS_ARE
    from lagreg.report.phrases import setting
    from lagreg.report.tables import Bound, digits_for, render

    radii, digits = parse_envelope(envelope, B), digits_for(format, digits)
    rows = [
        vars(found) | {name: Bound(first, "up") for name in READINGS if (first := getattr(found, name))}
        for found in thresholds(radii, J, digits)
    ]
    print(render(rows, format, digits, THRESHOLDS, [setting(radii), THRESHOLDS_ARE]))
