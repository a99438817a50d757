"""Certificates as rows, and as text. Lines and steps are numbered from 1."""

import textwrap

from lagreg.claims.certificates import Certificate
from lagreg.report.tables import Row, cell_text
from lagreg.statements.text import as_text
from lagreg.statements.writing import Writer


def _writer(certificate: Certificate) -> Writer:
    write = Writer(
        certificate.claim.assertion.variables, [each.conclusion for each in certificate.theorems()]
    )
    write.learn(certificate.claim.statement)
    return write


def outline_rows(certificate: Certificate) -> list[Row]:
    write = _writer(certificate)
    return [
        {
            "line": number,
            "rule": line.rule,
            "source": line.source or None,
            "uses": [i + 1 for i in line.uses],
            "fact": certificate.claim.text if line.rule == "claim" else as_text(write(line.formula)),
        }
        for number, line in enumerate(certificate.outline(), 1)
    ]


def step_rows(certificate: Certificate) -> list[Row]:
    write = _writer(certificate)
    return [
        {
            "step": number,
            "rule": " ".join(
                [step.rule, *(each for each in step.arguments if isinstance(each, str))]
            ).strip(),
            "uses": [i + 1 for i in step.premises],
            "formula": as_text(write(theorem.conclusion)),
        }
        for number, (step, theorem) in enumerate(
            zip(certificate.steps, certificate.theorems(), strict=True), 1
        )
    ]


def wrapped(rows: list[Row], width: int) -> str:
    """Each formula stands beneath its rule, since a column would be as wide as the longest."""
    lines, indent = [], " " * (len(str(len(rows))) + 2)
    for number, *rule, uses, formula in map(dict.values, rows):
        head = " ".join([*filter(None, rule), *([f"from {cell_text(uses)}"] if uses else [])])
        for text, first in ((head, f"{number}".ljust(len(indent))), (formula, indent + "  ")):
            lines += textwrap.wrap(text, width, initial_indent=first, subsequent_indent=indent + "    ")
    return "\n".join(lines)
