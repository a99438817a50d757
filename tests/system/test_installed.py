"""The package as users get it: a wheel built from the source distribution, run outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target"]
BUILDS_ON_THE_PAPER = """
import lagreg
from sympy import Rational, log
from lagreg.language import *
from lagreg.proofs.vocabulary import envelope, spectrum
from lagreg.proofs.vocabulary.regret import minimax
from lagreg.proofs.vocabulary.symbols import B, T, r

step("mine", "(33) again", given=[envelope(r, B), T >= 1],
     states=minimax(r, T) <= (Rational(3, 4) + 2 * log(2)) * spectrum(r, T),
     instances=Instances([{"r": ["1/2"], "B": 1, "T": 2}]), by=lambda: [use(lagreg.claim("eq-33"))])
"""


def run(command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    finished = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def files(folder):
    return {f.relative_to(folder) for f in folder.rglob("*") if f.is_file() and "__pycache__" not in f.parts}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds the unpacked distribution in `source`, and the install in `site`."""
    home = tmp_path_factory.mktemp("installed")
    leftovers = shutil.ignore_patterns(".*", "build", "dist", "venv", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, home / "checkout", ignore=leftovers)
    backend = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]
    run([*PIP, "tools", *backend["requires"]], home)
    tools = {"PYTHONPATH": str(home / "tools")}
    build = f"import {backend['build-backend']} as backend; backend.build_sdist('..')"
    run([sys.executable, "-c", build], home / "checkout", **tools)
    (sdist,) = home.glob("*.tar.gz")
    run([*PIP, "site", "--no-build-isolation", sdist], home, **tools)
    shutil.unpack_archive(sdist, home, filter="data")
    (home / sdist.name.removesuffix(".tar.gz")).rename(home / "source")
    # Root may write anywhere, so a plain file blocks each folder that a cache could go in.
    for folder in [path.parent for path in (home / "site").rglob("__init__.py")]:
        (folder / "__pycache__").touch()
    return home


def installed(home, *command, cwd="."):
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(home / "source" / "LICENSE"))
    return run([sys.executable, "-P", *command], home / cwd, PYTHONPATH=str(home / "site"), **nowhere)


def rows(home, line):
    return json.loads(installed(home, home / "site/bin/lagreg", *line.split(), "--format", "json"))["rows"]


def test_it_holds_every_file(home):
    paper = {"proofs" / file for file in files(ROOT / "proofs")}
    assert files(home / "site" / "lagreg") == files(ROOT / "lagreg") | paper
    where = installed(home, "-c", "import lagreg.proofs; print(lagreg.proofs.__file__)")
    assert Path(where.strip()) == home / "site/lagreg/proofs/__init__.py"


def test_a_file_builds_on_the_paper(home):
    (home / "mine.py").write_text(BUILDS_ON_THE_PAPER)
    assert [row["verdict"] for row in rows(home, "verify --claims mine.py")] == ["proved"]


def test_it_finds_a_lemma_by_its_usual_name(home):
    assert rows(home, "search AM-GM")[0]["import"] == "from lagreg.proofs.library.convexity import totals"


@pytest.mark.parametrize("line", ["gram -J 4 -T 16 --paths 50", "regret finite:1 -T 50 --predictor adaptive"])
def test_compiled_commands_need_no_cache(home, lagreg, line):
    assert rows(home, line) == lagreg(f"{line} --format json").rows


def test_the_source_distribution_runs_the_suite(home):
    assert files(home / "source" / "verify") == files(ROOT / "verify")
    assert "1 passed" in installed(home, "-m", "pytest", "verify", "--claim", "95", cwd="source")


@pytest.mark.skipif(not shutil.which("coqc"), reason="Coq is not installed")
def test_it_certifies(home):
    assert [row["certified"] for row in rows(home, "certify 146")] == [True]
