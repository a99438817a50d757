"""The sign of a polynomial in a region: the constraints turn it into a form in nonnegative variables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import prod

from flint import fmpq, fmpq_mpoly, fmpq_poly

from lagreg.logic.exponentials import rational_power
from lagreg.logic.facts import TRUTH, assumed, follows
from lagreg.prover.core import quotients
from lagreg.prover.core.quotients import Quotient, Unproved, ordered
from lagreg.prover.core.regions import NONNEGATIVE, NONZERO, NULL, POSITIVE, Constraint, Goal, Signs
from lagreg.prover.core.writing import relation, stated, written
from lagreg.prover.positivity.certificates import Known, Ring
from lagreg.prover.positivity.orthant import Differences, Negative, check_size, orthant

Way = Callable[[], Known]

_SMALL = 40  # monomials, in a factor whose sign is asked of the region
_MARGINS = (fmpq(1, 64), fmpq(1, 4096))


def rational(x: float) -> fmpq | None:
    """The simple fraction that a float seems to be."""
    guess = Fraction(x).limit_denominator(10_000) if abs(x) < 1e9 else 0
    return fmpq(guess.numerator, guess.denominator) if guess and abs(guess / x - 1) < 1e-11 else None


def centre(polynomials: Sequence[fmpq_mpoly]) -> float:
    """The common value of all variables at which the first of these that can vanish does, or else 1."""
    for polynomial in polynomials:
        diagonal = sum((fmpq_poly([0] * int(sum(k)) + [c]) for k, c in polynomial.terms()), fmpq_poly())
        for root, _ in diagonal.complex_roots() if diagonal else ():
            if root.imag == 0 and root.real > 0:
                return float(root.real)
    return 1.0


def ties(goal: Goal) -> list[Constraint]:
    """The constraints that join several variables by a polynomial, equations first."""
    found = [
        (q, signs) for q, signs in goal.region.constraints if len(q.atoms) > 1 and q.atoms == q.variables
    ]
    return sorted((each for each in found if each[1] != NONZERO), key=lambda each: each[1] != NULL)


def _by_degree(polynomial: fmpq_mpoly) -> dict[int, fmpq_mpoly]:
    parts: dict[int, dict[tuple[int, ...], fmpq]] = {}
    for powers, c in polynomial.terms():
        parts.setdefault(int(sum(powers)), {})[powers] = c
    return {degree: polynomial.context().from_dict(parts[degree]) for degree in sorted(parts)}


class Setting:
    """Polynomials in a goal's roots and variables. `conditions` are what has been taken from its region."""

    def __init__(self, goal: Goal, *terms: Quotient) -> None:
        self.region, self.ties = goal.region, ties(goal)
        self.variables = ordered(goal.term.variables + goal.region.variables)
        self.roots = ordered(
            atom for term in (goal.term, *terms) for atom in term.atoms if atom.kind == "root"
        )
        self.atoms = self.roots + self.variables
        self.ring = Ring([written(atom.term) for atom in self.atoms])
        self.conditions: dict[Constraint, None] = {}

    def polynomial(self, term: Quotient) -> fmpq_mpoly:
        if not term.bottom.is_one() or not set(term.atoms) <= set(self.atoms):
            raise Unproved("it is no polynomial")
        return term.top.compose(
            *(self.ring.gens[self.atoms.index(a)] for a in term.atoms), ctx=self.ring.context
        )

    def quotient(self, value: fmpq_mpoly) -> Quotient:
        atoms = ordered(self.atoms)
        return Quotient(
            atoms, value.compose(*(self.ring.gens[atoms.index(a)] for a in self.atoms)), self.ring.one
        )

    def text(self, value: fmpq_mpoly) -> str:
        if len(value) > 12:
            return f"a polynomial of degree {value.total_degree()} with {len(value)} terms"
        return str(self.quotient(value))

    def given(self, value: fmpq_mpoly, signs: Signs) -> Known:
        """A sign that the region knows, or that a brief search finds."""
        term = self.quotient(value)
        if not self.region.holds(term, signs):
            raise Unproved("a sign is not known")
        self.conditions[term, signs] = None
        return Known(value, signs, assumed(stated((term, signs))))

    def meanings(self) -> list[Known]:
        """The equations that say what the powers of the roots are."""
        found = []
        for atom, root in zip(self.roots, self.ring.gens, strict=False):
            radicand = self.given(self.polynomial(atom.argument), NONNEGATIVE)
            value, rule = root**atom.label - radicand.value, rational_power(Fraction(1, atom.label))
            goal = relation(self.ring.term(value), NULL)
            found.append(Known(value, NULL, follows(goal, rule(written(atom.argument)), radicand.fact)))
        return found

    def shown(self, value: fmpq_mpoly, signs: Signs, constrained: bool = True) -> Known:
        """That a polynomial is positive, or at least 0. Raises Unproved."""
        known, rest = [], value
        for factor, power in value.factor()[1]:
            if len(factor) <= _SMALL or (power > 1 and len(factor) < quotients.MAX_MONOMIALS):
                lead = factor**power * (1 if rest.leading_coefficient() > 0 else -1)
                for part in (lead, -lead):
                    with suppress(Unproved):
                        if self.region.signs(self.quotient(part)) <= signs:
                            known.append(self.given(part, signs))
                            rest /= part
                            break
        if rest.is_constant() and (sum(rest.coeffs()) > 0 or (not rest and 0 in signs)):
            return self.ring.combined(value, signs, [(rest, known)])
        lines = [f"Leaving out factors of known sign, {self.text(rest)} remains."] * bool(known)
        for way in self._with_margin(rest) if signs == POSITIVE else self._ways(rest, constrained):
            with suppress(Unproved):
                return self.ring.combined(value, signs, [(1, [*known, way()])], lines=lines)
        raise Unproved("no certificate was found")

    def _with_margin(self, value: fmpq_mpoly) -> Iterator[Way]:
        """It is positive if a share of one of its positive monomials can be spared."""
        middle = [int(sum(column)) / len(value) for column in zip(*value.monoms(), strict=True)]
        terms = [self.ring.context.term(c, powers) for powers, c in value.terms() if c > 0]
        spare = [term for term in terms if self.region.signs(self.quotient(term)) == POSITIVE]

        def way(margin: fmpq_mpoly) -> Known:
            parts = [(1, [self.shown(value - margin, NONNEGATIVE)]), (1, [self.given(margin, POSITIVE)])]
            return self.ring.combined(value, POSITIVE, parts, lines=[f"It is at least {self.text(margin)}."])

        if spare:
            term = min(
                spare, key=lambda m: sum((int(k) - x) ** 2 for k, x in zip(m.degrees(), middle, strict=True))
            )
            yield from (partial(way, term * share) for share in _MARGINS)

    def _ways(self, value: fmpq_mpoly, constrained: bool) -> Iterator[Way]:
        yield partial(self._by_differences, value, [])
        if not constrained:
            return
        sides = [
            self.given(self.polynomial(q) * sign, frozenset(s * sign for s in signs))
            for q, signs in self.region.constraints
            for sign in [-1 if -1 in signs else 1]
            if q.atoms == q.variables and not q.atom and signs != NONZERO
        ]
        if len(_by_degree(value)) > 1:
            for side in sides:
                if len(_by_degree(side.value)) == 2 and len(self._used(side.value)) > 1:
                    yield partial(self._homogenised, value, side)
                    yield partial(self._by_ratios, value, side)
        if homogeneous := [side for side in sides if len(_by_degree(side.value)) == 1]:
            yield partial(self._by_differences, value, homogeneous)
        if len(homogeneous) < len(sides):
            least = max(int(each.total_degree()) for each in (value, *(side.value for side in sides)))
            yield from (partial(self._by_differences, value, sides, least + more) for more in range(3))

    def _used(self, *values: fmpq_mpoly) -> list[fmpq_mpoly]:
        return [x for i, x in enumerate(self.ring.gens) if any(each.degrees()[i] > 0 for each in values)]

    def _homogenised(self, value: fmpq_mpoly, side: Known) -> Known:
        """Where two forms are equal, each monomial may be raised to the top degree by their ratio."""
        (low, below), (high, above) = _by_degree(side.value).items()
        parts, step = _by_degree(value), high - low
        if any((max(parts) - degree) % step for degree in parts):
            raise Unproved("the degrees do not match")
        most = (max(parts) - min(parts)) // step
        check_size(max(parts) + most * low, len(self.variables))
        flip = 1 if self.region.signs(self.quotient(below)) == POSITIVE else -1
        multiplier = self.given((below * flip) ** most, POSITIVE)
        form = sum(
            part * (-above * flip) ** k * (below * flip) ** (most - k)
            for degree, part in parts.items()
            for k in [(max(parts) - degree) // step]
        )
        said = f"{self.text(above)} {'=' if side.signs == NULL else '>='} {self.text(-below)}"
        lines = [f"As {said}, it is enough to take the homogeneous form: {self.text(form)}."]
        weight = (multiplier.value * value - form) / side.value
        rest = (weight, [side]) if side.signs == NULL else (1, [side, self.shown(weight, NONNEGATIVE, False)])
        summands = [(1, [self.shown(form, NONNEGATIVE)]), rest]
        return self.ring.combined(value, NONNEGATIVE, summands, [multiplier], lines=lines)

    def _by_ratios(self, value: fmpq_mpoly, side: Known) -> Known:
        """Numbers whose product is 1 are the ratios y/x, z/y, ..., x/z."""
        gens, scale = self._used(value, side.value), rational(centre([side.value]))
        if not scale or side.signs != NULL or side.value != prod(gens) - scale ** len(gens):
            raise Unproved("the constraint is no product")
        places, ring = [self.ring.gens.index(x) for x in gens], orthant(len(gens))
        terms = [([int(powers[i]) for i in places], c) for powers, c in value.terms()]
        steps = [([k[i - 1] - k[i] for i in range(len(k))], c * scale ** sum(k)) for k, c in terms]
        shift = max(0, -min(min(powers) for powers, _ in steps))
        form = sum((ring.context.term(c, [k + shift for k in powers]) for powers, c in steps), 0 * ring.one)
        values = [
            self.given(prod(gens[:i], start=self.ring.one) / scale**i, POSITIVE) for i in range(len(gens))
        ]
        multiplier = self.given(prod(each.value for each in values) ** shift, POSITIVE)
        names = ", ".join(self.text(each.value) for each in values)
        lines = [f"As {self.text(side.value)} = 0, it is a form of degree {form.total_degree()} in {names}."]
        summands = [(1, [self.at(form, values)])]
        return self.ring.combined(value, NONNEGATIVE, summands, [multiplier], [side], lines)

    def _by_differences(self, value: fmpq_mpoly, sides: Sequence[Known], degree: int = 0) -> Known:
        """What is not homogeneous becomes so with one more variable, which stands for a constant."""
        polynomials = [value, *(side.value for side in sides)]
        gens = self._used(*polynomials)
        flips = [1 if self.region.holds(self.quotient(x), NONNEGATIVE) else -1 for x in gens]
        values = [self.given(x * flip, NONNEGATIVE) for x, flip in zip(gens, flips, strict=True)]
        unit = rational(centre([*(q.top for q, _ in self.ties), value])) or fmpq(1)
        if any(len(_by_degree(each)) > 1 for each in polynomials):
            values.append(Known(self.ring.one * unit, NONNEGATIVE, TRUTH))
        ring = orthant(max(len(values), 1))
        images = {
            self.ring.gens.index(x): y * flip for x, y, flip in zip(gens, ring.gens, flips, strict=False)
        }
        there = [images.get(i, ring.one) for i in range(len(self.atoms))]

        def form(each: fmpq_mpoly, top: int = 0) -> fmpq_mpoly:
            return sum(
                part.compose(*there, ctx=ring.context)
                * (ring.gens[-1] / unit) ** (max(top, each.total_degree()) - k)
                for k, part in _by_degree(each).items()
            )

        if not values:
            raise Unproved("the constant is not positive")
        return self.at(form(value, degree), values, [(form(side.value), side) for side in sides])

    def at(
        self, form: fmpq_mpoly, values: Sequence[Known], sides: Sequence[tuple[fmpq_mpoly, Known]] = ()
    ) -> Known:
        """That a form is at least 0 at nonnegative values."""
        conditions = [(f, side.signs | NULL) for f, side in sides]
        try:
            found = Differences(self.region.workspace, form, conditions, with_squares=False)
        except Negative:
            raise
        except Unproved:
            found = Differences(self.region.workspace, form, conditions, with_squares=True)
        known = self.ring.applied(found.lemma, form, values, [side for _, side in sides])
        return known._replace(lines=tuple(self._account(found, [each.value for each in values], bool(sides))))

    def _account(self, found: Differences, values: Sequence[fmpq_mpoly], constrained: bool) -> Iterator[str]:
        taken = ["multiples of the constraints"] * constrained + ["multiples of squares"] * found.with_squares
        subject = f"less {' and '.join(taken)}, it" if taken else "it"
        if found.depth:
            again = ", then those in order, and so on" if found.depth >= len(values) else ""
            cases = f"each of the {found.cases} cases" if found.cases > 1 else "the one case"
            names = ", ".join(map(self.text, values))
            yield f"Put {names} in order, and write it in the least and the successive differences{again}."
            yield f"In {cases} that symmetry leaves, {subject} has no negative coefficient."
            return
        yield f"{subject.capitalize()} has no negative coefficient." + " The squares:" * bool(found.squares)
        for pair in found.squares:
            multiplier, base = (self.text(each.compose(*values, ctx=self.ring.context)) for each in pair)
            yield f"  {multiplier}*({base})^2".replace(" 1*(", " (")
