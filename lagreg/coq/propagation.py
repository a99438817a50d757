"""The kernel's unit propagation, done again on formulas as they are written, with a proof for each move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from lagreg.coq.equations import Equation, congruent
from lagreg.coq.polynomials import Reflection, is_redex, reduction
from lagreg.coq.syntax import Expr, fun, local, name, remembered
from lagreg.coq.terms import halves, translated
from lagreg.kernel.notation import ONE, Not
from lagreg.kernel.sameness import TRUTH, code, constant, gap_between, same
from lagreg.kernel.terms import BOOLEAN, Term, node

_Proof = Callable[[], Expr]  # most of what is learnt is never used, so its proof is put off


class Untranslatable(Exception):
    """A step does not follow by the rule that it names."""


def supposed(formula: Term) -> Expr:
    return local("hypothesis", translated(formula))


def by_contradiction(goal: Term, absurdity: Expr) -> Expr:
    """The goal, from a proof of False that supposes its negation."""
    return name("NNPP")(translated(goal), fun([supposed(Not(goal))], absurdity))


def _ready(proof: Expr) -> _Proof:
    return lambda: proof


def _signed(formula: Term) -> tuple[Term, bool]:
    return (formula.args[0], True) if formula.op == "not" else (formula, False)


class _Restated(NamedTuple):
    """A formula that is another in disguise."""

    inner: Term
    inwards: Callable[[Expr], Expr]
    outwards: Callable[[Expr], Expr]


class _Junction(NamedTuple):
    """A conjunction or a disjunction, or the negation of one."""

    needs_both: bool
    parts: tuple[Term, ...]
    opposites: tuple[Term, ...]
    lemmas: Sequence[str]  # two that lead to the parts, and one or two that lead from them
    halves: tuple[Term, ...]

    def by(self, lemma: int, *premises: _Proof) -> _Proof:
        head = self.lemmas[lemma]
        return lambda: name(head)(*map(translated, self.halves), *(premise() for premise in premises))


_LEMMAS = {
    ("and", False): ("@proj1", "@proj2", "@conj"),
    ("or", True): ("nor_left", "nor_right", "nor_both"),
    ("or", False): ("or_left", "or_right", "@or_introl", "@or_intror"),
    ("and", True): ("nand_left", "nand_right", "nand_by_left", "nand_by_right"),
}


def _undisguised(formula: Term) -> tuple[Term, Equation] | None:
    op, args = formula.op, formula.args
    if is_redex(formula):
        return reduction(formula)
    if op == "need" or (op in ("and", "or") and len(args) == 1):
        inner, reason = args[0], None
    elif op == "if" or (op == "eq" and args[0].sort == BOOLEAN):
        second = (args[0], args[2]) if op == "if" else (Not(args[1]), args[0])
        inner = node("and", node("or", Not(args[0]), args[1]), node("or", *second))
        reason = name("same_If" if op == "if" else "same_iff")(*map(translated, args))
    else:
        return None
    return inner, Equation(BOOLEAN, translated(formula), translated(inner), reason)


@remembered
def _view(formula: Term) -> _Restated | _Junction | None:
    """None for an atom or its negation."""
    core, is_negated = _signed(formula)
    if core.op == "not":
        inner = core.args[0]
        inwards, outwards = (name(lemma)(translated(inner)) for lemma in ("NNPP", "not_not"))
        return _Restated(inner, inwards, outwards)
    if found := _undisguised(core):
        inner, change = found
        if is_negated:
            inner, change = Not(inner), congruent(BOOLEAN, name("not"), [change])
        return _Restated(inner, change.carry, change.reversed().carry)
    if core.op not in ("and", "or") or not core.args:
        return None
    plain = halves(core)
    denied = tuple(map(Not, plain))
    parts, opposites = (denied, plain) if is_negated else (plain, denied)
    return _Junction((core.op == "and") != is_negated, parts, opposites, _LEMMAS[core.op, is_negated], plain)


class Connectives:
    """Proofs by the connectives. `equal` proves that two spellings of an atom agree."""

    def __init__(self, equal: Callable[[Term, Term], Equation]) -> None:
        self._equal = equal
        self.converter = remembered(self._converter)
        self.evident = remembered(self._evident)

    @staticmethod
    def is_atom(formula: Term) -> bool:
        return formula.op != "not" and _view(formula) is None and abs(code(formula)) != TRUTH

    def deduction(self, goal: Term, premises: Mapping[Term, Expr]) -> Expr:
        if goal.op == "eq" and same(*goal.args):
            return self._equal(*goal.args).proof
        known = _Knowledge(self)
        for formula, proof in premises.items():
            known.learn(formula, _ready(proof))
        known.propagate(goal)
        if direct := known.shown(goal):
            return direct()
        known.suppose(Not(goal))
        return by_contradiction(goal, known.absurdity())

    def equivalence(self, left: Term, right: Term) -> Equation:
        sides = translated(left), translated(right)
        ways = self.converter(left, right), self.converter(right, left)
        return Equation(BOOLEAN, *sides, name("same_truth")(*sides, *ways))

    def converted(self, proof: Expr, start: Term, goal: Term) -> Expr:
        """Between formulas that are the same to the kernel."""
        (first, is_negated), (second, is_also_negated) = _signed(start), _signed(goal)
        if is_negated == is_also_negated and self.is_atom(first) and self.is_atom(second):
            change = self._equal(first, second)
            return (congruent(BOOLEAN, name("not"), [change]) if is_negated else change).carry(proof)
        return self.converter(start, goal)(proof)

    def _converter(self, start: Term, goal: Term) -> Expr:
        known = _Knowledge(self)
        for formula in (start, Not(goal)):
            known.suppose(formula, only_parts=True)
        return fun([supposed(start)], by_contradiction(goal, known.absurdity()))

    def _evident(self, literal: Term) -> Expr:
        """A literal that the kernel takes for truth itself."""
        core, is_negated = _signed(literal)
        if not core.args:
            return name("not_False" if is_negated else "I")
        if core.op == "eq" and not is_negated:
            return self._equal(*core.args).proof
        is_reversed = core.op == "eq" and (constant(gap_between(core.args[0], core.args[1])) or 0) > 0
        denial = Reflection(self._equal).denial(
            [(-ONE if is_reversed else ONE, core if is_negated else Not(core))]
        )
        return denial if is_negated else name("NNPP")(translated(core), denial)


class _Knowledge:
    def __init__(self, connectives: Connectives) -> None:
        self._connectives = connectives
        self._written: dict[Term, _Proof] = {}
        self._coded: dict[int, Term] = {}
        self._clauses: list[tuple[Term, _Junction, _Proof]] = []
        self._absurdity: _Proof | None = None

    def shown(self, formula: Term) -> _Proof | None:
        """Its proof, if it is known, or holds by what is known of its parts."""
        if found := self._written.get(formula):
            return found
        view = _view(formula)
        if isinstance(view, _Restated):
            inner = self.shown(view.inner)
            return None if inner is None else lambda: view.outwards(inner())
        if view is None:
            if code(formula) == TRUTH:
                return partial(self._connectives.evident, formula)
        elif view.needs_both:
            if (first := self.shown(view.parts[0])) and (second := self.shown(view.parts[1])):
                return view.by(2, first, second)
        else:
            for i, part in enumerate(view.parts):
                if found := self.shown(part):
                    return view.by(2 + i, found)
        if (other := self._coded.get(code(formula))) is None:
            return None
        return lambda: self._connectives.converted(self._written[other](), other, formula)

    def learn(self, formula: Term, proof: _Proof, only_parts: bool = False) -> None:
        """`only_parts` keeps a compound formula from being known as a whole."""
        if formula in self._written or self._absurdity:
            return
        view = _view(formula)
        is_whole = view is None or not (only_parts or isinstance(view, _Restated))
        if is_whole and (-code(formula) in self._coded or code(formula) == -TRUTH):
            self._refute(formula, proof)
        if isinstance(view, _Restated):
            self.learn(view.inner, lambda: view.inwards(proof()), only_parts)
        elif view and view.needs_both:
            for i, part in enumerate(view.parts):
                self.learn(part, view.by(i, proof))
        elif view:
            self._clauses.append((formula, view, proof))
        if view is None or not only_parts:
            self._written[formula] = proof
        if is_whole:
            self._coded.setdefault(code(formula), formula)

    def suppose(self, formula: Term, only_parts: bool = False) -> None:
        self.learn(formula, partial(supposed, formula), only_parts)

    def _refute(self, formula: Term, proof: _Proof) -> None:
        core, is_negated = _signed(formula)
        if against := self.shown(core if is_negated else Not(formula)):
            self._absurdity = lambda: proof()(against()) if is_negated else against()(proof())

    def propagate(self, goal: Term | None = None) -> None:
        """Until nothing more follows, or the goal does."""
        is_moving = True
        while is_moving and not self._absurdity and not (goal and self.shown(goal)):
            clauses, self._clauses, is_moving = self._clauses, [], False
            for formula, view, proof in clauses:
                for i in (1, 0):
                    if other_fails := self.shown(view.opposites[1 - i]):
                        self.learn(view.parts[i], view.by(i, proof, other_fails))
                        is_moving = True
                        break
                else:
                    self._clauses.append((formula, view, proof))

    def absurdity(self) -> Expr:
        self.propagate()
        while not self._absurdity:
            self._merge_repeats()
            self.propagate()
        return self._absurdity()

    def _open_cases(self, formula: Term) -> Iterator[Term]:
        if self.shown(Not(formula)):
            return
        view = _view(formula)
        if isinstance(view, _Restated):
            yield from self._open_cases(view.inner)
        elif view and not view.needs_both:
            for part in view.parts:
                yield from self._open_cases(part)
        elif view and (whole := [part for part in view.parts if code(part) == code(formula)]):
            yield from self._open_cases(whole[0])
        else:
            yield formula

    def _merge_repeats(self) -> None:
        """Learns from a clause whose open cases are all the same, which the kernel counts as one."""
        for formula, _, proof in self._clauses:
            cases = list(self._open_cases(formula))
            if len(set(map(code, cases))) == 1 and cases[0] not in self._written:
                inner = _Knowledge(self._connectives)
                inner._written, inner._coded = dict(self._written), dict(self._coded)
                inner.suppose(Not(cases[0]))
                inner._refute(formula, proof)
                if inner._absurdity:
                    return self.learn(cases[0], _ready(by_contradiction(cases[0], inner._absurdity())))
        raise Untranslatable
