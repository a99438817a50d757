"""A run as the files of a site."""

import base64
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lagreg.claims.chains import costliest
from lagreg.claims.fidelity import mark
from lagreg.claims.modules import paper_folder
from lagreg.claims.record import Claim, Kind
from lagreg.claims.verdicts import Verdict, replay_command
from lagreg.report import errata, names, reference, statements
from lagreg.report.findings import GROUPS, finding_counts
from lagreg.report.instances import LEGEND, instance_lines, slack_share
from lagreg.report.original import Copy
from lagreg.report.site import glossary, graph, plots, tables
from lagreg.report.site.layout import FOLDER, INDEX
from lagreg.report.site.names import page_names
from lagreg.report.site.run import Run
from lagreg.typesetting import html, latex, terminal
from lagreg.typesetting.lines import listed

_COQ_WORDS = {True: "accepted", False: "not accepted", None: "not run"}
_UNBROKEN = 10**6  # columns: whatever a text is pasted into breaks its lines


def site_files(run: Run) -> dict[str, str]:
    """The text of each file, by its path in the report's folder."""
    figures = plots.draw(run.audits, run.is_paper)
    checked = list(dict.fromkeys([*run.ledger.claims, *run.outcomes]))
    pages = page_names(dict.fromkeys([*checked, *(term for claim in checked for term in claim.definitions)]))
    environment = _environment(run, pages, figures)

    def page(template: str, **values: Any) -> str:
        return environment.get_template(template).render(values)

    users, groups = defaultdict(list), defaultdict(list)
    for claim in checked:
        groups[provenance(claim)].append(claim)
        for premise in claim.premises:
            users[premise].append(claim)
    whole = ["fonts.css", "style.css", "findings.html", "statements.html"]
    whole += ["plots.html"] * bool(figures)
    written = {name: page(name) for name in whole} | {f"plot-{plot.name}.svg": plot.svg for plot in figures}
    if run.is_paper:
        written["constants.html"] = page("constants.html", **tables.constants_page(_addresses(pages, "")))
        general = [claim for claim in run.ledger.claims if reference.place(claim)[0] in reference.FOLDERS]
        written["reference.html"] = page(
            "reference.html", lead=reference.LEAD, parts=reference.sections(general)
        )
    written |= {name: page("claim.html", claim=claim, users=users[claim]) for claim, name in pages.items()}
    index = page("index.html", groups=groups, here=f"{FOLDER}/", home="")
    return {f"{FOLDER}/{name}": text for name, text in written.items()} | {INDEX: index}


def _addresses(pages: dict[Claim, str], here: str) -> html.Links:
    return {claim.id: here + name for claim, name in reversed(pages.items())}.get


def _environment(run: Run, pages: dict[Claim, str], figures: list[plots.Plot]) -> Environment:
    environment = Environment(
        loader=PackageLoader("lagreg.report.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    by_id = {claim.id: claim for claim in reversed(pages)}  # a user's claim may have an id of the paper's
    addresses = cache(partial(_addresses, pages))

    @cache
    def stated(claim: Claim) -> tuple[Markup, list[Claim]]:
        """The statement, and the definitions that it names."""
        lines = claim.typeset(notation := claim.notation())
        return html.document(lines), [term for term in dict.fromkeys(notation.terms) if term is not claim]

    def all_terms(claims: Sequence[Claim]) -> list[Claim]:
        """The definitions that the statements name, and then those that these name."""
        found = list(claims)
        for claim in found:
            found += [term for term in stated(claim)[1] if term not in found]
        return found[len(claims) :]

    environment.globals |= {
        "run": run,
        "pages": pages,
        "by_id": by_id,
        "plots": figures,
        "here": "",
        "home": f"../{INDEX}",
        "command": lambda *words: shlex.join(["lagreg", *words]),
        "replay": lambda o: shlex.join(replay_command(o.claim, o.check, run.options)),
        "font": lambda name: base64.b64encode(_font_file(name)).decode(),
        "font_licence": _font_file("GUST-FONT-LICENSE.txt").decode(),
        "no_paper": Copy(),
        "seed": plots.SEED,
        "node_height": graph.NODE_HEIGHT,
        "errata": errata,
        "statements": statements,
        "legend": LEGEND,
        "GROUPS": GROUPS,
        "Kind": Kind,
        "Verdict": Verdict,
    }
    helpers: list[Any] = [costliest, slack_share, instance_lines, finding_counts, listed, mark, html.words]
    helpers += [names.label, names.equation_number, names.origin, provenance, source_of, graph.laid_out]
    helpers += [glossary.words_in, glossary.badges_in, all_terms]
    environment.filters |= {helper.__name__: helper for helper in helpers}
    environment.filters |= {
        "phrase": lambda parts, here="": html.phrase(parts, addresses(here)),
        "document": lambda lines: html.document(lines, addresses("")),
        "as_text": lambda lines: terminal.document(lines, _UNBROKEN),
        "as_latex": latex.document,
        "statement": lambda claim: stated(claim)[0],
        "terms": lambda claim: stated(claim)[1],
        "constants": lambda claims: tables.constants_of({claim.id for claim in claims}, addresses("")),
        "anchor": lambda claim: pages[claim].removesuffix(".html"),
        "verdict": lambda claim: run.outcomes[claim].verdict,
        "counts": lambda words: Counter(words).most_common(),
        "coq_word": lambda claim: _COQ_WORDS[(run.certified or {}).get(claim)],
        "around_ids": re.compile(r"([a-z]+-[\w.-]*\w)").split,
    }
    environment.tests["general"] = lambda claim: names.origin(claim) is names.Origin.LIBRARY
    return environment


def _font_file(name: str) -> bytes:
    return (files("lagreg.report.site") / "fonts" / name).read_bytes()


def provenance(claim: Claim) -> str:
    """Whose it is, in words that can head one claim or a list."""
    if claim.kind is Kind.MISTAKE:
        return "Stated in order to be shown false"
    if names.is_users(claim):
        return f"From {source_of(claim)}"
    if names.is_extension(claim):
        return "Beyond the paper"
    return {
        names.Origin.PAPER: "From the paper",
        names.Origin.ADDED: "Added by us",
        names.Origin.LIBRARY: "General mathematics",
    }[names.origin(claim)]


def source_of(claim: Claim) -> Path:
    """The file that declares a claim, without the folders of this machine."""
    file, ours = Path(claim.source[0]), paper_folder()
    return "proofs" / file.relative_to(ours) if file.is_relative_to(ours) else Path(file.name)
