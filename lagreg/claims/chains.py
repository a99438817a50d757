"""The steps behind one claim, each evaluated at the instance that the claim hands down to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import mpmath

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.claims.checks import Explain
from lagreg.claims.ledger import blamed_on
from lagreg.claims.moves import Default, moved, resolved
from lagreg.claims.record import Claim, Kind
from lagreg.claims.runner import checked
from lagreg.claims.values import Phrase, standalone, typeset_values
from lagreg.claims.verdicts import Outcome, judge
from lagreg.evidence.interpreter import Cost, Interpreter
from lagreg.evidence.obstacles import Obstacle, obstacles
from lagreg.evidence.search import Evidence, default_instance
from lagreg.evidence.subjects import Instance
from lagreg.evidence.telling import covering, telling, tightest
from lagreg.evidence.trials import BITS, UNDEFINED, Reading, Trial, Values, needed, shown, trial
from lagreg.evidence.values import Known, Truth, Undefined, Unresolved
from lagreg.statements.reading import read
from lagreg.tactics.context import Citation

_INNER_STEPS = 15_000  # for the instance of an inner step
_SHARED_STEPS = 100_000  # if the reader chose it, an inner step may have what its chain has left of these
SAYS_NOTHING = "it says nothing"


@dataclass(frozen=True)
class Example:
    """A further instance of a step, for relations that say nothing at the first."""

    trial: Trial
    values: Phrase
    relations: tuple[int, ...]


@dataclass(frozen=True)
class Link:
    """A step at an instance. It is `inherited` if the audited claim's instance fixes all its variables."""

    claim: Claim
    trial: Trial | None
    inherited: bool
    set_aside: str = ""  # why the step is shown at an instance of its own, not at the one handed down
    values: Phrase = ()
    obstacles: tuple[Obstacle, ...] = ()
    tightest: Mapping[int, Reading] = field(default_factory=dict)
    further: tuple[Example, ...] = ()

    @property
    def inequalities(self) -> list[Reading]:
        """Those between two quantities: a condition such as 0 < c loses nothing."""
        readings = zip(self.claim.parts, self.trial.readings if self.trial else (), strict=False)
        return [
            reading
            for part, reading in readings
            if reading.slack
            and part.written.rel_op not in ("==", "!=")
            and not any(side.is_Rational for side in part.written.args)
        ]

    @property
    def loosest(self) -> Reading | None:
        telling = (reading for reading in self.inequalities if reading.informative)
        return max(telling, key=lambda reading: reading.relative_slack or 0.0, default=None)

    @property
    def loss(self) -> float:
        return (self.loosest and self.loosest.relative_slack) or 0.0


@dataclass
class _Budget:
    """A function that is handed down spends the steps of the interpreter that made it, so those count too."""

    shared: int
    costs: list[Cost] = field(default_factory=list)
    lent: list[Interpreter] = field(default_factory=list)

    def steps(self) -> int:
        """For the next evaluation, to which it also cuts what has been lent."""
        steps = max(self.shared - sum(cost.steps + cost.chores for cost in self.costs), _INNER_STEPS)
        for interpreter in self.lent:
            interpreter.max_steps = steps
        return steps

    def lend(self) -> Interpreter:
        self.lent.append(interpreter := Interpreter(self.steps()))
        self.costs.append(interpreter.cost)
        return interpreter


def chain(claim: Claim, deep: bool = False) -> list[Claim]:
    """The claim and the steps of its own proof, premises first; if `deep`, everything beneath it.

    A proof's own steps are those declared in its folder, short of other named results.
    """
    steps: dict[Claim, None] = {}
    reached = {claim}

    def visit(step: Claim) -> None:
        for premise in step.premises:
            own = Path(premise.source[0]).parent == Path(step.source[0]).parent
            inner = own and premise.kind not in (Kind.RESULT, Kind.DEFINITION, Kind.CITED)
            if premise not in reached and (deep or inner or step.kind is Kind.RESTATEMENT):
                reached.add(premise)
                visit(premise)
        steps[step] = None

    visit(claim)
    return list(steps)


