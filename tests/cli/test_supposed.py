"""`--set`: what moves, how it is marked, what is refused, and that what would follow is right."""

import json
import math
from itertools import count, product

import pytest
import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.model import constants
from lagreg.model.catalogue import CATALOGUE
from lagreg.report.suppositions import read_supposition

AT = "--B 1 --alpha 0.5 --s 2 --mu 0.5 --tau 1"
GRID = {"B": [sp.S.One], "s": [sp.S(2)]}


@pytest.fixture
def table(lagreg):
    def table(settings, options=AT):
        sets = " ".join(f"--set {each}" for each in settings.split())
        finished = lagreg(f"constants {sets} {options} --format json")
        assert finished.status == 0, finished.err
        return {row["name"]: row for row in json.loads(finished.out)["rows"]}

    return table


def number(cell):
    return float(cell["upper"])


def values(rows):
    return {name: number(row["paper"]) for name, row in rows.items()}


def test_a_better_exponent_moves_the_dimension_conditions_and_nothing_else(table):
    rows, before = table("121=1/2"), table("")
    ratios = {name: number(row["paper"]) / number(row["was"]) for name, row in rows.items() if row["was"]}
    assert ratios == pytest.approx(
        dict.fromkeys(["gram_rate", "exponential_dimension", "power_dimension"], 4)
        | dict.fromkeys(["block_dimension", "strong_dimension", "finite_dimension"], 1 / 4)
        | {"block_single": values(before)["block_information"] / 12}
    )
    for name, row in rows.items():
        assert row["supposed"] == (name in ratios)
        assert (row["was"] or row["paper"]) == before[name]["paper"]
    assert "was" not in before["kappa"]
    assert constants.GRAM_RATE == sp.Rational(1, 8)


@pytest.mark.parametrize(
    ("setting", "following"),
    [
        ("168=1/8", "ray_tail_rate ray_error ray_information"),
        ("C33=1/2", "regret_upper finite_upper exponential_upper power_upper"),
        ("C51=1/2", "finite_upper"),
        ("C48=4", "strong_dimension finite_dimension power_dimension"),  # (53) rests on (45), not on (48)
        ("C72=2", "newton_oracle newton_spectrum adaptive_spectrum"),
        ("C74=2", "newton_pathwise newton_oracle newton_spectrum adaptive_spectrum"),
        ("power_tail_scaled=0.31", "power_tail_scaled power_spectrum_upper power_upper"),
        (
            "mixture_dimension=0",
            "mixture_dimension mixture_spectrum regret_upper finite_upper exponential_upper power_upper",
        ),
        ("121=1/8", ""),
    ],
)
def test_just_what_rests_on_a_constant_moves(setting, following):
    supposition = read_supposition([setting], GRID)
    assert {constant.name for constant in CATALOGUE if supposition.moves(constant)} == set(following.split())


@pytest.mark.parametrize("settings", ["121=1/2", "121=0.003", "mu=1/100 121=1", "mu=0.777"])
@pytest.mark.parametrize("B", [0.01, 1, 1.5, 300])
def test_the_derived_constant_of_45_gives_122(table, settings, B):
    found = values(table(settings, f"45 121 --B {B}"))
    C, rate = found["block_dimension"], found["gram_rate"]
    for J in (1, 2, 3, 40):
        N = least_rounds(C * J**2)
        for rounds in (N, N + 1, 3 * N):
            delta = 2 * J**2 * math.exp(-rate * rounds / J**2)
            assert delta <= 1 and B**2 * delta <= J / rounds


def least_rounds(width):
    N = width
    for _ in range(60):
        N = width * math.log(2 * N)
    return math.ceil(N)


def heads_at_most(k, n):
    return sum(math.comb(n, i) for i in range(k + 1)) / 2**n


@pytest.mark.parametrize("mu", [0.25, 0.75, 0.9])
def test_the_rate_that_follows_from_mu_bounds_an_entry_of_the_gram_matrix(table, mu):
    rate = values(table(f"mu={mu}", "121"))["gram_rate"]
    for J, N in product((2, 3, 5), (10, 300, 2000)):
        level = (1 - mu) * N / J
        assert heads_at_most(math.floor((N - level) / 2), N) <= math.exp(-rate * N / J**2)


