"""Theorems.v, which joins each claim's lemma to the theorems of its premises, and Assumptions.v."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lagreg.claims.record import Claim
from lagreg.coq.library import needed_by
from lagreg.coq.proofs import Proof
from lagreg.coq.readable import identifier
from lagreg.coq.statements import caption, in_reading_order
from lagreg.coq.vocabulary import Vocabulary

Parameter = tuple[str, str]  # the name and the type of a notion with no definition


class Theorem(NamedTuple):
    name: str
    parameters: Sequence[Parameter]
    citations: Sequence[Claim]
    text: str = ""


def title(claim: Claim, vocabulary: Vocabulary, ending: str) -> str:
    """The name of its statement with another ending, so that no two claims have the same."""
    stem, _, mark = vocabulary.statement_name(claim).rpartition("_statement")
    return f"{stem}_{ending}{mark}"


def _applied(head: str, parameters: Iterable[Parameter], *arguments: str) -> str:
    return " ".join([head, *(name for name, _ in parameters), *arguments])


class Theorems(dict[Claim, Theorem]):
    """Each is added after those of its premises. Its type names only what Statements.v defines."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._modules = vocabulary, set[str]()

    def add(self, claim: Claim, module: str, lemma: Proof) -> None:
        self._modules.add(module)
        used = [each for each in claim.premises if each.states is not None and each.id in lemma.premises]
        head = f"{module}.{title(claim, self._vocabulary, 'follows')}"
        proof = _applied(head, lemma.primitives, *map(self._proof, used))
        theorem = self._resting_on(used, title(claim, self._vocabulary, "holds"), lemma.primitives)
        self[claim] = self._written(theorem, claim, [claim], proof)

    def restate(self, claim: Claim, restated: Sequence[Claim]) -> None:
        *others, proof = map(self._proof, restated)
        for other in reversed(others):
            proof = f"(Logic.conj {other} {proof})"
        name = identifier(f"{claim.id}_restated", {theorem.name for theorem in self.values()}.__contains__)
        self[claim] = self._written(self._resting_on(restated, name, []), claim, restated, proof)

    def _resting_on(self, used: Sequence[Claim], name: str, own: Sequence[Parameter]) -> Theorem:
        cited = {each for c in used for each in ([c] if c.is_cited else self[c].citations)}
        inherited = (self._vocabulary.primitives(c) if c.is_cited else self[c].parameters for c in used)
        return Theorem(name, sorted({*own}.union(*inherited)), sorted(cited, key=self._proof))

    def _proof(self, claim: Claim) -> str:
        """Inside a proof, the hypothesis for a citation bears the name of its statement."""
        if claim.is_cited:
            return self._vocabulary.statement_name(claim)
        name, parameters, citations, _ = self[claim]
        return f"({_applied(f'Theorems.{name}', parameters, *map(self._proof, citations))})"

    def _stated(self, claim: Claim) -> str:
        name = self._vocabulary.statement_name(claim)
        return _applied(f"Statements.{name}", self._vocabulary.primitives(claim))

    def _written(self, theorem: Theorem, claim: Claim, stated: Sequence[Claim], proof: str) -> Theorem:
        supposing = "".join(f"intro {self._proof(citation)}. " for citation in theorem.citations)
        lines = [
            caption(claim),
            " ".join(["Theorem", theorem.name, *(f"({x} : {sort})" for x, sort in theorem.parameters), ":"]),
            *(f"  {self._stated(citation)} ->" for citation in theorem.citations),
            "  " + " /\\ ".join(map(self._stated, stated)) + ".",
            f"Proof. {supposing}exact ({proof}). Qed.",
        ]
        return theorem._replace(text="\n".join(lines))

    @property
    def file(self) -> str:
        sorts = " ".join(sort for theorem in self.values() for _, sort in theorem.parameters)
        header = [
            "(** Each statement, given the citations beneath it. Premises come first. *)\n",
            f"From Lagreg Require Import {' '.join(needed_by(sorts))}.",
            *(f"From Lagreg Require {module}." for module in ["Statements", *sorted(self._modules)]),
        ]
        return "\n\n".join(["\n".join(header), *(theorem.text for theorem in self.values())])

    def assumptions_file(self, shown: Iterable[Claim]) -> str:
        """One `Print Assumptions` for all, since each goes through every proof beneath it."""
        checks = [f"Check Theorems.{self[claim].name}." for claim in in_reading_order([*shown])]
        each = [f"  let _ := Theorems.{theorem.name} in" for theorem in self.values()]
        return "\n".join(
            [
                "(** Prints what is proved, and the axioms on which any of the theorems rests. *)\n",
                "From Lagreg Require Theorems.\n",
                *checks,
                "\nDefinition everything : True :=",
                *each,
                "  I.\n\nPrint Assumptions everything.",
            ]
        )
