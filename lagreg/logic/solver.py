"""Does a formula follow from facts by logic, equality and polynomial arithmetic? Z3 decides."""

from collections.abc import Sequence
from functools import lru_cache

import z3

from lagreg.logic.algebra import negation
from lagreg.logic.axioms import INTERPRETED, axioms
from lagreg.logic.quantifiers import instances
from lagreg.logic.terms import BOOLEAN, TRUE, Term

# Z3's tactics in sequence, their options, and a budget of its own steps, so that load changes no answer.
ATTEMPTS: list[tuple[list[str], dict[str, int], int]] = [
    (["smt"], {}, 60_000),
    (["simplify", "propagate-values", "solve-eqs", "smt"], {"som": True}, 150_000),
    (["simplify", "propagate-values", "solve-eqs", "qfnra-nlsat"], {}, 1_000_000),
    (["smt"], {"random_seed": 1}, 600_000),
]
BACKSTOP_MILLISECONDS = 30_000  # the step count does not always bound the time

# Once a block this large has been freed, glibc keeps such memory. Otherwise each Z3 context maps its own.
bytes(30 << 20)

_TEMPLATES = {
    "add": "(+ {all})",
    "mul": "(* {all})",
    "le": "(<= {all})",
    "eq": "(= {all})",
    "if": "(ite {all})",
    "not": "(not {0})",
    "and": "(and true {all})",
    "or": "(or false {all})",
    "abs": "(ite (<= 0 {0}) {0} (- {0}))",
    "min": "(ite (<= {0} {1}) {0} {1})",
    "max": "(ite (<= {0} {1}) {1} {0})",
}


def _script(formulas: Sequence[Term]) -> str:
    """The formulas in SMT-LIB. Functions and laws are only compared, so real numbers can name them."""
    lines: list[str] = []
    names: dict[Term, str] = {}

    def name(term: Term) -> str:
        if term.op == "number":
            size = f"(/ {abs(term.data.numerator)}.0 {term.data.denominator}.0)"
            return size if term.data >= 0 else f"(- {size})"
        if term not in names:
            sort = "Bool" if term.sort == BOOLEAN else "Real"
            if term.op in INTERPRETED:
                args = [name(arg) for arg in term.args] * (term.data or 1)
                text = _TEMPLATES.get(term.op, _TEMPLATES["mul"]).format(*args, all=" ".join(args))
                lines.append(f"(define-fun t{len(names)} () {sort} {text})")
            else:
                lines.append(f"(declare-const t{len(names)} {sort})")
            names[term] = f"t{len(names)}"
        return names[term]

    assertions = [f"(assert {name(formula)})" for formula in formulas]
    return "\n".join(lines + assertions)


def entails(facts: Sequence[Term], goal: Term, points: Sequence[Term] = (), quickly: bool = False) -> bool:
    """True only if `goal` follows. Universal facts are tried at `points`, and where their terms occur."""
    if goal is TRUE or goal in facts:
        return True
    return _is_contradictory((*facts, negation(goal)), tuple(points), 1 if quickly else len(ATTEMPTS))


@lru_cache(maxsize=4096)
def _is_contradictory(premises: tuple[Term, ...], points: tuple[Term, ...], attempts: int) -> bool:
    formulas = list(premises)
    formulas += instances(formulas, points)
    script = _script(list(dict.fromkeys([*formulas, *axioms(formulas)])))
    for (first, *later), options, steps in ATTEMPTS[:attempts]:
        context = z3.Context()  # a new one, so that earlier problems do not steer this one
        solver = z3.Then(z3.With(first, ctx=context, **options), *later, "skip", ctx=context).solver()
        # Left to itself, Z3 takes Ctrl-C for its own and answers "unknown".
        solver.set(rlimit=steps, timeout=BACKSTOP_MILLISECONDS, ctrl_c=False)
        solver.from_string(script)
        if (answer := solver.check()) != z3.unknown:
            return answer == z3.unsat
    return False
