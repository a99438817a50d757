"""Terms: quotients of polynomials, in lowest terms, in variables and transcendental atoms.

Arithmetic here is formal. Where its operands are defined and no divisor is zero, a result is defined
and has the expected value; `functions.py` checks those conditions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

MAX_MONOMIALS = 600
MAX_ATOMS = 80
MAX_DEGREE = 130
MAX_BITS = 100_000

F = TypeVar("F")
_remembered: Callable[[F], F] = lru_cache(maxsize=10_000)  # type: ignore[assignment]
Monomial = tuple[fmpq, tuple[tuple["Atom", int], ...]]


class Unproved(Exception):
    """A condition of a rule could not be shown, or a term grew past the limits."""


class Atom:
    """A "variable", "pi", or the "exp", "log", "root", "abs" or "step" (1 if positive, else 0) of a term.

    `label` is the name of a variable or the degree of a root. Equal atoms are one object.
    """

    _made: ClassVar[WeakValueDictionary[tuple[Any, ...], Atom]] = WeakValueDictionary()

    def __init__(self, kind: str, argument: Any, label: Any) -> None:
        self.kind, self.argument, self.label = kind, argument, label
        inner = argument.atoms if argument else ()
        self.depth: int = 1 + max((atom.depth for atom in inner), default=0) if argument else 0
        self.variables: tuple[Atom, ...] = (self,) if kind == "variable" else _variables(inner)
        if kind == "root":
            self.text = f"sqrt({argument})" if label == 2 else f"root({argument}, {label})"
        else:
            self.text = f"{kind}({argument})" if argument else label or kind
        self.rank = (not self.variables, -self.depth, self.text)

    @staticmethod
    def of(kind: str, argument: Quotient | None = None, label: str | int | None = None) -> Atom:
        key = (kind, argument, label)
        return Atom._made.get(key) or Atom._made.setdefault(key, Atom(*key))

    @cached_property
    def term(self) -> Quotient:
        return Quotient((self,), _ring(1).gen(0), _ring(1).constant(1))

    def __repr__(self) -> str:
        return self.text


def ordered(atoms: Iterable[Atom]) -> tuple[Atom, ...]:
    """Distinct atoms, outermost first, in an order that does not depend on hashes."""
    return tuple(sorted(dict.fromkeys(atoms), key=lambda atom: atom.rank))


def _variables(atoms: Iterable[Atom]) -> tuple[Atom, ...]:
    return ordered(variable for atom in atoms for variable in atom.variables)


@cache
def _ring(size: int) -> fmpq_mpoly_ctx:
    return fmpq_mpoly_ctx.get(("a", size), "lex")


def _times(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    product = left * right
    if len(product) > 2 * MAX_MONOMIALS or product.total_degree() > MAX_DEGREE:
        raise Unproved("a term is too large")
    return product


class Quotient:
    """`top / bottom`, polynomials in `atoms` with no common factor; `bottom` is monic."""

    def __init__(self, atoms: tuple[Atom, ...], top: fmpq_mpoly, bottom: fmpq_mpoly) -> None:
        if len(atoms) > MAX_ATOMS:
            raise Unproved("a term is too large")
        if not bottom.is_one():
            if bottom.is_zero():
                raise Unproved("a divisor is zero")
            common = top.gcd(bottom) * bottom.leading_coefficient()
            top, bottom = top / common, bottom / common
        if len(top) + len(bottom) > MAX_MONOMIALS or any(c.height_bits() > MAX_BITS for c in top.coeffs()):
            raise Unproved("a term is too large")
        used = [
            i for i, (m, n) in enumerate(zip(top.degrees(), bottom.degrees(), strict=True)) if m > 0 or n > 0
        ]
        if len(used) < len(atoms):
            places = {old: new for new, old in enumerate(used)}
            top, bottom = (part.project_to_context(_ring(len(used)), places) for part in (top, bottom))
            atoms = tuple(atoms[i] for i in used)
        self.atoms, self.top, self.bottom = atoms, top, bottom
        self._key = (atoms, str(top), str(bottom))
        self._hash = hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Quotient) and self._key == other._key

    def _over(self, atoms: tuple[Atom, ...]) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        if atoms == self.atoms:
            return self.top, self.bottom
        ring, places = _ring(len(atoms)), {i: atoms.index(atom) for i, atom in enumerate(self.atoms)}
        return self.top.project_to_context(ring, places), self.bottom.project_to_context(ring, places)

    def _with(self, other: Quotient | int | fmpq) -> tuple[Any, ...]:
        other = other if isinstance(other, Quotient) else number(other)
        atoms = ordered(self.atoms + other.atoms)
        return atoms, *self._over(atoms), *other._over(atoms)

    @_remembered
    def __add__(self, other: Quotient | int | fmpq) -> Quotient:
        atoms, a, b, c, d = self._with(other)
        common = b.gcd(d)
        return Quotient(atoms, _times(a, d / common) + _times(c, b / common), _times(b, d / common))

    @_remembered
    def __mul__(self, other: Quotient | int | fmpq) -> Quotient:
        atoms, a, b, c, d = self._with(other)
        return Quotient(atoms, _times(a, c), _times(b, d))

    @_remembered
    def __truediv__(self, other: Quotient | int | fmpq) -> Quotient:
        atoms, a, b, c, d = self._with(other)
        return Quotient(atoms, _times(a, d), _times(b, c))

    @_remembered
    def __neg__(self) -> Quotient:
        return Quotient(self.atoms, -self.top, self.bottom)

    def __sub__(self, other: Quotient | int | fmpq) -> Quotient:
        return self + -other

    @_remembered
    def __pow__(self, power: int) -> Quotient:
        if power < 0:
            return ONE / self**-power
        if power < 2:
            return self if power else ONE
        half = self ** (power // 2)
        return half * half * self if power % 2 else half * half

    def polynomial(self, top: fmpq_mpoly) -> Quotient:
        """The term for a polynomial in this term's atoms."""
        return Quotient(self.atoms, top, top.context().constant(1))

    @cached_property
    def numerator(self) -> Quotient:
        return self if self.bottom.is_one() else self.polynomial(self.top)

    @cached_property
    def denominator(self) -> Quotient:
        return self.polynomial(self.bottom)

    @cached_property
    def value(self) -> fmpq | None:
        """The rational number that this term is, if it is one."""
        return None if self.atoms else sum(self.top.coeffs(), fmpq(0))

    @cached_property
    def atom(self) -> Atom | None:
        """The atom that this term is, if it is one."""
        return self.atoms[0] if len(self.atoms) == 1 and self == self.atoms[0].term else None

    @cached_property
    def variables(self) -> tuple[Atom, ...]:
        return _variables(self.atoms)

    @cached_property
    def all_atoms(self) -> tuple[Atom, ...]:
        inner = (atom for outer in self.atoms if outer.argument for atom in outer.argument.all_atoms)
        return ordered([*self.atoms, *inner])

    @cached_property
    def monomials(self) -> list[Monomial]:
        """Each coefficient of the numerator, with its atoms and their powers."""
        return [
            (c, tuple((atom, int(k)) for atom, k in zip(self.atoms, powers, strict=True) if k))
            for powers, c in self.top.terms()
        ]

    def summands(self) -> Iterator[Quotient]:
        """Terms that add up to this one: the polynomial part and the remainder, monomial by monomial."""
        whole, remainder = divmod(self.top, self.bottom)
        ring = whole.context()
        yield from (self.polynomial(ring.term(c, powers)) for powers, c in whole.terms())
        yield from (
            Quotient(self.atoms, ring.term(c, powers), self.bottom) for powers, c in remainder.terms()
        )

    @_remembered
    def partial(self, atom: Atom) -> Quotient:
        """The formal derivative in one atom, with the other atoms held fixed."""
        if atom not in self.atoms:
            return ZERO
        i, top, bottom = self.atoms.index(atom), self.top, self.bottom
        slope = _times(top.derivative(i), bottom) - _times(top, bottom.derivative(i))
        return Quotient(self.atoms, slope, _times(bottom, bottom))

    def evaluate(
        self, value_of: Callable[[Atom], Any], constant: Callable[[fmpq], Any], raised: Any = pow
    ) -> Any:
        """The numerator, in any type of number that has +, * and **."""
        total = constant(fmpq(0))
        for coefficient, powers in self.monomials:
            product = constant(coefficient)
            for atom, power in powers:
                product = product * (value_of(atom) if power == 1 else raised(value_of(atom), power))
            total = total + product
        return total

    def replaced(self, images: Mapping[Atom, Quotient]) -> Quotient:
        """The numerator, with some of its outermost atoms replaced by terms."""
        if not any(atom in images for atom in self.atoms):
            return self.numerator
        terms = [images.get(atom, atom.term) for atom in self.atoms]
        atoms = ordered(atom for term in terms for atom in term.atoms)
        ring = _ring(len(atoms))
        bottom, tables = ring.constant(1), []
        for term, degree in zip(terms, self.top.degrees(), strict=True):
            tables.append(
                {
                    k: _times(
                        (term.numerator**k)._over(atoms)[0],
                        (term.denominator ** (int(degree) - k))._over(atoms)[0],
                    )
                    for k in range(degree + 1)
                }
            )
            bottom = _times(bottom, tables[-1][0])
        top = ring.constant(0)
        for powers, coefficient in self.top.terms():
            product = ring.constant(coefficient)
            for table, power in zip(tables, powers, strict=True):
                product = _times(product, table[int(power)])
            top += product
        return Quotient(atoms, top, bottom)

    def __repr__(self) -> str:
        if not self.bottom.is_one():
            top, bottom = self.numerator, self.denominator
            return f"{f'({top})' if len(self.top) > 1 else top}/{bottom if bottom.atom else f'({bottom})'}"
        products = (
            "*".join([str(c), *(f"{atom}^{k}" if k > 1 else atom.text for atom, k in powers)])
            for c, powers in sorted(self.monomials, key=lambda monomial: monomial[0] < 0)
        )
        text = " + ".join(p.removeprefix("1*") if p[:3] != "-1*" else f"-{p[3:]}" for p in products)
        return text.replace("+ -", "- ") or "0"


def number(value: int | fmpq) -> Quotient:
    return Quotient((), _ring(0).constant(value), _ring(0).constant(1))


def variable(name: str) -> Atom:
    return Atom.of("variable", label=name)


@lru_cache(maxsize=20_000)
def factors(term: Quotient) -> tuple[fmpq, tuple[tuple[Quotient, int], ...]]:
    """A rational and irreducible polynomials with their powers, whose product is the term."""
    (a, above), (b, below) = term.top.factor(), term.bottom.factor()
    powers = [*above, *((factor, -k) for factor, k in below)]
    return a / b, tuple((term.polynomial(factor), int(k)) for factor, k in powers)


def product(terms: Iterable[Quotient]) -> Quotient:
    result = ONE
    for term in terms:
        result = term if result is ONE else result * term
    return result


ZERO, ONE = number(0), number(1)
