"""`lagreg spectrum`."""

from lagreg.cli.options import Digits, EnvelopeText, Format, Horizons, LogitBound


def command(
    envelope: EnvelopeText, T: Horizons, B: LogitBound = None, digits: Digits = 15, format: Format = "table"
) -> None:
    """Certified spectrum (19), effective dimension, information (64) and cutoff (69)."""
    from lagreg.model.envelopes import parse_envelope
    from lagreg.model.spectra import spectrum
    from lagreg.report.columns import SPECTRUM
    from lagreg.report.phrases import setting
    from lagreg.report.tables import render

    radii = parse_envelope(envelope, B)
    spectra = [spectrum(radii, horizon, digits) for horizon in T]
    rows = [{field: getattr(found, field) for field in SPECTRUM} for found in spectra]
    print(render(rows, format, digits, SPECTRUM, [setting(radii)]))
