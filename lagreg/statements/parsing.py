"""Reads a term from the text that `as_text` prints, or from plain mathematics. It runs no Python.

A bound variable takes its sort from where it stands, so each rule is told the sort that is wanted of it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled
from lagreg.arithmetic.parser import FUNCTIONS, Reader
from lagreg.kernel.terms import INTEGER, REAL, Sort, is_number
from lagreg.statements import forms
from lagreg.statements.reading import SPECIAL, transcribed

Tokens = list[str]  # in the order of the text

_SPELLINGS = {"..": " ‥ ", "->": " ↦ ", "∼": "~", "′": "'", "″": "''", "½": "(1/2)", "¼": "(1/4)"}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_WORDS = ("if", "else", "and", "or", "not")
_SUBSCRIPTED = re.compile(r"(.+?)(?:_(\w*)|([₀-₉]+))")
_RANGES = {"Sum": forms.Sum, "Product": forms.Product, "Integral": forms.Integral}
_OTHERS = {"Eq": forms.Eq, "Ne": forms.Ne, "floor": forms.floor, "ceiling": forms.ceiling}
_OTHERS |= {name: partial(kind, evaluate=False) for name, kind in SPECIAL.items()}
_OTHERS |= {"Bernoulli": forms.Bernoulli, "Ber": forms.Bernoulli, "Uniform": forms.Uniform}
_OTHERS |= {"Point": forms.Point, "Dirac": forms.Point}
_ARITIES = {"Eq": 2, "Ne": 2, "Uniform": 2, "polylog": 2}


def sort_of(written: Any) -> Sort:
    return transcribed(written).sort


def split(tokens: Tokens, separator: str) -> list[Tokens]:
    """At the separators outside all brackets."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in _CLOSING) - (token in _CLOSING.values())
        if token == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


