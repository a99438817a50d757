"""Chooses the steps that get a line. Any other is folded into those that use it, as one of their reasons."""

from collections import Counter
from collections.abc import Callable

from lagreg.kernel.sameness import code
from lagreg.kernel.terms import BOOLEAN, Term
from lagreg.logic.needs import has_needs
from lagreg.logic.normal import normal
from lagreg.logic.tidy import operands
from lagreg.report.argument.steps import GOALS, Step, as_printed, in_the_open
from lagreg.statements.writing import size

_LONGEST_FORMULA, _LONGEST_WRITTEN_OUT, _LONGEST_SIGN, _LINE = 110, 60, 8, 8  # in symbols
_SHORT, _LONG = 10, 18  # in lines
_AIMS = (*GOALS, "induction", "obtain")  # what a proof sets out to show
_FACTS: tuple[str, ...] = ("use", "reduced", "termwise", "swap", "reindex", "redraw", "expand", "simplify")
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
    return {code(part) for step in steps for part in operands("and", *map(as_printed, step.formulas))}


def _relations(formula: Term) -> int:
    return sum(map(_relations, formula.args)) if formula.op in ("and", "or", "not", "forall") else 1


def _length(step: Step) -> int:
    """In symbols. Each relation after the first may take a line, and so counts for more."""
    return sum(map(size, step.formulas)) + _LINE * (sum(map(_relations, step.formulas)) - 1)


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
    """It repeats a hypothesis or a subproof, restates the goal, or is clearer by name than as a formula."""
    (formula,) = step.formulas
    is_equivalence = formula.op == "eq" and formula.args[0].sort == BOOLEAN
    return step.kind not in (*_AIMS, *_FACTS) or (is_equivalence and step.kind in ("expand", "simplify"))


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
    is_trusted = any(each.has("oracle") or each.kind == "obtain" for each in in_order(step))
    return not is_trusted and all(map(_is_sign, map(normal, step.formulas)))


def _drop_side_conditions(last: Step) -> None:
    """Those that only let a premise apply, and those that are evident."""

    def is_dropped(step: Step, user: Step) -> bool:
        if not _is_side_condition(step) or user.kind == "use":
            return _is_side_condition(step)
        if _is_side_condition(user) or not step.holds_in(user):
            return False
        # The sign of what occurs only under a logarithm or the like is no part of the calculation.
        others = [
            normal(x) for each in (user, *user.uses) if not _is_side_condition(each) for x in each.formulas
        ]
        is_aside = len(others) > 1 and set(in_the_open(*map(normal, step.formulas))).isdisjoint(
            in_the_open(*others)
        )
        is_plain = all(normal(x).op in ("le", "not") for x in step.formulas) and not user.has("definition")
        return (is_aside and is_plain) or (not step.uses and not step.has("use", "slope"))

    for user in in_order(last):
        user.uses = [step for step in user.uses if not is_dropped(step, user)]


def _join_parts(last: Step) -> None:
    """The parts of what one rule gave share a line."""
    first: dict[object, Step] = {}
    joined: dict[Step, Step] = {}
    for step in in_order(last):
        step.uses = list(dict.fromkeys(joined.get(each, each) for each in step.uses))
        if step.kind not in (*GOALS, "reduced"):
            earlier = first.setdefault((step.kind, step.source, step.scope, *step.reasons, *step.uses), step)
            earlier.formulas += [each for each in step.formulas if each not in earlier.formulas]
            joined[step] = earlier


def _is_restated(step: Step) -> bool:
    """It says only what is supposed, or what the lines that it uses say."""
    supposed = {
        code(part)
        for (formula,) in step.values_of("suppose")
        for part in operands("and", as_printed(formula))
    }
    return content(step) <= supposed | content(*(each for each in step.uses if each.holds_in(step)))


def _only_generalises(step: Step) -> bool:
    """It says "for all" or "if" of the one line that it uses, as the nesting does already."""
    is_closure = all(normal(each).op in ("forall", "or") for each in step.formulas)
    is_bare = len(step.uses) == 1 and not step.has("termwise", "induction", "use", "sup", "inf")
    return step.kind in GOALS and is_closure and is_bare and not step.uses[0].holds_in(step)


def _is_idle(step: Step, user: Step) -> bool:
    """The automation sets itself goals at every turn. Those matter that open a scope, or have an idea."""
    if step.kind != "subgoal" or not step.holds_in(user):
        return False
    if not step.uses:
        return not step.has("slope", "known", "laws", "use") and not user.has("reduce")
    return len(step.uses) == 1


def shorten(last: Step) -> None:
    def fold_if_used_once(is_folded: Callable[[Step, Step], bool]) -> None:
        users = Counter(each for step in in_order(last) for each in step.uses)
        _fold(last, lambda step, user: users[step] == 1 and step.kind != "obtain" and is_folded(step, user))

    def is_written_out(step: Step, user: Step) -> bool:
        """A goal without its names and branches gets a line if nothing else shows what is to be checked."""
        matters = content(user) == content(last) or step.has("slope", "known") or user.has("simplify")
        is_short = _length(step) <= _LONGEST_WRITTEN_OUT
        return matters and is_short and not step.uses and content(step) not in (content(user), set())

    def is_said_again(step: Step, user: Step) -> bool:
        if step.scope == user.scope:
            is_part = content(step) <= content(user) and step.kind == "use" and not step.uses
            return (
                is_part or content(step) == content(user) or (user.kind == "obtain" and step.kind == "goal")
            )
        is_case = [each.scope for each in step.uses] == [step.scope] and not user.has("induction")
        return is_case and content(step) == content(user)

    def leads_straight_on(step: Step, user: Step) -> bool:
        is_only = user.uses == [step] and user is not last and step.kind in _FACTS and step.kind != "reduced"
        return (
            step.scope == user.scope
            and user.kind in GOALS
            and (is_only or (step.kind == "termwise" and len(user.uses) == 1 + user.has("telescope")))
        )

    _fold(last, _is_plumbing)
    _fold(last, lambda step, user: step.kind == "reduced" and not is_written_out(step, user))
    _fold(last, lambda step, _: step.kind in GOALS and _is_restated(step))
    _drop_side_conditions(last)
    _join_parts(last)
    fold_if_used_once(is_said_again)
    _fold(last, lambda step, user: _is_idle(step, user) or _only_generalises(step))
    fold_if_used_once(leads_straight_on)
    _fold(last, lambda step, _: step.kind in _FACTS and _length(step) > _LONGEST_FORMULA)
    _abridge(last)


def _abridge(last: Step) -> None:
    """A long argument keeps the goals that its author set, and at worst only the outer ones."""

    def fold_beyond(most: int, is_spared: Callable[[Step, Step], bool]) -> None:
        if sum(len(step.formulas) + len(step.scope) / 3 for step in in_order(last)) > most:
            _fold(last, lambda step, user: step.kind != "obtain" and is_spared(step, user))

    fold_beyond(_SHORT, lambda step, user: step.scope == user.scope and step.kind in ("reduced", "subgoal"))
    fold_beyond(_SHORT, lambda step, user: step.scope == user.scope and _is_side_condition(step))
    fold_beyond(_SHORT, lambda step, user: step.kind in _FACTS and step.holds_in(user) and user is not last)
    fold_beyond(_LONG, lambda step, user: bool(step.scope) and step.scope == user.scope)
