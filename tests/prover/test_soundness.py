"""Neither the rules nor a search that lies may prove what is false. The refuter and the pruning are off."""

import ast
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import sympy as sp
import z3
from flint import fmpq

from lagreg import InputError
from lagreg.arithmetic.parser import parse_expression
from lagreg.prover import core
from lagreg.prover.core import algebra, calculus, functions, rules
from lagreg.prover.core.intervals import Interval
from lagreg.prover.core.quotients import Unproved, variable
from lagreg.prover.core.reading import Reader
from lagreg.prover.core.regions import (
    NEGATIVE,
    NONNEGATIVE,
    POSITIVE,
    Exhausted,
    Proof,
    Region,
    Step,
    Workspace,
)
from lagreg.prover.decide import _Question, implies
from lagreg.prover.replay.arguments import Argument
from lagreg.prover.replay.moves import Replayer
from lagreg.prover.search.engine import Search
from lagreg.prover.search.points import PointSearch
from lagreg.statements.reading import transcribed

REFERENCE = json.loads((Path(__file__).parents[1] / "data" / "goals.json").read_text())
x, y = sp.symbols("x y", real=True)
n = sp.Symbol("n", integer=True)
X, U = variable("x"), variable("u")

# Each is false, or undefined, at a point that meets its assumptions.
TRAPS = [
    ("exp(log(x)) == x", []), ("0*log(x) == 0", []), ("log(x)^0 == 1", []), ("1/x - 1/x == 0", []),
    ("log(x^2) == 2*log(x)", ["x != 0"]), ("log(x*y) == log(x) + log(y)", ["x*y > 0"]),
    ("sqrt(x*y) == sqrt(x)*sqrt(y)", ["x*y >= 0"]), ("y >= 0", ["x >= 0", "sqrt(x*y) >= 0"]),
    ("(x^2)^(1/2) == x", []), ("(x^3)^(1/3) == x", []), ("(x^2)^y == x^(2*y)", ["x != 0"]),
    ("x^y > 0", ["x >= 0", "y > 0"]), ("x^y >= 0", ["x >= 0"]), ("x^y == 0", ["x == 0", "y >= 0"]),
    ("x >= 0", ["x^y == 4"]), ("x^101 >= 0", []), ("x^100 > 0", []), ("x^(-1/2) > 0", ["x >= 0"]),
    ("x*log(x) >= -1", ["x >= 0"]), ("1/x^2 > 0", []), ("1/(1/x) == x", []), ("Max(0, log(x)) >= 0", []),
    ("1/(x^2-2)^2 > 0", []), ("log(Abs(x)) < Abs(x)", []), ("1/x <= 1", ["x^2 >= 1/4", "x <= 2"]),
    ("-1/x >= 1", ["x >= -1", "x != 0"]), ("x/Abs(x) >= 1", ["x != 0"]), ("x^x >= 1", ["0 < x < 1"]),
    ("exp(-1/x^2) <= 0", ["x != 0"]), ("log(1 + 1e-300) <= 0", []), ("exp(-1e100) <= 0", []),
    ("exp(x) >= 1 + x + 1e-200", []), ("log(log(x)) < 1000", ["x > 1"]), ("(x-1e-40)^2 > 0", ["x > 0"]),
    ("exp(x) != 3", []), ("x == sqrt(2)", ["x^2 == 2"]), ("x*y > 0", ["x > 0", "y >= 0"]),
    ("Abs(x) <= 1", ["x <= 1"]), ("x >= 1", ["Abs(x) >= 1"]), ("x >= 1", ["Max(x, y) >= 1"]),
    (x > 0, [sp.Or(sp.log(x) > 0, y > 0)]), (x > 0, [sp.Implies(sp.log(x) > 0, y > 0)]),
    (x > 0, [sp.Not(sp.And(sp.log(x) > 0, y > 0))]), (sp.Ge(sp.Piecewise((1, x > 0)), 0, evaluate=False), []),
    (x > 0, [sp.Piecewise((sp.log(x), y > 0), (1, True)) > 0]), (x >= 1, [x > 0, n >= 1]),
    (n / 2 >= 1, [n > 0]), (sp.floor(x) >= x, []), (x > sp.Symbol("x"), []), (sp.Eq(x, sp.Symbol("x")), []),
    ("0*floor(log(x)) == 0", []), ("floor(1/x) <= 1/x", []),
    ("x > 0", [sp.Or(sp.floor(sp.log(x)) > 0, y > 0)]),
    ("log(x, y) >= 0", ["x >= 1", "y >= 1"]), ("floor(x) == x", ["x == y"]),
    (sp.Symbol("pi") > 3, []), (sp.Piecewise((x - 1, x > 0), (0, True)) >= 0, [x >= 0]),
]  # fmt: skip

