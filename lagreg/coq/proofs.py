"""A claim's certificate as one term of Coq. Coq has only to check its type."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from lagreg.claims.certificates import theorems_beneath
from lagreg.claims.record import Claim
from lagreg.coq.axioms import Lemma, axiom
from lagreg.coq.equations import Equation, instance
from lagreg.coq.notation import from_usual
from lagreg.coq.polynomials import Reflection
from lagreg.coq.propagation import Untranslatable, supposed
from lagreg.coq.sameness import CONNECTIVES, equal, rewriting
from lagreg.coq.syntax import Expr, NotExportable, checked, fun, local, marked, name, step_around, text
from lagreg.coq.terms import Primitive, any_value, primitives_of, translated, variables
from lagreg.coq.vocabulary import Vocabulary, described, stated
from lagreg.kernel.terms import BOOLEAN, Term, node, widened
from lagreg.kernel.theorems import Theorem

DEPTH = 200_000  # a proof is written by recursion, and may be as deep as it is long


@dataclass(frozen=True)
class Proof:
    """`text` proves, for all values of the primitives, that the premises' statements imply the claim's."""

    text: str
    lemmas: dict[str, str]  # the small ones that it uses, by name
    premises: list[str]  # their ids
    primitives: list[tuple[str, str]]

    def step_at(self, line: int, column: int) -> int | None:
        """The place in the certificate of the step that is written here. Lines count from 1."""
        return step_around(self.text, sum(map(len, self.text.splitlines(True)[: line - 1])) + column)


def _discharged(formula: Term, proof: Expr, hypotheses: Sequence[Term]) -> Expr:
    for i, hypothesis in reversed(list(enumerate(hypotheses))):
        rest = translated(node("or", *formula.args[i + 1 :]))
        proof = name("implying")(translated(hypothesis), rest, fun([supposed(hypothesis)], proof))
    return proof


def _instantiated(universal: Term, proof: Expr, values: Sequence[Term]) -> Expr:
    bound = []
    for _ in values:
        bound.append(universal.data[0])
        universal = universal.args[0]
    return instance(proof, bound, universal, values)


def _step(theorem: Theorem, proof_of: Callable[[Theorem], Expr]) -> Expr:
    formula = theorem.conclusion

    def equation(fact: Theorem) -> tuple[Term, Term, Equation]:
        left, right = fact.conclusion.args
        sort = widened(left.sort)
        return left, right, Equation(sort, translated(left, sort), translated(right, sort), proof_of(fact))

    match theorem.rule, *theorem.arguments:
        case "assume", _:
            return supposed(formula)
        case "discharge", premise, *hypotheses:
            return _discharged(formula, proof_of(premise), hypotheses)
        case "generalise", premise, x:
            return fun(variables([x]), proof_of(premise))
        case "instantiate", premise, *values:
            return checked(_instantiated(premise.conclusion, proof_of(premise), values), translated(formula))
        case "deduce", _, *premises:
            return CONNECTIVES.deduction(formula, [(p.conclusion, partial(proof_of, p)) for p in premises])
        case "rewrite", premise, _, *equations:
            return rewriting(premise.conclusion, formula, list(map(equation, equations))).carry(
                proof_of(premise)
            )
        case "arithmetic", *summands:
            return checked(Reflection(equal).denial(summands), translated(formula))
        case "axiom", *values:
            return checked(axiom(formula, *values), translated(formula))
        case "oracle", source, _:
            raise NotExportable(f"it takes the word of the oracle {source}")
    raise Untranslatable


class _Translation:
    """Each step when it is first needed. One that repeats an earlier conclusion has that proof."""

    def __init__(self, theorem: Theorem) -> None:
        self._places = theorems_beneath(theorem)
        self._proofs = defaultdict[Term, list[tuple[frozenset[Term], Expr]]](list)

    def proof_of(self, theorem: Theorem) -> Expr:
        for hypotheses, proof in self._proofs[theorem.conclusion]:
            if hypotheses <= theorem.hypotheses:
                return proof
        if theorem.rule == "label":
            return self.proof_of(theorem.arguments[0])
        try:
            proof = _step(theorem, self.proof_of)
        except Untranslatable:  # the verdict on a wrong step is left to Coq
            proof = checked(name("I"), translated(theorem.conclusion))
        proof = proof if proof.op in ("variable", "step") else marked(proof, int(self._places[theorem]))
        self._proofs[theorem.conclusion].append((theorem.hypotheses, proof))
        return proof


def _closed(claim: Claim, theorem: Theorem) -> tuple[Expr, list[Claim]]:
    """The claim's statement from those of the premises that its proof uses."""
    formula = claim.assertion.formula
    proof = _Translation(theorem).proof_of(theorem)
    if theorem.conclusion is not formula:
        proof = CONNECTIVES.deduction(formula, [(theorem.conclusion, lambda: proof)])
    proof = from_usual(formula, BOOLEAN).reversed().carry(proof)
    premises = []
    for premise in claim.premises:
        if premise.states is not None and supposed(asserted := premise.assertion.formula) in proof.free:
            given = from_usual(asserted, BOOLEAN).carry(local(premise, stated(premise)))
            proof = fun([supposed(asserted)], proof)(given)
            premises.append(premise)
    return fun([local(premise, stated(premise)) for premise in premises], proof), premises


def exported(claim: Claim, theorem: Theorem, vocabulary: Vocabulary, title: str) -> Proof:
    """Raises `NotExportable` if the theorem rests on an oracle, or on what has no counterpart in Coq."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(DEPTH)
    try:
        return _exported(claim, theorem, vocabulary, title)
    finally:
        sys.setrecursionlimit(limit)


def _exported(claim: Claim, theorem: Theorem, vocabulary: Vocabulary, title: str) -> Proof:
    proof, premises = _closed(claim, theorem)
    spoken = (x for each in (claim, *premises) for x in primitives_of(each.assertion.formula))
    primitives = {x: f"p{i}" for i, x in enumerate(dict.fromkeys(spoken))}
    if any(x.data == "hypothesis" for x in proof.free):
        raise NotExportable("it supposes what no premise asserts")
    for x in sorted(proof.free.difference(primitives), key=lambda x: (_label(x), x.args[0].data)):
        proof = fun([x], proof)(any_value(x.data.sort))  # nothing rests on its value
    lemmas: dict[str, str] = {}

    def naming(label: Any) -> str:
        if not isinstance(label, Lemma):
            return vocabulary.outside(label)
        word, lemmas[word] = label.written(vocabulary.outside)
        return word

    binders = "".join(f" ({word} : {x.args[0].data})" for x, word in primitives.items())
    statement = " ->\n  ".join(text(stated(each), naming, primitives) for each in (*premises, claim))
    written = f"Lemma {title}{binders} :\n  {statement}.\nProof (\n{text(proof, naming, primitives)}).\n"
    return Proof(written, lemmas, [premise.id for premise in premises], described(primitives))


def _label(x: Expr) -> str:
    return x.data.label if isinstance(x.data, Primitive) else str(x.data.data)
