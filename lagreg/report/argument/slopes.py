"""The prover's arguments from calculus: a function, its values at the ends, and the sign of a derivative."""

from collections.abc import Iterator

from lagreg.kernel.notation import ONE, ZERO, Not
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import REAL, Term, substitute, variable
from lagreg.kernel.theorems import Theorem
from lagreg.logic.normal import normal
from lagreg.logic.tidy import add, coefficient, negative, operands, subtract
from lagreg.report.argument.steps import CALCULUS, labels_beneath, since_labels
from lagreg.report.argument.words import Phrase, Words, listing
from lagreg.statements.writing import is_negative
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
        settings: list[Phrase] = [
            [Tex(f"{words.formula(values[x])} = {words.formula(unknowns[x])}")] for x in named
        ]
        yield line("This is used at ", *listing(settings), ".")


def _is_subtracted(term: Term) -> bool:
    """A ceiling is the negative of a floor."""
    share, rest = coefficient(term)
    return (share < 0) != (rest.op == "floor" and is_negative(rest.args[0]))


def _balanced(formula: Term) -> Term:
    """x > 1 for x − 1 > 0."""
    if formula.op == "not":
        return Not(_balanced(formula.args[0]))
    if formula.op != "le":
        return formula
    terms = operands("add", subtract(*formula.args[::-1]))
    below = list(filter(_is_subtracted, terms))
    return add(*map(negative, below)) <= add(*(each for each in terms if each not in below))


def _sign(relation: Term, weight: Term = ONE) -> str:
    """Of what stands against 0 in the relation, once that is divided by the weight, which is 1 or −1."""
    return ((">", "<") if relation.op == "not" else (r"\ge", r"\le"))[weight is not ONE] + " 0"


def _slope_line(label: Theorem, values: dict[Term, Term], words: Words) -> Line:
    def shown(term: Term) -> Tex:
        return words.formula(normal(substitute(term, values)))

    x, function = label.arguments[3]
    t = words.write.name(variable("!t", REAL))
    f = words.formula(variable("!f", ("function", REAL, REAL)))
    derivative = f + "'" * (1 + (label.arguments[1] == "concave")) + f"({shown(t)})"
    at_ends: dict[Term, str] = {}
    slopes: list[Phrase] = []
    for part in (each for each in since_labels(label) if each.rule == "label"):
        if part.arguments[1] == "value":
            end, value = part.arguments[3]
            at_ends[end] = "0" if shown(value) == "0" else f"{shown(value)} {_sign(part.conclusion)}"
        elif part.arguments[1] == "slope":
            low, high, weight, rate = part.arguments[3]
            sign = _sign(part.conclusion.args[0].args[-1], weight)
            between = Tex(f"{shown(low)} < {shown(t)} < {shown(high)}")
            slopes.append([Tex(f"{derivative} = {shown(substitute(rate, {x: t}))} {sign}"), " for ", between])
            # The kernel needs no step where the function vanishes term for term.
            at_ends |= {end: "0" for end in (low, high) if same(substitute(function, {x: end}), ZERO)}
    ends: list[Phrase] = [[Tex(rf"{f}\left({shown(end)}\right) = {value}")] for end, value in at_ends.items()]
    hypotheses = (_balanced(normal(substitute(each, values))) for each in label.hypotheses)
    conditions = words.supposing(sorted(hypotheses, key=lambda each: each.key))
    opening = ["If ", *conditions[1:], ", then "] if conditions else ["We have "]
    stated = Tex(f"{f}({shown(x)}) = {shown(function)} {_sign(label.conclusion)}")
    return line(*opening, stated, ", since ", *listing([*ends, *slopes]), ".")
