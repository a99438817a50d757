"""What is claimed, in reading order, with each statement's mark and the paper's own words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from lagreg.claims.fidelity import CAVEAT, MEANINGS, Fidelity, is_the_papers, mark, mark_fields
from lagreg.claims.record import Claim, Kind
from lagreg.report.names import Origin, label, origin
from lagreg.report.original import Copy
from lagreg.report.tables import Row
from lagreg.report.verdicts import in_number_order, named_results
from lagreg.statements.forms import is_formula
from lagreg.typesetting.latex import as_formula
from lagreg.typesetting.lines import Line, Ref, Strong, heading, line, listed

_AGAINST = {
    Fidelity.SAME: "Same as the paper's.",
    Fidelity.STRONGER: "Stronger than the paper's.",
    Fidelity.NARROWER: "Narrower than the paper's.",
    Fidelity.REPAIRED: "The paper's, repaired.",
}
_GENERAL = "General mathematics"


def _restated(claim: Claim) -> list[Claim]:
    """The claims that hold its formulas: itself, unless it only says others again."""
    if claim.kind is not Kind.RESTATEMENT:
        return [claim]
    return list(dict.fromkeys(each for used in claim.uses for each in _restated(used)))


def reading_order(claims: Iterable[Claim]) -> list[Claim]:
    """Each claim after the definitions that it needs, and general mathematics last."""
    order: dict[Claim, None] = {}

    def visit(claim: Claim) -> None:
        if claim not in order:
            needed = (term for each in _restated(claim) for term in each.definitions if term is not claim)
            for term in sorted(needed, key=_place):
                visit(term)
            order[claim] = None

    for claim in claims:
        visit(claim)
    return sorted(order, key=_is_general)


def _place(term: Claim) -> str:
    """The numbered ones by their numbers, and then the rest as they are met."""
    return in_number_order(term.id) if term.id.startswith("eq-") else "~"


def _is_general(claim: Claim) -> bool:
    return claim.kind is Kind.DEFINITION and origin(claim) is Origin.LIBRARY


def sections(claims: Sequence[Claim]) -> list[tuple[str, list[Claim]]]:
    """Claims in reading order, by the part of the paper that first needs them. A title may be empty."""
    found: list[tuple[str, list[Claim]]] = []
    title = ""
    for claim in reversed([each for each in claims if _is_printed(each)] or claims):
        if _is_general(claim):
            title = _GENERAL
        elif claim.kind is Kind.RESULT and mark(claim):
            part = claim.id.partition("-")[2][0]
            title = f"Section {part}" if part.isdigit() else "The appendices"
        elif title == _GENERAL:
            title = ""
        if not found or found[0][0] != title:
            found.insert(0, (title, []))
        found[0][1].insert(0, claim)
    return found


def _is_in_parts(claims: Sequence[Claim]) -> bool:
    return len(sections(claims)) > 1 and _is_general(claims[-1])


def mark_line(claim: Claim) -> list[Line]:
    found = mark(claim)
    if not found:
        return []
    return [line(Strong(_AGAINST[found.fidelity]), *([" ", found.difference] if found.difference else []))]


def _ref(claim: Claim) -> Ref:
    return Ref(label(claim), claim.id)


def _statement(claim: Claim) -> list[Line]:
    if claim.kind is not Kind.RESTATEMENT:
        return claim.lines
    return [line(_ref(each), ", restated:", inner=each.lines) for each in _restated(claim)]


def _definition_name(claim: Claim) -> str:
    if not mark(claim):
        return "Definition" if is_the_papers(claim) else f"Definition {label(claim)}"
    if not claim.id.startswith("eq-"):
        return label(claim)
    # Printed with no name of its own, a condition would read as an assertion.
    return f"{'Condition' if is_formula(claim.equation.args[0]) else 'Definition'} {label(claim).split()[0]}"


def entry(claim: Claim, copy: Copy) -> list[Line]:
    """A claim under its title. A definition's is no heading, so that the results stand out."""
    stated = [*_statement(claim), *[line(claim.note)] * bool(claim.note)]
    if claim.kind is Kind.DEFINITION:
        body = [*stated, *mark_line(claim), *copy.lines(claim)]
        return [line(Strong(f"{_definition_name(claim)}."), f" {claim.title}.", inner=body)]
    warning = [line(Strong("This statement is false."))] * (claim.kind is Kind.MISTAKE)
    title = heading(_ref(claim), ". ", claim.title, level=2)
    return [title, *warning, *mark_line(claim), *stated, *copy.lines(claim)]


def overview(claims: Sequence[Claim]) -> list[Line]:
    """What the marks mean, and which results have each."""
    used = Counter(found.fidelity for found in map(mark, claims) if found)
    results = [(claim, mark(claim)) for claim in named_results(claims)]
    legend = []
    for fidelity in filter(used.__contains__, Fidelity):
        names = [_ref(claim) for claim, found in results if found and found.fidelity is fidelity]
        inner = [line(*listed(names), ".")] if names and len(results) > 1 else []
        legend.append(line(Strong(f"{fidelity.capitalize()}."), " ", MEANINGS[fidelity], inner=inner))
    order = "Definitions come before their first use, except those of general mathematics, which come last."
    return [
        *[line(order)] * _is_in_parts(claims),
        *[line("A mark compares our statement with the paper's. ", CAVEAT, inner=legend)] * bool(used),
    ]


def document(claims: Sequence[Claim], copy: Copy) -> list[Line]:
    shown = overview(claims)
    for title, members in sections(claims):
        shown += [heading(title)] if title and _is_in_parts(claims) else []
        for claim in members:
            lines = entry(claim, copy)
            shown += [line(), *lines] if shown and not lines[0].heading else lines
    return shown


def _is_printed(claim: Claim) -> bool:
    """A name that statements always write out needs no definition."""
    return not (claim.form and claim.form.spelling.inline) or bool(mark(claim))


def statement_row(claim: Claim, copy: Copy) -> Row:
    return {
        "id": claim.id,
        "latex": as_formula([each for stated in _restated(claim) for each in stated.lines]) or None,
        **mark_fields(claim),
        "original": copy.text(claim),
        "kind": str(claim.kind),
        "title": claim.title,
    }
