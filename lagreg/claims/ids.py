"""The one reading of an id as people type it."""

import re
from collections.abc import Sequence
from typing import Any

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled

PREFIXES = {
    "theorem": "thm",
    "lemma": "lem",
    "corollary": "cor",
    "proposition": "prop",
    "remark": "rem",
    "equation": "eq",
    "eqn": "eq",
    "algorithm": "alg",
    "table": "tab",
    "section": "step",
    "appendix": "step",
    "addedstep": "aux",
    "generalfact": "lib",
    "textbooktheorem": "cite",
    "definition": "def",
    "extension": "ext",
}


def _plain(name: str) -> str:
    text = re.sub(r"[\s()_–—-]+", "", spelled(name).casefold()).rstrip(".")
    for word, prefix in PREFIXES.items():
        text = re.sub(rf"^(?:{word}\.?|{prefix}\.)", prefix, text)
    return text


def named(name: Any, ids: Sequence[str]) -> str | None:
    """The id that a reader means by 127, "(127)", "eq. 127", "Theorem 4.1" or "4.1"."""
    text = str(name)
    if isinstance(name, float) and named(f"{text}0", ids):
        raise InputError(f"as numbers, {text} and {text}0 are the same: give the id in quotes")
    if text in ids:
        return text
    plain, by_plain = _plain(text), {_plain(id): id for id in reversed(ids)}
    wanted = [prefix + plain for prefix in ("", "eq", "thm", "lem", "cor", "prop", "rem")]
    return next((by_plain[key] for key in wanted if key in by_plain), None)
