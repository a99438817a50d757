"""`lagreg impact`, and `lagreg.impact`."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from sympy import log, symbols

import lagreg
from lagreg.claims.checks import gap_in_proof
from lagreg.claims.ledger import load
from lagreg.language import define, unfold, use

PARTS = Path(__file__).parents[1] / "data" / "claims" / "parts.py"
x = symbols("x", real=True)


def broken(found):
    return {id: fate.breaks_at for id, fate in found.items() if not fate.survives and id != "false"}


def test_the_converse_and_all_that_uses_it_fall_with_lemma_4_4(lagreg):
    rows = lagreg('impact "Lemma 4.4" --format json').rows
    fallen = {row["id"]: row for row in rows if not row["survives"]}
    assert len(rows) == 23
    assert set(fallen) == {"lem-4.4", "thm-4.5", "cor-4.6", "cor-4.7", "cor-4.8", "cor-4.9", "thm-4.10"}
    assert all(row["breaks_at"] == ("lem-4.4" if row["id"] in fallen else None) for row in rows)
    assert {"thm-4.5", "eq-46"} < set(fallen["cor-4.6"]["path"])


def test_a_result_is_lost_with_the_equations_that_it_states():
    assert lagreg.impact("4.1")["Corollary 4.8"].breaks_at == "eq-33"


def test_a_premise_that_the_certificate_does_without_takes_nothing_down():
    assert broken(lagreg.impact("square", claims=PARTS)) == {"by-high": "square"}


def test_a_lost_definition_takes_what_names_it_at_any_depth():
    fallen = set(broken(lagreg.impact("unit", claims=PARTS)))
    assert fallen == {"by-low", "by-high", "idle", "nested", "concludes", "cites", "reads"}


def test_nothing_proved_of_the_full_definition_stands_in_for_the_weaker_one():
    claims = load(PARTS)
    assert gap_in_proof(claims.find("square")) is None  # fills this process's caches
    found = lagreg.impact("unit", "High", claims=PARTS)
    assert broken(found) == {"by-high": "square", "nested": "nested", "cites": "textbook", "reads": "reads"}
    assert found["concludes"].restated and not found["reads"].restated
    assert "before the change" in found["false"].reason and "before" not in found["nested"].reason
    assert gap_in_proof(claims.find("square")) is None


def test_a_hypothesis_is_followed_down_to_the_step_that_uses_it():
    found = lagreg.impact("top", "x≥1", claims=PARTS)
    assert broken(found) == {"top": "lowest", "above": "lowest"}
    assert found["above"].path == ["above", "top", "middle", "lowest"]


@pytest.mark.parametrize(("id", "without"), [("top", 2), ("top", "y >= 0"), ("implied", "x >= 1")])
def test_a_hypothesis_that_is_idle_or_implied_can_go(id, without):
    assert not broken(lagreg.impact(id, without, claims=PARTS))


def test_a_new_proof_is_held_to_its_own_premises():
    assert lagreg.impact("spare", 1, claims=PARTS).own.path == ["spare", "lazy", "false"]


def test_a_claim_that_has_no_proof_never_survives():
    assert lagreg.impact("cube", claims=PARTS)["false"].breaks_at == "false"


def test_a_step_with_no_row_has_its_fate_told(lagreg):
    finished = lagreg(f"impact middle --without 1 --claims {PARTS} --format csv")
    assert "Our proof of middle then breaks at lowest" in finished.err
    assert {row["id"]: row["survives"] for row in csv.DictReader(finished.out.splitlines())}["top"] == "no"


@pytest.mark.parametrize(("format", "title"), [("table", "&"), ("markdown", r"\<b\>"), ("latex", r"\&")])
def test_a_break_is_not_called_a_refutation(lagreg, format, title):
    finished = lagreg(f"impact top --without 1 --claims {PARTS} --format {format}")
    assert finished.status == 0
    assert "may well be true" in " ".join(finished.out.split())
    assert title in finished.out
    assert re.search(r"x (≥|\\geq?) 1", finished.out)


def test_claims_of_a_user_can_rest_on_the_papers():
    tangent = lagreg.step("tangent", "Tangent", given=[x > 0], states=log(x) <= x - 1)
    weaker = lagreg.step("weaker", "Weaker", given=[x > 0], states=log(x) <= x, by=lambda: [use(tangent)])
    found = lagreg.impact("eq-95", claims=[tangent, weaker])
    assert list(found) == ["tangent", "weaker"] and not broken(found)
    assert "<td" in found._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("15 --without falling", "2 or nonincreasing"),
        ("4.5 --without 9", "nonincreasing (a part of eq-15)"),
        ("16 --without 1", "nothing to drop"),
        ("6 --without 1", "only restates eq-46"),
        ("15 --without 1 --without 2", "one condition"),
        (f"bye-low --claims {PARTS}", "by-low"),
    ],
)
def test_bad_input_lists_the_choices(lagreg, arguments, message):
    finished = lagreg(f"impact {arguments}")
    assert finished.status == 2
    assert message in finished.err


def test_a_definition_that_cannot_be_loaded_again_is_refused():
    small = define("small", "Small", "small", (x,), {"low": x >= 0, "high": x <= 1})
    claim = lagreg.step("s", "S", given=[small(x)], states=x <= 1, by=lambda: [unfold(small)])
    with pytest.raises(lagreg.InputError, match="file of claims"):
        lagreg.impact(small, "high", claims=[claim])


def test_so_is_one_whose_file_has_changed(tmp_path):
    file = Path(shutil.copy(PARTS, tmp_path))
    load(file)
    file.write_text(file.read_text().replace('"low": x >= 0', '"low": x >= 0.5'))
    with pytest.raises(lagreg.InputError, match="may have changed"):
        lagreg.impact("unit", "high", claims=file)
