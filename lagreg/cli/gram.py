"""`lagreg gram`."""

from typing import Annotated

import typer

from lagreg.cli.options import Digits, Format, Horizons, Seed


def command(
    lags: Annotated[str, typer.Option("-J", metavar="J", help="Number of lags in the design (43).")],
    horizons: Horizons,
    paths: Annotated[
        str | None, typer.Option(metavar="N", help="Input sequences to simulate, where counting is too long.")
    ] = None,
    seed: Seed = 0,
    digits: Digits = 15,
    format: Format = "table",
) -> None:
    """The probability that the Toeplitz Gram matrix is well conditioned, beside its bound (44)."""
    from lagreg.arithmetic.balls import ball
    from lagreg.arithmetic.enclosure import certify
    from lagreg.model.conditioning import conditioning_probability
    from lagreg.model.constants import gram_bound
    from lagreg.model.toeplitz import block_shape
    from lagreg.report.columns import GRAM
    from lagreg.report.tables import render

    def row(J: int, T: int) -> dict[str, object]:
        bound = certify(lambda: ball(gram_bound(J, T - J + 1)).min(1), digits)
        probability = conditioning_probability(J, T, paths, seed, digits)
        return {"J": J, "T": T, "probability": probability, "bound": bound}

    shapes = [block_shape(lags, T) for T in horizons]
    print(render([row(*shape) for shape in shapes], format, digits, GRAM))
