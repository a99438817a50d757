"""Logistic experiments (35) with a uniform prior on a box, reduced to a few binomial counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isclose, lgamma, log, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import entries, floats, in_order
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.logistic import Floats

MAX_DIMENSION = 4
MAX_DESIGNS = 5000
MAX_ROUNDS = 10**7
_LISTED_ROUNDS = 60  # up to here, two lags get one design for every split of the rounds


@dataclass(frozen=True)
class Design:
    """Row i of `rows` is observed counts[i] times, with logit offsets[i] + rows[i]·θ."""

    rows: Floats
    offsets: Floats
    counts: NDArray[np.int64]

    @classmethod
    def of(
        cls, rows: Iterable[Iterable[Any]], offsets: Iterable[Any] | None = None, counts: Any = None
    ) -> "Design":
        """Rows that agree up to sign, offset included, tell the same about θ, and are merged."""
        matrix = [floats(row, "a row") for row in in_order(rows, "the rows")]
        shifts = np.zeros(len(matrix)) if offsets is None else floats(offsets, "an offset")
        counts = [1] * len(matrix) if counts is None else entries(counts, "the counts")
        repeats = [parse_integer(n, "a count", 0) for n in counts]
        if len({len(row) for row in matrix}) != 1 or not len(matrix) == len(shifts) == len(repeats):
            raise InputError("a design needs rows of one length, with one offset and one count for each")
        _check_rounds(sum(repeats))
        merged: Counter[tuple[float, ...]] = Counter()
        for row, shift, n in zip(matrix, shifts, repeats, strict=True):
            merged[max((*row, shift), (*-row, -shift))] += n
        table = np.array(list(merged))
        return cls(table[:, :-1], table[:, -1], np.array(list(merged.values())))

    def logits(self, points: Floats) -> Floats:
        return points @ self.rows.T + self.offsets


Weighted = Sequence[tuple[float, Design]]


@dataclass(frozen=True)
class Experiment:
    """θ uniform on ∏[-radii, radii], and a random design that does not depend on θ.

    `designs` is the law of the design. If `rougher` is given, both are quadrature rules for that
    law, and their disagreement estimates the error.
    """

    radii: Floats
    designs: Weighted
    rougher: Weighted | None = None


def design_experiment(design: Design | Iterable[tuple[Any, Design]], radii: Iterable[Any]) -> Experiment:
    """One fixed design, or pairs (probability, design). For the box K_J of (36), pass r/2."""
    box = box_radii(radii)
    pairs = [(1, design)] if isinstance(design, Design) else list(design)
    chances = floats([chance for chance, _ in pairs], "a probability")
    if np.any(chances < 0) or not isclose(chances.sum(), 1, rel_tol=1e-14):
        raise InputError(f"the probabilities {chances.tolist()} must be nonnegative and sum to 1")
    if any(each.rows.shape[1] != len(box) for _, each in pairs):
        raise InputError(f"every row must have one entry for each of the {len(box)} radii")
    return Experiment(_low_dimensional(box), list(zip(chances, (each for _, each in pairs), strict=True)))


def box_experiment(radii: Iterable[Any], T: int, first_round: int = 1) -> Experiment:
    """The source (13) on the box (16), seen from `first_round` to T. Lags past the radii are zero.

    Radii r/2 with first_round = J give the experiment (116)-(118).
    """
    box = _low_dimensional(_active(radii, T))
    return _lagged(box, np.eye(len(box)), T, first_round)


def ray_experiment(radii: Iterable[Any], T: int) -> Experiment:
    """The source on the ray (29): θ = a·radii, with a uniform on [-1, 1]. For |a| ≤ 1/2, pass r/2."""
    return _lagged(np.ones(1), _active(radii, T)[:, None], T, 1)


def box_radii(radii: Iterable[Any]) -> Floats:
    box = floats(radii, "a radius")
    if not len(box) or np.any(box < 0):
        raise InputError(f"the radii {box.tolist()} must be one or more nonnegative numbers")
    return box


def fair_binomial(N: int) -> tuple[NDArray[np.int64], Floats]:
    """The counts of heads in N fair tosses that are not negligible (within 10 deviations), and their law."""
    reach = int(5 * sqrt(N)) + 1
    heads = np.arange(max(0, N // 2 - reach), min(N, N // 2 + reach) + 1)
    chances = np.exp([lgamma(N + 1) - lgamma(k + 1) - lgamma(N - k + 1) - N * log(2) for k in heads])
    return heads, chances / chances.sum()


def _active(radii: Iterable[Any], T: int) -> Floats:
    box = box_radii(radii)[: parse_integer(T, "T")]
    return box[: max(1, len(np.trim_zeros(box, "b")))]


def _low_dimensional(box: Floats) -> Floats:
    if len(box) > MAX_DIMENSION:
        raise InputError(f"{len(box)} coefficients are too many to integrate; the limit is {MAX_DIMENSION}")
    return box


def _check_rounds(rounds: int) -> None:
    if rounds > MAX_ROUNDS:
        raise InputError(f"{rounds} rounds are too many for an exact value; the limit is {MAX_ROUNDS}")


Window = tuple[int, ...]  # (U_t, U_{t-1}, ...) times U_t, with 0 before time 1
Tally = dict[Window, int]


def _lagged(box: Floats, basis: Floats, T: int, first_round: int) -> Experiment:
    """The experiment whose lag coefficients are basis @ θ."""
    T, first_round = parse_integer(T, "T"), parse_integer(first_round, "the first round")
    _check_rounds(T)
    if first_round > T:
        raise InputError(f"the first round {first_round} must be at most T = {T}")

    def designs(tallies: list[tuple[float, Tally]]) -> Weighted:
        return [
            (chance, Design(np.array(list(tally)) @ basis, np.zeros(len(tally)), np.array([*tally.values()])))
            for chance, tally in tallies
        ]

    if len(basis) == 1:
        return Experiment(box, designs([(1.0, {(1,): T - first_round + 1})]))
    N = T - max(first_round, 2) + 1
    if len(basis) == 2 and N > _LISTED_ROUNDS:
        opening: Tally = {(1, 0): 1} if first_round == 1 else {}
        size = 4 if N > 9000 else 8 if N > 400 else 14
        fine, rough = (
            designs(
                [(weight, {**opening, (1, 1): n, (1, -1): N - n}) for weight, n in _split_rule(N, points)]
            )
            for points in (size + 1, size)
        )
        return Experiment(box, fine, rough)
    return Experiment(box, designs(_window_tallies(len(basis), T, first_round)))


def _window_tallies(lags: int, T: int, first_round: int) -> list[tuple[float, Tally]]:
    """The law of how often each window occurs, built one input at a time."""
    states: dict[tuple[Window, tuple[Window, ...]], float] = {((0,) * lags, ()): 1.0}
    for t in range(1, T + 1):
        following: dict[tuple[Window, tuple[Window, ...]], float] = defaultdict(float)
        for (last, seen), chance in states.items():
            for turn in (1, -1):
                window = (1, *(turn * sign for sign in last[:-1]))
                following[window, tuple(sorted((*seen, window))) if t >= first_round else ()] += chance / 2
        states = following
        if len(states) > MAX_DESIGNS:
            raise InputError(f"T = {T} is too large to enumerate with {lags} lags; the limit is T = {t - 1}")
    law: dict[tuple[Window, ...], float] = defaultdict(float)
    for (_, seen), chance in states.items():
        law[seen] += chance
    return [(chance, Counter(seen)) for seen, chance in law.items()]


def _split_rule(N: int, points: int) -> list[tuple[float, int]]:
    """Weights and whole nodes near Gauss's that average a smooth function of a Binomial(N, 1/2) count."""
    hermite, deviation = np.polynomial.hermite_e, sqrt(N) / 2
    nodes = np.rint(N / 2 + deviation * hermite.hermegauss(points)[0]).clip(0, N).astype(int)
    heads, chances = fair_binomial(N)
    at_nodes, at_heads = (hermite.hermevander((k - N / 2) / deviation, points - 1) for k in (nodes, heads))
    return list(zip(np.linalg.solve(at_nodes.T, chances @ at_heads), nodes, strict=True))