def _handed_down(
    citation: Citation, instance: Instance, fixed: set[str], interpreter: Interpreter
) -> Instance:
    """The values that a step gives to the variables of a premise, as far as its own `fixed` ones decide."""
    handed = {name: instance[name] for name in fixed if name not in citation.values}
    values, result = Values(instance, interpreter), {}
    for name, x in citation.claim.variables.items():
        term = read(citation.values[name]) if name in citation.values else x
        if all(y.data in fixed for y in term.free):
            try:
                value = interpreter.value(term, {y: values[y] for y in term.free})
            except (Unresolved, Undefined):
                continue
            text = shown(handed[name] if name in handed else citation.values[name])
            written = citation.values.get(name, name)
            result[name] = Known(value, text, tuple(interpreter.marks), written, instance)
    return result


def _doubt(claim: Claim, outcome: Trial) -> str:
    """Why an instance settles nothing. Quadrature can miss a jump that the chosen instances avoid."""
    if outcome.fails:
        estimated = all(r.lhs and not r.certified for r in outcome.failing)
        return "its sides disagree, but only as estimates" if estimated else ""
    if telling(claim, outcome):
        return ""
    undecided = (r.note or "its sides overlap" for r in outcome.readings if r.truth is Truth.UNKNOWN)
    return outcome.unmet or next(undecided, SAYS_NOTHING)


def _own(step: Claim) -> tuple[Instance, Trial]:
    """The step's default instance, unless it says nothing there and does at another."""
    outcome = trial(step, default := default_instance(step))
    if outcome.fails or telling(step, outcome):
        return default, outcome
    return next(covering(step, range(len(step.parts))), (default, outcome))[:2]


def _link(step: Claim, instance: Instance, outcome: Trial, inherited: bool, set_aside: str = "") -> Link:
    unmet, closest = obstacles(step, instance, outcome), tightest(step, instance, outcome)
    outcome = replace(outcome, shown=standalone(outcome.shown, instance))
    return Link(step, outcome, inherited, set_aside, typeset_values(step, instance), unmet, closest)


def _inner_link(step: Claim, instance: Instance, outcome: Trial, inherited: bool, is_void: bool) -> Link:
    """A condition that fails where the proof uses the step is worth showing; an idle instance is not.

    An instance `is_void` if the hypotheses of a step above fail there. Its terms may then be undefined.
    """
    is_excused = is_void and outcome.fails and all(r.note.startswith(UNDEFINED) for r in outcome.failing)
    doubt = SAYS_NOTHING if is_excused else _doubt(step, outcome)
    if doubt and not (inherited and obstacles(step, instance, outcome)):
        own, there = _own(step)
        if outcome.fails or there.fails or telling(step, there):
            return _link(step, own, there, False, "" if outcome.unmet and not inherited else doubt)
    return _link(step, instance, outcome, inherited)


def _completed(link: Link) -> Link:
    """With an example for each relation that says nothing at the link's own instance."""
    step, outcome = link.claim, link.trial
    if outcome is None or outcome.fails:
        return link
    found = covering(step, {*range(len(step.parts))} - telling(step, outcome))
    further = (Example(there, typeset_values(step, instance), told) for instance, there, told in found)
    return replace(link, further=tuple(further))


def _is_evaluated(step: Claim) -> bool:
    return step.states is not None or bool(step.instances)