def test_a_rate_is_refused_about_where_two_lags_refute_it():
    # The Gram matrix of two lags has the eigenvalues N ± S, where S is a sum of N signs.
    N = 4000
    seen = -math.log(heads_at_most(N // 4, N)) / N
    for display, most in (("121", 4 * seen), ("168", seen)):
        assert read_supposition([f"{display}={0.98 * most:.4f}"], GRID).given
        with pytest.raises(InputError, match="ruled out"):
            read_supposition([f"{display}={most:.4f}"], GRID)


@pytest.mark.parametrize("settings", ["c49=1/100", "c49=1/3 C46=0", "c49=0.4567", "c49=2/5 C46=1/2"])
def test_the_derived_level_gives_the_share_and_a_lower_one_does_not(table, settings):
    found = values(table(settings, "46 47 49 --B 1"))
    share, cost, level = (found[name] for name in ("strong_share", "block_information", "strong_level"))

    def slack(x):
        return math.log(x / 2) / 2 - cost - share * math.log1p(x)

    assert all(slack(level * factor) > -1e-12 for factor in (1, 1.01, 2, 1e9))
    assert slack(0.9 * level) < 0


@pytest.mark.parametrize("block", [0.01, 0.1, 0.24])
def test_the_derived_constants_of_corollary_4_8_give_130(table, block):
    found = values(table(f"128={block}", "46 53 54 --B 1"))
    for alpha, excess in product((0.01, 1, 50), (1, 1.3, 1.99, 10)):
        level = excess * found["exponential_signal"] * (1 + alpha)
        J = math.floor(block * level / alpha)
        terms = ((level - math.log(2)) / 2 - alpha * j - found["block_information"] for j in range(1, J + 1))
        assert sum(terms) >= found["exponential_lower"] * level**2 / alpha


def test_a_formula_is_taken_at_the_arguments_of_its_use(table):
    rows = table("114=tau*(1+B)/mu^2 c49=0.401 distortion_lower=κ_B/2", "--B 3 --s 2")
    assert number(rows["block_information"]["paper"]) == pytest.approx(math.log(20 * math.pi * math.e) / 2)
    assert rows["distortion_lower"]["paper"] == rows["kl_lower"]["paper"]
    for row in rows.values():
        if row["supposed"] and row["paper"]:
            written = sp.sympify(row["formula"]).subs({"B": 3, "s": 2})
            assert float(written) == pytest.approx(number(row["paper"]))


def test_no_claim_stands_beside_a_supposed_value(table, lagreg):
    row = table("C33=1", "33")["regret_upper"]
    assert (row["sharpness"], row["valid_by"], row["tight_by"]) == (None, None, None)
    assert not table("121=1/2", "121")["gram_rate"]["value_in_paper"]
    for options in ("", "--format markdown", "--format latex", "--columns name,paper"):
        shown = lagreg(f"constants 33 --set C33=1 {options}").out
        assert "Supposed, not proved" in shown and "sharp" not in shown
    assert lagreg("constants 33 --set C33=1 --columns paper --format csv").out == "paper,supposed\n1,yes\n"


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("gram_rate", ["121", "(121)", "eq. 121", "Gram rate", "exponent of (121)"]),
        ("gram_conditioning", ["mu", "μ", "Lemma 4.4"]),
        ("block_information", ["46", "C_B in (46)", "C_B^{(46)}", "C46", "C_B in (46), Theorem 4.5"]),
        ("exponential_lower", ["c54", "c_B in (54)"]),
        ("strong_level", ["a_B", "47"]),
        ("power_block", ["c*", "135"]),
        ("ray_error", ["second C_B in (174)"]),
    ],
)
def test_names_as_people_type_them(name, spellings):
    value = 9 if name in ("strong_level", "ray_error") else "1/100"
    for spelling in spellings:
        assert [c.name for c in read_supposition([f"{spelling}={value}"], GRID).given] == [name]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("121", "NAME=VALUE"),
        ("gram_rat=1", "Did you mean gram_rate"),
        ("54=1", "several constants"),
        ("B=1", "parameter"),
        ("121=1/2 gram_rate=1/4", "twice"),
        ("C46=__import__('os')", "cannot read"),
        ("C46=10^50*log(2)", "at most 1e6"),
        ("C46=s", "not on s"),
        ("C46=log(-1)", "undefined"),
        ("c49=1/2", "out of range"),
        ("mu=1", "out of range"),
        ("c*=1/4", r"\(136\)"),
        ("C33=0.4999999999999999999999999999999999", "ruled out.*ext-33-tight"),
        ("c54=1/7", "ruled out.*ext-exponential-constant"),
        ("kappa=0.19", "at B = 10 .*for every B"),
        ("114=1/100", "design_information in .42., as it would follow"),
        ("c58=1 C58=1/2", "upper constant"),
        ("mu=0.9 121=1/8", "two equal lags"),
    ],
)
def test_refusals_say_why(settings, message):
    with pytest.raises(InputError, match=message):
        read_supposition(settings.split(), {})


def test_every_constant_is_known_by_its_name_and_none_may_be_negative():
    for constant in CATALOGUE:
        with pytest.raises(InputError, match=f"^{constant.name} .* out of range"):
            read_supposition([f"{constant.name}=-1"], GRID)


def test_a_sharp_value_itself_may_be_supposed(table):
    assert values(table("weak_lag_factor=1/log(2)", "20"))["dimension_lower"] == pytest.approx(math.log(2))


def test_thresholds_move(lagreg):
    finished = lagreg("thresholds finite:1 --set 121=1/2 --set C46=0 --format json")
    rows = {row["claim"]: row for row in json.loads(finished.out)["rows"]}
    first = next(T for T in count(2) if 8 * math.exp(-(T - 1) / 8) < 1)
    assert (number(rows["eq-44"]["separate"]), number(rows["eq-44"]["was"]["separate"])) == (first, 68)
    assert number(rows["eq-46"]["separate"]) == next(T for T in count(2) if T >= 3 * math.log(2 * T))
    assert (rows["eq-65"]["supposed"], rows["eq-65"]["was"]) == (False, None)
    assert "Supposed, not proved" in lagreg("thresholds finite:1 --set 121=1/2").out


@pytest.mark.parametrize(
    ("setting", "claim", "first"),
    [("C46=0", "eq-46", 101), ("a_B=2", "eq-58", 100 * 4**4 * 2)],  # Tr² > 1, and (A²T)^¼ ≥ 4 a_B^¼
)
def test_a_threshold_that_is_met_exactly(lagreg, setting, claim, first):
    finished = lagreg(f"thresholds poly:A=0.1,s=2 --set {setting} --set C45=1 --format json")
    (row,) = (row for row in json.loads(finished.out)["rows"] if row["claim"] == claim)
    assert number(row["separate"]) == first
