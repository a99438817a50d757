"""The conditions that can be dropped from a claim, and their names."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled
from lagreg.claims.record import Claim, Kind
from lagreg.statements import forms
from lagreg.statements.assertions import conjuncts_of
from lagreg.statements.text import as_text


class Condition(NamedTuple):
    """A part of a definition, or a hypothesis of any other claim."""

    owner: Claim
    place: int
    written: sympy.Basic
    name: str = ""


def hypotheses_of(claim: Claim) -> list[Condition]:
    """One that is a defined condition has the name of that."""
    written = conjuncts_of(*map(forms.expression, claim.given))
    names = [each.signature.name if hasattr(each, "signature") else "" for each in written]
    return [Condition(claim, *rest) for rest in zip(range(len(written)), written, names, strict=True)]


def parts_of(definition: Claim) -> list[Condition]:
    body = None if definition.equation is None else definition.equation.args[1]
    written = body.args if isinstance(body, forms.And) and len(body.args) > 1 else ()
    names = definition.part_names or [""] * len(written)
    return [Condition(definition, *rest) for rest in zip(range(len(written)), written, names, strict=False)]


def _parts_within(claim: Claim) -> list[Condition]:
    """The named parts of the definitions that it assumes."""
    assumed = conjuncts_of(*map(forms.expression, claim.given), *(x for p in claim.parts for x in p.premises))
    definitions = dict.fromkeys(each.definition for each in assumed if hasattr(each, "definition"))
    return [part for definition in definitions for part in parts_of(definition) if part.name]


def _plain(text: str) -> str:
    signs = {"≥": ">=", "≤": "<=", "**": "^", "==": "="}
    for sign, typed in signs.items():
        text = text.replace(sign, typed)
    return "".join(spelled(text).split()).replace("_", "").replace("-", "-" * any(s in text for s in "<=>"))


def _listed(claim: Claim, conditions: Iterable[Condition]) -> str:
    def entry(each: Condition) -> str:
        names = [str(each.place + 1)] * (each.owner is claim) + [each.name] * bool(each.name)
        whose = "" if each.owner is claim else f" (a part of {each.owner.id})"
        return f"\n  {' or '.join(names)}{whose}: {as_text(each.written)}"

    return "".join(map(entry, conditions))


def condition(claim: Claim, name: Any) -> Condition:
    """By its name, its number, or its text. Raises `InputError`, with the choices, unless just one fits."""
    own = parts_of(claim) if claim.kind is Kind.DEFINITION else hypotheses_of(claim)
    within = [] if claim.kind is Kind.DEFINITION else _parts_within(claim)
    if not own and not within:
        restated = ", ".join(each.id for each in claim.uses) if claim.kind is Kind.RESTATEMENT else ""
        lack = "is not made of several conditions" if claim.kind is Kind.DEFINITION else "has no hypotheses"
        raise InputError(f"{claim.id} {f'only restates {restated}' if restated else lack}: nothing to drop")
    asked = _plain(str(name))
    found = [each for each in own if asked in (str(each.place + 1), _plain(as_text(each.written)))] or [
        each for each in own + within if each.name and _plain(each.name).casefold() == asked.casefold()
    ]
    if len(found) > 1:
        how = "give a number, or the id of the definition"
        raise InputError(f"{name!r:.60} fits several conditions of {claim.id}; {how}:{_listed(claim, found)}")
    if not found:
        raise InputError(
            f"{claim.id} has no condition {name!r:.60}. Choose from:{_listed(claim, own + within)}"
        )
    return found[0]
