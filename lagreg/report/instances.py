"""A step at its instances, in mathematics: the values, both sides, and the conditions that fail."""

from collections.abc import Iterator, Sequence
from typing import Any

import mpmath

from lagreg.arithmetic.decimals import decimal_text
from lagreg.arithmetic.errors import InputError
from lagreg.claims.chains import SAYS_NOTHING, Link
from lagreg.claims.moves import Default, Move, moved
from lagreg.claims.record import Claim, Kind
from lagreg.claims.values import DIGITS, Phrase, exactly, joined, number, scientific, typeset_values
from lagreg.evidence.interpreter import TOO_LARGE
from lagreg.evidence.obstacles import Horizon, Obstacle
from lagreg.evidence.quadrature import TOO_MANY
from lagreg.evidence.telling import says_it_vanishes
from lagreg.evidence.trials import NOT_REACHED, Reading, Trial
from lagreg.evidence.values import Truth
from lagreg.statements import forms
from lagreg.typesetting.formulas import chains
from lagreg.typesetting.lines import Code, Line, Strong, Tex, line

Relation = tuple[Any, Reading]  # as written, and at an instance

_SIGNS = {"<=": r"\le", ">=": r"\ge", "<": "<", ">": ">", "==": "=", "!=": r"\ne"}
_BEYOND = (TOO_LARGE, TOO_MANY)
_IN_ORDER = 3  # so many lines can be told apart by their places alone

LEGEND = (
    "A proved step holds for all values, and its example only illustrates it. There the sides are rounded, "
    "one that is known only to lie in an interval is shown as that interval, and the slack is the gap "
    "between them. A list starts at index 1 and goes on with zeros."
)


def slack_share(reading: Reading) -> str:
    """The relative slack as a percentage. Where a side is a wide interval, it is only a lower bound."""
    percent, slack = mpmath.mpf(100 * (reading.relative_slack or 0)), reading.slack
    if slack and 0 < percent < 100 and slack.upper > 1.0001 * slack.lower:
        return f"at least {decimal_text(percent, 3, 'down')}%"
    return f"{decimal_text(percent, 3, 'nearest')}%"


def _side(side: Any, digits: int) -> str:
    is_noise = side.lower <= 0 <= side.upper and side.upper - side.lower < 1e-30
    return "0" if is_noise else number(side, digits)


def _sides(chain: Sequence[Relation], digits: int) -> Tex:
    steps = (f"{_SIGNS[written.rel_op]} {_side(reading.rhs, digits)}" for written, reading in chain)
    return Tex(" ".join([_side(chain[0][1].lhs, digits), *steps]))


def _gap(slack: Any) -> Phrase:
    """Its size, or the least that the intervals allow."""
    if slack.lower <= 0 <= slack.upper:
        return (Tex("0" if slack.lower == slack.upper else r"\approx 0"),)
    near, far = sorted(mpmath.fneg(end, exact=True) if end < 0 else end for end in (slack.lower, slack.upper))
    if far > 1.001 * near:
        return ("at least ", scientific(decimal_text(near, 3, "down"), 3))
    return (scientific(decimal_text(near, 3, "nearest"), 3),)


def _slacks(chain: Sequence[Relation]) -> Phrase:
    gaps = [_gap(r.slack) for written, r in chain if r.slack and written.rel_op not in ("==", "!=")]
    return (", with slack", "s" * (len(gaps) > 1), " ", *joined(gaps, " and ")) if gaps else ()


def _outcome(claim: Claim, places: Sequence[int], outcome: Trial, digits: int) -> Phrase:
    """The sides of a chain of relations, or else whether its one relation holds."""
    chain = [(claim.parts[i].written, outcome.readings[i]) for i in places]
    reading, part = chain[0][1], claim.parts[places[0]]
    if not (reading.lhs and reading.rhs):
        if reading.truth is Truth.FALSE:
            return (Strong(reading.note or "false here"),)
        return ("it cannot be computed here", *[f", since {reading.note}"] * (reading.note in _BEYOND))
    assumed = dict.fromkeys(id for _, each in chain for id in each.assumes)
    basis = " (estimated)" * any(not each.certified for _, each in chain)
    basis += f" (assuming {', '.join(assumed)})" * bool(assumed)
    if reading.truth is Truth.FALSE:
        gap = () if reading.slack is None or reading.slack.upper == 0 else (" by ", *_gap(reading.slack))
        return (_sides(chain, digits), " ", Strong("fails"), *gap, basis)
    if reading.truth is Truth.UNKNOWN:
        return (_sides(chain, digits), ", which the intervals leave open", basis)
    if claim.kind is Kind.DEFINITION:
        return ("its value is ", Tex(_side(reading.rhs, digits)), basis)
    if says_it_vanishes(part) and len(chain) == 1:
        is_exact = reading.slack and reading.slack.lower == reading.slack.upper
        return ("it comes to 0", " exactly" if is_exact else ", within the error of the computation")
    return (_sides(chain, digits), *_slacks(chain), basis)


def _chains(claim: Claim, outcome: Trial, places: Sequence[int]) -> list[list[int]]:
    """a ≤ b and then b ≤ c share a line, if both hold."""

    def continues(before: int, after: int) -> bool:
        first, second = claim.parts[before], claim.parts[after]
        if not all(
            outcome.readings[i].lhs and outcome.readings[i].truth >= Truth.TIGHT for i in (before, after)
        ):
            return False
        is_joined = first.written.rhs == second.written.lhs and not first.written.rhs.is_number
        return (
            is_joined
            and first.premises == second.premises
            and len(chains([first.written, second.written])) == 1
        )

    found: list[list[int]] = []
    for i in places:
        if found and continues(found[-1][-1], i):
            found[-1].append(i)
        else:
            found.append([i])
    return found


