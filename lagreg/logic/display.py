"""Terms as they would be written, for the message of a proof that fails."""

from itertools import chain, count

from lagreg.kernel.notation import ZERO
from lagreg.kernel.terms import BINDERS, INTEGER, Term, subterms
from lagreg.logic.tidy import coefficient, negative, operands

_INFIX = {"and": " and ", "or": " or ", "le": " <= ", "eq": " == ", "power": "**"}
_DENIED = {"le": " > ", "eq": " != "}
_NAMES = {"finite": "FiniteSupport", "has_sup": "SupExists", "forall": "ForAll"}
_NAMES |= {op: op for op in ("exp", "log", "floor")}


def show(term: Term) -> str:
    variables = [x for part in subterms(term) for x in _variables(part)]
    names: dict[Term, str] = {x: x.data for x in variables if x.data[0] not in "#?!$"}
    for x in variables:  # the checker's own get letters that are still free
        letters = chain("jkin" if x.sort == INTEGER else "xyzuvw", (f"x{i}" for i in count(1)))
        names.setdefault(x, next(letter for letter in letters if letter not in names.values()))
    text = _text(term, names)
    core = term.args[0] if term.op == "need" else term
    return text[1:-1] if core.op in (*_INFIX, "not") and text.startswith("(") else text


def _variables(term: Term) -> tuple[Term, ...]:
    return (term,) if term.op == "variable" else term.data if term.op in BINDERS else ()


def _text(term: Term, names: dict[Term, str]) -> str:
    def each(parts: tuple[Term, ...] | list[Term]) -> list[str]:
        return [_text(part, names) for part in parts]

    match term.op:
        case "variable":
            return names[term]
        case "number":
            return str(term.data) if term.sort == INTEGER else f"({term.data})"
        case "pi":
            return "pi"
        case "need":
            return _text(term.args[0], names)
        case "add":
            parts = sorted(term.args, key=lambda part: (coefficient(part)[0] < 0, part.op == "number"))
            signed = [("-", negative(p)) if coefficient(p)[0] < 0 else ("+", p) for p in parts]
            return "(" + " ".join(f"{s} {_text(p, names)}" for s, p in signed).removeprefix("+ ") + ")"
        case "mul" | "inverse":
            factors = sorted(operands("mul", term), key=lambda factor: factor.op != "number")
            above = each([f for f in factors if f.op != "inverse"]) or ["1"]
            below = each([f.args[0] for f in factors if f.op == "inverse"])
            return "(" + "/".join(["*".join(above), *below]) + ")"
        case "monomial":
            return f"{_text(term.args[0], names)}**{term.data}"
        case "not" if term.args[0].op in _DENIED:
            sides = sorted(term.args[0].args, key=lambda side: side is ZERO and term.args[0].op == "eq")
            return f"({_DENIED[term.args[0].op].join(each(sides))})"
        case op if op in _INFIX:
            return f"({_INFIX[op].join(each(term.args))})" if term.args else str(op == "and")
    args = each([*_variables(term), *term.unscoped, *term.scoped[::-1]])
    if term.op == "apply":
        return f"{args[0]}({', '.join(args[1:])})"
    name = term.data if term.op in ("call", "special") else _NAMES.get(term.op, term.op.capitalize())
    return f"{name}({', '.join(args)})"
