"""Relations, connectives, binders and laws as LaTeX."""

import re
from collections.abc import Sequence
from string import Formatter
from typing import Any

import sympy

from lagreg.kernel.terms import INTEGER
from lagreg.statements import forms
from lagreg.typesetting.arithmetic import Arithmetic
from lagreg.typesetting.letters import primed, spelling_of
from lagreg.typesetting.shapes import RELATION, TOKEN, WIDE, Rank, bracketed, places, rank, skeleton, width
from lagreg.typesetting.substitution import bound_by, free

_SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_TEMPLATES = {
    forms.Support: r"{1} \in \operatorname{{supp}} {0}",
    forms.FiniteSupport: r"{0} \text{{ has finite support}}",
    forms.Continuous: r"{0} \text{{ is continuous}}",
    forms.Point: r"\operatorname{{Dirac}}\left({0}\right)",
    forms.Bernoulli: r"\operatorname{{Ber}}\left({0}\right)",
    forms.Uniform: r"\operatorname{{Unif}}\left[{0}, {1}\right]",
    forms.Product: r"\bigotimes_{{{0}=1}}^{{{1}}} {2}",
    forms.Bind: r"\left(\text{{draw }} {0} \sim {1} \text{{, then from }} {2}\right)",
    forms.Largest: r"\max\left(\{{0\}} \cup \left\{{1 \le {0} \le {1} : {2}\right\}}\right)",
}


def conjuncts(*formulas: Any) -> list[Any]:
    nested = (conjuncts(*x.args) if isinstance(x, forms.And | sympy.And) else [x] for x in formulas)
    return [part for parts in nested for part in parts if part is not sympy.true]


def is_compound(written: Any) -> bool:
    """Whether it is a formula that needs brackets inside another."""
    if isinstance(written, forms.And | sympy.And):
        return len(groups := chains(written.args)) > 1 or any(is_compound(each[0]) for each in groups)
    return forms.is_compound(written) or isinstance(written, forms.ForAll | forms.Exists)


def is_member(relation: Any) -> bool:
    """K(u) = 1, for a K that stands for a set."""
    is_value = relation.rel_op in ("==", "!=") and type(relation.lhs) is forms.Apply and relation.rhs == 1
    return is_value and spelling_of(relation.lhs.args[0]).is_set


def _flipped(chain: list[Any]) -> list[list[Any]]:
    return [[chain[2], _FLIPPED[chain[1]], chain[0]]] if len(chain) == 3 and chain[1] in _FLIPPED else []


def chains(formulas: Sequence[Any]) -> list[list[Any]]:
    """The conjuncts, each as [formula] or as sides and signs in turn. a ≤ b and then b < c make one."""
    found: list[list[Any]] = []
    for part in conjuncts(*formulas):
        if not part.is_Relational or forms.is_formula(part.lhs) or is_member(part):
            found.append([part])
            continue
        new, last = [part.lhs, part.rel_op, part.rhs], found[-1] if found else []
        joined = (
            [*left, *right[1:]]
            for left in [last, *_flipped(last)]
            for right in [new, *_flipped(new)]
            if len(left) > 1 and left[-1] == right[0] and not right[0].is_number
        )
        signs = ({"<", "<=", "=="}, {">", ">=", "=="})
        longer = next((each for each in joined if any(set(each[1::2]) <= kind for kind in signs)), None)
        if longer and longer[0].is_number and ">" in longer[1] and "==" not in longer[1::2]:
            longer = [_FLIPPED[x] if isinstance(x, str) else x for x in longer[::-1]]
        found[len(found) - bool(longer) :] = [longer or new]
    return found


