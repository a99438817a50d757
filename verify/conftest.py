"""Options of the suite, the one run of the claims that its tests share, and the closing tables."""

import os
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads: the workers need the cores

from lagreg.arithmetic.errors import InputError
from lagreg.claims.checks import PROFILES
from lagreg.claims.ledger import load
from lagreg.claims.mutation import mutants
from lagreg.claims.runner import on_all_cores, verify
from lagreg.report.argument import argument
from lagreg.report.verdicts import mutation_summary, results_summary
from lagreg.system.pools import collect_seldom

PROOFS = Path(__file__).parents[1] / "proofs"
OUTCOMES, MUTANTS = pytest.StashKey(), pytest.StashKey()


def pytest_addoption(parser):
    group = parser.getgroup("lagreg")
    group.addoption("--claim", action="append", help='check only this claim, such as 127 or "Theorem 4.1"')
    group.addoption("--profile", choices=list(PROFILES), default="standard", help="how long to search")
    group.addoption("--mutate", action="store_true", help="also mutate each claim, and check its mutants")
    group.addoption("--mutate-fatal", action="store_true", help="the same, with only those that must die")
    group.addoption("--report", metavar="DIR", help="also write the report there, from the same verdicts")


def pytest_configure():
    collect_seldom()


def pytest_generate_tests(metafunc):
    if "claim" in metafunc.fixturenames:
        metafunc.parametrize("claim", load(PROOFS).claims, ids=lambda claim: claim.id)


def _claim_of(item):
    return item.callspec.params["claim"] if "claim" in item.fixturenames else None


def pytest_collection_modifyitems(config, items):
    try:
        chosen = [load(PROOFS).find(name) for name in config.getoption("--claim") or []]
    except InputError as error:
        pytest.exit(str(error), returncode=2)
    mutate = config.getoption("--mutate") or config.getoption("--mutate-fatal")
    kept = [item for item in items if mutate or "mutated" not in item.fixturenames]
    kept = [item for item in kept if config.getoption("--report") or item.name != "test_the_report"]
    items[:] = [item for item in kept if not chosen or _claim_of(item) in chosen]
    items.sort(key=lambda item: "holds" in item.fixturenames)  # its process works beside the other tests


def _selected(request, fixture):
    return [
        _claim_of(item) for item in request.session.items if fixture in item.fixturenames and _claim_of(item)
    ]


@pytest.fixture(scope="session")
def ledger():
    return load(PROOFS)


@pytest.fixture(scope="session")
def outcomes(request, ledger):
    """The verdicts of the selected claims, or of all of them if a selected test is about the whole paper."""
    items = [item for item in request.session.items if "outcomes" in item.fixturenames]
    claims = _selected(request, "outcomes") if all(map(_claim_of, items)) else ledger.claims
    explain = argument if request.config.getoption("--report") else None
    request.config.stash[OUTCOMES] = verify(claims, request.config.getoption("--profile"), explain=explain)
    return request.config.stash[OUTCOMES]


@pytest.fixture(scope="session")
def mutated(request, outcomes):
    def work(claim):
        return mutants(claim, outcomes[claim].check.gap is None, not request.config.getoption("--mutate"))

    found = on_all_cores(work, _selected(request, "mutated"))
    request.config.stash[MUTANTS] = {claim: results for claim, (results, _) in found.items()}
    return request.config.stash[MUTANTS]


def pytest_terminal_summary(terminalreporter, config):
    if MUTANTS in config.stash:
        terminalreporter.section("mutants")
        terminalreporter.line(
            mutation_summary([m for found in config.stash[MUTANTS].values() for m in found])
        )
    if OUTCOMES in config.stash:
        terminalreporter.section("the paper's results")
        terminalreporter.line(results_summary(config.stash[OUTCOMES]))
