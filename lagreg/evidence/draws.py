"""Reproducible random instances, drawn and shrunk by Hypothesis."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any
from unittest import mock

import hypothesis
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from lagreg.evidence.subjects import Instance, Instances
from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE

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
_BY_SORT = {
    REAL: _REAL,
    INTEGER: st.one_of(st.integers(1, 6), st.integers(0, 30)),
    SEQUENCE: st.lists(rationals(-2, 2), min_size=1, max_size=6),
}


@cache
def _default(variables: tuple[tuple[str, Any], ...]) -> Instances:
    if any(sort not in _BY_SORT for _, sort in variables):
        return Instances()
    return Instances(strategy=st.fixed_dictionaries({name: _BY_SORT[sort] for name, sort in variables}))


def instances_of(claim: Claim) -> Instances:
    """The claim's own instances, or for numbers and sequences a default over many scales."""
    return claim.instances or _default(tuple((name, x.sort) for name, x in claim.variables.items()))
