"""A claim's certificate as one term of Coq. Coq has only to check its type."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lagreg.claims.certificates import theorems_beneath
from lagreg.claims.record import Claim
from lagreg.coq.axioms import Lemma, axiom
from lagreg.coq.equations import Equation, instance
from lagreg.coq.notation import from_usual
from lagreg.coq.polynomials import Reflection
from lagreg.coq.propagation import Untranslatable, supposed
from lagreg.coq.sameness import CONNECTIVES, equal, rewriting
from lagreg.coq.syntax import (
    Expr,
    NotExportable,
    checked,
    digest,
    fun,
    local,
    marked,
    name,
    step_around,
    text,
)
from lagreg.coq.terms import Overloaded, any_value, label_of, primitives_of, translated, type_text, variables
from lagreg.coq.vocabulary import Vocabulary, described, stated
from lagreg.kernel.terms import BOOLEAN, Rejected, Term, node, widened
from lagreg.kernel.theorems import Theorem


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

    step: tuple[Any, ...] = theorem.rule, *theorem.arguments
    match step:
        case "assume", _:
            return supposed(formula)
        case "label", premise, *_:
            return proof_of(premise)
        case "discharge", premise, *hypotheses:
            return _discharged(formula, proof_of(premise), hypotheses)
        case "generalise", premise, x:
            return fun(variables([x]), proof_of(premise))
        case "instantiate", premise, *values:
            return checked(_instantiated(premise.conclusion, proof_of(premise), values), translated(formula))
        case "deduce", _, *premises:
            return CONNECTIVES.deduction(formula, {p.conclusion: proof_of(p) for p in premises})
        case "rewrite", premise, _, *equations:
            change = rewriting(premise.conclusion, formula, list(map(equation, equations)))
            return change.carry(proof_of(premise))
        case "arithmetic", *summands:
            return checked(Reflection(equal).denial(summands), translated(formula))
        case "axiom", *values:
            return checked(axiom(formula, *values), translated(formula))
        case "oracle", source, _:
            raise NotExportable(f"it takes the word of the oracle {source}")
    raise Untranslatable


def proof_term(theorem: Theorem) -> Expr:
    """Its hypotheses are free in it. A step that repeats an earlier conclusion gets the earlier proof."""
    proofs: dict[Theorem, Expr] = {}
    earlier = defaultdict[Term, list[Theorem]](list)
    for step, place in theorems_beneath(theorem).items():
        if twin := next(
            (each for each in earlier[step.conclusion] if each.hypotheses <= step.hypotheses), None
        ):
            proofs[step] = proofs[twin]
            continue
        try:
            proof = _step(step, proofs.__getitem__)
        except (Untranslatable, Rejected):  # the verdict on a wrong step is left to Coq
            proof = checked(name("I"), translated(step.conclusion))
        proofs[step] = proof if proof.op in ("variable", "step") else marked(proof, int(place))
        earlier[step.conclusion].append(step)
    return proofs[theorem]


def _closed(claim: Claim, theorem: Theorem) -> tuple[Expr, list[Claim]]:
    """The claim's statement from those of the premises that its proof uses."""
    formula = claim.assertion.formula
    proof = proof_term(theorem)
    if theorem.conclusion is not formula:
        proof = CONNECTIVES.deduction(formula, {theorem.conclusion: proof})
    proof = from_usual(formula, BOOLEAN).reversed().carry(proof)
    premises = []
    for premise in claim.premises:
        if premise.states is not None and supposed(asserted := premise.assertion.formula) in proof.free:
            given = from_usual(asserted, BOOLEAN).carry(local(premise, stated(premise)))
            proof = fun([supposed(asserted)], proof)(given)
            premises.append(premise)
    return fun([local(premise, stated(premise)) for premise in premises], proof), premises


def _resolved(label: Overloaded) -> tuple[str, str]:
    """A name for it, and its definition. Under thousands of `let`s, Coq is slow to find a class."""
    kind = type_text(label.sort)
    word = f"{label.word}_{digest(kind)}"
    return word, f"Definition {word} : {kind} := {label.word}.\nStrategy expand [{word}].\n"


def with_lemmas(proof: Expr, vocabulary: Vocabulary, known: Mapping[Expr, str]) -> tuple[str, dict[str, str]]:
    """The text of a proof, and of the small lemmas that it uses. Its other variables get any value."""
    for x in sorted(proof.free.difference(known), key=lambda x: (label_of(x), x.args[0].data)):
        proof = fun([x], proof)(any_value(x.data.sort))
    lemmas: dict[str, str] = {}

    def naming(label: Any) -> str:
        if isinstance(label, Lemma):
            word, lemmas[word] = label.written(vocabulary.outside)
        elif isinstance(label, Overloaded):
            word, lemmas[word] = _resolved(label)
        else:
            word = vocabulary.outside(label)
        return word

    return text(proof, naming, known), lemmas


def exported(claim: Claim, theorem: Theorem, vocabulary: Vocabulary, title: str) -> Proof:
    """Raises `NotExportable` if the theorem rests on an oracle, or on what has no counterpart in Coq."""
    proof, premises = _closed(claim, theorem)
    if any(x.data == "hypothesis" for x in proof.free):
        raise NotExportable("it supposes what no premise asserts")
    spoken = (x for each in (claim, *premises) for x in primitives_of(each.assertion.formula))
    primitives = {x: f"p{i}" for i, x in enumerate(dict.fromkeys(spoken))}
    binders = "".join(f" ({word} : {x.args[0].data})" for x, word in primitives.items())
    statement = " ->\n  ".join(text(stated(c), vocabulary.outside, primitives) for c in (*premises, claim))
    term, lemmas = with_lemmas(proof, vocabulary, primitives)
    written = f"Lemma {title}{binders} :\n  {statement}.\nProof (\n{term}).\n"
    return Proof(written, lemmas, [premise.id for premise in premises], described(primitives))
