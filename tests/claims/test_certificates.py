"""Certificates check, keep the author's structure, and let no lie through."""

import json
import random
from dataclasses import replace

import pytest
from semantics import truths
from sympy import Rational, symbols

from lagreg import certificate, verify
from lagreg import language as L
from lagreg.claims.certificates import Earlier
from lagreg.claims.checks import check_proof, gap_in_proof
from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import FALSE, ZERO, Eq
from lagreg.kernel.terms import Rejected, Term, node, number, subterms
from lagreg.logic import refutation, rewrites, signs, solver
from lagreg.logic.facts import Fact, assumed, follows, proved
from lagreg.logic.refutation import Plan
from lagreg.statements.reading import read
from lagreg.tactics.context import Rule

a, x, y, z = symbols("a x y z", real=True)
j, n = symbols("j n", integer=True)
f = L.sequence("f")
TOTAL = L.Sum(j, 1, n, f(j))

square = L.step("square", "", states=2 * x * y <= x**2 + y**2)
idle = L.step("idle", "", states=L.Le(x, x + 1))
gauss = L.step(
    "gauss",
    "",
    given=[n >= 0, a >= 1, z >= 5],
    states=[L.Eq(L.Sum(j, 1, n, j), n * (n + 1) / 2), 2 * a <= 1 + a**2, 1 / a <= 1],
    by=lambda: [
        L.use(idle),
        L.have(2 * a <= 1 + a**2, L.use(square, x=a, y=1)),
        L.have(L.Eq(L.Sum(j, 1, n, j), n * (n + 1) / 2), L.induction(n, 0, L.peel(L.Sum(j, 1, n, j)))),
    ],
)
sums = L.step(
    "sums",
    "",
    given=[n >= 1],
    states=L.Sum(j, 1, n - 1, L.Min(f(j), 0) ** 2) <= L.Sum(j, 1, n, f(j) ** 2 + L.Abs(x)),
    by=lambda: [L.termwise(j)],
)
coins = L.step(
    "coins",
    "",
    given=[a >= 0, a <= 1],
    states=L.Mean(x, L.Bernoulli(a), (x - a) ** 2) <= L.Max(Rational(1, 4), L.floor(y) - y),
)


@pytest.mark.parametrize("id", ["146", "lem-3.2", "lem-E.1", "thm-4.1"])
def test_a_certificate_of_the_paper_checks_without_a_tactic(id):
    found = certificate(id)
    theorem = found.check()
    assert theorem.conclusion is found.claim.assertion.obligation
    assert not theorem.oracles
    assert {type(each) for step in found.steps for each in step.arguments} <= {Earlier, Term, str, tuple}


def test_the_outline_keeps_the_structure_and_what_was_really_used():
    lines = certificate(gauss).outline()
    assert {"have", "use", "induction", "induction hypothesis", "peel", "claim"} <= {
        line.rule for line in lines
    }
    (used,) = (i for i, line in enumerate(lines) if line.rule == "use")
    assert lines[used].source == "square"
    assert [line.rule for line in lines if used in line.uses] == ["have"]
    assert read(a >= 1) in [line.formula for line in lines]
    assert read(z >= 5) not in [line.formula for line in lines]


def test_a_certificate_is_of_one_claim_and_its_premises():
    found = certificate(gauss)
    for other in (replace(gauss, given=gauss.given[1:]), replace(gauss, by=lambda: [L.use(idle)])):
        with pytest.raises(Rejected):
            replace(found, claim=other).check()


def _altered(term, draws):
    """The term with one part replaced by another of its parts, or by a number."""
    parts = list(subterms(term))
    old = draws.choice(parts)
    new = draws.choice([*(part for part in parts if part.sort == old.sort), number(0), number(-1), number(2)])

    def visit(part):
        return (
            new
            if part is old
            else node(part.op, *map(visit, part.args), data=part.data)
            if part.args
            else part
        )

    return visit(term)


def _corrupted(argument, place, draws):
    if type(argument) is Earlier:
        return Earlier(draws.randrange(place))
    if type(argument) is tuple:
        return _with_one_changed(argument, place, draws)
    return _altered(argument, draws) if type(argument) is Term else draws.choice(list(kernel.AXIOMS))


def _with_one_changed(arguments, place, draws):
    i = draws.randrange(len(arguments))
    changed = [] if draws.random() < 0.25 else [_corrupted(arguments[i], place, draws)]
    return (*arguments[:i], *changed, *arguments[i + 1 :])


@pytest.mark.parametrize("claim", [square, gauss, sums, coins], ids=lambda claim: claim.id)
def test_a_corrupted_step_is_refused_or_still_true(claim):
    found, draws, refused, evaluated = certificate(claim), random.Random(claim.id), 0, 0
    made = found.theorems()
    for _ in range(600):
        step = found.steps[place := draws.randrange(len(made))]
        rule = draws.choice(list(kernel.RULES)) if draws.random() < 0.05 else step.rule
        try:
            arguments = _with_one_changed(step.arguments, place, draws)
            theorem = kernel.RULES[rule](
                *(made[each] if type(each) is Earlier else each for each in arguments)
            )
        except (Rejected, TypeError, ValueError, AttributeError, IndexError):
            refused += 1
            continue
        if not theorem.oracles:
            values = truths(theorem.conclusion, draws, theorem.hypotheses, points=4)
            assert all(values), (place, rule)
            evaluated += bool(values)
    assert refused > 150
    assert evaluated > 50


