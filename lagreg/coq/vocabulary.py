"""The names, definitions and statements of some claims, as Statements.v has them."""

from collections.abc import Iterable
from typing import Any

from lagreg.claims.record import Claim, Kind
from lagreg.coq.notation import usual
from lagreg.coq.readable import identifier, readable
from lagreg.coq.syntax import Expr, fun, local, name, rewritten
from lagreg.coq.terms import any_value, defined_name, primitives_of, translated, type_of, variables
from lagreg.kernel.notation import TRUE, And, ForAll, Implies
from lagreg.kernel.terms import Signature, Term, subterms
from lagreg.logic.names import Name


def stated(claim: Claim) -> Expr:
    """A claim's statement, by its name."""
    return name(claim)(*primitives_of(claim.assertion.formula))


def _with_named_proviso(claim: Claim) -> Term:
    """So that a result reads as it is printed. Coq sees through the name."""
    assertion = claim.assertion
    if claim.kind is not Kind.RESULT or (proviso := assertion.proviso) is TRUE:
        return assertion.formula
    parameters = tuple(x for x in assertion.variables if x in proviso.free)
    named = Name(f"defined {claim.id}", parameters, lambda: proviso, is_domain=True)(*parameters)
    return ForAll(assertion.variables, Implies(assertion.hypothesis, And(assertion.conclusion, named)))


class Vocabulary:
    def __init__(self, claims: Iterable[Claim]) -> None:
        self.signatures: list[Signature] = []  # each after those that it speaks of
        self._names: dict[Signature | Claim, str] = {}
        self._taken: set[str] = set()
        self._shown: dict[Claim, Term] = {}
        for claim in claims:
            self._christen(claim, f"{claim.id}_statement")
            self._shown[claim] = _with_named_proviso(claim)
            self.include(self._shown[claim])

    def _christen(self, owner: Signature | Claim, words: str) -> None:
        self._names[owner] = identifier(words.replace("'", "_"), self._taken.__contains__, "_")
        self._taken.add(self._names[owner])

    def include(self, *terms: Term) -> None:
        """Adds the definitions beneath these terms."""
        for part in subterms(*terms):
            if part.op == "call" and part.data.read_body and part.data not in self._names:
                self._christen(part.data, part.data.name)
                self.include(part.data.body)
                self.signatures.append(part.data)

    def name(self, signature: Signature) -> str:
        return self._names[signature]

    def statement_name(self, claim: Claim) -> str:
        return self._names[claim]

    def _inside(self, label: Any) -> str:
        return self._names[label] if isinstance(label, Signature | Claim) else str(label)

    def outside(self, label: Any) -> str:
        """The text of a global, in a file that does not import the statements."""
        return f"Statements.{self._names[label]}" if isinstance(label, Signature | Claim) else str(label)

    def primitives(self, claim: Claim) -> list[tuple[str, str]]:
        return described(primitives_of(claim.assertion.formula))

    def statement(self, claim: Claim) -> str:
        formula = claim.assertion.formula
        return self._definition(
            claim, list(primitives_of(formula)), translated(self._shown[claim]), type_of(formula.sort)
        )

    def definition(self, signature: Signature) -> str:
        primitives, parameters = (
            list(primitives_of(signature.body, signature)),
            variables(signature.parameters),
        )
        body = translated(signature.body, signature.sort)
        if not signature.recursive:
            return self._definition(signature, primitives + parameters, body, type_of(signature.sort))
        sorts = [x.sort for x in signature.parameters]
        kind = type_of(("function", signature.sort, *sorts))
        itself, whole = local(signature.name, kind), defined_name(signature)
        step = fun([itself, *parameters], rewritten(body, lambda part: itself if part is whole else None))
        default = any_value(("function", signature.sort, *sorts[1:]))
        return self._definition(signature, primitives, name("Recursive")(default, step), kind)

    def _definition(self, owner: Signature | Claim, parameters: list[Expr], body: Expr, kind: Expr) -> str:
        binders, written = readable(parameters, [usual(body)], self._inside)
        return f"Definition {self._names[owner]} {binders}".rstrip() + f" : {kind.data} :=\n  {written}."


def described(primitives: Iterable[Expr]) -> list[tuple[str, str]]:
    """The name and the type of each."""
    return [(identifier(x.data.label, lambda _: False), x.args[0].data) for x in primitives]
