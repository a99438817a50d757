"""proofs/statements.txt pins what is claimed. Run as a script, this file writes it anew."""

from difflib import unified_diff
from pathlib import Path

import pytest

from lagreg.claims.ledger import load
from lagreg.report.printout import printout

PINNED = Path(__file__).parents[1] / "proofs" / "statements.txt"


def test_no_statement_has_changed(ledger):
    pinned, current = PINNED.read_text(encoding="utf-8"), printout(ledger.claims)
    if current != pinned:
        changes = unified_diff(pinned.splitlines(), current.splitlines(), "pinned", "now", lineterm="")
        advice = (
            "If this is meant, review its mark, run `make statements`, and give the reason in the commit."
        )
        pytest.fail("\n".join([*changes, advice]), pytrace=False)


if __name__ == "__main__":
    PINNED.write_text(printout(load(PINNED.parent).claims), encoding="utf-8", newline="\n")
