"""Statements in the paper's notation, with "where" lines for all that it abbreviates or leaves out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import sympy

from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE
from lagreg.statements import forms
from lagreg.typesetting.layout import Layout, where_lines
from lagreg.typesetting.letters import primed, spelled, spelling_of
from lagreg.typesetting.lines import Line, Tex, listed
from lagreg.typesetting.shapes import Rank, bracketed, fields, skeleton, width
from lagreg.typesetting.shorthands import SHORTHANDS, Shorthand, folded
from lagreg.typesetting.substitution import applied, bound_by, free, unfolded

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_KINDS = {
    INTEGER: ("an integer", "integers"),
    SEQUENCE: ("a sequence", "sequences"),
    ("function", REAL, INTEGER, INTEGER): ("a matrix", "matrices"),
    "function": ("a function", "functions"),
    "law": ("a probability law", "probability laws"),
    "laws": ("a sequence of laws", "sequences of laws"),
    "set": ("a set", "sets"),
}
_CONSTANTS = {"e": (sympy.E, sympy.exp), r"\pi": (sympy.pi,)}
_SIZED = " in dimension"


class Notation(Layout):
    """The names of one statement or argument. No two things in it print alike."""

    def __init__(self, *scope: Any, shorthands: Sequence[Shorthand] = SHORTHANDS) -> None:
        self._offered = shorthands
        self.terms: list[Claim] = []  # the definitions that were printed by name
        self._names: dict[Any, str] = {}
        self._unexplained: list[Any] = []  # shorthands, and applications that leave arguments out
        self._left_out: dict[tuple[type, int], Any] = {}
        self._explained: set[Any] = set()
        written = [unfolded(_body_if_inline(forms.expression(each))) for each in scope]
        self._has_terms = any(hasattr(x, "signature") for each in written for x in each.atoms(forms.Form))
        self._constants = {shown for shown, kinds in _CONSTANTS.items() if sympy.Tuple(*written).has(*kinds)}
        for x in sorted({x for each in written for x in each.atoms(sympy.Symbol)}, key=_priority):
            self._name(x)

    def formula(self, written: Any) -> Tex:
        return Tex(self.show(self._prepared(written)))

    def meaning(self, value: Any) -> Tex:
        """A value by other shorthands than its own."""
        return Tex(self.show(folded(unfolded(value), self._shorthands(), whole=False)))

    def term(self, definition: Claim) -> Tex:
        """A defined name at its own parameters."""
        return Tex(self.show(definition(*_parameters(definition))))

    def lines(self, statement: Any, given: Sequence[Any] = ()) -> list[Line]:
        return self.laid_out([self._prepared(each) for each in given], self._prepared(statement))

    def where(self, variables: Sequence[Any] = ()) -> list[Line]:
        """What has not been explained yet, and what the free `variables` range over."""
        meanings: list[str] = []
        taken: dict[tuple[str, ...], list[str]] = {}
        while self._unexplained:
            if isinstance(each := self._unexplained.pop(0), Shorthand):
                value = folded(each.value, [x for x in self._shorthands() if _size(x) < _size(each)])
                meanings.append(Tex(f"{self._name(each)} = {self.show(value)}"))
            else:
                shown, values = each
                if shown.endswith(_SIZED) and len(values) == 1:
                    shown, settings = shown.removesuffix(_SIZED), [f"{_SIZED} ", Tex(self.show(values[0][1]))]
                else:
                    equations = [Tex(f"{self._parameter(x)} = {self.show(value)}") for x, value in values]
                    settings = [" with ", *listed(equations)]
                taken.setdefault(tuple(settings), []).append(shown)
        clauses = [
            [*listed(names), " are" if names[1:] else " is", " taken", *settings]
            for settings, names in taken.items()
        ]
        return where_lines(meanings, [*clauses, *self._ranges(variables)])

    def show(self, written: Any, small: bool = False) -> str:
        if written.is_Symbol:
            return r"\cdot" if written is _DOT else self._name(written)
        if type(written) is forms.Apply:
            return self._application(written.args[0], written.args[1:], small)
        if type(written) is forms.Fn:
            shorter = _without_arguments(written.args[1], bound_by(written))
            if shorter is None:
                return self.function(_last_dropped(written), small)
            return self.show(shorter, small)
        if hasattr(written, "signature"):
            return self._term(written, (), small)
        return super().show(written, small)

    def _shorthands(self) -> list[Shorthand]:
        letters = {shown for x, shown in self._names.items() if not isinstance(x, Shorthand)}
        return [short for short in self._offered if short.latex not in letters or short in self._names]

    def _prepared(self, written: Any) -> Any:
        whole = type(written := forms.expression(written)) is not forms.Defines
        if type(written := _body_if_inline(written)) is not forms.Defines:
            return folded(unfolded(written), self._shorthands(), whole)
        name, body = written.args[0], unfolded(written.args[1])
        if type(body) is forms.Fn and not name.spelling.is_set:
            name, body = applied(name, *bound_by(body)), body.args[1]
        elif type(body) is forms.Fn:
            name, body = forms.Eq(applied(name, *bound_by(body)), 1), body.args[1].args[0]
        return forms.Defines(name, folded(body, self._shorthands(), whole=False))

    def _name(self, x: Any) -> str:
        if x not in self._names:
            shown = x.latex if isinstance(x, Shorthand) else self._parameter(x)
            others = {name for y, name in self._names.items() if not _are_namesakes(x, y)}
            while shown in others | self._constants:
                shown = primed(shown)
            self._names[x] = shown
            self._unexplained += [x] * isinstance(x, Shorthand)
        return self._names[x]

    def _is_taken(self, latex: str) -> bool:
        return latex in self._names.values()

    def _parameter(self, x: Any) -> str:
        """Away from the defined terms, a variable that is a letter already keeps it."""
        own, chosen = spelled(x.name), spelling_of(x).latex
        return self._names.get(x) or (chosen if chosen and (self._has_terms or "mathit" in own) else own)

    def _term(self, written: Any, further: Sequence[Any], small: bool) -> str:
        """A defined name, at `further` arguments if its value is a function."""
        spelling, claim = written.spelling, forms.DEFINITIONS[written.signature]
        default = re.sub("[{}]", r"\g<0>\g<0>", spelled(written.signature.name, "operatorname"))
        template = spelling.applied if further else spelling.latex or default + r"\left({all}\right)"
        if claim not in self.terms:
            self.terms.append(claim)
        if spelling.layout:
            template, *values = spelling.layout(*written.args)
            return self.filled(template, [unfolded(value) for value in values], small)
        args = [*written.args, *further]
        args += [_DOT] * (str(len(args)) in fields(template))  # a function that lacks its last argument
        shown = self.filled(template, args, small).removesuffix(_EMPTY_CALL)
        # An argument that is left out has one value throughout. Any other value shows on the spot.
        usual, unusual = [], []
        for i, (x, value) in enumerate(zip(_parameters(claim), written.args, strict=True)):
            if {str(i), "all", "rest" if i else "all"}.isdisjoint(fields(template)):
                if value != x and x in free(value):  # "n = n − 1" would be false
                    unusual.append(rf"{self._parameter(x)} \mapsto {self.show(value, small)}")
                elif self._left_out.setdefault((written.signature, i), value) != value:
                    unusual.append(f"{self._parameter(x)} = {self.show(value, small)}")
                elif not (value.is_Symbol and value.name == x.name):
                    usual.append((x, value))
        if usual and (key := (written.signature, *usual)) not in self._explained:
            self._explained.add(key)
            dotted = self.filled(template, [_DOT] * len(args))
            self._unexplained.append((spelling.means or Tex(shown if width(shown) <= 12 else dotted), usual))
        return shown + (rf"\left[{', '.join(unusual)}\right]" if unusual else "")

    def _application(self, head: Any, args: Sequence[Any], small: bool) -> str:
        """Integers go below, and the other arguments in brackets."""
        template = spelling_of(head).applied
        if template and not head.is_Symbol:
            return self._term(head, args, small)
        sorts = _parameter_sorts(head)
        if template and len(args) == len(sorts):
            return self.filled(template, [head, *args], small)
        if template and str(len(args) + 1) in fields(template):
            return self.filled(template, [head, *args, *[_DOT] * len(sorts)], small).replace(_EMPTY_CALL, "")
        shown = self.show(head, small)
        below = self.listing([x for x, sort in zip(args, sorts, strict=False) if sort == INTEGER], small=True)
        others = self.listing([x for x, sort in zip(args, sorts, strict=False) if sort != INTEGER], small)
        if below and head.is_Symbol and (found := re.fullmatch(r"([^_]+)_\{([^{}]*)\}", shown)):
            shown = f"{found[1]}_{{{found[2]},{below}}}"
        elif below:
            is_letter = re.fullmatch(r"(?:\\\w+(?:\{\})?|\w|\(\))'*(?:\^(?:\{\}|\\?\w+))?", skeleton(shown))
            if head.is_Symbol and len(args) == 1 and self._has_indexed_namesake(shown):
                is_letter = None
            shown = (shown if is_letter else rf"\left({shown}\right)") + f"_{{{below}}}"
        return rf"{bracketed(shown, Rank.RAISED)}\left({others}\right)" if others else shown

    def _has_indexed_namesake(self, letter: str) -> bool:
        """Whether a variable such as u₁ could be taken for an entry of u."""
        return any(name.startswith(letter + "_") and not x.is_Dummy for x, name in self._names.items())

    def _ranges(self, variables: Sequence[Any]) -> Iterator[list[str]]:
        kinds: dict[tuple[str, str], list[str]] = {}
        for x in sorted(variables, key=lambda x: (forms.sort_of(x) != INTEGER, x.name.lower(), x.name)):
            sort, spelling = forms.sort_of(x), spelling_of(x)
            general = "laws" if sort[0] == "function" and sort[1] != REAL else sort[0]
            kind = _KINDS["set"] if spelling.is_set else _KINDS.get(sort) or _KINDS.get(general)
            if kind := (spelling.means, "") if spelling.means else kind:
                kinds.setdefault(kind, []).append(Tex(self._name(x)))
        for (one, many), names in kinds.items():
            words = f" is {one}" if len(names) == 1 else f" are {many}" if many else f" are each {one}"
            yield [*listed(names), words]


_DOT = sympy.Dummy()  # in the place of an argument
_EMPTY_CALL = r"\left(\cdot\right)"


def _body_if_inline(written: Any) -> Any:
    """The definition of a name that has no printed form is its body alone."""
    spelling = written.args[0].spelling if type(written) is forms.Defines else None
    return written.args[1] if spelling and spelling.inline and not spelling.latex else written


def _parameters(definition: Any) -> Sequence[Any]:
    if definition.equation is None:
        return [sympy.Symbol(x.data) for x in definition.signature.parameters]
    return list(definition.equation.args[0].args)


def _size(short: Shorthand) -> tuple[int, int]:
    """A shorthand is explained by smaller ones, so never in a circle."""
    return sum(1 for _ in sympy.preorder_traversal(short.value)), short.dummy_index


def _priority(x: Any) -> tuple[bool, str, str]:
    return spelling_of(x).latex is not None, x.name, str(forms.sort_of(x))


def _are_namesakes(x: Any, y: Any) -> bool:
    """A statement may bind a name at two sorts, in different places."""
    return x.name == y.name and not x.is_Dummy and not y.is_Dummy


def _parameter_sorts(head: Any) -> Sequence[Any]:
    if isinstance(head, Shorthand):
        return _parameter_sorts(head.value)
    if head.is_Symbol:
        return forms.sort_of(head)[2:]
    if type(head) is forms.If:
        return _parameter_sorts(head.args[1])
    if type(head) is forms.Fn:
        return [forms.sort_of(x) for x in bound_by(head)]
    return head.signature.sort[2:]


def _without_arguments(body: Any, bound: Sequence[Any]) -> Any:
    """u − v for j ↦ u_j − v_j, and X_t for j ↦ X_{t,j}. None if the body is no such combination."""
    terms = []
    for term in sympy.Add.make_args(body):
        varying = [x for x in sympy.Mul.make_args(term) if not free(x).isdisjoint(bound)]
        if len(varying) != 1 or type(varying[0]) is not forms.Apply:
            return None
        head, *args = varying[0].args
        kept = args[: max(len(args) - len(bound), 0)]
        if args[len(kept) :] != list(bound) or not free(sympy.Tuple(head, *kept)).isdisjoint(bound):
            return None
        template = "" if head.is_Symbol else head.spelling.applied
        if kept and template and not template.endswith(rf"\left({{{len(head.args) + len(kept)}}}\right)"):
            return None
        others = [x for x in sympy.Mul.make_args(term) if x is not varying[0]]
        terms.append(sympy.Mul(*others, forms.Apply(head, *kept) if kept else head))
    return sympy.Add(*terms)


def _last_dropped(function: Any) -> Any:
    """m ↦ g_m for (m, j) ↦ (g_m)_j."""
    *first, last = bound_by(function)
    shorter = _without_arguments(function.args[1], [last]) if first else None
    return function if shorter is None else forms.Fn(tuple(first), shorter)


# So that SymPy, in a notebook, prints our forms too.
forms.Form._latex = lambda written, printer: Notation(written).show(unfolded(written))
