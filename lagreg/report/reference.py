"""How each definition and lemma is imported and used, read off the files that have run."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from lagreg.arithmetic.errors import InputError
from lagreg.claims import ledger
from lagreg.claims.modules import modules_by_file, paper_folder, real_path
from lagreg.claims.record import Claim, Kind
from lagreg.report.names import is_users
from lagreg.report.tables import Row
from lagreg.typesetting import terminal
from lagreg.typesetting.letters import spelled
from lagreg.typesetting.lines import Code, Line, Ref, Strong, Tex, heading, line, listed
from lagreg.typesetting.substitution import free

FOLDERS = ("vocabulary", "library")
_VOCABULARY = "lagreg.proofs.vocabulary"
LEAD = (
    "Each entry gives a statement, the line that imports it, and its use. A definition is called to make a "
    "term. A lemma goes among the rules of a proof, with a term after each = in place of the name."
)


class Usage(NamedTuple):
    imports: str  # a line of Python
    name: str  # an expression that is the claim, after that line


class Entry(NamedTuple):
    """A claim, and how Python reaches it. Both texts are None if no name does."""

    claim: Claim
    imports: str | None
    call: str | None
    match: str = ""  # why a search found it

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def title(self) -> str:
        return self.claim.title

    @property
    def statement(self) -> str:
        return self.claim.text or self.claim.title

    def __repr__(self) -> str:
        return terminal.document(self.lines())

    def row(self) -> Row:
        shown: Row = {"id": self.id, "title": self.title, "statement": self.statement}
        shown |= {"kind": str(self.claim.kind), "import": self.imports, "call": self.call}
        return shown | {"latex": self.claim.latex or None} | ({"match": self.match} if self.match else {})

    def lines(self) -> list[Line]:
        claim = self.claim
        inner = [line(Strong("This statement is false."))] * (claim.kind is Kind.MISTAKE) + claim.lines
        if claim.kind is Kind.RESTATEMENT:
            inner.append(line("It restates ", *listed([Ref(x.id, x.id) for x in claim.uses]), "."))
        if self.imports and self.call:
            inner += [line(Code(self.imports)), line(Code(self.call)), *_letters(claim)]
        return [line(Ref(claim.id, claim.id), ". ", Strong(f"{claim.title.removesuffix('.')}."), inner=inner)]


def _letters(claim: Claim) -> list[Line]:
    """The names in the call that are printed as other letters."""
    if claim.statement is None:
        return []
    notation, names = claim.notation(), _parameters(claim)
    variables = {
        x.name: x for each in (claim.statement, *(x for x, _ in claim.hypotheses)) for x in free(each)
    }
    letters = {name: notation.formula(variables[name]) for name in names if name in variables}
    parts = [
        part
        for name, letter in letters.items()
        if letter != spelled(name)
        for part in (", ", Code(name), " is ", Tex(letter))
    ]
    return [line("Here ", *parts[1:], ".")] if parts else []


def _parameters(claim: Claim) -> list[str]:
    return [x.data for x in claim.signature.parameters] if claim.signature else list(claim.variables)


def _reached(name: str, value: Any, depth: int = 2) -> Iterator[tuple[str, Claim]]:
    """The claims that a value holds, each with the expression that gives it."""
    if isinstance(value, Claim):
        yield name, value
    elif depth and not isinstance(value, type):
        if hasattr(type(value), "_fields") or is_dataclass(value):
            fields = value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", {})
            members = [(f"{name}.{key}", x) for key, x in fields.items() if key[0] != "_"]
        else:
            is_list = isinstance(value, list | tuple)
            members = [(f"{name}[{i}]", x) for i, x in enumerate(value if is_list else ())]
        for inner, member in members:
            yield from _reached(inner, member, depth - 1)


def place(claim: Claim) -> tuple[str, ...]:
    """The folders and the file that declare it, within proofs/; or a user's file alone."""
    file = Path(real_path(claim.source[0])).with_suffix("")
    return (file.name,) if is_users(claim) else file.relative_to(real_path(paper_folder())).parts


