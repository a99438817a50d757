"""The state of a proof, in its author's notation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from lagreg.arithmetic.errors import InputError
from lagreg.claims import ledger
from lagreg.claims.breaking import Breach
from lagreg.claims.certificates import accepted_theorem
from lagreg.claims.record import Claim, Kind
from lagreg.claims.standing import INDUCTION, Known, Standing, is_short, parts_of
from lagreg.claims.values import Phrase, joined, signed_value, typeset_values
from lagreg.kernel.terms import BOOLEAN, Term
from lagreg.logic.normal import normal, unfolded
from lagreg.logic.tidy import operands
from lagreg.statements import forms
from lagreg.statements.writing import is_negative, size
from lagreg.tactics.context import ProofError
from lagreg.tactics.goals import opening
from lagreg.tactics.relations import relation_in
from lagreg.tactics.structure import Stopped
from lagreg.typesetting import html, terminal
from lagreg.typesetting.lines import Code, Line, Strong, Tex, line, listed
from lagreg.typesetting.notation import Notation

_SIGNS = {"le": r"\le", "lt": "<", "eq": "="}
_LONGEST = 600
_STYLE = "<style>.lagreg-state .inner {margin-left: 2em} .lagreg-state .line {margin: .3em 0}</style>"


def _labelled(label: Sequence[str], lines: list[Line]) -> Line:
    if len(lines) == 1:
        return line(*label, " ", *lines[0].parts, inner=lines[0].inner)
    return line(*label, inner=lines)


class ProofState(Standing):
    """It prints itself, also in a notebook. `case`, `facts` and `goal` are SymPy objects."""

    @cached_property
    def _notation(self) -> Notation:
        return Notation(*(fact for _, fact in self.facts), self.goal)

    def _formula(self, *terms: Term) -> Tex:
        written = self.write(*terms) if len(terms) == 1 else forms.And(*self.write.conditions(terms))
        return self._notation.formula(written)

    def _case(self, frame: tuple[Term, ...]) -> Phrase:
        """What one of the enclosing rules fixes and supposes."""
        variables = listed([self._formula(x) for x in frame if x.sort != BOOLEAN])
        if self.is_induction(frame):
            if half := self.halves.get(frame):
                name = "start" if half.op == "eq" else "step"
                return (f"the {name} of the induction, ", self._formula(half))
            return ("induction on ", *variables, " from ", self._formula(frame[1].args[0]))
        conditions = parts_of(*(each for each in frame if each.sort == BOOLEAN))
        supposed = (self._formula(*conditions),) if conditions else ()
        return ("any ", *variables, *[" with "] * bool(supposed), *supposed) if variables else supposed

    def _fact(self, number: int, known: Known) -> Line:
        origin = Strong(known.origin) if known.origin == INDUCTION else known.origin
        if (length := sum(map(size, known.formulas))) > _LONGEST:
            lines = [line(f"a formula of some {length} symbols")]
        else:
            lines = self._notation.lines(forms.And(*self.write.conditions(known.formulas)))
        if all(map(is_short, known.formulas)) and all(len(each.parts) == 1 for each in lines):
            lines = [line(*joined([each.parts for each in lines], ", "))]
        return _labelled(
            [f"[{number}] ", origin, *[" ", Code(known.source)] * bool(known.source), ":"], lines
        )

    def _reading(self, breach: Breach) -> Phrase:
        if not (relation := relation_in(self.shown_goal)):
            return ()
        left, right = (signed_value(breach.value(side)[0])[1] for side in relation[1:])
        return ("There it reads ", Tex(f"{left} {_SIGNS[relation.kind]} {right}"), ". ")

    def _numbered(self) -> dict[str, list[Term]]:
        """The facts as the rules see them."""
        return {
            f"[{number}]": operands(
                "and", *(unfolded(normal(x), self.context.unfolding) for x in known.formulas)
            )
            for number, known in enumerate(self.known, 1)
        }

    def _at_values(self, breach: Breach) -> Line:
        met = [number for number, facts in self._numbered().items() if all(map(breach.certainly, facts))]
        unsure = [number for number in self._numbered() if number not in met]
        scope = replace(self.claim, given=[fact for _, fact in self.facts], states=self.goal)
        values = typeset_values(scope, breach.instance)
        remarks = [
            *self._reading(breach),
            *(["These values meet ", *listed(met), ". "] if met else []),
            *(["They could not be checked in full against ", *listed(unsure), ". "] if unsure else []),
            *["The claim itself may still be true."] * (not self.is_about_the_claim),
        ]
        return line(Strong("This goal fails"), *[" at "] * bool(values), *values, ".", inner=[line(*remarks)])

    def _at_unknowns(self, breach: Breach) -> Line:
        # A ceiling is the negative of a floor.
        terms = [-x if x.op == "floor" and is_negative(*x.args) else x for x in breach.terms]
        values = [Tex(" ".join([self._formula(x), *signed_value(breach.value(x)[0])])) for x in terms]
        whole = {
            number: facts for number, facts in self._numbered().items() if set(facts) <= set(breach.facts)
        }
        parts = [x for x in breach.facts if not any(x in facts for facts in whole.values())]
        met = listed([*whole, *map(self._formula, parts)])
        remarks = [*self._reading(breach), *(["These numbers meet ", *met, ". "] if met else [])]
        inner = [line(*listed(values), "."), line(*remarks, "They need not be the true values.")]
        why = " The goal may be true, but it fails if its terms are just numbers, with"
        return line(Strong("A fact may be missing."), why, inner=inner)

    def _values(self) -> Iterator[Line]:
        if self.breach and not any(self.lemmas.values()):
            yield (self._at_values if self.breach.is_about_variables else self._at_unknowns)(self.breach)

    def _lemmas(self) -> Iterator[Line]:
        for lemma, proves in self.lemmas.items():
            if proves:
                rule = Code(f'apply(lagreg.claim("{lemma.id}"))')
                yield line(Strong("This goal follows"), " by ", rule, f": {lemma.title}.")
            else:
                yield line(Strong("Similar:"), " ", Code(lemma.id), f", {lemma.title}.", inner=lemma.lines)

    @property
    def headline(self) -> str:
        if isinstance(self.error, Stopped):
            return "the proof is complete" if self.is_finished else f"the proof is stopped at {self.place}"
        parts = self.error.args
        if (
            parts[1:] == (self.error.goal,) and not self.is_about_definedness
        ):  # the goal has a line of its own
            parts = (parts[0].removesuffix(": "),)
        return f"the proof breaks at {self.place}: {ProofError(*parts)}"

    @cached_property
    def lines(self) -> list[Line]:
        case = joined([self._case(frame) for frame in self.context.scope], "; ")
        facts = [self._fact(number, known) for number, known in enumerate(self.known, 1)]
        follows = isinstance(self.error, Stopped) and not self.open
        return [
            *([line(Strong("Case:"), " ", *case)] if case else []),
            line(Strong("Facts:"), *[" none"] * (not facts), inner=facts),
            _labelled(
                [Strong("Goal, which follows:" if follows else "Goal:")], self._notation.lines(self.goal)
            ),
            *self._notation.where(),
            *self._values(),
            *self._lemmas(),
        ]

    def __repr__(self) -> str:
        return terminal.document([line(self.headline), *self.lines], width=108)

    def _repr_html_(self) -> str:
        shown = html.document([line(f"{self.claim.id}: {self.headline}", inner=self.lines)])
        return f'{_STYLE}<div class="lagreg-state tex2jax_ignore mathjax_ignore">{shown}</div>'


def proof_state(claim: Claim | str | int, after: int | None = None) -> ProofState:
    """Where the proof breaks, meets a `stop()` or ends; or where it stands `after` so many of its rules."""
    claim = claim if isinstance(claim, Claim) else ledger.claim(claim)
    if claim.kind not in (Kind.STEP, Kind.RESULT):
        raise InputError(f"{claim.id} has no proof of its own: its kind is {claim.kind}")
    count = len(claim.by()) if claim.by else 0
    if after is not None and (type(after) is not int or not 0 <= after <= count):
        raise InputError(f"after={after!r}: it must be a whole number from 0 to {count}, the number of rules")
    rules = claim.rules if after is None else claim.rules[: len(claim.uses) + after]
    context, stopped = opening(claim)[0], Stopped()
    try:
        if after is None:
            accepted_theorem(claim)
        context.run(rules)
    except ProofError as error:
        return ProofState(claim, error)
    stopped.context, stopped.place = context, rules[-1].place if after else None
    return ProofState(claim, stopped, is_finished=after is None)
