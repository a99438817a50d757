"""Names that are typed with Greek letters."""

import re
import unicodedata
from collections.abc import Collection


def spelled(text: str) -> str:
    """The text with α as alpha, Λ as Lambda and r₁ as r1."""
    return re.sub("[Α-Ωα-ω]", _name, unicodedata.normalize("NFKC", text))


def _name(letter: re.Match[str]) -> str:
    name = unicodedata.name(letter[0], letter[0]).split()[-1].replace("LAMDA", "LAMBDA")
    return name.title() if letter[0].isupper() else name.lower()


def respelled(name: str, known: Collection[str]) -> str:
    """The known name that this one spells another way, as α does alpha and r₁ does r_1; or else itself."""
    alike = (other for other in known if spelled(other).replace("_", "") == spelled(name).replace("_", ""))
    return name if name in known else next(alike, name)
