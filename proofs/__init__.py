"""The paper as data: its definitions, steps and results."""

from pathlib import Path

from lagreg.claims.modules import import_once_under

if __name__ != "lagreg.proofs":  # in a checkout, Python finds this folder under two names
    import_once_under(Path(__file__).parent)
