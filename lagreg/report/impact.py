"""`lagreg.impact`: which named results keep their proof under a change, as rows and for a reader."""

import signal
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import listed as as_list
from lagreg.arithmetic.notebook import html_table
from lagreg.arithmetic.precision import precision
from lagreg.claims import ledger
from lagreg.claims.ids import named
from lagreg.claims.impact.changes import SUPPOSED, if_dropped, if_lost, lost_with
from lagreg.claims.impact.conditions import Condition, condition
from lagreg.claims.impact.tracing import Traced, attempt
from lagreg.claims.record import Claim, Kind
from lagreg.claims.runner import in_proof_order, premises_of
from lagreg.report.names import is_auxiliary, is_extension, is_users, label
from lagreg.report.tables import Block, Column, Row, Table, write
from lagreg.report.verdicts import named_results
from lagreg.system.signals import stopped_by
from lagreg.typesetting import terminal
from lagreg.typesetting.lines import Code, Line, Ref, heading, line, listed

_COLUMNS = {
    "result": Column("Result"),
    "proof": Column("Our proof"),
    "at": Column("At"),
    "through": Column("By way of", "one chain of steps down to that place, each needed by the one before"),
}


class Fate(NamedTuple):
    id: str
    survives: bool
    breaks_at: str | None
    path: list[str]  # from the result down to that step
    reason: str | None
    restated: bool  # whether the change alters what the result itself says
    oracles: list[str]


def _ref(claim: Claim) -> Ref:
    return Ref(label(claim), claim.id)


def _chain(steps: Sequence[Claim]) -> Line:
    """Dots stand for our own added steps."""
    shown = [_ref(each) if is_users(each) or not is_auxiliary(each) else "…" for each in steps]
    shown = [part for i, part in enumerate(shown) if part != "…" or shown[i - 1 : i] != ["…"]]
    return line(*[piece for part in shown for piece in (", ", part)][1:])


class Impact(dict[str, Fate]):
    """The fate of each result, by its id as people type it. `own` is that of the claim that was named."""

    def __init__(self, claim: Claim, dropped: Condition | None, results: list[Claim]) -> None:
        self.claim, self.dropped, self._results = claim, dropped, results
        goals = [*results, claim]
        self._traced = if_dropped(dropped, goals) if dropped else if_lost(claim, goals)
        ends = {each.path[-1]: each.gap for each in self._traced.values() if each.path}
        self._gaps = {step: gap for step, gap in ends.items() if gap != SUPPOSED}
        self._never_proved = {
            step for step in self._gaps if is_users(step) and not step.is_cited and attempt(step).gap
        }
        self.own = self._fate(claim, self._traced[claim])
        super().__init__({result.id: self._fate(result, self._traced[result]) for result in results})

    def _fate(self, result: Claim, traced: Traced) -> Fate:
        path, reason = [step.id for step in traced.path], traced.gap
        if path and traced.path[-1] in self._never_proved:
            reason = f"it had no proof before the change either: {reason}"
        restated = self.dropped is not None and self.dropped.owner in (result, *result.definitions)
        oracles = [] if path else sorted(traced.oracles)
        return Fate(result.id, not path, path[-1] if path else None, path, reason, restated, oracles)

    def __missing__(self, name: object) -> Fate:
        if not (id := named(getattr(name, "id", name), list(self))):
            raise KeyError(name)
        return self[id]

    def rows(self) -> list[Row]:
        return [fate._asdict() for fate in self.values()]

    def supposition(self) -> list[Line]:
        """The change, and what it does to the claim that was named if that has no row."""
        claim, dropped = self.claim, self.dropped
        if not dropped:
            others = [_ref(each) for each in lost_with(claim)[1:]]
            also = [", and with it ", *listed(others), ", which it states"] if others else []
            return [line("Suppose that ", _ref(claim), " is lost", *also, ".")]
        notation = dropped.owner.notation()
        opening = (
            ["Suppose that ", _ref(dropped.owner), " no longer asks for this, wherever it is used:"]
            if dropped.owner.kind is Kind.DEFINITION
            else ["Suppose that ", _ref(claim), " no longer assumes this:"]
        )
        lines = [line(*opening, inner=[*notation.lines(dropped.written), *notation.where()])]
        if claim.states is not None and claim not in self._results:
            path = self._traced[claim].path
            fate = ["breaks at ", _ref(path[-1])] if path else [self._verdict(self.own)]
            lines.append(line("Our proof of ", _ref(claim), " then ", *fate, "."))
        return lines

    def _verdict(self, fate: Fate) -> str:
        if fate.oracles:
            return f"survives, by the oracle {' and '.join(fate.oracles)}"
        if fate.survives:
            return "survives" if fate.restated or not self.dropped else "survives unchanged"
        return "breaks"

    def _table(self) -> Table:
        rows: list[Row] = []
        for result in self._results:
            path = self._traced[result].path
            at = None if not path else _ref(path[-1])
            through = _chain(path[1:-1]) if path[2:] else None
            cells = _ref(result), self._verdict(self[result.id]), at, through
            rows.append(dict(zip(_COLUMNS, cells, strict=True)))
        return Table(rows, _COLUMNS)

    def _legend(self) -> list[Line]:
        kept = (
            "the kernel has checked the result as it now reads. “Unchanged” marks one that reads as before"
            if self.dropped
            else "the proof does not rest on what is lost"
        )
        return [
            line(f"Survives: {kept}."),
            line("Breaks: our proof no longer goes through. The result may well be true, by another proof."),
            line(
                "Steps of the paper that the change does not reach are taken as proved; ",
                Code("lagreg verify"),
                " checks them.",
            ),
        ]

    def _stops(self) -> list[Line]:
        lines = [heading("Where the proofs stop", level=2)] if self._gaps else []
        for step, gap in self._gaps.items():
            before = " It had no proof before the change either." * (step in self._never_proved)
            said = line(_ref(step), f": {step.title.rstrip('.')}.{before}", inner=[line(Code(gap))])
            lines.append(said)
        return lines

    def _tally(self) -> Line:
        broken = sum(not fate.survives for fate in self.values())
        return line(f"Results whose proof breaks: {broken} of {len(self)}.")

    def blocks(self) -> list[Block]:
        return [*self.supposition(), self._tally(), self._table(), *self._legend(), *self._stops()]

    def __repr__(self) -> str:
        return write(self.blocks(), "table")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        rows = [
            (each.id, self._verdict(each), ", ".join(each.path[1:] or each.path)) for each in self.values()
        ]
        notes = [[terminal.document(lines, 100)] for lines in (self.supposition(), self._legend())]
        return (
            html_table(notes[:1]) + html_table(rows, ["id", "our proof", "down to"]) + html_table(notes[1:])
        )


