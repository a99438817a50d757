"""Statements.v: the definitions and the statements alone, in the paper's order and with its numbers."""

import re
from collections.abc import Collection, Iterator, Sequence
from textwrap import fill
from typing import Any

from lagreg.claims.record import Claim, Kind
from lagreg.coq.library import needed_by
from lagreg.coq.readable import RESERVED
from lagreg.coq.vocabulary import Vocabulary
from lagreg.coq.wrapping import wrapped
from lagreg.kernel.terms import subterms
from lagreg.report.names import is_auxiliary, is_extension, label
from lagreg.report.verdicts import in_number_order

_PREFACE = """\
(** The definitions and the statements, with no proofs. Theorems.v proves those that Coq has accepted, each
    from the citations that its type shows.

    A statement has the form: hypotheses -> (what it asserts) /\\ that its terms are defined. The last part
    says that no divisor is 0, that a mean exists, and so on; a citation has it among its hypotheses.
    It leaves out what the shape of a term shows, such as 0 < 1 + exp x.
    A notion with no definition is a parameter, of which only the citations say anything.
    Sum, Sup, Mean and the like are defined in the theories that are loaded here. *)"""
_UNDEFINED = "Notions with no definition"
_RESULTS, _CITED, _EQUATIONS, _EXTENSIONS, _STEPS, _AUXILIARY = _HEADINGS = (
    "Results",
    "Citations, which are supposed and not proved",
    "Numbered equations",
    "Extensions",
    "Other steps",
    "Auxiliary lemmas",
)


def comment(text: str) -> str:
    """Any text stays text: Coq nests comments, and reads strings inside them."""
    safe = re.sub(r"\((?=\*)|\*(?=\))", r"\g<0> ", text).replace('"', "''")
    printable = "".join(letter if letter.isprintable() else " " for letter in safe)
    return fill(f"(** {printable}", 107, subsequent_indent="    ", break_long_words=False) + " *)"


def caption(claim: Claim) -> str:
    return comment(f"{label(claim)}{'' if label(claim) == claim.id else f' [{claim.id}]'}: {claim.title}")


def _heading(claim: Claim) -> str:
    if claim.is_cited or is_extension(claim):
        return _CITED if claim.is_cited else _EXTENSIONS
    if claim.kind is Kind.RESULT or is_auxiliary(claim):
        return _RESULTS if claim.kind is Kind.RESULT else _AUXILIARY
    return _EQUATIONS if claim.id.startswith("eq-") else _STEPS


def in_reading_order(claims: Collection[Claim]) -> list[Claim]:
    """Under each heading by the numbers in their ids; those with no number keep their order."""

    def place(claim: Claim) -> tuple[int, bool, str]:
        number = re.search(r"-((?:[A-Z]\.)?\d[\d.]*)", claim.id)
        return _HEADINGS.index(_heading(claim)), not number, in_number_order(number[1]) if number else ""

    return sorted(claims, key=place)


def _laid_out(definition: str) -> str:
    head, body = definition.split("\n", 1)
    return f"{head}\n  {wrapped(body.strip(), 2)}"


def _definitions(claims: Sequence[Claim], vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """Under their headings, and in the paper's order as far as each can follow those that it speaks of."""
    terms = in_reading_order(dict.fromkeys(term for claim in claims for term in claim.definitions))
    captions: dict[Any, str] = {term.signature: caption(term) + "\n" for term in terms}
    pending = set(vocabulary.signatures)

    def written(signature: Any) -> Iterator[str]:
        if signature in pending:
            pending.remove(signature)
            for part in subterms(signature.body):
                yield from written(part.data) if part.op == "call" else ()
            yield captions.get(signature, "") + _laid_out(vocabulary.definition(signature))

    signature: Any
    for signature in [*captions, *vocabulary.signatures]:
        heading = "Where they are defined" if signature.is_domain else "Definitions"
        yield from ((heading, text) for text in written(signature))
    for term in terms:
        if term.signature and not term.signature.read_body:
            yield _UNDEFINED, comment(f"{term.signature.name}: {term.title}. {term.note}".strip())
    specials = {x.data for claim in claims for x in subterms(claim.assertion.formula) if x.op == "special"}
    for special in sorted(specials - {"sin", "cos"}):
        yield _UNDEFINED, comment(f"{special}: SymPy's function of that name.")


def statements_file(claims: Collection[Claim], vocabulary: Vocabulary) -> str:
    ordered = in_reading_order(claims)
    sections: dict[str, list[str]] = {}
    for heading, text in _definitions(ordered, vocabulary):
        sections.setdefault(heading, []).append(text)
    for claim in ordered:
        note = [comment(claim.note)] if claim.note and claim.kind is not Kind.STEP else []
        entry = "\n".join([caption(claim), *note, _laid_out(vocabulary.statement(claim))])
        sections.setdefault(_heading(claim), []).append(entry)
    body = "\n\n".join(
        "\n\n".join([f"(** * {heading} *)", *entries]) for heading, entries in sections.items()
    )
    theories = " ".join(needed_by(body, among=RESERVED))  # any other name is the file's own
    return f"{_PREFACE}\n\nFrom Lagreg Require Import {theories}.\n\n{body}\n"
