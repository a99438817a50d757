"""Coq's terms written for a person to read: with infix signs, few brackets, and the author's variables."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lagreg.coq.notation import EXISTS
from lagreg.coq.syntax import Expr, operands, spine
from lagreg.coq.terms import IZR, label_of

# The sign, its level in Coq's grammar, the highest levels of its operands, and its scope.
_INFIX: dict[str, tuple[str, int, int, int, str]] = {
    "->": ("->", 99, 98, 200, "R"),
    "or": ("\\/", 85, 84, 85, "R"),
    "and": ("/\\", 80, 79, 80, "R"),
    "@eq": ("=", 70, 69, 69, "R"),
    "<>": ("<>", 70, 69, 69, "R"),
    "Rle": ("<=", 70, 69, 69, "R"),
    "<": ("<", 70, 69, 69, "R"),
    "Rplus": ("+", 50, 50, 49, "R"),
    "Rminus": ("-", 50, 50, 49, "R"),
    "-": ("-", 50, 50, 49, "R"),
    "Rmult": ("*", 40, 40, 34, "R"),
    "Rdiv": ("/", 40, 40, 34, "R"),
    "pow": ("^", 30, 29, 30, "R"),
    "Z.add": ("+", 50, 50, 49, "Z"),
    "Z.sub": ("-", 50, 50, 49, "Z"),
    "Z.mul": ("*", 40, 40, 34, "Z"),
}
_PREFIX = {"not": ("~", 75, 10), "negative": ("-", 35, 30), "Rinv": ("/", 45, 30)}  # so, (/ x) * y
_QUANTIFIERS = {"@all": "forall", "exists": "exists"}
_KEYWORDS = """_ as at by cofix else end exists exists2 fix for forall fun if in let match mod return then
    using where with Axiom CoFixpoint Definition Fixpoint Hypothesis IF Parameter Prop SProp Set Theorem Type
    Variable"""
_IN_USE = """R Z True False IZR Rabs Rmin Rmax Ropp exp ln sin cos PI Zpower_nat If floor power Sum Largest
    Sup HasSup Derivative Smooth Recursive Law Point Bernoulli Uniform Product Bind Mean Integrable Measurable
    MeasurableKernel JointlyMeasurable Support Finite Integral Continuous"""
RESERVED = frozenset(f"{_KEYWORDS} {_IN_USE}".split())


def identifier(words: str, is_taken: Callable[[str], bool], mark: str = "'") -> str:
    """A name that Coq reads as one word, whatever the text."""
    word = re.sub(r"[^A-Za-z0-9_']+", "_", words).lstrip("_'")
    word = word if word[:1].isalpha() else f"x{word}"
    while word in RESERVED or is_taken(word):
        word += mark
    return word


def _globals(expr: Expr) -> Iterator[Any]:
    if expr.op == "name":
        yield expr.data
    for arg in expr.args:
        yield from _globals(arg)


def _is_type(expr: Expr) -> bool:
    return expr.op == "name" and type(expr.data) is str and bool(re.fullmatch(r"R|Z|Prop|\(.*", expr.data))


def _body_of(expr: Expr, quantifier: str) -> Expr | None:
    """The `fun` under that quantifier; with none, the term itself if it is a `fun`."""
    if not quantifier:
        return expr if expr.op == "fun" else None
    head, args = spine(expr)
    return args[1] if head.data == quantifier and (head.op == "name" or head is EXISTS) else None


class _Phrase(NamedTuple):
    text: str
    level: int
    scope: str  # in which it must be read, if that matters


@dataclass(frozen=True)
class _Writer:
    naming: Callable[[Any], str]
    taken: frozenset[str]
    words: Mapping[Expr, str]  # for the variables in scope

    def bind(self, variables: Sequence[Expr]) -> tuple["_Writer", str]:
        """Each variable gets a name that hides nothing."""
        words, groups = dict(self.words), list[tuple[list[str], str]]()
        for x in variables:
            words.pop(x, None)
            words[x] = identifier(label_of(x), lambda word: word in self.taken or word in words.values())
            kind = re.sub(r"^\((.*)\)$", r"\1", x.args[0].data)
            groups += [] if groups and groups[-1][1] == kind else [([], kind)]
            groups[-1][0].append(words[x])
        return replace(self, words=words), " ".join(f"({' '.join(names)} : {kind})" for names, kind in groups)

    def write(self, expr: Expr, highest: int = 200, scope: str = "R") -> str:
        text, level, own = self._phrase(expr)
        if own not in ("", scope):
            return f"({text})%{own}" if level else f"{text}%{own}"
        return text if level <= highest else f"({text})"

    def _phrase(self, expr: Expr) -> _Phrase:
        head, args = spine(expr)
        label = head.data if type(head.data) is str and head not in self.words else ""
        if (number := args[0] if head is IZR else head).op == "numeral":
            return _Phrase(str(number.data), 35 if number.data < 0 else 0, "R" if args else "Z")
        if label in ("S", "O"):
            return _Phrase(str(list(_globals(expr)).count("S")), 0, "nat")
        if expr.op == "fun" or label in _QUANTIFIERS:
            return self._abstraction(expr, label)
        if label == "not" and (sides := operands(args[0], "@eq")):
            label, args = "<>", sides
        if label in _INFIX:
            sign, level, *limits, own = _INFIX[label]
            left, right = map(self.write, args[-2:], limits, (own, "nat" if label == "pow" else own))
            return _Phrase(f"{left} {sign} {right}", level, own)
        if label in _PREFIX:
            sign, level, limit = _PREFIX[label]
            operand = self.write(args[0], limit)
            if sign == "-" and operand.isdigit():  # which Coq would read as one numeral
                return _Phrase(f"Ropp {operand}", 10, "R")
            return _Phrase(f"{sign} {operand}", level, "R")
        return self._application(head, [arg for arg in args if not _is_type(arg)])

    def _application(self, head: Expr, args: Sequence[Expr]) -> _Phrase:
        words, body = dict(self.words), head
        for arg in args:
            if body.op != "fun" or arg not in self.words:
                break
            words[body.args[0]], body = self.words[arg], body.args[1]
        else:
            if body is not head:  # a `fun` at variables is its body, with their names
                return replace(self, words=words)._phrase(body)
        first = self.write(head, 0) if head.op == "fun" else self.words.get(head) or self.naming(head.data)
        text = " ".join([first.removeprefix("@"), *(self.write(arg, 9) for arg in args)])
        return _Phrase(text, 10 if args else 0, "R" if args else "")

    def _abstraction(self, expr: Expr, quantifier: str) -> _Phrase:
        bound = []
        while inner := _body_of(expr, quantifier):
            bound.append(inner.args[0])
            expr = inner.args[1]
        writer, binders = self.bind(bound)
        start = f"{_QUANTIFIERS[quantifier]} {binders}," if quantifier else f"fun {binders} =>"
        return _Phrase(f"{start} {writer.write(expr)}", 200, "R")


def readable(parameters: Sequence[Expr], terms: Sequence[Expr], naming: Callable[[Any], str]) -> list[str]:
    """The binders of the parameters, and then each term."""
    taken = frozenset(naming(label) for term in terms for label in _globals(term))
    writer, binders = _Writer(naming, taken, {}).bind(parameters)
    return [binders, *map(writer.write, terms)]
