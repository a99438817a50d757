"""What a paper states without proof needs none here, and a near miss gets none."""

from pathlib import Path

import pytest
from lagreg.proofs.vocabulary.logistic import loss, psi, sigma
from sympy import Rational, exp, log, sqrt, symbols

from lagreg.claims.checks import check_proof
from lagreg.claims.ledger import load
from lagreg.claims.runner import verify
from lagreg.language import (
    Abs,
    And,
    Continuous,
    Derivative,
    Eq,
    FiniteSupport,
    ForAll,
    If,
    Instances,
    Integral,
    Lt,
    Mean,
    Ne,
    Sum,
    function,
    law,
    sequence,
    step,
)

CLAIMS = Path(__file__).parents[1] / "data" / "claims"
i, j, k, m, n = symbols("i j k m n", integer=True)
a, b, c, q, s, x, y = symbols("a b c q s x y", real=True)
r, u, v = map(sequence, "ruv")
f, M, mu = function("f", x), function("M", i, j), law("mu", x)


def each(*conditions):
    return ForAll(j, [j >= 1, j <= n], And(*conditions))


def total(term):
    return Sum(j, 1, n, term)


def _area(end):
    return log(end) + (end / 2 - Rational(1, 4)) * exp(2 * end)


_losses = total(loss(r(j) + x * u(j), v(j)))
TRUE = {
    "monotone through a sum": (
        [n >= 1, each(r(j) >= 0, r(j) <= u(j)), c > 0],
        c * log(1 + sqrt(total(r(j) ** 2))) / n <= c * log(1 + sqrt(total(u(j) ** 2))) / n,
    ),
    "monotone through a name": ([x <= y, c > 0], c * sigma(x) <= c * sigma(y)),
    "falling": ([x <= y, x > 0, s > 0, each(r(j) > 0)], total(r(j)) / (1 + y**s) <= total(r(j)) / (1 + x**s)),
    "positive": ([n >= 1, each(r(j) > 0), x > 1], Lt(0, log(x) * total(r(j) * exp(u(j))) / sqrt(n))),
    "logarithms": (
        [n >= 1, each(r(j) > 0, u(j) > 0)],
        Eq(total(log(n * r(j) ** 2 / u(j))), n * log(n) + 2 * total(log(r(j))) - total(log(u(j)))),
    ),
    "exponentials": ([], Eq(total(exp(r(j) + c)), exp(c) * total(exp(r(j))))),
    "a derivative": ([], Eq(Derivative(x, a, psi(x)), sigma(a))),
    "a gradient": ([], Eq(Derivative(x, 0, _losses), total((sigma(r(j)) - v(j)) * u(j)))),
    "convexity": ([], Derivative(y, a, Derivative(x, y, _losses)) >= 0),
    "an integral": ([a > 0, a <= b], Eq(Integral(x, a, b, 1 / x + x * exp(2 * x)), _area(b) - _area(a))),
    "a geometric sum": ([Ne(q, 1), n >= 0], Eq(Sum(j, 0, n, q**j), (1 - q ** (n + 1)) / (1 - q))),
    "geometric weights": (
        [q > 0, q < 1, n >= 1, each(Abs(r(j)) <= c)],
        Abs(total(q ** (j - 1) * r(j))) <= c / (1 - q),
    ),
    "a tail of powers": ([s > 1, m >= 1, m <= n], Sum(j, m + 1, n, j**-s) <= m ** (1 - s) / (s - 1)),
    "the integral test": (
        [n >= 0, Continuous(f), ForAll((x, y), [x >= 0, x <= y], f(y) <= f(x))],
        total(f(j)) <= Integral(x, 0, n, f(x)),
    ),
    "adaptive steps": (
        [n >= 1, each(r(j) > 0)],
        total(r(j) / sqrt(Sum(k, 1, j, r(k)))) <= 2 * sqrt(total(r(j))),
    ),
    "one term": ([k >= 1, k <= n], Eq(total(If(Eq(j, k), r(j), 0)), r(k))),
    "an exchange": ([], Eq(Sum(i, 1, m, total(M(i, j))), total(Sum(i, 1, m, M(i, j))))),
    "a shift": ([], Eq(total(r(j + 1)), Sum(j, 2, n + 1, r(j)))),
    "a reversal": ([], Eq(total(r(n + 1 - j)), total(r(j)))),
    "Bernoulli's inequality": ([x > -1, n >= 0], (1 + x) ** n >= 1 + n * x),
    "the means' order": ([n >= 1, each(r(j) > 0)], exp(total(log(r(j))) / n) <= total(r(j)) / n),
    "Jensen for exp": ([FiniteSupport(mu)], exp(s * Mean(x, mu, x)) <= Mean(x, mu, exp(s * x))),
}
FALSE = {
    "the harmonic sum without its first term": ([n >= 1], total(1 / j) <= log(n)),
    "a geometric sum beyond 1": ([q > 1, n >= 0], Sum(j, 0, n, q**j) <= 1 / (1 - q)),
    "a factor of unknown sign": ([x <= y], c * exp(x) <= c * exp(y)),
    "squares of any sign": ([each(r(j) <= u(j))], total(r(j) ** 2) <= total(u(j) ** 2)),
    "an empty sum": ([each(r(j) > 0)], total(r(j)) > 0),
    "an induction with no start": ([n >= 0, ForAll(k, [], r(k) <= r(k + 1))], r(n) >= 0),
}


def check(given, states):
    return check_proof(step("claim", "", given=given, states=states))


@pytest.mark.parametrize("name", TRUE)
def test_a_routine_step_has_a_certificate(name):
    found = check(*TRUE[name])
    assert (found.gap, found.oracles) == (None, frozenset())


@pytest.mark.parametrize("name", FALSE)
def test_a_near_miss_has_none(name):
    assert "does not follow" in check(*FALSE[name]).gap


def test_a_step_lists_the_inequality_that_it_was_found_to_be():
    norms = step(
        "norms",
        "",
        given=[n >= 1],
        states=total(Abs(r(j))) <= sqrt(n) * sqrt(total(r(j) ** 2)),
        instances=Instances([{"n": 2, "r": [1, -2]}]),
    )
    assert [premise.id for premise in norms.premises] == ["lib-cauchy-schwarz-sums"]
    assert verify([norms])[norms].verdict == "proved"


@pytest.mark.parametrize(
    ("name", "least"),
    [("routine_steps", 19), ("routine_steps_held_aside", 19), ("routine_steps_uncommon", 14)],
)
def test_steps_of_learning_theory_need_no_proof(name, least):
    checks = {claim.id: check_proof(claim) for claim in load(CLAIMS / f"{name}.py").claims}
    missed = [id for id, found in checks.items() if found.gap or found.oracles]
    assert len(checks) - len(missed) >= least, missed
