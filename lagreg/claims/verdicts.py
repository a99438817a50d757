"""From the check of a claim and the verdicts of its premises to its own verdict."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from lagreg.arithmetic.notebook import html_table
from lagreg.claims.checks import ENOUGH_CASES, Check, promises_a_proof
from lagreg.claims.fidelity import CAVEAT, mark, mark_fields
from lagreg.claims.ids import named
from lagreg.claims.record import Claim, Kind
from lagreg.evidence.values import Truth
from lagreg.statements.text import as_text


class Verdict(StrEnum):
    """From the weakest up."""

    REFUTED = "refuted"
    UNDECIDED = "undecided"
    REMARK = "remark"
    TESTED = "tested"
    PROVED = "proved"
    CITED = "cited"
    DEFINED = "defined"


def _proof_is_lost(claim: Claim, check: Check) -> bool:
    return bool(check.gap) and promises_a_proof(claim)


def _weakest(verdicts: Sequence[Verdict]) -> Verdict:
    return min(verdicts, key=list(Verdict).index, default=Verdict.DEFINED)


def _caveat(claims: Iterable[Claim]) -> str:
    return f"<p>{CAVEAT}</p>" if any(map(mark, claims)) else ""


@dataclass(frozen=True, repr=False)
class Outcome:
    claim: Claim
    check: Check
    verdict: Verdict
    cites: tuple[str, ...]  # the cited results that it rests on, at any depth
    problems: tuple[str, ...]  # whatever is not as the claim expects
    reason: str | None = None  # why a statement is not proved
    oracles: tuple[str, ...] = ()  # the programs whose word it takes, at any depth

    @property
    def fails(self) -> bool:
        """Whether something is wrong, and not merely open."""
        is_open = self.verdict is Verdict.UNDECIDED and not self.check.evidence.counterexample
        return bool(self.problems) and (not is_open or _proof_is_lost(self.claim, self.check))

    @property
    def on_whose_word(self) -> str:
        return f", by the oracle {' and '.join(self.oracles)}" if self.oracles else ""

    def __repr__(self) -> str:
        summary = f"{self.claim.id}: {self.verdict} ({self.check.evidence.total} informative cases)"
        if found := mark(self.claim):
            summary += f"; against the paper: {found.fidelity}"
        return "\n".join([summary + self.on_whose_word, *self.problems])

    def _repr_html_(self) -> str:
        rows = [
            ("claim", self.claim.title),
            ("statement", self.claim.text),
            *mark_fields(self.claim).items(),
            ("informative cases", self.check.evidence.total),
            ("cites", ", ".join(self.cites)),
            ("oracles", ", ".join(self.oracles)),
            *(("problem", problem) for problem in self.problems),
        ]
        return html_table([row for row in rows if row[1]], [self.claim.id, self.verdict]) + _caveat(
            [self.claim]
        )


class Outcomes(dict[Claim, Outcome]):
    """A dict that also takes a claim's id for a key, and shows in a notebook as a table."""

    def __missing__(self, name: object) -> Outcome:
        by_id = {claim.id: outcome for claim, outcome in self.items()}
        if isinstance(name, Claim) or not (id := named(name, list(by_id))):
            raise KeyError(name)
        return by_id[id]

    def _repr_html_(self) -> str:
        rows = [
            (
                claim.id,
                claim.title,
                outcome.verdict + outcome.on_whose_word,
                *(cell or "" for cell in mark_fields(claim).values()),
                outcome.check.evidence.total,
                "\n".join(outcome.problems),
            )
            for claim, outcome in self.items()
        ]
        header = ["id", "claim", "verdict", "fidelity", "difference", "informative cases", "problems"]
        return html_table(rows, header) + _caveat(self)


def replay_command(claim: Claim, check: Check, options: Sequence[str] = ()) -> list[str]:
    """An instance that can be typed is evaluated directly; any other is found again by the same search."""
    replay = check.evidence.replay
    audited = check.evidence.audited or [claim.id]
    if replay is None:
        return [
            "lagreg",
            "verify",
            claim.id,
            *options,
            *["--profile", check.profile] * (check.profile != "standard"),
        ]
    return [
        "lagreg",
        "audit",
        *audited,
        *(w for pair in replay.items() for w in ("--at", "=".join(pair))),
        *options,
    ]


def counterexample_text(claim: Claim, check: Check, options: Sequence[str] = ()) -> str:
    """The failing instance, both sides there, and a command that replays it."""
    found = check.evidence.counterexample
    assert found is not None
    lines = [
        "at " + (", ".join(f"{name} = {value}" for name, value in found.shown.items()) or "its only instance")
    ]
    for part, reading in zip(claim.parts, found.readings, strict=True):
        if reading.truth is Truth.FALSE:
            sides = (
                f"left side {reading.lhs.text(20)}, right side {reading.rhs.text(20)}"
                if reading.lhs and reading.rhs
                else reading.note
            )
            lines.append(f"{as_text(part.written)} fails" + (f": {sides}" if sides else ""))
    if not any(reading.certified for reading in found.failing):
        lines.append("this is not certain: it rests on an estimate, or on a hypothesis taken on trust")
    return "\n".join([*lines, f"replay: {shlex.join(replay_command(claim, check, options))}"])


