"""Formulas and reasons, as a reader meets them."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from lagreg.claims.record import Claim
from lagreg.kernel.notation import TRUE, Eq
from lagreg.kernel.terms import BOOLEAN, INTEGER, REAL, Term, node, variable
from lagreg.logic.normal import normal
from lagreg.report.argument.folding import in_order
from lagreg.report.argument.steps import Reason, Step
from lagreg.report.names import Origin, label, origin
from lagreg.statements import forms
from lagreg.statements.writing import Writer, has_huge_power, size
from lagreg.typesetting.lines import Line, Ref, Tex, listed
from lagreg.typesetting.notation import Notation
from lagreg.typesetting.substitution import free, substituted

Phrase = list[str]
_LONGEST_VALUE, _MOST_USES, _LONGEST_NAME = 24, 3, 48
_METHODS = {
    "induction hypothesis": "the induction hypothesis",
    "expand": "linearity",
    "swap": "an exchange of order",
    "reindex": "a change of variable",
    "redraw": "independence",
    "peel": "splitting off the last term",
    "telescope": "telescoping",
    "integrate": "the fundamental theorem of calculus",
    "differentiate": "differentiating",
    "extensional": "comparing values",
    "sup": "the definition of a supremum",
    "inf": "the definition of an infimum",
    "largest": "the definition of the largest index",
    "trigonometry": "the values of sin and cos",
    "dominate": "domination",
    "reduce": "monotonicity",
    "slope": "calculus",
}
_INEQUALITIES = {
    "exp above tangent": r"e^{{{0}}} \ge 1 + {0}",
    "log below tangent": r"\log {0} \le {0} - 1",
    "log between tangents": r"1 - 1/{0} \le \log {0} \le {0} - 1",
}
_ORACLES = {
    "z3": "a step of algebra that is taken on the word of the program Z3",
    "prover": "a real inequality that is taken on the word of our search",
    "independence": "a use of independence that is taken on trust",
    "measurability": "a measurability that is taken on trust",
}


def on_trust(oracle: str) -> str:
    return _ORACLES.get(oracle, f"a step that is taken on the word of {oracle}")


def listing(phrases: Sequence[Phrase]) -> Phrase:
    """The parts of "a, b and c", with semicolons if an item has a list in it."""
    has_list = any(part in (", ", " and ", ", and ") for phrase in phrases[:-1] for part in phrase)
    joints = ["", *["; " if has_list else ", "] * (len(phrases) - 2), "; and " if has_list else " and "]
    return [part for joint, phrase in zip(joints, phrases, strict=False) for part in (joint, *phrase) if part]


def named(claim: Claim) -> Ref:
    """By the paper's number if it has one, and else by its title."""
    is_numbered = origin(claim) is Origin.PAPER and not claim.id.startswith("def-")
    return Ref(label(claim) if is_numbered or not claim.title else f"“{claim.title}”", claim.id)


def _plain_range(condition: Term) -> Term:
    """j = 1 for 1 ≤ j ≤ 1, the range of a sum with one term."""
    if condition.op == "or":
        return node("or", *map(_plain_range, condition.args))
    first, second = condition.args if condition.op == "and" and len(condition.args) == 2 else (TRUE, TRUE)
    return (
        Eq(*second.args) if first.op == second.op == "le" and first.args == second.args[::-1] else condition
    )


