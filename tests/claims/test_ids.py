import numpy as np
import pytest

from lagreg import InputError, claim, verify


@pytest.mark.parametrize("name", [127, np.int64(127), "eq. 127", "Eqn. (127)"])
def test_an_equation_by_its_number(name):
    assert claim(name).id == "eq-127"


def test_a_float_names_a_result_unless_it_could_be_two():
    assert claim(3.2).id == "lem-3.2"
    with pytest.raises(InputError, match=r"4\.1 and 4\.10 are the same"):
        claim(4.10)


@pytest.mark.parametrize("names", [["eq-95"], "eq-95", 95, (95, "(95)")])
def test_verify_takes_ids_and_its_outcomes_answer_to_them(names):
    outcomes = verify(names, jobs=1)
    assert outcomes[95] is outcomes["eq-95"] is outcomes[claim(95)]
    assert outcomes[95].verdict == "proved"
    with pytest.raises(KeyError):
        outcomes[127]


@pytest.mark.parametrize("name", ["'eq. 65'", "'Equation (65)'", "65", "EQ-65"])
def test_constants_reads_ids_the_same_way(lagreg, name):
    assert {row["claim"] for row in lagreg(f"constants {name} --format json").rows} == {"eq-65"}
