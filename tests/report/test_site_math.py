"""Statements print as what they mean, and graphs show what a result rests on."""

import re
from itertools import combinations

import pytest
from sympy import Symbol, log, symbols

from lagreg.claims.ledger import paper
from lagreg.language import ForAll, Implies, Sum, define, indicator, step
from lagreg.report.site import graph
from lagreg.typesetting.mathml import mathml
from lagreg.report.site.statements import statement_lines
from lagreg.statements.latex import as_latex

x, y = symbols("x y", real=True)
j = Symbol("j", integer=True)


def term(latex):
    return define("term", "A term", "term", [x], x, latex=latex)


@pytest.mark.parametrize(
    ("written", "latex"),
    [
        (term("j^{{-2 {0}}}")(x + 1), r"j^{-2 \left(x + 1\right)}"),
        (term("{{{0}}}^{{-1}}")(x + 1), r"{\left(x + 1\right)}^{-1}"),
        (term(r"y\,{0}")(-x), r"y\,\left(- x\right)"),
        (term(r"f_{{{0}}}\left({0}, y\right)")(x + 1), r"f_{x + 1}\left(x + 1, y\right)"),
        (term("e^{{{0}}}")(x) ** 2, r"\left(e^{x}\right)^{2}"),
        (Sum(j, 1, 3, x) ** 2, r"\left(\sum_{j=1}^{3}\left[x\right]\right)^{2}"),
        (log(x) * (y + 1) / -2, r"- \frac{1}{2}\,\left(y + 1\right)\,\log{\left(x \right)}"),
        (indicator(x > 1), r"\mathbf{1}\left\{x > 1\right\}"),
        (y - x + 1, "y - x + 1"),
        (Symbol("radical") + Symbol("theta_1"), r"\mathit{radical} + \theta_{1}"),
    ],
)
def test_brackets_and_names(written, latex):
    assert as_latex(written) == latex


def test_an_open_sum_does_not_swallow_the_next_factor():
    tail = term(r"\sum_j a_j^{{{0}}}")
    assert as_latex(tail(x) * tail(y)) == r"\left(\sum_j a_j^{x}\right)\,\sum_j a_j^{y}"


def plain(markup):
    return " ".join(markup.striptags().split())


def test_a_formula_breaks_only_at_its_outermost_signs():
    pieces = re.findall(r"<math.*?</math>", mathml(r"a + \left(b - c\right) \le - d"))
    assert [re.sub("<.*?>", "", piece) for piece in pieces] == ["a", "+(b−c)", "≤−d"]


def test_a_condition_governs_the_lines_beneath_it():
    claim = step("t", "t", given=[x > 0], states=[Implies(y > 1, [y > 0, ForAll(j, j > 2, j > x)]), x > -1])

    def outline(lines):
        return [(plain(line.shown), *outline(line.inner)) for line in lines]

    inner = ("if y>1 then", ("y>0",), ("for all j with j>2", ("j>x",)))
    assert outline(statement_lines(claim)) == [("Given x>0", inner, ("x>−1",))]


def test_only_relations_that_share_a_side_share_a_line():
    claim = step("t", "t", states=[x <= y, y < j, x <= j])
    assert [plain(line.shown) for line in statement_lines(claim)] == ["x≤y<j", "x≤j"]


def test_every_statement_of_the_paper_turns_into_mathematics():
    def shown(lines):
        return "".join(line.shown + shown(line.inner) for line in lines)

    assert not [c.id for c in paper().claims if re.search(r"<code>|\\", shown(statement_lines(c)))]


def test_a_graph_has_only_ancestors_and_no_overlaps():
    def beneath(claim, seen):
        for premise in set(claim.premises) - seen:
            seen.add(premise)
            beneath(premise, seen)
        return seen

    for result in (claim for claim in paper().claims if claim.kind == "result"):
        premises, _ = graph.thinned(result)
        assert all(set(below) <= beneath(claim, set()) for claim, below in premises.items())
        nodes = graph.ancestry(result).nodes
        assert {node.claim for node in nodes} == {result}.union(*premises.values())
        for a, b in combinations(nodes, 2):
            assert a.row != b.row or abs(a.x - b.x) > (a.width + b.width) / 2
