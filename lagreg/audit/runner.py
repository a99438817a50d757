"""Checks claims and everything beneath them, on all cores."""

import multiprocessing
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from graphlib import CycleError, TopologicalSorter

from lagreg.arithmetic.errors import InputError
from lagreg.audit.checks import PROFILES, Check, check_claim
from lagreg.audit.claims import Claim
from lagreg.audit.declare import DECLARED
from lagreg.audit.ledger import blamed_on
from lagreg.audit.verdicts import Outcome, judge

_Checked = tuple[Check, list[int]]  # with the positions of the premises in DECLARED
_WORTH_A_POOL = 4


def _check(position: int, profile: str) -> _Checked:
    claim = DECLARED[position]
    assert isinstance(claim, Claim)
    with blamed_on(claim.source):
        return check_claim(claim, profile), [DECLARED.index(premise) for premise in claim.premises]


def _checked(positions: list[int], profile: str, jobs: int) -> Iterator[tuple[int, _Checked]]:
    """Workers are forked, since claims hold functions; they also find the premises, by building the proofs."""
    seen = set(positions)

    def new(premises: list[int]) -> list[int]:
        unseen = [position for position in premises if position not in seen]
        seen.update(unseen)
        return unseen

    parallel = jobs > 1 and "fork" in multiprocessing.get_all_start_methods()
    while positions and not (parallel and len(positions) >= _WORTH_A_POOL):
        checked = _check(position := positions.pop(), profile)
        positions += new(checked[1])
        yield position, checked
    if not positions:
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"))
    try:
        running = {pool.submit(_check, position, profile): position for position in positions}
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                checked = future.result()
                running |= {pool.submit(_check, position, profile): position for position in new(checked[1])}
                yield running.pop(future), checked
    finally:
        pool.shutdown(cancel_futures=True)


def verify(
    claims: Iterable[Claim], profile: str = "standard", jobs: int | None = None, options: Sequence[str] = ()
) -> dict[Claim, Outcome]:
    """The outcome of each claim and of everything that it rests on, premises first."""
    if profile not in PROFILES:
        raise InputError(f"profile {profile!r}: it must be {' or '.join(PROFILES)}")
    positions = [DECLARED.index(claim) for claim in dict.fromkeys(claims)]
    checked = dict(sorted(_checked(positions, profile, jobs or os.cpu_count() or 1)))
    try:
        order = list(TopologicalSorter({i: premises for i, (_, premises) in checked.items()}).static_order())
    except CycleError as error:
        circle = " -> ".join(getattr(DECLARED[i], "id", "") for i in error.args[1])
        raise InputError(f"the proofs are circular: {circle}") from None
    options = [*options, *["--profile", profile] * (profile != "standard")]
    outcomes: dict[int, Outcome] = {}
    for i in order:
        claim, (check, premises) = DECLARED[i], checked[i]
        assert isinstance(claim, Claim)
        outcomes[i] = judge(claim, check, [outcomes[premise] for premise in premises], options)
    return {outcome.claim: outcome for outcome in outcomes.values()}
