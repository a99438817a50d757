import tomllib
from pathlib import Path

import pytest

FAULTS = tomllib.loads(Path(__file__).with_name("faults.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_can_still_be_planted(name):
    source = (Path(__file__).parents[2] / "lagreg" / FAULTS[name]["file"]).read_text(encoding="utf-8")
    assert source.count(FAULTS[name]["change"][0]) == 1
