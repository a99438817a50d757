"""`lagreg memory`."""

from typing import Annotated

import typer

from lagreg.cli.options import Digits, EnvelopeText, Format, Horizons, LogitBound, Seed, Theta


def command(
    envelope: EnvelopeText,
    horizons: Horizons,
    window: Annotated[str, typer.Option(metavar="H", help="How many recent inputs are kept.")],
    theta: Theta = "corner",
    B: LogitBound = None,
    seed: Seed = 0,
    digits: Digits = 15,
    format: Format = "table",
) -> None:
    """What a window of recent inputs loses: tail energy (24), bias (23) and distortion (26)."""
    from lagreg.arithmetic.parser import parse_integer
    from lagreg.model.envelopes import parse_envelope
    from lagreg.model.memory import memory
    from lagreg.report.columns import MEMORY
    from lagreg.report.phrases import setting
    from lagreg.report.tables import render

    radii, h = parse_envelope(envelope, B), parse_integer(window, "the window", 0)
    rows = [
        {"T": T, "window": h, **memory(radii, T, h, theta, seed, digits)._asdict()}
        for T in [parse_integer(text, "T") for text in horizons]
    ]
    print(render(rows, format, digits, MEMORY, [setting(radii, theta)]))
