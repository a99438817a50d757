"""The prover's arguments from calculus: a function, its values at the ends, and the sign of a derivative."""

from collections.abc import Iterator

from lagreg.kernel.notation import ONE, Not
from lagreg.kernel.terms import REAL, Term, substitute, variable
from lagreg.kernel.theorems import Theorem
from lagreg.logic.normal import normal
from lagreg.logic.tidy import add, coefficient, negative, operands, subtract
from lagreg.report.argument.steps import CALCULUS, labels_beneath, since_labels
from lagreg.report.argument.words import Phrase, Words, listing
from lagreg.typesetting.lines import Line, Tex, line


def slope_lines(prover: Theorem, words: Words) -> Iterator[Line]:
    """Each is a statement by itself, with the conditions that its theorem has."""
    unknowns = dict(zip(*prover.arguments[3:], strict=True))
    arguments = [each for each in labels_beneath(prover) if each.arguments[1] in CALCULUS]
    moving = {each.arguments[3][0] for each in arguments}
    values = {x: term for x, term in unknowns.items() if x not in moving or term.op == "variable"}
    for x in sorted(
        {x for each in arguments for part in (each.conclusion, *each.hypotheses) for x in part.free}
        - values.keys(),
        key=lambda x: x.data,
    ):
        values[x] = words.write.name(variable(f"!{x.data}", REAL))
    for each in arguments:
        yield _slope_line(each, values, words)
    if named := [x for x in unknowns if x in moving and values[x] is not unknowns[x]]:
        settings = [[Tex(f"{words.formula(values[x])} = {words.formula(unknowns[x])}")] for x in named]
        yield line("This is used at ", *listing(settings), ".")


def _balanced(formula: Term) -> Term:
    """x > 1 for x − 1 > 0."""
    if formula.op == "not":
        return Not(_balanced(formula.args[0]))
    if formula.op != "le":
        return formula
    terms = operands("add", subtract(*formula.args[::-1]))
    below = [each for each in terms if coefficient(each)[0] < 0]
    return add(*map(negative, below)) <= add(*(each for each in terms if each not in below))


def _slope_line(label: Theorem, values: dict[Term, Term], words: Words) -> Line:
    def here(term: Term) -> Term:
        return normal(substitute(term, values))

    def shown(term: Term) -> Tex:
        return words.formula(here(term))

    def sign(relation: Term, weight: Term = ONE) -> str:
        signs = (">", "<") if relation.op == "not" else (r"\ge", r"\le")
        return signs[weight is not ONE] + " 0"

    x, function = label.arguments[3]
    f, t = (
        words.write.name(variable(name, sort))
        for name, sort in (("!f", ("function", REAL, REAL)), ("!t", REAL))
    )
    name, point, primes = shown(f), shown(t), "'" * (1 + (label.arguments[1] == "concave"))
    facts: list[Phrase] = []
    for part in (each for each in since_labels(label) if each.rule == "label"):
        if part.arguments[1] == "value":
            end, value = part.arguments[3]
            more = "" if shown(value) == "0" else f" {sign(part.conclusion)}"
            facts.append([Tex(rf"{name}\left({shown(end)}\right) = {shown(value)}{more}")])
        elif part.arguments[1] == "slope":
            low, high, weight, rate = part.arguments[3]
            signed = f"{name}{primes}({point}) = {shown(substitute(rate, {x: t}))} {sign(part.conclusion.args[0].args[-1], weight)}"
            facts.append([Tex(signed), " for ", Tex(f"{shown(low)} < {point} < {shown(high)}")])
    conditions = words.supposing(
        sorted((_balanced(here(each)) for each in label.hypotheses), key=lambda each: each.key)
    )
    stated = Tex(f"{name}({shown(x)}) = {shown(function)} {sign(label.conclusion)}")
    opening = ["If ", *conditions[1:], ", then "] if conditions else ["We have "]
    return line(*opening, stated, ", since ", *listing(facts), ".")
