"""Instances of the kernel's axioms, from the lemmas that the theories prove.

The statement of each is the kernel's own formula at variables, so Coq checks the list of axioms itself.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lagreg.coq.equations import Equation, congruent, instance, wholeness
from lagreg.coq.notation import from_usual, usual
from lagreg.coq.readable import readable
from lagreg.coq.sameness import equal
from lagreg.coq.syntax import Expr, digest, fun, name, remembered
from lagreg.coq.terms import IZR, defined_name, primitives_of, translated, type_of, variables
from lagreg.kernel.axioms import AXIOMS
from lagreg.kernel.notation import ONE, Eq, Fn
from lagreg.kernel.terms import (
    BOOLEAN,
    INTEGER,
    REAL,
    Signature,
    Term,
    node,
    number,
    substitute,
    variable,
    widened,
)

_TACTICS = {
    "smooth_by_parts": "by_smooth_by_parts",
    "bounded_by_parts": "bounded_by_parts",
    "measurable_by_parts": "measurable_by_parts",
    "continuous_by_parts": "continuous_by_parts",
    "composed_by_parts": "composed_by_parts",
    "fubini": "by_fubini",
}


class Lemma(NamedTuple):
    """The label of a small lemma that a tactic proves."""

    subject: str
    parameters: tuple[Expr, ...]
    statement: Expr
    tactic: str
    arguments: tuple[Expr, ...] = ()

    def written(self, naming: Callable[[Any], str]) -> tuple[str, str]:
        """Its name, which no other lemma has, and its text."""
        binders, body, *words = readable(self.parameters, [self.statement, *self.arguments], naming)
        proof = " ".join([self.tactic, *(f"({word})" for word in words)])
        rest = f"{binders} :\n  {body}.\nProof. {proof}. Qed.\n"
        label = f"{self.subject}_{digest(rest)}"
        return label, f"Lemma {label} {rest}"


def _ordered(terms: frozenset[Term]) -> list[Term]:
    return sorted(terms, key=lambda x: (x.data, str(x.sort)))


def _by_parts(schema: str, formula: Term) -> Expr:
    parameters = (*primitives_of(formula), *variables(_ordered(formula.free)))
    return name(Lemma(schema, parameters, translated(formula), _TACTICS[schema]))(*parameters)


@remembered
def _unfolding(signature: Signature) -> Expr:
    """That a name equals its body, for all values of the parameters."""
    call, sort = node("call", *signature.parameters, data=signature), signature.sort
    parameters = variables(signature.parameters)
    plain = from_usual(signature.body, sort)
    own = Equation(sort, translated(call, sort), plain.left)
    if signature.recursive:
        everything = (*primitives_of(call), *parameters)
        statement = name("@eq")(type_of(sort), own.left, plain.right)
        lemma = Lemma("recursion", everything, usual(statement), "by_recursion", (defined_name(signature),))
        own = own._replace(reason=name(lemma)(*everything))
    plain = own.then(plain)
    if sort == INTEGER:
        plain = congruent(REAL, IZR, [plain]).then(wholeness(signature.body))
    return fun(parameters, plain.proof)


def _definition(call: Term, formula: Term) -> Expr:
    signature = call.data
    general = Eq(node("call", *signature.parameters, data=signature), signature.body)
    equation = instance(_unfolding(signature), signature.parameters, general, call.args)
    return name("@or_intror")(*map(translated, formula.args), equation)


# The places of the arguments that must be integers; for the last two, only if the range is that of a sum.
_WHOLE = {
    "discrete": (0, 1),
    "whole_power": (1,),
    "largest": (1,),
    "last_term": (1, 2),
    "last_coordinate": (0,),
    "independence": (0, 3),
    "coordinate": (0, 2),
    "finitely_many_values": (2,),
    "widening": (2, 3),
    "reindexing": (3,),
}


class _Pattern:
    """The arguments of an axiom with a variable for each term, as far as the axiom does not look at it."""

    def __init__(self, schema: str, values: Sequence[Any]) -> None:
        self.values: dict[Term, Term] = {}
        self.words = [schema]
        self.formula = AXIOMS[schema](*(self._general(schema, i, value) for i, value in enumerate(values)))

    def _variable(self, value: Term, keeps_sort: bool = False) -> Term:
        x = variable(f"a{len(self.values)}", value.sort if keeps_sort else widened(value.sort))
        self.values[x] = value
        return x

    def _law(self, law: Term) -> Term:
        self.words.append(law.op)
        if law.op not in ("product", "bind"):
            return node(law.op, *map(self._variable, law.args))
        first, x = law.args[1], variable("x", law.data[0].sort)
        is_toss = first.op == "bernoulli" and self.words[0] == "support"
        start = self._law(first) if is_toss else self._variable(first, keeps_sort=True)
        return node(law.op, self._variable(Fn(law.data, law.args[0]))(x), start, data=(x,))

    def _general(self, schema: str, place: int, value: Any) -> Any:
        if isinstance(value, tuple):
            self.words.append(value[0])
            return (value[0], *(self._variable(end, value[0] != "integral") for end in value[1:]))
        match schema, place:
            case "support" | "finite", 0:
                return self._law(value)
            case "constant", 2:
                return variable("like", value.sort)
            case "reindexing", 2 if value in (ONE, number(-1)):
                self.words.append("shifted" if value is ONE else "reversed")
                return value
            case "supremum", 2:
                return self._variable(value, next(iter(self.values)).sort[2] == INTEGER)
        return self._variable(value, place in _WHOLE.get(schema, ()) and "integral" not in self.words)


def _general(subject: str, bound: Sequence[Term], formula: Term) -> Expr:
    """The axiom for all values of its variables."""
    parameters = tuple(variables(bound))
    natural = name(f"ax_{subject}")(*parameters)
    lemma = Lemma(f"axiom_{subject}", parameters, usual(translated(formula)), "by_axiom", (natural,))
    return fun(parameters, from_usual(formula, BOOLEAN).carry(name(lemma)(*parameters)))


def axiom(formula: Term, schema: str, *values: Any) -> Expr:
    """The proof of `formula`, which the kernel made from the schema at these values."""
    if schema == "definition":
        return _definition(values[0], formula)
    if schema in _TACTICS:
        return _by_parts(schema, formula)
    pattern = _Pattern(schema, values)
    bound = list(pattern.values)
    general = _general("_".join(pattern.words), bound, pattern.formula)
    proof = instance(general, bound, pattern.formula, list(pattern.values.values()))
    return equal(substitute(pattern.formula, pattern.values), formula).carry(proof)
