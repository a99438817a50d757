"""`lagreg thresholds`."""

from typing import Annotated

import typer

from lagreg.cli.options import EnvelopeText, FewDigits, Format, LogitBound, Supposed


def command(
    envelope: EnvelopeText,
    B: LogitBound = None,
    J: Annotated[str, typer.Option("-J", metavar="J", help="Block length in (44).")] = "2",
    settings: Supposed = None,
    digits: FewDigits = None,
    format: Format = "table",
) -> None:
    """The first horizon at which each lower bound applies and says something.

    separate: a constant for each occurrence. merged: one c and one C in each of Corollaries 4.8 and 4.9.
    single: also one C_B in Theorem 4.5, all as printed.
    """
    from lagreg.model.envelopes import parse_envelope
    from lagreg.model.thresholds import READINGS, Threshold, thresholds
    from lagreg.report.columns import THRESHOLDS, THRESHOLDS_ARE
    from lagreg.report.phrases import setting
    from lagreg.report.suppositions import read_supposition, supposing
    from lagreg.report.tables import SCRIPT_FORMATS, Bound, Row, digits_for, render

    radii, digits = parse_envelope(envelope, B), digits_for(format, digits)
    grid = {name: [getattr(radii, name)] for name in ("B", "alpha", "s") if hasattr(radii, name)}
    supposition = read_supposition(settings or [], grid)

    def cells(found: Threshold) -> Row:
        return {name: (first := getattr(found, name)) and Bound(first, "up") for name in READINGS}

    proved, rows = thresholds(radii, J, digits), []
    for old, new in zip(
        proved, thresholds(radii, J, digits, supposition) if settings else proved, strict=True
    ):
        row, was = vars(new) | cells(new), cells(old) if new != old else None
        if format in SCRIPT_FORMATS:
            rows += [row | {"supposed": bool(was), "was": was} if settings else row]
        else:
            rows += [{"claim": new.claim, "status": was and "would follow"} | row]
            rows += [{"claim": "– was", **was}] if was else []
    print(render(rows, format, digits, THRESHOLDS, [*supposing(supposition), setting(radii), THRESHOLDS_ARE]))