def _own_verdict(claim: Claim, check: Check, premises: Sequence[Verdict]) -> Verdict:
    evidence = check.evidence
    if claim.kind is Kind.REMARK:
        return Verdict.REMARK
    if claim.kind is Kind.RESTATEMENT:
        return _weakest(premises)
    if evidence.counterexample:
        certain = evidence.counterexample.refutes and claim.kind is not Kind.DEFINITION
        return Verdict.REFUTED if certain else Verdict.UNDECIDED
    if claim.kind is Kind.DEFINITION:
        compared = evidence.total > 0 or not claim.instances
        return Verdict.DEFINED if check.gap is None and compared else Verdict.UNDECIDED
    weakest = _weakest([*premises, Verdict.PROVED])
    if claim.kind is Kind.MISTAKE or weakest not in (Verdict.PROVED, Verdict.TESTED):
        return Verdict.UNDECIDED
    if check.gap is None and evidence.total >= (1 if claim.kind is Kind.STEP else ENOUGH_CASES):
        return weakest
    if evidence.total < ENOUGH_CASES:
        return Verdict.UNDECIDED
    return Verdict.CITED if claim.kind is Kind.CITED else Verdict.TESTED


def _lack_of_instances(claim: Claim, check: Check) -> str:
    evidence = check.evidence
    is_proved = check.gap is None and claim.kind in (Kind.STEP, Kind.RESULT)
    if check.is_vacuous:
        return "the proof is complete, but it says nothing, since the hypotheses contradict each other"
    if not evidence.met and (evidence.obstacle or is_proved):
        lack = "no instance was found that meets the hypotheses, which may contradict each other"
    elif not is_proved:
        lack = f"too few informative instances ({evidence.total})"
    elif evidence.total:
        lack = f"a named result needs {ENOUGH_CASES} informative instances, and this has {evidence.total}"
    else:
        lack = "no instance was found at which each of its relations applies and can be evaluated"
    remedy = "you can give one with instances=" if is_proved and not claim.instances else ""
    return "the proof is complete, but " * is_proved + "; ".join(
        filter(None, [lack, evidence.obstacle, remedy])
    )


def _problems(
    claim: Claim, check: Check, verdict: Verdict, premises: Sequence[Outcome], options: Sequence[str]
) -> list[str]:
    evidence = check.evidence
    if claim.kind is Kind.MISTAKE:
        return [] if verdict is Verdict.REFUTED else ["no instance certifies that it is false"]
    if evidence.counterexample:
        return [counterexample_text(claim, check, options)]
    problems = [f"its false twin ({change}) was not caught" for change, caught in check.twins if not caught]
    if (_proof_is_lost(claim, check) or verdict is Verdict.UNDECIDED) and check.gap and not claim.is_cited:
        problems.append(check.state or f"the proof breaks: {check.gap}")
    if verdict is Verdict.UNDECIDED:
        unusable = (Verdict.REFUTED, Verdict.UNDECIDED, Verdict.REMARK)
        weak = [f"it uses {p.claim.id}, which is {p.verdict}" for p in premises if p.verdict in unusable]
        problems += weak or [_lack_of_instances(claim, check)]
    return problems


def _reason(claim: Claim, check: Check, verdict: Verdict, premises: Sequence[Outcome]) -> str | None:
    if verdict in (Verdict.PROVED, Verdict.DEFINED, Verdict.REMARK):
        return None
    if check.evidence.counterexample:
        return counterexample_text(claim, check).rpartition("\nreplay")[0].replace("\n", ", ")
    if verdict is Verdict.CITED:
        return "it is taken on trust"
    weak = [f"it uses {p.claim.id}, which is {p.verdict}" for p in premises if p.verdict is verdict]
    own = [check.gap] if check.gap and claim.kind not in (Kind.CITED, Kind.MISTAKE) else []
    return next(iter([*own, *weak, *_problems(claim, check, verdict, premises, ())]))


def judge(claim: Claim, check: Check, premises: Sequence[Outcome], options: Sequence[str] = ()) -> Outcome:
    """`options` are those that a command needs to find the claim and its instances again."""
    verdict = _own_verdict(claim, check, [premise.verdict for premise in premises])
    cites = {id for premise in premises for id in premise.cites}
    cites |= {premise.claim.id for premise in premises if premise.claim.kind is Kind.CITED}
    problems = _problems(claim, check, verdict, premises, options)
    oracles = sorted(check.oracles.union(*(premise.oracles for premise in premises)))
    reason = _reason(claim, check, verdict, premises)
    return Outcome(claim, check, verdict, tuple(sorted(cites)), tuple(problems), reason, tuple(oracles))
