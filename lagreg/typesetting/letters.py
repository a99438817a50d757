"""How a variable is printed."""

import re
from typing import Any

from sympy.printing.latex import greek_letters_set

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.terms import Sort
from lagreg.statements.forms import Spelling, sort_of

_LETTERS: dict[tuple[str, Sort], Spelling] = {}
_NAME = re.compile(r"([A-Za-z]+)(?:_?(\d+)|_([A-Za-z]))?('*)")
_GREEK = {name: "\\" + name for name in greek_letters_set - {"omicron"}} | {"epsilon": r"\varepsilon"}
_GREEK |= {"lam": r"\lambda", "lamda": r"\lambda", "eps": r"\varepsilon", "ell": r"\ell"}
_GREEK |= {name: "\\" + name for name in "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split()}  # noqa: SIM905


def letter(
    symbol: Any,
    latex: str | None = None,
    *,
    applied: str | None = None,
    is_set: bool = False,
    means: str = "",
) -> Any:
    """Gives back the symbol, which then prints as `latex`, and at arguments by the template `applied`."""
    spelling = Spelling(latex, applied, is_set=is_set, means=means)
    if _LETTERS.setdefault((symbol.name, sort_of(symbol)), spelling) != spelling:
        raise InputError(f"{symbol} is given two different letters")
    return symbol


def spelling_of(written: Any) -> Spelling:
    if written.is_Symbol:
        return _LETTERS.get((written.name, sort_of(written)), Spelling())
    return getattr(written, "spelling", Spelling())


def spelled(name: str, font: str = "mathit") -> str:
    """A name as a letter, or else as a word with nothing in it that TeX or HTML would act on."""
    if (found := _NAME.fullmatch(name)) and (len(found[1]) == 1 or found[1] in _GREEK):
        index = found[2] or found[3]
        return _GREEK.get(found[1], found[1]) + found[4] + (f"_{{{index}}}" if index else "")
    inert = re.sub(r"[^A-Za-z0-9_']", lambda char: f"U{ord(char[0]):04X}", name)
    return rf"\{font}{{{inert}}}".replace("_", r"\_")


def primed(latex: str, count: int = 1) -> str:
    """C_B to C'_B."""
    found = re.fullmatch(r"((?:\\[a-z]+\{[^{}]*\}|\\[A-Za-z]+|[A-Za-z])'*)(_.*)?", latex)
    primes = "'" * count
    return found[1] + primes + (found[2] or "") if found and "^" not in latex else f"{{{latex}}}{primes}"
