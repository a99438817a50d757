"""A typeset formula reads as the term that it was printed from."""

import random
import re
import unicodedata

import pytest
import sympy
from sympy import Rational, exp, log, symbols
from sympy.parsing import sympy_parser as parser

from lagreg.arithmetic.errors import InputError
from lagreg.language import (
    And,
    Derivative,
    Eq,
    Exists,
    Fn,
    ForAll,
    If,
    Implies,
    Inf,
    Max,
    Mean,
    Not,
    Or,
    Sum,
    Uniform,
    define,
    floor,
    function,
    indicator,
    letter,
    sequence,
    step,
)  # fmt: skip
from lagreg.typesetting import terminal
from lagreg.typesetting.notation import Notation
from lagreg.typesetting.shorthands import Shorthand

x, y, z = symbols("x y z", real=True)
j, k, n = symbols("j k n", integer=True)
u, v = sequence("u"), sequence("v")


def text(written, *shorthands):
    notation = Notation(written, shorthands=[Shorthand(*each) for each in shorthands])
    shown = [terminal.phrase([notation.formula(written)]), terminal.document(notation.where(), 10**4)]
    return " ".join(" ".join(shown).split())


def term(body=x, parameters=(x,), **spelling):
    return define("term", "A term", "term", parameters, body, **spelling)


below = term(x <= y, [x, y], latex=r"{0} \preceq {1}")


def read_back(shown, **names):
    """By SymPy's parser, which knows the conventions of print and nothing of the printer."""
    shown = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda raised: f"^({unicodedata.normalize('NFKC', raised[0])})", shown)
    shown = re.sub(r"log(\^\(\d+\))? ([a-zC]|\d+)", r"log\1(\2)", re.sub(r"√(\w+)", r"√(\1)", shown))
    for sign, typed in {
        "−": "-",
        "·": "*",
        "½": "(1/2)",
        "¼": "(1/4)",
        "√": " sqrt",
        "{": "(",
        "}": ")",
    }.items():
        shown = shown.replace(sign, typed)
    shown = re.sub(r"log\^\((\d+)\)", r"log\1", re.sub(r"(?<=\d)(?=[A-Za-z])", " ", shown))
    known = {f"log{power}": sympy.Lambda(x, log(x) ** power) for power in range(2, 17)}
    known |= {"x": x, "y": y, "z": z, "e": sympy.E, **names}
    steps = (*parser.standard_transformations, parser.convert_xor, parser.implicit_multiplication)
    return parser.parse_expr(shown, known, steps)


POINT = {x: Rational(7, 10), y: Rational(13, 10), z: Rational(9, 4)}


def agree(first, second):
    values = [complex(each.evalf(30, subs=POINT)) for each in (first, second)]
    return values[0] == pytest.approx(values[1], rel=1e-9, abs=1e-12)


def drawn(rng, depth):
    """A term that is real and of moderate size at the point, and so are all its parts."""
    if depth == 0:
        return rng.choice(
            [x, y, z, x, y, z, sympy.S(2), sympy.S(-1), Rational(1, 2), Rational(-2, 3), log(2)]
        )
    a, b = drawn(rng, depth - 1), drawn(rng, rng.randrange(depth))
    power = rng.choice([2, -1, -2, Rational(1, 2), y, -y / 2])
    written = rng.choice(
        [
            lambda: a + b,
            lambda: a - b,
            lambda: a * b,
            lambda: a / b,
            lambda: a**power,
            lambda: rng.choice([exp, log])(a),
        ]
    )()
    size = written.evalf(subs=POINT)
    return written if size.is_real and 1e-3 < abs(size) < 50 and not written.has(sympy.Abs, sympy.I) else a


@pytest.mark.parametrize("seed", range(3))
def test_arithmetic_reads_back_as_the_same_number(seed):
    rng = random.Random(seed)
    for _ in range(100):
        written = drawn(rng, 4)
        assert agree(read_back(text(written)), written), written