class Formulas(Arithmetic):
    def show(self, written: Any, small: bool = False) -> str:
        if isinstance(written, sympy.Tuple):
            return self.listing(written.args, small)
        if template := _TEMPLATES.get(type(written)):
            return self.filled(template, written.args, small)
        if forms.is_formula(written):
            return self._formula(written, small)
        return (
            self._value(written, small) if isinstance(written, forms.Form) else super().show(written, small)
        )

    def filled(self, template: str, args: Sequence[Any], small: bool = False) -> str:
        # A script on a base that has one already needs a group.
        grouped = re.sub(r"(?<![{])\{(\d+)\}(?=[_^])", r"{{{\1}}}", template)
        filled, remaining = "", iter(places(template))
        for literal, field, _, _ in Formatter().parse(grouped):
            filled += literal
            if field is not None:
                name, least, is_script = next(remaining)
                parts = args if name == "all" else args[1:] if name == "rest" else [args[int(name)]]
                text = bracketed(self.listing(parts, small or is_script), least)
                runs_in = text[:1].isdigit() and re.search(r"\d\s*(?:\\,)?\{?$", filled)
                filled = (filled.removesuffix(r"\,") + r" \cdot " if runs_in else filled) + text
        return re.sub(r"(?<![_^}\w])\{(\\[A-Za-z]+|[A-Za-z])\}(?=[_^])", r" \1", filled).strip()

    def chain(self, chain: Sequence[Any], small: bool = False) -> str:
        return " ".join(_SIGNS[x] if isinstance(x, str) else self.show(x, small) for x in chain)

    def _operand(self, written: Any, small: bool) -> str:
        shown = self.show(written, small)
        return rf"\left({shown}\right)" if is_compound(written) else shown

    def _conjunction(self, parts: Sequence[Any], small: bool) -> str:
        groups = chains(parts)
        if len(groups) < 2:
            return self.chain(groups[0], small) if groups else r"\text{true}"
        shown: list[str] = []
        for chain in groups:
            text = self.chain(chain, small) if len(chain) > 1 else self._operand(chain[0], small)
            middle, sign, right = text.partition(r" \preceq ")
            if shown and sign and shown[-1].endswith(sign + middle):
                shown[-1] += sign + right
            else:
                shown.append(text)
        return (r",\ " if small else r" \text{ and } ").join(shown)

    def bound(self, written: Any, small: bool = False) -> str:
        """The variables of a binder. Among others, the integers are marked."""
        is_whole = {x: forms.sort_of(x) == INTEGER for x in bound_by(written)}
        mark = r" \in \mathbb{Z}" * (not all(is_whole.values()))
        # The integers come first, so that the mark cannot be read as applying to another.
        whole, others = ([x for x in is_whole if is_whole[x] is kind] for kind in (True, False))
        shown = [whole and self.listing(whole, small) + mark, others and self.listing(others, small)]
        return r" \text{ and } ".join(x for x in shown if x)

    def ranging(self, written: Any, small: bool = False) -> tuple[str, str]:
        """The variables of a binder and their condition: "j ≥ 1" and nothing, or "j" and "1 ≤ j ≤ n"."""
        variables = self.bound(written, small)
        condition = self._conjunction(written.args[1:2], small) if conjuncts(written.args[1]) else ""
        if [type(x) for x in conjuncts(written.args[1])] in ([forms.ForAll], [forms.Exists]):
            condition = rf"\left({condition}\right)"
        is_plain = re.match(rf"{re.escape(variables)} (?:{RELATION})", condition)
        return (condition, "") if is_plain and not is_compound(written.args[1]) else (variables, condition)

    def _formula(self, written: Any, small: bool) -> str:
        args, kind = written.args, type(written).__name__
        if not args and not isinstance(written, forms.Connective):
            return rf"\text{{{str(written).lower()}}}"
        if written.is_Relational or kind == "Defines":
            return self._relation(written, small)
        match kind:
            case "And":
                return self._conjunction(args, small)
            case "Or":
                return r" \text{ or } ".join(self._operand(x, small) for x in args) or r"\text{false}"
            case "Implies":
                return r" \Rightarrow ".join(self._operand(x, small) for x in args)
            case "Not" if args[0].is_Relational:
                return self._relation(args[0].negated, small)
            case "Not":
                shown = self.show(args[0], small)
                signs = re.findall(rf"\\text|{RELATION}", skeleton(shown))
                if signs == [r"\in"] and shown.count(r" \in ") == 1:
                    return shown.replace(r" \in ", r" \notin ")
                return rf"\text{{not }} \left({shown}\right)"
            case "ForAll":
                variables, condition = self.ranging(written, small)
                condition = condition and rf" \text{{ with }} {condition}"
                return rf"\text{{{quantifier(written)}}} {variables}{condition}:\ {self.show(args[2], small)}"
            case "Exists":
                variables, body = self.bound(written, small), self.show(args[1], small)
                return rf"\text{{{quantifier(written)}}} {variables}:\ {body}"
            case "Integrable":
                return rf"{self._mean(written, small)} \text{{ exists}}"
            case "SupExists":
                return rf"{self._extremum(written, small)} \text{{ exists}}"
            case "Measurable":
                pairs = zip(
                    bound_by(written), args[1] if isinstance(args[1], sympy.Tuple) else args[1:2], strict=True
                )
                drawn = r" \text{ and } ".join(rf"{self.show(x)} \sim {self.show(law)}" for x, law in pairs)
                return rf"{self.show(args[2], small)} \text{{ is measurable in }} {drawn}"
        return super().show(written, small)

    def _relation(self, written: Any, small: bool) -> str:
        left, right = written.args
        if forms.is_formula(left):
            sign = r" \nLeftrightarrow " if written.rel_op == "!=" else r" \Leftrightarrow "
            return sign.join(rf"\left({self.show(side, small)}\right)" for side in written.args)
        if isinstance(written, forms.Defines):
            return f"{self.show(left, small)} := {self.show(right, small)}"
        if is_member(written):
            region, *point = left.args
            shown = self.listing(point, small) if len(point) == 1 else rf"\left({self.listing(point)}\right)"
            sign = r"\in" if written.rel_op == "==" else r"\notin"
            return f"{shown} {sign} {self.show(region, small)}"
        return self.chain([left, written.rel_op, right], small)

    def _value(self, written: Any, small: bool) -> str:
        match type(written), written.args:
            case forms.If, (condition, then, otherwise):
                return self._cases(self.show(condition, small), then, otherwise, small)
            case forms.Sum, (j, low, high, body):
                return self._series(j, low, high, body, small)
            case forms.Integral, (x, low, high, body):
                shown = bracketed(self.show(body, small), Rank.OPEN)
                return (
                    rf"\int_{{{self.show(low, True)}}}^{{{self.show(high, True)}}} {shown}\,d{self.show(x)}"
                )
            case forms.Derivative, (x, point, body):
                return self._derivative(x, point, body, small)
            case forms.Mean, _:
                return self._mean(written, small)
        return self._extremum(written, small)

    def _series(self, j: Any, low: Any, high: Any, body: Any, small: bool) -> str:
        index, first, last = (self.show(x, small=True) for x in (j, low, high))
        limits = f"_{{{index}={first}}}^{{{last}}}"
        if type(body) is forms.If and 0 in body.args[1:] and body.args[1:] != (1, 0):
            condition, then, otherwise = body.args
            kept = self.show(condition if otherwise == 0 else forms.Not(condition), small=True)
            if width(below := rf"{first} \le {index} \le {last},\ {kept}") <= WIDE:
                limits, body = f"_{{{below}}}", then if otherwise == 0 else otherwise
        return rf"\sum{limits} {bracketed(self.show(body, small), Rank.OPEN)}"

    def _derivative(self, x: Any, point: Any, body: Any, small: bool) -> str:
        order = 1
        while (
            type(body) is forms.Derivative
            and body.args[1] == x
            and x not in free(body.args[2]) - {body.args[0]}
        ):
            x, body, order = body.args[0], body.args[2], order + 1
        name = self._name_of(body, x, small)
        if name and "^" not in name and not self._is_taken(primed(name, order)):
            return primed(name, order) + rf"\left({self.show(point, small)}\right)"
        power, at = (
            f"^{{{order}}}" * (order > 1),
            f"_{{{self.show(x)}={self.show(point, small=True)}}}" * (point != x),
        )
        return rf"\frac{{d{power}}}{{d{self.show(x)}{power}}}\left[{self.show(body, small)}\right]{at}"

    def _is_taken(self, latex: str) -> bool:
        """Whether it is the name of something else."""
        return False

    def _name_of(self, body: Any, x: Any, small: bool) -> str | None:
        """f, if the body is f(x); u_t, if it is u_{t,x}."""
        is_call = type(body) is forms.Apply or hasattr(body, "signature")
        if not is_call or [arg for arg in body.args if x in free(arg)] != [x]:
            return None
        shown = self.show(body, small)
        if row := re.fullmatch(rf"(\w_\{{[^{{}}]+),{re.escape(self.show(x))}\}}", shown):
            return row[1] + "}"
        name, found, rest = shown.rpartition(rf"\left({self.show(x)}\right)")
        return (
            name
            if found and not rest and rank(name) >= Rank.RAISED and self.show(x) not in TOKEN.findall(name)
            else None
        )

    def _cases(self, condition: str, then: Any, otherwise: Any, small: bool) -> str:
        if (then, otherwise) == (1, 0):
            return rf"\mathbf{{1}}\left\{{{condition}\right\}}"
        first, second = self.show(then, small), self.show(otherwise, small)
        return rf"\left({first} \text{{ if }} {condition} \text{{, else }} {second}\right)"

    def _mean(self, written: Any, small: bool) -> str:
        x, law, body = written.args
        is_event = type(body) is forms.If and body.args[1:] == (1, 0)
        operator, inside = r"\mathbb{P}" if is_event else r"\mathbb{E}", body.args[0] if is_event else body
        drawn = rf"{self.show(x)} \sim {self.show(law, small=True)}"
        if width(drawn) > WIDE:
            drawn = rf"{self.show(x)} \sim {self.show(law, small)}"
            return rf"{operator}\left[{self.show(inside, small)} \text{{, over }} {drawn}\right]"
        return rf"{operator}_{{{drawn}}}\left[{self.show(inside, small)}\right]"

    def _extremum(self, written: Any, small: bool) -> str:
        operator, body = r"\inf" if type(written) is forms.Inf else r"\sup", self.show(written.args[2], small)
        x, is_whole = written.args[0], forms.sort_of(written.args[0]) == INTEGER
        variables, condition = self.ranging(written, small=True)
        if condition.startswith(rf"\left|{variables}\right|") and not is_whole:
            variables, condition = condition, ""
        if is_whole:
            variables, condition = rf"{self.show(x)} \in \mathbb{{Z}}", condition or variables
        below = variables + (rf":\ {condition}" if condition and condition != self.show(x) else "")
        if width(below) <= WIDE:
            return rf"{operator}_{{{below}}} {bracketed(body, Rank.OPEN, '[]')}"
        below = self.show(x) + r" \in \mathbb{Z}" * is_whole
        return rf"{operator}_{{{below}}}\left\{{{body} : {self.show(written.args[1], small)}\right\}}"

    def function(self, written: Any, small: bool) -> str:
        """A function that is not applied."""
        bound, body = bound_by(written), self.show(written.args[1], small)
        if len(bound) == 1 and (name := self._name_of(written.args[1], bound[0], small)):
            return name
        if all(forms.sort_of(x) == INTEGER and x in free(written.args[1]) for x in bound):
            return rf"\left({body}\right)_{{{self.listing(bound, small=True)} \in \mathbb{{Z}}}}"
        variables = self.listing(bound, small) if len(bound) == 1 else rf"\left({self.listing(bound)}\right)"
        return rf"{variables} \mapsto {body}"


def quantifier(written: Any) -> str:
    is_whole = all(forms.sort_of(x) == INTEGER for x in bound_by(written))
    return (
        f"for all {'integers ' * is_whole}"
        if type(written) is forms.ForAll
        else f"for some {'whole ' * is_whole}"
    )
