"""Each claim of proofs/ ends as it expects: its proof checks, its instances agree, its twins are caught."""

import pytest


def test_claim(claim, outcomes):
    outcome = outcomes[claim]
    if outcome.problems or outcome.verdict == "tested":
        why = outcome.problems or [outcome.reason]
        pytest.fail("\n".join([f"{claim.id} is {outcome.verdict}", *why]), pytrace=False)
    assert not outcome.oracles, f"{claim.id} has no certificate"


def test_mutants_die(claim, mutated):
    survivors = [f"{m.change}: {m.what} ({m.fate})" for m in mutated[claim] if m.must_die and m.survives]
    if survivors:
        pytest.fail("\n".join(survivors), pytrace=False)
