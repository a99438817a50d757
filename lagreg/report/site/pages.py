"""A run as the files of a site."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lagreg.claims.chains import costliest
from lagreg.claims.modules import paper_folder
from lagreg.claims.record import Claim, Kind
from lagreg.claims.verdicts import Verdict, counterexample_text
from lagreg.evidence.values import Truth
from lagreg.report import names
from lagreg.report.chains import audit_rows
from lagreg.report.constant_rows import constant_rows
from lagreg.report.findings import finding_counts
from lagreg.report.instances import slack_share
from lagreg.report.original import Copy
from lagreg.report.rate_rows import rate_tables
from lagreg.report.site import graph, plots, statements
from lagreg.report.site.layout import FOLDER, INDEX
from lagreg.report.site.names import page_names
from lagreg.report.site.run import Run
from lagreg.report.tables import Math, Row, cell_text
from lagreg.report.verdicts import tally
from lagreg.typesetting.mathml import mathml

DIGITS = 6
CONSTANTS_AT = {"B": "1", "alpha": plots.SETTING["alpha"], "s": plots.SETTING["s"], "mu": "0.5", "tau": "1"}
_COQ_WORDS = {True: "accepted", False: "not accepted", None: "not run"}
_UNSHOWN_COLUMNS = {*CONSTANTS_AT, "depends_on", "rounding", "note"}


def site_files(run: Run) -> dict[str, str]:
    """The text of each file, by its path in the report's folder."""
    figures = plots.draw(run.audits, run.is_paper)
    constants = _constants() if run.is_paper else []
    pages = page_names(_everything(run))
    environment = _environment(run, pages)

    def page(template: str, **values: Any) -> str:
        return environment.get_template(template).render(values)

    users = defaultdict(list)
    for claim in run.outcomes:
        for premise in claim.premises:
            users[premise].append(claim)
    files = {f"plot-{plot.name}.svg": plot.svg for plot in figures}
    files |= {"style.css": page("style.css"), "findings.html": page("findings.html")}
    if run.is_paper:
        rates = rate_tables(digits=DIGITS, **plots.SETTING)
        files["constants.html"] = page("constants.html", constants=constants, rates=rates)
    for claim, name in pages.items():
        proof = _proof(run, claim, constants) if claim in run.audits else None
        files[name] = page("claim.html", claim=claim, users=users[claim], proof=proof)
    index = page("index.html", plots=figures, groups=_groups(run), here=f"{FOLDER}/", home="")
    return {f"{FOLDER}/{name}": text for name, text in files.items()} | {INDEX: index}


def _everything(run: Run) -> list[Claim]:
    """The claims of the run, and the definitions that their statements use at any depth."""
    claims = list(dict.fromkeys([*run.ledger.claims, *run.outcomes]))
    seen = set(claims)
    for claim in claims:
        claims += (new := [each for each in statements.definitions_in(claim) if each not in seen])
        seen.update(new)
    return claims


def _environment(run: Run, pages: dict[Claim, str]) -> Environment:
    environment = Environment(
        loader=PackageLoader("lagreg.report.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    by_id = {claim.id: claim for claim in reversed(pages)}  # a user's claim may have an id of the paper's
    environment.globals |= {
        "run": run,
        "pages": pages,
        "by_id": by_id,
        "here": "",
        "home": f"../{INDEX}",
        "command": lambda *words: shlex.join(["lagreg", *words]),
        "constants_at": CONSTANTS_AT,
        "setting": plots.SETTING,
        "seed": plots.SEED,
        "node_height": graph.NODE_HEIGHT,
        "Kind": Kind,
        "Math": Math,
        "Truth": Truth,
        "Verdict": Verdict,
    }
    helpers: list[Any] = [costliest, slack_share, counterexample_text, mathml, tally, source_of, columns_of]
    helpers += [statements.statement_lines, statements.definitions_in, statements.defined_term]
    helpers += [finding_counts, names.label, names.equation_number]
    environment.filters |= {helper.__name__: helper for helper in helpers}
    environment.filters["text"] = lambda cell, digits=DIGITS: cell_text(cell, digits)
    environment.filters["claim_named"] = by_id.__getitem__
    environment.filters["coq_word"] = lambda claim: _COQ_WORDS[(run.certified or {}).get(claim)]
    environment.filters["findings_on"] = lambda claim: _about(run, claim)
    environment.filters["errors_in"] = lambda claim: _errors(run, claim)
    environment.filters["around_ids"] = re.compile(r"([a-z]+-[\w.-]*\w)").split
    environment.tests["instance"] = isinstance
    return environment


def source_of(claim: Claim) -> Path:
    """The file that declares a claim, without the folders of this machine."""
    file = Path(claim.source[0])
    return (
        "proofs" / file.relative_to(paper_folder())
        if file.is_relative_to(paper_folder())
        else Path(file.name)
    )


def columns_of(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name, cell in row.items() if cell is not None))


def _constants() -> list[Row]:
    rows = constant_rows({name: [value] for name, value in CONSTANTS_AT.items()}, digits=DIGITS)
    return [{name: cell for name, cell in row.items() if name not in _UNSHOWN_COLUMNS} for row in rows]


def _groups(run: Run) -> dict[str, list[Claim]]:
    """Every claim of the run, under the folder or file that declares it."""
    groups = defaultdict(list)
    for claim in dict.fromkeys([*run.ledger.claims, *run.outcomes]):
        source = source_of(claim)
        groups[(source.parent if source.parent.name else source).as_posix()].append(claim)
    return groups


def _ids(claims: Iterable[Claim]) -> set[str]:
    return {claim.id for claim in claims}


def _about(run: Run, claim: Claim) -> list[Row]:
    """The findings that rest on a claim, or concern it or a step of its proof."""
    steps = _ids(link.claim for link in run.audits[claim].links) if claim in run.audits else {claim.id}
    return [row for row in run.findings if claim.id in row["evidence"] or steps.intersection(row["concerns"])]


def _errors(run: Run, claim: Claim) -> list[Row]:
    """The errors of which a claim is the repaired form."""
    return [row for row in run.findings if row["false_as_written"] and claim.id in row["repaired"]]


def _proof(run: Run, result: Claim, constants: list[Row]) -> dict[str, Any]:
    audit = run.audits[result]
    steps = [link.claim for link in audit.links]
    own = _ids([*steps, *statements.definitions_in(result)])
    own |= _ids(
        term for step in steps if names.equation_number(step) for term in statements.definitions_in(step)
    )
    return {
        "steps": list(zip(audit.links, audit_rows(audit, False, (), Copy()), strict=True)),
        "graph": graph.ancestry(result),
        "constants": [row for row in constants if row["claim"] in own],
    }