FALSE_GOALS = TRAPS + [(g["claim"], g["assume"]) for g in REFERENCE if not g["true"]]


ONE_TO_TWO = Interval(fmpq(1), fmpq(2))


@pytest.mark.parametrize(("claim", "assume"), FALSE_GOALS, ids=lambda a: str(a)[:40])
def test_false_goals_are_not_proved_with_every_safeguard_off(claim, assume):
    assert not implies(claim, assume, prune=False, effort=0.05)


def test_a_float_is_not_rounded_into_a_true_claim():
    with pytest.raises(InputError, match="rounded"):
        implies(sp.Le(1.0000000000000002, 1, evaluate=False))
    assert implies(sp.Eq(0.1 * x, x / 10, evaluate=False))


def statement_of(claim, *assume):
    return _Question(claim, assume).statement


def goal_of(claim, *assume):
    goals = []
    Argument(statement_of(claim, *assume), lambda *found: goals.append(found)).fact(
        Workspace(Search(prune=False), 300, 60)
    )
    ((goal, obstacle),) = goals
    assert not obstacle
    return goal


def term(text):
    """A term that is defined for x > 1, though perhaps not where it is then used."""
    return Reader(goal_of("x > 0", "x > 1", "u > 0").region).value(transcribed(parse_expression(text)))


def completes(rule, goal, *arguments):
    """Whether a rule applies, and its subgoals can be proved."""
    try:
        with np.errstate(all="ignore"):
            step = rule(goal, *(term(a) if isinstance(a, str) else a for a in arguments))
            return all(goal.region.workspace.search.prove(subgoal, 1) for subgoal in step.subgoals)
    except (Unproved, Exhausted):
        return False


# A rule and its arguments, a true goal that they prove, and a false one that looks like it.
@pytest.mark.parametrize(
    ("rule", "arguments", "true", "false"),
    [
        (calculus.monotone, [X, "-1"], ["-1/x >= 1", "-1 <= x < 0"], ["-1/x >= 1", "x > 0"]),
        (calculus.monotone, [X, "0"], ["x^3 >= 0", "x >= 1"], ["x^3 >= 3*x", "x >= 1"]),
        (calculus.monotone, [X, "0", 0, True], ["exp(x) > 1 + x", "x != 0"], ["exp(x) > 1 + x"]),
        (calculus.monotone, [X, "0", 1], ["x*log(x) <= 0", "0 < x < 1/3"], ["log(x) >= 0", "x > 0"]),
        (calculus.monotone, [X, "x"], None, ["x >= 1", "x > 0"]),
        (calculus.concave, [X, "0", "1"], ["x >= x^2", "0 <= x <= 1"], ["x >= x^2", "0 <= x <= 2"]),
        (calculus.concave, [X, "-1", "1"], ["x^2 <= 1", "x^2 <= 1"], ["Abs(x) >= 1", "x^2 <= 1"]),
        (calculus.bisect, [200], ["exp(x) > 2.7*x", "0 <= x <= 2"], ["exp(x) > 2.7183*x", "0 <= x <= 2"]),
        (rules.cases, ["x", [POSITIVE, NEGATIVE]], ["x^2 > 0", "x != 0"], ["x^2 > 0"]),
        (rules.cases, ["log(x)", [NONNEGATIVE, NEGATIVE]], ["x > 0", "x > 1"], ["x > 0"]),
        (rules.factor, ["1/x"], ["x^3 > 0", "x > 0"], ["x^3 > 0", "x >= 0"]),
        (rules.jointly, [NONNEGATIVE], ["x^2 >= 0"], ["x^2 > 0"]),
        (rules.logarithms, ["x^2"], ["x^2 >= x", "x >= 1"], ["x^2 >= x", "x >= -1"]),
        (rules.powers, ["x", 2], ["x >= 1", "x^2 >= 1", "x > 0"], ["x >= 1", "x^2 >= 1"]),
        (rules.exponentials, ["x"], ["x > 0", "x > 1"], ["x > 0", "x < -1"]),
        (rules.rename, [X, U, "x^2", "sqrt(u)"], ["x >= 0", "x >= 1"], ["x >= 0", "x^2 >= 1"]),
        (rules.relaxed, ["x - 9", (X.term - 2, POSITIVE)], ["x^2 > 4", "x > 9"], ["x^2 > 4", "x < 9"]),
        (
            rules.estimated,
            ["u - 1", {U: (X.term, ONE_TO_TWO)}],
            ["x >= 1", "1 <= x <= 2"],
            ["x >= 1", "0 <= x <= 2"],
        ),
        (
            rules.estimated,
            ["u - 1", {U: (X.term, ONE_TO_TWO)}],
            ["x >= 1", "1 <= x <= 2"],
            ["x >= 2", "1 <= x <= 2"],
        ),
        (algebra.by_algebra, [[], [], [X.term]], ["log(x) < x", "x > 0"], ["x > 0"]),
    ],
)
def test_rules_reject_unsound_uses(rule, arguments, true, false):
    assert true is None or completes(rule, goal_of(*true), *arguments)
    assert not completes(rule, goal_of(*false), *arguments)


