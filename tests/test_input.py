"""Input as people have it gives what clean input gives, or an error that names the cause."""

import numpy as np
import pandas as pd
import pytest
from sympy import Rational, Symbol

import lagreg
from lagreg import Exponential, Finite, InputError, OnlineNewton, parse_envelope
from lagreg.model.divergences import pairwise_kl
from lagreg.model.estimation import constrained_mle
from lagreg.model.experiments import Design
from lagreg.regret.mixture import mixture_regret

VALUES, BOX = [0.7, 0.3], Finite([1, 0.5])
CONTAINERS = {
    "iterator": iter,
    "array": np.array,
    "float32": np.float32,
    "column": lambda values: np.array(values)[:, None],
    "series": lambda values: pd.Series(values, index=range(len(values), 0, -1), dtype="float32"),
    "frame": lambda values: pd.DataFrame(values),
    "frame32": lambda values: pd.DataFrame({"r": values}, dtype="float32"),
    "dict": lambda values: dict(reversed([*enumerate(values, 1)])),
}
TEXTS = ["0.7,0.3", "0.7 0.3", "[0.7  0.3]", "(0.7, 0.3,)", "7/10 3e-1", "1 - 0.3, 0.3", "0.7\n0.3\n"]
USES = {
    "Finite": Finite,
    "coefficients": lambda x: lagreg.coefficients(BOX, x, 3).tolist(),
    "simulate": lambda x: lagreg.simulate(BOX, 200, x)[1].tolist(),
    "memory": lambda x: lagreg.memory(BOX, 10, 1, x),
    "Study": lambda x: list(lagreg.Study(BOX, [2, 3], theta=x).results()),
    "exact_regret": lambda x: lagreg.exact_regret(OnlineNewton(BOX, 3), x, 3),
    "simulated_regret": lambda x: lagreg.simulated_regret(OnlineNewton(BOX, 9), x, 9, 2),
    "mixture_regret": lambda x: mixture_regret([1, 0.5], x, 3),
    "pairwise_kl": lambda x: pairwise_kl(x, [0], 3),
    "Box": lambda x: lagreg.Box(x).radius.tolist(),
    "decays": lambda x: lagreg.FilterBank(x, 1).decays.tolist(),
    "start": lambda x: lagreg.FeatureNewton(2, 1, lagreg.Box(1), x).weights.tolist(),
    "prior": lambda x: lagreg.Adaptive([BOX, BOX], 5, x).prior.tolist(),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_every_form_of_a_list_means_its_numbers(use):
    expected = use(VALUES)
    for given in [*(make(VALUES) for make in CONTAINERS.values()), *TEXTS]:
        assert use(given) == expected, given


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_what_is_no_single_list_is_refused(use):
    for given, cause in [
        ({0.7, 0.3}, "no order"),
        ({1: 0.7, 3: 0.3}, "keys"),
        ({"a": 0.7}, "keys"),
        (pd.DataFrame({"lag": [1, 2], "r": VALUES}), "one column"),
        (np.ma.array(VALUES, mask=[0, 1]), "masked"),
        ("0,7 0,3", "ambiguous"),
        ("1 000", "ambiguous"),
        (b"\x01", "number"),
    ]:
        with pytest.raises(InputError, match=cause):
            use(given)


@pytest.mark.parametrize("make", CONTAINERS.values(), ids=CONTAINERS)
def test_every_form_of_data(make):
    inputs, marks, predictor = [1, -1, -1, 1], [1, 0, 1, 1], OnlineNewton(BOX, 4)
    assert np.array_equal(predictor.run(make(inputs), make(marks)), predictor.run(inputs, marks))
    assert np.array_equal(predictor.trace(make(inputs), make(marks))[2], predictor.trace(inputs, marks)[2])
    assert lagreg.gram_matrix(make(inputs), 2).tolist() == [[3, -1], [-1, 3]]
    assert [result.T for result in lagreg.Study(BOX, make([2, 3])).results()] == [2, 3]


def test_a_table_of_rows():
    rows = [[1, 1], [1, -1], [1, 1]]
    assert np.array_equal(*(constrained_mle(z, [1, 0, 0], [1, 1]) for z in (pd.DataFrame(rows), rows)))
    assert Design.of(pd.DataFrame(rows), counts=pd.DataFrame([1, 2, 3])).counts.tolist() == [4, 2]


def test_a_space_before_a_sign_starts_a_new_entry(lagreg):
    spaced, clean = (
        lagreg(f"memory 'finite:1 0.5' -T 9 --window 1 --theta '{t}'") for t in ("0.7 -0.4", "0.7,-0.4")
    )
    assert (spaced.status, spaced.out) == (0, clean.out)
    assert parse_envelope("exp:A=0.5 α = 0.25") == Exponential(0.5, 0.25)


@pytest.mark.parametrize("dtype", [float, np.float32])
def test_a_sum_in_floats_serves_as_B(dtype):
    below = 0
    for seed in range(20):
        radii = np.sort(np.random.default_rng(seed).random(50).astype(dtype))[::-1]
        for B in (radii.sum(), pd.DataFrame(radii).sum()):
            assert Finite(radii, B=B).B >= Finite(radii).B
        below += Finite(radii, B=radii.sum()) == Finite(radii)
        with pytest.raises(InputError, match="below the sum"):
            Finite(radii, B=dtype(0.9999) * radii.sum())
    assert below > 3


def test_text_is_never_taken_for_a_rounded_sum():
    with pytest.raises(InputError, match=r"below the sum of the radii, 0\.3;"):
        Finite([0.2, 0.1], B="0.29999999999999999")


@pytest.mark.parametrize("number", [np.int64, np.uint8, np.float32, np.array])
def test_numpy_scalars(number):
    ten, power = number(10), lagreg.Polynomial(np.float32(0.1), number(2))
    assert power == lagreg.Polynomial("0.1", 2)
    assert lagreg.spectrum(power, ten, digits=ten).gamma.text(ten) == lagreg.spectrum(power, 10).gamma.text(
        10
    )
    assert lagreg.memory(BOX, ten, number(1), digits=ten) == lagreg.memory(BOX, 10, 1, digits=10)
    assert lagreg.thresholds(BOX, number(2), ten) == lagreg.thresholds(BOX, 2, 10)
    assert lagreg.best_block(BOX, 10**9, digits=ten) == lagreg.best_block(BOX, 10**9, digits=10)
    assert (
        lagreg.coefficients(power, "random", ten, ten).tolist()
        == lagreg.coefficients(power, "random", 10, 10).tolist()
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("audit 46 --at α=0.25", "audit 46 --at alpha=0.25"),
        ("audit 127 --at α=0.25", "audit 127 --at alpha=0.25"),
        (
            "constants κ 42 139 --B 1 --α 2 --µ 0.5 --τ 3",
            "constants kappa 42 139 --B 1 --alpha 2 --mu 0.5 --tau 3",
        ),
        ("constants 45 --columns 'name claim'", "constants 45 --columns name,claim"),
        ("regret finite:1 -T 3 --predictor 'ons kalman'", "regret finite:1 -T 3 --predictor ons,kalman"),
    ],
)
def test_commands_as_typed(lagreg, typed, clean):
    finished = lagreg(typed)
    assert (finished.status, finished.out) == (0, lagreg(clean).out)


