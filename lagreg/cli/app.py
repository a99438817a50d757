"""The `lagreg` command."""

import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import TextIOWrapper

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled
from lagreg.cli.options import Exit
from lagreg.system.pools import Crash, collect_seldom, with_room
from lagreg.system.signals import stopped_by

# Each is a module of this package with a function `command`.
COMMANDS: list[str] = [
    "prove",
    "verify",
    "statements",
    "audit",
    "search",
    "reference",
    "certificate",
    "certify",
    "findings",
    "impact",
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


@contextmanager
def _with_exit_status() -> Iterator[None]:
    """Left to Python or Typer, these errors would exit with 1, which says that a claim failed."""
    try:
        with stopped_by(signal.SIGINT):
            yield
    except typer.Exit:
        raise
    except KeyboardInterrupt:
        sys.unraisablehook = lambda _: None  # a half-built object of Z3 complains when it is freed
        raise typer.Exit(Exit.INTERRUPTED) from None
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails too
        raise typer.Exit(Exit.PIPE_CLOSED) from None
    except Exception as error:
        if os.environ.get("LAGREG_TRACEBACK"):
            traceback.print_exc()
        if isinstance(error, InputError):
            print(f"lagreg: {error}", file=sys.stderr)
            raise typer.Exit(Exit.BAD_INPUT) from None
        cause = error if isinstance(error, Crash) else f"{type(error).__name__}: {error}"
        print(f"lagreg: the run crashed: {cause}\nLAGREG_TRACEBACK=1 shows where.", file=sys.stderr)
        raise typer.Exit(Exit.CRASHED) from None


app = typer.Typer(
    help='Check "Sharp Minimax Regret for Infinite-Memory Logistic Prediction" (V. Aggarwal).',
    context_settings={"token_normalize_func": spelled},  # --α is --alpha
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name in COMMANDS:
    settings = {"ignore_unknown_options": name in ("prove", "search")}  # a claim may start with a minus sign
    command = import_module(f"lagreg.cli.{name}").command
    app.command(name, context_settings=settings)(_with_exit_status()(command))


def main() -> None:
    collect_seldom()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, so more threads only spin
    for stream in (sys.stdout, sys.stderr):  # a legacy code page has no Γ and no ≤
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    with_room(app)