class TermReader(Reader):
    """A subclass says what the names mean."""

    def __init__(self, text: str, name: str) -> None:
        super().__init__(
            re.sub("|".join(map(re.escape, _SPELLINGS)), lambda x: _SPELLINGS[x[0]], text), name, {}
        )
        self.text = text
        self.bound: dict[str, Any] = {}
        self.wanted: Any = None

    def variable(self, name: str, wanted: Any) -> Any:
        """What a free name stands for, or None. Of a function at arguments, the result is left open."""
        raise NotImplementedError

    def sort(self, name: str) -> Sort | None:
        """That of a free name, or None if its first use decides."""
        raise NotImplementedError

    def definitions(self, name: str, arity: int) -> list[Any]:
        """The forms that a name with so many arguments may mean."""
        return [
            claim.form
            for signature, claim in forms.DEFINITIONS.items()
            if (signature.name, len(signature.parameters)) == (spelled(name), arity)
        ]

    def unknown(self, name: str) -> NoReturn:
        self.fail(f"{name} is neither a variable nor a defined term")

    def term(self, wanted: Any = None, parameters: Sequence[str] = ()) -> Any:
        """The whole text; or with `parameters`, the function of them that it gives."""
        tokens = self.tokens[:0:-1]
        return self.function(parameters, tokens, wanted) if parameters else self.value(tokens, wanted)

    def within(self, tokens: Tokens, rule: Callable[[], Any]) -> Any:
        outer, self.tokens = self.tokens, ["", *reversed(tokens)]
        try:
            return self.whole(rule)
        finally:
            self.tokens = outer

    def group(self) -> Tokens:
        """What stands between the next bracket and its partner."""
        inner, awaited = [], [_CLOSING[self.tokens.pop()]]
        while awaited:
            if (token := self.tokens[-1]) in ("", *_CLOSING.values()) and token != awaited.pop():
                self.fail("its brackets do not match")
            awaited += [_CLOSING[token]] if token in _CLOSING else []
            inner.append(self.tokens.pop())
        return inner[:-1]

    def pair(self, tokens: Tokens, separator: str) -> list[Tokens]:
        if len(parts := split(tokens, separator)) != 2:
            self.fail(f"expected one {separator.replace('‥', '..')} in {' '.join(tokens)}")
        return parts

    @contextmanager
    def binding(self, names: Sequence[str], sorts: Sequence[Sort]) -> Iterator[list[Any]]:
        if not all(name.rstrip("'").isidentifier() for name in names):
            self.fail(f"expected variables, found {', '.join(names) or 'none'}")
        symbols = [forms.symbol(spelled(name), sort) for name, sort in zip(names, sorts, strict=True)]
        outer, self.bound = self.bound, self.bound | {x.name: x for x in symbols}
        try:
            yield symbols
        finally:
            self.bound = outer

    def value(self, tokens: Tokens, wanted: Any = None) -> Any:
        """A function, a draw, a value by cases, a condition or a sum."""
        if len(parts := split(tokens, "↦")) == 2:
            return self.function(["".join(x) for x in split(parts[0], ",")], parts[1], wanted)
        if len(parts := split(tokens, ";")) == 2:
            with self.drawing(parts[0]) as (x, law):
                return forms.Bind(x, law, self.value(parts[1], wanted))
        if len(parts := split(tokens, "if")) == 2:
            condition, otherwise = self.pair(parts[1], "else")
            condition = condition[:-1] if condition[-1:] == [","] else condition
            return forms.If(
                self.value(condition), self.value(parts[0], wanted), self.value(otherwise, wanted)
            )
        for word, connective in (("or", forms.Or), ("and", forms.And)):
            if len(parts := split(tokens, word)) > 1:
                return connective(*map(self.value, parts))
        if any(len(split(tokens, sign)) > 1 for sign in ("<=", "<", ">=", ">", "==", "=", "!=")):
            return self.within(tokens, self.chain)
        self.wanted = wanted
        return self.within(tokens, self.sum)

    def function(self, names: Sequence[str], body: Tokens, wanted: Any) -> Any:
        """Where nothing says otherwise it is a function of integers, as all that can be drawn are."""
        is_told = wanted and wanted[0] == "function"
        result, sorts = (wanted[1], wanted[2:]) if is_told else (None, [INTEGER] * len(names))
        if len(sorts) != len(names):
            self.fail(
                f"the function must have {len(sorts)} argument{'s' * (len(sorts) > 1)}, not {len(names)}"
            )
        with self.binding(names, sorts) as symbols:
            return forms.Fn(tuple(symbols) if symbols[1:] else symbols[0], self.value(body, result))

    @contextmanager
    def drawing(self, tokens: Tokens) -> Iterator[tuple[Any, Any]]:
        name, source = self.pair(tokens, "~")
        if (sort := sort_of(law := self.value(source)))[0] != "law":
            self.fail(f"{law} is no law")
        with self.binding(["".join(name)], [sort[1]]) as (x,):
            yield x, law

    def product(self) -> Any:
        """Factors may stand side by side, but not after a divisor: a/b c has two readings."""
        factors, divides = [self.signed()], False
        while (sign := self.take("*", "/")) or self.starts_a_factor(factors[-1]):
            if divides and not sign:
                self.fail("a product after / needs brackets")
            divides = sign == "/"
            factors.append(self.raised(self.signed(), sympy.S.NegativeOne) if divides else self.signed())
        return self.combine(sympy.Mul, factors)

    def starts_a_factor(self, before: Any) -> bool:
        if (token := self.tokens[-1])[:1].isdigit():
            return bool(before.is_Symbol)
        return token in ("(", "√") or (token[:1].isidentifier() and token not in _WORDS)

    def combine(self, operation: Any, parts: list[Any]) -> Any:
        return parts[0] if len(parts) == 1 else super().combine(operation, list(map(self.number, parts)))

    def raised(self, base: Any, exponent: Any) -> Any:
        base, exponent = self.number(base), self.number(exponent)
        return sympy.exp(exponent, evaluate=False) if base is sympy.E else super().raised(base, exponent)

    def number(self, written: Any) -> Any:
        if not is_number(sort_of(written)):
            self.fail(f"{written} is no number")
        return written

    def atom(self) -> Any:
        wanted, self.wanted = self.wanted, None
        if self.take("√"):
            root = self.expected("a bracket") if self.tokens[-1] == "√" else self.atom()
            return self.raised(root, sympy.S.Half)
        if self.take("not"):
            return forms.Not(self.signed())
        if self.take("|"):
            inside = self.number(self.sum())
            return forms.Abs(inside) if self.take("|") else self.expected("|")
        if self.tokens[-1] in ("(", "{"):
            inner = self.group()
            if self.tokens[-1] == "(" and len(split(inner, "↦")) > 1:
                return self.applied(partial(self.value, inner), split(self.group(), ","))
            return self.further(self.value(inner, wanted))
        if not self.tokens[-1][:1].isidentifier():
            return super().atom()
        name = self.tokens.pop()
        while self.take("'"):
            name += "'"
        return self.further(self.named(name, wanted))

    def further(self, head: Any) -> Any:
        while self.tokens[-1] == "(" and (sort := sort_of(head))[0] == "function":
            head = forms.Apply(head, *self.arguments(head, split(self.group(), ","), sort[2:]))
        return head

    def arguments(self, head: Any, given: Sequence[Tokens], sorts: Sequence[Sort]) -> list[Any]:
        if len(given) != len(sorts):
            self.fail(f"{head} takes {len(sorts)} argument{'s' * (len(sorts) > 1)}, not {len(given)}")
        return [self.value(tokens, sort) for tokens, sort in zip(given, sorts, strict=True)]

    def applied(self, head: Callable[[Any], Any], given: Sequence[Tokens]) -> Any:
        """A function whose sort is known only from its arguments."""
        arguments = [self.value(tokens) for tokens in given]
        return forms.Apply(head(("function", None, *map(sort_of, arguments))), *arguments)

    def meaning(self, name: str, wanted: Any) -> Any:
        return self.bound[spelled(name)] if spelled(name) in self.bound else self.variable(name, wanted)

    def named(self, name: str, wanted: Any) -> Any:
        if self.tokens[-1] == "[":
            return self.binder(name, self.group())
        if self.tokens[-1] == "(" and (called := self.called(name, wanted)) is not None:
            return called
        if (found := self.meaning(name, wanted)) is not None:
            return found
        if scripted := _SUBSCRIPTED.fullmatch(name):
            letter, below = scripted[1], scripted[2] or spelled(scripted[3] or "")
            indices = self.group() if not below and self.tokens[-1] in _CLOSING else [below]
            return self.applied(partial(self.indexed, letter), split(indices, ","))
        constant = {"pi": sympy.pi, "e": sympy.E, "E": sympy.E}.get(name)
        if self.tokens[-1] == "(" and (namesakes := [x for x in forms.DEFINITIONS if x.name == name]):
            self.fail(f"{name} is written {name}({', '.join(x.data for x in namesakes[0].parameters)})")
        return self.unknown(name) if constant is None else constant

    def indexed(self, letter: str, wanted: Any) -> Any:
        if (found := self.meaning(letter, wanted)) is None:
            self.unknown(letter)
        if set(sort_of(found)[2:]) != {INTEGER}:
            self.fail(f"{letter} is no sequence or matrix, so it takes no subscript")
        return found

    def called(self, name: str, wanted: Any) -> Any:
        """A name at arguments. None, with nothing consumed, if it is a variable whose sort is plain."""
        before, given = list(self.tokens), split(self.group(), ",")
        if name in _OTHERS:
            outcome = wanted[1] if wanted and wanted[0] == "law" else None
            sorts: list[Any] = [outcome if _OTHERS[name] is forms.Point else REAL] * _ARITIES.get(name, 1)
            return _OTHERS[name](*self.arguments(name, given, sorts))
        if name.lower() in FUNCTIONS:
            self.tokens = before[:-1]
            return self.call(name)
        bound = self.bound.get(spelled(name))
        sort = self.sort(name) if bound is None else forms.sort_of(bound)
        is_function = sort and sort[0] == "function" and len(sort[2:]) == len(given)
        if not is_function and (candidates := self.definitions(name, len(given))):
            return self.defined(candidates, given)
        if not sort:
            arguments = [self.value(tokens) for tokens in given]
            head = self.variable(name, ("function", None, *map(sort_of, arguments)))
            if head is not None and not is_number(sort_of(head)):
                return forms.Apply(head, *arguments)
        self.tokens = before
        return None

    def defined(self, candidates: Sequence[Any], given: Sequence[Tokens]) -> Any:
        fitting, errors, depth = [], [], self.depth
        for form in candidates:
            try:
                sorts = [x.sort for x in form.signature.parameters]
                sort_of(written := form(*self.arguments(form.signature, given, sorts)))
                fitting.append(written)
            except InputError as error:
                errors.append(error)
                self.depth = depth
        if len(fitting) > 1:
            self.fail(f"{' and '.join(x.definition.id for x in fitting)} define terms of the same name")
        if not fitting:
            raise errors[0]
        return fitting[0]

    def body(self) -> Any:
        return self.value(self.group()) if self.tokens[-1] == "(" else self.expected("(")

    def binder(self, name: str, head: Tokens) -> Any:
        if name == "E":
            with self.drawing(head) as (x, law):
                return forms.Mean(x, law, self.body())
        if name not in (*_RANGES, "D"):
            self.fail(f"{name}[...] is none of {', '.join(_RANGES)}, E and D")
        letter, place = self.pair(head, "=")
        ends = [self.value(end) for end in ([place] if name == "D" else self.pair(place, "‥"))]
        if name == "Product" and ends.pop(0) != 1:
            self.fail("the factors of a product of laws count from 1")
        with self.binding(["".join(letter)], [INTEGER if name in ("Sum", "Product") else REAL]) as (x,):
            return _RANGES.get(name, forms.Derivative)(x, *ends, self.body())
