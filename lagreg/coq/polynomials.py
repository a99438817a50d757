"""Polynomial steps, as data for the check in Arithmetic.v."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from lagreg.coq.equations import Equation, congruent, substitution, unchanged
from lagreg.coq.syntax import Expr, checked, name, numeral
from lagreg.coq.terms import halves, natural, shape, translated
from lagreg.kernel.notation import ONE, ZERO, Not
from lagreg.kernel.sameness import LARGEST_POWER, code, constant, polynomial
from lagreg.kernel.terms import BOOLEAN, REAL, Term, inside, node, widened

_OPERATIONS = {"add": "Plus", "mul": "Times", "inverse": "Inverse", "power": "Power"}
_RELATIONS = {
    ("le", False): "AtMost",
    ("le", True): "Exceeds",
    ("eq", False): "Equals",
    ("eq", True): "Differs",
}
LIGHT = 150  # up to this many nodes and bits, starting Coq's virtual machine costs more than it saves


def is_redex(term: Term) -> bool:
    return term.op == "apply" and term.args[0].op == "fn"


def reduction(redex: Term) -> tuple[Term, Equation]:
    """A `fn` applied to its arguments."""
    (head, *values), sort = redex.args, widened(redex.sort)
    result = inside(head, *values)[0]
    reason = substitution(head.args[0], dict(zip(head.data, values, strict=True))).reason
    return result, Equation(sort, translated(redex, sort), translated(result, sort), reason)


def is_multiplied_out(term: Term) -> bool:
    if term.op not in ("inverse", "power"):
        return term.op in ("number", "add", "mul", "monomial")
    last = constant(polynomial(term.args[-1]))
    return (
        bool(last)
        if term.op == "inverse"
        else last is not None and last.q == 1 and 0 <= last <= LARGEST_POWER
    )


def _listed(link: str, end: Expr, items: Iterable[Expr]) -> Expr:
    return reduce(lambda rest, item: name(link)(item, rest), reversed(list(items)), end)


class Reflection:
    """Terms as polynomials over one list of atoms. `equal` proves that two spellings of an atom agree."""

    def __init__(self, equal: Callable[[Term, Term], Equation]) -> None:
        self._equal = equal
        self._atoms: dict[int, tuple[int, Term]] = {}
        self._data: dict[Term, Expr] = {}
        self._respelled: dict[Term, Equation] = {}
        self._weight = 0

    def identity(self, left: Term, right: Term) -> Equation:
        sides = self._ring(left), self._ring(right)
        reason = self._checked("by_identity", "is_identity", sides)
        first, last = self._respelling(left), self._respelling(right).reversed()
        return first.then(Equation(REAL, first.right, last.left, reason)).then(last)

    def denial(self, summands: Sequence[Sequence[Term]]) -> Expr:
        """The proof of what the kernel's `arithmetic` concludes."""
        used = list(dict.fromkeys(relation for _, *relations in summands for relation in relations))
        relations = _listed("Beside", name("NoRelations"), map(self._relation, used))
        products = (
            _listed("Factor", name("Weight")(self._ring(weight)), (natural(used.index(r)) for r in factors))
            for weight, *factors in summands
        )
        data = relations, _listed("Added", name("NoSummands"), products)
        proof = self._checked("by_arithmetic", "is_contradiction", data)
        return self._respelling(node("or", *map(Not, used))).reversed().carry(proof)

    def _checked(self, lemma: str, check: str, data: Sequence[Expr]) -> Expr:
        atoms = _listed("Also", name("NoAtoms"), (translated(atom, REAL) for _, atom in self._atoms.values()))
        passed = name("computed")
        if self._weight > LIGHT:
            passed = checked(passed, name("@eq")(name("bool"), name(check)(*data), name("true")), "<:")
        return name(lemma)(atoms, *data, passed)

    def _relation(self, relation: Term) -> Expr:
        core = relation.args[0] if relation.op == "not" else relation
        return name(_RELATIONS[core.op, core is not relation])(*map(self._ring, core.args))

    def _ring(self, term: Term) -> Expr:
        self._weight += 1
        if term not in self._data:
            self._data[term] = self._read(term)
        return self._data[term]

    def _read(self, term: Term) -> Expr:
        if is_redex(term):
            return self._ring(reduction(term)[0])
        if not is_multiplied_out(term):
            return name("Atom")(natural(self._atoms.setdefault(code(term), (len(self._atoms), term))[0]))
        if term.op == "number":
            ratio = term.data.as_integer_ratio()
            self._weight += sum(each.bit_length() for each in ratio)
            top, bottom = (name("Whole")(numeral(each)) for each in ratio)
            return top if ratio[1] == 1 else name("Times")(top, name("Inverse")(bottom))
        if term.op == "monomial":
            self._weight += term.data**2
            return name("Monomial")(self._ring(term.args[0]), natural(term.data))
        parts = [self._ring(part) for part in halves(term) or [ZERO if term.op == "add" else ONE]]
        return (
            parts[0] if term.op in ("add", "mul") and len(parts) == 1 else name(_OPERATIONS[term.op])(*parts)
        )

    def _respelling(self, term: Term) -> Equation:
        """From the term to the value of its data, in which each atom has one spelling."""
        if term not in self._respelled:
            sort = widened(term.sort)
            if is_redex(term):
                result, reduced = reduction(term)
                found = reduced.then(self._respelling(result))
            elif sort == BOOLEAN or is_multiplied_out(term):
                build, parts, _ = shape(term, sort)
                changes = [self._respelling(part) for part in parts]
                is_changed = any(change.reason for change in changes)
                found = congruent(sort, build, changes) if is_changed else unchanged(term, sort)
            else:
                found = self._equal(term, self._atoms[code(term)][1])
            self._respelled[term] = found
        return self._respelled[term]
