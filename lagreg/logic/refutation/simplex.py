"""An exact simplex method that finds a point, or multipliers which show that there is none."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

from flint import fmpq

# A column is a constraint's slack, by its number; an unknown, by any tuple; the constant; or the margin.
Row = dict[Any, fmpq]
CONSTANT: tuple[()] = ()
MARGIN = None  # positive, but below every positive number: what a strict inequality must exceed 0 by
NOUGHT = fmpq(0)
Value = tuple[fmpq, fmpq]  # a number, and a multiple of the margin
ORIGIN: Value = (NOUGHT, NOUGHT)
ABOVE, AT_LEAST, EQUAL, UNEQUAL = ">", ">=", "=", "!="


def satisfies(value: Value, kind: str) -> bool:
    if value == ORIGIN:
        return kind in (AT_LEAST, EQUAL)
    return kind == UNEQUAL or (kind != EQUAL and value > ORIGIN)


def _add(row: Row, weight: fmpq, other: Row) -> None:
    for column, entry in other.items():
        if total := row.get(column, NOUGHT) + weight * entry:
            row[column] = total
        else:
            del row[column]


class Simplex:
    """Each row gives one column in terms of those that have no row, which are 0 at the current point."""

    def __init__(self, start: Simplex | None = None) -> None:
        self.rows: dict[Any, Row] = dict(start.rows) if start else {}
        self.constraints: list[tuple[str, Any]] = list(start.constraints) if start else []
        self._met: dict[Any, bool] = start._met if start else {}  # shared until the point moves

    def meets(self, form: Iterable[tuple[Hashable, fmpq]], kind: str, tag: Any) -> bool:
        """Whether a comparison holds at the current point. The tag stands for the comparison."""
        if tag not in self._met:
            self._met[tag] = satisfies(self._value(form), kind)
        return self._met[tag]

    def _value(self, form: Iterable[tuple[Hashable, fmpq]]) -> Value:
        number = margin = NOUGHT
        for column, weight in form:
            if row := self.rows.get(column):
                number += weight * row.get(CONSTANT, NOUGHT)
                margin += weight * row.get(MARGIN, NOUGHT)
            elif column == CONSTANT:
                number += weight
        return number, margin

    def add(
        self, form: Iterable[tuple[Hashable, fmpq]], kind: str, tag: Any
    ) -> list[tuple[fmpq, Any]] | None:
        """Compares a linear form with 0. If no point is left, gives weights and tags that show it."""
        row: Row = {MARGIN: fmpq(-1)} if kind == ABOVE else {}
        for column, weight in form:
            _add(row, weight, self.rows.get(column) or {column: fmpq(1)})
        slack: Any = len(self.constraints)
        self.constraints.append((kind, tag))
        self.rows[slack] = row
        if unknown := next((column for column in reversed(row) if type(column) is tuple and column), None):
            self._pivot(slack, unknown)
            return None
        # Bland's rule, of the lowest numbers first, cannot go round in a circle.
        while violated := [i for i in self.rows if type(i) is int and self._is_violated(i)]:
            row = self.rows[slack := min(violated)]
            way = 1 if _level(row) < ORIGIN else -1
            slacks = [column for column in row if type(column) is int]
            helpful = [i for i in slacks if way * row[i] > 0 and self.constraints[i][0] != EQUAL]
            if not helpful:
                weights = [(fmpq(way), slack), *((-way * row[i], i) for i in slacks)]
                return [(weight, self.constraints[i][1]) for weight, i in weights]
            self._pivot(slack, min(helpful))
        return None

    def _is_violated(self, slack: int) -> bool:
        level = _level(self.rows[slack])
        return level != ORIGIN and (level < ORIGIN or self.constraints[slack][0] == EQUAL)

    def _pivot(self, leaving: Hashable, entering: Hashable) -> None:
        row = self.rows.pop(leaving)
        if CONSTANT in row or MARGIN in row:
            self._met = {}
        scale = -1 / row[entering]
        solved = {column: entry * scale for column, entry in row.items() if column != entering}
        solved[leaving] = -scale
        for column, other in self.rows.items():
            if entering in other:
                self.rows[column] = changed = dict(other)  # a copy of the tableau may share the old row
                _add(changed, changed.pop(entering), solved)
        self.rows[entering] = solved


def _level(row: Row) -> Value:
    return row.get(CONSTANT, NOUGHT), row.get(MARGIN, NOUGHT)
