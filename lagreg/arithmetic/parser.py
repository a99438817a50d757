"""The one parser: text to exact numbers, and to SymPy expressions and relations.

Text is matched against a fixed grammar and never evaluated. Trees are built unevaluated, so
that x/x and exp(log(x)) still show where they are undefined. Only rational arithmetic is folded.
"""

import math
import numbers
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn

import numpy as np
import sympy as sp

from lagreg.arithmetic.errors import InputError

MAX_LENGTH = 20_000  # characters of one text
MAX_DEPTH = 60  # nested brackets, calls and powers
MAX_DIGITS = 4_000  # of a numerator or denominator; Python prints integers up to 4,300

_TOO_LARGE = 10**MAX_DIGITS
_SIZE_RULE = f"a number may have at most {MAX_DIGITS} digits when written as a fraction"
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = rf"(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[^\W\d]\w*|\*\*|[<>=!]=|\S")
_PLAIN_DECIMAL = re.compile(r"\s*[-+]?[0-9]{1,99}(?:\.[0-9]{0,99})?(?:[eE][-+]?[0-9]{1,3})?\s*")
_MILLIONS = re.compile(r"\s*[1-9][0-9]{0,2}(?:,[0-9]{3})+,000\s*")  # neither a decimal nor a list
_WITH_COMMAS = re.compile(r"[-+0-9.eE\s]*,[-+0-9.eE\s,]*")
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "π": " pi "}
)
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
# A run of superscripts is one exponent. Before another power it is left, and so refused.
_SUPERSCRIPT = re.compile(r"⁻?[⁰¹²³⁴-⁹]++(?!\s*(?:\^|\*\*|[⁻⁰¹²³⁴-⁹]))")
FUNCTIONS = {
    **{name: getattr(sp, name) for name in ("exp", "log", "sqrt", "cosh", "sinh", "tanh")},
    "ln": sp.log,
    "abs": sp.Abs,
    "floor": sp.floor,
    "ceil": sp.ceiling,
    "ceiling": sp.ceiling,
    "min": sp.Min,
    "max": sp.Max,
}
_RELATIONS = {"<=": sp.Le, "<": sp.Lt, ">=": sp.Ge, ">": sp.Gt, "==": sp.Eq, "=": sp.Eq, "!=": sp.Ne}
_NOT_NUMBERS = {"nan", "inf", "infinity", "oo", "zoo"}


def scalar(value: Any) -> Any:
    """The entry of an array or table that has only one, such as the sum of a column. Else the value."""
    return np.asanyarray(value).flat[0] if hasattr(value, "__array__") and np.size(value) == 1 else value


def parse_number(value: Any, name: str) -> Fraction:
    """The exact value of text or of a number. A float means the decimal it prints as."""
    value = scalar(value)
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real | Decimal | sp.Expr):
        raise InputError(f"{name} must be a number, not {_quote(value)}")
    if not isinstance(value, str | float) and isinstance(value, numbers.Rational):
        if max(abs(int(value.numerator)), int(value.denominator)) >= _TOO_LARGE:
            raise InputError(f"{name} is too long: {_SIZE_RULE}")
        return Fraction(int(value.numerator), int(value.denominator))
    text = str(value)
    if _PLAIN_DECIMAL.fullmatch(text):
        return Fraction(*Decimal(text).as_integer_ratio())
    if _MILLIONS.fullmatch(text):
        return parse_number(text.replace(",", ""), name)
    if _WITH_COMMAS.fullmatch(text):
        raise InputError(
            f"{name} {_quote(text)} is ambiguous: give one number with no comma, such as 1000 or 0.5"
        )
    number = parse_expression(text, name)
    if not number.is_Rational:
        raise InputError(f"{name} must be a rational number such as 0.1, 1/3 or 1e30, not {_quote(text)}")
    return Fraction(number.p, number.q)


def parse_integer(value: Any, name: str, minimum: int = 1) -> int:
    """A whole number of at least `minimum`, written in any form that `parse_number` reads."""
    number = parse_number(value, name)
    if number.denominator != 1 or number < minimum:
        raise InputError(f"{name} must be a whole number of at least {minimum}, not {_quote(str(value))}")
    return number.numerator


def parse_expression(
    text: str, name: str = "the expression", symbols: Mapping[str, sp.Symbol] | None = None
) -> sp.Expr:
    """An unevaluated expression. A name stands for its entry in `symbols`, or for a real symbol."""
    reader = Reader(text, name, symbols or {})
    return reader.whole(reader.sum)


def parse_relation(
    text: str, name: str = "the relation", symbols: Mapping[str, sp.Symbol] | None = None
) -> sp.Basic:
    """An undecided relation, or the `And` of the links of a chain such as 0 < x < 1."""
    reader = Reader(text, name, symbols or {})
    return reader.whole(reader.chain)


def _quote(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}..."


