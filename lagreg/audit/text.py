"""Statements as plain text."""

from typing import Any

from sympy.printing.str import StrPrinter


class _Printer(StrPrinter):
    def _print_Relational(self, relation: Any) -> str:
        """SymPy would write Eq(a, b)."""
        return f"{self._print(relation.lhs)} {relation.rel_op} {self._print(relation.rhs)}"


def as_text(written: Any) -> str:
    return str(_Printer().doprint(written))
