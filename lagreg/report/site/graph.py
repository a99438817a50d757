"""Claims and what each uses, laid out in rows."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import fmean

import numpy as np
from scipy.optimize import isotonic_regression

from lagreg.claims.fidelity import Fidelity, mark
from lagreg.claims.record import Claim
from lagreg.claims.runner import in_proof_order
from lagreg.report.names import label

# In pixels. Labels are set in a font of fixed width, so that their size is known here.
ROW_HEIGHT, NODE_HEIGHT, LETTER, GAP = 58, 34, 7.3, 12
_LONGEST_LABEL = 24

Premises = dict[Claim, list[Claim]]


@dataclass(eq=False)
class Node:
    """A claim, or with none the place where an edge passes a row."""

    row: int
    claim: Claim | None = None
    x: float = 0.0
    neighbours: list["Node"] = field(default_factory=list)

    @cached_property
    def texts(self) -> list[str]:
        """Its label and any difference from the paper, on one line or two."""
        if not self.claim:
            return []
        lines = re.split(r" (?=\(\D)", label(self.claim), maxsplit=1)
        if (marked := mark(self.claim)) and marked.fidelity is not Fidelity.SAME:
            lines = [f"{lines[0]}, {marked.fidelity}", lines[1]] if lines[1:] else [*lines, marked.fidelity]
        return [line if len(line) <= _LONGEST_LABEL else line[: _LONGEST_LABEL - 1] + "…" for line in lines]

    @property
    def width(self) -> float:
        return LETTER * max(map(len, self.texts)) + 14 if self.claim else 0

    @property
    def y(self) -> float:
        return GAP + NODE_HEIGHT / 2 + ROW_HEIGHT * self.row


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[str]  # SVG paths, each from a premise up to the claim that uses it
    width: float
    height: float


def laid_out(premises: Premises, row_width: int) -> Graph:
    rows, routes = _rows(_without_shortcuts(premises), row_width)
    _arrange(rows, row_width)
    nodes = [node for row in rows for node in row]
    left = min(node.x - node.width / 2 for node in nodes) - GAP
    for node in nodes:
        node.x -= left
    width = max(node.x + node.width / 2 for node in nodes) + GAP
    height = nodes[-1].y + NODE_HEIGHT / 2 + GAP
    return Graph([node for node in nodes if node.claim], [*map(_path, routes)], width, height)


def _without_shortcuts(premises: Premises) -> Premises:
    beneath: dict[Claim, set[Claim]] = {}
    reduced = Premises()
    for claim in in_proof_order(premises):
        indirect = {deeper for premise in premises[claim] for deeper in beneath[premise]}
        beneath[claim] = indirect.union(premises[claim])
        reduced[claim] = [premise for premise in premises[claim] if premise not in indirect]
    return reduced


def _rows(premises: Premises, row_width: int) -> tuple[list[list[Node]], list[list[Node]]]:
    """Each claim in the first row with room below all its users, and each edge as the nodes on its way."""
    rows: list[list[Node]] = [[] for _ in premises]
    nodes: dict[Claim, Node] = {}
    routes = []
    for claim in reversed(premises):
        users = [nodes[user] for user in nodes if claim in premises[user]]
        node = nodes[claim] = Node(max((user.row + 1 for user in users), default=0), claim)
        while sum(other.width + GAP for other in [node, *rows[node.row]] if other.claim) > row_width:
            node.row += 1
        for user in users:
            routes.append(route := [node, *map(Node, range(node.row - 1, user.row, -1)), user])
            for lower, upper in pairwise(route):
                lower.neighbours.append(upper)
                upper.neighbours.append(lower)
            for passing in route[1:-1]:
                rows[passing.row].append(passing)
        rows[node.row].append(node)
    return [row for row in rows if row], routes


def _arrange(rows: list[list[Node]], row_width: int) -> None:
    """Sweeps down and up, moving each node as near to its neighbours as its row has room for."""
    for sides in [(-1,), (1,)] * 6 + [(-1, 1)] * 6:
        for row in rows[:: -sides[0]]:
            wanted = {
                node: fmean([n.x for n in node.neighbours if n.row - node.row in sides] or [node.x])
                for node in row
            }
            row.sort(key=wanted.__getitem__)
            packed = np.cumsum([0, *((a.width + b.width) / 2 + GAP for a, b in pairwise(row))])
            shifts = isotonic_regression([wanted[node] for node in row] - packed).x
            # Rows that drift apart would make the picture wider than the page.
            room = max(row_width - packed[-1] - (row[0].width + row[-1].width) / 2, 0)
            start = -room / 2 - packed[-1] / 2 + (row[0].width - row[-1].width) / 4
            for node, x in zip(row, packed + shifts.clip(start, start + room), strict=True):
                node.x = float(x)


def _path(route: list[Node]) -> str:
    half = NODE_HEIGHT / 2
    path = f"M{route[0].x:.0f},{route[0].y - half:.0f}"
    for lower, upper in pairwise(route):
        bend, x = (lower.y + upper.y) / 2, upper.x
        if upper.claim:  # edges arrive side by side
            x += float(np.clip((lower.x - upper.x) / 6, 8 - upper.width / 2, upper.width / 2 - 8))
        path += f"C{lower.x:.0f},{bend:.0f} {x:.0f},{bend + 3:.0f} {x:.0f},{upper.y + half + 3:.0f}"
        path += f"V{upper.y + half:.0f}" if upper.claim else f"V{upper.y - half:.0f}"
    return path
