"""Theorems, and the only rules that make them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from lagreg.kernel.axioms import AXIOMS
from lagreg.kernel.notation import Not
from lagreg.kernel.sameness import code, conjuncts, constant, gap_between, plus, polynomial, product, same
from lagreg.kernel.terms import (
    BINDERS,
    BOOLEAN,
    Rejected,
    Term,
    is_number,
    node,
    require,
    substitute,
)


@dataclass(frozen=True, eq=False, slots=True, init=False, repr=False)
class Theorem:
    """At all values of the variables where the hypotheses hold, so does the conclusion."""

    hypotheses: frozenset[Term]
    conclusion: Term
    oracles: frozenset[str]  # those whose word it takes
    rule: str  # with its arguments, the last step of the certificate
    arguments: tuple[Any, ...]


def _theorem(conclusion: Term, rule: str, *arguments: Any) -> Theorem:
    """It rests on all that the theorems among the arguments rest on."""
    require(conclusion.sort == BOOLEAN, "a theorem is a formula")
    hypotheses, oracles = frozenset[Term](), frozenset[str](arguments[:1] if rule == "oracle" else ())
    for premise in arguments:
        if type(premise) is Theorem:
            hypotheses = hypotheses if premise.hypotheses <= hypotheses else hypotheses | premise.hypotheses
            oracles = oracles if premise.oracles <= oracles else oracles | premise.oracles
    if rule in ("assume", "discharge"):
        hypotheses = frozenset([conclusion]) if rule == "assume" else hypotheses.difference(arguments[1:])
    theorem, parts = object.__new__(Theorem), (hypotheses, conclusion, oracles, rule, arguments)
    for name, value in zip(("hypotheses", "conclusion", "oracles", "rule", "arguments"), parts, strict=True):
        object.__setattr__(theorem, name, value)
    return theorem


def _stated(theorem: Theorem) -> Term:
    require(type(theorem) is Theorem, "a premise must be a theorem")
    return theorem.conclusion


def assume(formula: Term) -> Theorem:
    return _theorem(formula, "assume", formula)


def discharge(theorem: Theorem, *hypotheses: Term) -> Theorem:
    """The hypotheses imply the conclusion."""
    return _theorem(node("or", *map(Not, hypotheses), _stated(theorem)), "discharge", theorem, *hypotheses)


def generalise(theorem: Theorem, x: Term) -> Theorem:
    formula = node("forall", _stated(theorem), data=(x,))
    require(not any(x in hypothesis.free for hypothesis in theorem.hypotheses), f"{x.data} is not arbitrary")
    return _theorem(formula, "generalise", theorem, x)


def instantiate(theorem: Theorem, *values: Term) -> Theorem:
    """Puts values for the leading universal quantifiers."""
    formula, chosen = _stated(theorem), {}
    for value in values:
        require(formula.op == "forall", "the formula is not universal")
        chosen[formula.data[0]] = value  # an inner quantifier hides an outer one of the same name
        formula = formula.args[0]
    return _theorem(substitute(formula, chosen), "instantiate", theorem, *values)


def deduce(goal: Term, *premises: Theorem) -> Theorem:
    """The premises and the negation of the goal contradict each other, with no division into cases."""
    require(is_absurd([-code(goal), *(code(_stated(each)) for each in premises)]), "it does not follow")
    return _theorem(goal, "deduce", goal, *premises)


def is_absurd(formulas: Iterable[int]) -> bool:
    """Unit propagation: a conjunction gives its parts, and if it fails but for one part, that part fails."""
    known: set[int] = set()
    failing: list[frozenset[int]] = []

    pending = list(formulas)
    while pending:
        for formula in pending:
            if -formula in known:
                return True
            if formula not in known:
                known.add(formula)
                pending += conjuncts(formula) or ()
                failing += [parts] if (parts := conjuncts(-formula)) is not None else []
        doubts = [[part for part in parts if not _holds(part, known)] for parts in failing]
        if [] in doubts:
            return True
        pending = [-doubt[0] for doubt in doubts if len(doubt) == 1 and -doubt[0] not in known]
    return False


def _holds(formula: int, known: set[int]) -> bool:
    if formula in known:
        return True
    if (parts := conjuncts(formula)) is not None:
        return all(_holds(part, known) for part in parts)
    return any(_holds(-part, known) for part in conjuncts(-formula) or ())


def rewrite(theorem: Theorem, goal: Term, *equations: Theorem) -> Theorem:
    """The goal is the theorem, with equals put for equals in some places."""
    require(all(_stated(each).op == "eq" for each in equations), "it is no equation")
    pairs = {frozenset(map(code, each.conclusion.args)) for each in equations}
    fixed = {x for each in equations for hypothesis in each.hypotheses for x in hypothesis.free}

    def match(left: Term, right: Term) -> bool:
        if same(left, right) or {code(left), code(right)} in pairs:
            return True
        alike = (left.op, left.data, len(left.args)) == (right.op, right.data, len(right.args))
        # Under a binder, an equation must hold at every value of the bound variable.
        free = left.op not in BINDERS or fixed.isdisjoint(left.data)
        return alike and free and bool(left.args) and all(map(match, left.args, right.args))

    require(match(_stated(theorem), goal), "the equations do not lead there")
    return _theorem(goal, "rewrite", theorem, goal, *equations)


def arithmetic(*summands: tuple[Term, ...]) -> Theorem:
    """The relations in the summands do not all hold.

    A summand is a weight and some relations: a <= b, a < b or a = b, which stand for b - a, or a != b, which
    stands for its square. Their product is not negative, as the weight is a positive number or else one of
    them is an equation. Yet the products add up to a negative number, or to 0 though one is positive.
    """
    products, is_positive = [], False
    for weight, *relations in summands:
        require(is_number(weight.sort), "a weight is a number")
        factors = [factor for relation in relations for factor in _factors(relation)]
        products.append(product([polynomial(weight), *factors]))
        if not any(relation.op == "eq" for relation in relations):
            require(weight.op == "number" and weight.data > 0, "the weight of an inequality must be positive")
            is_positive |= all(relation.op == "not" for relation in relations)
    total = constant(plus(products))
    require(total is not None and (total < 0 or (total == 0 and is_positive)), "the sum is no contradiction")
    used = dict.fromkeys(relation for _, *relations in summands for relation in relations)
    return _theorem(node("or", *map(Not, used)), "arithmetic", *map(tuple, summands))


def _factors(relation: Term) -> Sequence[Any]:
    core = relation.args[0] if relation.op == "not" else relation
    require(core.op in ("le", "eq") and is_number(core.args[0].sort), "it is no relation between numbers")
    left, right = core.args[:: -1 if relation.op == "not" else 1]
    return [gap_between(left, right)] * (2 if (relation.op, core.op) == ("not", "eq") else 1)


def axiom(name: str, *values: Any) -> Theorem:
    """An axiom at these terms and ranges. The variables that it binds start with $, and theirs must not."""
    terms = [part for value in values for part in (value[1:] if isinstance(value, tuple) else [value])]
    require(not any(x.data.startswith("$") for term in terms for x in term.free), "a name starts with $")
    if name not in AXIOMS:
        raise Rejected(f"there is no axiom {name}")
    return _theorem(AXIOMS[name](*values), "axiom", name, *values)


def label(theorem: Theorem, kind: str, text: str, *notes: tuple[Term, ...]) -> Theorem:
    """The same theorem, marked in the certificate as a step of the author's."""
    return _theorem(_stated(theorem), "label", theorem, kind, text, *notes)


def oracle(name: str, formula: Term) -> Theorem:
    """A formula on the word of another program. Every theorem that rests on it carries the name."""
    return _theorem(formula, "oracle", name, formula)


_RULES = assume, discharge, generalise, instantiate, deduce, rewrite, arithmetic, axiom, label, oracle
RULES: dict[str, Any] = {rule.__name__: rule for rule in _RULES}