class Reader:
    """Recursive descent, a method for each level of precedence."""

    def __init__(self, text: str, name: str, symbols: Mapping[str, sp.Symbol]) -> None:
        self.text, self.name, self.symbols, self.depth = text, name, symbols, 0
        if len(text) > MAX_LENGTH:
            self.fail(f"the limit is {MAX_LENGTH} characters")
        plain = _SUPERSCRIPT.sub(lambda run: f"^{run[0].translate(_RAISED)} ", text).translate(_TYPOGRAPHY)
        self.tokens = ["", *reversed(_TOKEN.findall(plain))]

    def fail(self, rule: str) -> NoReturn:
        raise InputError(f"cannot read {self.name} {_quote(self.text)}: {rule}")

    def expected(self, what: str) -> NoReturn:
        self.fail(f"expected {what}, found {_quote(self.tokens[-1]) if self.tokens[-1] else 'the end'}")

    def take(self, *choices: str) -> str | None:
        return self.tokens.pop() if self.tokens[-1] in choices else None

    def whole(self, rule: Callable[[], sp.Basic]) -> sp.Basic:
        tree = rule()
        if self.tokens[-1]:
            self.expected("an operator (a product needs *) or the end")
        return tree

    def chain(self) -> sp.Basic:
        left, links = self.sum(), []
        while sign := self.take(*_RELATIONS):
            right = self.sum()
            links.append(_RELATIONS[sign](left, right, evaluate=False))
            left = right
        if not links:
            self.expected("an operator (a product needs *) or one of <= < >= > == !=")
        return links[0] if len(links) == 1 else sp.And(*links, evaluate=False)

    def sum(self) -> sp.Expr:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            terms.append(self.product() if sign == "+" else self.negate(self.product()))
        return self.combine(sp.Add, terms)

    def product(self) -> sp.Expr:
        factors = [self.signed()]
        while sign := self.take("*", "/"):
            factors.append(self.signed() if sign == "*" else self.raised(self.signed(), sp.S.NegativeOne))
        return self.combine(sp.Mul, factors)

    def signed(self) -> sp.Expr:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.fail(f"the limit is {MAX_DEPTH} levels of nesting")
        if sign := self.take("+", "-"):
            value = self.signed() if sign == "+" else self.negate(self.signed())
        else:
            value = self.atom()
            if self.take("**", "^"):
                value = self.raised(value, self.signed())
        self.depth -= 1
        return value

    def atom(self) -> sp.Expr:
        if self.take("("):
            return self.closed(self.sum())
        token = self.tokens[-1]
        if re.fullmatch(_NUMBER, token):
            return self.literal(self.tokens.pop())
        if not token.isidentifier() or token.lower() in _NOT_NUMBERS:
            self.expected("a finite number, a name or (")
        self.tokens.pop()
        if self.take("("):
            return self.call(token)
        if token in FUNCTIONS:
            self.expected(f"( after {token}")
        return self.symbols.get(token, sp.pi if token == "pi" else sp.Symbol(token, real=True))

    def closed(self, value: Any) -> Any:
        if not self.take(")"):
            self.expected("an operator (a product needs *) or )")
        return value

    def call(self, name: str) -> sp.Expr:
        function = FUNCTIONS.get(name.lower())
        if function is None:
            self.fail(f"{_quote(name)} is not one of the functions {', '.join(FUNCTIONS)}")
        arguments = [self.sum()]
        while self.take(","):
            arguments.append(self.sum())
        self.closed(arguments)
        if function is sp.log and len(arguments) > 1:
            if len(arguments) > 2:
                self.fail(f"{name} takes one argument, or two: the number and the base")
            top, bottom = (sp.log(argument, evaluate=False) for argument in arguments)
            return self.combine(sp.Mul, [top, self.raised(bottom, sp.S.NegativeOne)])
        if (len(arguments) > 1) != (function in (sp.Min, sp.Max)):
            self.fail(f"{name} takes {'one argument' if len(arguments) > 1 else 'two arguments or more'}")
        if function is sp.sqrt:
            return self.raised(arguments[0], sp.S.Half)
        return function(*arguments, evaluate=False)

    def literal(self, token: str) -> sp.Rational:
        digits, _, exponent = token.lower().partition("e")
        if len(digits) > MAX_DIGITS or len(exponent) > 9 or abs(int(exponent or 0)) > MAX_DIGITS:
            self.fail(_SIZE_RULE)
        return self.sized(sp.Rational(*Decimal(token).as_integer_ratio()))

    def sized(self, number: sp.Rational) -> sp.Rational:
        if max(abs(number.p), number.q) >= _TOO_LARGE:
            self.fail(_SIZE_RULE)
        return number

    def negate(self, value: sp.Expr) -> sp.Expr:
        return self.combine(sp.Mul, [sp.S.NegativeOne, value])

    def combine(self, operation: type[sp.Add] | type[sp.Mul], parts: list[sp.Expr]) -> sp.Expr:
        number, others = operation.identity, [part for part in parts if not part.is_Rational]
        for part in parts:
            if part.is_Rational:
                number = self.sized(operation(number, part))
        return operation(*([] if number == operation.identity else [number]), *others, evaluate=False)

    def raised(self, base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
        if base.is_Rational and exponent.is_Rational:
            if base == 0 and exponent < 0:
                self.fail("it divides by zero")
            if abs(exponent) * math.log10(max(abs(base.p), base.q)) > MAX_DIGITS:
                self.fail(_SIZE_RULE)
            if exponent.is_Integer:
                return self.sized(base**exponent)
            if base >= 0 and exponent.q < 100:
                (p, p_exact), (q, q_exact) = (sp.integer_nthroot(n, exponent.q) for n in (base.p, base.q))
                if p_exact and q_exact:
                    return self.sized(sp.Rational(p, q) ** exponent.p)
        return sp.Pow(base, exponent, evaluate=False)
