"""Divides into cases until propagation or arithmetic closes each, and learns a clause from each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial, reduce
from operator import or_

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import Eq, Or
from lagreg.kernel.sameness import code, conjuncts
from lagreg.kernel.terms import Term, is_number
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation.budget import Budget, Possible, Undecided
from lagreg.logic.refutation.nonlinear import contradiction
from lagreg.logic.refutation.reading import BRANCHING, Reading, branches, read
from lagreg.logic.refutation.signs import rational, trichotomy
from lagreg.logic.refutation.simplex import UNEQUAL, Simplex

Proof = Callable[[], Theorem]
DEEPEST = 300
BEYOND_CODES = 1 << 29  # a clause has a number from here on, which saves building its term


@dataclass(slots=True)
class _Source:
    """A premise, a lemma or a supposition. Grounds are sets of sources, with a bit for each."""

    formula: int
    prove: Proof | None  # a supposition has none
    ancestors: int = 0  # the sources that its proof uses, at any remove


@dataclass(slots=True)
class _Case:
    known: dict[int, int] = field(default_factory=dict)  # formulas, with their grounds
    open: dict[int, frozenset[int]] = field(default_factory=dict)  # conjunctions with a part that must fail
    simplex: Simplex = field(default_factory=Simplex)
    sources_read: int = 0
    atoms_read: int = 0

    def copy(self) -> _Case:
        return _Case(
            dict(self.known), dict(self.open), Simplex(self.simplex), self.sources_read, self.atoms_read
        )


@lru_cache(maxsize=8192)
def _within(*formulas: int) -> frozenset[int]:
    """The formulas and their parts at any depth, with no regard to negation."""
    return frozenset(map(abs, formulas)).union(*(_within(*p) for f in formulas if (p := conjuncts(abs(f)))))


def _deduce(goal: Term, sources: list[_Source]) -> Theorem:
    return kernel.deduce(goal, *(source.prove() for source in sources if source.prove))


class Derivation:
    """A goal from premises, or else `Undecided`. No theorem is made until it is asked for."""

    def __init__(self, goal: Term, premises: Sequence[tuple[Term, Proof]], budget: Budget) -> None:
        self._goal, self._budget = goal, budget
        self._reading = Reading().include([*(read(formula) for formula, _ in premises), read(goal)])
        self._parts, self._atoms = self._reading.parts, self._reading.atoms
        self._sources = [_Source(code(formula), prove) for formula, prove in premises]
        self._branching: set[Term] = set()
        self._add_axioms()
        self._grounds = self._refute(_Case(), -code(goal))
        needed = self._ancestors(self._grounds)
        self.needed = [formula for i, (formula, _) in enumerate(premises) if needed >> i & 1]

    def theorem(self) -> Theorem:
        for source in self._among(self._ancestors(self._grounds)):  # in order, so that no recursion is deep
            if source.prove:
                source.prove()
        return _deduce(self._goal, self._among(self._grounds))

    def _among(self, grounds: int) -> list[_Source]:
        return [self._sources[i] for i, bit in enumerate(reversed(bin(grounds))) if bit == "1"]

    def _ancestors(self, grounds: int) -> int:
        return reduce(or_, (source.ancestors for source in self._among(grounds)), grounds)

    def _add_axioms(self) -> None:
        while new := [term for term in self._reading.branching if term not in self._branching]:
            self._branching.update(new)
            for term in new:
                self._learn(branches(term), partial(kernel.axiom, BRANCHING[term.op], *term.args))

    def _learn(self, formula: Term, prove: Proof) -> None:
        self._reading.include([read(formula)])
        self._sources.append(_Source(code(formula), cache(prove)))

    def _learn_that_not_all(self, formulas: list[int], prove: Proof, grounds: int = 0) -> None:
        self._parts[conjunction := BEYOND_CODES + len(self._sources)] = formulas
        self._sources.append(_Source(-conjunction, cache(prove), self._ancestors(grounds)))

    def _learn_from(self, grounds: int) -> None:
        # The proof holds no reference to `self`, which would leave a cycle for the garbage collector.
        sources, goal, atoms = self._among(grounds), self._goal, self._atoms
        supposed = [source.formula for source in sources if not source.prove]

        def prove() -> Theorem:
            return _deduce(Or(*(goal if -f == code(goal) else atoms[-f].formula for f in supposed)), sources)

        self._learn_that_not_all(supposed, prove, grounds)

    def _refute(self, case: _Case, supposed: int, depth: int = 0) -> int:
        """The grounds of a contradiction."""
        if depth > DEEPEST:
            raise Undecided
        pending = [(supposed, 1 << len(self._sources))]
        self._sources.append(_Source(supposed, None))
        while (grounds := self._propagate(case, pending)) is None:
            self._budget.spend(10 + len(case.open) // 4)
            pending = []
            if (choice := self._next_choice(case)) is not None:
                own = 1 << len(self._sources)
                if not (grounds := self._refute(case.copy(), choice, depth + 1)) & own:
                    break
                self._learn_from(grounds)
        return grounds

    def _propagate(self, case: _Case, pending: list[tuple[int, int]]) -> int | None:
        """As the kernel does. Gives the grounds of a contradiction, if it meets one."""
        known, parts, start = case.known, self._parts, case.sources_read
        pending += [
            (each.formula, 1 << i) for i, each in enumerate(self._sources[start:], start) if each.prove
        ]
        case.sources_read = len(self._sources)
        while pending:
            news = set()
            for formula, grounds in pending:
                if -formula in known:
                    return grounds | known[-formula]
                if formula not in known:
                    known[formula] = grounds
                    news.add(abs(formula))
                    if formula in parts:
                        pending += [(part, grounds) for part in parts[formula]]
                    elif -formula in parts:
                        case.open[-formula] = _within(-formula, *parts[-formula])
            pending = []
            for conjunction in [each for each, within in case.open.items() if not news.isdisjoint(within)]:
                grounds, doubts = known[-conjunction], []
                for part in parts[conjunction]:
                    if -part in known:
                        del case.open[conjunction]
                        break
                    if (why := self._why(part, known)) is None:
                        doubts.append(part)
                    else:
                        grounds |= why
                else:
                    if not doubts:
                        return grounds
                    if len(doubts) == 1:
                        pending.append((-doubts[0], grounds))
        return None

    def _why(self, formula: int, known: dict[int, int]) -> int | None:
        """Its grounds, if it is known or its parts make it true."""
        if formula in known or formula in self._atoms:
            return known.get(formula)
        total = 0
        for part in self._parts[abs(formula)]:
            why = self._why(part if formula > 0 else -part, known)
            if (why is None) == (formula > 0):
                return why
            total |= why or 0
        return total if formula > 0 else None

    def _witnesses(self, formula: int, case: _Case) -> list[int] | None:
        """Atoms that hold at the simplex method's point, and with what is known make the formula true."""
        if formula in case.known or -formula in case.known:
            return [] if formula in case.known else None
        if atom := self._atoms.get(formula):
            return [formula] if atom.kind and case.simplex.meets(atom.form, atom.kind, formula) else None
        if formula < 0:
            return self._witnesses_against(-formula, case)
        atoms = []
        for part in self._parts[formula]:
            if (found := self._witnesses(part, case)) is None:
                return None
            atoms += found
        return atoms

    def _witnesses_against(self, conjunction: int, case: _Case) -> list[int] | None:
        for part in self._parts[conjunction]:
            if (atoms := self._witnesses(-part, case)) is not None:
                return atoms
        return None

    def _missing_atom(self, formula: int, case: _Case) -> int:
        """One that the formula may need, and that fails at the point though it is not known to."""
        while formula not in self._atoms:
            members = (part if formula > 0 else -part for part in self._parts[abs(formula)])
            possible = (each for each in members if self._why(-each, case.known) is None)
            formula = next(each for each in possible if self._witnesses(each, case) is None)
        return formula

    def _next_choice(self, case: _Case) -> int | None:
        """An atom to suppose next, unless a lemma is learnt instead."""
        atoms = self._atoms
        known = [formula for formula in case.known if formula in atoms and atoms[formula].kind]
        for formula in known[case.atoms_read :]:
            atom = atoms[formula]
            if atom.kind != UNEQUAL and (weights := case.simplex.add(atom.form, atom.kind, formula)):
                summands = [(rational(weight), atoms[each].formula) for weight, each in weights]
                self._learn_that_not_all([each for _, each in weights], partial(kernel.arithmetic, *summands))
                return None
        case.atoms_read, witnesses = len(known), []
        for conjunction in reversed(case.open):
            if (found := self._witnesses_against(conjunction, case)) is None:
                return self._missing_atom(-conjunction, case)
            witnesses += found
        self._exclude_point(case, known, witnesses)
        return None

    def _exclude_point(self, case: _Case, known: list[int], witnesses: list[int]) -> None:
        """Learns what the simplex method does not see: disequalities, equal functions, and products."""
        for formula in known:
            atom = self._atoms[formula]
            if atom.kind == UNEQUAL and not case.simplex.meets(atom.form, UNEQUAL, formula):
                a, b = atom.term.args
                return self._learn(Or(atom.term, a < b, b < a), partial(trichotomy, a, b))
        if lemma := self._transitivity(case):
            return self._learn(lemma.conclusion, lambda: lemma)
        if witnesses:
            with suppress(Possible):  # a lemma without them closes more cases
                return self._multiply(known)
        return self._multiply(known + witnesses)

    def _multiply(self, formulas: list[int]) -> None:
        """Learns why comparisons clash that could hold if their monomials were independent."""
        atoms = {self._atoms[formula]: formula for formula in formulas}
        clash, prove = contradiction(list(atoms), self._reading.unknowns, self._budget)
        self._learn_that_not_all([atoms[atom] for atom in clash], prove)

    def _transitivity(self, case: _Case) -> Theorem | None:
        """That equal functions or laws are equal to the same things, where that is not yet known."""
        stated = [
            self._atoms[formula].term for formula in case.known if formula > 0 and formula in self._atoms
        ]
        equations = [each for each in stated if each.op == "eq" and not is_number(each.args[0].sort)]
        sides = [(each, *pair) for each in equations for pair in (each.args, each.args[::-1])]
        for first, a, b in sides:
            for second, c, d in sides:
                if code(b) == code(c) and code(a) != code(d) and code(Eq(a, d)) not in case.known:
                    turned = kernel.deduce(Eq(a, b), kernel.assume(first))
                    joined = kernel.rewrite(turned, Eq(a, d), kernel.assume(second))
                    return kernel.discharge(joined, first, second)
        return None
