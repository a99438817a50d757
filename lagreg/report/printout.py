"""Every statement in plain text. No proof or layout shows in it, so a change here is one of meaning."""

from collections.abc import Iterable, Iterator

import sympy

from lagreg.claims.record import Claim, Kind
from lagreg.report.verdicts import in_number_order
from lagreg.statements import forms
from lagreg.statements.reading import sort_text
from lagreg.statements.text import as_text


def _glossary(written: sympy.Basic) -> Iterator[str]:
    """What the formulas do not show: the range of each symbol, and the definition behind each name."""
    sorts: dict[str, set[str]] = {}
    for symbol in written.atoms(sympy.Symbol):
        sorts.setdefault(sort_text(forms.sort_of(symbol)), set()).add(symbol.name)
    if sorts:
        yield "where " + "; ".join(f"{', '.join(sorted(sorts[sort]))}: {sort}" for sort in sorted(sorts))
    named = {form.definition for form in written.atoms(forms.Form) if hasattr(form, "definition")}
    if named:
        yield "terms " + ", ".join(sorted(f"{claim.signature.name} [{claim.id}]" for claim in named))


def _lines(claim: Claim) -> Iterator[str]:
    if claim.statement is not None:
        hypotheses = [written for written, _ in claim.hypotheses]
        conclusions = claim.statement.args if isinstance(claim.statement, forms.And) else [claim.statement]
        yield from (f"given {as_text(hypothesis)}" for hypothesis in hypotheses)
        yield from (f"holds {as_text(conclusion)}" for conclusion in conclusions)
        yield from _glossary(forms.And(*hypotheses, claim.statement))
    elif claim.signature:
        parameters = ", ".join(sort_text(x.sort) for x in claim.signature.parameters)
        yield f"takes {claim.signature.name}({parameters}) to {sort_text(claim.signature.sort)}"
    elif claim.kind is Kind.RESTATEMENT:
        yield f"holds {', '.join(premise.id for premise in claim.uses)}"


def printout(claims: Iterable[Claim]) -> str:
    return "\n".join(
        f"{claim.id} ({claim.kind}): {claim.title}\n" + "".join(f"  {line}\n" for line in _lines(claim))
        for claim in sorted(claims, key=lambda claim: in_number_order(claim.id))
    )
