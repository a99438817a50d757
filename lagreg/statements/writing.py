"""The kernel's terms as SymPy objects, for printing: the inverse of `reading`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, count
from typing import Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.notation import ONE, ZERO, Not
from lagreg.kernel.sameness import LARGEST_POWER, same
from lagreg.kernel.terms import (
    BINDERS,
    BOOLEAN,
    INTEGER,
    REAL,
    SEQUENCE,
    Term,
    inside,
    number,
    substitute,
    subterms,
    variable,
)
from lagreg.logic.names import Name, names_in
from lagreg.logic.normal import at, normal
from lagreg.logic.tidy import coefficient, negative, operands, product
from lagreg.statements import forms
from lagreg.statements.reading import SPECIAL, transcribed


class Smooth(forms.Formula):
    """Only the kernel says this, never a statement."""

    text = "Smooth[{0}={1}]({2})"


_FUNCTIONS = {"exp": sympy.exp, "log": sympy.log, "abs": sympy.Abs, "floor": sympy.floor, "power": sympy.Pow}
_FUNCTIONS |= {"min": sympy.Min, "max": sympy.Max, **SPECIAL}
_FORMS = {"apply": forms.Apply, "if": forms.If, "point": forms.Point, "support": forms.Support}
_FORMS |= {"bernoulli": forms.Bernoulli, "uniform": forms.Uniform}
_FORMS |= {"finite": forms.FiniteSupport, "continuous": forms.Continuous}
_BINDING = {"fn": forms.Fn, "sum": forms.Sum, "integral": forms.Integral, "largest": forms.Largest}
_BINDING |= {"derivative": forms.Derivative, "smooth": Smooth, "mean": forms.Mean, "bind": forms.Bind}
_BINDING |= {"product": forms.Product, "integrable": forms.Integrable, "measurable": forms.Measurable}
_BINDING |= {"sup": forms.Sup, "has_sup": forms.SupExists}
_LETTERS = {INTEGER: "jkitmn", REAL: "xyzuvw", SEQUENCE: "uvw", ("function", REAL, INTEGER, INTEGER): "DMZ"}


@cache
def size(term: Term) -> int:
    """About the number of symbols that it prints as. A name hides some of its arguments."""
    inner = sum(map(size, term.args))
    return 1 + inner // 2 if term.op == "call" else inner + (term.op not in ("add", "mul", "not", "apply"))


@cache
def _form_of(name: Name) -> Any:
    """The condition under which a name is defined has no definition of its own."""
    definition = forms.DEFINITIONS.get(name)
    return definition.form if definition else forms.named_form(name, name.sort == BOOLEAN, forms.Spelling())


def _is_the_checkers(x: Term) -> bool:
    return x.data[0] in "#?!$" or "'" in x.data


def _in_templates(term: Term) -> set[str]:
    """The letters that the notation of its names has in it."""
    spellings = (_form_of(name).spelling for name in names_in(term))
    text = " ".join(template for each in spellings for template in (each.latex, each.applied) if template)
    return set(re.findall(r"\\(?:sum|prod|max|min|sup|inf)_\W*([a-z])\b", text))


def is_negative(term: Term) -> bool:
    return all(coefficient(part)[0] < 0 for part in operands("add", term))


def has_huge_power(term: Term) -> bool:
    """SymPy would work it out, digit for digit."""
    exponents = (part.args[1] for part in subterms(term) if part.op == "power")
    return any(each.op == "number" and abs(each.data) > LARGEST_POWER for each in exponents)


def _with_whole_constants(term: Term) -> Sequence[Term]:
    """The arguments, with log 2 + 1/8 where a normal form has the factors 1/8 and 8 log 2 + 1."""
    share, rest = coefficient(term)
    constants = [each for each in operands("mul", rest) if each.op == "add" and not each.free]
    if term.op != "mul" or share.denominator == 1 or not constants:
        return term.args
    return [
        product(number(share), constants[0]),
        *(x for x in operands("mul", rest) if x is not constants[0]),
    ]


def _denied(formula: Term) -> Term:
    return formula.args[0] if formula.op == "not" else Not(formula)


def _parts(op: str, *formulas: Term) -> list[Term]:
    return [part for each in formulas for part in (_parts(op, *each.args) if each.op == op else [each])]


def _ends(formula: Term) -> tuple[Term, ...]:
    """The smaller and the larger side of an inequality."""
    core = formula.args[0] if formula.op == "not" else formula
    return () if core.op != "le" else core.args if core is formula else core.args[::-1]


def _chained(formulas: Sequence[Term]) -> list[Term]:
    """The parts of a conjunction, with 1 <= j just before j <= n."""
    parts = _parts("and", *formulas)
    below = {ends[1]: part for part in parts if (ends := _ends(part)) and ends[1].op != "number"}
    pairs = [(below[ends[0]], part) for part in parts if (ends := _ends(part)) and ends[0] in below]
    firsts = {first for first, _ in pairs}
    chained = (each for pair in sorted(pairs, key=lambda pair: pair[1] not in firsts) for each in pair)
    return list(dict.fromkeys([*chained, *parts]))


def _implication(formula: Term) -> tuple[list[Term], Term]:
    """Premises and a conclusion. A normal form has lost which is which, so there the longest concludes."""
    options = _parts("or", formula)
    if len(options) < 2 or all(each.op != "not" and not _ends(each) for each in options):
        return [], formula
    if formula is not normal(formula):
        *others, last = formula.args
        if others and all(each.op == "not" for each in others):
            return _parts("and", *map(_denied, others)), last
    last = max(options, key=lambda each: (each.op != "not" or bool(_ends(each)), size(each)))
    return _parts("and", *(_denied(each) for each in options if each is not last)), last


def _roles(x: Term, binder: Term | None, *terms: Term) -> Iterator[Any]:
    """What a variable is used for, from the most telling on."""
    if binder and binder.unscoped:
        end = binder.unscoped[-1]
        yield x.sort, end.data if end.op == "call" else normal(end)
    for part in subterms(*terms):
        if part.op in ("apply", "call") and x in part.args:
            yield x.sort, part.data or part.args[0], part.args.index(x)
    yield x.sort, binder and binder.op
    yield x.sort


class Writer:
    """Writes the terms of one argument, whose free variables are the `reserved` ones and those of `terms`."""

    def __init__(self, reserved: Iterable[Term] = (), terms: Sequence[Term] = ()) -> None:
        self._reserved = {x.data for x in reserved}
        self._taken = self._reserved | {x.data for term in terms for x in term.free}
        self._written: dict[Term, Any] = {}
        self._letters: dict[Any, list[str]] = {}  # those that are used in each role
        self._names: dict[Term, Term] = {}
        for part in subterms(*terms):
            self._note_letters(part)

    def learn(self, *statements: Any) -> None:
        """From here on, their parts come out as they are written there, and their letters are preferred."""
        parts = (part for each in statements if each is not None for part in sympy.preorder_traversal(each))
        terms = {}
        for part in dict.fromkeys(parts):
            with suppress(InputError):  # not every part is a term
                terms[part] = transcribed(part)
                self._written.setdefault(terms[part], part)
                self._note_letters(terms[part])
        for part, term in terms.items():
            with suppress(OverflowError):  # a number must not pass for another that is merely equal to it
                if (
                    term.args
                    and normal(term).op == term.op
                    and (term.sort == BOOLEAN or same(normal(term), term))
                ):
                    self._written.setdefault(normal(term), part)

    def _note_letters(self, term: Term) -> None:
        for x in term.data if term.op in BINDERS else ():
            for role in () if _is_the_checkers(x) else _roles(x, term, *term.scoped):
                self._letters.setdefault(role, []).append(x.data)

    def _lettered(self, x: Term, taken: set[str], binder: Term | None, *terms: Term) -> Term:
        own = [] if _is_the_checkers(x) else [x.data]
        usual = (name for role in _roles(x, binder, *terms) for name in self._letters.get(role, ()))
        letters = _LETTERS.get(x.sort, "fgh")
        names = chain(own, usual, letters, (f"{letters[0]}{i}" for i in count(1)))
        return variable(next(name for name in names if name not in taken), x.sort)

    def name(self, x: Term, *uses: Term) -> Term:
        """A free variable of the checker's gets a letter that nothing else has, and keeps it."""
        if x not in self._names and x not in self._written and _is_the_checkers(x):
            self._names[x] = self._lettered(x, self._taken, None, *uses)
            self._taken.add(self._names[x].data)
        return self._names.get(x, x)

    def __call__(self, term: Term) -> Any:
        free = sorted(term.free, key=lambda x: x.data)
        self._taken.update(x.data for x in free)
        lettered = substitute(term, {x: self.name(x, term) for x in free})
        return self._write(normal(lettered) if term is normal(term) else lettered, frozenset())

    def _write(self, term: Term, bound: frozenset[str]) -> Any:
        if term not in self._written:
            self._written[term] = self._made(term, bound)
        return self._written[term]

    def _made(self, term: Term, bound: frozenset[str]) -> Any:
        write = partial(self._write, bound=bound)
        match term.op, term.args:
            case "variable", _:
                return forms.symbol(term.data, term.sort)
            case "number", _:
                return sympy.Rational(term.data)
            case "pi", _:
                return sympy.pi
            case "exp", (x,) if x is ONE:
                return sympy.E
            case "need", (condition,):
                return write(condition)
            case "add" | "mul" | "inverse" | "monomial", _:
                return self._arithmetic(term, bound)
            case "if", (condition, then, otherwise) if then is ZERO:
                return forms.If(write(_denied(condition)), write(otherwise), 0)
            case "floor", (x,) if is_negative(x):
                return -forms.ceiling(write(negative(x)))
            case "le" | "eq" | "not" | "and" | "or" | "forall", _:
                return self._formula(term, bound)
            case "call", args:
                return _form_of(term.data)(*map(write, args))
            case op, args if op in _FORMS:
                return _FORMS[op](*map(write, args))
            case op, args if op not in BINDERS:
                return _FUNCTIONS[term.data or op](*map(write, args), evaluate=False)
        variables, scoped, inner = self._opened(term, bound)
        is_inf = term.op == "sup" and is_negative(scoped[0])
        parts = [
            self._write(each, inner) for each in (*scoped[1:], negative(scoped[0]) if is_inf else scoped[0])
        ]
        ranges = list(map(write, term.unscoped))
        ranges = [tuple(ranges)] if term.op == "measurable" and len(ranges) > 1 else ranges
        whole = (forms.Inf if is_inf else _BINDING[term.op])(self._tupled(variables), *ranges, *parts)
        return -whole if is_inf else whole

    def _tupled(self, variables: Sequence[Term]) -> Any:
        symbols = tuple(self._write(x, frozenset()) for x in variables)
        return symbols if len(symbols) > 1 else symbols[0]

    def _opened(
        self, binder: Term, bound: frozenset[str]
    ) -> tuple[list[Term], tuple[Term, ...], frozenset[str]]:
        variables, taken = [], {*bound, *(x.data for x in binder.free)}
        for x in binder.data:
            avoided = taken | self._reserved | _in_templates(binder) if _is_the_checkers(x) else taken
            variables.append(self._lettered(x, avoided, binder, *binder.scoped))
            taken.add(variables[-1].data)
        scoped = (at if binder is normal(binder) else inside)(binder, *variables)
        return variables, scoped, bound.union(x.data for x in variables)

    def _arithmetic(self, term: Term, bound: frozenset[str]) -> Any:
        """SymPy's own form, unless that is another term: it cancels x/x, and joins powers."""
        args = [self._write(arg, bound) for arg in _with_whole_constants(term)]
        kind = {"add": sympy.Add, "mul": sympy.Mul}.get(term.op, sympy.Pow)
        args += [term.data or -(term.op == "inverse")] if kind is sympy.Pow else []
        with suppress(InputError, ArithmeticError):
            if not has_huge_power(term) and same(normal(transcribed(evaluated := kind(*args))), normal(term)):
                return evaluated
        return kind(*args, evaluate=False)

    def conditions(self, formulas: Sequence[Term]) -> list[Any]:
        """The parts of their conjunction."""
        return list(map(self, _chained(formulas)))

    def _all(self, formulas: Sequence[Term], bound: frozenset[str]) -> Any:
        parts = [self._write(part, bound) for part in _chained(formulas)]
        return parts[0] if len(parts) == 1 else forms.And(*parts)

    def _relation(self, formula: Term, bound: frozenset[str]) -> Any:
        """A number goes to the right, and in an equation so does a sum or a product."""
        holds = formula.op != "not"
        sides = _ends(formula) or (formula if holds else formula.args[0]).args
        left, right = (self._write(side, bound) for side in sides)
        if not _ends(formula):
            first, second = ((side.op == "number", side.op in ("add", "mul")) for side in sides)
            kind = forms.Eq if holds else forms.Ne
            return (
                kind(right, left)
                if first > second and (first[0] or formula is normal(formula))
                else kind(left, right)
            )
        if sides[0].op == "number" != sides[1].op:
            return (sympy.Ge if holds else sympy.Gt)(right, left, evaluate=False)
        return (forms.Le if holds else forms.Lt)(left, right)

    def _formula(self, formula: Term, bound: frozenset[str]) -> Any:
        core = formula.args[0] if formula.op == "not" else formula
        if core.op in ("le", "eq"):
            return self._relation(formula, bound)
        if formula.op == "and":
            return self._all([formula], bound)
        if core.op == "forall":
            variables: list[Term] = []
            while core.op == "forall":
                more, (core,), bound = self._opened(core, bound)
                variables += more
            if formula.op == "not":
                return forms.Exists(
                    self._tupled(variables), self._all(list(map(_denied, _parts("or", core))), bound)
                )
            premises, conclusion = _implication(core)
            return forms.ForAll(
                self._tupled(variables), self._all(premises, bound), self._write(conclusion, bound)
            )
        if formula.op == "not":
            return (
                self._write(core.args[0], bound) if core.op == "not" else forms.Not(self._write(core, bound))
            )
        premises, conclusion = _implication(formula)
        if premises:
            return forms.Implies(self._all(premises, bound), self._write(conclusion, bound))
        return forms.Or(*(self._write(option, bound) for option in formula.args))
