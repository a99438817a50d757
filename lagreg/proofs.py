"""Leads to the paper in a checkout. Once installed, it is a package of this name, which Python prefers."""

from pathlib import Path

__path__ = [str(Path(__file__).parents[1] / "proofs")]
