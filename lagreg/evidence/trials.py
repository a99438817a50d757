"""One claim at one instance: whether its hypotheses hold, and both sides of each relation."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy
from flint import arb

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import in_order
from lagreg.arithmetic.parser import parse_number
from lagreg.arithmetic.precision import precision
from lagreg.evidence.equations import Solved
from lagreg.evidence.foreign import Door
from lagreg.evidence.interpreter import MAX_STEPS, Cost, Interpreter, Scope
from lagreg.evidence.subjects import Instance, Part
from lagreg.evidence.values import (
    ESTIMATED,
    PROVED,
    Known,
    Table,
    Truth,
    Undefined,
    Unresolved,
    compared,
    exact,
)
from lagreg.kernel.notation import ZERO
from lagreg.kernel.terms import INTEGER, Term, is_number
from lagreg.logic.needs import unmarked
from lagreg.logic.normal import normal
from lagreg.statements.definedness import defined, ranges
from lagreg.statements.reading import read
from lagreg.statements.text import as_text

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

BITS = 256
_MORE_BITS, _FEW_STEPS = 4096, 1000  # a second look at an inequality whose sides overlap, if that is cheap
_GLANCE = 200  # steps
UNDEFINED = "undefined here"
NOT_REACHED = "its premise does not hold here"


@dataclass(frozen=True)
class Reading:
    """One relation at one instance."""

    truth: Truth
    informative: bool = False
    lhs: Enclosure | None = None
    rhs: Enclosure | None = None
    slack: Enclosure | None = None  # the larger side minus the smaller
    certified: bool = False
    assumes: tuple[str, ...] = ()
    note: str = ""
    excusable: bool = False  # it is undefined, but a convention might give it a meaning

    @property
    def relative_slack(self) -> float | None:
        """The slack as a share of the larger modulus, from 0 to 1: the least that the two intervals allow."""
        if not (self.slack and self.lhs and self.rhs):
            return None
        small, large = min(self.lhs.upper, self.rhs.upper), max(self.lhs.lower, self.rhs.lower)
        if self.slack.lower <= 0 or large <= small:
            return 0.0
        return float(min((large - small) / max(large, -small), 1))


@dataclass(frozen=True)
class Trial:
    shown: dict[str, str]  # the instance as text
    readings: list[Reading] = field(default_factory=list)  # one a part; none if a hypothesis is unmet
    unmet: str = ""
    hypotheses_met: int = 0  # before the first that is not
    cost: Cost = field(default_factory=Cost)
    supposes: bool = False  # a hypothesis that was only seen not to fail

    @property
    def failing(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.truth is Truth.FALSE]

    @property
    def fails(self) -> bool:
        return bool(self.failing)

    @property
    def is_excusable(self) -> bool:
        """Whether it fails only by a convention, or under a hypothesis that may not hold."""
        return self.supposes or all(reading.excusable for reading in self.failing)

    @property
    def refutes(self) -> bool:
        return any(
            reading.certified and not reading.excusable and not reading.assumes for reading in self.failing
        )


def shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        rows = [entry for entry in value if isinstance(entry, list | tuple)]
        if any(isinstance(entry, list | tuple) for row in rows for entry in row):
            return ";".join(f"({shown(row)})" for row in rows).join("()")
        return (";" if rows else ",").join(map(shown, value)) or "0"
    if isinstance(value, sympy.Basic):
        return _printed(value)
    if isinstance(value, Solved):
        start = [] if value.otherwise is None else [f"from {value.start.data} = {shown(value.otherwise)}"]
        return f"[{'; '.join([*map(_as_text, value.written), *start])}]"
    return getattr(value, "__name__", None) or str(value)


_printed = lru_cache(maxsize=4096, typed=True)(str)
_as_text = lru_cache(maxsize=4096, typed=True)(as_text)


def is_term(value: Any) -> bool:
    return isinstance(value, sympy.Basic) and not value.is_Rational


def needed(claim: Claim, instance: Instance) -> dict[str, Term]:
    """The claim's variables, and those that their values in `instance` are written in."""
    variables = list({*claim.variables.values(), *read(claim.informative).free})
    for x in variables:
        if x.data not in instance:
            raise InputError(f"an instance of {claim.id} gives no value to {x.data}")
        if is_term(instance[x.data]):
            variables += read(instance[x.data]).free.difference(variables)
    return {x.data: x for x in sorted(variables, key=lambda x: x.data)}


