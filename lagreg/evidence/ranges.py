"""The range that a quantified formula gives its variable."""

from functools import cache

from lagreg.kernel.terms import Term
from lagreg.logic.tidy import negation


def _premises(formula: Term) -> list[Term]:
    """Conditions outside which the formula holds trivially, also those under further quantifiers."""
    if formula.op == "forall":
        return [p for p in _premises(formula.args[0]) if formula.data[0] not in p.free]
    if formula.op == "or":
        return [premise for option in formula.args for premise in _premises(option)]
    denial = negation(formula)
    return list(denial.args) if denial.op == "and" else [denial]


@cache
def stated_limits(x: Term, formula: Term) -> tuple[list[Term], list[Term]]:
    """Terms that x is at least, and terms that it is at most, wherever `formula` might fail."""
    ordered = [
        premise.args if premise.op == "le" else premise.args[0].args[::-1]
        for premise in _premises(formula)
        if premise.op == "le" or (premise.op == "not" and premise.args[0].op == "le")
    ]
    lows = [small for small, large in ordered if large is x and x not in small.free]
    highs = [large for small, large in ordered if small is x and x not in large.free]
    return lows, highs
