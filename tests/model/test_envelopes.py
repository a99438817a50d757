import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from lagreg import Exponential, Finite, InputError, Polynomial, parse_envelope


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" EXP : a = 0.5 , Alpha = 1/2 ", Exponential(0.5, "0.5")),
        ("exp:α=1e-1,A=2", Exponential(2, Fraction(1, 10))),
        ("Poly:s=2,A=10^−1", Polynomial(0.1, 2)),
        ("finite: [1, 0.5, 0, 0]", Finite(np.array([1, 0.5]))),
    ],
)
def test_text_as_people_type_it(text, expected):
    envelope = parse_envelope(text)
    assert envelope == expected == parse_envelope(str(envelope)) == pickle.loads(pickle.dumps(envelope))
    assert hash(envelope) == hash(expected)


def test_B_is_the_exact_sum_and_may_be_raised():
    assert Polynomial(1, 2).B == sp.pi**2 / 6
    assert Exponential(1, 1).B == 1 / (sp.E - 1)
    assert Finite([0.1, 0.1, 0.1], B=0.3).B == Finite([0.1] * 3).B == sp.Rational(3, 10)
    assert Polynomial(1, 2, B="1.6449340668482264365").B > sp.pi**2 / 6


@pytest.mark.parametrize("text", ["exp:A=3,alpha=0.7", "poly:A=0.3,s=1.01", "poly:A=1,s=2", "finite:1,1/3"])
def test_float_exact_and_ball_radii_agree(text):
    envelope = parse_envelope(text)
    exact = np.array([float(envelope.radius(j)) for j in range(1, 7)])
    np.testing.assert_allclose(envelope.radii(6), exact, rtol=1e-14, atol=0)
    np.testing.assert_allclose([float(x) for x in envelope.squares(2, 6)], exact[1:] ** 2, rtol=1e-14, atol=0)


def test_zero_radii_do_not_count_as_lags():
    assert [Finite(radii).lags for radii in ([0], [1, 0], [1, 1])] == [0, 1, 2]


@pytest.mark.parametrize(
    ("text", "B", "message"),
    [
        ("poly:A=1,s=1", None, "s = 1.*s > 1"),
        ("poly:A=1,s=1e9", None, "limit"),
        ("exp:A=1,alpha=0", None, "alpha = 0.*positive"),
        ("exp:A=-1,alpha=1", None, "A = -1.*positive"),
        ("exp:A=10^10^10,alpha=1", None, "digits"),
        ("exp:A=1", None, "alpha="),
        ("exp:A=1,A=2,alpha=1", None, "once"),
        ("finite:0.5,1e101", None, "r_2 = 1e101.*at most"),
        ("finite:1,-1", None, "nonnegative"),
        ("finite:1,nan", None, "r_2"),
        ("finite:", None, "r_1"),
        ("finite:1,0.5", "1.4999", "B = 1.4999 is below"),
        ("poly:A=1,s=2", "1.6449340668482264364", "is below"),
        ("finite:1", "1e301", "limit"),
        ("gauss:1", None, "must look like"),
    ],
)
def test_bad_input_names_the_value_and_the_rule(text, B, message):
    with pytest.raises(InputError, match=message):
        parse_envelope(text, B)


@pytest.mark.parametrize("radii", [[], [float("nan")], [float("inf")], None, [[1]]])
def test_bad_radii_from_python(radii):
    with pytest.raises(InputError):
        Finite(radii)
