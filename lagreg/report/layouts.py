"""Puts a command's files into a folder that may hold other things, and those of an earlier run."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lagreg.arithmetic.errors import InputError

_COMMENTS = {".css": "/* {} */", ".html": "<!-- {} -->", ".svg": "<!-- {} -->", ".v": "(* {} *)"}


@contextmanager
def _writing_to(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"--out {str(out)!r}: {error.strerror}") from None


@dataclass(frozen=True)
class Layout:
    """What `lagreg COMMAND --out DIR` writes: these files, and any number in these folders."""

    command: str
    product: str
    files: tuple[str, ...]
    folders: tuple[str, ...]

    def _stamp(self, name: str) -> bytes:
        """The last line of each file. It names the file, so that a reader's copy is not taken for ours."""
        text = f"lagreg {self.command} wrote {name}, and may replace or remove it"
        return f"\n{_COMMENTS.get(Path(name).suffix, '# {}').format(text)}\n".encode()

    def _is_ours(self, out: Path, name: str) -> bool:
        path, stamp = out / name, self._stamp(name)
        if path.is_symlink() or not path.is_file():
            return False
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - len(stamp), 0))
            return file.read() == stamp

    def destination(self, out: str) -> Path:
        """The folder that the option names. This is quick, so it can precede a long run."""
        if not out.strip():
            raise InputError(f"--out {out!r}: it must name a folder")
        self._check(folder := Path(out).expanduser(), self.files)
        return folder

    def _check(self, out: Path, names: Iterable[str]) -> None:
        """Refuses what would be overwritten or cannot be written."""
        with _writing_to(out):
            for folder in (out, *(out / name for name in self.folders)):
                nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
                if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
                    raise InputError(f"--out {str(out)!r}: {nearest} must be a folder that can be written")
            for name in (*(folder for folder in self.folders if (out / folder).is_symlink()), *names):
                if os.path.lexists(out / name) and not self._is_ours(out, name):
                    raise InputError(
                        f"--out {str(out)!r}: {name} there is not part of a lagreg {self.product}, so it is "
                        "left alone; move it, or choose another folder"
                    )

    def publish(self, files: Mapping[str, str], out: Path) -> None:
        """Everything is written aside first and then renamed into place; a failure undoes the renames."""
        self._check(out, files)
        with _writing_to(out):
            present = list(self.files)
            for folder in self.folders:
                (out / folder).mkdir(parents=True, exist_ok=True)
                present += (f"{folder}/{path.name}" for path in (out / folder).iterdir())
            earlier = [name for name in present if self._is_ours(out, name)]
            with TemporaryDirectory(prefix=".lagreg-", dir=out) as aside:
                new, old = Path(aside, "new"), Path(aside, "old")
                for folder in self.folders:
                    (new / folder).mkdir(parents=True)
                    (old / folder).mkdir(parents=True)
                for name, text in files.items():
                    (new / name).write_bytes(text.encode(errors="replace") + self._stamp(name))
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
