"""Signs that the shape of a term settles, whatever its variables are."""

from functools import cache

from lagreg.logic.terms import ONE, Term

UNKNOWN, NONNEGATIVE, POSITIVE = 0, 1, 2


def _meaning(term: Term) -> Term:
    """Looks through names and applications. The arguments are ignored, which only loses signs."""
    if term.op == "call" and term.data.is_abbreviation:
        return _meaning(term.data.body)
    if term.op == "apply" and (function := _meaning(term.args[0])).op == "fn":
        return _meaning(function.args[0])
    return term


@cache
def sign(term: Term) -> int:
    term = _meaning(term)
    args = term.args
    match term.op:
        case "number":
            return POSITIVE if term.data > 0 else NONNEGATIVE if term.data == 0 else UNKNOWN
        case "exp" | "pi":
            return POSITIVE
        case "add":
            return min(map(sign, args)) and max(map(sign, args))
        case "mul" | "min":
            return min(map(sign, args))
        case "max":
            return max(map(sign, args))
        case "if":
            return min(map(sign, args[1:]))
        case "inverse" | "mean":
            return sign(args[0])
        case "monomial":
            return sign(args[0]) or (NONNEGATIVE if term.data % 2 == 0 else UNKNOWN)
        case "abs":
            return sign(args[0]) or NONNEGATIVE
        case "largest":
            return NONNEGATIVE
        case "power":
            return POSITIVE if sign(args[0]) == POSITIVE else UNKNOWN
        case "sum" | "integral" | "floor":
            return min(sign(args[0]), NONNEGATIVE)
        case "log":
            return NONNEGATIVE if _at_least_one(args[0]) else UNKNOWN
    return UNKNOWN


def _at_least_one(term: Term) -> bool:
    return term.op == "add" and ONE in term.args and sign(term) == POSITIVE


def at_most_one(term: Term) -> bool:
    term = _meaning(term)
    return term.op == "inverse" and _at_least_one(term.args[0])


def below_one(term: Term) -> bool:
    summands = _meaning(term).args[0].args if at_most_one(term) else ()
    return any(part is not ONE and sign(part) == POSITIVE for part in summands)
