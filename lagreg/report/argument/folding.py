"""Chooses the steps that get a line. Any other is folded into those that use it, as one of their reasons."""

from collections import Counter
from collections.abc import Callable

from lagreg.kernel.sameness import same
from lagreg.kernel.terms import BOOLEAN, Term
from lagreg.logic.needs import has_needs
from lagreg.logic.normal import normal
from lagreg.logic.tidy import both, operands
from lagreg.report.argument.steps import Step
from lagreg.statements.writing import size

LONGEST_FORMULA, MOST_LINES = 110, 14
_AUTHORS = ("goal", "induction", "obtain")
_SHOWN = (*_AUTHORS, "use", "reduced", "termwise", "swap", "reindex", "redraw", "expand", "simplify")
_SHOWN += ("integrate", "differentiate", "extensional")


def in_order(last: Step) -> list[Step]:
    """Each step after those that it uses."""
    found: dict[Step, None] = {}

    def visit(step: Step) -> None:
        if step not in found:
            for each in step.uses:
                visit(each)
            found[step] = None

    visit(last)
    return list(found)


def says_the_same(first: Step, second: Step) -> bool:
    return same(*(both(*map(normal, step.formulas)) for step in (first, second)))


def _fold(last: Step, is_folded: Callable[[Step, Step], bool], silently: bool = False) -> None:
    for step in in_order(last):
        folded = [each for each in step.uses if is_folded(each, step)]
        uses = (
            inner
            for each in step.uses
            for inner in ([each] if each not in folded else each.uses * (not silently))
        )
        step.uses = list(dict.fromkeys(uses))
        inherited = [] if silently else [reason for each in folded for reason in each.reasons]
        step.reasons = list(dict.fromkeys([*inherited, *step.reasons]))


def _is_plumbing(step: Step, user: Step) -> bool:
    """It repeats a hypothesis or a subproof, restates the goal, or offers a premise at all values."""
    (formula,) = step.formulas
    is_equivalence = formula.op == "eq" and formula.args[0].sort == BOOLEAN
    return step.kind not in _SHOWN or (is_equivalence and step.kind in ("expand", "simplify"))


def _is_sign(formula: Term) -> bool:
    """It says of one quantity that it is positive or the like, or that something exists."""
    if has_needs(formula) or formula.op in ("and", "or", "forall", "not"):
        inner = formula.args if formula.op in ("and", "or", "forall", "not") else ()
        return (
            all(map(_is_sign, inner))
            if formula.op != "or"
            else _is_sign(max(inner, key=size, default=formula.args))
        )
    if formula.op == "le":
        low, high = sorted(formula.args, key=lambda side: side.op != "number")
        return low.op == "number" and low.data in (0, 1) and high.op != "add" and size(high) <= 6
    return False


def _is_side_condition(step: Step) -> bool:
    return step.kind not in ("obtain", "prover") and all(_is_sign(normal(each)) for each in step.formulas)


def _join_instances(last: Step) -> None:
    """The parts of one instance of a premise share a line."""
    first: dict[object, Step] = {}
    joined: dict[Step, Step] = {}
    for step in in_order(last):
        step.uses = list(dict.fromkeys(joined.get(each, each) for each in step.uses))
        if step.kind in ("use", "termwise", "obtain", "induction"):
            key = (
                step.theorem.arguments[1:],
                tuple(step.reasons[-1:]),
                tuple(step.uses),
                step.theorem.arguments[0].arguments[1:],
            )
            if (
                earlier := first.setdefault(
                    key[:3] if step.kind != "use" else (key[0], tuple(step.reasons), key[2]), step
                )
            ) is not step:
                earlier.formulas += [each for each in step.formulas if each not in earlier.formulas]
                joined[step] = earlier


def _users(last: Step) -> Counter[Step]:
    return Counter(each for step in in_order(last) for each in step.uses)


def shorten(last: Step) -> None:
    _fold(last, _is_plumbing)
    _fold(
        last,
        lambda step, user: (
            _is_side_condition(step)
            and not _is_side_condition(user)
            and (user.kind == "use" or not step.uses and step.kind == "goal" and user.scope == step.scope)
        ),
        True,
    )
    _join_instances(last)
    users = _users(last)

    def adds_nothing(step: Step, user: Step) -> bool:
        if step.kind in ("obtain", "prover") or step.scope != user.scope:
            return False
        if users[step] == 1 and says_the_same(step, user):
            return True
        if step.kind == "reduced":
            return len(step.uses) == 1 and step.uses[0].scope == step.scope and step.uses[0].kind != "prover"
        is_only = user.uses == [step] and users[step] == 1
        return is_only and step.kind not in _AUTHORS and user is not last and user.kind in ("goal", "reduced")

    _fold(last, adds_nothing)
    _fold(
        last,
        lambda step, _: (
            step.kind not in (*_AUTHORS, "prover") and sum(map(size, step.formulas)) > LONGEST_FORMULA
        ),
    )
    if len(in_order(last)) > MOST_LINES:
        _fold(
            last,
            lambda step, user: (
                step.kind not in (*_AUTHORS, "prover") and user.kind in _AUTHORS and user is not last
            ),
        )