@pytest.mark.parametrize("id", ["95", "146", "lem-E.1"])
def test_no_corruption_turns_a_certificate_of_the_paper_into_one_of_a_false_claim(id):
    found, draws = certificate(id), random.Random(id)
    false = replace(found.claim, states=L.Not(found.claim.statement), by=lambda: found.claim.rules, uses=())
    for _ in range(15):
        steps = list(found.steps)
        step = steps[place := draws.randrange(1, len(steps))]
        with pytest.raises((Rejected, TypeError, ValueError, AttributeError, IndexError)):
            steps[place] = step._replace(arguments=_with_one_changed(step.arguments, place, draws))
            steps[-1] = steps[-1]._replace(arguments=(false.assertion.obligation, *steps[-1].arguments[1:]))
            replace(found, claim=false, steps=tuple(steps)).check()


def false_claim(*rules, states=x**2 >= 1):
    return L.step("false", "", given=[x > 0], states=states, by=lambda: list(rules))


LIES = {
    "asserts the goal": lambda context: context.add(follows(context.goal)),
    "supposes the goal": lambda context: context.add(assumed(context.goal)),
    "supposes a contradiction": lambda context: context.add(assumed(FALSE)),
    "offers another theorem": lambda context: context.add(
        Fact(context.goal, lambda: kernel.axiom("square", ZERO))
    ),
    "offers no theorem": lambda context: context.add(Fact(context.goal, lambda: kernel.deduce(context.goal))),
    "changes the goal": lambda context: context.restate_goal(follows(Eq(context.goal, ZERO <= ZERO))),
    "takes a premise that it does not list": lambda context: L.use(false_claim()).run(context),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_tactic_that_lies_proves_nothing(lie):
    assert "the kernel refuses" in gap_in_proof(false_claim(Rule(LIES[lie])))


def test_a_search_that_lies_proves_nothing(monkeypatch, request):
    request.addfinalizer(solver._plan.cache_clear)
    monkeypatch.setattr(solver, "planned", lambda goal, *_: Plan([], lambda: kernel.deduce(goal)))
    assert "the kernel refuses" in gap_in_proof(false_claim(states=x**3 >= x))


def test_a_z3_that_lies_is_named(monkeypatch, request):
    request.addfinalizer(solver._plan.cache_clear)
    monkeypatch.setattr(refutation, "STEPS", 0)
    monkeypatch.setattr(refutation, "z3_core", list)
    assert check_proof(false_claim(states=x**5 >= x)).oracles == {"z3"}


def test_a_normal_form_that_lies_proves_nothing(monkeypatch):
    w = symbols("lied_about", real=True)  # normal forms are remembered
    monkeypatch.setitem(rewrites.REWRITES, "abs", lambda term: follows(Eq(term, term.args[0])))
    assert "the kernel refuses" in gap_in_proof(false_claim(states=L.Eq(L.Abs(w), w)))


def test_a_sign_that_lies_drops_no_need(monkeypatch):
    w = symbols("thought_positive", real=True)
    monkeypatch.setattr(signs, "sign", lambda term: signs.POSITIVE)
    assert "the kernel refuses" in gap_in_proof(L.step("pole", "", states=L.Le(1 / w, 1 / w + 1)))


def test_an_oracle_shows_in_all_that_rests_on_it():
    trusting = Rule(lambda context: context.add(proved(kernel.oracle("hearsay", context.goal))))
    first = L.step("first", "", states=L.Le(-1, x**2), by=lambda: [trusting])
    second = L.step("second", "", states=L.Le(-1, y**2), by=lambda: [L.use(first, x=y)])
    outcome = verify(second, jobs=1)[second]
    assert (outcome.verdict, outcome.oracles) == ("proved", ("hearsay",))
    assert "hearsay" in repr(outcome)


def test_what_is_too_large_to_multiply_out_stays_proved_by_a_named_oracle():
    large = L.step("large", "", states=L.Le(0, (x + y + z + 1) ** 200))
    outcome = verify(large, jobs=1)[large]
    assert (outcome.verdict, outcome.oracles) == ("proved", ("tactics",))


def test_the_commands(lagreg):
    assert lagreg("verify 146 --format json").rows[0]["oracles"] == []
    outline = lagreg("certificate 146 --format json")
    assert outline.rows[-1]["source"] == "eq-146"
    assert "eq-155" in [row["source"] for row in outline.rows]
    steps = json.loads(lagreg("certificate 146 --steps --format json").out)["rows"]
    assert all(used < row["step"] for row in steps for used in row["uses"])
    assert f"accepts its {len(steps)} steps" in outline.err
    assert lagreg("certificate 18").status == 2
