"""The ways to declare a claim. Each records it, so that none in a loaded file goes unchecked."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.claims.findings import Finding, FindingKind
from lagreg.claims.modules import real_path
from lagreg.claims.record import Claim, Kind
from lagreg.evidence.subjects import Instances
from lagreg.kernel.terms import BOOLEAN, REAL, Sort, Term
from lagreg.logic.names import Name
from lagreg.statements import forms
from lagreg.statements.reading import declared_sign, read_variable, transcribed

DECLARED: list[Claim | Finding] = []
_RUNS: dict[str, Any] = {}  # the frame in which each file last declared something
DROPPED: dict[tuple[str, str], int] = {}  # in a worker of `impact`, the part that a definition is to lack
_Record = TypeVar("_Record", Claim, Finding)


def _declaring_frame() -> Any:
    frame: Any = sys._getframe()
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame


def _recorded(record: _Record) -> _Record:
    frame = _declaring_frame()
    file = frame.f_code.co_filename
    if _RUNS.get(file, frame) is not frame:  # its earlier run broke off, or it is being reloaded
        DECLARED[:] = [earlier for earlier in DECLARED if earlier.source[0] != file]
    _RUNS[file] = frame
    DECLARED.append(record := replace(record, source=(file, frame.f_lineno)))
    return record


def _is_law(written: Any) -> bool:
    laws = (forms.Point, forms.Bernoulli, forms.Uniform, forms.Product, forms.Bind)
    if isinstance(written, forms.If):
        return _is_law(written.args[1])
    if hasattr(written, "signature"):
        return bool(written.signature.sort[0] == "law")
    return isinstance(written, laws) or (written.is_Symbol and forms.sort_of(written)[0] == "law")


def _check_undecided(id: str, written: Any, defining: Name | None = None) -> None:
    """A bare truth value, at any depth, is what is left of a relation that was decided on the spot."""
    if not isinstance(written, sympy.Basic | list) or written is sympy.true or written is sympy.false:
        raise InputError(
            f"{id}: {written!r} is no relation. Python decides == and !=, and SymPy some inequalities, on "
            "the spot; write Eq, Ne, Le or Lt from lagreg.language, and [] for no condition"
        )
    parts = written if isinstance(written, list) else written.args
    if isinstance(written, sympy.Piecewise):  # its last condition is always True
        parts = [*parts[:-1], parts[-1].expr]
    if isinstance(written, sympy.Eq | sympy.Ne) and _is_law(written.lhs):
        raise InputError(f"{id}: laws cannot be compared, as in {written}; compare their means")
    if getattr(written, "signature", defining) is not defining and not hasattr(written, "definition"):
        raise InputError(f"{id}: {written} is the name that a recursion has in its own body; call its claim")
    for part in parts:
        _check_undecided(id, part, defining)


def _stating(kind: Kind, id: str, title: str, states: Any, given: Any = (), **rest: Any) -> Claim:
    if not isinstance(id, str) or not isinstance(title, str) or not id.strip():
        raise InputError(f"a claim starts with its id and its title, both text, not {id!r} and {title!r}")
    claim = Claim(id, title, kind, given if isinstance(given, list | tuple) else [given], states, **rest)
    if not all(isinstance(premise, Claim) for premise in claim.uses):
        raise InputError(f"{id}: uses must list claims; rules such as use() go in by")
    if claim.by is not None and not callable(claim.by):
        raise InputError(f"{id}: by must be a function that returns the rules, as in by=lambda: [...]")
    if any(part == [] for part in (states, *(twin.states for twin in claim.twins))):
        raise InputError(f"{id}: states=[] says nothing; list at least one relation")
    _check_undecided(id, [states, *claim.given])
    for twin in claim.twins:
        _check_undecided(id, [*(twin.given or []), [] if twin.states is None else twin.states])
    return _recorded(claim)


def step(id: str, title: str, *, states: Any, **rest: Any) -> Claim:
    """A claim to prove. `rest` holds fields of `Claim`: given, uses, by, instances, informative, note."""
    return _stating(Kind.STEP, id, title, states, **rest)


def result(id: str, title: str, *, states: Any, twins: Sequence[Any], **rest: Any) -> Claim:
    """A named result: a step that is searched longer, and that has a false twin."""
    return _stating(Kind.RESULT, id, title, states, twins=twins, **rest)


def cite(id: str, title: str, *, states: Any, **rest: Any) -> Claim:
    """A textbook theorem, taken on trust and tested on instances."""
    return _stating(Kind.CITED, id, title, states, **rest)


def mistake(id: str, title: str, *, states: Any, **rest: Any) -> Claim:
    """A statement that is expected to be false. One of its instances must certify that."""
    return _stating(Kind.MISTAKE, id, title, states, **rest)


def restate(id: str, title: str, *claims: Claim, note: str = "") -> Claim:
    """Says again what `claims` say, and takes the weakest of their verdicts."""
    if not claims:
        raise InputError(f"{id} restates nothing")
    return _recorded(Claim(id, title, Kind.RESTATEMENT, uses=claims, note=note))


def remark(id: str, title: str, why: str, *related: Claim) -> Claim:
    """Prose with nothing to check; `why` says why not."""
    return _recorded(Claim(id, title, Kind.REMARK, uses=related, note=why))


def finding(label: str, severity: int, *, kind: str = FindingKind.GAP, **fields: Any) -> Finding:
    """An entry of `lagreg findings`. `fields` holds the other fields of `Finding`."""
    if kind not in list(FindingKind):
        raise InputError(f"{label}: kind={kind!r}: it must be one of {', '.join(FindingKind)}")
    found = Finding(label, severity, kind=FindingKind(kind), **fields)
    for name in ("label", "where", "summary", "written", "explanation", "repair"):
        if not isinstance(text := getattr(found, name), str):
            raise InputError(f"{label}: {name}={text!r}: it must be text")
        if found.latex and text.count("$") % 2:
            raise InputError(f"{label}: a formula in {name} lacks its closing $")
    return _recorded(found)


def _introducing(id: str, title: str, signature: Name, form: Any, **rest: Any) -> Claim:
    form.definition = _recorded(Claim(id, title, Kind.DEFINITION, signature=signature, form=form, **rest))
    forms.DEFINITIONS[signature] = form.definition
    return form.definition


def _parameters(name: str, symbols: Sequence[Any]) -> tuple[Term, ...]:
    parameters = tuple(map(read_variable, symbols))
    if len(set(parameters)) < len(parameters):
        raise InputError(f"the parameters of {name} must differ")
    if signed := [x for x in symbols if declared_sign(x)]:
        raise InputError(
            f"{name} is defined at all values, so its parameter {signed[0]} must not declare a sign"
        )
    return parameters


def without_part(conditions: Any, place: int) -> Any:
    return forms.And(*conditions.args[:place], *conditions.args[place + 1 :])


def define(
    id: str,
    title: str,
    name: str,
    parameters: Sequence[Any],
    body: Any,
    *,
    evaluator: Callable[..., Any] | None = None,
    latex: str | None = None,
    applied: str | None = None,
    layout: Callable[..., Sequence[Any]] | None = None,
    called: str = "",
    inline: bool = False,
    instances: Instances | None = None,
    exists_by: Callable[[], Claim] | None = None,
    note: str = "",
) -> Claim:
    """A new term that stands for `body`. An `evaluator` computes it faster, and is held against `body`.

    If `body` is a Python function, the term is a real number defined by recursion on its first
    parameter, and the function receives the term itself. A dict joins conditions, and names each.

    `latex` is a template over the arguments, and `applied` one for a function at further arguments.
    Or `layout` receives the arguments, and gives a template that shows them all, followed by its values.
    A where line speaks of the name as `called`. An `inline` name is printed as its body.
    """
    part_names, body = (list(map(str, body)), list(body.values())) if isinstance(body, dict) else ([], body)
    recursive = not isinstance(body, sympy.Basic | list) and callable(body)

    def read_body() -> Term:
        term = transcribed(written, REAL if recursive else None)
        if stray := term.free - set(signature.parameters):
            raise InputError(f"{id}: {min(x.data for x in stray)} is not a parameter of {name}")
        return term

    signature = Name(
        name, _parameters(name, parameters), read_body, REAL if recursive else None, recursive, evaluator
    )
    if recursive and not parameters[0].is_integer:
        raise InputError(f"{id}: a recursion runs on its first parameter, which must be an integer")
    is_formula = not recursive and not isinstance(forms.expression(body), sympy.Expr)
    if inline and recursive:
        raise InputError(f"{id}: a recursion cannot be printed inline")
    is_set = type(body) is forms.Fn and type(body.args[1]) is forms.If and body.args[1].args[1:] == (1, 0)
    spelling = forms.Spelling(latex, applied, inline, is_set and not applied, called, layout)
    form = forms.named_form(signature, is_formula, spelling)
    # Within its own body, a name is a form apart, which carries no domain yet.
    written = forms.expression(body(forms.named_form(signature, False, spelling)) if recursive else body)
    if DROPPED and (key := (real_path(_declaring_frame().f_code.co_filename), id)) in DROPPED:
        written = without_part(written, DROPPED[key])
    _check_undecided(id, written, signature)
    equation = forms.Defines(form(*parameters), written)
    rest = {"equation": equation, "instances": instances, "exists_by": exists_by, "note": note}
    return _introducing(id, title, signature, form, part_names=part_names, **rest)


def primitive(
    id: str,
    title: str,
    name: str,
    parameters: Sequence[Any],
    like: Any,
    *,
    evaluator: Callable[..., Any],
    latex: str | None = None,
    note: str = "",
) -> Claim:
    """A textbook notion with no body here, such as a determinant. Only cited results speak of it.

    Its values have the sort of the symbol `like`, or are truth values if `like` is bool.
    """
    sort: Sort = BOOLEAN if like is bool else forms.sort_of(like)
    if sort[0] == "law":
        raise InputError(f"{id}: a primitive cannot be a law, since nothing would show that its means exist")
    signature = Name(name, _parameters(name, parameters), None, sort, evaluator=evaluator)
    form = forms.named_form(signature, like is bool, forms.Spelling(latex))
    return _introducing(id, title, signature, form, note=note)
