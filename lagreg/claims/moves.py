"""The values that a reader gives to an default, in any form in which an audit prints them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import respelled
from lagreg.arithmetic.lists import in_order
from lagreg.arithmetic.parser import parse_number
from lagreg.arithmetic.precision import precision
from lagreg.claims.ledger import paper
from lagreg.claims.record import Claim
from lagreg.claims.values import equation_of, symbols_in
from lagreg.evidence.draws import draws, instances_of
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.search import BATCHES, default_instance
from lagreg.evidence.subjects import Instance
from lagreg.evidence.trials import BITS, Values, is_term, shown
from lagreg.evidence.values import Undefined, Unresolved
from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE, Sort, Term, fits, is_number, variable
from lagreg.statements import forms
from lagreg.statements.parsing import TermReader, sort_of
from lagreg.typesetting import terminal
from lagreg.typesetting.substitution import free

_NEXT = re.compile(r"(?:[;,]| with| and) +(?=[^\s,;]+ *[=≈]|\S+ is )")
_ASSIGNMENT = re.compile(r"(.+?)(?:[=≈]| is )(.+)", re.DOTALL)
ENVELOPE = re.compile(r"\s*[A-Za-z]+\s*:")
_OF_NUMBERS = re.compile(r"(?:[^^\w]|[\d_⁰¹²³⁴-⁹]|\^|(?<=[\d.])[eE])*")
_MAX_LINKS = 10


class Move(NamedTuple):
    left: str  # as it was typed: r, α, r_j or f(x)
    value: Any  # text, or a sequence that has been read already
    parameters: Sequence[str] = ()


def _masked(text: str) -> str:
    """With a dot for each character in brackets."""
    depth, characters = 0, []
    for character in text:
        depth -= character in ")]}"
        characters.append("." if depth > 0 else character)
        depth += character in "([{"
    return "".join(characters)


def _pieces(text: str, separator: str | re.Pattern[str]) -> list[str]:
    """Split outside all brackets."""
    cuts = [0, *(end for found in re.finditer(separator, _masked(text)) for end in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def assignments(texts: Iterable[str]) -> dict[str, str]:
    """Each text is NAME=VALUE, or several of them as the line of an example joins them."""
    found: dict[str, str] = {}
    for text in (" ".join(text.split()) for text in texts):
        if sum(map(text.count, "([{")) != sum(map(text.count, ")]}")):
            raise InputError(f"--at {text!r:.60}: its brackets do not match")
        pieces = _pieces(text, _NEXT)
        while pieces:
            if not (parts := _ASSIGNMENT.fullmatch(_masked(piece := pieces.pop(0)))):
                raise InputError(f"--at {piece!r:.60}: it must be NAME=VALUE, as in T=1e6")
            name, value = piece[: parts.end(1)].strip(), _pieces(piece[parts.start(2) :], " where ")[0]
            if piece[parts.end(1)] == "≈":
                raise InputError(f"--at {piece!r:.60}: this value was rounded; --format json has it exactly")
            if ENVELOPE.match(value):  # its parameters are its own
                value, pieces = text[text.index(value) :], []
            if found.setdefault(name, value) != value:
                raise InputError(f"--at gives {name} two values, {found[name]} and {value}")
    return found


def _squeezed(text: str) -> str:
    return re.sub(r"[\s{}]", "", text).translate({ord("′"): "'", ord("−"): "-"})


def _kind(sort: Sort) -> str:
    """What a value must be, with an example."""
    if is_number(sort):
        return "a whole number" if sort == INTEGER else "a number"
    if sort[0] == "law":
        return "a law" + ", such as Bernoulli(1/2)" * (sort[1] == REAL)
    if sort == SEQUENCE:
        return "a sequence, such as 1,0.5 or j -> 1/j^2"
    if sort == ("function", REAL, INTEGER, INTEGER):
        return "a matrix, such as 1,0;0,1 or i, j -> 1/(i + j)"
    letters = ("x" if each == REAL else "j" if each == INTEGER else "u" for each in sort[2:])
    named = ", ".join(letter + str(i) * (len(sort) > 3) for i, letter in enumerate(letters, 1))
    return f"a function, such as {named} -> {'1' if sort[1] == REAL else 'Bernoulli(1/2)'}"


def _bare(text: str) -> str:
    return text[1:-1].strip() if re.fullmatch(r"[(\[{]\.*[)\]}]", _masked(text)) else text


def _rows(text: str, depth: int, name: str) -> Any:
    """Nested lists of the texts of numbers. Rows stand in brackets, or between semicolons."""
    if not depth:
        parse_number(text, name)
        return text
    body = _bare(text)
    if depth == 1 and ";" in body:
        raise InputError(f"{name} = {text:.60}: it must be one row, with commas between its numbers")
    if depth > 1:
        is_nested = ";" not in _masked(body) and body.startswith(("(", "["))
        rows = _pieces(body, "," if is_nested else ";")
    else:
        rows = list(in_order(body, name))
    return [_rows(row.strip(), depth - 1, name) for row in rows if row.strip()]


class Default:
    """A step's default instance, and the names by which a reader knows its variables."""

    def __init__(self, step: Claim) -> None:
        self.step, self.instance = step, default_instance(step)
        self.sorts = {name: x.sort for name, x in step.variables.items()}

    @cached_property
    def symbols(self) -> dict[str, tuple[Any, Any]]:
        """Each variable, with the notation that it is printed in."""
        return symbols_in(self.step, self.instance)

    def sort(self, name: str) -> Sort | None:
        return self.sorts.get(name) or (
            forms.sort_of(self.symbols[name][0]) if name in self.symbols else None
        )

    def named(self, typed: str) -> str | None:
        """The variable that has this name in the code, or is printed so, or is spelled alike."""
        if typed in self.sorts or typed in self.symbols:
            return typed
        printed = (
            name for name, (x, _) in self.symbols.items() if self._printed(name, x) == _squeezed(typed)
        )
        name = next(printed, None) or respelled(_squeezed(typed), [*self.symbols, *self.instance])
        return name if name in self.symbols or name in self.instance else None

    def applied(self, typed: str) -> tuple[str, Sequence[str]] | None:
        """The function and its parameters in r_j or f(x), found by printing it at marked places."""
        for name, (x, _) in self.symbols.items():
            if (sort := forms.sort_of(x))[0] != "function":
                continue
            places = [forms.symbol(f"q{90 + i}", each) for i, each in enumerate(sort[2:])]
            marks = [self._printed(name, place) for place in places]
            for form in (self._printed(name, x(*places)), f"{name}({','.join(marks)})"):
                pattern = re.escape(form)
                for place, mark in zip(places, marks, strict=True):
                    pattern = pattern.replace(mark, rf"(?P<{place}>[^\W\d_]+'*)", 1)
                if (found := re.fullmatch(pattern, _squeezed(typed))) and len(found.groups()) == len(places):
                    return name, [found[place.name] for place in places]
        return None

    def _printed(self, name: str, written: Any) -> str:
        return _squeezed(terminal.phrase([self.symbols[name][1].formula(written)]))

    def printed_as(self, name: str, move: Move, batches: int) -> Any:
        """The term, or object of Python, among the step's instances that prints like this; or None."""
        for instance, _ in draws(instances_of(self.step), batches):
            for value in instance.values():
                if (
                    callable(value)
                    and not is_term(value)
                    and _squeezed(shown(value)) == _squeezed(move.value)
                ):
                    return value
            if is_term(value := instance.get(name)) and name in self.symbols:
                equation = terminal.phrase([equation_of(*self.symbols[name], value)[0]])
                typed = _squeezed(f"{move.left}={move.value}")
                if typed in (_squeezed(equation), _squeezed(f"{name}={shown(value)}")):
                    return value
        return None