class Words:
    """The letters are those of the claim's own statement, and stay the same throughout."""

    def __init__(self, claim: Claim, last: Step) -> None:
        steps = in_order(last)
        self._own = set(claim.assertion.variables)
        terms = [term for step in steps for part in (step.formulas, *step.scope) for term in part]
        self.write = Writer(self._own, terms)
        for each in (claim, *claim.premises, *claim.definitions):
            self.write.learn(each.statement, *map(forms.expression, each.given))
        for step in (each for each in steps if not any(map(has_huge_power, each.formulas))):
            for _, premise, values in (each for each in step.reasons if each.kind == step.kind == "use"):
                settings = {x.data: self.write(value) for x, value in values}
                chosen = {x: settings[x.name] for x in free(premise.statement) if x.name in settings}
                self.write.learn(substituted(premise.statement, chosen))
        self._met: set[Claim] = set()
        self.notation = claim.notation()
        claim.typeset(self.notation)  # so that nothing is explained twice

    def formula(self, term: Term) -> Tex:
        return self.notation.formula(self.write(term))

    def statement(self, formulas: Sequence[Term]) -> list[Line]:
        return self.notation.lines(forms.And(*self.write.conditions(formulas)))

    def supposing(self, frame: Sequence[Term], verbs: tuple[str, str] = ("for", "if")) -> Phrase:
        """Such as "for 1 ≤ j ≤ n", "for any x with f(x) > 0", or "if x > 0"."""
        conditions = [
            _plain_range(each) for each in frame if each.sort == BOOLEAN and normal(each) is not TRUE
        ]
        variables = [self.formula(self.write.name(x, *conditions)) for x in frame if x.sort != BOOLEAN]
        shown = [self.notation.formula(forms.And(*self.write.conditions(conditions)))] if conditions else []
        if not variables:
            return [f"{verbs[1]} ", *shown] if shown else []
        ranging = rf"(?:^|\\le |< ){re.escape(variables[0])} (?:\\in|\\le|\\ge|<|>) "
        if len(variables) == len(shown) == 1 and re.search(ranging, shown[0]) and r"\text" not in shown[0]:
            return [f"{verbs[0]} ", *shown]
        return [f"{verbs[0]} any ", *listed(variables), *([" with ", *shown] if shown else [])]

    def reasons(self, step: Step) -> list[Phrase]:
        """What may follow "by". A definition is named again only where no line is to be pointed to."""
        reasons = [
            x for x in step.reasons if not (step.uses and x.kind == "definition" and x.subject in self._met)
        ]
        return [list(phrase) for phrase in dict.fromkeys(map(tuple, self._phrases(reasons)))]

    def totalling(self, step: Step) -> Phrase:
        """Such as "summing over j". A letter that no line has introduced is not named."""
        frames = {frame for each in step.uses for frame in each.scope}
        ways = {}
        for frame in filter(None, step.values_of("termwise")):
            (x, guard), verb = (*frame, TRUE)[:2], "summing" if frame[0].sort == INTEGER else "integrating"
            verb = "taking expectations" if guard.op == "support" else verb
            way = [f"{verb} over ", self.formula(x)] if frame in frames else ["term by term"]
            ways[tuple(way)] = way
        return listing(list(ways.values()))

    def _phrases(self, reasons: Sequence[Reason]) -> Iterator[Phrase]:
        for n, start, *_ in (each.values for each in reasons if each.kind == "induction" and each.values):
            yield ["induction on ", self.formula(n), " from ", self.formula(start.args[0])]
        for premise in dict.fromkeys(each.subject for each in reasons if each.kind == "use"):
            yield self._premise(premise, [each.values for each in reasons if each[:2] == ("use", premise)])
        yield from ([_METHODS[each.kind]] for each in reasons if each.kind in _METHODS)
        definitions = list(dict.fromkeys(each.subject for each in reasons if each.kind == "definition"))
        if definitions:
            yield [
                f"the definition{'s' * bool(definitions[1:])} of ",
                *listing([*map(self._term, definitions)]),
            ]
        for name in dict.fromkeys(each.subject for each in reasons if each.kind == "known"):
            yield self._known(name, [each.values for each in reasons if each[:2] == ("known", name)])
        yield from ([on_trust(each.subject)] for each in reasons if each.kind == "oracle")

    def _term(self, definition: Claim) -> Phrase:
        term = [Notation().term(definition)]
        shown = ["“", *term, "”"] if issubclass(definition.form, forms.Formula) else term
        number = definition not in self._met and re.match(r"\(\d+\)", label(definition))
        self._met.add(definition)
        return [*shown, " in ", Ref(number[0], definition.id)] if number else [*shown]

    def _name(self, premise: Claim) -> Ref:
        """A long title is given in full only once."""
        name, is_new = named(premise), premise not in self._met
        self._met.add(premise)
        return name if is_new else Ref(textwrap.shorten(name, _LONGEST_NAME, placeholder=" …”"), premise.id)

    def _known(self, name: str, values: list[tuple[Term, ...]]) -> Phrase:
        if name not in _INEQUALITIES:
            return ["interval arithmetic on a subdivision of the range"]
        points = list(dict.fromkeys(point for each in values for point in each))
        if len(points) == 1 and points[0].op == "variable":
            return ["the inequality ", Tex(_INEQUALITIES[name].format(self.formula(points[0])))]
        letter = self.formula(variable("!known", REAL))
        general = ["the inequality ", Tex(_INEQUALITIES[name].format(letter))]
        if not all(values) or points[2:] or sum(map(size, points)) > _LONGEST_VALUE:
            return general
        return [*general, " at ", *listed([Tex(f"{letter} = {self.formula(point)}") for point in points])]

    def _premise(self, premise: Claim, uses: list[tuple[tuple[Term, Term], ...]]) -> Phrase:
        name = self._name(premise)
        if len(uses) > _MOST_USES:
            return [name, f" at {len(uses)} sets of values"]
        each = [self._settings(values) or ["as it stands"] * (len(uses) > 1) for values in uses]
        return [
            name,
            *[" "] * bool(each[0]),
            *each[0],
            *(x for more in each[1:] for x in (", and ", *more)),
        ]

    def _settings(self, values: Sequence[tuple[Term, Term]]) -> Phrase:
        """A letter that has a meaning here too is not set equal to anything."""
        settings: list[Phrase] = []
        long: list[str] = []
        for x, value in values:
            letter = Notation().formula(forms.symbol(x.data, x.sort))
            if size(value) > _LONGEST_VALUE:
                long.append(letter)
            elif (shown := self.formula(value)) != letter:
                clashes = x in value.free or x in self._own
                settings.append([shown, " for ", letter] if clashes else [Tex(f"{letter} = {shown}")])
        settings += [["suitable " if long[1:] else "a suitable ", *listed(long)]] if long else []
        return ["with ", *listing(settings)] if settings else []
