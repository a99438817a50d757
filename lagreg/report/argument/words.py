"""Formulas and reasons, as a reader meets them."""

from collections.abc import Sequence
from typing import Any

from lagreg.claims.record import Claim
from lagreg.kernel.terms import BOOLEAN, Term
from lagreg.logic.normal import normal
from lagreg.report.argument.folding import in_order
from lagreg.report.argument.steps import Reason, Step
from lagreg.report.names import Origin, label, origin
from lagreg.statements import forms
from lagreg.statements.writing import Writer, size
from lagreg.typesetting.letters import spelled, spelling_of
from lagreg.typesetting.lines import Line, Ref, Tex, listed

Phrase = list[str]
_LONGEST_VALUE = 40
_METHODS = {
    "induction hypothesis": "the induction hypothesis",
    "expand": "linearity",
    "simplify": "deciding each case distinction",
    "swap": "exchanging the order of summation or integration",
    "reindex": "a change of variable",
    "redraw": "independence",
    "peel": "splitting off the last term",
    "telescope": "telescoping",
    "integrate": "the fundamental theorem of calculus",
    "differentiate": "differentiating",
    "extensional": "comparing values",
    "bounded": "the meaning of a supremum or infimum",
    "largest": "the meaning of the largest index",
    "trigonometry": "the values of sin and cos",
    "dominate": "domination",
    "reduce": "monotonicity",
    "cases": "cases",
    "slope": "the calculus below",
}
_TERMWISE = {"sum": "summing", "integral": "integrating", "mean": "taking expectations"}
_KNOWN: dict[str, str] = {
    "exp above tangent": Tex(r"e^{x} \ge 1 + x"),
    "log below tangent": Tex(r"\log x \le x - 1"),
    "log between tangents": Tex(r"1 - 1/x \le \log x \le x - 1"),
    "subdivision": "interval arithmetic on a subdivision of the range",
}
_ORACLES = {
    "z3": "a step of algebra that is taken on the word of the program Z3",
    "prover": "a real inequality that is taken on the word of the prover",
    "independence": "independence, which is taken on trust for these laws",
    "measurability": "measurability, which is taken on trust",
}


def listing(phrases: Sequence[Phrase]) -> Phrase:
    """ "a, b and c", with semicolons if an item has a list in it."""
    has_list = any(part in (", ", " and ") for phrase in phrases[:-1] for part in phrase)
    joints = [*["; " if has_list else ", "] * (len(phrases) - 2), "; and " if has_list else " and "]
    return [
        part
        for joint, phrase in zip(["", *joints], phrases, strict=False)
        for part in (joint, *phrase)
        if part
    ]


def named(claim: Claim) -> Ref:
    """By the paper's number if it has one, and else by its title."""
    is_numbered = origin(claim) is Origin.PAPER and not claim.id.startswith("def-")
    return Ref(label(claim) if is_numbered or not claim.title else f"“{claim.title}”", claim.id)


class Words:
    """The letters are those of the claim's own statement, and stay the same throughout."""

    def __init__(self, claim: Claim, last: Step) -> None:
        stated = [claim, *claim.premises, *claim.definitions]
        written = [
            forms.expression(each)
            for one in stated
            for each in (one.statement, *one.given)
            if each is not None
        ]
        terms = [term for step in in_order(last) for part in (step.formulas, *step.scope) for term in part]
        self._own = set(claim.assertion.variables)
        self.write = Writer(*written, taken=self._own.union(*(term.free for term in terms)))
        self.notation = claim.notation()
        claim.typeset(self.notation)  # so that nothing is explained twice

    def formula(self, term: Term) -> Tex:
        return self.notation.formula(self.write(term))

    def statement(self, formulas: Sequence[Term]) -> list[Line]:
        return self.notation.lines(forms.And(*self.write.conditions(formulas)))

    def supposing(self, frame: Sequence[Term], verbs: tuple[str, str] = ("for", "if")) -> Phrase:
        """ "for 1 ≤ j ≤ n", "for any x", or "if x > 0"."""
        conditions = [normal(each) for each in frame if each.sort == BOOLEAN]
        conditions = [each for each in conditions if each.args]
        variables = [self.write.name(x, *conditions) for x in frame if x.sort != BOOLEAN]
        shown = [self.notation.formula(forms.And(*self.write.conditions(conditions)))] if conditions else []
        if not variables:
            return [f"{verbs[1]} ", *shown] if shown else []
        is_plain = (
            len(variables) == len(conditions) == 1 and size(conditions[0]) < 25 and conditions[0].op != "or"
        )
        if is_plain and verbs[0] == "for" and self._is_range(conditions[0], frame):
            return ["for ", *shown]
        return [
            f"{verbs[0]} any ",
            *listed(list(map(self.formula, variables))),
            *([" with ", *shown] * bool(shown)),
        ]

    def _is_range(self, condition: Term, frame: Sequence[Term]) -> bool:
        (x,) = (each for each in frame if each.sort != BOOLEAN)
        parts = condition.args if condition.op == "and" else [condition]
        return all(
            x in (part.args[0] if part.op == "not" else part).args and part.op != "call" for part in parts
        )

    def reasons(self, reasons: Sequence[Reason]) -> Phrase:
        """What may follow "by"."""
        phrases = [self._instance(each) for each in reasons if each.kind in ("use", "offer")]
        if definitions := [[named(each.subject)] for each in reasons if each.kind == "definition"]:
            phrases.append([f"the definition{'s' * bool(definitions[1:])} ", *listing(definitions)])
        for kind, subject, _ in reasons:
            if kind == "termwise":
                phrases.append([_TERMWISE[subject]])
            elif kind == "known" and not (
                subject == "log below tangent" and Reason(kind, "log between tangents") in reasons
            ):
                phrases.append([_KNOWN[subject]])
            elif kind == "oracle":
                phrases.append([_ORACLES.get(subject, f"a step that is taken on the word of {subject}")])
            elif kind in _METHODS:
                phrases.append([_METHODS[kind]])
        return listing([list(phrase) for phrase in dict.fromkeys(map(tuple, phrases))])

    def _instance(self, reason: Reason) -> Phrase:
        """A value that speaks of the letter that it replaces is not written as an equation."""
        settings: list[Phrase] = []
        for x, value in reason.values:
            letter = _letter(forms.symbol(x.data, x.sort))
            if size(value) <= _LONGEST_VALUE and (shown := self.formula(value)) != letter:
                clashes = x in value.free or x in self._own
                settings.append([shown, " for ", letter] if clashes else [Tex(f"{letter} = {shown}")])
        return [named(reason.subject), *([" with ", *listing(settings)] if settings else [])]


def _letter(symbol: Any) -> Tex:
    return Tex(spelling_of(symbol).latex or spelled(symbol.name))
