"""Lines as HTML."""

import re
from collections.abc import Callable, Iterable, Sequence
from unicodedata import normalize

from markupsafe import Markup, escape

from lagreg.typesetting.lines import LONE, Code, Line, Ref, Strong, Tex, scripted
from lagreg.typesetting.mathml import mathml

Links = Callable[[str], str | None]  # from the id of a claim to the address of its page
_LOW_DIGITS = re.compile("[₀-₉]+")  # which few text fonts have


def words(text: str) -> Markup:
    shown = []
    for base, below, above in scripted(text):
        is_letter = (below or above) and base.isalpha()
        pieces = ["", base] if is_letter else LONE.split(base)
        plain = "".join(f"<i>{x}</i>" if i % 2 else str(escape(x)) for i, x in enumerate(pieces))
        shown.append(_LOW_DIGITS.sub(lambda low: f"<sub>{normalize('NFKC', low[0])}</sub>", plain))
        shown += [
            f"<{tag}>{escape(script)}</{tag}>" for tag, script in [("sub", below), ("sup", above)] if script
        ]
    return Markup("".join(shown))


def phrase(parts: Sequence[str], links: Links = lambda _: None) -> Markup:
    """A browser may break a line at either end of a formula, so the punctuation there goes inside it."""
    texts, around = list(parts), {}
    for i in (i for i, part in enumerate(parts) if isinstance(part, Tex)):
        before = after = ""
        if i > 0 and type(texts[i - 1]) is str:
            before = texts[i - 1][len(kept := texts[i - 1].rstrip("([“")) :]
            texts[i - 1] = kept
        if i + 1 < len(texts) and type(texts[i + 1]) is str:
            after = texts[i + 1].removesuffix(kept := texts[i + 1].lstrip(".,:;)]”"))
            texts[i + 1] = kept
        around[i] = before, after
    return Markup().join(
        mathml(x, *around[i]) if i in around else _part(x, links) for i, x in enumerate(texts)
    )


def _part(part: str, links: Links) -> Markup:
    if isinstance(part, Code):
        return Markup("<code>{}</code>").format(part)
    if isinstance(part, Ref) and (address := links(part.id)):
        return Markup('<a href="{}">{}</a>').format(address, words(part))
    return Markup("<strong>{}</strong>").format(words(part)) if isinstance(part, Strong) else words(part)


def document(lines: Iterable[Line], links: Links = lambda _: None) -> Markup:
    shown = Markup()
    for line in lines:
        tag = f"h{min(line.heading + 1, 6)}" if line.heading else "div"
        shown += Markup(f'<{tag} class="line">{{}}</{tag}>\n').format(phrase(line.parts, links))
        if line.inner:
            shown += Markup('<div class="inner">{}</div>\n').format(document(line.inner, links))
    return shown
