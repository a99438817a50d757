"""A linear program that is solved in floats, and then exactly on the vertex that they point to."""

from collections.abc import Sequence

import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly

_TOLERANCE = 1e-9


def weights(target: fmpq_mpoly, columns: Sequence[fmpq_mpoly], free: Sequence[bool]) -> list[fmpq] | None:
    """Weights, at least 0 unless free, with which the columns leave no negative coefficient in the target."""
    if not columns:
        return None
    from scipy.optimize import linprog

    tables = [each.to_dict() for each in (*columns, target)]
    rows = {monomial: i for i, monomial in enumerate(dict.fromkeys(m for table in tables for m in table))}
    matrix = np.zeros((len(rows), len(tables)))
    for j, table in enumerate(tables):
        matrix[[rows[monomial] for monomial in table], j] = [float(c) for c in table.values()]
    for axis in (0, 1):
        matrix /= np.abs(matrix).max(axis, keepdims=True)
    found = linprog(
        np.logical_not(free) * 1.0,
        matrix[:, :-1],
        matrix[:, -1],
        bounds=[(None if each else 0, None) for each in free],
        method="highs-ds",
        options={"maxiter": 3 * len(rows), "primal_feasibility_tolerance": _TOLERANCE},
    )
    if not found.success:
        return None
    support = [*np.flatnonzero(found.x), -1]
    tight = [monomial for monomial, i in rows.items() if found.slack[i] < _TOLERANCE / 1000]
    solved, rank = fmpq_mat([[tables[j].get(monomial, 0) for j in support] for monomial in tight]).rref()
    exact = [fmpq(0)] * len(tables)
    for row in solved.tolist()[:rank]:
        exact[next(j for j, entry in zip(support, row, strict=True) if entry)] = row[-1]
    rest = target - sum(w * column for w, column in zip(exact, columns, strict=False))
    signs = [*rest.coeffs(), *(w for w, is_free in zip(exact, free, strict=False) if not is_free)]
    return exact[:-1] if min(signs, default=0) >= 0 else None