def test_a_shorthand_keeps_the_value():
    rng, used = random.Random(0), 0
    for _ in range(100):
        value, other = drawn(rng, 2), drawn(rng, 2)
        written = rng.choice([value * other, other - 2 * value, other / value**2])
        shown, _, meaning = text(written, ("C", value)).partition(" where C = ")
        assert agree(read_back(shown, C=read_back(meaning or "0")), written), (written, value)
        used += bool(meaning)
    assert used > 50


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (y - x + 1, "y − x + 1"),
        (log(2) * x / 2, "(x/2) log 2"),
        (Sum(j, 1, n, u(j) + 1) ** 2, "(∑_{j=1}^n (1 + u_j))²"),
        (Sum(j, 1, n, u(j)) * Sum(j, 1, n, v(j)), "(∑_{j=1}^n u_j) ∑_{j=1}^n v_j"),
        (Sum(j, 1, n, If(u(j) > 1, 0, v(j))), "∑_{1≤j≤n, u_j≤1} v_j"),
        (Derivative(x, z, Derivative(y, x, function("f", x)(y))), "f″(z)"),
        (Derivative(x, z, Derivative(y, x, x * y)), "(d/dx)[(d/dy)[x y]_{y=x}]_{x=z}"),
        (Max(0, x - 1), "[x − 1]₊"),
        (Mean(x, Uniform(0, 1), indicator(x > y)), "ℙ_{x∼Unif[0,1]}[x > y]"),
        (Inf(x, x > 0, x + y), "inf_{x>0} [x + y]"),
        (And(Or(x > 0, y > 0), z > 0), "(x > 0 or y > 0) and z > 0"),
        (And(ForAll(j, j > 0, u(j) > 0), z > 0), "(for all integers j > 0: u_j > 0) and z > 0"),
        (Implies(Implies(x > 0, y > 0), z > 0), "(x > 0 ⇒ y > 0) ⇒ z > 0"),
        (And(x > 0, x <= y, z < y), "0 < x ≤ y and z < y"),
        (Fn(j, u(j) * x)(k + 1), "x u_{k+1}"),
        (Fn(k, Sum(j, 1, n, u(j + k)))(j), "∑_{j′=1}^n u_{j+j′}"),
        (term(latex="j^{{-2 {0}}}")(x + 1), "j^{−2(1+x)}"),
        (term(latex="{0}^{{-1}}")(x**2), "(x²)⁻¹"),
        (term(latex="j^{{2 {0}}}")(2), "j^{2·2}"),
        (log(x + 1) ** y, "(log(1 + x))^y"),
        (term(x * y, [x, y], latex="{0} {1}")(x, z) ** 2, "(xz)²"),
        (term(latex=r"{0}^\top {0}")(x**2), "(x²)ᵀ x²"),
        (ForAll((x, j), And(j > 0, j < 1), x > 1), "for all j ∈ ℤ and x with 0 < j < 1: x > 1"),
        (Exists((x, j), x < j), "for some j ∈ ℤ and x: x < j"),
        (ForAll(x, ForAll(y, y > 0, y > x), x < 1), "for all x with (for all y > 0: y > x): x < 1"),
        (Not(term(x > 0, latex=r"{0} \in H")(y)), "y ∉ H"),
        (Not(term(x > 0, latex=r"{0} \in H \text{{ often}}")(y)), "not (y ∈ H often)"),
        (And(below(x, y), below(y, z), below(x, z)), "x ⪯ y ⪯ z and x ⪯ z"),
        (term(latex=r"y\,{0}")(-x), "y (−x)"),
        (term(latex="e^{{{0}}}")(x) ** 2, "(e^x)²"),
        (term(x + 1, inline=True)(y) * z, "z (1 + y)"),
        (term(u(1), [u], latex=r"F\left({0}\right)")(Fn(j, u(j) - v(j))), "F(u − v)"),
    ],
)
def test_brackets_and_names(written, shown):
    assert text(written) == shown


def test_a_set_prints_its_members():
    region = letter(function("region", u), "K", is_set=True)
    assert text(Eq(region(u), 1)) == "u ∈ K"
    assert text(Eq(region(u), 2)) == "K(u) = 2"
    with pytest.raises(InputError, match="two different letters"):
        letter(region, "L")


def test_an_argument_that_is_left_out_is_never_lost():
    level = term(x * y, [x, y], latex="M_{{{1}}}")
    assert text(level(x, z)) == "M_z"
    assert text(level(2 * x, z)) == "M_z[x ↦ 2x]"
    assert text(level(2 * y, z)) == "M_z where M_z is taken with x = 2y"
    assert text(level(x, z) <= level(2 * x, z)) == "M_z ≤ M_z[x ↦ 2x]"


def test_no_two_things_print_alike():
    assert text(symbols("lam") + symbols("lambda")) == "λ + λ′"
    assert text(exp(x + 1) * exp(y) + log(z + 2), ("z", z + 2)).count("where") == 0
    assert text((x + 1) * log(y + 1), ("C", x + 1), ("C", y + 1)) == "C log C′ where C = 1 + x and C′ = 1 + y"


