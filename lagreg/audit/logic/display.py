"""Terms as text, for the message of a proof that fails."""

from lagreg.audit.logic.terms import BINDERS, Term

_INFIX = {"add": " + ", "mul": "*", "and": " and ", "or": " or ", "le": " <= ", "eq": " == ", "power": "**"}


def show(term: Term) -> str:
    args = [show(arg) for arg in term.args]
    if term.op in ("number", "variable"):
        return str(term.data)
    if term.op in _INFIX:
        return f"({_INFIX[term.op].join(args)})" if args else str(term.op == "and")
    if term.op in BINDERS:
        header = ", ".join([*map(show, term.data), *args[1:]])
        return f"{term.op}[{header}]({args[0]})"
    if term.op == "monomial":
        return f"{args[0]}**{term.data}"
    name = args.pop(0) if term.op == "apply" else term.data or term.op
    return f"{name}({', '.join(args)})"
