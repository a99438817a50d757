"""Certificates as rows. Lines and steps are numbered from 1."""

from lagreg.claims.certificates import Certificate
from lagreg.logic.display import show
from lagreg.report.tables import Row


def outline_rows(certificate: Certificate) -> list[Row]:
    return [
        {
            "line": number,
            "rule": line.rule,
            "source": line.source or None,
            "uses": [i + 1 for i in line.uses],
            "fact": certificate.claim.text if line.rule == "claim" else show(line.formula),
        }
        for number, line in enumerate(certificate.outline(), 1)
    ]


def step_rows(certificate: Certificate) -> list[Row]:
    return [
        {
            "step": number,
            "rule": " ".join(
                [step.rule, *(each for each in step.arguments if isinstance(each, str))]
            ).strip(),
            "uses": [i + 1 for i in step.premises],
            "formula": show(theorem.conclusion),
        }
        for number, (step, theorem) in enumerate(
            zip(certificate.steps, certificate.theorems(), strict=True), 1
        )
    ]