def test_a_variable_does_not_print_like_a_constant_an_entry_or_a_derivative():
    assert text(symbols("e", real=True) ** y - exp(y)) == "(e′)^y − e^y"
    assert text(symbols("u_1", real=True) < u(1)) == "u₁ < (u)₁"
    assert text(Derivative(x, y, function("f", x)(x)) < function("f'", x)(y)) == "(d/dx)[f(x)]_{x=y} < f′(y)"


def test_a_shorthand_does_not_hide_a_bound_variable():
    shown = text(Sum(k, 1, n, u(n - k + 1)) * (n - k + 1), ("N", n - k + 1))
    assert shown == "N ∑_{k=1}^n u_{n−k+1} where N = n − k + 1"


def test_a_condition_governs_the_lines_beneath_it():
    claim = step("t", "t", given=[x > 0], states=[Implies(y > 1, [y > 0, ForAll(j, j > n, j > x)]), x > -1])
    assert terminal.document(claim.lines).splitlines() == [
        "Suppose x > 0. Then",
        "  if y > 1, then",
        "    y > 0",
        "    for all integers j > n: j > x",
        "  x > −1",
        "where n is an integer",
    ]


def test_only_relations_that_share_a_side_share_a_line():
    claim = step("t", "t", states=[x <= y, y < z, x <= z])
    assert terminal.document(claim.lines).splitlines() == ["x ≤ y < z", "x ≤ z"]


def test_a_sum_folds_into_the_reciprocal_of_a_shorthand():
    assert text(y * (x / 2 + 1), ("k", 1 / (x + 2))) == "y/(2k) where k = 1/(x + 2)"


def test_a_shorthand_for_a_sequence_keeps_its_index():
    scaled = define("def-scaled", "t", "scaled", (x,), Fn(j, x * j), latex=r"s\left({0}\right)")
    assert text(scaled(y)(k) - scaled(y)(n), ("w", scaled(y))) == "w_k − w_n where w = s(y)"


def test_a_layout_follows_the_arguments():
    def layout(left, right):
        return (r"{0}^2" if left == right else r"{0} \cdot {1}"), left, right

    product = define("def-product", "t", "product", (x, y), x * y, layout=layout)
    assert text(product(z + 1, z + 1)) == "(1 + z)²"
    assert text(product(z, x)).replace(" ", "") == "z·x"


def test_an_argument_that_is_left_out_is_never_said_to_equal_its_own_change():
    total = define("def-total", "t", "total", (n, u), Sum(j, 1, n, u(j)), latex="S{1}", called="the total")
    assert text(total(k, u)) == "Su where the total is taken with n = k"
    assert text(total(n - 1, u)) == "Su[n ↦ n − 1]"


def test_a_dimension_that_is_left_out_is_given_as_one():
    total = term(Sum(j, 1, n, u(j)), (n, u), latex="S{1}", called="the total in dimension")
    assert text(total(k, u)) == "Su where the total is taken in dimension k"


def test_a_constant_that_sympy_cannot_evaluate_is_printed():
    assert sorted(text(floor(exp(-exp(-400))) + x).split(" + ")) == ["x", "⌊e^{−e⁻⁴⁰⁰}⌋"]


def laid_out(states):
    return terminal.document(step("t", "t", states=states).lines).splitlines()


def test_a_range_is_said_once():
    stated = Exists(x, And(x > 0, ForAll(y, y > 1, [y > 1, x > 0, x < y])))
    assert laid_out(stated) == ["for some x > 0: for all y > 1: x < y"]


def test_a_range_is_said_again_of_a_namesake():
    assert laid_out(ForAll(x, x > 0, ForAll(x, x < 5, [x > 0, x < y]))) == [
        "for all x > 0: for all x < 5: 0 < x < y"
    ]


def test_a_row_of_a_defined_table_drops_its_last_index():
    entry = term(j * k * n, (j, k, n), latex="a_{{{0},{1}}}")
    total = term(u(1), [u], latex=r"F\left({0}\right)")
    assert text(total(Fn(k, entry(j, k, n)))) == "F(a_j)"
    assert text(total(Fn(j, entry(j, k, n)))) == "F((a_{j,k})_{j∈ℤ})"
    assert text(total(Fn(k, entry(k, k, n)))) == "F((a_{k,k})_{k∈ℤ})"


def test_long_meanings_stand_beneath_each_other():
    values = {name: sum(log(x + start + i) for i in range(6)) for name, start in (("P", 1), ("Q", 7))}
    notation = Notation(x, shorthands=[Shorthand(*each) for each in values.items()])
    notation.formula(values["P"] <= values["Q"])
    where, first, second = terminal.document(notation.where()).splitlines()
    assert (where, first[:5], first[-1], second[:5]) == ("where", "  P =", ",", "  Q =")