class Values(dict[Term, Any]):
    """An instance as a scope. A value may be a term in the others."""

    def __init__(self, instance: Instance, interpreter: Interpreter) -> None:
        self.instance, self.interpreter = instance, interpreter

    def __missing__(self, x: Term) -> Any:
        given = self.instance[x.data]
        if isinstance(given, Known):
            self[x] = given.value
            self.interpreter.marks += given.marks
        elif isinstance(given, Solved):
            start = Values({x.data: given.otherwise}, self.interpreter)
            otherwise = (lambda *_: 0) if given.otherwise is None else start[x]
            self[x] = given.function(self, otherwise, self.interpreter)
        elif is_term(given):
            term = read(given, x.sort)
            self[x] = self.interpreter.value(term, {y: self[y] for y in term.free})
        elif callable(given) and not is_number(x.sort):
            self[x] = Door(self.interpreter.marks, for_instance=True).received(given, x.sort)
        else:
            self[x] = _plain(given, x)
        return self[x]


def _plain(given: Any, x: Term) -> Any:
    def table(value: Any, depth: int) -> Any:
        if not depth:
            return arb(value) if isinstance(value, arb) else exact(parse_number(value, x.data))
        if not np.iterable(value):
            raise InputError(f"{x.data} = {shown(given)}: it must be a list, {len(x.sort) - 2} deep")
        rows = value.split(";") if isinstance(value, str) and depth > 1 else in_order(value, x.data)
        return tuple(table(row, depth - 1) for row in rows if not isinstance(row, str) or row.strip())

    if is_number(x.sort):
        number = table(given, 0)
        if x.sort == INTEGER and not isinstance(number, int):
            raise InputError(f"{x.data} = {given}: it must be a whole number")
        return number
    if x.sort[0] != "function" or set(x.sort[2:]) != {INTEGER}:
        raise InputError(f"{x.data} = {given}: it is a function or a law, which a list cannot give")
    return Table(table(given, len(x.sort) - 2))


def _enclosed(value: Any, certified: bool) -> Enclosure | None:
    if isinstance(value, arb) and not value.is_finite():
        return None
    enclosure = Enclosure.of(value)
    return enclosure if certified else Enclosure(enclosure.lower, enclosure.upper, "numerical")


def _basis(marks: list[str]) -> tuple[bool, tuple[str, ...]]:
    """Whether a value is certified, and the claims that it assumes."""
    return ESTIMATED not in marks, tuple(sorted({m for m in marks if not m.startswith((ESTIMATED, PROVED))}))


@cache
def _ranges_of(written: Any) -> Term:
    return unmarked(normal(ranges(defined(written))))


