"""Runs each file of claims once, under whatever names it is imported. A second run would define new terms."""

import sys
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from os.path import realpath
from pathlib import Path
from types import ModuleType
from typing import Any

from lagreg.statements.exactness import certified_constants

real_path = cache(realpath)


def paper_folder() -> Path:
    return Path(import_module("lagreg.proofs").__path__[0])


def modules_by_file() -> dict[str, ModuleType]:
    """For the real path of each file, the module that has run it or is running it."""
    modules = [module for module in list(sys.modules.values()) if type(module) is ModuleType]
    return {real_path(module.__file__): module for module in modules if vars(module).get("__file__")}


class _Finder:
    """Finds the modules that `import_file` names, and gives a file that has run its module again."""

    def __init__(self) -> None:
        self.folders: set[Path] = set()
        self.specs: dict[str, ModuleSpec | None] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = self.specs.get(name) or PathFinder.find_spec(name, path)
        if spec and spec.has_location and target is None:
            file = Path(str(spec.origin))
            near = self.folders.intersection([*file.parents, *file.resolve().parents])
            if near and (module := modules_by_file().get(real_path(file))):
                return ModuleSpec(name, self, loader_state=module)  # type: ignore[arg-type]
        return self.specs.get(name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        sys.modules[module.__name__] = module.__spec__.loader_state


_FINDER = _Finder()


def import_once_under(folder: Path) -> None:
    _FINDER.folders.add(folder.resolve())
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _FINDER)


@certified_constants()
def import_file(file: Path) -> None:
    """A user's file becomes a module of the package around it, so that files can import each other."""
    file, paper = file.parent.resolve() / file.name, paper_folder().resolve()
    if file.is_relative_to(paper):
        import_module(".".join(["lagreg.proofs", *file.relative_to(paper).with_suffix("").parts]))
        return
    root = file.parent
    while (root.parent / "__init__.py").exists() and (root / "__init__.py").exists():
        root = root.parent
    import_once_under(root)
    import_once_under(file.resolve().parent)
    # In hexadecimal, since a path may hold dots.
    package = f"lagreg_claims_{bytes(root).hex()}"
    name = ".".join([package, *file.parent.relative_to(root).parts, file.name.encode().hex()])
    _FINDER.specs[package] = spec = ModuleSpec(package, None, is_package=True)
    spec.submodule_search_locations = [str(root)]
    _FINDER.specs[name] = spec_from_file_location(name, file, submodule_search_locations=None)
    import_module(name)
