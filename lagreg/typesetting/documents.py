"""Lines in the format that a command was asked for."""

import shutil
from collections.abc import Sequence

from lagreg.typesetting import latex, markdown, terminal
from lagreg.typesetting.lines import Line


def document(lines: Sequence[Line], format: str, underlined: bool = False) -> str:
    if format == "table":
        return terminal.document(lines, shutil.get_terminal_size((110, 24)).columns, underlined)
    return (latex if format == "latex" else markdown).document(lines)