def negated_derivative(region, quotient, atom, honest=calculus.derivative):
    return -honest(region, quotient, atom)


def shifted_log(region, quotient, honest=functions.log):
    return honest(region, quotient) + 1


LIES = {
    "every goal is evident": (Search, "prove", lambda _, goal, depth: Proof(Step(goal, "evidently"))),
    "Z3 always says unsat": (z3.Solver, "check", lambda _, honest=z3.Solver.check: honest(_) and z3.unsat),
    "everything is positive": (Region, "signs", lambda *_: POSITIVE),
    "everything is defined": (Region, "require", lambda *_: None),
    "slopes have the wrong sign": (calculus, "derivative", negated_derivative),
    "log is off by one": (functions, "BY_KIND", functions.BY_KIND | {"log": shifted_log}),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_search_that_lies_proves_nothing_false_without_naming_an_oracle(lie, monkeypatch):
    monkeypatch.setattr(*LIES[lie])
    decisions = [implies(claim, assume, prune=False, effort=0.02) for claim, assume in TRAPS]
    wrong = [decision for decision in decisions if decision]
    assert wrong
    assert all(decision.oracles and decision.oracles[0] in str(decision) for decision in wrong)


# A rule and its arguments, a goal that they prove, and a false one that is given the same proof.
@pytest.mark.parametrize(
    ("rule", "arguments", "true", "false"),
    [
        (calculus.monotone, [X, "0"], ["exp(x) >= 1+x+x^2/2", "x >= 0"], ["exp(x) >= 1+x+x^2", "x >= 0"]),
        (calculus.monotone, [X, "-1"], ["-1/x >= 1", "-1 <= x < 0"], ["-1/x >= 1", "x >= -1", "x != 0"]),
        (calculus.monotone, [X, "0", 0, True], ["exp(x) > 1 + x", "x != 0"], ["exp(x) > 1 + x"]),
        (calculus.concave, [X, "0", "1"], ["x >= x^2", "0 <= x <= 1"], ["x >= x^2", "0 <= x <= 2"]),
        (calculus.concave, [X, "0", "1"], ["x >= x^2", "0 <= x <= 1"], ["x <= x^2", "0 <= x <= 1"]),
        (calculus.bisect, [200], ["exp(x) > 2.5*x", "0 <= x <= 2"], ["exp(x) > 2.72*x", "0 <= x <= 2"]),
        (rules.cases, ["x", [POSITIVE, NEGATIVE]], ["x^2 > 0", "x != 0"], ["x^2 > 0"]),
        (rules.factor, ["x"], ["x^3 > 0", "x > 0"], ["x^3 > 0", "x >= 0"]),
        (rules.jointly, [NONNEGATIVE], ["x^2 >= 0"], ["x^2 > 0"]),
        (rules.logarithms, ["x^2"], ["x^2 >= x", "x >= 1"], ["x^2 >= x", "x >= -1"]),
        (rules.powers, ["x", 2], ["x >= 1", "x^2 >= 1", "x > 0"], ["x >= 1", "x^2 >= 1"]),
        (rules.exponentials, ["x"], ["x > 0", "x > 1"], ["x > 0", "x < -1"]),
        (rules.contrapose, ["x - 1"], ["x > 0", "x > 1"], ["x > 2", "x > 1"]),
        (rules.eliminate, [X, "x - 2"], ["log(x) > 0", "x == 2"], ["log(x) > 0", "x <= 2", "x > 0"]),
        (rules.rename, [X, U, "x^2", "sqrt(u)"], ["x >= 0", "x >= 1"], ["x >= 0", "x^2 >= 1"]),
        (rules.relaxed, ["x - 9", (X.term - 2, POSITIVE)], ["x^2 > 4", "x > 9"], ["x^2 > 4", "x < 9"]),
        (
            rules.estimated,
            ["u - 1", {U: (X.term, ONE_TO_TWO)}],
            ["x >= 1", "1 <= x <= 2"],
            ["x >= 1", "0 <= x <= 2"],
        ),
        (
            rules.estimated,
            ["u - 1", {U: (X.term, ONE_TO_TWO)}],
            ["x >= 1", "1 <= x <= 2"],
            ["x >= 2", "1 <= x <= 2"],
        ),
        (algebra.by_algebra, [[], [], [X.term]], ["log(x) < x", "x > 0"], ["log(x) < x - 1", "x > 0"]),
    ],
)
def test_each_move_is_replayed_for_its_own_goal_only(rule, arguments, true, false):
    goal = goal_of(*true)
    with np.errstate(all="ignore"):
        step = rule(goal, *(term(a) if isinstance(a, str) else a for a in arguments))
        parts = tuple(goal.region.workspace.search.prove(subgoal, 2) for subgoal in step.subgoals)
        goal.region.workspace.work = np.inf
        assert not Replayer()(Proof(step, parts)).oracles
        other = goal_of(*false)
        other.region.workspace.work = np.inf
        assert Replayer()(Proof(replace(step, goal=other), parts)).oracles == {"prover"}


def test_a_proof_needs_all_its_parts():
    step = rules.jointly(goal_of("x >= 0"), NONNEGATIVE)
    with pytest.raises(ValueError, match="subgoals"):
        Proof(step)


def test_the_core_stands_apart_from_the_search():
    folder = Path(core.__file__).parent
    assert not any("prover.search" in path.read_text() for path in folder.glob("*.py"))
    calls = [
        ast.unparse(node.func)
        for path in (folder.parent / "search").glob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call)
    ]
    assert "Proof" in calls
    assert not {"Step", "Goal", "Region"} & set(calls)


