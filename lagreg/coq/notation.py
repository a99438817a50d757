"""Terms written for a person to read, with ->, exists, < and -, and the proof that this changes nothing."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from lagreg.coq.equations import Equation
from lagreg.coq.syntax import Expr, fun, local, name, numeral, rewritten
from lagreg.coq.terms import IZR, Primitive, translated, type_of
from lagreg.kernel.terms import Sort, Term

# In the order in which `usual_notation` in Rules.v takes them.
_SIGNS = _IMPLIES, _EXISTS, _BELOW, _MINUS, _NEGATIVE, _WHOLE_MINUS = [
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

# The sign, its level in Coq's grammar, the highest levels of its operands, and its scope.
_INFIX: dict[str, tuple[str, int, int, int, str]] = {
    "->": ("->", 99, 98, 200, ""),
    "or": ("\\/", 85, 84, 85, ""),
    "and": ("/\\", 80, 79, 80, ""),
    "@eq": ("=", 70, 69, 69, ""),
    "differs": ("<>", 70, 69, 69, ""),
    "Rle": ("<=", 70, 69, 69, "R"),
    "<": ("<", 70, 69, 69, "R"),
    "Rplus": ("+", 50, 50, 49, "R"),
    "-": ("-", 50, 50, 49, "R"),
    "Rmult": ("*", 40, 40, 34, "R"),
    "Rdiv": ("/", 40, 40, 34, "R"),
    "pow": ("^", 30, 29, 30, "R"),
    "Z.add": ("+", 50, 50, 49, "Z"),
    "Z.sub": ("-", 50, 50, 49, "Z"),
    "Z.mul": ("*", 40, 40, 34, "Z"),
}
_PREFIX = {"not": ("~", 75, 10, ""), "negative": ("-", 35, 30, "R"), "Rinv": ("/", 35, 30, "R")}
_QUANTIFIERS = {"@all": "forall", "exists": "exists"}

RESERVED = frozenset(
    """_ as at by cofix else end exists exists2 fix for forall fun if in let match mod return then using where with
    Axiom CoFixpoint Definition Fixpoint Hypothesis IF Parameter Prop SProp Set Theorem Type Variable
    R Z True False IZR Rabs Rmin Rmax Ropp exp ln sin cos PI Zpower_nat If floor power Sum Largest Sup HasSup
    Derivative Smooth Recursive Law Point Bernoulli Uniform Product Bind Mean Integrable Measurable
    MeasurableKernel Support Finite Integral Continuous Statements""".split()  # noqa: SIM905
)


def identifier(words: str, is_taken: Callable[[str], bool], mark: str = "'") -> str:
    """A name that Coq reads as one word, whatever the text."""
    word = re.sub(r"[^A-Za-z0-9_']+", "_", words).lstrip("_'")
    word = word if word[:1].isalpha() else f"x{word}"
    while word in RESERVED or is_taken(word):
        word += mark
    return word


def _operands(expr: Expr, head: str) -> tuple[Expr, ...]:
    if expr.op == "apply" and expr.args[0].op == "apply":
        first = _operands(expr.args[0], head)
        return first and (*first, *expr.args[1:])
    return expr.args[1:] if expr.op == "apply" and expr.args[0] is name(head) else ()


def _usual(expr: Expr) -> Expr:
    def change(part: Expr) -> Expr | None:
        match _operands(part, "or"), _operands(part, "not"):
            case (first, then), _ if premise := _operands(first, "not"):
                return _IMPLIES(*map(_usual, (*premise, then)))
            case _, (core,) if sides := _operands(core, "Rle"):
                return _BELOW(*map(_usual, reversed(sides)))
            case _, (core,) if (each := _operands(core, "@all")) and (
                body := _operands(each[1].args[1], "not")
            ):
                return _EXISTS(each[0], fun(each[1].args[:1], _usual(body[0])))
        for plus, times, minus_one, minus in (
            ("Rplus", "Rmult", IZR(numeral(-1)), _MINUS),
            ("Z.add", "Z.mul", numeral(-1), _WHOLE_MINUS),
        ):
            if (terms := _operands(part, plus)) and (factors := _operands(terms[1], times))[:1] == (
                minus_one,
            ):
                return minus(_usual(terms[0]), _usual(factors[1]))
        if (factors := _operands(part, "Rmult"))[:1] == (IZR(numeral(-1)),):
            return _NEGATIVE(_usual(factors[1]))
        return None

    return rewritten(expr, change)


def from_usual(term: Term, sort: Sort) -> Equation:
    """From the term as `readable` writes it to its plain translation."""
    plain = translated(term, sort)
    if (usual := _usual(plain)) is plain:
        return Equation(sort, plain, plain)
    over_signs = fun(_SIGNS, usual)
    reason = name("usual_notation")(type_of(sort), over_signs)
    return Equation(sort, name("with_usual_signs")(type_of(sort), over_signs), plain, reason)


def _names(expr: Expr) -> Iterator[Any]:
    if expr.op == "name":
        yield expr.data
    for arg in expr.args:
        yield from _names(arg)


class Writer:
    """It knows the variables in scope, and gives a new one a name that hides nothing."""

    def __init__(
        self, naming: Callable[[Any], str], taken: frozenset[str], scope: Mapping[Expr, str]
    ) -> None:
        self._naming, self._taken, self._scope = naming, taken, scope

    def bind(self, variables: list[Expr]) -> tuple["Writer", str]:
        scope, groups = dict(self._scope), list[tuple[list[str], str]]()
        for x in variables:
            scope.pop(x, None)
            words = x.data.label if isinstance(x.data, Primitive) else getattr(x.data, "data", x.data)
            scope[x] = identifier(words, lambda word: word in self._taken or word in scope.values())
            kind = re.sub(r"^\((.*)\)$", r"\1", x.args[0].data)
            groups += [] if groups and groups[-1][1] == kind else [([], kind)]
            groups[-1][0].append(scope[x])
        binders = " ".join(f"({' '.join(words)} : {kind})" for words, kind in groups)
        return Writer(self._naming, self._taken, scope), binders

    def write(self, expr: Expr, highest: int = 200, scope: str = "R") -> str:
        written, level, own = self._written(expr, scope)
        if own and own != scope:
            return f"({written})%{own}" if level else f"{written}%{own}"
        return written if level <= highest else f"({written})"

    def _written(self, expr: Expr, scope: str) -> tuple[str, int, str]:
        """The text, its level, and the scope in which it must be read."""
        head, args = expr, list[Expr]()
        while head.op == "apply":
            head, args = head.args[0], [*head.args[1:], *args]
        label = head.data if type(head.data) is str and head not in self._scope else ""
        if (number := args[0] if head is IZR else head).op == "numeral":
            return str(number.data), 35 if number.data < 0 else 0, "R" if args else "Z"
        if label in ("S", "O"):
            return str(sum(part == "S" for part in _names(expr))), 0, "" if scope == "nat" else "nat"
        if expr.op == "fun" or label in _QUANTIFIERS:
            return self._abstraction(expr, label)
        if label == "not" and (sides := _operands(args[0], "@eq")):
            label, args = "differs", list(sides)
        if label == "Rmult" and (divisor := _operands(args[1], "Rinv")):
            label, args = "Rdiv", [args[0], *divisor]
        if label in _INFIX:
            sign, level, *limits, own = _INFIX[label]
            scopes = own or "R", "nat" if label == "pow" else own or "R"
            left, right = map(self.write, args[-2:], limits, scopes)
            return f"{left} {sign} {right}", level, own or "R"
        if label in _PREFIX:
            sign, level, limit, _ = _PREFIX[label]
            operand = self.write(args[0], limit)
            return (
                (f"Ropp {operand}", 10, "R")
                if sign == "-" and operand.isdigit()
                else (f"{sign} {operand}", level, "R")
            )
        if head.op == "fun":
            first = self.write(head, 0)
        else:
            first = self._scope.get(head) or self._naming(head.data)
        if label.startswith("@"):
            first, args = label[1:], [arg for arg in args if not _is_type(arg)]
        rest = (self.write(arg, 9) for arg in args)
        return (
            " ".join([first, *rest]),
            10 if args else 0,
            "R" if any(arg.op != "variable" for arg in args) else "",
        )

    def _abstraction(self, expr: Expr, label: str) -> tuple[str, int, str]:
        bound = []
        while inner := expr if not label and expr.op == "fun" else _quantified(expr, label):
            bound.append(inner.args[0])
            expr = inner.args[1]
        writer, binders = self.bind(bound)
        start = f"{_QUANTIFIERS[label]} {binders}," if label else f"fun {binders} =>"
        return f"{start} {writer.write(expr)}", 200, "R"


def _quantified(expr: Expr, label: str) -> Expr | None:
    if label == "exists":
        return expr.args[2] if expr.op == "apply" and expr.args[0] is _EXISTS else None
    return each[1] if label and (each := _operands(expr, label)) else None


def _is_type(expr: Expr) -> bool:
    return (
        expr.op == "name"
        and type(expr.data) is str
        and (expr.data in ("R", "Z", "Prop") or expr.data[0] == "(")
    )


def readable(
    parameters: list[Expr], body: Expr, naming: Callable[[Any], str], usual: bool = True
) -> tuple[str, str]:
    """The binders of the parameters, and the body."""
    writer, binders = Writer(naming, frozenset(map(naming, _names(body))), {}).bind(parameters)
    return binders, writer.write(_usual(body) if usual else body)
