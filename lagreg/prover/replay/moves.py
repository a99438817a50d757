"""Each rule of the plan, as a proof for the kernel. Where that fails, the oracle "prover" stands in."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial, reduce

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import TRUE, ZERO, And, Between, Eq, Fn, Implies
from lagreg.kernel.terms import Rejected, Term, node, number, substitute
from lagreg.kernel.theorems import Theorem
from lagreg.logic import slopes
from lagreg.logic.elementary import exp_order, log_order
from lagreg.logic.exponentials import Lemma, power_order, raised
from lagreg.logic.facts import (
    Fact,
    assumed,
    congruent,
    cut,
    follows,
    for_each,
    instance,
    labelled,
    lemma,
    proved,
    rewritten,
    supposing,
)
from lagreg.prover.core import quotients
from lagreg.prover.core.algebra import Clause
from lagreg.prover.core.quotients import Atom, Quotient, Unproved
from lagreg.prover.core.regions import (
    ABSURD,
    ANY,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Constraint,
    Proof,
    Signs,
    Step,
)
from lagreg.prover.core.writing import relation, stated, written
from lagreg.prover.replay.boxes import Bounds, subdivided
from lagreg.prover.replay.scopes import Scope
from lagreg.prover.replay.signs import Signed, by_cases, multiplied, signed, supposed, total, weakened

_FEW_BOXES, _MOST_BOXES = 12, 200


class Replayer:
    """Remembers the theorem of each step. Its hypotheses are those constraints that it needs."""

    def __init__(self) -> None:
        self.theorems: dict[Step, Theorem] = {}
        self.open: list[Step] = []

    def __call__(self, proof: Proof) -> Theorem:
        if (step := proof.step) in self.open:
            raise Unproved("a side condition needs itself")
        if step not in self.theorems:
            self.open.append(step)
            try:
                self.theorems[step] = self._replayed(proof)
            finally:
                self.open.pop()
        return self.theorems[step]

    def _replayed(self, proof: Proof) -> Theorem:
        (name, *arguments), goal = proof.step.move, proof.step.goal
        claim, given = stated(goal.claim), [stated(each) for each in goal.region.constraints]
        with suppress(Unproved, Rejected):
            theorem = Fact(claim, partial(getattr(_Move(proof, self), name), *arguments)).theorem
            if theorem.hypotheses.issubset(given):
                return theorem
        word = kernel.oracle("prover", Implies(And(*given), claim))
        return kernel.deduce(claim, word, *map(kernel.assume, given))


@cache
def _order_kept(kind: str | int, signs: Signs) -> tuple[Callable[[Term], Term], Lemma]:
    """log, exp or a whole power, and the lemma that a - b has the signs of the difference of their images."""
    image = partial(raised, n=kind) if isinstance(kind, int) else partial(node, kind)

    @lemma
    def at(a: Term, b: Term) -> Fact:
        if isinstance(kind, int):
            tie = supposing(Eq(a, b), congruent(image(a), image(b), assumed(Eq(a, b))))
            domain, reasons = (
                And(ZERO <= a, ZERO <= b),
                [power_order(kind)(a, b), power_order(kind)(b, a), tie],
            )
        else:
            domain, reasons = (
                (And(ZERO < a, ZERO < b), [log_order(a, b)]) if kind == "log" else (TRUE, [exp_order(a, b)])
            )
        return follows(
            Implies(And(domain, relation(image(a) - image(b), signs)), relation(a - b, signs)), *reasons
        )

    return image, at


class _Move:
    """A method for each rule, which takes what the rule has put in its step."""

    def __init__(self, proof: Proof, replay: Replayer) -> None:
        self.goal, self.parts = proof.step.goal, proof.parts
        self.term, self.claim = written(self.goal.term), stated(self.goal.claim)
        self.constraints = [(q, supposed(written(q), signs)) for q, signs in self.goal.region.constraints]
        self.scope = Scope(self.goal.region, replay, None, self.constraints)

    def _after(self, scope: Scope, *parts: Proof) -> Scope:
        return scope.learning(*map(scope.adopted, parts))

    def together(self) -> Fact:
        return self._after(self.scope, *self.parts).show(*self.goal.claim)

    def in_turn(self) -> Fact:
        return reduce(self._after, self.parts, self.scope).show(*self.goal.claim)

    def algebra(self, clauses: Sequence[Clause]) -> Fact:
        return self.scope.refuted(self.goal.claim, clauses)

    def cases(self, term: Quotient, parts: Sequence[Signs]) -> Fact:
        def case(part: Proof, scope: Scope) -> Fact:
            return self._after(scope, part).show(*self.goal.claim)

        return self.scope.cases(
            self.claim,
            term,
            {signs: partial(case, part) for signs, part in zip(parts, self.parts, strict=True)},
        )

    def _product(self, *parts: Signed) -> Fact:
        whole = self.scope.moved(multiplied((part, 1) for part in parts), self.goal.term)
        return weakened(whole, self.goal.signs)

    def factor(self) -> Fact:
        return self._product(*(self.scope.adopted(part)[1] for part in self.parts))

    def divided(self, divisor: Quotient, step: Step) -> Fact:
        positive = Signed(written(divisor), POSITIVE, self.scope.show(divisor, POSITIVE))
        return self._product(positive, self.scope.adopted(Proof(step, self.parts))[1])

    def summed(self) -> Fact:
        whole = total(self.scope.adopted(part)[1] for part in self.parts)
        return weakened(self.scope.moved(whole, self.goal.term), self.goal.signs)

    def certified(self, theorem: Theorem, conditions: Sequence[Constraint]) -> Theorem:
        return cut(theorem, [self.scope.show(*condition) for condition in conditions])

    def estimated(self, values: Mapping[Atom, Quotient]) -> Fact:
        *bounds, general = self.parts
        scope, familiar = self._after(self.scope, *bounds), self.scope.equations.reader.familiar
        there = {written(name.term): familiar(value) for name, value in values.items()}
        return scope.knowing(scope.adopted_at(general, there)).show(*self.goal.claim)

    def _compared(self, kind: str | int, larger: Quotient, smaller: Quotient, domain: Signs) -> Fact:
        signs, (a, b) = self.goal.signs, map(self.scope.equations.reader.familiar, (larger, smaller))
        image, rule = _order_kept(kind, signs)
        images = self._after(self.scope, *self.parts).derive(relation(image(a) - image(b), signs))
        ordered = follows(
            relation(a - b, signs),
            rule(a, b),
            images,
            *(self.scope.show(side, domain) for side in (larger, smaller)),
        )
        return self.scope.knowing(ordered).show(*self.goal.claim)

    def logarithms(self, larger: Quotient) -> Fact:
        return self._compared("log", larger, larger - self.goal.term, POSITIVE)

    def powers(self, larger: Quotient, degree: int) -> Fact:
        return self._compared(degree, larger, larger - self.goal.term, NONNEGATIVE)

    def exponentials(self, scale: Quotient) -> Fact:
        return self._compared("exp", self.goal.term * scale, quotients.ZERO, ANY)

    def contrapose(self) -> Fact:
        denial = supposed(self.term, ANY - self.goal.signs)
        scope = self._after(self.scope.learning((self.goal.term, denial)), *self.parts)
        return by_cases(
            self.claim,
            signed(self.term, ANY),
            {denial.signs: scope.show(*ABSURD), self.goal.signs: assumed(self.claim)},
        )

    def _substituted(self, scope: Scope, equation: Fact) -> Fact:
        """The claim, from its subgoal, which has a value in place of a variable."""

        def there(formula: Term) -> Term:
            return substitute(formula, {equation.formula.args[0]: equation.right})

        x = equation.formula.args[0]
        for _, known in self.constraints:
            if x in known.term.free:
                scope = scope.knowing(rewritten(known.fact, there(known.fact.formula), equation))
        return rewritten(self._after(scope, *self.parts).derive(there(self.claim)), self.claim, equation)

    def eliminate(self, x: Atom, value: Quotient) -> Fact:
        return self._substituted(self.scope, self.scope.derive(Eq(written(x.term), written(value))))

    def rename(self, x: Atom, u: Atom, definition: Quotient, value: Quotient) -> Fact:
        name, meaning = written(u.term), written(definition)
        naming, solution = assumed(Eq(name, meaning)), Eq(written(x.term), written(value))
        solved = rewritten(self.scope.derive(substitute(solution, {name: meaning})), solution, naming)
        signs = self.goal.region.signs(definition)
        sign = rewritten(self.scope.show(definition, signs), relation(name, signs), naming)
        scope = self.scope.where(u.term, Signed(name, signs, sign)).given(naming)
        return instance(
            for_each([name], supposing(naming.formula, self._substituted(scope, solved))), meaning
        )

    def _inside(self, scope: Scope, rate: Term, a: Term, b: Term, weight: Term, part: Proof) -> Fact:
        """That the weighted rate has the signs of a subgoal all the way from a to b."""
        (x,), (body,) = rate.data, rate.args

        def show(between: Fact) -> Fact:
            inner = scope.along(between)
            goal = relation(weight * substitute(body, {x: slopes.POINT}), part.step.goal.signs)
            return inner.knowing(inner.adopted_at(part, {x: slopes.POINT})).derive(goal)

        return labelled(slopes.throughout(slopes.inside(a, b), show), "slope", "", (a, b, weight, body))

    def _at(self, x: Atom, end: Quotient, part: Proof) -> Fact:
        there = substitute(self.term, {written(x.term): written(end)})
        value = self._after(self.scope, part).derive(relation(there, part.step.goal.signs))
        return labelled(value, "value", "", (written(end), there))

    def monotone(self, x: Atom, end: Quotient, signs: Signs, steep: bool) -> Fact:
        here, there, start = written(x.term), written(end), self._at(x, end, self.parts[0])
        f, parts = Fn([here], self.term), dict(zip(sorted(signs - NULL), self.parts[1:], strict=True))

        def side(sign: int, scope: Scope) -> Fact:
            if not sign:
                return rewritten(start, self.claim, scope.derive(Eq(here, there)))
            (a, b), weight, rate = (there, here)[::sign], number(sign), slopes.derived(f)
            rule = slopes.growth(f, rate, a, b, weight, steep)
            reasons = scope.has_slope(f, a, b), self._inside(scope, rate, a, b, weight, parts[sign])
            grown = follows(rule.formula.args[-1], rule, *reasons, scope.derive(a < b if steep else a <= b))
            return follows(self.claim, start, grown)

        sides = {frozenset([s]): partial(side, s) for s in sorted(signs)}
        return labelled(self.scope.cases(self.claim, x.term - end, sides), "monotone", "", (here, self.term))

    def concave(self, x: Atom, low: Quotient, high: Quotient) -> Fact:
        here, a, b = written(x.term), written(low), written(high)
        f, scope = Fn([here], self.term), self.scope
        rule, rate = slopes.concavity(f, a, here, b), slopes.derived(f)
        reasons = [scope.has_slope(each, a, b) for each in (f, rate)]
        reasons += [
            scope.derive(Between(a, here, b)),
            self._inside(scope, slopes.derived(rate), a, b, number(-1), self.parts[2]),
        ]
        ends = self._at(x, low, self.parts[0]), self._at(x, high, self.parts[1])
        least = follows(self.claim, follows(rule.formula.args[-1], rule, *reasons), *ends)
        return labelled(least, "concave", "", (here, self.term))

    def bisect(self) -> Fact:
        ranges = self.scope.knowledge.ranges
        box = {written(x.term): ranges(written(x.term)) for x in self.goal.term.variables}
        bounds = Bounds(self.scope, self.term, box)
        ways = (
            [(bounds.directly, _FEW_BOXES), (bounds.by_mean_value, _MOST_BOXES // 4)] if len(box) == 1 else []
        )
        for bound, most in ways:
            with suppress(Unproved, Rejected):
                return labelled(
                    proved(subdivided(self.claim, box, bound, most).theorem), "known", "subdivision"
                )
        return labelled(subdivided(self.claim, box, bounds.directly, _MOST_BOXES), "known", "subdivision")

    def limit(self) -> Fact:
        raise Unproved("the kernel has no limits")
