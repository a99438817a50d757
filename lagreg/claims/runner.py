"""Checks claims and everything beneath them, on all cores."""

import signal
import sys
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import listed
from lagreg.arithmetic.precision import precision
from lagreg.claims.checks import PROFILES, Check, Explain, check_claim
from lagreg.claims.declare import DECLARED
from lagreg.claims.ledger import blamed_on, declared_in
from lagreg.claims.ledger import claim as paper_claim
from lagreg.claims.modules import import_file, modules_by_file, real_path
from lagreg.claims.record import Claim
from lagreg.claims.verdicts import Outcomes, judge
from lagreg.statements import forms
from lagreg.system.pools import cores, in_processes, lasting, may_fork
from lagreg.system.signals import stopped_by

_Result = TypeVar("_Result")
_WORTH_A_POOL = 4
_CLAIMS_PER_WORKER, _LONGEST_RUN = 300, 60


def premises_of(claims: Iterable[Claim], beneath: bool) -> dict[Claim, list[Claim]]:
    """Building a proof may load or declare claims, so it is done before any worker is forked."""
    found: dict[Claim, list[Claim]] = {}
    for claim in (pending := list(claims)):
        if claim not in found:
            with blamed_on(claim.source):
                found[claim] = claim.premises
            pending += found[claim] if beneath else []
    return found


def _work_on(work: Callable[[Claim], _Result], claim: Claim) -> _Result:
    with blamed_on(claim.source), precision(53):  # the same start, whatever the caller has set
        return work(claim)


def gist(claim: Claim, instead: Mapping[Claim, Claim] = {}) -> list[tuple[str, str, str]]:
    """What a claim and its premises say, down to the definitions."""
    claims = [claim, *claim.premises]
    for each in (instead.get(each, each) for each in claims):
        if each.statement is not None:
            parts = forms.And(*each.given, each.statement).atoms(forms.Form)
            claims += {form.definition for form in parts if hasattr(form, "definition")}.difference(claims)
    return sorted((each.id, each.kind, each.text) for each in (instead.get(c, c) for c in claims))


@cache
def _claims_of(file: str) -> list[Claim]:
    with suppress(Exception, SystemExit):
        import_file(Path(file))
        return [record for record in declared_in(Path(file)) if isinstance(record, Claim)]
    return []


def work_from_file(work: Callable[[Claim], _Result], address: tuple[str, str, Any]) -> list[_Result]:
    """In a spawned worker. Gives nothing unless the file, which may have changed, yields the same claim."""
    file, id, expected = address
    same = [claim for claim in _claims_of(file) if claim.id == id and _work_on(gist, claim) == expected]
    return [_work_on(work, same[0])] if len(same) == 1 else []


def in_modules(claims: list[Claim]) -> list[Claim]:
    """Those that another process can import: not a notebook's, nor those of a script that is running."""
    running = {frame.filename for frame in traceback.extract_stack()}
    files = {file for file, module in modules_by_file().items() if module.__name__ != "__main__"}
    return [
        claim for claim in claims if claim.source[0] not in running and real_path(claim.source[0]) in files
    ]


def _results(work: Callable[[Claim], _Result], claims: list[Claim], jobs: int) -> dict[Claim, _Result]:
    """Claims hold functions, so a worker inherits them by a fork, or else loads their files."""
    fork, found = may_fork(), {}
    shared = [] if jobs <= 1 else claims if fork else in_modules(claims)
    if len(shared) >= _WORTH_A_POOL:
        addresses = range(len(shared)) if fork else [(c.source[0], c.id, _work_on(gist, c)) for c in shared]
        ask = (lambda i: [_work_on(work, shared[i])]) if fork else partial(work_from_file, work)
        # Workers keep every term that they make, so new ones take over now and then, where that is cheap.
        size = _CLAIMS_PER_WORKER * jobs if fork else len(shared)
        with closing(_in_shifts(ask, addresses, size, jobs, fork)) as answers:
            found = {c: answer[0] for c, answer in zip(shared, _counted(answers), strict=True) if answer}
    return found | {claim: _work_on(work, claim) for claim in _counted(c for c in claims if c not in found)}


def _in_shifts(
    ask: Callable[[Any], Any], items: Sequence[Any], size: int, jobs: int, fork: bool
) -> Generator[Any, None, None]:
    for start in range(0, len(items), size):
        runs = list(_runs(items[start : start + size], jobs))
        with in_processes(partial(_each, ask), runs, jobs, fork) as answers:
            yield from chain.from_iterable(answers)


def _runs(items: Sequence[Any], jobs: int) -> Iterator[Sequence[Any]]:
    """Neighbours share terms, so one worker takes several. The last runs are short, so all end together."""
    while items:
        length = min(1 + len(items) // (4 * jobs), _LONGEST_RUN)
        yield items[:length]
        items = items[length:]


def _each(ask: Callable[[Any], Any], run: Sequence[Any]) -> list[Any]:
    return [ask(item) for item in run]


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
    with stopped_by(signal.SIGINT):
        with lasting():
            premises = premises_of(claims, beneath)
        positions = {
            record: position for position, record in enumerate(DECLARED) if isinstance(record, Claim)
        }
        ordered = sorted(premises, key=lambda claim: positions.get(claim, 0))
        results = _results(work, ordered, jobs or cores())
    return {claim: (results[claim], premises[claim]) for claim in ordered}


def checked(
    claims: Iterable[Claim],
    beneath: bool,
    profile: str = "standard",
    jobs: int | None = None,
    explain: Explain | None = None,
) -> dict[Claim, tuple[Check, list[Claim]]]:
    if profile not in PROFILES:
        raise InputError(f"profile {profile!r}: it must be {' or '.join(PROFILES)}")
    return on_all_cores(partial(check_claim, profile=profile, explain=explain), claims, beneath, jobs)


def in_proof_order(premises: dict[Claim, list[Claim]]) -> list[Claim]:
    try:
        return list(TopologicalSorter(premises).static_order())
    except CycleError as error:
        raise InputError(f"the proofs are circular: {' -> '.join(c.id for c in error.args[1])}") from None


def verify(
    claims: Any,
    profile: str = "standard",
    jobs: int | None = None,
    options: Sequence[str] = (),
    explain: Explain | None = None,
) -> Outcomes:
    """The outcome of each claim, or id in the paper, and of everything that it rests on, premises first."""
    chosen = [each if isinstance(each, Claim) else paper_claim(each) for each in listed(claims)]
    results = checked(chosen, True, profile, jobs, explain)
    outcomes = Outcomes()
    for claim in in_proof_order({claim: premises for claim, (_, premises) in results.items()}):
        check, premises = results[claim]
        outcomes[claim] = judge(claim, check, [outcomes[premise] for premise in premises], options)
    return outcomes
