"""Checks claims and everything beneath them, on all cores."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from lagreg.arithmetic.errors import InputError
from lagreg.audit.checks import PROFILES, Check, check_claim
from lagreg.audit.claims import Claim
from lagreg.audit.declare import DECLARED
from lagreg.audit.ledger import blamed_on
from lagreg.audit.verdicts import Outcomes, judge

_Result = TypeVar("_Result")
_WORTH_A_POOL = 4


def _declared(position: int) -> Any:
    return DECLARED[position]


def _work_on(work: Callable[[Claim], _Result], position: int) -> tuple[_Result, list[int]]:
    claim = _declared(position)
    with blamed_on(claim.source):
        return work(claim), [DECLARED.index(premise) for premise in claim.premises]


def _finished(
    work: Callable[[Claim], _Result], positions: list[int], beneath: bool, jobs: int
) -> Iterator[tuple[int, tuple[_Result, list[int]]]]:
    """Claims hold functions, so workers are forked and claims travel as positions in DECLARED."""
    seen = set(positions)

    def new(premises: list[int]) -> list[int]:
        unseen = [position for position in premises if beneath and position not in seen]
        seen.update(unseen)
        return unseen

    parallel = jobs > 1 and "fork" in multiprocessing.get_all_start_methods()
    while positions and not (parallel and len(positions) >= _WORTH_A_POOL):
        done = _work_on(work, position := positions.pop())
        positions += new(done[1])
        yield position, done
    if not positions:
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"))
    try:
        running = {pool.submit(_work_on, work, position): position for position in positions}
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                done = future.result()
                running |= {pool.submit(_work_on, work, position): position for position in new(done[1])}
                yield running.pop(future), done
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
    positions = [DECLARED.index(claim) for claim in dict.fromkeys(claims)]
    finished = dict(_counted(_finished(work, positions, beneath, jobs or os.cpu_count() or 1)))
    return {_declared(i): (finished[i][0], [*map(_declared, finished[i][1])]) for i in sorted(finished)}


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
    claims: Iterable[Claim], profile: str = "standard", jobs: int | None = None, options: Sequence[str] = ()
) -> Outcomes:
    """The outcome of each claim and of everything that it rests on, premises first."""
    results = checked(claims, True, profile, jobs)
    outcomes = Outcomes()
    for claim in in_proof_order({claim: premises for claim, (_, premises) in results.items()}):
        check, premises = results[claim]
        outcomes[claim] = judge(claim, check, [outcomes[premise] for premise in premises], options)
    return outcomes
