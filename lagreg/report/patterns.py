"""Reads a formula as one jots it down: any letters, _ for any term, and sums and means with no range."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from lagreg.arithmetic.letters import spelled
from lagreg.arithmetic.parser import FUNCTIONS
from lagreg.kernel.terms import INTEGER, REAL, Sort, Term
from lagreg.statements import forms
from lagreg.statements.parsing import TermReader, Tokens, split
from lagreg.statements.reading import read
from lagreg.typesetting.substitution import rebuilt

_SIGNS = {"∑": " sum", "Σ": " sum", "∫": " int", "𝔼": " E", "ℙ": " P"}
_SUM = re.compile(r"[Ss]um(?:_(\w?))?")
_MEANS, _CHANCES, _INTEGRALS = ("E", "Mean", "mean"), ("P", "Pr"), ("int", "integral", "Integral")
_LETTER = re.compile(
    r"(?:[^\W\d_]|alpha|beta|gamma|delta|eps|epsilon|eta|theta|lam|lambda|mu|nu|phi|rho|tau)\d?'*"
)
_FUNCTION_LETTERS = ("f", "g", "h", "F", "G", "phi")
_POINT = forms.symbol("omega", REAL)
_LAW = forms.symbol("the law", ("law", REAL))
_FIRST, _LAST = forms.symbol("first", INTEGER), forms.symbol("last", INTEGER)
_LOW, _HIGH = forms.symbol("from", REAL), forms.symbol("to", REAL)


def patterns(text: str) -> tuple[list[Term], list[Term]]:
    """The ways to write the formula, and the sides of it that have sums or means."""
    written = _Reader(text).term()
    loose = _loosened(written)
    sides = [side for side in loose.args if loose.is_Relational and side.has(forms.Sum, forms.Mean)]
    return list(dict.fromkeys([read(written), read(loose)])), [*map(read, sides)]


def _loosened(written: Any) -> Any:
    """With any limits to its sums, and j^(−s) for 1/j^s."""
    args = [_loosened(arg) for arg in written.args]
    if written.is_Pow and args[0].is_Pow and args[1] == -1:
        return args[0].base ** -args[0].exp
    return (
        forms.Sum(args[0], _FIRST, _LAST, args[3]) if type(written) is forms.Sum else rebuilt(written, args)
    )


class _Reader(TermReader):
    def __init__(self, text: str) -> None:
        super().__init__(text.translate(str.maketrans(_SIGNS)), "the formula")
        self.text, self.blanks = text, count()
        self.has_indices = any(_SUM.fullmatch(token) or re.match(r"\w+_", token) for token in self.tokens)
        self.varying: dict[str, Any] = {}  # the letters that stand for functions of a variable left unwritten

    def sort(self, name: str) -> Sort | None:
        return REAL if name in self.varying else None

    def definitions(self, name: str, arity: int) -> list[Any]:
        """f(x) is any function, even if some file has defined a term f."""
        return [] if name in _FUNCTION_LETTERS and arity == 1 else super().definitions(name, arity)

    def variable(self, name: str, wanted: Any) -> Any:
        if name == "_":
            blank, around = (
                f"_{next(self.blanks)}",
                list(dict.fromkeys([*self.bound.values(), *self.varying.values()])),
            )
            if wanted not in (None, REAL) and wanted[1] is not None:
                return forms.symbol(blank, wanted)
            return forms.function(blank, *around)(*around) if around else forms.symbol(blank, REAL)
        if name in self.varying:
            return forms.function(name, self.varying[name])(self.varying[name])
        if re.fullmatch("[a-z]{2}", name) and not _LETTER.fullmatch(name) and name not in ("pi", "tr", "kl"):
            return self.variable(name[0], REAL) * self.variable(name[1], REAL)
        if not _LETTER.fullmatch(name) or name == "e" or re.search("[₀-₉]", name):
            return None
        if (
            wanted and wanted[0] == "function" and wanted[1] is None
        ):  # f(x) is a value, and a(1 + x) a product
            is_function = wanted[2:] != (REAL,) or spelled(name) in _FUNCTION_LETTERS
            wanted = ("function", REAL, *wanted[2:]) if is_function else REAL
        is_index = self.has_indices and name in "ijkmntNT"
        return forms.symbol(spelled(name), INTEGER if is_index and wanted in (None, REAL) else wanted or REAL)

    def named(self, name: str, wanted: Any) -> Any:
        after = self.tokens[-1]
        if name.lower() in FUNCTIONS and after != "(":  # x log x
            self.tokens += reversed(["(", *self.factor(), ")"])
        elif found := _SUM.fullmatch(name):
            return super().named("Sum", wanted) if after == "[" else self.total(found[1])
        elif name in _INTEGRALS and after == "(":
            return self.integral(self.group())
        elif name in _MEANS and after in ("(", "["):
            return self.mean(self.group(), lambda value: value)
        elif name in _CHANCES and after in ("(", "[") and {"<", "<=", ">", ">="} & set(self.peek()):
            return self.mean(self.group(), forms.indicator)
        return super().named(name, wanted)

    def peek(self) -> Tokens:
        before, inner = list(self.tokens), self.group()
        self.tokens = before
        return inner

    def factor(self) -> Tokens:
        if not self.tokens[-1]:
            self.expected("an argument")
        return self.group() if self.tokens[-1] in ("(", "{") else [self.tokens.pop()]

    def over(self, x: Any, letters: Any, rule: Callable[[], Any]) -> Any:
        outer, self.varying = self.varying, self.varying | dict.fromkeys(letters, x)
        try:
            return rule()
        finally:
            self.varying = outer

    def total(self, below: str | None) -> Any:
        """sum(a b), sum_j a_j b_j, sum_{j=1}^n a_j, or Sum(j, 1, n, a(j)) as in Python."""
        index, low, high = below, ["1"], None
        if below == "" and self.tokens[-1] == "{":
            (index, *_), low = (
                (*split(self.group(), "="), low)[:2] if self.peek() else self.expected("an index")
            )
        if self.take("^"):
            high = self.factor()
        if below is None and self.tokens[-1] == "(":
            *ranges, body = split(self.group(), ",")
            if len(ranges) == 3:
                index, low, high = "".join(ranges[0]), ranges[1], ranges[2]
        else:
            body = self.rest_of_product()
        used = [x for token in body for x in re.findall("(?:^|_)([ijkt])$", token)]
        with self.binding([index or next(iter(used), "j")], [INTEGER]) as (j,):
            is_bare = not any(token.rpartition("_")[2] == j.name for token in body)
            letters = [
                token for token in body if is_bare and _LETTER.fullmatch(token) and token not in "fghe"
            ]
            term = self.over(j, letters, lambda: self.value(body))
        return forms.Sum(j, self.value(low), self.value(high) if high else _LAST, term)

    def rest_of_product(self) -> Tokens:
        tokens: Tokens = []
        while self.tokens[-1] not in ("", "+", "-", "<=", ">=", "<", ">", "=", "==", ")"):
            if tokens and _SUM.fullmatch(self.tokens[-1]):
                return tokens[:-1] if tokens[-1:] == ["*"] else tokens
            tokens += ["(", *self.group(), ")"] if self.tokens[-1] in ("(", "{") else [self.tokens.pop()]
        return tokens

    def integral(self, inner: Tokens) -> Any:
        *ranges, body = split(inner, ",")
        name, *ends = ranges if len(ranges) == 3 else [["x"]]
        with self.binding(["".join(name)], [REAL]) as (x,):
            term = self.over(x, "fgh" * (x.name not in body), lambda: self.value(body))
        return forms.Integral(x, *(map(self.value, ends) if ends else (_LOW, _HIGH)), term)

    def mean(self, inner: Tokens, outcome: Callable[[Any], Any]) -> Any:
        """E[X²], where capitals are random; E[x ~ mu](x²); or Mean(x, mu, x²) as in Python."""
        *ranges, body = split(inner, ",")
        if "~" in inner or len(ranges) == 2:
            name = "".join(ranges[0] if ranges else split(inner, "~")[0])
            with self.binding([name], [REAL]) as (x,):
                return forms.Mean(x, _LAW, self.value(body) if ranges else self.body())
        random = [x for x in body if x in ("U", "V", "W", "X", "Y", "Z")] or ("x", "y", "z", "f", "g")
        return forms.Mean(_POINT, _LAW, outcome(self.over(_POINT, random, lambda: self.value(body))))
