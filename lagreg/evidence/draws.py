"""Reproducible random instances, drawn and shrunk by Hypothesis."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any
from unittest import mock

import hypothesis
import sympy
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from lagreg.evidence.subjects import Instance, Instances
from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE, Sort, is_number
from lagreg.statements import forms

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

BATCH = 24


class _Found(Exception):
    pass


def _run(strategy: Any, seed: int, visit: Callable[[Instance], None], shrink: bool) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=BATCH,
        phases=[hypothesis.Phase.generate, *[hypothesis.Phase.shrink] * shrink],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def search(instance: Instance) -> None:
        visit(instance)

    # Hypothesis mixes in literals from whichever modules are loaded, so draws would vary with the caller.
    no_literals = mock.patch.object(
        providers.HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None
    )
    with no_literals, suppress(_Found):
        search()


@cache
def _batch(strategy: Any, seed: int) -> list[Instance]:
    drawn: list[Instance] = []
    _run(strategy, seed, drawn.append, shrink=False)
    return drawn


def draws(instances: Instances, batches: int) -> Iterator[tuple[Instance, int | None]]:
    """The examples, and then random instances, each with the seed of its batch."""
    yield from ((example, None) for example in instances.examples)
    for seed in range(batches if instances.strategy is not None else 0):
        yield from ((instance, seed) for instance in _batch(instances.strategy, seed))


def smallest(instances: Instances, seed: int, fails: Callable[[Instance], bool]) -> Instance:
    """The simplest failing instance that Hypothesis reaches from one in the batch of `seed`."""
    failures = []

    def visit(instance: Instance) -> None:
        if fails(instance):
            failures.append(instance)
            raise _Found

    _run(instances.strategy, seed, visit, shrink=True)
    return failures[-1]


def rationals(low: Any, high: Any, steps: int = 1000) -> Any:
    """Evenly spaced fractions from `low` to `high`, both included."""
    start, width = Fraction(str(low)), Fraction(str(high)) - Fraction(str(low))
    return st.integers(0, steps).map(lambda k: start + width * Fraction(k, steps))


def scales(low: int, high: int) -> Any:
    """Positive fractions of every order of magnitude from 10**low to 10**high."""
    return st.builds(lambda m, e: m * Fraction(10) ** e, rationals(1, 10, 90), st.integers(low, high - 1))


_POSITIVE = st.one_of(rationals(0, 1), rationals(1, 5), scales(-4, 3))
_REAL = st.builds(lambda x, s: x * s, _POSITIVE, st.sampled_from([1, 1, 1, -1]))
_SMALL = st.one_of(st.integers(1, 3), st.integers(1, 6), st.integers(0, 30))


def _rows(entries: Any, size: int) -> Any:
    return st.lists(entries, min_size=size, max_size=size)


def _symmetric(rows: list[list[Fraction]]) -> list[list[Fraction]]:
    """Positive definite, since the diagonal dominates."""
    return [[rows[min(i, k)][max(i, k)] + 7 * (i == k) for k in range(3)] for i in range(3)]


def _function(sort: Sort) -> Any:
    """A line through a few of the arguments' entries, its square, or its exponential."""
    points = [_symbol(f"x{i}", each) for i, each in enumerate(sort[2:])]
    numbers = [
        x if is_number(each) else x(*[n] * (len(each) - 2))
        for x, each in zip(points, sort[2:], strict=True)
        for n in (1, 2)
    ]
    lines = st.builds(
        lambda weights: sum(w * x for w, x in zip(map(sympy.Rational, weights), [1, *numbers], strict=True)),
        _rows(rationals(-1, 1, 8), len(numbers) + 1),
    )
    shapes = st.sampled_from([lambda line: line, lambda line: line**2 + 1, sympy.exp])
    return st.builds(lambda shape, line: forms.Fn(tuple(points), shape(line)), shapes, lines)


def _law(sort: Sort) -> Any:
    """Two outcomes. Those that are numbers are often centred."""
    toss, points = sympy.Symbol("toss", real=True), sympy.symbols(f"x:{len(sort[2:])}", integer=True)

    def coin(chance: Fraction, size: Fraction, is_centred: bool) -> Any:
        p = sympy.Rational(chance)
        value = sympy.Rational(size) * (toss - p if is_centred else toss + sympy.Rational(1, 2))
        outcome = value if is_number(sort) else forms.Fn(points, value + 1 / (1 + sum(x**2 for x in points)))
        return forms.Bind(toss, forms.Bernoulli(p), forms.Point(outcome))

    return st.builds(coin, rationals("1/8", "7/8", 6), rationals("1/4", 1, 3), st.booleans())


def _symbol(name: str, sort: Sort) -> Any:
    if is_number(sort):
        return sympy.Symbol(name, integer=True) if sort == INTEGER else sympy.Symbol(name, real=True)
    return forms.function(name, *(_symbol(f"{name}_{i}", each) for i, each in enumerate(sort[2:])))


@cache
def _values(sort: Sort) -> Any:
    """Many are positive, ordered or definite, so that common hypotheses are met."""
    if is_number(sort):
        return _REAL if sort == REAL else _SMALL
    if sort == SEQUENCE:
        positive = _rows(rationals("1/20", 1, 19), 7)
        falling = positive.map(lambda row: sorted(row, reverse=True))
        return st.one_of(st.lists(rationals(-2, 2), min_size=1, max_size=6), positive, falling)
    if sort == ("function", REAL, INTEGER, INTEGER):
        squares = _rows(_rows(rationals(-2, 2, 16), 3), 3)
        return st.one_of(squares, squares.map(_symmetric))
    if sort[0] == "law":
        return _law(sort[1]) if sort[1] == REAL or set(sort[1][2:]) == {INTEGER} else None
    is_plain = all(is_number(each) or set(each[1:]) <= {REAL, INTEGER} for each in sort[2:])
    return _function(sort) if sort[0] == "function" and sort[1] == REAL and is_plain else None


def samples(sort: Sort) -> list[Any]:
    """Some default values, if the sort has any."""
    return [] if _values(sort) is None else _batch(_values(sort), 0)


@cache
def _default(variables: tuple[tuple[str, Sort], ...]) -> Instances:
    strategies = {name: _values(sort) for name, sort in variables}
    return (
        Instances() if None in strategies.values() else Instances(strategy=st.fixed_dictionaries(strategies))
    )


def instances_of(claim: Claim) -> Instances:
    """The claim's own instances, or a default for each variable's sort."""
    return claim.instances or _default(tuple((name, x.sort) for name, x in claim.variables.items()))
