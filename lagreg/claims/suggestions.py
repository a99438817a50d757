"""Lemmas of the library for a goal that is open."""

from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from lagreg.arithmetic.errors import InputError
from lagreg.claims.ledger import load
from lagreg.claims.modules import paper_folder
from lagreg.claims.record import Claim
from lagreg.claims.resemblance import ALIKE, resembling
from lagreg.kernel.terms import BINDERS, Rejected, Term, subterms
from lagreg.logic.tidy import height
from lagreg.tactics.automation.search import briefly
from lagreg.tactics.context import Context, ProofError
from lagreg.tactics.matching import apply

_MOST, _NEARLY = 3, 0.8  # lemmas that are shown; their likeness, as a share of the best
_TELLING = {"exp", "log", "power", "special", "call", *BINDERS}  # polynomials all look alike


def _proves(lemma: Claim, context: Context, goal: Term) -> bool:
    with suppress(ProofError, InputError, Rejected, OverflowError):
        replace(context, search=briefly).prove(goal, [apply(lemma)])
        return True
    return False


def lemmas_for(claim: Claim, context: Context, goal: Term) -> dict[Claim, bool]:
    """One with which `apply` proves the goal, or else those that look like it. True marks the former."""
    if _TELLING.isdisjoint(part.op for part in subterms(goal)):
        return {}
    stated = [x for x in load(paper_folder() / "library").claims if x.states is not None and x is not claim]
    matches = resembling(goal, stated)[:_MOST]
    least = max([ALIKE, *(_NEARLY * match.likeness for match in matches)])
    alike = [match.claim for match in matches if match.likeness >= least]
    standard = import_module("lagreg.proofs.library.standard").STANDARD if height(goal) else []
    for lemma in dict.fromkeys([*alike, *standard]):
        if lemma is not claim and _proves(lemma, context, goal):
            return {lemma: True}
    return dict.fromkeys(alike, False)
