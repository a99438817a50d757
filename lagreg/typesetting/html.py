"""Lines as HTML."""

from collections.abc import Callable, Iterable, Sequence

from markupsafe import Markup, escape

from lagreg.typesetting.lines import Code, Line, Ref, Strong, Tex, scripted
from lagreg.typesetting.mathml import mathml

Links = Callable[[str], str | None]  # from the id of a claim to the address of its page


def words(text: str) -> Markup:
    shown = Markup()
    for base, below, above in scripted(text):
        shown += Markup("<i>{}</i>").format(base) if (below or above) and base.isalpha() else escape(base)
        shown += Markup("<sub>{}</sub>" * bool(below)).format(below) + Markup(
            "<sup>{}</sup>" * bool(above)
        ).format(above)
    return shown


def phrase(parts: Sequence[str], links: Links = lambda _: None) -> Markup:
    return Markup().join(_part(part, links) for part in parts)


def _part(part: str, links: Links) -> Markup:
    if isinstance(part, Tex):
        return mathml(part)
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
