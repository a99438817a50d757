"""Lines for pdfLaTeX, with amsmath and amssymb."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from lagreg.typesetting.breaks import breakable
from lagreg.typesetting.lines import LONE, Code, Line, Strong, Tex, flattened, scripted

_SIGNS = "≤≥≠≈±×·→↦⇒∞∈∉⊆≍…⌊⌋⌈⌉⟨⟩‖∑∫∏∇∂∼⪯⪰≳≲≪⊤⋆ℓαβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ"
_COMMANDS = (
    "le ge ne approx pm times cdot to mapsto Rightarrow infty in notin subseteq asymp ldots lfloor rfloor "
    "lceil rceil langle rangle Vert sum int prod nabla partial sim preceq succeq gtrsim lesssim ll top star "
    "ell alpha beta gamma delta varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi "
    "omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
_MATH = {sign: f"\\{name} " for sign, name in zip(_SIGNS, _COMMANDS.split(), strict=True)}
_MATH |= {
    "<": "<",
    ">": ">",
    "|": "|",
    "−": "-",
    "½": r"\tfrac12",
    "¼": r"\tfrac14",
    "√": r"\surd ",
    "′": "'",
}
_MATH |= {"𝔼": r"\mathbb{E}", "ℙ": r"\mathbb{P}", "ℝ": r"\mathbb{R}", "ℛ": r"\mathcal{R}"}
_TEXT = {char: "\\" + char for char in "#$%&_{}"}
# Braces keep these from being read as arguments of the line break before them.
_TEXT |= {char: "{" + char + "}" for char in "[]*"}
_TEXT |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "\n": " "}
_TEXT |= {"–": "--", "—": "---", "’": "'", "‘": "`", "“": "``", "”": "''", "\N{NO-BREAK SPACE}": "~"}
_ACCENTS = {"\u0301": "'", "\u0300": "`", "\u0308": '"', "\u0302": "^", "\u0303": "~"}
_HEADINGS = ["section", "subsection", "subsubsection"]


def escape(text: str) -> str:
    """Words as they read, with nothing in them taken for a command."""
    text = re.sub(r'"([^"]*)"', r"“\1”", unicodedata.normalize("NFC", text))
    pieces = (
        f"${_math(base)}{_script('_', below)}{_script('^', above)}$" if below or above else _words(base)
        for base, below, above in scripted(text)
    )
    return re.sub(r"(?<!\\)\$\$", "", "".join(pieces))


def _script(mark: str, text: str) -> str:
    return text and f"{mark}{{{_math(text)}}}"


def _math(text: str) -> str:
    return "".join(x if re.fullmatch(r"[A-Za-z0-9+=,./()\[\] -]", x) else _in_math(x) for x in text)


def _in_math(char: str) -> str:
    shown = _char(char)
    return shown[1:-1] if shown.startswith("$") else rf"\text{{{shown}}}"


def _words(text: str) -> str:
    text = re.sub("([Α-ω])\u0302", lambda found: f"\0{found[1]}", text)
    pieces = (f"${x}$" if i % 2 else "".join(map(_char, x)) for i, x in enumerate(LONE.split(text)))
    return re.sub(r"\(U\+0000\)\$", r"$\\widehat", "".join(pieces))


def _char(char: str) -> str:
    if char in _MATH or char in _TEXT:
        return f"${_MATH[char]}$" if char in _MATH else _TEXT[char]
    base, *marks = list(unicodedata.normalize("NFKD", char))
    if mark := {"<sup": "^", "<sub": "_"}.get(unicodedata.decomposition(char)[:4]):
        return f"${{}}{mark}{{{_math(base)}}}$"
    if marks and not unicodedata.combining(marks[0]):  # ⅛ is 1/8, and a ligature is its letters
        return "".join(_char("/" if x == "\N{FRACTION SLASH}" else x) for x in (base, *marks))
    if base.isascii() and base.isalnum():
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}" if marks and marks[0] in _ACCENTS else base
    return char if " " <= char <= "~" else f"(U+{ord(char):04X})"


def phrase(parts: Sequence[str]) -> str:
    return "".join(map(_part, parts))


def _part(part: str) -> str:
    if isinstance(part, Tex):
        return rf"$\displaystyle {breakable(part)}$"
    if isinstance(part, Code):
        typed = ("{-}" if x == "-" else _char(x) + r"\penalty9000{}" * (x in ",;/=") for x in part)
        return rf"\texttt{{{''.join(typed)}}}"
    return rf"\textbf{{{escape(part)}}}" if isinstance(part, Strong) else escape(part)


def document(lines: Iterable[Line]) -> str:
    """A part of a document, which can be \\input."""
    shown = [r"\begingroup\raggedright\parindent=0pt\parskip=3pt\lineskip=3pt\lineskiplimit=3pt"]
    shown.append(r"\clubpenalty=10000\widowpenalty=10000")
    for depth, line in flattened(lines):
        if line.heading:
            shown.append(
                rf"\leftskip=0pt\{_HEADINGS[min(line.heading, 3) - 1]}*{{\raggedright {phrase(line.parts)}}}"
            )
        elif not line.parts and not line.inner:
            shown.append(r"\medskip")
        else:
            hanging = r"\hangindent=2em" * any(isinstance(part, Tex) for part in line.parts[:2] if depth)
            end = r"\par\nopagebreak" if line.inner else r"\par"
            shown.append(rf"\leftskip={1.5 * depth:g}em{hanging}\relax {phrase(line.parts)}{end}")
    return "\n".join([*shown, r"\endgroup"])


def as_formula(lines: Sequence[Line]) -> str:
    """Lines as one formula, a row for each."""
    rows = [
        r"\quad " * depth + " ".join(x if isinstance(x, Tex) else _as_text(x) for x in line.parts)
        for depth, line in flattened(lines)
    ]
    return r"\begin{aligned}& " + r" \\ & ".join(rows) + r"\end{aligned}" if rows[1:] else "".join(rows)


def _as_text(words: str) -> str:
    return rf"\text{{{escape(words)}}}"