def resolved(typed: Mapping[str, Any], defaults: Iterable[Default]) -> dict[str, Move]:
    """By the names in the code. The first step that knows a letter says what it means."""
    left, moves = dict(typed), dict[str, Move]()

    def record(name: str, move: Move) -> None:
        if (first := moves.setdefault(name, move)).value != move.value:
            raise InputError(f"{name} is given two values, {first.value} and {move.value}")

    for default in defaults if left else ():
        for each in list(left):
            name = default.named(each)
            name, parameters = (name, ()) if name else default.applied(each) or (None, ())
            if name:
                record(name, Move(each, left.pop(each), parameters))
        if not left:
            break
    for each, value in left.items():  # it may serve another value
        record(each, Move(each, value))
    return moves


class _Values:
    """Reads the moves of one step, and whatever they are written in."""

    def __init__(self, default: Default, moves: Mapping[str, Move]) -> None:
        self.default, self.moves = default, moves
        self.found: Instance = {}
        self.sorts: dict[str, Sort] = {}
        self.open: list[str] = []

    def read(self, name: str, wanted: Any = None) -> Sort:
        if len(self.open) > _MAX_LINKS:
            raise InputError(f"the value of {self.open[0]} is written through more than {_MAX_LINKS} others")
        if name in self.open:
            raise InputError(f"the value of {name} goes in a circle: {' needs '.join([*self.open, name])}")
        if name not in self.sorts:
            if name not in self.moves and name not in self.default.instance:
                raise InputError(f"the value of {self.open[-1]} needs one for {name}: give it with --at")
            self.open.append(name)
            try:
                self._read(name, self.default.sort(name) or wanted)
            finally:
                self.open.pop()
        return self.sorts[name]

    def _read(self, name: str, wanted: Any) -> None:
        value = self._value(name, wanted) if name in self.moves else self.default.instance[name]
        if name not in self.moves and self.default.sort(name) and not is_term(value):
            self.sorts[name] = wanted
            return
        for x in free(value) if is_term(value) else ():
            if not fits(self.read(x.name, forms.sort_of(x)), forms.sort_of(x)):
                raise InputError(f"the value of {name} needs {x} to be {_kind(forms.sort_of(x))}")
        sort, known = _sort(value, wanted), self.default.sort(name)
        if known and not fits(sort, known) and name in self.moves:
            raise InputError(
                f"{self.moves[name].left} = {self.moves[name].value!s:.60}: it must be {_kind(known)}"
            )
        self.sorts[name] = known or (REAL if (sort, wanted) == (INTEGER, REAL) else sort)
        self.found |= {name: value} if name in self.moves else {}

    def _value(self, name: str, wanted: Any) -> Any:
        move, is_known = self.moves[name], bool(self.default.sort(name))
        if not isinstance(text := move.value, str):
            if wanted and wanted not in (SEQUENCE, ("function", None, INTEGER)):
                raise InputError(f"{move.left} cannot be an envelope: it must be {_kind(wanted)}")
            return text
        if re.search(r"…|\.\.\.", text):
            raise InputError(
                f"{move.left} = {text:.60}: this list was cut short; --format json has all of it"
            )
        if _OF_NUMBERS.fullmatch(text) and "√" not in text and not move.parameters:
            is_list = wanted and wanted[0] == "function" and (is_known or re.search(r"[,;]|^[(\[]", text))
            if is_list and set(wanted[2:]) == {INTEGER} and wanted[1] in (REAL, None):
                return _rows(text, len(wanted) - 2, move.left)
            if not is_list and (not wanted or wanted[0] != "law"):
                with suppress(*[InputError] * ("," not in text)):  # 2^(1/2) is a term
                    parse_number(text, move.left)
                    return text
            elif is_known:
                raise InputError(f"{move.left} = {text:.60}: it must be {_kind(wanted)}")
        if (value := self.default.printed_as(name, move, batches=0)) is not None:
            return value
        try:
            return _Reader(text, move.left, self).term(wanted, move.parameters)
        except InputError:
            if (value := self.default.printed_as(name, move, BATCHES)) is None:
                raise
            return value