class Judge:
    def __init__(self, claim: Claim, instance: Instance, interpreter: Interpreter) -> None:
        self.interpreter, self.circular, self.is_cited = interpreter, PROVED + claim.id, claim.is_cited
        values = Values(instance, self.interpreter)
        self.supposes = False  # a condition that has not been decided
        self.scope: Scope = {x: values[x] for x in needed(claim, instance).values()}

    def meets(self, condition: Any) -> bool:
        truth = self.interpreter.value(read(condition), self.scope)
        if truth is Truth.UNKNOWN:
            raise Unresolved(f"cannot decide {condition}")
        self.interpreter.marks += [ESTIMATED] * (truth is Truth.TIGHT)
        self.supposes |= truth is Truth.TIGHT
        return truth >= Truth.TIGHT

    def _leaves_its_ranges(self, part: Part) -> bool:
        """A glance, with a budget of its own: through a name, the condition may range over all paths."""
        condition = _ranges_of(part.written)
        with suppress(Unresolved, Undefined):
            known = condition.free <= self.scope.keys()
            return known and Interpreter(_GLANCE).value(condition, self.scope) is Truth.FALSE
        return False

    def reading(self, part: Part, informative: bool) -> Reading:
        marks = self.interpreter.marks
        start = len(marks)
        reached = False
        try:
            if not (reached := all(map(self.meets, part.premises))):
                return Reading(Truth.TRUE, note=NOT_REACHED)
            if self._leaves_its_ranges(part):
                error = Undefined("an interval is reversed, or a chance lies outside [0, 1]")
                error.excusable = True
                raise error
            values = [self.interpreter.value(term, self.scope) for term in part.sides or [read(part.written)]]
            if self.circular in marks:
                raise Unresolved("its sides are known here only through this same claim")
            certified, assumes = _basis(marks)
        except (Unresolved, RecursionError) as error:
            return Reading(Truth.UNKNOWN, note=str(error))
        except Undefined as error:
            note, excusable = f"{UNDEFINED}: {error}", error.excusable or not reached
            if self.is_cited:  # it is used only where it is defined
                return Reading(Truth.UNKNOWN, note=note)
            return Reading(Truth.FALSE, False, None, None, None, *_basis(marks), note, excusable)
        finally:
            del marks[start:]
        if not part.sides:
            return Reading(
                values[0], informative and values[0] >= Truth.TIGHT, None, None, None, certified, assumes
            )
        relation = part.written.rel_op
        order = slice(None, None, -1 if ">" in relation else 1)
        (small, large), small_term = values[order], part.sides[">" in relation]
        if relation in ("<", ">"):
            truth = compared(large, small, equality=False).negated()
        else:
            truth = compared(small, large, equality=relation in ("==", "!="))
            truth = truth.negated() if relation == "!=" else truth
        # 0 = 0 says nothing, and neither does a lower bound that has collapsed to 0.
        empty = small == 0 and (large == 0 or small_term is not ZERO)
        lhs, rhs, slack = (_enclosed(value, certified) for value in (*values, large - small))
        says_something = informative and truth >= Truth.TIGHT and not (empty and ZERO not in part.sides)
        return Reading(truth, says_something, lhs, rhs, slack, certified, assumes)


def _trial(claim: Claim, instance: Instance, interpreter: Interpreter) -> Trial:
    text, met = {name: shown(instance[name]) for name in needed(claim, instance)}, 0
    try:
        judge = Judge(claim, instance, interpreter)
        for written, _ in claim.hypotheses:
            if not judge.meets(written):
                return Trial(text, [], f"the hypothesis {_as_text(written)} fails", met, interpreter.cost)
            met += 1
        informative = judge.meets(claim.informative)
    except (Unresolved, Undefined, RecursionError) as error:
        return Trial(text, [], f"the hypotheses cannot be evaluated: {error}", met, interpreter.cost)
    readings = [judge.reading(part, informative) for part in claim.parts]
    return Trial(text, readings, "", met, interpreter.cost, judge.supposes)


def _is_blurred(part: Part, reading: Reading) -> bool:
    overlap = reading.truth in (Truth.UNKNOWN, Truth.TIGHT)
    return overlap and reading.certified and bool(part.sides) and part.written.rel_op != "=="


def trial(
    claim: Claim,
    instance: Instance,
    max_steps: int = MAX_STEPS,
    reach: Mapping[str, int] | None = None,
    wary: bool = False,
) -> Trial:
    """Where it fails by an evaluator that is not trusted, a body that can be evaluated has the last word."""
    for bits in (BITS, _MORE_BITS):
        with precision(bits):
            outcome = _trial(claim, instance, interpreter := Interpreter(max_steps, reach, wary))
        costly = outcome.cost.sizes or outcome.cost.steps > _FEW_STEPS
        if costly or not any(map(_is_blurred, claim.parts, outcome.readings)):
            break
    if outcome.fails and interpreter.doubts and not wary and not claim.signature:
        second = trial(claim, instance, max_steps, reach, wary=True)
        pairs = zip(outcome.readings, second.readings, strict=False)
        settled = [
            new.truth is not Truth.UNKNOWN or not new.note for old, new in pairs if old.truth is Truth.FALSE
        ]
        if second.fails or (settled and all(settled)):
            return second
    return outcome
