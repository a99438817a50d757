"""Iterative deepening over the moves. Each goal remembers its steps, so none is computed twice."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from lagreg.prover.core.quotients import Unproved, ordered
from lagreg.prover.core.regions import Goal, Proof, Step
from lagreg.prover.search.deep_moves import deep_moves
from lagreg.prover.search.lines import Line, is_on_a_line
from lagreg.prover.search.plain_moves import Move, brief_moves, plain_moves
from lagreg.prover.search.samples import Cloud, sample
from lagreg.prover.search.shapes import attempt
from lagreg.prover.search.thresholds import threshold_moves

MAX_DEPTH = 9
_MAX_STACK = 40
_LINE_DEPTH, _PATIENCE = 3, 300  # A goal in one variable gets its own plan after that depth or that work.


class _Overtaken(Exception):
    """A goal has been proved in another way, while its subgoals were being searched."""


@dataclass
class _Node:
    """The steps that were found for a goal, and how deeply it has been searched in vain."""

    moves: tuple[Iterator[Move], Iterator[Move]]
    work_left: float  # when the goal was first met
    steps: tuple[list[tuple[Step, bool]], ...] = field(default_factory=lambda: ([], []))
    failed_at: float = -1
    is_open: bool = False
    is_walked: bool = False


class Search:
    """Looks for proofs. Without `prune`, samples still suggest moves but rule out no goal."""

    def __init__(self, prune: bool = True, patience: int = 1) -> None:
        self.prune, self.patience = prune, patience  # which multiplies the wait for the plan for one variable
        self.proofs: dict[Goal, Proof] = {}
        self.nodes: dict[Goal, _Node] = {}
        self.clouds: dict[object, Cloud] = {}
        self.tried: set[tuple[Goal, bool]] = set()
        self.lines: list[Goal] = []  # the open goals that wait for the plan for one variable
        self.is_walking = False
        self.stack = self.side_conditions = 0

    def __call__(self, goal: Goal, thorough: bool) -> Proof | None:
        """Prove a side condition. One that arises inside another search gets less effort."""
        self.side_conditions += 1
        try:
            proof = self.brief(goal)
            if proof or not thorough or self.side_conditions > 2:
                return proof
            return self.prove(goal, 0 if self.stack else 3)
        finally:
            self.side_conditions -= 1

    def forget_failures(self) -> None:
        """A search that was cut short leaves its lists of moves unfinished."""
        self.nodes.clear()
        self.tried.clear()

    def cloud(self, goal: Goal) -> Cloud:
        key = goal.region, ordered(goal.region.variables + goal.term.variables)
        if key not in self.clouds:
            self.clouds[key] = sample(*key)
        return self.clouds[key]

    def seems_false(self, goal: Goal) -> bool:
        return self.prune and goal not in self.proofs and self.cloud(goal).breaks(goal.claim)

    def brief(self, goal: Goal) -> Proof | None:
        key = goal, self.side_conditions <= 1
        if goal not in self.proofs and key not in self.tried:
            self.tried.add(key)
            sampled = (goal.region, ordered(goal.region.variables + goal.term.variables)) in self.clouds
            if sampled and self.seems_false(goal):
                return None
            for move in _until_stuck(brief_moves(*key)):
                if step := attempt(move.apply):
                    self.proofs[goal] = Proof(step)
                    break
        return self.proofs.get(goal)

    def prove(self, goal: Goal, depth: int = MAX_DEPTH) -> Proof | None:
        return next(filter(None, (self._solve(goal, level) for level in range(depth + 1))), None)

    def _solve(self, goal: Goal, depth: int) -> Proof | None:
        if self.brief(goal) or self.seems_false(goal):
            return self.proofs.get(goal)
        if goal not in self.nodes:
            cloud = self.cloud(goal)
            plain = threshold_moves(goal, cloud), plain_moves(goal, cloud)
            self.nodes[goal] = _Node(
                (chain(*map(_until_stuck, plain)), _until_stuck(deep_moves(goal, cloud))),
                goal.region.workspace.work,
            )
        node = self.nodes[goal]
        if node.is_open or depth <= node.failed_at or self.stack > _MAX_STACK:
            return None
        goal.region.workspace.spend(0.05)
        node.is_open, self.stack = True, self.stack + 1
        if not (node.is_walked or self.is_walking or self.side_conditions) and is_on_a_line(goal):
            self.lines.append(goal)
        try:
            self._expand(goal, node, depth)
            if goal not in self.proofs and depth >= self.patience * _LINE_DEPTH and self.lines[:1] == [goal]:
                self._walk(goal)
        except _Overtaken:
            if goal not in self.proofs:
                raise
        finally:
            node.is_open, self.stack = False, self.stack - 1
            self.lines = [other for other in self.lines if other != goal]
        node.failed_at = depth
        return self.proofs.get(goal)

    def _lose_patience(self) -> None:
        """Short proofs are looked for first, but not for long: the outermost line has the next turn."""
        if self.lines and not (self.is_walking or self.side_conditions):
            goal = self.lines[0]
            if self.nodes[goal].work_left - goal.region.workspace.work > self.patience * _PATIENCE:
                self._walk(goal)
                if goal in self.proofs:
                    raise _Overtaken

    def _expand(self, goal: Goal, node: _Node, depth: int) -> None:
        for cost in range(min(depth, 1) + 1):
            for step, final in self._steps(goal, node, cost):
                self._lose_patience()
                parts = []
                for subgoal in step.subgoals:
                    if not (part := self._solve(subgoal, depth - cost)):
                        break
                    parts.append(part)
                else:
                    self.proofs[goal] = Proof(step, tuple(parts))
                    return
                if final:
                    return

    def _walk(self, goal: Goal) -> None:
        """Try the plan for one variable, once. The searches that it starts do not try it in turn."""
        self.nodes[goal].is_walked = self.is_walking = True
        self.lines.remove(goal)
        try:
            if proof := attempt(Line(self.prove).piece, goal):
                self.proofs[goal] = proof
        finally:
            self.is_walking = False

    def _steps(self, goal: Goal, node: _Node, cost: int) -> Iterator[tuple[Step, bool]]:
        yield from node.steps[cost]
        for move in node.moves[cost]:
            goal.region.workspace.spend(0.2)
            step = attempt(move.apply)
            if step and goal not in step.subgoals and not any(map(self.seems_false, step.subgoals)):
                node.steps[cost].append((step, move.final))
                yield step, move.final


def _until_stuck(moves: Iterator[Move]) -> Iterator[Move]:
    """The moves, up to one whose very description is too large."""
    try:
        yield from moves
    except Unproved:
        return
