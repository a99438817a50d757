"""The symbols, definitions and instances that the whole paper shares. Each loads when it is asked for."""

import pkgutil
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_FILES = [file.name for file in pkgutil.iter_modules(__path__)]
# Where two files use one letter, the paper's usual notation prevails.
_HOMES = sorted(_FILES, key=lambda file: file != "notation")


def _names(file: str) -> dict[str, Any]:
    names = vars(import_module(f"{__name__}.{file}"))
    return {name: x for name, x in names.items() if name[0] != "_" and not isinstance(x, ModuleType)}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [each for each in _names("notation") if each != "symbols"]
    if name in _FILES:
        return _namesake(name, import_module(f"{__name__}.{name}"))
    for file in _HOMES if name[0] != "_" else ():
        if name in (names := _names(file)):
            return names[name]
    raise AttributeError(f"the vocabulary has no {name!r}; `lagreg search` finds a term by its words")


def __dir__() -> list[str]:
    return sorted({name for file in _HOMES for name in _names(file)})


def _namesake(name: str, file: Any) -> Any:
    """`source` is the term, not the file that defines it. SymPy's `symbols` is no term."""
    return getattr(file, name, file) if name in _FILES and name != "symbols" else file


class _Vocabulary(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """Python sets each file that it imports as an attribute of its package."""
        super().__setattr__(name, _namesake(name, value))


sys.modules[__name__].__class__ = _Vocabulary