def _results_among(claims: Sequence[Claim]) -> list[Claim]:
    """A user's named results, or if there are none, each step."""
    results = [claim for claim in claims if claim.kind is Kind.RESULT]
    return results or [claim for claim in claims if claim.kind is Kind.STEP]


def impact(claim: Any, without: Any = None, *, claims: Any = None, extensions: bool = False) -> Impact:
    """Which results keep their proof if `claim` is lost, or only lacks the condition that `without` names.

    The results are the paper's, with its `extensions` if asked, or those among `claims`: a path, or a list.
    """
    if claims is None and isinstance(claim, Claim) and is_users(claim):
        claims = [each for each in ledger.declared_in(Path(claim.source[0])) if isinstance(each, Claim)]
    if isinstance(claims, str | PathLike):
        claims = ledger.load(Path(claims)).claims
    own = [each if isinstance(each, Claim) else ledger.claim(each) for each in as_list(claims or [])]
    if not isinstance(claim, Claim):
        claim = _found(claim, own)
    dropped = None if without is None else condition(claim, without)
    if claims is None:
        everything = ledger.paper().claims
        beyond = [
            each for each in everything if extensions and is_extension(each) and each.states is not None
        ]
        results = [*named_results(everything), *(each for each in beyond if each.kind is not Kind.MISTAKE)]
    elif not (results := _results_among(own)):
        raise InputError("the claims hold no step or result that a change could reach")
    with stopped_by(signal.SIGINT), precision(53):
        in_proof_order(premises_of([*results, claim], beneath=True))  # refuses proofs that are circular
        return Impact(claim, dropped, results)


def _found(name: Any, own: list[Claim]) -> Claim:
    """The user's claim of that name, or else the paper's."""
    if named(name, [each.id for each in own]):
        return ledger.Ledger(own, []).find(name)
    try:
        return ledger.claim(name)
    except InputError:  # again, to suggest the nearest ids of both
        return ledger.Ledger([*ledger.paper().claims, *own], []).find(name)
