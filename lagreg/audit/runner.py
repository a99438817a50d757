"""Checks claims and everything beneath them, on all cores."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import listed
from lagreg.audit.checks import PROFILES, Check, check_claim
from lagreg.audit.claims import Claim
from lagreg.audit.declare import DECLARED
from lagreg.audit.ledger import blamed_on
from lagreg.audit.ledger import claim as paper_claim
from lagreg.audit.verdicts import Outcomes, judge

_Result = TypeVar("_Result")
_WORTH_A_POOL = 4


def _premises(claims: Iterable[Claim], beneath: bool) -> dict[Claim, list[Claim]]:
    """Building a proof may load or declare claims, so it is done before any worker is forked."""
    found: dict[Claim, list[Claim]] = {}
    for claim in (pending := list(claims)):
        if claim not in found:
            with blamed_on(claim.source):
                found[claim] = claim.premises
            pending += found[claim] if beneath else []
    return found


def _work_on(work: Callable[[Any], _Result], position: int) -> _Result:
    with blamed_on(DECLARED[position].source):
        return work(DECLARED[position])


def _results(work: Callable[[Claim], _Result], positions: list[int], jobs: int) -> Iterator[_Result]:
    """Claims hold functions, so workers are forked and claims travel as positions in DECLARED."""
    if jobs <= 1 or len(positions) < _WORTH_A_POOL or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(partial(_work_on, work), positions)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"))
    try:
        yield from pool.map(partial(_work_on, work), positions)
    finally:
        pool.shutdown(cancel_futures=True)


def _counted(items: Iterator[_Result]) -> Iterator[_Result]:
    """Shows progress on a terminal. A bar from Rich would run a thread, which is unsafe beside a fork."""
    for count, item in enumerate(items, 1):
        if sys.stderr.isatty():
            print(f"{count} claims checked", end="\r", file=sys.stderr)
        yield item
    if sys.stderr.isatty():
        print("\033[K", end="", file=sys.stderr, flush=True)


def on_all_cores(
    work: Callable[[Claim], _Result], claims: Iterable[Claim], beneath: bool = False, jobs: int | None = None
) -> dict[Claim, tuple[_Result, list[Claim]]]:
    """The result of `work` and the premises, for each claim and, if `beneath`, for all that they rest on."""
    premises = _premises(claims, beneath)
    ordered = sorted(premises, key=DECLARED.index)
    results = _counted(_results(work, [*map(DECLARED.index, ordered)], jobs or os.cpu_count() or 1))
    return {claim: (result, premises[claim]) for claim, result in zip(ordered, results, strict=True)}


def checked(
    claims: Iterable[Claim], beneath: bool, profile: str = "standard", jobs: int | None = None
) -> dict[Claim, tuple[Check, list[Claim]]]:
    if profile not in PROFILES:
        raise InputError(f"profile {profile!r}: it must be {' or '.join(PROFILES)}")
    return on_all_cores(partial(check_claim, profile=profile), claims, beneath, jobs)


def in_proof_order(premises: dict[Claim, list[Claim]]) -> list[Claim]:
    try:
        return list(TopologicalSorter(premises).static_order())
    except CycleError as error:
        raise InputError(f"the proofs are circular: {' -> '.join(c.id for c in error.args[1])}") from None


def verify(
    claims: Any, profile: str = "standard", jobs: int | None = None, options: Sequence[str] = ()
) -> Outcomes:
    """The outcome of each claim, or id in the paper, and of everything that it rests on, premises first."""
    chosen = [each if isinstance(each, Claim) else paper_claim(each) for each in listed(claims)]
    results = checked(chosen, True, profile, jobs)
    outcomes = Outcomes()
    for claim in in_proof_order({claim: premises for claim, (_, premises) in results.items()}):
        check, premises = results[claim]
        outcomes[claim] = judge(claim, check, [outcomes[premise] for premise in premises], options)
    return outcomes
