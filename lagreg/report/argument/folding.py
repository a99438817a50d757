"""Chooses the steps that get a line. Any other is folded into those that use it, as one of their reasons."""

from collections import Counter
from collections.abc import Callable

from lagreg.kernel.sameness import code
from lagreg.kernel.terms import BOOLEAN, Term
from lagreg.logic.needs import has_needs
from lagreg.logic.normal import normal
from lagreg.logic.tidy import operands
from lagreg.report.argument.steps import Step
from lagreg.statements.writing import size

_LONGEST_FORMULA, _LONGEST_WRITTEN_OUT, _LONGEST_SIGN, _MOST_LINES = 110, 50, 8, 11
_GOALS = ("goal", "induction", "obtain")  # what a proof sets out to show
_FACTS = ("use", "reduced", "termwise", "swap", "reindex", "redraw", "expand", "simplify")
_FACTS += ("integrate", "differentiate", "extensional")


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


def content(*steps: Step) -> set[int]:
    """What they say, whatever the form."""
    return {code(part) for step in steps for part in operands("and", *map(normal, step.formulas))}


def _fold(last: Step, is_folded: Callable[[Step, Step], bool]) -> None:
    for user in in_order(last):
        folded = [step for step in user.uses if is_folded(step, user)]
        user.uses = list(
            dict.fromkeys(each for step in user.uses for each in (step.uses if step in folded else [step]))
        )
        user.reasons = list(
            dict.fromkeys([*(each for step in folded for each in step.reasons), *user.reasons])
        )


def _is_plumbing(step: Step, _: Step) -> bool:
    """It repeats a hypothesis or a subproof, restates the goal, or is clearer by its name than as a formula."""
    (formula,) = step.formulas
    is_equivalence = formula.op == "eq" and formula.args[0].sort == BOOLEAN
    return step.kind not in (*_GOALS, *_FACTS) or (is_equivalence and step.kind in ("expand", "simplify"))


def _is_sign(formula: Term) -> bool:
    """It says only that one quantity is positive, or the like."""
    if formula.op in ("and", "forall", "not"):
        return all(map(_is_sign, formula.args))
    if formula.op == "or" and formula.args:
        return _is_sign(
            max(
                formula.args,
                key=lambda option: (option.op != "not" or option.args[0].op == "le", size(option)),
            )
        )
    if formula.op != "le":
        return has_needs(formula)
    limit, quantity = sorted(formula.args, key=lambda side: side.op != "number")
    return (
        limit.op == "number"
        and limit.data in (0, 1)
        and quantity.op != "add"
        and size(quantity) <= _LONGEST_SIGN
    )


def _is_side_condition(step: Step) -> bool:
    return step.kind != "obtain" and not step.has("oracle") and all(map(_is_sign, map(normal, step.formulas)))


def _drop_side_conditions(last: Step) -> None:
    """Those that only let a premise apply, and those that need no premise."""
    for user in in_order(last):
        if not _is_side_condition(user):
            user.uses = [
                step
                for step in user.uses
                if not all(map(_is_side_condition, in_order(step)))
                or (
                    user.kind != "use" and (step.uses or step.has("use", "slope") or step.scope != user.scope)
                )
            ]


def _join_parts(last: Step) -> None:
    """The parts of what one rule gave share a line."""
    first: dict[object, Step] = {}
    joined: dict[Step, Step] = {}
    for step in in_order(last):
        step.uses = list(dict.fromkeys(joined.get(each, each) for each in step.uses))
        if step.kind not in ("goal", "reduced"):
            earlier = first.setdefault((step.kind, step.source, step.scope, *step.reasons, *step.uses), step)
            earlier.formulas += [each for each in step.formulas if each not in earlier.formulas]
            joined[step] = earlier


def _is_written_out(step: Step, user: Step) -> bool:
    """A goal without its names and branches is worth a line if nothing else shows what is to be checked."""
    is_other = content(step) != content(user) and 0 < sum(map(size, step.formulas)) <= _LONGEST_WRITTEN_OUT
    return is_other and not step.uses and normal(step.formulas[0]).args != ()


def shorten(last: Step) -> None:
    _fold(last, _is_plumbing)
    _drop_side_conditions(last)
    _fold(last, lambda step, user: step.kind == "reduced" and not _is_written_out(step, user))
    _join_parts(last)

    def fold_if_used_once(is_folded: Callable[[Step, Step], bool]) -> None:
        users = Counter(each for step in in_order(last) for each in step.uses)
        _fold(last, lambda step, user: users[step] == 1 and step.kind != "obtain" and is_folded(step, user))

    def is_repeated(step: Step, user: Step) -> bool:
        """Its user says it again, or it says again what it uses."""
        if step.scope != user.scope:
            return (
                content(step) == content(user)
                and len(step.uses) == 1
                and step.uses[0].scope == step.scope
                and not user.has("induction")
            )
        return content(step) == content(user) or (
            content(step) <= content(user) and not step.uses and step.kind == "use"
        )

    def is_all_there_is(step: Step, user: Step) -> bool:
        is_only = user.uses == [step] and user is not last and step.kind in _FACTS and step.kind != "reduced"
        return step.scope == user.scope and user.kind == "goal" and (is_only or step.kind == "termwise")

    fold_if_used_once(is_repeated)
    _fold(
        last,
        lambda step, _: (
            step.kind == "goal"
            and content(step) <= content(*(x for x in step.uses if x.scope == step.scope[: len(x.scope)]))
        ),
    )
    fold_if_used_once(is_all_there_is)
    _fold(last, lambda step, _: step.kind in _FACTS and sum(map(size, step.formulas)) > _LONGEST_FORMULA)
    for is_spared in (
        lambda step, user: step.kind == "reduced" or (step.kind == "use" and _is_side_condition(step)),
        lambda step, user: step.kind in _FACTS and user.kind == "goal" and user is not last,
    ):
        if len(in_order(last)) > _MOST_LINES:
            _fold(last, is_spared)
