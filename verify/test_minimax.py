"""The bracket on R_T: each end rests on a proved claim, and agrees with methods that do not use it."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from inspect import getmembers, isfunction
from pathlib import Path

import pytest
from flint import arb
from lagreg.proofs.vocabulary.minimax_values import BENEATH_BRACKET, BENEATH_CAPACITY

import lagreg
from lagreg.claims.chains import chain
from lagreg.claims.record import Kind
from lagreg.claims.verdicts import Verdict
from lagreg.evidence.trials import trial
from lagreg.language import Le
from lagreg.logic.names import names_in
from lagreg.model.envelopes import parse_envelope
from lagreg.model.experiments import box_experiment
from lagreg.regret.information import mutual_information
from lagreg.regret.minimax import bounds, bracket, general, hypotheses
from lagreg.regret.minimax.small import small_case
from lagreg.regret.study import Study

METHODS = [value for value in vars(bracket).values() if isinstance(value, bracket.Method)]
BY_SPECTRUM = bracket.SHARE, bracket.SECOND_ORDER, bracket.HALF_SPECTRUM  # no instance uses them


def general_bounds(text, T, ray=False):
    return lagreg.minimax(parse_envelope(text), T, ray=ray, width=None).regret


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.claim)
def test_every_certified_end_rests_on_a_proved_claim(method, ledger, outcomes):
    assert outcomes[ledger.find(method.claim)].verdict is Verdict.PROVED


@pytest.mark.parametrize("name", ["minimax-monotone", "half-is-best", "any-order", "exponential-constant"])
def test_the_corollaries_are_proved(name, ledger, outcomes):
    assert outcomes[ledger.find(f"ext-{name}")].verdict is Verdict.PROVED


def test_the_stretched_rate_is_proved(ledger, outcomes):
    assert outcomes[ledger.find("ext-stretched-constant")].verdict is Verdict.PROVED


def speaks_of_the_regret(claim):
    """In its statement or a hypothesis, at any depth of definitions."""
    pending = [claim.conclusion, *(term for _, term in claim.hypotheses)]
    names = set()
    for term in pending:
        for signature in names_in(term):
            if signature.name not in names and signature.read_body:
                pending.append(signature.body)
            names.add(signature.name)
    return bool(names & {"R", "R_ray"})


@pytest.mark.parametrize(
    ("methods", "listed"),
    [
        ([bracket.PRIOR, bracket.COVER], BENEATH_CAPACITY),
        ([each for each in METHODS if each not in BY_SPECTRUM], BENEATH_BRACKET),
    ],
    ids=["capacity", "bracket"],
)
def test_the_values_of_the_regret_name_each_claim_about_it_that_they_rest_on(methods, listed, ledger):
    beneath = {claim for method in methods for claim in chain(ledger.find(method.claim), deep=True)}
    stating = [claim for claim in beneath if claim.states is not None]
    assert {claim.id for claim in stating if speaks_of_the_regret(claim)} == set(listed)
    assert {claim.id for claim in beneath if claim.kind is Kind.RESULT and claim.id[:3] != "ext"} == {
        "lem-D.1"
    }


def test_no_method_or_formula_escapes_the_proofs():
    root = Path(__file__).parents[1]
    numerics, proofs = (
        "".join(file.read_text(encoding="utf-8") for file in (root / folder).glob("*.py"))
        for folder in ("lagreg/regret/minimax", "proofs/extensions/minimax")
    )
    assert len(re.findall(r"\bMethod\(", numerics)) == len(METHODS)
    assert {
        name for name in dir(bounds) if f"bounds.{name}" in numerics and f"bounds.{name}" not in proofs
    } == set()
    checked, assumed = (set(re.findall(r"\bhypotheses\.(\w+)", text)) for text in (numerics, proofs))
    assert checked == assumed - {"usable", "usable_lag"}  # those two are part of lag_prior
    assert assumed == {name for name, _ in getmembers(hypotheses, isfunction) if name[0] != "_"}


@pytest.fixture
def chosen(monkeypatch):
    """The arguments at which the numerics evaluate each formula, and the amplitudes that they settle on."""
    calls, evaluate, search = defaultdict(list), general.evaluate, general.best_amplitude

    def spy(formula, *values):
        calls[formula].append([Fraction(arb(value).mid().str(60, radius=False)) for value in values])
        if formula.__name__.endswith("information"):
            calls["priors"].append((formula, calls[formula][-1]))
        return evaluate(formula, *values)

    def settle(*arguments):
        calls["search"] = search(*arguments)
        return calls["search"]

    monkeypatch.setattr(general, "evaluate", spy)
    monkeypatch.setattr(general, "best_amplitude", settle)
    return calls


SHADE = 1 - Fraction(1, 10**20)  # keeps a hypothesis that is tight from being lost to rounding


def box_lower(calls, radii):
    ((q, b, blend),), (cap, heat) = calls[bounds.blended_curvature], calls["search"]
    counts = [at[1] if formula is bounds.lattice_information else 2 for formula, at in calls["priors"]]
    return {
        "f": [min(radius, Fraction(cap)) * SHADE for radius in radii],
        "count": counts + [2] * 128,  # the lags with no radius
        "tilt": [at[1] if formula is bounds.chernoff_information else 0 for formula, at in calls["priors"]],
        "snr": [at[0] * SHADE**2 for _, at in calls["priors"]],
    } | {"q": q, "b": b, "blend": blend, "heat": heat}


def box_upper(calls, radii):
    extent, flat, omega, kappa = zip(*calls[bounds.mixture_cost], strict=True)
    q = calls[bounds.mean_curvature][0][0] / SHADE
    return {
        "extent": [x / SHADE for x in extent],
        "flat": flat,
        "omega": omega,
        "kappa": kappa[0] * SHADE,
        "q": q,
    }


def on_ray(calls, radii):
    variance = calls[hypotheses.ray_spread][0][2] / SHADE
    return {"f": radii, "q": sum(r**2 for r in radii), "b": sum(radii), "V": variance}


def ray_lower(calls, radii):
    ((formula, at),), (a, heat) = calls["priors"], calls["search"]
    return on_ray(calls, radii) | {
        "a": a,
        "heat": heat,
        "M": at[1] if formula is bounds.lattice_information else 2,
    }


def three_points(calls, radii):
    return on_ray(calls, radii) | dict(zip("ap", calls[bounds.cutoff_rate][0], strict=False))


def ray_upper(calls, radii):
    ((_, c, y, kappa),) = calls[bounds.mixture_cost]
    return on_ray(calls, radii) | {"c": c, "y": y, "kappa": kappa * SHADE}


@pytest.mark.parametrize(
    ("method", "instance", "text", "T"),
    [
        (bracket.LATTICE, box_lower, "0.75,0.375,0.125", 128),  # a lattice, a tilted sign and a plain one
        (bracket.LATTICE, box_lower, "4,2", 64),  # under a cap
        (bracket.MIXTURE, box_upper, "0.75,0.375,0.125", 128),
        (bracket.RAY_LATTICE, ray_lower, "0.5,0.25", 12),
        (bracket.RAY_LATTICE, ray_lower, "0.5,0.25", 2000),
        (bracket.THREE_POINTS, three_points, "0.5,0.25", 128),
        (bracket.RAY_MIXTURE, ray_upper, "0.5,0.25", 128),
    ],
    ids=lambda value: getattr(value, "claim", None),
)
def test_an_end_is_its_claim_at_values_that_meet_the_hypotheses(method, instance, text, T, chosen, ledger):
    radii = [Fraction(radius) for radius in text.split(",")]
    lower = method not in (bracket.MIXTURE, bracket.RAY_MIXTURE)
    end = (bracket._lower if lower else bracket._upper).__wrapped__(
        lagreg.Finite(radii), T, "ray" in method.claim
    )
    claim = ledger.find(method.claim)
    bound_alone = replace(claim, states=Le(0, claim.states.args[0 if lower else 1]))
    outcome = trial(bound_alone, instance(chosen, radii) | {"r": radii, "B": sum(radii), "T": T})
    assert not outcome.unmet
    (reading,) = outcome.readings
    assert end.method == method
    assert abs(reading.rhs.middle - end.value) < 1e-12


@pytest.mark.parametrize(
    ("radii", "T"),
    [
        ([0.05], 300),  # a weak lag, where both ends are within a tenth of R_T
        ([0.1], 400),
        ([0.1], 2500),  # a tilted sign, and three points on the ray
        ([0.4], 250),  # a blended lattice
        ([0.2], 2000),
        ([0.5], 3000),
        ([3], 500),
        ([0.25, 0.25], 20),
        ([1, 0.5], 20),
        ([0.8, 0.8], 36),  # two tilted signs
        ([0.5, 0.5, 0.25], 7),
    ],
    ids=str,
)
@pytest.mark.parametrize("ray", [False, True], ids=["box", "ray"])
def test_the_general_bounds_hold_the_capacity(radii, T, ray):
    exact = small_case(radii, T, ray=ray, width=1e-4 if len(radii) == 1 else 1e-2)
    found = general_bounds("finite:" + ",".join(map(str, radii)), T, ray)
    assert 0 < found.lower < exact.lower
    assert exact.upper < found.upper


def test_the_upper_end_is_above_the_information_of_a_uniform_prior():
    information = mutual_information(box_experiment([0.25], 30_000))
    upper = general_bounds("finite:0.25", 30_000).upper
    assert information.upper < upper


@pytest.mark.parametrize("text", ["exp:A=0.5,alpha=0.5", "poly:A=0.5,s=2"])
def test_the_best_predictor_is_above_the_lower_end_somewhere(text):
    """Only its worst case is bound to be. At the corner, where clipping helps, it is well below."""
    T, envelope = 10_000, parse_envelope(text)
    studies = [Study(envelope, [T], ["kalman"], theta, paths=64) for theta in ("corner", "zero", "random")]
    worst = max(float(result.regret) for study in studies for result in study.results())
    found = general_bounds(text, T)
    assert found.lower < worst < 1.5 * found.upper


@pytest.mark.parametrize("T", [10**6, 10**30])
def test_the_bracket_lies_below_half_the_spectrum(T):
    half = lagreg.spectrum(parse_envelope("exp:A=0.5,alpha=0.5"), T).gamma.lower / 2
    assert general_bounds("exp:A=0.5,alpha=0.5", T).upper < half