def python_names(claims: Iterable[Claim]) -> dict[Claim, str]:
    """The plainest expression for each claim that its own file gives a public name."""
    modules, names = modules_by_file(), dict[Claim, str]()
    for file in dict.fromkeys(claim.source[0] for claim in claims):
        public = vars(modules.get(real_path(file), sys.modules["__main__"])).items()
        found = [each for name, value in public if name[0] != "_" for each in _reached(name, value)]
        for name, claim in sorted(found, key=lambda each: (each[0].count("["), each[0].count("."))):
            if claim.source[0] == file:
                names.setdefault(claim, name)
    return names


def _usage(claim: Claim, name: str | None) -> Usage | None:
    *folders, file = place(claim)
    if name is None or (is_users(claim) and not file.isidentifier()):
        return None if is_users(claim) else Usage("import lagreg", f'lagreg.claim("{claim.id}")')
    if is_users(claim):
        return Usage(f"from {file} import {_head(name)}", name)
    package = ".".join(["lagreg.proofs", *folders])
    module = import_module(f"{package}.{file}")
    if package == _VOCABULARY and getattr(import_module(package), _head(name)) is getattr(
        module, _head(name)
    ):
        return Usage(f"from {package} import {_head(name)}", name)
    if claim.signature or package == _VOCABULARY:
        return Usage(f"from {package}.{file} import {_head(name)}", name)
    return Usage(f"from {package} import {file}", f"{file}.{name}")


def _head(name: str) -> str:
    return name.replace("[", ".").partition(".")[0]


def entries(claims: Sequence[Claim]) -> list[Entry]:
    names = python_names(claims)
    return [_entry(claim, _usage(claim, names.get(claim))) for claim in claims]


def _entry(claim: Claim, usage: Usage | None) -> Entry:
    if usage is None:
        return Entry(claim, None, None)
    if claim.signature:
        return Entry(claim, usage.imports, f"{usage.name}({', '.join(_parameters(claim))})")
    if claim.states is None or claim.kind is Kind.MISTAKE:
        return Entry(claim, usage.imports, usage.name)
    values = "".join(f", {name}={name}" for name in _parameters(claim) if name.isidentifier())
    return Entry(claim, usage.imports, f"use({usage.name}{values})")


def on_topics(topics: Sequence[str], claims: Sequence[Claim] | None = None) -> list[Claim]:
    """Of `claims`, or of the vocabulary and the library, those in the folders or files that are named."""
    if claims is None:
        claims = [claim for folder in FOLDERS for claim in ledger.load(paper_folder() / folder).claims]
    paths = {claim: f"/{'/'.join(place(claim))}/" for claim in claims}
    wanted = [f"/{topic.lower().removesuffix('.py').replace('.', '/').strip('/')}/" for topic in topics]
    for topic, path in zip(topics, wanted, strict=True):
        if not any(path in each.lower() for each in paths.values()):
            known = dict.fromkeys(name for claim in claims for name in place(claim)[:-1] or place(claim))
            raise InputError(f"{topic!r} is no topic; give one of {', '.join(known)}, or a file in one")
    return [claim for claim in claims if not wanted or any(path in paths[claim].lower() for path in wanted)]


def sections(claims: Sequence[Claim]) -> dict[str, list[Line]]:
    """The text of each folder, by its title. A file opens with the first words that it says of itself."""
    files, modules, found = defaultdict(list), modules_by_file(), defaultdict[str, list[Line]](list)
    for entry in entries(claims):
        files[place(entry.claim)].append(entry)
    for (*folders, file), members in sorted(files.items(), key=lambda x: (x[0][0] != FOLDERS[0], x[0])):
        about = getattr(modules.get(real_path(members[0].claim.source[0])), "__doc__", None) or ""
        shown = [heading(file.replace("_", " ").capitalize(), level=2)]
        shown += [line(" ".join(about.partition("\n\n")[0].split()))] * bool(about)
        shown += [each for entry in members for each in (line(), *entry.lines())]
        found[": ".join(folders).capitalize() or "Your claims"] += shown
    return found


def document(claims: Sequence[Claim]) -> list[Line]:
    parts = (each for title, lines in sections(claims).items() for each in (heading(title), *lines))
    return [line(LEAD), *parts]
