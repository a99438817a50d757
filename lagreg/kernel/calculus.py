"""The derivative of a term, and a condition on its parts under which that is right."""

from lagreg.kernel.notation import FALSE, ONE, TRUE, ZERO, If, InDomain, Need, opened, wherever_used
from lagreg.kernel.terms import Rejected, Term, node, number, substitute


def is_wave(term: Term) -> bool:
    return term.op == "special" and term.data in ("sin", "cos") and len(term.args) == 1


def _is_nested(term: Term, moving: frozenset[Term]) -> bool:
    """Whether it is a derivative at a moving point, of a function that stays the same."""
    return term.op == "derivative" and moving.isdisjoint(term.args[0].free.difference(term.data))


def smoothness(term: Term, moving: frozenset[Term]) -> Term:
    """An open condition on the variables `moving`, under which the term is infinitely differentiable."""

    def demand(part: Term) -> Term:
        steady = part.args[:1] if part.op == "if" else part.unscoped if part.op == "sum" else None
        if part.op in ("variable", "add", "mul", "monomial", "inverse", "exp", "log") or is_wave(part):
            return Need(InDomain(part))
        if part.op == "power":
            return Need(ZERO < part.args[0])
        if _is_nested(part, moving):
            return substitute(smoothness(part.args[0], frozenset(part.data)), {part.data[0]: part.args[1]})
        return TRUE if steady and all(arg.free.isdisjoint(moving) for arg in steady) else Need(FALSE)

    return wherever_used(term, demand, lambda part: not part.free.isdisjoint(moving))


def slope(term: Term, x: Term) -> Term:
    """The derivative in x, wherever `smoothness` holds."""
    if x not in term.free or term is x:
        return ONE if term is x else ZERO
    args, first = term.args, term.args[0]
    moving = [i for i, arg in enumerate(args) if x in arg.free]
    match term.op:
        case "add":
            return node("add", *(slope(args[i], x) for i in moving))
        case "mul":
            return node("add", *(node("mul", slope(args[i], x), *args[:i], *args[i + 1 :]) for i in moving))
        case "monomial":
            return number(term.data) * node("monomial", first, data=max(term.data - 1, 0)) * slope(first, x)
        case "inverse":
            return -(term * term * slope(first, x))
        case "exp":
            return term * slope(first, x)
        case "log":
            return node("inverse", first) * slope(first, x)
        case "power":
            by_base = args[1] * node("power", first, args[1] - ONE) * slope(first, x)
            return by_base + term * node("log", first) * slope(args[1], x)
        case "special" if is_wave(term):
            turned = node("special", first, data="cos" if term.data == "sin" else "sin")
            return (turned if term.data == "sin" else -turned) * slope(first, x)
        case "if" if x not in first.free:
            return If(first, slope(args[1], x), slope(args[2], x))
        case "sum" if moving == [0]:
            variables, (summand,) = opened(term)
            return node("sum", slope(summand, x), *term.unscoped, data=variables)
        case "derivative" if _is_nested(term, frozenset([x])):
            return slope(substitute(slope(first, term.data[0]), {term.data[0]: args[1]}), x)
    raise Rejected(f"{term.op} cannot be differentiated")
