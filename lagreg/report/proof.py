"""An audit as a proof to read: definitions, what is taken as given, and each step with its argument."""

from collections.abc import Sequence
from dataclasses import dataclass

from lagreg.claims.chains import Audit, Link, costliest
from lagreg.claims.fidelity import CAVEAT, mark
from lagreg.claims.findings import Finding
from lagreg.claims.record import Claim, Kind
from lagreg.claims.values import DIGITS
from lagreg.claims.verdicts import Outcome
from lagreg.report.findings import concerns, mention
from lagreg.report.instances import LEGEND, instance_lines, slack_share
from lagreg.report.names import Origin, is_extension, is_users, label, origin
from lagreg.report.original import Copy
from lagreg.report.statements import entry, mark_line, reading_order
from lagreg.typesetting.lines import Code, Line, Ref, Strong, heading, line

_ORIGINS = {Origin.ADDED: "Added by us.", Origin.LIBRARY: "General mathematics."}
_MORE_TERMS = "The general mathematics beneath these is left out; ", Code("--all"), " defines that too."


def is_folded(step: Claim, audited: Claim) -> bool:
    """Whether a line is enough, since a referee has no text to hold the step against."""
    return not (step is audited or origin(step) is Origin.PAPER or is_extension(step) or is_users(step))


def _in_sight(terms: Sequence[Claim], users: Sequence[Claim]) -> list[Claim]:
    """Without those that only serve to build general mathematics, as pivots do for a determinant."""
    named = set()
    for claim in (*users, *terms):
        if claim in users or origin(claim) is not Origin.LIBRARY:
            claim.typeset(notation := claim.notation())
            named.update(notation.terms)
    return [term for term in terms if term in named or origin(term) is not Origin.LIBRARY]


def _named(claim: Claim) -> Ref:
    return Ref(label(claim), claim.id)


def _verdict(outcome: Outcome) -> list[str]:
    return [Strong(str(outcome.verdict).capitalize()), f"{outcome.on_whose_word}."]


def _section(title: str, lines: Sequence[Line]) -> list[Line]:
    return [heading(title, level=2), *lines] if lines else []


@dataclass(frozen=True)
class Proof:
    audit: Audit
    findings: Sequence[Finding]
    copy: Copy
    digits: int = DIGITS
    unfold: bool = False
    in_terminal: bool = False  # where ids are of use, and the eye lands on what comes last

    @property
    def _audited(self) -> Claim:
        return self.audit.links[-1].claim

    def _in_full(self, link: Link) -> bool:
        """A step that is in doubt is never folded away."""
        step, is_in_doubt = link.claim, self.audit.outcomes[link.claim].verdict not in ("proved", "defined")
        audited = self._audited
        is_asked_for = step is audited or (audited.kind is Kind.RESTATEMENT and step in audited.premises)
        if is_asked_for or is_in_doubt:
            return True
        return step.kind is not Kind.DEFINITION and (self.unfold or not is_folded(step, audited))

    def _id(self, claim: Claim) -> list[str]:
        return [" [", Code(claim.id), "]"] if self.in_terminal and claim.id != label(claim) else []

    def _brief(self, claim: Claim) -> Line:
        outcome = self.audit.outcomes.get(claim)
        verdict = [" ", *_verdict(outcome)] if outcome else []
        return line(_named(claim), ": ", claim.title, ".", *verdict, *self._id(claim))

    def _status(self, step: Claim) -> Line:
        marked = [part for each in mark_line(step) for part in (" ", *each.parts)]
        whose = [] if marked or is_users(step) else [" ", _ORIGINS.get(origin(step), "From the paper.")]
        return line(*_verdict(self.audit.outcomes[step]), *marked, *whose, *self._id(step))

    def _step(self, link: Link) -> list[Line]:
        step = link.claim
        lines = [self._status(step), *self.copy.lines(step)]
        lines += [line(Strong("Statement"), ":", inner=step.lines)] if step.lines else []
        is_explained = (found := mark(step)) and found.difference
        lines += [line(Strong("Note"), ": ", step.note)] if step.note and not is_explained else []
        lines += [line(*mention(finding)) for finding in self.findings if concerns(finding, step)]
        if step.kind is not Kind.DEFINITION:
            lines.append(line(Strong("Why"), ":", inner=self.audit.outcomes[step].check.argument))
        title = [_named(step), *[". ", step.title] * bool(step.title)]
        return [heading(*title, level=2), *lines, *instance_lines(link, self.digits)]

    def _opening(self, shown: Sequence[Link], has_terms: bool) -> list[Line]:
        notes = ["Each step comes after those that it uses."] * (len(shown) > 1)
        notes += ["The definitions are at the end."] * (has_terms and not self.in_terminal)
        notes += [LEGEND] * any(link.trial for link in shown)
        notes += [CAVEAT] * any(mark(link.claim) for link in shown)
        claim = self._audited
        summary = line(claim.title, ". " * bool(claim.title), *_verdict(self.audit.outcomes[claim]))
        return [heading("Audit of ", _named(claim)), summary, *[line(" ".join(notes))] * bool(notes)]

    def _closing(self) -> list[Line]:
        if not ((worst := costliest(self.audit.links)) and worst.loosest):
            return []
        share = slack_share(worst.loosest)
        words = f" loses most here, beyond the steps that it uses: its slack is {share} of its larger side."
        return _section("Where the bound is loosest", [line(_named(worst.claim), words)])

    def lines(self) -> list[Line]:
        shown = [link for link in self.audit.links if self._in_full(link)]
        steps = [link.claim for link in shown]
        folded = [c for c in self.audit.outcomes if c not in steps and c.kind is not Kind.DEFINITION]
        used = [*steps, *(premise for step in steps for premise in step.premises)]  # arguments quote these
        needed = [t for t in reading_order(used) if t.form and t not in steps and not t.form.spelling.inline]
        terms = needed if self.unfold else _in_sight(needed, used)
        entries = [each for term in terms for each in entry(term, Copy())]
        definitions = _section("Definitions", [*entries, *[line(*_MORE_TERMS)] * (terms != needed)])
        return [
            *self._opening(shown, bool(terms)),
            *definitions * self.in_terminal,
            *_section(
                "Taken as given, and not checked in this audit", [*map(self._brief, self.audit.granted)]
            ),
            *_section("Added steps and general facts, checked too", [*map(self._brief, folded)]),
            *(each for link in shown for each in self._step(link)),
            *self._closing(),
            *definitions * (not self.in_terminal),
        ]