def test_two_spellings_of_one_variable_may_not_disagree(lagreg):
    assert "two values" in lagreg("audit 127 --at α=1 --at alpha=2").err
    assert "spell the name one way" in lagreg("prove 'α > 0' --assume 'alpha > 1'").err


@pytest.mark.parametrize(
    ("claim", "assume"), [("e^x >= 1+x", []), ("E^x >= 1+x", []), ("log(x) >= 1", ["x >= e"]), ("e > 2", [])]
)
def test_e_that_could_be_either_is_named_with_both_spellings(claim, assume):
    with pytest.raises(InputError, match=r"Euler's number or a variable.*exp\(1\).*another letter"):
        lagreg.prove(claim, assume)


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ("e > 2", "0 < e < x", "refuted"),
        ("e^2 < e", "0 < e < 1", "proved"),
        ("(x - e)^2 >= 0", [], "proved"),
        ("pi > 3", "pi > 0", "refuted"),
        ("pi*(1 - pi) <= 1/4", "0 < pi < 1", "proved"),
        ("x > 3", "x > pi", "proved"),
    ],
)
def test_a_name_that_an_assumption_bounds_is_a_variable(claim, assume, verdict):
    assert lagreg.prove(claim, assume).verdict == verdict


def test_decay_so_slow_that_closed_forms_cancel(lagreg):
    """The radii are all A, so only the whole past brings the energy below 8ε."""
    row, _ = lagreg("rates windows --alpha 1e-50 -T 1e6 --format json").rows
    assert (row["sufficient"], row["remark"]) == (10**6, 10**6)
    assert lagreg("regret poly:A=1e-50,s=1+1e-50 -T 3 --predictor ons,kalman,filter,adaptive").status == 0


def test_an_envelope_that_is_not_text():
    assert lagreg.Formula(1 / Symbol("j") ** 2).radius(3) == Rational(1, 9)
    with pytest.raises(InputError, match="must look like"):
        parse_envelope([1, 0.5])
