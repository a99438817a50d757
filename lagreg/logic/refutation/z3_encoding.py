"""Asks Z3 which of some formulas contradict each other. Its answer is only a proposal."""

from collections.abc import Sequence
from fractions import Fraction

import z3

from lagreg.kernel.sameness import code, constant, polynomial
from lagreg.kernel.terms import BOOLEAN, Term, inside, number

INTERPRETED = {"number", "add", "mul", "monomial", "abs", "min", "max", "if"}
INTERPRETED |= {"le", "eq", "not", "and", "or", "need"}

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
    "add": "(+ 0.0 {all})",
    "mul": "(* 1.0 {all})",
    "monomial": "(* 1.0 {all})",
    "le": "(<= {all})",
    "eq": "(= {all})",
    "if": "(ite {all})",
    "not": "(not {0})",
    "need": "{0}",
    "and": "(and true {all})",
    "or": "(or false {all})",
    "abs": "(ite (<= 0 {0}) {0} (- {0}))",
    "min": "(ite (<= {0} {1}) {0} {1})",
    "max": "(ite (<= {0} {1}) {1} {0})",
}


def _identity(term: Term) -> int | Term:
    """Unknowns are told apart as the kernel does, unless that takes too large a product."""
    try:
        return code(term)
    except OverflowError:
        return term


def script(formulas: Sequence[Term], named: bool = True) -> str:
    """The formulas in SMT-LIB. Functions and laws are only compared, so real numbers can name them."""
    lines: list[str] = []
    names: dict[Term, str] = {}
    atoms: dict[int | Term, str] = {}

    def name(term: Term) -> str:
        if term.op == "number":
            size = f"(/ {abs(term.data.numerator)}.0 {term.data.denominator}.0)"
            return size if term.data >= 0 else f"(- {size})"
        folds = term.op in ("inverse", "power") and _identity(term) is not term
        if folds and (value := constant(polynomial(term))) is not None:
            return name(number(Fraction(int(value.p), int(value.q))))
        if term.op == "apply" and term.args[0].op == "fn":
            return name(inside(*term.args)[0])
        if term not in names:
            sort = "Bool" if term.sort == BOOLEAN else "Real"
            if term.op in INTERPRETED:
                args = [name(arg) for arg in term.args] * (term.data if term.op == "monomial" else 1)
                text = _TEMPLATES[term.op].format(*args, all=" ".join(args))
                lines.append(f"(define-fun t{len(names)} () {sort} {text})")
            elif _identity(term) in atoms:
                return atoms[_identity(term)]
            else:
                atoms[_identity(term)] = f"t{len(names)}"
                lines.append(f"(declare-const t{len(names)} {sort})")
            names[term] = f"t{len(names)}"
        return names[term]

    texts = [f"(! {name(each)} :named f{i})" if named else name(each) for i, each in enumerate(formulas)]
    options = ["(set-option :produce-unsat-cores true)"] * named
    return "\n".join([*options, *lines, *(f"(assert {text})" for text in texts)])


def z3_core(formulas: Sequence[Term]) -> list[Term] | None:
    """Some of the formulas that cannot all hold, by the connectives and polynomial arithmetic."""
    text = script(formulas)
    for (first, *later), options, steps in ATTEMPTS:
        context = z3.Context()  # a new one, so that earlier problems do not steer this one
        solver = z3.Then(z3.With(first, ctx=context, **options), *later, "skip", ctx=context).solver()
        # Left to itself, Z3 takes Ctrl-C for its own and answers "unknown".
        solver.set(rlimit=steps, timeout=BACKSTOP_MILLISECONDS, ctrl_c=False, unsat_core=True)
        solver.from_string(text)
        if (answer := solver.check()) == z3.unsat:
            return [formulas[i] for i in sorted(int(str(name)[1:]) for name in solver.unsat_core())]
        if answer == z3.sat:
            break
    return None