def links(steps: Sequence[Claim], typed: Mapping[str, Any]) -> list[Link]:
    """Evaluates a chain, whose last step is at its default instance changed by what was `typed`.

    A variable that the steps above leave open, such as the index of a sum, keeps its default.
    """
    handed: dict[Claim, Instance] = {}
    default = cache(Default)
    moves = resolved(typed, (default(step) for step in reversed(steps) if _is_evaluated(step)))
    found, names, budget = [], set[str](), _Budget(_SHARED_STEPS if moves else 0)
    void = set[Claim]()
    for step in reversed(steps):
        if not _is_evaluated(step):
            found.append(Link(step, None, False))
            continue
        instance = {**default(step).instance, **moved(default(step), moves, names)}
        if is_top := step not in handed:
            fixed = set(step.variables)
            instance, outcome = (instance, trial(step, instance)) if moves else _own(step)
            link = _link(step, instance, outcome, inherited=True)
        else:
            fixed, instance = set(handed[step]), {**instance, **handed[step]}
            outcome, inherited = trial(step, instance, budget.steps()), fixed >= set(step.variables)
            link = _inner_link(step, instance, outcome, inherited, step in void)
            fixed = set() if outcome.unmet and not inherited else fixed
        budget.costs.append(outcome.cost)
        void.update(step.premises if outcome.unmet or step in void else ())
        names.update(needed(step, instance), moves.keys() & default(step).symbols if moves else ())
        found.append(link if is_top and moves else _completed(link))
        with precision(BITS):
            for citation in step.citations:
                values = (
                    _handed_down(citation, instance, fixed, budget.lend()) if citation.claim in steps else {}
                )
                if len(values) >= len(handed.get(citation.claim, ())):
                    handed[citation.claim] = values
    if stray := moves.keys() - names:
        known = ", ".join(sorted(names)) or "none"
        raise InputError(f"{min(stray)} is no variable of {steps[-1].id} or its steps; they have {known}")
    return found[::-1]


def _side_values(reading: Reading) -> set[str]:
    return {mpmath.nstr(side.middle, 12) for side in (reading.lhs, reading.rhs) if side and side.middle}


def _main_line(found: Sequence[Link]) -> list[Link]:
    """The steps that equal sides join to the audited claim. The others check conditions on the way."""
    values = {
        link.claim: {value for reading in link.trial.readings for value in _side_values(reading)}
        for link in found
        if link.inherited and link.trial
    }
    used = {premise for link in found if link.trial for premise in link.claim.premises}
    line = values.keys() - used
    while joined := {c for c in values.keys() - line if any(values[c] & values[other] for other in line)}:
        line |= joined
    return [link for link in found if link.claim in line]


def costliest(found: Sequence[Link]) -> Link | None:
    """The step whose relative slack most exceeds that of the steps it uses, at the audited instance."""
    line = _main_line(found)
    losses = {link.claim: link.loss for link in line}

    def own_loss(link: Link) -> float:
        return link.loss - max((losses.get(premise, 0.0) for premise in link.claim.premises), default=0.0)

    return max((link for link in line if link.loss), key=own_loss, default=None)


def count_failure(link: Link, evidence: Evidence, audited: tuple[str, ...], moves: Mapping[str, Any]) -> None:
    """A step that fails at the instance handed down to it has a counterexample, which that audit replays."""
    if link.trial and link.trial.fails and not evidence.counterexample:
        typed = {name: shown(value) for name, value in moves.items()}
        evidence.counterexample, evidence.audited, evidence.replay = link.trial, audited, typed


@dataclass(frozen=True)
class Audit:
    links: list[Link]
    outcomes: dict[Claim, Outcome]
    granted: list[Claim]  # premises that were not checked


def audit(
    claim: Claim,
    moves: Mapping[str, Any] | None = None,
    deep: bool = False,
    options: Sequence[str] = (),
    explain: Explain | None = None,
) -> Audit:
    """Checks and evaluates the chain of a claim. A failure at this instance counts as a counterexample."""
    with blamed_on(claim.source, passing=InputError):
        steps = chain(claim, deep)
        found = links(steps, moves := moves or {})
    checks = {step: check for step, (check, _) in checked(steps, beneath=False, explain=explain).items()}
    outcomes: dict[Claim, Outcome] = {}
    for link in found:
        step, check = link.claim, checks[link.claim]
        count_failure(link, check.evidence, (claim.id, *["--deep"] * deep), moves)
        outcomes[step] = judge(step, check, [outcomes[p] for p in step.premises if p in outcomes], options)
    premises = dict.fromkeys(premise for step in steps for premise in step.premises)
    return Audit(
        found, outcomes, [p for p in premises if p not in outcomes and p.kind is not Kind.DEFINITION]
    )
