"""Divides into cases until propagation or arithmetic closes each, and learns a clause from each."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import Eq
from lagreg.kernel.sameness import code
from lagreg.kernel.terms import Term, node
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation.nonlinear import Budget, contradiction
from lagreg.logic.refutation.reading import Reading
from lagreg.logic.refutation.signs import rational, trichotomy
from lagreg.logic.refutation.simplex import UNEQUAL, Simplex, satisfies


class _Case:
    """What is known in one case. The grounds of a formula have a bit for each source that it rests on."""

    def __init__(self, start: "_Case | None" = None) -> None:
        self.known: dict[int, int] = dict(start.known) if start else {}
        self.open: list[int] = list(start.open) if start else []  # conjunctions with a part that must fail
        self.simplex: Simplex = Simplex(start.simplex if start else None)
        self.sources_read: int = start.sources_read if start else 0
        self.relations_read: int = start.relations_read if start else 0


class Search:
    def __init__(self, premises: Sequence[Theorem], steps: int, style: int = 0) -> None:
        self.reading = Reading()
        self.sources: list[tuple[int, Callable[[], Theorem] | None]] = []  # a supposition has no proof
        self.budget, self.style = Budget(steps), style
        for premise in premises:
            self._learn(premise.conclusion, partial(lambda theorem: theorem, premise))

    def prove(self, goal: Term) -> Theorem:
        grounds = self._refute(_Case(), -self.reading.formula(goal))
        return self._deduce(goal, grounds)

    def _learn(self, formula: Term, prove: Callable[[], Theorem]) -> None:
        self.sources.append((self.reading.formula(formula), prove))

    def _learn_that_not_all(self, formulas: Sequence[int], prove: Callable[[Term], Theorem]) -> None:
        clause = node("or", *(self.reading.terms[-formula] for formula in formulas))
        self._learn(clause, cache(partial(prove, clause)))

    def _among(self, grounds: int) -> list[tuple[int, Callable[[], Theorem] | None]]:
        return [self.sources[i] for i, bit in enumerate(reversed(bin(grounds))) if bit == "1"]

    def _deduce(self, goal: Term, grounds: int) -> Theorem:
        return kernel.deduce(goal, *(prove() for _, prove in self._among(grounds) if prove))

    def _refute(self, case: _Case, supposed: int) -> int:
        """The grounds of a contradiction."""
        own = 1 << len(self.sources)
        self.sources.append((supposed, None))
        pending = [(supposed, own)]
        while (grounds := self._propagate(case, pending)) is None:
            self.budget.spend(10)
            pending = []
            if (choice := self._next_choice(case)) is not None:
                bit = 1 << len(self.sources)
                if not (grounds := self._refute(_Case(case), choice)) & bit:
                    break
                suppositions = [formula for formula, prove in self._among(grounds) if not prove]
                self._learn_that_not_all(suppositions, partial(self._deduce, grounds=grounds))
        return grounds

    def _propagate(self, case: _Case, pending: list[tuple[int, int]]) -> int | None:
        """As the kernel does. Gives the grounds of a contradiction, if it meets one."""
        known, parts = case.known, self.reading.parts
        while self.reading.axioms:
            formula, name, values = self.reading.axioms.pop()
            self._learn(formula, partial(kernel.axiom, name, *values))
        for i in range(case.sources_read, len(self.sources)):
            pending += [(self.sources[i][0], 1 << i)] if self.sources[i][1] else []
        case.sources_read = len(self.sources)
        while pending:
            for formula, grounds in pending:
                if -formula in known:
                    return grounds | known[-formula]
                if formula not in known:
                    known[formula] = grounds
                    pending += [(part, grounds) for part in parts.get(formula, ())]
                    case.open += [-formula] if -formula in parts else []
            pending, still_open = [], []
            for conjunction in case.open:
                grounds, doubts = known[-conjunction], []
                for part in parts[conjunction]:
                    if -part in known:
                        break
                    if (why := self._grounds(part, known)) is None:
                        doubts.append(part)
                    else:
                        grounds |= why
                else:
                    if not doubts:
                        return grounds
                    pending += [(-doubts[0], grounds)] if len(doubts) == 1 else []
                    still_open += [conjunction] if len(doubts) > 1 else []
            case.open = still_open
        return None

    def _grounds(self, formula: int, known: dict[int, int]) -> int | None:
        if formula in known or abs(formula) not in self.reading.parts:
            return known.get(formula)
        total = 0
        for part in self.reading.parts[abs(formula)]:
            why = self._grounds(part if formula > 0 else -part, known)
            if (why is None) == (formula > 0):
                return why
            total |= why or 0
        return total if formula > 0 else None

    def _members(self, formula: int) -> list[int]:
        """Of a conjunction or a disjunction."""
        return self.reading.parts.get(formula) or [-part for part in self.reading.parts[-formula]]

    def _witnesses(self, formula: int, case: _Case) -> list[int] | None:
        """Atoms that make a formula true, and that hold at the simplex method's point."""
        if formula in case.known or -formula in case.known:
            return [] if formula in case.known else None
        if abs(formula) not in self.reading.parts:
            form, kind = self.reading.relations.get(formula, ([], UNEQUAL))
            return [formula] if satisfies(case.simplex.value(form), kind) else None
        if formula < 0:
            return self._best_witnesses(formula, case)
        atoms = []
        for part in self.reading.parts[formula]:
            if (found := self._witnesses(part, case)) is None:
                return None
            atoms += found
        return atoms

    def _best_witnesses(self, disjunction: int, case: _Case) -> list[int] | None:
        found = (self._witnesses(-part, case) for part in self.reading.parts[-disjunction])
        return next((atoms for atoms in found if atoms is not None), None)

    def _ways(self, formula: int, case: _Case) -> list[int]:
        """The members that fail at the point, but that are not known to."""
        members = [each for each in self._members(formula) if self._grounds(-each, case.known) is None]
        return [each for each in members if self._witnesses(each, case) is None]

    def _next_choice(self, case: _Case) -> int | None:
        """A formula to suppose next, unless a lemma is learnt instead."""
        relations, terms = self.reading.relations, self.reading.terms
        atoms = [formula for formula in case.known if formula in relations]
        for atom in atoms[case.relations_read :]:
            form, kind = relations[atom]
            if kind != UNEQUAL and (weights := case.simplex.add(form, kind, atom)):
                summands = [(rational(weight), terms[each]) for weight, each in weights]
                self._learn_that_not_all([a for _, a in weights], lambda _: kernel.arithmetic(*summands))
                return None
        case.relations_read = len(atoms)
        for conjunction in reversed(case.open):
            if (witnesses := self._best_witnesses(choice := -conjunction, case)) is None:
                while abs(choice) in self.reading.parts:
                    choice = self._ways(choice, case)[0]
                return choice
            atoms += witnesses
        for atom in atoms:
            if relations[atom][1] == UNEQUAL and not satisfies(
                case.simplex.value(relations[atom][0]), UNEQUAL
            ):
                split = trichotomy(*terms[-atom].args)
                self._learn(split.conclusion, lambda: split)
                return None
        for lemma in self._transitivity(case):
            self._learn(lemma.conclusion, lambda: lemma)
            return None
        atoms = list(dict.fromkeys(atoms))
        found = contradiction(
            [(terms[atom], *relations[atom]) for atom in atoms],
            self.reading.unknowns,
            self.budget,
            self.style,
        )
        self._learn_that_not_all([code(relation) for relation in found[0]], lambda _: found[1]())
        return None

    def _transitivity(self, case: _Case) -> Iterator[Theorem]:
        """That equal functions or laws are equal to the same things, where that is not yet known."""
        stated = [self.reading.terms[f] for f in case.known if f > 0 and f not in self.reading.relations]
        equations = [
            each for each in stated if each.op == "eq" and each.args[0].sort[0] in ("function", "law")
        ]
        sides = [(each, *pair) for each in equations for pair in (each.args, each.args[::-1])]
        for first, a, b in sides:
            for second, c, d in sides:
                if code(b) == code(c) and code(a) != code(d) and code(Eq(a, d)) not in case.known:
                    turned = kernel.deduce(Eq(a, b), kernel.assume(first))
                    yield kernel.discharge(
                        kernel.rewrite(turned, Eq(a, d), kernel.assume(second)), first, second
                    )
