"""The prover on the paper's scalar steps and on known inequalities, beside z3 with exp and log opaque."""

import json
import time
from pathlib import Path
from statistics import median
from typing import Any

import sympy as sp
import z3

from lagreg import prove
from lagreg.arithmetic.parser import parse_relation

DATA = Path(__file__).parents[1] / "tests" / "data"
SETS = {"paper": "all, median < 200 ms", "reduction": "all", "tuning": "≥ 80%", "held-aside": "≥ 80%"}
SETS |= {"olympiad tuning": "≥ 60%", "olympiad held-aside": "≥ 60%"}
SETS |= {"analysis tuning": "≥ 90%", "analysis held-aside": "≥ 90%"}


def to_z3(expr: Any) -> Any:
    if expr.is_Rational:
        return z3.Q(expr.p, expr.q)
    if expr.is_Pow and expr.exp.is_Integer:
        return to_z3(expr.base) ** int(expr.exp) if expr.exp > 0 else 1 / to_z3(expr.base) ** int(-expr.exp)
    if expr.is_Relational:
        a, b = map(to_z3, expr.args)
        return {"<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b, "==": a == b, "!=": a != b}[expr.rel_op]
    joins = {sp.Add: z3.Sum, sp.Mul: z3.Product, sp.And: z3.And, sp.Abs: z3.Abs}
    joins |= {sp.Max: lambda a, b: z3.If(a > b, a, b), sp.Min: lambda a, b: z3.If(a < b, a, b)}
    return joins[expr.func](*map(to_z3, expr.args)) if expr.func in joins else z3.Real(str(expr))


def z3_proves(goal: dict[str, Any]) -> bool:
    solver = z3.Solver()
    solver.set(timeout=200)
    solver.add(
        z3.Not(to_z3(parse_relation(goal["claim"]))), *(to_z3(parse_relation(h)) for h in goal["assume"])
    )
    return solver.check() == z3.unsat


def timed_verdict(goal: dict[str, Any]) -> tuple[str, bool, float]:
    start = time.process_time()
    whole = {name: sp.Symbol(name, integer=True) for name in goal.get("whole", ())}
    claim, *assume = (parse_relation(text, symbols=whole) for text in [goal["claim"], *goal["assume"]])
    decision = prove(claim, assume) if whole else prove(goal["claim"], goal["assume"])
    return decision.verdict, bool(decision) and not decision.oracles, time.process_time() - start


def main() -> None:
    goals = [
        goal
        for name in ("goals", "textbook", "olympiad", "analysis")
        for goal in json.loads((DATA / f"{name}.json").read_text())
    ]
    print("| set | proved | no oracle | refuted | median (ms) | slowest (ms) | z3 proves | ratio | target |")
    print("|---" * 9 + "|")
    for name, target in SETS.items():
        true, false = (
            [g for g in goals if g["set"] == name and g["true"] == truth] for truth in (True, False)
        )
        verdicts, checked, times = zip(*map(timed_verdict, true + false), strict=True)
        proved, refuted = verdicts[: len(true)].count("proved"), verdicts[len(true) :].count("refuted")
        baseline = sum(map(z3_proves, true))
        print(
            f"| {name} | {proved}/{len(true)} | {sum(checked)} | {refuted}/{len(false)} "
            f"| {1e3 * median(times):.0f} | {1e3 * max(times):.0f} | {baseline} "
            f"| {proved / max(baseline, 1):.1f} | {target} |"
        )


if __name__ == "__main__":
    main()
