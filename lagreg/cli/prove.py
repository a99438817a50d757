"""`lagreg prove`."""

from typing import Annotated

import typer

from lagreg.cli.options import Exit, Format


def command(
    claim: Annotated[str, typer.Argument(metavar="CLAIM", help='A relation such as "log(1+x) <= x".')],
    assume: Annotated[
        list[str] | None,
        typer.Option(metavar="H", help='A hypothesis such as "0 < x < 1"; repeat it for more.'),
    ] = None,
    refute: Annotated[bool, typer.Option(help="Look for a counterexample too.")] = True,
    effort: Annotated[float, typer.Option(help="Scales the work done before giving up.")] = 1,
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", help="Give up after this long.")] = 60,
    format: Format = "table",
) -> None:
    """Prove or refute an inequality or identity in exp, log, powers, Abs, Min and Max."""
    from lagreg.prover.decide import exact_text, prove
    from lagreg.report.tables import render

    decision = prove(claim, assume or (), refute=refute, effort=effort, time_limit=time_limit)
    point = decision.counterexample
    row = {
        "verdict": decision.verdict,
        "counterexample": None
        if point is None
        else {name: exact_text(value) for name, value in point.items()},
        "oracles": list(decision.oracles),
        "outline": list(decision.outline),
    }
    print(decision if format == "table" else render([row], format))
    if decision.contradictory and format != "table":
        typer.echo("lagreg: the assumptions contradict each other", err=True)
    raise typer.Exit({"proved": 0, "refuted": Exit.FAILED, "undecided": Exit.UNDECIDED}[decision.verdict])
