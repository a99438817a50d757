"""Loads files of claims by their path, and finds a claim by the name that a reader would type."""

import re
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from lagreg.arithmetic.errors import InputError
from lagreg.claims.declare import DECLARED
from lagreg.claims.findings import Finding
from lagreg.claims.ids import named
from lagreg.claims.modules import import_file, paper_folder, real_path
from lagreg.claims.record import Claim
from lagreg.system.pools import Crash


@dataclass(frozen=True)
class Ledger:
    claims: list[Claim]
    findings: list[Finding]

    def find(self, name: str | int) -> Claim:
        claims = {claim.id: claim for claim in self.claims}
        if id := named(name, list(claims)):
            return claims[id]
        near = get_close_matches(str(name), claims, 3)
        raise InputError(
            f"no claim is named {name!r}" + (f"; the nearest are {', '.join(near)}" if near else "")
        )


@contextmanager
def blamed_on(source: tuple[str, int], passing: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    """Gives an error the line of the file of claims. It is bad input, unless the fault must be ours."""
    try:
        yield
    except passing:
        raise
    except (Exception, SystemExit) as error:
        file, line = source
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(file)]
        if isinstance(error, SyntaxError):
            file, line = error.filename or file, error.lineno or line
        elif frames:
            file, line = frames[-1].filename, frames[-1].lineno or line
        kind = "" if isinstance(error, InputError | Crash) else f"{type(error).__name__}: "
        ours = isinstance(error, Crash | MemoryError) or (kind and Path(file).is_relative_to(paper_folder()))
        message = f"{file}, line {line}: {kind}{getattr(error, 'msg', error)}"
        raise (Crash if ours else InputError)(message) from error


def declared_in(path: Path) -> list[Claim | Finding]:
    """What the file, or those under the folder, have declared, whichever links they were reached by."""
    visible = (file for file in path.rglob("*.py") if "/." not in f"/{file.relative_to(path).as_posix()}")
    files = set(map(real_path, [path, *visible]))  # a hidden folder may be a venv that holds the paper
    return [record for record in DECLARED if real_path(record.source[0]) in files]


def load(path: str | Path) -> Ledger:
    """The claims that a Python file, or the files under a folder, declare. The files are executed."""
    target = Path(path).expanduser().resolve()
    if not target.is_dir() and not (target.is_file() and target.suffix == ".py"):
        raise InputError(f"{str(path)!r}: claims must be in a Python file, or a folder of them")
    inside = (
        f
        for f in sorted(target.rglob("*.py"))
        if not re.search(r"(^|/)[._]", f.relative_to(target).as_posix())
    )
    for file in inside if target.is_dir() else [target]:
        with blamed_on((str(file), 1)):
            import_file(file)
    records = declared_in(target)
    claims = [record for record in records if isinstance(record, Claim)]
    if not claims:
        raise InputError(f"{str(path)!r} declares no claims")
    id, count = Counter(claim.id for claim in claims).most_common(1)[0]
    if count > 1:
        where, line = [claim for claim in claims if claim.id == id][1].source
        raise InputError(f"{where}, line {line}: the id {id!r} is already taken")
    return Ledger(claims, [record for record in records if isinstance(record, Finding)])


@cache
def paper() -> Ledger:
    return load(paper_folder())


def paper_findings() -> list[Finding]:
    """The paper's findings, without loading any claim."""
    import_file(file := paper_folder() / "paper" / "findings.py")
    return [record for record in declared_in(file) if isinstance(record, Finding)]


@cache
def _homes() -> dict[str, Path]:
    """The file of each of the paper's ids that is spelled out where it is declared."""
    declaration = re.compile(r'\(\s*"([a-z]+-[\w.-]+)",\s+[fr]?"')
    return {
        id: file
        for file in paper_folder().rglob("[!_]*.py")
        for id in declaration.findall(file.read_text(encoding="utf-8"))
    }


def claim(name: str | int) -> Claim:
    """One of the paper's claims, as in `claim(95)`. Only the files that it needs are loaded."""
    if id := named(name, list(_homes())):
        with blamed_on((str(_homes()[id]), 1)):
            import_file(_homes()[id])
        for record in declared_in(_homes()[id]):
            if isinstance(record, Claim) and record.id == id:
                return record
    return paper().find(name)
