"""The theories that ship with lagreg, and which of them a text needs."""

import re
from functools import cache
from importlib.resources import files

_DECLARATION = re.compile(
    r"^\s*(?:Definition|Fixpoint|Inductive|Record|Lemma|Theorem|Ltac|Notation|Arguments) +([\w']+)", re.M
)


@cache
def theories() -> dict[str, str]:
    """The text of each, by the name of its module."""
    found = sorted((files("lagreg.coq") / "theories").iterdir(), key=lambda file: file.name)
    return {file.name[:-2]: file.read_text(encoding="utf-8") for file in found if file.name.endswith(".v")}


@cache
def _declared(theory: str) -> frozenset[str]:
    return frozenset(_DECLARATION.findall(theories()[theory]))


def needed_by(text: str, among: frozenset[str] | None = None) -> list[str]:
    """The theories whose names it uses. Those on laws take long to build and to load, so none is idle."""
    words = set(re.findall(r"\(\*.*?\*\)|[A-Za-z][\w']*(?:\.[\w']+)*", text, re.S))
    words &= among or words
    used = [theory for theory in theories() if not words.isdisjoint(_declared(theory))]
    # Rules comes last, so that no other theory hides its names.
    return sorted(dict.fromkeys(["Numbers", *used]), key=lambda theory: theory == "Rules")


def required_by(text: str) -> list[str]:
    """The modules of the project that a file loads."""
    lines = re.findall(r"^From Lagreg Require (?:Import |Export )?([\w\s]+)\.", text, re.M)
    return [module for line in lines for module in line.split()]


def with_requirements(*texts: str) -> dict[str, str]:
    """The theories that these files load, at any depth, by their paths in a project."""
    found = [module for text in texts for module in required_by(text) if module in theories()]
    for theory in found:
        found += [module for module in required_by(theories()[theory]) if module not in found]
    return {f"theories/{theory}.v": theories()[theory] for theory in sorted(found)}
