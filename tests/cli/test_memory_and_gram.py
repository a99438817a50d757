"""`lagreg memory` and `lagreg gram`, read back from their JSON."""

import json
from fractions import Fraction
from math import exp

import pytest
from typer.testing import CliRunner

from lagreg.cli.app import app


def rows(command):
    result = CliRunner().invoke(app, [*command.split(), "--format", "json"], catch_exceptions=False)
    return json.loads(result.stdout)["rows"]


def holds(interval, value):
    return Fraction(interval["lower"]) <= Fraction(value) <= Fraction(interval["upper"])


def test_memory_gives_a_row_for_each_horizon():
    first, second = rows("memory finite:0.5,0.25,0.125 -T 10 -T 1e30 --window 1")
    assert (first["T"], first["window"], second["T"]) == (10, 1, 10**30)
    assert holds(first["tail_energy"], Fraction(9, 16) + Fraction(8, 64))
    assert holds(first["bias"], "0.079781608958558162092")
    assert holds(first["distortion"], "0.07969213795150119588")


def test_a_listed_theta_is_exact_as_typed():
    (row,) = rows("memory finite:1,0.5 -T 10 --window 1 --theta=-0.7,1/3 --digits 40")
    assert holds(row["tail_energy"], 1)


def test_gram_counts_where_it_can_and_simulates_beyond():
    counted, simulated = rows("gram -J 4 -T 16 -T 1000 --paths 500")
    assert holds(counted["probability"], "5401/16384")
    assert (counted["probability"]["basis"], simulated["probability"]["basis"]) == (
        "certified",
        "statistical",
    )
    assert float(simulated["bound"]["lower"]) == pytest.approx(1 - 32 * exp(-997 / 128), rel=1e-13, abs=0)
