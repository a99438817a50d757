"""`lagreg audit`."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import ClaimsPath, Format, PaperPath

if TYPE_CHECKING:
    from lagreg.claims.record import Claim


def _moves(assignments: dict[str, str], claim: "Claim") -> dict[str, Any]:
    """With each envelope read as the other commands read it. B rises to the sum of the radii unless given."""
    from lagreg.claims.moves import ENVELOPE, Default

    moves: dict[str, Any] = dict(assignments)
    for name in (name for name, text in assignments.items() if ENVELOPE.match(text)):
        from lagreg.arithmetic.enclosure import Enclosure
        from lagreg.arithmetic.parser import parse_number
        from lagreg.model.envelopes import Finite, parse_envelope

        needs_bound = assignments[name].lower().startswith("formula")
        envelope = parse_envelope(assignments[name], assignments.get("B") if needs_bound else None)
        radii = import_module("lagreg.proofs.vocabulary.evaluators").Radii(envelope)
        moves[name] = str(envelope).partition(":")[2] if isinstance(envelope, Finite) else radii
        if "B" in claim.variables and "B" not in moves:
            total = str(envelope.B) if envelope.B.is_Rational else Enclosure.of(envelope.B).ends(3)[1]
            with suppress(InputError):  # the example's own B may be a term
                if parse_number(Default(claim).instance["B"], "B") < parse_number(total, "B"):
                    moves["B"] = total
    return moves


def command(
    id: Annotated[str, typer.Argument(help='Such as 127 or "Theorem 4.1".')],
    at: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE", help="Moves the example: T=1e6, r=1,0.5, r=poly:A=0.5,s=2, or as printed."
        ),
    ] = None,
    deep: Annotated[bool, typer.Option("--deep", help="Check everything beneath the steps too.")] = False,
    unfold: Annotated[
        bool, typer.Option("--all", help="Show in full the steps that are not the paper's own.")
    ] = False,
    paper: PaperPath = None,
    claims: ClaimsPath = None,
    digits: Annotated[
        int | None, typer.Option(help="Significant digits of each side: 6, or 15 in JSON and CSV.")
    ] = None,
    format: Format = "table",
) -> None:
    """Print the proof of a claim: each step with its verdict, its statement, its argument and an example."""
    from lagreg.arithmetic.enclosure import check_digits
    from lagreg.claims.chains import audit
    from lagreg.claims.ledger import claim, load, paper_findings
    from lagreg.claims.moves import assignments
    from lagreg.claims.values import DIGITS
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.report.argument import argument
    from lagreg.report.chains import audit_rows
    from lagreg.report.original import read_paper
    from lagreg.report.proof import Proof
    from lagreg.report.tables import render
    from lagreg.typesetting.documents import document

    typed, copy, as_rows = assignments(at or []), read_paper(paper), format in ("json", "csv")
    digits = (15 if as_rows else DIGITS) if digits is None else check_digits(digits)
    ledger = load(claims) if claims else None
    findings = ledger.findings if ledger else paper_findings()
    audited = ledger.find(id) if ledger else claim(id)
    found = audit(audited, _moves(typed, audited), deep, replay_options(claims), argument)
    if as_rows:
        print(render(audit_rows(found, format == "json", findings, copy), format, digits))
        if (top := found.links[-1].trial) and top.unmet:
            print(
                f"At this instance {top.unmet}, so {found.links[-1].claim.id} says nothing.", file=sys.stderr
            )
    else:
        lines = Proof(found, findings, copy, digits, unfold, in_terminal=format == "table").lines()
        print(document(lines, format))
    if not deep:
        granted = ", ".join(premise.id for premise in found.granted) or "definitions only"
        listed = f" ({granted})" * as_rows  # a document lists them itself
        print(
            f"These steps are checked given their premises{listed}; --deep checks those too.", file=sys.stderr
        )
    finish(found.outcomes.values())
