"""The usual signs ->, exists, < and - for what the kernel spells out, and a proof that they mean the same."""

from lagreg.coq.equations import Equation
from lagreg.coq.syntax import Expr, fun, local, name, numeral, operands, remembered, rewritten
from lagreg.coq.terms import IZR, translated, type_of
from lagreg.kernel.terms import Sort, Term

# In the order of `OverSigns` in Rules.v.
_SIGNS = _IMPLIES, EXISTS, _BELOW, _MINUS, _NEGATIVE, _WHOLE_MINUS = [
    local(label, name(f"({kind})"))
    for label, kind in {
        "->": "Prop -> Prop -> Prop",
        "exists": "forall X : Type, (X -> Prop) -> Prop",
        "<": "R -> R -> Prop",
        "-": "R -> R -> R",
        "negative": "R -> R",
        "Z.sub": "Z -> Z -> Z",
    }.items()
]
_MINUS_ONE = {"Rmult": IZR(numeral(-1)), "Z.mul": numeral(-1)}


def _negated(expr: Expr, times: str = "Rmult") -> Expr | None:
    """The x of -1 * x."""
    factors = operands(expr, times)
    return factors[1] if factors and factors[0] is _MINUS_ONE[times] else None


def _in_logic(expr: Expr) -> Expr | None:
    if (cases := operands(expr, "or")) and (premise := operands(cases[0], "not")):
        return _IMPLIES(usual(premise[0]), usual(cases[1]))
    for denied in operands(expr, "not"):
        if sides := operands(denied, "Rle"):
            return _BELOW(usual(sides[1]), usual(sides[0]))
        if (each := operands(denied, "@all")) and (body := operands(each[1].args[1], "not")):
            return EXISTS(each[0], fun(each[1].args[:1], usual(body[0])))
    return None


def _in_arithmetic(expr: Expr) -> Expr | None:
    """Coq itself sees that x / y is x * / y, and that x - 2 is x + -2."""
    if terms := operands(expr, "Rplus"):
        if taken := _negated(terms[1]):
            return _MINUS(usual(terms[0]), usual(taken))
        if (last := operands(terms[1], "IZR")) and last[0].op == "numeral" and last[0].data < 0:
            return name("Rminus")(usual(terms[0]), IZR(numeral(-last[0].data)))
    if (terms := operands(expr, "Z.add")) and (taken := _negated(terms[1], "Z.mul")):
        return _WHOLE_MINUS(usual(terms[0]), usual(taken))
    if terms and terms[1].op == "numeral" and terms[1].data < 0:
        return name("Z.sub")(usual(terms[0]), numeral(-terms[1].data))
    if (factors := operands(expr, "Rmult")) and (divisor := operands(factors[1], "Rinv")):
        return name("Rdiv")(usual(factors[0]), usual(divisor[0]))
    return (taken := _negated(expr)) and _NEGATIVE(usual(taken))


@remembered
def usual(expr: Expr) -> Expr:
    """The signs are variables in it."""
    return rewritten(expr, lambda part: _in_logic(part) or _in_arithmetic(part))


def from_usual(term: Term, sort: Sort) -> Equation:
    """From the term with the usual signs to its plain translation."""
    plain = translated(term, sort)
    if usual(plain).free.isdisjoint(_SIGNS):
        return Equation(sort, plain, plain)
    given = type_of(sort), fun(_SIGNS, usual(plain))
    return Equation(sort, name("with_usual_signs")(*given), plain, name("usual_notation")(*given))