def _relation_lines(claim: Claim, outcome: Trial, places: Sequence[int], digits: int) -> Iterator[Line]:
    """Numbers alone where they follow the statement line by line, and else after the relation."""
    readings, notation = outcome.readings, claim.notation()
    sided = [i for i in places if readings[i].lhs or readings[i].truth < Truth.TIGHT]
    groups = _chains(claim, outcome, sided)
    in_order = len(sided) == len(claim.parts) and len(groups) <= _IN_ORDER
    for group in groups:
        is_plain = in_order and (len(groups) == 1 or not says_it_vanishes(claim.parts[group[0]]))
        relations = forms.And(*(claim.parts[i].written for i in group))
        yield line(
            *(() if is_plain else (notation.formula(relations), ": ")),
            *_outcome(claim, group, outcome, digits),
        )
    others = [i for i in places if i not in sided]
    is_certain = all(readings[i].certified and readings[i].truth is Truth.TRUE for i in others)
    true = "true here" if is_certain else "true here, as far as numbers can show"
    if len(others) == len(claim.parts):
        yield line(f"The statement, which has no two sides to compare, is {true}.")
    elif len(others) == 1:
        yield line(notation.formula(claim.parts[others[0]].written), f": {true}")
    elif others:
        yield line(f"{len(others)} further assertions, which have no two sides to compare, are {true}.")


def _closest(claim: Claim, place: int, reading: Reading, digits: int) -> Line:
    x, _, relation = claim.parts[place].written.args
    notation, chain = claim.notation(), [(relation, reading)]
    named = (notation.formula(relation), ", ") if claim.parts[1:] else ()
    where = ("at one " if relation.rel_op == "==" else "at the tightest ", notation.formula(x), ": ")
    return line(
        *named, *where, _sides(chain, digits), *_slacks(chain), " (estimated)" * (not reading.certified)
    )


def _at(T: int) -> Tex:
    return Tex(f"T = {exactly(T)}")


def _horizon_phrase(horizon: Horizon | None, claim: Claim) -> Phrase:
    if horizon is None:
        return (" It does not involve the horizon.",) * ("T" in claim.variables)
    if horizon.holds is None:
        reach = (", in a search up to ", _at(horizon.fails)) if horizon.fails else ()
        return (" At the other values, no horizon was found at which it holds", *reach, ".")
    below = (" and not at ", _at(horizon.fails)) if horizon.fails else ()
    found = (" At the other values it holds at ", _at(horizon.holds), *below)
    if horizon.fails_again:
        return (*found, "; it fails again at ", _at(horizon.fails_again), ".")
    return (*found, ". That is the least horizon found, and it failed at no larger one that was tried.")


def obstacle_phrase(claim: Claim, obstacle: Obstacle, digits: int = DIGITS) -> Phrase:
    """The hypothesis or the premise that fails, and the horizon from which it holds."""
    written, reading, count = obstacle.condition(claim), obstacle.reading, len(obstacle.relations)
    reads = (" (it reads ", _sides([(written, reading)], digits), ")") if reading.lhs and reading.rhs else ()
    idle = "the statement" if count in (0, len(claim.parts)) else "the part that it governs"
    return (
        "Here the premise " if count else "Here the hypothesis ",
        claim.notation().formula(written),
        " fails",
        *reads,
        f", so {idle} says nothing.",
        *_horizon_phrase(obstacle.horizon, claim),
    )


def _example(lead: str, values: Phrase, inner: list[Line]) -> Line:
    return line(Strong("Example"), lead, *((" at ", *values) if values else ()), ":", inner=inner)


def instance_lines(link: Link, digits: int = DIGITS) -> list[Line]:
    """The step at its instance, and each relation that says nothing there at one where it does."""
    claim, outcome = link.claim, link.trial
    if outcome is None:
        return []
    cause = next((cause for cause in _BEYOND if outcome.unmet.endswith(cause)), "")
    if claim.kind is Kind.DEFINITION and not (
        cause or any(r.lhs or r.note in _BEYOND for r in outcome.readings)
    ):
        return []
    elsewhere = {place for example in link.further for place in example.relations}
    here = [i for i, r in enumerate(outcome.readings) if i not in elsewhere and r.note != NOT_REACHED]
    inner = [*_relation_lines(claim, outcome, [i for i in here if i not in link.tightest], digits)]
    inner += [_closest(claim, place, reading, digits) for place, reading in sorted(link.tightest.items())]
    inner += [line(*obstacle_phrase(claim, obstacle, digits)) for obstacle in link.obstacles]
    if outcome.unmet and not link.obstacles:
        inner.append(line("The hypotheses cannot be decided here", *[f", since {cause}"] * bool(cause), "."))
    why = "where it says nothing" if link.set_aside == SAYS_NOTHING else "which are beyond computation"
    lines = [_example(f" (not at the proof's values, {why})" * bool(link.set_aside), link.values, inner)]
    for example in link.further:
        inner = [*_relation_lines(claim, example.trial, example.relations, digits)]
        lines.append(_example(" for what that leaves out,", example.values, inner))
    return lines


def values_phrase(claim: Claim, outcome: Trial) -> Phrase:
    """The instance of a trial, which keeps only its text."""
    default, moves = Default(claim), {name: Move(name, text) for name, text in outcome.shown.items()}
    try:
        return typeset_values(claim, {**default.instance, **moved(default, moves)})
    except InputError:
        return (Code(", ".join(f"{name} = {text}" for name, text in outcome.shown.items())),)
