"""Statements as plain text."""

from typing import Any

from sympy.printing.str import StrPrinter

from lagreg.statements.forms import is_formula


class _Printer(StrPrinter):
    def _print_Relational(self, relation: Any) -> str:
        """SymPy would write Eq(a, b)."""
        sides = [f"({self._print(x)})" if is_formula(x) else self._print(x) for x in relation.args]
        return f" {relation.rel_op} ".join(sides)


def as_text(written: Any) -> str:
    try:
        return str(_Printer().doprint(written))
    except ArithmeticError:  # SymPy orders a sum by evaluating its constants
        return str(_Printer({"order": "none"}).doprint(written))
