"""The relative slack is a share from 0 to 1 that agrees with the sides beside it."""

import pytest
from sympy import symbols

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.trials import trial
from lagreg.language import Le, primitive, step
from lagreg.report.instances import slack_share

a, b, c, d = symbols("a b c d", real=True)
between = primitive(
    "slack-between", "", "between", (a, b), a, evaluator=lambda a, b: Enclosure(a, b, "certified")
)
SPELLINGS = [
    step("slack-le", "", states=Le(between(a, b), between(c, d))),
    step("slack-ge", "", states=between(c, d) >= between(a, b)),
]


@pytest.mark.parametrize("claim", SPELLINGS, ids=lambda claim: claim.id)
@pytest.mark.parametrize(
    ("ends", "share", "text"),
    [
        ((3, 3, 4, 4), 1 / 4, "25%"),
        ((-4, -4, -3, -3), 1 / 4, "25%"),
        ((1, 1, 3, 14000), 2 / 3, "at least 66.6%"),
        ((0, 2, 3, 3), 1 / 3, "at least 33.3%"),
        ((-9000, -3, -1, 500), 2 / 3, "at least 66.6%"),
        ((-7, -7, 10, 10), 1, "100%"),
        ((0, 0, 5, 9), 1, "100%"),
        ((0, 0, 0, 0), 0, "0%"),
        ((1, 5, 4, 9), 0, "0%"),  # the sides overlap
        ((4, 4, 3, 3), 0, "0%"),  # it fails
    ],
)
def test_it_is_the_least_share_that_the_sides_allow(claim, ends, share, text):
    (reading,) = trial(claim, dict(zip("abcd", ends, strict=True))).readings
    assert share - 1e-4 < reading.relative_slack <= share
    assert slack_share(reading) == text
