"""Puts a report into a folder that may hold other things, and an earlier report."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lagreg.arithmetic.errors import InputError

INDEX, FOLDER = "index.html", "lagreg-report"


def _stamp(name: str) -> bytes:
    """The last line of each file. It names the file, so that a reader's copy is not taken for ours."""
    comment = "/* {} */" if name.endswith(".css") else "<!-- {} -->"
    return f"\n{comment.format(f'lagreg report wrote {name}, and may replace or remove it')}\n".encode()


def _is_ours(out: Path, name: str) -> bool:
    path, stamp = out / name, _stamp(name)
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - len(stamp), 0))
        return file.read() == stamp


@contextmanager
def _writing_to(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"--out {str(out)!r}: {error.strerror}") from None


def check_destination(out: Path, names: tuple[str, ...] = (INDEX,)) -> None:
    """Refuses what would be overwritten or cannot be written. It is quick, so it can precede a long run."""
    with _writing_to(out):
        for folder in (out, out / FOLDER):
            nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
            if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
                raise InputError(f"--out {str(out)!r}: {nearest} must be a folder that can be written")
        for name in (FOLDER,) * (out / FOLDER).is_symlink() + names:
            if os.path.lexists(out / name) and not _is_ours(out, name):
                raise InputError(
                    f"--out {str(out)!r}: {name} there is not part of a lagreg report, so it is left alone; "
                    "move it, or choose another folder"
                )


def publish(files: Mapping[str, str], out: Path) -> None:
    """Everything is written aside first and then renamed into place; a failure undoes the renames."""
    check_destination(out, tuple(files))
    with _writing_to(out):
        (out / FOLDER).mkdir(parents=True, exist_ok=True)
        present = [INDEX, *(f"{FOLDER}/{path.name}" for path in (out / FOLDER).iterdir())]
        earlier = [name for name in present if _is_ours(out, name)]
        with TemporaryDirectory(prefix=".lagreg-", dir=out) as aside:
            new, old = Path(aside, "new"), Path(aside, "old")
            for side in (new, old):
                (side / FOLDER).mkdir(parents=True)
            for name, text in files.items():
                (new / name).write_bytes(text.encode(errors="replace") + _stamp(name))
            moves = [(out / name, old / name) for name in earlier]
            _move_all(moves + [(new / name, out / name) for name in files])


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            with suppress(FileNotFoundError):  # the last move may not have happened
                target.replace(source)
        raise
