"""Proofs under a definition that lacks one part.

They run in new processes, which load the claims with the part left out. Nothing there has ever met the full
definition: no term, no cache and no lemma.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from lagreg.arithmetic.errors import InputError
from lagreg.claims import declare
from lagreg.claims.impact.conditions import Condition
from lagreg.claims.impact.tracing import Attempt, Attempts, attempt
from lagreg.claims.modules import real_path
from lagreg.claims.record import Claim
from lagreg.claims.runner import gist, in_modules, work_from_file
from lagreg.system.pools import cores, processes


def is_reached(claim: Claim, definition: Claim) -> bool:
    """Whether the claim, or one of its premises, now says something else."""
    return any(each is definition or definition in each.definitions for each in [claim, *claim.premises])


def _attempt_afresh(dropped: dict[tuple[str, str], int], address: tuple[str, str, Any]) -> list[Attempt]:
    declare.DROPPED.update(dropped)
    return work_from_file(attempt, address)


@contextmanager
def attempts_without(part: Condition) -> Iterator[Attempts]:
    whole = part.owner
    name, body = whole.equation.args
    weaker = replace(whole, equation=whole.equation.func(name, declare.without_part(body, part.place)))

    def address(claim: Claim) -> tuple[str, str, Any]:
        """A worker answers only if its claim, and all that this names, are ours but for the part."""
        if len(in_modules([claim, whole])) < 2:
            raise InputError(
                f"{claim.id} must be loaded again without a part of {whole.id}, so both must be in a file "
                "of claims, and not in a notebook or a running script"
            )
        return claim.source[0], claim.id, gist(claim, {whole: weaker})

    def run(claims: list[Claim]) -> Iterator[Attempt]:
        for claim, answer in zip(claims, ask([*map(address, claims)]), strict=True):
            if not answer:
                raise InputError(
                    f"{claim.source[0]} does not give the same {claim.id} when it is loaded without that "
                    f"part of {whole.id}; it may have changed, or read the part by its position"
                )
            yield answer[0]

    dropped = {(real_path(whole.source[0]), whole.id): part.place}
    with processes(partial(_attempt_afresh, dropped), cores(), fork=False) as ask:
        yield run
