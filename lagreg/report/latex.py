"""Text, numbers and tables for pdfLaTeX. The only package needed is booktabs."""

import re
import unicodedata

_SPECIAL = {
    **{char: "\\" + char for char in "#$%&_{}"},
    # Braces keep these from being read as arguments of the line break before them.
    **{char: "{" + char + "}" for char in "[]*"},
    **{char: f"${char}$" for char in "<>|"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "−": "$-$",
    "–": "--",
    "—": "---",
    "’": "'",
    "²": "$^2$",
    "½": "$1/2$",
    "√": r"$\surd$",
    **{
        char: f"$\\{name}$"
        for char, name in zip(
            "≤≥≠≈±×·→∞∈≍…αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΩ",
            "le ge ne approx pm times cdot to infty in asymp ldots alpha beta gamma delta varepsilon zeta "  # noqa: SIM905
            "eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega "
            "Gamma Delta Theta Lambda Pi Sigma Phi Omega".split(),
            strict=True,
        )
    },
}


def escape(text: str) -> str:
    """`text` as it reads, with nothing in it taken for a command."""
    return "".join(_SPECIAL.get(char) or _plain(char) for char in text)


def _plain(char: str) -> str:
    base = unicodedata.normalize("NFKD", char)[0]
    return base if base.isascii() and (base.isalnum() or base == char) else f"(U+{ord(char):04X})"


def number(text: str) -> str:
    """A decimal or an interval in math mode, with powers of ten."""
    return (
        "$"
        + re.sub(r"e(-?\d+)", r" \\times 10^{\1}", text).replace("%", r"\%").replace("inf", r"\infty")
        + "$"
    )


def tabular(header: list[str], lines: list[list[str]], numeric: list[bool]) -> str:
    """A booktabs table of cells that are already LaTeX."""
    alignment = "".join("r" if right else "l" for right in numeric) or "l"
    top, *rest = [" & ".join(line) + r" \\" for line in [header, *lines]]
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            top,
            r"\midrule",
            *rest,
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )
