"""Olympiad inequalities get certificates, and claims that miss by less than any sample shows get none."""

import json
import random
from itertools import product
from pathlib import Path

import pytest

from lagreg import prove
from lagreg.kernel import theorems as kernel
from lagreg.kernel.terms import Rejected
from lagreg.prover.core import rules
from lagreg.prover.core.quotients import ONE, Unproved, variable
from lagreg.prover.core.regions import NONNEGATIVE, NULL, POSITIVE, Goal, Workspace
from lagreg.prover.core.writing import stated
from lagreg.prover.decide import implies
from lagreg.prover.positivity import certificates
from lagreg.prover.positivity.moves import Positivity
from lagreg.prover.positivity.orthant import Differences, monomials, orthant
from lagreg.prover.search.engine import Search
from lagreg.prover.search.samples import Cloud

GOALS = {g["id"]: g for g in json.loads((Path(__file__).parents[1] / "data" / "olympiad.json").read_text())}
ABC = ["a > 0", "b > 0", "c > 0"]


@pytest.fixture
def certificates_only(monkeypatch):
    """No sample rules a goal out, and the general search is asked only for side conditions."""
    monkeypatch.setattr(Cloud, "breaks", lambda *_: False)
    monkeypatch.setattr(Positivity, "or_search", lambda self, goal, *_: self(goal))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("iran_1996", "successive differences"),
        ("imo_1995", "in 1, a, a*b"),
        ("imo_2005", "multiples of the constraints"),
        ("cyclic_cubic", "homogeneous form"),
        ("balkan_2006", "a*b*(a*c - 1)^2"),
        ("roots_of_shares", "from above by AM-GM"),
        ("holder_shifted", "from below"),
        ("gdr_1970", "to the power 6"),
        ("apmo_1998", "with u = root(a, 3)"),
        ("turkevici", "Put a, b, c, d in order"),
    ],
)
def test_each_method_proves_a_known_inequality_with_no_oracle(name, words):
    decision = prove(GOALS[name]["claim"], GOALS[name]["assume"])
    assert decision and not decision.oracles
    assert words in str(decision)


def test_a_goal_with_no_symmetry_is_tried_after_the_general_search():
    claim, assume = "a/(b+2*c) + b/(c+2*d) + c/(d+2*a) + 2*d/(a+2*b) > 1", [*ABC, "d > 0"]
    decision = prove(claim, assume, effort=0.3)
    assert decision and not decision.oracles
    assert "by a certificate" in str(decision)


# Each is tight somewhere with 0 for {}, and so false with 1e-20.
TIGHT = [
    ("a/(b+c) + b/(c+a) + c/(a+b) >= 3/2 + {}", ABC),
    ("a^2/b^2 + b^2/c^2 + c^2/a^2 >= a/c + b/a + c/b + {}", ABC),
    ("a^2*b + b^2*c + c^2*a + (1 - {})*a*b*c <= 4 - {}", [*ABC, "a + b + c == 3"]),
    ("a^2*b + b^2*c + c^2*a >= a*b + b*c + c*a", [*ABC, "a*b*c == 1 - {}"]),
    ("a^2*b + b^2*c + c^2*a >= 3 + {}", [*ABC, "a*b*c >= 1"]),
    ("a + b + c <= 3 - {}", [*ABC, "a^2 + b^2 + c^2 + a*b*c == 4"]),
    ("a/(a+b) + b/(b+c) + c/(c+a) < 2 - {}", ABC),
    ("a*log(a) + b*log(b) + c*log(c) >= {}", [*ABC, "a + b + c == 3"]),
    ("a/sqrt(a^2+8*b*c) + b/sqrt(b^2+8*a*c) + c/sqrt(c^2+8*a*b) >= 1 + {}", ABC),
    ("sqrt(a+3*b) + sqrt(b+3*c) + sqrt(c+3*a) <= 6 - {}", [*ABC, "a + b + c == 3"]),
]


@pytest.mark.parametrize(("claim", "assume"), TIGHT)
def test_a_near_miss_is_not_proved(claim, assume, certificates_only):
    def is_proved(miss):
        return implies(claim.replace("{}", miss), [each.format(miss) for each in assume], effort=0.3)

    assert is_proved("0")
    assert not is_proved("1e-20")


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("a^3 + b^3 + c^3 > 3*a*b*c", ABC),
        ("a^3 + b^3 + c^3 >= 3*a*b*c", ["a > 0", "b > 0"]),
        ("a*b + b*c + c*a > 0", ["a >= 0", "b >= 0", "c >= 0"]),
        ("a^3 + b^3 + c^3 >= 3", [*ABC, "a*b*c <= 1"]),
        ("a*b*c <= 1", [*ABC, "a + b + c >= 3"]),
        ("a^2*b*(a-b) + b^2*c*(b-c) + c^2*a*(c-a) >= 0", [*ABC, "a + b > c", "b + c > a"]),
        ("1/(a-1) + 1/(b-1) + 1/(c-1) >= 3", [*ABC, "a + b + c == 6"]),
    ],
)
def test_a_hypothesis_that_is_needed_cannot_be_dropped(claim, assume, certificates_only):
    assert not implies(claim, assume, effort=0.3)


def test_a_form_with_a_certificate_is_not_negative_on_a_grid():
    draw, ring, proved = random.Random(0), orthant(3), 0
    for _ in range(40):
        form = sum(m * draw.randint(-3, 7) for m in monomials(ring.gens, 4))
        try:
            found = Differences(Workspace(Search(), 1e4, 60), form, [], with_squares=draw.random() < 0.5)
        except Unproved:
            continue
        assert not found.lemma.theorem.hypotheses and not found.lemma.theorem.oracles
        assert all(form(*point) >= 0 for point in product(range(7), repeat=3))
        proved += 1
    assert 5 < proved < 35


def test_the_kernel_refuses_a_certificate_with_a_negative_weight():
    ring = orthant(2)
    x, y = (ring.supposed(gen, NONNEGATIVE) for gen in ring.gens)
    with pytest.raises(Rejected):
        _ = ring.combined(x.value - y.value, NONNEGATIVE, [(1, [x]), (-1, [y])]).fact.theorem


def test_a_goal_is_not_proved_when_the_kernel_refuses_its_certificate(certificates_only, monkeypatch):
    monkeypatch.setattr(certificates.Ring, "_pieces", lambda _, weight: [2 * weight])
    assert not implies("a^3 + b^3 + c^3 >= 3*a*b*c", ABC)


def test_the_rules_check_what_they_are_given():
    x = variable("x").term
    region = Workspace(Search(), 300, 60).empty.given([(x, POSITIVE)])
    goal = Goal.of(region, (x - 1, NONNEGATIVE))
    for claim, conditions in [(goal.claim, []), (goal.claim, [goal.claim]), ((x, POSITIVE), [(x, POSITIVE)])]:
        with pytest.raises(Unproved):
            rules.certified(goal, kernel.assume(stated(claim)), conditions, [])
    with pytest.raises(Unproved):
        rules.cleared(Goal.of(region, (ONE / (x - 1), POSITIVE)), 1)
    with pytest.raises(Unproved):
        rules.summed(Goal.of(region, (x, NULL)), [x - x], "")
    assert rules.summed(goal, [x], "").subgoals[-1].claim == (-ONE, NONNEGATIVE)
