"""The `lagreg` command."""

import gc
import sys
from importlib import import_module

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import Exit

# Each is a module of this package with a function `command`.
COMMANDS: list[str] = [
    "prove",
    "verify",
    "audit",
    "findings",
    "report",
    "spectrum",
    "constants",
    "thresholds",
    "rates",
    "memory",
    "gram",
    "minimax",
    "regret",
]

app = typer.Typer(
    help='Check "Sharp Minimax Regret for Infinite-Memory Logistic Prediction" (V. Aggarwal).',
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name in COMMANDS:
    settings = {"ignore_unknown_options": name == "prove"}  # a claim may start with a minus sign
    app.command(name, context_settings=settings)(import_module(f"lagreg.cli.{name}").command)


def main() -> None:
    gc.set_threshold(100_000)  # terms and claims live to the end, so frequent collections only cost time
    try:
        app()
    except InputError as error:
        print(f"lagreg: {error}", file=sys.stderr)
        sys.exit(Exit.BAD_INPUT)
