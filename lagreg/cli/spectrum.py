"""`lagreg spectrum`."""

from lagreg.cli.options import Digits, EnvelopeText, Format, Horizons, LogitBound


def command(
    envelope: EnvelopeText, T: Horizons, B: LogitBound = None, digits: Digits = 15, format: Format = "table"
) -> None:
    """Certified spectrum (19), effective dimension, information (64) and cutoff (69)."""
    from lagreg.model.envelopes import parse_envelope
    from lagreg.model.spectra import spectrum
    from lagreg.report.tables import render

    radii = parse_envelope(envelope, B)
    spectra = [spectrum(radii, horizon, digits) for horizon in T]
    fields = ("T", "gamma", "dimension", "information", "cutoff")
    print(render([{field: getattr(found, field) for field in fields} for found in spectra], format, digits))