def _sort(value: Any, wanted: Any) -> Sort:
    """A list, or an object of Python, is of whatever sort is wanted."""
    if isinstance(value, sympy.Basic):
        return sort_of(value)
    if isinstance(value, str | Real):
        return INTEGER if parse_number(value, "a number").denominator == 1 else REAL
    return (wanted[0], wanted[1] or REAL, *wanted[2:]) if wanted and not is_number(wanted) else SEQUENCE


class _Reader(TermReader):
    def __init__(self, text: str, name: str, values: _Values) -> None:
        super().__init__(text, f"the value of {name},")
        self.values = values

    def _name(self, typed: str) -> str | None:
        name = respelled(typed, self.values.moves)
        return self.values.default.named(typed) or (name if name in self.values.moves else None)

    def variable(self, name: str, wanted: Any) -> Any:
        return (own := self._name(name)) and forms.symbol(own, self.values.read(own, wanted))

    def sort(self, name: str) -> Sort | None:
        own = self._name(name) or ""
        return self.values.default.sort(own) or self.values.sorts.get(own)

    def definitions(self, name: str, arity: int) -> list[Any]:
        """A function that was given hides a definition. One in a file that has not run is looked for."""
        given = self.values.moves.get(self._name(name) or "")
        if (
            given
            and (head := re.match(r"\(?([^()]*)->", str(given.value)))
            and head[1].count(",") == arity - 1
        ):
            return []
        if not super().definitions(name, arity) and name not in self.bound and not self._name(name):
            paper()
        found = super().definitions(name, arity)
        return [form for form in found if form.definition in self.values.default.step.definitions] or found

    def unknown(self, name: str) -> NoReturn:
        default = self.values.default
        is_index = len(name) == 1 and not self.bound and default.sort(self.values.open[-1]) == SEQUENCE
        self.fail(
            f"{name} is no defined term, and no variable of {default.step.id} "
            f"({', '.join(sorted(default.symbols)) or 'it has none'})"
            + f"; write a sequence as {name} -> ..."
            * is_index
        )


def moved(default: Default, moves: Mapping[str, Move], taken: Collection[str] = ()) -> Instance:
    """The values of the moves. One that a step above has `taken` is passed over where it does not fit."""
    values = _Values(default, moves)
    for name in filter(default.sort, moves):
        with suppress(*[InputError] * (name in taken)):
            values.read(name)
    for name, value in values.found.items():
        if is_term(value) and is_number(values.sorts[name]) and name not in taken:
            _check_defined(variable(name, values.sorts[name]), {**default.instance, **values.found})
    return values.found


def _check_defined(x: Term, instance: Instance) -> None:
    try:
        with precision(BITS), suppress(Unresolved):
            Values(instance, Interpreter())[x]
    except Undefined as error:
        raise InputError(f"{x.data} = {shown(instance[x.data]):.60} is undefined: {error}") from None