def random_expression(draw, depth):
    if depth == 0 or draw.random() < 0.15:
        return draw.choice(["x", "x", "x", "y", "0", "1", "2", "(1/2)", "(-1)"])
    forms = ["({}+{})", "({}-{})", "({}*{})", "({}/(x+{}))", "exp({})", "log(x+{})", "log(1+({})^2)",
             "sqrt({})", "Abs({})", "Max({},{})", "({})^2", "Abs(x)^({})"]  # fmt: skip
    return draw.choice(forms).format(*(random_expression(draw, depth - 1) for _ in range(2)))


def random_goal(draw):
    pool = [
        "x > 0",
        "x >= 0",
        "x >= 1",
        "x <= 1",
        "y > 0",
        "x <= y",
        "x^2 >= 1",
        "x != 0",
        "x*y > 0",
        "Abs(y) <= 1",
    ]
    relation = draw.choice(["<=", "<=", "<", ">=", "!=", "=="])
    return f"{random_expression(draw, 3)} {relation} {random_expression(draw, 1)}", draw.sample(
        pool, draw.randrange(3)
    )


def test_nothing_is_both_proved_and_refuted():
    draw, proved, refuted = random.Random(0), 0, 0
    for _ in range(150):
        claim, assume = random_goal(draw)
        statement = statement_of(claim, *assume)
        point = PointSearch(statement, Workspace(Search(), np.inf, 60), breaking=True).find(15)
        has_proof = bool(implies(claim, assume, prune=False, effort=0.02))
        assert not (has_proof and point is not None), (claim, assume, point)
        proved, refuted = proved + has_proof, refuted + (point is not None)
    assert min(proved, refuted) >= 15
