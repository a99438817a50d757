"""The rows of `lagreg minimax`."""

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.decimals import exact_ball
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.model.envelopes import Envelope, Polynomial
from lagreg.regret.minimax.bracket import Minimax
from lagreg.regret.minimax.growth import MAX_SEPARATION, box_and_ray, polynomial_constant, separation
from lagreg.regret.minimax.paper import paper_interval
from lagreg.report.tables import Row

LEAST_WEIGHT = 1e-6


def minimax_row(envelope: Envelope, found: Minimax, ray: bool = False) -> Row:
    """The bracket beside the paper's interval, with the method and the claim behind each end."""
    row: Row = {
        "T": found.T,
        "regret": found.regret,
        "paper": paper_interval(envelope, found.T, ray) if envelope.is_ordered else None,
        "lower_method": found.lower_method.name,
        "upper_method": found.upper_method.name,
        "claims": found.claims,
    }
    if not envelope.is_ordered:
        row["note"] = "the paper's bounds assume (15)"
    if isinstance(envelope, Polynomial) and not ray:
        row |= {"per_scale": _per_scale(envelope, found), "limit": polynomial_constant(envelope)}
    return row


def _per_scale(envelope: Polynomial, found: Minimax) -> Enclosure:
    """R_T/M_T, end by end: one ball around so wide an interval would lose digits."""
    with precision(128):
        scale = (ball(envelope.A) ** 2 * found.T) ** ball(1 / (2 * envelope.s))
        lower, upper = (
            Enclosure.of(exact_ball(end) / scale) for end in (found.regret.lower, found.regret.upper)
        )
    return Enclosure(lower.lower, upper.upper, found.regret.basis)


def prior_rows(found: Minimax) -> list[Row]:
    """The least favourable prior, a row a point."""
    if found.prior is None:
        raise InputError(
            f"T = {found.T}: --prior needs a small case, such as one nonzero radius up to T = 10000"
        )
    return [
        {"T": found.T, "theta": [f"{value:.8g}" for value in theta], "weight": f"{weight:.6g}"}
        for theta, weight in zip(found.prior.support, found.prior.weights, strict=True)
        if weight >= LEAST_WEIGHT
    ]


def separation_row(envelope: Envelope) -> Row:
    """The two disjoint intervals of Theorem 4.10, where they part, and the gap between them."""
    T = separation(envelope)
    if T is None:
        note = f"the intervals still overlap at T = {MAX_SEPARATION:.0e}"
        return {"T": None, "regret": None, "ray": None, "note": note}
    box, ray = box_and_ray(envelope, T)
    with precision(128):
        gap = Enclosure.of(exact_ball(box.lower) - exact_ball(ray.upper))
    return {"T": T, "regret": box, "ray": ray, "gap": gap}
